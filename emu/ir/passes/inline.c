// Replaces a call by a copy of the function that it calls, which has been optimized already.
//
// As nvcc does, we inline every device function that we can. On the host only small ones are worth it.
#include "ir/passes/edit.h"

enum {
  SMALL_HOST_FUNCTION = 40, // counted instructions
  TINY_FUNCTION = 12,       // instructions; about what the call itself takes, so that no budget applies

};

static bool fits(const IrFunction *function, IrOperand operand, IrType type) {
  return operand.kind != OPERAND_REG || type_bits(reg_type(function, operand.reg)) == type_bits(type);
}

// A call through a cast pointer, or to another file's function, may disagree with the definition.
static bool signature_matches(const IrFunction *caller, const IrInst *call, const IrFunction *callee) {
  if (callee->params.count != call->src_count - 1 || call->dst_count > callee->results.count) return false;
  for (uint32_t i = 0; i < callee->params.count; i++)
    if (!fits(caller, call->src[i + 1], reg_type(callee, callee->params.items[i]))) return false;
  for (uint32_t i = 0; i < call->dst_count; i++)
    if (!fits(caller, ir_reg(call->dst[i]), callee->results.items[i])) return false;
  return true;
}

static const Callee *worth_inlining(const Pass *pass, const IrInst *call, uint32_t caller_size) {
  if (call->op != OP_CALL || call->src[0].kind != OPERAND_SYMBOL) return NULL;
  const Callee *facts = &pass->callees[call->src[0].symbol->index];
  const IrFunction *callee = call->src[0].symbol->function;
  bool on_host = pass->function->kind == FUNCTION_HOST;
  if (!callee || !facts->optimized || facts->is_recursive || callee->inlining == INLINE_NEVER ||
      callee->kind != (on_host ? FUNCTION_HOST : FUNCTION_DEVICE) || !signature_matches(pass->function, call, callee))
    return NULL;
  if (facts->size > TINY_FUNCTION && (caller_size + facts->size > LARGEST_FUNCTION || facts->size > pass->growth_left))
    return NULL;
  if (facts->returns_local) return NULL; // the pointer must go stale
  if (!on_host || callee->inlining == INLINE_ALWAYS) return facts;
  // A loop gets the engine's optimizing compiler sooner in a function of its own, and a pointer to a local variable
  // must go stale when its function returns.
  return facts->cost <= SMALL_HOST_FUNCTION && !facts->has_loops && !callee->locals.count ? facts : NULL;
}

// Gives a copied instruction the caller's local variables and, if it comes from one of our headers, the call's place.
static void adopt(const Pass *pass, IrInst *inst, const IrInst *call, uint32_t first_local) {
  IrFunction *function = pass->function;
  EACH_SOURCE (source, inst) {
    if (source->kind != OPERAND_SYMBOL || source->symbol->space != SPACE_LOCAL) continue;
    source->symbol = function->locals.items[first_local + source->symbol->index];
  }
  const IrSymbol *callee = call->src[0].symbol;
  if (source_is_users(pass->module->sources, callee->source.scope) && !inst->inline_depth++)
    inst->inlined_from = callee;
  if (!inst->inline_depth) inst->inlined_from = call->inlined_from;
  inst->inline_depth += call->inline_depth;
  if (!source_is_users(pass->module->sources, inst->span)) {
    inst->span = call->span;
    if (is_marker(inst)) ir_remove(inst);
  }
}

static void move_insts(IrInst *first, IrBlock *block, IrInst *before) {
  for (IrInst *inst = first, *next; inst; inst = next) {
    next = inst->next;
    ir_remove(inst);
    ir_insert(block, before, inst);
  }
}

static void inline_call(Pass *pass, IrInst *call) {
  IrFunction *function = pass->function;
  const IrFunction *callee = call->src[0].symbol->function;
  IrReg *regs = NEW_ARRAY(pass->scratch, IrReg, callee->regs.count);
  for (IrReg reg = 1; reg < callee->regs.count; reg++) regs[reg] = ir_new_reg(function, reg_type(callee, reg));
  uint32_t first_local = function->locals.count, count = callee->blocks.count;
  VEC_EACH (local, callee->locals) {
    IrSymbol *copy = ir_local(function, (*local)->size, (*local)->align);
    copy->link_name = (*local)->link_name;
    copy->source = (*local)->source;
  }
  for (uint32_t i = 0; i < callee->params.count; i++)
    ir_add_copy(function, call, regs[callee->params.items[i]], call->src[i + 1]);

  IrBlock **copies = NEW_ARRAY(pass->scratch, IrBlock *, count), *block = call->block;
  ir_copy_blocks(function, callee->blocks.items, count, regs, copies);
  for (uint32_t i = 0; i < count; i++) {
    IR_EACH_INST (inst, copies[i]) adopt(pass, inst, call, first_local);
    IrInst *end = copies[i]->last;
    if (end->op != OP_RET) continue;
    for (uint32_t r = 0; r < MIN(call->dst_count, end->src_count); r++)
      ir_add_copy(function, end, call->dst[r], end->src[r]);
  }

  if (count == 1 && copies[0]->last->op == OP_RET) {
    ir_remove(copies[0]->last);
    move_insts(copies[0]->first, block, call);
    ir_remove(call);
    function->blocks.count--;
    return;
  }
  IrBlock *rest = ir_new_block(function);
  move_insts(call->next, rest, NULL);
  ir_take_over_edges(rest, block);
  ir_make_jump(call, copies[0]);
  call->dst_count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (copies[i]->last->op == OP_RET) ir_make_jump(copies[i]->last, rest);
}

bool pass_inline_calls(Pass *pass) {
  IrFunction *function = pass->function;
  uint32_t size = ir_count_insts(function);
  VEC(IrInst *) calls = {0};
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      const Callee *callee = worth_inlining(pass, inst, size);
      if (!callee) continue;
      size += callee->size;
      pass->growth_left -= MIN(pass->growth_left, callee->size);
      VEC_PUSH(pass->scratch, calls, inst);
    }
  // Last first, so that splitting a block moves each instruction once.
  for (uint32_t i = calls.count; i--;) inline_call(pass, calls.items[i]);
  return calls.count && pass_build_ssa(pass);
}
