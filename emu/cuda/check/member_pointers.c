// Pointers to members. `int S::*` is a pointer to a TYPE_MEMBER, so it is stored, compared and tested as any pointer
// is. It holds one more than a field's offset, which leaves 0 for null; or the address of a function that takes `this`.
#include "cuda/check/declarations.h"

Type *member_pointer_to(Checker *c, Type *owner, Type *member, unsigned this_qualifiers, Span span) {
  if (owner->kind != TYPE_CLASS && !owner->is_dependent)
    return owner->kind == TYPE_ERROR ? owner : error_at(c, span, "'%s' has no members", show_type(c, owner))->type;
  if (type_is_reference(member) || member->kind == TYPE_VOID)
    return error_at(c, span, "there cannot be a pointer to a member of the type '%s'", show_type(c, member))->type;
  if (member->kind == TYPE_FUNCTION && this_qualifiers) {
    Type contents = *member;
    contents.count = this_qualifiers;
    member = intern_type(c, contents);
  }
  return pointer_to(c, intern_type(c, (Type){TYPE_MEMBER, .target = member, .owner = owner->unqualified}));
}

Type *method_pointer_type(Checker *c, const Function *method) {
  return member_pointer_to(c, method->details->class->type, method->type, method->this_qualifiers, method->span);
}

// A virtual function is pointed at through one that looks it up in the object.
static Function *dispatcher_of(Checker *c, Function *method) {
  if (!method->details->dispatcher) method->details->dispatcher = new_thunk(c, method, method->scope, 0);
  return method->details->dispatcher;
}

Expr *method_pointer(Checker *c, Function *method, Span span) {
  const FunctionDetails *details = method->details;
  check_visibility(c, details->class, details->visibility, method->name, span);
  Expr *address = function_address(c, details->is_virtual ? dispatcher_of(c, method) : method, span);
  return scalar_cast(c, address, method_pointer_type(c, method));
}

Expr *field_pointer(Checker *c, Class *owner, const Expr *place, Span span) {
  if (place->kind != EXPR_MEMBER || bit_width(place))
    return error_at(c, span, "there cannot be a pointer to a member that is a reference or a bit-field");
  if (!owner->is_complete)
    return unsupported_at(c, span, "a pointer to a member is not supported before its class has ended");
  Type *type = member_pointer_to(c, owner->type, place->type, 0, span);
  uint64_t offset = 0;
  for (; place->kind == EXPR_MEMBER; place = place->left) offset += place->offset;
  return integer_expr(c, type, offset + 1, span);
}

int member_distance(Checker *c, Type *from, Type *to) {
  if (from->kind != TYPE_MEMBER || to->kind != TYPE_MEMBER) return -1;
  return qualified(c, from->target, to->target->qualifiers) == to->target
             ? base_distance(c, to->owner, from->owner, NULL)
             : -1;
}

Expr *convert_member_pointer(Checker *c, Expr *pointer, Type *type) {
  Type *from = pointer->type->target, *to = type->target;
  uint64_t offset;
  if (base_distance(c, to->owner, from->owner, &offset) < 0)
    offset = base_distance(c, from->owner, to->owner, &offset) < 0 ? 0 : -offset;
  if (offset && to->target->kind == TYPE_FUNCTION)
    return unsupported_at(c, pointer->span, "converting a pointer to a function of a second base is not supported");
  return adjust_pointer(c, pointer, type, (int64_t)offset);
}

Expr *follow_member_pointer(Checker *c, Expr *object, bool is_arrow, Expr *pointer, Span span) {
  if (is_arrow && is_pointer_to(decayed(c, object->type), TYPE_CLASS)) object = dereference(c, rvalue(c, object), span);
  if (is_error(pointer = rvalue(c, pointer))) return pointer;
  const Type *member = pointer->type->target;
  if (!is_pointer_to(pointer->type, TYPE_MEMBER) || base_distance(c, object->type, member->owner, NULL) < 0)
    return error_at(c, span, "'%s' needs %s, and a pointer to a member of its class, not a '%s' and a '%s'",
                    is_arrow ? "->*" : ".*", is_arrow ? "a pointer to an object" : "an object",
                    show_type(c, object->type), show_type(c, pointer->type));
  object = as_base(c, materialize(c, object), member->owner);
  Expr *self = place_address(c, object);
  if (member->target->kind == TYPE_FUNCTION) {
    Expr *bound = respan(c, sequence(c, self, discarded(c, pointer)), span);
    bound->is_bound = true;
    return bound;
  }
  Type *number = basic_type(c, TYPE_LONG), *type = qualified(c, member->target, object->type->qualifiers);
  Expr *offset = operation(c, EXPR_SUBTRACT, number, scalar_cast(c, pointer, number), long_expr(c, 1, span), span);
  Expr *place = dereference(c, pointer_add(c, scalar_cast(c, self, pointer_to(c, type)), offset, 1, span), span);
  place->is_expiring = object->is_expiring;
  return place;
}

Expr *call_bound_method(Checker *c, const Expr *bound, Exprs arguments, Span span) {
  Expr *self = bound->left->left, *pointer = bound->right->left;
  Type *type = pointer->type->target->target;
  if (self->type->target->qualifiers & ~type->count & QUALIFIER_CONST)
    return error_at(c, span, "this member function may change its object, but this one is const");
  return call_through(c, scalar_cast(c, pointer, pointer_to(c, with_this(c, type, self->type))), self, type, arguments,
                      span);
}
