// Follows a block through the kernel. Basic blocks run in order, each with the threads that have come to it, just as
// generated code does it for a warp. So each warp's share of the walk is what that warp would run by itself.
#include "machine/plan/planner.h"
#include <string.h>

typedef struct Walk {
  Planner *planner;
  const Threads **waiting; // by basic block
  uint32_t live;           // threads that have not exited
  Register *arrivals;      // room for one block's phis
} Walk;

Register *assign(Planner *planner, IrReg reg) {
  Register *assigned = &planner->registers[reg];
  *assigned = (Register){.version = assigned->version + 1};
  return assigned;
}

static const Threads *unset_in(Planner *planner, IrOperand operand, const Threads *threads) {
  const Threads *unset = operand.kind == OPERAND_REG ? planner->registers[operand.reg].unset : NULL;
  return unset ? threads_combine(planner->shapes, unset, OP_AND, threads) : planner->shapes->none;
}

static const Threads *blend_sets(Planner *planner, const Threads *set, const Threads *others) {
  Shapes *shapes = planner->shapes;
  return threads_combine(shapes, threads_combine(shapes, set, OP_AND, planner->active), OP_OR,
                         threads_without(shapes, others ? others : shapes->none, planner->active));
}

// What a phi is to hold, given that other threads may have come to it already.
static bool arrive(Planner *planner, const IrInst *phi, IrOperand source, bool is_first, Register *arrival) {
  const Register *old = &planner->registers[phi->dst[0]];
  *arrival = (Register){.version = old->version + 1, .drafted = old->drafted};
  arrival->unset = blend_sets(planner, unset_in(planner, source, planner->active), is_first ? NULL : old->unset);
  if (!planner->kept->steers[phi->dst[0]]) return true;
  arrival->drafted = 0;
  if (phi->type == TY_PRED) {
    const Threads *holds = known_predicate(planner, source);
    return holds && (arrival->holds = is_first ? holds : blend_sets(planner, holds, old->holds));
  }
  arrival->known = known_operand(planner, source);
  if (arrival->known.shape && !is_first)
    arrival->known = known_blend(planner, planner->active, arrival->known, old->known, ir_type_size(phi->type) < 8);
  return arrival->known.shape;
}

static bool take_edge(Walk *walk, const IrBlock *from, const IrBlock *to, const Threads *threads) {
  Planner *planner = walk->planner;
  if (!threads->count) return true;
  planner->active = threads;
  uint32_t index = 0, count = 0;
  while (to->preds.items[index] != from) index++;
  draft_edge(planner, to, index);
  const IrInst *phi = to->first;
  for (; phi->op == OP_PHI; phi = phi->next)
    if (!arrive(planner, phi, phi->src[index], !walk->waiting[to->index]->count, &walk->arrivals[count++]))
      return false;
  for (phi = to->first, count = 0; phi->op == OP_PHI; phi = phi->next)
    planner->registers[phi->dst[0]] = walk->arrivals[count++];
  walk->waiting[to->index] = threads_combine(planner->shapes, walk->waiting[to->index], OP_OR, threads);
  if (to->index > from->index) return true;
  planner->site = planner->kept->first_sites[to->index];
  draft_may_end(planner);
  return true;
}

// The further edge goes first, since the way back round a loop changes phis that the way out may read.
static bool branch(Walk *walk, const IrInst *inst, uint32_t entry) {
  Planner *planner = walk->planner;
  const Threads *active = planner->active, *holds = inst->src_count ? known_predicate(planner, inst->src[0]) : active;
  if (!holds) return false;
  const Threads *sides[] = {threads_combine(planner->shapes, active, OP_AND, holds),
                            threads_without(planner->shapes, active, holds)};
  planner->zone->visits.items[entry].divergent = sides[0]->warps + sides[1]->warps - active->warps;
  uint32_t far = inst->src_count && inst->target[1]->index > inst->target[0]->index;
  return take_edge(walk, inst->block, inst->target[far], sides[far]) &&
         take_edge(walk, inst->block, inst->target[!far], sides[!far]);
}

static bool barrier(Walk *walk, const IrInst *inst) {
  Planner *planner = walk->planner;
  bool is_plain = !inst->dst_count && inst->mode != MODE_ARRIVE && inst->src[0].kind == OPERAND_IMM &&
                  (inst->src_count < 2 || (inst->src[1].kind == OPERAND_IMM && !inst->src[1].bits));
  if (!is_plain || planner->active->count != walk->live) return false;
  draft_end(planner);
  planner->barriers++;
  return shared_end_interval(planner);
}

static bool has_constant_sources(Planner *planner, const IrInst *inst) {
  for (const IrOperand *source = inst->src; source < inst->src + inst->src_count; source++) {
    if (source->kind != OPERAND_REG) continue;
    const Known *known = &planner->registers[source->reg].known;
    if (known->shape != planner->shapes->flat || !is_same_in_all_blocks(planner, known)) return false;
  }
  return true;
}

static bool pure(Planner *planner, const IrInst *inst) {
  bool steers = false, feeds = false;
  for (uint32_t i = 0; i < inst->dst_count; i++) {
    steers |= planner->kept->steers[inst->dst[i]];
    feeds |= planner->kept->feeds[inst->dst[i]];
    assign(planner, inst->dst[i]);
  }
  if (inst->op == OP_UNSET) {
    Register *result = &planner->registers[inst->dst[0]];
    result->unset = planner->shapes->all;
    inst->type == TY_PRED ? (void)(result->holds = planner->shapes->none)
                          : (void)(result->known = known_constant(planner, 0));
    return true;
  }
  if (steers || (inst->op == OP_MOV && inst->src[0].kind != OPERAND_REG)) return evaluate_known(planner, inst);
  if (feeds && !(has_constant_sources(planner, inst) && evaluate_known(planner, inst))) draft_compute(planner, inst);
  return true;
}

// Markers matter only to observers that plans do not serve, and a removed load only to the check of its bounds.
static bool is_skipped(const Planner *planner, const IrInst *inst) {
  if (inst->op == OP_SUBSCRIPT) return !planner->checks_removed;
  if (inst->op == OP_PHI || ir_ops[inst->op].effect == EFFECT_MARKS) return true;
  if (!(inst->mods & MOD_GHOST)) return false;
  for (uint32_t i = 0; i < inst->dst_count; i++)
    if (planner->kept->steers[inst->dst[i]]) return false;
  return inst->op != OP_LD || inst->space == SPACE_PARAM || !planner->checks_removed;
}

static bool run_instruction(Walk *walk, const IrInst *inst, uint32_t entry) {
  Planner *planner = walk->planner;
  planner->spent += COST_OF_STEP;
  for (uint32_t i = 0; i < inst->src_count; i++)
    if (unset_in(planner, inst->src[i], planner->active)->count) return false;
  switch (inst->op) {
  case OP_LD:
  case OP_ST:
  case OP_RED: return plan_access(planner, inst);
  case OP_SUBSCRIPT: return plan_subscript(planner, inst);
  case OP_SHFL: return plan_shuffle(planner, inst);
  case OP_BAR: return barrier(walk, inst);
  case OP_BRA: return branch(walk, inst, entry);
  case OP_RET:
  case OP_EXIT: walk->live -= planner->active->count; return true;
  default: return ir_ops[inst->op].effect == EFFECT_PURE && pure(planner, inst);
  }
}

static bool run_block(Walk *walk, const IrBlock *block) {
  Planner *planner = walk->planner;
  Zone *zone = planner->zone;
  const Threads *threads = planner->active = walk->waiting[block->index];
  walk->waiting[block->index] = planner->shapes->none;
  planner->site = planner->kept->first_sites[block->index];
  uint32_t entry = zone->visits.count;
  VEC_PUSH(&planner->plan->arena, zone->visits, (Visit){block->first, threads, .site = planner->site});
  IR_EACH_INST (inst, block) {

    if (!is_skipped(planner, inst) && !run_instruction(walk, inst, entry)) return false;
    planner->site++;
  }
  zone->instructions += (uint64_t)block_instructions(block) * threads->warps;
  return is_worth_going_on(planner);
}

bool walk_kernel(Planner *planner) {
  const IrFunction *function = planner->launch->kernel->function;
  uint32_t count = function->blocks.count;
  Walk walk = {planner, NEW_ARRAY(&planner->scratch, const Threads *, count), planner->shapes->all->count,
               planner->registers + function->regs.count};
  for (uint32_t index = 0; index < count; index++)
    walk.waiting[index] = index ? planner->shapes->none : planner->shapes->all;
  shared_begin(planner);
  for (uint32_t index = 0; index < count;) {
    const IrBlock *block = function->blocks.items[index++];
    if (!walk.waiting[block->index]->count) continue;
    if (!run_block(&walk, block)) return false;
    if (block->loop && block->loop->latch == block && walk.waiting[block->loop->header->index]->count)
      index = block->loop->header->index;
  }
  planner->site = planner->launch->kernel->sites.count;
  draft_end(planner);
  end_jobs(planner);
  return shared_end_interval(planner);
}
