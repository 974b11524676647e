// new and delete. An array whose elements have destructors keeps their count just before its start.
#include "cuda/check/declarations.h"

// `type` is null to pass over a class's own.
static Found *find_operator(Checker *c, const char *name, Type *type, Span span) {
  Found *found = NEW(c->arena, Found);
  *found = (Found){intern(c, name), span, .qualifier = c->at.scope->is_built_in ? c->library : c->global};
  const Class *class = type ? innermost_element(type)->class : NULL;
  if (class) found->symbol = lookup_in(c, class->scope, found->name, LOOKUP_ANY);
  if (!found->symbol) found->symbol = lookup_in(c, found->qualifier, found->name, LOOKUP_ANY);
  return found;
}

static bool is_own(const Found *found) { return found->symbol && found->symbol->scope->class; }

static bool takes_size(const Found *release) {
  if (!is_own(release)) return false;
  VEC_EACH (function, release->symbol->functions) {
    if ((*function)->type->parameters.count == 1) return false;
  }
  return true;
}

static Expr *call_release(Checker *c, Found *release, Expr *memory, Expr *bytes) {
  memory = scalar_cast(c, memory, pointer_to(c, basic_type(c, TYPE_VOID)));
  return check_call(c, check_name(c, release), expr_list(c, memory, takes_size(release) ? bytes : NULL), release->span);
}

Function *release_function(Checker *c, Class *class) {
  Found *release = find_operator(c, "operator delete", class->type, class->span);
  if (!is_own(release) || !class->details->destructor->details->is_virtual) return NULL;
  Function *function = generated_procedure(c, "__release", class->span);
  function->type = with_this(c, function->type, pointer_to(c, basic_type(c, TYPE_VOID)));
  function->sides = release->symbol->functions.items[0]->sides;
  Context outer = begin_generated_body(c, function);
  c->at.scope = class->scope; // the operator may be private
  Expr *memory = loaded(c, variable_expr(c, function->parameters.items[0], class->span));
  add_stmt(c, function->body,
           expression_stmt(c, call_release(c, release, memory, size_of(c, class->type, class->span))));
  c->at = outer;
  return function;
}

static int64_t header_size(Checker *c, Type *element, Span span) {
  bool is_counted =
      !is_trivial(element, SPECIAL_DESTROY) || takes_size(find_operator(c, "operator delete[]", element, span));
  return is_counted ? MAX(8, type_align(element)) : 0;
}

static Expr *stored_count(Checker *c, Expr *start) {
  Expr *words = scalar_cast(c, start, pointer_to(c, basic_type(c, TYPE_UNSIGNED_LONG)));
  return dereference(c, pointer_add(c, words, long_expr(c, -1, start->span), 8, start->span), start->span);
}

void destroy_on_throw(Checker *c, ElementLoop loop, Expr *start, Expr *count) {
  if (!unwound_object(c, start->type->target, start->span)) return;
  Stmt *cleanup = new_stmt(c, STMT_CLEANUP, start->span, destroy_elements(c, start, count));
  cleanup->only_on_throw = true;
  add_stmt(c, loop.block, cleanup);
}

Expr *initialize_elements(Checker *c, Expr *start, Expr *count, const Exprs *initializer, Span span) {
  Type *element = start->type->target;
  Expr *listed = NULL, *length = long_expr(c, 0, span), *rest = start;
  if (initializer && initializer->count) {
    listed =
        coerce(c, initializer->items[0], intern_type(c, (Type){TYPE_ARRAY, .target = element, .is_unbounded = true}));
    if (is_error(listed)) return listed;
    length = long_expr(c, (int64_t)listed->type->count, span);
    listed = initialize_expr(c, dereference(c, scalar_cast(c, start, pointer_to(c, listed->type)), span), listed);
    rest = check_binary(c, '+', start, length);
    count = check_binary(c, '-', count, length);
  }
  Expr *value = initializer ? zero_value(c, element, span) : default_value(c, element, span);
  if (!value || is_error(value)) return value;
  ElementLoop loop = begin_element_loop(c, rest, count, false);
  destroy_on_throw(c, loop, start, check_binary(c, '+', loop.index, length));
  return sequence(c, listed, end_element_loop(c, loop, initialize_expr(c, loop.element, value)));
}

Expr *destroy_elements(Checker *c, Expr *start, Expr *count) {
  if (is_trivial(start->type->target, SPECIAL_DESTROY)) return NULL;
  ElementLoop loop = begin_element_loop(c, start, count, true);
  return end_element_loop(c, loop, destroy(c, loop.element));
}

// One use of `new`.
typedef struct Allocation {
  Type *owner; // whose operators serve, or null
  Exprs placement;
  Expr *bytes, *memory;
  Span span;
} Allocation;

static Expr *call_placed(Checker *c, const Allocation *a, Found *function, Expr *first) {
  Exprs arguments = expr_list(c, first, NULL);
  VEC_EACH (argument, a->placement) VEC_PUSH(c->arena, arguments, *argument);
  return check_call(c, check_name(c, function), arguments, a->span);
}

static Expr *allocate(Checker *c, const Allocation *a, const char *name, Type *type) {
  return scalar_cast(c, call_placed(c, a, find_operator(c, name, a->owner, a->span), a->bytes), pointer_to(c, type));
}

// If `building` throws, the memory goes back to the program's own operator delete, where one suits. A temporary holds
// the pointer until then, and is cleared afterwards.
static Expr *release_on_throw(Checker *c, const Allocation *a, const char *name, Expr *building) {
  Found *release = find_operator(c, name, a->owner, a->span);
  bool is_users = false, has_effects = false, failed = false, *outer = c->at.failed;
  if (release->symbol)
    VEC_EACH (function, release->symbol->functions) is_users |= !(*function)->details->is_built_in;
  if (!is_users || !building || current_sides(c) != ON_HOST) return building;
  Expr *pending = materialize(c, scalar_cast(c, a->memory, pointer_to(c, basic_type(c, TYPE_VOID))));
  Expr *place = variable_expr(c, pending->variable, a->span);
  VEC_EACH (argument, a->placement) has_effects |= (*argument)->has_effects;
  c->at.failed = &failed;
  Expr *call =
      a->placement.count ? call_placed(c, a, release, place) : call_release(c, release, loaded(c, place), a->bytes);
  c->at.failed = outer;
  if (failed) return building;
  if (has_effects) return unsupported_at(c, a->span, "a placement with side effects is not supported here");
  pending->variable->cleanup =
      conditional_expr(c, condition(c, place), discarded(c, call), nothing(c, a->span), a->span);
  return sequence(c, sequence(c, pending, building),
                  assign_expr(c, EXPR_ASSIGN, place, integer_expr(c, place->type, 0, a->span), a->span));
}

// `new (buffer) T`, as against `new (std::nothrow) T`, which is deleted as any other.
static bool is_in_place(Checker *c, Exprs placement) {
  return placement.count == 1 && decayed(c, placement.items[0]->type)->kind == TYPE_POINTER;
}

// The pointer is null where std::nothrow has met a failure, and then nothing is built.
static Expr *unless_null(Checker *c, Exprs placement, Expr *pointer, Expr *built) {
  if (!placement.count || is_in_place(c, placement)) return built;
  return conditional_expr(c, condition(c, pointer), built, pointer, built->span);
}

static Expr *new_array(Checker *c, Allocation a, Type *type, Exprs *initializer) {
  Span span = a.span;
  Type *element = type->target, *size = basic_type(c, TYPE_UNSIGNED_LONG);
  if (is_variably_sized(element)) {
    Expr *error = error_at(c, span, "with 'new', only an array's first length may be unknown until the program runs");
    suggest(c, "allocate rows * columns elements, and index them as a[row * columns + column]");
    return error;
  }
  if (type->is_unbounded && !(initializer && initializer->count)) return error_at(c, span, "this array needs a length");
  uint64_t fixed = type->is_unbounded ? initializer->items[0]->arguments.count : type->count;
  Expr *setup = NULL,
       *count = hold(c, type->length ? scalar_cast(c, type->length, size) : integer_expr(c, size, fixed, span), &setup);
  Expr *header = integer_expr(c, size, is_in_place(c, a.placement) ? 0 : (uint64_t)header_size(c, element, span), span);
  a.bytes = check_binary(c, '*', count, size_of(c, element, span));
  if (header->bits) a.bytes = check_binary(c, '+', a.bytes, header);
  Expr *start = allocate(c, &a, "operator new[]", element);
  if (is_error(start)) return start;
  a.memory = hold(c, start, &setup);
  start = header->bits ? pointer_add(c, a.memory, header, 1, span) : a.memory;
  Expr *building = initialize_elements(c, start, count, initializer, span);
  Expr *built = sequence(c, release_on_throw(c, &a, "operator delete[]", building), start);
  if (header->bits) built = sequence(c, initialize_expr(c, stored_count(c, start), count), built);
  return sequence(c, setup, unless_null(c, a.placement, a.memory, built));
}

Expr *check_new(Checker *c, bool is_global, Exprs placement, Type *type, Exprs *initializer, Span span) {
  if (any_error(placement) || (initializer && any_error(*initializer))) return error_expr(c, span);
  if (holds_auto(type) && initializer && initializer->count == 1) type = deduce_auto(c, type, initializer->items[0]);
  if (!require_complete(c, type->kind == TYPE_ARRAY ? type->target : type, span, "a new object") ||
      !check_concrete(c, type, span))
    return error_expr(c, span);
  is_global |= placement.count && c->at.scope->is_built_in; // our containers mean the plain one
  Allocation a = {is_global ? NULL : type, placement, .span = span};
  if (type->kind == TYPE_ARRAY) return new_array(c, a, type, initializer);
  a.bytes = size_of(c, type, span);
  Expr *value = initializer ? construct(c, type, *initializer, span) : default_value(c, type, span);
  Expr *pointer = allocate(c, &a, "operator new", type), *setup = NULL;
  if (!value || is_error(pointer)) return pointer;
  if (is_error(value)) return value;
  pointer = a.memory = hold(c, pointer, &setup);
  Expr *building = initialize_expr(c, dereference(c, pointer, span), value);
  Expr *built = sequence(c, release_on_throw(c, &a, "operator delete", building), pointer);
  return sequence(c, setup, unless_null(c, placement, pointer, built));
}

Expr *check_delete(Checker *c, bool is_global, Expr *pointer, bool is_array, Span span) {
  pointer = scalar_operand(c, pointer);
  if (is_error(pointer)) return pointer;
  if (pointer->type->kind != TYPE_POINTER)
    return error_at(c, span, "only a pointer can be deleted, and %s is a '%s'", show_expr(c, pointer),
                    show_type(c, pointer->type));
  Type *type = pointer->type->target->unqualified;
  bool is_known = is_complete(c, type, span);
  Found *release = find_operator(c, is_array ? "operator delete[]" : "operator delete", is_global ? NULL : type, span);
  int64_t header = is_array ? header_size(c, type, span) : 0;
  if (!is_known || (is_trivial(type, SPECIAL_DESTROY) && !is_own(release) && !header))
    return call_release(c, release, pointer, NULL);

  Expr *setup = NULL, *steps = NULL, *own = NULL, *bytes = size_of(c, type, span);
  Expr *start = pointer = hold(c, pointer, &setup);
  if (header) {
    Expr *count = loaded(c, stored_count(c, pointer));
    steps = destroy_elements(c, pointer, count);
    start = pointer_add(c, pointer, long_expr(c, header, span), -1, span);
    bytes = check_binary(c, '+', check_binary(c, '*', count, bytes), long_expr(c, header, span));
  } else if (!is_array && type->kind == TYPE_CLASS) {
    declare_implicit_members(c, type->class);
    Function *destructor = type->class->details->destructor;
    if (destructor->details->is_virtual) start = hold(c, most_derived(c, pointer), &steps);
    if (destructor->details->is_virtual && !is_global) own = hold(c, own_release(c, pointer), &steps);
    steps = sequence(c, steps, call_function(c, destructor, dereference(c, pointer, span), (Exprs){0}, true, span));
  }
  Expr *freeing = call_release(c, release, start, bytes);
  if (own) {
    Expr *call = call_through(c, own, NULL, own->type->target, expr_list(c, start, NULL), span);
    freeing = conditional_expr(c, condition(c, own), call, freeing, span);
  }
  return sequence(c, setup,
                  conditional_expr(c, condition(c, pointer), sequence(c, steps, freeing), nothing(c, span), span));
}
