// Enumerations.
#include "cuda/syntax/syntax.h"

// The type that an enumerator has inside the braces: its value's, or else that of the one before, if it fits.
static Type *open_type(Checker *c, const Enum *enumeration, const Expr *value, int64_t number) {
  if (value && type_is_integer(value->type)) return promoted(c, value->type);
  if (value || !enumeration->constants.count) return basic_type(c, TYPE_INT);
  Type *before = VEC_LAST(enumeration->constants)->type;
  if (number == INT64_MIN) return basic_type(c, TYPE_UNSIGNED_LONG);
  return wrap_integer(before, (uint64_t)number) == (uint64_t)number ? before : basic_type(c, TYPE_LONG);
}

void add_enumerator(Checker *c, const Found *name, Expr *value) {
  Scope *scope = c->at.scope;
  Type *type = scope->enumeration;
  Enum *enumeration = type->enumeration;
  int64_t number = enumeration->next;
  if (value) require_integer(c, value = scalar_operand(c, value), "an enumerator's value", &number);
  enumeration->next = (int64_t)((uint64_t)number + 1);
  Type *own = enumeration->is_fixed ? type : open_type(c, enumeration, value, number);
  int64_t clamped = number < 0 && !type_is_signed(own) ? INT64_MAX : number;
  enumeration->lowest = MIN(enumeration->lowest, clamped);
  enumeration->highest = MAX(enumeration->highest, clamped);
  enumeration->is_huge |= clamped != number;
  if (enumeration->is_huge && enumeration->lowest < 0)
    unsupported_at(c, name->span, "an enum that needs more than 64 bits is not supported");
  if (!enumeration->is_fixed) { // as gcc chooses
    bool is_signed = enumeration->lowest < 0;
    enumeration->fits_int = enumeration->lowest >= INT32_MIN && enumeration->highest <= INT32_MAX;
    bool is_narrow = enumeration->fits_int || (!is_signed && enumeration->highest <= UINT32_MAX);
    TypeKind kind = is_narrow ? TYPE_INT : TYPE_LONG;
    int64_t reach = MAX(enumeration->highest, ~enumeration->lowest) >> !is_signed;
    if (enumeration->is_packed && reach <= INT16_MAX) kind = reach <= INT8_MAX ? TYPE_SIGNED_CHAR : TYPE_SHORT;
    type->target = basic_type(c, kind + !is_signed);
  }
  Expr *constant = integer_expr(c, own, (uint64_t)number, name->span);
  VEC_PUSH(c->arena, enumeration->constants, constant);
  declare_symbol(c, scope, name->name, SYMBOL_CONSTANT, name->span)->constant = constant;
  if (!enumeration->is_scoped)
    declare_symbol(c, declaring_scope(scope->parent), name->name, SYMBOL_CONSTANT, name->span)->constant = constant;
}

static Type *new_enum(Checker *c, const Tag *tag, Scope *home) {
  Type *type = new_type(c, TYPE_ENUM), *stated = tag->bases.end ? parse_type(c, tag->bases) : NULL;
  if (stated && !type_is_integer(stated)) {
    if (!is_unknown_type(stated)) error_at(c, tag->span, "an enum can only be based on an integer type");
    stated = NULL;
  }
  type->target = stated ? stated->unqualified : basic_type(c, TYPE_INT);
  type->enumeration = NEW(c->arena, Enum);
  Scope *scope = new_scope(c, SCOPE_ENUM, declaring_scope(c->at.scope) == home ? c->at.scope : home);
  *type->enumeration =
      (Enum){tag->name ? tag->name->name->text : NULL, scope, tag->is_scoped, .is_fixed = stated || tag->is_scoped};
  Scope *owner = naming_scope(home);
  if (!tag->name || owner->kind == SCOPE_FUNCTION) type->enumeration->serial = owner->enum_serials++;
  scope->enumeration = type;
  if (tag->name) declare_tag(c, home, tag->name, type);
  return type;
}

Type *check_enum(Checker *c, Tag *tag) {
  Scope *home = tag_home(c, tag, false);
  Type *type = earlier_tag(c, tag, home, false);
  if (type && is_unknown_type(type)) return type;
  if (type && type->kind != TYPE_ENUM)
    return error_at(c, tag->span, "'%s' is not an enum", tag->name->name->text)->type;
  if (!type) type = new_enum(c, tag, home);
  if (!tag->body.end) return type;
  // Until the closing brace, the enumerators may be used as numbers.
  Scope *outer = c->at.scope;
  c->at.scope = type->enumeration->scope;
  type->enumeration->is_open = true;
  type->enumeration->is_packed = tag->attributes.words & WORD_PACKED;
  parse_list(c, range_inside(tag->body), T_START_ENUMERATORS);
  type->enumeration->is_open = false;
  VEC_EACH (constant, type->enumeration->constants) (*constant)->type = type;
  c->at.scope = outer;
  return type;
}
