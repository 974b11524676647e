#include "check/buffers.h"

Buffer *buffer_create(Buffers *buffers, const Allocation *allocation) {
  Buffer *buffer = buffers->spare ? buffers->spare : NEW(buffers->arena, Buffer);
  buffers->spare = buffer->next;
  *buffer = (Buffer){.allocation = allocation, .next = buffers->first, .pending = buffer->pending};
  if (buffer->next) buffer->next->previous = buffer;
  return buffers->first = ((Allocation *)allocation)->shadow = buffer;
}

void buffer_destroy(Buffers *buffers, Buffer *buffer) {
  shadow_release(&buffer->shadow);
  while (buffer->pending.count) footprint_destroy(VEC_POP(buffer->pending));
  footprint_destroy(buffer->current);
  buffer->current = NULL;
  ((Allocation *)buffer->allocation)->shadow = NULL;
  *(buffer->previous ? &buffer->previous->next : &buffers->first) = buffer->next;
  if (buffer->next) buffer->next->previous = buffer->previous;
  buffer->next = buffers->spare;
  buffers->spare = buffer;
}
