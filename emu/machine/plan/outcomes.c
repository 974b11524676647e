// Follows a block that has just run through its branches on data, to find which threads really went where.
#include "machine/access.h"
#include "machine/plan/planner.h"

// A record has a byte for each thread, with all its bits alike.
static LaneMask recorded_lanes(const uint8_t *record) {
  LaneMask lanes = 0;
  UNROLLED for (uint32_t lane = 0; lane < WARP_SIZE; lane += 8) lanes |=
      (LaneMask)((read_bits(record + lane, 8) & 0x8040201008040201) * 0x0101010101010101 >> 56) << lane;
  return lanes;
}

static inline void count(BlockCounts *counts, const Visit *visit, LaneMask lanes, LaneMask taken) {
  counts += visit->inst->block->index;
  if (visit->is_uncertain) counts->warps++, counts->threads += (uint32_t)__builtin_popcount(lanes);
  counts->divergent += taken && taken != lanes;
}

uint64_t follow_outcomes(const LaunchPlan *plan, const Zone *zone, const Workspace *workspace, Outcomes outcomes) {
  uint32_t warps = plan->kept->shapes.warps;
  uint64_t instructions = 0;
  VEC_EACH (fork, zone->forks) {
    const Visit *visit = &zone->visits.items[fork->visit];
    LaneMask *own = outcomes.lanes + (size_t)visit->fork * warps;
    LaneMask *waiting = outcomes.waiting + (size_t)visit->inst->block->index * warps;
    for (uint32_t warp = 0; warp < warps; warp++) {
      LaneMask lanes = own[warp] = visit->is_uncertain ? waiting[warp] : visit->threads->of[warp];
      waiting[warp] = 0;
      if (!lanes) continue;
      LaneMask taken =
          lanes & (fork->taken ? fork->taken->of[warp]
                               : recorded_lanes(workspace->private + fork->record + (size_t)warp * WARP_SIZE));
      outcomes.waiting[fork->targets[0] * warps + warp] |= taken;
      outcomes.waiting[fork->targets[1] * warps + warp] |= lanes ^ taken;
      instructions += fork->instructions;
      if (outcomes.counts) count(outcomes.counts, visit, lanes, taken);
    }
  }
  return instructions;
}
