// Appends blocks and instructions to the function in hand.
#include "ptx/read/reader.h"

// It joins the function when it is entered, so that blocks stand in the order of the text.
IrBlock *ptx_new_block(Reader *reader) { return NEW(reader->function->arena, IrBlock); }

bool ptx_block_has_ended(const Reader *reader) {
  const IrInst *last = reader->block->last;
  return last && ir_ops[last->op].effect == EFFECT_ENDS;
}

void ptx_enter(Reader *reader, IrBlock *block) {
  if (!ptx_block_has_ended(reader)) ptx_branch(reader, ir_imm(1), block, NULL, MOD_UNCOUNTED);
  block->index = reader->function->blocks.count;
  VEC_PUSH(reader->function->arena, reader->function->blocks, block);
  reader->block = block;
}

IrInst *ptx_branch(Reader *reader, IrOperand condition, IrBlock *target, IrBlock *otherwise, uint32_t mods) {
  return ptx_emit(reader, MODEL(BRA, TY_NONE, .mods = mods, .target = {target, otherwise}), 0, NULL, otherwise != NULL,
                  &condition);
}

IrBlock *ptx_only_if(Reader *reader, IrOperand condition) {
  IrBlock *guarded = ptx_new_block(reader), *after = ptx_new_block(reader);
  ptx_branch(reader, condition, guarded, after, MOD_UNCOUNTED);
  ptx_enter(reader, guarded);
  return after;
}

IrInst *ptx_emit(Reader *reader, const IrInst *model, uint32_t dst_count, const IrReg *dst, uint32_t src_count,
                 const IrOperand *src) {
  if (ptx_block_has_ended(reader)) ptx_enter(reader, ptx_new_block(reader));
  IrInst *inst = ir_new_inst(reader->function, model->op, model->type, dst_count, src_count), blank = *inst;
  *inst = *model;
  inst->dst = blank.dst, inst->dst_count = dst_count;
  inst->src = blank.src, inst->src_count = src_count;
  for (uint32_t i = 0; i < dst_count; i++) inst->dst[i] = dst[i];
  for (uint32_t i = 0; i < src_count; i++) inst->src[i] = src[i];
  inst->span = reader->span;
  ir_insert(reader->block, NULL, inst);
  reader->counted |= ir_is_counted(inst);
  return inst;
}

IrType ptx_result_type(const IrInst *inst) {
  switch (inst->op) {
  case OP_SETP:
  case OP_ISSPACEP: return TY_PRED;
  case OP_POPC:
  case OP_CLZ:
  case OP_BFIND:
  case OP_MATCH: return TY_U32;
  default: return inst->mods & MOD_WIDE ? inst->type + 1 : inst->type;
  }
}

IrOperand ptx_step(Reader *reader, const IrInst *model, uint32_t src_count, const IrOperand *src) {
  IrReg result = ir_new_reg(reader->function, ptx_register_type(ptx_result_type(model)));
  bool counted = reader->counted;
  reader->last_step = ptx_emit(reader, model, 1, &result, src_count, src);
  reader->last_step->mods |= MOD_UNCOUNTED;
  reader->counted = counted;
  return ir_reg(result);
}

void ptx_copy(Reader *reader, IrReg to, IrOperand value) {
  IrType type = reader->function->regs.items[to].type;
  if (type != TY_PRED) type = ptx_sized(TY_B8, ir_type_size(type));
  ptx_emit(reader, MODEL(MOV, type, .mods = MOD_UNCOUNTED), 1, &to, 1, &value);
}

void ptx_assign(Reader *reader, const Term *destination, IrType type, IrOperand value) {
  ptx_copy(reader, ptx_destination(reader, destination, type, FIT_EXACT), value);
}
