// The optimizer's passes. ir/optimize.c lists them in the order in which they run.
//
// A pass works on one function. Unless it says otherwise, it needs and keeps SSA form and the order of blocks.
// Those that return a bool say whether they changed anything.
#pragma once
#include "ir/optimize.h"

// Neither inlining nor unrolling takes a function past this many instructions, markers included.
enum { LARGEST_FUNCTION = 40000 };

// What the inliner knows about a function.
typedef struct Callee {
  bool optimized, is_recursive, has_loops, returns_local;
  uint32_t size; // instructions, markers included
  uint32_t cost; // those that are counted
} Callee;

typedef struct Pass {
  IrModule *module;
  IrFunction *function;
  Arena *scratch;        // released after each pass
  const Callee *callees; // by symbol index
  uint64_t growth_left;  // instructions that inlining and unrolling may still add to the module
} Pass;

// Flow. These two need no SSA form.

// Drops unreachable blocks, gives each loop one way in and one latch, puts the blocks in their final order, and sets
// `preds`, `index`, `dominator` and `loop`. A phi follows the old `preds`, in which stale entries do no harm.
// Returns false, with only `preds` and `index` set, if flow is irreducible.
bool pass_order_blocks(Pass *pass);
// Needs a function without phis, on which `pass_order_blocks` has just failed.
void pass_make_reducible(Pass *pass);

// Orders the blocks, then renames each register that has several definitions, or one that misses a use. A pass
// that copies code may therefore assign a register again, and call this to mend the function.
bool pass_build_ssa(Pass *pass);
bool pass_merge_blocks(Pass *pass);
bool pass_thread_jumps(Pass *pass);
bool pass_inline_calls(Pass *pass);
bool pass_unroll_loops(Pass *pass);

// Values and memory.
bool pass_simplify(Pass *pass);
bool pass_remove_dead_code(Pass *pass);
bool pass_load_choices(Pass *pass);
bool pass_split_locals(Pass *pass);
bool pass_infer_spaces(Pass *pass);
bool pass_fold_offsets(Pass *pass);
bool pass_reuse_loads(Pass *pass);
bool pass_hoist_invariants(Pass *pass);
bool pass_preload(Pass *pass);
bool pass_widen_loads(Pass *pass);

// The last steps, for functions that nothing will inline any more.
bool pass_copy_returns(Pass *pass);
bool pass_mark_ghosts(Pass *pass);
bool pass_spare_stores(Pass *pass);
bool pass_share_requests(Pass *pass);
bool pass_select_instructions(Pass *pass);
bool pass_fuse(Pass *pass);
bool pass_close_loops(Pass *pass);
bool pass_uncount_jumps(Pass *pass);
bool pass_renumber(Pass *pass);
