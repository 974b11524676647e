// What happens along an edge: the target's phis take their values, all at once.
#include "codegen/generator.h"

enum {
  SHORT_STRIP = 8,        // worth writing twice, to spare a whole warp the blending
  MOST_HELD_VECTORS = 16, // about what a processor has registers for
};

typedef struct Edge {
  const IrBlock *to;
  uint32_t index;      // among its predecessors
  uint32_t mask_local; // 0 where no other lanes' values need keeping
  bool is_untainted;
} Edge;

static const IrInst *next_phi(const Generator *g, const IrInst *inst) {
  for (; inst->op == OP_PHI; inst = inst->next)
    if (runs(g, inst)) return inst;
  return NULL;
}

#define EACH_PHI(phi, block) for (const IrInst *phi = next_phi(g, (block)->first); phi; phi = next_phi(g, phi->next))

void reserve_phis(Generator *g, const IrBlock *block) {
  EACH_PHI (phi, block) reserve_storage(g, phi->dst[0]);
}

static bool is_in_slot(const Generator *g, IrReg reg) {
  return g->lanes.patterns[reg].form == FORM_VARYING && type_of(g, reg) != TY_PRED;
}

void hold_phis(Generator *g, const IrBlock *header) {
  uint32_t vectors = 0, loads = 0;
  for (uint32_t index = header->index; index <= header->loop->latch->index; index++)
    IR_EACH_INST (inst, g->function->blocks.items[index]) loads += inst->op == OP_LD && is_in_slot(g, inst->dst[0]);
  if (loads > MOST_HELD_LOADS) return;
  EACH_PHI (phi, header) {
    IrReg reg = phi->dst[0];
    uint32_t halves = width_of(type_of(g, reg)) / 4, *held = NEW_ARRAY(g->arena, uint32_t, 2 * QUADS);
    // An indexed value that outlives the loop reads its index from the slot.
    if (!is_in_slot(g, reg) || g->uses.of[reg].last >= g->uses.starts[header->loop->latch->index + 1] ||
        (vectors += halves * QUADS) > MOST_HELD_VECTORS)
      continue;
    for (g->at = (Cursor){.vector = true}; g->at.quad < QUADS; g->at.quad++) {
      for (g->at.half = 0; g->at.half < halves; g->at.half++) {
        push(g, ir_reg(reg), type_of(g, reg));
        set(g, held[2 * g->at.quad + g->at.half] = scratch_local(g, (Pool)V128));
      }
    }
    g->at = (Cursor){0};
    g->values[reg].held = held;
  }
}

void put_phis_away(Generator *g, const IrBlock *header) {
  EACH_PHI (phi, header)
    if (g->values[phi->dst[0]].held)
      store_lanes(g, ir_reg(phi->dst[0]), type_of(g, phi->dst[0]), LOCAL_FRAME, slot_offset(g, phi->dst[0]), 0);
}

void forget_held_phis(Generator *g, const IrBlock *header) {
  EACH_PHI (phi, header) g->values[phi->dst[0]].held = NULL;
}

static bool changes_on(const IrInst *phi, const Edge *edge) {
  return phi->src[edge->index].kind != OPERAND_REG || phi->src[edge->index].reg != phi->dst[0];
}

// Every source goes on the stack before any phi is written.
static void copy_quad(Generator *g, const void *context) {
  const Edge *edge = context;
  for (g->at.half = 0; g->at.half < 2; g->at.half++) {
    EACH_PHI (phi, edge->to) {
      IrType type = type_of(g, phi->dst[0]);
      if (!is_in_slot(g, phi->dst[0]) || !changes_on(phi, edge) || (g->at.half && width_of(type) == 4)) continue;
      if (!g->values[phi->dst[0]].held) get(g, LOCAL_FRAME);
      push(g, phi->src[edge->index], type);
    }
  }
  const IrInst *last = edge->to->first;
  while (last->next->op == OP_PHI) last = last->next;
  for (uint32_t half = 2; half--;) {
    g->at.half = half;
    for (const IrInst *phi = last; phi; phi = phi->prev) {
      bool wide = width_of(type_of(g, phi->dst[0])) == 8;
      if (next_phi(g, phi) != phi || !is_in_slot(g, phi->dst[0]) || !changes_on(phi, edge) || (half && !wide)) continue;
      const uint32_t *held = g->values[phi->dst[0]].held;
      held ? set(g, held[2 * g->at.quad + half])
           : store_vector(g, LOCAL_FRAME, slot_offset(g, phi->dst[0]), wide, edge->mask_local);
    }
  }
}

static void copy_scalars(Generator *g, const Edge *edge) {
  Indexes targets = {0};
  EACH_PHI (phi, edge->to) {
    IrReg reg = phi->dst[0];
    IrOperand source = phi->src[edge->index];
    Pattern of = g->lanes.patterns[reg];
    if (has_taint(g, ir_reg(reg)) && !edge->is_untainted) {
      push_taint(g, source);
      if (edge->mask_local) {
        get(g, taint_local(g, reg));
        blend_taint(g, edge->mask_local);
      }
      VEC_PUSH(g->arena, targets, taint_local(g, reg));
    }
    for (g->at.run = 0; !of.is_constant && !is_in_slot(g, reg) && g->at.run < base_count(g, of); g->at.run++) {
      of.form == FORM_VARYING ? push_mask(g, source) : push(g, source, type_of(g, reg));
      VEC_PUSH(g->arena, targets, base_local(g, reg, g->at.run));
    }
  }
  g->at.run = 0;
  while (targets.count) {
    uint32_t local = VEC_POP(targets);
    set_mask(g, local, g->locals.items[local].pool == POOL_MASK ? edge->mask_local : 0);
  }
}

// The first lanes to reach a join may overwrite all of its phis, unless they come out of a loop that others may be in.
static bool keeps_other_lanes(const Generator *g, const IrBlock *from, const IrBlock *to) {
  if (from->index >= to->index || !is_divergent_join(&g->lanes, to)) return false;
  VEC_EACH (pred, to->preds)
    if ((*pred)->index < from->index) return true;
  return from->loop && !loop_holds(from->loop, to);
}

void emit_phi_copies(Generator *g, const IrBlock *from, const IrBlock *to, uint32_t mask_local) {
  Edge edge = {to, ir_pred_index(to, from), keeps_other_lanes(g, from, to) ? mask_local : 0, false};

  bool any_in_slots = false;
  EACH_PHI (phi, to) {
    any_in_slots |= is_in_slot(g, phi->dst[0]);
    if (type_of(g, phi->dst[0]) == TY_PRED) settle(g, phi->src[edge.index]);
  }
  if (any_in_slots && edge.mask_local && g->strip.count <= SHORT_STRIP)
    strip_flush_by_mask(g, mask_local, copy_quad, &(Edge){to, edge.index, 0, false}, &edge);
  else
    strip_flush(g, any_in_slots ? copy_quad : NULL, &edge);
  copy_scalars(g, &edge);
}

void emit_untainted_phi_copies(Generator *g, const IrBlock *block, uint32_t index) {
  copy_scalars(g, &(Edge){block, index, 0, true});
}

const IrInst *first_run_phi(const Generator *g, const IrBlock *block) { return next_phi(g, block->first); }
