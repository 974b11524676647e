// What an observer does so that a launch can be spread over several cores. One that has none of this forbids it.
//
// Each helper's machine has a clone of the observer, with the same hooks. A clone hears of the launch's beginning and
// of its helper's blocks, and is then merged into the original, before that hears of the launch's end.
#pragma once
#include "machine/launch.h"

// An allocation that the launch only adds to, or the like, with atomics such as `inst` whose results are unused.
typedef struct Total {
  const Allocation *allocation;
  const IrInst *inst;
} Total;

enum { MOST_TOTALS = 16 };

typedef struct SpreadTerms {
  Total totals[MOST_TOTALS];
  uint32_t total_count;
} SpreadTerms;

typedef struct Cloning {
  // Whether the running launch may be spread. It may add to the terms.
  bool (*allows)(void *self, const Launch *launch, SpreadTerms *terms);
  // In the replica's arena. Where this is null, the observer wants only the blocks that its `next_block` finds.
  void *(*create)(const void *self, Machine *replica);
  // False if the outcome may differ from one core's.
  bool (*merge)(void *self, void *const *clones, uint32_t count);
  void (*destroy)(void *clone);
} Cloning;
