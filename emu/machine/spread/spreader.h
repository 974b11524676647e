// The state of spreading, and what its two ways have in common: launches that run warp by warp, and planned ones.
#pragma once
#include "machine/plan/plan.h"
#include "machine/spread/replica.h"
#include "machine/spread/spread.h"

// Blocks by their ranks.
typedef struct Stretch {
  uint64_t next, end;
} Stretch;

// Each core starts on a portion of its own, the same in each launch, so that its data may still be in its cache.
typedef struct Portion {
  _Atomic uint64_t next;
  uint64_t end;
  char apart[CACHE_LINE];
} Portion;

// What a helper keeps through a run.
typedef struct Seat {
  _Alignas(CACHE_LINE) Arena arena;
  Replica *replica;
  Workbench workbench;
  VEC(Code) codes; // planned ones, as it has linked them
  AtomicLog log;
} Seat;

typedef struct Spread {
  Machine *machine;
  Crew *crew;
  uint32_t helpers;
  bool always, is_promising, is_stopped;
  uint64_t helped_blocks;
  double credit_ms, paused_until_ms; // what helpers have lately saved; and a value of the machine's `kernel_ms`
  Seat *seats;
  AtomicLog log;
  Workbench workbench;

  // For the running launch.
  const Launch *launch;
  const LaunchPlan *plan;
  uint64_t instructions_before, atomics_before;
  bool is_refused, logs;
  SpreadTerms terms;
  VEC(uint64_t) kept;
  uint32_t cores;
  uint64_t blocks, first_rank, longest_stretch;

  char before[CACHE_LINE]; // what the first core writes, and then what all do, lie apart from what all read
  Stretch taken, own;      // the second is what is left of its latest planned blocks
  uint32_t next_kept;
  uint64_t own_blocks;
  double opened_ms, idle_ms; // when the first core began, and when it found no more blocks

  char between[CACHE_LINE];
  Portion portions[MOST_HELPERS + 1];
  _Atomic uint64_t helpers_instructions;
  atomic_bool is_abandoned;
  char after[CACHE_LINE];
} Spread;

enum { ROUND = 1 << 18 }; // instructions between a helper's looks at whether the run goes on

// For a launch that could be spread, with this many instructions ahead.
bool spread_has_helpers(Spread *spread, uint64_t ahead);

// Offers the blocks that have not started, in stretches of at most this many. Where they are observed as they run, the
// first core keeps those that an observer has picked.
void spread_open(Spread *spread, CrewJob *job, bool is_observed, uint64_t longest_stretch);
// The next blocks for a helper, from what it has taken or takes now; and for the first core. False if none is left.
bool spread_next(Spread *spread, uint32_t core, Stretch *taken, Stretch *blocks);
bool spread_next_own(Spread *spread, Stretch *blocks);
uint64_t spread_blocks_left(const Spread *spread); // that no core has taken
Replica *spread_replica(const Spread *spread, Seat *seat);

typedef struct Way {
  // Opens the launch to helpers if that pays, or sets `is_refused` if it never will.
  void (*consider)(Spread *spread, Launch *launch);
  // Runs the first core's blocks until the machine's instructions reach `until`. True once none is left.
  bool (*work)(Spread *spread, uint64_t until);
} Way;

extern const Way by_warps, by_plan;

// warps.c: notes the kernel's last launch, by which the next is judged.
void spread_remember(const Spread *spread, const Launch *launch);
