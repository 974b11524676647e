// What the emitters of arithmetic share.
#pragma once
#include "codegen/generator.h"

static inline void give_up(Generator *g) { g->at.impossible = true; }

static inline WasmType shape(const Generator *g) { return shape_of(g->inst->type); }
static inline uint64_t sign_bit(WasmType of) { return is_wide(of) ? 1ULL << 63 : 1U << 31; }

static inline Operation by_sign(const Generator *g, Operation signed_form) {
  return signed_form + !(ir_is_signed(g->inst->type) || ir_is_float(g->inst->type));
}

// .ftz turns a denormal on the stack into a zero of the same sign.
void flush_denormal(Generator *g);

// A 16-bit register holds its bits with zeros above them, so signed ones are extended on the way in.
static inline void operand(Generator *g, uint32_t index) {
  push_source(g, index);
  if (ir_source_type(g->inst, index) == TY_S16) extend_from(g, TY_S16, I32);
  if (g->inst->mods & MOD_FTZ) flush_denormal(g);
}

static inline void unary(Generator *g, Operation operation) {
  operand(g, 0);
  operate(g, operation, shape(g));
}

static inline void binary(Generator *g, Operation operation) {
  operand(g, 0);
  operand(g, 1);
  operate(g, operation, shape(g));
}

static inline uint32_t operand_in_local(Generator *g, uint32_t index) {
  operand(g, index);
  uint32_t local = keep(g, shape_of(ir_source_type(g->inst, index)));
  op(g, DROP);
  return local;
}

static inline void on_locals(Generator *g, uint32_t a, Operation operation, uint32_t b) {
  get(g, a);
  get(g, b);
  operate(g, operation, shape(g));
}

static inline void push_low_doubles(Generator *g, uint32_t vector, Opcode convert) {
  get(g, vector);
  if (g->at.half) {
    get(g, vector);
    wasm_shuffle(&g->code, 2, 3, 2, 3);
  }
  op(g, convert);
}

void emit_integer(Generator *g);
void emit_float(Generator *g);
void emit_multiply_add(Generator *g);
void emit_comparison(Generator *g);
