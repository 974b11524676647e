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
  *machine->spread = (Spread){machine, crew, helpers, .always = always, .seats = seats, .credit_ms = MOST_CREDIT_MS};
}

void spread_destroy(Machine *machine) {
  Spread *spread = machine->spread;
  if (!spread) return;
  spread->is_abandoned = true;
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

void spread_open(Spread *spread, CrewJob *job, uint64_t longest_stretch) {
  Machine *machine = spread->machine;
  spread->next_rank = spread->first_rank = spread->own_blocks = machine->running->blocks_started;
  spread->longest_stretch = spread->always ? 1 : longest_stretch;
  spread->own = (Stretch){0};
  spread->opened_ms = host_milliseconds();
  spread->idle_ms = 0;
  machine->is_spread = true;
  crew_open(spread->crew, job, spread, spread->helpers);
}

// Stretches shorten towards the end, so that all cores finish together.
bool spread_take(Spread *spread, Stretch *stretch) {
  uint64_t first = spread->next_rank, count;
  do {
    if (first == spread->blocks) return false;
    count = MIN((spread->blocks - first) / (2ULL * spread->cores) + 1, spread->longest_stretch);
  } while (!atomic_compare_exchange_weak(&spread->next_rank, &first, first + count));
  *stretch = (Stretch){first, first + count};
  return true;
}

bool spread_take_own(Spread *spread) {
  Launch *launch = spread->machine->running;
  Word nothing = 0;
  while (spread->always && launch->index < SHARED_ON_PURPOSE && spread->next_rank == spread->first_rank &&
         !crew_has_failed(spread->crew))
    sleep_while(&nothing, 0, 100000);
  if (!spread_take(spread, &spread->own)) {
    if (!spread->idle_ms) spread->idle_ms = host_milliseconds();
    return false;
  }
  launch->blocks_started = spread->own.next; // for progress
  return true;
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

static bool merge(Spread *spread, const Way *way) {
  weigh_help(spread);
  if (spread->logs) {
    AtomicLog *logs[MOST_HELPERS + 1] = {&spread->log};
    for (uint32_t seat = 0; seat < spread->helpers; seat++) logs[seat + 1] = &spread->seats[seat].log;
    logs_apply(logs, spread->helpers + 1);
  }
  spread->machine->running->blocks_started = spread->blocks;
  spread->helped_blocks += spread->blocks - spread->own_blocks;
  return !way->merge || way->merge(spread);
}

static bool work_together(Spread *spread, const Way *way, uint64_t until) {
  Machine *machine = spread->machine;
  for (bool is_over = false;; is_over = way->work(spread, until) && crew_close(spread->crew)) {
    if (spread->helpers_instructions) machine->warp_instructions += atomic_exchange(&spread->helpers_instructions, 0);
    if (machine_is_halted(machine) || spread->is_abandoned || crew_has_failed(spread->crew) ||
        (is_over && !merge(spread, way))) {
      machine->state = MACHINE_ABANDONED;
      spread->is_abandoned = true;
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
