// Writes WebAssembly's binary format, and knows nothing of the IR.
#pragma once
#include "base/vec.h"
#include <stdbool.h>

typedef enum WasmType { I32, I64, F32, F64, V128, WASM_TYPES } WasmType;

// SIMD instructions have a prefix byte, and so do the saturating conversions.
#define SIMD(code) (0xfd0000 | (code))
#define SATURATING(code) (0xfc0000 | (code))

// clang-format off
typedef enum Opcode {
  UNREACHABLE = 0x00, BLOCK = 0x02, LOOP = 0x03, IF = 0x04, ELSE = 0x05, END = 0x0b,
  BR = 0x0c, BR_IF = 0x0d, BR_TABLE = 0x0e, RETURN = 0x0f, CALL = 0x10, CALL_INDIRECT = 0x11, DROP = 0x1a, SELECT = 0x1b,
  LOCAL_GET = 0x20, LOCAL_SET = 0x21, LOCAL_TEE = 0x22,
  I32_LOAD = 0x28, I64_LOAD = 0x29, I32_LOAD8_S = 0x2c, I32_LOAD8_U = 0x2d, I32_LOAD16_S = 0x2e, I32_LOAD16_U = 0x2f,
  I64_LOAD32_U = 0x35, I32_STORE = 0x36, I64_STORE = 0x37, I32_STORE8 = 0x3a, I32_STORE16 = 0x3b,
  I32_CONST = 0x41, I64_CONST = 0x42, F32_CONST = 0x43, F64_CONST = 0x44,
  I32_EQZ = 0x45, I32_EQ = 0x46, I32_NE = 0x47, I32_LT_S = 0x48, I32_LT_U = 0x49, I32_GT_U = 0x4b,
  I64_EQZ = 0x50, I64_NE = 0x52, I64_LT_S = 0x53, I64_GT_U = 0x56, I64_GE_U = 0x5a,
  I32_CTZ = 0x68, I32_POPCNT = 0x69, I32_ADD = 0x6a, I32_SUB = 0x6b, I32_MUL = 0x6c,
  I32_AND = 0x71, I32_OR = 0x72, I32_XOR = 0x73, I32_SHL = 0x74, I32_SHR_U = 0x76,
  I64_ADD = 0x7c, I64_SUB = 0x7d, I64_MUL = 0x7e, I64_AND = 0x83, I64_OR = 0x84, I64_XOR = 0x85,
  I64_SHL = 0x86, I64_SHR_U = 0x88,
  I32_WRAP_I64 = 0xa7, I64_EXTEND_I32_S = 0xac, I64_EXTEND_I32_U = 0xad,
  F32_CONVERT_I32_S = 0xb2, F32_DEMOTE_F64 = 0xb6, F64_CONVERT_I32_S = 0xb7, F64_PROMOTE_F32 = 0xbb,
  I32_REINTERPRET_F32 = 0xbc, I64_REINTERPRET_F64 = 0xbd, F32_REINTERPRET_I32 = 0xbe, F64_REINTERPRET_I64 = 0xbf,
  I32_TRUNC_SAT_F32_S = SATURATING(0),

  V128_LOAD = SIMD(0x00), V128_LOAD32_SPLAT = SIMD(0x09), V128_STORE = SIMD(0x0b), V128_CONST = SIMD(0x0c),
  I8X16_SHUFFLE = SIMD(0x0d), F32X4_EXTRACT_LANE = SIMD(0x1f), F64X2_EXTRACT_LANE = SIMD(0x21),
  V128_NOT = SIMD(0x4d), V128_AND = SIMD(0x4e), V128_ANDNOT = SIMD(0x4f), V128_OR = SIMD(0x50), V128_XOR = SIMD(0x51),
  V128_BITSELECT = SIMD(0x52), V128_ANY_TRUE = SIMD(0x53), V128_LOAD8_LANE = SIMD(0x54), V128_STORE8_LANE = SIMD(0x58),
  V128_LOAD32_ZERO = SIMD(0x5c), V128_LOAD64_ZERO = SIMD(0x5d),
  F32X4_DEMOTE_F64X2_ZERO = SIMD(0x5e), F64X2_PROMOTE_LOW_F32X4 = SIMD(0x5f),
  I16X8_EXTEND_LOW_I8X16_U = SIMD(0x89), I32X4_BITMASK = SIMD(0xa4), I32X4_EXTEND_LOW_I16X8_U = SIMD(0xa9),
  I64X2_EXTEND_LOW_I32X4_S = SIMD(0xc7), I64X2_EXTMUL_LOW_I32X4_S = SIMD(0xdc),
  I32X4_EXTRACT_LANE = SIMD(0x1b), I8X16_BITMASK = SIMD(0x64),
  I8X16_NARROW_I16X8_S = SIMD(0x65), I16X8_NARROW_I32X4_S = SIMD(0x85),
  I32X4_TRUNC_SAT_F32X4_S = SIMD(0xf8), F32X4_CONVERT_I32X4_S = SIMD(0xfa),
  I32X4_TRUNC_SAT_F64X2_S_ZERO = SIMD(0xfc), F64X2_CONVERT_LOW_I32X4_S = SIMD(0xfe),
  F32X4_RELAXED_MADD = SIMD(0x105), F64X2_RELAXED_MADD = SIMD(0x107),
} Opcode;

// What exists for several types, as a scalar and as a vector. An unsigned form follows its signed one, which floats use.
typedef enum Operation {
  DO_ADD, DO_SUB, DO_MUL, DO_DIV, DO_DIV_U, DO_REM, DO_REM_U, DO_MIN, DO_MIN_U, DO_MAX, DO_MAX_U,
  DO_AND, DO_OR, DO_XOR, DO_SHL, DO_SHR, DO_SHR_U, DO_POPCNT, DO_CLZ,
  DO_EQ, DO_NE, DO_LT, DO_LT_U, DO_LE, DO_LE_U, DO_GT, DO_GT_U, DO_GE, DO_GE_U,
  DO_ABS, DO_NEG, DO_SQRT, DO_NEAREST, DO_TRUNC, DO_FLOOR, DO_CEIL, DO_SPLAT, DO_LOAD, DO_STORE,
} Operation;
// clang-format on

// 0 where WebAssembly has no such instruction. For a vector, `type` is that of a lane.
Opcode wasm_opcode(Operation operation, WasmType type, bool vector);
uint8_t wasm_type_code(WasmType type);

typedef struct Wasm {
  Arena *arena;
  VEC(uint8_t) bytes;
} Wasm;

void wasm_byte(Wasm *wasm, uint8_t byte);
void wasm_bytes(Wasm *wasm, const void *bytes, size_t count);
void wasm_unsigned(Wasm *wasm, uint32_t value);
void wasm_name(Wasm *wasm, const char *name);
// Appends `part`, preceded by its size.
void wasm_sized(Wasm *wasm, const Wasm *part);

void wasm_op(Wasm *wasm, Opcode opcode);
// An instruction with one index: a local, a function or a branch's depth.
void wasm_indexed(Wasm *wasm, Opcode opcode, uint32_t index);
void wasm_memory(Wasm *wasm, Opcode opcode, uint32_t offset);
// Calls the table's function whose index is on the stack. It has the module's first signature.
void wasm_call_generated(Wasm *wasm);
// A scalar, given by its bits.
void wasm_const(Wasm *wasm, WasmType type, uint64_t bits);
void wasm_vector_const(Wasm *wasm, const void *sixteen_bytes);
// Picks four 32-bit words out of the eight in two vectors.
void wasm_shuffle(Wasm *wasm, uint8_t a, uint8_t b, uint8_t c, uint8_t d);
