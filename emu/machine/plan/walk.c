// Follows a block through the kernel. Basic blocks run in order, each with the threads that have come to it, just as
// generated code does it for a warp. So each warp's share of the walk is what that warp would run by itself.
#include "machine/plan/planner.h"
#include <string.h>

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
static bool arrive(Planner *planner, const IrInst *phi, IrOperand source, bool is_first, const Threads *again,
                   Register *arrival) {
  const Register *old = &planner->registers[phi->dst[0]];
  *arrival = (Register){.version = old->version + 1, .drafted = old->drafted};
  arrival->unset = blend_sets(planner, unset_in(planner, source, planner->active), is_first ? NULL : old->unset);
  if (again->count)
    arrival->unset =
        threads_combine(planner->shapes, arrival->unset, OP_OR, unset_in(planner, ir_reg(phi->dst[0]), again));
  if (!planner->kept->steers[phi->dst[0]]) return true;
  if (again->count) return false;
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

static bool take_edge(Planner *planner, const IrInst *branch, uint32_t side, const Threads *threads) {
  if (!threads->count) return true;
  const IrBlock *from = branch->block, *to = branch->target[side];
  const Threads *waiting = planner->waiting[to->index];
  // Only after a branch on data can a thread seem to come twice.
  const Threads *again = planner->active = threads_combine(planner->shapes, threads, OP_AND, waiting);
  draft_edge(planner, branch, side, true);
  planner->active = threads_without(planner->shapes, threads, again);
  draft_edge(planner, branch, side, false);
  planner->active = threads;
  uint32_t index = ir_pred_index(to, from), count = 0;
  const IrInst *phi = to->first;
  for (; phi->op == OP_PHI; phi = phi->next)
    if (!arrive(planner, phi, phi->src[index], !waiting->count, again, &planner->arrivals[count++])) return false;
  for (phi = to->first, count = 0; phi->op == OP_PHI; phi = phi->next)
    planner->registers[phi->dst[0]] = planner->arrivals[count++];
  planner->waiting[to->index] = threads_combine(planner->shapes, waiting, OP_OR, threads);
  if (to->index > from->index) return true;
  planner->site = planner->kept->first_sites[to->index];
  draft_may_end(planner);
  const Repertoire *repertoire = &planner->kept->repertoire;
  return !mask_of(repertoire, from) == !mask_of(repertoire, to);
}

static bool leaves_loop(const IrInst *branch) {
  const IrLoop *loop = branch->block->loop;
  return loop && MAX(branch->target[0]->index, branch->target[1]->index) > loop->latch->index;
}

// The further edge goes first, since the way back round a loop changes phis that the way out may read.
static bool branch(Planner *planner, const IrInst *inst) {
  Visit *entry = &planner->zone->visits.items[planner->entry];
  const Threads *active = planner->active, *sides[] = {active, active};
  IrReg test = data_test_of(&planner->kept->repertoire, inst);
  if (test) {
    if (leaves_loop(inst)) return false;
    VEC_LAST(planner->zone->forks).record = plan_record(planner, test);
    VEC_LAST(planner->zone->forks).taken = NULL;
  } else {
    const Threads *holds = inst->src_count ? known_predicate(planner, inst->src[0]) : active;
    if (!holds) return false;
    sides[0] = threads_combine(planner->shapes, active, OP_AND, holds);
    sides[1] = threads_without(planner->shapes, active, holds);
    if (entry->fork)
      VEC_LAST(planner->zone->forks).taken = sides[0];
    else
      entry->divergent = sides[0]->warps + sides[1]->warps - active->warps;
  }
  uint32_t far = inst->src_count && inst->target[1]->index > inst->target[0]->index;
  return take_edge(planner, inst, far, sides[far]) && take_edge(planner, inst, !far, sides[!far]);
}

static bool barrier(Planner *planner, const IrInst *inst) {
  bool is_plain = !inst->dst_count && inst->mode != MODE_ARRIVE && inst->src[0].kind == OPERAND_IMM &&
                  (inst->src_count < 2 || (inst->src[1].kind == OPERAND_IMM && !inst->src[1].bits));
  if (!is_plain || planner->active->count != planner->live || is_uncertain(planner)) return false;
  draft_end(planner);
  planner->barriers++;
  return shared_end_interval(planner);
}

// Whole warps only. For shared memory it then orders the lanes of each, as a barrier does the threads of a block.
static bool sync_warps(Planner *planner, const IrInst *inst) {
  Known mask = known_operand(planner, inst->src[0]);
  if (mask.shape != planner->shapes->flat || !is_same_in_all_blocks(planner, &mask) ||
      (LaneMask)mask.base != ALL_LANES || planner->active->count != planner->active->warps * WARP_SIZE ||
      is_uncertain(planner))
    return false;
  draft_end(planner);
  VEC_PUSH(&planner->scratch, planner->shared_accesses, (IntervalAccess){.threads = (uintptr_t)planner->active});
  return true;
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

static bool run_instruction(Planner *planner, const IrInst *inst) {
  planner->spent += COST_OF_STEP;
  for (uint32_t i = 0; i < inst->src_count; i++)
    if (unset_in(planner, inst->src[i], planner->active)->count) return false;
  switch (inst->op) {
  case OP_LD:
  case OP_ST:
  case OP_RED: return plan_access(planner, inst);
  case OP_SUBSCRIPT: return plan_subscript(planner, inst);
  case OP_SHFL: return !is_uncertain(planner) && plan_shuffle(planner, inst);
  case OP_BAR_WARP: return sync_warps(planner, inst);
  case OP_BAR: return barrier(planner, inst);
  case OP_BRA: return branch(planner, inst);
  case OP_RET:
  case OP_EXIT: planner->live -= planner->active->count; return true;
  default: return ir_ops[inst->op].effect == EFFECT_PURE && pure(planner, inst);
  }
}

static void add_fork(Planner *planner, const IrBlock *block) {
  const Repertoire *repertoire = &planner->kept->repertoire;
  Zone *zone = planner->zone;
  uint32_t nowhere = repertoire->function.blocks.count;
  Fork fork = {planner->entry,
               is_uncertain(planner) ? block_instructions(block) : 0,
               {nowhere, nowhere},
               .taken = planner->active};
  for (uint32_t i = 0; i < ir_target_count(block->last); i++)
    if (mask_of(repertoire, block->last->target[i])) fork.targets[i] = block->last->target[i]->index;
  if (!is_uncertain(planner) && !data_test_of(repertoire, block->last) &&
      MIN(fork.targets[0], fork.targets[1]) == nowhere)
    return;
  VEC_PUSH(&planner->plan->arena, zone->forks, fork);
  VEC_LAST(zone->visits).fork = zone->forks.count;
}

static bool run_block(Planner *planner, const IrBlock *block) {
  Zone *zone = planner->zone;
  const Threads *threads = planner->active = planner->waiting[block->index];
  planner->waiting[block->index] = planner->shapes->none;
  planner->site = planner->kept->first_sites[block->index];
  planner->entry = zone->visits.count;
  VEC_PUSH(&planner->plan->arena, zone->visits,
           (Visit){block->first, threads, .site = planner->site,
                   .is_uncertain = mask_of(&planner->kept->repertoire, block)});
  add_fork(planner, block);
  IR_EACH_INST (inst, block) {
    if (!is_skipped(planner, inst) && !run_instruction(planner, inst)) return false;
    planner->site++;
  }
  uint64_t instructions = (uint64_t)block_instructions(block) * threads->warps;
  zone->instructions += instructions;
  zone->certain_instructions += is_uncertain(planner) ? 0 : instructions;
  return is_worth_going_on(planner);
}

bool walk_kernel(Planner *planner) {
  const IrFunction *function = planner->launch->kernel->function;
  uint32_t count = function->blocks.count;
  planner->live = planner->shapes->all->count;
  for (uint32_t index = 0; index < count; index++)
    planner->waiting[index] = index ? planner->shapes->none : planner->shapes->all;
  shared_begin(planner);
  planner->private_bytes =
      SHARED_AT + planner->launch->kernel->static_shared_bytes + planner->launch->dynamic_shared_bytes;
  for (uint32_t index = 0; index < count;) {
    const IrBlock *block = function->blocks.items[index++];
    if (!planner->waiting[block->index]->count) continue;
    if (!run_block(planner, block)) return false;
    if (block->loop && block->loop->latch == block && planner->waiting[block->loop->header->index]->count)
      index = block->loop->header->index;
  }
  planner->site = planner->launch->kernel->sites.count;
  draft_end(planner);
  end_jobs(planner);
  planner->plan->private_bytes = MAX(planner->plan->private_bytes, planner->private_bytes);
  planner->plan->most_forks = MAX(planner->plan->most_forks, planner->zone->forks.count);
  return shared_end_interval(planner);
}
