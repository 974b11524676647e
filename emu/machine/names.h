// The table of names behind pointers. memory.h is its public face; the rest of the machine uses this too.
#pragma once
#include "base/text.h"
#include "machine/spread/replica.h"

enum { STRING_COPIES = 4 };

typedef struct Memory {
  Regions regions;
  Allocation **allocations; // by name; null for the reserved ones
  uint32_t name_count;
  uint32_t *freed; // a ring of names, oldest first
  uint32_t oldest_freed, freed_count;
  uint64_t bytes_in_use;
  Allocation **statics; // by symbol
  uint64_t changes;     // counts the atomic and volatile writes, which a spinning thread may be waiting for
  Text string_copies[STRING_COPIES]; // for call_string, where it has to add the NUL
  uint32_t next_copy;
  Replica *replica; // if it is one's, and then `allocations` fills up as they are used
} Memory;

void memory_create(Machine *machine);
void memory_destroy(Machine *machine);

// An allocation with the next name that was never used, and no bytes. Null, with the machine stopped, at the limit.
Allocation *memory_new_name(Machine *machine, MemoryKind kind, const IrSymbol *symbol, Span where);
// Gives it `size` bytes of its own, as yet undefined. False, with the machine stopped, if they do not fit.
bool memory_provide(Machine *machine, Allocation *allocation, uint64_t size);
// Makes its own bytes fresh and unset.
void memory_refresh(Machine *machine, Allocation *allocation);
// Brings what generated code knows of the allocation up to date.
void memory_publish(Machine *machine, const Allocation *allocation);

static inline Allocation *allocation_named_by(const Memory *memory, Pointer pointer) {
  uint64_t name = pointer >> OFFSET_BITS;
  if (name >= memory->name_count) return NULL;
  Allocation *allocation = memory->allocations[name];
  return allocation || !memory->replica ? allocation : replica_borrow(memory->replica, (uint32_t)name);
}
