#include "base/limits.h"
#include "machine/audience.h"
#include "machine/names.h"
#include "machine/spread/spread.h"
#include "machine/unset.h"
#include "machine/window.h"
#include <stdlib.h>
#include <string.h>

enum {
  RESERVED_NAMES = 3,   // null, SHARED_WINDOW and FUNCTION_WINDOW
  QUARANTINE = 1 << 16, // so many frees must follow before a name is used again
  ALIGNMENT = 64,
};
#define LARGEST_ALLOCATION ((uint64_t)INT32_MAX - ALIGNMENT)

void memory_create(Machine *machine) {
  Memory *memory = machine->memory = NEW(machine->arena, Memory);
  // Generated code holds the table's address, so it cannot move. Pages that are never touched cost nothing.
  memory->regions.table = malloc(sizeof(Region) * LIMIT_ALLOCATIONS);
  memory->allocations = malloc(sizeof(Allocation *) * LIMIT_ALLOCATIONS);
  memory->freed = malloc(sizeof(uint32_t) * LIMIT_ALLOCATIONS);
  if (!memory->regions.table || !memory->allocations || !memory->freed) out_of_memory();
  memory->regions.mask = 255;
  memset(memory->regions.table, 0, sizeof(Region) * (memory->regions.mask + 1));
  while (memory->name_count < RESERVED_NAMES) memory->allocations[memory->name_count++] = NULL;
}

static void release_bytes(Memory *memory, Allocation *allocation) {
  if (!allocation->bytes) return;
  memory->bytes_in_use -= allocation->size;
  free(allocation->bytes);
  free(allocation->unset);
  allocation->bytes = allocation->unset = NULL;
}

void memory_destroy(Machine *machine) {
  Memory *memory = machine->memory;
  for (uint32_t name = RESERVED_NAMES; name < memory->name_count; name++)
    release_bytes(memory, memory->allocations[name]);
  free(memory->regions.table);
  free(memory->allocations);
  free(memory->freed);
}

const Regions *memory_regions(const Machine *machine) { return &machine->memory->regions; }

uint32_t memory_name_count(const Machine *machine) { return machine->memory->name_count; }

#define UNUSED_PART(table, used) \
  (UnusedRange) { (uintptr_t)((table) + (used)), (uintptr_t)((table) + LIMIT_ALLOCATIONS) }

void memory_unused_ranges(const Machine *machine, UnusedRange ranges[UNUSED_RANGES]) {
  const Memory *memory = machine->memory;
  ranges[0] = UNUSED_PART(memory->regions.table, memory->regions.mask + 1);
  ranges[1] = UNUSED_PART(memory->allocations, memory->name_count);
  ranges[2] = UNUSED_PART(memory->freed, MIN(memory->oldest_freed + memory->freed_count, LIMIT_ALLOCATIONS));
}

Allocation *memory_new_name(Machine *machine, MemoryKind kind, const IrSymbol *symbol, Span where) {
  Memory *memory = machine->memory;
  if (memory->name_count == LIMIT_ALLOCATIONS) {
    machine_stop_at_limit(machine, where, "the program has more than %d allocations and local arrays alive at once",
                          LIMIT_ALLOCATIONS);
    return NULL;
  }
  if (memory->name_count > memory->regions.mask) {
    memset(memory->regions.table + memory->name_count, 0, sizeof(Region) * memory->name_count);
    memory->regions.mask = memory->name_count * 2 - 1;
  }
  Allocation *allocation = NEW(machine->arena, Allocation);
  *allocation = (Allocation){.start = POINTER_TO(memory->name_count), .kind = kind, .symbol = symbol, .made_at = where};
  return memory->allocations[memory->name_count++] = allocation;
}

static Allocation *reuse_name(Memory *memory, MemoryKind kind, Span where) {
  Allocation *allocation = memory->allocations[memory->freed[memory->oldest_freed++ % LIMIT_ALLOCATIONS]];
  memory->freed_count--;
  *allocation = (Allocation){.start = allocation->start, .kind = kind, .made_at = where};
  return allocation;
}

static double mebibytes(uint64_t bytes) { return (double)bytes / (1 << 20); }

bool memory_provide(Machine *machine, Allocation *allocation, uint64_t size) {
  Memory *memory = machine->memory;
  uint64_t budget = machine->options.max_memory;
  bool within_budget = !budget || (size <= budget && memory->bytes_in_use + size <= budget);
  if (within_budget && size <= LARGEST_ALLOCATION) {
    size_t padded = ROUND_UP(MAX(size, 1), 16), alignment = size < 1024 ? 16 : ALIGNMENT;
    allocation->bytes = aligned_alloc(alignment, ROUND_UP(padded, alignment));
    allocation->unset = machine->origins ? aligned_alloc(alignment, ROUND_UP(padded, alignment)) : NULL;
    if (allocation->bytes && (allocation->unset || !machine->origins)) {
      allocation->size = (uint32_t)size;
      memory->bytes_in_use += size;
      machine->peak_bytes = MAX(machine->peak_bytes, memory->bytes_in_use);
      machine->largest_bytes = MAX(machine->largest_bytes, size);
      machine_charge(machine, allocation->made_at, size);
      return true;
    }
    free(allocation->bytes);
    free(allocation->unset);
    allocation->bytes = allocation->unset = NULL;
  }
  if (within_budget) spread_run_short_of_memory(machine);
  const char *what = allocation->symbol && allocation->symbol->source.name
                         ? arena_format(machine->arena, "'%s'", allocation->symbol->source.name)
                         : "this allocation";
  const char *used = memory->bytes_in_use < 1 << 20
                         ? "what is"
                         : arena_format(machine->arena, "the %.1f MiB", mebibytes(memory->bytes_in_use));
  const char *bound = within_budget ? "more than Warpglass can hold"
                                    : arena_format(machine->arena, "past the limit of %.0f MiB", mebibytes(budget));
  machine_stop_at_limit(machine, allocation->made_at, "%s needs %.1f MiB, which with %s in use is %s; shrink its size",
                        what, mebibytes(size), used, bound);
  return false;
}

void memory_refresh(Machine *machine, Allocation *allocation) {
  memset(allocation->bytes, FRESH_BYTE, allocation->size);
  if (allocation->unset) memset(allocation->unset, origin_of_allocation(machine, allocation), allocation->size);
  allocation->set_below = 0;
}

void memory_publish(Machine *machine, const Allocation *allocation) {
  if (allocation->start >> OFFSET_BITS > machine->memory->regions.mask) return; // a replica's table is short
  Region *region = &machine->memory->regions.table[allocation->start >> OFFSET_BITS];
  *region = (Region){.start = allocation->start, .bytes = allocation->bytes, .unset = allocation->unset};
  if (allocation->freed || !allocation->bytes) return;
  for (IrSide side = SIDE_HOST; side <= SIDE_DEVICE; side++) {
    if (!memory_reachable_from(allocation, side) || (side == SIDE_HOST && allocation->watched)) continue;
    region->limit[side][ACCESS_LOAD] =
        side == SIDE_DEVICE && allocation->unset ? allocation->set_below : allocation->size;
    region->limit[side][ACCESS_STORE] = allocation->read_only ? 0 : allocation->size;
  }
}

Allocation *memory_allocate(Machine *machine, MemoryKind kind, uint64_t size, Span where) {
  Memory *memory = machine->memory;
  bool reuse = memory->freed_count > (memory->name_count < LIMIT_ALLOCATIONS ? QUARANTINE : 0);
  Allocation *allocation = reuse ? reuse_name(memory, kind, where) : memory_new_name(machine, kind, NULL, where);
  if (!allocation || !memory_provide(machine, allocation, size)) return NULL;
  memory_refresh(machine, allocation);
  memory_publish(machine, allocation);
  NOTIFY(audience_of_run(machine), on_allocate, allocation);
  return allocation;
}

void memory_free(Machine *machine, Allocation *allocation, Span where) {
  Memory *memory = machine->memory;
  allocation->freed_at = where;
  NOTIFY(audience_of_run(machine), on_free, allocation);
  release_bytes(memory, allocation);
  allocation->freed = true;
  windows_close(machine);
  memory_publish(machine, allocation);
  memory->freed[(memory->oldest_freed + memory->freed_count++) % LIMIT_ALLOCATIONS] =
      (uint32_t)(allocation->start >> OFFSET_BITS);
}

void memory_set_kind(Machine *machine, Allocation *allocation, MemoryKind kind) {
  allocation->kind = kind;
  memory_publish(machine, allocation);
}

void memory_watch(Machine *machine, const Allocation *allocation, bool watched) {
  memory_named_by(machine, allocation->start)->watched = watched;
  memory_publish(machine, allocation);
}

Allocation *memory_named_by(const Machine *machine, Pointer pointer) {
  return allocation_named_by(machine->memory, pointer);
}

bool memory_holds(const Allocation *allocation, Pointer pointer, uint64_t size) {
  return allocation && !allocation->freed && size <= allocation->size &&
         pointer - allocation->start <= allocation->size - size;
}

void memory_copy(Machine *machine, Allocation *to, Pointer to_pointer, const Allocation *from, Pointer from_pointer,
                 uint32_t size) {
  uint32_t to_offset = (uint32_t)(to_pointer - to->start), from_offset = (uint32_t)(from_pointer - from->start);
  memmove(to->bytes + to_offset, from->bytes + from_offset, size);
  if (!to->unset) return;
  memmove(to->unset + to_offset, from->unset + from_offset, size);
  if (from_offset + size <= from->set_below || to->set_below <= to_offset) return;
  to->set_below = to_offset;
  memory_publish(machine, to);
}

uint8_t *memory_write(Allocation *allocation, Pointer pointer, uint32_t size) {
  uint32_t offset = (uint32_t)(pointer - allocation->start);
  if (allocation->unset) memset(allocation->unset + offset, 0, size);
  return allocation->bytes + offset;
}

Pointer memory_address_of(const Machine *machine, const IrSymbol *symbol) {
  if (symbol->function) return FUNCTION_WINDOW + symbol->index;
  const Allocation *allocation = machine->memory->statics[symbol->index];
  return allocation ? allocation->start : 0;
}

const IrFunction *memory_function_at(const Machine *machine, Pointer pointer) {
  uint64_t index = pointer - FUNCTION_WINDOW;
  return index < machine->module->symbols.count ? machine->module->symbols.items[index]->function : NULL;
}

uint8_t *lane_bytes(const Allocation *allocation, const Warp *warp, uint32_t lane) {
  if (allocation->kind == MEMORY_SHARED) return warp->block->shared + allocation->offset;
  if (allocation->kind == MEMORY_LOCAL) return warp->local + (size_t)lane * warp->local_bytes + allocation->offset;
  return allocation->bytes;
}

uint8_t *lane_unset(const Allocation *allocation, const Warp *warp, uint32_t lane) {
  if (allocation->kind < MEMORY_SHARED) return allocation->unset;
  if (allocation->kind == MEMORY_SHARED)
    return warp->block->unset_shared ? warp->block->unset_shared + allocation->offset : NULL;
  return warp->unset_local ? warp->unset_local + (size_t)lane * warp->local_bytes + allocation->offset : NULL;
}
