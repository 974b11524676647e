// nvcc reaches several fields of one aligned unit with one access, even across fields that the source leaves alone:
// p[i].x + p[i].w on a float4 is one request. Such a unit lies in one sector, so counting only its first access gives
// the same figures. All of them still happen, and the checks see no byte that the source does not touch.
#include "ir/passes/alias.h"

enum { WIDEST_ACCESS = 16, FARTHEST = 96 }; // the last in instructions

static bool is_candidate(const IrInst *inst) {
  return (inst->op == OP_LD || inst->op == OP_ST) && inst->space == SPACE_GLOBAL && inst->order == ORDER_WEAK &&
         ir_is_counted(inst);
}

static bool is_followed_by_part(const IrInst *store, const IrInst *first) {
  const IrInst *next = store->next;
  while (next && !ir_is_access(next)) next = next->next;
  return next && next != first && next->op == OP_LD && next->span.begin == first->span.begin;
}

// Stores travel together only as parts of one struct's copy, which may write its padding too.
static void absorb(const IrInst *first, uint32_t unit, bool forwards) {
  IrInst *inst = forwards ? first->next : first->prev;
  for (uint32_t distance = 0; inst && distance < FARTHEST && !ir_orders_memory(inst); distance++) {
    // After a store that may have changed it, a field is loaded afresh. A struct's copy loads and stores by turns.
    if (first->op == OP_LD && inst->op == OP_ST && inst->space != SPACE_SHARED && !is_followed_by_part(inst, first))
      return;
    if (is_candidate(inst) && inst->op == first->op && same_operand(inst->src[0], first->src[0])) {
      uint64_t place = (uint64_t)inst->offset - (uint64_t)first->offset;
      if (!place) return;
      if (place < unit && (inst->span.begin == first->span.begin || (inst->op == OP_LD && inst->type == first->type)))
        inst->mods |= MOD_UNCOUNTED;
    }
    inst = forwards ? inst->next : inst->prev;
  }
}

bool pass_share_requests(Pass *pass) {
  EACH_BLOCK (block, pass->function) {
    IR_EACH_INST (inst, block) {
      uint32_t unit = MIN(inst->align, WIDEST_ACCESS);
      if (!is_candidate(inst) || unit <= ir_access_size(inst)) continue;
      absorb(inst, unit, true);
      absorb(inst, unit, false);
    }
  }
  return false;
}
