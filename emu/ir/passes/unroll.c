// Unrolls the loops of device code whose number of trips is known, as nvcc does.
//
// That turns indices into constants, which lets arrays become registers. Trips are counted by running the loop's test.
#include "ir/evaluate.h"
#include "ir/passes/alias.h"

enum {
  // Instructions, once unrolled. The first two are about where nvcc stops.
  BUDGET = 300,
  ARRAY_BUDGET = 1200,
  PARTIAL_BUDGET = 100,
  PRAGMA_BUDGET = 20000,
  LEAST_COST = 4, // of one trip

  PARTIAL_FACTOR = 4,
  MOST_TRIPS = 4096,
  MOST_STEPS = 16, // instructions that the test may depend on

  UNKNOWN = UINT32_MAX,
  PRAGMA_FULLY = UINT32_MAX
};

// The instructions that a loop's test depends on, in an order in which they can be run.
typedef struct Test {
  const IrInst *steps[MOST_STEPS];
  uint64_t values[MOST_STEPS];
  uint32_t count;
} Test;

static uint32_t step_of(const Test *test, IrReg reg) {
  uint32_t step = 0;
  while (step < test->count && test->steps[step]->dst[0] != reg) step++;
  return step;
}

// Recurses at most MOST_STEPS deep.
static bool add_steps(Test *test, const IrFunction *function, const IrLoop *loop, IrOperand operand, int depth) {
  if (operand.kind == OPERAND_IMM || (operand.kind == OPERAND_REG && step_of(test, operand.reg) < test->count))
    return true;
  const IrInst *def = ir_def_of(function, operand);
  if (!def || depth > MOST_STEPS || def->dst_count != 1 || def->src_count > 4) return false;
  if (def->op == OP_PHI) {
    if (def->block != loop->header || def->src[0].kind != OPERAND_IMM) return false;
  } else {
    if (!ir_is_pure(def) || def->op == OP_CVTA) return false;
    EACH_SOURCE (source, def)
      if (!add_steps(test, function, loop, *source, depth + 1)) return false;
  }
  if (test->count == MOST_STEPS) return false;
  test->steps[test->count++] = def;
  return true;
}

static uint64_t value_in(const Test *test, IrOperand operand) {
  return operand.kind == OPERAND_IMM ? operand.bits : test->values[step_of(test, operand.reg)];
}

static void run_trip(Test *test, const IrFunction *function, bool is_first) {
  uint64_t arriving[MOST_STEPS], sources[4];
  for (uint32_t i = 0; i < test->count; i++)
    arriving[i] = test->steps[i]->op == OP_PHI ? value_in(test, test->steps[i]->src[!is_first]) : 0;
  for (uint32_t i = 0; i < test->count; i++) {
    const IrInst *inst = test->steps[i];
    test->values[i] = arriving[i];
    if (inst->op == OP_PHI) continue;
    for (uint32_t s = 0; s < inst->src_count; s++)
      sources[s] = value_in(test, inst->src[s]) & type_mask(ir_source_type(inst, s));
    test->values[i] = ir_evaluate(inst, sources) & type_mask(reg_type(function, inst->dst[0]));
  }
}

// How often the block's branch stays in the loop before it leaves.
static uint32_t count_trips(const IrFunction *function, const IrLoop *loop, const IrBlock *block) {
  const IrInst *branch = block->last;
  if (ir_target_count(branch) != 2 || loop_holds(loop, branch->target[0]) == loop_holds(loop, branch->target[1]))
    return UNKNOWN;
  Test test = {0};
  if (!add_steps(&test, function, loop, branch->src[0], 0)) return UNKNOWN;
  for (uint32_t i = 0; i < test.count; i++)
    if (test.steps[i]->op == OP_PHI && !add_steps(&test, function, loop, test.steps[i]->src[1], 0)) return UNKNOWN;
  for (uint32_t trips = 0; trips <= MOST_TRIPS; trips++) {
    run_trip(&test, function, !trips);
    if (!loop_holds(loop, branch->target[!value_in(&test, branch->src[0])])) return trips;
  }
  return UNKNOWN;
}

typedef struct Plan {
  const IrLoop *loop;
  const IrBlock *test; // the block whose branch is known
  uint32_t copies;
  bool fully; // so the last copy ends at the test; otherwise it goes back to the first, which alone tests
} Plan;

typedef struct Body {
  uint32_t size; // all its instructions
  uint32_t cost; // those that a GPU would still run in each copy
  bool is_innermost;
  bool indexes_local; // by a counter, so that unrolling may put an array into registers
} Body;

// What a register depends on within the loop last measured: its integer counters, or anything else that changes.
typedef struct Dependence {
  const IrLoop *on_counter, *on_other;
} Dependence;

static Dependence dependence_of(const IrInst *inst, const IrLoop *loop, const Dependence *dependences) {
  if (inst->op == OP_PHI && inst->block == loop->header && inst->src[0].kind == OPERAND_IMM && !ir_is_float(inst->type))
    return (Dependence){.on_counter = loop};
  Dependence result = {.on_other = ir_is_pure(inst) || inst->op == OP_BRA ? NULL : loop};
  EACH_SOURCE (source, inst) {
    if (source->kind != OPERAND_REG) continue;
    if (dependences[source->reg].on_counter == loop) result.on_counter = loop;
    if (dependences[source->reg].on_other == loop) result.on_other = loop;
  }
  return result;
}

static bool will_fuse(const IrFunction *function, const IrInst *inst) {
  return inst->op == OP_ADD && ir_is_float(inst->type) &&
         (def_by(function, inst->src[0], OP_MUL) || def_by(function, inst->src[1], OP_MUL));
}

// What follows from counters and outside values alone mostly folds away.
static Body measure(const IrFunction *function, const IrLoop *loop, Dependence *dependences) {
  Body body = {.is_innermost = true};
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
    body.is_innermost &= function->blocks.items[i]->loop == loop;
    IR_EACH_INST (inst, function->blocks.items[i]) {
      Dependence dependence = dependence_of(inst, loop, dependences);
      for (uint32_t d = 0; d < inst->dst_count; d++) dependences[inst->dst[d]] = dependence;
      body.size++;
      body.cost += dependence.on_other && ir_is_counted(inst) && !will_fuse(function, inst);
      if (!ir_is_access(inst) || inst->src[0].kind != OPERAND_REG) continue;
      const IrSymbol *object = ir_object_at(function, inst->src[0]);
      Dependence address = dependences[inst->src[0].reg];
      body.indexes_local |= object && object->space == SPACE_LOCAL && address.on_counter == loop && !address.on_other;
    }
  }
  return body;
}

static Plan plan_loop(Pass *pass, const IrLoop *loop, Dependence *dependences, uint32_t *function_size) {
  IrFunction *function = pass->function;
  uint32_t pragma = loop->header->unroll, trips = UNKNOWN;
  Plan plan = {.loop = loop};
  if (pragma == 1) return plan;
  for (const IrBlock *block = loop->latch; block != loop->header->dominator; block = block->dominator) {
    uint32_t count = block->loop == loop ? count_trips(function, loop, block) : UNKNOWN;
    if (count > trips) continue;
    trips = count;
    plan.test = block;
  }
  if (trips == UNKNOWN) return plan;

  Body body = measure(function, loop, dependences);
  uint64_t cost = MAX(body.cost, LEAST_COST);
  uint32_t factor = pragma && pragma != PRAGMA_FULLY ? pragma : PARTIAL_FACTOR;
  uint32_t bodies = trips + (plan.test == loop->latch);
  plan.fully = pragma ? pragma >= bodies && bodies * cost <= PRAGMA_BUDGET
                      : bodies * cost <= (body.indexes_local ? ARRAY_BUDGET : BUDGET);
  if (plan.fully)
    plan.copies = trips + 1;
  else if (plan.test != loop->latch && trips % factor == 0 &&
           (pragma ? factor * cost <= PRAGMA_BUDGET : body.is_innermost && factor * cost <= PARTIAL_BUDGET))
    plan.copies = factor;

  uint64_t growth = (uint64_t)plan.copies * body.size;
  if (growth > pass->growth_left || *function_size + growth > LARGEST_FUNCTION) return (Plan){0};
  pass->growth_left -= growth;
  *function_size += (uint32_t)growth;
  return plan;
}

// Gives the next copy its own names for the registers that only the loop mentions. The others are assigned again.
static void rename_private(IrFunction *function, IrBlock *const *blocks, uint32_t count, const bool *is_public,
                           IrReg *regs) {
  for (uint32_t i = 0; i < count; i++)
    IR_EACH_INST (inst, blocks[i]) {
      for (uint32_t d = 0; d < inst->dst_count; d++)
        if (!is_public[inst->dst[d]]) regs[inst->dst[d]] = ir_new_reg(function, reg_type(function, inst->dst[d]));
    }
}

static void unroll(Pass *pass, Plan plan, const bool *is_public, IrReg *regs) {
  IrFunction *function = pass->function;
  IrBlock *header = plan.loop->header, *const *blocks = function->blocks.items + header->index;
  uint32_t count = plan.loop->latch->index - header->index + 1, test = plan.test->index - header->index;
  bool stays_if_true = loop_holds(plan.loop, plan.test->last->target[0]);
  IrBlock **copies = NEW_ARRAY(pass->scratch, IrBlock *, count);
  IrBlock *from = header->preds.items[0], *old_target = header, *first = NULL;
  for (uint32_t i = 0; i < plan.copies; i++) {
    bool leaves = plan.fully && i == plan.copies - 1;
    rename_private(function, blocks, count, is_public, regs);
    ir_copy_blocks(function, blocks, leaves ? test + 1 : count, regs, copies);
    IrInst *branch = copies[test]->last;
    if (plan.fully || i) ir_make_jump(branch, branch->target[leaves == stays_if_true]);
    ir_retarget(from, old_target, copies[0]);
    from = copies[count - 1];
    old_target = copies[0];
    copies[0]->unroll = 1;
    if (!i) first = copies[0];
  }
  if (!plan.fully) ir_retarget(from, old_target, first);
}

// The registers that are read outside the planned loop that defines them, or that several blocks assign.
static bool *find_public(Pass *pass, const IrLoop **planned, uint32_t ssa_count) {
  IrFunction *function = pass->function;
  bool *is_public = NEW_ARRAY(pass->scratch, bool, function->regs.count);
  for (IrReg reg = ssa_count; reg < function->regs.count; reg++) is_public[reg] = true;
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block)
      EACH_SOURCE (source, inst) {
        const IrInst *def = ir_def_of(function, *source);
        if (def && planned[def->block->index] != planned[block->index]) is_public[source->reg] = true;
      }
  return is_public;
}

// Of loops inside one another, takes the innermost that it can. The next call may take more.
bool pass_unroll_loops(Pass *pass) {
  IrFunction *function = pass->function;
  if (function->kind == FUNCTION_HOST || function->from_ptx) return false;
  uint32_t count = function->blocks.count, size = ir_count_insts(function);
  const IrLoop **planned = NEW_ARRAY(pass->scratch, const IrLoop *, count); // by block index
  Dependence *dependences = NEW_ARRAY(pass->scratch, Dependence, function->regs.count);
  VEC(Plan) plans = {0};
  for (uint32_t i = count; i--;) {
    const IrBlock *block = function->blocks.items[i];
    if (!ir_is_header(block) || (plans.count && loop_holds(block->loop, VEC_LAST(plans).loop->header))) continue;
    Plan plan = plan_loop(pass, block->loop, dependences, &size);
    if (!plan.copies) continue;
    VEC_PUSH(pass->scratch, plans, plan);
    for (uint32_t member = i; member <= block->loop->latch->index; member++) planned[member] = block->loop;
  }
  if (!plans.count) return false;

  uint32_t ssa_count = function->regs.count;
  for (uint32_t i = 0; i < count; i++) {
    if (!planned[i]) continue;
    EACH_TARGET (target, function->blocks.items[i]) {
      if (*target == planned[i]->header || !loop_holds(planned[i], *target)) ir_dissolve_phis(function, *target);
    }
  }
  const bool *is_public = find_public(pass, planned, ssa_count);
  IrReg *regs = NEW_ARRAY(pass->scratch, IrReg, function->regs.count);
  VEC_EACH (plan, plans) unroll(pass, *plan, is_public, regs);
  pass_build_ssa(pass);
  return true;
}
