// Hopeful turns of an innermost host loop, whatever its branches and indexes. A copy of the body keeps no taints, and
// looks its arrays up once, before the first turn. At an exit or at any doubt it drops the turn, which the ordinary
// loop then does again; so all of that must come before the turn's first store.
#include "codegen/loops/express.h"

enum { LONGEST_BODY = 120 };

// An allocation, as one kind of access sees it. All are locals.
typedef struct Array {
  IrOperand root;
  uint32_t kind, size;
  uint32_t start, offsets, bytes, unset; // `offsets` counts those that are safe
} Array;

typedef struct Store {
  const IrInst *inst;
  Array array;
  uint32_t offset; // a local
} Store;

typedef struct Hopeful {
  const IrLoop *loop;
  VEC(Array) arrays;
  VEC(Store) stores; // checked, and waiting for the next load or the block's end
  Label give_up, again, *labels;
  uint32_t fuel; // a local: what would be left if the turn ended here
} Hopeful;

static bool is_access(const IrInst *inst) { return inst->op == OP_LD || inst->op == OP_ST; }

static bool suits(const IrInst *inst) {
  if (is_access(inst)) return inst->dst_count + inst->src_count == 2;
  return inst->op == OP_BRA || inst->op == OP_SUBSCRIPT || is_harmless(inst);
}

// The most instructions that a turn can take, or 0 if the loop does not suit.
static uint32_t survey_loop(Generator *g, const IrLoop *loop) {
  uint32_t length = 0, cost = 0, accesses = 0, first = loop->header->index;
  bool *has_stored = NEW_ARRAY(g->arena, bool, loop->latch->index + 1 - first);
  for (uint32_t index = first; index <= loop->latch->index; index++) {
    const IrBlock *block = g->function->blocks.items[index];
    bool stores = has_stored[index - first];
    IR_EACH_INST (inst, block) {
      if (!runs(g, inst)) continue;
      bool may_give_up = is_access(inst) || inst->op == OP_SUBSCRIPT;
      if (++length > LONGEST_BODY || !suits(inst) || (may_give_up && has_stored[index - first]) ||
          (inst->op == OP_LD && stores))
        return 0;
      accesses += is_access(inst);
      stores |= inst->op == OP_ST;
    }
    for (uint32_t i = 0; i < ir_target_count(block->last); i++) {
      const IrBlock *target = block->last->target[i];
      if (stores && !loop_holds(loop, target)) return 0;
      if (stores && target != loop->header) has_stored[target->index - first] = true;
    }
    cost += block_instructions(block);
  }
  return accesses ? cost : 0;
}

// A pointer from before the turn into what is probably the same allocation; or else the address itself.
static IrOperand root_of(const Generator *g, const IrLoop *loop, IrOperand address) {
  for (IrOperand root = address;;) {
    const IrInst *def = ir_def_of(g->function, root);
    if (is_outside(g->function, loop, root) || (def->op == OP_PHI && def->block == loop->header)) return root;
    if (def->op != OP_ADD && def->op != OP_SUB && def->op != OP_MAD) return address;
    root = def->src[def->op == OP_MAD ? 2 : 0];
  }
}

static Array look_up(Generator *g, Array array) {
  uintptr_t table = (uintptr_t)memory_regions(g->machine)->table;
  push(g, array.root, TY_B64);
  uint32_t region = region_in_local(g);
  const struct {
    uint32_t *local;
    WasmType shape;
    size_t field;
  } fields[] = {{&array.start, I64, offsetof(Region, start)},
                {&array.bytes, I32, offsetof(Region, bytes)},
                {&array.unset, I32, offsetof(Region, unset)},
                {&array.offsets, I32, offsetof(Region, limit[SIDE_HOST]) + array.kind * sizeof(uint32_t)}};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    get(g, region);
    memory(g, wasm_opcode(DO_LOAD, fields[i].shape, false), table + fields[i].field);
    *fields[i].local = in_new_local(g, fields[i].shape);
  }
  // By way of memory, or V8 would move the arithmetic into the loop.
  uint32_t cell = scratch_room(g, ROOM_CELL);
  get(g, LOCAL_FRAME);
  get(g, array.offsets);
  i32(g, array.size - 1);
  op(g, I32_SUB);
  i32(g, 0);
  get(g, array.offsets);
  i32(g, array.size);
  operate(g, DO_GE_U, I32);
  op(g, SELECT);
  memory(g, I32_STORE, cell);
  get(g, LOCAL_FRAME);
  memory(g, I64_LOAD32_U, cell);
  array.offsets = in_new_local(g, I64);
  return array;
}

// One that is not `ahead` of the loop is found anew in each turn.
static Array array_of(Generator *g, Hopeful *hopeful, const IrInst *access, bool ahead) {
  Array array = {root_of(g, hopeful->loop, access->src[0]), ir_access_kind(access), .size = ir_access_size(access)};
  VEC_EACH (known, hopeful->arrays)
    if (known->kind == array.kind && known->size == array.size && known->root.kind == array.root.kind &&
        (array.root.kind == OPERAND_REG ? known->root.reg == array.root.reg : known->root.symbol == array.root.symbol))
      return *known;
  const IrInst *def = ir_def_of(g->function, array.root);
  bool is_there =
      is_outside(g->function, hopeful->loop, array.root) || (def->op == OP_PHI && def->block == hopeful->loop->header);
  if (ahead && !is_there) return array;
  array = look_up(g, array);
  if (ahead) VEC_PUSH(g->arena, hopeful->arrays, array);
  return array;
}

static void push_sum(Generator *g, uint32_t a, uint32_t b) {
  get(g, a);
  get(g, b);
  op(g, I32_ADD);
}

static void emit_hopeful_access(Generator *g, Hopeful *hopeful) {
  const IrInst *inst = g->inst;
  Array array = array_of(g, hopeful, inst, false);
  push_run_address(g, 0, TY_B64, 0);
  get(g, array.start);
  op(g, I64_SUB);
  uint32_t wide = keep(g, I64);
  get(g, array.offsets);
  op(g, I64_GE_U);
  leave_if(g, hopeful->give_up);
  get(g, wide);
  op(g, I32_WRAP_I64);
  uint32_t offset = in_new_local(g, I32);
  if (inst->op == OP_ST) {
    VEC_PUSH(g->arena, hopeful->stores, (Store){inst, array, offset});
    return;
  }
  if (observes(g, OBSERVE_UNSET)) {
    push_sum(g, array.unset, offset);
    memory(g, narrow_load(array.size, false), 0);
    if (array.size == 8) i64(g, 0), op(g, I64_NE);
    leave_if(g, hopeful->give_up);
  }
  push_sum(g, array.bytes, offset);
  move_scalars_at(g, in_new_local(g, I32), 0);
}

static void emit_stores(Generator *g, Hopeful *hopeful) {
  VEC_EACH (store, hopeful->stores) {
    g->inst = store->inst;
    push_sum(g, store->array.bytes, store->offset);
    move_scalars_at(g, in_new_local(g, I32), 0);
    if (!observes(g, OBSERVE_UNSET)) continue;
    push_sum(g, store->array.unset, store->offset);
    push_constant(g, store->array.size == 8 ? I64 : I32, 0);
    memory(g, narrow_store(store->array.size), 0);
  }
  hopeful->stores.count = 0;
}

static void emit_edge(Generator *g, const Hopeful *hopeful, const IrBlock *from, const IrBlock *to) {
  if (!loop_holds(hopeful->loop, to)) return branch(g, BR, hopeful->give_up);
  emit_untainted_phi_copies(g, to, ir_pred_index(to, from));
  if (to != hopeful->loop->header) return branch(g, BR, hopeful->labels[to->index - hopeful->loop->header->index]);
  get(g, hopeful->fuel);
  set(g, LOCAL_FUEL);
  branch(g, BR, hopeful->again);
}

static void emit_hopeful_block(Generator *g, Hopeful *hopeful, const IrBlock *block) {
  i32(g, -(uint64_t)block_instructions(block));
  add_to(g, hopeful->fuel);
  for (const IrInst *inst = block->first; inst->next; inst = inst->next) {
    g->inst = inst;
    if (!runs(g, inst) || inst->op == OP_PHI) continue;
    if (is_access(inst)) {
      emit_hopeful_access(g, hopeful);
    } else if (inst->op == OP_SUBSCRIPT) {
      push_source(g, 0);
      push_constant(g, shape_of(inst->type), (uint64_t)inst->offset);
      operate(g, DO_GE_U, shape_of(inst->type));
      leave_if(g, hopeful->give_up);
    } else {
      emit_untainted(g, inst);
    }
  }
  emit_stores(g, hopeful);
  if (block->last->src_count) {
    push(g, block->last->src[0], TY_PRED);
    begin(g, IF);
    emit_edge(g, hopeful, block, block->last->target[0]);
    end(g);
  }
  emit_edge(g, hopeful, block, block->last->target[block->last->src_count]);
}

void emit_hopeful_turns(Generator *g, const IrLoop *loop) {
  uint32_t cost = g->on_device || observes(g, OBSERVE_HOST) ? 0 : survey_loop(g, loop);
  if (!cost) return;
  ScratchMark mark = scratch_mark(g);
  const IrInst *current = g->inst;
  IrBlock *const *blocks = g->function->blocks.items + loop->header->index;
  uint32_t count = loop->latch->index + 1 - loop->header->index;
  Hopeful hopeful = {loop, .give_up = begin(g, BLOCK), .labels = NEW_ARRAY(g->arena, Label, count)};
  skip_if_unset(g, loop, hopeful.give_up);
  for (uint32_t i = 0; i < count; i++) {
    IR_EACH_INST (inst, blocks[i]) {
      if (runs(g, inst) && is_access(inst)) array_of(g, &hopeful, inst, true);
      for (uint32_t j = 0; runs(g, inst) && j < inst->dst_count && (i || inst->op != OP_PHI); j++)
        give_own_local(g, inst->dst[j]);
    }
  }
  hopeful.again = begin(g, LOOP);
  get(g, LOCAL_FUEL);
  hopeful.fuel = keep(g, I32);
  i32(g, cost);
  op(g, I32_LT_S);
  leave_if(g, hopeful.give_up);
  for (uint32_t i = count; --i;) hopeful.labels[i] = begin(g, BLOCK);
  for (uint32_t i = 0; i < count; i++) {
    emit_hopeful_block(g, &hopeful, blocks[i]);
    end(g);
  }
  end(g);
  // The ordinary loop makes its own storage for all but the header's phis.
  for (uint32_t i = 0; i < count; i++)
    IR_EACH_INST (inst, blocks[i])
      for (uint32_t j = 0; j < inst->dst_count && (i || inst->op != OP_PHI); j++) g->values[inst->dst[j]] = (Value){0};
  g->inst = current;
  release_scratch(g, mark);
}
