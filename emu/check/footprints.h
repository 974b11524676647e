// The bytes of one buffer that one launch or copy has read, written or updated.
#pragma once
#include "machine/machine.h"
#include "runtime/events.h"

enum { ACCESS_KINDS = ACCESS_ATOMIC + 1, MOST_HULLS = 16 };

typedef struct Range {
  uint32_t begin, end;
} Range;

#define NO_RANGE ((Range){UINT32_MAX, 0})

static inline void range_widen(Range *range, Range more) {
  *range = (Range){MIN(range->begin, more.begin), MAX(range->end, more.end)};
}

// All that one instruction touched lies within this, which is enough to point at it.
typedef struct Hull {
  const IrInst *inst;
  AccessKind kind;
  Range range;
  bool polls; // it reads a flag
} Hull;

typedef struct Footprint {
  Arena arena;
  Work work;
  const char *name; // "kernel scale", "cudaMemcpyAsync"
  Span span;
  VEC(Range) ranges[ACCESS_KINDS]; // in order, and apart
  // While its launch runs: a bit for each byte, and where those that are set begin and end.
  uint64_t *bits[ACCESS_KINDS];
  Range wholes[ACCESS_KINDS];
  Hull hulls[MOST_HULLS];
  uint32_t hull_count;
  const Launch *launch;
  uint32_t size; // the buffer's
} Footprint;

Footprint *footprint_create(Work work, Span span);
void footprint_destroy(Footprint *footprint);

// While its launch runs. `more` is another core's share of it.
void footprint_mark(Footprint *footprint, AccessKind kind, Range range);
void footprint_add_hull(Footprint *footprint, Hull added);
void footprint_merge(Footprint *footprint, const Footprint *more);
void footprint_finish(Footprint *footprint);

// Once it is finished.
bool footprints_match(const Footprint *a, const Footprint *b);
const Range *footprint_overlap(const Footprint *footprint, AccessKind kind, Range range);
const Hull *footprint_hull_at(const Footprint *footprint, AccessKind kind, uint32_t offset);
