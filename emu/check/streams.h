// Races between pieces of work: launches and copies in different streams, and the host.
//
// Each piece leaves a footprint on the buffers that it touches. That stays until the host has waited for the work,
// and whatever touches those bytes in the meantime must be ordered after it.
#pragma once
#include "check/races.h"

typedef struct Streams {
  Findings *findings;
  Buffers *buffers;
  const Races *races;
  VEC(Buffer *) touched;   // by the running launch
  const Launch *signalled; // the latest whose flag the host has read
} Streams;

static inline bool is_shared_with_host(const Allocation *allocation) {
  return allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED;
}

void streams_access(Streams *streams, const Access *access, Buffer *buffer);
// Whether work that has touched the buffer may still be going on when the launch begins.
bool streams_have_rivals(const Streams *streams, const Buffer *buffer, const Launch *launch);
// For a launch that has none.
void streams_range(Streams *streams, const Access *access, Buffer *buffer, const Launch *launch, Range range);
void streams_end_launch(Streams *streams);
void streams_transfer(Streams *streams, const Transfer *transfer);
void streams_host_access(Streams *streams, const Access *access);

// Whether work that may still be running has left a footprint anywhere.
bool streams_have_any_rivals(const Streams *streams, const Launch *launch);
// Adds the footprints that another core has made for the running launch.
void streams_merge(Streams *streams, Streams *other);

// ---- stream_words.c

// Whatever is now touching a buffer.
typedef struct Toucher {
  uint32_t timeline;
  AccessKind kind;
  Span span;
  const char *name;
  const Access *access; // null for a copy
  uint32_t lane;
} Toucher;

void explain_stream_race(Findings *findings, const Buffer *buffer, const Footprint *earlier, AccessKind kind,
                         const Toucher *later, uint32_t offset);
void refuse_late_flag(Findings *findings, Span read, Span write);
