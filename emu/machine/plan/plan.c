// Decides whether to plan a launch, and covers its grid with zones.
#include "machine/kernel.h"
#include "machine/plan/planner.h"
#include <stdlib.h>
#include <string.h>

enum {
  FEWEST_WARPS = 48, // in a launch that is worth planning
  MOST_CREDIT = 150000,
  MOST_ZONES = 16384,
  MOST_FORKS = 16384, // in one zone
  MOST_ITEMS = 40000, // in all of a kernel's variants, for each vector
  MOST_GENERATIONS = 24,
  HOT_INSTRUCTIONS = 2000, // for each item: optimizing one takes about as long as it saves on so many
  MOST_BYTES = 32 << 20,   // of a plan, and of what is kept for a kernel
};

// ---- What is kept for a kernel

static KernelPlans *plans_for(const Launch *launch, bool checks_removed) {
  const Kernel *kernel = launch->kernel;
  KernelPlans *kept = kernel->layout->plans;
  while (kept && memcmp(&kept->block, &launch->block, sizeof kept->block) != 0) kept = kept->next;
  if (kept) return kept;
  kept = must_have(malloc(sizeof *kept));
  Arena *arena = &kept->arena;
  Table table = {.arena = arena};
  *kept = (KernelPlans){kernel->layout->plans, .kernel = kernel,   .block = launch->block,
                        .credit = MOST_CREDIT, .routines = table,  .variants = table,
                        .groupings = table,    .intervals = table, .shared_states = table};
  kernel->layout->plans = kept;
  shapes_start(&kept->shapes, arena, (uint32_t)dim3_volume(launch->block));
  survey_kernel(kept, checks_removed);
  return kept;
}

static void plan_release(LaunchPlan *plan) {
  if (plan) arena_release(&plan->arena);
  free(plan);
}

// Releases the first of a list.
static void forget(KernelPlans **list) {
  KernelPlans *kept = *list;
  *list = kept->next;
  for (uint32_t i = 0; i < PLANS_KEPT; i++) plan_release(kept->plans[i]);
  arena_release(&kept->arena);
  free(kept);
}

void plans_release(const Kernel *kernel) {
  while (kernel->layout->plans) forget(&kernel->layout->plans);
}

static size_t bytes_of(const KernelPlans *kept) {
  size_t bytes = kept->arena.total;
  for (uint32_t i = 0; i < PLANS_KEPT; i++) bytes += kept->plans[i] ? kept->plans[i]->arena.total : 0;
  return bytes;
}

// A program may try many kernels and shapes of block, so all others than `spared` share one allowance.
static void make_room(const Machine *machine, const KernelPlans *spared) {
  size_t room = (size_t)PLANS_KEPT * MOST_BYTES;
  VEC_EACH (kernel, machine->kernels) {
    for (KernelPlans **list = &(*kernel)->layout->plans; *list;) {
      size_t bytes = *list == spared ? 0 : bytes_of(*list);
      if (bytes > room)
        forget(list);
      else
        room -= bytes, list = &(*list)->next;
    }
  }
}

// ---- Planning

// What a plan is sure to save for each warp instruction. Checks make warps slower, and leave plans as they are.
static double saving(const Planner *planner) { return planner->checks_removed ? 2 : 0.5; }

// Planning may use what its zones so far will save, and stake a little of the whole launch's.
bool is_worth_going_on(Planner *planner) {
  const KernelPlans *kept = planner->kept;
  if (kept->arena.total > MOST_BYTES || planner->plan->arena.total > MOST_BYTES || kept->items > MOST_ITEMS ||
      planner->zone->forks.count > MOST_FORKS)
    return false;
  planner->longest = MAX(planner->longest, planner->zone->instructions);
  double whole = (double)planner->longest * (double)dim3_volume(planner->launch->grid);
  double covered =
      (double)planner->plan->instructions + (double)planner->zone->instructions * (double)zone_blocks(planner->zone);
  return (double)planner->spent < kept->credit + whole / 32 + covered * saving(planner) ||
         planner->machine->options.planning == PLAN_ALWAYS;
}

// Each walk finds how much of a box behaves like its corner. What is left of the box falls into up to three more.
static bool cover_grid(Planner *planner) {
  LaunchPlan *plan = planner->plan;
  Dim3 grid = planner->launch->grid;
  VEC(Zone) boxes = {0};
  VEC_PUSH(&planner->scratch, boxes, (Zone){.size = {grid.x, grid.y, grid.z}});
  while (boxes.count) {
    Zone box = VEC_POP(boxes), zone = box;
    planner->zone = &zone;
    if (plan->zones.count == MOST_ZONES || !walk_kernel(planner)) return false;
    VEC_PUSH(&plan->arena, plan->zones, zone);
    if (__builtin_mul_overflow(zone.instructions, zone_blocks(&zone), &zone.instructions) ||
        __builtin_add_overflow(plan->instructions, zone.instructions, &plan->instructions))
      return false;
    for (uint32_t axis = AXES; axis--; box.size[axis] = zone.size[axis]) {
      Zone rest = box;
      rest.corner[axis] += zone.size[axis];
      if (rest.size[axis] -= zone.size[axis]) VEC_PUSH(&planner->scratch, boxes, rest);
    }
  }
  return true;
}

static LaunchPlan *make_plan(Machine *machine, const Launch *launch, KernelPlans *kept, bool checks_removed) {
  LaunchPlan *plan = must_have(malloc(sizeof *plan));
  *plan = (LaunchPlan){.kept = kept, .machine = machine, .launch = *launch};
  Planner planner = {.machine = machine,
                     .launch = launch,
                     .kept = kept,
                     .shapes = &kept->shapes,
                     .plan = plan,
                     .checks_removed = checks_removed,
                     .draft.serial = 1};
  const IrFunction *function = &kept->repertoire.function;
  planner.registers = NEW_ARRAY(&planner.scratch, Register, function->regs.count);
  planner.arrivals = NEW_ARRAY(&planner.scratch, Register, function->regs.count);
  planner.waiting = NEW_ARRAY(&planner.scratch, const Threads *, function->blocks.count);
  // The proofs can take as long as the launch, which for one that passes the limit may be days.
  bool is_made =
      cover_grid(&planner) && !machine_would_reach_limit(machine, plan->instructions) && contacts_keep_apart(&planner);
  planner.zone = NULL;
  uint64_t earned = kept->credit + (is_made ? (uint64_t)((double)MIN(plan->instructions, UINT32_MAX) * saving(&planner))
                                            : MOST_CREDIT / 8);
  kept->credit = (uint32_t)MIN(earned - MIN(earned, planner.spent), MOST_CREDIT);
  arena_release(&planner.scratch);
  if (is_made) return plan;
  plan_release(plan);
  return NULL;
}

static bool is_same_launch(const Launch *a, const Launch *b) {
  return !memcmp(&a->grid, &b->grid, sizeof a->grid) && a->dynamic_shared_bytes == b->dynamic_shared_bytes &&
         !memcmp(a->parameters, b->parameters, a->kernel->parameter_bytes) &&
         !a->unset_parameters == !b->unset_parameters &&
         (!a->unset_parameters || !memcmp(a->unset_parameters, b->unset_parameters, a->kernel->parameter_bytes));
}

// Solvers repeat a launch or two, so the latest plans are kept, the most recent first.
static LaunchPlan *find_plan(Machine *machine, const Launch *launch, KernelPlans *kept, bool checks_removed) {
  uint32_t index = 0;
  LaunchPlan **plans = kept->plans;
  while (index < PLANS_KEPT - 1 && plans[index] && !is_same_launch(&plans[index]->launch, launch)) index++;
  LaunchPlan *plan = plans[index];
  if (!plan || !is_same_launch(&plan->launch, launch) || !contacts_are_ready(machine, plan)) {
    plan_release(plan);
    make_room(machine, kept);
    plan = make_plan(machine, launch, kept, checks_removed);
  }
  memmove(plans + 1, plans, index * sizeof(LaunchPlan *));
  plans[0] = plan;
  return plan && contacts_are_ready(machine, plan) ? plan : NULL;
}

static bool has_code(Machine *machine, KernelPlans *kept, const LaunchPlan *plan) {
  Dim3 grid = plan->launch.grid;
  uint32_t axes = MAX(kept->repertoire.axes, grid.z > 1 ? 3 : grid.y > 1 ? 2 : 1);
  if (kept->code && kept->generated == kept->repertoire.variants.count && axes == kept->repertoire.axes) return true;
  if (++kept->generations > MOST_GENERATIONS) return false;
  kept->repertoire.axes = axes;
  kept->generated = kept->repertoire.variants.count;
  bool is_hot = plan->instructions > (uint64_t)kept->items * HOT_INSTRUCTIONS;
  kept->code =
      machine_generate(machine, &(CodeRequest){kept->kernel, SIDE_DEVICE, kept->block, 0, is_hot, &kept->repertoire});
  return kept->code;
}

const LaunchPlan *plan_launch(Machine *machine, const Launch *launch) {
  const MachineOptions *options = &machine->options;
  uint64_t warps = dim3_volume(launch->grid) * ((dim3_volume(launch->block) + WARP_SIZE - 1) / WARP_SIZE);
  if (options->planning == PLAN_NEVER || options->seed || (warps < FEWEST_WARPS && options->planning != PLAN_ALWAYS))
    return NULL;
  bool checks_removed = audience_of_run(machine)->events & OBSERVE_REMOVED;
  KernelPlans *kept = plans_for(launch, checks_removed);
  if ((kept->pause && kept->pause--) || !observers_allow_plans(machine, launch)) return NULL;
  const LaunchPlan *plan = find_plan(machine, launch, kept, checks_removed);
  if (plan && !machine_would_reach_limit(machine, plan->instructions) && observers_accept(machine, plan) &&
      has_code(machine, kept, plan)) {
    kept->refusals = 0;
    machine->planned_launches++;
    return plan;
  }
  kept->pause = (1U << MIN(kept->refusals, 20)) - 1;
  kept->refusals++;
  return NULL;
}
