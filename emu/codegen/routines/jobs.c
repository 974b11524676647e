// The loop of each variant, and the dispatch between them.
#include "codegen/routines/writer.h"
#include <string.h>

// ---- Groups

static void note_use(void *self, IrReg reg) {
  Writer *writer = self;
  writer->live += !writer->is_live[reg] * halves_of(writer->g, reg);
  writer->is_live[reg] = true;
}

static void note_end_of_use(void *self, IrReg reg) {
  Writer *writer = self;
  writer->live -= writer->is_live[reg] * halves_of(writer->g, reg);
  writer->is_live[reg] = false;
}

static void note_setter(void *self, IrReg reg) {
  Writer *writer = self;
  writer->last_setters[reg] = writer->item;
}

// By item: whether few values that were set before it are needed from there on.
static const bool *find_narrows(Writer *writer) {
  const Routine *routine = writer->variant->routine;
  bool *is_narrow = NEW_ARRAY(writer->g->arena, bool, routine->count);
  memset(writer->is_live, 0, writer->g->function->regs.count);
  writer->live = 0;
  for (uint32_t index = routine->count; index--;) {
    const Item *item = &routine->items[index];
    if (item->kind == ITEM_GIVEN) note_end_of_use(writer, item->source);
    each_result(writer->repertoire, item, note_end_of_use, writer);
    each_source(writer->repertoire, item, note_use, writer);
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
  for (writer->item = routine->items; writer->item < routine->items + routine->count; writer->item++) {
    if (writer->item->kind == ITEM_GIVEN) open_given(writer, writer->item);
    each_result(writer->repertoire, writer->item, note_setter, writer);
  }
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
  for (uint32_t index = 0; index < g->function->blocks.count; index++)
    g->uses.of[repertoire->first_mask + index].last = g->uses.starts[index + 1] - 1;
  g->frame_size = MAX(g->frame_size, sizeof(Workspace));
  Writer writer = {g,
                   repertoire,
                   NEW_ARRAY(g->arena, uint32_t, registers),
                   (uint32_t)dim3_volume(g->request->block),
                   extend_frame(g, 16, 16),
                   .last_setters = NEW_ARRAY(g->arena, const Item *, registers),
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
