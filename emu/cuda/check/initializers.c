// Initializing and destroying objects.
#include "cuda/check/declarations.h"

enum { LONGEST_COPY = 4096 }; // of an array whose elements each get a constructor's call

Expr *new_aggregate(Checker *c, Type *type, bool zeroed, Span span) {
  Expr *expr = new_expr(c, EXPR_AGGREGATE, type, span, NULL, NULL);
  expr->zeroed = zeroed;
  expr->has_effects = false;
  return expr;
}

Variable *unwound_object(Checker *c, Type *type, Span span) {
  if (is_trivial(type, SPECIAL_DESTROY) || !(current_sides(c) & ON_HOST)) return NULL;
  Variable *object = new_variable(c, NULL, type, span);
  bool *outer = c->at.failed, failed = false; // a destructor that is out of reach is no fault until an object ends
  c->at.failed = &failed;
  object->cleanup = destroy(c, variable_expr(c, object, span));
  c->at.failed = outer;
  return failed ? NULL : object;
}

void add_part(Checker *c, Expr *aggregate, Part part) {
  if (part.value->type != aggregate->type && (is_class(aggregate) || !aggregate->parts.count))
    part.built = unwound_object(c, part.value->type, aggregate->span);
  VEC_PUSH(c->arena, aggregate->parts, part);
  adopt(c, aggregate, part.value);
}

// ---- Constructors

Expr *call_constructor(Checker *c, Function *constructor, Exprs arguments, Span span) {
  const FunctionDetails *details = constructor->details;
  Type *type = details->class->type;
  if (details->is_defaulted && !details->is_deleted && is_trivial(type, details->special)) {
    if (details->special == SPECIAL_DEFAULT) return new_aggregate(c, type, false, span);
    Expr *source = coerce(c, arguments.items[0], constructor->type->parameters.items[0]);
    return is_error(source) ? source : loaded(c, dereference(c, source, span));
  }
  Expr *expr = new_expr(c, EXPR_CONSTRUCT, type, span, NULL, NULL);
  expr->function = constructor;
  return pass_arguments(c, expr, constructor, constructor->type, arguments) ? expr : error_expr(c, span);
}

static Expr *construct_class(Checker *c, Type *type, Exprs arguments, bool is_implicit, Span span) {
  Functions constructors = constructors_of(c, type->class);
  Call call = {span, .arguments = arguments, .no_explicit = is_implicit && !c->at.scope->is_built_in};
  Function *constructor = choose_overload(c, constructors, &call);
  if (constructor) return call_constructor(c, constructor, arguments, span);
  Function *via = arguments.count == 1 ? find_conversion_function(c, arguments.items[0], type, true) : NULL;
  if (via) return coerce(c, call_function(c, via, arguments.items[0], (Exprs){0}, true, span), type);
  return report_overloads(c, constructors, &call, show_type(c, type));
}

// A constructor template may suit better than the copy. Our containers mean the copy, even of an element that is not
// const.
static bool copies_as_bytes(Checker *c, Type *type) {
  if (!c->at.scope->is_built_in && !type->class->scope->is_built_in)
    VEC_EACH (constructor, type->class->details->constructors) {
      if ((*constructor)->details->template) return false;
    }
  return is_trivial(type, SPECIAL_COPY);
}

Expr *construct_from(Checker *c, Type *type, Exprs arguments, bool is_implicit, Span span) {
  if (any_error(arguments) || is_unknown_type(type)) return error_expr(c, span);
  if (!arguments.count) return zero_value(c, type, span);
  Expr *first = arguments.items[0];
  type = type->unqualified;
  if (type->kind != TYPE_CLASS) {
    if (arguments.count > 1)
      return error_at(c, span, "a '%s' is made from one value, not %u", show_type(c, type), arguments.count);
    return needs_cast(first, type) ? check_cast(c, CAST_STATIC, type, first, span) : coerce(c, first, type);
  }
  if (!require_complete(c, type, span, "this object")) return error_expr(c, span);
  if (arguments.count == 1 && first->kind == EXPR_BRACES && first->is_direct) return convert_braces(c, first, type);
  if (arguments.count == 1 && first->type->unqualified == type) {
    if (!first->is_place) return first;
    if (copies_as_bytes(c, type)) return loaded(c, first);
  }
  return construct_class(c, type, arguments, is_implicit, span);
}

Expr *construct(Checker *c, Type *type, Exprs arguments, Span span) {
  return construct_from(c, type, arguments, false, span);
}

Expr *copy_array(Checker *c, Expr *array) {
  Type *type = array->type;
  if (is_trivial(type, SPECIAL_COPY) || !array->is_place) return loaded(c, array);
  if (array->has_effects || type_size(type) > LONGEST_COPY * type_size(innermost_element(type)))
    return unsupported_at(c, array->span, "copying this array is not supported: use std::array");
  Expr *copy = new_aggregate(c, type, false, array->span);
  for (uint64_t i = 0; i < type->count; i++) {
    uint64_t offset = i * type_size(type->target);
    Expr *element = subobject(c, array, type->target, offset);
    Expr *value = is_class(element) ? coerce(c, element, type->target) : copy_array(c, element);
    if (is_error(value)) return value;
    add_part(c, copy, (Part){offset, NULL, 1, .value = value});
  }
  return copy;
}

static Expr *repeat(Checker *c, Type *array, Expr *element, Span span) {
  if (is_error(element)) return element;
  Expr *expr = new_aggregate(c, array, false, span);
  if (array->count) add_part(c, expr, (Part){.count = array->count, .value = element});
  return expr;
}

Expr *default_value(Checker *c, Type *type, Span span) {
  if (is_trivial(type, SPECIAL_DEFAULT)) return NULL;
  if (type->kind == TYPE_ARRAY) return repeat(c, type, default_value(c, type->target, span), span);
  return construct_class(c, type->unqualified, (Exprs){0}, false, span);
}

Expr *zero_value(Checker *c, Type *type, Span span) {
  if (type_is_reference(type)) return error_at(c, span, "a reference needs something to refer to");
  if (!require_complete(c, type, span, "this value")) return error_expr(c, span);
  if (!type_is_aggregate(type))
    return type_is_floating(type) ? float_expr(c, type, 0, span) : integer_expr(c, type, 0, span);
  if (is_trivial(type, SPECIAL_DEFAULT)) return new_aggregate(c, type, true, span);
  if (type->kind == TYPE_ARRAY) return repeat(c, type, zero_value(c, type->target, span), span);
  Expr *value = default_value(c, type, span);
  if (value->kind != EXPR_CONSTRUCT || !value->function->details->is_defaulted) return value;
  Expr *zeroed = new_aggregate(c, type, true, span);
  add_part(c, zeroed, (Part){.count = 1, .value = value});
  return zeroed;
}

// ---- The end of an object's life

Expr *destroy(Checker *c, Expr *place) {
  Type *type = place->type;
  Span span = place->span;
  if (is_trivial(type, SPECIAL_DESTROY)) return NULL;
  if (type->kind == TYPE_ARRAY) {
    ElementLoop loop = begin_element_loop(c, rvalue(c, place), long_expr(c, (int64_t)type->count, span), true);
    return end_element_loop(c, loop, destroy(c, loop.element));
  }
  declare_implicit_members(c, type->class);
  return call_function(c, type->class->details->destructor, place, (Exprs){0}, false, span);
}

void extend_temporaries(Checker *c, Expr *value, Storage storage) {
  if (value->kind == EXPR_AGGREGATE) {
    VEC_EACH (part, value->parts) {
      if (!part->field || type_is_reference(part->field->type) || initializer_list_element(value->type))
        extend_temporaries(c, part->value, storage);
    }
    return;
  }
  while (value->kind == EXPR_CONVERT || value->kind == EXPR_ADDRESS || value->kind == EXPR_MEMBER ||
         value->kind == EXPR_POINTER_ADD || value->kind == EXPR_DEREFERENCE || value->kind == EXPR_COMMA)
    value = value->kind == EXPR_COMMA ? value->right : value->left;
  if (value->kind != EXPR_TEMPORARY) return;
  value->variable->is_extended = true;
  value->variable->storage = storage;
  if (storage != STORAGE_AUTOMATIC) {
    value->variable->cleanup = NULL;
    value->variable->name = arena_format(c->arena, "__temporary%u", ++c->serial);
  }
  if (value->left && value->left->kind == EXPR_AGGREGATE) extend_temporaries(c, value->left, storage);
}
