// Control flow. Blocks are written in order, loops as WebAssembly loops, and every other branch goes forwards.
//
// Each stretch of code (the function, or a loop) opens a WebAssembly block for every place in it that can be branched
// to, and closes it on reaching that place. Those places are the IR's blocks and the landings of its stops.
#include "codegen/generator.h"

static const IrBlock *block_at(const Generator *g, uint32_t index) { return g->function->blocks.items[index]; }
static bool is_awaited(const Generator *g, uint32_t index) { return g->lanes.awaited_from[index] != NEVER_AWAITED; }

// By block, and one more: the landings before it, counting the one before each loop as its header's first.
static uint32_t *number_landings(Generator *g) {
  uint32_t count = g->function->blocks.count, *firsts = NEW_ARRAY(g->arena, uint32_t, count + 1);
  for (uint32_t index = 0; index < count; index++) {
    uint32_t landings = ir_is_header(block_at(g, index));
    IR_EACH_INST (inst, block_at(g, index)) landings += may_stop(g, inst);
    while (landings--) VEC_PUSH(g->arena, g->landings, (Landing){.resume = g->landings.count + 1});
    firsts[index + 1] = g->landings.count;
  }
  return firsts;
}

// A join's phis need their storage from the first edge to it, or from the top of the loop that this edge leaves.
static void find_joins(Generator *g) {
  g->joins = NEW_ARRAY(g->arena, Indexes, g->function->blocks.count);
  VEC_EACH (block, g->function->blocks) {
    uint32_t from = (*block)->index;
    VEC_EACH (pred, (*block)->preds) from = MIN(from, edge_origin(*pred, *block)->index);
    if ((*block)->index) VEC_PUSH(g->arena, g->joins[from], (*block)->index);
  }
}

void skip_if_no_lanes(Generator *g, const IrBlock *block) {
  if (!g->on_device) return;
  get(g, LOCAL_MASK);
  op(g, I32_EQZ);
  branch(g, BR_IF, g->block_labels[g->lanes.frontier[block->index]]);
}

static void run_no_lanes(Generator *g, const IrBlock *block) {
  i32(g, 0);
  set(g, LOCAL_MASK);
  branch(g, BR, g->block_labels[g->lanes.frontier[block->index]]);
}

static void leave_waiting(Generator *g, const IrBlock *target, uint32_t mask_local) {
  get(g, g->waiting[target->index]);
  get(g, mask_local);
  op(g, I32_OR);
  set(g, g->waiting[target->index]);
}

// A path stops at the end of a loop's turn when its own turn is over, or when the loop may be waiting for another.
static void repeat_loop(Generator *g, const IrBlock *header) {
  bool polls = g->uses.loop_polls[header->index];
  if (!polls) {
    get(g, LOCAL_FUEL);
    i32(g, 0);
    op(g, I32_LT_S);
    seldom(g);
    begin(g, IF);
  }
  i32(g, polls ? PATH_POLLING : PATH_READY);
  set(g, LOCAL_STATUS);
  put_phis_away(g, header);
  emit_stop(g, &g->landings.items[g->first_landings[header->index]],
            g->on_device ? polling_site(g, header->loop) : new_site(g));
  if (polls) return;
  end(g);
  branch(g, BR, g->loop_labels[header->index]);
}

// Takes the running lanes to `to`: straight there, unless others are waiting on the way.
static void jump(Generator *g, const IrBlock *from, const IrBlock *to) {
  emit_phi_copies(g, from, to, LOCAL_MASK);
  if (to->index <= from->index) return repeat_loop(g, to);
  if (to->index <= g->lanes.frontier[from->index]) return branch(g, BR, g->block_labels[to->index]);
  leave_waiting(g, to, LOCAL_MASK);
  run_no_lanes(g, from);
}

static void add_to_counter(Generator *g, const IrBlock *block, size_t field) {
  const uint8_t *counter = (const uint8_t *)&kernel_counts(g->request->kernel)[g->first_block + block->index] + field;
  uint32_t amount = scratch_local(g, (Pool)I32);
  set(g, amount);
  address(g, counter);
  address(g, counter);
  memory(g, I64_LOAD, 0);
  get(g, amount);
  op(g, I64_EXTEND_I32_U);
  op(g, I64_ADD);
  memory(g, I64_STORE, 0);
}

static void emit_divergent_branch(Generator *g, const IrBlock *block) {
  const IrInst *inst = block->last;
  uint32_t far = inst->target[1]->index > inst->target[0]->index, far_lanes = take_local(g, (Pool)I32);
  push_mask(g, inst->src[0]);
  if (far) {
    i32(g, ALL_LANES);
    op(g, I32_XOR);
  }
  get(g, LOCAL_MASK);
  op(g, I32_AND);
  tee(g, far_lanes);
  begin(g, IF);
  get(g, LOCAL_MASK);
  get(g, far_lanes);
  op(g, I32_XOR);
  set(g, LOCAL_MASK);
  emit_phi_copies(g, block, inst->target[far], far_lanes);
  leave_waiting(g, inst->target[far], far_lanes);
  skip_if_no_lanes(g, block);
  if (observes(g, OBSERVE_COUNTS)) {
    i32(g, 1);
    add_to_counter(g, block, offsetof(BlockCounts, divergent));
  }
  end(g);
  give_local(g, far_lanes);
  jump(g, block, inst->target[!far]);
}

static void emit_branch(Generator *g, const IrBlock *block) {
  const IrInst *inst = block->last;
  if (!inst->src_count) return jump(g, block, inst->target[0]);
  strip_flush(g, NULL, NULL);
  require_set(g, inst->src[0]);
  emit_event(g, EVENT_BRANCH, &inst->src[0]);
  if (!is_uniform(pattern(g, inst->src[0]))) return emit_divergent_branch(g, block);
  push(g, inst->src[0], TY_PRED);
  begin(g, IF);
  jump(g, block, inst->target[0]);
  end(g);
  jump(g, block, inst->target[1]);
}

static void remove_running_lanes(Generator *g, uint32_t owner, size_t field) {
  get(g, owner);
  get(g, owner);
  memory(g, I32_LOAD, field);
  get(g, LOCAL_MASK);
  op(g, I32_XOR);
  memory(g, I32_STORE, field);
}

static void emit_return(Generator *g, const IrBlock *block) {
  bool in_kernel = g->function->kind == FUNCTION_KERNEL;
  strip_flush(g, NULL, NULL);
  if (block->last->op == OP_RET && !in_kernel) {
    emit_results(g);
  } else if (!in_kernel || g->lanes.frontier[block->index] < g->function->blocks.count) {
    // The machine takes care of the lanes that are last to leave a kernel.
    if (in_kernel) {
      get(g, LOCAL_MASK);
      path_field(g, offsetof(Path, lanes));
      op(g, I32_EQ);
      branch(g, BR_IF, g->block_labels[g->function->blocks.count]);
    }
    uint32_t warp = scratch_local(g, (Pool)I32);
    path_field(g, offsetof(Path, warp));
    set(g, warp);
    remove_running_lanes(g, warp, offsetof(Warp, live));
    remove_running_lanes(g, LOCAL_PATH, offsetof(Path, lanes));
  }
  run_no_lanes(g, block);
}

static void emit_terminator(Generator *g, const IrBlock *block) {
  if (ir_is_counted(g->inst)) emit_event(g, EVENT_INSTRUCTION, NULL);
  if (g->inst->op == OP_BRA) return emit_branch(g, block);
  if (g->inst->op != OP_TRAP) return emit_return(g, block);
  strip_flush(g, NULL, NULL);
  call_helper(g, IMPORT_path_trap, new_site(g));
  set(g, LOCAL_STATUS);
  branch(g, BR, g->exit_label);
}

static void count_block(Generator *g, const IrBlock *block) {
  uint32_t instructions = block_instructions(block);
  if (instructions) {
    get(g, LOCAL_FUEL);
    i32(g, instructions);
    op(g, I32_SUB);
    set(g, LOCAL_FUEL);
  }
  if (!observes(g, OBSERVE_COUNTS)) return;
  i32(g, 1);
  add_to_counter(g, block, offsetof(BlockCounts, warps));
  get(g, LOCAL_MASK);
  op(g, I32_POPCNT);
  add_to_counter(g, block, offsetof(BlockCounts, threads));
}

static void emit_body(Generator *g, const IrBlock *block) {
  ScratchMark mark = scratch_mark(g);
  count_block(g, block);
  emit_event(g, EVENT_STEP, NULL);
  release_scratch(g, mark);
  for (g->inst = block->first; g->inst; g->inst = g->inst->next, g->position++) {
    release_expired(g);
    if (ir_begins_statement(g->function, g->inst) && source_is_users(g->machine->module->sources, g->inst->span))
      emit_event(g, EVENT_STATEMENT, NULL);
    g->inst->next ? emit_instruction(g) : emit_terminator(g, block);
    release_scratch(g, mark);
  }
}

// The lanes that were waiting join those that have just come.
static void arrive_at(Generator *g, const IrBlock *block) {
  g->inst = block->first;
  release_expired(g);
  if (is_awaited(g, block->index)) {
    uint32_t waiting = g->waiting[block->index];
    get(g, LOCAL_MASK);
    get(g, waiting);
    op(g, I32_OR);
    set(g, LOCAL_MASK);
    i32(g, 0); // so that each of these locals is 0 whenever it is handed out
    set(g, waiting);
    give_local(g, waiting);
    skip_if_no_lanes(g, ir_is_header(block) ? block->loop->latch : block);
  }
  VEC_EACH (join, g->joins[block->index]) {
    reserve_phis(g, block_at(g, *join));
    if (is_awaited(g, *join)) g->waiting[*join] = take_local(g, POOL_WAITING);
  }
}

static uint32_t next_in(const Generator *g, const IrLoop *loop, uint32_t index) {
  const IrBlock *block = block_at(g, index);
  return (block->loop == loop ? block : block->loop->latch)->index + 1;
}

// Opens the labels from last to first. All that is inside an inner loop is reached by way of the landing before it.
static void open_labels(Generator *g, const IrLoop *loop, uint32_t first, uint32_t last) {
  Indexes items = {0};
  for (uint32_t index = first; index <= last; index = next_in(g, loop, index)) VEC_PUSH(g->arena, items, index);
  while (items.count) {
    uint32_t index = VEC_POP(items), from = g->first_landings[index] + (loop && index == first);
    bool is_inner_loop = block_at(g, index)->loop != loop;
    Label entrance = is_inner_loop ? begin(g, BLOCK) : 0;
    for (uint32_t landing = g->first_landings[next_in(g, loop, index)]; landing-- > from;)
      g->landings.items[landing].label = is_inner_loop ? entrance : begin(g, BLOCK);
    if (index != first) g->block_labels[index] = begin(g, BLOCK);
  }
}

static void dispatch(Generator *g, uint32_t first_landing, uint32_t end_landing) {
  if (first_landing == end_landing) return;
  get(g, LOCAL_RESUME);
  begin(g, IF);
  get(g, LOCAL_RESUME);
  i32(g, first_landing + 1);
  op(g, I32_SUB);
  wasm_indexed(&g->code, BR_TABLE, end_landing - first_landing - 1);
  for (uint32_t i = first_landing; i < end_landing; i++) wasm_unsigned(&g->code, g->depth - g->landings.items[i].label);
  end(g);
}

static void emit_stretch(Generator *g, const IrLoop *loop, uint32_t first, uint32_t last);

// A loop that stopped between turns lands before it, so the loop itself is entered only from the top.
static void emit_loop(Generator *g, const IrLoop *loop) {
  Landing *landing = next_landing(g);
  note_live_locals(g, landing);
  end(g);
  get(g, LOCAL_RESUME);
  i32(g, landing->resume);
  op(g, I32_EQ);
  seldom(g);
  begin(g, IF);
  emit_restore(g, landing);
  skip_if_no_lanes(g, loop->latch);
  end(g);
  bool is_unbroken = g->first_landings[loop->latch->index + 1] == landing->resume; // no inner loop, and no stop
  ScratchMark mark = scratch_mark(g);
  if (is_unbroken && g->on_device) {
    emit_serial_lanes(g, loop);
    hold_phis(g, loop->header);
  } else if (is_unbroken) {
    emit_express_turns(g, loop);
    emit_hopeful_turns(g, loop);
  }
  g->loop_labels[loop->header->index] = begin(g, LOOP);
  emit_stretch(g, loop, loop->header->index, loop->latch->index);
  end(g);
  forget_held_phis(g, loop->header);
  release_scratch(g, mark);
}

static void emit_stretch(Generator *g, const IrLoop *loop, uint32_t first, uint32_t last) {
  open_labels(g, loop, first, last);
  dispatch(g, g->first_landings[first] + (loop != NULL), g->first_landings[last + 1]);
  loop ? emit_nest_turns(g, loop) : emit_entry(g);
  for (uint32_t index = first; index <= last; index = next_in(g, loop, index)) {
    const IrBlock *block = block_at(g, index);
    if (index != first) end(g);
    if (index != first || !loop) arrive_at(g, block);
    block->loop == loop ? emit_body(g, block) : emit_loop(g, block->loop);
  }
}

void emit_blocks(Generator *g) {
  uint32_t count = g->function->blocks.count;
  g->block_labels = NEW_ARRAY(g->arena, Label, count + 1);
  g->loop_labels = NEW_ARRAY(g->arena, Label, count);
  g->waiting = NEW_ARRAY(g->arena, uint32_t, count);
  g->first_landings = number_landings(g);
  find_joins(g);
  g->block_labels[count] = begin(g, BLOCK);
  emit_stretch(g, NULL, 0, count - 1);
  end(g);
}
