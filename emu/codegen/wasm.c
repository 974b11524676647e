#include "codegen/wasm.h"
#include <string.h>

// Scalars of i32, i64, f32 and f64, then vectors of the same. SIMD codes are given without their prefix.
// clang-format off
static const uint8_t opcodes[][2][4] = {
  [DO_ADD]     = {{0x6a, 0x7c, 0x92, 0xa0}, {0xae, 0xce, 0xe4, 0xf0}},
  [DO_SUB]     = {{0x6b, 0x7d, 0x93, 0xa1}, {0xb1, 0xd1, 0xe5, 0xf1}},
  [DO_MUL]     = {{0x6c, 0x7e, 0x94, 0xa2}, {0xb5, 0xd5, 0xe6, 0xf2}},
  [DO_DIV]     = {{0x6d, 0x7f, 0x95, 0xa3}, {0,    0,    0xe7, 0xf3}},
  [DO_DIV_U]   = {{0x6e, 0x80}},
  [DO_REM]     = {{0x6f, 0x81}},
  [DO_REM_U]   = {{0x70, 0x82}},
  [DO_MIN]     = {{0,    0,    0x96, 0xa4}, {0xb6, 0,    0xe8, 0xf4}},
  [DO_MIN_U]   = {{0},                      {0xb7}},
  [DO_MAX]     = {{0,    0,    0x97, 0xa5}, {0xb8, 0,    0xe9, 0xf5}},
  [DO_MAX_U]   = {{0},                      {0xb9}},
  [DO_AND]     = {{0x71, 0x83},             {0x4e, 0x4e, 0x4e, 0x4e}},
  [DO_OR]      = {{0x72, 0x84},             {0x50, 0x50, 0x50, 0x50}},
  [DO_XOR]     = {{0x73, 0x85},             {0x51, 0x51, 0x51, 0x51}},
  [DO_SHL]     = {{0x74, 0x86},             {0xab, 0xcb}},
  [DO_SHR]     = {{0x75, 0x87},             {0xac, 0xcc}},
  [DO_SHR_U]   = {{0x76, 0x88},             {0xad, 0xcd}},
  [DO_POPCNT]  = {{0x69, 0x7b}},
  [DO_CLZ]     = {{0x67, 0x79}},
  [DO_EQ]      = {{0x46, 0x51, 0x5b, 0x61}, {0x37, 0xd6, 0x41, 0x47}},
  [DO_NE]      = {{0x47, 0x52, 0x5c, 0x62}, {0x38, 0xd7, 0x42, 0x48}},
  [DO_LT]      = {{0x48, 0x53, 0x5d, 0x63}, {0x39, 0xd8, 0x43, 0x49}},
  [DO_LT_U]    = {{0x49, 0x54},             {0x3a}},
  [DO_LE]      = {{0x4c, 0x57, 0x5f, 0x65}, {0x3d, 0xda, 0x45, 0x4b}},
  [DO_LE_U]    = {{0x4d, 0x58},             {0x3e}},
  [DO_GT]      = {{0x4a, 0x55, 0x5e, 0x64}, {0x3b, 0xd9, 0x44, 0x4a}},
  [DO_GT_U]    = {{0x4b, 0x56},             {0x3c}},
  [DO_GE]      = {{0x4e, 0x59, 0x60, 0x66}, {0x3f, 0xdb, 0x46, 0x4c}},
  [DO_GE_U]    = {{0x4f, 0x5a},             {0x40}},
  [DO_ABS]     = {{0,    0,    0x8b, 0x99}, {0xa0, 0xc0, 0xe0, 0xec}},
  [DO_NEG]     = {{0,    0,    0x8c, 0x9a}, {0xa1, 0xc1, 0xe1, 0xed}},
  [DO_SQRT]    = {{0,    0,    0x91, 0x9f}, {0,    0,    0xe3, 0xef}},
  [DO_NEAREST] = {{0,    0,    0x90, 0x9e}, {0,    0,    0x6a, 0x94}},
  [DO_TRUNC]   = {{0,    0,    0x8f, 0x9d}, {0,    0,    0x69, 0x7a}},
  [DO_FLOOR]   = {{0,    0,    0x8e, 0x9c}, {0,    0,    0x68, 0x75}},
  [DO_CEIL]    = {{0,    0,    0x8d, 0x9b}, {0,    0,    0x67, 0x74}},
  [DO_SPLAT]   = {{0},                      {0x11, 0x12, 0x13, 0x14}},
  [DO_LOAD]    = {{0x28, 0x29, 0x2a, 0x2b}},
  [DO_STORE]   = {{0x36, 0x37, 0x38, 0x39}},
};
// clang-format on

Opcode wasm_opcode(Operation operation, WasmType type, bool vector) {
  uint32_t code = opcodes[operation][vector][type];
  return vector && code ? SIMD(code) : code;
}

uint8_t wasm_type_code(WasmType type) { return (uint8_t)(0x7f - type); }

void wasm_byte(Wasm *wasm, uint8_t byte) { VEC_PUSH(wasm->arena, wasm->bytes, byte); }

void wasm_bytes(Wasm *wasm, const void *bytes, size_t count) {
  while (wasm->bytes.count + count > wasm->bytes.capacity)
    wasm->bytes.items = vec_grow(wasm->arena, wasm->bytes.items, &wasm->bytes.capacity, 1);
  if (count) memcpy(wasm->bytes.items + wasm->bytes.count, bytes, count);
  wasm->bytes.count += (uint32_t)count;
}

void wasm_unsigned(Wasm *wasm, uint32_t value) {
  for (; value >= 0x80; value >>= 7) wasm_byte(wasm, (uint8_t)(value | 0x80));
  wasm_byte(wasm, (uint8_t)value);
}

static void wasm_signed(Wasm *wasm, int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7) wasm_byte(wasm, (uint8_t)(value | 0x80));
  wasm_byte(wasm, value & 0x7f);
}

void wasm_name(Wasm *wasm, const char *name) {
  wasm_unsigned(wasm, (uint32_t)strlen(name));
  wasm_bytes(wasm, name, strlen(name));
}

void wasm_sized(Wasm *wasm, const Wasm *part) {
  wasm_unsigned(wasm, part->bytes.count);
  wasm_bytes(wasm, part->bytes.items, part->bytes.count);
}

void wasm_op(Wasm *wasm, Opcode opcode) {
  if (opcode <= UINT8_MAX) return wasm_byte(wasm, (uint8_t)opcode);
  wasm_byte(wasm, (uint8_t)(opcode >> 16));
  wasm_unsigned(wasm, opcode & 0xffff);
}

void wasm_indexed(Wasm *wasm, Opcode opcode, uint32_t index) {
  wasm_op(wasm, opcode);
  wasm_unsigned(wasm, index);
}

void wasm_memory(Wasm *wasm, Opcode opcode, uint32_t offset) {
  wasm_op(wasm, opcode);
  wasm_byte(wasm, 0); // promises no alignment, which engines ignore anyway
  wasm_unsigned(wasm, offset);
}

void wasm_const(Wasm *wasm, WasmType type, uint64_t bits) {
  wasm_op(wasm, I32_CONST + type);
  if (type == F32 || type == F64)
    wasm_bytes(wasm, &bits, type == F32 ? 4 : 8);
  else
    wasm_signed(wasm, type == I32 ? (int32_t)bits : (int64_t)bits);
}

void wasm_vector_const(Wasm *wasm, const void *sixteen_bytes) {
  wasm_op(wasm, V128_CONST);
  wasm_bytes(wasm, sixteen_bytes, 16);
}

void wasm_shuffle(Wasm *wasm, uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
  const uint8_t words[] = {a, b, c, d};
  wasm_op(wasm, I8X16_SHUFFLE);
  for (uint32_t i = 0; i < 16; i++) wasm_byte(wasm, (uint8_t)(words[i / 4] * 4 + i % 4));
}

void wasm_call_generated(Wasm *wasm) { wasm_bytes(wasm, (const uint8_t[]){CALL_INDIRECT, 0, 0}, 3); }
