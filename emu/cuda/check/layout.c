// Where a class's bases and fields lie, by the Itanium C++ ABI, section 2.4.
#include "cuda/check/declarations.h"

static void reserve(Class *class, uint64_t end, uint32_t align) {
  class->details->bits = MAX(class->details->bits, end);
  class->align = MAX(class->align, align);
}

void place_field(Class *class, Field *field) {
  uint32_t limit = class->details->max_align, align = limit ? MIN(field->align, limit) : field->align;
  bool is_packed_bits = limit && field->bit_width, only_aligns = !field->name && field->type->kind == TYPE_ARRAY;
  uint64_t at = class->is_union ? 0 : class->details->bits, size = 8 * type_size(field->type);
  uint64_t unit = 8ull * (is_packed_bits ? 1 : only_aligns ? field->align : align);
  if (!is_packed_bits && (!field->bit_width || at % unit + field->bit_width > size)) at = ROUND_UP(at, unit);
  field->offset = (at - at % unit) / 8;
  field->bit_offset = (uint8_t)(at % unit);
  class->has_packed_bits |= is_packed_bits;
  reserve(class, at + (field->bit_width ? field->bit_width : size),
          field->name || field->type->kind == TYPE_CLASS ? align : 1);
}

static void place_base(Class *class, Base *base) {
  const Class *inner = base->class;
  if (inner->details->is_empty) return reserve(class, 0, inner->align);
  base->offset = ROUND_UP(class->details->bits / 8, inner->align);
  // What is never copied as plain bytes may have the next members in its padding.
  uint64_t size = inner->details->is_polymorphic ? ROUND_UP(inner->details->bits, 8) : 8 * inner->size;
  reserve(class, 8 * base->offset + size, inner->align);
}

void lay_out_class(Class *class) {
  Base *primary = NULL; // whose table of virtual functions it shares
  VEC_EACH (base, class->bases) {
    if (!primary && base->class->details->is_polymorphic) place_base(class, primary = base);
  }
  if (!primary && class->details->is_polymorphic) reserve(class, 64, 8);
  VEC_EACH (base, class->bases) {
    if (base != primary) place_base(class, base);
  }
  VEC_EACH (field, class->fields) place_field(class, *field);
}

void close_layout(Class *class) {
  class->details->is_empty = !class->details->bits && !class->fields.count;
  class->size = ROUND_UP(MAX(ROUND_UP(class->details->bits, 8) / 8, class->details->is_empty), class->align);
}
