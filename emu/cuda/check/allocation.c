// new and delete. An array whose elements have destructors keeps their count just before its start.
#include "cuda/check/declarations.h"

static Expr *call_operator(Checker *c, const char *name, Type *type, Exprs arguments, Span span) {
  Found *found = NEW(c->arena, Found);
  *found = (Found){intern(c, name), span, .qualifier = c->at.scope->is_built_in ? c->library : c->global};
  bool is_placed = arguments.count > 1 && c->at.scope->is_built_in; // our containers mean the plain one
  if (type->kind == TYPE_CLASS && !is_placed) found->symbol = lookup_in(c, type->class->scope, found->name, LOOKUP_ANY);
  if (!found->symbol) found->symbol = lookup_in(c, found->qualifier, found->name, LOOKUP_ANY);
  if (found->symbol && found->symbol->scope->class && name[9] == 'd' &&
      found->symbol->functions.items[0]->type->parameters.count == 2)
    VEC_PUSH(c->arena, arguments, size_of(c, type, span));
  return check_call(c, check_name(c, found), arguments, span);
}

static int64_t header_size(Type *element) {
  return is_trivial(element, SPECIAL_DESTROY) ? 0 : MAX(8, type_align(element));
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

static Expr *allocate(Checker *c, const char *name, Type *type, Expr *bytes, Exprs placement, Span span) {
  Exprs arguments = expr_list(c, bytes, NULL);
  VEC_EACH (argument, placement) VEC_PUSH(c->arena, arguments, *argument);
  return scalar_cast(c, call_operator(c, name, innermost_element(type), arguments, span), pointer_to(c, type));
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

static Expr *new_array(Checker *c, Exprs placement, Type *type, Exprs *initializer, Span span) {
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
  Expr *header = integer_expr(c, size, is_in_place(c, placement) ? 0 : (uint64_t)header_size(element), span);
  Expr *bytes = check_binary(c, '*', count, size_of(c, element, span));
  Expr *start = allocate(c, "operator new[]", element, header->bits ? check_binary(c, '+', bytes, header) : bytes,
                         placement, span);
  if (is_error(start)) return start;
  Expr *memory = hold(c, start, &setup);
  start = header->bits ? pointer_add(c, memory, header, 1, span) : memory;
  Expr *built = sequence(c, initialize_elements(c, start, count, initializer, span), start);
  if (header->bits) built = sequence(c, initialize_expr(c, stored_count(c, start), count), built);
  return sequence(c, setup, unless_null(c, placement, memory, built));
}

Expr *check_new(Checker *c, Exprs placement, Type *type, Exprs *initializer, Span span) {
  if (any_error(placement) || (initializer && any_error(*initializer))) return error_expr(c, span);
  if (holds_auto(type) && initializer && initializer->count == 1) type = deduce_auto(c, type, initializer->items[0]);
  if (!require_complete(c, type->kind == TYPE_ARRAY ? type->target : type, span, "a new object") ||
      !check_concrete(c, type, span))
    return error_expr(c, span);
  if (type->kind == TYPE_ARRAY) return new_array(c, placement, type, initializer, span);
  Expr *value = initializer ? construct(c, type, *initializer, span) : default_value(c, type, span);
  Expr *pointer = allocate(c, "operator new", type, size_of(c, type, span), placement, span), *setup = NULL;
  if (!value || is_error(pointer)) return pointer;
  if (is_error(value)) return value;
  pointer = hold(c, pointer, &setup);
  Expr *built = sequence(c, initialize_expr(c, dereference(c, pointer, span), value), pointer);
  return sequence(c, setup, unless_null(c, placement, pointer, built));
}

Expr *check_delete(Checker *c, Expr *pointer, bool is_array, Span span) {
  pointer = scalar_operand(c, pointer);
  if (is_error(pointer)) return pointer;
  if (pointer->type->kind != TYPE_POINTER)
    return error_at(c, span, "only a pointer can be deleted, and %s is a '%s'", show_expr(c, pointer),
                    show_type(c, pointer->type));
  Type *type = pointer->type->target->unqualified, *bytes = pointer_to(c, basic_type(c, TYPE_VOID));
  const char *name = is_array ? "operator delete[]" : "operator delete";
  if (!is_complete(c, type, span) || is_trivial(type, SPECIAL_DESTROY))
    return call_operator(c, name, type, expr_list(c, scalar_cast(c, pointer, bytes), NULL), span);

  Expr *setup = NULL, *steps = NULL, *start;
  pointer = hold(c, pointer, &setup);
  if (is_array) {
    steps = destroy_elements(c, pointer, loaded(c, stored_count(c, pointer)));
    start = pointer_add(c, scalar_cast(c, pointer, bytes), long_expr(c, header_size(type), span), -1, span);
  } else {
    declare_implicit_members(c, type->class);
    Function *destructor = type->class->details->destructor;
    start =
        destructor->details->is_virtual ? hold(c, most_derived(c, pointer), &steps) : scalar_cast(c, pointer, bytes);
    steps = sequence(c, steps, call_function(c, destructor, dereference(c, pointer, span), (Exprs){0}, true, span));
  }
  steps = sequence(c, steps, call_operator(c, name, type, expr_list(c, start, NULL), span));
  return sequence(c, setup, conditional_expr(c, condition(c, pointer), steps, nothing(c, span), span));
}
