// Several turns of a host loop at once, where each is mostly a counted inner loop, as in a matrix product.
//
// A sum in the inner loop waits for each addition, and cannot be reordered without changing its bits. The sums of
// neighbouring outer turns can go side by side, once the machine has seen that those turns keep to different bytes.
#include "codegen/loops/express.h"

enum { COPIES = 4, FEWEST_TURNS = 24, MOST_TURNS = 1 << 16, LONGEST_BODY = 120, MOST_REGISTERS = 1 << 14 };

// How soon a register's value can be had: a fixed one is the same in all outer turns, and an early one follows from
// the outer loop's inductions alone.
typedef enum Timing { TIMING_FIXED, TIMING_EARLY, TIMING_LATE, TIMING_CARRIED } Timing;

typedef struct Nest {
  const IrLoop *outer;
  Express inner; // its accesses are those of the whole nest
  uint8_t *timings;
  bool *differs;                     // by register: between outer turns, if it is early
  VEC(const IrInst *) before, after; // the inner loop
  uint32_t cost;                     // of an outer turn, but for the inner ones
  Value *values[COPIES];
  uint32_t *pointers, *offsets; // locals: by copy and access; and by access, how far the inner loop has moved it
} Nest;

static Timing timing_of(const Nest *nest, IrOperand operand) {
  return operand.kind == OPERAND_REG ? nest->timings[operand.reg] : TIMING_FIXED;
}

static bool differs_by_turn(const Nest *nest, IrOperand operand) {
  return operand.kind == OPERAND_REG && nest->differs[operand.reg];
}

static Timing latest_source(const Nest *nest, const IrInst *inst) {
  Timing latest = TIMING_FIXED;
  for (uint32_t i = 0; i < inst->src_count; i++) latest = MAX(latest, timing_of(nest, inst->src[i]));
  return latest;
}

static bool is_access(const IrInst *inst) { return inst->op == OP_LD || inst->op == OP_ST || inst->op == OP_SUBSCRIPT; }

// The inner loop's inductions count as early: it is their first values that the checks need.
static bool find_timing(const Generator *g, Nest *nest, const IrInst *inst) {
  const IrLoop *loop = inst->block->loop;
  Timing timing = MAX(latest_source(nest, inst), inst->op == OP_LD ? TIMING_LATE : TIMING_EARLY);
  if (inst->op == OP_PHI && inst->block == loop->header) {
    const IrOperand *step = induction_step(g->function, loop, inst);
    timing = !step ? (loop == nest->outer ? TIMING_CARRIED : TIMING_LATE) : TIMING_EARLY;
    if (loop != nest->outer)
      timing = MAX(timing, MAX(timing_of(nest, inst->src[0]), step ? timing_of(nest, *step) : 0));
    if (loop != nest->outer && timing_of(nest, inst->src[1]) == TIMING_CARRIED) return false;
  } else if (inst->op == OP_PHI) {
    timing = MAX(timing, TIMING_LATE);
  }
  bool differs = inst->op == OP_PHI && inst->block == nest->outer->header;
  for (uint32_t i = 0; i < inst->src_count; i++) differs |= differs_by_turn(nest, inst->src[i]);
  if (inst->op == OP_PHI && inst->block == loop->header && timing == TIMING_EARLY)
    differs |= differs_by_turn(nest, *induction_step(g->function, loop, inst));
  for (uint32_t i = 0; i < inst->dst_count; i++)
    nest->timings[inst->dst[i]] = (uint8_t)timing, nest->differs[inst->dst[i]] = differs;
  bool is_after = inst->block->index > nest->inner.loop->latch->index;
  for (uint32_t i = 0; is_after && inst->op != OP_PHI && i < inst->src_count; i++)
    if (!is_outside(g->function, nest->inner.loop, inst->src[i])) return false;
  if (inst->op == OP_PHI && inst->block == nest->outer->header &&
      !is_outside(g->function, nest->inner.loop, inst->src[1]))
    return false;
  if (timing == TIMING_CARRIED && !is_after && !(inst->op == OP_PHI && inst->block == nest->outer->header))
    return false;
  return is_access(inst) ? timing_of(nest, inst->src[0]) <= TIMING_EARLY : inst->op == OP_BRA || is_harmless(inst);
}

// Each block leads straight to the next, but for the two headers' tests.
static bool is_straight(const Nest *nest, const IrBlock *block) {
  const IrInst *branch = block->last;
  const IrLoop *loop = block->loop;
  if (branch->op != OP_BRA || (loop != nest->outer && loop != nest->inner.loop)) return false;
  if (block == loop->latch) return ir_is_jump(branch);
  if (branch->target[0]->index != block->index + 1 || ir_is_jump(branch) == (block == loop->header)) return false;
  if (block != loop->header) return true;
  return loop == nest->outer ? timing_of(nest, branch->src[0]) <= TIMING_EARLY && !loop_holds(loop, branch->target[1])
                             : branch->target[1]->index == loop->latch->index + 1;
}

static bool find_nest(Generator *g, Nest *nest) {
  const IrLoop *outer = nest->outer;
  IrBlock *const *blocks = g->function->blocks.items;
  for (uint32_t index = outer->latch->index; index > outer->header->index; index--)
    if (blocks[index]->loop != outer) nest->inner.loop = blocks[index]->loop;
  const IrLoop *inner = nest->inner.loop;
  CountedLoop *counted = &nest->inner.counted;
  if (!inner || inner->parent != outer || !find_counted_loop(g->arena, g->function, inner, counted) ||
      counted->stride * counted->stride != 1)
    return false;
  nest->timings = NEW_ARRAY(g->arena, uint8_t, g->function->regs.count);
  nest->differs = NEW_ARRAY(g->arena, bool, g->function->regs.count);
  counted->accesses.count = 0;
  uint32_t length = 0;
  for (uint32_t index = outer->header->index; index <= outer->latch->index; index++) {
    IR_EACH_INST (inst, blocks[index]) {
      if (!runs(g, inst)) continue;
      if (++length > LONGEST_BODY || !find_timing(g, nest, inst)) return false;
      if (is_access(inst)) VEC_PUSH(g->arena, counted->accesses, inst);
      if (index < inner->header->index) VEC_PUSH(g->arena, nest->before, inst);
      if (index > inner->latch->index) VEC_PUSH(g->arena, nest->after, inst);
    }
    if (!is_straight(nest, blocks[index])) return false;
    if (blocks[index]->loop == outer || blocks[index] == inner->header) nest->cost += block_instructions(blocks[index]);
  }
  // Only a loop that waits for its last turn's result gains: one in a phi, or in an element that stays the same.
  bool waits = false;
  for (const IrInst *phi = inner->header->first; phi->op == OP_PHI; phi = phi->next)
    waits |= runs(g, phi) && timing_of(nest, ir_reg(phi->dst[0])) == TIMING_LATE;
  VEC_EACH (inst, counted->body) waits |= (*inst)->op == OP_ST && is_outside(g->function, inner, (*inst)->src[0]);
  if (!waits) return false;
  // All copies must go round equally often.
  const IrInst *counter = g->function->regs.items[counted->counter].def;
  return timing_of(nest, counted->bound) == TIMING_FIXED && timing_of(nest, counter->src[0]) == TIMING_FIXED;
}

// Gives the copy locals of its own for all that the nest defines.
static void make_copy(Generator *g, Nest *nest, uint32_t copy, const Value *originals) {
  g->values = nest->values[copy] = arena_copy(g->arena, originals, g->function->regs.count * sizeof(Value));
  for (IrReg reg = 1; reg < g->function->regs.count; reg++)
    if (nest->timings[reg] != TIMING_FIXED) give_own_local(g, reg);
}

// Sets the outer phis in one table of values from the turn in another. The first turn takes over the phis themselves.
static void pass_phis(Generator *g, const Nest *nest, Value *from, Value *to, Timing timing, bool as_they_are) {
  for (const IrInst *phi = nest->outer->header->first; phi->op == OP_PHI; phi = phi->next) {
    IrReg reg = phi->dst[0];
    if (!runs(g, phi) || nest->timings[reg] != timing || g->lanes.patterns[reg].is_constant) continue;
    g->values = from;
    push(g, as_they_are ? ir_reg(reg) : phi->src[1], type_of(g, reg));
    g->values = to;
    set(g, base_local(g, reg, 0));
  }
  g->values = to;
}

static bool is_early(const Nest *nest, const IrInst *inst) {
  return inst->op != OP_PHI && inst->dst_count && nest->timings[inst->dst[0]] == TIMING_EARLY;
}

// The copies stop after the turns that are sure to come, but `for (unsigned k = n; k >= 0; k--)` goes on.
static void skip_if_endless(Generator *g, const CountedLoop *counted, Label skip) {
  if (!counted->includes_bound) return;
  uint64_t least = (uint64_t)ir_is_signed(counted->type) << (8 * ir_type_size(counted->type) - 1);
  push(g, counted->bound, counted->type);
  push_constant(g, shape_of(counted->type), counted->stride < 0 ? least : least - 1);
  operate(g, DO_EQ, shape_of(counted->type));
  branch(g, BR_IF, skip);
}

// Nothing here has any effect, so the ordinary loop can still take over.
static void emit_early(Generator *g, Nest *nest, uint32_t copy, Label skip) {
  VEC_EACH (inst, nest->before)
    if (is_early(nest, *inst)) emit_untainted(g, *inst);
  VEC_EACH (inst, nest->after)
    if (is_early(nest, *inst)) emit_untainted(g, *inst);
  push(g, nest->outer->header->last->src[0], TY_PRED);
  op(g, I32_EQZ);
  branch(g, BR_IF, skip);
  emit_untainted_phi_copies(g, nest->inner.loop->header, 0);
  if (!copy) {
    push_turns_to_come(g, &nest->inner.counted, skip);
    uint32_t turns = keep(g, I64);
    i64(g, FEWEST_TURNS);
    op(g, I64_SUB);
    i64(g, MOST_TURNS - FEWEST_TURNS);
    op(g, I64_GT_U);
    branch(g, BR_IF, skip);
    get(g, turns);
    op(g, I32_WRAP_I64);
    nest->inner.turns = in_new_local(g, I32);
  }
  Express own = nest->inner;
  own.sweeps += copy * own.counted.accesses.count * (uint32_t)sizeof(Sweep);
  note_sweeps(g, &own);
}

static void emit_late(Generator *g, const Nest *nest, uint32_t copy, const IrInst *inst) {
  const CountedLoop *counted = &nest->inner.counted;
  g->values = nest->values[copy];
  g->inst = inst;
  if (inst->op == OP_PHI) {
    if (inst->block != nest->outer->header && inst == first_run_phi(g, inst->block))
      emit_untainted_phi_copies(g, inst->block, 0);
  } else if (inst->op == OP_LD && copy && !differs_by_turn(nest, inst->src[0])) {
    for (const IrReg *reg = inst->dst; reg < inst->dst + inst->dst_count; reg++) {
      get(g, *nest->values[0][*reg].bases);
      set(g, base_local(g, *reg, 0));
    }
  } else if (inst->op == OP_LD || inst->op == OP_ST) {
    uint32_t index = 0;
    while (counted->accesses.items[index] != inst) index++;
    get(g, nest->pointers[copy * counted->accesses.count + index]);
    get(g, nest->offsets[index]);
    op(g, I32_ADD);
    move_scalars_at(g, in_new_local(g, I32), 0);
  } else if (inst->dst_count) {
    emit_untainted(g, inst);
  }
}

static void emit_inner_turn(Generator *g, const Nest *nest, const uint32_t *steps) {
  const Express *inner = &nest->inner;
  for (uint32_t copy = 0; copy < COPIES; copy++) {
    VEC_EACH (inst, inner->counted.body)
      if (runs(g, *inst)) emit_late(g, nest, copy, *inst);
    emit_untainted_phi_copies(g, inner->loop->header, 1);
  }
  for (uint32_t i = 0; i < inner->counted.accesses.count; i++) {
    if (inner->counted.accesses.items[i]->block->loop != inner->loop) continue;
    get(g, steps[i]);
    add_to(g, nest->offsets[i]);
  }
}

static void emit_inner_loop(Generator *g, const Nest *nest) {
  const Express *inner = &nest->inner;
  uint32_t count = inner->counted.accesses.count, *steps = NEW_ARRAY(g->arena, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) steps[i] = sweep_field(g, inner, i, offsetof(Sweep, step));
  // Two turns at a time, but an odd one first.
  get(g, inner->turns);
  i32(g, 1);
  op(g, I32_AND);
  begin(g, IF);
  emit_inner_turn(g, nest, steps);
  end(g);
  get(g, inner->turns);
  i32(g, 1);
  op(g, I32_SHR_U);
  uint32_t left = in_new_local(g, I32);
  Label again = begin(g, LOOP);
  for (int i = 0; i < 2; i++) emit_inner_turn(g, nest, steps);
  count_down(g, left, again);
  end(g);
}

static void emit_copies(Generator *g, Nest *nest, Value *originals) {
  const Express *inner = &nest->inner;
  uint32_t count = inner->counted.accesses.count;
  nest->pointers = NEW_ARRAY(g->arena, uint32_t, COPIES * count);
  nest->offsets = NEW_ARRAY(g->arena, uint32_t, count);
  for (uint32_t i = 0; i < COPIES * count; i++) nest->pointers[i] = sweep_field(g, inner, i, offsetof(Sweep, bytes));
  for (uint32_t i = 0; i < count; i++) i32(g, 0), nest->offsets[i] = in_new_local(g, I32);
  for (uint32_t copy = 0; copy < COPIES; copy++) {
    VEC_EACH (inst, nest->before) emit_late(g, nest, copy, *inst);
    emit_untainted_phi_copies(g, inner->loop->header, 0);
  }
  emit_inner_loop(g, nest);
  for (uint32_t copy = 0; copy < COPIES; copy++) {
    pass_phis(g, nest, copy ? nest->values[copy - 1] : originals, nest->values[copy], TIMING_CARRIED, !copy);
    for (const IrInst *inst = inner->loop->header->first; inst; inst = inst->next) // its last test
      if (inst->op != OP_PHI && runs(g, inst)) emit_late(g, nest, copy, inst);
    VEC_EACH (inst, nest->after) emit_late(g, nest, copy, *inst);
  }
  for (Timing timing = TIMING_EARLY; timing <= TIMING_CARRIED; timing++)
    pass_phis(g, nest, nest->values[COPIES - 1], originals, timing, false);
}

void emit_nest_turns(Generator *g, const IrLoop *loop) {
  Nest nest = {.outer = loop};
  if (g->on_device || observes(g, OBSERVE_HOST) || g->function->regs.count > MOST_REGISTERS || !find_nest(g, &nest))
    return;
  IR_EACH_INST (inst, nest.inner.loop->header)
    if (is_access(inst) && runs(g, inst)) return; // it would run once more than its sweep
  ScratchMark mark = scratch_mark(g);
  Value *originals = g->values;
  const IrInst *current = g->inst;
  Label skip = begin(g, BLOCK);
  skip_if_unset(g, loop, skip);
  skip_if_endless(g, &nest.inner.counted, skip);
  nest.inner.sweeps = extend_frame(g, COPIES * nest.inner.counted.accesses.count * sizeof(Sweep), sizeof(Pointer));
  for (uint32_t copy = 0; copy < COPIES; copy++) {
    make_copy(g, &nest, copy, originals);
    pass_phis(g, &nest, copy ? nest.values[copy - 1] : originals, nest.values[copy], TIMING_EARLY, !copy);
    emit_early(g, &nest, copy, skip);
  }
  check_sweeps(g, &nest.inner, COPIES, skip);
  emit_copies(g, &nest, originals);
  get(g, nest.inner.turns);
  i32(g, -(uint64_t)COPIES * nest.inner.counted.cost);
  op(g, I32_MUL);
  i32(g, (uint64_t)COPIES * nest.cost);
  op(g, I32_SUB);
  add_to(g, LOCAL_FUEL);
  branch(g, BR, g->loop_labels[loop->header->index]);
  end(g);
  g->inst = current;
  release_scratch(g, mark);
}
