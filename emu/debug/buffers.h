// The program's arrays around one launch, for the Memory view: a list of them, and copies of the one or two on show.
//
// Like a trace, this takes a run of its own. The list holds what is live when the launch begins, the kernel's own
// buffers first, and then what is allocated later. So an index into it means the same in every run.
#pragma once
#include "base/text.h"
#include "machine/machine.h"

typedef enum BufferMoment {
  BUFFER_BEFORE_LAUNCH,
  BUFFER_AFTER_LAUNCH,
  BUFFER_AT_END, // when it is freed, or the program ends
} BufferMoment;

enum { BUFFERS_SHOWN = 2 };

typedef struct Buffers Buffers;

// `machine` says where the machine will be, once it has been created.
Buffers *buffers_create(Arena *arena, Machine *const *machine, uint32_t launch);
// Asks for a copy, up to BUFFERS_SHOWN times.
void buffers_show(Buffers *buffers, uint32_t index, BufferMoment moment);
Observer buffers_observer(Buffers *buffers);

// Once the run is over: a list of ListedBuffer (emu/js/memory.ts).
void buffers_write(const Buffers *buffers, Text *json);
// The bytes that this call to `buffers_show` asked for, counting from 0. Null if the buffer did not exist then.
const uint8_t *buffers_shown(const Buffers *buffers, uint32_t request);
