// The schedule of a launch's blocks.
//
// One block runs at a time, to its end. A further one starts beside it only when those running all wait, up to as many
// as the device holds at once, so that a lock or a flag between blocks works just where it would on that GPU.
#pragma once
#include "machine/code.h"

void scheduler_create(Machine *machine);
void scheduler_destroy(Machine *machine);

// Runs `machine->running` until it ends, or the machine's warp instructions reach `until`.
void scheduler_run(Machine *machine, uint64_t until);

// ---- Its steps, for a launch that is spread.

// Sets out to run all the launch's blocks.
void scheduler_begin(Machine *machine);
// In place of the blocks that are yet to start.
void scheduler_assign(Machine *machine, uint64_t first, uint64_t count);
// True once its blocks have all ended, or the machine is halted.
bool scheduler_work(Machine *machine, uint64_t until);
// Tells the observers what generated code has counted.
void scheduler_settle(Machine *machine);
// Tells them of a planned launch and of its end, which is known before its blocks have run.
void scheduler_tell_plan(Machine *machine, uint64_t instructions);
