// Proves that a plan's accesses do not race, and read only what is set. Only then may threads run in any order.
#include "machine/access.h"
#include "machine/ownership.h"
#include "machine/plan/planner.h"
#include <string.h>

// ---- Shared memory is the same in all of a zone's blocks, so the accesses between two barriers are simply tried.

enum { NOBODY, SEVERAL = MOST_THREADS + 1 };

// Who has touched a unit in each way: NOBODY, SEVERAL, or 1 + a thread.
typedef struct Users {
  uint16_t by[ACCESS_ATOMIC + 1];
} Users;

static uint32_t shared_units(const Planner *planner) {
  const Launch *launch = planner->launch;
  return (launch->kernel->static_shared_bytes + launch->dynamic_shared_bytes) / planner->kept->shared_unit + 1;
}

static const uint8_t *intern_state(Planner *planner, const uint8_t *state) {
  return (const uint8_t *)table_entry(&planner->kept->shared_states, state, shared_units(planner))->key;
}

static void begin_interval(Planner *planner, const uint8_t *state) {
  planner->shared_state = state;
  planner->shared_accesses.count = planner->atomics = 0;
  planner->atomics_commute = true;
  // The first entry stands for what has gone before.
  VEC_PUSH(&planner->scratch, planner->shared_accesses, (SharedAccess){.shape = (uintptr_t)state});
}

void shared_begin(Planner *planner) {
  begin_interval(planner, intern_state(planner, NEW_ARRAY(&planner->scratch, uint8_t, shared_units(planner))));
}

static bool try_access(const SharedAccess *access, uint32_t unit_shift, uint8_t *is_set, Users *users) {
  const int64_t *offsets = ((const Shape *)(uintptr_t)access->shape)->of;
  AccessKind kind = access->kind;
  EACH_THREAD(thread, (const Threads *)(uintptr_t)access->threads) {
    uint32_t first = (access->base + (uint32_t)offsets[thread]) >> unit_shift, own = 1 + thread;
    for (uint32_t unit = first; unit < first + (access->size >> unit_shift); unit++) {
      uint16_t *by = users[unit].by;
      for (AccessKind other = ACCESS_LOAD; other <= ACCESS_ATOMIC; other++)
        if (by[other] && by[other] != own && (other != kind || kind == ACCESS_STORE)) return false;
      by[kind] = (uint16_t)(by[kind] && by[kind] != own ? SEVERAL : own);
      if (!(is_set[unit] |= kind == ACCESS_STORE)) return false;
    }
  }
  return true;
}

bool shared_end_interval(Planner *planner) {
  const SharedAccess *accesses = planner->shared_accesses.items;
  uint32_t count = planner->shared_accesses.count, units = shared_units(planner);
  const uint8_t *state =
      count > 1 ? table_get(&planner->kept->intervals, accesses, count * sizeof *accesses) : planner->shared_state;
  if (!state) {
    Arena arena = {0};
    uint8_t *is_set = arena_copy(&arena, planner->shared_state, units);
    Users *users = NEW_ARRAY(&arena, Users, units);
    uint32_t tried = 1, unit_shift = (uint32_t)__builtin_ctz(planner->kept->shared_unit);
    while (tried < count && try_access(&accesses[tried], unit_shift, is_set, users)) tried++;
    if (tried == count) state = intern_state(planner, is_set);
    arena_release(&arena);
    if (!state) return false;
    table_entry(&planner->kept->intervals, accesses, count * sizeof *accesses)->value = (void *)state;
    spend_on_tables(planner, COST_OF_TABLE * count);
  }
  begin_interval(planner, state);
  return true;
}

// ---- Global memory

static uint32_t end_of(const Zone *zone, const Visit *visit, Shapes *shapes) {
  Extent extent = shape_extent(shapes, visit->offset.shape, visit->threads);
  int64_t end = visit->offset.base + extent.least + (int64_t)extent.span + ir_access_size(visit->inst);
  for (uint32_t axis = 0; axis < AXES; axis++) end += MAX(visit->offset.steps[axis], 0) * (zone->size[axis] - 1);
  return (uint32_t)end;
}

static void list_contacts(LaunchPlan *plan, const Kernel *kernel) {
  uint32_t *latest = NEW_ARRAY(&plan->arena, uint32_t, kernel->sites.count); // 1 + an index into the contacts
  VEC_EACH (zone, plan->zones) {
    VEC_EACH (visit, zone->visits) {
      Allocation *allocation = visit->allocation;
      if (!allocation || allocation->kind == MEMORY_SHARED) continue;
      uint32_t *index = &latest[visit->site];
      if (*index && plan->contacts.items[*index - 1].allocation != allocation) *index = 0;
      for (uint32_t i = 0; !*index && i < plan->contacts.count; i++)
        if (plan->contacts.items[i].site == visit->site && plan->contacts.items[i].allocation == allocation)
          *index = i + 1;
      if (!*index) {
        VEC_PUSH(
            &plan->arena, plan->contacts,
            (Contact){visit->inst, allocation, allocation->bytes, allocation->start, allocation->size, visit->site, 0});
        *index = plan->contacts.count;
      }
      Contact *contact = &plan->contacts.items[*index - 1];
      contact->end = MAX(contact->end, end_of(zone, visit, &plan->kept->shapes));
    }
  }
}

bool contacts_keep_apart(LaunchPlan *plan, const Launch *launch) {
  enum { MOST_PROOFS = 1024 };
  uint32_t proofs = 0;
  list_contacts(plan, launch->kernel);
  VEC_EACH (one, plan->contacts) {
    for (const Contact *other = plan->contacts.items; other <= one; other++) {
      bool conflicts =
          one->allocation == other->allocation && (one->inst->op != other->inst->op || one->inst->op == OP_ST);
      if (conflicts && (++proofs > MOST_PROOFS || !threads_keep_apart(launch, one->inst, other->inst, false)))
        return false;
    }
  }
  return true;
}

bool contacts_are_ready(Machine *machine, const LaunchPlan *plan) {
  VEC_EACH (contact, plan->contacts) {
    Allocation *allocation = contact->allocation;
    if (memory_named_by(machine, contact->start) != allocation || allocation->bytes != contact->bytes ||
        allocation->size != contact->size || !memory_reachable_from(allocation, SIDE_DEVICE))
      return false;
    if (allocation->unset && !allocation_is_set_below(machine, allocation, contact->end) && contact->inst->op != OP_ST)
      return false;
  }
  return true;
}
