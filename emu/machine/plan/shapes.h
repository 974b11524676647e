// Sets of a block's threads, and tables with a number for each thread.
//
// Both are interned, so that a pointer stands for one, and what has been worked out from them is remembered. A loop
// then costs the planner a few look-ups for each turn, however many threads there are.
#pragma once
#include "machine/resident.h"

enum { MOST_THREADS = MOST_WARPS * WARP_SIZE };

typedef struct Threads {
  uint32_t count, warps; // that have any of them
  LaneMask of[MOST_WARPS];
} Threads;

static inline bool threads_have(const Threads *threads, uint32_t thread) {
  return threads->of[thread / WARP_SIZE] >> thread % WARP_SIZE & 1;
}

#define EACH_THREAD(thread, threads) \
  for (uint32_t thread = 0, threads_left = (threads)->count; threads_left; thread++) \
    if (threads_have(threads, thread) && threads_left--)

// How a value differs from thread 0's.
typedef struct Shape {
  const int64_t *of;
  // Each run of 1 << run_shift threads has this one stride.
  uint32_t run_shift;
  int32_t stride;
} Shape;

// A shape over some threads.
typedef struct Extent {
  int64_t least;
  uint64_t span; // from there to the greatest
  uint64_t bits; // all that are set in any one's distance from the least
} Extent;

typedef struct Shapes {
  Arena *arena;
  uint32_t warps, length; // the length is in whole warps
  const Threads *all, *none;
  const Shape *flat;
  Table sets, tables, answers;
} Shapes;

void shapes_start(Shapes *shapes, Arena *arena, uint32_t threads);

const Threads *threads_of(Shapes *shapes, const LaneMask *masks);
// `op` is OP_AND, OP_OR or OP_XOR.
const Threads *threads_combine(Shapes *shapes, const Threads *a, IrOp op, const Threads *b);
const Threads *threads_without(Shapes *shapes, const Threads *a, const Threads *b);

// The shape of these values, which it changes. With `narrow`, only their low 32 bits count.
const Shape *shape_of_values(Shapes *shapes, int64_t *values, bool narrow);
// a * a_times + b * b_times
const Shape *shape_sum(Shapes *shapes, const Shape *a, int64_t a_times, const Shape *b, int64_t b_times, bool narrow);
Extent shape_extent(Shapes *shapes, const Shape *shape, const Threads *threads);

// The answer to a question, which is all zero until the asker fills it in. The question's first word is its topic.
typedef enum Topic {
  TOPIC_SUM,
  TOPIC_EXTENT,
  TOPIC_BELOW,
  TOPIC_EVALUATE,
  TOPIC_BLEND,
  TOPIC_SPECIAL,
  TOPIC_TRUTH,
  TOPIC_ELEMENTS,
  TOPIC_SHUFFLE,
  TOPIC_RUNS,
} Topic;
void *shapes_recall(Shapes *shapes, const uint64_t *question, size_t words, size_t answer_size);

#define RECALL(shapes, Answer, ...) \
  ((Answer *)shapes_recall(shapes, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})), \
                           sizeof(Answer)))
