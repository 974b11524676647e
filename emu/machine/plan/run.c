// Runs a plan's blocks.
#include "machine/plan/planner.h"
#include <stdlib.h>
#include <string.h>

const Zone *zone_of_block(const LaunchPlan *plan, const Zone *first, Dim3 index, uint32_t *within) {
  for (const Zone *zone = first;; zone = zone == &VEC_LAST(plan->zones) ? plan->zones.items : zone + 1)
    if ((within[0] = index.x - zone->corner[0]) < zone->size[0] &&
        (within[1] = index.y - zone->corner[1]) < zone->size[1] &&
        (within[2] = index.z - zone->corner[2]) < zone->size[2])
      return zone;
}

const Code *plan_code(const LaunchPlan *plan) { return plan->kept->code; }

bool plan_tells_of_blocks(const LaunchPlan *plan) {
  return plan->most_forks && audience_of_run(plan->machine)->events & (OBSERVE_COUNTS | EVENT_TALLY | EVENT_ACCESS);
}

// On the bench lie the workspace with its kept registers, its private part, and the outcomes.
static Workspace *lay_out(Workbench *workbench, const LaunchPlan *plan, Outcomes *outcomes) {
  size_t masks = plan->kept->shapes.warps * sizeof(LaneMask), kept = plan->kept->code->first_frame;
  size_t waiting_at = ROUND_UP(kept + plan->private_bytes, 64),
         waiting_bytes = masks * (plan->launch.kernel->blocks.count + 1);
  uint32_t size = (uint32_t)ROUND_UP(waiting_at + waiting_bytes + masks * (plan->most_forks + 1), 64);
  if (workbench->size < size) {
    free(workbench->memory);
    workbench->memory = must_have(aligned_alloc(64, size));
    workbench->size = size;
  }
  uint8_t *memory = workbench->memory;
  *(Workspace *)memory = (Workspace){.private = memory + kept, .log = workbench->log};
  if (plan->most_forks)
    *outcomes =
        (Outcomes){(LaneMask *)(memory + waiting_at + waiting_bytes), memset(memory + waiting_at, 0, waiting_bytes),
                   plan_tells_of_blocks(plan) ? kernel_counts(workbench->machine->running->kernel) : NULL};
  return (Workspace *)memory;
}

uint64_t plan_run(const LaunchPlan *plan, const Code *code, Workbench *workbench, uint64_t rank, uint64_t end,
                  uint64_t *instructions, uint64_t until) {
  Outcomes outcomes = {0};
  Workspace *workspace = lay_out(workbench, plan, &outcomes);
  for (const Zone *zone = plan->zones.items; rank < end && *instructions < until;) {
    zone = zone_of_block(plan, zone, dim3_index(plan->launch.grid, rank), workspace->block);
    uint64_t count = MIN(zone->size[0] - workspace->block[0], end - rank);
    count = MIN(count, (until - *instructions) / MAX(zone->instructions, 1) + 1);
    *instructions += count * zone->certain_instructions;
    for (; count--; workspace->block[0]++, rank++) {
      code->run((Path *)zone->jobs.items, (uint8_t *)workspace);
      if (!zone->forks.count) continue;
      *instructions += follow_outcomes(plan, zone, workspace, outcomes);
      if (outcomes.counts) tell_of_block(workbench->machine, plan, zone, rank, workspace->block, outcomes.lanes);
    }
  }
  return rank;
}
