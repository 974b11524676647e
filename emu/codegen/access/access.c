// Plans an access, and puts its quick way and the helper together.
#include "codegen/access/plan.h"

enum {
  WIDEST_STRIDE = 1 << 20,
  MOST_INLINED = 20000, // instructions in a function; past that, its size costs more than helpers do
};

static void emit_both_ways(Generator *g, Plan *plan, bool scattered) {
  const IrInst *inst = g->inst;
  bool joins_strip = plan->kind == ACCESS_LOAD && is_consecutive(plan) && !scattered;
  if (joins_strip) {
    uint32_t *sources = g->values[inst->dst[0]].sources = NEW_ARRAY(g->arena, uint32_t, run_count(g));
    for (uint32_t run = 0; run < run_count(g); run++) sources[run] = take_local(g, (Pool)I32);
  }
  Label done = begin(g, BLOCK), slow = begin(g, BLOCK);
  if (scattered) {
    emit_scattered(g, plan, slow);
  } else {
    if ((plan->kind == ACCESS_STORE && !is_flat(plan->of)) || plan->tally) leave_unless_all_lanes(g, slow);
    check_runs(g, plan, slow);
    leave_if_nan(g, plan, slow);
    emit_observation(g, plan, slow);
    move_data(g, plan);
  }
  branch(g, BR, done);
  end(g);
  emit_helper_access(g, plan);
  if (joins_strip) point_strip_at(g, plan, false);
  end(g);
  if (joins_strip) strip_add(g);
}

// Observers hear nothing of reading parameters, or of loads that the optimizer removed.
static bool is_heard(const Generator *g) {
  return g->inst->space != SPACE_PARAM && (!(g->inst->mods & MOD_GHOST) || observes(g, OBSERVE_GHOSTS));
}

static const Allocation *known_variable(const Generator *g, const Plan *plan) {
  // A kernel that is observed needs the Region, for its tallies and its limit.
  if (g->on_device && !plan->is_short &&
      observes(g, g->inst->space == SPACE_PARAM ? EVENT_UNSET_PARAMETER : EVENT_TALLY | OBSERVE_UNSET))
    return NULL;
  const Allocation *variable =
      plan->of.origin ? kernel_variable(g->machine, g->request->kernel, plan->of.origin) : NULL;
  if (!variable || (variable->kind == MEMORY_SHARED) != plan->is_short || variable->kind == MEMORY_MANAGED ||
      !memory_reachable_from(variable, g->request->side) || (variable->read_only && plan->kind != ACCESS_LOAD))
    return NULL;
  bool is_dynamic = plan->is_short && !variable->symbol->defined;
  return is_dynamic || (variable->symbol->defined && variable->size >= plan->span) ? variable : NULL;
}

static bool operands_suit(const Generator *g, const Plan *plan) {
  const IrInst *inst = g->inst;
  for (uint32_t i = 0; i < plan->elements; i++) {
    if (plan->kind == ACCESS_STORE && is_flat(plan->of) &&
        !(is_uniform(plan->of) && is_uniform(pattern(g, inst->src[1 + i]))))
      return false;
    if (plan->kind == ACCESS_LOAD && (is_flat(plan->of) ? !is_flat(g->lanes.patterns[inst->dst[i]])
                                                        : width_of(type_of(g, inst->dst[i])) != width_of(inst->type)))
      return false;
  }
  return true;
}

static bool is_large(const Generator *g) { return g->uses.starts[g->function->blocks.count] > MOST_INLINED; }

static bool is_modest(int64_t stride) { return -WIDEST_STRIDE < stride && stride < WIDEST_STRIDE; }

static bool has_linear_way(const Generator *g, const Plan *plan) {
  const IrInst *inst = g->inst;
  Pattern of = plan->of, index = g->lanes.patterns[of.index];
  if (of.form == FORM_VARYING || index.form == FORM_VARYING || (of.form == FORM_INDEXED && !of.stride)) return false;
  if (!is_modest(of.stride) || !is_modest(index.stride) || (is_heard(g) && observes(g, EVENT_ACCESS))) return false;
  if (plan->kind == ACCESS_ATOMIC || inst->space == SPACE_LOCAL) return false;
  if (g->on_device && plan->kind == ACCESS_STORE && inst->order != ORDER_WEAK)
    return false; // others may be waiting for it
  if (is_large(g) && !is_flat(of) && !is_consecutive(plan)) return false;
  return of.stride % plan->size == 0 && operands_suit(g, plan);
}

Window *window_of(Generator *g, const IrInst *access) {
  g->windows.arena = g->arena;
  TableEntry *entry = table_entry(&g->windows, &access, sizeof(IrInst *));
  if (!entry->value) entry->value = NEW(g->machine->arena, Window);
  return entry->value;
}

static void add_window(Generator *g, Plan *plan) {
  Subscript subscript = plan->subscript;
  Pattern index = g->lanes.patterns[subscript.index];
  plan->window = window_of(g, g->inst);
  *plan->window =
      (Window){.root = kernel_variable(g->machine, g->request->kernel, subscript.root),
               .pointer_at = subscript.pointer_at,
               .displacement = g->inst->offset - plan->lowest,
               .span = plan->span,
               .scale = subscript.scale,
               .signed_index = subscript.signed_index,
               .reach = index.form == FORM_LINEAR ? (int32_t)index.stride * (int32_t)(plan->run_length - 1) : 0};
}

static bool plan_linear(Generator *g, Plan *plan) {
  if (!has_linear_way(g, plan)) return false;
  uint32_t reach = (uint32_t)(plan->of.stride < 0 ? -plan->of.stride : plan->of.stride) * (plan->run_length - 1);
  plan->span = reach + plan->size;
  plan->lowest = plan->of.stride < 0 ? reach : 0;
  plan->variable = known_variable(g, plan);
  if (plan->is_short && !plan->variable) return false;
  if (!plan->variable && plan->subscript.root) add_window(g, plan);
  if (is_heard(g) && observes(g, EVENT_TALLY)) plan->tally = NEW(g->machine->arena, AccessTally);
  return true;
}

static bool plan_scattered(Generator *g, Plan *plan) {
  if (!plan->subscript.root || g->lanes.patterns[plan->subscript.index].form != FORM_VARYING) return false;
  plan->span = plan->size;
  plan->is_gather = true;
  add_window(g, plan);
  return !is_large(g) && can_scatter(g, plan);
}

void emit_access(Generator *g) {
  const IrInst *inst = g->inst;
  Plan plan = {.of = pattern(g, inst->src[0]),
               .kind = ir_access_kind(inst),
               .elements = ir_access_size(inst) / ir_type_size(inst->type),
               .element_size = ir_type_size(inst->type),
               .size = ir_access_size(inst),
               .run_length = 1U << g->lanes.run_shift,
               .is_short = inst->space == SPACE_SHARED,
               .subscript = subscript_of(&g->lanes, inst)};
  require_set(g, inst->src[0]);
  bool linear = plan_linear(g, &plan), scattered = !linear && plan_scattered(g, &plan);
  bool holds_value =
      linear && plan.kind == ACCESS_STORE && inst->src[1].kind == OPERAND_REG && g->values[inst->src[1].reg].in_strip;
  if (plan.kind == ACCESS_LOAD)
    settle(g, inst->src[0]);
  else // the strip's loads may still be reading what this writes
    holds_value ? finish_strip_for_store(g, &plan) : strip_flush(g, NULL, NULL);
  linear || scattered ? emit_both_ways(g, &plan, scattered) : emit_helper_access(g, &plan);
  if (holds_value) g->values[inst->src[1].reg].held = NULL;
}
