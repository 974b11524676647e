// Express turns of a counted host loop. Before the ordinary loop, the machine checks all of many turns' accesses at
// once, and a copy of the body then runs those turns with no checks. The ordinary loop does whatever is left.
#include "codegen/loops/express.h"

enum { UNROLL = 4, FEWEST_TURNS = 16, SHORT_BODY = 32 };

static void push_as_64_bits(Generator *g, IrOperand operand, IrType type) {
  push(g, operand, type);
  if (ir_type_size(type) == 4) widen(g, ir_is_signed(type));
}

void push_turns_to_come(Generator *g, const CountedLoop *counted, Label skip) {
  IrOperand ends[] = {ir_reg(counted->counter), counted->bound};
  bool rises = counted->stride > 0;
  push(g, ends[!rises], counted->type);
  push(g, ends[rises], counted->type);
  operate(g, DO_GE + !ir_is_signed(counted->type), shape_of(counted->type));
  get(g, LOCAL_FUEL);
  i32(g, 0);
  op(g, I32_LT_S);
  op(g, I32_OR);
  branch(g, BR_IF, skip);
  push_as_64_bits(g, ends[rises], counted->type);
  push_as_64_bits(g, ends[!rises], counted->type);
  op(g, I64_SUB);
  i64(g, counted->includes_bound);
  op(g, I64_ADD);
  i64(g, (uint64_t)(rises ? counted->stride : -counted->stride));
  operate(g, DO_DIV_U, I64);
}

// As many as are sure to come, and fit in what is left of the path's own turn.
static void count_turns(Generator *g, const Express *express, uint32_t unroll, Label skip) {
  const CountedLoop *counted = &express->counted;
  push_turns_to_come(g, counted, skip);
  uint32_t coming = keep(g, I64);
  get(g, LOCAL_FUEL);
  i32(g, counted->cost);
  operate(g, DO_DIV_U, I32);
  widen(g, false);
  uint32_t fitting = keep(g, I64);
  get(g, coming);
  get(g, fitting);
  operate(g, DO_LT_U, I64);
  op(g, SELECT);
  op(g, I32_WRAP_I64);
  i32(g, -unroll);
  op(g, I32_AND);
  tee(g, express->turns);
  i32(g, FEWEST_TURNS);
  op(g, I32_LT_S);
  branch(g, BR_IF, skip);
}

void skip_if_unset(Generator *g, const IrLoop *loop, Label skip) {
  i64(g, 0);
  for (uint32_t index = loop->header->index; index <= loop->latch->index; index++) {
    IR_EACH_INST (inst, g->function->blocks.items[index]) {
      bool is_own_phi = inst->op == OP_PHI && inst->block == loop->header;
      for (uint32_t i = 0; runs(g, inst) && i < inst->src_count; i++) {
        IrOperand value = is_own_phi && !i ? ir_reg(inst->dst[0]) : inst->src[i];
        if (!has_taint(g, value) || !((is_own_phi && !i) || is_outside(g->function, loop, value))) continue;
        push_taint(g, value);
        op(g, I64_OR);
      }
    }
  }
  op(g, I32_WRAP_I64);
  branch(g, BR_IF, skip);
}

bool is_harmless(const IrInst *inst) {
  if (inst->op != OP_DIV && inst->op != OP_REM) return ir_ops[inst->op].effect == EFFECT_PURE && inst->op != OP_UNSET;
  IrOperand divisor = inst->src[1];
  return ir_is_float(inst->type) || (divisor.kind == OPERAND_IMM && divisor.bits && (int32_t)divisor.bits != -1);
}

void emit_untainted(Generator *g, const IrInst *inst) {
  ScratchMark mark = scratch_mark(g);
  g->inst = inst;
  if (!g->lanes.patterns[inst->dst[0]].is_constant) emit_bases(g);
  release_scratch(g, mark);
}

// Moves the inductions on by the number of turns on the stack.
static void advance(Generator *g, const Express *express) {
  uint32_t turns = scratch_local(g, (Pool)I32);
  set(g, turns);
  VEC_EACH (induction, express->counted.inductions) {
    IrType type = bits_of(type_of(g, induction->phi));
    if (g->lanes.patterns[induction->phi].is_constant) continue;
    push(g, induction->step, type);
    get(g, turns);
    if (type == TY_B64) widen(g, true);
    operate(g, DO_MUL, shape_of(type));
    push(g, ir_reg(induction->phi), type);
    operate(g, DO_ADD, shape_of(type));
    set(g, base_local(g, induction->phi, 0));
  }
}

static void note_addresses(Generator *g, const Express *express, size_t field) {
  VEC_EACH (inst, express->counted.stepping)
    if (runs(g, *inst)) emit_untainted(g, *inst);
  for (uint32_t i = 0; i < express->counted.accesses.count; i++) {
    const IrInst *access = express->counted.accesses.items[i];
    get(g, LOCAL_FRAME);
    access->op == OP_SUBSCRIPT ? push_as_64_bits(g, access->src[0], access->type) : push(g, access->src[0], TY_B64);
    memory(g, I64_STORE, express->sweeps + i * sizeof(Sweep) + field);
  }
}

void note_sweeps(Generator *g, const Express *express) {
  note_addresses(g, express, offsetof(Sweep, first));
  i32(g, 1);
  advance(g, express);
  note_addresses(g, express, offsetof(Sweep, second));
  get(g, express->turns);
  i32(g, 2);
  op(g, I32_SUB);
  advance(g, express);
  note_addresses(g, express, offsetof(Sweep, last));
  i32(g, 1);
  get(g, express->turns);
  op(g, I32_SUB);
  advance(g, express);
}

void check_sweeps(Generator *g, const Express *express, uint32_t copies, Label skip) {
  uint32_t count = express->counted.accesses.count;
  SweepList *list = NEW(g->machine->arena, SweepList);
  *list = (SweepList){express->sweeps, count, copies,
                      arena_copy(g->machine->arena, express->counted.accesses.items, count * sizeof(IrInst *))};
  get(g, LOCAL_PATH);
  get(g, LOCAL_FRAME);
  address(g, list);
  get(g, express->turns);
  call(g, IMPORT_path_check_sweeps);
  op(g, I32_EQZ);
  branch(g, BR_IF, skip);
}

uint32_t sweep_field(Generator *g, const Express *express, uint32_t index, size_t field) {
  get(g, LOCAL_FRAME);
  memory(g, I32_LOAD, express->sweeps + index * sizeof(Sweep) + field);
  return in_new_local(g, I32);
}

// `pointers` and `steps` are locals, by access. One with no step goes element by element, and its pointer is moved on
// only after all the unrolled turns.
static void emit_turn(Generator *g, const Express *express, const uint32_t *pointers, const uint32_t *steps,
                      uint32_t turn, Label stop) {
  uint32_t access = 0;
  VEC_EACH (item, express->counted.body) {
    const IrInst *inst = g->inst = *item;
    if (!runs(g, inst)) continue;
    if (inst->op == OP_BRA) {
      push(g, inst->src[0], TY_PRED);
      if (loop_holds(express->loop, inst->target[0])) op(g, I32_EQZ);
      leave_if(g, stop);
    } else if (ir_ops[inst->op].effect == EFFECT_PURE) {
      emit_untainted(g, inst);
    } else if (inst->op == OP_SUBSCRIPT) {
      access++;
    } else if (!steps[access]) {
      move_scalars_at(g, pointers[access++], turn * ir_access_size(inst));
    } else {
      move_scalars_at(g, pointers[access], 0);
      get(g, steps[access]);
      add_to(g, pointers[access++]);
    }
  }
  emit_untainted_phi_copies(g, express->loop->header, 1);
}

void emit_express_turns(Generator *g, const IrLoop *loop) {
  Express express = {.loop = loop};
  CountedLoop *counted = &express.counted;
  if (g->on_device || observes(g, OBSERVE_HOST) || !find_counted_loop(g->arena, g->function, loop, counted)) return;
  uint32_t kept = 0;
  VEC_EACH (access, counted->accesses)
    if (runs(g, *access)) counted->accesses.items[kept++] = *access;
  counted->accesses.count = kept;
  bool exits = false;
  VEC_EACH (inst, counted->body) exits |= (*inst)->op == OP_BRA;
  uint32_t unroll = exits || counted->body.count > SHORT_BODY ? 1 : UNROLL;
  express.sweeps = extend_frame(g, kept * sizeof(Sweep), sizeof(Pointer));
  uint32_t *pointers = NEW_ARRAY(g->arena, uint32_t, kept), *steps = NEW_ARRAY(g->arena, uint32_t, kept);
  ScratchMark mark = scratch_mark(g);
  express.turns = scratch_local(g, (Pool)I32);
  uint32_t left = scratch_local(g, (Pool)I32);

  Label skip = begin(g, BLOCK);
  count_turns(g, &express, unroll, skip);
  skip_if_unset(g, loop, skip);
  note_sweeps(g, &express);
  check_sweeps(g, &express, 1, skip);
  for (uint32_t i = 0; i < kept; i++) {
    pointers[i] = sweep_field(g, &express, i, offsetof(Sweep, bytes));
    if (!goes_element_by_element(g->function, loop, counted->accesses.items[i]))
      steps[i] = sweep_field(g, &express, i, offsetof(Sweep, step));
  }
  get(g, express.turns);
  set(g, left);
  Label stop = begin(g, BLOCK), again = begin(g, LOOP);
  for (uint32_t i = 0; i < unroll; i++) emit_turn(g, &express, pointers, steps, i, stop);
  for (uint32_t i = 0; i < kept; i++)
    if (!steps[i]) i32(g, (uint64_t)unroll * ir_access_size(counted->accesses.items[i])), add_to(g, pointers[i]);
  get(g, left);
  i32(g, unroll);
  op(g, I32_SUB);
  tee(g, left);
  branch(g, BR_IF, again);
  end(g);
  end(g);
  get(g, LOCAL_FUEL);
  get(g, express.turns);
  get(g, left);
  op(g, I32_SUB);
  i32(g, counted->cost);
  op(g, I32_MUL);
  op(g, I32_SUB);
  set(g, LOCAL_FUEL);
  end(g);
  release_scratch(g, mark);
}
