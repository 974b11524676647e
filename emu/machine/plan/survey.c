// What is found once from a kernel's code: which values the planner follows, and which it leaves to generated code.
#include "machine/plan/planner.h"

// ---- Forwards: what only the data can decide.

enum { FROM_BLOCK = 1, FROM_DATA = 2 };

// No two blocks are alike once their coordinates are floats, so those count as data too.
static uint8_t origin_of(const Repertoire *repertoire, const uint8_t *origins, const IrInst *inst) {
  uint8_t origin = 0;
  for (const IrOperand *source = inst->src; source < inst->src + inst->src_count; source++) {
    if (source->kind == OPERAND_REG) origin |= origins[source->reg];
    if (source->kind == OPERAND_SPECIAL && source->special >= SPECIAL_CTAID_X && source->special <= SPECIAL_CTAID_Z)
      origin |= FROM_BLOCK;
  }
  if (inst->op == OP_PHI && inst->src_count > 1 && !ir_is_header(inst->block))
    VEC_EACH (pred, inst->block->preds)
      if (mask_of(repertoire, *pred) || data_test_of(repertoire, (*pred)->last)) origin |= FROM_DATA;
  bool loads = inst->op == OP_LD ? inst->space != SPACE_PARAM : ir_ops[inst->op].effect != EFFECT_PURE;
  return origin | (loads || (origin && ir_is_float(inst->type)) ? FROM_DATA : 0);
}

// From a branch on data, blocks are uncertain until the first that all its threads must come to.
static void follow_data(Arena *arena, Repertoire *repertoire) {
  const IrFunction *function = &repertoire->function;
  uint8_t *origins = NEW_ARRAY(arena, uint8_t, function->regs.count);
  for (bool changed = true; changed;) {
    changed = false;
    uint32_t reach = 0;
    VEC_EACH (block, function->blocks) {
      bool is_uncertain = repertoire->is_uncertain[(*block)->index] = (*block)->index < reach;
      IR_EACH_INST (inst, *block) {
        uint8_t origin = inst->dst_count ? origin_of(repertoire, origins, inst) : 0;
        for (const IrReg *reg = inst->dst; reg < inst->dst + inst->dst_count; reg++) {
          changed |= (origin & ~origins[*reg]) != 0;
          repertoire->is_data[*reg] = (origins[*reg] |= origin) & FROM_DATA;
        }
      }
      const IrInst *last = (*block)->last;
      if (!is_uncertain && !data_test_of(repertoire, last)) continue;
      if (last->op != OP_BRA) reach = UINT32_MAX;
      for (uint32_t i = 0; i < ir_target_count(last); i++) reach = MAX(reach, last->target[i]->index);
    }
  }
}

// ---- Backwards: what each value is needed for.

static bool mark_sources(bool *marks, const IrInst *inst, uint32_t first, uint32_t end) {
  bool changed = false;
  for (const IrOperand *source = inst->src + first; source < inst->src + end; source++) {
    if (source->kind != OPERAND_REG || marks[source->reg]) continue;
    changed = marks[source->reg] = true;
  }
  return changed;
}

// An access's first source steers, and the rest feed. For a shuffle it is the other way round.
static bool follow_back(KernelPlans *kept, const IrInst *inst, bool checks_removed) {
  bool steers = false, feeds = false;
  for (uint32_t i = 0; i < inst->dst_count; i++) {
    steers |= kept->steers[inst->dst[i]];
    feeds |= kept->feeds[inst->dst[i]] && !kept->steers[inst->dst[i]];
  }
  uint32_t count = inst->src_count;
  if (ir_ops[inst->op].effect == EFFECT_PURE)
    return (steers || feeds) && mark_sources(steers ? kept->steers : kept->feeds, inst, 0, count);
  bool is_needed = inst->op == OP_SUBSCRIPT ? checks_removed
                   : inst->mods & MOD_GHOST ? steers || (checks_removed && inst->op == OP_LD)
                                            : inst->op != OP_ASSIGN;
  if (!is_needed || !count) return false;
  bool is_reversed = inst->op == OP_SHFL || data_test_of(&kept->repertoire, inst);
  bool changed = mark_sources(is_reversed ? kept->feeds : kept->steers, inst, 0, 1);
  return mark_sources(is_reversed ? kept->steers : kept->feeds, inst, 1, count) || changed;
}

static void add_masks(Arena *arena, Repertoire *repertoire, const IrFunction *kernel) {
  IrFunction *function = &repertoire->function;
  *function = *kernel;
  repertoire->first_mask = kernel->regs.count;
  function->regs.capacity = function->regs.count;
  for (uint32_t i = 0; i < kernel->blocks.count; i++) VEC_PUSH(arena, function->regs, (IrRegInfo){.type = TY_PRED});
}

void survey_kernel(KernelPlans *kept, bool checks_removed) {
  Arena *arena = &kept->arena;
  const Kernel *kernel = kept->kernel;
  Repertoire *repertoire = &kept->repertoire;
  add_masks(arena, repertoire, kernel->function);
  uint32_t registers = repertoire->function.regs.count, sites = 0;
  bool **flags[] = {&kept->steers,        &kept->feeds,
                    &repertoire->is_data, &repertoire->is_computed,
                    &repertoire->is_kept, &repertoire->is_uncertain};
  for (uint32_t i = 0; i < COUNT_OF(flags); i++) *flags[i] = NEW_ARRAY(arena, bool, registers);
  kept->first_sites = NEW_ARRAY(arena, uint32_t, kernel->function->blocks.count);
  kept->shared_unit = 4;
  VEC_EACH (block, kernel->function->blocks) {
    kept->first_sites[(*block)->index] = sites;
    IR_EACH_INST (inst, *block) {
      sites++;
      if (inst->op >= OP_LD && inst->op <= OP_RED && (inst->space == SPACE_SHARED || inst->space == SPACE_GENERIC))
        kept->shared_unit = MIN(kept->shared_unit, ir_access_size(inst));
    }
  }
  follow_data(arena, repertoire);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t site = sites; site--;) changed |= follow_back(kept, kernel->sites.items[site], checks_removed);
  }
  for (IrReg reg = 0; reg < registers; reg++) repertoire->is_computed[reg] = kept->feeds[reg] && !kept->steers[reg];
}
