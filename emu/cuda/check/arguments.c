// A template's arguments: what each is, whether it fits its parameter, and the scope in which the parameters mean them.
#include "cuda/syntax/syntax.h"
#include <string.h>

// The variable outside any function whose address this is, or null.
static Variable *addressed_variable(const Expr *address) {
  while (address->kind == EXPR_CONVERT) address = address->left;
  const Expr *place = address->kind == EXPR_ADDRESS ? address->left : NULL;
  bool is_whole = place && place->kind == EXPR_VARIABLE && place->variable->name;
  return is_whole && place->variable->storage != STORAGE_AUTOMATIC ? place->variable : NULL;
}

TemplateArgument written_argument(Checker *c, Expr *expr) {
  bool is_open = expr->kind == EXPR_NAME ? expr->found->symbol && !choose_by_type(c, expr->found, NULL)
                                         : expr->kind == EXPR_VARIABLE && !expr->variable->is_constant &&
                                               expr->variable->storage != STORAGE_AUTOMATIC;
  return is_open ? (TemplateArgument){ARGUMENT_VALUE, expr->type, .written = expr} : value_argument(c, expr);
}

TemplateArgument value_argument(Checker *c, Expr *expr) {
  TemplateArgument argument = {ARGUMENT_VALUE, .type = basic_type(c, c->at.in_pattern ? TYPE_DEPENDENT : TYPE_ERROR)};
  if (is_error(expr) && expr->type->is_dependent) argument.type = expr->type;
  if (is_error(expr) || is_error(expr = scalar_operand(c, expr))) return argument;
  if (expr->type->kind == TYPE_POINTER && addressed_variable(expr))
    return (TemplateArgument){ARGUMENT_VALUE, expr->type, .variable = addressed_variable(expr)};
  Expr *constant = evaluate_scalar(c, expr);
  if (!constant || constant->kind == EXPR_FLOAT) {
    if (constant) error_at(c, expr->span, "a template's argument cannot be a floating-point number");
    if (!constant) report_not_constant(c, expr, "a template's argument");
    if (!constant && type_is_integer(expr->type)) suggest(c, "use a constant, or choose among instances with a switch");
    return argument;
  }
  argument.type = constant->type;
  while (constant->left) constant = constant->left;
  argument.function = constant->function;
  argument.value = argument.function ? 0 : (int64_t)constant->bits;
  return argument;
}

TemplateArguments group_arguments(Checker *c, Template *template, TemplateArguments written) {
  TemplateArguments grouped = {0};
  for (uint32_t i = 0; i < written.count; i++) {
    if (i >= template->parameters.count || !template->parameters.items[i].is_pack) {
      VEC_PUSH(c->arena, grouped, written.items[i]);
      continue;
    }
    VEC_PUSH(c->arena, grouped,
             (TemplateArgument){ARGUMENT_PACK, .pack = {written.items + i, written.count - i, written.count - i}});
    break;
  }
  return grouped;
}

TemplateArguments as_arguments(Checker *c, Types types) {
  TemplateArguments arguments = {0};
  VEC_EACH (type, types) VEC_PUSH(c->arena, arguments, (TemplateArgument){ARGUMENT_TYPE, .type = *type});
  return arguments;
}

TemplateArguments flatten_arguments(Checker *c, TemplateArguments arguments) {
  TemplateArguments flat = {0};
  VEC_EACH (argument, arguments) {
    if (argument->kind != ARGUMENT_PACK) VEC_PUSH(c->arena, flat, *argument);
    VEC_EACH (element, argument->pack) VEC_PUSH(c->arena, flat, *element);
  }
  return flat;
}

static Type *value_type(Checker *c, const TemplateParameter *parameter) {
  Scope *outer = c->at.scope;
  open_scope(c, SCOPE_FUNCTION)->has_packs |= parameter->is_pack;
  Type *type = parse_parameter(c, parameter->type);
  c->at.scope = outer;
  return type->unqualified;
}

static Expr *argument_expr(Checker *c, const TemplateArgument *argument, Span span) {
  Type *type = argument->type;
  if (argument->written) return argument->written;
  if (argument->function) return scalar_cast(c, function_address(c, argument->function, span), type);
  if (!argument->variable) return integer_expr(c, type, (uint64_t)argument->value, span);
  Expr *address = place_address(c, variable_expr(c, argument->variable, span));
  address = scalar_cast(c, address, pointer_to(c, type->target));
  return type_is_reference(type) ? through_reference(c, address, type) : address;
}

static bool fit_argument(Checker *c, const Template *template, const TemplateParameter *parameter,
                         TemplateArgument *argument, Span span) {
  static const char *const kinds[] = {"a type", "a value", "a template"};
  if (argument->type->kind == TYPE_ERROR) return false;
  if (parameter->kind == PARAMETER_TEMPLATE && argument->type->kind == TYPE_CLASS &&
      argument->type->class->template) // its own name
    *argument =
        (TemplateArgument){ARGUMENT_TEMPLATE, basic_type(c, TYPE_VOID), .template = argument->type->class->template};
  if (argument->kind != ARGUMENT_TYPE + (ArgumentKind)parameter->kind && !argument->type->is_dependent)
    return !error_at(c, span, "'%s' needs %s as its argument number %d", template->name->text, kinds[parameter->kind],
                     (int)(parameter - template->parameters.items) + 1);
  if (parameter->kind != PARAMETER_VALUE || argument->type->is_dependent) return true;
  Type *type = value_type(c, parameter);
  if (is_unknown_type(type)) return type->kind != TYPE_ERROR;
  Expr *value = argument_expr(c, argument, span);
  if (type->kind == TYPE_REFERENCE && argument->function) value = dereference(c, value, span);
  if (holds_auto(type)) type = deduce_auto(c, type, value);
  if (is_error(value = coerce(c, value, type))) return false;
  *argument = value_argument(c, value);
  if (argument->variable) argument->type = type;
  return argument->type->kind != TYPE_ERROR;
}

static void set_meaning(Checker *c, Symbol *symbol, const TemplateArgument *argument) {
  if (argument->kind == ARGUMENT_TYPE) {
    symbol->kind = SYMBOL_TYPE;
    symbol->type = argument->type;
  } else if (argument->kind == ARGUMENT_TEMPLATE) {
    symbol->kind = SYMBOL_TEMPLATE;
    symbol->template = argument->template;
  } else if (argument->function && !is_pointer_to(argument->type, TYPE_MEMBER)) {
    symbol->kind = SYMBOL_FUNCTIONS;
    VEC_PUSH(c->arena, symbol->functions, argument->function);
  } else if (argument->kind == ARGUMENT_VALUE) {
    symbol->kind = SYMBOL_CONSTANT;
    symbol->constant = argument->type->is_dependent ? new_expr(c, EXPR_ERROR, argument->type, symbol->span, NULL, NULL)
                                                    : argument_expr(c, argument, symbol->span);
  } else {
    symbol->kind = SYMBOL_PACK;
    VEC_EACH (element, argument->pack) {
      Symbol *inner = NEW(c->arena, Symbol);
      *inner = (Symbol){.scope = symbol->scope, .name = symbol->name};
      set_meaning(c, inner, element);
      VEC_PUSH(c->arena, symbol->elements, inner);
    }
  }
}

static void declare_parameter(Checker *c, Scope *scope, const TemplateParameter *parameter,
                              const TemplateArgument *argument) {
  scope->has_packs |= parameter->is_pack;
  if (parameter->name) set_meaning(c, symbol_entry(c, scope, parameter->name), argument);
}

static bool bind_parameter(Checker *c, Template *template, const TemplateParameter *parameter,
                           TemplateArgument *argument, Span span) {
  if (parameter->is_pack) {
    TemplateArguments given = argument->pack;
    *argument = (TemplateArgument){.kind = ARGUMENT_PACK};
    VEC_EACH (element, given) {
      VEC_PUSH(c->arena, argument->pack, *element);
      if (!fit_argument(c, template, parameter, &VEC_LAST(argument->pack), span)) return false;
    }
  } else {
    if (argument->kind == ARGUMENT_NONE && range_is_empty(parameter->fallback))
      return !error_at(c, span, "'%s' needs more template arguments", template->name->text);
    if (argument->kind == ARGUMENT_NONE) *argument = parse_template_argument(c, parameter->fallback);
    if (!fit_argument(c, template, parameter, argument, span)) return false;
  }
  declare_parameter(c, c->at.scope, parameter, argument);
  return true;
}

Context enter_template(Checker *c, Scope *scope, Span use) {
  Context outer = enter_context(c, scope, use);
  c->at.failed = outer.failed;
  c->at.in_pattern = outer.in_pattern;
  return outer;
}

Scope *bind_arguments(Checker *c, Template *template, TemplateArguments *arguments, Span span) {
  uint32_t count = template->parameters.count;
  if (arguments->count > count && template->scope->is_built_in && template->kind != TEMPLATE_FUNCTION)
    return unsupported_at(c, span, "'%s' is not supported with more than %u template arguments", template->name->text,
                          count),
           NULL;
  if (arguments->count > count)
    return error_at(c, span, "'%s' takes at most %u template arguments", template->name->text, count), NULL;
  if (++c->instance_count > LIMIT_INSTANCES)
    stop_at_limit(c, span, "this file makes more than %d instances of templates", LIMIT_INSTANCES);
  TemplateArguments bound = {NEW_ARRAY(c->arena, TemplateArgument, count), count, count};
  if (arguments->count) memcpy(bound.items, arguments->items, arguments->count * sizeof *bound.items);
  Scope *scope = new_scope(c, SCOPE_TEMPLATE, template->scope);
  Context outer = enter_template(c, scope, span);
  bool fits = !c->is_stopped;
  for (uint32_t i = 0; i < count && fits; i++)
    fits = bind_parameter(c, template, &template->parameters.items[i], &bound.items[i], span);
  c->at = outer;
  *arguments = bound;
  return fits && !(c->at.failed && *c->at.failed) ? scope : NULL;
}

Scope *bind_placeholders(Checker *c, Template *template) {
  Scope *scope = new_scope(c, SCOPE_TEMPLATE, template->scope);
  for (uint32_t i = 0; i < template->parameters.count; i++) {
    const TemplateParameter *parameter = &template->parameters.items[i];
    Type *type = intern_type(c, (Type){TYPE_PARAMETER, .count = i});
    type->name = parameter->name ? parameter->name->text : "T"; // all templates share it, so this holds only for now
    TemplateArgument argument = {ARGUMENT_TYPE + (ArgumentKind)parameter->kind, .type = type};
    if (parameter->kind == PARAMETER_TEMPLATE) {
      argument.template = new_template(c, TEMPLATE_PARAMETER, parameter->name, template->span);
      argument.template->index = i;
    }
    declare_parameter(c, scope, parameter, &argument);
  }
  return scope;
}
