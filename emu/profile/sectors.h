// Coalescing: how much memory moves for a global access.
//
// Memory moves in aligned sectors of 32 bytes, so a warp whose lanes ask for neighbours needs few, and a scattered
// one needs a sector for each lane. Nothing here allocates or keeps state.
#pragma once
#include "profile/request.h"

enum { SECTOR_SHIFT = 5, SECTOR_BYTES = 1 << SECTOR_SHIFT, LINE_SHIFT = 7, LINE_BYTES = 1 << LINE_SHIFT };

typedef struct SectorCost {
  uint32_t sectors;
  uint32_t ideal; // what the same lanes would need if their elements lay side by side
} SectorCost;

static inline uint32_t packed_sectors(LaneMask lanes, uint32_t size) {
  return (lane_count(lanes) * size + SECTOR_BYTES - 1) / SECTOR_BYTES;
}

SectorCost sector_cost(const Device *device, const Request *request);

// Constant memory serves one address at a time.
uint32_t constant_passes(const Device *device, const Request *request);
