// One sweep that propagates copies, folds constants and branches, and shares common subexpressions.
//
// Whatever turns out to equal another value becomes a copy of it, and later instructions look through the copy. Blocks
// stand in an order in which all definitions come first, except for what a latch hands to its header's phis.
#include "ir/passes/algebra.h"
#include "ir/passes/graph.h"

typedef struct Simplifier {
  IrFunction *function;
  DominatorTree tree;
  bool *reached;  // by block index, now that some branches are decided
  IrInst **known; // a hash table of pure instructions
  uint32_t mask;
  bool flow_changed;
} Simplifier;

static IrOperand look_through_copies(const IrFunction *function, IrOperand operand) {
  for (const IrInst *def; (def = ir_def_of(function, operand)) && is_copy(def);) operand = def->src[0];
  return operand;
}

static void propagate_copies(const IrFunction *function, IrInst *inst) {
  for (uint32_t i = 0; i < inst->src_count; i++) {
    IrOperand *source = &inst->src[i];
    if (source->kind != OPERAND_REG) continue;
    *source = look_through_copies(function, *source);
    if (source->kind == OPERAND_IMM && (inst->op == OP_ST || inst->op == OP_CVT))
      source->bits &= type_mask(ir_source_type(inst, i));
  }
}

// The copy stands in no block: only `def` leads to it, until its uses have been swept.
static void replace_result(IrFunction *function, IrInst *inst, uint32_t index, IrOperand value) {
  ir_remove(ir_add_copy(function, inst, inst->dst[index], value));
}

static uint32_t hash_of(const IrInst *inst) {
  uint64_t hash = inst->op + ((uint64_t)inst->offset << 8) + ((uint64_t)inst->mode << 32);
  EACH_SOURCE (source, inst) {
    uint64_t key = source->kind == OPERAND_SYMBOL ? source->symbol->index : operand_key(*source);
    hash += ((key ^ key >> 32) * 4 + source->kind) * ((key & 0xffff) * 2 + 0x9e3779b97f4a7c15);
  }
  return (uint32_t)((hash * 0x9e3779b97f4a7c15) >> 32);
}

static bool same_value(const IrFunction *function, const IrInst *a, const IrInst *b) {
  if (a->op != b->op || a->type != b->type || a->from != b->from || a->space != b->space || a->mode != b->mode ||
      a->round != b->round || a->mods != b->mods || a->offset != b->offset || a->src_count != b->src_count ||
      a->dst_count != b->dst_count ||
      type_bits(reg_type(function, a->dst[0])) != type_bits(reg_type(function, b->dst[0])))
    return false;
  // x86-64 tells x + y from y + x when both are NaNs.
  if ((a->op == OP_ADD || a->op == OP_MUL) && !(a->mods & MOD_X86) && same_operand(a->src[0], b->src[1]) &&
      same_operand(a->src[1], b->src[0]))
    return true;
  for (uint32_t i = 0; i < a->src_count; i++)
    if (!same_operand(a->src[i], b->src[i])) return false;
  return true;
}

static void share(Simplifier *simplifier, IrInst *inst) {
  uint32_t at = hash_of(inst);
  IrInst **slot;
  while (*(slot = &simplifier->known[at++ & simplifier->mask]) && !same_value(simplifier->function, *slot, inst)) {
  }
  if (!*slot || !dominates(&simplifier->tree, (*slot)->block, inst->block)) {
    *slot = inst;
    return;
  }
  for (uint32_t i = 0; i < inst->dst_count; i++) replace_result(simplifier->function, inst, i, ir_reg((*slot)->dst[i]));
  ir_remove(inst);
}

static bool take_apart(IrFunction *function, IrInst *unpack) {
  IrOperand whole = unpack->src[0];
  const IrInst *pack = def_by(function, whole, OP_PACK);
  uint32_t width = type_bits(unpack->type) / unpack->dst_count;
  if (width < 16 || (pack ? pack->src_count != unpack->dst_count : whole.kind != OPERAND_IMM)) return false;
  for (uint32_t i = 0; i < unpack->dst_count; i++)
    replace_result(function, unpack, i,
                   pack ? pack->src[i] : ir_imm(whole.bits >> i * width & UINT64_MAX >> (64 - width)));
  ir_remove(unpack);
  return true;
}

// [p + 4] needs no instruction for the sum. PTX has 32 bits for the offset.
static void absorb_offset(const IrFunction *function, IrInst *access) {
  const IrInst *sum = def_by(function, access->src[0], OP_ADD);
  if (!sum || !is_modular(sum) || sum->src[1].kind != OPERAND_IMM) return;
  int64_t constant = sign_extended(sum->src[1].bits, sum->type), offset;
  if (__builtin_add_overflow(access->offset, constant, &offset) || offset != (int32_t)offset) return;
  access->offset = offset;
  access->src[0] = sum->src[0];
}

static bool can_take(const Simplifier *simplifier, const IrBlock *from, const IrBlock *to) {
  if (from->index >= to->index) return true;
  return simplifier->reached[from->index] && (from->last->target[0] == to || from->last->target[1] == to);
}

// An unset source counts like any other, so `int x; if (c) x = 1;` keeps its phi.
static void simplify_phi(Simplifier *simplifier, IrInst *phi) {
  IrOperand self = result_of(phi), only = self;
  for (uint32_t i = 0; i < phi->src_count; i++) {
    if (!can_take(simplifier, phi->block->preds.items[i], phi->block)) continue;
    IrOperand source = look_through_copies(simplifier->function, phi->src[i]);
    if (same_operand(source, self)) continue;
    if (!same_operand(only, self) && !same_operand(only, source)) return;
    only = source;
  }
  replace_result(simplifier->function, phi, 0, only);
  ir_remove(phi);
}

static void simplify_inst(Simplifier *simplifier, IrInst *inst) {
  IrFunction *function = simplifier->function;
  propagate_copies(function, inst);
  if (ir_is_access(inst)) absorb_offset(function, inst);
  if (inst->op == OP_BRA && inst->src_count && inst->src[0].kind == OPERAND_IMM) {
    ir_make_jump(inst, inst->target[!inst->src[0].bits]);
    simplifier->flow_changed = true;
  }
  if (!ir_is_pure(inst) || (inst->op == OP_UNPACK && take_apart(function, inst))) return;
  while (ir_apply_identity(function, inst)) {
  }
  if (is_copy(inst))
    ir_remove(inst);
  else
    share(simplifier, inst);
}

static void simplify_block(Simplifier *simplifier, IrBlock *block) {
  IR_EACH_INST (inst, block) {
    if (inst->op == OP_PHI)
      simplify_phi(simplifier, inst);
    else
      simplify_inst(simplifier, inst);
  }
  EACH_TARGET (target, block) simplifier->reached[(*target)->index] = true;
}

// Returns whether another sweep may find more, not whether this one changed anything.
bool pass_simplify(Pass *pass) {
  IrFunction *function = pass->function;
  uint32_t capacity = 16, size = ir_count_insts(function);
  while (capacity < 2 * size) capacity *= 2;
  Simplifier simplifier = {.function = function,
                           .tree = ir_dominator_tree(pass->scratch, function),
                           .reached = NEW_ARRAY(pass->scratch, bool, function->blocks.count),
                           .known = NEW_ARRAY(pass->scratch, IrInst *, capacity),
                           .mask = capacity - 1};
  simplifier.reached[0] = true;
  EACH_BLOCK (block, function)
    if (simplifier.reached[block->index]) simplify_block(&simplifier, block);

  if (simplifier.flow_changed) pass_order_blocks(pass);

  // Now that the latches are known, a loop's phi may turn out never to change.
  bool again = false;
  EACH_BLOCK (block, function)
    EACH_PHI (phi, block) {
      EACH_SOURCE (source, phi) *source = look_through_copies(function, *source);
      again |= phi->src_count == 1 || (ir_is_header(block) && (same_operand(phi->src[1], result_of(phi)) ||
                                                               same_operand(phi->src[1], phi->src[0])));
    }
  return again;
}
