// What our headers cannot write in the language itself: gcc's __builtin_ functions and type traits.
#include "cuda/check/declarations.h"
#include <math.h>
#include <string.h>

static const struct {
  const char *name;
  TypeKind type;
  double value;
} constants[] = {
    {"inf", TYPE_DOUBLE, INFINITY},      {"inff", TYPE_FLOAT, INFINITY},      {"nan", TYPE_DOUBLE, NAN},
    {"huge_val", TYPE_DOUBLE, INFINITY}, {"huge_valf", TYPE_FLOAT, INFINITY}, {"nanf", TYPE_FLOAT, NAN},
};

bool is_builtin_call(const Found *found) { return strncmp(found->name->text, "__builtin_", 10) == 0; }

Expr *check_builtin_call(Checker *c, const Found *found, Exprs arguments, Span span) {
  const char *name = found->name->text + strlen("__builtin_");
  for (size_t i = 0; i < COUNT_OF(constants); i++)
    if (strcmp(name, constants[i].name) == 0)
      return float_expr(c, basic_type(c, constants[i].type), constants[i].value, span);
  if (strcmp(name, "varargs") == 0) {
    if (!c->at.function || !c->at.function->type->is_variadic)
      return error_at(c, span, "va_start belongs in a function that takes '...'");
    return new_expr(c, EXPR_VARARGS, pointer_to(c, basic_type(c, TYPE_CHAR)), span, NULL, NULL);
  }
  if (strcmp(name, "expect") == 0 && arguments.count) return coerce(c, arguments.items[0], basic_type(c, TYPE_LONG));
  if (strcmp(name, "assume_aligned") == 0 && arguments.count)
    return check_cast(c, CAST_C, pointer_to(c, basic_type(c, TYPE_VOID)), arguments.items[0], span);
  if (strcmp(name, "addressof") == 0 && arguments.count && arguments.items[0]->is_place)
    return place_address(c, arguments.items[0]);
  if (strcmp(name, "prefetch") == 0 && arguments.count && arguments.items[0]->has_effects)
    return discarded(c, arguments.items[0]);
  if (strcmp(name, "unreachable") == 0 || strcmp(name, "assume") == 0 || strcmp(name, "prefetch") == 0)
    return nothing(c, span);
  if (own_symbol(c, c->library, intern(c, name))) return call_library(c, name, arguments, span); // __builtin_memcpy
  return unsupported_at(c, found->span, "'%s' is not supported", found->name->text);
}

static bool is_constructible(Checker *c, TemplateArguments types, Span span) {
  Exprs arguments = {0};
  for (uint32_t i = 1; i < types.count; i++)
    VEC_PUSH(c->arena, arguments, stand_in(c, reference_to(c, types.items[i].type, TYPE_RVALUE_REFERENCE), span));
  Context outer = c->at;
  bool failed = false;
  c->at.failed = &failed;
  c->at.is_unevaluated = true;
  construct(c, types.items[0].type, arguments, span);
  c->at = outer;
  return !failed;
}

static bool has_trait(Checker *c, const char *name, TemplateArguments types, Span span) {
  Type *type = types.items[0].type, *second = VEC_LAST(types).type;
  if (strcmp(name, "enum") == 0) return type->kind == TYPE_ENUM;
  if (strcmp(name, "class") == 0) return type->kind == TYPE_CLASS && !type->class->is_union;
  if (strcmp(name, "base_of") == 0) return base_distance(c, second, type, NULL) >= 0;
  if (strcmp(name, "constructible") == 0) return is_constructible(c, types, span);
  if (strcmp(name, "convertible") == 0) {
    if (type->kind == TYPE_VOID || second->kind == TYPE_VOID) return type->kind == second->kind;
    return rank_conversion(c, stand_in(c, reference_to(c, type, TYPE_RVALUE_REFERENCE), span), second, true).rank !=
           RANK_NONE;
  }
  bool is_class = is_complete(c, type, span) && type->kind == TYPE_CLASS;
  if (strcmp(name, "trivially_destructible") == 0) return is_trivial(type, SPECIAL_DESTROY);
  if (strcmp(name, "trivially_copyable") == 0)
    return is_trivial(type, SPECIAL_COPY) && is_trivial(type, SPECIAL_COPY_ASSIGN) && is_trivial(type, SPECIAL_DESTROY);
  if (strcmp(name, "union") == 0) return is_class && type->class->is_union;
  if (strcmp(name, "empty") == 0) return is_class && type->class->details->is_empty;
  if (strcmp(name, "abstract") == 0) return is_class && pure_function(type->class);
  return is_class && type->class->details->is_polymorphic;
}

Expr *check_trait(Checker *c, const Name *trait, TemplateArguments types, Span span) {
  if (!types.count) return error_at(c, span, "'%s' needs a type", trait->text);
  VEC_EACH (argument, types) {
    if (is_unknown_type(argument->type)) return error_expr(c, span);
  }
  return integer_expr(c, basic_type(c, TYPE_BOOL), has_trait(c, trait->text + strlen("__is_"), types, span), span);
}

// gcc's names for the arithmetic types. Others get their name in the source, which the standard allows.
static const char *type_code(Checker *c, const Type *type) {
  static const char letters[] = "vbcahstijlmxyfd";
  if (type->kind == TYPE_POINTER)
    return arena_format(c->arena, "P%s%s", type->target->qualifiers & QUALIFIER_CONST ? "K" : "",
                        type_code(c, type->target));
  if (type->kind <= TYPE_DOUBLE) return arena_string(c->arena, &letters[type->kind - TYPE_VOID], 1);
  const char *name = type_name(c->arena, type->unqualified);
  return arena_format(c->arena, "%zu%s", strlen(name), name);
}

Expr *check_typeid(Checker *c, Type *type, bool is_of_value, Span span) {
  type = referred(type)->unqualified;
  if (is_unknown_type(type)) return error_expr(c, span);
  if (is_of_value && type->kind == TYPE_CLASS && is_complete(c, type, span) && type->class->details->is_polymorphic)
    return unsupported_at(c, span, "typeid of an object with virtual functions is not supported");
  Symbol *symbol = library_symbol(c, "std", "type_info", span);
  if (!symbol) return suggest(c, "add #include <typeinfo>"), error_expr(c, span);
  const char *code = type_code(c, type);
  Expr *name = string_expr(c, basic_type(c, TYPE_CHAR), code, strlen(code) + 1, span);
  Variable *info = new_variable(c, NULL, qualified(c, symbol_type(symbol), QUALIFIER_CONST), span);
  evaluate_initializer(c, info, coerce(c, braces_expr(c, expr_list(c, name, NULL), span), info->type));
  return variable_expr(c, read_only_copy(c, info), span);
}
