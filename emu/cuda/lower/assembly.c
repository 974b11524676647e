// `asm` statements: moves operands into registers of the width that their constraints name, and the results back.
#include "cuda/lower/lowering.h"
#include <string.h>

static IrType constraint_type(const char *constraint) {
  switch (constraint[strspn(constraint, "=+&")]) {
  case 'h': return TY_B16;
  case 'r': return TY_B32;
  case 'l': return TY_B64;
  case 'f': return TY_F32;
  case 'd': return TY_F64;
  default: return TY_NONE;
  }
}

static bool check_operand(Lowering *l, const Asm *assembly, uint32_t index) {
  const AsmOperand *operand = &assembly->operands.items[index];
  const char *constraint = operand->constraint;
  const Type *type = operand->value->type;
  Diagnostics *diagnostics = l->program->module->diagnostics;
  if (index >= assembly->output_count && *constraint == 'n' && operand->value->kind == EXPR_INTEGER) return true;
  IrType wanted = constraint_type(constraint);
  if (wanted == TY_NONE)
    return !diagnose_error(diagnostics, operand->value->span,
                           "\"%s\" is not a constraint for PTX, which has h, r, l, f, d and n", constraint);
  if (type_is_scalar(type) && type_size(type) == ir_type_size(wanted)) return true;
  return !diagnose_error(diagnostics, operand->value->span,
                         "the constraint \"%s\" needs a number of %u bytes, but this is %s", constraint,
                         ir_type_size(wanted), type_name(l->program->arena, type));
}

static void move_in(Lowering *l, IrOperand to, IrOperand value) {
  bool is_half = l->function->regs.items[to.reg].type == TY_B16;
  emit_move(l, to.reg, is_half ? result_of(emit_cvt(l, TY_U16, TY_U32, value)) : value);
}

static void move_out(Lowering *l, Place to, IrOperand from) {
  bool is_half = l->function->regs.items[from.reg].type == TY_B16;
  store(l, to, is_half ? result_of(emit_cvt(l, register_type(to.type), memory_type(to.type), from)) : from);
}

static void inline_text(Lowering *l, const Stmt *stmt, const IrOperand *operands) {
  if (!l->block) start_block(l, new_block(l)); // an operand may have thrown or trapped
  const IrInst *before = l->block->last;
  IrBlock *first = l->block;
  l->block = ptx_inline(&l->assembly, first, stmt->assembly->text, operands, stmt->assembly->operands.count, l->span);
  if (l->side == SIDE_HOST)
    for (IrInst *inst = before ? before->next : first->first; inst; inst = inst->next) inst->mods |= MOD_X86;
}

// Benchmarks hide values from gcc's optimizer with an empty asm. Its operands are still evaluated, and an output gets
// the input that shares its register.
static void pass_through(Lowering *l, const Asm *assembly) {
  Place *outputs = NEW_ARRAY(l->program->arena, Place, assembly->output_count);
  for (uint32_t i = 0; i < assembly->operands.count; i++) {
    const AsmOperand *operand = &assembly->operands.items[i];
    uint32_t shared = (uint32_t)(*operand->constraint - '0');
    if (i < assembly->output_count) {
      outputs[i] = lower_place(l, operand->value);
      continue;
    }
    IrOperand value = lower_value(l, operand->value);
    if (shared < MIN(assembly->output_count, 10) && type_is_scalar(outputs[shared].type) &&
        register_type(outputs[shared].type) == register_type(operand->value->type))
      store(l, outputs[shared], value);
  }
}

static void lower_ptx(Lowering *l, const Stmt *stmt) {
  const Asm *assembly = stmt->assembly;
  uint32_t count = assembly->operands.count;
  for (uint32_t i = 0; i < count; i++)
    if (!check_operand(l, assembly, i)) return;

  IrOperand *operands = NEW_ARRAY(l->program->arena, IrOperand, count);
  Place *outputs = NEW_ARRAY(l->program->arena, Place, assembly->output_count);
  for (uint32_t i = 0; i < count; i++) {
    const char *constraint = assembly->operands.items[i].constraint;
    const Expr *value = assembly->operands.items[i].value;
    if (*constraint == 'n') {
      operands[i] = ir_imm(value->bits);
      continue;
    }
    operands[i] = ir_reg(ir_new_reg(l->function, constraint_type(constraint)));
    if (i >= assembly->output_count) {
      move_in(l, operands[i], lower_value(l, value));
      continue;
    }
    outputs[i] = lower_place(l, value);
    if (*constraint == '+') move_in(l, operands[i], load(l, outputs[i]));
  }
  inline_text(l, stmt, operands);
  for (uint32_t i = 0; i < assembly->output_count; i++) move_out(l, outputs[i], operands[i]);
}

// Our own headers write a few host functions, such as sqrt, in PTX.
void lower_asm(Lowering *l, const Stmt *stmt) {
  FullExpression full;
  begin_full_expression(l, &full);
  if (l->side == SIDE_DEVICE || !l->is_users)
    lower_ptx(l, stmt);
  else if (*stmt->assembly->text)
    diagnose_unsupported(l->program->module->diagnostics, l->span, "asm in host code is not supported");
  else
    pass_through(l, stmt->assembly);
  end_full_expression(l);
}
