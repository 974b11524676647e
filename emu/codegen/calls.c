// Calls. Arguments and results travel in the callee's frame, so that a callee that stopped can be resumed by itself.
#include "codegen/generator.h"

const IrFunction *direct_callee(const IrInst *call) {
  return call->src[0].kind == OPERAND_SYMBOL ? call->src[0].symbol->function : NULL;
}

static uint32_t argument_offset(const Generator *g, uint32_t index) {
  return (uint32_t)sizeof(Frame) + index * frame_argument_size(g->request->side);
}

static uint32_t argument_taint_offset(const Generator *g, uint32_t index) { return argument_offset(g, index + 1) - 8; }

// Each lane's value takes 8 bytes whatever its type, since a call through a pointer does not know the callee's.
static void write_argument(Generator *g, uint32_t frame, uint32_t index, IrOperand value, uint32_t mask_local) {
  if (g->on_device) {
    store_lanes(g, value, TY_B64, frame, argument_offset(g, index), mask_local);
  } else {
    get(g, frame);
    push(g, value, TY_B64);
    memory(g, I64_STORE, argument_offset(g, index));
  }
  if (!observes(g, OBSERVE_UNSET)) return;
  get(g, frame);
  push_taint(g, value);
  if (mask_local) {
    get(g, frame);
    memory(g, I64_LOAD, argument_taint_offset(g, index));
    blend_taint(g, mask_local);
  }
  memory(g, I64_STORE, argument_taint_offset(g, index));
}

static void push_argument_quad(Generator *g, uint32_t frame, uint32_t offset, bool wide) {
  for (uint32_t half = wide ? g->at.half : 0; half <= (wide ? g->at.half : 1); half++) {
    get(g, frame);
    memory(g, V128_LOAD, offset + (g->at.quad * QUAD_LANES + 2 * half) * 8);
  }
  if (!wide) wasm_shuffle(&g->code, 0, 2, 4, 6);
}

static void read_lanes(Generator *g, uint32_t frame, uint32_t offset, IrReg reg, uint32_t mask_local) {
  IrType type = type_of(g, reg);
  bool wide = width_of(type) == 8;
  if (type == TY_PRED) i32(g, 0);
  for (g->at = (Cursor){.vector = true}; g->at.quad < QUADS; g->at.quad++) {
    for (g->at.half = 0; g->at.half <= wide; g->at.half++) {
      if (type == TY_PRED) {
        push_argument_quad(g, frame, offset, false);
        push_constant(g, I32, 0);
        operate(g, DO_NE, I32);
        op(g, I32X4_BITMASK);
        i32(g, (uint64_t)g->at.quad * QUAD_LANES);
        op(g, I32_SHL);
        op(g, I32_OR);
        continue;
      }
      get(g, LOCAL_FRAME);
      push_argument_quad(g, frame, offset, wide);
      store_vector(g, LOCAL_FRAME, slot_offset(g, reg), wide, mask_local);
    }
  }
  g->at = (Cursor){0};
  if (type == TY_PRED) set_mask(g, base_local(g, reg, 0), mask_local);
}

static void read_argument(Generator *g, uint32_t frame, uint32_t index, IrReg reg, uint32_t mask_local) {
  if (g->on_device) {
    read_lanes(g, frame, argument_offset(g, index), reg, mask_local);
  } else {
    get(g, frame);
    memory(g, wasm_opcode(DO_LOAD, shape_of(type_of(g, reg)), false), argument_offset(g, index));
    set(g, base_local(g, reg, 0));
  }
  if (!has_taint(g, ir_reg(reg))) return;
  get(g, frame);
  memory(g, I64_LOAD, argument_taint_offset(g, index));
  if (mask_local) {
    get(g, taint_local(g, reg));
    blend_taint(g, mask_local);
  }
  set(g, taint_local(g, reg));
}

void emit_parameters(Generator *g) {
  for (uint32_t i = 0; i < g->function->params.count; i++)
    read_argument(g, LOCAL_FRAME, i, g->function->params.items[i], 0);
}

void emit_results(Generator *g) {
  for (uint32_t i = 0; i < g->inst->src_count; i++)
    write_argument(g, LOCAL_FRAME, i, g->inst->src[i], g->on_device ? LOCAL_MASK : 0);
}

// From one or two floats to another, with no pointer through which it could do anything else.
static bool is_host_math(const Generator *g, const IrFunction *callee, const Site *site) {
  bool is_math = !g->on_device && site->moves_bits && g->inst->dst_count == 1 &&
                 callee->params.count + 1 == g->inst->src_count && callee->params.count - 1 < 2;
  VEC_EACH (param, callee->params) is_math &= ir_is_float(callee->regs.items[*param].type);
  return is_math;
}

static void emit_runtime_call(Generator *g, const IrFunction *callee) {
  Site *site = site_with_operands(g, 1);
  site->callee = g->machine->options.find_runtime_function(g->request->side, callee->symbol->link_name);
  site->moves_bits = callee->results.count && ir_is_float(callee->results.items[0]);
  publish_fuel(g);
  if (may_stop(g, g->inst)) {
    emit_stopping_helper(g, IMPORT_path_call_runtime, site);
  } else if (is_host_math(g, callee, site)) {
    call_helper(g, IMPORT_path_call_math, site);
    op(g, DROP);
  } else {
    call_helper(g, IMPORT_path_call_runtime, site);
    tee(g, LOCAL_STATUS);
    seldom(g);
    branch(g, BR_IF, g->exit_label);
  }
  take_results(g, site);
}

static void store_in_callee(Generator *g, size_t field, void (*push_value)(Generator *)) {
  get(g, LOCAL_CALLEE_FRAME);
  push_value(g);
  memory(g, I32_STORE, field);
}

static void push_zero(Generator *g) { i32(g, 0); }

static void push_frame_size(Generator *g) {
  get(g, LOCAL_CALLEE_FRAME);
  get(g, LOCAL_FRAME);
  op(g, I32_SUB);
}

// Calls `callee`, or else the function whose index is in `index_local`, and stops if that does.
static void enter_callee(Generator *g, const Landing *landing, const IrFunction *callee, uint32_t index_local) {
  const IrInst *inst = g->inst;
  const Sources *sources = g->machine->module->sources;
  for (uint32_t i = 1; i < inst->src_count; i++) write_argument(g, LOCAL_CALLEE_FRAME, i - 1, inst->src[i], 0);
  store_in_callee(g, offsetof(Frame, resume), push_zero);
  if (g->on_device) store_in_callee(g, offsetof(Frame, lanes), push_lanes);
  if (source_is_users(sources, inst->span) && !(callee && source_is_users(sources, callee->symbol->source.span))) {
    get(g, LOCAL_PATH);
    address(g, inst);
    memory(g, I32_STORE, offsetof(Path, users_call));
  }
  publish_fuel(g);
  get(g, LOCAL_PATH);
  get(g, LOCAL_CALLEE_FRAME);
  if (callee) {
    call(g, IMPORT_COUNT + kernel_function_index(g->request->kernel, callee));
  } else {
    get(g, index_local);
    wasm_call_generated(&g->code);
  }
  path_field(g, offsetof(Path, fuel));
  set(g, LOCAL_FUEL);
  tee(g, LOCAL_STATUS);
  seldom(g);
  begin(g, IF);
  store_in_callee(g, offsetof(Frame, to_caller), push_frame_size);
  emit_stop(g, landing, NULL);
  end(g);
}

static void read_results(Generator *g, uint32_t mask_local) {
  for (uint32_t i = 0; i < g->inst->dst_count; i++)
    read_argument(g, LOCAL_CALLEE_FRAME, i, g->inst->dst[i], mask_local);
}

// Lanes may have exited in the callee.
static void go_on_with(Generator *g, uint32_t mask_local) {
  if (!g->on_device) return;
  get(g, mask_local);
  path_field(g, offsetof(Path, lanes));
  op(g, I32_AND);
  set(g, LOCAL_MASK);
  skip_if_no_lanes(g, g->inst->block);
}

static void emit_direct_call(Generator *g, const IrFunction *callee) {
  Landing *landing = begin_landing(g);
  enter_callee(g, landing, callee, 0);
  end(g);
  read_results(g, 0);
  go_on_with(g, LOCAL_MASK);
}

// Leaves the callee's index in `index`, and the lanes that call it in LOCAL_MASK.
static void find_callee(Generator *g, const Site *site, uint32_t left, uint32_t index) {
  uint32_t found = take_local(g, (Pool)I64);
  get(g, left);
  set(g, LOCAL_MASK);
  publish_fuel(g);
  call_helper(g, IMPORT_path_find_callee, site);
  tee(g, found);
  op(g, I32_WRAP_I64);
  set(g, index);
  get(g, found);
  i64(g, 32);
  op(g, I64_SHR_U);
  op(g, I32_WRAP_I64);
  tee(g, LOCAL_MASK);
  get(g, left);
  op(g, I32_XOR);
  set(g, left);
  give_local(g, found);
}

// Lanes that point at different functions take turns, and go on together.
static void emit_indirect_call(Generator *g) {
  require_set(g, g->inst->src[0]);
  Site *site = site_with_operands(g, 0);
  uint32_t all = scratch_local(g, POOL_MASK), left = scratch_local(g, POOL_MASK);
  for (uint32_t i = 0; i < g->inst->dst_count; i++) reserve_storage(g, g->inst->dst[i]);
  push_lanes(g);
  tee(g, all);
  set(g, left);
  Landing *landing = next_landing(g);
  note_live_locals(g, landing);
  uint32_t index = scratch_local(g, (Pool)I32);
  end(g);
  Label again = begin(g, LOOP), called = begin(g, BLOCK);
  get(g, LOCAL_RESUME);
  seldom(g);
  begin(g, IF);
  emit_restore(g, landing);
  op(g, ELSE);
  find_callee(g, site, left, index);
  get(g, index);
  i32(g, 0);
  op(g, I32_LT_S);
  seldom(g);
  begin(g, IF);
  take_results(g, site);
  get(g, index);
  i32(g, (uint32_t)CALLEE_CALLED);
  op(g, I32_EQ);
  branch(g, BR_IF, called);
  i32(g, PATH_HALTED);
  set(g, LOCAL_STATUS);
  branch(g, BR, g->exit_label);
  end(g);
  enter_callee(g, landing, NULL, index);
  end(g);
  read_results(g, g->on_device ? LOCAL_MASK : 0);
  end(g);
  get(g, left);
  branch(g, BR_IF, again);
  end(g);
  go_on_with(g, all);
}

void emit_call(Generator *g) {
  const IrFunction *callee = direct_callee(g->inst);
  strip_flush(g, NULL, NULL);
  release_expired(g);
  if (!callee)
    emit_indirect_call(g);
  else if (callee->blocks.count)
    emit_direct_call(g, callee);
  else
    emit_runtime_call(g, callee);
}
