// Which observers need to hear of an instruction's accesses to the allocation that it last touched.
#pragma once
#include "machine/path.h"

typedef struct Listeners {
  const Allocation *allocation;
  const Audience *audience;
  uint32_t launch; // 1 + its index
  VEC(const Observer *) all;
} Listeners;

void listeners_find(const Path *path, Listeners *listeners, const Access *access);

static inline void listeners_tell(const Path *path, Listeners *listeners, const Access *access) {
  if (listeners->allocation != access->allocation || listeners->audience != path->audience ||
      listeners->launch != path->machine->running->index + 1)
    listeners_find(path, listeners, access);
  VEC_EACH (observer, listeners->all) (*observer)->on_access((*observer)->self, access);
}
