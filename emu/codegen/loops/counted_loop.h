// Recognizes a host loop that counts to a bound and has no branches, but for exits: the heart of most CPU references.
//
// If each of its addresses moves by a fixed step, checking the first and last turns checks them all.
#pragma once
#include "codegen/lanes.h"

typedef struct Induction {
  IrReg phi;
  IrOperand step;
} Induction;

typedef struct CountedLoop {
  VEC(const IrInst *) body;     // all that a turn computes, in order
  VEC(const IrInst *) stepping; // those of them that move by a fixed step
  VEC(const IrInst *) accesses;
  VEC(Induction) inductions;
  uint32_t cost; // instructions in a turn
  // It goes on while `counter` has not come to `bound`, towards which it moves by `stride`.
  IrReg counter;
  IrOperand bound;
  IrType type;
  int64_t stride;
  bool includes_bound;
} CountedLoop;

bool find_counted_loop(Arena *arena, const IrFunction *function, const IrLoop *loop, CountedLoop *counted);

// What each turn adds to one of the header's phis, if that is always the same; or null.
const IrOperand *induction_step(const IrFunction *function, const IrLoop *loop, const IrInst *phi);

// Whether each turn plainly goes on to the next element.
bool goes_element_by_element(const IrFunction *function, const IrLoop *loop, const IrInst *access);

static inline bool is_outside(const IrFunction *function, const IrLoop *loop, IrOperand operand) {
  const IrInst *def = ir_def_of(function, operand);
  return !def || !loop_holds(loop, def->block);
}
