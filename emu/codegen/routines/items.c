// Takes one quad through a routine's items.
#include "codegen/routines/writer.h"

// ---- Registers

// Takes the register's halves from the stack, the last on top.
static void set_register(Writer *writer, IrReg reg) {
  Generator *g = writer->g;
  Value *value = &g->values[reg];
  if (!value->in_strip && !value->bases) VEC_PUSH(g->arena, writer->quad->present, reg);
  for (uint32_t half = halves_of(g, reg); half--;) {
    if (!value->in_strip) value->vectors[half] = take_local(g, (Pool)V128);
    set(g, value->vectors[half]);
  }
  value->in_strip = true;
  g->lanes.patterns[reg].form = FORM_VARYING;
}

void forget_registers(Writer *writer) {
  Generator *g = writer->g;
  while (writer->quad->present.count) {
    IrReg reg = VEC_POP(writer->quad->present);
    for (uint32_t half = 0; g->values[reg].in_strip && half < halves_of(g, reg); half++)
      give_local(g, g->values[reg].vectors[half]);
    g->values[reg] = (Value){0};
  }
}

static void take_over(void *self, IrReg reg) {
  Writer *writer = self;
  Generator *g = writer->g;
  if (g->values[reg].in_strip || g->values[reg].bases) return;
  Spot slot = in_slot(writer, reg);
  for (g->at.half = 0; g->at.half < halves_of(g, reg); g->at.half++) push_from(writer, slot);
  g->at.half = 0;
  set_register(writer, reg);
}

// Of two values on the stack, the first in the lanes of the mask in a local.
static void blend(Generator *g, uint32_t mask, bool wide) {
  get(g, mask);
  if (wide) widen(g, true);
  choose(g);
}

// Where `mask` is not 0, it is a local, and other lanes store what is there already.
static void store_to(Writer *writer, Spot spot, IrOperand value, IrType type, uint32_t mask) {
  Generator *g = writer->g;
  for (g->at.half = 0; g->at.half <= (spot.size == 8 && writer->lanes > 1); g->at.half++) {
    push(g, value, type);
    if (mask) push_from(writer, spot), blend(g, mask, spot.size == 8);
    pop_to(writer, spot);
  }
  g->at.half = 0;
  writer->unpinned_loads = 0;
}

static void keep_if_needed(void *self, IrReg reg) {
  Writer *writer = self;
  if (writer->repertoire->is_kept[reg] && writer->g->uses.of[reg].last > writer->variant->routine->end &&
      writer->last_setters[reg] == writer->item)
    store_to(writer, in_slot(writer, reg), ir_reg(reg), type_of(writer->g, reg), 0);
}

// ---- Items

static void push_lane_by_lane(const Writer *writer, IrReg reg) {
  Generator *g = writer->g;
  const IrInst *inst = g->inst;
  Place places[4] = {0};
  for (uint32_t i = 0; i < inst->src_count; i++) {
    IrType type = bits_of(ir_source_type(inst, i));
    places[i] = (Place){.at = scratch_room(g, ROOM_SLOT_32), .width = (uint8_t)width_of(type)};
    store_quad(g, inst->src[i], type, LOCAL_FRAME, places[i].at, 0);
  }
  uint32_t results = scratch_room(g, ROOM_SLOT_32), lane = scratch_local(g, (Pool)I32),
           size = width_of(type_of(g, reg));
  i32(g, writer->lanes - 1);
  set(g, lane);
  Label again = begin(g, LOOP);
  push_lane_address(g, lane, size);
  g->at = (Cursor){.places = places, .lane = lane};
  if (type_of(g, reg) == TY_PRED) i32(g, 0);
  emit_scalar(g);
  if (type_of(g, reg) == TY_PRED) op(g, I32_SUB);
  memory(g, wasm_opcode(DO_STORE, result_shape(g), false), results);
  get(g, lane);
  get(g, lane);
  i32(g, 1);
  op(g, I32_SUB);
  set(g, lane);
  branch(g, BR_IF, again);
  end(g);
  g->at = (Cursor){.vector = true};
  for (uint32_t half = 0; half < size / 4; half++) {
    get(g, LOCAL_FRAME);
    memory(g, V128_LOAD, results + 16 * half);
  }
}

static void compute(Writer *writer) {
  Generator *g = writer->g;
  const IrInst *inst = g->inst;
  bool in_vectors = is_possible(g, true);
  for (uint32_t i = 0; i < inst->dst_count; i++) {
    for (uint32_t half = 0; in_vectors && half < halves_of(g, inst->dst[i]); half++) {
      g->at = (Cursor){.vector = true, .half = half, .result = i};
      emit_arithmetic(g);
    }
    if (!in_vectors) push_lane_by_lane(writer, inst->dst[i]);
    set_register(writer, inst->dst[i]);
  }
  g->at = (Cursor){.vector = true};
  if (writer->unpinned_loads < LOADS_BEFORE_PIN) return;
  get(g, LOCAL_FRAME);
  get(g, g->values[inst->dst[0]].vectors[0]);
  memory(g, V128_STORE, writer->nowhere);
  writer->unpinned_loads = 0;
}

static void push_or_all(Generator *g, IrReg predicate) {
  predicate ? push(g, ir_reg(predicate), TY_PRED) : push_constant(g, I32, UINT32_MAX);
}

// Every source goes on the stack before any phi is written.
static void take_edge(Writer *writer, const Item *item) {
  Generator *g = writer->g;
  Edge edge = edge_of(writer->repertoire, item);
  Indexes targets = {0};
  uint32_t takers = 0;
  if (edge.sets || edge.joins) {
    push_or_all(g, edge.from);
    if (edge.test) push_or_all(g, edge.test), op(g, item->index ? V128_ANDNOT : V128_AND);
    takers = keep(g, I32);
    if (edge.sets && edge.joins) push_or_all(g, edge.sets), op(g, V128_OR);
    edge.sets ? set_register(writer, edge.sets) : op(g, DROP);
  }
  EACH_COMPUTED_PHI (phi, writer->repertoire, edge.to) {
    IrType type = type_of(g, phi->dst[0]);
    for (g->at.half = 0; g->at.half < halves_of(g, phi->dst[0]); g->at.half++) {
      push(g, phi->src[edge.index], type);
      if (edge.joins) push(g, ir_reg(phi->dst[0]), type), blend(g, takers, width_of(type) == 8);
    }
    g->at.half = 0;
    VEC_PUSH(g->arena, targets, phi->dst[0]);
  }
  while (targets.count) set_register(writer, VEC_POP(targets));
}

static void load(Writer *writer, const Item *item) {
  Generator *g = writer->g;
  uint32_t size = ir_type_size(item->type), register_size = ir_type_size(type_of(g, item->source));
  // What several threads read is not written meanwhile, or the plan would have found a race.
  uint32_t *broadcast = &writer->broadcasts[item - writer->variant->routine->items];
  for (uint32_t half = 0; half < halves_of(g, item->source); half++) {
    g->at.half = size == 8 ? half : 0;
    *broadcast ? get(g, *broadcast) : push_from(writer, in_stream(writer, item));
    if (!*broadcast && !writer->variant->strides[item->index]) tee(g, *broadcast = take_local(g, (Pool)V128));
    g->at.half = half;
    extend_loaded(g, item->type, register_size);
    if (size < 8 && register_size == 8) widen(g, ir_is_signed(item->type));
  }
  g->at.half = 0;
  set_register(writer, item->source);
  writer->unpinned_loads++;
}

static void store(Writer *writer, const Item *item) {
  Spot spot = in_stream(writer, item);
  if (item->kind == ITEM_RECORD) return store_to(writer, spot, ir_reg(item->source), TY_PRED, 0);
  IrReg mask = item->kind == ITEM_STORE ? 0 : mask_of(writer->repertoire, item->inst->block);
  store_to(writer, spot, item->kind == ITEM_MASKED_CLEAR ? ir_imm(0) : item->inst->src[item->source],
           bits_of(item->type), mask ? writer->g->values[mask].vectors[0] : 0);
}

static void take_given(Writer *writer, const Item *item) {
  Generator *g = writer->g;
  IrReg reg = item->source;
  IrType type = type_of(g, reg);
  if (!item->varies && type != TY_PRED) {
    if (!g->values[reg].in_strip && !g->values[reg].bases) VEC_PUSH(g->arena, writer->quad->present, reg);
    g->values[reg].bases = &writer->givens[item->index];
    g->lanes.patterns[reg].form = FORM_LINEAR;
    return;
  }
  job_field(g, I32_LOAD, given_at(writer->variant->routine, item->index) + offsetof(Given, table));
  Spot table = in_array(writer, 0, 8);
  for (g->at.half = 0; g->at.half < 2; g->at.half++) {
    push_from(writer, table);
    if (width_of(type) == 4 && !g->at.half) continue;
    if (width_of(type) == 4) wasm_shuffle(&g->code, 0, 2, 4, 6);
    get(g, writer->givens[item->index]);
    operate(g, DO_SPLAT, shape_of(type));
    operate(g, DO_ADD, width_of(type) == 8 ? I64 : I32);
  }
  g->at.half = 0;
  set_register(writer, reg);
}

void emit_items(Writer *writer, const Item *first, const Item *end_item) {
  Generator *g = writer->g;
  writer->unpinned_loads = 0;
  for (const Item *item = first; item < end_item; item++) {
    ScratchMark mark = scratch_mark(g);
    g->inst = item->inst;
    g->at = (Cursor){.vector = true};
    writer->item = item;
    each_source(writer->repertoire, item, take_over, writer);
    switch (item->kind) {
    case ITEM_COMPUTE: compute(writer); break;
    case ITEM_EDGE: take_edge(writer, item); break;
    case ITEM_GIVEN: take_given(writer, item); break;
    case ITEM_LOAD: load(writer, item); break;
    default: store(writer, item);
    }
    each_result(writer->repertoire, item, keep_if_needed, writer);
    release_scratch(g, mark);
  }
  g->at = (Cursor){0};
}
