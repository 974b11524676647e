#include "codegen/loops/counted_loop.h"

enum { LONGEST_BODY = 160 };

typedef struct Finder {
  Arena *arena;
  const IrFunction *function;
  const IrLoop *loop;
  CountedLoop *counted;
} Finder;

static bool is_fixed(const Finder *finder, IrOperand operand) {
  return is_outside(finder->function, finder->loop, operand);
}

static const Induction *induction_of(const Finder *finder, IrOperand operand) {
  VEC_EACH (induction, finder->counted->inductions)
    if (operand.kind == OPERAND_REG && induction->phi == operand.reg) return induction;
  return NULL;
}

static bool steps_evenly(const Finder *finder, IrOperand operand) {
  if (is_fixed(finder, operand) || induction_of(finder, operand)) return true;
  VEC_EACH (inst, finder->counted->stepping)
    if ((*inst)->dst[0] == operand.reg) return true;
  return false;
}

static bool result_steps_evenly(const Finder *finder, const IrInst *inst) {
  if (ir_is_float(inst->type) || ir_type_size(inst->type) < 4 || inst->mods & (MOD_HI | MOD_SAT)) return false;
  for (uint32_t i = 0; i < inst->src_count; i++)
    if (!steps_evenly(finder, inst->src[i])) return false;
  switch (inst->op) {
  case OP_ADD:
  case OP_SUB:
  case OP_NEG: return true;
  case OP_CVT: return !ir_is_float(inst->from) && ir_type_size(inst->type) == 8 && ir_type_size(inst->from) >= 4;
  case OP_MUL:
  case OP_MAD: return is_fixed(finder, inst->src[0]) || is_fixed(finder, inst->src[1]);
  case OP_SHL: return is_fixed(finder, inst->src[1]);
  default: return false;
  }
}

const IrOperand *induction_step(const IrFunction *function, const IrLoop *loop, const IrInst *phi) {
  const IrInst *next = is_outside(function, loop, phi->src[1]) ? NULL : ir_update_of(function, phi);
  bool adds = next && next->op == OP_ADD && !ir_is_float(next->type) && ir_type_size(next->type) >= 4;
  return adds && is_outside(function, loop, next->src[1]) ? &next->src[1] : NULL;
}

static void find_inductions(Finder *finder) {
  for (const IrInst *phi = finder->loop->header->first; phi->op == OP_PHI; phi = phi->next) {
    const IrOperand *step = phi->mods & MOD_GHOST ? NULL : induction_step(finder->function, finder->loop, phi);
    if (step) VEC_PUSH(finder->arena, finder->counted->inductions, (Induction){phi->dst[0], *step});
  }
}

// The header must leave the loop on comparing a counter, which has a constant step, with a fixed bound.
static bool find_bound(Finder *finder) {
  const IrInst *branch = finder->loop->header->last;
  if (branch->op != OP_BRA || !branch->src_count || is_fixed(finder, branch->src[0])) return false;
  const IrInst *test = finder->function->regs.items[branch->src[0].reg].def;
  if (test->op != OP_SETP || ir_is_float(test->type) || !is_fixed(finder, test->src[1]) ||
      !loop_holds(finder->loop, branch->target[0]))
    return false;
  const Induction *counter = induction_of(finder, test->src[0]);
  if (!counter || counter->step.kind != OPERAND_IMM) return false;
  CountedLoop *counted = finder->counted;
  counted->counter = counter->phi;
  counted->bound = test->src[1];
  counted->type = test->type;
  counted->stride = ir_type_size(test->type) == 4 ? (int32_t)counter->step.bits : (int64_t)counter->step.bits;
  counted->includes_bound = test->mode == MODE_LE || test->mode == MODE_GE;
  if (!counted->stride || counted->stride != (int16_t)counted->stride) return false;
  return test->mode == MODE_NE || (counted->stride > 0 ? test->mode == MODE_LT || test->mode == MODE_LE
                                                       : test->mode == MODE_GT || test->mode == MODE_GE);
}

static bool add_to_body(Finder *finder, const IrInst *inst) {
  CountedLoop *counted = finder->counted;
  counted->cost += ir_is_counted(inst);
  if (inst->op == OP_PHI) return inst->block == finder->loop->header;
  if (inst->op == OP_BRA) {
    uint32_t staying = 0;
    for (uint32_t i = 0; i < ir_target_count(inst); i++) staying += loop_holds(finder->loop, inst->target[i]);
    if (inst->src_count && inst->block != finder->loop->header) VEC_PUSH(finder->arena, counted->body, inst);
    return staying == 1;
  }
  if (inst->op == OP_STATEMENT || inst->op == OP_ASSIGN) return true;
  if (inst->op == OP_LD || inst->op == OP_ST || inst->op == OP_SUBSCRIPT) {
    if (!steps_evenly(finder, inst->src[0])) return false;
    VEC_PUSH(finder->arena, counted->accesses, inst);
  } else if (ir_ops[inst->op].effect != EFFECT_PURE || inst->op == OP_UNSET) {
    return false;
  } else if (result_steps_evenly(finder, inst)) {
    VEC_PUSH(finder->arena, counted->stepping, inst);
  }
  VEC_PUSH(finder->arena, counted->body, inst);
  return counted->body.count <= LONGEST_BODY;
}

bool find_counted_loop(Arena *arena, const IrFunction *function, const IrLoop *loop, CountedLoop *counted) {
  Finder finder = {arena, function, loop, counted};
  *counted = (CountedLoop){0};
  find_inductions(&finder);
  if (loop->header == loop->latch || !find_bound(&finder)) return false;
  for (uint32_t index = loop->header->index; index <= loop->latch->index; index++)
    IR_EACH_INST (inst, function->blocks.items[index])
      if (!add_to_body(&finder, inst)) return false;
  // A turn that meets an exit is left for the ordinary loop to do again, so it must not have stored anything.
  bool stores = false, exits = false;
  VEC_EACH (inst, counted->body) {
    stores |= (*inst)->op == OP_ST;
    exits |= (*inst)->op == OP_BRA;
  }
  return counted->accesses.count && !(stores && exits);
}

static bool moves_by(const IrFunction *function, const IrLoop *loop, IrOperand operand, int64_t factor,
                     uint32_t depth) {
  const IrInst *def = is_outside(function, loop, operand) || !depth ? NULL : ir_def_of(function, operand);
  if (!def) return false;
  const IrOperand *other = def->op == OP_PHI ? induction_step(function, loop, def) : &def->src[def->src_count > 1];
  uint64_t number = other && other->kind == OPERAND_IMM ? other->bits : 0;
  switch (def->op) {
  case OP_PHI: return number == (uint64_t)factor;
  case OP_CVT: return moves_by(function, loop, def->src[0], factor, depth - 1);
  case OP_SUB:
  case OP_ADD:
    if (is_outside(function, loop, *other)) return moves_by(function, loop, def->src[0], factor, depth - 1);
    return def->op == OP_ADD && is_outside(function, loop, def->src[0]) &&
           moves_by(function, loop, *other, factor, depth - 1);
  case OP_SHL: number = other->kind == OPERAND_IMM && number < 8 ? 1U << number : 0; __attribute__((fallthrough));
  case OP_MUL:
  case OP_MAD:
    if (def->op == OP_MAD && is_outside(function, loop, def->src[0]) && is_outside(function, loop, *other))
      return moves_by(function, loop, def->src[2], factor, depth - 1);
    return number && (uint64_t)factor % number == 0 && (def->op != OP_MAD || is_outside(function, loop, def->src[2])) &&
           moves_by(function, loop, def->src[0], factor / (int64_t)number, depth - 1);
  default: return false;
  }
}

bool goes_element_by_element(const IrFunction *function, const IrLoop *loop, const IrInst *access) {
  enum { DEEPEST = 12 };
  return access->op != OP_SUBSCRIPT && moves_by(function, loop, access->src[0], ir_access_size(access), DEEPEST);
}
