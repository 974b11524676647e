// Plans loads, stores, atomics and shuffles: where they go, and that they stay within bounds.
#include "machine/access.h"
#include "machine/plan/planner.h"
#include "machine/warp.h"
#include <string.h>

// Finds the allocation, and narrows the zone to the blocks whose threads are all inside it.
static bool locate(Planner *planner, Visit *visit) {
  const IrInst *inst = visit->inst;
  Known *at = &visit->offset;
  *at = known_operand(planner, inst->src[0]);
  bool is_short = inst->space == SPACE_SHARED;
  if (!at->shape ||
      (!is_short && inst->src[0].kind == OPERAND_REG && ir_type_size(register_type(planner, inst->src[0].reg)) < 8))
    return false;
  at->base = (int64_t)((uint64_t)at->base + (uint64_t)inst->offset);
  if (is_short && !unwrap(planner, at, TY_U32)) return false;
  if (is_short) at->base += (int64_t)SHARED_WINDOW;
  Extent extent = known_extent(planner, at);
  static const Warp any_warp;
  uint32_t size = ir_access_size(inst);
  Allocation *allocation = visit->allocation = allocation_seen_by(planner->machine, &any_warp, (Pointer)extent.least);
  Fault fault = {.at = {&any_warp, .inst = inst},
                 .access = ir_access_kind(inst),
                 .pointer = (Pointer)extent.least,
                 .size = size,
                 .allocation = allocation};
  if (access_is_faulty(&fault) || allocation->kind == MEMORY_LOCAL || extent.bits % size) return false;
  uint64_t below = fault.pointer - allocation->start, room = allocation->size - size - below;
  if (extent.span > room) return false;
  at->base = (int64_t)((uint64_t)at->base - allocation->start);
  if (at->base < -TAME || at->base > TAME) return false; // thread 0 is idle, and its address far off
  for (uint32_t axis = 0; axis < AXES; axis++)
    if (at->steps[axis] && (at->steps[axis] % size || allocation->kind >= MEMORY_PARAMETER))
      planner->zone->size[axis] = 1;
  keep_within(planner, at, below, room - extent.span);
  return true;
}

// A structure's padding is unset, and does no harm.
static bool parameter_is_set(Planner *planner, const Visit *visit) {
  Extent extent = known_extent(planner, &visit->offset);
  for (uint64_t i = 0; visit->allocation->unset && i < extent.span + ir_access_size(visit->inst); i++)
    if (visit->allocation->unset[(uint64_t)extent.least + i]) return false;
  return true;
}

static bool read_parameter(Planner *planner, const Visit *visit) {
  const IrInst *inst = visit->inst;
  uint32_t size = ir_type_size(inst->type), spare = 64 - 8 * size;
  for (uint32_t i = 0; i < inst->dst_count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, visit->allocation->bytes + visit->offset.base + (size_t)i * size, size);
    if (ir_is_signed(inst->type)) bits = (uint64_t)((int64_t)(bits << spare) >> spare);
    if (ir_type_size(register_type(planner, inst->dst[i])) == 2) bits = (uint16_t)bits;
    assign(planner, inst->dst[i])->known = known_constant(planner, (int64_t)bits);
  }
  return true;
}

// An array in the workspace with an element for each thread.
static Known own_elements(Planner *planner, uint32_t place, uint32_t size) {
  Known *own = RECALL(planner->shapes, Known, TOPIC_ELEMENTS, size);
  if (!own->shape) {
    int64_t values[MOST_THREADS];
    for (uint32_t thread = 0; thread < planner->shapes->length; thread++) values[thread] = (int64_t)thread * size;
    *own = known_table(planner, values, true);
  }
  return (Known){own->shape, .base = place};
}

uint32_t plan_record(Planner *planner, IrReg predicate) {
  uint32_t place = ROUND_UP(planner->private_bytes, 16);
  planner->private_bytes = place + planner->shapes->length;
  draft_access(planner, (Item){.kind = ITEM_RECORD, .type = TY_B8, .is_private = true, .source = predicate}, ir_imm(0),
               own_elements(planner, place, 1));
  return place;
}

// Leaves each active thread's src[source] where other threads can read it, and returns that place.
static uint32_t exchange(Planner *planner, const IrInst *inst, uint32_t source) {
  uint32_t place = planner->exchanges++ % 2 * EXCHANGE_BYTES;
  draft_access(planner, (Item){{inst}, ITEM_STORE, inst->type, .is_private = true, .source = source}, ir_imm(0),
               own_elements(planner, place, ir_type_size(inst->type)));
  draft_end(planner);
  return place;
}

// Warps take turns between barriers, so several atomics there would interleave in another order than the plan's.
static bool plan_atomic(Planner *planner, const Visit *visit) {
  const IrInst *inst = visit->inst;
  bool commutes = inst->mode == MODE_ADD && !ir_is_float(inst->type) && ir_type_size(inst->type) == 4;
  planner->atomics_commute &= commutes;
  planner->atomics++;
  planner->plan->has_atomics = true;
  bool is_alone = planner->atomics == 1 && planner->zone->instructions < PATH_TURN;
  if (!(planner->atomics_commute || is_alone) || (inst->scope == SCOPE_CTA && visit->allocation->kind != MEMORY_SHARED))
    return false;
  uint32_t mask = visit->is_uncertain ? plan_record(planner, mask_of(&planner->kept->repertoire, inst->block)) : 0;
  add_atomic_job(planner, exchange(planner, inst, 1), mask);
  return true;
}

// `origin` is where the allocation's first byte lies, or its definedness.
static void draft_elements(Planner *planner, const Visit *visit, ItemKind kind, uintptr_t origin) {
  const IrInst *inst = visit->inst;
  Known at = visit->offset;
  at.base += (uint32_t)origin - inst->offset;
  uint32_t size = ir_type_size(inst->type), count = ir_access_size(inst) / size;
  for (uint32_t i = 0; i < count; i++) {
    Item item = {{inst},
                 kind,
                 inst->type,
                 {visit->allocation->kind == MEMORY_SHARED},
                 .displacement = (int32_t)(inst->offset + (int64_t)i * size),
                 .source = kind == ITEM_LOAD ? inst->dst[i] : 1 + i};
    if (kind != ITEM_LOAD || planner->kept->feeds[inst->dst[i]]) draft_access(planner, item, inst->src[0], at);
  }
}

static void note_ghost(LaunchPlan *plan, const Visit *visit) {
  VEC_EACH (ghost, plan->ghosts)
    if (ghost->allocation == visit->allocation) return;
  VEC_PUSH(&plan->arena, plan->ghosts, contact_of(visit));
}

bool plan_access(Planner *planner, const IrInst *inst) {
  Visit visit = {inst,
                 planner->active,
                 .site = planner->site,
                 .barriers = planner->barriers,
                 .fork = planner->zone->visits.items[planner->entry].fork,
                 .is_uncertain = is_uncertain(planner)};
  if (!locate(planner, &visit) || inst->offset != (int64_t)((uint64_t)inst->offset << 34) >> 34) return false;
  const Allocation *allocation = visit.allocation;
  bool is_shared = allocation->kind == MEMORY_SHARED;
  if (inst->order > (inst->op == OP_RED ? ORDER_RELAXED : is_shared ? ORDER_VOLATILE : ORDER_WEAK)) return false;
  for (uint32_t i = 0; i < inst->dst_count; i++) assign(planner, inst->dst[i]);
  if (allocation->kind == MEMORY_PARAMETER) {
    if (inst->op != OP_LD || !parameter_is_set(planner, &visit)) return false;
    if (visit.offset.shape == planner->shapes->flat) return read_parameter(planner, &visit);
  }
  if (inst->mods & MOD_GHOST && !is_shared) note_ghost(planner->plan, &visit);
  if (inst->mods & MOD_GHOST) return true;
  visit.marks_set = visit.is_uncertain && inst->op == OP_ST && allocation->unset &&
                    !allocation_is_set_below(planner->machine, visit.allocation, allocation->size);
  if (allocation->kind != MEMORY_PARAMETER) VEC_PUSH(&planner->plan->arena, planner->zone->visits, visit);
  if (is_shared) VEC_PUSH(&planner->scratch, planner->shared_accesses, interval_access(&visit, allocation->offset));
  if (inst->op == OP_RED) return plan_atomic(planner, &visit);
  ItemKind kind = inst->op == OP_LD ? ITEM_LOAD : visit.is_uncertain ? ITEM_MASKED_STORE : ITEM_STORE;
  draft_elements(planner, &visit, kind, is_shared ? SHARED_AT + allocation->offset : (uintptr_t)allocation->bytes);
  if (visit.marks_set) draft_elements(planner, &visit, ITEM_MASKED_CLEAR, (uintptr_t)allocation->unset);
  return true;
}

bool plan_subscript(Planner *planner, const IrInst *inst) {
  Known index = known_operand(planner, inst->src[0]);
  if (!index.shape || !unwrap(planner, &index, ir_type_size(inst->type) == 8 ? TY_U64 : TY_U32)) return false;
  Extent extent = known_extent(planner, &index);
  uint64_t greatest = (uint64_t)extent.least + extent.span;
  if (greatest >= (uint64_t)inst->offset) return false;
  keep_within(planner, &index, (uint64_t)extent.least, (uint64_t)inst->offset - 1 - greatest);
  return true;
}

typedef struct Shuffle {
  bool is_found;
  Known sources; // where each thread reads; nothing if lanes and masks do not match
  const Threads *inside;
} Shuffle;

static uint32_t bits_in(const Known *value, uint32_t thread) {
  return (uint32_t)(value->base + value->shape->of[thread]);
}

static void find_shuffle(Planner *planner, IrMode mode, const Known *operands, Shuffle *shuffle) {
  int64_t sources[MOST_THREADS] = {0};
  LaneMask inside[MOST_WARPS] = {0};
  shuffle->is_found = true;
  EACH_THREAD (thread, planner->active) {
    uint32_t warp = thread / WARP_SIZE, lane = thread % WARP_SIZE;
    int from = shuffle_source(mode, (int)lane, (int)bits_in(&operands[0], thread), (int)bits_in(&operands[1], thread));
    inside[warp] |= (LaneMask)(from >= 0) << lane;
    uint32_t source = from < 0 ? thread : warp * WARP_SIZE + (uint32_t)from;
    if (bits_in(&operands[2], thread) != planner->active->of[warp] || !threads_have(planner->active, source)) return;
    sources[thread] = (int64_t)source * 4;
  }
  shuffle->sources = known_table(planner, sources, true);
  shuffle->inside = threads_of(planner->shapes, inside);
}

bool plan_shuffle(Planner *planner, const IrInst *inst) {
  Known operands[3];
  uint64_t question[3 + 2 * COUNT_OF(operands)] = {TOPIC_SHUFFLE, inst->mode, (uintptr_t)planner->active};
  for (uint32_t i = 0; i < COUNT_OF(operands); i++) {
    operands[i] = known_operand(planner, inst->src[1 + i]);
    if (!operands[i].shape) return false;
    keep_within(planner, &operands[i], 0, 0);
    question[3 + 2 * i] = (uint64_t)operands[i].base;
    question[4 + 2 * i] = (uintptr_t)operands[i].shape;
  }
  Shuffle *shuffle = shapes_recall(planner->shapes, question, COUNT_OF(question), sizeof *shuffle);
  if (!shuffle->is_found) find_shuffle(planner, inst->mode, operands, shuffle);
  if (!shuffle->sources.shape) return false;
  Known sources = shuffle->sources;
  sources.base += exchange(planner, inst, 0);
  assign(planner, inst->dst[0]);
  if (inst->dst_count > 1) assign(planner, inst->dst[1])->holds = shuffle->inside;
  draft_access(planner, (Item){{inst}, ITEM_LOAD, inst->type, .is_private = true, .source = inst->dst[0]}, ir_imm(0),
               sources);
  return true;
}
