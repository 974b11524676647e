// Races between the threads of one launch: two accesses that nothing orders, whichever came first in this run.
#pragma once
#include "check/buffers.h"
#include "check/findings.h"

// A block that is running.
typedef struct Team {
  BlockOrder order;
  History history; // of its shared memory
  Shadow shadow;
} Team;

typedef struct Races {
  Findings *findings;
  Buffers *buffers;
  Table roles_by_kernel;
  const Launch *launch;
  KernelRoles *roles;
  Order order;
  History history;    // of global memory
  VEC(Team *) teams;  // by slot
  const Team *latest; // the last to touch global memory
} Races;

// The first step of the next, which is all that a run without race checks needs.
void races_find_roles(Races *races, const Launch *launch);
void races_begin_launch(Races *races, const Launch *launch);
void races_end_launch(Races *races, const Launch *launch);
void races_begin_block(Races *races, const Block *block);
void races_barrier(Races *races, const Block *block);
void races_sync(Races *races, const Step *step);
// `buffer` is null for shared memory.
bool races_concern(const Races *races, const Access *access, const Buffer *buffer);
void races_access(Races *races, const Access *access, Buffer *buffer);
void races_release(Races *races);

// The allocation's buffer, with what the running launch may do to it.
Buffer *races_buffer(Races *races, const Allocation *allocation);

// race_words.c
void explain_race(void *self, const Race *race);
