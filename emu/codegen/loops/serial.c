// A loop such as `for (j = starts[row]; j < starts[row + 1]; j++)` runs best lane after lane, in scalar code: its loads
// are gathers to a warp but streams to a lane, and no lane idles. That can only be where nobody observes.
//
// The loop must not store, so an attempt that meets a doubtful index is simply dropped. One that succeeds leaves the
// phis as at each lane's last test, for the ordinary loop to make that test.
#include "codegen/access/plan.h"
#include "codegen/loops/counted_loop.h"

typedef struct Input {
  IrReg reg;
  Place place;
  uint32_t result; // of a phi: where in the frame its lanes go until all have finished
} Input;

typedef struct Serial {
  const IrLoop *loop;
  VEC(const IrInst *) body;  // the header and the latch, less phis and branches
  VEC(Input) inputs;         // the phis, and what else differs between lanes
  Indexes windows;           // locals: the bound and the address for each load in turn
  const IrInst *test;        // `counter < bound`, where the counter goes up by one
  uint32_t lane, turns;      // locals
  uint32_t allowed, longest; // locals: the turns that fit in the warp's own, and the most that a lane has taken
} Serial;

static bool is_varying(const Generator *g, IrReg reg) {
  return g->lanes.patterns[reg].form == FORM_VARYING && type_of(g, reg) != TY_PRED;
}

static const IrInst *counting_test(const Generator *g, const IrLoop *loop) {
  const IrInst *branch = loop->header->last, *test = branch->src_count ? ir_def_of(g->function, branch->src[0]) : NULL;
  if (!test || test->op != OP_SETP || test->mode != MODE_LT || (test->type != TY_S32 && test->type != TY_U32) ||
      branch->target[0] != loop->latch || !is_outside(g->function, loop, test->src[1]))
    return NULL;
  const IrInst *counter = ir_def_of(g->function, test->src[0]);
  bool is_phi = counter && counter->op == OP_PHI && counter->block == loop->header;
  const IrOperand *step = is_phi ? induction_step(g->function, loop, counter) : NULL;
  return step && step->kind == OPERAND_IMM && step->bits == 1 ? test : NULL;
}

static bool is_gather(const Generator *g, const IrInst *inst) {
  Subscript subscript = inst->op == OP_LD ? subscript_of(&g->lanes, inst) : (Subscript){0};
  return subscript.root && inst->space != SPACE_SHARED && inst->order == ORDER_WEAK && is_varying(g, subscript.index);
}

static bool is_plain_arithmetic(const IrInst *inst) {
  return ir_ops[inst->op].effect == EFFECT_PURE && !(inst->op == OP_MOV && inst->src[0].kind == OPERAND_SPECIAL);
}

static bool find_serial(Generator *g, Serial *serial) {
  const IrLoop *loop = serial->loop;
  if (loop->latch->index != loop->header->index + 1 || !ir_is_jump(loop->latch->last) ||
      !(serial->test = counting_test(g, loop)))
    return false;
  bool loads = false;
  for (const IrInst *inst = loop->header->first; inst != loop->latch->last;
       inst = inst->next ? inst->next : loop->latch->first) {
    if (!runs(g, inst)) continue;
    if (inst->op == OP_PHI ? !is_varying(g, inst->dst[0])
                           : !(is_plain_arithmetic(inst) || inst->op == OP_BRA || is_gather(g, inst)))
      return false;
    loads |= inst->op == OP_LD;
    if (inst->op != OP_PHI && inst->op != OP_BRA) VEC_PUSH(g->arena, serial->body, inst);
  }
  return loads;
}

static void add_input(Generator *g, Serial *serial, IrOperand operand, bool is_phi) {
  if (operand.kind != OPERAND_REG || is_uniform(pattern(g, operand)) ||
      !(is_phi || is_outside(g->function, serial->loop, operand)))
    return;
  VEC_EACH (input, serial->inputs)
    if (input->reg == operand.reg) return;
  IrType type = type_of(g, operand.reg);
  Input input = {operand.reg, place_of_source(g, operand, type), is_phi ? scratch_room(g, ROOM_SLOT_64) : 0};
  VEC_PUSH(g->arena, serial->inputs, input);
}

static void gather_inputs(Generator *g, Serial *serial) {
  for (const IrInst *phi = serial->loop->header->first; phi->op == OP_PHI; phi = phi->next) {
    if (!runs(g, phi)) continue;
    add_input(g, serial, ir_reg(phi->dst[0]), true);
    add_input(g, serial, phi->src[1], false);
  }
  VEC_EACH (inst, serial->body) {
    for (uint32_t i = 0; i < (*inst)->src_count; i++) add_input(g, serial, (*inst)->src[i], false);
    if ((*inst)->op != OP_LD) continue;
    add_input(g, serial, ir_reg(subscript_of(&g->lanes, *inst).index), false);
    const Window *window = window_of(g, *inst);
    const uint32_t *fields[] = {&window->below, &window->bytes};
    for (uint32_t i = 0; i < COUNT_OF(fields); i++) {
      push_field(g, fields[i]);
      VEC_PUSH(g->arena, serial->windows, in_new_local(g, I32));
    }
  }
}

// From here on the register is one lane's, in a local.
static void make_scalar(Generator *g, IrReg reg) {
  Pattern *of = &g->lanes.patterns[reg];
  if (of->is_constant) return;
  *of = (Pattern){FORM_LINEAR, .raw_nan = of->raw_nan, .bound = of->bound};
  give_own_local(g, reg);
}

static bool is_counter(const Serial *serial, IrReg reg) { return serial->test->src[0].reg == reg; }

static void leave_unless_below(Generator *g, IrOperand index, uint32_t below, bool or_equal, Label give_up) {
  push(g, index, TY_B32);
  get(g, below);
  operate(g, or_equal ? DO_GT_U : DO_GE_U, I32);
  leave_if(g, give_up);
}

// Leaves unless the lane's turns fit, and the counter is a safe index in all of them.
static void check_turns(Generator *g, const Serial *serial, const Lanes *lanes, Label give_up) {
  const uint32_t *window = serial->windows.items;
  push(g, serial->test->src[1], TY_B32);
  push(g, serial->test->src[0], TY_B32);
  op(g, I32_SUB);
  tee(g, serial->turns);
  get(g, serial->allowed);
  op(g, I32_GT_U);
  leave_if(g, give_up);
  for (int i = 0; i < 2; i++) get(g, serial->turns), get(g, serial->longest);
  op(g, I32_GT_U);
  op(g, SELECT);
  set(g, serial->longest);
  VEC_EACH (inst, serial->body) {
    if ((*inst)->op != OP_LD) continue;
    for (uint32_t end = 0; end < 2 && is_counter(serial, subscript_of(lanes, *inst).index); end++)
      leave_unless_below(g, serial->test->src[end], window[0], end, give_up);
    window += 2;
  }
}

static void emit_load(Generator *g, const Serial *serial, Subscript subscript, const uint32_t *window, Label give_up) {
  if (!is_counter(serial, subscript.index)) leave_unless_below(g, ir_reg(subscript.index), window[0], false, give_up);
  push(g, ir_reg(subscript.index), TY_B32);
  i32(g, subscript.scale);
  op(g, I32_MUL);
  get(g, window[1]);
  op(g, I32_ADD);
  move_scalars_at(g, in_new_local(g, I32), 0);
}

// For `sum += a[i] * b[j]`, whose three operands then never leave their vectors.
static void hold_in_vectors(Generator *g, const Serial *serial, const IrInst *inst) {
  bool is_plain = inst->op == OP_FMA && g->has_fma && !inst->mods && inst->round <= ROUND_RN &&
                  (inst->type == TY_F32 || inst->type == TY_F64);
  const IrInst *sum = is_plain ? ir_def_of(g->function, inst->src[2]) : NULL;
  if (!sum || sum->op != OP_PHI || sum->block != serial->loop->header || ir_def_of(g->function, sum->src[1]) != inst)
    return;
  for (uint32_t i = 0; i < 2; i++) {
    const IrInst *factor = ir_def_of(g->function, inst->src[i]);
    if (factor && factor->op == OP_LD && factor->type == inst->type && type_of(g, inst->src[i].reg) == inst->type &&
        loop_holds(serial->loop, factor->block))
      g->values[inst->src[i].reg].lane_zero = scratch_local(g, (Pool)V128);
  }
  push(g, inst->src[2], inst->type);
  op(g, wasm_opcode(DO_SPLAT, shape_of(inst->type), true));
  g->values[sum->dst[0]].lane_zero = in_new_local(g, V128);
  g->values[inst->dst[0]].lane_zero = scratch_local(g, (Pool)V128);
}

// Leaves the loop's test on the stack.
static void emit_turn(Generator *g, const Serial *serial, const Lanes *lanes, Label give_up) {
  const uint32_t *window = serial->windows.items;
  VEC_EACH (item, serial->body) {
    const IrInst *inst = g->inst = *item;
    if (inst->op == OP_LD) {
      emit_load(g, serial, subscript_of(lanes, inst), window, give_up);
      window += 2;
    } else if (!g->lanes.patterns[inst->dst[0]].is_constant) {
      emit_bases(g);
    }
  }
  emit_untainted_phi_copies(g, serial->loop->header, 1);
  for (const IrInst *phi = serial->loop->header->first; phi->op == OP_PHI; phi = phi->next)
    if (g->values[phi->dst[0]].lane_zero)
      get(g, g->values[phi->src[1].reg].lane_zero), set(g, g->values[phi->dst[0]].lane_zero);
  g->inst = serial->test;
  emit_arithmetic(g);
}

static void emit_turns(Generator *g, const Serial *serial, const Lanes *lanes, Label give_up) {
  enum { COPIES = 4 };
  g->inst = serial->test;
  emit_arithmetic(g);
  Label done = begin(g, IF);
  check_turns(g, serial, lanes, give_up);
  VEC_EACH (inst, serial->body)
    for (uint32_t i = 0; i < (*inst)->dst_count; i++) make_scalar(g, (*inst)->dst[i]);
  VEC_EACH (inst, serial->body) hold_in_vectors(g, serial, *inst);
  Label again = begin(g, LOOP);
  for (uint32_t i = 1; i < COPIES; i++) {
    emit_turn(g, serial, lanes, give_up);
    op(g, I32_EQZ);
    branch(g, BR_IF, done);
  }
  emit_turn(g, serial, lanes, give_up);
  branch(g, BR_IF, again);
  end(g);
  end(g);
}

static void emit_lane(Generator *g, const Serial *serial, Label give_up) {
  Lanes lanes = g->lanes;
  Value *values = g->values;
  uint32_t registers = g->function->regs.count;
  g->lanes.patterns = arena_copy(g->arena, lanes.patterns, registers * sizeof(Pattern));
  g->values = arena_copy(g->arena, values, registers * sizeof(Value));
  VEC_EACH (input, serial->inputs) {
    make_scalar(g, input->reg);
    push_from_place(g, input->place, serial->lane, type_of(g, input->reg));
    set(g, base_local(g, input->reg, 0));
  }
  emit_turns(g, serial, &lanes, give_up);
  VEC_EACH (input, serial->inputs) {
    if (!input->result) continue;
    IrType type = type_of(g, input->reg);
    push_lane_address(g, serial->lane, width_of(type));
    get(g, base_local(g, input->reg, 0));
    memory(g, wasm_opcode(DO_STORE, shape_of(type), false), input->result);
  }
  g->lanes = lanes;
  g->values = values;
}

// The warp would have gone round as often as its longest lane, which must fit in what is left of its turn.
void emit_serial_lanes(Generator *g, const IrLoop *loop) {
  enum { MOST_REGISTERS = 4096 }; // each such loop copies what is known of them all
  Serial serial = {.loop = loop};
  if (g->request->events || g->function->regs.count > MOST_REGISTERS || !find_serial(g, &serial)) return;
  ScratchMark mark = scratch_mark(g);
  const IrInst *current = g->inst;
  uint32_t cost = block_instructions(loop->header) + block_instructions(loop->latch);
  gather_inputs(g, &serial);
  Label give_up = begin(g, BLOCK);
  get(g, LOCAL_FUEL);
  i32(g, cost);
  operate(g, DO_DIV, I32);
  serial.allowed = keep(g, I32);
  i32(g, 1);
  op(g, I32_LT_S);
  branch(g, BR_IF, give_up);
  i32(g, 0);
  serial.longest = in_new_local(g, I32);
  serial.turns = scratch_local(g, (Pool)I32);
  LaneLoop lanes = begin_lanes(g);
  serial.lane = lanes.lane;
  emit_lane(g, &serial, give_up);
  end_lanes(g, lanes);
  get(g, serial.longest);
  i32(g, -(uint64_t)cost);
  op(g, I32_MUL);
  add_to(g, LOCAL_FUEL);
  VEC_EACH (input, serial.inputs) {
    for (uint32_t at = 0; input->result && at < WARP_SIZE * width_of(type_of(g, input->reg)); at += sizeof(Quad)) {
      get(g, LOCAL_FRAME);
      get(g, LOCAL_FRAME);
      memory(g, V128_LOAD, input->result + at);
      memory(g, V128_STORE, slot_offset(g, input->reg) + at);
    }
  }
  end(g);
  g->inst = current;
  release_scratch(g, mark);
}
