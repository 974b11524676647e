// Building the tree's nodes. Nothing here checks its operands.
#include "cuda/check/declarations.h"

void adopt(Checker *c, Expr *parent, const Expr *child) {
  if (!child) return;
  parent->has_effects |= child->has_effects;
  parent->depth = (uint16_t)MAX(parent->depth, child->depth + 1);
  if (parent->depth > LIMIT_EXPRESSION_DEPTH)
    stop_at_limit(c, parent->span, "this expression is more than %d operators deep", LIMIT_EXPRESSION_DEPTH);
}

Expr *new_expr(Checker *c, ExprKind kind, Type *type, Span span, Expr *left, Expr *right) {
  Expr *expr = NEW(c->arena, Expr);
  expr->kind = kind;
  expr->is_place = kind <= EXPR_ASSIGN;
  expr->type = expr->is_place ? type : type->unqualified;
  expr->span = span;
  expr->left = left;
  expr->right = right;
  expr->has_effects = kind == EXPR_ASSIGN || kind == EXPR_POST_ASSIGN || (kind >= EXPR_CALL && kind <= EXPR_STATEMENTS);
  adopt(c, expr, left);
  adopt(c, expr, right);
  return expr;
}

Expr *error_expr(Checker *c, Span span) { return new_expr(c, EXPR_ERROR, basic_type(c, TYPE_ERROR), span, NULL, NULL); }

Expr *respan(Checker *c, const Expr *expr, Span span) {
  Expr *copy = arena_copy(c->arena, expr, sizeof *expr);
  copy->span = span;
  return copy;
}

Expr *integer_expr(Checker *c, Type *type, uint64_t bits, Span span) {
  Expr *expr = new_expr(c, EXPR_INTEGER, type, span, NULL, NULL);
  expr->bits = wrap_integer(type, bits);
  return expr;
}

Expr *long_expr(Checker *c, int64_t value, Span span) {
  return integer_expr(c, basic_type(c, TYPE_LONG), (uint64_t)value, span);
}

Expr *float_expr(Checker *c, Type *type, double real, Span span) {
  Expr *expr = new_expr(c, EXPR_FLOAT, type, span, NULL, NULL);
  expr->real = type->kind == TYPE_FLOAT ? (float)real : real;
  return expr;
}

Variable *new_variable(Checker *c, const char *name, Type *type, Span span) {
  Variable *variable = NEW(c->arena, Variable);
  *variable =
      (Variable){name, type, span, c->at.scope, .align = type_align(type), .is_defined = true, .owner = c->at.function};
  return variable;
}

Variable *read_only_copy(Checker *c, const Variable *constant) {
  Variable *copy = new_variable(c, NULL, constant->type, constant->span);
  copy->storage = STORAGE_LITERAL;
  copy->is_constant = true;
  copy->image = constant->image;
  return copy;
}

Expr *string_expr(Checker *c, Type *element, const void *bytes, uint64_t count, Span span) {
  Type *type = array_of(c, qualified(c, element, QUALIFIER_CONST), count);
  Variable text = {.type = type, .span = span, .image = {.bytes = (uint8_t *)bytes, .size = type_size(type)}};
  Expr *expr = variable_expr(c, read_only_copy(c, &text), span);
  expr->is_string = true;
  return expr;
}

Expr *nothing(Checker *c, Span span) { return discarded(c, integer_expr(c, basic_type(c, TYPE_INT), 0, span)); }

// The type in which a variable, field or result is held.
static Type *stored_type(Checker *c, Type *type) {
  return type_is_reference(type) ? pointer_to(c, type->target) : type;
}

static Expr *follow_reference(Checker *c, Expr *place, Type *declared) {
  Expr *expr = type_is_reference(declared) ? dereference(c, loaded(c, place), place->span) : place;
  expr->declared = declared;
  return expr;
}

Expr *variable_place(Checker *c, Variable *variable, Span span) {
  Expr *expr = new_expr(c, EXPR_VARIABLE, stored_type(c, variable->type), span, NULL, NULL);
  expr->variable = variable;
  return expr;
}

Expr *variable_expr(Checker *c, Variable *variable, Span span) {
  return follow_reference(c, variable_place(c, variable, span), variable->type);
}

Expr *function_address(Checker *c, Function *function, Span span) {
  use_function(c, function, span);
  Expr *expr = new_expr(c, EXPR_FUNCTION, function->type, span, NULL, NULL);
  expr->function = function;
  return place_address(c, expr);
}

static void mark_address_taken(Expr *place) {
  if (place->kind == EXPR_VARIABLE || place->kind == EXPR_TEMPORARY) place->variable->address_taken = true;
  if (place->kind == EXPR_MEMBER || place->kind == EXPR_ASSIGN || place->kind == EXPR_CONDITIONAL)
    mark_address_taken(place->left);
  if (place->kind == EXPR_CONDITIONAL || place->kind == EXPR_COMMA) mark_address_taken(place->right);
}

Expr *subobject(Checker *c, Expr *object, Type *type, uint64_t offset) {
  object = materialize(c, object);
  if (object->kind == EXPR_CONDITIONAL) mark_address_taken(object);
  Expr *expr = new_expr(c, EXPR_MEMBER, qualified(c, type, object->type->qualifiers), object->span, object, NULL);
  expr->offset = offset;
  expr->is_expiring = object->is_expiring;
  return expr;
}

Expr *field_place(Checker *c, Expr *object, const Field *field, Span span) {
  Expr *expr = subobject(c, object, stored_type(c, field->type), field->offset);
  if (field->is_mutable) expr->type = field->type;
  expr->field = field;
  expr->span = span;
  return expr;
}

Expr *field_expr(Checker *c, Expr *object, const Field *field, Span span) {
  return follow_reference(c, field_place(c, object, field, span), field->type);
}

Expr *loaded(Checker *c, Expr *place) {
  if (!place->is_place) return place;
  Expr *constant = place->kind == EXPR_VARIABLE ? constant_in(c, place->variable, place->span) : NULL;
  if (constant) return constant;
  if (place->kind == EXPR_CONDITIONAL)
    return conditional_expr(c, place->condition, loaded(c, place->left), loaded(c, place->right), place->span);
  if (place->kind == EXPR_COMMA) return sequence(c, place->left, loaded(c, place->right));
  Expr *value = new_expr(c, EXPR_LOAD, place->type, place->span, place, NULL);
  value->has_effects |= place->type->qualifiers & QUALIFIER_VOLATILE;
  return value;
}

Expr *place_address(Checker *c, Expr *place) {
  if (is_error(place)) return place;
  Type *type = pointer_to(c, place->type);
  if (place->kind == EXPR_DEREFERENCE && place->left->type == type) return respan(c, place->left, place->span);
  mark_address_taken(place);
  return new_expr(c, EXPR_ADDRESS, type, place->span, place, NULL);
}

Expr *dereference(Checker *c, Expr *pointer, Span span) {
  return is_error(pointer) ? pointer : new_expr(c, EXPR_DEREFERENCE, pointer->type->target, span, pointer, NULL);
}

Expr *through_reference(Checker *c, Expr *pointer, Type *reference) {
  Expr *place = dereference(c, pointer, pointer->span);
  place->is_expiring = reference->kind == TYPE_RVALUE_REFERENCE && reference->target->kind != TYPE_FUNCTION;
  return place;
}

Expr *expiring(Checker *c, Expr *place) {
  Expr *copy = respan(c, place, place->span);
  copy->is_expiring = place->is_place;
  return copy;
}

Expr *scalar_cast(Checker *c, Expr *value, Type *type) {
  if (value->type == type->unqualified || is_error(value)) return value;
  return operation(c, EXPR_CONVERT, type, value, NULL, value->span);
}

Expr *operation(Checker *c, ExprKind kind, Type *type, Expr *left, Expr *right, Span span) {
  if (is_error(left) || (right && is_error(right))) return error_expr(c, span);
  Expr *folded = fold(c, kind, type, left, right, span);
  return folded ? folded : new_expr(c, kind, type, span, left, right);
}

Expr *pointer_add(Checker *c, Expr *pointer, Expr *index, int64_t scale, Span span) {
  Expr *expr = new_expr(c, EXPR_POINTER_ADD, pointer->type, span, pointer, index);
  expr->scale = scale;
  return expr;
}

Expr *conditional_expr(Checker *c, Expr *condition, Expr *left, Expr *right, Span span) {
  if (is_error(condition) || is_error(left) || is_error(right)) return error_expr(c, span);
  const Expr *model = left->type->kind == TYPE_VOID ? right : left;
  if (condition->kind == EXPR_INTEGER && left->type == right->type)
    return respan(c, condition->bits ? left : right, span);
  Expr *expr = new_expr(c, EXPR_CONDITIONAL, model->type, span, left, right);
  expr->condition = condition;
  adopt(c, expr, condition);
  expr->type = model->type;
  expr->is_place = model->is_place;
  expr->is_expiring = model->is_expiring;
  return expr;
}

int bit_width(const Expr *expr) {
  while (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_COMMA)
    expr = expr->kind == EXPR_ASSIGN ? expr->left : expr->right;
  if (expr->kind != EXPR_CONDITIONAL || !expr->is_place)
    return expr->kind == EXPR_MEMBER && expr->field ? expr->field->bit_width : 0;
  // Neither gcc nor nvcc promotes a choice between bit-fields by their widths.
  return bit_width(expr->left) || bit_width(expr->right) ? 8 * (int)type_size(expr->type) : 0;
}

Expr *assign_expr(Checker *c, ExprKind kind, Expr *place, Expr *value, Span span) {
  if (is_error(value)) return value;
  if (place->type->kind == TYPE_VOID) return place; // an arm that throws
  if (place->kind == EXPR_COMMA && bit_width(place))
    return sequence(c, place->left, assign_expr(c, kind, place->right, value, span));
  if (place->kind == EXPR_CONDITIONAL && bit_width(place)) // it has no address, so each arm is assigned to
    return conditional_expr(c, place->condition, assign_expr(c, kind, place->left, value, span),
                            assign_expr(c, kind, place->right, value, span), span);
  if (place->kind == EXPR_CONDITIONAL || place->kind == EXPR_ASSIGN) mark_address_taken(place);
  return new_expr(c, kind, place->type, span, place, value);
}

Expr *initialize_expr(Checker *c, Expr *place, Expr *value) {
  return new_expr(c, EXPR_INITIALIZE, basic_type(c, TYPE_VOID), value->span, place, value);
}

Expr *discarded(Checker *c, Expr *expr) {
  if (expr->kind == EXPR_NAME) expr = rvalue(c, expr);
  if (expr->kind == EXPR_BRACES) return error_at(c, expr->span, "these braces have nothing to initialize");
  if (expr->type->kind == TYPE_VOID || is_error(expr)) return expr;
  if (is_class(expr)) expr = materialize(c, expr);
  return new_expr(c, EXPR_CONVERT, basic_type(c, TYPE_VOID), expr->span, expr, NULL);
}

Expr *sequence(Checker *c, Expr *first, Expr *second) {
  if (!first || is_error(second)) return second;
  if (is_error(first)) return first;
  Expr *expr = new_expr(c, EXPR_COMMA, second->type, second->span, discarded(c, first), second);
  expr->type = second->type;
  expr->is_place = second->is_place;
  expr->is_expiring = second->is_expiring;
  return expr;
}

Expr *materialize(Checker *c, Expr *expr) {
  if (expr->is_place || is_error(expr)) return expr;
  is_complete(c, expr->type, expr->span);
  Expr *temporary = new_expr(c, EXPR_TEMPORARY, expr->type, expr->span, expr, NULL);
  temporary->variable = new_variable(c, NULL, expr->type, expr->span);
  temporary->variable->cleanup = destroy(c, variable_expr(c, temporary->variable, expr->span));
  temporary->is_expiring = true;
  return temporary;
}

Expr *hold(Checker *c, Expr *value, Expr **setup) {
  if (value->kind == EXPR_INTEGER || is_error(value)) return value;
  Expr *temporary = materialize(c, value);
  *setup = sequence(c, *setup, discarded(c, temporary));
  return loaded(c, variable_expr(c, temporary->variable, value->span));
}

Expr *braces_expr(Checker *c, Exprs elements, Span span) {
  Expr *expr = new_expr(c, EXPR_BRACES, basic_type(c, TYPE_VOID), span, NULL, NULL);
  expr->arguments = elements;
  VEC_EACH (element, elements) adopt(c, expr, *element);
  return expr;
}

Exprs expr_list(Checker *c, Expr *first, Expr *second) {
  Exprs exprs = {0};
  if (first) VEC_PUSH(c->arena, exprs, first);
  if (second) VEC_PUSH(c->arena, exprs, second);
  return exprs;
}

bool any_error(Exprs exprs) {
  VEC_EACH (expr, exprs) {
    if (is_error(*expr) || ((*expr)->kind == EXPR_BRACES && any_error((*expr)->arguments))) return true;
  }
  return false;
}

Stmt *new_stmt(Checker *c, StmtKind kind, Span span, Expr *value) {
  Stmt *statement = NEW(c->arena, Stmt);
  statement->kind = kind;
  statement->span = span;
  statement->value = value;
  return statement;
}

Stmt *expression_stmt(Checker *c, Expr *expr) { return new_stmt(c, STMT_EXPRESSION, expr->span, discarded(c, expr)); }

void add_stmt(Checker *c, Stmt *block, Stmt *statement) {
  if (statement) VEC_PUSH(c->arena, block->statements, statement);
}

Expr *statements_expr(Checker *c, Stmt *block, Expr *result) {
  Expr *expr =
      new_expr(c, EXPR_STATEMENTS, result ? result->type : basic_type(c, TYPE_VOID), block->span, result, NULL);
  expr->body = block;
  return expr;
}

static Expr *declare_copy(Checker *c, Stmt *block, Expr *value) {
  Stmt *declaration = new_stmt(c, STMT_DECLARE, value->span, value);
  declaration->variable = new_variable(c, NULL, value->type, value->span);
  add_stmt(c, block, declaration);
  return variable_expr(c, declaration->variable, value->span);
}

ElementLoop begin_element_loop(Checker *c, Expr *pointer, Expr *count, bool backwards) {
  Span span = pointer->span;
  Type *index_type = basic_type(c, TYPE_LONG);
  int64_t size = (int64_t)type_size(pointer->type->target);
  ElementLoop loop = {.block = new_stmt(c, STMT_BLOCK, span, NULL)};
  Expr *start = loaded(c, declare_copy(c, loop.block, pointer));
  Expr *total = loaded(c, declare_copy(c, loop.block, scalar_cast(c, count, index_type)));
  Expr *counter = declare_copy(c, loop.block, long_expr(c, 0, span));
  loop.loop =
      new_stmt(c, STMT_LOOP, span, operation(c, EXPR_LESS, basic_type(c, TYPE_BOOL), loaded(c, counter), total, span));
  Expr *next = operation(c, EXPR_ADD, index_type, loaded(c, counter), long_expr(c, 1, span), span);
  loop.loop->step = discarded(c, assign_expr(c, EXPR_ASSIGN, counter, next, span));
  loop.index = backwards ? operation(c, EXPR_SUBTRACT, index_type, total, next, span) : loaded(c, counter);
  loop.element = dereference(c, pointer_add(c, start, loop.index, size, span), span);
  return loop;
}

Expr *end_element_loop(Checker *c, ElementLoop loop, Expr *action) {
  loop.loop->body = new_stmt(c, STMT_BLOCK, loop.block->span, NULL);
  add_stmt(c, loop.loop->body, expression_stmt(c, action));
  add_stmt(c, loop.block, loop.loop);
  return statements_expr(c, loop.block, NULL);
}
