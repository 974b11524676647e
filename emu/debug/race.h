// One race, as it plays out under the run's schedule: what each of the two threads does to the element that they share.
//
// Running again with other seeds gives the other order, so that the two can be shown side by side.
#pragma once
#include "base/text.h"
#include "machine/observer.h"

typedef struct Racer {
  uint32_t launch;
  uint64_t block;
  uint32_t warp, lane;
  uint32_t line; // of its access in the finding
} Racer;

typedef struct RaceReplay RaceReplay;

// `offset` is that of the element in its array, or negative for the first at which the two meet.
RaceReplay *race_replay_create(Arena *arena, const Sources *sources, const Racer racers[2], int64_t offset);
Observer race_replay_observer(RaceReplay *replay);
// A RaceOrder (emu/js/memory.ts), or null if the two never met.
void race_replay_write(const RaceReplay *replay, Text *json);
