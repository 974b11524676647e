// The exact counters: what every warp of a launch did, for each instruction, each source line and the whole.
#pragma once
#include "profile/costs.h"

// METRIC(id, name in the report). emu/js/profile.ts describes them. A line always reports those up to FLOPS.
// clang-format off
#define METRICS(METRIC) \
  METRIC(WARP_INSTRUCTIONS, "warpInstructions") \
  METRIC(THREAD_INSTRUCTIONS, "threadInstructions") \
  METRIC(BRANCHES, "branches") \
  METRIC(DIVERGENT_BRANCHES, "divergentBranches") \
  METRIC(GLOBAL_LOAD_REQUESTS, "globalLoadRequests") \
  METRIC(GLOBAL_LOAD_SECTORS, "globalLoadSectors") \
  METRIC(GLOBAL_STORE_REQUESTS, "globalStoreRequests") \
  METRIC(GLOBAL_STORE_SECTORS, "globalStoreSectors") \
  METRIC(SHARED_LOAD_REQUESTS, "sharedLoadRequests") \
  METRIC(SHARED_LOAD_WAVEFRONTS, "sharedLoadWavefronts") \
  METRIC(SHARED_STORE_REQUESTS, "sharedStoreRequests") \
  METRIC(SHARED_STORE_WAVEFRONTS, "sharedStoreWavefronts") \
  METRIC(FLOPS, "flops") \
  METRIC(GLOBAL_LOAD_EXCESS, "globalLoadExcessSectors") \
  METRIC(GLOBAL_STORE_EXCESS, "globalStoreExcessSectors") \
  METRIC(SHARED_LOAD_CONFLICTS, "sharedLoadConflicts") \
  METRIC(SHARED_STORE_CONFLICTS, "sharedStoreConflicts") \
  METRIC(GLOBAL_ATOMIC_REQUESTS, "globalAtomicRequests") \
  METRIC(GLOBAL_ATOMIC_CONFLICTS, "globalAtomicConflicts") \
  METRIC(SHARED_ATOMIC_REQUESTS, "sharedAtomicRequests") \
  METRIC(SHARED_ATOMIC_CONFLICTS, "sharedAtomicConflicts") \
  METRIC(CONSTANT_REQUESTS, "constantRequests") \
  METRIC(CONSTANT_PASSES, "constantPasses") \
  METRIC(LOCAL_LOAD_REQUESTS, "localLoadRequests") \
  METRIC(LOCAL_LOAD_SECTORS, "localLoadSectors") \
  METRIC(LOCAL_STORE_REQUESTS, "localStoreRequests") \
  METRIC(LOCAL_STORE_SECTORS, "localStoreSectors") \
  METRIC(FP32_INSTRUCTIONS, "fp32Instructions") \
  METRIC(FP64_INSTRUCTIONS, "fp64Instructions") \
  METRIC(INTEGER_INSTRUCTIONS, "integerInstructions") \
  METRIC(CONVERSION_INSTRUCTIONS, "conversionInstructions") \
  METRIC(MEMORY_INSTRUCTIONS, "memoryInstructions") \
  METRIC(CONTROL_INSTRUCTIONS, "controlInstructions") \
  METRIC(SYNC_INSTRUCTIONS, "syncInstructions")

typedef enum Metric {
#define METRIC(id, name) METRIC_##id,
  METRICS(METRIC)
#undef METRIC
  METRIC_COUNT
} Metric;
// clang-format on

typedef struct Counts {
  uint64_t of[METRIC_COUNT];
} Counts;

typedef struct Tally {
  uint64_t requests, turns, ideal;
} Tally;

// How the lanes of an access lie: all one distance apart, in several such rows, or any way at all.
typedef enum Layout { LAYOUT_EVEN, LAYOUT_ROWS, LAYOUT_SCATTERED } Layout;

// An access that cost more than it might have.
typedef struct Wasteful {
  const Allocation *allocation;
  int32_t excess; // turns
  Layout layout;
  uint32_t size, spacing; // the bytes of a lane's element, and from one lane to the next
} Wasteful;

// The accesses of one instruction in one launch. A generic address may lead to any area.
typedef struct SiteTally {
  Tally in[AREA_COUNT];
  Wasteful worst;
} SiteTally;

// A counted instruction, with what the counters need to know of it.
typedef struct CountedSite {
  const IrInst *inst;
  uint32_t site, block, line; // indexes into the kernel's sites and blocks, and the counters' lines
  Metric mix;
  uint32_t flops; // for each thread
} CountedSite;

typedef struct KernelCounters {
  VEC(CountedSite) counted;
  VEC(Position) lines; // in source order
  SiteTally *tallies;  // by site
} KernelCounters;

KernelCounters *counters_create(Arena *arena, const Sources *sources, const Kernel *kernel);
void counters_clear(KernelCounters *counters);
// Adds the launch's counts to `total` and, unless it is null, to `lines`, which has an item for each of the lines.
void counters_sum(const KernelCounters *counters, const Launch *launch, Counts *total, Counts *lines);

// Adds the accesses that another core has counted for the same launch.
void counters_merge(KernelCounters *counters, const KernelCounters *other);

void counters_note_waste(SiteTally *site, const Access *access, Cost cost);

static inline void counters_add(KernelCounters *counters, CostMemo *memo, const Access *access) {
  SiteTally *site = &counters->tallies[access->site];
  Area area = area_of(access->allocation);
  Cost cost = access_cost(memo, access, area);
  site->in[area].requests += access->continues ? 0 : access->times;
  site->in[area].turns += (uint64_t)cost.turns * access->times;
  site->in[area].ideal += (uint64_t)cost.ideal * access->times;
  if (cost.turns - cost.ideal >= MAX(site->worst.excess, 1)) counters_note_waste(site, access, cost);
}
