// When each launch and copy ran, by the virtual clock, and in which stream.
#pragma once
#include "base/text.h"
#include "runtime/events.h"

typedef struct Timeline Timeline;

Timeline *timeline_create(Arena *arena, const Sources *sources);
RuntimeObserver timeline_observer(Timeline *timeline);
// A Timeline (emu/js/memory.ts).
void timeline_write(const Timeline *timeline, Text *json);
