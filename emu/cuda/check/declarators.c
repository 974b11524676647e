// From specifiers and a declarator to a type.
#include "cuda/check/declarations.h"

enum { SIZE_WORDS = WORD_SIGNED | WORD_UNSIGNED | WORD_SHORT | WORD_LONG | WORD_LONG_LONG | WORD_WIDE };

static Specifiers *extend(Checker *c, Specifiers *specifiers, Span span) {
  if (!specifiers) specifiers = NEW(c->arena, Specifiers);
  specifiers->span = specifiers->span.begin ? span_between(specifiers->span, span) : span;
  return specifiers;
}

// A type after `struct S {...}` starts the next declaration.
static void check_after_body(Checker *c, Specifiers *specifiers) {
  if (!specifiers || !specifiers->has_body) return;
  error_at(c, (Span){specifiers->span.end - 1, specifiers->span.end}, "a ';' is missing after the definition of '%s'",
           show_type(c, specifiers->type));
  suggest(c, "end it with '};'");
  *specifiers = (Specifiers){.words = specifiers->words & ~WORD_TYPEDEF};
}

Specifiers *add_word(Checker *c, Specifiers *specifiers, uint32_t word, Span span) {
  if (word & SIZE_WORDS) check_after_body(c, specifiers);
  specifiers = extend(c, specifiers, span);
  specifiers->words |= word == WORD_LONG && (specifiers->words & WORD_LONG) ? WORD_LONG_LONG : word;
  return specifiers;
}

Specifiers *add_type(Checker *c, Specifiers *specifiers, Type *type, Span span) {
  check_after_body(c, specifiers);
  if (specifiers && specifiers->type && !is_unknown_type(specifiers->type))
    error_at(c, span, "a declaration has one type, but '%s' follows '%s'", show_type(c, type),
             show_type(c, specifiers->type));
  specifiers = extend(c, specifiers, span);
  specifiers->type = type;
  return specifiers;
}

Specifiers *add_type_name(Checker *c, Specifiers *specifiers, const Found *name) {
  specifiers = add_type(c, specifiers, name->type ? name->type : basic_type(c, TYPE_AUTO), name->span);
  specifiers->is_long_double = name->symbol && name->symbol->is_long_double;
  if (!name->type) specifiers->template = name->symbol->template;
  return specifiers;
}

Specifiers *add_tag(Checker *c, Specifiers *specifiers, Tag *tag) {
  bool is_friend = specifiers && (specifiers->words & WORD_FRIEND);
  specifiers = add_type(c, specifiers, tag->key_is_enum ? check_enum(c, tag) : check_tag(c, tag, is_friend), tag->span);
  specifiers->has_body = tag->body.end;
  if (specifiers->has_body) specifiers->span.end = c->lexemes[tag->body.end - 1].span.end;
  return specifiers;
}

static Type *sized_type(Checker *c, const Specifiers *specifiers) {
  uint32_t words = specifiers->words;
  TypeKind kind = specifiers->type ? specifiers->type->kind : TYPE_INT;
  bool is_unsigned = words & WORD_UNSIGNED;
  if (words & WORD_WIDE)
    return symbol_type(library_symbol(c, NULL, is_unsigned ? "__uint128_t" : "__int128_t", specifiers->span));
  if (kind == TYPE_DOUBLE && (words & SIZE_WORDS) == WORD_LONG) {
    warning_at(c, specifiers->span, "'long double' is treated as 'double', as it is on a GPU");
    return specifiers->type;
  }
  if (kind == TYPE_CHAR && !(words & (WORD_SHORT | WORD_LONG))) return basic_type(c, TYPE_SIGNED_CHAR + is_unsigned);
  if (kind != TYPE_INT) {
    if (kind != TYPE_ERROR)
      error_at(c, specifiers->span, "'%s' cannot be made signed, unsigned, short or long",
               show_type(c, specifiers->type));
    return specifiers->type;
  }
  kind = words & WORD_SHORT       ? TYPE_SHORT
         : words & WORD_LONG_LONG ? TYPE_LONG_LONG
         : words & WORD_LONG      ? TYPE_LONG
                                  : TYPE_INT;
  return basic_type(c, kind + is_unsigned);
}

static Type *base_type(Checker *c, Specifiers *specifiers) {
  if (specifiers->words & SIZE_WORDS) {
    specifiers->is_long_double = specifiers->type && specifiers->type->kind == TYPE_DOUBLE;
    specifiers->type = sized_type(c, specifiers);
    specifiers->words &= ~SIZE_WORDS;
  }
  if (!specifiers->type) error_at(c, specifiers->span, "this declaration has no type");
  return qualified(c, specifiers->type ? specifiers->type : basic_type(c, TYPE_ERROR), specifiers->words);
}

bool is_variably_sized(const Type *type) {
  while (type->kind == TYPE_ARRAY && !type->length) type = type->target;
  return type->length;
}

static Type *array_type(Checker *c, Type *element, Expr *length, Span span) {
  Type *error = basic_type(c, TYPE_ERROR), array = {TYPE_ARRAY, .target = element, .is_unbounded = !length};
  if (element->is_unbounded) {
    error_at(c, span, "only an array's first length may be left out");
    suggest(c, "give the others, as in a[][16], or use a flat array with a[row * width + column]");
    return error;
  }
  if (type_is_reference(element) || element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION)
    return error_at(c, span, "there cannot be an array of '%s'", show_type(c, element))->type;
  if (!length) return intern_type(c, array);
  if (is_error(length) && c->at.in_pattern) {
    array.count_pattern = length->type->is_dependent ? length->type : basic_type(c, TYPE_DEPENDENT);
    return intern_type(c, array);
  }
  length = scalar_operand(c, length);
  if (is_error(length)) return error;
  if (!type_is_integer(length->type))
    return error_at(c, length->span, "an array's length must be an integer, not a '%s'", show_type(c, length->type))
        ->type;
  Expr *constant = evaluate_scalar(c, length);
  if (constant && type_is_signed(constant->type) && (int64_t)constant->bits < 0)
    return error_at(c, length->span, "an array's length cannot be negative, and this is %lld",
                    (long long)constant->bits)
        ->type;
  if (constant && is_complete(c, element, span) && constant->bits > LARGEST_OBJECT / MAX(type_size(element), 1))
    return error_at(c, length->span, "this array is too large for any memory")->type;
  array.count = constant ? constant->bits : 0;
  array.length = constant ? NULL : length;
  return intern_type(c, array);
}

static Type *function_type(Checker *c, Type *result, const Signature *signature, Span span) {
  if (signature->trailing) result = signature->trailing;
  if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
    result = error_at(c, span, "a function cannot return an array or a function, only a pointer to one")->type;
  Type function = {TYPE_FUNCTION, .target = result, .is_variadic = signature->is_variadic};
  VEC_EACH (parameter, signature->parameters)
    VEC_PUSH(c->arena, function.parameters, parameter->variable->type->unqualified);
  return intern_type(c, function);
}

Declarator derive(Checker *c, Declarator inner, Derivation step) {
  step.next = inner.first;
  inner.first = arena_copy(c->arena, &step, sizeof step);
  return inner;
}

Type *declared_type(Checker *c, Specifiers *specifiers, Declarator declarator) {
  Span span = declarator.name ? declarator.name->span : specifiers->span;
  Type *type = base_type(c, specifiers);
  if (specifiers->template && (!declarator.name || declarator.first))
    return error_at(c, specifiers->span, "'%s' is a template, so it needs arguments in <>",
                    specifiers->template->name->text)
        ->type;
  uint32_t steps = 0, this_qualifiers = 0;
  for (const Derivation *step = declarator.first; step; step = step->next) {
    if (++steps > LIMIT_NESTING) {
      stop_at_limit(c, span, "this type is nested more than %d deep", LIMIT_NESTING);
      return basic_type(c, TYPE_ERROR);
    }
    if (step->kind == TYPE_ARRAY)
      type = array_type(c, type, step->length, span);
    else if (step->kind == TYPE_FUNCTION)
      type = function_type(c, type, step->signature, span);
    else if (step->kind == TYPE_MEMBER)
      type = qualified(c, member_pointer_to(c, step->owner, type, this_qualifiers, span), step->words);
    else if (step->kind == TYPE_POINTER ? type_is_reference(type) : type->kind == TYPE_VOID)
      type = error_at(c, span, "there cannot be a %s to '%s'", step->kind == TYPE_POINTER ? "pointer" : "reference",
                      show_type(c, type))
                 ->type;
    else
      type = step->kind == TYPE_POINTER ? qualified(c, pointer_to(c, type), step->words)
                                        : reference_to(c, type, step->kind);
    this_qualifiers = step->signature ? step->signature->qualifiers : 0;
  }
  return type;
}

static const Derivation *innermost_step(Declarator declarator) {
  const Derivation *step = declarator.first;
  while (step && step->next) step = step->next;
  return step;
}

Signature *declarator_signature(Declarator declarator) {
  return declarator.first ? innermost_step(declarator)->signature : NULL;
}
bool declarator_is_restrict(Declarator declarator) {
  return declarator.first && (innermost_step(declarator)->words & WORD_RESTRICT);
}

Signature *begin_signature(Checker *c) {
  Signature *signature = NEW(c->arena, Signature);
  signature->scope = open_scope(c, SCOPE_FUNCTION);
  return signature;
}

Parameter check_parameter(Checker *c, Specifiers *specifiers, Declarator declarator, bool is_expansion) {
  const Found *name = declarator.name;
  Span span = name ? name->span : specifiers->span;
  Type *type = declared_type(c, specifiers, declarator);
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) type = decayed(c, type);
  if (specifiers->template) type = declared_type(c, specifiers, (Declarator){0});
  if (is_expansion && type->is_dependent) type = intern_type(c, (Type){TYPE_EXPANSION, .target = type->unqualified});
  Variable *variable = new_variable(c, name ? name->name->text : NULL, type, span);
  variable->owner = NULL;
  variable->is_restrict = declarator_is_restrict(declarator);
  Parameter parameter = {variable, .is_long_double = specifiers->is_long_double};
  if (!name) return parameter;

  Symbol *symbol = own_symbol(c, c->at.scope, name->name);
  if (symbol && symbol->kind == SYMBOL_PACK) {
    Symbol *pack = symbol;
    symbol = NEW(c->arena, Symbol);
    *symbol = (Symbol){.scope = pack->scope, .name = pack->name, .kind = SYMBOL_VARIABLE};
    VEC_PUSH(c->arena, pack->elements, symbol);
  } else {
    symbol = declare_symbol(c, c->at.scope, name->name, SYMBOL_VARIABLE, span);
  }
  symbol->variable = variable;
  return parameter;
}

Signature *append_parameter(Checker *c, Signature *signature, Parameter parameter) {
  Variable *variable = parameter.variable;
  if (variable->type->kind == TYPE_VOID) {
    if (!variable->name && !signature->parameters.count) return signature; // f(void)
    variable->type = error_at(c, variable->span, "a parameter cannot be void")->type;
  }
  if (holds_auto(variable->type))
    variable->type =
        unsupported_at(c, variable->span, "'auto' parameters are supported only in lambdas: write a template")->type;
  signature->has_long_double |= parameter.is_long_double;
  VEC_PUSH(c->arena, signature->parameters, parameter);
  return signature;
}

Deferred *defer(Checker *c, Range tokens) {
  return arena_copy(c->arena, &(Deferred){tokens, c->at.scope}, sizeof(Deferred));
}
