// Half precision on vectors, by way of floats. They have more than twice its digits, so rounding again does no harm.
#include "codegen/generator.h"

enum { HALF_NAN = 0x7fff, HALF_INFINITY = 0x7c00, DROPPED_BITS = 13 };

static void with_constant(Generator *g, Operation operation, WasmType shape, uint32_t bits) {
  operation >= DO_SHL &&operation <= DO_SHR_U ? i32(g, bits) : push_constant(g, I32, bits);
  operate(g, operation, shape);
}

// With its fields in a float's places, only the bias is wrong.
static void push_as_float(Generator *g, uint32_t index, IrType type) {
  push_source(g, index);
  if (type == TY_BF16) return with_constant(g, DO_SHL, I32, 16);
  uint32_t half = keep(g, I32);
  with_constant(g, DO_AND, I32, 0x7fff);
  uint32_t magnitude = keep(g, I32);
  with_constant(g, DO_SHL, I32, DROPPED_BITS);
  with_constant(g, DO_MUL, F32, (127 + 112) << 23);
  get(g, magnitude);
  with_constant(g, DO_GE, I32, HALF_INFINITY);
  with_constant(g, DO_AND, I32, 0x7f800000);
  op(g, V128_OR);
  get(g, half);
  with_constant(g, DO_SHL, I32, 16);
  with_constant(g, DO_AND, I32, 1U << 31);
  op(g, V128_OR);
}

// Drops the low bits of the value in a local, to the nearest and ties to even, after adding `bias`.
static void push_rounded(Generator *g, uint32_t value, uint32_t dropped, uint32_t bias) {
  get(g, value);
  with_constant(g, DO_SHR_U, I32, dropped);
  with_constant(g, DO_AND, I32, 1);
  get(g, value);
  operate(g, DO_ADD, I32);
  with_constant(g, DO_ADD, I32, bias + (1U << (dropped - 1)) - 1);
  with_constant(g, DO_SHR_U, I32, dropped);
}

static void push_as_half(Generator *g, uint32_t value) {
  get(g, value);
  operate(g, DO_ABS, F32);
  uint32_t magnitude = keep(g, F32);
  with_constant(g, DO_ADD, F32, 0x3f000000); // a half puts a denormal's last place at the float's own
  with_constant(g, DO_SUB, I32, 0x3f000000);
  push_rounded(g, magnitude, DROPPED_BITS, (uint32_t)(15 - 127) << 23);
  with_constant(g, DO_MIN_U, I32, HALF_INFINITY);
  get(g, magnitude);
  with_constant(g, DO_LT, I32, (127 - 14) << 23);
  choose(g);
  get(g, value);
  with_constant(g, DO_SHR_U, I32, 16);
  with_constant(g, DO_AND, I32, 0x8000);
  op(g, V128_OR);
}

static void narrow_float(Generator *g, IrType type) {
  uint32_t value = keep(g, F32);
  op(g, DROP);
  type == TY_BF16 ? push_rounded(g, value, 16, 0) : push_as_half(g, value);
  push_constant(g, I32, HALF_NAN);
  get(g, value);
  get(g, value);
  operate(g, DO_EQ, F32);
  choose(g);
}

bool emit_half(Generator *g) {
  const IrInst *inst = g->inst;
  if (!g->at.vector || inst->round > ROUND_RN || inst->mods & (MOD_FTZ | MOD_SAT)) return false;
  if (inst->op == OP_CVT && inst->type == TY_F32 && (inst->from == TY_F16 || inst->from == TY_BF16)) {
    push_as_float(g, 0, inst->from);
    return true;
  }
  if (inst->op == OP_CVT && inst->from == TY_F32 && (inst->type == TY_F16 || inst->type == TY_BF16)) {
    push_source(g, 0);
  } else if (inst->type == TY_F16 && inst->op <= OP_MUL) {
    for (uint32_t i = 0; i < 2; i++) push_as_float(g, i, TY_F16);
    operate(g, inst->op == OP_ADD ? DO_ADD : inst->op == OP_SUB ? DO_SUB : DO_MUL, F32);
  } else {
    return false;
  }
  narrow_float(g, inst->type);
  return true;
}
