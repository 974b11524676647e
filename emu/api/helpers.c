// The exports for running on several cores.
#include "api/run.h"
#include "machine/spread/spread.h"
#include <stdlib.h>

enum { STACK_BYTES = 4 << 20 }; // a helper neither parses nor checks, which is what goes deep

Crew *helpers_create(void) { return crew_create(); }

void *helpers_new_stack(void) { return (char *)must_have(aligned_alloc(CACHE_LINE, STACK_BYTES)) + STACK_BYTES; }

uint32_t helpers_count(Crew *crew) { return crew_size(crew); }

bool helpers_have_failed(Crew *crew) { return crew_has_failed(crew); }

void helper_serve(Crew *crew, uint32_t seat) { crew_serve(crew, seat); }

void helper_fail(Crew *crew, uint32_t seat) { crew_fail(crew, seat); }

void run_use_crew(Run *run, Crew *crew, uint32_t helpers, bool always) {
  if (run->started) spread_create(run->machine, crew, helpers, always);
}

bool run_wants_helpers(Run *run) { return run->started && spread_wants_helpers(run->machine); }

bool run_stop_spreading(Run *run) { return run->started && spread_stop(run->machine); }

double run_helped_blocks(Run *run) { return run->started ? (double)spread_helped_blocks(run->machine) : 0; }

bool run_is_abandoned(Run *run) { return run->started && run->machine->state == MACHINE_ABANDONED; }
