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
  c->at.scope->is_tried = kind_at(c, braces.begin - 1) == T_TRY;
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

// ---- return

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
  return coerce(
      c, is_local && is_class(value) && takes_source(c, value->type, SPECIAL_MOVE) ? expiring(c, value) : value, type);
}

Stmt *check_return(Checker *c, Expr *value, Span span) {
  Function *function = c->at.function;
  Stmt *statement = new_stmt(c, STMT_RETURN, span, NULL);
  if (holds_auto(function->type->target))
    set_result_type(c, function, value ? deduce_auto(c, function->type->target, value) : basic_type(c, TYPE_VOID));
  Type *type = function->type->target;
  if (type->kind != TYPE_VOID && value) {
    statement->value = returned_value(c, value, type);
    statement->variable = unwound_object(c, type, span);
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

Asm *begin_asm(Checker *c, Expr *text) {
  Asm *assembly = NEW(c->arena, Asm);
  *assembly = (Asm){.text = is_error(text) ? "" : literal_text(text)};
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
