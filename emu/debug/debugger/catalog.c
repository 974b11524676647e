#include "debug/debugger/catalog.h"
#include "base/limits.h"
#include "ptx/spelling.h"
#include <stdio.h>
#include <string.h>

const SourceType *number_type(IrType scalar) {
#define NUMBER(id, name, size) [id] = { SOURCE_SCALAR, name, size, .scalar = (id) }
  static const SourceType types[TY_COUNT] = {NUMBER(TY_S8, "char", 1),
                                             NUMBER(TY_U8, "unsigned char", 1),
                                             NUMBER(TY_S16, "short", 2),
                                             NUMBER(TY_U16, "unsigned short", 2),
                                             NUMBER(TY_S32, "int", 4),
                                             NUMBER(TY_U32, "unsigned int", 4),
                                             NUMBER(TY_S64, "long", 8),
                                             NUMBER(TY_U64, "unsigned long", 8),
                                             NUMBER(TY_F32, "float", 4),
                                             NUMBER(TY_F64, "double", 8),
                                             [TY_PRED] = {SOURCE_SCALAR, "bool", 1, .scalar = TY_U8}};
#undef NUMBER
  return &types[types[scalar].name ? scalar : ptx_sized(TY_U8, MAX(ir_type_size(scalar), 1))];
}

bool is_same_variable(const IrVariable *a, const IrVariable *b) {
  return a == b || (a->span.begin == b->span.begin && a->name && b->name && !strcmp(a->name, b->name));
}

static bool is_named_by_user(const IrModule *module, const IrVariable *variable) {
  return variable && variable->name && variable->type && source_is_users(module->sources, variable->span);
}

static void add_variable(Arena *arena, const IrModule *module, Declarations *variables, const IrVariable *variable) {
  if (!is_named_by_user(module, variable)) return;
  for (uint32_t i = variables->count; i--;)
    if (is_same_variable(variables->items[i].variable, variable)) return;
  VEC_PUSH(arena, *variables, (Declared){.variable = variable, .scope = variable->scope});
}

// In a PTX file, the registers have markers as variables do, and a kernel's parameters are known by their symbols.
static Declarations variables_in(Arena *arena, const IrModule *module, const IrFunction *function) {
  Declarations variables = {0};
  VEC_EACH (parameter, function->kernel_params)
    if (function->from_ptx && (*parameter)->source.type)
      VEC_PUSH(arena, variables, (Declared){&(*parameter)->source, {1, UINT32_MAX}, .symbol = *parameter});
  VEC_EACH (local, function->locals) add_variable(arena, module, &variables, &(*local)->source);
  VEC_EACH (block, function->blocks)
    IR_EACH_INST (inst, *block)
      if (inst->op == OP_ASSIGN) add_variable(arena, module, &variables, inst->variable);
  return variables;
}

Catalog *catalog_create(Arena *arena, const IrModule *module) {
  Catalog *catalog = NEW(arena, Catalog);
  catalog->module = module;
  catalog->variables = NEW_ARRAY(arena, Declarations, module->symbols.count);
  VEC_EACH (item, module->symbols) {
    const IrSymbol *symbol = *item;
    if (symbol->function && symbol->function->blocks.count)
      catalog->variables[symbol->index] = variables_in(arena, module, symbol->function);
    if (symbol->function || !is_named_by_user(module, &symbol->source) || strpbrk(symbol->source.name, "\" ")) continue;
    Span body = catalog_body_around(catalog, symbol->source.span.begin);
    Span scope = {body.begin ? symbol->source.span.begin : 0, body.end};
    VEC_PUSH(arena, catalog->statics, (Declared){&symbol->source, scope, .symbol = symbol});
  }
  VEC_EACH (constant, module->constants)
    VEC_PUSH(arena, catalog->statics, (Declared){.variable = &constant->source, .constant = constant});
  return catalog;
}

static bool path_ends_in(const char *path, const char *name) {
  size_t whole = strlen(path), length = strlen(name);
  return length <= whole && !strcmp(path + whole - length, name) &&
         (length == whole || path[whole - length - 1] == '/');
}

static bool is_called(const SourceFile *file, const char *name) { return !*name || path_ends_in(file->name, name); }

// `util.cu` is not `lib/util.cu` where there are both.
static const SourceFile *file_called(const Catalog *catalog, const char *name) {
  const SourceFile *found = NULL;
  VEC_EACH (file, catalog->module->sources->files)
    if (!(*file)->built_in && (found ? !strcmp((*file)->name, name) : is_called(*file, name))) found = *file;
  return found;
}

Span catalog_line(const Catalog *catalog, const char *name, uint32_t line) {
  const SourceFile *file = file_called(catalog, name);
  return file ? source_line_span(catalog->module->sources, file, line) : (Span){0};
}

static const IrInst *first_statement_of(const IrFunction *function, Span span) {
  const IrInst *first = NULL;
  VEC_EACH (block, function->blocks)
    IR_EACH_INST (inst, *block) {
      if (!span_holds(span, inst->span.begin) || !ir_begins_statement(function, inst)) continue;
      first = inst;
      span.end = inst->span.begin;
    }
  return first;
}

const IrInst *catalog_first_statement(const Catalog *catalog, Span span, const IrFunction **function) {
  const IrInst *first = NULL;
  VEC_EACH (symbol, catalog->module->symbols) {
    const IrInst *found = (*symbol)->function ? first_statement_of((*symbol)->function, span) : NULL;
    if (!found) continue;
    first = found;
    *function = (*symbol)->function;
    span.end = found->span.begin;
  }
  return first;
}

bool function_has_statement(const IrFunction *function, uint32_t place) {
  return first_statement_of(function, (Span){place, place + 1});
}

static Span body_of(const Catalog *catalog, const IrSymbol *symbol) {
  bool is_users = symbol->function && source_is_users(catalog->module->sources, symbol->source.scope);
  return is_users ? symbol->source.scope : (Span){0};
}

// In `Shape::area`, the class or namespace is looked for in the link name, where it has its length before it.
static bool has_name(const IrSymbol *symbol, const char *name) {
  const char *colons = strstr(name, "::");
  if (!colons) return symbol->source.name && !strcmp(symbol->source.name, name);
  char owner[LIMIT_EXPRESSION_CHARACTERS];
  int length = (int)strcspn(name, "<:");
  (void)snprintf(owner, sizeof owner, "%d%.*s", length, length, name);
  return (!length || strstr(symbol->link_name, owner)) && has_name(symbol, colons + 2);
}

Span catalog_function(const Catalog *catalog, const char *file, const char *name, uint32_t after) {
  Span first = {0};
  VEC_EACH (symbol, catalog->module->symbols) {
    Span body = body_of(catalog, *symbol);
    if (body.begin > after && (!first.begin || body.begin < first.begin) && has_name(*symbol, name) &&
        is_called(source_file_at(catalog->module->sources, body.begin), file))
      first = body;
  }
  return first;
}

Span catalog_body_around(const Catalog *catalog, uint32_t place) {
  Span innermost = {0};
  VEC_EACH (symbol, catalog->module->symbols) {
    Span body = body_of(catalog, *symbol);
    if (span_holds(body, place) && body.begin > innermost.begin) innermost = body;
  }
  return innermost;
}
