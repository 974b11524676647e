// Hands each instruction within a block to the part of the generator that knows it.
#include "codegen/generator.h"

static void emit_through_helper(Generator *g, Import helper, uint32_t first_source) {
  Site *site = site_with_operands(g, first_source);
  publish_fuel(g);
  call_helper(g, helper, site);
  op(g, DROP);
  take_results(g, site);
}

// Leaves 0 if every lane's index is plainly below the count, idle ones included.
static void push_doubt(Generator *g, IrOperand index, uint32_t count) {
  Pattern of = pattern(g, index);
  WasmType shape = shape_of(g->inst->type);
  int64_t reach = of.stride * (int64_t)((1U << g->lanes.run_shift) - 1);
  if (of.form == FORM_LINEAR && of.stride >= 0 && of.stride < count && reach < count) {
    for (g->at.run = 0; g->at.run < base_count(g, of); g->at.run++) {
      push_source(g, 0);
      push_constant(g, shape, count - (uint64_t)reach);
      operate(g, DO_GE_U, shape);
      if (g->at.run) op(g, I32_OR);
    }
  } else if (shape == I32) {
    settle(g, index);
    for (g->at.vector = true; g->at.quad < QUADS; g->at.quad++) {
      push_source(g, 0);
      if (g->at.quad) operate(g, DO_MAX_U, I32);
    }
    push_constant(g, I32, count);
    operate(g, DO_GE_U, I32);
    op(g, V128_ANY_TRUE);
  } else {
    settle(g, index);
    i32(g, 1);
  }
  g->at = (Cursor){0};
}

static void emit_subscript_check(Generator *g) {
  IrOperand index = g->inst->src[0];
  uint32_t count = (uint32_t)g->inst->offset, bound = pattern(g, index).bound;
  if (bound && bound <= count) return;
  push_doubt(g, index, count);
  seldom(g);
  begin(g, IF);
  emit_through_helper(g, IMPORT_path_check_subscript, 0);
  end(g);
}

static void emit_operation(Generator *g) {
  const IrInst *inst = g->inst;
  switch (inst->op) {
  case OP_PHI:               // the edges have set it
  case OP_STATEMENT:         // emit_body has told of it
  case OP_NANOSLEEP: return; // a loop that polls gives way by itself
  case OP_SUBSCRIPT: return emit_subscript_check(g);
  case OP_ASSIGN: return emit_event(g, EVENT_ASSIGN, &inst->src[0]);
  case OP_FENCE: return emit_event(g, EVENT_SYNC, NULL); // one warp runs at a time, so memory is in order already
  case OP_LD:
  case OP_ST:
  case OP_ATOM:
  case OP_RED: return emit_access(g);
  case OP_CALL: return emit_call(g);
  case OP_ISSPACEP: return emit_through_helper(g, IMPORT_path_space_test, 0);
  case OP_ACTIVEMASK: push_lanes(g); return set(g, base_local(g, inst->dst[0], 0));
  default: break;
  }
  if (may_stop(g, inst)) return emit_synchronization(g);
  if (inst->op == OP_MOV && inst->src[0].kind == OPERAND_SPECIAL && ir_is_clock(inst->src[0].special))
    return emit_through_helper(g, IMPORT_path_read_clock, 1);
  emit_pure(g);
}

void emit_instruction(Generator *g) {
  const IrInst *inst = g->inst;
  if (!runs(g, inst)) return;
  emit_operation(g);
  IrOperand result = ir_reg(inst->dst_count ? inst->dst[0] : 0);
  if (ir_is_counted(inst)) emit_event(g, EVENT_INSTRUCTION, result.reg ? &result : NULL);
}
