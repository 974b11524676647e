// Static single assignment: every register gets one definition, and phis merge them where paths meet.
//
// This is the method of Cytron and others: phis go on the dominance frontiers of the definitions, then one walk of the
// dominator tree renames. Registers that are already in form are left alone, so running it again is cheap.
#include "ir/passes/graph.h"

typedef struct BlockList {
  IrBlock *block;
  struct BlockList *next;
} BlockList;

typedef struct Name {
  IrBlock *home;   // where it is first defined, if that comes before and dominates every other mention
  IrBlock *latest; // where it was last defined
  BlockList *redefinitions;
  IrBlock *first;
  bool renamed;         // it is not in form
  bool crosses_blocks;  // some block reads it without having defined it
  IrReg current, unset; // its new name at this point of the walk, and where nothing defines it
} Name;

typedef struct Shadowed {
  const IrBlock *block;
  IrReg reg, name;
} Shadowed;

typedef struct Builder {
  IrFunction *function;
  Arena *scratch;
  DominatorTree tree;
  Name *names;
  uint32_t name_count;
  VEC(Shadowed) shadowed;
} Builder;

static void prepend(Arena *arena, BlockList **list, IrBlock *block) {
  BlockList *link = NEW(arena, BlockList);
  *link = (BlockList){block, *list};
  *list = link;
}

static void note_use(Builder *builder, IrOperand operand, const IrBlock *block) {
  if (operand.kind != OPERAND_REG) return;
  Name *name = &builder->names[operand.reg];
  if (name->latest == block) return;
  name->crosses_blocks = true;
  if (name->home && dominates(&builder->tree, name->home, block)) return;
  name->home = NULL;
  name->renamed = true;
}

static void note_definition(Builder *builder, IrReg reg, IrBlock *block) {
  Name *name = &builder->names[reg];
  if (!name->first) {
    name->first = block;
    if (!name->renamed) name->home = block;
  } else {
    name->renamed = true;
    if (name->latest != block) prepend(builder->scratch, &name->redefinitions, block);
    if (name->home && !dominates(&builder->tree, name->home, block)) name->home = NULL;
  }
  name->latest = block;
}

static void survey(Builder *builder) {
  IrFunction *function = builder->function;
  VEC_EACH (param, function->params) {
    note_definition(builder, *param, function->blocks.items[0]);
    builder->names[*param].current = *param;
  }
  EACH_BLOCK (block, function)
    IR_EACH_INST (inst, block) {
      if (inst->op != OP_PHI)
        EACH_SOURCE (source, inst) note_use(builder, *source, block);
      for (uint32_t i = 0; i < inst->dst_count; i++) {
        note_definition(builder, inst->dst[i], block);
        function->regs.items[inst->dst[i]].def = inst;
      }
    }
  EACH_BLOCK (block, function)
    EACH_PHI (phi, block) {
      for (uint32_t i = 0; i < phi->src_count; i++) note_use(builder, phi->src[i], block->preds.items[i]);
    }
}

static BlockList **find_frontiers(const Builder *builder) {
  BlockList **frontiers = NEW_ARRAY(builder->scratch, BlockList *, builder->function->blocks.count);
  EACH_BLOCK (join, builder->function)
    VEC_EACH (pred, join->preds) {
      for (const IrBlock *block = *pred; block != join->dominator; block = block->dominator) {
        BlockList **frontier = &frontiers[block->index];
        if (*frontier && (*frontier)->block == join) break;
        prepend(builder->scratch, frontier, join);
      }
    }
  return frontiers;
}

// A register is dead outside the blocks that its home dominates, and needs no phis there.
static void place_phis(Builder *builder) {
  BlockList **frontiers = find_frontiers(builder);
  IrReg *has_phi = NEW_ARRAY(builder->scratch, IrReg, builder->function->blocks.count);
  VEC(IrBlock *) work = {0};
  for (IrReg reg = 1; reg < builder->name_count; reg++) {
    const Name *name = &builder->names[reg];
    if (!name->renamed || !name->crosses_blocks || !name->first) continue;
    VEC_PUSH(builder->scratch, work, name->first);
    for (const BlockList *link = name->redefinitions; link; link = link->next)
      VEC_PUSH(builder->scratch, work, link->block);
    while (work.count) {
      for (const BlockList *link = frontiers[VEC_POP(work)->index]; link; link = link->next) {
        IrBlock *join = link->block;
        if (has_phi[join->index] == reg) continue;
        if (name->home && (join == name->home || !dominates(&builder->tree, name->home, join))) continue;
        has_phi[join->index] = reg;
        ir_add_phi(builder->function, join, reg);
        VEC_PUSH(builder->scratch, work, join);
      }
    }
  }
}

static IrReg new_name(IrFunction *function, IrReg reg) { return ir_new_reg(function, reg_type(function, reg)); }

static void rename_use(Builder *builder, IrOperand *operand) {
  if (operand->kind != OPERAND_REG || !builder->names[operand->reg].renamed) return;
  IrFunction *function = builder->function;
  Name *name = &builder->names[operand->reg];
  if (!name->current && !name->unset) {
    name->unset = new_name(function, operand->reg);
    ir_add_inst(function, function->blocks.items[0]->first, OP_UNSET, reg_type(function, name->unset), name->unset, 0,
                NULL);
  }
  operand->reg = name->current ? name->current : name->unset;
}

static void rename_block(Builder *builder, IrBlock *block) {
  IrFunction *function = builder->function;
  while (builder->shadowed.count && !dominates(&builder->tree, VEC_LAST(builder->shadowed).block, block)) {
    Shadowed shadowed = VEC_POP(builder->shadowed);
    builder->names[shadowed.reg].current = shadowed.name;
  }
  IR_EACH_INST (inst, block) {
    if (inst->op != OP_PHI)
      EACH_SOURCE (source, inst) rename_use(builder, source);
    for (uint32_t i = 0; i < inst->dst_count; i++) {
      Name *name = &builder->names[inst->dst[i]];
      if (!name->renamed) continue;
      VEC_PUSH(builder->scratch, builder->shadowed, (Shadowed){block, inst->dst[i], name->current});
      name->current = inst->dst[i] = new_name(function, inst->dst[i]);
      function->regs.items[name->current].def = inst;
    }
  }
  EACH_TARGET (target, block) {
    if ((*target)->first->op != OP_PHI) continue;
    uint32_t edge = ir_pred_index(*target, block);
    EACH_PHI (phi, *target) rename_use(builder, &phi->src[edge]);
  }
}

bool pass_build_ssa(Pass *pass) {
  IrFunction *function = pass->function;
  if (!pass_order_blocks(pass)) {
    pass_make_reducible(pass);
    pass_order_blocks(pass);
  }
  Builder builder = {.function = function,
                     .scratch = pass->scratch,
                     .tree = ir_dominator_tree(pass->scratch, function),
                     .names = NEW_ARRAY(pass->scratch, Name, function->regs.count),
                     .name_count = function->regs.count};
  survey(&builder);
  place_phis(&builder);
  for (uint32_t i = 0; i < function->blocks.count; i++) rename_block(&builder, builder.tree.preorder[i]);
  VEC_EACH (param, function->params) function->regs.items[*param].def = NULL;
  return true;
}
