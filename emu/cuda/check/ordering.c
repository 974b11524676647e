// Which of two templates is the more specialized.
#include "cuda/check/declarations.h"

// The parameters by which two function templates are compared, without references and qualifiers.
static TemplateArguments ordering_types(Checker *c, const Function *function, const Function *other, uint32_t count) {
  TemplateArguments types = as_arguments(c, function->type->parameters);
  if (!function->details->class && other->details->class && types.count) types.items++, types.count--;
  if (function->details->class || other->details->class)
    count -= count && count != UINT32_MAX && other->role != ROLE_CONSTRUCTOR;
  while (types.count > count && VEC_LAST(types).type->kind != TYPE_EXPANSION) types.count--;
  VEC_EACH (argument, types) {
    Type *type = argument->type;
    argument->type = type->kind == TYPE_EXPANSION
                         ? intern_type(c, (Type){TYPE_EXPANSION, .target = referred(type->target)->unqualified})
                         : referred(type)->unqualified;
  }
  return types;
}

// Whether `general` accepts all that `special` does.
static bool covers(Checker *c, Template *general, Template *special, uint32_t count) {
  TemplateArguments deduced, patterns = general->pattern, actual = special->pattern;
  if (general->function) {
    patterns = ordering_types(c, general->function, special->function, count);
    actual = ordering_types(c, special->function, general->function, count);
    for (uint32_t i = 0; i < MIN(patterns.count, actual.count); i++)
      if (!patterns.items[i].type->is_dependent && !actual.items[i].type->is_dependent)
        patterns.items[i] = actual.items[i];
  }
  return match_arguments(c, general, patterns, actual, &deduced);
}

// Between equals: no pack beats a pack, `const T &` beats `T &`, and `T &` beats `T &&`.
static int strictness(const Template *template) {
  int score = 0;
  if (template->function)
    VEC_EACH (parameter, template->function->type->parameters) {
      const Type *type = *parameter;
      score += type->kind == TYPE_EXPANSION   ? -1000
               : type->kind == TYPE_REFERENCE ? 1 + __builtin_popcount(type->target->qualifiers)
                                              : 0;
    }
  return score;
}

bool is_more_specialized(Checker *c, Template *left, Template *right, uint32_t count) {
  if (!left->parameters.count || !right->parameters.count) return !left->parameters.count;
  return covers(c, right, left, count) && (!covers(c, left, right, count) || strictness(left) > strictness(right));
}
