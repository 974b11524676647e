// Lists in braces: what they make of an array, a struct or a std::initializer_list.
#include "cuda/syntax/syntax.h"
#include <inttypes.h>
#include <string.h>

// The elements of a list that are still to be used. Inner braces may be left out, so inner aggregates draw on it too.
typedef struct Cursor {
  Expr **next, **end;
  Span span;
} Cursor;

static Expr *fill_aggregate(Checker *c, Type *type, Cursor *cursor, bool has_braces);

static bool is_aggregate_type(Checker *c, Type *type, Span span) {
  return type->kind == TYPE_ARRAY ||
         (type->kind == TYPE_CLASS && is_complete(c, type, span) && type->class->details->is_aggregate);
}

static bool is_string_for(const Expr *expr, const Type *type) {
  return type->kind == TYPE_ARRAY && literal_text(expr) && type_is_integer(type->target) &&
         type_size(type->target) == type_size(expr->type->target);
}

static Expr *take_value(Checker *c, Type *type, Cursor *cursor) {
  Expr *element = *cursor->next;
  if (element->kind == EXPR_DESIGNATOR) element = *cursor->next = element->left;
  bool is_whole = element->kind == EXPR_BRACES || is_error(element) || !is_aggregate_type(c, type, element->span) ||
                  is_string_for(element, type) || type_size(type) == 0 ||
                  (type->kind == TYPE_CLASS &&
                   (type->class->details->is_empty || rank_conversion(c, element, type, true).rank != RANK_NONE));
  if (!is_whole) return fill_aggregate(c, type->unqualified, cursor, false);
  cursor->next++;
  return coerce(c, element, type);
}

// Whether there is an element for this aggregate: a designator belongs to the nearest braces.
static bool has_element(const Cursor *cursor, bool has_braces) {
  return cursor->next < cursor->end && (has_braces || (*cursor->next)->kind != EXPR_DESIGNATOR);
}

static Expr *fill_array(Checker *c, Type *type, Cursor *cursor, bool has_braces) {
  Expr *expr = new_aggregate(c, type, false, cursor->span);
  uint64_t size = type_size(type->target), index = 0, length = 0;
  for (; has_element(cursor, has_braces) && !c->is_stopped; length = MAX(length, index)) {
    const Expr *element = *cursor->next;
    if (element->kind == EXPR_DESIGNATOR) {
      if (element->found)
        return error_at(c, element->span, "an array has no member named '%s'", element->found->name->text);
      if (!require_integer(c, element->right, "an index in braces", (int64_t *)&index))
        return error_expr(c, element->span);
      expr->zeroed = true;
    }
    if (index >= (type->is_unbounded ? UINT32_MAX : type->count)) break;
    Expr *value = take_value(c, type->target, cursor);
    if (is_error(value)) return value;
    add_part(c, expr, (Part){index++ * size, NULL, 1, .value = value});
  }
  if (type->is_unbounded) expr->type = array_of(c, type->target, length);
  if (length == expr->type->count) return expr;
  if (is_trivial(type, SPECIAL_DEFAULT))
    expr->zeroed = true;
  else
    add_part(c, expr,
             (Part){length * size, NULL, type->count - length, .value = zero_value(c, type->target, cursor->span)});
  return expr;
}

static bool is_initialized_member(const Field *field) { return field->name || field->type->kind == TYPE_CLASS; }

// Whether a member's own initializer may use `this`, as in `int bytes = 4 * count;`.
static bool needs_object(Checker *c, const Deferred *initializer) {
  for (uint32_t at = initializer->tokens.begin; at < initializer->tokens.end; at++) {
    const Lexeme *lexeme = &c->lexemes[at];
    Scope *members = declaring_scope(initializer->scope);
    const Symbol *symbol = lexeme->kind == T_IDENTIFIER ? lookup_in(c, members, lexeme->name, LOOKUP_ANY) : NULL;
    if (lexeme->kind == T_THIS || (symbol && (symbol->kind == SYMBOL_FIELD || symbol->kind == SYMBOL_FUNCTIONS)))
      return true;
  }
  return false;
}

// Whether the designator names this field, or a member of it if it is anonymous.
static bool designates(const Expr *designator, const Field *field) {
  if (field->name || field->type->kind != TYPE_CLASS)
    return designator->found && field->name == designator->found->name->text;
  VEC_EACH (inner, field->type->class->fields) {
    if (designates(designator, *inner)) return true;
  }
  return false;
}

// An anonymous member takes the elements up to the first that names something outside it.
static Expr *fill_anonymous(Checker *c, const Field *field, Cursor *cursor) {
  Cursor own = {cursor->next, cursor->next, cursor->span};
  while (own.end < cursor->end && ((*own.end)->kind != EXPR_DESIGNATOR || designates(*own.end, field))) own.end++;
  Expr *value = fill_aggregate(c, field->type, &own, true);
  cursor->next = own.next;
  return value;
}

static Expr *fill_class(Checker *c, Type *type, Cursor *cursor, bool has_braces) {
  const Class *class = type->class;
  uint32_t count = class->fields.count;
  Expr *expr = new_aggregate(c, type, class->is_union, cursor->span), **values = NEW_ARRAY(c->arena, Expr *, count);
  VEC_EACH (base, class->bases) {
    Expr *value = has_element(cursor, false) ? take_value(c, base->class->type, cursor)
                                             : zero_value(c, base->class->type, cursor->span);
    if (!base->class->details->is_empty || value->has_effects)
      add_part(c, expr, (Part){base->offset, NULL, 1, .value = value});
  }
  bool is_listed = has_element(cursor, has_braces);
  for (uint32_t i = 0; has_element(cursor, has_braces); i = class->is_union ? count : i + 1) {
    const Expr *element = *cursor->next;
    if (element->kind == EXPR_DESIGNATOR) {
      if (!element->found) return error_at(c, element->span, "only an array's elements can be chosen by index");
      for (i = 0; i < count && !designates(element, class->fields.items[i]);) i++;
      element->found->qualifier = class->scope;
      if (i == count) return report_undeclared(c, element->found);
    }
    while (i < count && !is_initialized_member(class->fields.items[i])) i++;
    if (i == count) break;
    const Field *field = class->fields.items[i];
    bool is_inner = element->kind == EXPR_DESIGNATOR && !field->name;
    if (is_inner && values[i])
      return unsupported_at(c, element->span, "coming back to an anonymous member is not supported");
    values[i] = is_inner ? fill_anonymous(c, field, cursor) : take_value(c, field->type, cursor);
    if (is_error(values[i])) return values[i];
  }
  for (uint32_t i = 0; i < count; i++) {
    const Field *field = class->fields.items[i];
    bool has_own = !values[i] && field->initializer && !(class->is_union && is_listed);
    if (has_own && needs_object(c, field->initializer)) {
      add_part(c, expr, (Part){.count = 1, .value = initialize_in_place(c, class->fields.items[i], cursor->span)});
      expr->zeroed |= field->bit_width;
      continue;
    }
    if (has_own) values[i] = coerce(c, parse_deferred(c, field->initializer, cursor->span), field->type);
    if (!values[i] && !(class->is_union && (is_listed || i || class->details->has_initializers)) &&
        (!is_trivial(field->type, SPECIAL_DEFAULT) || type_is_reference(field->type)))
      values[i] = zero_value(c, field->type, cursor->span);
    if (values[i]) add_part(c, expr, (Part){field->offset, field, 1, .value = values[i]});
    expr->zeroed |= !values[i] || field->bit_width;
  }
  return expr;
}

static Expr *fill_aggregate(Checker *c, Type *type, Cursor *cursor, bool has_braces) {
  return type->kind == TYPE_ARRAY ? fill_array(c, type, cursor, has_braces) : fill_class(c, type, cursor, has_braces);
}

static Expr *convert_aggregate(Checker *c, Expr *braces, Type *type) {
  Exprs elements = braces->arguments;
  if (!elements.count) elements.items = &braces;
  Expr **copy = arena_copy(c->arena, elements.items, MAX(elements.count, 1) * sizeof(Expr *));
  Cursor cursor = {copy, copy + elements.count, braces->span};
  Expr *value = fill_aggregate(c, type, &cursor, true);
  if (is_error(value) || cursor.next == cursor.end) return value;
  return error_at(c, (*cursor.next)->span, "there are more values here than '%s' has room for", show_type(c, type));
}

Expr *convert_to_array(Checker *c, Expr *expr, Type *type) {
  if (!expr->is_place && expr->type == type) return expr;
  if (!is_string_for(expr, type)) {
    Expr *error = error_at(c, expr->span, "an array cannot be initialized from %s", show_expr(c, expr));
    suggest(c, "list its elements in braces, or copy them with a loop or memcpy");
    return error;
  }
  if (type->is_unbounded) type = array_of(c, type->target, expr->type->count);
  if (expr->type->count > type->count + in_c(c))
    return error_at(c, expr->span,
                    "this string needs %" PRIu64 " characters, with its final '\\0', but the array has %" PRIu64,
                    expr->type->count, type->count);
  Expr *value = new_aggregate(c, type, type->count > expr->type->count, expr->span);
  Expr *text = subobject(c, expr, array_of(c, type->target, MIN(type->count, expr->type->count)), 0);
  add_part(c, value, (Part){.count = 1, .value = loaded(c, text)});
  return value;
}

Type *initializer_list_element(const Type *type) {
  const Template *template = type->kind == TYPE_CLASS ? type->class->template : type->template;
  if (!template || !template->scope->is_built_in || strcmp(template->name->text, "initializer_list") != 0) return NULL;
  return (type->kind == TYPE_CLASS ? type->class->arguments : type->arguments).items[0].type;
}

Type *initializer_list_of(Checker *c, Type *element, Span span) {
  Symbol *symbol = library_symbol(c, "std", "initializer_list", span);
  TemplateArguments arguments = {0};
  VEC_PUSH(c->arena, arguments, (TemplateArgument){ARGUMENT_TYPE, .type = element});
  return symbol ? instantiate_type(c, symbol->template, arguments, span) : basic_type(c, TYPE_ERROR);
}

static Expr *make_initializer_list(Checker *c, Expr *braces, Type *type, Type *element) {
  Span span = braces->span;
  uint32_t count = braces->arguments.count;
  Expr *list = new_aggregate(c, type, count == 0, span),
       *array = new_aggregate(c, array_of(c, element, count), false, span);
  if (!count) return list;
  if (!require_complete(c, element, span, "an element")) return error_expr(c, span);
  for (uint32_t i = 0; i < count; i++)
    add_part(c, array,
             (Part){i * type_size(element), NULL, 1, .value = coerce(c, braces->arguments.items[i], element)});
  Field **fields = type->class->fields.items;
  add_part(c, list,
           (Part){fields[0]->offset, fields[0], 1, .value = scalar_cast(c, rvalue(c, array), fields[0]->type)});
  add_part(c, list, (Part){fields[1]->offset, fields[1], 1, .value = integer_expr(c, fields[1]->type, count, span)});
  return list;
}

// A constructor that takes a std::initializer_list comes before all others. Sets the arguments to call it with.
static Function *choose_list_constructor(Checker *c, Expr *braces, Type *type, Call *call) {
  Functions all = constructors_of(c, type->class), listing = {0};
  VEC_EACH (constructor, all) {
    Types parameters = (*constructor)->type->parameters;
    if (parameters.count && initializer_list_element(referred(parameters.items[0])))
      VEC_PUSH(c->arena, listing, *constructor);
  }
  call->arguments = expr_list(c, braces, NULL);
  Function *constructor = braces->arguments.count ? choose_overload(c, listing, call) : NULL;
  if (constructor) return constructor;
  call->arguments = braces->arguments;
  return choose_overload(c, all, call);
}

// The one element, if these braces just wrap a whole value of the type.
static Expr *sole_value(Checker *c, const Expr *braces, Type *type) {
  Expr *only = braces->arguments.count == 1 ? braces->arguments.items[0] : NULL;
  if (!only || only->kind == EXPR_DESIGNATOR) return NULL;
  return !type_is_aggregate(type) || is_string_for(only, type) || base_distance(c, only->type, type, NULL) >= 0 ? only
                                                                                                                : NULL;
}

Expr *convert_braces(Checker *c, Expr *braces, Type *type) {
  Span span = braces->span;
  if (any_error(braces->arguments) ||
      !require_complete(c, type->is_unbounded ? type->target : type, span, "this value"))
    return error_expr(c, span);
  Expr *only = sole_value(c, braces, type);
  if (only)
    return needs_cast(only, type) || (braces->is_direct && is_class(only) && !is_aggregate_type(c, type, span))
               ? check_cast(c, CAST_STATIC, type, only, span)
               : coerce(c, only, type);
  if (is_aggregate_type(c, type, span)) return convert_aggregate(c, braces, type);
  if (initializer_list_element(type)) return make_initializer_list(c, braces, type, initializer_list_element(type));
  if (!braces->arguments.count) return zero_value(c, type, span);
  if (type->kind != TYPE_CLASS)
    return error_at(c, span, "a '%s' holds one value, but these braces hold more", show_type(c, type));
  Call call = {.span = span};
  Function *constructor = choose_list_constructor(c, braces, type, &call);
  if (!constructor) return report_overloads(c, constructors_of(c, type->class), &call, show_type(c, type));
  Expr *value = call_constructor(c, constructor, call.arguments, span);
  value->in_order = true;
  return value;
}

Conversion rank_braces(Checker *c, Expr *braces, Type *type, bool allow_user) {
  Conversion worst = {.rank = RANK_EXACT}, none = {.rank = RANK_NONE};
  Type *element = type->kind == TYPE_ARRAY ? type->target : initializer_list_element(type);
  if (element) {
    VEC_EACH (item, braces->arguments) {
      Conversion conversion = rank_conversion(c, *item, element, true);
      if (conversion.rank > worst.rank) worst = conversion;
    }
    worst.is_list = type->kind == TYPE_CLASS;
    return type->count && braces->arguments.count > type->count ? none : worst;
  }
  Expr *only = sole_value(c, braces, type);
  if (only) return only->kind == EXPR_BRACES ? none : rank_conversion(c, only, type, allow_user);
  if (type->kind != TYPE_CLASS) return braces->arguments.count ? none : worst;
  if (!allow_user || !is_complete(c, type, braces->span)) return none;
  if (type->class->details->is_aggregate) {
    Context outer = c->at;
    bool failed = false;
    c->at.failed = &failed;
    c->at.is_unevaluated = true;
    convert_aggregate(c, braces, type);
    c->at = outer;
    return failed ? none : (Conversion){RANK_USER, .via = type};
  }
  // Copying the class itself from these braces would ask the same question again.
  Call call = {braces->span, .no_user_copy = true};
  Function *constructor = choose_list_constructor(c, braces, type, &call);
  return constructor ? (Conversion){RANK_USER, .via = constructor} : none;
}
