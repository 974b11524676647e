// Labels and cases, and the statements that go to them.
#include "cuda/check/declarations.h"

// The nearest statement around this place whose kind is among `kinds`, a set of bits.
static Stmt *enclosing_statement(const Checker *c, unsigned kinds) {
  for (const Scope *scope = c->at.scope; scope->kind != SCOPE_FUNCTION && scope->parent; scope = scope->parent)
    if (scope->statement && (kinds >> scope->statement->kind & 1)) return scope->statement;
  return NULL;
}

// A jump from `from` to here may not pass a variable's initializer. In device code nvcc only warns.
static void check_passed_variables(Checker *c, Span from, Span label, const char *fix) {
  if (in_c(c) || c->at.scope->is_built_in) return;
  for (Scope *scope = c->at.scope; scope->kind == SCOPE_BLOCK; scope = scope->parent) {
    const Variable *passed = scope->initialized;
    if (!passed || passed->span.begin <= from.begin || passed->span.begin > label.begin) continue;
    const char *message = arena_format(c->arena, "a jump to here passes the initialization of '%s'", passed->name);
    if (current_sides(c) == ON_DEVICE)
      warning_at(c, label, "%s", message);
    else
      error_at(c, label, "%s", message);
    note_at(c, passed->span, "'%s' is declared here", passed->name);
    suggest(c, "%s", fix);
    scope->initialized = NULL; // once is enough
    return;
  }
}

static TableEntry *label_entry(Checker *c, const void *owner, uint64_t value) {
  uint64_t key[] = {(uintptr_t)owner, value};
  return table_entry(&c->labels, key, sizeof key);
}

static Stmt *add_case(Checker *c, Stmt *owner, Expr *value, Span span) {
  TableEntry *entry = value ? label_entry(c, owner, value->bits) : label_entry(c, &owner->otherwise, 0);
  if (entry->value) {
    error_at(c, span, "this switch already has this case");
    note_at(c, ((Stmt *)entry->value)->span, "the earlier one");
  }
  Stmt *label = entry->value = new_stmt(c, STMT_CASE, span, value);
  label->target = enclosing_statement(c, 1 << STMT_BLOCK);
  add_stmt(c, owner, label);
  return label;
}

Stmt *check_case(Checker *c, Expr *value, Expr *last, Span span) {
  Stmt *owner = enclosing_statement(c, 1 << STMT_SWITCH), *labels = statement_pair(c, NULL, NULL);
  if (!owner || !owner->value) error_at(c, span, "this label belongs inside a switch");
  if (!owner || !owner->value || is_error(owner->value)) return labels;
  check_passed_variables(c, owner->value->span, span, "put { } around the statements of the case above");
  if (!value) return add_case(c, owner, NULL, span);
  int64_t low, high;
  if (!require_integer(c, value, "a case's value", &low)) return labels;
  if (!last) return add_case(c, owner, integer_expr(c, owner->value->type, (uint64_t)low, value->span), span);
  if (!require_integer(c, last, "a case's value", &high)) return labels;
  if (high >= low && (uint64_t)high - (uint64_t)low > 1024)
    unsupported_at(c, span, "a range of more than 1024 cases is not supported");
  for (uint64_t i = 0; high >= low && i <= MIN((uint64_t)high - (uint64_t)low, 1024); i++)
    add_stmt(c, labels, add_case(c, owner, integer_expr(c, owner->value->type, (uint64_t)low + i, span), span));
  return labels;
}

// A label that has only been jumped to has no `target` yet.
static Stmt *find_label(Checker *c, const Found *name) {
  TableEntry *entry = label_entry(c, c->at.function, (uintptr_t)name->name);
  if (entry->value) return entry->value;
  entry->value = new_stmt(c, STMT_LABEL, name->span, NULL);
  VEC_PUSH(c->arena, c->at.function->details->labels, (Label){name->name, entry->value});
  return entry->value;
}

Stmt *check_label(Checker *c, const Found *name) {
  Stmt *label = find_label(c, name);
  if (label->target) error_at(c, name->span, "this function already has a label '%s'", name->name->text);
  check_passed_variables(c, label->span, name->span, "declare it before the goto, or inside { }");
  label->span = name->span;
  label->target = enclosing_statement(c, 1 << STMT_BLOCK);
  return label;
}

Stmt *check_goto(Checker *c, const Found *name, Span span) {
  Stmt *jump = new_stmt(c, STMT_GOTO, span, NULL);
  jump->target = find_label(c, name);
  return jump;
}

void check_labels(Checker *c, Function *function) {
  VEC_EACH (label, function->details->labels) {
    if (!label->statement->target)
      error_at(c, label->statement->span, "this function has no label '%s'", label->name->text);
  }
}

Stmt *check_jump(Checker *c, StmtKind kind, Span span) {
  Stmt *jump = new_stmt(c, kind, span, NULL);
  jump->target = enclosing_statement(c, 1 << STMT_LOOP | 1 << STMT_DO | (kind == STMT_BREAK) << STMT_SWITCH);
  if (jump->target) return jump;
  error_at(c, span,
           kind == STMT_BREAK ? "'break' belongs inside a loop or a switch" : "'continue' belongs inside a loop");
  if (c->at.function->is_kernel) suggest(c, "to end this thread's work, write 'return;'");
  return jump;
}
