// Describes an access to the machine, which carries it out.
#include "codegen/access/plan.h"
#include "machine/listeners.h"

static Place store_bases(Generator *g, Pattern of, uint8_t width, void (*push_base)(Generator *, uint32_t run)) {
  Place place = {
      .at = scratch_room(g, ROOM_CELL), .shift = (uint8_t)(of.by_run ? g->lanes.run_shift : 5), .width = width};
  for (uint32_t run = 0; run < base_count(g, of); run++) {
    get(g, LOCAL_FRAME);
    push_base(g, run);
    memory(g, width == 8 ? I64_STORE : I32_STORE, place.at + run * width);
  }
  return place;
}

static void push_address_base(Generator *g, uint32_t run) { push_run_address(g, run, TY_B64, 0); }

static void push_index_base(Generator *g, uint32_t run) { push_run_base(g, pattern(g, g->inst->src[0]).index, run); }

static AddressForm describe_address(Generator *g, Pattern of) {
  IrOperand operand = g->inst->src[0];
  AddressForm form = {.base = store_bases(g, of, 8, push_address_base),
                      .scale = of.form == FORM_VARYING ? 1 : of.scale,
                      .signed_index = of.signed_index};
  if (of.form == FORM_LINEAR) return form;
  IrReg index = of.form == FORM_VARYING ? operand.reg : of.index;
  form.index_stride = (int32_t)g->lanes.patterns[index].stride;
  form.index = g->lanes.patterns[index].form == FORM_VARYING
                   ? place_of_source(g, ir_reg(index), bits_of(type_of(g, index)))
                   : store_bases(g, g->lanes.patterns[index], 4, push_index_base);
  return form;
}

void describe_access(const Generator *g, const Plan *plan, Site *site) {
  site->access = plan->kind;
  site->size = plan->size;
  site->tally = plan->tally;
  site->window = plan->window;
  site->address.run_shift = is_uniform(plan->of) ? 5 : g->lanes.run_shift;
  site->address.stride = plan->of.stride;
}

static void describe_gather(Generator *g, const Plan *plan, Site *site) {
  const IrInst *inst = g->inst;
  site->subscript = place_of_source(g, ir_reg(plan->subscript.index), TY_B32);
  site->gathers_words =
      inst->op == OP_LD && plan->size == 4 && plan->elements == 1 && site->dst[0].width == 4 && !site->dst[0].shift;
  site->counts_up = inst->op == OP_RED && inst->mode == MODE_ADD && plan->size == 4 && !ir_is_float(inst->type) &&
                    is_uniform(pattern(g, inst->src[1])) && !kernel_watches_memory(g->request->kernel);
}

void emit_helper_access(Generator *g, const Plan *plan) {
  const IrInst *inst = g->inst;
  Site *site = site_with_operands(g, 1);
  site->address = describe_address(g, plan->of);
  describe_access(g, plan, site);
  // nvcc copies a structure as vectors of words, padding and all.
  bool copies_words = g->function->from_ptx && inst->dst_count > 1 && !ir_is_float(inst->type);
  site->moves_bits = plan->kind == ACCESS_LOAD;
  for (uint32_t i = 0; i < inst->dst_count; i++)
    site->moves_bits &= !g->uses.of[inst->dst[i]].computed_with || copies_words;
  if (g->on_device) site->listeners = NEW(g->machine->arena, Listeners);
  if (plan->is_gather) describe_gather(g, plan, site);
  call_helper(g, plan->is_gather ? IMPORT_path_gather : IMPORT_path_access, site);
  op(g, DROP);
  take_results(g, site);
}
