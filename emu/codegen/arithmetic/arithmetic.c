// What pure instructions compute, each written once for a scalar and for a vector of lanes.
//
// A form that WebAssembly cannot do well is marked impossible; pure.c then goes lane by lane, or calls ir_evaluate.
#include "codegen/arithmetic/arithmetic.h"

WasmType result_shape(const Generator *g) {
  const IrInst *inst = g->inst;
  WasmType of_register = width_of(type_of(g, inst->dst[0])) == 8 ? I64 : I32;
  return inst->op != OP_SETP && (inst->type == TY_F32 || inst->type == TY_F64) ? shape(g) : of_register;
}

void emit_narrowed(Generator *g, void (*emit)(Generator *), bool high_words) {
  if (!g->at.vector) {
    emit(g);
    if (high_words) {
      i64(g, 32);
      op(g, I64_SHR_U);
    }
    return op(g, I32_WRAP_I64);
  }
  uint32_t half = g->at.half;
  for (g->at.half = 0; g->at.half < 2; g->at.half++) emit(g);
  g->at.half = half;
  wasm_shuffle(&g->code, high_words, 2 + high_words, 4 + high_words, 6 + high_words);
}

void emit_arithmetic(Generator *g) {
  const IrInst *inst = g->inst;
  IrType type = inst->type;
  if (emit_half(g)) return;
  switch (inst->op) {
  case OP_MOV: return inst->src[0].kind == OPERAND_SPECIAL ? emit_special(g, inst->src[0].special) : push_source(g, 0);
  case OP_UNSET:
    return push_constant(
        g, result_shape(g),
        type == TY_PRED ? 1 : 0x0101010101010101U * FRESH_BYTE >> (64 - 8 * ir_type_size(type_of(g, inst->dst[0]))));
  case OP_SELP:
    for (uint32_t i = 0; i < 3; i++) push_source(g, i);
    if (g->at.vector && is_wide(shape(g))) widen(g, true);
    return choose(g);
  case OP_CVT:
  case OP_PACK:
  case OP_UNPACK: return emit_conversion(g);
  default: break;
  }
  bool is_plain =
      !(inst->mods & (MOD_SAT | MOD_NAN)) && inst->round <= ROUND_RN && (!(inst->mods & MOD_FTZ) || type == TY_F32);
  if (!is_plain || (ir_is_float(type) && type != TY_F32 && type != TY_F64)) return give_up(g);
  if (inst->op == OP_SETP)
    return g->at.vector && is_wide(shape(g)) ? emit_narrowed(g, emit_comparison, false) : emit_comparison(g);
  (ir_is_float(type) ? emit_float : emit_integer)(g);
  if (inst->mods & MOD_FTZ) flush_denormal(g);
  if (ir_type_size(type_of(g, inst->dst[0])) == 2) extend_from(g, TY_U16, I32);
}
