// Spreads a long launch's blocks over the cores of a crew (docs/cores.md).
//
// The one-core schedule defines every result, and this is speculation on it. Cores take stretches of blocks as they
// go, and what they have counted is merged at the end. If anything happens that could depend on the order of
// blocks, such as a finding, the run is abandoned, and whoever started it must run it again on one core.
#pragma once
#include "machine/plan/plan.h"
#include "machine/spread/crew.h"

// Does nothing if the machine's observers or seed need one core. With `always`, which is for tests, even the smallest
// launch is spread, and the helpers are left some of it.
void spread_create(Machine *machine, Crew *crew, uint32_t helpers, bool always);
void spread_destroy(Machine *machine);

// As `scheduler_work`, for all of the running launch, whose plan this is if it has one.
bool spread_work(Machine *machine, const LaunchPlan *plan, uint64_t until);

// Whether the run looks long enough to be worth starting helpers for.
bool spread_wants_helpers(const Machine *machine);
// Keeps all further launches on one core. True if the run may yet be abandoned.
bool spread_stop(Machine *machine);
// Helpers hold memory too, so a run that has had their help gets another try without it.
void spread_run_short_of_memory(Machine *machine);
// How many blocks helpers have run.
uint64_t spread_helped_blocks(const Machine *machine);
