// Arithmetic on integers and predicates.
#include "codegen/arithmetic/arithmetic.h"

static void wide_product(Generator *g) {
  bool is_signed = ir_is_signed(g->inst->type);
  for (uint32_t i = 0; i < 2; i++) {
    operand(g, i);
    if (!g->at.vector) widen(g, is_signed);
  }
  op(g, g->at.vector ? I64X2_EXTMUL_LOW_I32X4_S + g->at.half + 2 * !is_signed : I64_MUL);
}

static void product(Generator *g) {
  uint32_t size = ir_type_size(g->inst->type);
  if (g->inst->mods & MOD_HI) return size == 4 ? emit_narrowed(g, wide_product, true) : give_up(g);
  if (g->inst->mods & MOD_WIDE && size == 4) return wide_product(g);
  binary(g, DO_MUL);
}

// Doubles divide 32-bit integers exactly, and adding 1.5 * 2^52 leaves the quotient in their low words.
static void divide_vector(Generator *g) {
  if (shape(g) != I32) return give_up(g);
  uint32_t a = operand_in_local(g, 0), b = operand_in_local(g, 1);
  if (g->inst->op == OP_REM) get(g, a);
  for (g->at.half = 0; g->at.half < 2; g->at.half++) {
    Opcode convert = F64X2_CONVERT_LOW_I32X4_S + !ir_is_signed(g->inst->type);
    push_low_doubles(g, a, convert);
    push_low_doubles(g, b, convert);
    operate(g, DO_DIV, F64);
    operate(g, DO_TRUNC, F64);
    push_constant(g, F64, 0x4338000000000000);
    operate(g, DO_ADD, F64);
  }
  g->at.half = 0;
  wasm_shuffle(&g->code, 0, 2, 4, 6);
  if (g->inst->op == OP_REM) {
    get(g, b);
    operate(g, DO_MUL, I32);
    operate(g, DO_SUB, I32);
  }
  get(g, b);
  push_constant(g, I32, 0);
  operate(g, DO_EQ, I32);
  operate(g, DO_OR, I32);
}

static void is_constant(Generator *g, uint32_t local, uint64_t bits) {
  get(g, local);
  push_constant(g, shape(g), bits);
  operate(g, DO_EQ, shape(g));
}

// WebAssembly traps on a zero divisor and on the least integer over -1. So does x86-64; a GPU gives all ones, and
// wraps.
static void divide_scalar(Generator *g) {
  const IrInst *inst = g->inst;
  Operation operation = by_sign(g, inst->op == OP_DIV ? DO_DIV : DO_REM);
  Pattern divisor = pattern(g, inst->src[1]);
  if (divisor.is_constant && divisor.constant && (uint16_t)divisor.constant != UINT16_MAX) return binary(g, operation);
  uint32_t a = operand_in_local(g, 0), b = operand_in_local(g, 1), result = scratch_local(g, (Pool)shape(g));
  is_constant(g, b, 0);
  if (ir_is_signed(inst->type)) {
    is_constant(g, b, ~0ULL);
    is_constant(g, a, sign_bit(shape(g)));
    op(g, I32_AND);
    op(g, I32_OR);
  }
  if (!g->at.probing) seldom(g);
  begin(g, IF);
  if (inst->mods & MOD_X86 && !g->at.probing) {
    call_helper(g, IMPORT_path_bad_division, new_site(g));
    set(g, LOCAL_STATUS);
    branch(g, BR, g->exit_label);
  }
  push_constant(g, shape(g), ~0ULL);
  push_constant(g, shape(g), inst->op == OP_DIV ? sign_bit(shape(g)) : 0);
  is_constant(g, b, 0);
  choose(g);
  set(g, result);
  op(g, ELSE);
  on_locals(g, a, operation, b);
  set(g, result);
  end(g);
  get(g, result);
}

static void integer_extreme(Generator *g) {
  Operation operation = by_sign(g, g->inst->op == OP_MIN ? DO_MIN : DO_MAX);
  if (wasm_opcode(operation, shape(g), g->at.vector)) return binary(g, operation);
  uint32_t a = operand_in_local(g, 0), b = operand_in_local(g, 1);
  get(g, a);
  get(g, b);
  on_locals(g, a, by_sign(g, g->inst->op == OP_MIN ? DO_LT : DO_GT), b);
  choose(g);
}

static void integer_absolute(Generator *g) {
  uint32_t value = operand_in_local(g, 0), zero = scratch_local(g, (Pool)shape(g));
  push_constant(g, shape(g), 0);
  set(g, zero);
  on_locals(g, zero, DO_SUB, value);
  get(g, value);
  on_locals(g, value, DO_LT, zero);
  choose(g);
}

// WebAssembly takes a count modulo the width, and PTX clamps it.
static void shift(Generator *g) {
  const IrInst *inst = g->inst;
  WasmType of = shape(g);
  Pattern count = pattern(g, inst->src[1]);
  uint32_t bits = is_wide(of) ? 64 : 32;
  bool vector = g->at.vector, is_signed = ir_is_signed(inst->type) && inst->op == OP_SHR;
  bool in_range = count.bound && count.bound <= bits;
  if (vector && !is_flat(count)) return give_up(g);
  operand(g, 0);
  g->at.vector = false;
  push_source(g, 1);
  uint32_t amount = keep(g, I32);
  if (!in_range && is_signed) {
    i32(g, bits - 1);
    get(g, amount);
    i32(g, bits);
    op(g, I32_LT_U);
    op(g, SELECT);
  }
  if (!vector && is_wide(of)) op(g, I64_EXTEND_I32_U);
  g->at.vector = vector;
  operate(g, inst->op == OP_SHL ? DO_SHL : by_sign(g, DO_SHR), of);
  if (in_range || is_signed) return;
  push_constant(g, of, 0);
  get(g, amount);
  i32(g, bits);
  op(g, I32_LT_U);
  op(g, SELECT);
}

static void count_bits(Generator *g) { unary(g, g->inst->op == OP_POPC ? DO_POPCNT : DO_CLZ); }

void emit_integer(Generator *g) {
  const IrInst *inst = g->inst;
  switch (inst->op) {
  case OP_ADD: return binary(g, DO_ADD);
  case OP_SUB: return binary(g, DO_SUB);
  case OP_MUL: return product(g);
  case OP_MAD:
    product(g);
    push_source(g, 2);
    return operate(g, DO_ADD, result_shape(g));
  case OP_DIV:
  case OP_REM: return g->at.vector ? divide_vector(g) : divide_scalar(g);
  case OP_NEG: push_constant(g, shape(g), 0); return unary(g, DO_SUB);
  case OP_ABS: return g->at.vector ? unary(g, DO_ABS) : integer_absolute(g);
  case OP_MIN:
  case OP_MAX: return integer_extreme(g);
  case OP_AND: return binary(g, DO_AND);
  case OP_OR: return binary(g, DO_OR);
  case OP_XOR: return binary(g, DO_XOR);
  case OP_NOT: push_constant(g, shape(g), inst->type == TY_PRED && !g->at.vector ? 1 : ~0ULL); return unary(g, DO_XOR);
  case OP_SHL:
  case OP_SHR: return shift(g);
  case OP_POPC:
  case OP_CLZ: return is_wide(shape(g)) ? emit_narrowed(g, count_bits, false) : count_bits(g);
  case OP_CVTA:
    push_source(g, 0);
    if (inst->space != SPACE_SHARED || !is_wide(shape(g))) return;
    push_constant(g, I64, SHARED_WINDOW);
    return operate(g, inst->mods & MOD_TO ? DO_SUB : DO_ADD, I64);
  default: return give_up(g);
  }
}
