#include "base/host.h"
#include "machine/path.h"
#include "machine/scheduler.h"
#include "machine/spread/spreader.h"
#include <stdlib.h>
#include <string.h>

enum {
  PROBE = 1 << 14, // instructions between two looks at a launch that is not spread yet
  // Starting helpers costs tens of milliseconds, so launches must take this long: so far, and with what is ahead.
  LEAST_SEEN_MS = 20,
  WORTH_STARTING_MS = 100,
  MOST_CREDIT_MS = 10,
  PAUSE_MS = 20,
  SHARED_ON_PURPOSE = 32, // launches, with `always`
};

void spread_create(Machine *machine, Crew *crew, uint32_t helpers, bool always) {
  if (machine->options.seed || !helpers) return;
  VEC_EACH (observer, machine->observers)
    if (!observer->cloning) return;
  Seat *seats = memset(must_have(aligned_alloc(CACHE_LINE, helpers * sizeof(Seat))), 0, helpers * sizeof(Seat));
  machine->spread = NEW(machine->arena, Spread);
  *machine->spread = (Spread){machine,
                              crew,
                              helpers,
                              .always = always,
                              .seats = seats,
                              .workbench.machine = machine,
                              .credit_ms = MOST_CREDIT_MS};
}

void spread_destroy(Machine *machine) {
  Spread *spread = machine->spread;
  if (!spread) return;
  spread->is_abandoned = true; // a run that was stopped may be in the middle of a launch
  crew_end_run(spread->crew);
  for (Seat *seat = spread->seats; seat < spread->seats + spread->helpers; seat++) {
    if (seat->replica) replica_destroy(seat->replica);
    free(seat->workbench.memory);
    log_release(&seat->log);
    arena_release(&seat->arena);
  }
  free(spread->seats);
  free(spread->workbench.memory);
  log_release(&spread->log);
}

bool spread_wants_helpers(const Machine *machine) { return machine->spread && machine->spread->is_promising; }

bool spread_stop(Machine *machine) {
  if (machine->spread) machine->spread->is_stopped = true;
  return machine->is_spread || machine->has_blurred_origins;
}

void spread_run_short_of_memory(Machine *machine) {
  const Spread *spread = machine->spread;
  if (spread && spread->helped_blocks && !spread->is_stopped) machine->state = MACHINE_ABANDONED;
}

uint64_t spread_helped_blocks(const Machine *machine) { return machine->spread ? machine->spread->helped_blocks : 0; }

// ---- Sharing out blocks

bool spread_has_helpers(Spread *spread, uint64_t ahead) {
  const Machine *machine = spread->machine;
  double foreseen_ms = machine->kernel_ms * (1 + (double)ahead / (double)(machine->warp_instructions + 1));
  spread->is_promising |= machine->kernel_ms >= LEAST_SEEN_MS && foreseen_ms >= WORTH_STARTING_MS;
  spread->cores = MIN(crew_size(spread->crew), spread->helpers) + 1;
  return spread->cores > 1 && machine->kernel_ms >= spread->paused_until_ms;
}

static void keep_blocks(Spread *spread) {
  Machine *machine = spread->machine;
  VEC_EACH (observer, machine->observers)
    for (uint64_t rank = spread->first_rank; observer->next_block && observer->next_block(observer->self, &rank);
         rank++)
      VEC_PUSH(machine->arena, spread->kept, rank);
}

void spread_open(Spread *spread, CrewJob *job, bool is_observed, uint64_t longest_stretch) {
  Machine *machine = spread->machine;
  spread->first_rank = spread->own_blocks = machine->running->blocks_started;
  for (uint64_t core = 0, first = spread->first_rank; core < spread->cores; core++) {
    spread->portions[core].next = first;
    spread->portions[core].end = first += (spread->blocks - first) / (spread->cores - core);
  }
  spread->longest_stretch = spread->always ? 1 : longest_stretch;
  spread->taken = spread->own = (Stretch){0};
  spread->next_kept = spread->kept.count = 0;
  if (is_observed) keep_blocks(spread);
  spread->opened_ms = host_milliseconds();
  spread->idle_ms = 0;
  machine->is_spread = true;
  machine->moved_unset = false;
  crew_open(spread->crew, job, spread, spread->helpers);
}

uint64_t spread_blocks_left(const Spread *spread) {
  uint64_t left = 0;
  for (const Portion *portion = spread->portions; portion < spread->portions + spread->cores; portion++)
    left += portion->end - portion->next;
  return left;
}

// From the core's own portion, or else the next that has any. Stretches shorten, so that all cores finish together.
static bool take_stretch(Spread *spread, uint32_t core, Stretch *taken) {
  for (uint32_t i = 0; i < spread->cores; i++) {
    Portion *portion = &spread->portions[(core + i) % spread->cores];
    for (uint64_t first = portion->next; first < portion->end;) {
      *taken = (Stretch){first, first + MIN((portion->end - first) / 3 + 1, spread->longest_stretch)};
      if (atomic_compare_exchange_weak(&portion->next, &first, taken->end)) return true;
    }
  }
  *taken = (Stretch){0};
  return false;
}

bool spread_next(Spread *spread, uint32_t core, Stretch *taken, Stretch *blocks) {
  do {
    if (taken->next >= taken->end && !take_stretch(spread, core, taken)) return false;
    *blocks = *taken;
    VEC_EACH (kept, spread->kept)
      if (*kept >= blocks->next) blocks->end = MIN(blocks->end, *kept);
    taken->next = blocks->end + 1;
  } while (blocks->next == blocks->end);
  return true;
}

static void wait_for_helper(Spread *spread) {
  Word nothing = 0;
  while (spread_blocks_left(spread) == spread->blocks - spread->first_rank && !crew_has_failed(spread->crew))
    sleep_while(&nothing, 0, 100000);
}

bool spread_next_own(Spread *spread, Stretch *blocks) {
  Launch *launch = spread->machine->running;
  if (spread->always && launch->index < SHARED_ON_PURPOSE) wait_for_helper(spread);
  if (spread->next_kept < spread->kept.count) {
    uint64_t rank = spread->kept.items[spread->next_kept++];
    *blocks = (Stretch){rank, rank + 1};
  } else if (spread_next(spread, 0, &spread->taken, blocks)) {
    launch->blocks_started = spread->blocks - spread_blocks_left(spread) - (blocks->end - blocks->next); // for progress
  } else {
    if (!spread->idle_ms) spread->idle_ms = host_milliseconds();
    return false;
  }
  spread->own_blocks += blocks->end - blocks->next;
  return true;
}

Replica *spread_replica(const Spread *spread, Seat *seat) {
  return seat->replica ? seat->replica : (seat->replica = replica_create(spread->machine, &spread->terms));
}

// ---- A launch

// Where other programs keep the cores busy, helpers come late, are waited for, or take the first core's own
// turn. Losses earn them a pause. A gain counts for little, since it may be only time that the first core was denied.
static void weigh_help(Spread *spread) {
  const double watching_ms = 0.2; // that a helper spends looking for the next launch
  double worked_ms = spread->idle_ms - spread->opened_ms, waited_ms = host_milliseconds() - spread->idle_ms;
  double helped = (double)(spread->blocks - spread->own_blocks),
         own = (double)(spread->own_blocks - spread->first_rank);
  bool were_side_by_side = helped * 8 > own && own * 8 * spread->cores > helped;
  double saved_ms = were_side_by_side ? MIN(worked_ms * helped / own - waited_ms, watching_ms) : -watching_ms;
  spread->credit_ms = MIN(spread->credit_ms + saved_ms, MOST_CREDIT_MS);
  if (spread->credit_ms >= 0 || spread->always) return;
  spread->paused_until_ms = spread->machine->kernel_ms + PAUSE_MS;
  spread->credit_ms = 3 * watching_ms;
}

static bool merge_observers(Machine *machine, Replica *const *replicas, uint32_t count) {
  bool agree = true;
  uint32_t place = 0;
  VEC_EACH (observer, machine->observers) {
    if (!observer->cloning->create) continue;
    void *clones[MOST_HELPERS];
    for (uint32_t i = 0; i < count; i++) clones[i] = replicas[i]->machine.observers.items[place].self;
    agree &= observer->cloning->merge(observer->self, clones, count);
    place++;
  }
  return agree;
}

// False if the outcome may differ from one core's.
static bool merge(Spread *spread) {
  Machine *machine = spread->machine;
  AtomicLog *logs[MOST_HELPERS + 1] = {&spread->log};
  Replica *replicas[MOST_HELPERS];
  uint32_t count = 0;
  weigh_help(spread);
  for (uint32_t i = 0; i < spread->helpers; i++) {
    Seat *seat = &spread->seats[i];
    logs[i + 1] = &seat->log;
    if (seat->replica && seat->replica->has_run) replica_merge(replicas[count++] = seat->replica, machine);
  }
  if (spread->logs) logs_apply(logs, spread->helpers + 1);
  machine->log = NULL;
  machine->has_blurred_origins |= machine->moved_unset;
  machine->running->blocks_started = spread->blocks;
  spread->helped_blocks += spread->blocks - spread->own_blocks;
  return merge_observers(machine, replicas, count) && !machine_would_reach_limit(machine, 0);
}

// Helpers read the launch, so they must be out before it ends.
static void abandon(Spread *spread) {
  spread->is_abandoned = true;
  while (!crew_close(spread->crew)) continue;
  spread->machine->state = MACHINE_ABANDONED;
}

static bool work_together(Spread *spread, const Way *way, uint64_t until) {
  Machine *machine = spread->machine;
  for (bool is_over = false;; is_over = way->work(spread, until) && crew_close(spread->crew)) {
    if (spread->helpers_instructions) machine->warp_instructions += atomic_exchange(&spread->helpers_instructions, 0);
    if (machine_is_halted(machine) || spread->is_abandoned || crew_has_failed(spread->crew) ||
        (is_over && !merge(spread))) {
      abandon(spread);
      return true;
    }
    machine->is_spread = !is_over;
    if (is_over || machine->warp_instructions >= until) return is_over;
  }
}

bool spread_work(Machine *machine, const LaunchPlan *plan, uint64_t until) {
  Spread *spread = machine->spread;
  Launch *launch = machine->running;
  const Way *way = plan ? &by_plan : &by_warps;
  if (spread->launch != launch) {
    spread->launch = launch;
    spread->plan = plan;
    spread->is_refused = spread->is_stopped;
    spread->blocks = dim3_volume(launch->grid);
    spread->instructions_before = machine->warp_instructions;
    spread->atomics_before = machine->float_atomics;
  }
  bool is_over = false;
  do {
    spread->is_refused |= launch->blocks_started == spread->blocks || machine_is_halted(machine);
    if (!machine->is_spread && !spread->is_refused) way->consider(spread, launch);
    uint64_t next_look = spread->is_refused ? until : machine->warp_instructions + (spread->always ? 1 : PROBE);
    is_over = machine->is_spread ? work_together(spread, way, until) : scheduler_work(machine, MIN(until, next_look));
  } while (!is_over && machine->warp_instructions < until);
  if (is_over && !plan) spread_remember(spread, launch);
  return is_over;
}
