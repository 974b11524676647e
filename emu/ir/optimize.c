#include "ir/passes/alias.h"

enum {
  MOST_ROUNDS = 10,
  MOST_GROWTH = 400000, // instructions that inlining and unrolling may add to one program
};

static bool run(Pass *pass, bool (*step)(Pass *)) {
  bool changed = step(pass);
  arena_release(pass->scratch);
  return changed;
}

static void tidy(Pass *pass) {
  for (int round = 0; run(pass, pass_simplify) && round < MOST_ROUNDS; round++) {
  }
  run(pass, pass_remove_dead_code);
  run(pass, pass_merge_blocks);
}

static bool run_and_tidy(Pass *pass, bool (*step)(Pass *)) {
  bool changed = run(pass, step);
  if (changed) tidy(pass);
  return changed;
}

// What pays before the function is inlined. Each of these passes can give the others more to do.
static void improve(Pass *pass) {
  run_and_tidy(pass, pass_build_ssa);
  bool changed = true;
  for (int round = 0; changed && round < MOST_ROUNDS; round++) {
    changed = run_and_tidy(pass, pass_inline_calls);
    changed |= run_and_tidy(pass, pass_load_choices);
    changed |= run_and_tidy(pass, pass_split_locals);
    changed |= run_and_tidy(pass, pass_thread_jumps);
    changed |= run_and_tidy(pass, pass_unroll_loops);
  }
  run(pass, pass_renumber);
}

// What is best done once, when all inlining is over.
static void finish(Pass *pass, IrOptions options) {
  bool on_device = pass->function->kind != FUNCTION_HOST;
  if (on_device) run_and_tidy(pass, pass_infer_spaces);
  run_and_tidy(pass, pass_fold_offsets);
  run_and_tidy(pass, pass_reuse_loads);
  run_and_tidy(pass, pass_hoist_invariants);
  if (on_device && !pass->function->from_ptx) {
    if (run_and_tidy(pass, pass_preload)) {
      run_and_tidy(pass, pass_reuse_loads);
      run_and_tidy(pass, pass_hoist_invariants);
    }
    run_and_tidy(pass, pass_widen_loads);
  }
  run_and_tidy(pass, pass_copy_returns);

  run(pass, pass_mark_ghosts);
  if (on_device && !pass->function->from_ptx) run(pass, pass_spare_stores);
  run(pass, pass_select_instructions);
  if (on_device && !options.no_fusion) run(pass, pass_fuse);
  run(pass, pass_close_loops);
  run(pass, pass_mark_ghosts);
  if (on_device && !pass->function->from_ptx) run(pass, pass_share_requests);
  run(pass, pass_uncount_jumps);
  run(pass, pass_renumber);
}

typedef VEC(IrSymbol *) Symbols;

static void push_mentioned(Arena *arena, const IrSymbol *symbol, Symbols *stack) {
  VEC_EACH (relocation, symbol->relocations) VEC_PUSH(arena, *stack, relocation->symbol);
  if (!symbol->function) return;
  EACH_BLOCK (block, symbol->function)
    IR_EACH_INST (inst, block)
      EACH_SOURCE (source, inst) {
        if (source->kind == OPERAND_SYMBOL && source->symbol->function) VEC_PUSH(arena, *stack, source->symbol);
      }
}

// The functions that the program can reach, callees before their callers. The others lose their blocks.
static Symbols keep_reachable(Arena *arena, IrModule *module) {
  Symbols stack = {0}, order = {0};
  VEC_EACH (symbol, module->symbols) {
    const IrFunction *function = (*symbol)->function;
    if (!function || function == module->entry || function->kind == FUNCTION_KERNEL) VEC_PUSH(arena, stack, *symbol);
  }

  // A null on the stack says that the symbol below it has had all that it mentions visited.
  bool *seen = NEW_ARRAY(arena, bool, module->symbols.count);
  while (stack.count) {
    IrSymbol *symbol = VEC_POP(stack);
    if (!symbol) {
      symbol = VEC_POP(stack);
      if (symbol->function && symbol->function->blocks.count) VEC_PUSH(arena, order, symbol);
    } else if (!seen[symbol->index]) {
      seen[symbol->index] = true;
      VEC_PUSH(arena, stack, symbol);
      VEC_PUSH(arena, stack, NULL);
      push_mentioned(arena, symbol, &stack);
    }
  }
  VEC_EACH (symbol, module->symbols)
    if ((*symbol)->function && !seen[(*symbol)->index]) (*symbol)->function->blocks.count = 0;
  return order;
}

// A function that calls one that is not yet optimized is part of a recursion.
static Callee describe(const IrFunction *function, const Callee *callees) {
  Callee callee = {.optimized = true};
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      callee.size++;
      callee.cost += ir_is_counted(inst);
      callee.has_loops |= block->loop != NULL;
      const IrSymbol *returned = inst->op == OP_RET && inst->src_count ? ir_object_at(function, inst->src[0]) : NULL;
      callee.returns_local |= returned && !returned->function && returned->space == SPACE_LOCAL;
      if (inst->op != OP_CALL || inst->src[0].kind != OPERAND_SYMBOL || !inst->src[0].symbol->function) continue;
      const IrSymbol *called = inst->src[0].symbol;
      callee.is_recursive |= called->function->blocks.count && !callees[called->index].optimized;
    }
  return callee;
}

void ir_optimize(IrModule *module, IrOptions options) {
  Arena arena = {0}, scratch = {0};
  Callee *callees = NEW_ARRAY(&arena, Callee, module->symbols.count);
  Pass pass = {.module = module, .scratch = &scratch, .callees = callees, .growth_left = MOST_GROWTH};

  Symbols functions = keep_reachable(&arena, module);
  VEC_EACH (symbol, functions) {
    pass.function = (*symbol)->function;
    improve(&pass);
    callees[(*symbol)->index] = describe(pass.function, callees);
  }
  functions = keep_reachable(&arena, module);
  VEC_EACH (symbol, functions) {
    pass.function = (*symbol)->function;
    finish(&pass, options);
  }
  arena_release(&arena);
}
