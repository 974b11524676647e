// Races between pieces of work: launches and copies in different streams, and the host.
//
// Each piece leaves a footprint on the buffers that it touches. That stays until the host has waited for the work,
// and whatever touches those bytes in the meantime must be ordered after it.
#pragma once
#include "check/buffers.h"
#include "check/findings.h"
#include "runtime/events.h"

typedef struct Range {
  uint32_t begin, end;
} Range;

typedef struct Streams {
  Findings *findings;
  Buffers *buffers;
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

void footprints_release(Buffer *buffer);
