// Choosing among functions of one name.
#include "cuda/check/declarations.h"
#include <string.h>

typedef struct Candidate {
  Function *function;
  Conversion *conversions; // the object's first, if the call has one
} Candidate;

int compare_conversions(Conversion left, Conversion right) {
  if (left.is_list != right.is_list && left.rank != RANK_NONE && right.rank != RANK_NONE)
    return right.is_list - left.is_list;
  if (left.rank != right.rank) return (int)left.rank - (int)right.rank;
  if (left.via != right.via) return 0;
  if (left.detail != right.detail) return left.detail - right.detail;
  return left.binding && right.binding ? left.binding - right.binding : 0;
}

uint32_t required_arguments(const Function *function) {
  uint32_t count = function->type->parameters.count;
  while (count && count <= function->details->defaults.count && function->details->defaults.items[count - 1]) count--;
  return count;
}

bool copies_by_value(const Function *function) {
  return function->role == ROLE_CONSTRUCTOR && function->type->parameters.count && required_arguments(function) <= 1 &&
         function->type->parameters.items[0] == function->details->class->type;
}

static Conversion rank_object(Checker *c, const Function *function, const Call *call) {
  Expr *object = call->object;
  if (!function->has_this) return (Conversion){RANK_EXACT, .via = function};
  uint8_t category = function->this_category;
  bool suits = !(object->type->qualifiers & ~function->this_qualifiers & QUALIFIER_CONST) &&
               (category != ONLY_RVALUE || !is_lvalue(object)) &&
               (category != ONLY_LVALUE || is_lvalue(object) || function->this_qualifiers);
  int binding =
      1 + __builtin_popcount(function->this_qualifiers) + (category != ONLY_RVALUE && !is_lvalue(object) ? 4 : 0);
  // Being a base's member counts only against an operator that is not a member.
  int distance = call->is_operator ? MAX(base_distance(c, object->type, function->details->class->type, NULL), 0) : 0;
  return (Conversion){!suits ? RANK_NONE : distance ? RANK_CONVERSION : RANK_EXACT, 2 * distance, .binding = binding};
}

static bool is_viable(Checker *c, Candidate *candidate, const Call *call, Exprs operands, uint32_t slots) {
  Function *function = candidate->function;
  Exprs arguments = call->is_operator && !function->details->class ? operands : call->arguments;
  if (call->no_explicit && function->details->is_explicit) return false;
  if (function->details->template)
    function = candidate->function = deduce_call(c, function, call->name, arguments, call->span);
  else if (call->name && call->name->has_arguments)
    return false;
  if (!function) return false;
  Types parameters = function->type->parameters;
  if (arguments.count < required_arguments(function) ||
      (arguments.count > parameters.count && !function->type->is_variadic))
    return false;

  if (copies_by_value(function)) return false;

  Conversion *conversions = candidate->conversions;
  if (slots > arguments.count && (*conversions++ = rank_object(c, function, call)).rank == RANK_NONE) return false;
  bool copies = function->details->special == SPECIAL_COPY || function->details->special == SPECIAL_MOVE;
  bool allow_user = !call->no_user_conversion && !(copies && call->no_user_copy);
  for (uint32_t i = 0; i < arguments.count; i++) {
    conversions[i] = i < parameters.count ? rank_conversion(c, arguments.items[i], parameters.items[i], allow_user)
                                          : (Conversion){.rank = RANK_ELLIPSIS};
    if (conversions[i].rank == RANK_NONE) return false;
  }
  return true;
}

static bool serves_here(const Checker *c, const Function *function) {
  return function->device_version || function->is_kernel || (function->sides & current_sides(c)) == current_sides(c);
}

static bool is_better(Checker *c, const Candidate *left, const Candidate *right, uint32_t slots) {
  bool wins = false;
  for (uint32_t i = 0; i < slots; i++) {
    int order = compare_conversions(left->conversions[i], right->conversions[i]);
    if (order > 0) return false;
    wins |= order < 0;
  }
  if (wins) return true;
  const FunctionDetails *a = left->function->details, *b = right->function->details;
  // A user's function may have the signature of one of ours: it stands in for it, on the sides that it has.
  bool is_users_against_ours = a->is_built_in != b->is_built_in;
  if (is_users_against_ours && serves_here(c, left->function) != serves_here(c, right->function))
    return serves_here(c, left->function);
  if (!a->instance_of != !b->instance_of) return !a->instance_of;
  if (a->instance_of && is_more_specialized(c, a->instance_of, b->instance_of, slots)) return true;
  if (a->instance_of && is_more_specialized(c, b->instance_of, a->instance_of, slots)) return false;
  if (is_users_against_ours) return !a->is_built_in;
  if (a->class && b->class && a->class != b->class) return base_distance(c, a->class->type, b->class->type, NULL) > 0;
  if (!a->forwards_to != !b->forwards_to) return !a->forwards_to;
  return a->is_built_in && serves_here(c, left->function) && !serves_here(c, right->function);
}

Function *choose_overload(Checker *c, Functions functions, Call *call) {
  uint32_t slots = call->arguments.count + (call->object != NULL);
  Exprs operands = call->is_operator
                       ? expr_list(c, call->object, call->arguments.count ? call->arguments.items[0] : NULL)
                       : call->arguments;
  VEC(Candidate) viable = {0};
  Conversion *spare = NULL;
  call->is_ambiguous = false;
  VEC_EACH (function, functions) {
    Candidate candidate = {*function, spare ? spare : NEW_ARRAY(c->arena, Conversion, slots + 1)};
    spare = is_viable(c, &candidate, call, operands, slots) ? NULL : candidate.conversions;
    if (!spare) VEC_PUSH(c->arena, viable, candidate);
  }
  if (!viable.count) return NULL;
  Candidate *best = viable.items;
  VEC_EACH (other, viable) {
    if (other != best && is_better(c, other, best, slots)) best = other;
  }
  VEC_EACH (other, viable) {
    if (other == best || other->function == best->function || is_better(c, best, other, slots)) continue;
    call->is_ambiguous = true;
    call->rivals[0] = best->function;
    call->rivals[1] = other->function;
    return NULL;
  }
  return best->function;
}

// The user's own are shown where they stand. Ours are listed, as far as they take this many arguments.
static void list_candidates(Checker *c, Functions candidates, const Call *call) {
  enum { MOST_SHOWN = 8 };
  Text ours = {.arena = c->arena};
  int shown = 0;
  for (int pass = 0; pass < 2 && !shown; pass++)
    VEC_EACH (candidate, candidates) {
      const Function *function = *candidate;
      bool fits = call->arguments.count >= required_arguments(function) &&
                  call->arguments.count <= function->type->parameters.count;
      if (function->details->special > SPECIAL_DEFAULT || (!fits && !pass) || shown++ >= MOST_SHOWN) continue;
      if (function->details->is_built_in)
        text_format(&ours, "%s%s", ours.length ? "; " : "", show_function(c, function));
      else
        note_at(c, function->span, "there is %s", show_function(c, function));
    }
  if (ours.length) suggest(c, "it can be called as %s%s", ours.chars, shown > MOST_SHOWN ? "; ..." : "");
}

// cudaMalloc(pointer, ...) and atomicAdd(total, ...) want the address of their first argument.
static void explain_missing_address(Checker *c, const char *name, const Expr *first) {
  bool allocates = strncmp(name, "cuda", 4) == 0 && strstr(name, "lloc");
  const char *text = show_expr(c, first);
  if (*text != '\'' || !is_lvalue(first)) return;
  if ((allocates && first->type->kind == TYPE_POINTER) ||
      (strncmp(name, "atomic", 6) == 0 && type_is_arithmetic(first->type)))
    suggest(c, "%s changes its first argument, so it needs its address: &%.*s", name, (int)strlen(text) - 2, text + 1);
}

Expr *report_overloads(Checker *c, Functions candidates, Call *call, const char *name) {
  if (c->at.failed) return error_at(c, call->span, "no function suits");
  if (call->name)
    VEC_EACH (argument, call->name->arguments) { // a variable, where a constant was probably needed
      if (argument->written && type_is_arithmetic(argument->type))
        return report_not_constant(c, argument->written, "a template's argument");
    }
  const char *given = show_types(c, call->arguments);
  if (call->is_ambiguous) {
    Expr *error = error_at(c, call->span, "the arguments %s suit both %s and %s equally well", given,
                           show_function(c, call->rivals[0]), show_function(c, call->rivals[1]));
    suggest(c, "cast the arguments to the types of the one that you mean");
    return error;
  }
  const Function *first = candidates.count ? candidates.items[0] : NULL;
  bool constructs = first && first->role == ROLE_CONSTRUCTOR;
  Expr *error = error_at(c, call->span, "no %s '%s' takes the arguments %s",
                         constructs ? "constructor of" : "version of", name, given);
  list_candidates(c, candidates, call);
  if (candidates.count == 1 && first->details->template)
    explain_deduction(c, candidates.items[0], call->name, call->arguments);
  if (first && first->details->is_built_in && call->arguments.count)
    explain_missing_address(c, name, call->arguments.items[0]);
  VEC_EACH (argument, call->arguments) explain_index_vector(c, *argument);
  return error;
}

Function *choose_by_type(Checker *c, const Found *found, Type *wanted) {
  if (!found->symbol) return NULL;
  Function *chosen = NULL;
  bool is_ambiguous = false;
  const Type *member = wanted && wanted->kind == TYPE_MEMBER ? wanted->target : NULL;
  if (member) {
    if (member->kind != TYPE_FUNCTION) return NULL;
    Type plain = *member;
    plain.count = 0;
    wanted = intern_type(c, plain);
  }
  VEC_EACH (candidate, found->symbol->functions) {
    Function *function = *candidate;
    if (function->details->template)
      function = deduce_signature(c, function, found, wanted, found->span);
    else if (found->has_arguments)
      continue;
    if (!function || (wanted && function->type != wanted) || (member && member->count != function->this_qualifiers))
      continue;
    if (chosen && wanted && chosen->pattern &&
        (!function->pattern ||
         is_more_specialized(c, function->details->instance_of, chosen->details->instance_of, UINT32_MAX)))
      chosen = NULL;
    // The user's own comes first, and stands for itself among ours.
    is_ambiguous |= chosen && !wanted && chosen->details->is_built_in == function->details->is_built_in;
    if (!chosen) chosen = function;
    if (!wanted && !chosen->details->is_built_in && function->details->is_built_in) break;
  }
  return is_ambiguous ? NULL : chosen;
}

Function *only_plausible(Functions candidates, const Found *name, uint32_t argument_count) {
  Function *only = NULL;
  VEC_EACH (candidate, candidates) {
    const Function *function = *candidate;
    if (argument_count < required_arguments(function) || argument_count > function->type->parameters.count) continue;
    if (only || function->details->template || name->has_arguments) return NULL;
    only = *candidate;
  }
  return only;
}
