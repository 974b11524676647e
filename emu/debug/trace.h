// One warp's history in detail, for the views: which lanes ran each line, and what they touched.
//
// Runs are deterministic, so nothing is recorded in advance. To show a warp, run the program again with this observer,
// which follows that warp from start to end and keeps one page of its steps. emu/js/trace.ts describes the result.
#pragma once
#include "base/text.h"
#include "machine/device.h"
#include "machine/observer.h"

typedef struct TraceRequest {
  uint32_t launch; // among the run's launches
  uint64_t block;  // its rank in the grid
  uint32_t warp;
  uint64_t first_step; // the page of steps to keep
  uint32_t step_count;
} TraceRequest;

typedef struct Trace Trace;

Trace *trace_create(Arena *arena, const IrModule *module, const Device *device, TraceRequest request);
Observer trace_observer(Trace *trace);
// True once the block has ended, after which the rest of the run would add nothing.
bool trace_is_complete(const Trace *trace);
// A WarpTrace, or null if the run never reached that block. For a block that never ended, its history so far.
void trace_write(Trace *trace, Text *json);
