// Statements.
#include "cuda/syntax/syntax.h"
#include <string.h>

Stmt *begin_statement(Checker *c, StmtKind kind, Span span) {
  return open_scope(c, SCOPE_BLOCK)->statement = new_stmt(c, kind, span, NULL);
}

Stmt *end_statement(Checker *c, Stmt *statement, Span span) {
  c->at.scope = c->at.scope->parent;
  statement->span = span;
  bool only_wraps = statement->kind == STMT_BLOCK && statement->statements.count == 1 &&
                    statement->statements.items[0]->kind == STMT_BLOCK;
  return only_wraps ? statement->statements.items[0] : statement;
}

Stmt *check_block(Checker *c, Range braces) {
  Stmt *block = begin_statement(c, STMT_BLOCK, range_span(c, braces));
  if (c->at.function)
    parse_statements(c, range_inside(braces), block);
  else
    error_at(c, block->span, "statements can only stand inside a function");
  c->at.scope = c->at.scope->parent;
  return block;
}

Stmt *statement_pair(Checker *c, Stmt *first, Stmt *second) {
  Stmt *group = new_stmt(c, STMT_GROUP, first ? first->span : second ? second->span : (Span){0}, NULL);
  add_stmt(c, group, first);
  add_stmt(c, group, second);
  return group;
}

static Stmt *block_of(Checker *c, Stmt *first, Stmt *second) {
  Stmt *block = statement_pair(c, first, second);
  block->kind = STMT_BLOCK;
  block->span = second->span;
  return block;
}

Stmt *check_expression_statement(Checker *c, Expr *expr, Span span) {
  if (expr->kind == EXPR_NAME && expr->found->symbol && !expr->left) {
    warning_at(c, expr->span, "this names the function '%s' without calling it", expr->found->name->text);
    suggest(c, "add parentheses: %s()", expr->found->name->text);
    if (!choose_by_type(c, expr->found, NULL)) expr = nothing(c, span);
  } else if (expr->kind == EXPR_EQUAL) {
    warning_at(c, expr->span, "this compares two values, and does nothing with the result");
    suggest(c, "to assign, write a single '='");
  }
  Stmt *statement = expression_stmt(c, expr);
  statement->span = span;
  c->last_expression = expr;
  return statement;
}

Expr *check_statement_expression(Checker *c, Stmt *block, Span span) {
  Expr *result = NULL;
  if (block->statements.count && VEC_LAST(block->statements)->kind == STMT_EXPRESSION &&
      c->last_expression->type->kind != TYPE_VOID) {
    block->statements.count--;
    result = coerce(c, c->last_expression, decayed(c, c->last_expression->type));
  }
  return result && is_error(result) ? result : respan(c, statements_expr(c, block, result), span);
}

// ---- Branches and loops

Header declaration_header(Checker *c, Declared *declared) {
  Span span = declared->declarator.name->span;
  bool is_usable = declared->variable && !is_unknown_type(declared->variable->type);
  return (Header){.declaration = declared->statements,
                  .value = is_usable ? variable_expr(c, declared->variable, span) : error_expr(c, span)};
}

static Expr *check_test(Checker *c, Expr *value) {
  if (value->kind == EXPR_ASSIGN && !value->is_direct && value->right->kind == EXPR_INTEGER) {
    warning_at(c, value->span, "this condition assigns a value rather than comparing it");
    suggest(c, "to compare, write '=='");
  }
  return condition(c, value);
}

// Ends a statement, in a block with whatever its header declares.
static Stmt *end_headed(Checker *c, Stmt *statement, Stmt *setup, Stmt *declaration, Span span) {
  end_statement(c, statement, span);
  return setup || declaration ? block_of(c, statement_pair(c, setup, declaration), statement) : statement;
}

Stmt *check_if(Checker *c, Stmt *statement, Header header, Stmt *body, Stmt *otherwise, Span span) {
  statement->value = check_test(c, header.value);
  statement->body = body;
  statement->otherwise = otherwise;
  return end_headed(c, statement, header.setup, header.declaration, span);
}

bool check_constant_condition(Checker *c, Header header) {
  int64_t holds = 0;
  require_integer(c, condition(c, header.value), "the condition of 'if constexpr'", &holds);
  return holds;
}

Stmt *check_loop(Checker *c, Stmt *loop, Header header, Expr *step, Stmt *body, Span span) {
  loop->value = header.value ? check_test(c, header.value) : NULL;
  loop->step = step ? discarded(c, step) : NULL;
  loop->body = body->kind == STMT_BLOCK ? body : block_of(c, NULL, body);
  if (header.declaration) { // it is made anew in each round
    Stmt *test = new_stmt(c, STMT_IF, loop->value->span, check_unary(c, '!', loop->value, loop->value->span));
    test->body = block_of(c, NULL, check_jump(c, STMT_BREAK, test->span));
    loop->body = block_of(c, statement_pair(c, header.declaration, test), loop->body);
    loop->value = NULL;
  }
  return end_headed(c, loop, header.setup, NULL, span);
}

static Expr *range_end(Checker *c, Expr *range, const char *name, bool is_end) {
  Span span = range->span;
  if (range->type->kind == TYPE_ARRAY) {
    Expr *count = range->type->length ? range->type->length : long_expr(c, (int64_t)range->type->count, span);
    return is_end ? check_binary(c, '+', range, count) : range;
  }
  if (lookup_in(c, range->type->class->scope, intern(c, name), LOOKUP_ANY))
    return check_call(c, named_member(c, range, name, span), (Exprs){0}, span);
  Found *found = NEW(c->arena, Found);
  *found = (Found){intern(c, name), span, .is_called = true};
  return check_call(c, check_name(c, found), expr_list(c, range, NULL), span);
}

RangeLoop *begin_range_loop(Checker *c, Expr *range) {
  Span span = range->span;
  Type *any = basic_type(c, TYPE_AUTO);
  RangeLoop *loop = NEW(c->arena, RangeLoop);
  Stmt *setup = loop->header.setup = declare_hidden(c, reference_to(c, any, TYPE_RVALUE_REFERENCE), range, &range);
  if (!is_error(range) && !(type_is_aggregate(range->type) && is_complete(c, range->type, span))) {
    range = error_at(c, span, "a '%s' does not know its length, so this loop cannot go through it",
                     show_type(c, range->type));
    suggest(c, "count with an index: for (int i = 0; i < n; i++)");
  }
  Expr *next = range, *end = range;
  if (!is_error(range)) {
    add_stmt(c, setup, declare_hidden(c, any, range_end(c, range, "begin", false), &next));
    add_stmt(c, setup, declare_hidden(c, any, range_end(c, range, "end", true), &end));
  }
  loop->header.value = check_binary(c, T_NE, next, end);
  loop->step = check_unary(c, T_INCREMENT, next, span);
  loop->element = check_unary(c, '*', next, span);
  return loop;
}

Stmt *check_unroll(Checker *c, Expr *count, Stmt *statement) {
  Stmt *loop =
      statement->kind == STMT_BLOCK && statement->statements.count ? VEC_LAST(statement->statements) : statement;
  Expr *constant = count ? evaluate_scalar(c, rvalue(c, count)) : NULL;
  bool is_count = constant && constant->kind == EXPR_INTEGER && constant->bits < UINT32_MAX;
  if (loop->kind == STMT_LOOP || loop->kind == STMT_DO)
    loop->unroll = !count ? UINT32_MAX : is_count ? (uint32_t)constant->bits : 0;
  return statement;
}

// ---- Jumps

// The nearest statement around this place whose kind is among `kinds`, a set of bits.
static Stmt *enclosing_statement(const Checker *c, unsigned kinds) {
  for (const Scope *scope = c->at.scope; scope->kind != SCOPE_FUNCTION && scope->parent; scope = scope->parent)
    if (scope->statement && (kinds >> scope->statement->kind & 1)) return scope->statement;
  return NULL;
}

void begin_switch(Checker *c, Stmt *statement, Header header) {
  Expr *value = scalar_operand(c, header.value);
  if (type_is_wide(header.value->type))
    value = unsupported_at(c, value->span, "a switch on an __int128 is not supported");
  if (!is_error(value) && !type_is_integer(value->type))
    value = error_at(c, value->span, "a switch needs an integer or an enum, not a '%s'", show_type(c, value->type));
  statement->value = scalar_cast(c, value, promoted(c, value->type));
}

Stmt *check_switch(Checker *c, Stmt *statement, Header header, Stmt *body, Span span) {
  statement->body = body;
  return end_headed(c, statement, header.setup, header.declaration, span);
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

static void note_returned(Checker *c, const Expr *value, const Type *type) {
  Function *function = c->at.function;
  Variable *variable = value->kind == EXPR_VARIABLE && is_class(value) ? value->variable : NULL;
  bool may_be_result = variable && variable->storage == STORAGE_AUTOMATIC &&
                       variable->type->unqualified == type->unqualified && variable->scope->parent &&
                       variable->scope->parent->function == function &&
                       !(is_trivial(type, SPECIAL_COPY) && is_trivial(type, SPECIAL_DESTROY));
  bool agrees = !function->details->has_returned || function->named_result == variable;
  function->named_result = may_be_result && agrees ? variable : NULL;
  function->details->has_returned = true;
}

// A local object that is returned will not be needed again, so it may be moved from.
static Expr *returned_value(Checker *c, Expr *value, Type *type) {
  note_returned(c, value, type);
  bool is_local = value->kind == EXPR_VARIABLE && value->variable->storage == STORAGE_AUTOMATIC &&
                  !type_is_reference(value->variable->type);
  if (is_local && (type_is_reference(type) || value->type->kind == TYPE_ARRAY)) {
    warning_at(c, value->span, "%s ends when this function returns, so its address is of no use to the caller",
               show_expr(c, value));
    return coerce(c, value, type);
  }
  return coerce(c, is_local && is_class(value) ? expiring(c, value) : value, type);
}

Stmt *check_return(Checker *c, Expr *value, Span span) {
  Function *function = c->at.function;
  Stmt *statement = new_stmt(c, STMT_RETURN, span, NULL);
  if (holds_auto(function->type->target))
    set_result_type(c, function, value ? deduce_auto(c, function->type->target, value) : basic_type(c, TYPE_VOID));
  Type *type = function->type->target;
  if (type->kind != TYPE_VOID && value) {
    statement->value = returned_value(c, value, type);
  } else if (value && (value->type->kind == TYPE_VOID || is_error(value))) {
    statement->value = value->kind == EXPR_NAME ? coerce(c, value, type) : discarded(c, value);
  } else if (value) {
    error_at(c, value->span,
             function->is_kernel ? "'%s' is a kernel, which cannot return a value"
                                 : "'%s' is void, so it cannot return a value",
             function->name);
    if (function->is_kernel) suggest(c, "write the result through a pointer to device memory");
  } else if (type->kind != TYPE_VOID && !is_unknown_type(type)) { // nvcc only warns
    warning_at(c, span, "'%s' should return a '%s' here", function->name, show_type(c, type));
    statement->value = zero_value(c, type, span);
  }
  return statement;
}

// ---- asm

Asm *begin_asm(Checker *c, Expr *text, bool is_volatile) {
  Asm *assembly = NEW(c->arena, Asm);
  *assembly = (Asm){is_error(text) ? "" : literal_text(text), text->span, .is_volatile = is_volatile};
  return assembly;
}

Asm *add_asm_operand(Checker *c, Asm *assembly, Expr *constraint, Expr *value) {
  const char *text = is_error(constraint) ? "r" : literal_text(constraint);
  int64_t number;
  if (*text == '=' || *text == '+') {
    if (!is_error(value) && !is_lvalue(value))
      value = error_at(c, value->span, "an output of 'asm' must be a variable");
  } else if (*text == 'n') {
    value = require_integer(c, value, "an \"n\" operand", &number) ? evaluate_scalar(c, scalar_operand(c, value))
                                                                   : error_expr(c, value->span);
  } else {
    value = scalar_operand(c, value);
  }
  if (!is_error(value) && !type_is_scalar(value->type))
    error_at(c, value->span, "an operand of 'asm' must be a number or a pointer");
  VEC_PUSH(c->arena, assembly->operands, (AsmOperand){text, value});
  return assembly;
}

Stmt *check_asm(Checker *c, Asm *assembly, Span span) {
  Stmt *statement = new_stmt(c, STMT_ASM, span, NULL);
  statement->assembly = assembly;
  return statement;
}
