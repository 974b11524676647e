#include "codegen/uses.h"

bool is_generated(const Uses *uses, uint32_t events, const IrInst *inst) {
  if (inst->op == OP_STATEMENT) return events & EVENT_STATEMENT;
  if (inst->op == OP_SUBSCRIPT) return events & OBSERVE_REMOVED;
  if (inst->op == OP_ASSIGN) return events & EVENT_ASSIGN;
  if (!(inst->mods & MOD_GHOST) ||
      (inst->op == OP_LD && events & (OBSERVE_REMOVED | OBSERVE_GHOSTS) && inst->space != SPACE_PARAM))
    return true;
  for (uint32_t i = 0; i < inst->dst_count; i++)
    if (uses->of[inst->dst[i]].last) return true;
  return false;
}

static uint32_t end_of(const Uses *uses, const IrBlock *block) { return uses->starts[block->index + 1] - 1; }

// A value from outside a loop is needed until the loop's last turn.
static bool note_use(Uses *uses, const Lanes *lanes, IrReg reg, const IrBlock *block, uint32_t position, bool counted) {
  const IrInst *def = lanes->function->regs.items[reg].def;
  for (const IrLoop *loop = block->loop; loop && !(def && def->block->index >= loop->header->index);
       loop = loop->parent)
    position = end_of(uses, loop->latch);
  bool is_new = !uses->of[reg].last;
  uses->of[reg].last = MAX(uses->of[reg].last, position);
  if (counted) uses->of[reg].last_counted = MAX(uses->of[reg].last_counted, position);
  if (lanes->patterns[reg].form == FORM_INDEXED)
    is_new |= note_use(uses, lanes, lanes->patterns[reg].index, block, position, counted);
  return is_new;
}

static bool only_moves_bits(const IrInst *inst, uint32_t source) {
  switch (inst->op) {
  case OP_ST: return source != 0;
  case OP_CVT: return !ir_is_float(inst->from) && !ir_is_float(inst->type);
  case OP_MOV:
  case OP_PHI:
  case OP_SELP:
  case OP_PACK:
  case OP_UNPACK:
  case OP_AND:
  case OP_OR:
  case OP_SHL:
  case OP_SHR:
  case OP_BFE:
  case OP_BFI:
  case OP_PRMT:
  case OP_SHFL:
  case OP_CALL:
  case OP_RET:
  case OP_ASSIGN: return true;
  default: return false;
  }
}

// True if a phi's source became needed, which may come from further on.
static bool find_last_uses(Uses *uses, const Lanes *lanes) {
  bool again = false;
  for (uint32_t index = lanes->function->blocks.count; index--;) {
    const IrBlock *block = lanes->function->blocks.items[index];
    uint32_t position = end_of(uses, block);
    for (const IrInst *inst = block->last; inst; inst = inst->prev, position--) {
      if (!is_generated(uses, lanes->request->events, inst)) continue;
      bool counted = !(inst->mods & MOD_GHOST) && ir_ops[inst->op].effect != EFFECT_MARKS;
      for (uint32_t i = 0; i < inst->src_count; i++) {
        if (inst->src[i].kind != OPERAND_REG) continue;
        const IrBlock *from = inst->op == OP_PHI ? block->preds.items[i] : block;
        bool is_new =
            note_use(uses, lanes, inst->src[i].reg, from, inst->op == OP_PHI ? end_of(uses, from) : position, counted);
        again |= is_new && inst->op == OP_PHI && inst->mods & MOD_GHOST;
        uses->of[inst->src[i].reg].computed_with |= !only_moves_bits(inst, i);
      }
      Subscript subscript = ir_is_access(inst) ? subscript_of(lanes, inst) : (Subscript){0};
      if (subscript.root) note_use(uses, lanes, subscript.index, block, position, counted);
      if (inst->op == OP_PHI)
        note_use(uses, lanes, inst->dst[0], block, ir_is_header(block) ? end_of(uses, block->loop->latch) : position,
                 counted);
      for (uint32_t i = 0; lanes->request->events & EVENT_INSTRUCTION && i < inst->dst_count; i++)
        note_use(uses, lanes, inst->dst[i], block, position + 1, false);
    }
  }
  return again;
}

enum { MOST_JOINS = 6 };

static bool may_be_fresh(const IrFunction *function, IrOperand operand, int joins) {
  const IrInst *def = ir_def_of(function, operand);
  if (!def) return false;
  for (uint32_t i = 0; joins && def->op == OP_PHI && i < MIN(def->src_count, MOST_JOINS); i++)
    if (may_be_fresh(function, def->src[i], joins - 1)) return true;
  return def->op == OP_UNSET;
}

// nvcc builds a union in a register that it never wrote, and sets a part to zero by masking it away, with no `|` after
// it. Telling which bits are set would take a taint for each bit, and forgiving every mask would let `flags & 1` of
// an unset variable pass. So this forgives only what nvcc does: whole bytes of an unwritten register, in PTX.
static bool clears_part_of_fresh_register(const IrFunction *function, const IrInst *inst) {
  if (!function->from_ptx || inst->op != OP_AND || inst->type == TY_PRED || inst->src[1].kind != OPERAND_IMM)
    return false;
  uint64_t mask = inst->src[1].bits;
  return mask == (mask & 0x0101010101010101U) * 0xff && may_be_fresh(function, inst->src[0], MOST_JOINS);
}

// A taint stands for a whole register, so one that is set in part counts as set: by bfi, or by `old & mask | field`.
bool passes_taint(const IrFunction *function, const IrInst *inst, uint32_t source) {
  if (inst->op == OP_BFI) return source != 1;
  if (clears_part_of_fresh_register(function, inst)) return false;
  if (inst->op != OP_OR || inst->type == TY_PRED) return true;
  const IrInst *def = ir_def_of(function, inst->src[source]);
  return !def || def->op != OP_AND || def->src[1].kind != OPERAND_IMM;
}

static bool starts_taint(const IrInst *inst, uint32_t events) {
  if (inst->op == OP_LD) return inst->space != SPACE_PARAM || events & EVENT_UNSET_PARAMETER;
  return inst->op == OP_UNSET || inst->op == OP_CALL || inst->op == OP_SHFL ||
         (inst->op == OP_ATOM && inst->mode == MODE_EXCH);
}

static bool polls(const IrInst *inst) {
  return inst->op == OP_ATOM || (inst->op == OP_LD && inst->order != ORDER_WEAK);
}

static bool follow_values(Uses *uses, const Lanes *lanes) {
  uint32_t events = lanes->request->events;
  bool changed = false;
  VEC_EACH (block, lanes->function->blocks) {
    IR_EACH_INST (inst, *block) {
      bool unset = events & OBSERVE_UNSET && starts_taint(inst, events), polled = polls(inst);
      for (uint32_t i = 0; i < inst->src_count && inst->op != OP_LD && inst->op != OP_ATOM; i++) {
        if (inst->src[i].kind != OPERAND_REG) continue;
        unset |= uses->of[inst->src[i].reg].may_be_unset && inst->op != OP_BAR && inst->op != OP_ISSPACEP;
        polled |= uses->of[inst->src[i].reg].polled;
      }
      for (uint32_t i = 0; i < inst->dst_count; i++) {
        Use *use = &uses->of[inst->dst[i]];
        changed |= inst->op == OP_PHI && (unset != use->may_be_unset || polled != use->polled);
        use->may_be_unset = unset;
        use->polled = polled;
      }
    }
  }
  return changed;
}

static bool acts_by_itself(const IrInst *inst) {
  return inst->op == OP_CALL || (inst->op == OP_ST && inst->order == ORDER_WEAK) || inst->op == OP_RED ||
         inst->op == OP_BAR ||
         (inst->op == OP_MOV && inst->src[0].kind == OPERAND_SPECIAL && ir_is_clock(inst->src[0].special));
}

// A loop polls if it both reads what others may write and branches on such a value.
static void find_polling_loops(Arena *arena, Uses *uses, const IrFunction *function) {
  enum { READS = 1, DECIDES = 2, ACTS = 4 };
  uint8_t *traits = NEW_ARRAY(arena, uint8_t, function->blocks.count);
  VEC_EACH (block, function->blocks) {
    const IrInst *last = (*block)->last;
    uint8_t own = last->op == OP_BRA && last->src_count && uses->of[last->src[0].reg].polled ? DECIDES : 0;
    IR_EACH_INST (inst, *block) own |= (polls(inst) ? READS : 0) | (acts_by_itself(inst) ? ACTS : 0);
    for (const IrLoop *loop = (*block)->loop; loop; loop = loop->parent) {
      uint32_t header = loop->header->index;
      traits[header] |= own;
      uses->loop_polls[header] = traits[header] & READS && traits[header] & DECIDES;
      uses->loop_only_waits[header] = !(traits[header] & ACTS);
    }
  }
}

Uses uses_analyze(Arena *arena, const Lanes *lanes) {
  const IrFunction *function = lanes->function;
  uint32_t count = function->blocks.count, position = 1;
  Uses uses = {NEW_ARRAY(arena, Use, function->regs.count), NEW_ARRAY(arena, uint32_t, count + 1),
               NEW_ARRAY(arena, bool, count), NEW_ARRAY(arena, bool, count)};
  for (uint32_t i = 0; i < count; i++) {
    uses.starts[i] = position;
    IR_EACH_INST (inst, function->blocks.items[i]) position++;
  }
  uses.starts[count] = position;
  while (find_last_uses(&uses, lanes)) continue;
  VEC_EACH (param, function->params) uses.of[*param].may_be_unset = lanes->request->events & OBSERVE_UNSET;
  follow_values(&uses, lanes);
  while (follow_values(&uses, lanes)) continue;
  if (lanes->request->side == SIDE_DEVICE) find_polling_loops(arena, &uses, function);
  return uses;
}
