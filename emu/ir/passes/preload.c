// Loads once, before a loop, what every trip would load from one address, as nvcc does.
//
// In `for (...) c[i] += a[k] * b[k];` each trip then only stores c[i], and keeps the sum in a register. The early load
// stands behind a copy of the loop's test, so that it never touches memory that the loop would not.
#include "ir/passes/alias.h"
#include "ir/passes/graph.h"

enum { MOST_STORES = 32, MOST_TEST_STEPS = 8 };

typedef struct Survey {
  const IrLoop *loop;
  VEC(Reach) stores;
  VEC(IrInst *) loads;
} Survey;

static bool same_bytes(const IrInst *a, const IrInst *b) {
  return a->space == b->space && same_operand(a->src[0], b->src[0]) && a->offset == b->offset &&
         ir_type_size(a->type) == ir_type_size(b->type) && ir_access_size(a) == ir_access_size(b);
}

// Whether the header does nothing but test, and is the only way out of the loop.
static bool only_header_tests(const IrFunction *function, const IrLoop *loop) {
  uint32_t steps = 0;
  for (const IrInst *inst = ir_after_phis(loop->header); inst != loop->header->last; inst = inst->next)
    if (!is_marker(inst) && (!ir_is_pure(inst) || ++steps > MOST_TEST_STEPS)) return false;
  uint32_t exits = 0;
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
    if (function->blocks.items[i]->loop != loop) return false;
    EACH_TARGET (target, function->blocks.items[i]) {
      if (loop_holds(loop, *target)) continue;
      if (i != loop->header->index) return false;
      exits++;
    }
  }
  return exits == 1 && loop->header != loop->latch;
}

static void survey_loop(Pass *pass, const DominatorTree *tree, const uint32_t *uses, Survey *survey) {
  const IrFunction *function = pass->function;
  const IrLoop *loop = survey->loop;
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
    IR_EACH_INST (inst, function->blocks.items[i]) {
      if (ir_orders_memory(inst) || survey->stores.count > MOST_STORES) {
        survey->loads.count = 0;
        return;
      }
      if (inst->op == OP_ST) VEC_PUSH(pass->scratch, survey->stores, ir_reach(function, inst));
      if (inst->op != OP_LD || !is_wanted(inst, uses) || !dominates(tree, inst->block, loop->latch)) continue;
      const IrInst *address = ir_def_of(function, inst->src[0]);
      if (!address || !loop_holds(loop, address->block)) VEC_PUSH(pass->scratch, survey->loads, inst);
    }
  }
}

// Keeps the loads whose bytes only a store to exactly those bytes can change.
static void drop_aliased(const IrFunction *function, Survey *survey) {
  uint32_t kept = 0;
  VEC_EACH (load, survey->loads) {
    bool is_known = true;
    VEC_EACH (store, survey->stores)
      is_known &= same_bytes(store->access, *load) || !ir_may_overlap(*store, ir_reach(function, *load));
    if (is_known) survey->loads.items[kept++] = *load;
  }
  survey->loads.count = kept;
}

// Puts the header's first test in the preheader, and returns the block that runs if it passes. The copies assign the
// header's own registers, which building SSA form sorts out.
static IrBlock *add_guard(IrFunction *function, const IrLoop *loop) {
  IrBlock *header = loop->header, *preheader = header->preds.items[0];
  IrBlock *join = ir_add_jump_block(function, header, header->last->span);
  IrBlock *guarded = ir_add_jump_block(function, join, header->last->span);
  ir_remove(preheader->last);
  for (const IrInst *inst = header->first; inst; inst = inst->next) {
    if (is_marker(inst)) continue;
    IrInst *copy = ir_clone_inst(function, inst);
    if (inst->op == OP_PHI) REWRITE(function, copy, OP_MOV, inst->type, inst->src[0]);
    ir_insert(preheader, NULL, copy);
  }
  for (int side = 0; side < 2; side++)
    preheader->last->target[side] = loop_holds(loop, header->last->target[side]) ? guarded : join;
  header->preds.items[0] = join;
  return guarded;
}

static void preload(IrFunction *function, const Survey *survey, IrInst *load, IrInst *guard, IrBlock *guarded) {
  IrInst *early = ir_clone_inst(function, load);
  ir_insert(guarded, guarded->last, early);
  for (uint32_t i = 0; i < load->dst_count; i++) {
    IrReg kept = early->dst[i] = ir_new_reg(function, reg_type(function, load->dst[i]));
    ir_add_copy(function, guard, kept, ir_imm(0));
    ir_add_copy(function, load, load->dst[i], ir_reg(kept));
    VEC_EACH (store, survey->stores)
      if (same_bytes(store->access, load))
        ir_add_reload(function, store->access->next, kept, load->type, store->access->src[i + 1]);
  }
  ir_retire_load(function, load);
}

// `j < starts[row + 1]` is sure to be read at least once, so it needs no guard.
static void hoist_bound(Pass *pass, const DominatorTree *tree, const uint32_t *uses, const IrLoop *loop) {
  Survey survey = {.loop = loop};
  survey_loop(pass, tree, uses, &survey);
  const IrInst *test = ir_def_of(pass->function, loop->header->last->src[0]);
  VEC_EACH (load, survey.loads) {
    bool is_bound = (*load)->block == loop->header && (*load)->dst_count == 1 &&
                    (same_operand(test->src[0], result_of(*load)) || same_operand(test->src[1], result_of(*load)));
    VEC_EACH (store, survey.stores) is_bound &= !ir_may_overlap(*store, ir_reach(pass->function, *load));
    if (!is_bound) continue;
    IrBlock *preheader = loop->header->preds.items[0];
    ir_remove(*load);
    ir_insert(preheader, preheader->last, *load);
    return;
  }
}

bool pass_preload(Pass *pass) {
  IrFunction *function = pass->function;
  DominatorTree tree = ir_dominator_tree(pass->scratch, function);
  const uint32_t *uses = ir_count_uses(pass);
  VEC(Survey) surveys = {0};
  EACH_BLOCK (block, function) {
    // A loop that waits for another thread's store has no counter, and must go on loading.
    if (!ir_is_header(block) || !ir_counter_step(function, block)) continue;
    hoist_bound(pass, &tree, uses, block->loop);
    if (!only_header_tests(function, block->loop)) continue;
    Survey survey = {.loop = block->loop};
    survey_loop(pass, &tree, uses, &survey);
    drop_aliased(function, &survey);
    if (survey.loads.count) VEC_PUSH(pass->scratch, surveys, survey);
  }
  VEC_EACH (survey, surveys) {
    const IrBlock *preheader = survey->loop->header->preds.items[0];
    IrBlock *guarded = add_guard(function, survey->loop);
    VEC_EACH (load, survey->loads) preload(function, survey, *load, preheader->last, guarded);
  }
  return surveys.count && pass_build_ssa(pass);
}
