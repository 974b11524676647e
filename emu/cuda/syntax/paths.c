// Names with their qualifiers and template arguments, such as std::vector<float>::iterator, resolved as they are read.
#include "cuda/syntax/syntax.h"
#include <string.h>

static bool names_template(const Symbol *symbol) {
  if (!symbol) return false;
  if (symbol->kind == SYMBOL_FUNCTIONS)
    VEC_EACH (function, symbol->functions) {
      if ((*function)->details->template) return true;
    }
  return symbol->kind == SYMBOL_TEMPLATE;
}

// The template whose instance this is, where an instance's own name is followed by `<`.
static Template *injected_template(const Symbol *symbol) {
  if (!symbol || !symbol->tag || symbol->tag->kind != TYPE_CLASS) return NULL;
  return symbol->scope == symbol->tag->class->scope ? symbol->tag->class->template : NULL;
}

static bool looks_like_arguments(Checker *c, uint32_t at) {
  uint32_t end = skip_angles(c, at);
  for (; at < end; at = skip_one(c, at))
    if (kind_at(c, at) == T_AND || kind_at(c, at) == T_OR || kind_at(c, at) == '?') return false;
  return end;
}

static void read_arguments(Checker *c, uint32_t *at, Found *found) {
  uint32_t end = skip_angles(c, *at);
  if (!end) {
    error_at(c, span_at(c, *at), "this '<' starts the template arguments of '%s', but no '>' ends them",
             found->name->text);
    found->is_unknown = true;
    return;
  }
  found->has_arguments = true;
  if (!found->is_unknown) found->arguments = parse_template_arguments(c, range_inside((Range){*at, end}));
  found->span = span_between(found->span, span_at(c, end - 1));
  *at = end;
}

static void read_decltype(Checker *c, uint32_t *at, Found *found) {
  const Lexeme *keyword = &c->lexemes[(*at)++];
  found->name = keyword->name;
  if (kind_at(c, *at) != '(') {
    error_at(c, keyword->span, "'%s' needs parentheses after it", keyword->name->text);
    found->type = basic_type(c, TYPE_ERROR);
    return;
  }
  Range inside = range_inside(brackets_at(c, *at));
  *at = inside.end + 1;
  if (keyword->kind == T_DECLTYPE) {
    bool is_auto = inside.end == inside.begin + 1 && kind_at(c, inside.begin) == T_BASIC_TYPE;
    found->type = is_auto ? c->decltype_auto : decltype_of(c, parse_unevaluated(c, inside));
    return;
  }
  found->type = parse_type_of(c, inside);
  if (keyword->value && found->type->kind == TYPE_ENUM) found->type = found->type->target; // __underlying_type
}

static void read_operator(Checker *c, uint32_t *at, Found *found) {
  Name *keyword = c->lexemes[(*at)++].name;
  found->is_operator = true;
  found->name = read_operator_name(c, at);
  if (found->name) return;
  Range type = {*at, *at};
  while (kind_at(c, type.end) && kind_at(c, type.end) != '(' && kind_at(c, type.end) != ';')
    type.end = skip_term(c, type.end);
  Scope *outer = c->at.scope;
  if (found->qualifier) enter_qualifier(c, found->qualifier);
  found->name = keyword;
  found->role = ROLE_CONVERSION;
  found->type = parse_type(c, type);
  c->at.scope = outer;
  *at = type.end;
}

static Symbol *find(Checker *c, const Found *found, LookupMode mode, Type *object) {
  if (found->qualifier) return lookup_in(c, found->qualifier, found->name, mode);
  if (!object) return lookup(c, found->name, mode);
  Symbol *member = object->kind == TYPE_CLASS ? lookup_in(c, object->class->scope, found->name, mode) : NULL;
  return member || mode != LOOKUP_SCOPE ? member : lookup(c, found->name, mode);
}

// Gives a template with its arguments the meaning of that instance.
static void resolve_instance(Checker *c, Found *found, Template *template) {
  if (template->kind != TEMPLATE_VARIABLE) {
    found->type = instantiate_type(c, template, found->arguments, found->span);
    return;
  }
  found->symbol = NEW(c->arena, Symbol);
  found->symbol->kind = SYMBOL_VARIABLE;
  found->symbol->scope = template->scope;
  found->symbol->variable = instantiate_variable(c, template, found->arguments, found->span);
  found->is_unknown = !found->symbol->variable;
}

static void read_identifier(Checker *c, uint32_t *at, Found *found, PathUse use, Type *object) {
  bool says_template = kind_at(c, *at - 1) == T_TEMPLATE;
  found->name = c->lexemes[(*at)++].name;
  int next = kind_at(c, *at);
  if (found->is_unknown) {
    if (next == '<' && (says_template || (!c->at.in_pattern && looks_like_arguments(c, *at))))
      read_arguments(c, at, found);
    return;
  }
  Class *class = found->qualifier ? found->qualifier->class : NULL;
  if (class && class->details->name == found->name && next != T_SCOPE && next != '<' && use != PATH_TAG) {
    found->role = ROLE_CONSTRUCTOR;
    return;
  }
  if (use == PATH_DECLARATOR && next != T_SCOPE && next != '<') return;

  bool wants_scope = next == T_SCOPE || use == PATH_NAMESPACE;
  LookupMode mode = wants_scope ? LOOKUP_SCOPE : use == PATH_TAG ? LOOKUP_TAG : LOOKUP_ANY;
  Symbol *symbol = found->symbol = find(c, found, mode, object);
  if (symbol && symbol->kind == SYMBOL_PACK && (uint32_t)c->at.pack_index < symbol->elements.count)
    symbol = found->symbol = symbol->elements.items[c->at.pack_index];
  if (symbol) found->type = mode != LOOKUP_ANY && symbol->tag ? symbol->tag : symbol_type(symbol);
  if (next != '<') return;

  Template *template = symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->template : injected_template(symbol);
  // A function template that only its arguments' namespace has, or a name that is about to be reported.
  bool may_be_template = !symbol && looks_like_arguments(c, *at);
  if (template || names_template(symbol) || may_be_template) read_arguments(c, at, found);
  if (template && !found->is_unknown && !(use == PATH_DECLARATOR && template->kind == TEMPLATE_VARIABLE))
    resolve_instance(c, found, template);
}

Scope *scope_named(Checker *c, Found *found) {
  Type *type = found->type;
  if (found->is_unknown || (type && is_unknown_type(type))) return NULL;
  if (!type && !found->symbol) {
    report_undeclared(c, found);
  } else if (!type && found->symbol->kind == SYMBOL_NAMESPACE) {
    return found->symbol->members;
  } else if (!type) {
    error_at(c, found->span, "'%s' needs template arguments before '::'", found->name->text);
  } else if (type->kind == TYPE_ENUM) {
    return type->enumeration->scope;
  } else if (type->kind != TYPE_CLASS) {
    error_at(c, found->span, "'%s' has no members, so '::' cannot follow it", show_type(c, type));
  } else if (type->class->details->is_started || require_complete(c, type, found->span, "the class before '::'")) {
    return type->class->scope;
  }
  return NULL;
}

// Whether a name is all that a `&` takes the address of, as far as the neighbouring tokens show.
static bool is_addressed(const Checker *c, Range name, const Symbol *symbol) {
  static const int operand_ends[] = {T_IDENTIFIER, T_NUMBER, T_CHARACTER, T_BOOLEAN, T_INCREMENT,
                                     T_DECREMENT,  ']',      '}',         '>'};
  if (kind_at(c, name.begin - 1) != '&' || !symbol) return false;
  int before = kind_at(c, name.begin - 2), after = kind_at(c, name.end);
  if (is_opening(after) || after == '.' || after == T_ARROW) return false;
  if (symbol->kind != SYMBOL_FIELD || !member_function(c)) return true; // there is no object for it to be a part of
  for (size_t i = 0; i < COUNT_OF(operand_ends); i++)
    if (before == operand_ends[i]) return false;
  return before != ')';
}

Found *read_path(Checker *c, uint32_t *at, uint32_t end, PathUse use, Type *object) {
  Found *found = NEW(c->arena, Found);
  Span first = found->span = span_at(c, *at);
  uint32_t begin = *at;
  if (kind_at(c, *at) == T_SCOPE) {
    found->qualifier = c->at.scope->is_built_in ? c->library : c->global;
    ++*at;
  }
  for (;;) {
    *at += kind_at(c, *at) == T_TEMPLATE;
    int kind = kind_at(c, *at);
    found->span = span_between(first, span_at(c, *at));
    if (kind == T_IDENTIFIER) {
      read_identifier(c, at, found, use, object);
    } else if (kind == T_DECLTYPE || kind == T_TYPEOF) {
      read_decltype(c, at, found);
    } else if (kind == T_OPERATOR) {
      read_operator(c, at, found);
      if (use == PATH_USE && !found->is_unknown) found->symbol = find(c, found, LOOKUP_ANY, object);
      if (kind_at(c, *at) == '<') read_arguments(c, at, found);
    } else if (kind == '~' && kind_at(c, *at + 1) == T_IDENTIFIER) {
      found->role = ROLE_DESTRUCTOR;
      found->name = c->lexemes[*at + 1].name;
      *at += 2;
      if (kind_at(c, *at) == '<') *at = skip_term(c, *at);
    } else {
      if (!found->is_unknown) error_at(c, span_at(c, *at), "a name is missing here");
      found->name = intern(c, "");
      found->is_unknown = true;
      c->lexemes[*at].follows_repair = !c->at.failed;
    }
    found->span = span_between(first, span_at(c, *at - 1));
    found->is_called = kind_at(c, *at) == '(';
    found->is_addressed = found->qualifier && is_addressed(c, (Range){begin, *at}, found->symbol);
    if (*at >= end || kind_at(c, *at) != T_SCOPE || kind_at(c, *at + 1) == T_STRING || kind == T_OPERATOR) return found;
    ++*at;
    Scope *scope = scope_named(c, found);
    *found = (Found){.qualifier = scope, .is_unknown = !scope};
  }
}

static uint32_t attribute_number(Checker *c, Expr *expr) {
  int64_t value = 0;
  if (!require_integer(c, expr, "an attribute's argument", &value)) return 0;
  return value < 0 || value > INT32_MAX ? 0 : (uint32_t)value;
}

static void read_alignment(Checker *c, Range inside, Attributes *attributes) {
  TemplateArgument argument = parse_template_argument(c, inside);
  if (argument.written) argument = value_argument(c, argument.written);
  if (is_unknown_type(argument.type)) return;
  is_complete(c, argument.type, range_span(c, inside));
  int64_t align = argument.kind == ARGUMENT_TYPE ? type_align(argument.type) : argument.value;
  if (align < 0 || align > 1 << 20 || (align & (align - 1)))
    error_at(c, range_span(c, inside), "an alignment must be a power of two, such as 8 or 16");
  else
    attributes->align = MAX(attributes->align, (uint32_t)align);
}

static void read_gnu_attributes(Checker *c, Range list, bool is_standard, Attributes *attributes) {
  bool has_using = kind_at(c, list.begin) == T_USING; // [[using gnu: packed]]
  for (uint32_t at = list.begin + 3 * has_using; at < list.end; at = skip_element(c, (Range){at, list.end}) + 1) {
    if (is_standard && spelled(c, at, "no_unique_address")) attributes->words |= WORD_OVERLAPS;
    uint32_t space = has_using ? list.begin + 1 : at;
    if (is_standard && !spelled(c, space, "gnu") && !spelled(c, space, "__gnu__")) continue;
    if (kind_at(c, at + 1) == T_SCOPE) at += 2;
    const char *name = c->lexemes[at].name->text + strspn(c->lexemes[at].name->text, "_");
    bool has_arguments = kind_at(c, at + 1) == '(';
    if (strncmp(name, "aligned", 7) == 0 && has_arguments)
      read_alignment(c, range_inside(brackets_at(c, at + 1)), attributes);
    else if (strncmp(name, "aligned", 7) == 0)
      attributes->align = MAX(attributes->align, 16);
    else if (strncmp(name, "deprecated", 10) == 0 && has_arguments)
      attributes->deprecation = literal_text(parse_expression(c, range_inside(brackets_at(c, at + 1))));
    else if (strncmp(name, "packed", 6) == 0)
      attributes->words |= WORD_PACKED;
    else if (strncmp(name, "always_inline", 13) == 0)
      attributes->words |= WORD_FORCE_INLINE;
    else if (strncmp(name, "noinline", 8) == 0)
      attributes->words |= WORD_NO_INLINE;
    else if (strstr(name, "vector_") || strstr(name, "structor") || strncmp(name, "cleanup", 7) == 0)
      unsupported_at(c, span_at(c, at), "the attribute '%s' is not supported", name);
  }
}

void read_attributes(Checker *c, uint32_t *at, Attributes *attributes) {
  for (uint32_t end = skip_attributes(c, *at); *at < end;) {
    const Lexeme *keyword = &c->lexemes[(*at)++];
    if (keyword->kind == T_CUDA_SPECIFIER) attributes->words |= keyword->value;
    if (keyword->kind == T_CUDA_SPECIFIER || keyword[1].kind != '(') continue;
    Range inside = range_inside(brackets_at(c, *at));
    *at = inside.end + 1;
    if (keyword->value == ATTRIBUTE_ALIGN) read_alignment(c, inside, attributes);
    if (keyword->value <= ATTRIBUTE_STANDARD && keyword[2].kind == '(')
      read_gnu_attributes(c, range_inside(inside), keyword->value == ATTRIBUTE_STANDARD, attributes);
    if (keyword->value != ATTRIBUTE_BOUNDS) continue;
    Exprs bounds = parse_expressions(c, inside);
    if (bounds.count > 0) attributes->max_threads = attribute_number(c, bounds.items[0]);
    if (bounds.count > 1) attributes->min_blocks = attribute_number(c, bounds.items[1]);
  }
}

Tag *read_tag(Checker *c, uint32_t *at) {
  Tag *tag = NEW(c->arena, Tag);
  const Lexeme *key = &c->lexemes[(*at)++];
  tag->key = key->kind;
  tag->pack = key->value;
  tag->key_is_enum = key->kind == T_ENUM;
  tag->is_scoped = key->kind == T_ENUM && (key[1].kind == T_CLASS || key[1].kind == T_STRUCT);
  *at += tag->is_scoped;
  read_attributes(c, at, &tag->attributes);
  if (kind_at(c, *at) == T_IDENTIFIER || kind_at(c, *at) == T_SCOPE)
    tag->name = read_path(c, at, UINT32_MAX, PATH_TAG, NULL);
  tag->span = tag->name ? tag->name->span : key->span;
  read_tag_body(c, at, tag);
  return tag;
}

void read_tag_body(Checker *c, uint32_t *at, Tag *tag) {
  if (spelled(c, *at, "final") && (kind_at(c, *at + 1) == '{' || kind_at(c, *at + 1) == ':')) ++*at;
  if (kind_at(c, *at) == ':') {
    uint32_t end = *at;
    while (kind_at(c, end) && !strchr("{;)}", kind_at(c, end) < 128 ? kind_at(c, end) : ' ')) end = skip_term(c, end);
    tag->bases = (Range){*at + 1, end};
    *at = end;
  }
  if (kind_at(c, *at) == '{') {
    tag->body = brackets_at(c, *at);
    *at = tag->body.end;
    if (kind_at(c, *at) == T_ATTRIBUTE && c->lexemes[*at].value != ATTRIBUTE_STANDARD) {
      Attributes trailing = {0};
      uint32_t after = *at;
      read_attributes(c, &after, &trailing);
      tag->attributes.words |= trailing.words;
      tag->attributes.align = MAX(tag->attributes.align, trailing.align);
    }
  }
  tag->is_alone = kind_at(c, *at) == ';';
}
