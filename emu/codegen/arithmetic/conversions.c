// cvt, and the moves that join and split registers, for a scalar and for a vector of lanes.
#include "codegen/arithmetic/arithmetic.h"

static void shift_by(Generator *g, Operation operation, WasmType shape, uint32_t count) {
  wasm_const(&g->code, g->at.vector ? I32 : shape, count);
  operate(g, operation, shape);
}

void extend_from(Generator *g, IrType type, WasmType shape) {
  uint32_t spare = (is_wide(shape) ? 64 : 32) - 8 * ir_type_size(type);
  if (!spare) return;
  if (ir_is_signed(type)) {
    shift_by(g, DO_SHL, shape, spare);
    shift_by(g, DO_SHR, shape, spare);
  } else {
    push_constant(g, shape, (1ULL << 8 * ir_type_size(type)) - 1);
    operate(g, DO_AND, shape);
  }
}

void extend_loaded(Generator *g, IrType type, uint32_t register_size) {
  if (!ir_is_signed(type) || ir_type_size(type) >= 4) return;
  extend_from(g, type, I32);
  if (register_size == 2) extend_from(g, TY_U16, I32);
}

static void push_extended_source(Generator *g) {
  push_source(g, 0);
  extend_from(g, g->inst->from, shape_of(g->inst->from));
}

// From an i32 that holds the instruction's type, to what its register holds.
static void fill_register(Generator *g) {
  uint32_t size = ir_type_size(type_of(g, g->inst->dst[0]));
  if (size == 8) widen(g, ir_is_signed(g->inst->type));
  if (size == 2 && ir_is_signed(g->inst->type)) extend_from(g, TY_U16, I32);
}

static void between_integers(Generator *g) {
  const IrInst *inst = g->inst;
  bool from_wide = is_wide(shape_of(inst->from));
  if (is_wide(shape_of(inst->type))) {
    push_extended_source(g);
    if (!from_wide) widen(g, ir_is_signed(inst->from));
    return;
  }
  from_wide ? emit_narrowed(g, push_extended_source, false) : push_extended_source(g);
  extend_from(g, inst->type, I32);
  fill_register(g);
}

// Vector conversions to 64 bits read the low two lanes.
static void bring_half_down(Generator *g) {
  if (!g->at.half) return;
  get(g, keep(g, I32));
  wasm_shuffle(&g->code, 2, 3, 2, 3);
}

static void integer_to_float(Generator *g) {
  const IrInst *inst = g->inst;
  bool from_wide = is_wide(shape_of(inst->from)),
       is_unsigned = !ir_is_signed(inst->from) && ir_type_size(inst->from) >= 4;
  if (inst->round > ROUND_RN || (g->at.vector && from_wide)) return give_up(g);
  push_extended_source(g);
  if (!g->at.vector)
    return op(g, (inst->type == TY_F32 ? F32_CONVERT_I32_S : F64_CONVERT_I32_S) + 2 * from_wide + is_unsigned);
  if (inst->type == TY_F64) bring_half_down(g);
  op(g, (inst->type == TY_F32 ? F32X4_CONVERT_I32X4_S : F64X2_CONVERT_LOW_I32X4_S) + is_unsigned);
}

static void push_whole_source(Generator *g) {
  push_source(g, 0);
  if (g->inst->round >= ROUND_RNI) operate(g, DO_NEAREST + (g->inst->round - ROUND_RNI), shape_of(g->inst->from));
}

static void truncate_scalar(Generator *g, bool to_wide, bool is_unsigned) {
  op(g, I32_TRUNC_SAT_F32_S + 4 * to_wide + 2 * (g->inst->from == TY_F64) + is_unsigned);
}

// x86-64 gives the least integer for whatever does not fit, and makes an unsigned int by way of a long.
static void float_to_integer_on_host(Generator *g) {
  const IrInst *inst = g->inst;
  WasmType from = shape_of(inst->from);
  bool wide = inst->type != TY_S32;
  if (inst->type != TY_S32 && inst->type != TY_U32 && inst->type != TY_S64) return give_up(g);
  push_whole_source(g);
  uint32_t value = keep(g, from);
  truncate_scalar(g, wide, false);
  push_constant(g, wide ? I64 : I32, wide ? 1ULL << 63 : 1U << 31);
  get(g, value);
  operate(g, DO_ABS, from);
  uint64_t exponent = wide ? 63 : 31;
  push_constant(g, from, from == F32 ? (127 + exponent) << 23 : (1023 + exponent) << 52);
  operate(g, DO_LT, from);
  choose(g);
  if (inst->type == TY_U32) op(g, I32_WRAP_I64);
  if (inst->type != TY_S64) fill_register(g);
}

// WebAssembly saturates as a GPU does. They differ in a NaN from a double or to 64 bits, where a GPU sets the top bit.
static void float_to_integer(Generator *g) {
  const IrInst *inst = g->inst;
  bool wide = is_wide(shape_of(inst->type)), is_unsigned = !ir_is_signed(inst->type);
  if (inst->mods & MOD_X86) return float_to_integer_on_host(g);
  if (ir_type_size(inst->type) < 4 || (g->at.vector && (wide || inst->from == TY_F64))) return give_up(g);
  push_whole_source(g);
  uint32_t value = keep(g, shape_of(inst->from));
  g->at.vector ? op(g, I32X4_TRUNC_SAT_F32X4_S + is_unsigned) : truncate_scalar(g, wide, is_unsigned);
  if (wide || inst->from == TY_F64) {
    push_constant(g, shape_of(inst->type), wide ? 1ULL << 63 : 1U << 31);
    get(g, value);
    get(g, value);
    operate(g, DO_EQ, shape_of(inst->from));
    choose(g);
  }
  if (!wide) fill_register(g);
}

static void between_floats(Generator *g) {
  const IrInst *inst = g->inst;
  if (inst->type == inst->from) return push_whole_source(g);
  if (inst->round > ROUND_RN) return give_up(g);
  if (inst->type == TY_F64) {
    push_source(g, 0);
    if (g->at.vector) bring_half_down(g);
    return op(g, g->at.vector ? F64X2_PROMOTE_LOW_F32X4 : F64_PROMOTE_F32);
  }
  for (g->at.half = 0; g->at.half <= g->at.vector; g->at.half++) {
    push_source(g, 0);
    op(g, g->at.vector ? F32X4_DEMOTE_F64X2_ZERO : F32_DEMOTE_F64);
  }
  g->at.half = 0;
  if (g->at.vector) wasm_shuffle(&g->code, 0, 1, 4, 5);
}

// .sat clamps to [0, 1], and a NaN gives 0.
static void saturate(Generator *g) {
  WasmType shape = shape_of(g->inst->type);
  uint32_t value = keep(g, shape);
  push_constant(g, shape, shape == F32 ? 0x3f800000 : 0x3ff0000000000000);
  operate(g, DO_MIN, shape);
  push_constant(g, shape, 0);
  get(g, value);
  push_constant(g, shape, 0);
  operate(g, DO_GT, shape);
  choose(g);
}

static void pack(Generator *g) {
  const IrInst *inst = g->inst;
  WasmType shape = shape_of(inst->type);
  for (uint32_t i = 0; i < inst->src_count; i++) {
    push_source(g, i);
    extend_from(g, ir_source_type(inst, i), I32);
    if (is_wide(shape)) widen(g, false);
    if (!i) continue;
    shift_by(g, DO_SHL, shape, i * 8 * ir_type_size(inst->type) / inst->src_count);
    operate(g, DO_OR, shape);
  }
}

static void push_part(Generator *g) {
  push_source(g, 0);
  shift_by(g, DO_SHR_U, shape_of(g->inst->type), g->at.result * 8 * ir_type_size(g->inst->type) / g->inst->dst_count);
}

static bool is_half(IrType type) { return ir_is_float(type) && type != TY_F32 && type != TY_F64; }

void emit_conversion(Generator *g) {
  const IrInst *inst = g->inst;
  if (inst->op == OP_PACK) return pack(g);
  if (inst->op == OP_UNPACK) {
    is_wide(shape_of(inst->type)) ? emit_narrowed(g, push_part, false) : push_part(g);
    return extend_from(g, inst->type - inst->dst_count / 2, I32);
  }
  if (is_half(inst->type) || is_half(inst->from) || inst->mods & MOD_FTZ) return give_up(g);
  if (!ir_is_float(inst->type)) {
    if (ir_is_float(inst->from)) return float_to_integer(g);
    return inst->mods & MOD_SAT ? give_up(g) : between_integers(g);
  }
  ir_is_float(inst->from) ? between_floats(g) : integer_to_float(g);
  if (inst->mods & MOD_SAT) saturate(g);
}
