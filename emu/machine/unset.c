#include "machine/unset.h"
#include "machine/audience.h"
#include "machine/path.h"

// One way by which unset values get into registers.
typedef struct Source {
  uint32_t filter; // its bits in a Taint's high half
  uint64_t last_used;
  UnsetUse use;
} Source;

typedef struct Origins {
  UnsetOrigin list[UNSET_ORIGINS];
  Taint last_stored[UNSET_ORIGINS];
  uint32_t count;
  Table by_place, sources_by_place;
  VEC(Source *) sources;
  uint64_t clock;
} Origins;

// Once the bytes run out, this one stands for every further cause.
enum { ANY_ORIGIN = UNSET_ORIGINS - 1 };

void origins_create(Machine *machine) {
  Origins *origins = machine->origins = NEW(machine->arena, Origins);
  origins->by_place.arena = origins->sources_by_place.arena = machine->arena;
  origins->count = 1;
  // A replica meets origins that only the original has listed.
  for (uint32_t index = 1; index < UNSET_ORIGINS; index++) origins->list[index].index = index;
}

static const UnsetOrigin *find_origin(Origins *origins, UnsetOrigin wanted) {
  uintptr_t key[] = {wanted.span.begin, (uintptr_t)wanted.variable, wanted.allocation.kind};
  TableEntry *entry = table_entry(&origins->by_place, key, sizeof key);
  if (!entry->value) {
    wanted.index = origins->count < ANY_ORIGIN ? origins->count++ : ANY_ORIGIN;
    if (wanted.index != ANY_ORIGIN) origins->list[wanted.index] = wanted;
    entry->value = &origins->list[wanted.index];
  }
  return entry->value;
}

uint8_t origin_of_allocation(Machine *machine, const Allocation *allocation) {
  UnsetOrigin wanted = {.variable = allocation->symbol ? &allocation->symbol->source : NULL,
                        .allocation = *allocation,
                        .span = allocation->made_at};
  return (uint8_t)find_origin(machine->origins, wanted)->index;
}

static Source *find_source(Machine *machine, uint32_t place, UnsetUse use) {
  Origins *origins = machine->origins;
  uintptr_t key[] = {place, use.origin->index};
  TableEntry *entry = table_entry(&origins->sources_by_place, key, sizeof key);
  if (!entry->value) {
    Source *source = entry->value = NEW(machine->arena, Source);
    source->use = use;
    for (uint32_t hash = origins->sources.count; __builtin_popcount(source->filter) < 5;) {
      hash = hash * 2654435761U + 0x9e3779b9U;
      source->filter |= 1U << (hash >> 27);
    }
    VEC_PUSH(machine->arena, origins->sources, source);
  }
  return entry->value;
}

static Taint taint_from(Origins *origins, Source *source) {
  source->last_used = ++origins->clock;
  return (Taint)source->filter << WARP_SIZE;
}

Taint unset_load(Machine *machine, Span read_at, uint8_t origin, const Allocation *from, uint32_t offset,
                 uint32_t size) {
  UnsetUse use = {.origin = &machine->origins->list[origin],
                  .read_at = read_at,
                  .read_from = from,
                  .read_offset = offset,
                  .read_size = size};
  Source *source = find_source(machine, read_at.begin, use);
  source->use = use;
  machine->moved_unset = true;
  if (!use.origin->first_read.begin) machine->origins->list[origin].first_read = read_at;
  return taint_from(machine->origins, source);
}

static Taint unset_register(Machine *machine, UnsetOrigin origin) {
  UnsetUse use = {.origin = find_origin(machine->origins, origin)};
  return taint_from(machine->origins, find_source(machine, origin.span.begin, use));
}

Taint unset_variable(Machine *machine, const IrInst *inst) {
  Span span = inst->variable ? inst->variable->span : inst->span;
  return unset_register(machine, (UnsetOrigin){.variable = inst->variable, .span = span}) | ALL_LANES;
}

Taint unset_shuffle(Machine *machine, const Step *shuffle) {
  machine->moved_unset = true;
  return unset_register(machine, (UnsetOrigin){.shuffle = shuffle->inst, .span = shuffle->span});
}

// Of the sources that the filter lets through, the latest is the likeliest.
static UnsetUse trace_back(const Origins *origins, Taint taint) {
  const Source *latest = NULL;
  VEC_EACH (source, origins->sources)
    if (!((*source)->filter & ~(taint >> WARP_SIZE)) && (!latest || (*source)->last_used > latest->last_used))
      latest = *source;
  return latest ? latest->use : (UnsetUse){.origin = &origins->list[ANY_ORIGIN]};
}

uint8_t origin_of_taint(Machine *machine, Taint taint) {
  uint32_t origin = trace_back(machine->origins, taint).origin->index;
  machine->moved_unset = true;
  machine->origins->last_stored[origin] = taint & TAINT_SOURCES;
  return (uint8_t)origin;
}

Taint unset_stored(const Machine *machine, uint8_t origin) { return machine->origins->last_stored[origin]; }

void unset_use(Machine *machine, UseKind kind, const Step *at, Taint taint) {
  if (machine->has_blurred_origins) machine->state = MACHINE_ABANDONED;
  if (!machine_require_order(machine)) return;
  UnsetUse use = trace_back(machine->origins, taint);
  use.kind = kind;
  use.at = *at;
  use.at.lanes &= (LaneMask)taint;
  NOTIFY(audience_of_run(machine), on_unset, &use);
}

void path_use_unset(Path *path, const Site *site, LaneMask lanes, Taint taint) {
  if (machine_is_halted(path->machine)) return;
  Step at = path_step_at(path, site, lanes);
  IrOp op = site->inst->op;
  unset_use(path->machine, op == OP_BRA ? USE_BRANCH : op == OP_CALL ? USE_CALL : USE_ADDRESS, &at, taint);
}
