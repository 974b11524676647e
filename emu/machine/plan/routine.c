#include "machine/plan/routine.h"

Edge edge_of(const Repertoire *repertoire, const Item *item) {
  const IrInst *branch = item->inst;
  Edge edge = {.to = branch->target[item->index], .joins = item->joins};
  edge.index = ir_pred_index(edge.to, branch->block);
  edge.sets = mask_of(repertoire, edge.to);
  if (!edge.sets && !edge.joins) return edge;
  edge.from = mask_of(repertoire, branch->block);
  edge.test = data_test_of(repertoire, branch);
  return edge;
}

const IrInst *next_computed_phi(const Repertoire *repertoire, const IrInst *inst) {
  while (inst->op == OP_PHI && !repertoire->is_computed[inst->dst[0]]) inst = inst->next;
  return inst->op == OP_PHI ? inst : NULL;
}

static void visit_operand(IrOperand operand, RegisterHook *hook, void *self) {
  if (operand.kind == OPERAND_REG && operand.reg) hook(self, operand.reg);
}

void each_source(const Repertoire *repertoire, const Item *item, RegisterHook *hook, void *self) {
  const IrInst *inst = item->inst;
  if (item->kind == ITEM_RECORD) hook(self, item->source);
  if (item->kind == ITEM_STORE || item->kind == ITEM_MASKED_STORE) visit_operand(inst->src[item->source], hook, self);
  if (item->kind == ITEM_MASKED_STORE || item->kind == ITEM_MASKED_CLEAR) hook(self, mask_of(repertoire, inst->block));
  for (uint32_t i = 0; item->kind == ITEM_COMPUTE && i < inst->src_count; i++) visit_operand(inst->src[i], hook, self);
  if (item->kind != ITEM_EDGE) return;
  Edge edge = edge_of(repertoire, item);
  visit_operand(ir_reg(edge.from), hook, self);
  visit_operand(ir_reg(edge.test), hook, self);
  if (edge.joins) each_result(repertoire, item, hook, self);
  EACH_COMPUTED_PHI (phi, repertoire, edge.to) visit_operand(phi->src[edge.index], hook, self);
}

void each_result(const Repertoire *repertoire, const Item *item, RegisterHook *hook, void *self) {
  if (item->kind == ITEM_LOAD) hook(self, item->source);
  for (uint32_t i = 0; item->kind == ITEM_COMPUTE && i < item->inst->dst_count; i++) hook(self, item->inst->dst[i]);
  if (item->kind != ITEM_EDGE) return;
  const IrBlock *to = item->inst->target[item->index];
  visit_operand(ir_reg(mask_of(repertoire, to)), hook, self);
  EACH_COMPUTED_PHI (phi, repertoire, to) hook(self, phi->dst[0]);
}
