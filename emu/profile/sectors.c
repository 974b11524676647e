#include "profile/sectors.h"

// G80's rule for the half-warp that starts at lane `first`: lane k must use word k of one aligned segment.
static bool half_warp_coalesces(const Request *request, uint32_t first) {
  LaneMask lanes = request->lanes & lane_range(first, HALF_WARP);
  if (!lanes || request->size < 4) return false;
  uint64_t segment_bytes = (uint64_t)HALF_WARP * request->size;
  uint64_t segment = request->address[__builtin_ctz(lanes)] & -segment_bytes;
  EACH_LANE (lane, lanes) {
    if (request->address[lane] != segment + (uint64_t)(lane - first) * request->size) return false;
  }
  return true;
}

// A coalesced half-warp moves its whole segment. Otherwise each lane gets a sector of its own.
static SectorCost half_warp_cost(const Request *request) {
  SectorCost cost = {0};
  for (uint32_t first = 0; first < WARP_SIZE; first += HALF_WARP) {
    uint32_t lanes = lane_count(request->lanes & lane_range(first, HALF_WARP));
    uint32_t segment = MAX(HALF_WARP * request->size / SECTOR_BYTES, 1);
    bool coalesced = half_warp_coalesces(request, first);
    cost.sectors += coalesced ? segment : lanes;
    cost.ideal += coalesced ? segment : MIN(segment, lanes);
  }
  return cost;
}

SectorCost sector_cost(const Device *device, const Request *request) {
  if (device->half_warps) return half_warp_cost(request);
  uint32_t sectors = lane_count(request_distinct(request, request->lanes, SECTOR_SHIFT));
  return (SectorCost){sectors, MIN(sectors, packed_sectors(request->lanes, request->size))};
}

uint32_t constant_passes(const Device *device, const Request *request) {
  uint32_t size = device->half_warps ? HALF_WARP : WARP_SIZE, passes = 0;
  for (uint32_t first = 0; first < WARP_SIZE; first += size)
    passes += lane_count(request_distinct(request, request->lanes & lane_range(first, size), 0));
  return passes;
}
