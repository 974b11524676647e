// What an access costs by the hardware's rules, remembered by its pattern.
//
// Most accesses repeat a few patterns at other addresses, so the rules are worked through once for each pattern.
#pragma once
#include "profile/sectors.h"

typedef enum Area { AREA_GLOBAL, AREA_SHARED, AREA_CONSTANT, AREA_LOCAL, AREA_COUNT } Area;

// Turns are sectors in global and local memory, wavefronts in shared memory, and passes for constants and atomics.
typedef struct Cost {
  int32_t turns, ideal;
} Cost;

enum { MEMO_BITS = 9, STAMPS = 1 << 15 };

typedef struct CostMemo {
  const Device *device;
  uint32_t global_period; // moving a global access by this many bytes leaves its cost the same
  Request request;        // the last one that was worked through, with its cost
  Cost cost;
  struct MemoEntry {
    uint64_t spacing, shape;
    Cost cost;
  } entries[1 << MEMO_BITS];
  uint8_t stamp, stamps[STAMPS]; // gathers.c
} CostMemo;

Cost request_cost(const Device *device, const Request *request, Area area);

void cost_memo_start(CostMemo *memo, const Device *device);
// For an access that `continues` a request, what it adds to the cost.
Cost cost_by_the_rules(CostMemo *memo, const Access *access);
// The same for an access that is a whole request, by quicker ways: with runs of one lane (gathers.c), and with longer.
Cost gather_cost(CostMemo *memo, const Access *access, Area area);
Cost cost_afresh(CostMemo *memo, const Access *access, Area area);

static inline Area area_of(const Allocation *allocation) {
  switch (allocation->kind) {
  case MEMORY_SHARED: return AREA_SHARED;
  case MEMORY_LOCAL: return AREA_LOCAL;
  case MEMORY_CONSTANT:
  case MEMORY_PARAMETER: return AREA_CONSTANT;
  default: return AREA_GLOBAL;
  }
}

static inline Cost access_cost(CostMemo *memo, const Access *access, Area area) {
  const uint32_t *starts = access->starts;
  uint32_t runs = WARP_SIZE >> access->run_shift, gap = runs > 1 ? starts[1] - starts[0] : 0;
  if (access->partial) return cost_by_the_rules(memo, access);
  if (!access->run_shift) return gather_cost(memo, access, area);
  for (uint32_t run = 2; run < runs; run++)
    if (starts[run] - starts[run - 1] != gap) return cost_afresh(memo, access, area);

  uint32_t phase = area == AREA_GLOBAL ? starts[0] & (memo->global_period - 1)
                                       : (starts[0] + access->allocation->offset) % sizeof(uint32_t);
  uint32_t form = phase << 16 | access->size << 8 | access->run_shift << 4 | area << 2 | access->kind;
  uint64_t spacing = (uint64_t)gap << 32 | (uint32_t)access->stride, shape = (uint64_t)access->lanes << 32 | form;
  struct MemoEntry *entry = &memo->entries[(spacing * 31 + shape) * 0x9e3779b97f4a7c15 >> (64 - MEMO_BITS)];
  if (entry->spacing != spacing || entry->shape != shape)
    *entry = (struct MemoEntry){spacing, shape, cost_afresh(memo, access, area)};
  return entry->cost;
}
