// A load through a choice of addresses becomes a choice of loads, where one address is a local variable's.
//
// std::max returns a reference to one of its arguments, which would otherwise keep both in memory. Each load moves
// up onto the edge that chose its address, so nothing is read that was not read before.
#include "ir/passes/alias.h"

enum { MOST_CHOICES = 4, FARTHEST = 16 }; // the last in instructions

static bool may_be_local(const IrFunction *function, const IrInst *phi) {
  EACH_SOURCE (source, phi) {
    const IrSymbol *object = ir_object_at(function, *source);
    if (object && object->space == SPACE_LOCAL) return true;
  }
  return false;
}

// The block on the edge that only it uses.
static IrBlock *own_block(IrFunction *function, IrBlock *join, uint32_t edge) {
  IrBlock *pred = join->preds.items[edge];
  if (ir_is_jump(pred->last)) return pred;
  IrBlock *between = join->preds.items[edge] = ir_add_jump_block(function, join, pred->last->span);
  ir_retarget(pred, join, between);
  return between;
}

static void load_on_edges(IrFunction *function, IrInst *load, const IrInst *phi) {
  for (uint32_t edge = 0; edge < phi->src_count; edge++) {
    IrBlock *block = own_block(function, load->block, edge);
    IrInst *copy = ir_clone_inst(function, load);
    copy->src[0] = phi->src[edge];
    ir_insert(block, block->last, copy);
  }
  ir_remove(load);
}

bool pass_load_choices(Pass *pass) {
  IrFunction *function = pass->function;
  bool changed = false;
  for (uint32_t i = function->locals.count ? function->blocks.count : 0; i--;) {
    IrBlock *join = function->blocks.items[i];
    if (join->first->op != OP_PHI || join->preds.count > MOST_CHOICES || ir_is_header(join)) continue;
    uint32_t distance = 0;
    for (IrInst *inst = ir_after_phis(join); inst && distance++ < FARTHEST; inst = inst->next) {
      if (inst->op == OP_ST || ir_orders_memory(inst)) break;
      const IrInst *phi = inst->op == OP_LD ? def_by(function, inst->src[0], OP_PHI) : NULL;
      if (!phi || phi->block != join || !may_be_local(function, phi)) continue;
      load_on_edges(function, inst, phi);
      changed = true;
    }
  }
  return changed && pass_build_ssa(pass);
}
