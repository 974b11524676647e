// Instances of templates: the template's tokens, parsed with its parameters declared as the arguments.
#include "cuda/syntax/syntax.h"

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
  class->details->is_private |= arguments_are_private(arguments);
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
  bool failed = false;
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
    function->linkage = arguments_are_private(arguments) || !function->linkage ? LINKAGE_NONE : LINKAGE_INLINE;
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
