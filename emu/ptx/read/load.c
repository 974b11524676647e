// Goes through the statements of a file or of an `asm`, keeping track of functions and braces.
#include "base/damage.h"
#include "base/limits.h"
#include "ptx/read/reader.h"
#include <stdlib.h>
#include <string.h>

// A branch may name a label further on, so all those of a pair of braces are declared as it opens.
static void declare_labels(Reader *reader, const Statement *first) {
  uint32_t depth = 0;
  for (const Statement *statement = first; statement; statement = statement->next) {
    depth += statement->kind == STATEMENT_OPEN;
    if (statement->kind == STATEMENT_CLOSE && depth-- == 0) {
      reader->scope->span.end = statement->span.end;
      break;
    }
    if (depth || statement->kind != STATEMENT_LABEL) continue;
    reader->failed = false;
    ptx_declare(reader, statement, NAME_LABEL)->block = ptx_new_block(reader);
  }
}

static void place_label(Reader *reader, const Statement *label) {
  const Name *name = table_get(&reader->scope->names, label->name->name, strlen(label->name->name));
  if (name && name->declaration == label) ptx_enter(reader, name->block);
}

static void end_function(Reader *reader) {
  if (!ptx_block_has_ended(reader)) ptx_read_ret(reader, &(Instruction){.model.mods = MOD_UNCOUNTED});
  if (reader->function->kind == FUNCTION_KERNEL && !reader->module->diagnostics->errors)
    ptx_infer_pointers(reader->function, reader->arena);
  ptx_drop_unread_channels(reader->function, reader->arena);
  reader->scope = reader->outermost->parent;
  reader->function = NULL;
}

static void close_brace(Reader *reader, const Statement *brace) {
  if (reader->scope != reader->outermost) {
    reader->scope = reader->scope->parent;
  } else if (reader->in_asm) {
    ptx_error(reader, brace->span, "this '}' closes nothing");
  } else {
    end_function(reader);
  }
}

static void read_header(Reader *reader, const Statement *header) {
  const Term *value = header->operands.first;
  if (!strcmp(header->name->name, "address_size")) {
    if (value->kind != TERM_INTEGER || value->bits != 64)
      ptx_unsupported(reader, header->span, "only '.address_size 64' is supported");
  } else if (!strcmp(header->name->name, "version")) {
    if (value->kind != TERM_FLOAT) ptx_error(reader, header->span, "a version has two numbers, as in '.version 8.0'");
  } else if (value->kind != TERM_NAME ||
             (strncmp(value->name, "sm_", 3) != 0 && strncmp(value->name, "compute_", 8) != 0)) {
    ptx_error(reader, header->span, "a target names an architecture, as in '.target sm_80'");
  }
}

static void read_in_function(Reader *reader, const Statement *statement) {
  switch (statement->kind) {
  case STATEMENT_OPEN:
    ptx_open_scope(reader, statement->span);
    declare_labels(reader, statement->next);
    break;
  case STATEMENT_CLOSE: close_brace(reader, statement); break;
  case STATEMENT_LABEL: place_label(reader, statement); break;
  case STATEMENT_TARGETS: ptx_declare(reader, statement, NAME_TARGETS); break;
  case STATEMENT_PROTOTYPE: ptx_declare_prototype(reader, statement); break;
  case STATEMENT_VARIABLE: ptx_declare_variable(reader, statement); break;
  case STATEMENT_INSTRUCTION: ptx_read_instruction(reader, statement); break;
  default: ptx_unsupported(reader, statement->span, "this is not supported inside a function");
  }
}

static void lacks_closing_brace(Reader *reader) {
  const IrVariable *source = &reader->function->symbol->source;
  ptx_error(reader, (Span){reader->outermost->span.begin, reader->outermost->span.begin + 1},
            "the body of '%s' has no closing '}'", source->name);
  end_function(reader);
}

static void read_statements(Reader *reader, const Syntax *syntax) {
  bool lost = syntax->failed; // braces may have gone astray, which has been reported
  EACH_STATEMENT (statement, syntax->statements) {
    reader->span = statement->span;
    reader->failed = statement->garbled;
    if (reader->scope->depth > LIMIT_PTX_NESTING) {
      diagnose_limit(reader->module->diagnostics, statement->span, "these braces are nested more than %d deep",
                     LIMIT_PTX_NESTING);
      reader->failed = true;
      return;
    }
    if (statement->kind == STATEMENT_FUNCTION && !reader->in_asm) {
      if (reader->function) lacks_closing_brace(reader);
      ptx_declare_function(reader, statement);
      if (!statement->has_body) continue;
      statement = statement->next; // the opening brace
      declare_labels(reader, statement->next);
    } else if (reader->function) {
      read_in_function(reader, statement);
    } else if (statement->kind == STATEMENT_HEADER) {
      read_header(reader, statement);
    } else if (statement->kind == STATEMENT_VARIABLE && !(lost && ptx_attribute(statement, "reg"))) {
      ptx_declare_variable(reader, statement);
    } else if (!lost) {
      lost = true;
      ptx_error(reader, statement->span, "this stands outside any function")->fix =
          "code goes between the braces of a kernel: '.visible .entry name() { ... }'";
    }
  }
  reader->failed = syntax->failed;
}

static bool has_header(const Syntax *syntax, const char *name) {
  EACH_STATEMENT (statement, syntax->statements)
    if (statement->kind == STATEMENT_HEADER && !strcmp(statement->name->name, name)) return true;
  return false;
}

static int by_place(const void *a, const void *b) {
  Span left = (*(Diagnostic *const *)a)->span, right = (*(Diagnostic *const *)b)->span;
  return (left.begin > right.begin) - (left.begin < right.begin);
}

void ptx_load(IrModule *module, const SourceFile *file, PtxLinking linking) {
  Arena scratch = {0};
  Diagnostics *diagnostics = module->diagnostics;
  if (file->length > LIMIT_PTX_BYTES) {
    diagnose_limit(diagnostics, ((Span){file->base, file->base}), "this file has too many bytes: the limit is %d",
                   LIMIT_PTX_BYTES);
    return;
  }
  uint32_t earlier = diagnostics->list.count;
  Syntax syntax = {
      .arena = &scratch, .diagnostics = diagnostics, .text = file->text, .length = file->length, .base = file->base};
  ptx_parse(&syntax);
  if (syntax.is_stopped) return arena_release(&scratch);
  if (syntax.statements.count && !syntax.failed && !(has_header(&syntax, "version") && has_header(&syntax, "target")))
    diagnose_warning(diagnostics, syntax.statements.first->span,
                     "ptxas needs a file to start with .version and .target")
        ->fix = "begin with '.version 8.0', '.target sm_80' and '.address_size 64'";

  Reader reader = {.module = module,
                   .arena = &scratch,
                   .linking = linking,
                   .replaceable = {.arena = &scratch},
                   .vague = {.arena = &scratch},
                   .marks = module->is_debugged || !strstr(file->text, "// Generated by NVIDIA")};
  if (linking == PTX_REPLACE) ptx_find_replaceable(&reader);
  ptx_open_scope(&reader, (Span){0});
  read_statements(&reader, &syntax);
  if (reader.function) lacks_closing_brace(&reader);
  if (linking == PTX_REPLACE && !diagnostics->errors) ptx_warn_of_unreplaced(&reader, file);
  arena_release(&scratch);
  // Syntax errors were all found first.
  if (diagnostics->list.count > earlier)
    qsort(diagnostics->list.items + earlier, diagnostics->list.count - earlier, sizeof(Diagnostic *), by_place);
  name_damage(module->sources, diagnostics, earlier);
}

IrBlock *ptx_inline(PtxAsm *context, IrBlock *block, const char *text, const IrOperand *operands, uint32_t count,
                    Span span) {
  IrModule *module = context->module;
  Syntax syntax = {.arena = module->arena,
                   .diagnostics = module->diagnostics,
                   .text = text,
                   .length = (uint32_t)strlen(text),
                   .asm_span = span,
                   .bindings = operands,
                   .binding_count = count};
  ptx_parse(&syntax);

  Reader reader = {.module = module,
                   .arena = module->arena,
                   .in_asm = true,
                   .scope = context->scope,
                   .function = context->function,
                   .block = block,
                   .span = span};
  if (!reader.scope) ptx_open_scope(&reader, span);
  for (reader.outermost = reader.scope; reader.outermost->parent;) reader.outermost = reader.outermost->parent;
  declare_labels(&reader, syntax.statements.first);
  read_statements(&reader, &syntax);
  if (ptx_block_has_ended(&reader)) ptx_enter(&reader, ptx_new_block(&reader));
  context->scope = reader.scope;
  return reader.block;
}
