// The bounds checks of the quick way. A run is linear, so only its two ends need one.
#include "codegen/access/plan.h"

static WasmType address_shape(const Plan *plan) { return plan->is_short ? I32 : I64; }

void push_run_address(Generator *g, uint32_t run, IrType type, int64_t displacement) {
  g->at.run = run;
  push_uniform(g, g->inst->src[0], type);
  g->at.run = 0;
  wasm_const(&g->code, shape_of(type), (uint64_t)g->inst->offset + (uint64_t)displacement);
  operate(g, DO_ADD, shape_of(type));
}

void push_run_base(Generator *g, IrReg index, uint32_t run) {
  g->at.run = run;
  push_uniform(g, ir_reg(index), TY_B32);
  g->at.run = 0;
}

static void region_field(Generator *g, const Plan *plan, Opcode load, size_t offset) {
  get(g, plan->region);
  memory(g, load, (uintptr_t)memory_regions(g->machine)->table + offset);
}

uint32_t region_in_local(Generator *g) {
  i64(g, OFFSET_BITS);
  op(g, I64_SHR_U);
  op(g, I32_WRAP_I64);
  push_field(g, &memory_regions(g->machine)->mask);
  op(g, I32_AND);
  i32(g, sizeof(Region));
  op(g, I32_MUL);
  return in_new_local(g, I32);
}

static void check_no_wrap(Generator *g, const Plan *plan, uint32_t run, Label slow) {
  int64_t reach = g->lanes.patterns[plan->of.index].stride * (plan->run_length - 1);
  push_run_base(g, plan->of.index, run);
  i32(g, (plan->of.signed_index ? 1U << 31 : 0) + (uint64_t)MIN(reach, 0));
  op(g, I32_ADD);
  i32(g, UINT32_MAX - (uint64_t)(reach < 0 ? -reach : reach));
  op(g, I32_GT_U);
  leave_if(g, slow);
}

static void push_limit(Generator *g, const Plan *plan) {
  if (!plan->variable)
    return region_field(g, plan, I64_LOAD32_U,
                        offsetof(Region, limit) + (2 * g->request->side + plan->kind) * sizeof(uint32_t));
  push_field(g, &launch_registers(g->machine)->dynamic_shared_bytes);
}

static bool has_fixed_size(const Plan *plan) { return plan->variable && plan->variable->symbol->defined; }

static void check_run(Generator *g, Plan *plan, uint32_t run, Label slow) {
  WasmType shape = address_shape(plan);
  if (plan->of.form == FORM_INDEXED) check_no_wrap(g, plan, run, slow);
  push_run_address(g, run, plan->is_short ? TY_B32 : TY_B64, -(int64_t)plan->lowest);
  plan->variable ? wasm_const(&g->code, shape, plan->variable->start)
                 : region_field(g, plan, I64_LOAD, offsetof(Region, start));
  operate(g, DO_SUB, shape);
  uint32_t offset = keep(g, shape);
  if (has_fixed_size(plan)) {
    wasm_const(&g->code, shape, plan->variable->size - plan->span);
  } else { // the first test keeps the second from wrapping
    push_limit(g, plan);
    operate(g, DO_GE_U, shape);
    leave_if(g, slow);
    get(g, offset);
    wasm_const(&g->code, shape, plan->span);
    operate(g, DO_ADD, shape);
    push_limit(g, plan);
  }
  operate(g, DO_GT_U, shape);
  leave_if(g, slow);
  get(g, offset);
  if (!plan->is_short) op(g, I32_WRAP_I64);
  set(g, plan->offsets[run] = scratch_local(g, (Pool)I32));
  bool known_aligned = plan->of.align >= __builtin_ctz(plan->size) && !(g->inst->offset & (plan->size - 1));
  if (!g->on_device || known_aligned) return;
  get(g, plan->offsets[run]);
  i32(g, plan->size - 1);
  op(g, I32_AND);
  leave_if(g, slow);
}

static void check_run_in_window(Generator *g, Plan *plan, uint32_t run, uint32_t first, uint32_t count, Label slow) {
  push_run_base(g, plan->subscript.index, run);
  get(g, first);
  op(g, I32_SUB);
  get(g, count);
  operate(g, DO_GE_U, I32);
  leave_if(g, slow);
  push_run_base(g, plan->subscript.index, run);
  i32(g, plan->subscript.scale);
  op(g, I32_MUL);
  set(g, plan->offsets[run] = scratch_local(g, (Pool)I32));
}

static uint32_t field_in_local(Generator *g, const uint32_t *field) {
  push_field(g, field);
  return in_new_local(g, I32);
}

void check_runs(Generator *g, Plan *plan, Label slow) {
  if (plan->window) {
    uint32_t first = field_in_local(g, &plan->window->first), count = field_in_local(g, &plan->window->count);
    for (uint32_t run = 0; run < base_count(g, plan->of); run++) check_run_in_window(g, plan, run, first, count, slow);
    return;
  }
  if (!plan->variable) {
    push_run_address(g, 0, TY_B64, 0);
    plan->region = region_in_local(g);
  }
  for (uint32_t run = 0; run < base_count(g, plan->of); run++) check_run(g, plan, run, slow);
}

void push_linear(Generator *g, const Plan *plan, uint32_t run, bool of_unset) {
  const LaunchRegisters *registers = launch_registers(g->machine);
  get(g, plan->offsets[plan->of.by_run ? run : 0]);
  if (plan->is_linear) return;
  if (plan->window) {
    push_field(g, of_unset ? &plan->window->unset : &plan->window->bytes);
  } else if (!plan->variable) {
    region_field(g, plan, I32_LOAD, of_unset ? offsetof(Region, unset) : offsetof(Region, bytes));
  } else if (plan->is_short) {
    push_field(g, of_unset ? &registers->unset_shared : &registers->shared);
    i32(g, plan->variable->offset);
    op(g, I32_ADD);
  } else {
    address(g, of_unset ? plan->variable->unset : plan->variable->bytes);
  }
  op(g, I32_ADD);
}

void push_allocation_offset(Generator *g, const Plan *plan, uint32_t run) {
  get(g, plan->offsets[run]);
  if (!plan->window) return;
  push_field(g, &plan->window->offset);
  op(g, I32_ADD);
}

void push_set_below(Generator *g, const Plan *plan) {
  if (plan->window) return push_field(g, &plan->window->set_below);
  region_field(g, plan, I32_LOAD, offsetof(Region, limit[SIDE_DEVICE][ACCESS_LOAD]));
}
