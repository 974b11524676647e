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

static void bring_in(void *self, IrReg reg) {
  Planner *planner = self;
  Draft *draft = &planner->draft;
  if (planner->registers[reg].drafted == draft->serial) return;
  planner->registers[reg].drafted = draft->serial;
  Known known = known_operand(planner, ir_reg(reg));
  if (!known.shape) {
    VEC_PUSH(&planner->scratch, draft->taken_over, reg);
    return;
  }
  VEC_PUSH(&planner->scratch, draft->items,
           (Item){.kind = ITEM_GIVEN,
                  .moves = !is_same_in_all_blocks(planner, &known),
                  .varies = known.shape != planner->shapes->flat,
                  .index = draft->givens.count,
                  .source = reg});
  VEC_PUSH(&planner->scratch, draft->givens, known);
}

static void note_result(void *self, IrReg reg) {
  Planner *planner = self;
  planner->registers[reg].drafted = planner->draft.serial;
}

static void add_item(Planner *planner, Item item) {
  const IrInst *inst = item.inst;
  item.inst_bits = 0;
  item.inst = inst;
  each_source(&planner->kept->repertoire, &item, bring_in, planner);
  VEC_PUSH(&planner->scratch, planner->draft.items, item);
  each_result(&planner->kept->repertoire, &item, note_result, planner);
}

void draft_compute(Planner *planner, const IrInst *inst) {
  make_room(planner);
  add_item(planner, (Item){.inst = inst, .kind = ITEM_COMPUTE});
}

void draft_edge(Planner *planner, const IrInst *branch, uint32_t side, bool joins) {
  const Repertoire *repertoire = &planner->kept->repertoire;
  const IrBlock *to = branch->target[side];
  if (!planner->active->count || !(next_computed_phi(repertoire, to->first) || mask_of(repertoire, to))) return;
  make_room(planner);
  add_item(planner, (Item){.inst = branch, .kind = ITEM_EDGE, .joins = joins, .index = side});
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
  add_item(planner, item);
}
