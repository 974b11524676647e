// Proves that a plan's accesses to global memory do not race, and read only what is set.
#include "machine/access.h"
#include "machine/ownership.h"
#include "machine/plan/planner.h"
#include <stdlib.h>
#include <string.h>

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
        VEC_PUSH(&plan->arena, plan->contacts, contact_of(visit));
        *index = plan->contacts.count;
      }
      Contact *contact = &plan->contacts.items[*index - 1];
      contact->end = MAX(contact->end, end_of(zone, visit, &plan->kept->shapes));
    }
  }
}

// ---- The proof by footprints, for one allocation. No byte that is stored may be claimed twice, or read by others.

enum { WIDEST_CHUNK = 1 << 18 };

typedef struct Claims {
  Planner *planner;
  const Allocation *allocation;
  uint32_t unit_shift;
  uint64_t *bits; // one for each unit
  bool is_storing, collides;
} Claims;

typedef VEC(Visit) Visits;

static void claim(void *self, uint32_t begin, uint32_t end) {
  Claims *claims = self;
  end >>= claims->unit_shift;
  for (uint32_t at = begin >> claims->unit_shift; at < end; at = at / 64 * 64 + 64) {
    uint64_t bits = ~0ULL >> (64 - MIN(end - at, 64)) << at % 64;
    claims->collides |= (claims->bits[at / 64] & bits) != 0;
    claims->bits[at / 64] |= claims->is_storing ? bits : 0;
  }
  claims->planner->spent += COST_OF_RANGE;
}

// Visits that give each thread the same address become one, which is a store if any of them is.
static Visits visits_to(Planner *planner, const Zone *zone, const Allocation *allocation, bool merges) {
  Visits visits = {0};
  Table indexes = {.arena = &planner->scratch};
  VEC_EACH (visit, zone->visits) {
    if (visit->allocation != allocation) continue;
    Visit own = *visit;
    int64_t *steps = own.offset.steps;
    for (uint32_t axis = 0; axis < AXES; axis++) steps[axis] = zone->size[axis] > 1 ? steps[axis] : 0;
    int64_t key[] = {(intptr_t)own.offset.shape, own.offset.base, steps[0], steps[1], steps[2],
                     ir_access_size(own.inst)};
    TableEntry *entry = merges ? table_entry(&indexes, key, sizeof key) : &(TableEntry){0};
    if (!entry->value) {
      entry->value = arena_copy(&planner->scratch, &visits.count, sizeof visits.count);
      VEC_PUSH(&planner->scratch, visits, own);
      continue;
    }
    Visit *merged = &visits.items[*(const uint32_t *)entry->value];
    merged->threads = threads_combine(planner->shapes, merged->threads, OP_OR, own.threads);
    if (own.inst->op == OP_ST) merged->inst = own.inst;
  }
  return visits;
}

// Each thread keeps to elements of its own, and what nobody stores may be read by all.
static void claim_for_threads(Claims *claims, const Zone *zone) {
  Visits visits = visits_to(claims->planner, zone, claims->allocation, true);
  VEC_EACH (visit, visits) {
    if ((visit->inst->op == OP_ST) != claims->is_storing || claims->collides) continue;
    bool overlap = each_range(claims->planner->shapes, zone, visit, claim, claims);
    claims->collides |= overlap && claims->is_storing;
  }
}

// Each block keeps to one chunk, which it uses as it would shared memory.
static void claim_for_blocks(Claims *claims, const Zone *zone) {
  Planner *planner = claims->planner;
  Visits visits = claims->collides ? (Visits){0} : visits_to(planner, zone, claims->allocation, false);
  if (!visits.count) return;
  const int64_t *steps = visits.items[0].offset.steps;
  int64_t begin = INT64_MAX, end = 0;
  VEC_EACH (visit, visits) {
    Extent extent = shape_extent(planner->shapes, visit->offset.shape, visit->threads);
    begin = MIN(begin, visit->offset.base + extent.least);
    end = MAX(end, visit->offset.base + extent.least + (int64_t)extent.span + ir_access_size(visit->inst));
    claims->collides |= memcmp(steps, visit->offset.steps, sizeof visit->offset.steps) != 0;
  }
  claims->collides |=
      claims->collides || end - begin > WIDEST_CHUNK || each_range_from(zone, steps, begin, end - begin, claim, claims);
  VEC(IntervalAccess) interval = {0};
  for (const Visit *visit = visits.items, *last = &VEC_LAST(visits); visit <= last && !claims->collides; visit++) {
    VEC_PUSH(&planner->scratch, interval, interval_access(visit, -begin));
    if (visit < last && visit[1].barriers == visit->barriers) continue;
    claims->collides =
        !interval_is_safe(planner, interval.items, interval.count, 1U << claims->unit_shift, (uint32_t)(end - begin));
    interval.count = 0;
  }
}

static bool footprints_keep_apart(Planner *planner, const Allocation *allocation) {
  Claims claims = {planner, allocation, .unit_shift = 4, .is_storing = true};
  VEC_EACH (contact, planner->plan->contacts) {
    if (contact->allocation != allocation) continue;
    if (contact->inst->op == OP_RED) return false;
    claims.unit_shift = MIN(claims.unit_shift, (uint32_t)__builtin_ctz(ir_access_size(contact->inst)));
  }
  size_t bytes = ((allocation->size >> claims.unit_shift) / 64 + 1) * sizeof(uint64_t);
  claims.bits = must_have(calloc(bytes, 1));
  planner->spent += bytes / 64;
  VEC_EACH (zone, planner->plan->zones) claim_for_blocks(&claims, zone);
  if (claims.collides) {
    claims = (Claims){planner, allocation, claims.unit_shift, memset(claims.bits, 0, bytes), true, false};
    VEC_EACH (zone, planner->plan->zones) claim_for_threads(&claims, zone);
    claims.is_storing = false;
    VEC_EACH (zone, planner->plan->zones) claim_for_threads(&claims, zone);
  }
  free(claims.bits);
  return !claims.collides;
}

// The usual indexes show it by their form alone, which is quicker.
static bool indexes_keep_apart(const Planner *planner, const Contact *store) {
  enum { MOST_TRIED = 8 };
  uint32_t tried = 0;
  VEC_EACH (other, planner->plan->contacts)
    if (other->allocation == store->allocation &&
        (++tried > MOST_TRIED || !threads_keep_apart(planner->launch, store->inst, other->inst, false)))
      return false;
  return true;
}

static bool is_only_updated(const LaunchPlan *plan, const Allocation *allocation) {
  VEC_EACH (other, plan->contacts)
    if (other->allocation == allocation && other->inst->op != OP_RED) return false;
  return true;
}

bool contacts_keep_apart(Planner *planner) {
  LaunchPlan *plan = planner->plan;
  list_contacts(plan, planner->launch->kernel);
  Table proved = {.arena = &planner->scratch};
  VEC_EACH (contact, plan->contacts) {
    if (contact->inst->op == OP_LD) continue;
    TableEntry *entry = table_entry(&proved, &contact->allocation, sizeof(Allocation *));
    if (entry->value || is_only_updated(plan, contact->allocation) || indexes_keep_apart(planner, contact)) continue;
    if (!footprints_keep_apart(planner, contact->allocation)) return false;
    entry->value = entry;
  }
  return true;
}

static bool is_still_there(const Machine *machine, const Contact *contact) {
  const Allocation *allocation = contact->allocation;
  return memory_named_by(machine, contact->start) == allocation && allocation->bytes == contact->bytes &&
         allocation->unset == contact->unset && allocation->size == contact->size &&
         memory_reachable_from(allocation, SIDE_DEVICE);
}

bool contacts_are_ready(Machine *machine, const LaunchPlan *plan) {
  VEC_EACH (ghost, plan->ghosts)
    if (!is_still_there(machine, ghost)) return false;
  VEC_EACH (contact, plan->contacts)
    if (!is_still_there(machine, contact) ||
        (contact->allocation->unset && !allocation_is_set_below(machine, contact->allocation, contact->end) &&
         contact->needs_set))
      return false;
  return true;
}
