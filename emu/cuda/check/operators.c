// The built-in operators, and finding the overloaded ones.
#include "cuda/syntax/syntax.h"
#include <string.h>

static const char *spell(Checker *c, int op) { return operator_name(c, op)->text + strlen("operator"); }
static bool may_overload(const Expr *expr) { return expr && (is_class(expr) || expr->type->kind == TYPE_ENUM); }

Expr *overloaded_operator(Checker *c, int op, Expr *left, Expr *right, Span span) {
  if (!may_overload(left) && !may_overload(right)) return NULL;
  Name *name = operator_name(c, op);
  Functions functions = {0};
  Symbol *members = is_class(left) && is_complete(c, left->type, span)
                        ? lookup_in(c, left->type->class->scope, name, LOOKUP_ANY)
                        : NULL;
  if (members) functions = members->functions;
  if (op != '=' && op != '[' && op != T_ARROW) {
    Symbol *others = lookup(c, name, LOOKUP_OPERATOR);
    if (others) add_functions(c, &functions, others->functions);
    lookup_by_arguments(c, name, expr_list(c, left, right), &functions);
  }
  bool has_class = is_class(left) || (right && is_class(right));
  Call call = {span, NULL, left, expr_list(c, right, NULL), .is_operator = true, .no_user_conversion = !has_class};
  Function *function = choose_overload(c, functions, &call);
  if (!function && call.is_ambiguous && !find_conversion_function(c, left, NULL, false))
    return report_overloads(c, functions, &call, name->text);
  if (!function) return NULL;
  if (function->details->class) return call_function(c, function, left, call.arguments, true, span);
  return call_function(c, function, NULL, expr_list(c, left, right), false, span);
}

static Expr *report_operands(Checker *c, int op, Expr *left, Expr *right, Span span) {
  if (is_error(left) || (right && is_error(right))) return error_expr(c, span);
  if (!right) {
    Expr *error = error_at(c, span, "'%s' cannot be applied to %s, which is a '%s'", spell(c, op), show_expr(c, left),
                           show_type(c, left->type));
    explain_index_vector(c, left);
    return error;
  }
  Span place = is_class(right) && !is_class(left)                  ? right->span
               : is_class(left) && !is_class(right) && op != T_SHL ? left->span
                                                                   : span;
  Expr *error = error_at(c, place, "'%s' cannot combine a '%s' and a '%s'", spell(c, op), show_type(c, left->type),
                         show_type(c, right->type));
  if (explain_index_vector(c, left) || explain_index_vector(c, right)) return error;
  op %= ASSIGNING;
  if (is_class(left) || is_class(right))
    suggest(c, "no operator%s is declared for these types: work on their members, or define one", spell(c, op));
  else if (op == '%' && (type_is_floating(left->type) || type_is_floating(right->type)))
    suggest(c, "for the remainder of floating-point numbers, use fmodf or fmod");
  else if (op == '^')
    suggest(c, "'^' is exclusive or; for a power, use powf or multiply");
  else if (left->type->kind == TYPE_POINTER || right->type->kind == TYPE_POINTER)
    suggest(c, "to use what a pointer points to, write * or [index]");
  return error;
}

static bool is_number(const Expr *expr) { return type_is_arithmetic(expr->type) && !is_scoped_enum(expr->type); }
static bool is_whole(const Expr *expr) { return is_number(expr) && type_is_integer(expr->type); }
static Expr *promote(Checker *c, Expr *value) { return scalar_cast(c, value, promoted(c, value->type)); }

// ---- Sizes and pointers

Expr *size_of(Checker *c, Type *type, Span span) {
  Type *size = basic_type(c, TYPE_UNSIGNED_LONG);
  type = referred(type);
  if (type->kind == TYPE_ARRAY && is_variably_sized(type)) {
    Expr *count = type->length ? scalar_cast(c, type->length, size) : integer_expr(c, size, type->count, span);
    return operation(c, EXPR_MULTIPLY, size, count, size_of(c, type->target, span), span);
  }
  return require_complete(c, type, span, "the operand of sizeof") ? integer_expr(c, size, type_size(type), span)
                                                                  : error_expr(c, span);
}

Expr *align_of(Checker *c, Type *type, Span span) {
  if (!require_complete(c, referred(type), span, "the operand of alignof")) return error_expr(c, span);
  return integer_expr(c, basic_type(c, TYPE_UNSIGNED_LONG), type_align(referred(type)), span);
}

// As gcc does, a void pointer steps by bytes.
static Expr *element_size(Checker *c, Type *element, Span span) {
  if (element->kind == TYPE_VOID) return long_expr(c, 1, span);
  if (!require_complete(c, element, span, "what this points to")) return error_expr(c, span);
  return scalar_cast(c, size_of(c, element, span), basic_type(c, TYPE_LONG));
}

static Expr *step_pointer(Checker *c, Expr *pointer, Expr *index, int sign, Span span) {
  Expr *size = element_size(c, pointer->type->target, span);
  if (size->kind == EXPR_INTEGER) return pointer_add(c, pointer, promote(c, index), sign * (int64_t)size->bits, span);
  Expr *bytes = operation(c, EXPR_MULTIPLY, size->type, scalar_cast(c, index, size->type), size, span);
  return is_error(bytes) ? bytes : pointer_add(c, pointer, bytes, sign, span);
}

static Expr *pointer_difference(Checker *c, Expr *left, Expr *right, Span span) {
  Expr *size = element_size(c, left->type->target, span);
  Expr *bytes = new_expr(c, EXPR_POINTER_DIFF, basic_type(c, TYPE_LONG), span, left, right);
  bytes->scale = size->kind == EXPR_INTEGER && size->bits ? (int64_t)size->bits : 1;
  return size->kind == EXPR_INTEGER ? bytes : operation(c, EXPR_DIVIDE, bytes->type, bytes, size, span);
}

// The pointer type that both convert to, or null.
static Type *common_pointer_type(Checker *c, Expr *left, Expr *right) {
  Type *a = left->type, *b = right->type;
  if (is_null_constant(right) && (a->kind == TYPE_POINTER || a->kind == TYPE_NULLPTR)) return a;
  if (is_null_constant(left) && (b->kind == TYPE_POINTER || b->kind == TYPE_NULLPTR)) return b;
  if (a->kind != TYPE_POINTER || b->kind != TYPE_POINTER) return NULL;
  unsigned qualifiers = a->target->qualifiers | b->target->qualifiers;
  a = pointer_to(c, qualified(c, a->target, qualifiers));
  b = pointer_to(c, qualified(c, b->target, qualifiers));
  if (rank_conversion(c, right, a, false).rank != RANK_NONE) return a;
  return rank_conversion(c, left, b, false).rank != RANK_NONE ? b : NULL;
}

// ---- Binary operators

static ExprKind operation_of(int op) {
  static const int tokens[] = {'+', '-', '*', '/', '%', '&', '|', '^', T_SHL, T_SHR, T_EQ, T_NE, '<', T_LE, '>', T_GE};
  int kind = EXPR_ADD;
  while (kind < EXPR_GREATER_EQUAL && tokens[kind - EXPR_ADD] != op) kind++;
  return kind;
}

static Expr *comparison(Checker *c, ExprKind kind, Expr *left, Expr *right, Span span) {
  Type *boolean = basic_type(c, TYPE_BOOL), *type;
  if ((is_number(left) && is_number(right)) || (left->type == right->type && left->type->kind == TYPE_ENUM)) {
    type = common_arithmetic_type(c, left->type, right->type);
    return operation(c, kind, boolean, scalar_cast(c, left, type), scalar_cast(c, right, type), span);
  }
  type = common_pointer_type(c, left, right);
  return type ? operation(c, kind, boolean, coerce(c, left, type), coerce(c, right, type), span) : NULL;
}

// Of two scalar values. Null if the operator does not take them.
static Expr *arithmetic(Checker *c, int op, Expr *left, Expr *right, Span span) {
  ExprKind kind = operation_of(op);
  if (kind >= EXPR_EQUAL) return comparison(c, kind, left, right, span);
  if (kind == EXPR_ADD && right->type->kind == TYPE_POINTER && is_whole(left))
    return step_pointer(c, right, left, 1, span);
  if (kind <= EXPR_SUBTRACT && left->type->kind == TYPE_POINTER) {
    if (is_whole(right)) return step_pointer(c, left, right, kind == EXPR_ADD ? 1 : -1, span);
    bool is_alike =
        right->type->kind == TYPE_POINTER && left->type->target->unqualified == right->type->target->unqualified;
    return kind == EXPR_SUBTRACT && is_alike ? pointer_difference(c, left, right, span) : NULL;
  }
  if (kind >= EXPR_REMAINDER ? !is_whole(left) || !is_whole(right) : !is_number(left) || !is_number(right)) return NULL;
  if (kind >= EXPR_SHIFT_LEFT)
    return operation(c, kind, promoted(c, left->type), promote(c, left), scalar_cast(c, right, basic_type(c, TYPE_INT)),
                     span);
  Type *type = common_arithmetic_type(c, left->type, right->type);
  if ((kind == EXPR_DIVIDE || kind == EXPR_REMAINDER) && type_is_integer(type) && is_null_constant(right))
    warning_at(c, span, "this divides by zero");
  return operation(c, kind, type, scalar_cast(c, left, type), scalar_cast(c, right, type), span);
}

static bool check_device_write(Checker *c, const Expr *place) {
  const Expr *root = place;
  if (current_sides(c) == ON_HOST && place->kind != EXPR_VARIABLE) return true; // nvcc only warns, and the run shows it
  while (root->kind == EXPR_MEMBER || root->kind == EXPR_ADDRESS || root->kind == EXPR_POINTER_ADD ||
         root->kind == EXPR_DEREFERENCE)
    root = root->left;
  if (root->kind != EXPR_VARIABLE || root->variable->storage != STORAGE_CONSTANT) return true;
  error_at(c, place->span, "'%s' is in constant memory, which a program can only read", root->variable->name);
  suggest(c, "set it from the host with cudaMemcpyToSymbol, or declare it __device__");
  return false;
}

static bool is_modifiable(Checker *c, const Expr *place) {
  const char *text = show_expr(c, place);
  if (is_error(place)) return false;
  if (place->kind == EXPR_NAME || place->type->kind == TYPE_FUNCTION) {
    error_at(c, place->span, "%s is a function, so it cannot be assigned to", text);
  } else if (!is_lvalue(place) && !is_class(place)) {
    error_at(c, place->span, "%s is a value, not a variable, so it cannot be changed", text);
  } else if (place->type->kind == TYPE_ARRAY) {
    error_at(c, place->span, "%s is an array, which cannot be assigned as a whole", text);
    suggest(c, "assign its elements one by one, or copy them with memcpy");
  } else if (place->type->qualifiers & QUALIFIER_CONST) {
    error_at(c, place->span, "%s is const, so it cannot be changed", text);
    if (c->at.function && c->at.function->details->lambda)
      suggest(c, "a lambda's copies are const: capture by reference, or add 'mutable'");
  } else {
    return check_device_write(c, place);
  }
  return false;
}

static Expr *assignment(Checker *c, Expr *left, Expr *right, Span span) {
  if (!is_modifiable(c, left)) return error_expr(c, span);
  if (!is_class(left)) {
    Expr *setup = NULL, *value = coerce(c, right, left->type);
    if (left->kind != EXPR_MEMBER && bit_width(left)) value = hold(c, value, &setup); // before any condition
    return sequence(c, setup, assign_expr(c, EXPR_ASSIGN, left, value, span));
  }
  if (!is_trivial(left->type, SPECIAL_COPY_ASSIGN)) return report_operands(c, '=', left, right, span);
  // The new value may be made from the old one, so it is finished first.
  Expr *value = right->type->unqualified == left->type->unqualified ? right : coerce(c, right, left->type);
  return assign_expr(c, EXPR_ASSIGN, materialize(c, left), loaded(c, materialize(c, value)), span);
}

static Expr *update(Checker *c, ExprKind kind, int op, Expr *left, Expr *right, Span span) {
  right = scalar_operand(c, right);
  Function *proxy = find_conversion_function(c, left, NULL, false);
  if (proxy && proxy->type->target->kind == TYPE_REFERENCE)
    left = call_function(c, proxy, left, (Exprs){0}, true, span);
  if (is_class(left) || is_error(right)) return report_operands(c, ASSIGNING + op, left, right, span);
  if (!is_modifiable(c, left)) return error_expr(c, span);
  Expr *setup = NULL; // the right side comes first, and may change the left
  if (right->has_effects && type_is_scalar(right->type)) right = hold(c, right, &setup);
  Expr *old = new_expr(c, EXPR_OLD_VALUE, left->type, left->span, NULL, NULL);
  Expr *value = arithmetic(c, op, widen_bit_field(c, left, old), right, span);
  if (!value) return report_operands(c, ASSIGNING + op, left, right, span);
  return respan(c, sequence(c, setup, assign_expr(c, kind, left, coerce(c, value, left->type), span)), span);
}

static Expr *comma(Checker *c, Expr *left, Expr *right, Span span) {
  if (!left->has_effects && type_is_arithmetic(left->type) && left->span.begin != right->span.begin &&
      c->at.pack_index < 0) {
    warning_at(c, span, "this ',' throws away %s and gives only %s", show_expr(c, left), show_expr(c, right));
    suggest(c, "two sizes are written dim3(x, y), and two indices a[i][j]");
  }
  return respan(c, sequence(c, left, right->kind == EXPR_NAME ? rvalue(c, right) : right), span);
}

Expr *check_binary(Checker *c, int op, Expr *left, Expr *right) {
  Span span = span_between(left->span, right->span);
  if (is_error(left) || is_error(right)) return error_expr(c, span);
  bool is_plain_copy = op == '=' && is_class(left) && is_complete(c, left->type, span) &&
                       !left->type->class->details->has_assignments && is_trivial(left->type, SPECIAL_COPY_ASSIGN);
  if (op == T_DOT_STAR) return follow_member_pointer(c, left, false, right, span);
  Expr *result = is_plain_copy || (op == '=' && !is_class(left)) ? NULL : overloaded_operator(c, op, left, right, span);
  if (result) return result;
  if (op == '=') return assignment(c, left, right, span);
  if (op >= ASSIGNING) return update(c, EXPR_ASSIGN, op - ASSIGNING, left, right, span);
  if (op == T_ARROW_STAR) return follow_member_pointer(c, left, true, right, span);
  if (op == ',') return comma(c, left, right, span);
  if (op == T_AND || op == T_OR)
    return operation(c, op == T_AND ? EXPR_LOGICAL_AND : EXPR_LOGICAL_OR, basic_type(c, TYPE_BOOL), condition(c, left),
                     condition(c, right), span);
  Expr *a = scalar_operand(c, left), *b = scalar_operand(c, right);
  result = is_error(a) || is_error(b) ? NULL : arithmetic(c, op, a, b, span);
  return result ? result : report_operands(c, op, is_class(left) ? left : a, is_class(right) ? right : b, span);
}

Expr *check_subscript(Checker *c, Expr *left, Expr *right, Span span) {
  if (is_error(left) || is_error(right)) return error_expr(c, span);
  Expr *result = is_class(left) ? overloaded_operator(c, '[', left, right, span) : NULL;
  if (result) return result;
  Expr *pointer = scalar_operand(c, left), *index = scalar_operand(c, right);
  if (is_error(pointer) || is_error(index)) return error_expr(c, span);
  if (index->type->kind == TYPE_POINTER && is_whole(pointer)) return check_subscript(c, index, pointer, span);
  if (is_class(left) && lookup_in(c, left->type->class->scope, operator_name(c, '['), LOOKUP_ANY))
    return check_call(c, named_member(c, left, "operator[]", span), expr_list(c, right, NULL), span);
  if (pointer->type->kind != TYPE_POINTER) {
    result = error_at(c, left->span, "%s is a '%s', not an array or a pointer, so it cannot be indexed",
                      show_expr(c, left), show_type(c, left->type));
    if (left->kind == EXPR_DEREFERENCE) suggest(c, "a flat array takes one index, as in a[row * width + column]");
  } else if (!is_whole(index)) {
    result = error_at(c, right->span, "an index must be an integer, but %s is a '%s'", show_expr(c, right),
                      show_type(c, right->type));
    explain_index_vector(c, right);
  } else if (pointer->type->target->kind == TYPE_VOID) {
    result = error_at(c, span, "a void pointer cannot be indexed: cast it to the elements' type first");
  }
  if (result) return result;
  result = dereference(c, step_pointer(c, pointer, index, 1, span), span);
  result->is_expiring = left->type->kind == TYPE_ARRAY && left->is_expiring && left->kind != EXPR_TEMPORARY && !in_c(c);
  return result;
}

// ---- Unary operators

static Expr *take_address(Checker *c, Expr *operand, Span span) {
  if (operand->kind == EXPR_NAME) { // which function is meant may depend on where it goes
    Expr *name = respan(c, operand, span);
    return choose_by_type(c, name->found, NULL) ? rvalue(c, name) : name;
  }
  if (!operand->is_place)
    return error_at(c, span, "%s is a value, not a variable, so it has no address", show_expr(c, operand));
  if (bit_width(operand)) return error_at(c, span, "a bit-field has no address");
  return respan(c, place_address(c, operand), span);
}

// Our containers' iterators are pointers, where libstdc++'s are objects, which may be stepped even as temporaries.
static bool is_library_iterator(const Expr *expr) {
  return expr->kind == EXPR_CALL && expr->type->kind == TYPE_POINTER && expr->function &&
         expr->function->details->is_built_in && !expr->function->is_extern_c;
}

static Expr *increment(Checker *c, ExprKind kind, int op, Expr *operand, Span span) {
  if (is_library_iterator(operand)) { // --v.end()
    operand = materialize(c, operand);
    operand->is_expiring = false;
  }
  if (!type_is_scalar(operand->type) && operand->type->kind != TYPE_ARRAY &&
      !find_conversion_function(c, operand, NULL, false))
    return report_operands(c, op, operand, NULL, span);
  return update(c, kind, op == T_INCREMENT ? '+' : '-', operand, integer_expr(c, basic_type(c, TYPE_INT), 1, span),
                span);
}

Expr *check_unary(Checker *c, int op, Expr *operand, Span span) {
  if (is_error(operand)) return error_expr(c, span);
  Expr *result = overloaded_operator(c, op, operand, NULL, span);
  if (result) return result;
  if (op == '&') return take_address(c, operand, span);
  if (op == '!') return operation(c, EXPR_NOT, basic_type(c, TYPE_BOOL), condition(c, operand), NULL, span);
  if (op == T_INCREMENT || op == T_DECREMENT) return increment(c, EXPR_ASSIGN, op, operand, span);
  Expr *value = scalar_operand(c, operand);
  if (op == '*' && is_pointer_to(value->type, TYPE_VOID))
    return error_at(c, span, "a void pointer cannot be followed: cast it to a pointer to the data's type first");
  if (op == '*' && is_number(value)) {
    result = report_operands(c, op, value, NULL, span);
    suggest(c, "only a pointer can be followed with *; for a power, use powf or multiply");
    return result;
  }
  if (op == '*' && value->type->kind == TYPE_POINTER && !is_pointer_to(value->type, TYPE_MEMBER))
    return dereference(c, value, span);
  if (op == '+' && (is_number(value) || value->type->kind == TYPE_POINTER)) return respan(c, promote(c, value), span);
  if ((op == '-' && is_number(value)) || (op == '~' && is_whole(value)))
    return operation(c, op == '-' ? EXPR_NEGATE : EXPR_COMPLEMENT, promoted(c, value->type), promote(c, value), NULL,
                     span);
  return report_operands(c, op, value, NULL, span);
}

Expr *check_postfix(Checker *c, int op, Expr *operand, Span span) {
  if (is_error(operand)) return error_expr(c, span);
  Expr *result = overloaded_operator(c, op, operand, integer_expr(c, basic_type(c, TYPE_INT), 0, span), span);
  return result ? result : increment(c, EXPR_POST_ASSIGN, op, operand, span);
}

Expr *check_parentheses(Checker *c, Expr *expr, Span span) {
  expr = respan(c, expr, span);
  expr->declared = NULL;
  expr->is_direct = true;
  return expr;
}

// ---- a ? b : c

static Type *common_type(Checker *c, Expr *left, Expr *right) {
  Type *a = left->type->unqualified, *b = right->type->unqualified;
  if (a == b) return a;
  if (is_number(left) && is_number(right)) return common_arithmetic_type(c, a, b);
  if (!is_class(left) && !is_class(right)) return common_pointer_type(c, left, right);
  if (type_is_wide(a) || type_is_wide(b))
    return check_binary(c, '+', stand_in(c, a, left->span), stand_in(c, b, right->span))->type;
  bool to_left = rank_conversion(c, right, a, true).rank != RANK_NONE,
       to_right = rank_conversion(c, left, b, true).rank != RANK_NONE;
  if (to_left && to_right) return is_class(left) ? b : a;
  return to_left ? a : to_right ? b : NULL;
}

static bool throws(const Expr *expr) { return (expr->kind == EXPR_COMMA ? expr->right : expr)->kind == EXPR_THROW; }

Expr *check_conditional(Checker *c, Expr *test, Expr *left, Expr *right) {
  Span span = span_between(test->span, right->span);
  test = condition(c, test);
  if (is_error(test) || is_error(left) || is_error(right)) return error_expr(c, span);
  if (throws(left) || throws(right)) {
    Expr **other = throws(left) ? &right : &left;
    if ((*other)->kind == EXPR_NAME) *other = rvalue(c, *other);
    return conditional_expr(c, test, left, right, span);
  }

  bool are_objects = is_lvalue(left) && is_lvalue(right) && !left->is_string && !right->is_string;
  if (are_objects) left = as_base(c, left, right->type), right = as_base(c, right, left->type);
  if (are_objects && left->type->unqualified == right->type->unqualified) {
    Expr *place = conditional_expr(c, test, left, right, span);
    place->type = qualified(c, left->type, right->type->qualifiers);
    place->declared = NULL;
    return place;
  }
  left = widen_bit_field(c, left, rvalue(c, left));
  right = widen_bit_field(c, right, rvalue(c, right));
  Type *type = is_error(left) || is_error(right) ? basic_type(c, TYPE_ERROR) : common_type(c, left, right);
  if (!type && (is_class(left) || is_class(right))) { // each may yet become a scalar, as two lambdas do
    Expr *a = scalar_operand(c, left), *b = scalar_operand(c, right);
    if (!is_class(a) && !is_class(b)) return check_conditional(c, test, a, b);
  }
  if (!type)
    return error_at(c, span, "the two results of '?:' have unrelated types, '%s' and '%s'", show_type(c, left->type),
                    show_type(c, right->type));
  if (type->kind == TYPE_VOID) return conditional_expr(c, test, left, right, span);
  return conditional_expr(c, test, coerce(c, left, type), coerce(c, right, type), span);
}

Expr *check_fallback(Checker *c, Expr *left, Expr *right) {
  Expr *setup = NULL, *held = hold(c, scalar_operand(c, left), &setup);
  return sequence(c, setup, check_conditional(c, held, held, right));
}
