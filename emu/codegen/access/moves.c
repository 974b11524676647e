// Moves the data of an access whose runs are known to be within bounds.
#include "codegen/access/plan.h"

static void load_scalars(Generator *g, const Plan *plan) {
  const IrInst *inst = g->inst;
  for (uint32_t element = 0; element < plan->elements; element++) {
    IrReg reg = inst->dst[element];
    uint32_t at = plan->displacement + element * plan->element_size, size = ir_type_size(type_of(g, reg));
    for (uint32_t run = 0; run < base_count(g, plan->of); run++) {
      WasmType shape = shape_of(type_of(g, reg));
      push_linear(g, plan, run, false);
      if (g->values[reg].lane_zero) {
        memory(g, size == 4 ? V128_LOAD32_ZERO : V128_LOAD64_ZERO, at);
        take_lane_zero(g, reg, shape);
      } else if (size == plan->element_size && size >= 4) {
        memory(g, wasm_opcode(DO_LOAD, shape, false), at);
      } else {
        memory(g, narrow_load(plan->element_size, ir_is_signed(inst->type) && size > plan->element_size), at);
        if (size == 8) widen(g, ir_is_signed(inst->type));
        if (size == 2) extend_from(g, TY_U16, I32);
        reinterpret(g, is_wide(shape) ? I64 : I32, shape);
      }
      set(g, base_local(g, reg, run));
    }
  }
}

static void store_scalars(Generator *g, const Plan *plan) {
  const IrInst *inst = g->inst;
  for (uint32_t element = 0; element < plan->elements; element++) {
    IrOperand value = inst->src[1 + element];
    uint32_t at = plan->displacement + element * plan->element_size;
    bool as_float = (inst->type == TY_F32 || inst->type == TY_F64) && !pattern(g, value).raw_nan;
    push_linear(g, plan, 0, false);
    push_uniform(g, value, as_float ? inst->type : bits_of(inst->type));
    memory(g, as_float ? wasm_opcode(DO_STORE, shape_of(inst->type), false) : narrow_store(plan->element_size), at);
  }
}

// Moves the lanes of the vector in a local to or from their places in memory.
static void move_lanes(Generator *g, const Plan *plan, const uint32_t *runs, uint32_t element, uint32_t vector) {
  bool wide = plan->element_size == 8;
  uint32_t first = g->at.quad * QUAD_LANES + 2 * g->at.half, log_size = (uint32_t)__builtin_ctz(plan->element_size);
  for (uint32_t i = 0; i < (wide ? 2 : QUAD_LANES); i++) {
    int64_t at =
        plan->lowest + plan->of.stride * ((first + i) % plan->run_length) + (int64_t)element * plan->element_size;
    get(g, runs[first / plan->run_length]);
    get(g, vector);
    memory(g, (plan->kind == ACCESS_LOAD ? V128_LOAD8_LANE : V128_STORE8_LANE) + log_size, (size_t)at);
    wasm_byte(&g->code, (uint8_t)(wide ? i : i * 4 >> log_size));
    if (plan->kind == ACCESS_LOAD) set(g, vector);
  }
}

void finish_loaded_quad(Generator *g, const Plan *plan, IrReg reg) {
  extend_loaded(g, g->inst->type, ir_type_size(type_of(g, reg)));
  store_vector(g, LOCAL_FRAME, slot_offset(g, reg), plan->element_size == 8, 0);
}

static void load_quad(Generator *g, const Plan *plan, const uint32_t *runs, uint32_t element, uint32_t vector) {
  IrReg reg = g->inst->dst[element];
  uint32_t first = g->at.quad * QUAD_LANES;
  get(g, LOCAL_FRAME);
  if (plan->size == 1 && plan->of.stride == 1) {
    get(g, runs[first / plan->run_length]);
    memory(g, V128_LOAD32_ZERO, first % plan->run_length);
    op(g, I16X8_EXTEND_LOW_I8X16_U);
    op(g, I32X4_EXTEND_LOW_I16X8_U);
  } else {
    push_constant(g, I32, 0);
    set(g, vector);
    move_lanes(g, plan, runs, element, vector);
    get(g, vector);
  }
  finish_loaded_quad(g, plan, reg);
}

static bool stores_floats(const Generator *g, const Plan *plan) {
  return plan->kind == ACCESS_STORE && !is_flat(plan->of) && g->inst->type == TY_F32;
}

static void store_quad_to_memory(Generator *g, const Plan *plan, const uint32_t *runs, uint32_t element,
                                 uint32_t vector) {
  uint32_t first = g->at.quad * QUAD_LANES + 2 * g->at.half;
  if (is_consecutive(plan)) get(g, runs[first / plan->run_length]);
  push(g, g->inst->src[1 + element], stores_floats(g, plan) ? TY_F32 : bits_of(g->inst->type));
  if (is_consecutive(plan)) return memory(g, V128_STORE, (size_t)(first % plan->run_length) * plan->size);
  set(g, vector);
  move_lanes(g, plan, runs, element, vector);
}

static void move_vectors(Generator *g, const Plan *plan) {
  uint32_t runs[MOST_RUNS], vector = scratch_local(g, (Pool)V128);
  for (uint32_t run = 0; run < run_count(g); run++) {
    push_linear(g, plan, run, false);
    set(g, runs[run] = scratch_local(g, (Pool)I32));
  }
  for (uint32_t quad = 0; quad < QUADS; quad++) {
    for (uint32_t i = 0; i < plan->elements << (plan->element_size == 8); i++) {
      ScratchMark mark = scratch_mark(g);
      g->at = (Cursor){.vector = true, .quad = quad, .half = i / plan->elements};
      (plan->kind == ACCESS_LOAD ? load_quad : store_quad_to_memory)(g, plan, runs, i % plan->elements, vector);
      release_scratch(g, mark);
    }
  }
  g->at = (Cursor){0};
}

void point_strip_at(Generator *g, const Plan *plan, bool memory_itself) {
  Value *value = &g->values[g->inst->dst[0]];
  for (uint32_t run = 0; run < run_count(g); run++) {
    if (memory_itself) {
      push_linear(g, plan, run, false);
    } else {
      get(g, LOCAL_FRAME);
      i32(g, slot_offset(g, g->inst->dst[0]) + run * plan->run_length * plan->size);
      op(g, I32_ADD);
    }
    set(g, value->sources[run]);
  }
}

static void hold_quad(Generator *g, const void *context) {
  const uint32_t *held = context;
  IrReg reg = g->inst->src[1].reg;
  for (uint32_t half = 0; half < width_of(type_of(g, reg)) / 4; half++) {
    get(g, g->values[reg].vectors[half]);
    set(g, held[2 * g->at.quad + half]);
  }
}

// All of a warp's lanes read before any writes, so a store waits for the whole strip, with its value kept in locals.
void finish_strip_for_store(Generator *g, const Plan *plan) {
  IrOperand value = g->inst->src[1];
  uint32_t loads = 0;
  VEC_EACH (inst, g->strip) loads += (*inst)->op == OP_LD;
  if (plan->elements > 1 || loads > MOST_HELD_LOADS) return strip_flush(g, NULL, NULL);
  uint32_t *held = NEW_ARRAY(g->arena, uint32_t, 2 * QUADS);
  for (uint32_t i = 0; i < 2 * QUADS; i += width_of(type_of(g, value.reg)) == 8 ? 1 : 2)
    held[i] = scratch_local(g, (Pool)V128);
  strip_flush(g, hold_quad, held);
  g->values[value.reg].held = held;
}

// A NaN that is stored must have the GPU's bits. They are rare, so one test of the sum of all lanes sends them to the
// helper.
void leave_if_nan(Generator *g, const Plan *plan, Label slow) {
  if (!stores_floats(g, plan)) return;
  bool any = false;
  g->at.vector = true;
  for (const IrOperand *value = g->inst->src + 1; value < g->inst->src + g->inst->src_count; value++) {
    for (g->at.quad = 0; pattern(g, *value).raw_nan && g->at.quad < QUADS; g->at.quad++) {
      push(g, *value, TY_F32);
      for (uint32_t pairs = g->at.quad; pairs & 1; pairs >>= 1) operate(g, DO_ADD, F32); // as a tree, for less latency
    }
    if (any && pattern(g, *value).raw_nan) operate(g, DO_ADD, F32);
    any |= pattern(g, *value).raw_nan;
  }
  if (any) {
    get(g, keep(g, F32));
    operate(g, DO_NE, F32);
    op(g, V128_ANY_TRUE);
    leave_if(g, slow);
  }
  g->at = (Cursor){0};
}

void move_data(Generator *g, const Plan *plan) {
  if (is_flat(plan->of)) return (plan->kind == ACCESS_LOAD ? load_scalars : store_scalars)(g, plan);
  plan->kind == ACCESS_LOAD &&is_consecutive(plan) ? point_strip_at(g, plan, true) : move_vectors(g, plan);
}

void move_scalars_at(Generator *g, uint32_t pointer, uint32_t displacement) {
  uint32_t element_size = ir_type_size(g->inst->type);
  move_data(g, &(Plan){.of.form = FORM_LINEAR,
                       .kind = ir_access_kind(g->inst),
                       .elements = ir_access_size(g->inst) / element_size,
                       .element_size = element_size,
                       .is_linear = true,
                       .displacement = displacement,
                       .offsets = {pointer}});
}
