// Picks the cheapest way to compute a pure instruction: on bases, on lane masks, in a strip, or lane by lane.
#include "codegen/generator.h"

bool is_possible(Generator *g, bool vector) {
  Cursor before = g->at;
  uint32_t length = g->code.bytes.count, hints = g->hints.count;
  ScratchMark mark = scratch_mark(g);
  g->at = (Cursor){.vector = vector, .probing = true};
  emit_arithmetic(g);
  bool possible = !g->at.impossible;
  release_scratch(g, mark);
  g->code.bytes.count = length, g->hints.count = hints;
  g->at = before;
  return possible;
}

static void call_evaluate(Generator *g) {
  const IrInst *inst = g->inst;
  uint32_t sources = scratch_room(g, ROOM_SLOT_32);
  for (uint32_t i = 0; i < inst->src_count; i++) {
    WasmType shape = shape_of(ir_source_type(inst, i));
    get(g, LOCAL_FRAME);
    push_source(g, i);
    reinterpret(g, shape, is_wide(shape) ? I64 : I32);
    if (!is_wide(shape)) op(g, I64_EXTEND_I32_U);
    memory(g, I64_STORE, sources + i * sizeof(uint64_t));
  }
  address(g, inst);
  get(g, LOCAL_FRAME);
  i32(g, sources);
  op(g, I32_ADD);
  call(g, IMPORT_ir_evaluate);
  WasmType shape = result_shape(g);
  if (!is_wide(shape)) op(g, I32_WRAP_I64);
  if (ir_type_size(type_of(g, inst->dst[0])) == 2) extend_from(g, TY_U16, I32);
  reinterpret(g, is_wide(shape) ? I64 : I32, shape);
}

void emit_scalar(Generator *g) { is_possible(g, false) ? emit_arithmetic(g) : call_evaluate(g); }

void emit_bases(Generator *g) {
  const IrInst *inst = g->inst;
  for (g->at.result = 0; g->at.result < inst->dst_count; g->at.result++) {
    IrReg reg = inst->dst[g->at.result];
    for (g->at.run = 0; g->at.run < base_count(g, g->lanes.patterns[reg]); g->at.run++) {
      emit_scalar(g);
      reinterpret(g, result_shape(g), shape_of(type_of(g, reg)));
      set(g, base_local(g, reg, g->at.run));
    }
  }
  g->at = (Cursor){0};
}

LaneLoop begin_lanes(Generator *g) {
  get(g, LOCAL_MASK);
  LaneLoop loop = {.left = in_new_local(g, I32)};
  loop.again = begin(g, LOOP);
  get(g, loop.left);
  op(g, I32_CTZ);
  loop.lane = in_new_local(g, I32);
  return loop;
}

void end_lanes(Generator *g, LaneLoop loop) {
  get(g, loop.left);
  i32(g, 1);
  op(g, I32_SUB);
  get(g, loop.left);
  op(g, I32_AND);
  tee(g, loop.left);
  branch(g, BR_IF, loop.again);
  end(g);
}

static void emit_lane_by_lane(Generator *g) {
  const IrInst *inst = g->inst;
  IrReg reg = inst->dst[0];
  Place places[4] = {0};
  for (uint32_t i = 0; i < inst->src_count; i++) settle(g, inst->src[i]);
  for (uint32_t i = 0; i < inst->src_count; i++)
    if (!is_uniform(pattern(g, inst->src[i]))) places[i] = place_of_source(g, inst->src[i], ir_source_type(inst, i));

  bool is_predicate = type_of(g, reg) == TY_PRED;
  if (is_predicate) {
    i32(g, 0);
    set(g, base_local(g, reg, 0));
  }
  LaneLoop loop = begin_lanes(g);
  uint32_t lane = loop.lane;
  g->at = (Cursor){.places = places, .lane = lane};
  if (is_predicate) {
    emit_scalar(g);
    get(g, lane);
    op(g, I32_SHL);
    get(g, base_local(g, reg, 0));
    op(g, I32_OR);
    set(g, base_local(g, reg, 0));
  } else {
    push_lane_address(g, lane, width_of(type_of(g, reg)));
    emit_scalar(g);
    memory(g, wasm_opcode(DO_STORE, result_shape(g), false), slot_offset(g, reg));
  }
  g->at = (Cursor){0};
  end_lanes(g, loop);
}

static void emit_mask_logic(Generator *g) {
  const IrInst *inst = g->inst;
  push_mask(g, inst->src[0]);
  if (inst->op == OP_NOT)
    i32(g, ALL_LANES);
  else if (inst->op != OP_MOV)
    push_mask(g, inst->src[1]);
  if (inst->op != OP_MOV) op(g, inst->op == OP_AND ? I32_AND : inst->op == OP_OR ? I32_OR : I32_XOR);
}

// For a run that counts up from `a`: the lanes whose value is below `b`, or at most `b`.
static void push_lanes_below(Generator *g, uint32_t counting, bool or_equal) {
  const IrInst *inst = g->inst;
  WasmType shape = shape_of(inst->type);
  uint32_t length = 1U << g->lanes.run_shift;
  i32(g, 0);
  i32(g, (1ULL << length) - 1);
  i32(g, 1 + or_equal);
  push_source(g, !counting);
  push_source(g, counting);
  operate(g, DO_SUB, shape);
  uint32_t distance = keep(g, shape);
  if (is_wide(shape)) op(g, I32_WRAP_I64);
  op(g, I32_SHL);
  i32(g, 1);
  op(g, I32_SUB);
  get(g, distance);
  push_constant(g, shape, length);
  operate(g, DO_GE_U, shape);
  op(g, SELECT);
  push_source(g, counting);
  push_source(g, !counting);
  operate(g, DO_GT + !ir_is_signed(inst->type), shape);
  op(g, SELECT);
}

// Comparing a run that counts up with a number needs no vectors: `i < n` holds in its first n - i lanes.
static void push_run_comparison(Generator *g, uint32_t counting) {
  IrMode mode = g->inst->mode;
  if (counting && mode >= MODE_LT) mode = mode <= MODE_LE ? mode + 2 : mode - 2;
  push_lanes_below(g, counting, mode != MODE_LT && mode != MODE_GE);
  if (mode <= MODE_NE) {
    push_lanes_below(g, counting, false);
    op(g, I32_XOR);
  }
  if (mode == MODE_EQ || mode == MODE_LT || mode == MODE_LE) return;
  i32(g, run_around(0, g->lanes.run_shift));
  op(g, I32_XOR);
}

static bool emit_comparison_by_runs(Generator *g) {
  const IrInst *inst = g->inst;
  Pattern a = pattern(g, inst->src[0]), b = pattern(g, inst->src[1]);
  uint32_t counting = is_flat(a);
  Pattern counter = counting ? b : a;
  bool counts = counter.stride == 1 && is_aligned_run(&g->lanes, counter) && !ir_is_float(inst->type);
  if (!is_flat(counting ? a : b) || !(counts || is_flat(counter))) return false;
  for (g->at.run = 0; g->at.run < run_count(g); g->at.run++) {
    if (counts) {
      push_run_comparison(g, counting);
    } else {
      emit_scalar(g);
      i32(g, run_around(0, g->lanes.run_shift));
      op(g, I32_MUL);
    }
    if (!g->at.run) continue;
    i32(g, g->at.run << g->lanes.run_shift);
    op(g, I32_SHL);
    op(g, I32_OR);
  }
  g->at.run = 0;
  return true;
}

static bool emit_mask(Generator *g) {
  const IrInst *inst = g->inst;
  if (inst->op == OP_SETP) return emit_comparison_by_runs(g);
  for (uint32_t i = 0; i < inst->src_count; i++)
    if (inst->op == OP_SELP || (inst->src[i].kind == OPERAND_REG && g->values[inst->src[i].reg].in_strip)) return false;
  emit_mask_logic(g);
  return true;
}

void emit_pure(Generator *g) {
  IrReg reg = g->inst->dst[0];
  Pattern result = g->lanes.patterns[reg];
  emit_taint_of_pure(g);
  if (result.is_constant) return;
  if (result.form != FORM_VARYING)
    emit_bases(g);
  else if (type_of(g, reg) == TY_PRED && emit_mask(g))
    set(g, base_local(g, reg, 0));
  else if (is_possible(g, true))
    strip_add(g);
  else
    emit_lane_by_lane(g);
}
