// Declaring templates. Only their parameters and their outline are read here; instances.c parses the rest.
#include "cuda/syntax/syntax.h"
#include <string.h>

Template *new_template(Checker *c, TemplateKind kind, Name *name, Span span) {
  Template *template = NEW(c->arena, Template);
  *template = (Template){kind, name, span, c->at.scope, .entry = T_START_DECLARATION, .instances = {.arena = c->arena}};
  return template;
}

const char *template_name(const Template *template) { return template->name ? template->name->text : ""; }
Scope *template_scope(const Template *template) { return template->scope; }

bool template_is_whole_class(const Template *template, uint32_t arguments) {
  return template->kind == TEMPLATE_CLASS && arguments && template->parameters.count == arguments &&
         !VEC_LAST(template->parameters).is_pack;
}

bool template_has_default(const Template *template, uint32_t parameter) {
  return !range_is_empty(template->parameters.items[parameter].fallback);
}

static TemplateParameter read_parameter(Checker *c, Range tokens) {
  TemplateParameter parameter = {PARAMETER_VALUE, .type = {tokens.begin, tokens.begin}};
  for (uint32_t *at = &parameter.type.end; *at < tokens.end && kind_at(c, *at) != '='; *at = skip_term(c, *at))
    parameter.is_pack |= kind_at(c, *at) == T_ELLIPSIS;
  parameter.fallback = (Range){parameter.type.end + 1, tokens.end};
  const Lexeme *first = &c->lexemes[tokens.begin], *last = &c->lexemes[parameter.type.end - 1];
  bool is_named = last > first && last->kind == T_IDENTIFIER && last[-1].kind != T_SCOPE;
  if (first->kind == T_TEMPLATE)
    parameter.kind = PARAMETER_TEMPLATE;
  else if ((first->kind == T_TYPENAME || first->kind == T_CLASS) && last - first == parameter.is_pack + is_named)
    parameter.kind = PARAMETER_TYPE;
  parameter.name = is_named ? last->name : last->kind == ')' ? outline_declaration(c, parameter.type).name : NULL;
  if (parameter.name && parameter.kind == PARAMETER_TEMPLATE) spelling_of(c, parameter.name)->is_template = true;
  return parameter;
}

static bool mentions_parameter(const Checker *c, const Template *template, Range tokens) {
  for (uint32_t at = tokens.begin; at < tokens.end; at++)
    VEC_EACH (parameter, template->parameters) {
      if (parameter->name == c->lexemes[at].name) return true;
    }
  return false;
}

// A default is kept as tokens, so it only serves where the parameters that it mentions have the same names.
void inherit_defaults(Checker *c, Template *heir, const Template *other) {
  bool is_renamed = false;
  for (uint32_t i = 0; i < heir->parameters.count; i++) {
    TemplateParameter *parameter = &heir->parameters.items[i], given = other->parameters.items[i];
    if (range_is_empty(parameter->fallback)) {
      parameter->fallback = given.fallback;
      if (is_renamed && mentions_parameter(c, other, given.fallback))
        unsupported_at(c, range_span(c, given.fallback), "a default that uses a renamed parameter is not supported");
    }
    is_renamed |= parameter->name != given.name;
  }
}

// ---- Classes, aliases and variables

// The name of a template that is declared already, up to but without its arguments.
static Template *named_template(Checker *c, Range qualifier, uint32_t name_at) {
  const Lexeme *name = &c->lexemes[name_at];
  Found found = {name->name, .span = name->span};
  if (!range_is_empty(qualifier)) {
    Found *owner = read_path(c, &qualifier.begin, qualifier.end, PATH_NAMESPACE, NULL);
    if (!(found.qualifier = scope_named(c, owner))) return NULL;
  }
  Symbol *symbol =
      found.qualifier ? lookup_in(c, found.qualifier, name->name, LOOKUP_ANY) : lookup(c, name->name, LOOKUP_ANY);
  if (symbol && symbol->kind == SYMBOL_TEMPLATE) return symbol->template;
  if (symbol) error_at(c, name->span, "'%s' is not a template, so it cannot be specialized", name->name->text);
  if (!symbol) report_undeclared(c, &found);
  return NULL;
}

static void declare_named_template(Checker *c, Template *template, TemplateKind kind, const Outline *outline,
                                   uint32_t name_at) {
  template->kind = kind;
  template->name = c->lexemes[name_at].name;
  template->span = span_at(c, name_at);
  if (kind != TEMPLATE_ALIAS && kind_at(c, name_at + 1) == '<') {
    Template *primary = named_template(c, outline->qualifier, name_at);
    template->specialized = (Range){name_at + 2, skip_angles(c, name_at + 1) - 1};
    if (primary && template->is_defined && template->specialized.end + 1)
      VEC_PUSH(c->arena, primary->specializations, template);
    return;
  }
  if (!range_is_empty(outline->qualifier))
    return (void)unsupported_at(c, template->span, "defining a member template of a class outside it is not supported");
  spelling_of(c, template->name)->is_template = true;
  Scope *scope = declaring_scope(c->at.scope);
  Symbol *symbol = own_symbol(c, scope, template->name);
  Template *earlier = symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->template : NULL;
  if (!earlier || earlier->parameters.count != template->parameters.count ||
      (earlier->is_defined && template->is_defined)) {
    declare_symbol(c, scope, template->name, SYMBOL_TEMPLATE, template->span)->template = template;
    return;
  }
  if (!template->is_defined) return inherit_defaults(c, earlier, template);
  inherit_defaults(c, template, earlier);
  earlier->parameters = template->parameters;
  earlier->tokens = template->tokens;
  earlier->span = template->span;
  earlier->is_defined = true;
}

// ---- Functions

static Declared *parse_heading(Checker *c, Template *template) {
  Context outer = enter_context(c, bind_placeholders(c, template), (Span){0});
  c->at.in_pattern = c->at.is_unevaluated = true;
  Declared *declared = parse_captured(c, template->tokens, template->entry);
  c->at = outer;
  if (!declared || !declared->function) return NULL;
  Function *function = template->function = declared->function;
  template->name = function->details->name;
  template->span = function->span;
  function->details->template = template;
  function->details->special = function->details->special == SPECIAL_DEFAULT ? SPECIAL_DEFAULT : SPECIAL_NONE;
  return declared;
}

Function *parse_pattern(Checker *c, Template *template) {
  return parse_heading(c, template) ? template->function : NULL;
}

static bool holds_undeducible(const Type *type) {
  VEC_EACH (parameter, type->parameters) {
    if (holds_undeducible(*parameter)) return true;
  }
  return type->kind == TYPE_DEPENDENT || (type->target && holds_undeducible(type->target));
}

// For two whose patterns are equal. Patterns do not show the conditions of enable_if, so those may still differ.
bool same_template(const Template *earlier, const Template *fresh) {
  if (earlier->parameters.count != fresh->parameters.count ||
      ((earlier->is_defined || earlier->definition) && fresh->is_defined))
    return false;
  bool has_conditions = holds_undeducible(fresh->function->type);
  for (uint32_t i = 0; i < fresh->parameters.count; i++) {
    if (earlier->parameters.items[i].kind != fresh->parameters.items[i].kind) return false;
    has_conditions |= !range_is_empty(fresh->parameters.items[i].fallback);
  }
  return !has_conditions || earlier->is_defined || fresh->is_defined;
}

static void declare_function_template(Checker *c, Template *template) {
  Declared *declared = parse_heading(c, template);
  if (!declared) return;
  if (template->function->role == ROLE_ORDINARY) spelling_of(c, template->name)->is_template = true;
  if (declared->declarator.name->has_arguments)
    error_at(c, template->span,
             "a function template cannot be specialized in part: write another template of the same name");
  else
    declare_function(c, template->function, declared);
}

// `template <class T> Box(T) -> Box<T>;` is kept as a function template, whose result is the class.
static void declare_guide(Checker *c, Template *guide) {
  Template *owner = named_template(c, (Range){0}, guide->tokens.begin++);
  guide->entry = T_START_LAMBDA;
  if (owner && parse_pattern(c, guide)) VEC_PUSH(c->arena, owner->guides, guide->function);
}

// `template <> void f<int>(int) {...}`, and without the `<>`, a request for that instance.
static void name_instance(Checker *c, Range tokens, bool specializes) {
  Declared *declared = parse_captured(c, tokens, T_START_DECLARATION);
  if (!declared || !declared->function) return;
  const Function *written = declared->function;
  Found found = *declared->declarator.name;
  Symbol overloads = {.kind = SYMBOL_FUNCTIONS};
  found.symbol =
      written->role == ROLE_CONSTRUCTOR ? &overloads : lookup_in(c, written->scope, written->details->name, LOOKUP_ANY);
  if (written->role == ROLE_CONSTRUCTOR) overloads.functions = written->details->class->details->constructors;
  if (found.symbol && found.symbol->kind == SYMBOL_FUNCTIONS &&
      !written->details->class) { // an ordinary function is not meant
    VEC_EACH (function, found.symbol->functions) {
      if ((*function)->details->template) VEC_PUSH(c->arena, overloads.functions, *function);
    }
    found.symbol = &overloads;
  }
  Function *instance =
      found.symbol && found.symbol->kind == SYMBOL_FUNCTIONS ? choose_by_type(c, &found, written->type) : NULL;
  if (!instance) return (void)error_at(c, found.span, "%s matches no template", show_function(c, written));
  if (specializes) {
    FunctionDetails *details = instance->details;
    details->is_specialized = true;
    details->is_built_in = written->details->is_built_in;
    details->definition = written->details->definition;
    details->signature = written->details->signature;
    instance->span = written->span;
    if (written->details->has_sides) instance->sides = written->sides;
    if (!details->definition || details->is_built_in) return;
  }
  if (specializes || !instance->is_kernel) VEC_PUSH(c->arena, c->unit->functions, instance);
  use_function(c, instance, found.span);
}

// `template class Stack<int>;` gives every member its body, for other files to call.
static void instantiate_members(Checker *c, Range tokens) {
  Type *type = parse_type(c, (Range){tokens.begin, tokens.end - 1});
  if (type->kind != TYPE_CLASS || !require_complete(c, type, range_span(c, tokens), "this class")) return;
  Functions methods = type->class->details->methods;
  VEC_EACH (method, methods) {
    if ((*method)->details->template || (*method)->details->is_defaulted || !complete_function(c, *method)) continue;
    VEC_PUSH(c->arena, c->unit->functions, *method);
  }
}

// ---- Members defined outside their class

void defer_outside_member(Checker *c, Template *header, const Outline *outline) {
  OutsideMember *member = NEW(c->arena, OutsideMember);
  Range owner = {outline->qualifier.begin, outline->qualifier.begin};
  while (owner.end < outline->qualifier.end && kind_at(c, owner.end) != '<') owner.end++;
  *member = (OutsideMember){header, c->lexemes[owner.end - 1].name, .qualifier = owner};
  if (owner.end < outline->qualifier.end) member->qualifier.end = skip_angles(c, owner.end);
  header->name = outline->name ? outline->name : c->lexemes[outline->tag_name].name;
  Spelling *spelling = spelling_of(c, header->name);
  VEC_PUSH(c->arena, spelling->outside_members, member);
}

// The scope to parse the member in, if it is written for this class.
static Scope *bind_outside_member(Checker *c, OutsideMember *member, Class *owner, Span use) {
  Template *header = member->header;
  Context outer = enter_context(c, bind_placeholders(c, header), use);
  c->at.in_pattern = true;
  Type *pattern = parse_type(c, member->qualifier);
  c->at = outer;
  if (pattern->kind != TYPE_SPECIALIZATION) return pattern == owner->type ? header->scope : NULL;
  if (pattern->template != owner->template) return NULL;
  const Template *source = owner->template; // the definition that it was written for
  VEC_EACH (specialization, owner->template->specializations) {
    if (same_arguments(c, (*specialization)->pattern, pattern->arguments)) source = *specialization;
  }
  TemplateArguments arguments;
  return source == owner->details->source && match_type(c, header, pattern, owner->type, &arguments)
             ? bind_arguments(c, header, &arguments, use)
             : NULL;
}

void parse_outside_members(Checker *c, Class *class, Name *name, Span use) {
  const Spelling *spelling = name ? name->meaning : NULL;
  for (uint32_t i = 0; spelling && i < spelling->outside_members.count; i++) {
    OutsideMember *member = spelling->outside_members.items[i];
    Class *owner = class;
    while (owner && owner->details->name != member->owner) owner = enclosing_class(owner->scope->parent);
    VEC_EACH (tried, member->tried) owner = *tried == owner ? NULL : owner;
    if (!owner) continue;
    VEC_PUSH(c->arena, member->tried, owner);
    Scope *scope = bind_outside_member(c, member, owner, use);
    if (!scope) continue;
    Context outer = enter_context(c, scope, use);
    parse_declaration(c, member->header->tokens);
    c->at = outer;
  }
}

// ---- template <...> declaration

static void dispatch(Checker *c, Template *template, const Outline *outline) {
  Range tokens = template->tokens;
  Class *class = declaring_scope(c->at.scope)->class;
  template->is_defined = outline->has_body || outline->tag_body.end || (!outline->tag && !outline->is_function);
  if (kind_at(c, tokens.begin) == T_USING && kind_at(c, tokens.begin + 2) == '=') {
    template->tokens = (Range){tokens.begin + 3, tokens.end - 1};
    declare_named_template(c, template, TEMPLATE_ALIAS, &(Outline){0}, tokens.begin + 1);
  } else if (outline->tag_name && outline->is_friend) {
    if (class) add_friend(c, class, c->lexemes[outline->tag_name].name);
  } else if ((outline->tag_name || outline->name) && !outline->is_friend &&
             mentions_parameter(c, template, outline->qualifier)) {
    defer_outside_member(c, template, outline);
  } else if (outline->tag_name) {
    template->tokens.begin = outline->tag;
    if (outline->name || kind_at(c, tokens.end - 1) != ';') { // it has run on into the next declaration
      error_at(c, span_at(c, outline->tag_body.end - 1), "a ';' is missing after the definition of '%s'",
               c->lexemes[outline->tag_name].name->text);
      template->tokens.end = outline->tag_body.end;
    }
    declare_named_template(c, template, TEMPLATE_CLASS, outline, outline->tag_name);
  } else if (!outline->name) {
    error_at(c, span_at(c, tokens.begin), "a class, a function or a variable must follow 'template <...>'");
  } else if (!template->parameters.count &&
             (outline->is_template || (!outline->is_function && kind_at(c, outline->name_at + 1) != '<'))) {
    parse_declaration(c, tokens);
  } else if (!outline->is_function) {
    declare_named_template(c, template, TEMPLATE_VARIABLE, outline, outline->name_at);
  } else if (!template->parameters.count) {
    name_instance(c, tokens, true);
  } else if (outline->name_at != tokens.begin || class || !range_is_empty(outline->qualifier)) {
    declare_function_template(c, template);
  } else {
    declare_guide(c, template);
  }
}

uint32_t declare_template(Checker *c, Range tokens) {
  bool is_extern = kind_at(c, tokens.begin) != T_TEMPLATE;
  uint32_t open = tokens.begin + is_extern + 1, close = kind_at(c, open) == '<' ? skip_angles(c, open) : open;
  if (!close) {
    error_at(c, span_at(c, open), "this '<' has no '>' to close it");
    return skip_statement(c, tokens);
  }
  Outline outline = outline_declaration(c, (Range){close, tokens.end});
  Template *template = new_template(c, TEMPLATE_FUNCTION, NULL, span_at(c, open));
  template->tokens = (Range){close, outline.end};
  if (close == open) {
    if (!is_extern && outline.tag) instantiate_members(c, template->tokens);
    if (!is_extern && outline.is_function) name_instance(c, template->tokens, false);
    return outline.end;
  }
  for (Range rest = range_inside((Range){open, close}); rest.begin < rest.end;) {
    Range parameter = {rest.begin, skip_element(c, rest)};
    VEC_PUSH(c->arena, template->parameters, read_parameter(c, parameter));
    rest.begin = parameter.end + 1;
  }
  dispatch(c, template, &outline);
  return template->kind == TEMPLATE_CLASS ? template->tokens.end : outline.end;
}
