// Puts operands on WebAssembly's stack: a run's base, one lane's value, or a vector of lanes, whatever their form.
#include "codegen/generator.h"

#define GPU_NAN 0x7fffffff

static const _Alignas(16) int64_t wide_selectors[4][2] = {{0, 0}, {-1, 0}, {0, -1}, {-1, -1}};

void operate(Generator *g, Operation operation, WasmType shape) {
  Opcode opcode = wasm_opcode(operation, shape, g->at.vector);
  g->at.impossible |= !opcode;
  op(g, opcode);
}

static void splat(Generator *g, WasmType shape) { op(g, wasm_opcode(DO_SPLAT, shape, true)); }

void push_constant(Generator *g, WasmType shape, uint64_t bits) {
  if (!g->at.vector) return wasm_const(&g->code, shape, bits);
  wasm_const(&g->code, is_wide(shape) ? I64 : I32, bits);
  splat(g, is_wide(shape) ? I64 : I32);
}

uint32_t keep(Generator *g, WasmType shape) {
  uint32_t local = scratch_local(g, (Pool)(g->at.vector ? V128 : shape));
  tee(g, local);
  return local;
}

uint32_t in_new_local(Generator *g, WasmType shape) {
  uint32_t local = scratch_local(g, (Pool)shape);
  set(g, local);
  return local;
}

void choose(Generator *g) { op(g, g->at.vector ? V128_BITSELECT : SELECT); }

void widen(Generator *g, bool is_signed) {
  op(g,
     g->at.vector ? I64X2_EXTEND_LOW_I32X4_S + g->at.half + 2 * !is_signed : I64_EXTEND_I32_S + (uint32_t)!is_signed);
}

void reinterpret(Generator *g, WasmType from, WasmType to) {
  if (g->at.vector || from == to) return;
  op(g, I32_REINTERPRET_F32 + to);
}

static WasmType integer_shape(WasmType shape) { return is_wide(shape) ? I64 : I32; }

static uint32_t first_lane(const Generator *g, bool wide) {
  return g->at.quad * QUAD_LANES + (wide ? 2 * g->at.half : 0);
}

// All ones in the lanes that the local's mask has, for the current quad or half.
static void push_lane_selector(Generator *g, uint32_t mask_local, bool wide) {
  uint32_t lane = first_lane(g, wide);
  get(g, mask_local);
  i32(g, lane < 4 ? 4 - lane : lane - 4); // brings the lanes' bits to where they count rows of 16 bytes
  op(g, lane < 4 ? I32_SHL : I32_SHR_U);
  i32(g, wide ? 0x30 : 0xf0);
  op(g, I32_AND);
  memory(g, V128_LOAD, wide ? (uintptr_t)wide_selectors : (uintptr_t)quad_masks);
}

static void push_address_of(Generator *g, const IrSymbol *symbol) {
  if (symbol->function) return i64(g, memory_address_of(g->machine, symbol));
  if (symbol->space != SPACE_LOCAL) {
    const Allocation *variable = kernel_variable(g->machine, g->request->kernel, symbol);
    return i64(g, !variable ? 0 : variable->start - (symbol->space == SPACE_SHARED ? SHARED_WINDOW : 0));
  }
  get(g, LOCAL_NAMES);
  op(g, I64_EXTEND_I32_U);
  i64(g, OFFSET_BITS);
  op(g, I64_SHL);
  i64(g, POINTER_TO(symbol->index));
  op(g, I64_ADD);
}

// A run's base, in the shape that it returns. An indexed value's base leaves out a varying index, which so counts as 0.
static WasmType push_base(Generator *g, IrOperand operand, WasmType wanted, uint32_t run) {
  Pattern of = pattern(g, operand);
  if (operand.kind == OPERAND_SYMBOL) {
    push_address_of(g, operand.symbol);
    return I64;
  }
  if (of.is_constant || of.form == FORM_VARYING) {
    wasm_const(&g->code, wanted, of.is_constant ? of.constant : 0);
    return wanted;
  }
  get(g, base_local(g, operand.reg, run));
  return shape_of(type_of(g, operand.reg));
}

static void fix_nan(Generator *g) {
  uint32_t value = keep(g, F32);
  if (g->at.vector) { // as integers, the greater of itself and either the least one or the GPU's NaN
    get(g, value);
    get(g, value);
    operate(g, DO_EQ, F32);
    push_constant(g, I32, GPU_NAN);
    operate(g, DO_XOR, I32);
    return operate(g, DO_MAX, I32);
  }
  push_constant(g, F32, GPU_NAN);
  get(g, value);
  get(g, value);
  operate(g, DO_EQ, F32);
  choose(g);
}

static void push_scalar(Generator *g, IrOperand operand, WasmType wanted, uint32_t run, bool as_bits) {
  bool was_vector = g->at.vector;
  g->at.vector = false;
  WasmType shape = push_base(g, operand, wanted, run);
  if (as_bits && pattern(g, operand).raw_nan && pattern(g, operand).form != FORM_VARYING) {
    reinterpret(g, shape, F32);
    fix_nan(g);
    shape = F32;
  }
  if (is_wide(shape) != is_wide(wanted)) {
    reinterpret(g, shape, integer_shape(shape));
    op(g, is_wide(wanted) ? I64_EXTEND_I32_U : I32_WRAP_I64);
    shape = integer_shape(wanted);
  }
  reinterpret(g, shape, wanted);
  g->at.vector = was_vector;
}

void push_uniform(Generator *g, IrOperand operand, IrType type) {
  if (!g->at.probing) push_scalar(g, operand, shape_of(type), g->at.run, type != TY_F32);
}

void push_mask(Generator *g, IrOperand operand) {
  if (pattern(g, operand).form == FORM_VARYING) return get(g, base_local(g, operand.reg, 0));
  i32(g, 0);
  push_scalar(g, operand, I32, 0, false);
  op(g, I32_SUB);
}

static void push_predicate_vector(Generator *g, IrOperand operand) {
  if (pattern(g, operand).form != FORM_VARYING) {
    push_mask(g, operand);
    splat(g, I32);
  } else if (g->values[operand.reg].in_strip) {
    get(g, g->values[operand.reg].vectors[0]);
  } else {
    push_lane_selector(g, base_local(g, operand.reg, 0), false);
  }
}

static void add_strides(Generator *g, int64_t stride, bool wide) {
  uint64_t step = (uint64_t)stride, first = step * (first_lane(g, wide) & ((1U << g->lanes.run_shift) - 1));
  uint64_t wide_steps[] = {first, first + step};
  uint32_t steps[QUAD_LANES];
  for (uint32_t i = 0; i < QUAD_LANES; i++) steps[i] = (uint32_t)(first + i * step);
  wasm_vector_const(&g->code, wide ? (const void *)wide_steps : steps);
  operate(g, DO_ADD, wide ? I64 : I32);
}

static void add_index(Generator *g, Pattern of, uint32_t run) {
  push(g, ir_reg(of.index), TY_B32);
  widen(g, of.signed_index);
  Pattern index = g->lanes.patterns[of.index];
  if (index.form == FORM_LINEAR) { // the base and the stride have counted it already, but for any wrap
    push_scalar(g, ir_reg(of.index), I32, run, true);
    op(g, I64_EXTEND_I32_S + !of.signed_index);
    splat(g, I64);
    add_strides(g, index.stride, true);
    operate(g, DO_SUB, I64);
  }
  if (of.scale & (int64_t)((uint64_t)of.scale - 1)) {
    push_constant(g, I64, (uint64_t)of.scale);
    operate(g, DO_MUL, I64);
  } else {
    i32(g, (uint32_t)__builtin_ctzll((uint64_t)of.scale));
    operate(g, DO_SHL, I64);
  }
  operate(g, DO_ADD, I64);
}

// The current quad, or half of it, in the width of the operand's own register.
static void push_vector(Generator *g, IrOperand operand, WasmType shape) {
  Pattern of = pattern(g, operand);
  bool wide = is_wide(shape);
  uint32_t half = wide ? g->at.half : 0;
  if (of.form != FORM_VARYING) {
    uint32_t run = g->at.quad * QUAD_LANES >> g->lanes.run_shift;
    if (of.is_constant) return push_constant(g, shape, of.constant);
    push_scalar(g, operand, shape, run, false);
    splat(g, shape);
    if (of.stride) add_strides(g, of.stride, wide);
    if (of.form == FORM_INDEXED) add_index(g, of, run);
  } else if (g->values[operand.reg].in_strip) {
    get(g, g->values[operand.reg].vectors[half]);
  } else if (g->values[operand.reg].held) {
    get(g, g->values[operand.reg].held[2 * g->at.quad + half]);
  } else {
    get(g, LOCAL_FRAME);
    memory(g, V128_LOAD, slot_offset(g, operand.reg) + first_lane(g, wide) * (wide ? 8 : 4));
  }
}

void push(Generator *g, IrOperand operand, IrType type) {
  if (g->at.probing) return;
  if (!g->at.vector) return push_uniform(g, operand, type);
  if (type == TY_PRED) return push_predicate_vector(g, operand);
  WasmType wanted = shape_of(type), own = operand.kind == OPERAND_REG ? shape_of(type_of(g, operand.reg)) : wanted;
  if (is_wide(own) && !is_wide(wanted)) {
    uint32_t half = g->at.half;
    for (g->at.half = 0; g->at.half < 2; g->at.half++) push_vector(g, operand, own);
    wasm_shuffle(&g->code, 0, 2, 4, 6);
    g->at.half = half;
    return;
  }
  if (operand.kind == OPERAND_REG && type_of(g, operand.reg) == TY_PRED)
    push_predicate_vector(g, operand);
  else
    push_vector(g, operand, own);
  if (type != TY_F32 && pattern(g, operand).raw_nan) fix_nan(g);
  if (is_wide(wanted) && !is_wide(own)) widen(g, false);
}

void push_lane_address(Generator *g, uint32_t lane, uint32_t width) {
  get(g, lane);
  i32(g, width);
  op(g, I32_MUL);
  get(g, LOCAL_FRAME);
  op(g, I32_ADD);
}

void push_from_place(Generator *g, Place place, uint32_t lane, IrType type) {
  get(g, LOCAL_FRAME);
  if (!place.width) {
    memory(g, I32_LOAD, place.at);
    get(g, lane);
    op(g, I32_SHR_U);
    i32(g, 1);
    return op(g, I32_AND);
  }
  get(g, lane);
  i32(g, place.shift);
  op(g, I32_SHR_U);
  i32(g, place.width);
  op(g, I32_MUL);
  op(g, I32_ADD);
  memory(g, wasm_opcode(DO_LOAD, shape_of(type), false), place.at);
}

void push_source(Generator *g, uint32_t index) {
  IrType type = ir_source_type(g->inst, index);
  IrOperand operand = g->inst->src[index];
  if (g->at.places && g->at.places[index].at) return push_from_place(g, g->at.places[index], g->at.lane, type);
  // The sign of a NaN shows once it is a double, or another number's sign.
  bool shows_nan = type == TY_F32 && (g->inst->op == OP_COPYSIGN || (g->inst->op == OP_CVT && g->inst->type == TY_F64));
  push(g, operand, shows_nan ? TY_B32 : type);
  if (shows_nan) reinterpret(g, I32, F32);
}

void store_vector(Generator *g, uint32_t base, uint32_t offset, bool wide, uint32_t mask_local) {
  offset += first_lane(g, wide) * (wide ? 8 : 4);
  if (mask_local) {
    get(g, base);
    memory(g, V128_LOAD, offset);
    push_lane_selector(g, mask_local, wide);
    op(g, V128_BITSELECT);
  }
  memory(g, V128_STORE, offset);
}

void set_mask(Generator *g, uint32_t local, uint32_t mask_local) {
  if (mask_local) { // old ^ ((new ^ old) & mask)
    get(g, local);
    op(g, I32_XOR);
    get(g, mask_local);
    op(g, I32_AND);
    get(g, local);
    op(g, I32_XOR);
  }
  set(g, local);
}

void store_quad(Generator *g, IrOperand operand, IrType type, uint32_t base, uint32_t offset, uint32_t mask_local) {
  bool wide = width_of(type) == 8;
  for (g->at.half = 0; g->at.half <= wide; g->at.half++) {
    get(g, base);
    push(g, operand, type);
    store_vector(g, base, offset, wide, mask_local);
  }
  g->at.half = 0;
}

void store_lanes(Generator *g, IrOperand operand, IrType type, uint32_t base, uint32_t offset, uint32_t mask_local) {
  Cursor before = g->at;
  for (g->at = (Cursor){.vector = true}; g->at.quad < QUADS; g->at.quad++) {
    ScratchMark mark = scratch_mark(g);
    store_quad(g, operand, type, base, offset, mask_local);
    release_scratch(g, mark);
  }
  g->at = before;
}
