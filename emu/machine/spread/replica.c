#include "machine/spread/replica.h"
#include "machine/audience.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/scheduler.h"
#include "machine/unset.h"
#include <stdlib.h>
#include <string.h>

// An allocation with a later name is reached through the helpers alone, unless a window opens on it.
enum { REGIONS = 1 << 17 };

static void clone_observers(Machine *machine, const Machine *original) {
  VEC_EACH (observer, original->observers) {
    if (!observer->cloning->create) continue;
    Observer clone = *observer;
    clone.self = observer->cloning->create(observer->self, machine);
    VEC_PUSH(machine->arena, machine->observers, clone);
  }
}

Replica *replica_create(const Machine *original, const SpreadTerms *terms) {
  Replica *replica = must_have(calloc(1, sizeof(Replica)));
  Machine *machine = &replica->machine;
  Arena *arena = &replica->arena;
  replica->original = original;
  replica->terms = terms;
  replica->module = *original->module;
  replica->module.diagnostics = &replica->diagnostics;
  replica->diagnostics.arena = arena;
  *machine = (Machine){.arena = arena,
                       .module = &replica->module,
                       .options = original->options,
                       .runtime = original->runtime,
                       .memory = NEW(arena, Memory),
                       .is_spread = true};
  machine->options.planning = PLAN_NEVER;
  *machine->memory = (Memory){.regions.table = must_have(malloc(sizeof(Region) * REGIONS)),
                              .statics = original->memory->statics,
                              .replica = replica};
  *machine->memory->regions.table = (Region){0};
  clone_observers(machine, original);
  audiences_create(machine);
  if (original->origins) origins_create(machine);
  scheduler_create(machine);
  return replica;
}

void replica_destroy(Replica *replica) {
  VEC_EACH (clone, replica->machine.observers)
    if (clone->cloning->destroy) clone->cloning->destroy(clone->self);
  for (uint32_t i = 0; i < MOST_TOTALS; i++) free(replica->shares[i]);
  scheduler_destroy(&replica->machine);
  free(replica->machine.memory->regions.table);
  free(replica->machine.memory->allocations);
  arena_release(&replica->arena);
  free(replica);
}

// ---- Allocations

static uint32_t name_of(const Allocation *allocation) { return (uint32_t)(allocation->start >> OFFSET_BITS); }

Allocation *replica_borrow(Replica *replica, uint32_t name) {
  const Allocation *original = replica->original->memory->allocations[name];
  if (!original) return NULL;
  while (replica->copies.count <= name) VEC_PUSH(&replica->arena, replica->copies, NULL);
  if (!replica->copies.items[name]) replica->copies.items[name] = NEW(&replica->arena, Allocation);
  Allocation *copy = replica->machine.memory->allocations[name] = replica->copies.items[name];
  *copy = *original;
  copy->shadow = NULL;
  copy->original = original;
  for (uint32_t i = 0; i < replica->terms->total_count; i++) {
    const Total *total = &replica->terms->totals[i];
    if (total->allocation == original && !total_is_logged(total))
      copy->bytes = replica->shares[i] = total_new_share(total);
  }
  VEC_PUSH(&replica->arena, replica->borrowed, copy);
  memory_publish(&replica->machine, copy);
  return copy;
}

static void catch_up_with_names(Replica *replica) {
  Memory *memory = replica->machine.memory;
  const Memory *original = replica->original->memory;
  while (replica->borrowed.count) {
    uint32_t name = name_of(VEC_POP(replica->borrowed));
    memory->allocations[name] = NULL;
    memory->regions.table[name & memory->regions.mask] = (Region){0};
  }
  if (memory->name_count == original->name_count) return;
  uint32_t mask = MIN(original->regions.mask, REGIONS - 1);
  memset(memory->regions.table + memory->regions.mask + 1, 0, sizeof(Region) * (mask - memory->regions.mask));
  memory->regions.mask = mask;
  memory->allocations = must_have(realloc(memory->allocations, sizeof(Allocation *) * (original->regions.mask + 1)));
  while (memory->name_count < original->name_count) memory->allocations[memory->name_count++] = NULL;
}

// A function finds its locals side by side in the table of names.
static void borrow_locals(Replica *replica, const Kernel *kernel) {
  for (uint32_t index = 0; index < kernel->functions.count; index++)
    VEC_EACH (first, kernel->layout->locals[index].first_by_depth)
      for (uint32_t i = 0; *first && i < kernel->functions.items[index]->locals.count; i++)
        replica_borrow(replica, *first + i);
}

// ---- Launches

static Kernel *copy_of_kernel(Machine *machine, const Kernel *original) {
  VEC_EACH (known, machine->kernels)
    if ((*known)->function == original->function) return *known;
  Kernel *kernel = arena_copy(machine->arena, original, sizeof *original);
  KernelLayout *layout = kernel->layout = arena_copy(machine->arena, original->layout, sizeof *layout);
  layout->counts = NEW_ARRAY(machine->arena, BlockCounts, kernel->blocks.count);
  memset(&layout->codes, 0, sizeof layout->codes);
  layout->plans = NULL;
  VEC_PUSH(machine->arena, machine->kernels, kernel);
  return kernel;
}

static uint32_t events_of_launch(const Replica *replica) {
  return audience_of_run(&replica->machine)->events | (replica->launch.unset_parameters ? EVENT_UNSET_PARAMETER : 0);
}

bool replica_follow(Replica *replica) {
  const Launch *original = replica->original->running;
  Launch *launch = replica->machine.running = &replica->launch;
  *launch = *original;
  launch->error = LAUNCH_OK;
  launch->kernel = copy_of_kernel(&replica->machine, original->kernel);
  launch->kernel->layout->local_bytes = original->kernel->layout->local_bytes;
  return kernel_known_code(launch->kernel, launch->block, events_of_launch(replica));
}

void replica_generate(Replica *replica) {
  kernel_code(&replica->machine, replica->launch.kernel, replica->launch.block, events_of_launch(replica));
}

void replica_begin(Replica *replica) {
  replica->has_run = true;
  replica->machine.moved_unset = false;
  catch_up_with_names(replica);
  borrow_locals(replica, replica->launch.kernel);
  scheduler_begin(&replica->machine);
}

void replica_merge(Replica *replica, Machine *original) {
  replica->has_run = false;
  kernel_add_counts(original->running->kernel, kernel_counts(replica->launch.kernel));
  for (uint32_t i = 0; i < replica->terms->total_count; i++) {
    if (replica->shares[i]) total_add_share(&replica->terms->totals[i], replica->shares[i]);
    free(replica->shares[i]);
    replica->shares[i] = NULL;
  }
  original->moved_unset |= replica->machine.moved_unset;
  for (uint32_t i = 0; replica->machine.moved_unset && i < replica->borrowed.count; i++) {
    const Allocation *copy = replica->borrowed.items[i];
    Allocation *allocation = memory_named_by(original, copy->start);
    allocation->set_below = MIN(allocation->set_below, copy->set_below);
    memory_publish(original, allocation);
  }
}
