#include "ir/verify.h"
#include "ir/passes/graph.h"

typedef struct Verifier {
  const IrFunction *function;
  DominatorTree tree;
  bool *defined, *needed; // by register, so far
  const char *broken;
} Verifier;

// Stops at the first failure, since later checks rely on earlier ones.
#define REQUIRE(condition, promise) \
  do { \
    if (!(condition)) verifier->broken = promise; \
    if (verifier->broken) return; \
  } while (0)

static bool belongs(const IrFunction *function, const IrBlock *block) {
  return block && block->index < function->blocks.count && function->blocks.items[block->index] == block;
}

static void verify_edges(Verifier *verifier, const IrBlock *block) {
  const IrInst *end = block->last;
  REQUIRE(belongs(verifier->function, block), "a block knows its index");
  REQUIRE(end && ir_ops[end->op].effect == EFFECT_ENDS, "a block ends in a branch or a return");
  REQUIRE(ir_target_count(end) < 2 || end->target[0] != end->target[1], "a branch's targets differ");
  EACH_TARGET (target, block) {
    REQUIRE(belongs(verifier->function, *target), "a branch stays in its function");
    REQUIRE(ir_pred_index(*target, block) < (*target)->preds.count, "preds lists every edge");
    REQUIRE((*target)->index > block->index || (ir_is_header(*target) && (*target)->loop->latch == block),
            "only a latch branches back, to its header");
    REQUIRE(!ir_is_jump(end) || ir_after_phis(*target)->op != OP_RET, "a jump to a return is a return");
  }
  REQUIRE(!block->index == !block->preds.count, "every block is reachable, and nothing branches to the entry");
  REQUIRE(!block->index == !block->dominator && (!block->index || block->dominator->index < block->index),
          "a block follows its dominator");
  for (uint32_t i = 0; i < block->preds.count; i++) {
    const IrBlock *pred = block->preds.items[i];
    REQUIRE(belongs(verifier->function, pred) && ir_pred_index(block, pred) == i && ir_target_count(pred->last) &&
                (pred->last->target[0] == block || pred->last->target[1] == block),
            "preds lists only edges, once each");
  }
}

static void verify_structure(Verifier *verifier, const IrBlock *block) {
  const IrBlock *common = block->index ? block->preds.items[0] : NULL;
  VEC_EACH (pred, block->preds)
    while (!dominates(&verifier->tree, common, *pred)) common = common->dominator;
  REQUIRE(common == block->dominator, "the dominator is the nearest that dominates all predecessors");

  const IrLoop *loop = block->loop, *around = NULL;
  if (block->index) around = verifier->function->blocks.items[block->index - 1]->loop;
  while (around && around->latch->index < block->index) around = around->parent;
  REQUIRE(around == (ir_is_header(block) ? loop->parent : loop), "loops are contiguous and nested");
  if (!loop) return;
  REQUIRE(dominates(&verifier->tree, loop->header, block), "a loop has one way in");
  REQUIRE(ir_target_count(block->last) && (loop_holds(loop, block->last->target[0]) ||
                                           (block->last->src_count && loop_holds(loop, block->last->target[1]))),
          "every block of a loop leads round it");
  if (!ir_is_header(block)) return;
  REQUIRE(block->preds.count == 2 && block->preds.items[1] == loop->latch && loop->latch->loop == loop &&
              !loop_holds(loop, block->preds.items[0]),
          "a header's predecessors are one from outside and the latch");
  REQUIRE(loop->depth == 1 + (around ? around->depth : 0), "a loop knows its depth");
}

static void verify_source(Verifier *verifier, const IrInst *inst, uint32_t index) {
  const IrFunction *function = verifier->function;
  IrOperand source = inst->src[index];
  uint32_t read = inst->op == OP_CALL || inst->op == OP_RET ? 0 : type_bits(ir_source_type(inst, index));
  REQUIRE(source.kind != OPERAND_SPECIAL || inst->op == OP_MOV, "only mov reads a special register");
  REQUIRE(source.kind != OPERAND_IMM || !read || source.bits >> (read - 1) <= 1, "an immediate fits its type");
  if (source.kind == OPERAND_SYMBOL && source.symbol->space == SPACE_LOCAL)
    REQUIRE(source.symbol->index < function->locals.count &&
                function->locals.items[source.symbol->index] == source.symbol,
            "a local variable is the function's own");
  if (source.kind != OPERAND_REG) return;

  REQUIRE(source.reg && source.reg < function->regs.count, "a source is a register of the function");
  uint32_t held = type_bits(reg_type(function, source.reg));
  if (ir_is_access(inst) && !index)
    REQUIRE(held == 64 || (held == 32 && inst->space == SPACE_SHARED), "only a shared address is short");
  else
    REQUIRE(!read || held == read || (held > read && (inst->op == OP_ST || inst->op == OP_CVT || is_marker(inst))),
            "a register has the width at which it is read");

  const IrInst *def = ir_def_of(function, source);
  const IrBlock *user = inst->op == OP_PHI ? inst->block->preds.items[index] : inst->block;
  REQUIRE(verifier->defined[source.reg] || (inst->op == OP_PHI && def), "a definition comes before its uses");
  verifier->needed[source.reg] |= is_real(inst);
  if (!def) return;
  REQUIRE(belongs(function, def->block) && dominates(&verifier->tree, def->block, user),
          "a definition dominates its uses");
  REQUIRE(!def->block->loop || loop_holds(def->block->loop, user), "a value leaves its loop through a phi");
  REQUIRE(is_real(def) || !is_real(inst), "only markers and ghosts read a ghost");
}

static void verify_insts(Verifier *verifier, const IrBlock *block) {
  const IrFunction *function = verifier->function;
  IR_EACH_INST (inst, block) {
    REQUIRE(inst->block == block && (inst->prev ? inst->prev->next : block->first) == inst, "a block's links agree");
    REQUIRE((ir_ops[inst->op].effect == EFFECT_ENDS) == (inst == block->last), "a block has one end");
    REQUIRE(ir_ops[inst->op].sources < 0 || (uint32_t)ir_ops[inst->op].sources == inst->src_count,
            "an instruction has its opcode's number of sources");
    REQUIRE(inst->op != OP_PHI || ((!inst->prev || inst->prev->op == OP_PHI) && inst->src_count == block->preds.count),
            "phis come first, with a source for each predecessor");
    REQUIRE(!(inst->mods & MOD_GHOST) || ir_ops[inst->op].effect <= EFFECT_READS, "a ghost has no side effect");
    REQUIRE(!ir_is_access(inst) || function->kind != FUNCTION_HOST || inst->space == SPACE_GENERIC,
            "host accesses are generic");
    for (uint32_t i = 0; i < inst->src_count && !verifier->broken; i++) verify_source(verifier, inst, i);
    for (uint32_t i = 0; i < inst->dst_count; i++) {
      IrReg reg = inst->dst[i];
      REQUIRE(reg && reg < function->regs.count && !verifier->defined[reg] && function->regs.items[reg].def == inst,
              "a register has one definition, which it knows");
      verifier->defined[reg] = true;
    }
  }
}

static void verify_ghosts(Verifier *verifier, const IrBlock *block) {
  IR_EACH_INST (inst, block) {
    bool needed = !ir_is_pure(inst) && inst->op != OP_PHI && (inst->op != OP_LD || inst->order != ORDER_WEAK);
    for (uint32_t i = 0; i < inst->dst_count; i++) needed |= verifier->needed[inst->dst[i]];
    REQUIRE(needed || inst->mods & MOD_GHOST, "what only markers need is a ghost");
  }
}

const char *ir_verify(Arena *arena, const IrFunction *function) {
  static void (*const stages[])(Verifier *, const IrBlock *) = {verify_edges, verify_structure, verify_insts,
                                                                verify_ghosts};
  Verifier verifier = {.function = function,
                       .defined = NEW_ARRAY(arena, bool, function->regs.count),
                       .needed = NEW_ARRAY(arena, bool, function->regs.count)};
  VEC_EACH (param, function->params) verifier.defined[*param] = true;
  for (uint32_t stage = 0; stage < COUNT_OF(stages); stage++) {
    if (stages[stage] == verify_structure) verifier.tree = ir_dominator_tree(arena, function);
    EACH_BLOCK (block, function) {
      stages[stage](&verifier, block);
      if (verifier.broken)
        return arena_format(arena, "%s, block %u: %s", function->symbol->link_name, block->index, verifier.broken);
    }
  }
  return NULL;
}
