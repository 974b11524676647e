#include "ir/ir.h"
#include <string.h>

IrModule *ir_module(Arena *arena, Sources *sources, Diagnostics *diagnostics) {
  IrModule *module = NEW(arena, IrModule);
  *module = (IrModule){
      .arena = arena, .sources = sources, .diagnostics = diagnostics, .linked = {{.arena = arena}, {.arena = arena}}};
  return module;
}

IrSymbol *ir_private_symbol(IrModule *module, const char *link_name) {
  IrSymbol *symbol = NEW(module->arena, IrSymbol);
  *symbol = (IrSymbol){.link_name = link_name, .source.name = link_name, .index = module->symbols.count, .align = 1};
  VEC_PUSH(module->arena, module->symbols, symbol);
  return symbol;
}

IrSymbol *ir_linked_symbol(IrModule *module, IrSide side, const char *link_name) {
  TableEntry *entry = table_entry(&module->linked[side], link_name, strlen(link_name));
  if (!entry->value) entry->value = ir_private_symbol(module, entry->key);
  return entry->value;
}

IrFunction *ir_function(IrModule *module, IrSymbol *symbol, IrFunctionKind kind) {
  if (!symbol->function) symbol->function = NEW(module->arena, IrFunction);
  *symbol->function = (IrFunction){.arena = module->arena, .symbol = symbol, .kind = kind};
  ir_new_reg(symbol->function, TY_NONE);
  return symbol->function;
}

void ir_add_parameter(IrFunction *function, IrType type) {
  IrReg reg = ir_new_reg(function, type);
  VEC_PUSH(function->arena, function->params, reg);
}

IrSymbol *ir_runtime_function(IrModule *module, IrSide side, const char *name, IrType result, const IrType *parameters,
                              Span span) {
  IrSymbol *symbol = ir_linked_symbol(module, side, name);
  if (symbol->function) return symbol;
  IrFunction *function = ir_function(module, symbol, side == SIDE_HOST ? FUNCTION_HOST : FUNCTION_DEVICE);
  symbol->source.span = span;
  VEC_PUSH(module->arena, function->results, result);
  for (; *parameters != TY_NONE; parameters++) ir_add_parameter(function, *parameters);
  return symbol;
}

IrSymbol *ir_local(IrFunction *function, uint64_t size, uint32_t align) {
  IrSymbol *local = NEW(function->arena, IrSymbol);
  *local =
      (IrSymbol){.index = function->locals.count, .space = SPACE_LOCAL, .size = size, .align = align, .defined = true};
  VEC_PUSH(function->arena, function->locals, local);
  return local;
}

IrReg ir_new_reg(IrFunction *function, IrType type) {
  VEC_PUSH(function->arena, function->regs, (IrRegInfo){.type = type});
  return function->regs.count - 1;
}

IrBlock *ir_new_block(IrFunction *function) {
  IrBlock *block = NEW(function->arena, IrBlock);
  block->index = function->blocks.count;
  VEC_PUSH(function->arena, function->blocks, block);
  return block;
}

IrInst *ir_new_inst(IrFunction *function, IrOp op, IrType type, uint32_t dst_count, uint32_t src_count) {
  IrInst *inst =
      arena_alloc(function->arena, sizeof(IrInst) + src_count * sizeof(IrOperand) + dst_count * sizeof(IrReg));
  inst->op = op;
  inst->type = type;
  inst->dst_count = dst_count;
  inst->src_count = src_count;
  inst->src = (IrOperand *)(inst + 1);
  inst->dst = (IrReg *)(inst->src + src_count);
  return inst;
}

void ir_insert(IrBlock *block, IrInst *before, IrInst *inst) {
  inst->block = block;
  inst->next = before;
  inst->prev = before ? before->prev : block->last;
  *(inst->prev ? &inst->prev->next : &block->first) = inst;
  *(before ? &before->prev : &block->last) = inst;
}

// Leaves the instruction's own links, so that a loop over the block can go on from it.
void ir_remove(IrInst *inst) {
  *(inst->prev ? &inst->prev->next : &inst->block->first) = inst->next;
  *(inst->next ? &inst->next->prev : &inst->block->last) = inst->prev;
}

IrType ir_source_type(const IrInst *inst, uint32_t index) {
  switch (inst->op) {
  case OP_MAD: return index == 2 && inst->mods & MOD_WIDE ? inst->type + 1 : inst->type;
  case OP_SHL:
  case OP_SHR:
  case OP_BFE:
  case OP_SHFL:
  case OP_MATCH:
  case OP_REDUX: return index ? TY_U32 : inst->type;
  case OP_BFI: return index >= 2 ? TY_U32 : inst->type;
  case OP_SELP: return index == 2 ? TY_PRED : inst->type;
  case OP_PACK: return inst->type - inst->src_count / 2;
  case OP_CVT: return inst->from;
  case OP_ISSPACEP:
  case OP_LD:
  case OP_ST:
  case OP_ATOM:
  case OP_RED: return index ? inst->type : TY_U64; // a shared address may also be a 32-bit register
  case OP_BAR: return index == 2 ? TY_PRED : TY_U32;
  case OP_BAR_WARP: return TY_U32;
  case OP_VOTE: return index ? TY_U32 : TY_PRED;
  case OP_BRA: return TY_PRED;
  default: return inst->type;
  }
}
