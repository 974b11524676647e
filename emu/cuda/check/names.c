// Names and members as expressions.
#include "cuda/syntax/syntax.h"
#include <string.h>

static bool may_see(Checker *c, Class *viewer, Class *owner, Visibility visibility) {
  if (viewer == owner || (viewer->template && viewer->template == owner->template)) return true;

  return visibility == VISIBLE_PROTECTED && base_distance(c, viewer->type, owner->type, NULL) >= 0;
}

void check_visibility(Checker *c, Class *owner, Visibility visibility, const char *name, Span span) {
  if (visibility == VISIBLE_PUBLIC || (c->at.scope->is_built_in && owner->scope->is_built_in)) return;
  for (Scope *scope = c->at.scope; scope; scope = scope->parent) {
    if (scope->class && may_see(c, scope->class, owner, visibility)) return;
    Name *own = scope->class ? scope->class->details->name : scope->function ? scope->function->details->name : NULL;
    const Spelling *spelling = own ? own->meaning : NULL;
    for (uint32_t i = spelling ? spelling->friend_of.count : 0; i--;)
      if (may_see(c, spelling->friend_of.items[i], owner, visibility)) return;
  }
  if (!c->at.function && !c->at.failed) return; // such as the initializer of a static member
  error_at(c, span, "'%s' is a %s member of '%s'", name, visibility == VISIBLE_PRIVATE ? "private" : "protected",
           show_type(c, owner->type));
  if (!owner->scope->is_built_in)
    suggest(c, "declare it after 'public:', or reach it through a public member function");
}

// The function whose `this` is meant here: lambdas share that of the function around them.
Function *member_function(const Checker *c) {
  Function *function = c->at.function;
  while (function && function->details->lambda) function = function->details->lambda->outer;
  return function && function->has_this && function->parameters.count ? function : NULL;
}

Expr *this_object(Checker *c, Span span) {
  Function *function = member_function(c);
  Class *class = enclosing_class(c->at.scope);
  if (function) return dereference(c, rvalue(c, use_local(c, function->parameters.items[0], span)), span);
  return class && c->at.is_unevaluated ? stand_in(c, reference_to(c, class->type, TYPE_REFERENCE), span) : NULL;
}

Expr *check_this(Checker *c, Span span) {
  Expr *object = this_object(c, span);
  return object ? place_address(c, object)
                : error_at(c, span, "'this' exists only inside a member function that is not static");
}

Expr *implicit_object(Checker *c, const Symbol *member, Span span) {
  bool needs_object = member->kind == SYMBOL_FIELD;
  if (!needs_object)
    VEC_EACH (function, member->functions) needs_object |= (*function)->has_this;
  Expr *object = needs_object ? this_object(c, span) : NULL;
  return object && base_distance(c, object->type, member->scope->class->type, NULL) >= 0 ? object : NULL;
}

// The field, in the object or in one of its bases or anonymous members; null if it is in none.
static Expr *find_field(Checker *c, Expr *object, const Field *field, Span span) {
  const Class *class = object->type->class;
  if (field->owner == class) return field_expr(c, object, field, span);
  Expr *found = NULL;
  VEC_EACH (own, class->fields) {
    if (!found && !(*own)->name && (*own)->type->kind == TYPE_CLASS)
      found = find_field(c, field_expr(c, object, *own, span), field, span);
  }
  VEC_EACH (base, class->bases) {
    if (!found) found = find_field(c, subobject(c, object, base->class->type, base->offset), field, span);
  }
  return found;
}

static void check_variable_side(Checker *c, const Variable *variable, Span span) {
  if (!c->at.function || c->at.is_unevaluated) return;
  bool is_index = variable->scope == c->library && variable->storage == STORAGE_DEVICE && !variable->is_defined;
  if (current_sides(c) == ON_HOST && (is_index || variable->storage == STORAGE_SHARED)) {
    error_at(c, span, "'%s' exists only in device code, and this is a host function", variable->name);
    suggest(c, "if '%s' is meant to be a kernel, put __global__ before it", c->at.function->name);
  }
  bool is_copied = variable->is_constant &&
                   (variable->is_constexpr || !type_is_aggregate(variable->type) || variable->scope->is_built_in);
  if (current_sides(c) == ON_DEVICE && variable->storage == STORAGE_STATIC && !variable->owner && !is_copied) {
    error_at(c, span, "'%s' is a host variable, so device code cannot use it", variable->name);
    if (variable->scope->is_built_in)
      suggest(c, "device code prints with printf, and has no files or streams");
    else
      suggest(c, "pass it to the kernel as an argument, or declare it __device__ or __constant__");
  }
}

static Expr *use_variable(Checker *c, Variable *variable, Span span) {
  complete_variable(c, variable, span);
  if (is_unknown_type(variable->type)) return error_expr(c, span);
  if (holds_auto(variable->type))
    return error_at(c, span, "'%s' cannot be used in the initializer that gives it its type", variable->name);
  if (variable->storage == STORAGE_AUTOMATIC) {
    Expr *local = use_local(c, variable, span);
    if (variable->declared) local->declared = variable->declared;
    return local;
  }
  check_variable_side(c, variable, span);
  return variable_expr(c, variable, span);
}

static bool arguments_are_known(TemplateArguments arguments) {
  VEC_EACH (argument, arguments) {
    if (is_unknown_type(argument->type)) return false;
  }
  return true;
}

static Expr *functions_expr(Checker *c, Found *found, Expr *object, Span span) {
  Expr *expr = new_expr(c, EXPR_NAME, basic_type(c, TYPE_VOID), span, object, NULL);
  expr->found = found;
  return expr;
}

// Something whose address is the pointer to this member.
static Expr *addressed_field(Checker *c, const Symbol *symbol, Span span) {
  Class *class = symbol->scope->class;
  if (is_unknown_type(symbol->field->type)) return error_expr(c, span);
  Expr *place = find_field(c, stand_in(c, reference_to(c, class->type, TYPE_REFERENCE), span), symbol->field, span);
  return dereference(c, field_pointer(c, class, place, span), span);
}

Expr *named_part(Checker *c, Expr *object, const Found *member) {
  const Class *base = member->qualifier ? member->qualifier->class : NULL;
  return base ? as_base(c, materialize(c, object), base->type) : materialize(c, object);
}

static Expr *symbol_expr(Checker *c, Found *found, Expr *object, Span span) {
  Symbol *symbol = found->symbol;
  const char *name = found->name->text;
  Class *class = symbol->scope->class;
  if (class && symbol->kind != SYMBOL_FUNCTIONS) check_visibility(c, class, symbol->visibility, name, found->span);
  Expr *effects = object && object->has_effects ? object : NULL;
  switch (symbol->kind) {
  case SYMBOL_VARIABLE: return sequence(c, effects, use_variable(c, symbol->variable, span));
  case SYMBOL_FUNCTIONS: return functions_expr(c, found, object, span);
  case SYMBOL_CONSTANT: return sequence(c, effects, respan(c, symbol->constant, span));
  case SYMBOL_FIELD: {
    if (found->is_addressed && !object) return addressed_field(c, symbol, span);
    if (!object) object = implicit_object(c, symbol, span);
    if (!object && c->at.is_unevaluated) object = stand_in(c, reference_to(c, class->type, TYPE_REFERENCE), span);
    if (is_unknown_type(symbol->field->type) || (object && is_error(object))) return error_expr(c, span);
    Expr *field = object ? find_field(c, named_part(c, object, found), symbol->field, span) : NULL;
    if (field) return field;
    return error_at(c, span, "'%s' belongs to an object of '%s', and there is none here", name,
                    show_type(c, class->type));
  }
  case SYMBOL_PACK: return error_at(c, span, "'%s' is a parameter pack, which must be expanded with '...'", name);
  case SYMBOL_NAMESPACE: return error_at(c, span, "'%s' is a namespace, not a value", name);
  default: return error_at(c, span, "'%s' is a type or a template, not a value", name);
  }
}

Expr *check_name(Checker *c, Found *found) {
  if (found->is_unknown || !arguments_are_known(found->arguments)) return error_expr(c, found->span);
  if (found->symbol) return symbol_expr(c, found, NULL, found->span);
  // If it is called, its arguments may yet lead to it.
  return found->is_called && !found->qualifier ? functions_expr(c, found, NULL, found->span)
                                               : report_undeclared(c, found);
}

Expr *member_object(Checker *c, Expr *object, bool is_arrow, Span span) {
  if (object->kind == EXPR_NAME) object = rvalue(c, object);
  for (int steps = 0; is_arrow && is_class(object) && steps < LIMIT_NESTING; steps++) {
    Expr *next = overloaded_operator(c, T_ARROW, object, NULL, object->span);
    if (!next) {
      error_at(c, span, "%s is a '%s', not a pointer", show_expr(c, object), show_type(c, object->type));
      suggest(c, "use '.' rather than '->'");
      return object;
    }
    object = next;
  }
  Type *type = decayed(c, object->type);
  if (!is_arrow && is_pointer_to(type, TYPE_CLASS)) {
    error_at(c, span, "%s is %s", show_expr(c, object), object->type->kind == TYPE_ARRAY ? "an array" : "a pointer");
    suggest(c, "use '->' rather than '.', or choose an element with [index]");
    is_arrow = true;
  }
  if (is_arrow && type->kind == TYPE_POINTER) object = dereference(c, rvalue(c, object), object->span);
  return is_class(object) && !require_complete(c, object->type, object->span, "this object") ? error_expr(c, span)
                                                                                             : object;
}

Expr *check_member(Checker *c, Expr *object, Found *member, Span span) {
  if (is_error(object) || member->is_unknown || !arguments_are_known(member->arguments)) return error_expr(c, span);
  if (member->role == ROLE_DESTRUCTOR) {
    if (is_trivial(object->type, SPECIAL_DESTROY)) return discarded(c, object);
    declare_implicit_members(c, object->type->class);
    return call_function(c, object->type->class->details->destructor, object, (Exprs){0}, !member->qualifier, span);
  }
  if (!is_class(object))
    return error_at(c, span, "%s has the type '%s', which has no member '%s'", show_expr(c, object),
                    show_type(c, object->type), member->name->text);
  if (member->symbol) return symbol_expr(c, member, object, span);
  if (!member->qualifier) member->qualifier = object->type->class->scope;
  return report_undeclared(c, member);
}

Expr *named_member(Checker *c, Expr *object, const char *name, Span span) {
  Found *member = NEW(c->arena, Found);
  *member = (Found){.name = intern(c, name), .span = span};
  if (is_class(object) && is_complete(c, object->type, span))
    member->symbol = lookup_in(c, object->type->class->scope, member->name, LOOKUP_ANY);
  return check_member(c, object, member, span);
}

Expr *check_function_name(Checker *c, bool is_pretty, Span span) {
  const Function *function = c->at.function;
  const char *name = function ? function->name : "";
  if (function && is_pretty && !in_c(c))
    name = arena_format(c->arena, "%s %s", show_type(c, function->type->target), show_function(c, function));
  return string_expr(c, basic_type(c, TYPE_CHAR), name, strlen(name) + 1, span);
}

Type *decltype_of(Checker *c, Expr *expr) {
  if (expr->kind == EXPR_NAME) {
    expr = rvalue(c, expr);
    if (!is_error(expr)) return expr->type->target;
  }
  if (is_error(expr)) return basic_type(c, c->at.in_pattern ? TYPE_DEPENDENT : TYPE_ERROR);
  if (expr->declared) return expr->declared;
  return !expr->is_place ? expr->type
                         : reference_to(c, expr->type, expr->is_expiring ? TYPE_RVALUE_REFERENCE : TYPE_REFERENCE);
}
