#include "profile/costs.h"
#include "machine/quads.h"
#include "profile/banks.h"

enum { WIDEST_ELEMENT = 16 };

void cost_memo_start(CostMemo *memo, const Device *device) {
  memo->device = device;
  memo->global_period = device->half_warps ? HALF_WARP * WIDEST_ELEMENT : SECTOR_BYTES;
}

// Atomics are never broadcast: lanes that share a bank take turns.
static uint32_t busiest_bank(const Device *device, const Request *request) {
  uint8_t lanes[MAX_BANKS] = {0};
  uint32_t most = 0;
  EACH_LANE (lane, request->lanes) {
    uint32_t count = ++lanes[bank_of(device, request->address[lane])];
    most = MAX(most, count);
  }
  return most;
}

// In global memory, lanes that share an address do. Each turn serves one lane for every address.
static uint32_t busiest_address(const Request *request) {
  uint32_t turns = 0;
  for (LaneMask waiting = request->lanes; waiting; turns++) {
    LaneMask served = request_distinct(request, waiting, 0);
    if (lane_count(served) == 1) return turns + lane_count(waiting);
    waiting &= ~served;
  }
  return turns;
}

// Threads' local memories are interleaved word by word, so lanes that use the same offset coalesce.
static Cost local_cost(const Request *request) {
  Request interleaved = *request;
  EACH_LANE (lane, request->lanes) interleaved.address[lane] = (request->address[lane] / 4 * WARP_SIZE + lane) * 4;
  int32_t words = (int32_t)MAX(request->size / 4, 1);
  int32_t sectors = (int32_t)lane_count(request_distinct(&interleaved, request->lanes, SECTOR_SHIFT));
  return (Cost){words * sectors, words * MIN(sectors, WARP_SIZE * 4 / SECTOR_BYTES)};
}

Cost request_cost(const Device *device, const Request *request, Area area) {
  if (request->kind == ACCESS_ATOMIC)
    return (Cost){(int32_t)(area == AREA_SHARED ? busiest_bank(device, request) : busiest_address(request)), 1};
  if (area == AREA_LOCAL) return local_cost(request);
  if (area == AREA_CONSTANT) {
    int32_t passes = (int32_t)constant_passes(device, request);
    return (Cost){passes, MIN(passes, 1 + device->half_warps)};
  }
  if (area == AREA_SHARED) {
    BankCost cost = bank_cost(device, request, NULL);
    return (Cost){(int32_t)cost.wavefronts, (int32_t)cost.ideal};
  }
  SectorCost cost = sector_cost(device, request);
  return (Cost){(int32_t)cost.sectors, (int32_t)cost.ideal};
}

Cost cost_by_the_rules(CostMemo *memo, const Access *access) {
  Cost before = access->continues ? memo->cost : (Cost){0};
  request_take(&memo->request, access);
  memo->cost = request_cost(memo->device, &memo->request, area_of(access->allocation));
  return (Cost){memo->cost.turns - before.turns, memo->cost.ideal - before.ideal};
}

// Lanes side by side need a sector wherever any is active. 0 where two runs may share one.
static uint32_t sectors_of_neighbours(const Access *access) {
  uint32_t size_shift = (uint32_t)__builtin_ctz(access->size), width = SECTOR_BYTES >> size_shift;
  uint32_t length = 1U << access->run_shift, sectors = 0;
  for (uint32_t run = 0; run < (uint32_t)WARP_SIZE >> access->run_shift; run++) {
    if (run &&
        (int32_t)(access->starts[run] - access->starts[run - 1]) < (int32_t)(length * access->size + SECTOR_BYTES))
      return 0;
    uint64_t lanes = (access->lanes >> run * length & ((1ULL << length) - 1))
                     << access->starts[run] % SECTOR_BYTES / access->size;
    for (uint32_t shift = 1; shift < width; shift *= 2) lanes |= lanes >> shift;
    static const uint64_t firsts[] = {0x100000001, 0x1000100010001, 0x101010101010101, 0x1111111111111111,
                                      0x5555555555555555};
    sectors += (uint32_t)__builtin_popcountll(lanes & firsts[size_shift]);
  }
  return sectors;
}

Cost cost_afresh(CostMemo *memo, const Access *access, Area area) {
  bool is_plain = area == AREA_GLOBAL && access->kind != ACCESS_ATOMIC && !memo->device->half_warps;
  uint32_t sectors = is_plain && access->stride == (int32_t)access->size ? sectors_of_neighbours(access) : 0;
  if (sectors) return (Cost){(int32_t)sectors, (int32_t)MIN(sectors, packed_sectors(access->lanes, access->size))};
  if (1U << access->run_shift < QUAD_LANES) return cost_by_the_rules(memo, access);
  _Alignas(16) uint32_t starts[WARP_SIZE];
  for (uint32_t lane = 0; lane < WARP_SIZE; lane += QUAD_LANES)
    *(Quad *)(starts + lane) = access_offset(access, lane) + (Quad){0, 1, 2, 3} * (uint32_t)access->stride;
  Access gather = *access;
  gather.run_shift = 0;
  gather.stride = 0;
  gather.starts = starts;
  return gather_cost(memo, &gather, area);
}
