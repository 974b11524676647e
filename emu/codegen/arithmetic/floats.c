// Arithmetic on floats and doubles that are rounded to nearest.
#include "codegen/arithmetic/arithmetic.h"

// Multiplies the float on the stack by `factor` if its magnitude compares so with `limit`. Both are bits.
static void scale_where(Generator *g, uint32_t factor, Operation comparison, uint32_t limit) {
  uint32_t value = keep(g, F32);
  push_constant(g, F32, factor);
  operate(g, DO_MUL, F32);
  get(g, value);
  get(g, value);
  operate(g, DO_ABS, F32);
  push_constant(g, F32, limit);
  operate(g, comparison, F32);
  choose(g);
}

void flush_denormal(Generator *g) { scale_where(g, 0, DO_LT, 0x00800000); }

// WebAssembly's min and max give a NaN if they get one, so each side stands in for the other's.
static void float_extreme(Generator *g) {
  uint32_t sides[] = {operand_in_local(g, 0), operand_in_local(g, 1)};
  for (uint32_t i = 0; i < 2; i++) {
    get(g, sides[i]);
    get(g, sides[!i]);
    on_locals(g, sides[i], DO_EQ, sides[i]);
    choose(g);
  }
  operate(g, g->inst->op == OP_MIN ? DO_MIN : DO_MAX, shape(g));
}

static void copy_sign(Generator *g) {
  if (g->at.vector) {
    operand(g, 0);
    operand(g, 1);
    push_constant(g, shape(g), sign_bit(shape(g)));
    return choose(g);
  }
  operand(g, 1);
  operand(g, 0);
  op(g, wasm_opcode(DO_MAX, shape(g), false) + 1); // copysign follows max
}

static void push_one(Generator *g, WasmType of) { push_constant(g, of, of == F32 ? 0x3f800000 : 0x3ff0000000000000); }

// Worked out in doubles, so that a float's is the nearest.
static void reciprocal_root(Generator *g) {
  bool in_halves = g->at.vector && shape(g) == F32;
  uint32_t value = operand_in_local(g, 0), half = g->at.half;
  for (g->at.half = 0; g->at.half <= in_halves; g->at.half++) {
    push_one(g, F64);
    in_halves ? push_low_doubles(g, value, F64X2_PROMOTE_LOW_F32X4) : get(g, value);
    if (!in_halves && shape(g) == F32) op(g, F64_PROMOTE_F32);
    operate(g, DO_SQRT, F64);
    operate(g, DO_DIV, F64);
    if (shape(g) == F32) op(g, in_halves ? F32X4_DEMOTE_F64X2_ZERO : F32_DEMOTE_F64);
  }
  g->at.half = half;
  if (in_halves) wasm_shuffle(&g->code, 0, 1, 4, 5);
}

// div.approx multiplies by a reciprocal that is flushed, so a divisor above 2^126 counts as infinite.
static void divide_approximately(Generator *g) {
  operand(g, 0);
  operand(g, 1);
  scale_where(g, 0x7f800000, DO_GT, 0x7e800000);
  operate(g, DO_DIV, F32);
}

void emit_float(Generator *g) {
  const IrInst *inst = g->inst;
  switch (inst->op) {
  case OP_ADD: return binary(g, DO_ADD);
  case OP_SUB: return binary(g, DO_SUB);
  case OP_MUL: return binary(g, DO_MUL);
  case OP_DIV: return inst->mods & MOD_APPROX ? divide_approximately(g) : binary(g, DO_DIV);
  case OP_FMA: return emit_multiply_add(g);
  case OP_ABS: return unary(g, DO_ABS);
  case OP_NEG: return unary(g, DO_NEG);
  case OP_SQRT: return unary(g, DO_SQRT);
  case OP_MIN:
  case OP_MAX: return float_extreme(g);
  case OP_COPYSIGN: return copy_sign(g);
  case OP_RSQRT: return reciprocal_root(g);
  case OP_RCP: push_one(g, shape(g)); return unary(g, DO_DIV);
  default: return give_up(g);
  }
}
