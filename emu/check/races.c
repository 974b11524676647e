#include "check/races.h"
#include "machine/ownership.h"
#include <string.h>

// Instructions in a launch. Proving that its threads keep apart takes longer than shadowing so few.
enum { BRIEF = 256 };

Buffer *races_buffer(Races *races, const Allocation *allocation) {
  Buffer *buffer = buffer_of(races->buffers, allocation);
  if (buffer->launch == races->launch->index + 1) return buffer;
  buffer->launch = races->launch->index + 1;
  buffer->roles = races->roles->roots.items[0].roles;
  buffer->least_size = races->roles->roots.items[0].least_size;
  return buffer;
}

static Pointer pointer_of(const Machine *machine, const Launch *launch, const Root *root) {
  Pointer pointer = 0;
  if (root->symbol->space != SPACE_PARAM)
    return root->symbol->space == SPACE_LOCAL ? 0 : memory_address_of(machine, root->symbol);
  if (root->offset <= root->symbol->size && root->symbol->size - root->offset >= sizeof pointer)
    memcpy(&pointer, launch->parameters + launch->kernel->parameter_offsets[root->symbol->index] + root->offset,
           sizeof pointer);
  return pointer;
}

void races_find_roles(Races *races, const Launch *launch) {
  const Machine *machine = races->findings->machine;
  TableEntry *entry = table_entry(&races->roles_by_kernel, &launch->kernel, sizeof(void *));
  if (!entry->value) entry->value = roles_find(races->findings->arena, launch->kernel);
  races->roles = entry->value;
  races->roles->was_brief &= dim3_volume(launch->grid) * dim3_volume(launch->block) <= BRIEF * WARP_SIZE / 8;
  races->launch = launch;
  VEC_EACH (root, races->roles->roots)
    root->allocation = root->symbol ? memory_named_by(machine, pointer_of(machine, launch, root)) : NULL;
}

void races_begin_launch(Races *races, const Launch *launch) {
  races_find_roles(races, launch);
  order_begin_launch(&races->order, races->findings->machine->options.device->lock_step);
  history_forget(&races->history);
  VEC_EACH (root, races->roles->roots) {
    const Allocation *allocation = root->allocation;
    if (!allocation || allocation->freed) continue;
    Buffer *buffer = races_buffer(races, allocation);
    buffer->roles |= root->roles;
    buffer->least_size = MIN(buffer->least_size, root->least_size);
    if (root->roles & roles_against(ROLE_READ)) buffer->last_writer = launch;
  }
}

void races_end_launch(Races *races, const Launch *launch) {
  races->roles->was_brief = launch->warp_instructions < BRIEF;
}

void races_begin_block(Races *races, const Block *block) {
  Arena *arena = races->findings->arena;
  while (races->teams.count <= block->slot) VEC_PUSH(arena, races->teams, NEW(arena, Team));
  Team *team = races->teams.items[block->slot];
  order_begin_block(arena, &team->order, block, races->roles->orders_memory);
  history_forget(&team->history);
  if (block->shared_bytes)
    shadow_fit(&team->shadow, block->shared_bytes, (uint32_t)__builtin_ctz(races->roles->least_shared_size));
  races->latest = NULL;
}

void races_barrier(Races *races, const Block *block) {
  Team *team = races->teams.items[block->slot];
  order_barrier(&races->order, &team->order);
  history_forget(&team->history);
  if (races->latest == team) races->history.since_barrier = history_next_cell(&races->history);
}

void races_sync(Races *races, const Step *step) {
  BlockOrder *order = &races->teams.items[step->warp->block->slot]->order;
  if (step->inst->op == OP_BAR_WARP) order_sync_warp(&races->order, races->findings->arena, order, step);
  if (step->inst->op == OP_FENCE) order_fence(order, step->warp->index, step->lanes, step->inst->scope);
}

// Atomics and flags carry order from one thread to another.
static void synchronize(Races *races, BlockOrder *order, const Access *access, Role role, bool reading) {
  bool reads = role == ROLE_ATOMIC_READ || access->inst->op == OP_ATOM ||
               (access->inst->op == OP_LD && access->inst->order != ORDER_WEAK);
  bool writes = role_is_atomic(role) || role == ROLE_VOLATILE_WRITE;
  if (reading ? !reads || !races->order.channels.count : !writes) return;
  if (!reading && order_releases(access->inst->order))
    order_fence(order, access->warp->index, access->lanes, access->inst->scope);
  EACH_LANE (lane, access->lanes) {
    uint64_t place = order_place(order, access, lane);
    uint32_t thread = access->warp->index * WARP_SIZE + lane;
    reading ? order_acquire(&races->order, order, thread, place) : order_release(&races->order, order, thread, place);
  }
}

static void visit_shadow(Races *races, Team *team, const Access *access, Buffer *buffer) {
  Visit visit = {
      &team->shadow, &team->history, &races->order, &team->order, races->roles->sites, access->allocation->offset,
      explain_race,  races};
  if (buffer) {
    if (races->latest != team)
      races->history.own_block = races->history.since_barrier = history_next_cell(&races->history);
    races->latest = team;
    shadow_fit(&buffer->shadow, access->allocation->size, (uint32_t)__builtin_ctz(buffer->least_size));
    visit.shadow = &buffer->shadow;
    visit.history = &races->history;
  }
  shadow_visit(&visit, access);
  // Between cores, those would look like a race.
  if (races->history.has_twin_stores) machine_require_order(races->findings->machine);
  races->history.has_twin_stores = false;
}

static bool keeps_apart_from(const Races *races, const Access *access, uint32_t rival, bool in_block) {
  const Kernel *kernel = races->launch->kernel;
  return kernel->functions.count == 1 &&
         threads_keep_apart(races->launch, access->inst, kernel->sites.items[rival], in_block);
}

static bool has_rival_in_block(const Races *races, const Access *access, const SiteRole *site) {
  for (uint32_t i = 0; i < site->rival_count; i++)
    if (site->rival_count > MOST_RIVALS || !keeps_apart_from(races, access, site->rivals[i], true)) return true;
  return false;
}

static bool has_rival_in_launch(const Races *races, const Access *access, const SiteRole *site) {
  enum { MOST_TRIED = 32 };
  uint32_t tried = 0;
  VEC_EACH (root, races->roles->roots) {
    if (root->symbol && root->allocation != access->allocation) continue;
    VEC_EACH (rival, root->sites)
      if (roles_against(site->role) >> races->roles->sites[*rival].role & 1 &&
          (++tried > MOST_TRIED || !keeps_apart_from(races, access, *rival, false)))
        return true;
  }
  return false;
}

static inline bool may_race_at(const Races *races, const Access *access, const Buffer *buffer) {
  SiteRole *site = &races->roles->sites[access->site];
  if (buffer ? !(buffer->roles & roles_against(site->role)) : !site->rival_count) return false;
  if (site->launch != races->launch->index + 1) {
    site->launch = races->launch->index + 1;
    site->allocation = access->allocation;
    site->may_race =
        races->roles->was_brief || (buffer ? has_rival_in_launch : has_rival_in_block)(races, access, site);
  }
  return site->may_race || site->allocation != access->allocation;
}

static bool may_order(const Races *races, const Access *access, Role role) {
  return races->roles->orders_memory && (role > ROLE_WRITE || access->inst->order != ORDER_WEAK);
}

bool races_concern(const Races *races, const Access *access, const Buffer *buffer) {
  Role role = races->roles->sites[access->site].role;
  return may_race_at(races, access, buffer) || may_order(races, access, role);
}

void races_access(Races *races, const Access *access, Buffer *buffer) {
  Role role = races->roles->sites[access->site].role;
  bool may_race = may_race_at(races, access, buffer), orders = may_order(races, access, role);
  Team *team = races->teams.items[access->warp->block->slot];
  if (orders) synchronize(races, &team->order, access, role, true);
  if (may_race) visit_shadow(races, team, access, buffer);
  if (orders) synchronize(races, &team->order, access, role, false);
}

void races_release(Races *races) {
  VEC_EACH (team, races->teams) {
    history_release(&(*team)->history);
    shadow_release(&(*team)->shadow);
  }
  history_release(&races->history);
  arena_release(&races->order.arena);
}
