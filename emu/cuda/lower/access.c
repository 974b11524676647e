// Loads and stores of scalars: in registers, in memory, in bit-fields and in packed structs.
#include "cuda/lower/lowering.h"
#include <string.h>

static IrInst *emit_access(Lowering *l, IrOp op, Place place, IrType type, uint32_t loaded, uint32_t stored) {
  IrInst *access = emit(l, op, type, loaded, 1 + stored);
  access->src[0] = place.address;
  access->offset = place.offset;
  access->space = place.space;
  access->align = place.align;
  access->span = place.span;
  if (place.type && place.type->qualifiers & QUALIFIER_VOLATILE && place.space != SPACE_PARAM)
    access->order = ORDER_VOLATILE;
  return access;
}

IrInst *emit_load(Lowering *l, Place from, IrType type, uint32_t count) {
  IrInst *access = emit_access(l, OP_LD, from, type, count, 0);
  for (uint32_t i = 0; i < count; i++)
    access->dst[i] = ir_new_reg(l->function, ir_type_size(type) >= 4 ? type : ir_is_signed(type) ? TY_S32 : TY_U32);
  return access;
}

void emit_store(Lowering *l, Place to, IrType type, const IrOperand *values, uint32_t count) {
  IrInst *access = emit_access(l, OP_ST, to, type, 0, count);
  memcpy(access->src + 1, values, count * sizeof *values);
  for (uint32_t i = 1; i <= count; i++)
    if (access->src[i].kind == OPERAND_IMM) access->src[i].bits &= UINT64_MAX >> (64 - 8 * ir_type_size(type));
}

// A GPU cannot make a misaligned access, so it reaches the fields of a packed struct byte by byte.
static bool goes_by_bytes(const Lowering *l, Place place, IrType type) {
  return l->side == SIDE_DEVICE && place.align < ir_type_size(type);
}

// Joins `count` bytes into a word, leaving out the lowest `skipped` bits.
static IrOperand load_bytes(Lowering *l, Place from, IrType word, uint32_t count, uint32_t skipped) {
  IrOperand value = ir_imm(0);
  for (uint64_t i = 0; i < count; i++) {
    IrOperand byte = result_of(emit_load(l, part_of(from, i, from.type, NULL), TY_U8, 1));
    if (word == TY_B64) byte = result_of(emit_cvt(l, TY_U64, TY_U32, byte));
    value =
        EMIT(l, OP_OR, word, value, EMIT(l, i ? OP_SHL : OP_SHR, word, byte, ir_imm(i ? 8 * i - skipped : skipped)));
  }
  return value;
}

static IrOperand load_word(Lowering *l, Place from, IrType type) {
  if (!goes_by_bytes(l, from, type)) return result_of(emit_load(l, from, type, 1));
  return narrowed(l, load_bytes(l, from, word_for(type), ir_type_size(type), 0), type);
}

static void store_word(Lowering *l, Place to, IrType type, IrOperand value) {
  if (!goes_by_bytes(l, to, type)) return emit_store(l, to, type, &value, 1);
  for (uint64_t i = 0; i < ir_type_size(type); i++) {
    IrOperand byte = EMIT(l, OP_SHR, word_for(type), value, ir_imm(8 * i));
    emit_store(l, part_of(to, i, to.type, NULL), TY_U8, &byte, 1);
  }
}

// The `width` bits from `offset` up, extended as the type's sign says.
static IrOperand extract_bits(Lowering *l, IrOperand word, IrType type, uint32_t offset, uint32_t width) {
  IrType wide = word_for(type);
  uint32_t bits = 8 * ir_type_size(wide);
  IrOperand top = EMIT(l, OP_SHL, wide, word, ir_imm(bits - offset - width));
  return EMIT(l, OP_SHR, wide + (ir_is_signed(type) ? TY_S8 : TY_U8) - TY_B8, top, ir_imm(bits - width));
}

// A packed bit-field may fit no word of its type, or end where its struct does, so it is reached a byte at a time.
static uint32_t packed_bytes(const Field *field) {
  return field->owner->has_packed_bits ? (field->bit_offset + field->bit_width + 7U) / 8 : 0;
}

static IrOperand load_bit_field(Lowering *l, Place from, IrType type) {
  const Field *field = from.bit_field;
  uint32_t bytes = packed_bytes(field);
  if (!bytes) return extract_bits(l, load_word(l, from, type), type, field->bit_offset, field->bit_width);
  return extract_bits(l, load_bytes(l, from, word_for(type), bytes, field->bit_offset), type, 0, field->bit_width);
}

IrOperand load(Lowering *l, Place from) {
  // A copy, since the variable may change before the value is used.
  if (from.in_register) return EMIT(l, OP_MOV, register_type(from.type), ir_reg(from.in_register->reg));
  return received_value(l, (from.bit_field ? load_bit_field : load_word)(l, from, memory_type(from.type)), from.type);
}

// Puts the value's low `width` bits at `offset` in a word, and keeps the rest.
static void insert_bits(Lowering *l, Place to, IrType type, IrOperand value, uint32_t offset, uint32_t width) {
  IrType word = word_for(type);
  uint64_t mask = UINT64_MAX >> (64 - width) << offset;
  IrOperand others = EMIT(l, OP_AND, word, load_word(l, to, type), ir_imm(word == TY_B64 ? ~mask : (uint32_t)~mask));
  IrOperand own = EMIT(l, OP_AND, word, EMIT(l, OP_SHL, word, value, ir_imm(offset)), ir_imm(mask));
  store_word(l, to, type, EMIT(l, OP_OR, word, others, own));
}

static IrOperand store_bit_field(Lowering *l, Place to, IrType type, IrOperand value) {
  const Field *field = to.bit_field;
  uint32_t bytes = packed_bytes(field);
  if (!bytes) insert_bits(l, to, type, value, field->bit_offset, field->bit_width);
  for (uint32_t i = 0, done = 0, width; i < bytes; i++, done += width) {
    uint32_t offset = i ? 0 : field->bit_offset;
    IrOperand part = EMIT(l, OP_SHR, word_for(type), value, ir_imm(done));
    if (word_for(type) == TY_B64) part = result_of(emit_cvt(l, TY_U32, TY_U64, part));
    width = MIN(8 - offset, field->bit_width - done);
    insert_bits(l, part_of(to, i, to.type, NULL), TY_U8, part, offset, width);
  }
  return received_value(l, extract_bits(l, value, type, 0, field->bit_width), to.type);
}

IrOperand store(Lowering *l, Place to, IrOperand value) {
  if (to.in_register) {
    emit_move(l, to.in_register->reg, value);
    if (to.in_register->source)
      mark_assignment(l, to.in_register->source, register_type(to.type), ir_reg(to.in_register->reg));
    return value;
  }
  if (to.bit_field) return store_bit_field(l, to, memory_type(to.type), widened_bool(l, value, to.type));
  store_word(l, to, memory_type(to.type), widened_bool(l, value, to.type));
  return value;
}
