// The sample: a recording of what the warps of a few blocks did, for the timing model to play back.
//
// The blocks follow from the grid alone: a square of four neighbours in its middle, which shows what blocks share,
// and the first. A long warp is recorded only at its start.
#pragma once
#include "profile/costs.h"
#include "profile/timing/ops.h"

enum { SQUARE = 4, SAMPLED_BLOCKS = SQUARE + 1, MOST_WARPS_IN_BLOCK = 32, MOST_BUFFERS = 256 };

// The part of a global request that falls in one cache line.
typedef struct Touch {
  uint32_t line;
  uint32_t words; // a bit for each of the line's 32
  uint8_t buffer;
  uint8_t lanes;
} Touch;

// A warp enters a block, or makes an access.
typedef struct Recorded {
  const MachineBlock *block;
  const MachineOp *access;
  Area area;
  uint32_t turns;
  uint32_t first_touch, touch_count;
} Recorded;

typedef struct WarpRecord {
  VEC(Recorded) events;
  uint64_t slots; // all that it issued, recorded or not
} WarpRecord;

typedef struct BlockRecord {
  uint64_t rank;
  WarpRecord warps[MOST_WARPS_IN_BLOCK];
} BlockRecord;

typedef struct Sample {
  Arena *arena;
  const MachineCode *code;
  uint32_t block_count, warp_count;
  BlockRecord blocks[SAMPLED_BLOCKS];
  int square[SQUARE]; // among `blocks`: the corner, right of it, below it, and both; -1 where the grid ends
  VEC(Touch) touches;
  VEC(const Allocation *) buffers;
  CostMemo memo;
} Sample;

// Empties the sample, keeping its memory, and chooses the launch's blocks.
void sample_begin(Sample *sample, const MachineCode *code, const Launch *launch);
// Null for a block that is not in the sample.
BlockRecord *sample_block(Sample *sample, uint64_t rank);
// What recording it took, in the units of the playback's effort.
uint32_t sample_effort(const Sample *sample);
void sample_step(Sample *sample, const Step *step);
void sample_access(Sample *sample, const Access *access);

// The sectors, or other runs of `width` words, that hold any of a line's words: each as the lowest bit of its run.
static inline uint32_t touched_runs(uint32_t words, uint32_t width) {
  for (uint32_t shift = 1; shift < width; shift *= 2) words |= words >> shift;
  return words & UINT32_MAX / ((1U << width) - 1);
}
static inline uint32_t touched_sectors(uint32_t words) { return touched_runs(words, SECTOR_BYTES / 4); }
