// The bytes that a visit touches in all the blocks of its zone, as ranges.
#include "machine/plan/planner.h"
#include <stdlib.h>

typedef struct Run {
  int64_t begin, end;
} Run;

// What one block's threads touch, with neighbours joined.
typedef struct Runs {
  VEC(Run) all;
  bool overlap;
} Runs;

static int compare_runs(const void *a, const void *b) {
  return (((const Run *)a)->begin > ((const Run *)b)->begin) - (((const Run *)a)->begin < ((const Run *)b)->begin);
}

static const Runs *runs_of(Shapes *shapes, const Visit *visit) {
  uint32_t size = ir_access_size(visit->inst), count = 0;
  Runs *runs = RECALL(shapes, Runs, TOPIC_RUNS, (uintptr_t)visit->offset.shape, (uintptr_t)visit->threads, size);
  if (runs->all.count) return runs;
  Run pieces[MOST_THREADS];
  EACH_THREAD (thread, visit->threads) {
    int64_t begin = visit->offset.shape->of[thread];
    if (!count || pieces[count - 1].end != begin) pieces[count++] = (Run){begin, begin};
    pieces[count - 1].end += size;
  }
  qsort(pieces, count, sizeof *pieces, compare_runs);
  for (const Run *piece = pieces; piece < pieces + count; piece++) {
    if (!runs->all.count || piece->begin > VEC_LAST(runs->all).end)
      VEC_PUSH(shapes->arena, runs->all, (Run){piece->begin, piece->begin});
    runs->overlap |= piece->begin < VEC_LAST(runs->all).end;
    VEC_LAST(runs->all).end = MAX(VEC_LAST(runs->all).end, piece->end);
  }
  return runs;
}

// Where one block's range reaches the next block's, a whole row of blocks makes one range.
bool each_range_from(const Zone *zone, const int64_t *steps, int64_t begin, int64_t length, RangeHook *hook,
                     void *self) {
  int64_t counts[AXES];
  bool overlap = false;
  for (uint32_t axis = 0; axis < AXES; axis++) {
    int64_t step = zone->size[axis] > 1 ? steps[axis] : length, reach = step * (zone->size[axis] - 1);
    overlap |= MAX(step, -step) < length;
    counts[axis] = MAX(step, -step) <= length ? 1 : zone->size[axis];
    if (counts[axis] == 1) begin += MIN(reach, 0), length += MAX(reach, -reach);
  }
  for (int64_t z = 0; z < counts[2]; z++)
    for (int64_t y = 0; y < counts[1]; y++)
      for (int64_t x = 0, row = begin + z * steps[2] + y * steps[1]; x < counts[0]; x++)
        hook(self, (uint32_t)(row + x * steps[0]), (uint32_t)(row + x * steps[0] + length));
  return overlap;
}

bool each_range(Shapes *shapes, const Zone *zone, const Visit *visit, RangeHook *hook, void *self) {
  const Runs *runs = runs_of(shapes, visit);
  bool overlap = runs->overlap;
  VEC_EACH (run, runs->all)
    overlap |=
        each_range_from(zone, visit->offset.steps, visit->offset.base + run->begin, run->end - run->begin, hook, self);
  return overlap;
}
