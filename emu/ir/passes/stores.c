// Spares the stores that nvcc spares: one that is overwritten before anything could read it, and stores of neighbouring
// fields, which become one vector store. A spared store is no longer counted or printed, but it still happens, so that
// the checks and the debugger see memory change where the source changes it.
#include "ir/passes/alias.h"

enum { WIDEST_ACCESS = 16, MOST_ELEMENTS = 4, FARTHEST = 96 }; // the last in instructions

static bool is_candidate(const IrInst *inst) {
  return inst->op == OP_ST && inst->src_count == 2 && inst->order == ORDER_WEAK && ir_is_counted(inst);
}

static void spare(IrInst *store) { store->mods |= MOD_UNCOUNTED | MOD_SUPERSEDED; }

// Whether what the store wrote is neither read nor changed before `later`.
static bool lasts_until(const IrFunction *function, const IrInst *store, const IrInst *later) {
  for (const IrInst *inst = store->next; inst != later; inst = inst->next)
    if (ir_is_access(inst) && ir_is_counted(inst) &&
        ir_may_overlap(ir_reach(function, store), ir_reach(function, inst)))
      return false;
  return true;
}

// The latest earlier store of each element near `last`, by its distance from that one, which is in the middle.
static void find_neighbours(const IrFunction *function, IrInst *last, IrInst **neighbours) {
  uint64_t size = ir_type_size(last->type);
  uint32_t distance = 0;
  neighbours[MOST_ELEMENTS] = last;
  for (IrInst *inst = last->prev; inst && distance++ < FARTHEST && !ir_orders_memory(inst); inst = inst->prev) {
    if (!is_candidate(inst) || inst->type != last->type || inst->space != last->space ||
        !same_operand(inst->src[0], last->src[0]))
      continue;
    uint64_t from_lowest = (uint64_t)inst->offset - (uint64_t)last->offset + size * MOST_ELEMENTS,
             place = from_lowest / size;
    if (from_lowest % size || place >= 2 * MOST_ELEMENTS || !lasts_until(function, inst, last)) continue;
    if (neighbours[place])
      spare(inst);
    else
      neighbours[place] = inst;
  }
}

static bool join(IrFunction *function, IrInst *last, IrInst *const *stores, uint32_t count) {
  IrOperand sources[1 + MOST_ELEMENTS] = {last->src[0]};
  for (uint32_t i = 0; i < count; i++) {
    if (!stores[i]) return false;
    sources[1 + i] = stores[i]->src[1];
  }
  if (count * ir_type_size(last->type) > MIN(stores[0]->align, WIDEST_ACCESS) || ir_type_size(last->type) < 4)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (stores[i] != last) spare(stores[i]);
  last->offset = stores[0]->offset;
  last->align = stores[0]->align;
  last->src = arena_copy(function->arena, sources, sizeof sources);
  last->src_count = 1 + count;
  return true;
}

static void spare_before(IrFunction *function, IrInst *last) {
  IrInst *neighbours[2 * MOST_ELEMENTS] = {0};
  find_neighbours(function, last, neighbours);
  for (uint32_t count = MOST_ELEMENTS; count > 1; count /= 2)
    for (uint32_t before = 0; before < count; before++)
      if (join(function, last, neighbours + MOST_ELEMENTS - before, count)) return;
}

bool pass_spare_stores(Pass *pass) {
  EACH_BLOCK (block, pass->function)
    for (IrInst *inst = block->last; inst; inst = inst->prev)
      if (is_candidate(inst)) spare_before(pass->function, inst);
  return false;
}
