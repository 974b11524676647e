#include "profile/timing/ops.h"
#include "profile/timing/expansion.h"

enum { WIDEST_LOAD = 16, JOIN_REACH = 256, MOST_PREDICATED = 7, ALIGNMENT_DEPTH = 8 };

typedef struct Translation {
  Arena *arena;
  const Device *device;
  MachineCode *code;
  const IrFunction *function;
  uint32_t *value_of;       // by register
  const IrInst **joined_to; // by register: the wide load that brings it in
  bool *stands_alone;       // by register: something needs it that cannot scale it on the way
} Translation;

// Widening an index and multiplying it by an element's size.
static bool is_scaling(const IrInst *inst) {
  if (inst->op == OP_CVT) return !ir_is_float(inst->type) && !ir_is_float(inst->from);
  bool by_constant = inst->src_count == 2 && inst->src[1].kind == OPERAND_IMM;
  return by_constant && (inst->op == OP_SHL || (inst->op == OP_MUL && inst->mods & MOD_WIDE));
}

// blockDim and gridDim are in constant memory, like parameters.
static bool is_launch_size(IrSpecial special) {
  return (special >= SPECIAL_NTID_X && special <= SPECIAL_NTID_Z) ||
         (special >= SPECIAL_NCTAID_X && special <= SPECIAL_NCTAID_Z);
}

// Whether it becomes an operand or a modifier of the instructions that use it.
static bool is_absorbed(const Translation *t, const IrInst *inst) {
  switch (inst->op) {
  case OP_MOV: return inst->src[0].kind != OPERAND_SPECIAL || is_launch_size(inst->src[0].special);
  case OP_CVTA:
  case OP_UNPACK:
  case OP_NOT:
  case OP_NEG: return true;
  case OP_ABS: return ir_is_float(inst->type);
  case OP_LD: return inst->space == SPACE_PARAM || (inst->space == SPACE_CONST && inst->src[0].kind != OPERAND_REG);
  default: return is_scaling(inst) && !t->stands_alone[inst->dst[0]];
  }
}

static void find_standalone_values(Translation *t) {
  VEC_EACH (block, t->function->blocks) {
    IR_EACH_INST (inst, *block) {
      if (!ir_is_counted(inst) && inst->op != OP_PHI) continue;
      if (inst->op == OP_ADD || is_scaling(inst)) continue;
      for (uint32_t i = 0; i < inst->src_count; i++)
        if (inst->src[i].kind == OPERAND_REG) t->stands_alone[inst->src[i].reg] = true;
    }
  }
}

// A power of two, up to WIDEST_LOAD, that surely divides the operand. A phi's own value is taken to be aligned.
static uint64_t alignment(const Translation *t, IrOperand operand, const IrInst *phi, uint32_t depth) {
  if (operand.kind == OPERAND_IMM) return (operand.bits | WIDEST_LOAD) & -(operand.bits | WIDEST_LOAD);
  const IrInst *def = ir_def_of(t->function, operand);
  if (operand.kind == OPERAND_SYMBOL || (def && def == phi)) return WIDEST_LOAD;
  if (!def || depth == ALIGNMENT_DEPTH || !def->src_count || def->src_count > OP_SOURCES) return 1;
  uint64_t of[OP_SOURCES] = {WIDEST_LOAD, WIDEST_LOAD, WIDEST_LOAD};
  for (uint32_t i = 0; i < def->src_count; i++)
    of[i] = alignment(t, def->src[i], def->op == OP_PHI ? def : phi, depth + 1);
  switch (def->op) {
  case OP_MOV:
  case OP_CVT:
  case OP_CVTA:
  case OP_ADD:
  case OP_SUB:
  case OP_OR:
  case OP_PHI: return MIN(MIN(of[0], of[1]), of[2]);
  case OP_SELP: return MIN(of[0], of[1]);
  case OP_AND: return MAX(of[0], of[1]);
  case OP_MUL:
  case OP_MAD: return def->mods & MOD_HI ? 1 : MIN(of[0] * of[1], of[2]);
  case OP_SHL: return def->src[1].kind == OPERAND_IMM ? MIN(of[0] << MIN(def->src[1].bits, 4), WIDEST_LOAD) : of[0];
  default: return 1;
  }
}

static bool is_plain_shared_load(const Translation *t, const IrInst *inst) {
  return inst->op == OP_LD && inst->space == SPACE_SHARED && inst->order == ORDER_WEAK && ir_is_counted(inst) &&
         inst->dst_count == 1 && ir_type_size(inst->type) >= 4 && !t->joined_to[inst->dst[0]];
}

// The load of the element at `offset` from the same address, if one follows before shared memory may change.
static const IrInst *neighbour(const Translation *t, const IrInst *load, int64_t offset) {
  const IrInst *inst = load;
  for (uint32_t reach = JOIN_REACH; inst && reach; inst = inst->next) {
    if (!ir_is_counted(inst)) continue;
    reach--;
    if (ir_ops[inst->op].effect == EFFECT_WRITES && inst->space != SPACE_GLOBAL) return NULL;
    if (!is_plain_shared_load(t, inst) || inst->offset != offset || inst->type != load->type) continue;
    IrOperand a = inst->src[0], b = load->src[0];
    if (a.kind == b.kind && (a.kind == OPERAND_REG ? a.reg == b.reg : a.symbol == b.symbol)) return inst;
  }
  return NULL;
}

// Joins a shared load with those that fill the same aligned 16 or 8 bytes, and gives that size; else 0.
static uint32_t join_neighbours(Translation *t, const IrInst *load) {
  if (t->device->half_warps || !is_plain_shared_load(t, load)) return 0;
  uint32_t size = ir_type_size(load->type);
  for (uint32_t wide = (uint32_t)alignment(t, load->src[0], NULL, 0); wide > size; wide /= 2) {
    if (load->offset % wide) continue;
    const IrInst *parts[WIDEST_LOAD / 4] = {load};
    uint32_t found = 1;
    while (found < wide / size && (parts[found] = neighbour(t, load, load->offset + (int64_t)found * size))) found++;
    if (found < wide / size) continue;
    for (uint32_t i = 1; i < found; i++) t->joined_to[parts[i]->dst[0]] = load;
    return wide;
  }
  return 0;
}

static Stall wait_for(const IrInst *def) {
  if (def->op == OP_SHFL) return STALL_SHARED_MEMORY;
  if (def->op != OP_LD && def->op != OP_ATOM) return STALL_DEPENDENCY;
  return def->space == SPACE_SHARED ? STALL_SHARED_MEMORY : STALL_GLOBAL_MEMORY;
}

// The value that a register stands for: absorbed instructions pass their source on, and a vector arrives all at once.
static uint32_t value_of(Translation *t, IrOperand operand) {
  const IrInst *def = ir_def_of(t->function, operand);
  while (def && is_absorbed(t, def)) def = ir_def_of(t->function, def->src[0]);
  if (!def) return 0;
  if (t->joined_to[def->dst[0]]) def = t->joined_to[def->dst[0]];
  if (!t->value_of[def->dst[0]]) {
    t->value_of[def->dst[0]] = t->code->causes.count;
    VEC_PUSH(t->arena, t->code->causes, (Cause){.stall = wait_for(def)});
  }
  return t->value_of[def->dst[0]];
}

static bool needs_op(const Translation *t, const IrInst *inst) {
  if (inst->op == OP_PHI) return !(inst->mods & MOD_GHOST);
  if (!ir_is_counted(inst) || is_absorbed(t, inst)) return false;
  if (inst->op == OP_BAR_WARP && t->device->lock_step) return false;
  // A jump back is free, since the compiler moves the loop's test down in its place.
  if (inst->op == OP_BRA && !inst->src_count) return inst->target[0]->index > inst->block->index + 1;
  return !inst->dst_count || !t->joined_to[inst->dst[0]];
}

static bool is_same_in_all_lanes(const Translation *t, IrOperand operand, uint32_t *steps_left) {
  if (operand.kind == OPERAND_SPECIAL) return operand.special >= SPECIAL_NTID_X && operand.special <= SPECIAL_NCTAID_Z;
  if (operand.kind != OPERAND_REG) return true;
  const IrInst *def = ir_def_of(t->function, operand);
  if (!def || !*steps_left || (ir_ops[def->op].effect != EFFECT_PURE && def->op != OP_LD) || def->space == SPACE_LOCAL)
    return false;
  --*steps_left;
  for (uint32_t i = 0; i < def->src_count; i++)
    if (!is_same_in_all_lanes(t, def->src[i], steps_left)) return false;
  return true;
}

static MachineOp translate(Translation *t, const IrInst *inst, uint32_t site) {
  MachineOp op = expand_instruction(t->device, inst);
  op.site = site;
  op.has_one_address =
      (inst->op == OP_ATOM || inst->op == OP_RED) && is_same_in_all_lanes(t, inst->src[0], &(uint32_t){32});
  op.joined_size = join_neighbours(t, inst);
  if (inst->dst_count && inst->dst[0]) op.dst = value_of(t, ir_reg(inst->dst[0]));
  if (op.dst) t->code->causes.items[op.dst].site = site;
  for (uint32_t i = 0; i < MIN(inst->src_count, OP_SOURCES); i++) op.src[i] = value_of(t, inst->src[i]);
  return op;
}

static void begin_function(Translation *t, const IrFunction *function) {
  t->function = function;
  t->value_of = NEW_ARRAY(t->arena, uint32_t, function->regs.count);
  t->joined_to = NEW_ARRAY(t->arena, const IrInst *, function->regs.count);
  t->stands_alone = NEW_ARRAY(t->arena, bool, function->regs.count);
  find_standalone_values(t);
}

// Whether the block is the short body of an `if` that has no `else`. Every warp that meets the `if` then issues it.
static bool is_predicated(const Translation *t, const IrBlock *block, const MachineBlock *made) {
  if (t->device->major == 1 || block->preds.count != 1 || made->slots > MOST_PREDICATED) return false;
  const IrInst *branch = block->preds.items[0]->last;
  if (branch->block->index + 1 != block->index || !ir_is_counted(branch) || ir_target_count(branch) != 2 ||
      ir_target_count(block->last) != 1)
    return false;
  for (const MachineOp *op = made->begin; op < made->end; op++)
    if (op->role > ROLE_MEMORY) return false;
  return block->last->target[0] == branch->target[branch->target[0] == block];
}

// Moves the block's ops to the end of the one before, whose branch then costs nothing.
static void predicate(MachineBlock *made, MachineOp *branch) {
  MachineBlock *before = made - 1;
  before->slots += made->slots - branch->slots;
  before->end = made->begin = made->end;
  *branch = (MachineOp){.inst = branch->inst, .site = branch->site, .role = ROLE_FREE};
  made->slots = 0;
}

// `blocks` are those of the loop's function.
static void mark_if_unrolled(const IrFunction *function, const IrLoop *loop, MachineBlock *blocks) {
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) {
    if (function->blocks.items[i]->loop != loop) return;
    for (const MachineOp *op = blocks[i].begin; op < blocks[i].end; op++) {
      if (op->role <= ROLE_MEMORY) continue;
      IrBlock *const *to = op->inst->target;
      if (ir_target_count(op->inst) != 2 || (to[0]->loop == loop && to[1]->loop == loop)) return;
    }
  }
  for (uint32_t i = loop->header->index; i <= loop->latch->index; i++) blocks[i].unrolled = loop;
}

MachineCode *machine_code_create(Arena *arena, const Device *device, const Kernel *kernel) {
  MachineCode *code = NEW(arena, MachineCode);
  *code = (MachineCode){.kernel = kernel,
                        .blocks = NEW_ARRAY(arena, MachineBlock, kernel->blocks.count),
                        .of_site = NEW_ARRAY(arena, const MachineOp *, kernel->sites.count),
                        .called_blocks = {.arena = arena}};
  VEC_PUSH(arena, code->causes, (Cause){.stall = STALL_DEPENDENCY});
  Translation t = {.arena = arena, .device = device, .code = code};
  MachineOp *next = NEW_ARRAY(arena, MachineOp, kernel->sites.count);
  MachineBlock *made = code->blocks;
  uint32_t site = 0;
  VEC_EACH (function, kernel->functions) {
    begin_function(&t, *function);
    VEC_EACH (block, (*function)->blocks) {
      if (*function != kernel->function) table_entry(&code->called_blocks, block, sizeof(IrBlock *))->value = made;
      made->begin = next;
      for (const IrInst *inst = (*block)->first; inst; inst = inst->next, site++) {
        if (!needs_op(&t, inst)) continue;
        *next = translate(&t, inst, site);
        made->slots += next->slots;
        code->of_site[site] = next++;
      }
      made->end = next;
      made->own_slots = made->slots;
      if (is_predicated(&t, *block, made)) predicate(made, next - (made->end - made->begin) - 1);
      const IrLoop *loop = (*block)->loop;
      if (loop && loop->latch == *block) mark_if_unrolled(*function, loop, made - (*block)->index);
      made++;
    }
  }
  return code;
}

const MachineBlock *machine_block_of(const MachineCode *code, const IrBlock *block) {
  if (code->kernel->blocks.items[block->index] == block) return &code->blocks[block->index];
  return table_get(&code->called_blocks, &block, sizeof(IrBlock *));
}
