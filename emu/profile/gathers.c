// The costs of accesses that have no pattern: a quick way to what the rules would give.
//
// Each lane stamps the unit that it asks for with the request's number, and so sees whether it is the first to.
#include "machine/quads.h"
#include "profile/banks.h"
#include "profile/costs.h"
#include <string.h>

static inline uint8_t next_stamp(CostMemo *memo) {
  if (++memo->stamp) return memo->stamp;
  memset(memo->stamps, 0, sizeof memo->stamps);
  return ++memo->stamp;
}

static inline uint32_t is_first(uint8_t *stamps, uint32_t unit, uint8_t stamp) {
  uint32_t was_other = stamps[unit % STAMPS] != stamp;
  stamps[unit % STAMPS] = stamp;
  return was_other;
}

// 0 where units that are far apart may have fallen on one stamp.
static inline uint32_t distinct_units(CostMemo *memo, const Access *access, uint32_t shift) {
  const uint32_t *starts = access->starts;
  uint32_t count = 0;
  uint8_t stamp = next_stamp(memo);
  EACH_LANE_QUICKLY(lane, access->lanes, count += is_first(memo->stamps, starts[lane] >> shift, stamp));
  if (count == lane_count(access->lanes) || access->allocation->size >> shift < STAMPS) return count;
  uint32_t first = starts[__builtin_ctz(access->lanes)], differences = 0;
  EACH_LANE (lane, access->lanes) differences |= starts[lane] ^ first;
  return differences >> shift < STAMPS ? count : 0;
}

// In global memory, atomics take turns at each address.
static uint32_t busiest_address(CostMemo *memo, const Access *access) {
  uint32_t shift = (uint32_t)__builtin_ctz(access->size), addresses = distinct_units(memo, access, shift), most = 0;
  if (addresses == lane_count(access->lanes) || !addresses) return addresses != 0;
  EACH_LANE (lane, access->lanes) {
    uint32_t queue = (uint8_t)(++memo->stamps[(access->starts[lane] >> shift) % STAMPS] - memo->stamp);
    most = MAX(most, queue);
  }
  EACH_LANE (lane, access->lanes) memo->stamps[(access->starts[lane] >> shift) % STAMPS] = memo->stamp;
  return most;
}

// Only the first lane to ask for a word queues at its bank, but for an atomic every lane does.
static uint32_t busiest_bank(CostMemo *memo, const Access *access) {
  const uint32_t *starts = access->starts;
  union {
    Quad quads[QUADS];
    uint32_t of[WARP_SIZE];
  } queues = {0};
  uint32_t base = access->allocation->offset;
  if (access->kind == ACCESS_ATOMIC) {
    EACH_LANE_QUICKLY(lane, access->lanes, queues.of[(starts[lane] + base) / BANK_WIDTH % WARP_SIZE]++);
  } else {
    if (access->allocation->size / BANK_WIDTH >= STAMPS - 1) return 0;
    uint8_t stamp = next_stamp(memo);
    EACH_LANE (lane, access->lanes) {
      uint32_t word = (starts[lane] + base) / BANK_WIDTH;
      queues.of[word % WARP_SIZE] += is_first(memo->stamps, word, stamp);
    }
  }
  Quad most = queues.quads[0];
  UNROLLED for (uint32_t quad = 1; quad < QUADS; quad++) most = quad_max(most, queues.quads[quad]);
  return MAX(MAX(most[0], most[1]), MAX(most[2], most[3]));
}

Cost gather_cost(CostMemo *memo, const Access *access, Area area) {
  const Device *device = memo->device;
  bool shared = area == AREA_SHARED;
  if (device->half_warps || (shared ? access->size > BANK_WIDTH || device->banks != WARP_SIZE : area != AREA_GLOBAL))
    return cost_by_the_rules(memo, access);
  uint32_t turns, ideal = 1;
  if (shared) {
    turns = busiest_bank(memo, access);
  } else if (access->kind == ACCESS_ATOMIC) {
    turns = busiest_address(memo, access);
  } else {
    turns = distinct_units(memo, access, SECTOR_SHIFT);
    ideal = MIN(turns, packed_sectors(access->lanes, access->size));
  }
  return turns ? (Cost){(int32_t)turns, (int32_t)ideal} : cost_by_the_rules(memo, access);
}
