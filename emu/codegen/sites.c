// Hands values to the machine's helpers through the frame, and takes their results back.
#include "codegen/generator.h"

Site *new_site(Generator *g) {
  Site *site = NEW(g->machine->arena, Site);
  site->inst = g->inst;
  site->index = g->first_site + g->position - 1;
  site->is_users = source_is_users(g->machine->module->sources, g->inst->span);
  return site;
}

static Place cell_for(Generator *g, Pattern of, IrType type) {
  return (Place){.at = scratch_room(g, ROOM_CELL),
                 .shift = (uint8_t)(of.form == FORM_VARYING ? 0
                                    : of.by_run             ? g->lanes.run_shift
                                                            : 5),
                 .width = (uint8_t)(type == TY_PRED ? 0 : width_of(type))};
}

static uint32_t taint_cell(const Generator *g, Place cell) { return cell.at + 8 * run_count(g); }

Place place_of_source(Generator *g, IrOperand operand, IrType type) {
  Pattern of = pattern(g, operand);
  Place place = cell_for(g, of, type);
  if (has_taint(g, operand)) {
    get(g, LOCAL_FRAME);
    push_taint(g, operand);
    memory(g, I64_STORE, place.taint_at = taint_cell(g, place));
  }
  if (type == TY_PRED) {
    get(g, LOCAL_FRAME);
    push_mask(g, operand);
    memory(g, I32_STORE, place.at);
  } else if (is_flat(of)) {
    for (g->at.run = 0; g->at.run < base_count(g, of); g->at.run++) {
      get(g, LOCAL_FRAME);
      push_uniform(g, operand, bits_of(type));
      memory(g, place.width == 8 ? I64_STORE : I32_STORE, place.at + g->at.run * place.width);
    }
    g->at.run = 0;
  } else if (of.form == FORM_VARYING && !of.raw_nan && !g->values[operand.reg].held &&
             width_of(type_of(g, operand.reg)) == place.width) {
    place.at = slot_offset(g, operand.reg);
  } else {
    place.shift = 0;
    place.at = scratch_room(g, place.width == 8 ? ROOM_SLOT_64 : ROOM_SLOT_32);
    store_lanes(g, operand, bits_of(type), LOCAL_FRAME, place.at, 0);
  }
  return place;
}

static Place place_for_result(Generator *g, IrReg reg) {
  Place place = cell_for(g, g->lanes.patterns[reg], type_of(g, reg));
  if (g->uses.of[reg].may_be_unset) place.taint_at = taint_cell(g, place);
  if (!place.shift && place.width) place.at = slot_offset(g, reg);
  return place;
}

static void take_result(Generator *g, IrReg reg, Place place) {
  if (place.taint_at) {
    get(g, LOCAL_FRAME);
    memory(g, I64_LOAD, place.taint_at);
    set(g, taint_local(g, reg));
  }
  if (!place.shift && place.width) return;
  for (uint32_t run = 0; run < base_count(g, g->lanes.patterns[reg]); run++) {
    get(g, LOCAL_FRAME);
    memory(g, wasm_opcode(DO_LOAD, shape_of(type_of(g, reg)), false), place.at + run * place.width);
    if (place.shift && !place.width) {
      i32(g, 0);
      op(g, I32_NE);
    }
    if (ir_type_size(type_of(g, reg)) == 2) extend_from(g, TY_U16, I32);
    set(g, base_local(g, reg, run));
  }
}

static IrType operand_type(const Generator *g, IrOperand operand) {
  return operand.kind == OPERAND_REG ? type_of(g, operand.reg) : TY_B64;
}

Site *site_with_operands(Generator *g, uint32_t first) {
  const IrInst *inst = g->inst;
  Site *site = new_site(g);
  site->src = NEW_ARRAY(g->machine->arena, Place, inst->src_count);
  site->dst = NEW_ARRAY(g->machine->arena, Place, inst->dst_count);
  for (uint32_t i = first; i < inst->src_count; i++) settle(g, inst->src[i]);
  for (uint32_t i = first; i < inst->src_count; i++) {
    if (inst->op == OP_BAR && inst->src[i].kind == OPERAND_IMM && ir_source_type(inst, i) != TY_PRED) continue;
    site->src[i] =
        place_of_source(g, inst->src[i], inst->op == OP_CALL ? operand_type(g, inst->src[i]) : ir_source_type(inst, i));
  }
  for (uint32_t i = 0; i < inst->dst_count; i++) site->dst[i] = place_for_result(g, inst->dst[i]);
  return site;
}

void take_results(Generator *g, const Site *site) {
  for (uint32_t i = 0; i < g->inst->dst_count; i++) take_result(g, g->inst->dst[i], site->dst[i]);
}

void call_helper(Generator *g, Import helper, const Site *site) {
  get(g, LOCAL_PATH);
  get(g, LOCAL_FRAME);
  address(g, site);
  push_lanes(g);
  call(g, helper);
}

void emit_event(Generator *g, Event event, const IrOperand *value) {
  if (!observes(g, event)) return;
  ScratchMark mark = scratch_mark(g);
  Site *site = new_site(g);
  site->event = event;
  if (value) {
    settle(g, *value);
    site->src = NEW(g->machine->arena, Place);
    *site->src = place_of_source(g, *value, value->kind == OPERAND_REG ? type_of(g, value->reg) : g->inst->type);
  }
  publish_fuel(g);
  call_helper(g, IMPORT_path_event, site);
  op(g, DROP);
  release_scratch(g, mark);
}
