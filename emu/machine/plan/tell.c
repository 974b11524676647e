// Tells observers what a planned launch has done, in as few events as each of them can do with.
#include "machine/access.h"
#include "machine/kernel.h"
#include "machine/plan/planner.h"

#include <string.h>

// Visits that are alike but for whole periods of TALLY_PLACES elements.
typedef struct Likeness {
  const Visit *visit;
  uint64_t times[TALLY_PLACES]; // by how many elements further on they are
} Likeness;

// Launches that share a plan share this too.
typedef struct Summary {
  BlockCounts *counts;
  VEC(Likeness *) likenesses;
} Summary;

static Access access_at(const Allocation *allocation, const IrInst *inst, uint32_t site) {
  return (Access){.inst = inst,
                  .site = site,
                  .kind = ir_access_kind(inst),
                  .size = ir_access_size(inst),
                  .allocation = allocation,
                  .times = 1};
}

static bool hears_blocks(const Observer *observer) {
  return observer->on_block_begin || observer->on_block_end || observer->on_barrier || observer->on_step ||
         observer->on_branch || observer->on_access || observer->on_sync || observer->on_statement ||
         observer->on_assign || observer->on_instruction || observer->on_enter;
}

bool observers_allow_plans(const Machine *machine, const Launch *launch) {
  VEC_EACH (observer, machine->observers) {
    if (observer->interest_in_plan || !hears_blocks(observer)) continue;
    if (!observer->wants_block) return false;
    for (uint64_t rank = 0, blocks = dim3_volume(launch->grid); rank < blocks; rank++)
      if (observer->wants_block(observer->self, launch, rank)) return false;
  }
  return true;
}

bool observers_accept(const Machine *machine, const LaunchPlan *plan) {
  VEC_EACH (observer, machine->observers) {
    VEC_EACH (contact, plan->contacts) {
      Access access = access_at(contact->allocation, contact->inst, contact->site);
      Interest interest =
          observer->interest_in_plan ? observer->interest_in_plan(observer->self, &access) : INTEREST_NONE;
      if (interest == INTEREST_EACH ||
          (interest == INTEREST_RANGE && mask_of(&plan->kept->repertoire, contact->inst->block)))
        return false;
    }
  }
  return true;
}

// ---- Counts and shapes

// Spreads the blocks along one axis over the places that they start at.
static void spread(uint64_t *times, uint32_t step, uint32_t blocks) {
  uint64_t before[TALLY_PLACES];
  memcpy(before, times, sizeof before);
  memset(times, 0, sizeof before);
  uint32_t cycle = TALLY_PLACES >> __builtin_ctz(step | TALLY_PLACES);
  for (uint32_t place = 0; place < TALLY_PLACES; place++)
    for (uint32_t i = 0; before[place] && i < MIN(cycle, blocks); i++)
      times[(place + i * step) % TALLY_PLACES] += before[place] * ((blocks - i + cycle - 1) / cycle);
}

static void add_likeness(LaunchPlan *plan, Table *known, const Zone *zone, const Visit *visit) {
  const void *key[] = {visit->inst, visit->threads, visit->offset.shape, visit->allocation};
  TableEntry *entry = table_entry(known, key, sizeof key);
  if (!entry->value) {
    entry->value = arena_copy(&plan->arena, &(Likeness){.visit = visit}, sizeof(Likeness));
    VEC_PUSH(&plan->arena, plan->summary->likenesses, entry->value);
  }
  Likeness *likeness = entry->value;
  uint32_t shift = (uint32_t)__builtin_ctz(ir_access_size(visit->inst));
  uint32_t first = (uint32_t)(visit->offset.base - likeness->visit->offset.base) >> shift;
  uint64_t times[TALLY_PLACES] = {1}, repeats = 1;
  bool is_spread = false;
  for (uint32_t axis = 0; axis < AXES; axis++) {
    uint32_t step = ((uint32_t)visit->offset.steps[axis] >> shift) % TALLY_PLACES;
    step ? spread(times, step, zone->size[axis]) : (void)(repeats *= zone->size[axis]);
    is_spread |= step;
  }
  for (uint32_t place = 0; place < (is_spread ? TALLY_PLACES : 1); place++)
    likeness->times[(first + place) % TALLY_PLACES] += times[place] * repeats;
}

static void summarize(LaunchPlan *plan, bool with_shapes) {
  Summary *summary = plan->summary = NEW(&plan->arena, Summary);
  summary->counts = NEW_ARRAY(&plan->arena, BlockCounts, plan->launch.kernel->blocks.count);
  Table known = {.arena = &plan->arena};
  VEC_EACH (zone, plan->zones) {
    uint64_t blocks = zone_blocks(zone);
    VEC_EACH (visit, zone->visits) {
      if (visit->is_uncertain) continue;
      if (visit->allocation && with_shapes) add_likeness(plan, &known, zone, visit);
      if (visit->allocation) continue;
      BlockCounts *counts = &summary->counts[visit->inst->block->index];
      counts->warps += visit->threads->warps * blocks;
      counts->threads += visit->threads->count * blocks;
      counts->divergent += visit->divergent * blocks;
    }
  }
}

// One warp's share of a visit, moved on by some bytes.
static void tell_access(const Observer *observer, Access *access, const Visit *visit, uint32_t warp, LaneMask lanes,
                        int64_t moved) {
  if (!lanes) return;
  const Shape *shape = visit->offset.shape;
  _Alignas(16) uint32_t starts[WARP_SIZE];
  for (uint32_t run = 0; run < (uint32_t)WARP_SIZE >> shape->run_shift; run++)
    starts[run] = (uint32_t)(visit->offset.base + moved + shape->of[warp * WARP_SIZE + (run << shape->run_shift)]);
  access->lanes = lanes;
  access->run_shift = shape->run_shift;
  access->stride = shape->stride;
  access->starts = starts;
  observer->on_access(observer->self, access);
  access->starts = NULL;
}

static void tell_shapes(const Observer *observer, const LaunchPlan *plan) {
  VEC_EACH (likeness, plan->summary->likenesses) {
    const Visit *visit = (*likeness)->visit;
    Access access = access_at(visit->allocation, visit->inst, visit->site);
    if (observer->interest_in_plan(observer->self, &access) != INTEREST_SHAPE) continue;
    for (uint32_t place = 0; place < TALLY_PLACES; place++)
      for (uint32_t warp = 0; (access.times = (*likeness)->times[place]) && warp < plan->kept->shapes.warps; warp++)
        tell_access(observer, &access, visit, warp, visit->threads->of[warp], (int64_t)place * access.size);
  }
}

// ---- Single blocks, as if they had run

// A block within its zone, and its forks' outcomes.
typedef struct RunBlock {
  const LaunchPlan *plan;
  const Zone *zone;
  uint64_t rank;
  const uint32_t *within;
  const LaneMask *lanes;
} RunBlock;

static LaneMask lanes_at(const RunBlock *block, const Visit *visit, uint32_t warp) {
  return visit->is_uncertain ? block->lanes[visit->fork * block->plan->kept->shapes.warps + warp]
                             : visit->threads->of[warp];
}

static int64_t moved_by(const RunBlock *block, const Visit *visit) {
  const int64_t *steps = visit->offset.steps;
  return steps[0] * block->within[0] + steps[1] * block->within[1] + steps[2] * block->within[2];
}

static void replay_block(const Observer *observer, const RunBlock *run) {
  const Launch *launch = run->plan->machine->running;
  Block block = {launch, dim3_index(launch->grid, run->rank), .rank = run->rank};
  for (Warp warp = {.block = &block}; warp.index < run->plan->kept->shapes.warps; warp.index++) {
    VEC_EACH (visit, run->zone->visits) {
      LaneMask lanes = lanes_at(run, visit, warp.index);
      if (!lanes) continue;
      if (!visit->allocation) {
        observer->on_step(observer->self, &(Step){&warp, visit->inst, lanes, visit->inst->span});
        continue;
      }
      Access access = access_at(visit->allocation, visit->inst, visit->site);
      access.warp = &warp;
      tell_access(observer, &access, visit, warp.index, lanes, moved_by(run, visit));
    }
  }
}

static void tell_uncertain_shapes(const Observer *observer, const RunBlock *run) {
  VEC_EACH (visit, run->zone->visits) {
    if (!visit->is_uncertain || !visit->allocation) continue;
    Access access = access_at(visit->allocation, visit->inst, visit->site);
    if (observer->interest_in_plan(observer->self, &access) != INTEREST_SHAPE) continue;
    int64_t moved = moved_by(run, visit);
    for (uint32_t warp = 0; warp < run->plan->kept->shapes.warps; warp++)
      tell_access(observer, &access, visit, warp, lanes_at(run, visit, warp), moved);
  }
}

void tell_of_block(const Machine *machine, const LaunchPlan *plan, const Zone *zone, uint64_t rank,
                   const uint32_t *within, const LaneMask *lanes) {
  RunBlock run = {plan, zone, rank, within, lanes};
  VEC_EACH (observer, machine->observers) {
    uint64_t next = rank;
    if (observer->interest_in_plan && !observer->next_block && !observer->on_range)
      tell_uncertain_shapes(observer, &run);
    if (observer->next_block && observer->next_block(observer->self, &next) && next == rank)
      replay_block(observer, &run);
  }
}

static void replay_certain_blocks(const Observer *observer, const LaunchPlan *plan) {
  for (uint64_t rank = 0; observer->next_block(observer->self, &rank); rank++) {
    uint32_t within[AXES];
    const Zone *zone = zone_of_block(plan, plan->zones.items, dim3_index(plan->launch.grid, rank), within);
    if (!zone->forks.count) replay_block(observer, &(RunBlock){plan, zone, rank, within, NULL});
  }
}

// ---- Ranges of bytes

static void mark_set(void *unset, uint32_t begin, uint32_t end) { memset((uint8_t *)unset + begin, 0, end - begin); }

typedef struct Listener {
  const Observer *observer;
  const Access *access;
} Listener;

static void tell_range(void *self, uint32_t begin, uint32_t end) {
  const Listener *listener = self;
  listener->observer->on_range(listener->observer->self, listener->access, begin, end);
}

static bool sets_bytes(const Visit *visit) {
  return visit->inst->op == OP_ST && visit->allocation->unset && visit->allocation->set_below < visit->allocation->size;
}

static void tell_all_ranges(const Machine *machine, const LaunchPlan *plan) {
  VEC_EACH (zone, plan->zones) {
    VEC_EACH (visit, zone->visits) {
      if (!visit->allocation || visit->allocation->kind == MEMORY_SHARED || visit->is_uncertain) continue;
      if (sets_bytes(visit)) each_range(&plan->kept->shapes, zone, visit, mark_set, visit->allocation->unset);
      Access access = access_at(visit->allocation, visit->inst, visit->site);
      VEC_EACH (observer, machine->observers)
        if (observer->on_range && observer->interest_in_plan(observer->self, &access) == INTEREST_RANGE)
          each_range(&plan->kept->shapes, zone, visit, tell_range, &(Listener){observer, &access});
    }
  }
}

void plan_finish(Machine *machine, const LaunchPlan *plan, const Launch *launch) {
  uint32_t events = audience_of_run(machine)->events;
  if (!(events & (OBSERVE_COUNTS | OBSERVE_UNSET | EVENT_TALLY | EVENT_ACCESS))) return;
  if (!plan->summary) summarize((LaunchPlan *)plan, events & EVENT_TALLY);
  kernel_add_counts(launch->kernel, plan->summary->counts);
  tell_all_ranges(machine, plan);
  VEC_EACH (observer, machine->observers)
    if (observer->interest_in_plan) (observer->next_block ? replay_certain_blocks : tell_shapes)(observer, plan);
}
