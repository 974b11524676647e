// What express turns of one loop (express.c) and of a nest of two (nest.c) have in common.
#pragma once
#include "codegen/access/plan.h"
#include "codegen/loops/counted_loop.h"

typedef struct Express {
  const IrLoop *loop;
  CountedLoop counted;
  uint32_t turns;  // a local
  uint32_t sweeps; // where the Sweeps are in the frame
} Express;

// How many turns are sure to come, as an i64. Leaves if there are none, or the path's own turn is over.
void push_turns_to_come(Generator *g, const CountedLoop *counted, Label skip);
// Express turns keep no taints, so none may come into them.
void skip_if_unset(Generator *g, const IrLoop *loop, Label skip);
// Whether it can be computed ahead, or twice. A division may end the program.
bool is_harmless(const IrInst *inst);
void emit_untainted(Generator *g, const IrInst *inst);
// Fills in a Sweep for each access.
void note_sweeps(Generator *g, const Express *express);
// Leaves unless the machine finds all of them safe.
void check_sweeps(Generator *g, const Express *express, uint32_t copies, Label skip);
// A field of one of the Sweeps, in a new local.
uint32_t sweep_field(Generator *g, const Express *express, uint32_t index, size_t field);
