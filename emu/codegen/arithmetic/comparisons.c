// setp: a truth for a scalar, and all ones in each true lane of a vector.
#include "codegen/arithmetic/arithmetic.h"

static void complement(Generator *g) { op(g, g->at.vector ? V128_NOT : I32_EQZ); }

static void compare_floats(Generator *g) {
  static const Operation ordered[] = {
      [MODE_EQ] = DO_EQ, [MODE_LT] = DO_LT, [MODE_LE] = DO_LE, [MODE_GT] = DO_GT, [MODE_GE] = DO_GE};
  // Each unordered comparison is the complement of an ordered one.
  static const IrMode opposites[] = {
      [MODE_EQU] = MODE_NE, [MODE_NEU] = MODE_EQ, [MODE_LTU] = MODE_GE, [MODE_LEU] = MODE_GT,
      [MODE_GTU] = MODE_LE, [MODE_GEU] = MODE_LT, [MODE_NAN] = MODE_NUM};
  IrMode mode = opposites[g->inst->mode] ? opposites[g->inst->mode] : g->inst->mode;
  if (mode == MODE_NE || mode == MODE_NUM) {
    uint32_t a = operand_in_local(g, 0), b = operand_in_local(g, 1);
    on_locals(g, a, DO_LT, b);
    on_locals(g, a, mode == MODE_NE ? DO_GT : DO_GE, b);
    operate(g, DO_OR, I32);
  } else {
    binary(g, ordered[mode]);
  }
  if (mode != g->inst->mode) complement(g);
}

void emit_comparison(Generator *g) {
  if (ir_is_float(g->inst->type)) return compare_floats(g);
  IrMode mode = g->inst->mode;
  if (mode == MODE_EQ || mode == MODE_NE) return binary(g, mode == MODE_EQ ? DO_EQ : DO_NE);
  Operation signed_form = DO_LT + 2 * (mode - MODE_LT);
  if (wasm_opcode(by_sign(g, signed_form), shape(g), g->at.vector)) return binary(g, by_sign(g, signed_form));
  for (uint32_t i = 0; i < 2; i++) { // 64-bit lanes compare only as signed
    operand(g, i);
    push_constant(g, I64, sign_bit(I64));
    operate(g, DO_XOR, I64);
  }
  operate(g, signed_form, I64);
}
