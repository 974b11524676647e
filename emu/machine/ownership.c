#include "machine/ownership.h"
#include "ir/evaluate.h"
#include <string.h>

enum { THREAD, BLOCK = 3, TURN = 6, AXES, MOST_STEPS = 400, FEW_TURNS = 64 };
#define UNBOUNDED ((int64_t)1 << 40)

// constant + the sum of factor * axis, where an axis is one of threadIdx's, one of blockIdx's, or the loop's turn.
typedef struct Sum {
  bool is_known;
  int64_t constant, factors[AXES];
} Sum;

typedef struct Solver {
  const Launch *launch;
  int64_t sizes[AXES];
  const IrBlock *loop; // the header of the one loop that may take part
  uint32_t steps;
} Solver;

static const Sum unknown = {0};
static Sum constant(int64_t value) { return (Sum){true, .constant = value}; }

static bool is_constant(Sum sum) { return sum.is_known && !memcmp(sum.factors, unknown.factors, sizeof sum.factors); }

// a + b * times
static Sum add_times(Sum a, Sum b, int64_t times) {
  int64_t product;
  a.is_known &= b.is_known && !__builtin_mul_overflow(b.constant, times, &product) &&
                !__builtin_add_overflow(a.constant, product, &a.constant);
  for (uint32_t axis = 0; axis < AXES && a.is_known; axis++) {
    a.is_known = !__builtin_mul_overflow(b.factors[axis], times, &product) && product == (int32_t)product;
    a.factors[axis] += a.is_known ? product : 0;
  }
  return a;
}

static Sum product_of(Sum a, Sum b) {
  return is_constant(b) ? add_times(constant(0), a, b.constant) : is_constant(a) ? product_of(b, a) : unknown;
}

static Sum of_special(const Solver *solver, IrSpecial special) {
  if (special > SPECIAL_NCTAID_Z) return unknown;
  uint32_t axis = (special >= SPECIAL_CTAID_X ? BLOCK : THREAD) + special % 3;
  if (special / 3 % 2) return constant(solver->sizes[axis]);
  Sum sum = constant(0);
  sum.factors[axis] = 1;
  return sum;
}

static Sum of_parameter(const Solver *solver, const IrInst *load) {
  const IrSymbol *parameter = load->src[0].symbol;
  uint32_t size = ir_type_size(load->type);
  if (load->space != SPACE_PARAM || load->src[0].kind != OPERAND_SYMBOL || load->dst_count != 1 || size < 4 ||
      load->offset < 0 || (uint64_t)load->offset + size > parameter->size)
    return unknown;
  int64_t value = 0;
  memcpy(&value,
         solver->launch->parameters + solver->launch->kernel->parameter_offsets[parameter->index] + load->offset, size);
  return constant(size == 4 ? (int32_t)value : value);
}

static Sum sum_of(Solver *solver, IrOperand operand, IrType type);

// `i += step`, with a step that is the same throughout the launch.
static Sum of_counter(Solver *solver, const IrInst *phi) {
  const IrBlock *header = phi->block;
  if (!ir_is_header(header) || (solver->loop && solver->loop != header)) return unknown;
  const IrInst *next = ir_update_of(solver->launch->kernel->function, phi);
  if (!next || next->op != OP_ADD || next->mods & MOD_SAT) return unknown;
  solver->loop = header;
  Sum turn = constant(0);
  turn.factors[TURN] = 1;
  return add_times(sum_of(solver, phi->src[0], phi->type), product_of(turn, sum_of(solver, next->src[1], phi->type)),
                   1);
}

static Sum of_arithmetic(const IrInst *def, const Sum *sources) {
  if (def->mods & (MOD_HI | MOD_SAT)) return unknown;
  switch (def->op) {
  case OP_CVT: return ir_is_float(def->from) || ir_type_size(def->from) < 4 ? unknown : sources[0];
  case OP_MOV:
  case OP_CVTA: return sources[0];
  case OP_ADD: return add_times(sources[0], sources[1], 1);
  case OP_SUB: return add_times(sources[0], sources[1], -1);
  case OP_MUL: return product_of(sources[0], sources[1]);
  case OP_MAD: return add_times(product_of(sources[0], sources[1]), sources[2], 1);
  case OP_SHL:
    return is_constant(sources[1]) && (uint64_t)sources[1].constant < 31
               ? product_of(sources[0], constant(1 << sources[1].constant))
               : unknown;
  default: return unknown;
  }
}

// A 32-bit value must keep well within its range over the threads, or the sum would not be what the GPU computes. How
// long the loop runs is not known, but a step that wraps in a few turns is a hash's, and no index's.
static Sum unless_it_wraps(const Solver *solver, Sum sum, IrType type) {
  if (!sum.is_known) return unknown;
  if (ir_type_size(type) != 4) return sum;
  int64_t reach = sum.constant == (int32_t)sum.constant ? MAX(sum.constant, -sum.constant) : UNBOUNDED;
  for (uint32_t axis = 0; axis < AXES && reach <= INT32_MAX; axis++)
    reach += MAX(sum.factors[axis], -sum.factors[axis]) * (axis == TURN ? FEW_TURNS : solver->sizes[axis] - 1);
  return reach <= INT32_MAX ? sum : unknown;
}

static Sum sum_of(Solver *solver, IrOperand operand, IrType type) {
  if (operand.kind == OPERAND_IMM)
    return constant(ir_type_size(type) == 4 ? (int32_t)operand.bits : (int64_t)operand.bits);
  if (operand.kind == OPERAND_SPECIAL) return of_special(solver, operand.special);
  // Variables need only be far apart. All the dynamic shared ones are one.
  if (operand.kind == OPERAND_SYMBOL)
    return constant(operand.symbol->defined ? ((int64_t)operand.symbol->index + 1) << 19 : 0);
  const IrInst *def = solver->launch->kernel->function->regs.items[operand.reg].def;
  if (!def || ++solver->steps > MOST_STEPS || ir_is_float(def->type) || ir_type_size(def->type) < 4) return unknown;
  if (def->op == OP_LD) return of_parameter(solver, def);
  if (def->op == OP_PHI) return unless_it_wraps(solver, of_counter(solver, def), type);
  if (ir_ops[def->op].effect != EFFECT_PURE || def->op == OP_UNSET || def->dst_count != 1) return unknown;
  Sum sources[4] = {0};
  uint64_t bits[4] = {0};
  bool all_constant = def->op != OP_CVTA && def->op != OP_MOV, is_narrow = ir_type_size(type) == 4;
  for (uint32_t i = 0; i < def->src_count; i++) {
    sources[i] = sum_of(solver, def->src[i], ir_source_type(def, i));
    all_constant &= is_constant(sources[i]);
    bits[i] = ir_type_size(ir_source_type(def, i)) == 4 ? (uint32_t)sources[i].constant : (uint64_t)sources[i].constant;
  }
  if (all_constant) return constant(is_narrow ? (int32_t)ir_evaluate(def, bits) : (int64_t)ir_evaluate(def, bits));
  return unless_it_wraps(solver, of_arithmetic(def, sources), type);
}

// ---- How far each axis goes where the access runs.

// Where the address counts blockIdx * blockDim + threadIdx as one number, the thread's axis stands for that.
// `merged` has the block's axis for each of the thread's, or 0.
static void merge_axes(const Solver *solver, const uint32_t *merged, Sum *sum) {
  for (uint32_t i = 0; i < BLOCK; i++) {
    if (!merged[i]) continue;
    sum->is_known &= sum->factors[merged[i]] == sum->factors[i] * solver->sizes[i];
    sum->factors[merged[i]] = 0;
  }
}

// Narrows an axis by a test such as `x < n`, known to hold or known not to.
static void apply_guard(Solver *solver, const uint32_t *merged, IrOperand predicate, bool holds, int64_t *extents) {
  const IrInst *def = ir_def_of(solver->launch->kernel->function, predicate);
  if (!def || ++solver->steps > MOST_STEPS) return;
  if (def->op == OP_NOT || def->op == (holds ? OP_AND : OP_OR))
    for (uint32_t i = 0; i < def->src_count; i++)
      apply_guard(solver, merged, def->src[i], holds != (def->op == OP_NOT), extents);
  bool is_strict = def->mode == (holds ? MODE_LT : MODE_GE);
  if (def->op != OP_SETP || ir_is_float(def->type) || ir_type_size(def->type) < 4 ||
      !(is_strict || def->mode == (holds ? MODE_LE : MODE_GT) || def->mode == (holds ? MODE_EQ : MODE_NE)))
    return;
  Sum value = sum_of(solver, def->src[0], def->type), bound = sum_of(solver, def->src[1], def->type);
  merge_axes(solver, merged, &value);
  uint32_t count = 0, only = 0;
  for (uint32_t axis = 0; axis < AXES; axis++)
    if (value.factors[axis]) count++, only = axis;
  if (value.is_known && count == 1 && value.factors[only] == 1 && is_constant(bound) && bound.constant >= 0 &&
      bound.constant < UNBOUNDED && value.constant == (int32_t)value.constant)
    extents[only] = MIN(extents[only], bound.constant - value.constant + !is_strict);
}

static void find_extents(Solver *solver, const uint32_t *merged, const IrInst *access, int64_t *extents) {
  memcpy(extents, solver->sizes, sizeof solver->sizes);
  for (uint32_t i = 0; i < BLOCK; i++)
    if (merged[i]) extents[i] *= extents[merged[i]], extents[merged[i]] = 1;
  for (const IrBlock *block = access->block; block->preds.count && solver->steps < MOST_STEPS;
       block = block->dominator, solver->steps++) {
    const IrInst *branch = block->preds.items[0]->last;
    if (block->preds.count == 1 && branch->src_count)
      apply_guard(solver, merged, branch->src[0], branch->target[0] == block, extents);
  }
}

// Taken from the smallest factor up, each axis must step over all that those before it cover.
static bool is_one_to_one(const Sum *address, int64_t *extents, int64_t covered) {
  if (!address->factors[TURN]) extents[TURN] = 1;
  for (;;) {
    int64_t least = INT64_MAX;
    uint32_t next = AXES;
    for (uint32_t axis = 0; axis < AXES; axis++) {
      int64_t factor = MAX(address->factors[axis], -address->factors[axis]);
      if (extents[axis] > 1 && factor < least) least = factor, next = axis;
    }
    if (next == AXES) return true;
    if (least < covered) return false;
    covered = extents[next] > INT32_MAX ? INT64_MAX : covered + least * (extents[next] - 1);
    extents[next] = 1;
  }
}

bool threads_keep_apart(const Launch *launch, const IrInst *one, const IrInst *other, bool in_block) {
  Dim3 block = launch->block, grid = launch->grid;
  Solver solver = {launch, {block.x, block.y, block.z, grid.x, grid.y, grid.z, UNBOUNDED}, NULL, 0};
  if (one->space != other->space) return false;
  IrType type = one->space == SPACE_SHARED ? TY_U32 : TY_U64;
  Sum a = add_times(sum_of(&solver, one->src[0], type), constant(one->offset), 1);
  Sum distance = add_times(add_times(sum_of(&solver, other->src[0], type), constant(other->offset), 1), a, -1);
  if (!is_constant(distance) || distance.constant != (int32_t)distance.constant) return false;
  uint32_t merged[BLOCK] = {0};
  for (uint32_t axis = BLOCK; axis < TURN && !in_block; axis++) {
    uint32_t i = 0;
    while (i < BLOCK && (merged[i] || !a.factors[i] || a.factors[axis] != a.factors[i] * solver.sizes[i])) i++;
    if (i < BLOCK) merged[i] = axis;
  }
  int64_t extents[AXES], others[AXES];
  find_extents(&solver, merged, one, extents);
  find_extents(&solver, merged, other, others);
  for (uint32_t axis = 0; axis < AXES; axis++)
    extents[axis] = in_block && axis >= BLOCK && axis < TURN ? 1 : MAX(extents[axis], others[axis]);
  return is_one_to_one(&a, extents,
                       MAX(ir_access_size(one), distance.constant + ir_access_size(other)) - MIN(distance.constant, 0));
}
