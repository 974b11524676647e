// Checks at once all the accesses that many turns of a host loop will make.
#include "machine/access.h"
#include "machine/names.h"
#include <string.h>

// A load's bytes must all be set already, since express turns keep no taints.
static bool is_set(Machine *machine, Allocation *allocation, uint32_t offset, uint32_t end, const Sweep *sweep,
                   uint32_t size, uint32_t turns) {
  if (!allocation->unset || allocation_is_set_below(machine, allocation, end)) return true;
  uint8_t marks = 0;
  for (uint32_t turn = 0; turn < turns && !marks; turn++, offset += sweep->step)
    for (uint32_t i = 0; i < size; i++) marks |= allocation->unset[offset + i];
  return !marks;
}

static void mark_set(Allocation *allocation, const Sweep *sweep, uint32_t size, uint32_t turns) {
  uint32_t offset = (uint32_t)(sweep->first - allocation->start);
  if (MAX(offset, (uint32_t)(sweep->last - allocation->start)) + size <= allocation->set_below) return;
  if (sweep->step == size) return (void)memset(allocation->unset + offset, 0, (size_t)size * turns);
  for (uint32_t turn = 0; turn < turns; turn++, offset += sweep->step)
    for (uint32_t i = 0; i < size; i++)
      ((volatile uint8_t *)allocation->unset)[offset + i] = 0; // too short for memset to pay
}

static uint32_t turns_of(const Sweep *sweep, uint32_t turns) { return sweep->step ? turns : 1; }

static bool check_sweep(Machine *machine, const IrInst *access, Sweep *sweep, uint32_t turns) {
  uint64_t step = sweep->second - sweep->first;
  if (step != (uint64_t)(int32_t)step || sweep->first + step * (turns - 1) != sweep->last) return false;
  if (access->op == OP_SUBSCRIPT) return MAX(sweep->first, sweep->last) < (uint64_t)access->offset;
  sweep->first += (uint64_t)access->offset;
  sweep->last += (uint64_t)access->offset;
  Allocation *allocation = allocation_named_by(machine->memory, sweep->first);
  uint32_t size = ir_access_size(access);
  if (!memory_holds(allocation, sweep->first, size) || !memory_holds(allocation, sweep->last, size) ||
      allocation->watched || !memory_reachable_from(allocation, SIDE_HOST))
    return false;
  sweep->bytes = (uint32_t)(uintptr_t)allocation->bytes + (uint32_t)(sweep->first - allocation->start);
  sweep->step = (uint32_t)step;
  return access->op != OP_ST || !allocation->read_only;
}

// Either they are set already, or an earlier store of the same turn sets them.
static bool loads_set_bytes(Machine *machine, const SweepList *list, const Sweep *sweeps, uint32_t index,
                            uint32_t turns) {
  const Sweep *sweep = &sweeps[index];
  uint32_t size = ir_access_size(list->accesses[index]);
  for (uint32_t i = 0; i < index; i++)
    if (list->accesses[i]->op == OP_ST && sweeps[i].first == sweep->first && sweeps[i].last == sweep->last &&
        ir_access_size(list->accesses[i]) >= size)
      return true;
  Allocation *allocation = allocation_named_by(machine->memory, sweep->first);
  return is_set(machine, allocation, (uint32_t)(sweep->first - allocation->start),
                (uint32_t)(MAX(sweep->first, sweep->last) - allocation->start) + size, sweep, size,
                turns_of(sweep, turns));
}

static bool overlaps_any(const Sweep *store, uint32_t size, const SweepList *list, const Sweep *sweeps) {
  Pointer begin = MIN(store->first, store->last), end = MAX(store->first, store->last) + size;
  for (const Sweep *other = sweeps; other < sweeps + list->count; other++) {
    if ((other->first ^ begin) >> OFFSET_BITS) continue; // another allocation, or a subscript's index
    if (MIN(other->first, other->last) < end &&
        begin < MAX(other->first, other->last) + ir_access_size(list->accesses[other - sweeps]))
      return true;
  }
  return false;
}

// Copies move in step, and none touches what another stores.
static bool copies_keep_apart(const SweepList *list, const Sweep *first, const Sweep *end) {
  for (const Sweep *own = first; own < end; own += list->count) {
    for (uint32_t i = 0; i < list->count; i++) {
      const IrInst *access = list->accesses[i];
      if (access->op != OP_SUBSCRIPT && own[i].step != first[i].step) return false;
      for (const Sweep *others = first; access->op == OP_ST && others < end; others += list->count)
        if (others != own && overlaps_any(&own[i], ir_access_size(access), list, others)) return false;
    }
  }
  return true;
}

bool path_check_sweeps(Path *path, uint8_t *frame, const SweepList *list, uint32_t turns) {
  Machine *machine = path->machine;
  Sweep *first = (Sweep *)(frame + list->at), *end = first + (size_t)list->count * list->copies;
  for (Sweep *sweeps = first; sweeps < end; sweeps += list->count)
    for (uint32_t i = 0; i < list->count; i++)
      if (!check_sweep(machine, list->accesses[i], &sweeps[i], turns) ||
          (machine->origins && list->accesses[i]->op == OP_LD && !loads_set_bytes(machine, list, sweeps, i, turns)))
        return false;
  if (list->copies > 1 && !copies_keep_apart(list, first, end)) return false;
  for (const Sweep *sweeps = first; sweeps < end && machine->origins; sweeps += list->count)
    for (uint32_t i = 0; i < list->count; i++)
      if (list->accesses[i]->op == OP_ST)
        mark_set(allocation_named_by(machine->memory, sweeps[i].first), &sweeps[i], ir_access_size(list->accesses[i]),
                 turns_of(&sweeps[i], turns));
  return true;
}
