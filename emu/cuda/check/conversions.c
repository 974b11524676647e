// Implicit conversions: how good each is, and the tree that performs it.
#include "cuda/syntax/syntax.h"
#include <string.h>

static const Conversion impossible = {.rank = RANK_NONE};

bool is_null_constant(const Expr *expr) {
  if (expr->type->kind == TYPE_NULLPTR) return true;
  return expr->kind == EXPR_INTEGER && expr->bits == 0 && expr->type->kind >= TYPE_INT && expr->type->kind < TYPE_FLOAT;
}

int base_distance(Checker *c, Type *derived, Type *base, uint64_t *offset) {
  if (derived->kind != TYPE_CLASS || base->kind != TYPE_CLASS) return -1;
  if (offset) *offset = 0;
  if (derived->class == base->class) return 0;
  is_complete(c, derived, (Span){0});
  VEC_EACH (step, derived->class->bases) {
    int distance = base_distance(c, step->class->type, base, offset);
    if (distance < 0) continue;
    if (offset) *offset += step->offset;
    return distance + 1;
  }
  return -1;
}

Expr *as_base(Checker *c, Expr *place, Type *base) {
  uint64_t offset;
  return base_distance(c, place->type, base, &offset) > 0 ? subobject(c, place, base->unqualified, offset) : place;
}

Expr *adjust_pointer(Checker *c, Expr *pointer, Type *type, int64_t offset) {
  if (!offset) return scalar_cast(c, pointer, type);
  Span span = pointer->span;
  Expr *setup = NULL, *held = hold(c, scalar_cast(c, pointer, type), &setup);
  Expr *moved = pointer_add(c, held, long_expr(c, offset, span), 1, span);
  return sequence(c, setup, conditional_expr(c, scalar_cast(c, held, basic_type(c, TYPE_BOOL)), moved, held, span));
}

static bool adds_qualifiers(const Type *from, const Type *to) { return !(from->qualifiers & ~to->qualifiers); }

// Whether a pointer to `from` becomes one to `to` just by gaining const or volatile.
static bool only_qualifies(const Type *from, const Type *to) {
  if (!adds_qualifiers(from, to)) return false;
  if (from->unqualified == to->unqualified) return true;
  return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && (to->qualifiers & QUALIFIER_CONST) &&
         only_qualifies(from->target, to->target);
}

static Conversion rank_pointer(Checker *c, const Expr *expr, Type *from, Type *to) {
  int qualifies = from->qualifiers != to->qualifiers, distance;
  if (only_qualifies(from, to)) return (Conversion){RANK_EXACT, .detail = from != to};
  if (from->kind == TYPE_MEMBER || to->kind == TYPE_MEMBER) {
    distance = member_distance(c, from, to);
    return distance < 0 ? impossible : (Conversion){distance ? RANK_CONVERSION : RANK_EXACT, .detail = 1 + distance};
  }
  if (literal_text(expr) && from->unqualified == to) return (Conversion){RANK_CONVERSION, .detail = 0};
  if (in_c(c)) return (Conversion){RANK_CONVERSION, .detail = 0};
  if (!adds_qualifiers(from, to)) return impossible;
  // nvcc, like gcc on POSIX, lets a kernel's address be passed as a `const void *`.
  if (to->kind == TYPE_VOID) return (Conversion){RANK_CONVERSION, .detail = 1000 + qualifies};
  if ((distance = base_distance(c, from, to, NULL)) > 0)
    return (Conversion){RANK_CONVERSION, .detail = 2 * distance + qualifies};
  return impossible;
}

// What chooses among the functions of a name that becomes a `pointer`; null if nothing does.
static Type *wanted_function(Type *pointer) {
  return is_pointer_to(pointer, TYPE_FUNCTION) || is_pointer_to(pointer, TYPE_MEMBER) ? pointer->target : NULL;
}

static Conversion rank_standard(Checker *c, Expr *expr, Type *to) {
  if (expr->kind == EXPR_NAME) {
    Function *function = choose_by_type(c, expr->found, wanted_function(to));
    if (function && function->has_this && expr->found->is_addressed)
      return rank_standard(c, stand_in(c, method_pointer_type(c, function), expr->span), to);
    if (!function || function->has_this) return impossible;
    if (is_pointer_to(to, TYPE_FUNCTION)) return (Conversion){.rank = RANK_EXACT};
    return is_pointer_to(to, TYPE_VOID) || to->kind == TYPE_BOOL ? (Conversion){RANK_CONVERSION, .detail = 1000}
                                                                 : impossible;
  }
  Type *from = decayed(c, expr->type);
  if (from == to) return from->kind == TYPE_VOID ? impossible : (Conversion){.rank = RANK_EXACT};
  if (type_is_arithmetic(from) && type_is_arithmetic(to)) {
    if (is_scoped_enum(from) || (to->kind == TYPE_ENUM && !in_c(c))) return impossible;
    bool promotes = to == (from->kind == TYPE_FLOAT ? basic_type(c, TYPE_DOUBLE) : promoted(c, from));
    bool is_fixed = from->kind == TYPE_ENUM && from->enumeration->is_fixed; // its own type comes before int
    if (is_fixed && to == from->target) return (Conversion){.rank = RANK_PROMOTION};
    return (Conversion){promotes ? RANK_PROMOTION : RANK_CONVERSION, .detail = promotes && is_fixed};
  }
  if (from->kind == TYPE_POINTER && to->kind == TYPE_BOOL) return (Conversion){RANK_CONVERSION, .detail = 2000};
  if ((to->kind == TYPE_POINTER || to->kind == TYPE_NULLPTR) && is_null_constant(expr) &&
      (expr->is_numeral || from->kind == TYPE_NULLPTR || in_c(c)))
    return (Conversion){.rank = RANK_CONVERSION};
  if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER) return rank_pointer(c, expr, from->target, to->target);
  int distance = base_distance(c, from, to, NULL);
  return distance > 0 ? (Conversion){RANK_CONVERSION, .detail = 2 * distance} : impossible;
}

// Something with the type and category of what a function of this result type gives.
Expr *stand_in(Checker *c, Type *type, Span span) {
  if (!type_is_reference(type)) return new_expr(c, EXPR_OLD_VALUE, type, span, NULL, NULL);
  return through_reference(c, new_expr(c, EXPR_OLD_VALUE, pointer_to(c, type->target), span, NULL, NULL), type);
}

typedef struct ConversionSearch {
  Expr *object;
  Type *type; // null for any scalar
  bool allow_explicit;
  Function *best;
  Conversion rank;
} ConversionSearch;

static void search_conversions(Checker *c, ConversionSearch *search, const Class *class) {
  Span span = search->object->span;
  VEC_EACH (candidate, class->details->conversions) {
    Function *function = *candidate;
    if (function->details->template && search->type)
      function =
          deduce_signature(c, function, NULL,
                           intern_type(c, (Type){TYPE_FUNCTION, .target = referred(search->type)->unqualified}), span);
    if (!function || function->details->template || (search->object->type->qualifiers & ~function->this_qualifiers))
      continue;
    Type *result = function->type->target;
    Conversion rank = search->type ? rank_conversion(c, stand_in(c, result, span), search->type, false)
                                   : (Conversion){.rank = type_is_scalar(referred(result)) ? RANK_EXACT : RANK_NONE};
    if (function->details->is_explicit && !(search->allow_explicit && rank.rank == RANK_EXACT)) continue;
    int order = compare_conversions(rank, search->rank);
    if (rank.rank == RANK_NONE || order > 0 ||
        (order == 0 && function->this_qualifiers >= search->best->this_qualifiers))
      continue;
    search->best = function;
    search->rank = rank;
  }
  VEC_EACH (base, class->bases) search_conversions(c, search, base->class);
}

Function *find_conversion_function(Checker *c, Expr *object, Type *type, bool allow_explicit) {
  if (!is_class(object) || !is_complete(c, object->type, object->span)) return NULL;
  ConversionSearch search = {object, type, allow_explicit, NULL, impossible};
  search_conversions(c, &search, object->type->class);
  return search.best;
}

// The constructor or conversion function that makes a `to` of it.
static Function *find_user_conversion(Checker *c, Expr *expr, Type *to) {
  if (to->kind == TYPE_CLASS && is_complete(c, to, expr->span)) {
    Call call = {expr->span, .arguments = expr_list(c, expr, NULL), .no_explicit = true, .no_user_conversion = true};
    Function *constructor = choose_overload(c, constructors_of(c, to->class), &call);
    if (constructor) return constructor;
  }
  return find_conversion_function(c, expr, to, false);
}

static Conversion rank_user(Checker *c, Function *via, Type *to, Span span) {
  if (!via) return impossible;
  if (via->role == ROLE_CONSTRUCTOR) return (Conversion){RANK_USER, .via = via};
  Conversion after = rank_conversion(c, stand_in(c, via->type->target, span), to, false);
  return (Conversion){RANK_USER, (int)after.rank * 4096 + after.detail, .via = via};
}

static bool binds_temporaries(const Type *reference) {
  return reference->kind == TYPE_RVALUE_REFERENCE || reference->target->qualifiers == QUALIFIER_CONST;
}

// Steps from the expression's type up to a reference's target, or -1 if they are not related.
static int relation(Checker *c, const Expr *expr, Type *target) {
  if (expr->kind >= EXPR_ERROR) return -1;
  return expr->type->unqualified == target->unqualified ? 0 : base_distance(c, expr->type, target, NULL);
}

static Conversion rank_reference(Checker *c, Expr *expr, Type *type, bool allow_user) {
  Type *target = type->target;
  if (target->kind == TYPE_FUNCTION) return rank_standard(c, expr, pointer_to(c, target));
  int distance = relation(c, expr, target);
  bool from_lvalue = distance >= 0 && is_lvalue(expr);
  Conversion conversion = {distance ? RANK_CONVERSION : RANK_EXACT, .detail = 2 * distance};
  if (distance >= 0) {
    if (!adds_qualifiers(expr->type, target)) return impossible;
    if (from_lvalue ? type->kind == TYPE_RVALUE_REFERENCE : !binds_temporaries(type)) return impossible;
  } else if (binds_temporaries(type)) {
    conversion = rank_conversion(c, expr, target, allow_user);
  } else {
    return allow_user ? rank_user(c, find_conversion_function(c, expr, type, false), type, expr->span) : impossible;
  }
  conversion.binding =
      1 + __builtin_popcount(target->qualifiers) + (!from_lvalue && type->kind == TYPE_REFERENCE ? 4 : 0);
  return conversion;
}

Conversion rank_conversion(Checker *c, Expr *expr, Type *type, bool allow_user) {
  if (is_error(expr) || type->kind == TYPE_ERROR) return (Conversion){.rank = RANK_EXACT};
  if (type_is_reference(type)) return rank_reference(c, expr, type, allow_user);
  if (expr->kind == EXPR_BRACES) return rank_braces(c, expr, type->unqualified, allow_user);
  Conversion conversion = rank_standard(c, expr, type->unqualified);
  if (conversion.rank != RANK_NONE || !allow_user) return conversion;
  return rank_user(c, find_user_conversion(c, expr, type->unqualified), type, expr->span);
}

// ---- Performing them

static Expr *function_value(Checker *c, Expr *name, Type *wanted) {
  Function *function = choose_by_type(c, name->found, wanted);
  const char *text = name->found->name->text;
  if (!name->found->symbol) return report_undeclared(c, name->found);
  if (function ? function->has_this : name->left != NULL) {
    if (!name->left && name->found->is_addressed) return method_pointer(c, function, name->span);
    error_at(c, name->span, "'%s' is a member function, so it must be called", text);
    suggest(c, "add parentheses: %s()", text);
    return error_expr(c, name->span);
  }
  if (function) return function_address(c, function, name->span);
  if (wanted) return error_at(c, name->span, "no function named '%s' has the type '%s'", text, show_type(c, wanted));
  return error_at(c, name->span, "'%s' names several functions or a template, and nothing here says which is meant",
                  text);
}

Expr *rvalue(Checker *c, Expr *expr) {
  if (expr->kind == EXPR_NAME) return function_value(c, expr, NULL);
  if (expr->kind == EXPR_BRACES || expr->kind == EXPR_DESIGNATOR)
    return error_at(c, expr->span, "a list in braces can only initialize something");
  if (expr->type->kind == TYPE_FUNCTION) return place_address(c, expr);
  if (expr->type->kind != TYPE_ARRAY) return is_class(expr) ? expr : loaded(c, expr);
  Expr *address = place_address(c, materialize(c, expr));
  if (address->kind != EXPR_ADDRESS) return scalar_cast(c, address, decayed(c, expr->type));
  address->type = decayed(c, expr->type);
  return address;
}

static Expr *call_conversion(Checker *c, Function *function, Expr *object) {
  return call_function(c, function, object, (Exprs){0}, true, object->span);
}

Expr *widen_bit_field(Checker *c, const Expr *place, Expr *value) {
  int width = bit_width(place);
  if (!width || width > 32 || value->type->kind == TYPE_ENUM) return value;
  return scalar_cast(c, value, basic_type(c, width < 32 || type_is_signed(value->type) ? TYPE_INT : TYPE_UNSIGNED));
}

Expr *scalar_operand(Checker *c, Expr *expr) {
  Function *conversion = find_conversion_function(c, expr, NULL, false);
  return widen_bit_field(c, expr, rvalue(c, conversion ? call_conversion(c, conversion, expr) : expr));
}

Expr *condition(Checker *c, Expr *expr) {
  Type *boolean = basic_type(c, TYPE_BOOL);
  Function *conversion = find_conversion_function(c, expr, boolean, true);
  if (expr->type->kind == TYPE_NULLPTR) return scalar_cast(c, rvalue(c, expr), boolean);
  return coerce(c, conversion ? call_conversion(c, conversion, expr) : expr, boolean);
}

Expr *promote_argument(Checker *c, Expr *expr, const Function *callee) {
  expr = is_class(expr) ? expr : scalar_operand(c, expr);
  if (is_error(expr)) return expr;
  if (expr->type->kind == TYPE_VOID) return error_at(c, expr->span, "%s gives no value to pass", show_expr(c, expr));
  if (!is_class(expr))
    return scalar_cast(c, expr, expr->type->kind == TYPE_FLOAT ? basic_type(c, TYPE_DOUBLE) : promoted(c, expr->type));
  if (c->at.is_unevaluated) return materialize(c, expr);
  if (!require_complete(c, expr->type, expr->span, "this argument")) return error_expr(c, expr->span);
  bool is_ours = callee && callee->details->is_built_in; // printf and its kin have no use for one
  bool fits_slots = type_align(expr->type) <= 8 || current_sides(c) == ON_HOST;
  if (!is_ours && fits_slots && is_trivial(expr->type, SPECIAL_COPY) && is_trivial(expr->type, SPECIAL_DESTROY))
    return coerce(c, expr, expr->type);
  Expr *error =
      (is_ours ? error_at : unsupported_at)(c, expr->span, "%s is a '%s', which cannot be passed through '...'",
                                            show_expr(c, expr), show_type(c, expr->type));
  if (!explain_index_vector(c, expr))
    suggest(c, lookup_in(c, expr->type->class->scope, intern(c, "c_str"), LOOKUP_ANY)
                   ? "add .c_str()"
                   : "pass a number from it, or convert it with a cast");
  return error;
}

bool explain_index_vector(Checker *c, const Expr *expr) {
  const char *name = is_class(expr) ? expr->type->class->name : NULL;
  if (!name || (strcmp(name, "uint3") != 0 && strcmp(name, "dim3") != 0)) return false;
  const char *text = show_expr(c, expr);
  int length = (int)strlen(text) - 2;
  if (*text == '\'') suggest(c, "%s holds three numbers: choose one, as in %.*s.x", text, length, text + 1);
  return true;
}

static Expr *report_conversion(Checker *c, Expr *expr, Type *type) {
  Type *from = decayed(c, expr->type);
  const char *text = show_expr(c, expr);
  if (from->kind == TYPE_VOID)
    return error_at(c, expr->span, "%s gives no value, but '%s' is needed", text, show_type(c, type));
  Expr *error = error_at(c, expr->span, "%s has the type '%s', which cannot be converted to '%s'", text,
                         show_type(c, expr->type->unqualified), show_type(c, type));
  if (from->kind == TYPE_POINTER && type->kind == TYPE_POINTER) {
    if (from->target->unqualified == type->target->unqualified)
      suggest(
          c,
          "that would allow writing to constant or volatile data: add the qualifier to the pointer that receives it");
    else if (from->target->kind == TYPE_VOID ||
             (is_pointer_to(type->target, TYPE_VOID) && from->target->kind == TYPE_POINTER))
      suggest(c, "CUDA is C++, which needs a cast here: (%s)", show_type(c, type));
    else if (type->target->kind == TYPE_POINTER && from->target->kind != TYPE_POINTER &&
             expr->type->kind == TYPE_POINTER)
      suggest(c, "pass the pointer's address, with &");
  } else if (type->kind == TYPE_POINTER && (type->target->unqualified == from || type->target->kind == TYPE_VOID) &&
             is_lvalue(expr)) {
    suggest(c, "take its address, with &");
  } else if (from->kind == TYPE_POINTER && from->target->unqualified == type) {
    suggest(c, "use what it points to, with * or [index]");
  } else if (is_pointer_to(from, TYPE_FUNCTION) && from->target->target == type) {
    suggest(c, "to call it, add parentheses");
  } else if (type->kind == TYPE_ENUM && type->enumeration->scope->is_built_in) {
    suggest(c, "give one of that type's names here, and check the order of the arguments");
  } else if (type_is_arithmetic(type) && type_is_arithmetic(from)) {
    suggest(c, "this needs a cast: (%s)", show_type(c, type));
  } else if (type_is_arithmetic(type)) {
    explain_index_vector(c, expr);
  }
  return error;
}

static Expr *bind_reference(Checker *c, Expr *expr, Type *type) {
  Type *target = type->target, *pointer = pointer_to(c, target);
  if (target->kind == TYPE_FUNCTION) return coerce(c, expr, pointer);
  bool is_related = relation(c, expr, target) >= 0;
  if (expr->kind == EXPR_BRACES && expr->arguments.count == 1 && relation(c, expr->arguments.items[0], target) >= 0)
    return bind_reference(c, expr->arguments.items[0], type);
  if ((is_related || !binds_temporaries(type)) && rank_reference(c, expr, type, true).rank == RANK_NONE) {
    Expr *error = error_at(c, expr->span, "a '%s' cannot refer to %s, which is %s'%s'", show_type(c, type),
                           show_expr(c, expr), is_lvalue(expr) ? "a " : "a temporary ", show_type(c, expr->type));
    if (type->kind == TYPE_REFERENCE && is_related)
      suggest(c, "make the reference const, or give it a variable that may be changed");
    return error;
  }
  if (is_related && bit_width(expr)) {
    if (!binds_temporaries(type)) return error_at(c, expr->span, "a reference cannot refer to a bit-field");
    expr = loaded(c, expr);
  }
  if (!is_related) {
    Function *via = find_conversion_function(c, expr, type, false);
    if (via && relation(c, stand_in(c, via->type->target, expr->span), target) >= 0)
      return bind_reference(c, call_conversion(c, via, expr), type);
    expr = coerce(c, expr, target);
  }
  return scalar_cast(c, place_address(c, as_base(c, materialize(c, expr), target)), pointer);
}

static Expr *convert_scalar(Checker *c, Expr *expr, Type *type) {
  if (expr->kind == EXPR_NAME) expr = function_value(c, expr, wanted_function(type));
  if (is_error(expr)) return expr;
  bool is_null = type->kind == TYPE_POINTER && is_null_constant(expr); // any zero, once no overload depends on it
  if (!is_null && rank_standard(c, expr, type).rank == RANK_NONE) {
    bool mixes_in_c =
        in_c(c) && type_is_scalar(decayed(c, expr->type)) && !type_is_floating(expr->type) && !type_is_floating(type);
    if (!mixes_in_c || type->kind == TYPE_VOID) return report_conversion(c, expr, type);
    warning_at(c, expr->span, "this converts '%s' to '%s' without a cast", show_type(c, expr->type),
               show_type(c, type));
  }
  expr = rvalue(c, expr);
  if (is_pointer_to(expr->type, TYPE_MEMBER) && is_pointer_to(type, TYPE_MEMBER))
    return convert_member_pointer(c, expr, type);
  uint64_t offset = 0;
  if (expr->type->kind == TYPE_POINTER && type->kind == TYPE_POINTER &&
      base_distance(c, expr->type->target, type->target, &offset) < 0)
    offset = 0;
  return adjust_pointer(c, expr, type, (int64_t)offset);
}

Expr *coerce(Checker *c, Expr *expr, Type *type) {
  if (is_error(expr) || is_unknown_type(type)) return error_expr(c, expr->span);
  if (expr->kind == EXPR_DESIGNATOR)
    return error_at(c, expr->span, "only a plain struct or an array can be initialized by name");
  if (type_is_reference(type)) return bind_reference(c, expr, type);
  type = type->unqualified;
  if (expr->kind == EXPR_BRACES) return convert_braces(c, expr, type);
  if (type->kind == TYPE_ARRAY) return convert_to_array(c, expr, type);
  if (base_distance(c, expr->type, type, NULL) >= 0)
    return construct_from(c, type, expr_list(c, expr, NULL), true, expr->span);
  if (type->kind != TYPE_CLASS && !is_class(expr)) return convert_scalar(c, expr, type);

  Function *via = find_user_conversion(c, expr, type);
  if (!via)
    return report_conversion(c, expr->kind == EXPR_NAME ? stand_in(c, basic_type(c, TYPE_VOID), expr->span) : expr,
                             type);
  if (via->role == ROLE_CONSTRUCTOR) return call_constructor(c, via, expr_list(c, expr, NULL), expr->span);
  return coerce(c, call_conversion(c, via, expr), type);
}
