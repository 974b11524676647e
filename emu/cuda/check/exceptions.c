// throw and catch, rewritten as calls into warpglass/language.h. The tree itself only knows how to unwind.
#include "cuda/syntax/syntax.h"
#include <string.h>

typedef VEC(uint64_t) Words;

// The same in every file of a program, since it comes from the type's name.
static uint64_t identity(Checker *c, Type *type) {
  if (type->kind == TYPE_POINTER) type = pointer_to(c, type->target->unqualified);
  const char *name = type_name(c->arena, type->unqualified);
  return (uint64_t)strlen(name) << 32 | hash_bytes(name, strlen(name));
}

Expr *type_identity(Checker *c, Type *type, Span span) { return long_expr(c, (int64_t)identity(c, type), span); }

static void add_lineage(Checker *c, Words *words, Type *type, uint64_t offset) {
  VEC_PUSH(c->arena, *words, identity(c, type));
  VEC_PUSH(c->arena, *words, offset);
  if (type->kind == TYPE_CLASS)
    VEC_EACH (base, type->class->bases) add_lineage(c, words, base->class->type, offset + base->offset);
}

// A thrown pointer is caught in place, so only as one to a base that starts where the object does.
static void add_pointer_lineage(Checker *c, Words *words, Type *target, uint64_t offset, Span span) {
  if (offset) unsupported_at(c, span, "throwing a pointer to a class with a second base is not supported");
  add_lineage(c, words, pointer_to(c, target), 0);
  add_lineage(c, words, pointer_to(c, basic_type(c, TYPE_VOID)), 0);
  if (target->kind == TYPE_CLASS && is_complete(c, target, span))
    VEC_EACH (base, target->class->bases) add_pointer_lineage(c, words, base->class->type, base->offset, span);
}

Expr *type_lineage(Checker *c, Type *type, Span span) {
  Words words = {0};
  add_lineage(c, &words, type, 0);
  if (type->kind == TYPE_POINTER) add_pointer_lineage(c, &words, type->target, 0, span);
  VEC_PUSH(c->arena, words, 0);
  return string_expr(c, basic_type(c, TYPE_LONG), words.items, words.count, span);
}

static bool is_allowed(Checker *c, Span span) {
  if (current_sides(c) != ON_DEVICE) return true;
  error_at(c, span, "device code cannot throw or catch exceptions");
  suggest(c, "use assert, or write an error code where the host can read it");
  return false;
}

static Expr *unwind(Checker *c, Span span) {
  return new_expr(c, EXPR_THROW, basic_type(c, TYPE_VOID), span, NULL, NULL);
}

// A local that no handler in this function could see again may be moved from.
static bool ends_with_throw(Checker *c, Expr *operand) {
  if (operand->kind != EXPR_VARIABLE || operand->variable->storage != STORAGE_AUTOMATIC) return false;
  const Scope *scope = c->at.scope;
  while (scope && scope != operand->variable->scope && !scope->is_tried) scope = scope->parent;
  return scope == operand->variable->scope && takes_source(c, operand->type, SPECIAL_MOVE);
}

Expr *check_throw(Checker *c, Expr *operand, Span span) {
  if (!is_allowed(c, span)) return error_expr(c, span);
  if (!operand) return sequence(c, call_library(c, "__throw_again", (Exprs){0}, span), unwind(c, span));
  if (is_error(operand = rvalue(c, operand))) return operand;
  c->throws = true;
  Type *type = operand->type->unqualified;
  Exprs initializer = expr_list(c, ends_with_throw(c, operand) ? expiring(c, operand) : operand, NULL);
  Exprs arguments = expr_list(c, check_new(c, true, (Exprs){0}, type, &initializer, span), type_lineage(c, type, span));
  const char *name = type_name(c->arena, type);
  VEC_PUSH(c->arena, arguments, string_expr(c, basic_type(c, TYPE_CHAR), name, strlen(name) + 1, span));
  return sequence(c, call_library(c, "__throw", arguments, span), unwind(c, span));
}

// A condition that we cannot work out counts as false.
static bool forbids_exceptions(Checker *c, const Signature *signature) {
  Range inside = {signature->exceptions.begin + 2, signature->exceptions.end - 1};
  if (range_is_empty(inside) || kind_at(c, signature->exceptions.begin) == T_THROW) return range_is_empty(inside);
  Context outer = enter_context(c, signature->scope, (Span){0});
  bool failed = false;
  int64_t holds = 0;
  c->at.failed = &failed;
  c->at.is_optional = true;
  require_integer(c, condition(c, parse_expression(c, inside)), "this", &holds);
  c->at = outer;
  return holds && !failed;
}

static bool is_destroyed_quietly(Checker *c, Type *type) {
  if (is_trivial(type, SPECIAL_DESTROY)) return true;
  Class *class = innermost_element(type)->class;
  declare_implicit_members(c, class);
  return is_noexcept(c, class->details->destructor);
}

bool is_noexcept(Checker *c, Function *function) {
  FunctionDetails *details = function->details;
  if (details->knows_noexcept) return function->is_noexcept;
  details->knows_noexcept = true;
  if (details->signature && details->signature->exceptions.end)
    return function->is_noexcept = forbids_exceptions(c, details->signature);
  if (function->role != ROLE_DESTRUCTOR) return false;
  bool is_quiet = true;
  VEC_EACH (base, details->class->bases) is_quiet &= is_destroyed_quietly(c, base->class->type);
  VEC_EACH (field, details->class->fields) is_quiet &= is_destroyed_quietly(c, (*field)->type);
  return function->is_noexcept = is_quiet;
}

Stmt *begin_try(Checker *c, Stmt *body, Span span) {
  is_allowed(c, span);
  Stmt *statement = new_stmt(c, STMT_TRY, span, NULL);
  statement->body = body;
  statement->otherwise = expression_stmt(c, unwind(c, span)); // unless a handler matches
  return statement;
}

// Gives an `if` whose body is the block that the grammar has opened.
Stmt *begin_handler(Checker *c, Stmt *block, Parameter *parameter, Span span) {
  Stmt *test = new_stmt(c, STMT_IF, span, integer_expr(c, basic_type(c, TYPE_BOOL), 1, span));
  test->body = block;
  if (current_sides(c) == ON_DEVICE) return test;
  add_stmt(c, block, expression_stmt(c, call_library(c, "__begin_catch", (Exprs){0}, span)));
  add_stmt(c, block, new_stmt(c, STMT_CLEANUP, span, call_library(c, "__end_catch", (Exprs){0}, span)));
  Type *type = parameter ? referred(parameter->variable->type) : NULL;
  if (!type || !require_complete(c, type, span, "what is caught")) return test;

  Exprs identity = expr_list(c, type_identity(c, type, span), NULL);
  test->value = call_library(c, "__is_thrown", identity, span);
  Expr *object =
      dereference(c, scalar_cast(c, call_library(c, "__caught_as", identity, span), pointer_to(c, type)), span);
  Exprs arguments = expr_list(c, object, NULL);
  parameter->variable->owner = c->at.function;
  initialize_variable(c, parameter->variable, &arguments, false, block);
  return test;
}

Stmt *add_handler(Checker *c, Stmt *statement, Stmt *handler, Stmt *body) {
  add_stmt(c, handler->body, body);
  end_statement(c, handler->body, span_between(handler->span, body->span));
  Stmt **last = &statement->otherwise;
  while ((*last)->kind == STMT_IF) last = &(*last)->otherwise;
  handler->otherwise = *last;
  *last = handler;
  return statement;
}
