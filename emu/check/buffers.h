// What the checks remember of each allocation that the GPU can reach.
#pragma once
#include "check/footprints.h"
#include "check/shadow.h"

typedef struct Buffer {
  const Allocation *allocation;
  struct Buffer *previous, *next;

  // For the launch with this index, plus one.
  uint32_t launch;
  RoleSet roles; // all that the launch may do to it
  uint32_t least_size;
  Shadow shadow;

  // streams.c
  Footprint *current;
  VEC(Footprint *) pending;
  bool has_rivals;

  // For blaming unset elements on their cause.
  const Launch *last_writer;
} Buffer;

typedef struct Buffers {
  Arena *arena;
  Buffer *first, *spare;
} Buffers;

Buffer *buffer_create(Buffers *buffers, const Allocation *allocation);
static inline Buffer *buffer_of(Buffers *buffers, const Allocation *allocation) {
  return allocation->shadow ? allocation->shadow : buffer_create(buffers, allocation);
}
void buffer_destroy(Buffers *buffers, Buffer *buffer);
