// The contract between a launch's plan and the code generated for it.
//
// A routine is what some threads compute between two barriers or branches, less all that the planner knows already:
// it has no control flow, no index arithmetic and no checks. A job runs one for evenly spaced groups of threads.
#pragma once
#include "machine/code.h"

typedef enum ItemKind {
  ITEM_COMPUTE, // `inst`
  ITEM_EDGE,    // the phis from `inst` on that the planner does not know take their source number `index`
  ITEM_GIVEN,   // a register is the job's Given number `index`
  ITEM_LOAD,    // a register, from `displacement` bytes along the job's Stream number `index`
  ITEM_STORE,   // likewise
} ItemKind;

// It has no padding, since routines are told apart by their bytes.
typedef struct Item {
  union {
    const IrInst *inst;
    uint64_t inst_bits;
  };
  uint8_t kind, type; // an ItemKind, and the IrType in memory
  union {
    bool is_private; // of an access: it goes to the workspace, as those to shared memory do
    bool moves;      // of a given value: it is not the same in all blocks
  };
  bool varies; // of a given value: nor in all threads
  uint32_t index;
  int32_t displacement;
  uint32_t source; // a store's operand, among those of `inst`; or the register that the item sets
} Item;

typedef struct Routine {
  const Item *items;
  uint32_t count, streams, givens;
  uint32_t end; // the site before which it ends
} Routine;

enum { MOST_STREAMS = 32, WIDEST_GROUP = 16 };

// A routine for groups of one size, within which each stream has one stride.
typedef struct Variant {
  const Routine *routine;
  uint32_t lanes;
  int32_t strides[MOST_STREAMS];
} Variant;

// All that one generated function can run. It only grows, so an older plan runs on newer code.
typedef struct Repertoire {
  VEC(const Variant *) variants;
  uint32_t axes;           // that the grids have needed
  const bool *is_computed; // by register: generated code needs it, and the planner does not keep track of it
  bool *is_kept;           // by register: some routine takes it over from an earlier one
} Repertoire;

enum { AXES = 3 };

typedef struct Stream {
  uint32_t start, advance; // the first thread's address, and from one group to the next
  uint32_t steps[AXES];    // from one block to the next
} Stream;

typedef struct Given {
  uint64_t base, steps[AXES];
  uint32_t table; // the address of a 64-bit number for each thread, which is added
} Given;

enum { JOB_END, JOB_ATOMIC, FIRST_VARIANT };

// Its Streams follow it, and then its Givens.
typedef struct Job {
  uint32_t variant; // from FIRST_VARIANT on
  uint32_t groups;
  uint32_t thread, advance; // the first group's first, and from one group to the next
} Job;

// Where a block is run. Kept registers follow it.
typedef struct Workspace {
  uint32_t block[AXES]; // counted from its zone's corner
  uint8_t *private;     // room to pass values between threads, then shared memory
  struct AtomicLog *log;
} Workspace;

// Carries out the atomic of a JOB_ATOMIC.
uint32_t plan_run_atomic(const Job *job, const Workspace *workspace);
