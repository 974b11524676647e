#include "ir/passes/edit.h"
#include <string.h>

bool ir_is_pure(const IrInst *inst) {
  switch (inst->op) {
  case OP_PHI:
  case OP_UNSET: return false;
  case OP_MOV: return inst->src[0].kind != OPERAND_SPECIAL || !ir_is_clock(inst->src[0].special);
  case OP_LD: // kernel parameters and constant memory never change during a launch
    return (inst->space == SPACE_PARAM || inst->space == SPACE_CONST) && inst->src[0].kind == OPERAND_SYMBOL &&
           inst->src[0].symbol->space == inst->space && inst->offset >= 0 &&
           (uint64_t)inst->offset + ir_access_size(inst) <= inst->src[0].symbol->size;
  case OP_DIV:
  case OP_REM: // x86-64 faults on a divisor of 0, and may on one of -1
    return !(inst->mods & MOD_X86) || ir_is_float(inst->type) ||
           (inst->src[1].kind == OPERAND_IMM && inst->src[1].bits && inst->src[1].bits != type_mask(inst->type));
  default: return ir_ops[inst->op].effect == EFFECT_PURE;
  }
}

bool ir_is_resize(const IrFunction *function, const IrInst *inst) {
  return inst->op == OP_CVT && is_modular(inst) && !ir_is_float(inst->from) &&
         type_bits(reg_type(function, inst->dst[0])) == type_bits(inst->type);
}

static uint64_t special_bound(IrSpecial special) {
  if (special <= SPECIAL_TID_Z) return 1023;
  if (special <= SPECIAL_NTID_Z) return 1024;
  if (special == SPECIAL_CTAID_X || special == SPECIAL_NCTAID_X) return INT32_MAX;
  if (special <= SPECIAL_NCTAID_Z) return UINT16_MAX;
  return special == SPECIAL_LANEID ? 31 : UINT64_MAX;
}

// Recurses at most `depth` deep.
static uint64_t bound_within(const IrFunction *function, IrOperand operand, IrType type, int depth) {
  uint64_t any = type_mask(type), result;
  if (operand.kind == OPERAND_IMM) return operand.bits & any;
  if (operand.kind == OPERAND_SPECIAL) return MIN(special_bound(operand.special), any);
  const IrInst *def = ir_def_of(function, operand);
  if (!def || !depth || !is_modular(def)) return any;
  if (def->op == OP_LD) return ir_is_signed(def->type) ? any : type_mask(def->type) & any;
  if (def->op == OP_CVT) {
    if (!ir_is_resize(function, def)) return any;
    result = bound_within(function, def->src[0], def->from, depth - 1);
    return ir_is_signed(def->from) && result > type_mask(def->from) / 2 ? any : MIN(result, any);
  }
  if (def->op == OP_MOV) return bound_within(function, def->src[0], type, depth - 1);
  if (def->op != OP_ADD && def->op != OP_MUL && def->op != OP_AND && def->op != OP_SHR && def->op != OP_DIV &&
      def->op != OP_REM)
    return any;

  uint64_t a = bound_within(function, def->src[0], def->type, depth - 1);
  uint64_t b = bound_within(function, def->src[1], ir_source_type(def, 1), depth - 1), all = type_mask(def->type);
  if (def->op == OP_AND) return MIN(MIN(a, b), any);
  if (def->op == OP_ADD) return __builtin_add_overflow(a, b, &result) || result > any ? any : result;
  if (def->op == OP_MUL) return __builtin_mul_overflow(a, b, &result) || result > any ? any : result;
  if (def->src[1].kind != OPERAND_IMM || !b || (ir_is_signed(def->type) && MAX(a, b) > all / 2)) return any;
  result = def->op == OP_SHR ? a >> MIN(b, 63) : def->op == OP_DIV ? a / b : b - 1;
  return MIN(result, any);
}

uint64_t ir_upper_bound(const IrFunction *function, IrOperand operand, IrType type) {
  return bound_within(function, operand, type, 5);
}

IrInst *ir_after_phis(const IrBlock *block) {
  IrInst *inst = block->first;
  while (inst->op == OP_PHI) inst = inst->next;
  return inst;
}

uint32_t ir_count_insts(const IrFunction *function) {
  uint32_t total = 0;
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) total++;
  return total;
}

uint32_t *ir_count_uses(const Pass *pass) {
  uint32_t *uses = NEW_ARRAY(pass->scratch, uint32_t, pass->function->regs.count);
  EACH_BLOCK (block, pass->function)
    IR_EACH_INST (inst, block)
      EACH_SOURCE (source, inst)
        if (source->kind == OPERAND_REG && is_real(inst)) uses[source->reg]++;
  return uses;
}

IrInst *ir_add_inst(IrFunction *function, IrInst *before, IrOp op, IrType type, IrReg dst, uint32_t count,
                    const IrOperand *sources) {
  IrInst *inst = ir_new_inst(function, op, type, dst != 0, count);
  for (uint32_t i = 0; i < count; i++) inst->src[i] = sources ? sources[i] : ir_reg(dst);
  if (dst) {
    inst->dst[0] = dst;
    function->regs.items[dst].def = inst;
  }
  inst->span = before->span;
  ir_insert(before->block, before, inst);
  return inst;
}

IrInst *ir_add_copy(IrFunction *function, IrInst *before, IrReg dst, IrOperand value) {
  return ir_add_inst(function, before, OP_MOV, reg_type(function, dst), dst, 1, &value);
}

IrInst *ir_add_phi(IrFunction *function, IrBlock *block, IrReg dst) {
  return ir_add_inst(function, block->first, OP_PHI, reg_type(function, dst), dst, block->preds.count, NULL);
}

IrBlock *ir_add_jump_block(IrFunction *function, IrBlock *target, Span span) {
  IrBlock *block = ir_new_block(function);
  IrInst *jump = ir_new_inst(function, OP_BRA, TY_NONE, 0, 0);
  jump->target[0] = target;
  jump->mods = MOD_UNCOUNTED;
  jump->span = span;
  ir_insert(block, NULL, jump);
  return block;
}

IrInst *ir_clone_inst(IrFunction *function, const IrInst *inst) {
  IrInst *copy = ir_new_inst(function, inst->op, inst->type, inst->dst_count, inst->src_count);
  IrOperand *src = copy->src;
  IrReg *dst = copy->dst;
  *copy = *inst;
  copy->src = memcpy(src, inst->src, inst->src_count * sizeof *src);
  copy->dst = memcpy(dst, inst->dst, inst->dst_count * sizeof *dst);
  return copy;
}

void ir_rewrite(IrFunction *function, IrInst *inst, IrOp op, IrType type, uint32_t count, const IrOperand *sources) {
  if (count > inst->src_count) inst->src = NEW_ARRAY(function->arena, IrOperand, count);
  memmove(inst->src, sources, count * sizeof *sources);
  *inst = (IrInst){.prev = inst->prev,
                   .next = inst->next,
                   .block = inst->block,
                   .op = op,
                   .type = type,
                   .mods = inst->mods & MOD_UNCOUNTED,
                   .dst_count = inst->dst_count,
                   .src_count = count,
                   .dst = inst->dst,
                   .src = inst->src,
                   .span = inst->span};
}

void ir_make_jump(IrInst *branch, IrBlock *target) {
  branch->op = OP_BRA;
  branch->src_count = 0;
  branch->target[0] = target;
  branch->target[1] = NULL;
}

void ir_retarget(IrBlock *block, const IrBlock *from, IrBlock *to) {
  EACH_TARGET (target, block)
    if (*target == from) *target = to;
}

void ir_take_over_edges(IrBlock *block, const IrBlock *old) {
  EACH_TARGET (target, block) {
    uint32_t index = ir_pred_index(*target, old);
    if (index < (*target)->preds.count) (*target)->preds.items[index] = block;
  }
}

// Each phi gets a register of its own to arrive in, as one phi may be the source of another.
void ir_dissolve_phis(IrFunction *function, IrBlock *block) {
  EACH_PHI (phi, block) {
    IrReg arriving = ir_new_reg(function, phi->type);
    for (uint32_t i = 0; i < phi->src_count; i++)
      ir_add_copy(function, block->preds.items[i]->last, arriving, phi->src[i]);
    REWRITE(function, phi, OP_MOV, phi->type, ir_reg(arriving));
  }
}

static IrBlock *copy_of(IrBlock *block, IrBlock *const *blocks, uint32_t count, IrBlock **copies) {
  uint32_t place = block->index - blocks[0]->index;
  return place < count ? copies[place] : block;
}

void ir_copy_blocks(IrFunction *function, IrBlock *const *blocks, uint32_t count, const IrReg *regs, IrBlock **copies) {
  for (uint32_t i = 0; i < count; i++) copies[i] = ir_new_block(function);
  for (uint32_t i = 0; i < count; i++) {
    IrBlock *block = copies[i];
    block->unroll = blocks[i]->unroll;
    VEC_EACH (pred, blocks[i]->preds) VEC_PUSH(function->arena, block->preds, copy_of(*pred, blocks, count, copies));
    IR_EACH_INST (inst, blocks[i]) {
      IrInst *copy = ir_clone_inst(function, inst);
      ir_insert(block, NULL, copy);
      if (!regs) continue;
      EACH_SOURCE (source, copy)
        if (source->kind == OPERAND_REG && regs[source->reg]) source->reg = regs[source->reg];
      for (uint32_t d = 0; d < copy->dst_count; d++)
        if (regs[copy->dst[d]]) copy->dst[d] = regs[copy->dst[d]];
    }
    EACH_TARGET (target, block) *target = copy_of(*target, blocks, count, copies);
  }
}

const IrInst *ir_counter_step(const IrFunction *function, const IrBlock *header) {
  const IrInst *test = ir_target_count(header->last) == 2 ? def_by(function, header->last->src[0], OP_SETP) : NULL;
  for (int side = 0; test && side < 2; side++) {
    const IrInst *counter = ir_def_of(function, test->src[side]);
    if (counter && counter->op == OP_CVT) counter = ir_def_of(function, counter->src[0]);
    if (!counter || counter->op != OP_PHI || counter->block != header) continue;
    const IrInst *step = ir_update_of(function, counter);
    if (step && ir_is_pure(step)) return step;
  }
  return NULL;
}
