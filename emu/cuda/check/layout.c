// Where a class's bases and fields lie, by the Itanium C++ ABI, section 2.4.
#include "cuda/check/declarations.h"

#define UNPLACED LARGEST_OBJECT // a base's offset, until it has one

// `end` is in bits. Until the layout is closed, the size reaches to the last part, with no padding after it.
static void reserve(Class *class, uint64_t end, uint32_t align) {
  class->details->bits = MAX(class->details->bits, end);
  class->size = MAX(class->size, ROUND_UP(end, 8) / 8);
  class->align = MAX(class->align, align);
}

static uint32_t packed(const Class *class, uint32_t align) {
  return class->details->max_align ? MIN(align, class->details->max_align) : align;
}

// Whether an object of `type` has an `empty` at `offset`. One before the object's start has wrapped to past its end.
static bool holds_at(Type *type, const Class *empty, uint64_t offset) {
  const Class *class = innermost_element(type)->class;
  if (!class || offset >= type_size(type)) return false;
  offset %= class->size;
  bool holds = class == empty && !offset;
  VEC_EACH (base, class->bases) holds |= holds_at(base->class->type, empty, offset - base->offset);
  VEC_EACH (field, class->fields) holds |= holds_at((*field)->type, empty, offset - (*field)->offset);
  return holds;
}

// Whether a `type` at `offset` would give two objects of one empty class the same address.
static bool collides(const Class *class, Type *type, uint64_t offset) {
  const Class *inner = innermost_element(type)->class;
  if (!inner || !class->bases.count) return false;
  bool does = false;
  for (uint64_t at = offset; at < MIN(class->size, offset + type_size(type)); at += inner->size) {
    VEC_EACH (base, class->bases)
      does |= inner->details->is_empty && holds_at(base->class->type, inner, at - base->offset);
    VEC_EACH (base, inner->bases) does |= collides(class, base->class->type, at + base->offset);
    VEC_EACH (field, inner->fields) does |= collides(class, (*field)->type, at + (*field)->offset);
  }
  return does;
}

static uint64_t next_offset(const Class *class, Type *type, uint32_t align) {
  uint64_t offset = class->is_union ? 0 : ROUND_UP(class->details->bits, 8) / 8;
  while (collides(class, type, ROUND_UP(offset, align))) offset += type_align(type); // even where it is packed
  return ROUND_UP(offset, align);
}

void place_field(Class *class, Field *field) {
  uint32_t align = packed(class, field->align);
  bool is_packed_bits = (class->details->max_align || class->details->is_packed) && field->bit_width;
  bool only_aligns = !field->name && field->type->kind == TYPE_ARRAY;
  uint64_t at = class->is_union ? 0 : class->details->bits, size = 8 * type_size(field->type);
  uint64_t unit = 8ull * (is_packed_bits ? 1 : only_aligns ? type_align(field->type) : align);
  if (!is_packed_bits && (!field->bit_width || at % unit + field->bit_width > size))
    at = 8 * next_offset(class, field->type, (uint32_t)(unit / 8));
  field->offset = (at - at % unit) / 8;
  field->bit_offset = (uint8_t)(at % unit);
  class->has_packed_bits |= is_packed_bits;
  reserve(class, at + (field->bit_width ? field->bit_width : size),
          field->name || field->type->kind == TYPE_CLASS ? align : 1);
}

static void place_base(Class *class, Base *base) {
  const Class *inner = base->class;
  bool is_empty = inner->details->is_empty;
  uint32_t align = is_empty ? inner->align : packed(class, inner->align);
  base->offset = is_empty && !collides(class, inner->type, 0) ? 0 : next_offset(class, inner->type, align);
  reserve(class, is_empty ? 0 : 8 * (base->offset + inner->data_size), align);
  if (is_empty) class->size = MAX(class->size, base->offset + inner->size);
}

void lay_out_class(Class *class) {
  Base *primary = NULL; // whose table of virtual functions it shares
  VEC_EACH (base, class->bases) {
    base->offset = UNPLACED;
    if (!primary && base->class->details->is_polymorphic) primary = base;
  }
  if (primary) place_base(class, primary);
  if (!primary && class->details->is_polymorphic) reserve(class, 64, class->details->is_packed ? 1 : packed(class, 8));
  VEC_EACH (base, class->bases) {
    if (base != primary) place_base(class, base);
  }
  VEC_EACH (field, class->fields) place_field(class, *field);
}

// A "POD for the purpose of layout", as gcc judges it: a struct that C could have declared.
static bool is_plain(const Class *class) {
  bool plain = class->details->is_aggregate && !class->bases.count && !class->details->has_initializers &&
               !class->details->has_overlaps;
  VEC_EACH (method, class->details->methods) {
    const FunctionDetails *details = (*method)->details;
    if (details->special == SPECIAL_COPY_ASSIGN || details->special == SPECIAL_DESTROY)
      plain &= details->is_defaulted || details->is_deleted;
    if ((*method)->role == ROLE_CONSTRUCTOR) plain &= !details->is_explicit;
  }
  VEC_EACH (field, class->fields) {
    const Class *inner = innermost_element((*field)->type)->class;
    plain &= inner ? inner->details->is_plain : !type_is_reference((*field)->type);
  }
  return plain;
}

void close_layout(Class *class) {
  ClassDetails *details = class->details;
  details->is_empty = !details->bits;
  VEC_EACH (field, class->fields)
    details->is_empty &= !(*field)->name && (*field)->type->kind == TYPE_ARRAY; // `int : 0`
  details->is_plain = is_plain(class);
  uint64_t used = class->size;
  class->size = ROUND_UP(MAX(used, details->is_empty), class->align);
  class->data_size = details->is_empty ? 0 : details->is_plain || class->is_union ? class->size : used;
}
