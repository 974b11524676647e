// The code for planned launches (machine/plan/routine.h): one function, which runs a block's list of jobs.
//
// Each variant is a loop over groups of threads, and takes each quad of a group through all its items in registers.
#include "codegen/generator.h"
#include "machine/plan/routine.h"
#include <string.h>

enum {
  LOCAL_JOB = LOCAL_PATH,
  MOST_QUADS = WIDEST_GROUP / QUAD_LANES,
  // V8 puts arithmetic off until a store needs it, so a long chain would have all its loads spill. A store to nowhere
  // after so many prevents that.
  LOADS_BEFORE_PIN = 8,
  FEW_VALUES = 2, // that each quad can keep in registers while the others have their turn
};

// What one quad of a group has in its registers.
typedef struct Registers {
  Value *values;
  Pattern *patterns;
  Indexes present;
} Registers;

typedef struct Writer {
  Generator *g;
  const Repertoire *repertoire;
  uint32_t *slots; // by register: where in the workspace it is kept, once it is
  uint32_t threads, nowhere;

  // For the variant in hand.
  const Variant *variant;
  uint32_t *last_setters;                                  // by register: 1 + the index of an item
  uint32_t pointers[MOST_STREAMS], advances[MOST_STREAMS]; // locals
  int32_t lowest[MOST_STREAMS];                            // the displacement that each pointer has in it
  uint32_t *givens;                                        // locals
  uint32_t thread;                                         // a local: the group's first, times four
  uint32_t *broadcasts; // by item: a local with what it has loaded for all the quads, or 0
  Registers quads[MOST_QUADS], *quad;
  bool *is_live; // by register, while looking for narrows
  uint32_t live;
  uint32_t first_lane, lanes, unpinned_loads;
} Writer;

// Where a quad's lanes lie: from `displacement` on, past the address in a local.
typedef struct Spot {
  uint32_t pointer;
  int64_t displacement, stride;
  uint32_t size;
} Spot;

static uint32_t halves_of(const Generator *g, IrReg reg) { return width_of(type_of(g, reg)) / 4; }

static void move_lane(Generator *g, Opcode first_opcode, Spot spot, uint32_t lane) {
  uint32_t log_size = (uint32_t)__builtin_ctz(spot.size);
  memory(g, first_opcode + log_size, (size_t)(spot.displacement + spot.stride * lane));
  wasm_byte(&g->code, (uint8_t)(spot.size == 8 ? lane % 2 : lane * 4 >> log_size));
}

// The cursor's half, for 64-bit lanes. Narrow ones are extended with zeros.
static void push_from(const Writer *writer, Spot spot) {
  Generator *g = writer->g;
  uint32_t first = 2 * g->at.half, count = MIN(writer->lanes, spot.size == 8 ? 2 : QUAD_LANES);
  get(g, spot.pointer);
  if (spot.size >= 4 && (count == 1 || !spot.stride))
    return memory(g, V128_LOAD32_SPLAT + (spot.size == 8), (size_t)spot.displacement);
  if (spot.stride == spot.size && count > 1) {
    memory(g,
           spot.size == 1   ? V128_LOAD32_ZERO
           : spot.size == 2 ? V128_LOAD64_ZERO
                            : V128_LOAD,
           (size_t)(spot.displacement + spot.stride * first));
    if (spot.size == 1) op(g, I16X8_EXTEND_LOW_I8X16_U);
    if (spot.size < 4) op(g, I32X4_EXTEND_LOW_I16X8_U);
    return;
  }
  for (uint32_t i = 1; i < count; i++) get(g, spot.pointer);
  if (spot.size >= 4) memory(g, V128_LOAD32_ZERO + (spot.size == 8), (size_t)(spot.displacement + spot.stride * first));
  if (spot.size < 4) push_constant(g, I32, 0);
  for (uint32_t i = spot.size >= 4; i < count; i++) move_lane(g, V128_LOAD8_LANE, spot, first + i);
}

static void store_to(const Writer *writer, Spot spot, IrOperand value, IrType type) {
  Generator *g = writer->g;
  uint32_t count = MIN(writer->lanes, spot.size == 8 ? 2 : QUAD_LANES);
  for (g->at.half = 0; g->at.half * count < writer->lanes; g->at.half++) {
    get(g, spot.pointer);
    push(g, value, type);
    if (spot.size >= 4 && spot.stride == spot.size && count > 1) {
      memory(g, V128_STORE, (size_t)(spot.displacement + spot.stride * 2 * g->at.half));
      continue;
    }
    uint32_t vector = keep(g, I32);
    for (uint32_t i = 0; i < count; i++) {
      if (i) get(g, spot.pointer), get(g, vector);
      move_lane(g, V128_STORE8_LANE, spot, 2 * g->at.half + i);
    }
  }
  g->at.half = 0;
}

static Spot in_stream(const Writer *writer, const Item *item) {
  int64_t stride = writer->variant->strides[item->index];
  return (Spot){writer->pointers[item->index],
                (int64_t)item->displacement - writer->lowest[item->index] + stride * writer->first_lane, stride,
                ir_type_size(item->type)};
}

// In an array with an element for each thread, whose address is on the stack.
static Spot in_array(const Writer *writer, uint32_t displacement, uint32_t size) {
  Generator *g = writer->g;
  for (uint32_t i = 0; i < size / 4; i++) {
    get(g, writer->thread);
    op(g, I32_ADD);
  }
  uint32_t pointer = scratch_local(g, (Pool)I32);
  set(g, pointer);
  return (Spot){pointer, displacement + size * writer->first_lane, size, size};
}

static Spot in_slot(const Writer *writer, IrReg reg) {
  uint32_t size = width_of(type_of(writer->g, reg));
  if (!writer->slots[reg]) writer->slots[reg] = extend_frame(writer->g, size * writer->threads, 64);
  get(writer->g, LOCAL_FRAME);
  return in_array(writer, writer->slots[reg], size);
}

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

static void forget_registers(Writer *writer) {
  Generator *g = writer->g;
  while (writer->quad->present.count) {
    IrReg reg = VEC_POP(writer->quad->present);
    for (uint32_t half = 0; g->values[reg].in_strip && half < halves_of(g, reg); half++)
      give_local(g, g->values[reg].vectors[half]);
    g->values[reg] = (Value){0};
  }
}

static void take_over(Writer *writer, IrOperand operand) {
  Generator *g = writer->g;
  if (operand.kind != OPERAND_REG || g->values[operand.reg].in_strip || g->values[operand.reg].bases) return;
  Spot slot = in_slot(writer, operand.reg);
  for (g->at.half = 0; g->at.half < halves_of(g, operand.reg); g->at.half++) push_from(writer, slot);
  g->at.half = 0;
  set_register(writer, operand.reg);
}

static void keep_if_needed(Writer *writer, const Item *item, IrReg reg) {
  const Routine *routine = writer->variant->routine;
  if (!writer->repertoire->is_kept[reg] || writer->g->uses.of[reg].last <= routine->end ||
      writer->last_setters[reg] != (uint32_t)(item - routine->items) + 1)
    return;
  store_to(writer, in_slot(writer, reg), ir_reg(reg), type_of(writer->g, reg));
  writer->unpinned_loads = 0;
}

static const IrInst *next_phi(const Writer *writer, const IrInst *inst) {
  while (inst->op == OP_PHI && !writer->repertoire->is_computed[inst->dst[0]]) inst = inst->next;
  return inst->op == OP_PHI ? inst : NULL;
}

static void each_result(Writer *writer, const Item *item, void (*visit)(Writer *, const Item *, IrReg)) {
  if (item->kind == ITEM_LOAD) visit(writer, item, item->source);
  for (uint32_t i = 0; item->kind == ITEM_COMPUTE && i < item->inst->dst_count; i++)
    visit(writer, item, item->inst->dst[i]);
  for (const IrInst *phi = item->kind == ITEM_EDGE ? item->inst : NULL; phi; phi = next_phi(writer, phi->next))
    visit(writer, item, phi->dst[0]);
}

static void note_setter(Writer *writer, const Item *item, IrReg reg) {
  writer->last_setters[reg] = (uint32_t)(item - writer->variant->routine->items) + 1;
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
  for (uint32_t i = 0; i < inst->src_count; i++) take_over(writer, inst->src[i]);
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

// Every source goes on the stack before any phi is written.
static void take_edge(Writer *writer, const IrInst *phi, uint32_t index) {
  Generator *g = writer->g;
  Indexes targets = {0};
  for (; phi; phi = next_phi(writer, phi->next)) {
    take_over(writer, phi->src[index]);
    for (g->at.half = 0; g->at.half < halves_of(g, phi->dst[0]); g->at.half++)
      push(g, phi->src[index], type_of(g, phi->dst[0]));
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
  IrOperand value = item->inst->src[item->source];
  take_over(writer, value);
  store_to(writer, in_stream(writer, item), value, bits_of(item->type));
  writer->unpinned_loads = 0;
}

static size_t given_at(const Routine *routine, uint32_t index) {
  return sizeof(Job) + routine->streams * sizeof(Stream) + index * sizeof(Given);
}

static void job_field(Generator *g, Opcode load_opcode, size_t offset) {
  get(g, LOCAL_JOB);
  memory(g, load_opcode, offset);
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

static void emit_items(Writer *writer, const Item *first, const Item *end_item) {
  Generator *g = writer->g;
  writer->unpinned_loads = 0;
  for (const Item *item = first; item < end_item; item++) {
    ScratchMark mark = scratch_mark(g);
    g->inst = item->inst;
    g->at = (Cursor){.vector = true};
    switch (item->kind) {
    case ITEM_COMPUTE: compute(writer); break;
    case ITEM_EDGE: take_edge(writer, item->inst, item->index); break;
    case ITEM_GIVEN: take_given(writer, item); break;
    case ITEM_LOAD: load(writer, item); break;
    default: store(writer, item);
    }
    each_result(writer, item, keep_if_needed);
    release_scratch(g, mark);
  }
  g->at = (Cursor){0};
}

static void note_use(Writer *writer, IrOperand operand) {
  if (operand.kind != OPERAND_REG || writer->is_live[operand.reg]) return;
  writer->is_live[operand.reg] = true;
  writer->live += halves_of(writer->g, operand.reg);
}

static void note_end_of_use(Writer *writer, const Item *item, IrReg reg) {
  (void)item;
  writer->live -= writer->is_live[reg] * halves_of(writer->g, reg);
  writer->is_live[reg] = false;
}

// By item: whether few values that were set before it are needed from there on.
static const bool *find_narrows(Writer *writer) {
  const Routine *routine = writer->variant->routine;
  bool *is_narrow = NEW_ARRAY(writer->g->arena, bool, routine->count);
  memset(writer->is_live, 0, writer->g->function->regs.count);
  writer->live = 0;
  for (uint32_t index = routine->count; index--;) {
    const Item *item = &routine->items[index];
    item->kind == ITEM_GIVEN ? note_end_of_use(writer, item, item->source) : each_result(writer, item, note_end_of_use);
    if (item->kind == ITEM_STORE) note_use(writer, item->inst->src[item->source]);
    for (uint32_t i = 0; item->kind == ITEM_COMPUTE && i < item->inst->src_count; i++)
      note_use(writer, item->inst->src[i]);
    for (const IrInst *phi = item->kind == ITEM_EDGE ? item->inst : NULL; phi; phi = next_phi(writer, phi->next))
      note_use(writer, phi->src[item->index]);
    is_narrow[index] = writer->live <= FEW_VALUES;
  }
  return is_narrow;
}

static void turn_to(Writer *writer, uint32_t quad) {
  writer->quad = &writer->quads[quad];
  writer->first_lane = quad * QUAD_LANES;
  writer->g->values = writer->quad->values;
  writer->g->lanes.patterns = writer->quad->patterns;
}

// The quads take turns at stretches of the items, so that they can share the loads that are the same for all.
static void emit_group(Writer *writer) {
  Generator *g = writer->g;
  const Routine *routine = writer->variant->routine;
  const bool *is_narrow = find_narrows(writer);
  uint32_t quads = writer->variant->lanes / writer->lanes;
  writer->broadcasts = NEW_ARRAY(g->arena, uint32_t, routine->count);
  for (uint32_t first = 0, next = 0; first < routine->count; first = next) {
    for (uint32_t loads = 0; next < routine->count && (loads < LOADS_BEFORE_PIN || !is_narrow[next]); next++)
      loads += routine->items[next].kind == ITEM_LOAD;
    for (uint32_t quad = 0; quad < quads; quad++) {
      turn_to(writer, quad);
      emit_items(writer, routine->items + first, routine->items + next);
      if (next == routine->count) forget_registers(writer);
    }
    for (uint32_t i = first; i < next; i++)
      if (writer->broadcasts[i]) give_local(g, writer->broadcasts[i]);
  }
}

// ---- Jobs

// Adds the steps to the block in hand to the start on the stack.
static void add_steps(const Writer *writer, WasmType shape, size_t steps) {
  Generator *g = writer->g;
  for (uint32_t axis = 0; axis < writer->repertoire->axes; axis++) {
    job_field(g, wasm_opcode(DO_LOAD, shape, false), steps + (size_t)axis * (shape == I64 ? 8 : 4));
    get(g, LOCAL_FRAME);
    memory(g, shape == I64 ? I64_LOAD32_U : I32_LOAD, offsetof(Workspace, block) + axis * sizeof(uint32_t));
    operate(g, DO_MUL, shape);
    operate(g, DO_ADD, shape);
  }
}

// An instruction's offset cannot be negative, so the pointer starts at the lowest byte of its group.
static void open_stream(Writer *writer, uint32_t index) {
  Generator *g = writer->g;
  const Variant *variant = writer->variant;
  int32_t lowest = INT32_MAX;
  bool is_private = false;
  for (const Item *item = variant->routine->items; item < variant->routine->items + variant->routine->count; item++)
    if (item->kind >= ITEM_LOAD && item->index == index)
      lowest = MIN(lowest, item->displacement), is_private = item->is_private;
  writer->lowest[index] = lowest + MIN(variant->strides[index], 0) * (int32_t)(variant->lanes - 1);
  size_t stream = sizeof(Job) + index * sizeof(Stream);
  job_field(g, I32_LOAD, stream + offsetof(Stream, start));
  i32(g, (uint32_t)writer->lowest[index]);
  op(g, I32_ADD);
  if (is_private) {
    get(g, LOCAL_FRAME);
    memory(g, I32_LOAD, offsetof(Workspace, private));
    op(g, I32_ADD);
  } else {
    add_steps(writer, I32, stream + offsetof(Stream, steps));
  }
  writer->pointers[index] = in_new_local(g, I32);
  job_field(g, I32_LOAD, stream + offsetof(Stream, advance));
  writer->advances[index] = in_new_local(g, I32);
}

static void open_given(Writer *writer, const Item *item) {
  Generator *g = writer->g;
  WasmType shape = shape_of(type_of(g, item->source));
  size_t given = given_at(writer->variant->routine, item->index);
  job_field(g, I64_LOAD, given + offsetof(Given, base));
  if (item->moves) add_steps(writer, I64, given + offsetof(Given, steps));
  if (!is_wide(shape)) op(g, I32_WRAP_I64);
  reinterpret(g, is_wide(shape) ? I64 : I32, shape);
  writer->givens[item->index] = in_new_local(g, shape);
}

static uint32_t times_four(Generator *g, size_t field) {
  job_field(g, I32_LOAD, field);
  i32(g, 2);
  op(g, I32_SHL);
  return in_new_local(g, I32);
}

static void emit_variant(Writer *writer, const Variant *variant) {
  Generator *g = writer->g;
  const Routine *routine = variant->routine;
  ScratchMark mark = scratch_mark(g);
  writer->variant = variant;
  writer->lanes = MIN(variant->lanes, QUAD_LANES);
  writer->givens = NEW_ARRAY(g->arena, uint32_t, routine->givens);
  for (uint32_t i = 0; i < routine->streams; i++) open_stream(writer, i);
  for (const Item *item = routine->items; item < routine->items + routine->count; item++)
    item->kind == ITEM_GIVEN ? open_given(writer, item) : each_result(writer, item, note_setter);
  writer->thread = times_four(g, offsetof(Job, thread));
  uint32_t advance = times_four(g, offsetof(Job, advance));
  job_field(g, I32_LOAD, offsetof(Job, groups));
  uint32_t left = in_new_local(g, I32);
  Label again = begin(g, LOOP);
  emit_group(writer);
  for (uint32_t i = 0; i <= routine->streams; i++) {
    get(g, i < routine->streams ? writer->advances[i] : advance);
    add_to(g, i < routine->streams ? writer->pointers[i] : writer->thread);
  }
  count_down(g, left, again);
  end(g);
  i32(g, given_at(routine, routine->givens));
  add_to(g, LOCAL_JOB);
  release_scratch(g, mark);
}

void emit_routines(Generator *g) {
  const Repertoire *repertoire = g->request->repertoire;
  uint32_t registers = g->function->regs.count, cases = FIRST_VARIANT + repertoire->variants.count;
  // Lane analysis has told where NaNs need putting right. What else it finds is the planner's business here.
  for (Pattern *of = g->lanes.patterns; of < g->lanes.patterns + registers; of++)
    *of = (Pattern){FORM_VARYING, .raw_nan = of->raw_nan, .bound = of->bound};
  g->frame_size = MAX(g->frame_size, sizeof(Workspace));
  Writer writer = {g,
                   repertoire,
                   NEW_ARRAY(g->arena, uint32_t, registers),
                   (uint32_t)dim3_volume(g->request->block),
                   extend_frame(g, 16, 16),
                   .last_setters = NEW_ARRAY(g->arena, uint32_t, registers),
                   .is_live = NEW_ARRAY(g->arena, bool, registers)};
  for (Registers *quad = writer.quads; quad < writer.quads + MOST_QUADS; quad++)
    *quad = (Registers){NEW_ARRAY(g->arena, Value, registers),
                        .patterns = arena_copy(g->arena, g->lanes.patterns, registers * sizeof(Pattern))};
  Label done = begin(g, BLOCK), next = begin(g, LOOP);
  for (uint32_t i = JOB_ATOMIC; i < cases; i++) begin(g, BLOCK);
  job_field(g, I32_LOAD, offsetof(Job, variant));
  wasm_indexed(&g->code, BR_TABLE, cases - 1);
  for (uint32_t i = 0; i < cases; i++) wasm_unsigned(&g->code, i == JOB_END ? g->depth - done : i - JOB_ATOMIC);
  for (uint32_t i = JOB_ATOMIC; i < cases; i++) {
    end(g);
    if (i == JOB_ATOMIC) {
      get(g, LOCAL_JOB);
      get(g, LOCAL_FRAME);
      call(g, IMPORT_plan_run_atomic);
      add_to(g, LOCAL_JOB);
    } else {
      emit_variant(&writer, repertoire->variants.items[i - FIRST_VARIANT]);
    }
    branch(g, BR, next);
  }
  end(g);
  end(g);
  i32(g, PATH_RETURNED);
  op(g, END);
  g->frame_size = ROUND_UP(g->frame_size, 64);
}
