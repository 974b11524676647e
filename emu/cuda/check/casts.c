// Explicit conversions.
#include "cuda/check/declarations.h"

// Each of these gives null where its kind of cast does not apply.

static Expr *static_reference_cast(Checker *c, Type *type, Expr *operand) {
  Type *target = type->target;
  uint64_t offset;
  Expr *pointer = NULL;
  bool is_related =
      operand->type->unqualified == target->unqualified || base_distance(c, operand->type, target, NULL) >= 0;
  if (operand->is_place && is_related && type->kind == TYPE_RVALUE_REFERENCE) {
    Expr *place = expiring(c, as_base(c, operand, target));
    place->type = qualified(c, place->type, target->qualifiers);
    place->declared = NULL;
    return place;
  }
  if (rank_conversion(c, operand, type, true).rank != RANK_NONE && base_distance(c, target, operand->type, NULL) <= 0)
    pointer = coerce(c, operand, type);
  else if (operand->is_place && base_distance(c, target, operand->type, &offset) > 0)
    pointer = adjust_pointer(c, place_address(c, operand), pointer_to(c, target), -(int64_t)offset);
  return pointer ? through_reference(c, pointer, type) : NULL;
}

static Expr *static_cast(Checker *c, Type *type, Expr *operand, bool may_drop_const) {
  if (type->kind == TYPE_VOID) return discarded(c, operand);
  if (type_is_reference(type) && may_drop_const && operand->is_place && is_class(operand) &&
      (base_distance(c, operand->type, type->target, NULL) > 0))
    return through_reference(
        c, scalar_cast(c, place_address(c, as_base(c, operand, type->target)), pointer_to(c, type->target)), type);
  if (type_is_reference(type)) return static_reference_cast(c, type, operand);
  if (type->kind == TYPE_CLASS) return construct(c, type, expr_list(c, operand, NULL), operand->span);
  if (is_class(operand)) {
    Function *via = find_conversion_function(c, operand, type, true);
    return via ? coerce(c, call_function(c, via, operand, (Exprs){0}, true, operand->span), type) : NULL;
  }
  if (rank_conversion(c, operand, type, false).rank != RANK_NONE) return coerce(c, operand, type);
  Type *from = decayed(c, operand->type);
  if (from->kind == TYPE_NULLPTR && type->kind == TYPE_BOOL) return condition(c, operand);
  if (type_is_arithmetic(type) && type_is_arithmetic(from)) return scalar_cast(c, rvalue(c, operand), type);
  if (type->kind != TYPE_POINTER || from->kind != TYPE_POINTER) return NULL;
  if (!may_drop_const && (from->target->qualifiers & ~type->target->qualifiers)) return NULL;
  uint64_t offset;
  if (member_distance(c, type->target, from->target) >= 0) return convert_member_pointer(c, rvalue(c, operand), type);
  if (from->target->kind == TYPE_VOID) return scalar_cast(c, rvalue(c, operand), type);
  if (base_distance(c, type->target, from->target, &offset) >= 0)
    return adjust_pointer(c, rvalue(c, operand), type, -(int64_t)offset);
  if (base_distance(c, from->target, type->target, &offset) >= 0)
    return adjust_pointer(c, rvalue(c, operand), type, (int64_t)offset);
  return NULL;
}

static Expr *reinterpret_cast(Checker *c, Type *type, Expr *operand) {
  if (type_is_reference(type)) {
    if (!operand->is_place) return NULL;
    return through_reference(c, scalar_cast(c, place_address(c, operand), pointer_to(c, type->target)), type);
  }
  Expr *value = rvalue(c, operand);
  if (is_error(value)) return value;
  if (!type_is_scalar(type) || !type_is_scalar(value->type) || type_is_floating(type) || type_is_floating(value->type))
    return NULL;
  if (type_is_integer(type) && type_is_integer(value->type) && type != value->type) return NULL;
  if (type_is_integer(type) && value->type->kind == TYPE_POINTER && type_size(type) < 8)
    warning_at(c, operand->span, "a pointer has 64 bits, so '%s' cannot hold all of it", show_type(c, type));
  return scalar_cast(c, value, type);
}

static Expr *dynamic_cast(Checker *c, Type *type, Expr *operand, Span span) {
  bool is_reference = type_is_reference(type);
  if (!is_reference && type->kind != TYPE_POINTER) return NULL;
  if (rank_conversion(c, operand, type, false).rank != RANK_NONE && !is_pointer_to(type, TYPE_VOID))
    return static_cast(c, type, operand, false);
  Expr *pointer = is_reference && operand->is_place ? place_address(c, operand) : rvalue(c, operand);
  if (!is_pointer_to(pointer->type, TYPE_CLASS) || !is_complete(c, pointer->type->target, span) ||
      !pointer->type->target->class->details->is_polymorphic)
    return NULL;
  if (current_sides(c) == ON_DEVICE) return error_at(c, span, "dynamic_cast cannot be used in device code");
  Expr *result = dynamic_cast_pointer(c, pointer, pointer_to(c, type->target), span);
  if (!is_reference) return result;
  return through_reference(
      c, scalar_cast(c, call_library(c, "__checked_cast", expr_list(c, result, NULL), span), result->type), type);
}

Expr *check_cast(Checker *c, CastKind kind, Type *type, Expr *operand, Span span) {
  if (is_error(operand) || is_unknown_type(type)) return error_expr(c, span);
  type = type->unqualified;
  Expr *result = NULL;
  if (kind == CAST_C || kind == CAST_STATIC) result = static_cast(c, type, operand, kind == CAST_C);
  bool drops_const = type->kind == TYPE_POINTER &&
                     (operand->type->kind == TYPE_POINTER || operand->type->kind == TYPE_ARRAY) &&
                     (operand->type->target->qualifiers & ~type->target->qualifiers & QUALIFIER_CONST);
  if (kind == CAST_REINTERPRET && drops_const) {
    Expr *error = error_at(c, span, "%s points to const data, and reinterpret_cast cannot take the const away",
                           show_expr(c, operand));
    suggest(c, "cast to '%s'", show_type(c, pointer_to(c, qualified(c, type->target, QUALIFIER_CONST))));
    return error;
  }
  if (kind == CAST_DYNAMIC) result = dynamic_cast(c, type, operand, span);
  if (!result && kind != CAST_STATIC && kind != CAST_DYNAMIC) result = reinterpret_cast(c, type, operand);
  if (result) {
    result = respan(c, result, span);
    result->declared = NULL;
    return result;
  }
  Expr *error = error_at(c, span, "%s has the type '%s', which cannot be cast to '%s'", show_expr(c, operand),
                         show_type(c, operand->type), show_type(c, type));
  if (kind == CAST_STATIC && type->kind == TYPE_POINTER && operand->type->kind == TYPE_POINTER)
    suggest(c, "to view the same bytes as another type, use reinterpret_cast");
  explain_index_vector(c, operand);
  return error;
}

Expr *check_construction(Checker *c, const Found *found, Exprs arguments, Span span) {
  if (any_error(arguments)) return error_expr(c, span);
  Type *type = found->type ? found->type : deduce_class(c, found->symbol->template, arguments, span);
  if (is_unknown_type(type)) return error_expr(c, span);
  if (arguments.count == 1 && arguments.items[0]->kind != EXPR_BRACES)
    return check_cast(c, CAST_C, type, arguments.items[0], span);
  if (type->kind == TYPE_VOID && !arguments.count) return nothing(c, span);
  if (!require_complete(c, type, span, "this value")) return error_expr(c, span);
  Expr *value = respan(c, construct(c, type, arguments, span), span);
  return type_is_reference(type) ? through_reference(c, value, type) : value;
}

// As in C, it lasts as long as its block.
Expr *check_compound_literal(Checker *c, Type *type, Expr *braces, Span span) {
  Expr *value = respan(c, coerce(c, braces, type), span);
  if (is_error(value) || (value->type->kind != TYPE_ARRAY && !in_c(c))) return value;
  Expr *place = materialize(c, value);
  place->is_expiring = false;
  place->variable->is_extended = true;
  return place;
}
