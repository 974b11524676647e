// Reuses a value that the thread has just loaded or stored, as nvcc does, so that requests are counted as on a GPU.
//
// What is known is forgotten at a barrier, a fence, a call, a volatile access, and a store that may overlap it. The
// load itself stays, unused, and so becomes a ghost that the checks still see.
#include "ir/passes/alias.h"

enum { MOST_KNOWN = 48 };

typedef struct Memory {
  Reach *known; // oldest first
  uint32_t count;
} Memory;

static void forget_overlapping(Memory *memory, Reach store) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < memory->count; i++)
    if (!ir_may_overlap(memory->known[i], store)) memory->known[kept++] = memory->known[i];
  memory->count = kept;
}

static void remember(Memory *memory, Reach access) {
  if (memory->count == MOST_KNOWN) {
    for (uint32_t i = 0; i < MOST_KNOWN / 2; i++) memory->known[i] = memory->known[i + MOST_KNOWN / 2];
    memory->count = MOST_KNOWN / 2;
  }
  memory->known[memory->count++] = access;
}

static bool can_supply(const IrFunction *function, const IrInst *earlier, const IrInst *load) {
  uint32_t size = ir_type_size(load->type), held = ir_type_size(reg_type(function, load->dst[0]));
  int64_t start = load->offset - earlier->offset;
  if (!same_operand(earlier->src[0], load->src[0]) || earlier->space != load->space ||
      ir_type_size(earlier->type) != size || start < 0 || start % size ||
      start + ir_access_size(load) > ir_access_size(earlier))
    return false;
  if (earlier->op == OP_LD)
    return ir_type_size(reg_type(function, earlier->dst[0])) == held && (held == size || earlier->type == load->type);
  return true;
}

static void supply(IrFunction *function, const IrInst *earlier, IrInst *load) {
  uint32_t first = (uint32_t)(load->offset - earlier->offset) / ir_type_size(load->type);
  for (uint32_t i = 0; i < load->dst_count; i++) {
    if (earlier->op == OP_LD)
      ir_add_copy(function, load, load->dst[i], ir_reg(earlier->dst[first + i]));
    else
      ir_add_reload(function, load, load->dst[i], load->type, earlier->src[first + i + 1]);
  }
  ir_retire_load(function, load);
}

static bool visit(IrFunction *function, Memory *memory, const uint32_t *uses, IrInst *inst) {
  if (ir_orders_memory(inst)) memory->count = 0;
  if (ir_orders_memory(inst) || !ir_is_access(inst) || ir_is_pure(inst)) return false;
  if (inst->op == OP_LD) {
    if (!is_wanted(inst, uses)) return false;
    for (uint32_t i = memory->count; i--;) {
      if (!can_supply(function, memory->known[i].access, inst)) continue;
      supply(function, memory->known[i].access, inst);
      return true;
    }
  }
  Reach access = ir_reach(function, inst);
  if (inst->op == OP_ST) forget_overlapping(memory, access);
  remember(memory, access);
  return false;
}

static bool only_reads(const IrFunction *function, const IrLoop *loop) {
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
    IR_EACH_INST (inst, function->blocks.items[i])
      if (inst->op == OP_ST || ir_orders_memory(inst)) return false;
  }
  return true;
}

// What all the ways into the block know. What is known before a loop holds in it and after it, if it changes nothing.
static void meet(const IrFunction *function, Memory *memory, const IrBlock *block, const Memory *at_end) {
  memory->count = 0;
  if (!block->preds.count || (ir_is_header(block) && !only_reads(function, block->loop))) return;
  const Memory *first = &at_end[block->preds.items[0]->index];
  for (uint32_t i = 0; i < first->count; i++) memory->known[memory->count++] = first->known[i];
  for (uint32_t p = 1; p < block->preds.count && memory->count && !ir_is_header(block); p++) {
    const Memory *other = &at_end[block->preds.items[p]->index];
    uint32_t kept = 0;
    for (uint32_t i = 0, from = 0; i < memory->count; i++) {
      uint32_t at = from; // both lists are in program order
      while (at < other->count && other->known[at].access != memory->known[i].access) at++;
      if (at == other->count) continue;
      memory->known[kept++] = memory->known[i];
      from = at;
    }
    memory->count = kept;
  }
}

bool pass_reuse_loads(Pass *pass) {
  IrFunction *function = pass->function;
  const uint32_t *uses = ir_count_uses(pass);
  bool changed = false;
  Memory *at_end = NEW_ARRAY(pass->scratch, Memory, function->blocks.count);
  Memory memory = {NEW_ARRAY(pass->scratch, Reach, MOST_KNOWN), 0};
  EACH_BLOCK (block, function) {
    meet(function, &memory, block, at_end);
    IR_EACH_INST (inst, block) changed |= visit(function, &memory, uses, inst);
    at_end[block->index] =
        (Memory){arena_copy(pass->scratch, memory.known, memory.count * sizeof(Reach)), memory.count};
  }
  return changed;
}
