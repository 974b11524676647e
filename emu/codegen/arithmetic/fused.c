// Multiply-add, rounded once: by relaxed SIMD where that fuses, or else by machine/fused.c.
#include "codegen/arithmetic/arithmetic.h"

static void push_words(Generator *g, const uint32_t halves[2], uint8_t word) {
  get(g, halves[0]);
  get(g, halves[1]);
  wasm_shuffle(&g->code, word, word + 2, word + 4, word + 6);
}

static void with_constant(Generator *g, Operation operation, uint32_t bits) {
  push_constant(g, I32, bits);
  operate(g, operation, I32);
}

// Rounding to a double and then to a float goes wrong only halfway between two floats, or among the denormals.
static void push_may_round_twice(Generator *g, const uint32_t sums[2]) {
  enum { LOST_BITS = 0x1fffffff, HALFWAY = 0x10000000, LEAST_NORMAL = 0x38100000 };
  push_words(g, sums, 0);
  with_constant(g, DO_AND, LOST_BITS);
  with_constant(g, DO_EQ, HALFWAY);
  push_words(g, sums, 1);
  with_constant(g, DO_OR, sign_bit(F32));
  with_constant(g, DO_SUB, 1); // so that a zero, which is exact, wraps round
  with_constant(g, DO_LT, sign_bit(F32) + LEAST_NORMAL);
  operate(g, DO_OR, I32);
  op(g, V128_ANY_TRUE);
}

static void fuse_floats_through_doubles(Generator *g) {
  Cursor before = g->at;
  uint32_t sources[3], sums[2];
  for (uint32_t i = 3; i--;) sources[i] = in_new_local(g, V128);
  g->at.vector = true;
  for (g->at.half = 0; g->at.half < 2; g->at.half++) {
    for (uint32_t i = 0; i < 3; i++) {
      push_low_doubles(g, sources[i], F64X2_PROMOTE_LOW_F32X4);
      if (i) operate(g, i == 1 ? DO_MUL : DO_ADD, F64);
    }
    sums[g->at.half] = keep(g, F64);
    op(g, F32X4_DEMOTE_F64X2_ZERO);
  }
  wasm_shuffle(&g->code, 0, 1, 4, 5);
  uint32_t result = in_new_local(g, V128);
  push_may_round_twice(g, sums);
  seldom(g);
  begin(g, IF);
  for (uint32_t i = 0; i < 3; i++) get(g, sources[i]);
  call(g, IMPORT_fuse_floats);
  set(g, result);
  end(g);
  get(g, result);
  g->at = before;
}

static void operand_as_vector(Generator *g, uint32_t index) {
  IrOperand source = g->inst->src[index];
  uint32_t held = source.kind == OPERAND_REG && !g->inst->mods ? g->values[source.reg].lane_zero : 0;
  if (held) return get(g, held);
  operand(g, index);
  if (!g->at.vector) op(g, wasm_opcode(DO_SPLAT, shape(g), true));
}

void take_lane_zero(Generator *g, IrReg reg, WasmType type) {
  if (g->values[reg].lane_zero) tee(g, g->values[reg].lane_zero);
  wasm_indexed(&g->code, type == F32 ? F32X4_EXTRACT_LANE : F64X2_EXTRACT_LANE, 0);
}

void emit_multiply_add(Generator *g) {
  for (uint32_t i = 0; i < 3; i++) operand_as_vector(g, i);
  if (g->has_fma)
    op(g, shape(g) == F32 ? F32X4_RELAXED_MADD : F64X2_RELAXED_MADD);
  else if (shape(g) == F32)
    fuse_floats_through_doubles(g);
  else
    call(g, IMPORT_fuse_doubles);
  if (!g->at.vector) take_lane_zero(g, g->inst->dst[0], shape(g));
}
