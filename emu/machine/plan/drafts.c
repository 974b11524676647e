// Gathers into routines what generated code must do. A draft goes on across branches and round loops for as long as
// the same threads run, so that values stay in registers.
#include "machine/plan/planner.h"

// A short loop is unrolled until it has about as many pointers as a processor has registers for.
enum { ENOUGH_STREAMS = 6, ENOUGH_ITEMS = 24, MOST_ITEMS = 400 };

void draft_end(Planner *planner) {
  Draft *draft = &planner->draft;
  KernelPlans *kept = planner->kept;
  if (draft->items.count) {
    VEC_PUSH(&planner->scratch, draft->items, (Item){.index = planner->site});
    TableEntry *entry = table_entry(&kept->routines, draft->items.items, draft->items.count * sizeof(Item));
    if (!entry->value) {
      Routine *routine = entry->value = NEW(&kept->arena, Routine);
      *routine = (Routine){(const Item *)entry->key, draft->items.count - 1, draft->stream_count, draft->givens.count,
                           planner->site};
      VEC_EACH (reg, draft->taken_over) kept->repertoire.is_kept[*reg] = true;
    }
    add_jobs(planner, entry->value);
  }
  draft->serial++;
  draft->items.count = draft->givens.count = draft->taken_over.count = draft->stream_count = 0;
}

void draft_may_end(Planner *planner) {
  if (planner->draft.stream_count > ENOUGH_STREAMS || planner->draft.items.count > ENOUGH_ITEMS) draft_end(planner);
}

static void make_room(Planner *planner) {
  Draft *draft = &planner->draft;
  if (draft->threads != planner->active || draft->items.count > MOST_ITEMS || draft->stream_count == MOST_STREAMS)
    draft_end(planner);
  draft->threads = planner->active;
}

static void bring_in(Planner *planner, IrOperand operand) {
  Draft *draft = &planner->draft;
  if (operand.kind != OPERAND_REG || planner->registers[operand.reg].drafted == draft->serial) return;
  planner->registers[operand.reg].drafted = draft->serial;
  Known known = known_operand(planner, operand);
  if (!known.shape) {
    VEC_PUSH(&planner->scratch, draft->taken_over, operand.reg);
    return;
  }
  VEC_PUSH(&planner->scratch, draft->items,
           (Item){.kind = ITEM_GIVEN,
                  .moves = !is_same_in_all_blocks(planner, &known),
                  .varies = known.shape != planner->shapes->flat,
                  .index = draft->givens.count,
                  .source = operand.reg});
  VEC_PUSH(&planner->scratch, draft->givens, known);
}

static void add_item(Planner *planner, Item item, const IrInst *inst) {
  item.inst_bits = 0;
  item.inst = inst;
  VEC_PUSH(&planner->scratch, planner->draft.items, item);
}

void draft_compute(Planner *planner, const IrInst *inst) {
  make_room(planner);
  for (uint32_t i = 0; i < inst->src_count; i++) bring_in(planner, inst->src[i]);
  add_item(planner, (Item){.kind = ITEM_COMPUTE}, inst);
  for (uint32_t i = 0; i < inst->dst_count; i++) planner->registers[inst->dst[i]].drafted = planner->draft.serial;
}

void draft_edge(Planner *planner, const IrBlock *target, uint32_t index) {
  const bool *is_computed = planner->kept->repertoire.is_computed;
  const IrInst *first = target->first;
  while (first->op == OP_PHI && !is_computed[first->dst[0]]) first = first->next;
  if (first->op != OP_PHI) return;
  make_room(planner);
  for (const IrInst *phi = first; phi->op == OP_PHI; phi = phi->next)
    if (is_computed[phi->dst[0]]) bring_in(planner, phi->src[index]);
  add_item(planner, (Item){.kind = ITEM_EDGE, .index = index}, first);
  for (const IrInst *phi = first; phi->op == OP_PHI; phi = phi->next)
    if (is_computed[phi->dst[0]]) planner->registers[phi->dst[0]].drafted = planner->draft.serial;
}

// Accesses through one register or variable share a stream.
static uint32_t stream_for(Planner *planner, IrOperand address, Known at) {
  Draft *draft = &planner->draft;
  uint32_t version = address.kind == OPERAND_REG ? planner->registers[address.reg].version : 0;
  for (uint32_t i = 0; i < draft->stream_count; i++) {
    const struct DraftStream *stream = &draft->streams[i];
    if (stream->address.kind == address.kind && stream->version == version && stream->at.base == at.base &&
        stream->at.shape == at.shape &&
        (address.kind == OPERAND_REG ? stream->address.reg == address.reg : address.kind == OPERAND_SYMBOL))
      return i;
  }
  draft->streams[draft->stream_count] = (struct DraftStream){address, version, at};
  return draft->stream_count++;
}

void draft_access(Planner *planner, Item item, IrOperand address, Known at) {
  make_room(planner);
  item.index = stream_for(planner, address, at);
  if (item.kind == ITEM_STORE)
    bring_in(planner, item.inst->src[item.source]);
  else
    planner->registers[item.source].drafted = planner->draft.serial;
  add_item(planner, item, item.inst);
}
