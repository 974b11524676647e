#include "machine/plan/shapes.h"

void shapes_start(Shapes *shapes, Arena *arena, uint32_t threads) {
  uint32_t warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
  *shapes =
      (Shapes){arena, warps, warps * WARP_SIZE, .sets.arena = arena, .tables.arena = arena, .answers.arena = arena};
  LaneMask masks[MOST_WARPS] = {0};
  shapes->none = threads_of(shapes, masks);
  for (uint32_t warp = 0; warp < warps; warp++)
    masks[warp] = ALL_LANES >> (WARP_SIZE - MIN(threads - warp * WARP_SIZE, WARP_SIZE));
  shapes->all = threads_of(shapes, masks);
  shapes->flat = shape_of_values(shapes, (int64_t[MOST_THREADS]){0}, false);
}

void *shapes_recall(Shapes *shapes, const uint64_t *question, size_t words, size_t answer_size) {
  TableEntry *entry = table_entry(&shapes->answers, question, words * sizeof *question);
  if (!entry->value) entry->value = arena_alloc(shapes->arena, answer_size);
  return entry->value;
}

const Threads *threads_of(Shapes *shapes, const LaneMask *masks) {
  TableEntry *entry = table_entry(&shapes->sets, masks, shapes->warps * sizeof *masks);
  if (entry->value) return entry->value;
  Threads *threads = entry->value = NEW(shapes->arena, Threads);
  for (uint32_t warp = 0; warp < shapes->warps; warp++) {
    threads->of[warp] = masks[warp];
    threads->count += (uint32_t)__builtin_popcount(masks[warp]);
    threads->warps += masks[warp] != 0;
  }
  return threads;
}

const Threads *threads_combine(Shapes *shapes, const Threads *a, IrOp op, const Threads *b) {
  if (a == b) return op == OP_XOR ? shapes->none : a;
  if (a == shapes->none || b == shapes->none) return op == OP_AND ? shapes->none : a == shapes->none ? b : a;
  if (op == OP_AND && (a == shapes->all || b == shapes->all)) return a == shapes->all ? b : a;
  LaneMask masks[MOST_WARPS];
  for (uint32_t warp = 0; warp < shapes->warps; warp++) {
    LaneMask x = a->of[warp], y = b->of[warp];
    masks[warp] = op == OP_AND ? x & y : op == OP_OR ? x | y : x ^ y;
  }
  return threads_of(shapes, masks);
}

const Threads *threads_without(Shapes *shapes, const Threads *a, const Threads *b) {
  return threads_combine(shapes, a, OP_XOR, threads_combine(shapes, a, OP_AND, b));
}

// A step that breaks the stride must fall between two runs. Runs of fewer than four count as runs of one.
static void find_runs(Shape *shape, uint32_t length) {
  uint32_t breaks = WARP_SIZE;
  for (uint32_t thread = 2; thread < length; thread++)
    if ((uint64_t)shape->of[thread] - (uint64_t)shape->of[thread - 1] != (uint64_t)shape->of[1]) breaks |= thread;
  if (breaks % 4 || shape->of[1] != (int32_t)shape->of[1]) return;
  shape->run_shift = (uint32_t)__builtin_ctz(breaks);
  shape->stride = (int32_t)shape->of[1];
}

const Shape *shape_of_values(Shapes *shapes, int64_t *values, bool narrow) {
  uint64_t first = (uint64_t)values[0];
  for (uint32_t thread = 0; thread < shapes->length; thread++) {
    uint64_t distance = (uint64_t)values[thread] - first;
    values[thread] = narrow ? (int32_t)distance : (int64_t)distance;
  }
  TableEntry *entry = table_entry(&shapes->tables, values, shapes->length * sizeof *values);
  if (entry->value) return entry->value;
  Shape *shape = entry->value = NEW(shapes->arena, Shape);
  shape->of = (const int64_t *)entry->key;
  find_runs(shape, shapes->length);
  return shape;
}

const Shape *shape_sum(Shapes *shapes, const Shape *a, int64_t a_times, const Shape *b, int64_t b_times, bool narrow) {
  if (b == shapes->flat && (a_times == 1 || a == b)) return a;
  if (a == shapes->flat && b_times == 1) return b;
  const Shape **sum = RECALL(shapes, const Shape *, TOPIC_SUM, (uintptr_t)a, (uint64_t)a_times, (uintptr_t)b,
                             (uint64_t)b_times, narrow);
  if (*sum) return *sum;
  int64_t values[MOST_THREADS];
  for (uint32_t thread = 0; thread < shapes->length; thread++)
    values[thread] =
        (int64_t)((uint64_t)a->of[thread] * (uint64_t)a_times + (uint64_t)b->of[thread] * (uint64_t)b_times);
  return *sum = shape_of_values(shapes, values, narrow);
}

Extent shape_extent(Shapes *shapes, const Shape *shape, const Threads *threads) {
  if (shape == shapes->flat) return (Extent){0};
  struct Answer {
    bool is_known;
    Extent extent;
  } *answer = RECALL(shapes, struct Answer, TOPIC_EXTENT, (uintptr_t)shape, (uintptr_t)threads);
  if (answer->is_known) return answer->extent;
  // Thread 0 may be idle, with a value so far from the others' that their distances from it wrap.
  uint32_t first = 0;
  while (threads->count && !threads_have(threads, first)) first++;
  uint64_t origin = (uint64_t)shape->of[first], bits = 0;
  int64_t below = 0, above = 0;
  EACH_THREAD (thread, threads) {
    int64_t distance = (int64_t)((uint64_t)shape->of[thread] - origin);
    below = MIN(below, distance);
    above = MAX(above, distance);
  }
  uint64_t least = origin + (uint64_t)below;
  EACH_THREAD (thread, threads) bits |= (uint64_t)shape->of[thread] - least;
  *answer = (struct Answer){true, {(int64_t)least, (uint64_t)above - (uint64_t)below, bits}};
  return answer->extent;
}
