// A helper's copy of the machine. It shares the bytes of the program's memory, and has its own of all that running
// a block changes: scheduler, generated code, counts, observers, and the records of the allocations that it touches.
#pragma once
#include "machine/code.h"
#include "machine/spread/totals.h"

typedef struct Replica {
  Machine machine;
  Arena arena;
  IrModule module; // the original's, but with diagnostics that nobody reads
  Diagnostics diagnostics;
  Launch launch;
  const Machine *original;
  const SpreadTerms *terms;
  VEC(Allocation *) copies;     // by name
  VEC(Allocation *) borrowed;   // those in use for this launch
  uint8_t *shares[MOST_TOTALS]; // its own part of each total that it has touched
  bool has_run;                 // blocks of this launch, so it has something to merge
} Replica;

Replica *replica_create(const Machine *original, const SpreadTerms *terms);
void replica_destroy(Replica *replica);

// Takes on the original's running launch. False if the code for it is yet to be generated, which
// `replica_generate` can do while the original goes on.
bool replica_follow(Replica *replica);
void replica_generate(Replica *replica);
void replica_begin(Replica *replica);
// Adds all but its observers' work to the original, whose launch is at its end.
void replica_merge(Replica *replica, Machine *original);

// The replica's own record of the allocation with this name; null for a reserved name.
Allocation *replica_borrow(Replica *replica, uint32_t name);
