// What each name means. A pair of braces opens a scope for registers, variables and labels alike.
#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "ptx/read/reader.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Diagnostic *ptx_report(Reader *reader, DiagnosticKind kind, Span span, const char *format, ...) {
  if (reader->failed) return NEW(reader->arena, Diagnostic);
  reader->failed = true;
  return diagnose(reader->module->diagnostics, kind, SEVERITY_ERROR, span, "%s", FORMATTED(reader->arena, format));
}

void ptx_open_scope(Reader *reader, Span span) {
  PtxScope *scope = NEW(reader->arena, PtxScope);
  *scope = (PtxScope){reader->scope,
                      {.arena = reader->arena},
                      {.arena = reader->arena},
                      span,
                      reader->scope ? reader->scope->depth + 1 : 0};
  reader->scope = scope;
}

static Name *add(Reader *reader, Table *table, const char *spelling, Name name) {
  Name *added = arena_copy(reader->arena, &name, sizeof name);
  table_entry(table, spelling, strlen(spelling))->value = added;
  return added;
}

Name *ptx_declare(Reader *reader, const Statement *declaration, NameKind kind) {
  const char *spelling = declaration->name->name;
  Table *table = kind == NAME_RANGE ? &reader->scope->ranges : &reader->scope->names;
  const Name *earlier = table_get(table, spelling, strlen(spelling));
  if (earlier && earlier->kind != NAME_UNKNOWN) {
    Diagnostic *error = ptx_error(reader, declaration->name->span, "'%s' is declared twice", spelling);
    if (reader->in_asm)
      error->fix = "put { and } round the text of the asm statement, so that its names stay inside";
    else
      diagnostic_note(reader->module->diagnostics, error, earlier->declaration->name->span, "it is also declared here");
  }
  return add(reader, table, spelling, (Name){.kind = kind, .declaration = declaration});
}

void ptx_give_registers(Reader *reader, Name *name, const char *spelling) {
  IrFunction *function = reader->function;
  name->value = ir_reg(function->regs.count);
  for (uint32_t i = 0; i < name->shape.lanes; i++) ir_new_reg(function, ptx_register_type(name->shape.type));
  if (!reader->marks || name->shape.lanes > 1 || ptx_register_type(name->shape.type) != name->shape.type) return;
  const char *kept = arena_string(function->arena, spelling, strlen(spelling));
  name->variable = NEW(function->arena, IrVariable);
  *name->variable = (IrVariable){kept, ptx_source_type(function->arena, name->shape.type, 0),
                                 name->declaration->name->span, reader->scope->span};
  if (!function->blocks.count) return; // a parameter
  IrInst *unset = ir_new_inst(function, OP_UNSET, name->shape.type, 1, 0);
  unset->dst[0] = name->value.reg;
  unset->variable = name->variable;
  unset->span = name->variable->span;
  ir_insert(function->blocks.items[0], function->blocks.items[0]->first, unset);
}

// The range that %r12 could belong to: %r<N> or %r1<N>. `index` gets its number there.
static const Name *range_of(const PtxScope *scope, const char *spelling, uint64_t *index) {
  for (size_t length = strlen(spelling); length > 1 && isdigit((unsigned char)spelling[--length]);) {
    const Name *range = table_get(&scope->ranges, spelling, length);
    if (!range || (spelling[length] == '0' && spelling[length + 1])) continue;
    *index = strtoull(spelling + length, NULL, 10);
    return range;
  }
  return NULL;
}

// v.x, v.y, v.z and v.w, or v.r, v.g, v.b and v.a.
static Name *find_element(Reader *reader, const char *spelling, const char *dot) {
  const char *letters = "xyzwrgba", *letter = dot[2] ? NULL : strchr(letters, dot[1]);
  const Name *vector = ptx_find(reader, arena_string(reader->arena, spelling, (size_t)(dot - spelling)));
  uint32_t lane = letter ? (uint32_t)(letter - letters) % 4 : UINT32_MAX;
  if (!vector || vector->kind != NAME_REGISTER || vector->shape.lanes == 1 || lane >= vector->shape.lanes) return NULL;
  Name *element = arena_copy(reader->arena, vector, sizeof *vector);
  element->shape.lanes = 1;
  element->value.reg += lane;
  return element;
}

// The registers of a range are made when they are first used.
Name *ptx_find(Reader *reader, const char *spelling) {
  size_t length = strlen(spelling);
  for (PtxScope *scope = reader->scope; scope; scope = scope->parent) {
    Name *name = table_get(&scope->names, spelling, length);
    if (name) return name;
    uint64_t index;
    const Name *range = range_of(scope, spelling, &index);
    if (!range || index >= range->declaration->range->bits) continue;
    name = add(reader, &scope->names, spelling, *range);
    name->kind = NAME_REGISTER;
    ptx_give_registers(reader, name, spelling);
    if (name->variable) name->variable->scope = scope->span;
    return name;
  }
  const char *dot = strchr(spelling, '.');
  return dot ? find_element(reader, spelling, dot) : NULL;
}

static const char *cure_for_undeclared(Reader *reader, const char *spelling) {
  if (*spelling == '%' && ptx_spelled(&ptx_specials, arena_format(reader->arena, "%s.x", spelling + 1)) >= 0)
    return ptx_fix(reader, "name one of its parts: %s.x, %s.y or %s.z", spelling, spelling, spelling);
  Suggestion nearest = {.wanted = spelling};
  for (const PtxScope *scope = reader->scope; scope; scope = scope->parent) {
    uint64_t index;
    const Name *range = range_of(scope, spelling, &index);
    if (range) {
      const char *prefix = range->declaration->name->name;
      unsigned long long count = range->declaration->range->bits;
      return ptx_fix(reader, "%s<%llu> stops before %s%llu: make it %s<%llu>", prefix, count, prefix, count, prefix,
                     index + 1ULL);
    }
    for (uint32_t i = 0; i < scope->names.capacity; i++) {
      const Name *name = scope->names.entries[i].value;
      if (name && name->kind != NAME_UNKNOWN) suggestion_consider(&nearest, scope->names.entries[i].key);
    }
  }
  for (uint32_t i = 0; i < ptx_specials.count; i++)
    suggestion_consider(&nearest, arena_format(reader->arena, "%%%s", ptx_specials.words[i]));
  if (nearest.best) return ptx_fix(reader, "did you mean '%s'?", nearest.best);
  return *spelling == '%' ? ptx_fix(reader, "declare it first, as in '.reg .b32 %s;'", spelling) : NULL;
}

const Name *ptx_resolve(Reader *reader, const Term *term) {
  const char *spelling = term->name;
  const Name *name = ptx_find(reader, spelling);
  if (name && name->kind == NAME_UNKNOWN) reader->failed = true;
  if (name) return name;

  // An asm statement may name the source's own variables.
  IrSymbol *symbol =
      reader->in_asm ? table_get(&reader->module->linked[SIDE_DEVICE], spelling, strlen(spelling)) : NULL;
  if (symbol && !symbol->function)
    return add(reader, &reader->scope->names, spelling,
               (Name){.kind = NAME_SYMBOL,
                      .shape = {.space = symbol->space, .type = TY_B8, .lanes = 1},
                      .value = ir_address(symbol)});

  reader->failed |= reader->garbled;
  bool worth_a_cure = !reader->failed && reader->module->diagnostics->errors < LIMIT_DIAGNOSTICS;
  ptx_error(reader, term->span, "'%s' is not declared", spelling)->fix =
      worth_a_cure ? cure_for_undeclared(reader, spelling) : NULL;
  return add(reader, &reader->scope->names, spelling, (Name){.kind = NAME_UNKNOWN});
}

const Name *ptx_resolve_as(Reader *reader, const Term *term, NameKind kind, const char *what) {
  const Name *name = term->kind == TERM_NAME && !term->negated && !term->offset ? ptx_resolve(reader, term) : NULL;
  if (name && name->kind == kind) return name;
  ptx_error(reader, term->span, "this operand must be %s", what);
  return NULL;
}

IrBlock *ptx_label(Reader *reader, const Term *term) {
  const Name *label = ptx_resolve_as(reader, term, NAME_LABEL, "a label");
  return label ? label->block : reader->block;
}
