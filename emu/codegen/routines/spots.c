// Moves a quad's lanes to and from memory, in as few instructions as their stride allows.
#include "codegen/routines/writer.h"

static void move_lane(Generator *g, Opcode first_opcode, Spot spot, uint32_t lane) {
  uint32_t log_size = (uint32_t)__builtin_ctz(spot.size);
  memory(g, first_opcode + log_size, (size_t)(spot.displacement + spot.stride * lane));
  wasm_byte(&g->code, (uint8_t)(spot.size == 8 ? lane % 2 : lane * 4 >> log_size));
}

void push_from(const Writer *writer, Spot spot) {
  Generator *g = writer->g;
  uint32_t first = 2 * g->at.half, count = MIN(writer->lanes, spot.size == 8 ? 2 : QUAD_LANES);
  get(g, spot.pointer);
  if (spot.size >= 4 && (count == 1 || !spot.stride))
    return memory(g, V128_LOAD32_SPLAT + (spot.size == 8), (size_t)spot.displacement);
  if (spot.stride == spot.size && count > 1) {
    memory(g,
           spot.size == 1   ? V128_LOAD32_ZERO
           : spot.size == 2 ? V128_LOAD64_ZERO
                            : V128_LOAD,
           (size_t)(spot.displacement + spot.stride * first));
    if (spot.size == 1) op(g, I16X8_EXTEND_LOW_I8X16_U);
    if (spot.size < 4) op(g, I32X4_EXTEND_LOW_I16X8_U);
    return;
  }
  for (uint32_t i = 1; i < count; i++) get(g, spot.pointer);
  if (spot.size >= 4) memory(g, V128_LOAD32_ZERO + (spot.size == 8), (size_t)(spot.displacement + spot.stride * first));
  if (spot.size < 4) push_constant(g, I32, 0);
  for (uint32_t i = spot.size >= 4; i < count; i++) move_lane(g, V128_LOAD8_LANE, spot, first + i);
}

void pop_to(const Writer *writer, Spot spot) {
  Generator *g = writer->g;
  uint32_t first = 2 * g->at.half, count = MIN(writer->lanes, spot.size == 8 ? 2 : QUAD_LANES);
  bool is_packed = spot.stride == spot.size && count > 1;
  if (is_packed && spot.size < 4) {
    uint8_t bytes[16];
    for (uint32_t i = 0; i < sizeof bytes; i++)
      bytes[i] = (uint8_t)((i / spot.size * 4 + i % spot.size) % sizeof bytes);
    get(g, keep(g, I32));
    op(g, I8X16_SHUFFLE);
    wasm_bytes(&g->code, bytes, sizeof bytes);
    spot.size *= QUAD_LANES; // they go as one lane
    count = 1;
  }
  uint32_t vector = keep(g, I32);
  op(g, DROP);
  for (uint32_t i = 0; i < count; i++) {
    get(g, spot.pointer);
    get(g, vector);
    if (is_packed && count > 1) return memory(g, V128_STORE, (size_t)(spot.displacement + spot.stride * first));
    move_lane(g, V128_STORE8_LANE, spot, first + i);
  }
}

Spot in_stream(const Writer *writer, const Item *item) {
  int64_t stride = writer->variant->strides[item->index];
  return (Spot){writer->pointers[item->index],
                (int64_t)item->displacement - writer->lowest[item->index] + stride * writer->first_lane, stride,
                ir_type_size(item->type)};
}

Spot in_array(const Writer *writer, uint32_t displacement, uint32_t size) {
  Generator *g = writer->g;
  for (uint32_t i = 0; i < size / 4; i++) {
    get(g, writer->thread);
    op(g, I32_ADD);
  }
  uint32_t pointer = scratch_local(g, (Pool)I32);
  set(g, pointer);
  return (Spot){pointer, displacement + size * writer->first_lane, size, size};
}

Spot in_slot(const Writer *writer, IrReg reg) {
  uint32_t size = width_of(type_of(writer->g, reg));
  if (!writer->slots[reg]) writer->slots[reg] = extend_frame(writer->g, size * writer->threads, 64);
  get(writer->g, LOCAL_FRAME);
  return in_array(writer, writer->slots[reg], size);
}
