// Shuffles, votes and the other operations that the lanes named by a mask do together.
#pragma once
#include "machine/path.h"

// A path has stopped with PATH_AT_WARP_SYNC. If the rest of its mask waits among `paths` at the same kind of operation,
// carries that out and makes them all ready. With `force`, goes ahead without those that never came, as a fault.
bool warp_meet(Path *path, Path *const *paths, uint32_t count, bool force);

// The lane that a shuffle reads, or -1 where that would leave the segment (PTX ISA, shfl.sync).
static inline int shuffle_source(IrMode mode, int lane, int operand, int control) {
  int segment = control >> 8 & 31, first = lane & segment, bound = first | (control & 31 & ~segment),
      step = operand & 31;
  if (mode == MODE_UP) return lane - step >= bound ? lane - step : -1;
  int from = mode == MODE_DOWN ? lane + step : mode == MODE_BFLY ? lane ^ step : first | (step & ~segment);
  return from <= bound ? from : -1;
}
