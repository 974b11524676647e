// Instances of templates: the template's tokens, parsed with its parameters declared as the arguments.
#include "cuda/syntax/syntax.h"
#include <string.h>

// ---- Arguments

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

// As enter_context, but what goes wrong is still part of the present trial or pattern.
static Context enter_template(Checker *c, Scope *scope, Span use) {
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

// ---- Instances

static void *find_instance(Checker *c, Template *template, TemplateArguments arguments) {
  c->key.length = 0;
  append_arguments_key(&c->key, arguments);
  return table_get(&template->instances, c->key.chars, c->key.length);
}

static void *remember(Checker *c, Template *template, TemplateArguments arguments, void *instance) {
  c->key.length = 0;
  append_arguments_key(&c->key, arguments);
  return table_entry(&template->instances, c->key.chars, c->key.length)->value = instance;
}

static Type *alias_instance(Checker *c, Template *template, Scope *scope, Span span) {
  Context outer = enter_template(c, scope, span);
  Type *type = parse_type(c, template->tokens);
  c->at = outer;
  return type;
}

static Type *class_instance(Checker *c, Template *template, TemplateArguments arguments) {
  Class *class = new_class(c, template->name, template->scope, template->span);
  class->template = template;
  class->arguments = arguments;
  note_private_arguments(arguments, &class->details->is_private);
  return class->type;
}

Type *instantiate_type(Checker *c, Template *template, TemplateArguments written, Span span) {
  bool expands = false;
  VEC_EACH (argument, written) {
    if (argument->type->kind == TYPE_ERROR) return argument->type;
    uint32_t index = MIN((uint32_t)(argument - written.items) + 1, template->parameters.count);
    expands |= argument->type->kind == TYPE_EXPANSION && !(index && template->parameters.items[index - 1].is_pack);
  }
  if (template->kind == TEMPLATE_PARAMETER || (template->kind == TEMPLATE_CLASS && arguments_are_dependent(written)))
    return intern_type(c, (Type){TYPE_SPECIALIZATION, .template = template, .arguments = written});
  if (expands) return basic_type(c, TYPE_DEPENDENT);
  TemplateArguments given = group_arguments(c, template, written), arguments = given;
  Type *type = find_instance(c, template, given);
  if (type) return type;
  Scope *scope = bind_arguments(c, template, &arguments, span);
  if (!scope) return basic_type(c, TYPE_ERROR);
  if (!(type = find_instance(c, template, arguments)))
    type = template->kind == TEMPLATE_ALIAS ? alias_instance(c, template, scope, span)
                                            : class_instance(c, template, arguments);
  if (type->kind == TYPE_ERROR || (c->at.failed && *c->at.failed))
    return type->kind == TYPE_CLASS && type->class->template == template ? remember(c, template, arguments, type)
                                                                         : type;
  remember(c, template, given, type);
  return remember(c, template, arguments, type);
}

// The scope in which a specialization serves these arguments, or null.
static Scope *match_specialization(Checker *c, Template *primary, Template *specialization, TemplateArguments actual,
                                   Span use) {
  bool failed = false;
  Context outer = enter_context(c, specialization->scope, use);
  if (!specialization->has_pattern) {
    specialization->has_pattern = c->at.in_pattern = true;
    c->at.scope = bind_placeholders(c, specialization);
    specialization->pattern = parse_template_arguments(c, specialization->specialized);
    c->at.in_pattern = false;
  }
  c->at.failed = &failed;
  TemplateArguments deduced;
  Scope *scope = match_arguments(c, specialization, specialization->pattern, flatten_arguments(c, actual), &deduced)
                     ? bind_arguments(c, specialization, &deduced, use)
                     : NULL;
  if (scope) { // what deduction passes over must agree too
    c->at.scope = scope;
    TemplateArguments again = group_arguments(c, primary, parse_template_arguments(c, specialization->specialized));
    failed |= failed || !bind_arguments(c, primary, &again, use) || !same_arguments(c, again, actual);
  }
  c->at = outer;
  return failed ? NULL : scope;
}

// The most specialized definition for these arguments, and the scope to parse it in.
static Template *choose_definition(Checker *c, Template *primary, TemplateArguments arguments, Scope **scope,
                                   Span use) {
  Template *best = primary;
  for (uint32_t i = 0; i < primary->specializations.count; i++) {
    Template *specialization = primary->specializations.items[i];
    Scope *bound = match_specialization(c, primary, specialization, arguments, use);
    if (!bound || (best != primary && !is_more_specialized(c, specialization, best, 0))) continue;
    best = specialization;
    *scope = bound;
  }
  if (best != primary) return best;
  Context outer = enter_context(c, primary->scope, use);
  *scope = primary->is_defined ? bind_arguments(c, primary, &arguments, use) : NULL;
  c->at = outer;
  return *scope ? primary : NULL;
}

void choose_class_definition(Checker *c, Class *class, Span use) {
  Scope *scope;
  Template *source = choose_definition(c, class->template, class->arguments, &scope, use);
  if (!source || class->details->definition) return;
  class->details->source = source;
  class->span = source->span;
  class->scope->has_packs = scope->has_packs;
  class->scope->is_built_in = scope->is_built_in;
  if (declaring_scope(scope) == declaring_scope(class->scope->parent))
    class->scope->parent = scope;
  else // specialized from outside its namespace
    class->scope->borrowed = scope;
  Context outer = enter_context(c, scope, use);
  const Lexeme *key = &c->lexemes[source->tokens.begin];
  Tag tag = {.key = key->kind, .pack = key->value};
  uint32_t at = source->tokens.begin + 1;
  read_attributes(c, &at, &tag.attributes);
  while (kind_at(c, at) != '{' && kind_at(c, at) != ':' && at < source->tokens.end)
    at = kind_at(c, at) == '<' ? MAX(skip_angles(c, at), at + 1) : at + 1;
  read_tag_body(c, &at, &tag);
  if (tag.body.end) prepare_class(c, class, &tag);
  c->at = outer;
}

Variable *instantiate_variable(Checker *c, Template *template, TemplateArguments written, Span span) {
  if (arguments_are_dependent(written)) return NULL;
  TemplateArguments arguments = group_arguments(c, template, written);
  Variable *variable = find_instance(c, template, arguments);
  if (variable || !bind_arguments(c, template, &arguments, span) || (variable = find_instance(c, template, arguments)))
    return variable;
  Scope *scope;
  Template *source = choose_definition(c, template, arguments, &scope, span);
  if (!source) return NULL;
  Context outer = enter_context(c, scope, span);
  Declared *declared = parse_captured(c, source->tokens, T_START_DECLARATION);
  c->at = outer;
  if (!declared || !declared->variable) return NULL;
  declared->variable->template_arguments = arguments;
  return remember(c, template, arguments, declared->variable);
}

static Function *parse_instance(Checker *c, Template *template, TemplateArguments *arguments, bool *failed, Span span) {
  Context outer = enter_context(c, template->scope, span);
  c->at.failed = failed;
  c->at.scope = bind_arguments(c, template, arguments, span);
  Function *function = c->at.scope && failed ? find_instance(c, template, *arguments) : NULL;
  Declared *declared = c->at.scope && !function ? parse_captured(c, template->tokens, template->entry) : NULL;
  c->at = outer;
  return declared && !(failed && *failed) ? declared->function : function;
}

Function *instantiate_function(Checker *c, Template *template, TemplateArguments given, Span span) {
  Function *function = find_instance(c, template, given);
  if (function) return function;
  bool failed = false, is_private = false;
  TemplateArguments arguments = given;
  if (!(function = parse_instance(c, template, &arguments, &failed, span))) return NULL;
  FunctionDetails *details = function->details;
  if (!details->instance_of) {
    const Function *pattern = template->function;
    details->instance_of = template;
    details->special = SPECIAL_NONE;
    details->visibility = pattern->details->visibility;
    function->template_arguments = arguments;
    function->pattern = pattern->type;
    function->is_extern_c = false;
    function->sides = pattern->sides;
    note_private_arguments(arguments, &is_private);
    function->linkage = is_private || !function->linkage ? LINKAGE_NONE : LINKAGE_INLINE;
    remember(c, template, arguments, function);
    if (pattern->device_version)
      function->device_version = instantiate_function(c, pattern->device_version->details->template, arguments, span);
  }
  return remember(c, template, given, function);
}

void find_instance_definition(Checker *c, Function *function) {
  FunctionDetails *details = function->details;
  Template *definition = details->instance_of->definition;
  TemplateArguments arguments = function->template_arguments;
  Function *defined =
      definition && !details->is_specialized ? parse_instance(c, definition, &arguments, NULL, function->span) : NULL;
  if (!defined) return;
  details->definition = defined->details->definition;
  details->signature = defined->details->signature;
  function->span = defined->span;
}
