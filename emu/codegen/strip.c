// Strips: instructions on varying values, gathered up and then written out one quad of lanes at a time.
#include "codegen/generator.h"

enum {
  LONGEST_STRIP = 96
}; // beyond this, the scalars that it reads no longer fit in registers or the first cache lines

void strip_add(Generator *g) {
  for (uint32_t i = 0; i < g->inst->dst_count; i++) g->values[g->inst->dst[i]].in_strip = true;
  VEC_PUSH(g->arena, g->strip, g->inst);
  if (g->strip.count >= LONGEST_STRIP) strip_flush(g, NULL, NULL);
}

void settle(Generator *g, IrOperand operand) {
  if (operand.kind != OPERAND_REG) return;
  if (g->values[operand.reg].in_strip || g->values[g->lanes.patterns[operand.reg].index].in_strip)
    strip_flush(g, NULL, NULL);
}

static void push_loaded(Generator *g, IrReg reg) {
  uint32_t lane = g->at.quad * QUAD_LANES, step = (lane & ((1U << g->lanes.run_shift) - 1)) + 2 * g->at.half;
  get(g, g->values[reg].sources[g->at.run]);
  memory(g, V128_LOAD, (size_t)step * width_of(type_of(g, reg)));
}

static void write_back(Generator *g, IrReg reg) {
  if (type_of(g, reg) != TY_PRED)
    return store_quad(g, ir_reg(reg), type_of(g, reg), LOCAL_FRAME, slot_offset(g, reg), 0);
  get(g, g->values[reg].vectors[0]);
  op(g, I32X4_BITMASK);
  if (g->at.quad) {
    i32(g, (uint64_t)g->at.quad * QUAD_LANES);
    op(g, I32_SHL);
    get(g, base_local(g, reg, 0));
    op(g, I32_OR);
  }
  set(g, base_local(g, reg, 0));
}

static void emit_quad(Generator *g, uint32_t needed_from) {
  VEC_EACH (inst, g->strip) {
    ScratchMark mark = scratch_mark(g);
    g->inst = *inst;
    for (g->at.result = 0; g->at.result < g->inst->dst_count; g->at.result++) {
      IrReg reg = g->inst->dst[g->at.result];
      for (uint32_t half = 0; half < halves_of(g, reg); half++) {
        g->at.half = half;
        g->inst->op == OP_LD ? push_loaded(g, reg) : emit_arithmetic(g);
        set(g, g->values[reg].vectors[half]);
      }
      g->at.half = 0;
      if (g->uses.of[reg].last >= needed_from) write_back(g, reg);
    }
    release_scratch(g, mark);
  }
}

static void leave_strip(Generator *g, IrReg reg) {
  Value *value = &g->values[reg];
  value->in_strip = false;
  for (uint32_t half = 0; half < halves_of(g, reg); half++) give_local(g, value->vectors[half]);
  for (uint32_t run = 0; value->sources && run < run_count(g); run++) give_local(g, value->sources[run]);
  value->sources = NULL;
}

static void take_vectors(Generator *g) {
  VEC_EACH (inst, g->strip)
    for (const IrReg *reg = (*inst)->dst; reg < (*inst)->dst + (*inst)->dst_count; reg++)
      for (uint32_t half = 0; half < halves_of(g, *reg); half++)
        g->values[*reg].vectors[half] = take_local(g, (Pool)V128);
}

static void emit_quads(Generator *g, QuadSink *sink, const void *context) {
  const IrInst *current = g->inst;
  for (uint32_t quad = 0; quad < QUADS; quad++) {
    g->at = (Cursor){.vector = true, .quad = quad, .run = quad * QUAD_LANES >> g->lanes.run_shift};
    emit_quad(g, g->position + (sink != NULL));
    g->inst = current;
    ScratchMark mark = scratch_mark(g);
    if (sink) sink(g, context);
    release_scratch(g, mark);
  }
  g->at = (Cursor){0};
}

static void end_strip(Generator *g) {
  VEC_EACH (inst, g->strip)
    for (uint32_t i = 0; i < (*inst)->dst_count; i++) leave_strip(g, (*inst)->dst[i]);
  g->strip.count = 0;
}

void strip_flush(Generator *g, QuadSink *sink, const void *context) {
  if (!g->strip.count && !sink) return;
  take_vectors(g);
  emit_quads(g, sink, context);
  end_strip(g);
}

void strip_flush_by_mask(Generator *g, uint32_t mask_local, QuadSink *sink, const void *for_all, const void *for_some) {
  take_vectors(g);
  get(g, mask_local);
  i32(g, ALL_LANES);
  op(g, I32_EQ);
  begin(g, IF);
  emit_quads(g, sink, for_all);
  op(g, ELSE);
  emit_quads(g, sink, for_some);
  end(g);
  end_strip(g);
}
