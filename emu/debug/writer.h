// Who last wrote one byte of the program's results, so that a wrong element can lead to the thread that made it.
//
// Like a trace, this takes a run of its own. Kernels and the runtime's copies are seen, and stores by host code are
// not.
#pragma once
#include "base/text.h"
#include "machine/observer.h"
#include "runtime/events.h"

typedef struct Writer Writer;

// The byte counts as it is after this many launches; or, if it is then copied elsewhere, as it is at that copy.
Writer *writer_create(Arena *arena, const Sources *sources, Pointer address, uint32_t launches);
Observer writer_observer(Writer *writer);
RuntimeObserver writer_runtime_observer(Writer *writer);
// A LastWrite (emu/js/memory.ts), or null if there was none.
void writer_write(const Writer *writer, Text *json);
