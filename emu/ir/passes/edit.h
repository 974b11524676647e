// Small questions about the IR, and small changes to it, that the passes share.
#pragma once
#include "ir/passes/passes.h"

#define EACH_BLOCK(block, function) \
  for (IrBlock **block##_at = (function)->blocks.items, *block; \
       block##_at < (function)->blocks.items + (function)->blocks.count && (block = *block##_at); block##_at++)
#define EACH_PHI(phi, block) for (IrInst *phi = (block)->first; phi && phi->op == OP_PHI; phi = phi->next)
#define EACH_SOURCE(source, inst) \
  for (IrOperand *source = (inst)->src; source < (inst)->src + (inst)->src_count; source++)
#define EACH_TARGET(slot, block) \
  for (IrBlock **slot = (block)->last->target; slot < (block)->last->target + ir_target_count((block)->last); slot++)

static inline uint32_t type_bits(IrType type) { return type == TY_PRED ? 1 : 8 * ir_type_size(type); }
static inline uint64_t type_mask(IrType type) { return UINT64_MAX >> (64 - type_bits(type)); }
static inline int64_t sign_extended(uint64_t bits, IrType type) {
  uint32_t spare = 64 - type_bits(type);
  return (int64_t)(bits << spare) >> spare;
}
static inline IrType bits_type(uint32_t bytes) { return (IrType)(TY_B8 + __builtin_ctz(bytes)); }
static inline IrType unsigned_type(uint32_t bytes) { return (IrType)(TY_U8 + __builtin_ctz(bytes)); }
static inline IrType reg_type(const IrFunction *function, IrReg reg) { return function->regs.items[reg].type; }

static inline IrInst *def_by(const IrFunction *function, IrOperand operand, IrOp op) {
  IrInst *def = ir_def_of(function, operand);
  return def && def->op == op ? def : NULL;
}

static inline uint64_t operand_key(IrOperand operand) {
  switch (operand.kind) {
  case OPERAND_REG: return operand.reg;
  case OPERAND_IMM: return operand.bits;
  case OPERAND_SYMBOL: return (uintptr_t)operand.symbol;
  default: return operand.special;
  }
}
static inline bool same_operand(IrOperand a, IrOperand b) {
  return a.kind == b.kind && operand_key(a) == operand_key(b);
}
static inline bool is_imm(IrOperand operand, uint64_t bits) {
  return operand.kind == OPERAND_IMM && operand.bits == bits;
}

static inline bool is_copy(const IrInst *inst) { return inst->op == OP_MOV && inst->src[0].kind != OPERAND_SPECIAL; }
static inline bool is_marker(const IrInst *inst) { return ir_ops[inst->op].effect == EFFECT_MARKS; }
// Whether it runs when nobody observes.
static inline bool is_real(const IrInst *inst) { return !is_marker(inst) && !(inst->mods & MOD_GHOST); }
// Integer arithmetic that wraps at its type's width.
static inline bool is_modular(const IrInst *inst) {
  return !ir_is_float(inst->type) && !(inst->mods & (MOD_HI | MOD_WIDE | MOD_SAT));
}
static inline bool loop_holds(const IrLoop *loop, const IrBlock *block) {
  return block->index >= loop->header->index && block->index <= loop->latch->index;
}

// Whether its results follow from its sources alone, and it cannot fault: it may be moved, shared or dropped.
bool ir_is_pure(const IrInst *inst);
// Whether a conversion takes an integer to an integer that fills its register, without saturating.
bool ir_is_resize(const IrFunction *function, const IrInst *inst);
// A bound on the operand, read as an unsigned number of this type's width.
uint64_t ir_upper_bound(const IrFunction *function, IrOperand operand, IrType type);
// The `i += step` of a loop whose header compares `i`; or null.
const IrInst *ir_counter_step(const IrFunction *function, const IrBlock *header);
IrInst *ir_after_phis(const IrBlock *block);
uint32_t ir_count_insts(const IrFunction *function);
// By register, leaving out uses by markers and ghosts.
uint32_t *ir_count_uses(const Pass *pass);

// Puts `dst = op sources` before `before`, with that one's span.
IrInst *ir_add_inst(IrFunction *function, IrInst *before, IrOp op, IrType type, IrReg dst, uint32_t count,
                    const IrOperand *sources);
// The same, into a new register of `type`: ADD_VALUE(function, before, OP_ADD, TY_S32, a, b).
#define ADD_VALUE(function, before, op, type, ...) \
  ir_add_inst(function, before, op, type, ir_new_reg(function, type), COUNT_OF(((IrOperand[]){__VA_ARGS__})), \
              (IrOperand[]){__VA_ARGS__})
static inline IrOperand result_of(const IrInst *inst) { return ir_reg(inst->dst[0]); }
IrInst *ir_add_copy(IrFunction *function, IrInst *before, IrReg dst, IrOperand value);
// A phi whose sources are all `dst` itself.
IrInst *ir_add_phi(IrFunction *function, IrBlock *block, IrReg dst);
// A new block that only jumps to `target`, uncounted. It is not added to the target's `preds`.
IrBlock *ir_add_jump_block(IrFunction *function, IrBlock *target, Span span);
// A copy in no block.
IrInst *ir_clone_inst(IrFunction *function, const IrInst *inst);

// Makes it another operation with the same results, span and counting.
void ir_rewrite(IrFunction *function, IrInst *inst, IrOp op, IrType type, uint32_t count, const IrOperand *sources);
#define REWRITE(function, inst, op, type, ...) \
  ir_rewrite(function, inst, op, type, COUNT_OF(((IrOperand[]){__VA_ARGS__})), (IrOperand[]){__VA_ARGS__})
void ir_make_jump(IrInst *branch, IrBlock *target);
void ir_retarget(IrBlock *block, const IrBlock *from, IrBlock *to);
// Tells the successors of `block` that their edges from `old` now come from it.
void ir_take_over_edges(IrBlock *block, const IrBlock *old);
// Turns the block's phis into copies, so that its edges may be changed freely. SSA form must then be built again.
void ir_dissolve_phis(IrFunction *function, IrBlock *block);

// Copies `count` blocks into the function; `copies` gets them. Branches and phis among them refer to the copies, and
// `regs` gives the new name of each of their registers, or 0 to keep the name.
void ir_copy_blocks(IrFunction *function, IrBlock *const *blocks, uint32_t count, const IrReg *regs, IrBlock **copies);
