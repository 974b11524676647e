#include "check/roles.h"

enum { WIDEST_ACCESS = 16, DEEPEST_SEARCH = 32, MOST_BARRIERS = 512 };

// Where a register's value goes.
typedef struct Flow {
  bool decides, ends_loop, seeds_swap;
} Flow;

static bool is_access(const IrInst *inst) {
  return inst->op >= OP_LD && inst->op <= OP_RED && !(inst->mods & MOD_GHOST);
}

static bool mark_sources(Flow *flows, const IrInst *inst, Flow marks) {
  bool changed = false;
  for (const IrOperand *source = inst->src; source < inst->src + inst->src_count; source++) {
    if (source->kind != OPERAND_REG) continue;
    Flow *flow = &flows[source->reg];
    changed |=
        marks.decides > flow->decides || marks.ends_loop > flow->ends_loop || marks.seeds_swap > flow->seeds_swap;
    flow->decides |= marks.decides;
    flow->ends_loop |= marks.ends_loop;
    flow->seeds_swap |= marks.seeds_swap;
  }
  return changed;
}

static bool leaves_loop(const IrInst *branch) {
  const IrLoop *loop = branch->block->loop;
  return loop && MAX(branch->target[0]->index, branch->target[1]->index) > loop->latch->index;
}

static void follow_uses(Flow *flows, const IrFunction *function) {
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t index = function->blocks.count; index--;) {
      for (const IrInst *inst = function->blocks.items[index]->last; inst; inst = inst->prev) {
        if (inst->op == OP_BRA && inst->src_count)
          mark_sources(flows, inst, (Flow){.decides = true, .ends_loop = leaves_loop(inst)});
        if (inst->op == OP_ATOM && inst->mode == MODE_CAS && inst->src[1].kind == OPERAND_REG)
          flows[inst->src[1].reg].seeds_swap = true;
        if (!inst->dst_count || !(ir_ops[inst->op].effect == EFFECT_PURE || inst->op == OP_VOTE || inst->op == OP_SHFL))
          continue;
        Flow marks = flows[inst->dst[0]];
        marks.seeds_swap &= inst->op == OP_PHI || inst->op == OP_MOV || inst->op == OP_CVT;
        changed |= mark_sources(flows, inst, marks) && inst->op == OP_PHI;
      }
    }
  }
}

// A volatile load reads a flag if a loop waits on it, or if the kernel orders memory around it.
static Role role_of(const IrInst *inst, const Flow *flows, bool orders_memory) {
  if (inst->op == OP_ATOM || inst->op == OP_RED)
    return inst->scope == SCOPE_CTA && inst->space != SPACE_SHARED ? ROLE_BLOCK_ATOMIC : ROLE_ATOMIC;
  if (inst->op == OP_ST)
    return inst->order == ORDER_WEAK ? ROLE_WRITE : inst->order == ORDER_VOLATILE ? ROLE_VOLATILE_WRITE : ROLE_ATOMIC;
  Flow flow = flows[inst->dst[0]];
  bool reads_flag = inst->order == ORDER_VOLATILE && (flow.ends_loop || (orders_memory && flow.decides));
  return reads_flag || flow.seeds_swap || inst->order > ORDER_VOLATILE ? ROLE_ATOMIC_READ : ROLE_READ;
}

typedef struct Search {
  const IrFunction *function;
  uint32_t *visited, stamp;
  Root found;
  bool is_unknown;
} Search;

static void find(Search *search, const IrSymbol *symbol, uint32_t offset) {
  search->is_unknown |= search->found.symbol && (search->found.symbol != symbol || search->found.offset != offset);
  search->found = (Root){.symbol = symbol, .offset = offset};
}

// PTX does not say which of its 64-bit parameters are pointers.
static bool is_count(const Search *search, const IrSymbol *parameter) {
  return !search->function->from_ptx && parameter->source.type && parameter->source.type->kind == SOURCE_SCALAR;
}

// Follows an address back through sums and choices. Products and widened integers are only ever its index.
static void trace(Search *search, IrOperand operand, uint32_t depth) {
  if (operand.kind == OPERAND_SYMBOL) return find(search, operand.symbol, UINT32_MAX);
  if (operand.kind != OPERAND_REG || search->visited[operand.reg] == search->stamp) return;
  search->visited[operand.reg] = search->stamp;
  const IrInst *def = search->function->regs.items[operand.reg].def;
  search->is_unknown |= !def || depth > DEEPEST_SEARCH;
  if (search->is_unknown) return;
  switch (def->op) {
  case OP_MUL:
  case OP_SHL:
  case OP_DIV:
  case OP_REM:
  case OP_NEG: return;
  case OP_MAD: return trace(search, def->src[2], depth + 1);
  case OP_LD:
    if (def->space == SPACE_PARAM && def->src[0].kind == OPERAND_SYMBOL && def->dst_count == 1) {
      if (ir_type_size(def->type) == sizeof(Pointer) && !is_count(search, def->src[0].symbol))
        find(search, def->src[0].symbol, (uint32_t)def->offset);
    } else {
      search->is_unknown |= ir_type_size(def->type) == sizeof(Pointer);
    }
    return;
  default:
    search->is_unknown |= ir_ops[def->op].effect != EFFECT_PURE &&
                          ir_type_size(search->function->regs.items[operand.reg].type) == sizeof(Pointer);
  }
  for (uint32_t i = 0; i < def->src_count && ir_ops[def->op].effect == EFFECT_PURE; i++)
    trace(search, def->src[i], depth + 1);
}

static Root root_of(Search *search, const IrInst *access) {
  search->stamp++;
  search->found = (Root){0};
  search->is_unknown = false;
  trace(search, access->src[0], 0);
  return search->is_unknown ? (Root){0} : search->found;
}

static void add_to_root(Arena *arena, KernelRoles *roles, Root root, uint32_t site, uint32_t size) {
  uint32_t index = 0;
  while (index < roles->roots.count &&
         (roles->roots.items[index].symbol != root.symbol || roles->roots.items[index].offset != root.offset))
    index++;
  if (index == roles->roots.count)
    VEC_PUSH(arena, roles->roots, (Root){root.symbol, root.offset, .least_size = WIDEST_ACCESS});
  VEC_PUSH(arena, roles->roots.items[index].sites, site);
  roles->roots.items[index].roles |= 1 << roles->sites[site].role;
  roles->roots.items[index].least_size = MIN(roles->roots.items[index].least_size, size);
}

// ---- Shared memory between barriers. Only for a kernel that is one function, so that sites follow its blocks.

typedef struct Stretches {
  const Kernel *kernel;
  SiteRole *sites;
  const IrSymbol **variables;          // by site: the static shared variable that it touches, if that is known
  uint32_t *first_sites, *seen, stamp; // by block
  VEC(uint32_t) members, work;
} Stretches;

static bool touches_shared(const IrInst *inst) {
  return is_access(inst) && (inst->space == SPACE_SHARED || inst->space == SPACE_GENERIC);
}

static bool stops_all(const IrInst *inst) {
  return inst->op == OP_BAR && inst->mode != MODE_ARRIVE &&
         (inst->src_count < 2 || (inst->src[1].kind == OPERAND_IMM && !inst->src[1].bits));
}

// Gathers the accesses that can run from a site on until the next barrier.
static void gather_stretch(Arena *arena, Stretches *stretches, uint32_t first) {
  stretches->stamp++;
  stretches->members.count = 0;
  VEC_PUSH(arena, stretches->work, first);
  while (stretches->work.count) {
    uint32_t site = VEC_POP(stretches->work);
    for (const IrInst *inst = stretches->kernel->sites.items[site]; inst && !stops_all(inst);
         inst = inst->next, site++) {
      if (touches_shared(inst)) VEC_PUSH(arena, stretches->members, site);
      for (uint32_t i = 0; i < ir_target_count(inst); i++) {
        uint32_t target = inst->target[i]->index;
        if (stretches->seen[target] != stretches->stamp)
          VEC_PUSH(arena, stretches->work, stretches->first_sites[target]);
        stretches->seen[target] = stretches->stamp;
      }
    }
  }
}

static void add_rival(SiteRole *site, uint32_t rival) {
  for (uint32_t i = 0; i < MIN(site->rival_count, MOST_RIVALS); i++)
    if (site->rivals[i] == rival) return;
  if (site->rival_count < MOST_RIVALS) site->rivals[site->rival_count] = rival;
  site->rival_count++;
}

// Every conflict has a write on one side, and writes are few.
static void find_rivals(Stretches *stretches) {
  VEC_EACH (writer, stretches->members) {
    if (stretches->kernel->sites.items[*writer]->op == OP_LD) continue;
    VEC_EACH (other, stretches->members) {
      const IrSymbol *one = stretches->variables[*writer], *another = stretches->variables[*other];
      if ((one && another && one != another) ||
          !(roles_against(stretches->sites[*writer].role) >> stretches->sites[*other].role & 1))
        continue;
      add_rival(&stretches->sites[*writer], *other);
      add_rival(&stretches->sites[*other], *writer);
    }
  }
}

static void find_shared_rivals(Arena *arena, Stretches *stretches) {
  const Kernel *kernel = stretches->kernel;
  stretches->first_sites = NEW_ARRAY(arena, uint32_t, kernel->blocks.count);
  stretches->seen = NEW_ARRAY(arena, uint32_t, kernel->blocks.count);
  VEC(uint32_t) starts = {0};
  for (uint32_t site = 0; site < kernel->sites.count; site++) {
    const IrInst *inst = kernel->sites.items[site];
    if (!inst->prev) stretches->first_sites[inst->block->index] = site;
    if (!site || (inst->prev && stops_all(inst->prev))) VEC_PUSH(arena, starts, site);
    if (inst->op == OP_BAR && inst->mods & MOD_UNALIGNED) return;
  }
  if (kernel->functions.count > 1 || starts.count > MOST_BARRIERS) return;
  for (uint32_t site = 0; site < kernel->sites.count; site++) stretches->sites[site].rival_count = 0;
  VEC_EACH (start, starts) {
    gather_stretch(arena, stretches, *start);
    find_rivals(stretches);
  }
}

KernelRoles *roles_find(Arena *arena, const Kernel *kernel) {
  Arena scratch = {0};
  KernelRoles *roles = NEW(arena, KernelRoles);
  roles->sites = NEW_ARRAY(arena, SiteRole, kernel->sites.count);
  roles->least_shared_size = WIDEST_ACCESS;
  VEC_PUSH(arena, roles->roots, (Root){.least_size = WIDEST_ACCESS});
  VEC_EACH (site, kernel->sites) roles->orders_memory |= (*site)->op == OP_FENCE || order_releases((*site)->order);
  Stretches stretches = {kernel, roles->sites, .variables = NEW_ARRAY(&scratch, const IrSymbol *, kernel->sites.count)};
  uint32_t site = 0;
  VEC_EACH (function, kernel->functions) {
    Flow *flows = NEW_ARRAY(&scratch, Flow, (*function)->regs.count);
    Search search = {*function, .visited = NEW_ARRAY(&scratch, uint32_t, (*function)->regs.count)};
    follow_uses(flows, *function);
    for (const IrInst *last = VEC_LAST((*function)->blocks)->last, *inst = NULL; inst != last; site++) {
      inst = kernel->sites.items[site];
      if (!is_access(inst) || inst->space == SPACE_PARAM || inst->space == SPACE_LOCAL) continue;
      roles->sites[site] = (SiteRole){role_of(inst, flows, roles->orders_memory), .rival_count = MOST_RIVALS + 1};
      Root root = root_of(&search, inst);
      if (inst->space != SPACE_SHARED) add_to_root(arena, roles, root, site, ir_access_size(inst));
      if (touches_shared(inst)) roles->least_shared_size = MIN(roles->least_shared_size, ir_access_size(inst));
      if (root.symbol && root.symbol->space == SPACE_SHARED && root.symbol->defined)
        stretches.variables[site] = root.symbol;
    }
  }
  find_shared_rivals(&scratch, &stretches);
  arena_release(&scratch);
  return roles;
}
