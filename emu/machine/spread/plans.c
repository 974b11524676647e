// Spreads a planned launch. Its blocks are known to keep apart, so a helper needs only the code and a place to work;
// and a replica to count in, if they branch on their data.
#include "machine/plan/planner.h"
#include "machine/scheduler.h"
#include "machine/spread/spreader.h"

// In warp instructions, which a plan runs some eight times faster.
enum { WORTH_SPREADING = 1 << 17, LONGEST_STRETCH = 1 << 18 };
enum { INSTRUCTIONS_PER_LOGGED = 32 }; // at least, since one core applies the log

// Runs some of the stretch, and returns how many instructions that was.
static uint64_t run_blocks(const Spread *spread, const Code *code, Workbench *workbench, Stretch *stretch,
                           uint64_t most) {
  uint64_t instructions = 0;
  if (workbench->log) log_begin_stretch(workbench->log, stretch->next);
  stretch->next = plan_run(spread->plan, code, workbench, stretch->next, stretch->end, &instructions, most);
  return instructions;
}

static const Code *linked_code(const Seat *seat, const Code *code) {
  VEC_EACH (linked, seat->codes)
    if (linked->module == code->module) return linked;
  return NULL;
}

static void help_with(Spread *spread, uint32_t index, const Code *code) {
  Seat *seat = &spread->seats[index];
  seat->workbench.log = spread->logs ? &seat->log : NULL;
  if (plan_tells_of_blocks(spread->plan)) {
    Replica *replica = spread_replica(spread, seat);
    replica_follow(replica);
    replica_begin(replica);
    seat->workbench.machine = &replica->machine;
  }
  Stretch taken = {0}, blocks = {0};
  while (!spread->is_abandoned && (blocks.next < blocks.end || spread_next(spread, index + 1, &taken, &blocks)))
    spread->helpers_instructions += run_blocks(spread, code, &seat->workbench, &blocks, ROUND);
}

static void help(void *context, uint32_t index) {
  Spread *spread = context;
  Seat *seat = &spread->seats[index];
  const Code *original = plan_code(spread->plan), *code = linked_code(seat, original);
  if (code && !spread->is_abandoned && spread_blocks_left(spread)) help_with(spread, index, code);
  crew_leave(spread->crew, index, !code);
  if (code) return;
  VEC_PUSH(&seat->arena, seat->codes, *original);
  code_link(&VEC_LAST(seat->codes));
}

static bool work(Spread *spread, uint64_t until) {
  Machine *machine = spread->machine;
  while (machine->warp_instructions < until) {
    if (spread->own.next == spread->own.end && !spread_next_own(spread, &spread->own)) return true;
    machine->warp_instructions += run_blocks(spread, plan_code(spread->plan), &spread->workbench, &spread->own,
                                             until - machine->warp_instructions);
  }
  return false;
}

// The lanes of atomics in global memory; or UINT64_MAX if they cannot wait, since something else touches their buffer.
static uint64_t count_logged(const LaunchPlan *plan) {
  uint64_t lanes = 0;
  VEC_EACH (atomic, plan->contacts)
    VEC_EACH (other, plan->contacts)
      if (atomic->inst->op == OP_RED && other->inst->op != OP_RED && atomic->allocation == other->allocation)
        return UINT64_MAX;
  VEC_EACH (zone, plan->zones)
    VEC_EACH (visit, zone->visits)
      if (visit->allocation && visit->inst->op == OP_RED && visit->allocation->kind != MEMORY_SHARED)
        lanes += visit->threads->count * zone_blocks(zone);
  return lanes;
}

static void consider(Spread *spread, Launch *launch) {
  const LaunchPlan *plan = spread->plan;
  uint64_t ahead = plan->instructions - (spread->machine->warp_instructions - spread->instructions_before);
  spread->is_refused = ahead < WORTH_SPREADING && !spread->always;
  if (spread->is_refused || !spread_has_helpers(spread, ahead)) return;
  uint64_t logged = plan->has_atomics ? count_logged(plan) : 0;
  spread->is_refused =
      logged > MOST_LOGGED || (logged > plan->instructions / INSTRUCTIONS_PER_LOGGED && !spread->always);
  if (spread->is_refused) return;
  spread->logs = logged;
  spread->workbench.log = logged ? &spread->log : NULL;
  spread->terms.total_count = 0;
  bool is_observed = plan_tells_of_blocks(plan);
  spread_open(spread, help, is_observed, LONGEST_STRETCH / (ahead / (spread->blocks - launch->blocks_started) + 1) + 1);
  // Counting and the timing model can take as long as the blocks, so the helpers start on those meanwhile.
  if (!is_observed) scheduler_tell_plan(spread->machine, plan->instructions);
}

const Way by_plan = {consider, work};
