// What pure instructions compute, each written once for a scalar and for a vector of lanes.
//
// A form that WebAssembly cannot do well is marked impossible; pure.c then goes lane by lane, or calls ir_evaluate.
#include "codegen/generator.h"

static void give_up(Generator *g) { g->at.impossible = true; }

static WasmType shape(const Generator *g) { return shape_of(g->inst->type); }
static uint64_t sign_bit(WasmType of) { return is_wide(of) ? 1ULL << 63 : 1U << 31; }

static Operation by_sign(const Generator *g, Operation signed_form) {
  return signed_form + !(ir_is_signed(g->inst->type) || ir_is_float(g->inst->type));
}

WasmType result_shape(const Generator *g) {
  const IrInst *inst = g->inst;
  WasmType of_register = width_of(type_of(g, inst->dst[0])) == 8 ? I64 : I32;
  return inst->op != OP_SETP && (inst->type == TY_F32 || inst->type == TY_F64) ? shape(g) : of_register;
}

// .ftz turns a denormal on the stack into a zero of the same sign.
static void flush_denormal(Generator *g) {
  uint32_t value = keep(g, F32);
  push_constant(g, F32, 0);
  operate(g, DO_MUL, F32);
  get(g, value);
  get(g, value);
  operate(g, DO_ABS, F32);
  push_constant(g, F32, 0x00800000);
  operate(g, DO_LT, F32);
  choose(g);
}

// A 16-bit register holds its bits with zeros above them, so signed ones are extended on the way in.
static void operand(Generator *g, uint32_t index) {
  push_source(g, index);
  if (ir_source_type(g->inst, index) == TY_S16) extend_from(g, TY_S16, I32);
  if (g->inst->mods & MOD_FTZ) flush_denormal(g);
}

static void binary(Generator *g, Operation operation) {
  operand(g, 0);
  operand(g, 1);
  operate(g, operation, shape(g));
}

static uint32_t operand_in_local(Generator *g, uint32_t index) {
  operand(g, index);
  uint32_t local = keep(g, shape_of(ir_source_type(g->inst, index)));
  op(g, DROP);
  return local;
}

static void on_locals(Generator *g, uint32_t a, Operation operation, uint32_t b) {
  get(g, a);
  get(g, b);
  operate(g, operation, shape(g));
}

void emit_narrowed(Generator *g, void (*emit)(Generator *), bool high_words) {
  if (!g->at.vector) {
    emit(g);
    if (high_words) {
      i64(g, 32);
      op(g, I64_SHR_U);
    }
    return op(g, I32_WRAP_I64);
  }
  uint32_t half = g->at.half;
  for (g->at.half = 0; g->at.half < 2; g->at.half++) emit(g);
  g->at.half = half;
  wasm_shuffle(&g->code, high_words, 2 + high_words, 4 + high_words, 6 + high_words);
}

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

static void push_low_doubles(Generator *g, uint32_t vector, Opcode convert) {
  get(g, vector);
  if (g->at.half) {
    get(g, vector);
    wasm_shuffle(&g->code, 2, 3, 2, 3);
  }
  op(g, convert);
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

static void compare(Generator *g) {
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

// Without a fused instruction. Rounding the sum to odd in doubles keeps the rounding to float from being a second one.
static void fma_through_doubles(Generator *g) {
  uint32_t sources[] = {operand_in_local(g, 0), operand_in_local(g, 1), operand_in_local(g, 2)};
  for (g->at.half = 0; g->at.half < 2; g->at.half++) {
    push_low_doubles(g, sources[0], F64X2_PROMOTE_LOW_F32X4);
    push_low_doubles(g, sources[1], F64X2_PROMOTE_LOW_F32X4);
    operate(g, DO_MUL, F64);
    uint32_t exact_product = keep(g, F64);
    push_low_doubles(g, sources[2], F64X2_PROMOTE_LOW_F32X4);
    uint32_t addend = keep(g, F64);
    operate(g, DO_ADD, F64);
    uint32_t sum = keep(g, F64);
    // Knuth's two-sum: (product - (sum - part)) + (addend - part), where part is sum - product.
    get(g, exact_product);
    get(g, sum);
    get(g, sum);
    get(g, exact_product);
    operate(g, DO_SUB, F64);
    uint32_t part = keep(g, F64);
    operate(g, DO_SUB, F64);
    operate(g, DO_SUB, F64);
    get(g, addend);
    get(g, part);
    operate(g, DO_SUB, F64);
    operate(g, DO_ADD, F64);
    uint32_t error = keep(g, F64);
    operate(g, DO_ABS, F64);
    push_constant(g, F64, 0);
    operate(g, DO_GT, F64);
    uint32_t inexact = keep(g, F64);
    // Step towards zero if the sum was rounded away from it, then set the last bit.
    get(g, error);
    get(g, sum);
    operate(g, DO_XOR, I64);
    i32(g, 63);
    operate(g, DO_SHR, I64);
    operate(g, DO_AND, I64);
    operate(g, DO_ADD, I64);
    get(g, inexact);
    i32(g, 63);
    operate(g, DO_SHR_U, I64);
    operate(g, DO_OR, I64);
    op(g, F32X4_DEMOTE_F64X2_ZERO);
  }
  g->at.half = 0;
  wasm_shuffle(&g->code, 0, 1, 4, 5);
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

static void fused_multiply_add(Generator *g) {
  if (!g->has_fma) return g->at.vector && shape(g) == F32 ? fma_through_doubles(g) : give_up(g);
  for (uint32_t i = 0; i < 3; i++) operand_as_vector(g, i);
  op(g, shape(g) == F32 ? F32X4_RELAXED_MADD : F64X2_RELAXED_MADD);
  if (!g->at.vector) take_lane_zero(g, g->inst->dst[0], shape(g));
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

static void unary(Generator *g, Operation operation) {
  operand(g, 0);
  operate(g, operation, shape(g));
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
  uint32_t divisor = keep(g, F32);
  push_constant(g, F32, 0x7f800000);
  operate(g, DO_MUL, F32);
  get(g, divisor);
  get(g, divisor);
  operate(g, DO_ABS, F32);
  push_constant(g, F32, 0x7e800000);
  operate(g, DO_GT, F32);
  choose(g);
  operate(g, DO_DIV, F32);
}

static void emit_float(Generator *g) {
  const IrInst *inst = g->inst;
  switch (inst->op) {
  case OP_ADD: return binary(g, DO_ADD);
  case OP_SUB: return binary(g, DO_SUB);
  case OP_MUL: return binary(g, DO_MUL);
  case OP_DIV: return inst->mods & MOD_APPROX ? divide_approximately(g) : binary(g, DO_DIV);
  case OP_FMA: return fused_multiply_add(g);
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

static void count_bits(Generator *g) { unary(g, g->inst->op == OP_POPC ? DO_POPCNT : DO_CLZ); }

static void emit_integer(Generator *g) {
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

void emit_arithmetic(Generator *g) {
  const IrInst *inst = g->inst;
  IrType type = inst->type;
  if (emit_half(g)) return;
  switch (inst->op) {
  case OP_MOV: return inst->src[0].kind == OPERAND_SPECIAL ? emit_special(g, inst->src[0].special) : push_source(g, 0);
  case OP_UNSET:
    return push_constant(
        g, result_shape(g),
        type == TY_PRED ? 1 : 0x0101010101010101U * FRESH_BYTE >> (64 - 8 * ir_type_size(type_of(g, inst->dst[0]))));
  case OP_SELP:
    for (uint32_t i = 0; i < 3; i++) push_source(g, i);
    if (g->at.vector && is_wide(shape(g))) widen(g, true);
    return choose(g);
  case OP_CVT:
  case OP_PACK:
  case OP_UNPACK: return emit_conversion(g);
  default: break;
  }
  bool is_plain =
      !(inst->mods & (MOD_SAT | MOD_NAN)) && inst->round <= ROUND_RN && (!(inst->mods & MOD_FTZ) || type == TY_F32);
  if (!is_plain || (ir_is_float(type) && type != TY_F32 && type != TY_F64)) return give_up(g);
  if (inst->op == OP_SETP) return g->at.vector && is_wide(shape(g)) ? emit_narrowed(g, compare, false) : compare(g);
  (ir_is_float(type) ? emit_float : emit_integer)(g);
  if (inst->mods & MOD_FTZ) flush_denormal(g);
  if (ir_type_size(type_of(g, inst->dst[0])) == 2) extend_from(g, TY_U16, I32);
}
