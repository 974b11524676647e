// Planned launches: the fast way to run a kernel whose addresses and loops do not depend on what it loads.
//
// The planner follows one block through the kernel, with all its threads at once and with blockIdx left open, and so
// finds a zone of the grid whose blocks all do the same at other addresses. A few zones cover most grids. It proves
// that no access is out of bounds, reads what is unset or races, and it counts them all. What is left to run is plain
// vector loops. Whatever it cannot prove runs warp by warp, which gives the same results and reports the faults.
#pragma once
#include "machine/code.h"

typedef struct LaunchPlan LaunchPlan;

// For a launch that has begun. Null where planning fails or would not pay, or an observer needs to see the blocks run.
const LaunchPlan *plan_launch(Machine *machine, const Launch *launch);

// The memory in which one core runs planned blocks. It starts as zeros, and its owner frees it.
typedef struct Workbench {
  void *memory;
  uint32_t size;
  struct AtomicLog *log;  // where given, atomics in global memory go here instead
  const Machine *machine; // whose observers are told of blocks: the plan's, or a replica
} Workbench;

// Whether observers are told of its blocks as they run.
bool plan_tells_of_blocks(const LaunchPlan *plan);
// Another core links it for itself.
const Code *plan_code(const LaunchPlan *plan);

// Runs blocks in order from this rank to before `end`, or until the count of instructions reaches `until`. Returns the
// next block's rank. Beside its arguments, it changes only the program's memory.
uint64_t plan_run(const LaunchPlan *plan, const Code *code, Workbench *workbench, uint64_t rank, uint64_t end,
                  uint64_t *instructions, uint64_t until);

// Once all blocks have run: tells the observers what they did, and marks what they stored as set.
void plan_finish(Machine *machine, const LaunchPlan *plan, const Launch *launch);
void plans_release(const Kernel *kernel);
