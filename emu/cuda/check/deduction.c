// Deducing a template's arguments by matching its pattern against real types.
//
// Matching only has to find the arguments. The template is then parsed again with them, which catches any mismatch in
// the parts that nothing can be deduced from.
#include "cuda/syntax/syntax.h"

typedef struct Deduction {
  Checker *c;
  const Template *template;
  TemplateArguments slots;
  uint32_t given;         // the first slots were written out, and need no deducing
  bool is_exact;          // no qualifier may be added, and no base stand for its derived class
  uint32_t disputed;      // one more than the slot that was last given a second answer,
  TemplateArgument rival; // which is this
} Deduction;

static Deduction begin_deduction(Checker *c, Template *template, const Found *name) {
  TemplateArguments given = name ? group_arguments(c, template, name->arguments) : (TemplateArguments){0};
  uint32_t count = MAX(template->parameters.count, given.count);
  Deduction d = {c, template, {NEW_ARRAY(c->arena, TemplateArgument, count), count, count}, .given = given.count};
  for (uint32_t i = 0; i < given.count; i++) d.slots.items[i] = given.items[i];
  return d;
}

static bool set_slot(Deduction *d, uint64_t index, TemplateArgument argument) {
  if (index >= d->slots.count || index < d->given) return true;
  TemplateArgument *slot = &d->slots.items[index];
  if (slot->kind == ARGUMENT_NONE) *slot = argument;
  bool is_number = argument.kind == ARGUMENT_VALUE && !argument.type->is_dependent && !slot->type->is_dependent;
  bool agrees = slot->kind == argument.kind && (is_number || slot->type == argument.type) &&
                slot->value == argument.value && slot->template == argument.template &&
                slot->function == argument.function && slot->variable == argument.variable;
  if (!agrees) d->disputed = (uint32_t)index + 1, d->rival = argument;
  return agrees;
}

static bool match(Deduction *d, Type *pattern, Type *actual);

static bool match_argument(Deduction *d, const TemplateArgument *pattern, const TemplateArgument *actual) {
  if (pattern->kind != actual->kind) return pattern->type->kind == TYPE_DEPENDENT;
  if (pattern->kind == ARGUMENT_TYPE) return match(d, pattern->type, actual->type);
  if (pattern->kind == ARGUMENT_TEMPLATE)
    return pattern->template->kind == TEMPLATE_PARAMETER ? set_slot(d, pattern->template->index, *actual)
                                                         : pattern->template == actual->template;
  if (pattern->type->kind == TYPE_PARAMETER) return set_slot(d, pattern->type->count, *actual);
  return pattern->type->is_dependent ||
         (!actual->type->is_dependent && pattern->value == actual->value && pattern->function == actual->function &&
          pattern->variable == actual->variable);
}

// `Ts...` is matched element by element: each round's findings for the packs are moved on to `gathered`.
static void gather_round(Deduction *d, TemplateArguments *gathered) {
  for (uint32_t i = d->given; i < d->template->parameters.count; i++) {
    TemplateArgument *slot = &d->slots.items[i];
    if (!d->template->parameters.items[i].is_pack || slot->kind == ARGUMENT_NONE || slot->kind == ARGUMENT_PACK)
      continue;
    VEC_PUSH(d->c->arena, gathered[i], *slot);
    *slot = (TemplateArgument){0};
  }
}

static TemplateArguments *begin_expansion(Deduction *d, TemplateArgument **earlier) {
  *earlier = arena_copy(d->c->arena, d->slots.items, d->slots.count * sizeof(TemplateArgument));
  for (uint32_t i = d->given; i < d->slots.count; i++)
    if (d->slots.items[i].kind == ARGUMENT_PACK) d->slots.items[i] = (TemplateArgument){0};
  return NEW_ARRAY(d->c->arena, TemplateArguments, d->slots.count);
}

static void end_expansion(Deduction *d, const TemplateArgument *earlier, const TemplateArguments *gathered) {
  for (uint32_t i = d->given; i < d->slots.count; i++) {
    if (earlier[i].kind == ARGUMENT_PACK)
      d->slots.items[i] = earlier[i];
    else if (gathered[i].count)
      d->slots.items[i] = (TemplateArgument){ARGUMENT_PACK, .pack = gathered[i]};
  }
}

// The pattern may be shorter, if the template has defaults for the rest.
static bool match_list(Deduction *d, TemplateArguments patterns, TemplateArguments actual, bool may_be_shorter) {
  for (uint32_t i = 0; i < patterns.count; i++) {
    TemplateArgument pattern = patterns.items[i], *earlier;
    if (pattern.type->kind != TYPE_EXPANSION) {
      if (i == actual.count || actual.items[i].type->kind == TYPE_EXPANSION ||
          !match_argument(d, &pattern, &actual.items[i]))
        return false;
      continue;
    }
    pattern.type = pattern.type->target;
    TemplateArguments *gathered = begin_expansion(d, &earlier);
    for (; i < actual.count; i++) {
      TemplateArgument element = actual.items[i];
      if (element.type->kind == TYPE_EXPANSION) element.type = element.type->target;
      if (!match_argument(d, &pattern, &element)) return false;
      gather_round(d, gathered);
    }
    end_expansion(d, earlier, gathered);
    return true;
  }
  return may_be_shorter || patterns.count == actual.count;
}

static bool match_specialization(Deduction *d, Type *pattern, Type *actual) {
  Checker *c = d->c;
  Class *class = actual->kind == TYPE_CLASS ? actual->class : NULL;
  Template *template = class ? class->template : actual->template;
  TemplateArgument argument = {ARGUMENT_TEMPLATE, basic_type(c, TYPE_VOID), .template = template};
  if (template && (pattern->template->kind == TEMPLATE_PARAMETER || pattern->template == template)) {
    Deduction trial = *d;
    trial.slots.items = arena_copy(c->arena, d->slots.items, d->slots.count * sizeof argument);
    trial.is_exact = true;
    if ((pattern->template == template || set_slot(&trial, pattern->template->index, argument)) &&
        match_list(&trial, pattern->arguments, class ? flatten_arguments(c, class->arguments) : actual->arguments,
                   class)) {
      d->slots = trial.slots;
      return true;
    }
  }
  if (!class || d->is_exact || !is_complete(c, actual, (Span){0})) return false;
  VEC_EACH (base, class->bases) {
    if (match_specialization(d, pattern, base->class->type)) return true;
  }
  return false;
}

static bool match(Deduction *d, Type *pattern, Type *actual) {
  Checker *c = d->c;
  if (!pattern->is_dependent) return !d->is_exact || pattern == actual;
  if (pattern->kind == TYPE_DEPENDENT) return true;
  if (pattern->kind == TYPE_PARAMETER) {
    if (actual->kind == TYPE_MEMBER) return false;
    if (d->is_exact && (pattern->qualifiers & ~actual->qualifiers)) return false;
    return set_slot(d, pattern->count,
                    (TemplateArgument){ARGUMENT_TYPE, .type = without_qualifiers(c, actual, pattern->qualifiers)});
  }
  if (d->is_exact && pattern->kind != TYPE_ARRAY && pattern->qualifiers != actual->qualifiers) return false;
  if (pattern->kind == TYPE_SPECIALIZATION) return match_specialization(d, pattern, actual);
  if (pattern->kind != actual->kind || !match(d, pattern->target, actual->target)) return false;
  if (pattern->kind == TYPE_MEMBER) return match(d, pattern->owner, actual->owner);
  if (pattern->kind == TYPE_FUNCTION)
    return pattern->count == actual->count &&
           match_list(d, as_arguments(c, pattern->parameters), as_arguments(c, actual->parameters), false);
  if (pattern->kind != TYPE_ARRAY) return true;
  if (pattern->is_unbounded != actual->is_unbounded || actual->length) return false;
  TemplateArgument count = {ARGUMENT_VALUE,
                            actual->count_pattern ? actual->count_pattern : basic_type(c, TYPE_UNSIGNED_LONG),
                            .value = (int64_t)actual->count};
  if (!pattern->count_pattern) return pattern->count == actual->count;
  return pattern->count_pattern->kind != TYPE_PARAMETER || set_slot(d, pattern->count_pattern->count, count);
}

// ---- Calls

// Whether it names a parameter that is still to be deduced.
static bool is_open(const Deduction *d, const Type *pattern) {
  if (!pattern || !pattern->is_dependent) return false;
  if (pattern->kind == TYPE_PARAMETER) return pattern->count >= d->given;
  bool is_any_open = is_open(d, pattern->target) || is_open(d, pattern->count_pattern) || is_open(d, pattern->owner);
  VEC_EACH (parameter, pattern->parameters) is_any_open |= is_open(d, *parameter);
  VEC_EACH (argument, pattern->arguments) is_any_open |= is_open(d, argument->type);
  return is_any_open || (pattern->template && pattern->template->kind == TEMPLATE_PARAMETER);
}

static bool match_operand(Deduction *d, Type *pattern, Expr *operand) {
  Checker *c = d->c;
  Type *actual = operand->type, *target = referred(pattern);
  if (!is_open(d, pattern)) return true;
  if (operand->kind == EXPR_BRACES) {
    Type *element = target->kind == TYPE_ARRAY ? target->target : initializer_list_element(target);
    VEC_EACH (item, operand->arguments) {
      if (element && !match_operand(d, element, *item)) return false;
    }
    TemplateArgument count = {ARGUMENT_VALUE, basic_type(c, TYPE_UNSIGNED_LONG), .value = operand->arguments.count};
    return !target->count_pattern || target->count_pattern->kind != TYPE_PARAMETER ||
           set_slot(d, target->count_pattern->count, count);
  }
  if (operand->kind == EXPR_NAME) {
    Function *function = choose_by_type(c, operand->found, NULL);
    if (!function || function->has_this) return true;
    actual = function->type;
  }
  if (!type_is_reference(pattern)) return match(d, pattern, decayed(c, actual));
  bool forwards = pattern->kind == TYPE_RVALUE_REFERENCE && target->kind == TYPE_PARAMETER && !target->qualifiers;
  return match(d, target,
               forwards && (is_lvalue(operand) || operand->kind == EXPR_NAME) ? reference_to(c, actual, TYPE_REFERENCE)
                                                                              : actual);
}

static bool match_operands(Deduction *d, Types parameters, Exprs operands) {
  for (uint32_t i = 0; i < parameters.count && i < operands.count; i++) {
    Type *pattern = parameters.items[i];
    if (pattern->kind != TYPE_EXPANSION) {
      if (!match_operand(d, pattern, operands.items[i])) return false;
      continue;
    }
    TemplateArgument *earlier;
    TemplateArguments *gathered = begin_expansion(d, &earlier);
    for (; i < operands.count; i++) {
      if (!match_operand(d, pattern->target, operands.items[i])) return false;
      gather_round(d, gathered);
    }
    end_expansion(d, earlier, gathered);
  }
  return true;
}

static bool is_settled(const Deduction *d) {
  if (d->slots.count > d->template->parameters.count) return false;
  for (uint32_t i = 0; i < d->slots.count; i++) {
    const TemplateParameter *parameter = &d->template->parameters.items[i];
    const TemplateArgument *slot = &d->slots.items[i];
    if (slot->kind == ARGUMENT_NONE ? !parameter->is_pack && range_is_empty(parameter->fallback)
                                    : slot->type && is_unknown_type(slot->type))
      return false;
  }
  return true;
}

Function *deduce_call(Checker *c, Function *pattern, const Found *name, Exprs arguments, Span span) {
  if (pattern->details->forwards_to) {
    Function *instance = deduce_call(c, pattern->details->forwards_to, name, arguments, span);
    Class *heir = pattern->details->class;
    Type *first = instance && arguments.count == 1 ? arguments.items[0]->type : NULL;
    bool copies = first && base_distance(c, first, instance->details->class->type, NULL) >= 0;
    return instance && !copies ? inherited_constructor(c, heir, instance) : NULL;
  }
  Types parameters = pattern->type->parameters;
  bool expands = false;
  VEC_EACH (parameter, parameters) expands |= (*parameter)->kind == TYPE_EXPANSION;
  if (arguments.count + expands < required_arguments(pattern) && !expands) return NULL;
  if (arguments.count > parameters.count && !expands && !pattern->type->is_variadic) return NULL;
  Deduction d = begin_deduction(c, pattern->details->template, name);
  return match_operands(&d, parameters, arguments) && is_settled(&d)
             ? instantiate_function(c, pattern->details->template, d.slots, span)
             : NULL;
}

void explain_deduction(Checker *c, Function *pattern, const Found *name, Exprs arguments) {
  const Template *template = pattern->details->template;
  Deduction d = begin_deduction(c, pattern->details->template, name);
  bool matches = match_operands(&d, pattern->type->parameters, arguments);
  for (uint32_t i = 0; i < template->parameters.count; i++) {
    const TemplateParameter *parameter = &template->parameters.items[i];
    if (!parameter->name) continue;
    if (d.disputed == i + 1 && d.rival.kind == ARGUMENT_TYPE && d.slots.items[i].type)
      return suggest(c, "%s would have to be both '%s' and '%s': give the arguments one type, or name it, as in %s<%s>",
                     parameter->name->text, show_type(c, d.slots.items[i].type), show_type(c, d.rival.type),
                     pattern->name, show_type(c, d.slots.items[i].type));
    if (matches && arguments.count >= required_arguments(pattern) && !d.slots.items[i].kind && !parameter->is_pack &&
        range_is_empty(parameter->fallback))
      return suggest(c, "no argument shows what %s is: give it, as in %s<...>", parameter->name->text, pattern->name);
  }
}

Function *deduce_signature(Checker *c, Function *pattern, const Found *name, Type *type, Span span) {
  Deduction d = begin_deduction(c, pattern->details->template, name);
  if (type && is_open(&d, pattern->type) && !match(&d, pattern->type, type)) return NULL;
  return is_settled(&d) ? instantiate_function(c, pattern->details->template, d.slots, span) : NULL;
}

bool match_arguments(Checker *c, Template *template, TemplateArguments patterns, TemplateArguments actual,
                     TemplateArguments *deduced) {
  Deduction d = begin_deduction(c, template, NULL);
  d.is_exact = true;
  bool matches = match_list(&d, patterns, actual, true);
  *deduced = d.slots;
  return matches;
}

bool match_type(Checker *c, Template *template, Type *pattern, Type *actual, TemplateArguments *deduced) {
  Deduction d = begin_deduction(c, template, NULL);
  bool matches = match(&d, pattern, actual);
  *deduced = d.slots;
  return matches;
}

// ---- auto

static Type *replace_auto(Checker *c, Type *type, Type *replacement) {
  if (type->kind == TYPE_AUTO) return qualified(c, replacement, type->qualifiers);
  Type *target = replace_auto(c, type->target, replacement);
  if (type_is_reference(type)) return reference_to(c, target, type->kind);
  if (type->kind == TYPE_POINTER) return qualified(c, pointer_to(c, target), type->qualifiers);
  Type contents = *type;
  contents.target = target;
  return intern_type(c, contents);
}

Type *deduce_auto(Checker *c, Type *type, Expr *initializer) {
  if (type->unqualified == c->decltype_auto) return decltype_of(c, initializer);
  if (initializer->kind == EXPR_BRACES && initializer->arguments.count) {
    Expr *first = initializer->arguments.items[0];
    if (initializer->is_direct && initializer->arguments.count == 1) return deduce_auto(c, type, first);
    return replace_auto(c, type, initializer_list_of(c, deduce_auto(c, basic_type(c, TYPE_AUTO), first), first->span));
  }
  if (initializer->kind >= EXPR_NAME &&
      !(initializer->kind == EXPR_NAME && choose_by_type(c, initializer->found, NULL)))
    initializer = rvalue(c, initializer);
  if (is_error(initializer)) return basic_type(c, TYPE_ERROR);
  TemplateParameter parameter = {0};
  TemplateArgument slot = {0};
  Deduction d = {c, &(Template){.parameters = {&parameter, 1, 1}}, .slots = {&slot, 1, 1}};
  Type *pattern = replace_auto(c, type->unqualified, intern_type(c, (Type){TYPE_PARAMETER, .name = "T"}));
  if (match_operand(&d, pattern, initializer) && slot.type) return replace_auto(c, type, slot.type);
  return error_at(c, initializer->span, "%s is a '%s', which does not fit '%s'", show_expr(c, initializer),
                  show_type(c, initializer->type), show_type(c, type))
      ->type;
}

// ---- Class templates named without arguments: each constructor is tried as a function template.

static bool deduce_from_constructor(Checker *c, Template *template, Range parameters, Exprs arguments, Deduction *d) {
  bool failed = false;
  Context outer = enter_context(c, bind_placeholders(c, template), (Span){0});
  c->at.in_pattern = c->at.is_unevaluated = true;
  c->at.failed = &failed;
  Types types = {0};
  bool is_short = false, expands = false;
  for (Range rest = parameters; rest.begin < rest.end; rest.begin = skip_element(c, rest) + 1) {
    Range parameter = {rest.begin, rest.begin};
    while (parameter.end < skip_element(c, rest) && kind_at(c, parameter.end) != '=')
      parameter.end = skip_term(c, parameter.end);
    open_scope(c, SCOPE_FUNCTION);
    Type *type = parse_parameter(c, parameter);
    expands |= type->kind == TYPE_EXPANSION;
    is_short |= !expands && types.count >= arguments.count && kind_at(c, parameter.end) != '=';
    VEC_PUSH(c->arena, types, type);
  }
  c->at = outer;
  *d = begin_deduction(c, template, NULL);
  return !is_short && (expands || arguments.count <= types.count) && match_operands(d, types, arguments) &&
         is_settled(d);
}

static bool deduce_from_constructors(Checker *c, Template *template, Exprs arguments, Deduction *d, bool *is_partial) {
  Outline whole = outline_declaration(c, template->tokens);
  for (Range rest = range_inside(whole.tag_body); whole.tag_body.end && rest.begin < rest.end;) {
    Outline member = outline_declaration(c, rest);
    rest.begin = member.end;
    *is_partial |= member.name == template->name && member.is_template;
    if (member.name != template->name || !member.is_function || member.is_template ||
        kind_at(c, member.name_at + 1) != '(')
      continue;
    if (deduce_from_constructor(c, template, range_inside(brackets_at(c, member.name_at + 1)), arguments, d))
      return true;
  }
  return false;
}

Type *deduce_class(Checker *c, Template *template, Exprs arguments, Span span) {
  if (any_error(arguments)) return basic_type(c, TYPE_ERROR);
  Expr *first = arguments.count == 1 ? arguments.items[0] : NULL;
  if (first && is_class(first) && first->type->class->template == template) return first->type->unqualified;
  Call call = {span, .arguments = first && first->kind == EXPR_BRACES ? first->arguments : arguments};
  Function *guide = choose_overload(c, template->guides, &call);
  if (guide && guide->type->target->kind == TYPE_CLASS) return guide->type->target;
  Deduction d = begin_deduction(c, template, NULL);
  bool is_partial = false; // some constructors have not been tried
  bool is_deduced =
      template->kind == TEMPLATE_CLASS && (deduce_from_constructors(c, template, arguments, &d, &is_partial) ||
                                           (first && first->kind == EXPR_BRACES &&
                                            deduce_from_constructors(c, template, first->arguments, &d, &is_partial)));
  if (!is_deduced) d = begin_deduction(c, template, NULL);
  if (!is_settled(&d)) {
    if (is_partial && arguments.count && !template->scope->is_built_in)
      unsupported_at(c, span, "working out a class's arguments from a constructor template is not supported");
    else
      error_at(c, span, "'%s' is a template, and its arguments cannot be worked out here", template->name->text);
    suggest(c, "give them, as in %s<float>", template->name->text);
    return basic_type(c, TYPE_ERROR);
  }
  while (d.slots.count && VEC_LAST(d.slots).kind == ARGUMENT_NONE) d.slots.count--;
  return bind_arguments(c, template, &d.slots, span)
             ? instantiate_type(c, template, flatten_arguments(c, d.slots), span)
             : basic_type(c, TYPE_ERROR);
}
