// Runs pure instructions on known values. Sums keep blockIdx open. Anything else keeps it open as far as the result
// follows the same rule, and at worst narrows the zone to one block along the axes that it depends on.
#include "ir/evaluate.h"
#include "machine/plan/planner.h"

enum { MOST_SOURCES = 4 };

static int64_t wrapped(uint64_t bits, bool narrow) { return narrow ? (int32_t)bits : (int64_t)bits; }
static uint64_t low_bytes(uint64_t bits, uint32_t size) { return bits & ~0ULL >> (64 - 8 * size); }

Known known_constant(const Planner *planner, int64_t value) { return (Known){planner->shapes->flat, .base = value}; }

Known known_table(Planner *planner, int64_t *values, bool narrow) {
  int64_t first = wrapped((uint64_t)values[0], narrow);
  spend_on_tables(planner, COST_OF_TABLE);
  return (Known){shape_of_values(planner->shapes, values, narrow), .base = first};
}

static Known of_truth(Planner *planner, const Threads *holds) {
  Known *known = RECALL(planner->shapes, Known, TOPIC_TRUTH, (uintptr_t)holds);
  if (known->shape) return *known;
  int64_t values[MOST_THREADS];
  for (uint32_t thread = 0; thread < planner->shapes->length; thread++) values[thread] = -threads_have(holds, thread);
  return *known = known_table(planner, values, true);
}

static Known of_thread(Planner *planner, IrSpecial special) {
  Known *known = RECALL(planner->shapes, Known, TOPIC_SPECIAL, special);
  if (known->shape) return *known;
  int64_t values[MOST_THREADS];
  Dim3 block = planner->launch->block;
  uint32_t index[AXES] = {0};
  for (uint32_t thread = 0; thread < planner->shapes->length; thread++) {
    values[thread] = special == SPECIAL_LANEID   ? thread % WARP_SIZE
                     : special == SPECIAL_WARPID ? thread / WARP_SIZE
                                                 : index[special - SPECIAL_TID_X];
    if (++index[0] == block.x) index[0] = 0, index[1]++;
    if (index[1] == block.y && block.z > 1) index[1] = 0, index[2]++;
  }
  return *known = known_table(planner, values, true);
}

static Known of_special(Planner *planner, IrSpecial special) {
  const Launch *launch = planner->launch;
  uint32_t axis = special % AXES, sizes[] = {launch->block.x, launch->block.y, launch->block.z,
                                             launch->grid.x,  launch->grid.y,  launch->grid.z};
  switch (special) {
  case SPECIAL_TID_X ... SPECIAL_TID_Z:
    return sizes[axis] > 1 ? of_thread(planner, special) : known_constant(planner, 0);
  case SPECIAL_LANEID:
  case SPECIAL_WARPID: return of_thread(planner, special);
  case SPECIAL_NTID_X ... SPECIAL_NTID_Z: return known_constant(planner, sizes[axis]);
  case SPECIAL_NCTAID_X ... SPECIAL_NCTAID_Z: return known_constant(planner, sizes[AXES + axis]);
  case SPECIAL_DYNAMIC_SMEM_SIZE: return known_constant(planner, launch->dynamic_shared_bytes);
  case SPECIAL_CTAID_X ... SPECIAL_CTAID_Z: {
    Known index = known_constant(planner, planner->zone->corner[axis]);
    index.steps[axis] = 1;
    return index;
  }
  default: return (Known){0};
  }
}

Known known_operand(Planner *planner, IrOperand operand) {
  if (operand.kind == OPERAND_IMM) return known_constant(planner, (int64_t)operand.bits);
  if (operand.kind == OPERAND_SPECIAL) return of_special(planner, operand.special);
  if (operand.kind == OPERAND_REG) {
    const Register *reg = &planner->registers[operand.reg];
    return reg->holds ? of_truth(planner, reg->holds) : reg->known;
  }
  const Allocation *variable = kernel_variable(planner->machine, planner->launch->kernel, operand.symbol);
  if (!variable) return (Known){0};
  return known_constant(planner, (int64_t)(variable->start - (variable->kind == MEMORY_SHARED ? SHARED_WINDOW : 0)));
}

const Threads *known_predicate(Planner *planner, IrOperand operand) {
  if (operand.kind == OPERAND_REG) return planner->registers[operand.reg].holds;
  return operand.bits ? planner->shapes->all : planner->shapes->none;
}

bool is_same_in_all_blocks(const Planner *planner, const Known *value) {
  for (uint32_t axis = 0; axis < AXES; axis++)
    if (value->steps[axis] && planner->zone->size[axis] > 1) return false;
  return true;
}

static bool is_constant(const Planner *planner, const Known *value) {
  return value->shape == planner->shapes->flat && is_same_in_all_blocks(planner, value);
}

Extent known_extent(Planner *planner, const Known *value) {
  Extent extent = shape_extent(planner->shapes, value->shape, planner->active);
  extent.least = (int64_t)((uint64_t)extent.least + (uint64_t)value->base);
  return extent;
}

// The first axes are served first, since blocks run along them.
void keep_within(Planner *planner, const Known *value, uint64_t below, uint64_t above) {
  for (uint32_t axis = 0; axis < AXES; axis++) {
    uint32_t *size = &planner->zone->size[axis];
    if (!value->steps[axis] || *size == 1) continue;
    uint64_t *room = value->steps[axis] > 0 ? &above : &below;
    uint64_t step = value->steps[axis] > 0 ? (uint64_t)value->steps[axis] : -(uint64_t)value->steps[axis];
    *size = (uint32_t)MIN(*size - 1, *room / step) + 1;
    *room -= step * (*size - 1);
  }
}

bool unwrap(Planner *planner, Known *value, IrType type) {
  bool narrow = ir_type_size(type) == 4, is_signed = ir_is_signed(type);
  int64_t least = !is_signed ? 0 : narrow ? INT32_MIN : -TAME, greatest = narrow ? least + UINT32_MAX : TAME;
  Extent extent = known_extent(planner, value);
  int64_t low = narrow && !is_signed ? (uint32_t)extent.least : wrapped((uint64_t)extent.least, narrow);
  if (low < least || low > greatest || extent.span > (uint64_t)(greatest - low)) return false;
  value->base = (int64_t)((uint64_t)value->base + (uint64_t)low - (uint64_t)extent.least);
  keep_within(planner, value, (uint64_t)(low - least), (uint64_t)(greatest - low) - extent.span);
  return true;
}

static Known sum(Planner *planner, Known a, int64_t a_times, Known b, int64_t b_times, bool narrow) {
  Known result = {shape_sum(planner->shapes, a.shape, a_times, b.shape, b_times, narrow),
                  .base = wrapped((uint64_t)a.base * (uint64_t)a_times + (uint64_t)b.base * (uint64_t)b_times, narrow)};
  for (uint32_t axis = 0; axis < AXES; axis++)
    result.steps[axis] =
        wrapped((uint64_t)a.steps[axis] * (uint64_t)a_times + (uint64_t)b.steps[axis] * (uint64_t)b_times, narrow);
  return result;
}

static Known scaled(Planner *planner, Known a, int64_t times, bool narrow) {
  return sum(planner, a, times, known_constant(planner, 0), 0, narrow);
}

// Narrows the zone until the two differ by the same in all its blocks.
static void keep_parallel(Planner *planner, const Known *a, const Known *b) {
  for (uint32_t axis = 0; axis < AXES; axis++)
    if (a->steps[axis] != b->steps[axis]) planner->zone->size[axis] = 1;
}

Known known_blend(Planner *planner, const Threads *threads, Known value, Known others, bool narrow) {
  keep_parallel(planner, &value, &others);
  uint64_t gap = (uint64_t)others.base - (uint64_t)value.base;
  if (!gap && value.shape == others.shape) return value;
  Known *blend = RECALL(planner->shapes, Known, TOPIC_BLEND, (uintptr_t)threads, (uintptr_t)value.shape,
                        (uintptr_t)others.shape, gap, narrow);
  if (!blend->shape) {
    int64_t values[MOST_THREADS];
    for (uint32_t thread = 0; thread < planner->shapes->length; thread++)
      values[thread] =
          threads_have(threads, thread) ? value.shape->of[thread] : (int64_t)((uint64_t)others.shape->of[thread] + gap);
    *blend = known_table(planner, values, narrow);
  }
  value.shape = blend->shape;
  value.base = wrapped((uint64_t)value.base + (uint64_t)blend->base, narrow);
  return value;
}

// The active threads whose value is below the limit, which it keeps the same throughout the zone.
static const Threads *threads_below(Planner *planner, const Known *value, int64_t limit) {
  Shapes *shapes = planner->shapes;
  Extent extent = known_extent(planner, value);
  const Threads *below = extent.least >= limit ? shapes->none : planner->active;
  if (extent.least < limit && (uint64_t)(limit - extent.least) <= extent.span) {
    const Threads **found = RECALL(shapes, const Threads *, TOPIC_BELOW, (uintptr_t)value->shape,
                                   (uintptr_t)planner->active, (uint64_t)limit - (uint64_t)value->base);
    if (!*found) {
      LaneMask masks[MOST_WARPS] = {0};
      EACH_THREAD (thread, planner->active)
        masks[thread / WARP_SIZE] |=
            (LaneMask)((int64_t)((uint64_t)value->base + (uint64_t)value->shape->of[thread]) < limit)
            << thread % WARP_SIZE;
      *found = threads_of(shapes, masks);
    }
    below = *found;
  }
  if (is_same_in_all_blocks(planner, value)) return below;
  const Threads *rest = threads_without(shapes, planner->active, below);
  uint64_t level = (uint64_t)limit - (uint64_t)value->base, fall = UINT64_MAX, rise = UINT64_MAX;
  if (rest->count) fall = (uint64_t)shape_extent(shapes, value->shape, rest).least - level;
  if (below->count) {
    extent = shape_extent(shapes, value->shape, below);
    rise = level - 1 - (uint64_t)extent.least - extent.span;
  }
  keep_within(planner, value, fall, rise);
  return below;
}

// Null where the values wrap.
static const Threads *compare(Planner *planner, IrMode mode, IrType type, Known a, Known b) {
  if (!unwrap(planner, &a, type) || !unwrap(planner, &b, type)) return NULL;
  Known difference = sum(planner, a, 1, b, -1, false);
  const Threads *holds = threads_below(planner, &difference, mode != MODE_LT && mode != MODE_GE);
  if (mode <= MODE_NE) holds = threads_without(planner->shapes, holds, threads_below(planner, &difference, 0));
  return mode == MODE_EQ || mode == MODE_LT || mode == MODE_LE
             ? holds
             : threads_without(planner->shapes, planner->active, holds);
}

static Known choose(Planner *planner, const Threads *holds, Known a, Known b, bool narrow) {
  holds = threads_combine(planner->shapes, holds, OP_AND, planner->active);
  return holds == planner->active ? a : !holds->count ? b : known_blend(planner, holds, a, b, narrow);
}

// For the zone's first block alone.
static Known thread_by_thread(Planner *planner, const IrInst *inst, const Known *sources) {
  uint64_t question[2 + 2 * MOST_SOURCES] = {TOPIC_EVALUATE, (uintptr_t)inst}, bits[MOST_SOURCES] = {0};
  uint32_t size = ir_type_size(register_type(planner, inst->dst[0])), sizes[MOST_SOURCES];
  bool is_flat = true;
  for (uint32_t i = 0; i < inst->src_count; i++) {
    sizes[i] = ir_type_size(ir_source_type(inst, i));
    question[2 + 2 * i] = bits[i] = low_bytes((uint64_t)sources[i].base, sizes[i]);
    question[3 + 2 * i] = (uintptr_t)sources[i].shape;
    is_flat &= sources[i].shape == planner->shapes->flat;
  }
  if (is_flat) return known_constant(planner, wrapped(low_bytes(ir_evaluate(inst, bits), size), size < 8));
  Known *result = shapes_recall(planner->shapes, question, COUNT_OF(question), sizeof *result);
  if (result->shape) return *result;
  spend_on_tables(planner, COST_OF_EVALUATING);
  int64_t values[MOST_THREADS];
  for (uint32_t thread = 0; thread < planner->shapes->length; thread++) {
    for (uint32_t i = 0; i < inst->src_count; i++)
      bits[i] = low_bytes((uint64_t)sources[i].base + (uint64_t)sources[i].shape->of[thread], sizes[i]);
    values[thread] = (int64_t)low_bytes(ir_evaluate(inst, bits), size);
  }
  return *result = known_table(planner, values, size < 8);
}

// What becomes of whole periods that are added to the first source.
static int64_t after_periods(const IrInst *inst, int64_t constant, int64_t period, int64_t whole) {
  switch (inst->op) {
  case OP_REM: return 0;
  case OP_AND: return constant < 0 ? whole : 0;
  case OP_OR: return constant < 0 ? 0 : whole;
  case OP_XOR: return constant < 0 ? -whole : whole;
  default: return whole / period;
  }
}

// Bitwise work with a constant leaves alone the bits below its lowest, so it is a sum while only those vary.
static Known on_high_bits(Planner *planner, const IrInst *inst, Known a, uint64_t constant) {
  uint64_t low = (constant & -constant) - 1;
  Extent extent = known_extent(planner, &a);
  uint64_t first = (uint64_t)extent.least, phase = first & low;
  if (extent.span > low - phase) return (Known){0};
  keep_within(planner, &a, phase, low - phase - extent.span);
  if (inst->op == OP_AND) return known_constant(planner, (int64_t)(first & constant));
  a.base = (int64_t)((uint64_t)a.base + (inst->op == OP_OR ? first | constant : first ^ constant) - first);
  return a;
}

// A division by a constant, or bitwise work with one, repeats with a period. So it can keep blockIdx open where blocks
// are whole periods apart, or all lie within one.
static Known periodic(Planner *planner, const IrInst *inst, const Known *sources) {
  bool narrow = ir_type_size(inst->type) == 4, is_bitwise = inst->op >= OP_AND && inst->op <= OP_XOR;
  int64_t constant = wrapped((uint64_t)sources[1].base, narrow), period = constant;
  if (inst->op == OP_SHR) period = (uint64_t)constant < 31 ? (int64_t)1 << constant : 0;
  if (is_bitwise && constant == (int32_t)constant)
    period = (int64_t)2 << (63 - __builtin_clzll((uint64_t)(constant < 0 ? ~constant : constant) | 1));
  Known a = sources[0], within = {0}; // the steps that are no whole periods
  if (period <= 0 || period > INT32_MAX || constant != (int32_t)constant) return (Known){0};
  if (!is_bitwise && (!unwrap(planner, &a, inst->type) || known_extent(planner, &a).least < 0)) return (Known){0};
  Extent extent = known_extent(planner, &a);
  if (!is_bitwise) keep_within(planner, &a, (uint64_t)extent.least, UINT64_MAX);
  for (uint32_t axis = 0; axis < AXES; axis++) within.steps[axis] = a.steps[axis] % period ? a.steps[axis] : 0;
  Known sum_form = is_bitwise && !is_same_in_all_blocks(planner, &within)
                       ? on_high_bits(planner, inst, a, (uint64_t)constant)
                       : (Known){0};
  if (sum_form.shape) return sum_form;
  uint64_t phase = (uint64_t)extent.least % (uint64_t)period, whole = (uint64_t)extent.least - phase;
  bool stays = extent.span < (uint64_t)period - phase && !is_bitwise;
  keep_within(planner, &within, stays ? phase : 0, stays ? (uint64_t)period - phase - extent.span - 1 : 0);
  a.base = (int64_t)((uint64_t)a.base - whole);
  Known result = !stays               ? thread_by_thread(planner, inst, (Known[]){a, sources[1]})
                 : inst->op == OP_REM ? a
                                      : known_constant(planner, 0);
  result.base =
      wrapped((uint64_t)result.base + (uint64_t)after_periods(inst, constant, period, (int64_t)whole), narrow);
  for (uint32_t axis = 0; axis < AXES; axis++)
    result.steps[axis] = after_periods(inst, constant, period, a.steps[axis] - within.steps[axis]) +
                         (inst->op == OP_REM ? within.steps[axis] : 0);
  return result;
}

static Known product(Planner *planner, const IrInst *inst, Known a, Known b, bool narrow) {
  if (inst->mods & MOD_WIDE && !(unwrap(planner, &a, inst->type) && unwrap(planner, &b, inst->type))) return (Known){0};
  if (is_constant(planner, &a)) return scaled(planner, b, a.base, narrow);
  if (b.shape != planner->shapes->flat) return (Known){0};
  keep_within(planner, &b, 0, 0);
  return scaled(planner, a, b.base, narrow);
}

// Nothing where the instruction has no rule that keeps blockIdx open.
static Known by_rule(Planner *planner, const IrInst *inst, Known *sources, uint32_t size) {
  Known a = sources[0], b = sources[1];
  bool narrow = size == 4;
  switch (inst->op) {
  case OP_ADD: return sum(planner, a, 1, b, 1, narrow);
  case OP_SUB: return sum(planner, a, 1, b, -1, narrow);
  case OP_NEG: return scaled(planner, a, -1, narrow);
  case OP_NOT: return sum(planner, a, -1, known_constant(planner, -1), 1, narrow);
  case OP_MUL: return product(planner, inst, a, b, narrow);
  case OP_MAD: a = product(planner, inst, a, b, narrow); return a.shape ? sum(planner, a, 1, sources[2], 1, narrow) : a;
  case OP_SHL:
    return is_constant(planner, &b) && (uint32_t)b.base < 8 * size
               ? scaled(planner, a, (int64_t)(1ULL << (uint32_t)b.base), narrow)
               : (Known){0};
  case OP_MIN:
  case OP_MAX: {
    const Threads *holds = compare(planner, inst->op == OP_MIN ? MODE_LE : MODE_GE, inst->type, a, b);
    return holds ? choose(planner, holds, a, b, narrow) : (Known){0};
  }
  case OP_CVT:
    if (ir_is_float(inst->from) || ir_type_size(inst->from) < 4) return (Known){0};
    return ir_type_size(inst->from) >= size || unwrap(planner, &a, inst->from) ? a : (Known){0};
  case OP_DIV:
  case OP_REM:
  case OP_SHR:
  case OP_AND:
  case OP_OR:
  case OP_XOR: return is_constant(planner, &b) ? periodic(planner, inst, sources) : (Known){0};
  default: return (Known){0};
  }
}

static const Threads *of_logic(Planner *planner, const IrInst *inst) {
  const Threads *a = known_predicate(planner, inst->src[0]);
  const Threads *b = inst->op == OP_NOT   ? planner->shapes->all
                     : inst->op == OP_MOV ? planner->shapes->none
                                          : known_predicate(planner, inst->src[1]);
  if (!a || !b || inst->op == OP_SELP) return NULL;
  return threads_combine(planner->shapes, a, inst->op == OP_AND || inst->op == OP_OR ? inst->op : OP_XOR, b);
}

static bool is_plain_integer(const IrInst *inst) {
  return !ir_is_float(inst->type) && ir_type_size(inst->type) >= 4 && !(inst->mods & (MOD_HI | MOD_SAT));
}

static Known of_sources(Planner *planner, const IrInst *inst, Known *sources, uint32_t size) {
  if (inst->op == OP_SELP)
    return choose(planner, known_predicate(planner, inst->src[2]), sources[0], sources[1], size < 8);
  if (inst->op == OP_MOV || inst->op == OP_CVTA) {
    if (inst->op == OP_CVTA && inst->space == SPACE_SHARED && size == 8)
      sources[0].base = (int64_t)((uint64_t)sources[0].base + (inst->mods & MOD_TO ? -SHARED_WINDOW : SHARED_WINDOW));
    return sources[0];
  }
  if (is_plain_integer(inst) && ir_type_size(inst->type) << !!(inst->mods & MOD_WIDE) == size) {
    Known result = by_rule(planner, inst, sources, size);
    if (result.shape) return result;
  }
  for (uint32_t i = 0; i < inst->src_count; i++) {
    if (ir_is_float(inst->type) && !is_same_in_all_blocks(planner, &sources[i])) return (Known){0};
    keep_within(planner, &sources[i], 0, 0);
  }
  return thread_by_thread(planner, inst, sources);
}

bool evaluate_known(Planner *planner, const IrInst *inst) {
  if (inst->dst_count != 1 || inst->src_count > MOST_SOURCES || inst->op == OP_UNPACK) return false;
  Register *result = &planner->registers[inst->dst[0]];
  if (inst->type == TY_PRED) return (result->holds = of_logic(planner, inst));
  Known sources[MOST_SOURCES] = {0};
  for (uint32_t i = 0; i < inst->src_count; i++) {
    if (ir_source_type(inst, i) == TY_PRED) {
      if (!known_predicate(planner, inst->src[i])) return false;
      continue;
    }
    sources[i] = known_operand(planner, inst->src[i]);
    if (!sources[i].shape) return false;
    // A register that is narrower than its instruction reads it is extended with zeros.
    if (inst->src[i].kind == OPERAND_REG && ir_type_size(ir_source_type(inst, i)) == 8 &&
        ir_type_size(register_type(planner, inst->src[i].reg)) < 8 && !unwrap(planner, &sources[i], TY_U32))
      return false;
  }
  if (inst->op != OP_SETP) {
    result->known = of_sources(planner, inst, sources, ir_type_size(register_type(planner, inst->dst[0])));
    return result->known.shape;
  }
  // Equality has no sign, and small negative numbers are commoner than huge ones.
  IrType type = inst->mode > MODE_NE ? inst->type : ir_type_size(inst->type) == 4 ? TY_S32 : TY_S64;
  if (is_plain_integer(inst)) result->holds = compare(planner, inst->mode, type, sources[0], sources[1]);
  if (result->holds) return true;
  for (uint32_t i = 0; i < inst->src_count; i++) keep_within(planner, &sources[i], 0, 0);
  Known truth = scaled(planner, thread_by_thread(planner, inst, sources), -1, false);
  result->holds = threads_below(planner, &truth, 0);
  return true;
}
