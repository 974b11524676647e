#include "machine/listeners.h"

void listeners_find(const Path *path, Listeners *listeners, const Access *access) {
  *listeners = (Listeners){access->allocation, path->audience, path->machine->running->index + 1, listeners->all};
  listeners->all.count = 0;
  if (access->allocation->kind == MEMORY_PARAMETER) return;
  if (access->inst->mods & MOD_GHOST && !(path->audience->events & OBSERVE_GHOSTS)) return;
  VEC_EACH (observer, path->audience->of_accesses)
    if (!(*observer)->interest_in || access->allocation->kind == MEMORY_LOCAL ||
        (*observer)->interest_in((*observer)->self, access) != INTEREST_NONE)
      VEC_PUSH(path->machine->arena, listeners->all, *observer);
}
