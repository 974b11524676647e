#include "debug/survey.h"
#include "base/json.h"
#include "base/limits.h"
#include "profile/request.h"

typedef struct Surveyed {
  uint64_t thread_instructions;
  bool faulted;
} Surveyed;

struct Survey {
  Arena *arena;
  uint32_t launch;
  Surveyed *blocks;
  uint32_t count;
  bool complete;
};

Survey *survey_create(Arena *arena, uint32_t launch) {
  return arena_copy(arena, &(Survey){.arena = arena, .launch = launch}, sizeof(Survey));
}

static bool wants_block(void *self, const Launch *launch, uint64_t rank) {
  const Survey *survey = self;
  return launch->index == survey->launch && rank < survey->count;
}

static void on_launch_begin(void *self, const Launch *launch) {
  Survey *survey = self;
  if (launch->index != survey->launch) return;
  survey->complete = dim3_volume(launch->grid) > LIMIT_SURVEYED_BLOCKS;
  if (survey->complete) return;
  survey->count = (uint32_t)dim3_volume(launch->grid);
  survey->blocks = NEW_ARRAY(survey->arena, Surveyed, survey->count);
}

static void on_launch_end(void *self, const Launch *launch) {
  Survey *survey = self;
  survey->complete |= launch->index == survey->launch;
}

static Surveyed *block_of(Survey *survey, const Warp *warp) {
  return warp && wants_block(survey, warp->block->launch, warp->block->rank) ? &survey->blocks[warp->block->rank]
                                                                             : NULL;
}

static void on_step(void *self, const Step *step) {
  Surveyed *block = block_of(self, step->warp);
  if (block) block->thread_instructions += (uint64_t)ir_counted_in(step->inst->block) * lane_count(step->lanes);
}

static void on_fault(void *self, const Fault *fault) {
  Surveyed *block = block_of(self, fault->at.warp);
  if (block) block->faulted = true;
}

Observer survey_observer(Survey *survey) {
  return (Observer){.self = survey,
                    .wants_block = wants_block,
                    .on_launch_begin = on_launch_begin,
                    .on_launch_end = on_launch_end,
                    .on_step = on_step,
                    .on_fault = on_fault};
}

bool survey_is_complete(const Survey *survey) { return survey->complete; }

void survey_write(const Survey *survey, Text *json) {
  if (!survey->blocks) {
    json_string(json, NULL, NULL);
    return;
  }
  json_object(json, NULL);
  json_array(json, "threadInstructions");
  for (uint32_t rank = 0; rank < survey->count; rank++)
    json_integer(json, NULL, (int64_t)survey->blocks[rank].thread_instructions);
  json_end_array(json);
  json_array(json, "faulted");
  for (uint32_t rank = 0; rank < survey->count; rank++)
    if (survey->blocks[rank].faulted) json_integer(json, NULL, rank);
  json_end_array(json);
  json_end_object(json);
}
