// The contract between a launch's plan and the code generated for it.
//
// A routine is what some threads compute between two barriers or branches, less all that the planner knows already:
// it has no control flow, no index arithmetic and no checks. A job runs one for evenly spaced groups of threads.
//
// After a branch on data, both sides run for all threads. Those basic blocks are uncertain, and each has a mask: a
// predicate that says which threads are really there.
#pragma once
#include "machine/code.h"

typedef enum ItemKind {
  ITEM_COMPUTE, // `inst`
  ITEM_EDGE,    // to target number `index` of the branch `inst`
  ITEM_GIVEN,   // a register is the job's Given number `index`
  // The rest go to `displacement` bytes along the job's Stream number `index`.
  ITEM_LOAD,
  ITEM_STORE,
  ITEM_MASKED_STORE, // in an uncertain block
  ITEM_MASKED_CLEAR, // of that store's definedness
  ITEM_RECORD,       // stores a predicate, as bytes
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
    bool joins;      // of an edge: the threads may have come to its target by another already
  };
  bool varies; // of a given value: nor in all threads
  uint32_t index;
  int32_t displacement;
  uint32_t source; // a store's operand, among those of `inst`; or the register that the item sets or records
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
  uint32_t axes;       // that the grids have needed
  IrFunction function; // the kernel, with a further register for each basic block's mask
  IrReg first_mask;
  bool *is_uncertain; // by basic block
  // By register: it follows from what is loaded; generated code needs it, and the planner does not keep track of it;
  // and some routine takes it over from an earlier one.
  bool *is_data, *is_computed, *is_kept;
} Repertoire;

// These two give 0 where there is none.
static inline IrReg mask_of(const Repertoire *repertoire, const IrBlock *block) {
  return repertoire->is_uncertain[block->index] ? repertoire->first_mask + block->index : 0;
}
static inline IrReg data_test_of(const Repertoire *repertoire, const IrInst *inst) {
  bool tests = inst->op == OP_BRA && inst->src_count && inst->src[0].kind == OPERAND_REG;
  return tests && repertoire->is_data[inst->src[0].reg] ? inst->src[0].reg : 0;
}

// An edge gives the computed phis their source number `index`, and the mask `sets` the threads that really take it:
// those of `from` for which `test` goes that way. Where it joins, other threads keep what they have.
typedef struct Edge {
  const IrBlock *to;
  uint32_t index;
  IrReg sets, from, test; // or 0
  bool joins;
} Edge;

Edge edge_of(const Repertoire *repertoire, const Item *item);

const IrInst *next_computed_phi(const Repertoire *repertoire, const IrInst *inst);
#define EACH_COMPUTED_PHI(phi, repertoire, block) \
  for (const IrInst *phi = next_computed_phi(repertoire, (block)->first); phi; \
       phi = next_computed_phi(repertoire, phi->next))

// The registers that an item reads, and those that it sets; but for ITEM_GIVEN.
typedef void RegisterHook(void *self, IrReg reg);
void each_source(const Repertoire *repertoire, const Item *item, RegisterHook *hook, void *self);
void each_result(const Repertoire *repertoire, const Item *item, RegisterHook *hook, void *self);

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
  uint8_t *private;     // room to pass values between threads, shared memory, and the records of branches on data
  struct AtomicLog *log;
} Workspace;

// Carries out the atomic of a JOB_ATOMIC.
uint32_t plan_run_atomic(const Job *job, const Workspace *workspace);
