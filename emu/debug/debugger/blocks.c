// Which blocks a goal needs, so that the rest run at full speed; and how a launch fails.
//
// A watched block sends all its events. A scouted one sends only its accesses: if it writes a watched location, the
// search is made again with that block watched.
#include "debug/debugger/state.h"
#include "machine/code.h"

// Blocks that wait for one another may begin early and run late.
static bool is_too_early(const Debugger *debugger, const Launch *launch) {
  const Goal *goal = &debugger->search.goal;
  if (goal->backwards || debugger->host.ticks != goal->from.host_tick)
    return !goal->backwards && debugger->host.ticks < goal->from.host_tick;
  return goal->from.launch != ON_THE_HOST && debugger_time(debugger) < goal->from.time &&
         !kernel_watches_memory(launch->kernel);
}

static bool may_break_in(const Debugger *debugger, Breakpoint *breakpoint, const Launch *launch, uint64_t rank) {
  if (breakpoint->kernel != launch->kernel) {
    breakpoint->kernel = launch->kernel;
    breakpoint->is_in_kernel = false;
    VEC_EACH (function, launch->kernel->functions)
      breakpoint->is_in_kernel |= function_has_statement(*function, breakpoint->place);
  }
  Viewpoint view = {.machine = *debugger->machine, .catalog = debugger->catalog, .launch = launch, .block = rank};
  return breakpoint->is_in_kernel && (!breakpoint->condition || expression_may_hold(&view, breakpoint->condition));
}

static bool is_watched(void *self, const Launch *launch, uint64_t rank) {
  Debugger *debugger = self;
  const Search *search = &debugger->search;
  const Goal *goal = &search->goal;
  Moment block = {.launch = (int32_t)launch->index, .block = rank};
  uint64_t time = debugger_time(debugger);
  if (is_in_block_of(&block, goal->thread) || (block.launch == goal->from.launch && rank == goal->from.block))
    return true;
  if (goal->watched_from <= (double)time && (double)time <= goal->watched_to) return true;
  if (goal->kind == GOAL_TIME) return !search->longest_block || time + 2 * search->longest_block >= goal->time;
  if (goal->kind == GOAL_SEEK || !heeds_all_threads(goal) || is_too_early(debugger, launch)) return false;
  if (!rank && steps_into_launches(goal)) return true;
  VEC_EACH (watch, search->watches)
    if (watch->location.reach >= REACH_BLOCK && is_in_block_of(&block, watch->location.owner)) return true;
  VEC_EACH (breakpoint, search->breakpoints)
    if (may_break_in(debugger, breakpoint, launch, rank)) return true;
  return false;
}

// Whether the block could write a watched location at a time that matters.
static bool is_scouted(void *self, const Launch *launch, uint64_t rank) {
  Debugger *debugger = self;
  const Search *search = &debugger->search;
  bool is_in_reach = false;
  VEC_EACH (watch, search->watches) is_in_reach |= watch->location.reach == REACH_ALL;
  return is_in_reach && search->goal.kind != GOAL_SEEK && heeds_all_threads(&search->goal) &&
         !is_too_early(debugger, launch) && !is_watched(debugger, launch, rank);
}

static void on_watched_block_begin(void *self, const Block *block) {
  Debugger *debugger = self;
  while (debugger->teams.count <= block->slot) VEC_PUSH(debugger->arena, debugger->teams, NEW(debugger->arena, Team));
  Team *team = debugger->teams.items[block->slot];
  team->block = block;
  team->ticks = 0;
  team->began = debugger_time(debugger);
}

static void on_watched_block_end(void *self, const Block *block) {
  Debugger *debugger = self;
  Search *search = &debugger->search;
  Team *team = debugger->teams.items[block->slot];
  if (search->goal.kind == GOAL_ARRIVAL) search_freeze(debugger, OUTCOME_PASSED);
  for (Stacks *stacks = team->warps; stacks < team->warps + BLOCK_WARPS; stacks++)
    if (stacks->warp) stacks_clear(stacks);
}

static void on_scouted_access(void *self, const Access *access) {
  Debugger *debugger = self;
  Search *search = &debugger->search;
  if (access->kind == ACCESS_LOAD) return;
  VEC_EACH (watch, search->watches) {
    if (watch->location.reach != REACH_ALL || lane_touching(access, access->lanes, &watch->location) < 0) continue;
    search->suspect = (double)debugger->block_times.items[access->warp->block->slot];
    if (!search->goal.backwards) search_freeze(debugger, OUTCOME_SUSPECT);
  }
}

// ---- Every block, and what fails in any

static void on_block_begin(void *self, const Block *block) {
  Debugger *debugger = self;
  while (debugger->block_times.count <= block->slot) VEC_PUSH(debugger->arena, debugger->block_times, 0);
  debugger->block_times.items[block->slot] = debugger_time(debugger);
  debugger->running_blocks++;
}

static void on_block_end(void *self, const Block *block) {
  Debugger *debugger = self;
  Search *search = &debugger->search;
  search->longest_block =
      MAX(search->longest_block, debugger_time(debugger) - debugger->block_times.items[block->slot]);
  debugger->running_blocks--;
  if (block->launch->error && !debugger->failure.cause)
    debugger->failure = (Failure){block->launch->error == LAUNCH_ASSERT ? "an assertion failed" : "the launch failed",
                                  {(int32_t)block->launch->index, 0, block->rank}};
}

static void on_launch_begin(void *self, const Launch *launch) {
  (void)launch;
  ((Debugger *)self)->launch_time = debugger_time(self);
}

static void on_launch_end(void *self, const Launch *launch) {
  Debugger *debugger = self;
  Search *search = &debugger->search;
  const Goal *goal = &search->goal;
  debugger->launches_ended++;
  search->longest_block = 0;
  if (goal->kind == GOAL_ARRIVAL && goal->thread.launch == (int32_t)launch->index)
    search_freeze(debugger, OUTCOME_PASSED);
  if (!launch->error) return;
  if (is_move(goal) && !goal->backwards && !goal->passes_failure && debugger->host.ticks >= goal->from.host_tick)
    search_freeze(debugger, OUTCOME_FAILED);
  debugger->failure = (Failure){0};
}

static ThreadId thread_at(const Step *step) {
  const Warp *warp = step->warp;
  if (!warp) return (ThreadId){.launch = ON_THE_HOST};
  return (ThreadId){(int32_t)warp->block->launch->index, warp->index * WARP_SIZE + (uint32_t)__builtin_ctz(step->lanes),
                    warp->block->rank};
}

static void on_fault(void *self, const Fault *fault) {
  static const char *const causes[FAULT_BARRIER_MISMATCH + 1] = {
      [FAULT_NO_ALLOCATION] = "an access through a null or wild pointer",
      [FAULT_OUT_OF_BOUNDS] = "an access out of bounds",
      [FAULT_WRONG_SIDE] = "a host pointer on the device, or a device pointer on the host",
      [FAULT_READ_ONLY] = "a write to read-only memory",
      [FAULT_MISALIGNED] = "a misaligned access",
      [FAULT_ATOMIC_SPACE] = "an atomic on local memory",
      [FAULT_BAD_FUNCTION] = "a call through a bad pointer",
      [FAULT_TRAP] = "a trap",
      [FAULT_DIVISION] = "an integer division by zero, or one that overflows"};
  Debugger *debugger = self;
  if (!fault_is_fatal(fault)) return;
  debugger->failure = (Failure){causes[fault->kind], thread_at(&fault->at)};
}

static void on_deadlock(void *self, const Step *stuck, uint32_t count) {
  if (count) ((Debugger *)self)->failure = (Failure){"a deadlock", thread_at(stuck)};
}

void observe_blocks(Debugger *debugger, Observer *watched, Observer *scout, Observer *everywhere) {
  watched->wants_block = is_watched;
  watched->on_block_begin = on_watched_block_begin;
  watched->on_block_end = on_watched_block_end;
  *scout = (Observer){.self = debugger, .wants_block = is_scouted, .on_access = on_scouted_access};
  *everywhere = (Observer){.self = debugger,
                           .on_block_begin = on_block_begin,
                           .on_block_end = on_block_end,
                           .on_launch_begin = on_launch_begin,
                           .on_launch_end = on_launch_end,
                           .on_fault = on_fault,
                           .on_deadlock = on_deadlock};
}
