// Local variables that live in memory. Each is an allocation of its own, so an overrun of one is caught exactly.
#include "base/limits.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/path.h"
#include "machine/unset.h"
#include <stdlib.h>
#include <string.h>

static uint32_t name_locals(Path *path, const IrFunction *function) {
  Machine *machine = path->machine;
  KernelLayout *layout = path->code->request.kernel->layout;
  uint32_t first = machine->memory->name_count;
  VEC_EACH (item, function->locals) {
    const IrSymbol *local = *item;
    Span where = local->source.span.begin ? local->source.span : function->symbol->source.span;
    Allocation *allocation = memory_new_name(machine, path->warp ? MEMORY_LOCAL : MEMORY_HOST_STACK, local, where);
    if (!allocation) return 0;
    if (!path->warp) {
      if (!memory_provide(machine, allocation, local->size)) return 0;
      continue;
    }
    if (layout->local_bytes + local->size > machine->options.device->local_bytes_per_thread) {
      machine_stop_at_limit(machine, where,
                            "each thread needs more than the %u KiB of local memory that the GPU allows",
                            machine->options.device->local_bytes_per_thread >> 10);
      return 0;
    }
    allocation->size = (uint32_t)local->size;
    allocation->offset = layout->local_bytes;
    allocation->depth = path->depth;
    layout->local_bytes += ROUND_UP(allocation->size, 16);
    memory_publish(machine, allocation);
  }
  return first;
}

static uint8_t *widen_lanes(uint8_t *old, size_t old_bytes, size_t bytes) {
  uint8_t *lanes = must_have(malloc(bytes * WARP_SIZE));
  for (size_t lane = 0; old && lane < WARP_SIZE; lane++)
    memcpy(lanes + lane * bytes, old + lane * old_bytes, old_bytes);
  free(old);
  return lanes;
}

static void refresh_for_lanes(Path *path, Allocation *const *locals, uint32_t count, LaneMask lanes) {
  Warp *warp = path->warp;
  uint32_t needed = path->code->request.kernel->layout->local_bytes;

  if (needed > warp->local_bytes || !warp->local) {
    needed = MAX(needed + needed / 4, 16);
    warp->local = widen_lanes(warp->local, warp->local_bytes, needed);
    if (path->machine->origins) warp->unset_local = widen_lanes(warp->unset_local, warp->local_bytes, needed);
    warp->local_bytes = needed;
  }
  // Where these are all the locals that the kernel has, one fill does for the whole warp.
  bool fills_all = lanes == ALL_LANES && !path->code->largest_frame && warp->local_bytes < 2 * needed;
  if (fills_all) memset(warp->local, FRESH_BYTE, (size_t)warp->local_bytes * WARP_SIZE);
  for (uint32_t i = 0; i < count && (!fills_all || warp->unset_local); i++) {
    uint8_t origin = warp->unset_local ? origin_of_allocation(path->machine, locals[i]) : 0;
    EACH_LANE (lane, lanes) {
      if (!fills_all) memset(lane_bytes(locals[i], warp, lane), FRESH_BYTE, locals[i]->size);
      if (origin) memset(lane_unset(locals[i], warp, lane), origin, locals[i]->size);
    }
  }
}

static void set_host_locals_alive(Machine *machine, KernelLayout *layout, Allocation *const *locals, uint32_t count,
                                  bool alive) {
  for (uint32_t i = 0; i < count; i++) {
    locals[i]->freed = !alive;
    layout->local_bytes += alive ? locals[i]->size : -locals[i]->size;
    if (alive) memory_refresh(machine, locals[i]);
    memory_publish(machine, locals[i]);
    if (layout->local_bytes > LIMIT_HOST_STACK)
      machine_stop_at_limit(machine, locals[i]->made_at,
                            "local variables take more than %d MiB; use malloc for large arrays",
                            LIMIT_HOST_STACK >> 20);
  }
}

static Step step_of_function(const Path *path, const IrFunction *function, LaneMask lanes) {
  return (Step){path->warp, function->blocks.items[0]->first, lanes, function->symbol->source.span};
}

uint32_t path_enter(Path *path, uint32_t index, LaneMask lanes) {
  Machine *machine = path->machine;
  const Kernel *kernel = path->code->request.kernel;
  const IrFunction *function = kernel->functions.items[index];
  LocalNames *names = &kernel->layout->locals[index];
  uint32_t depth = path->warp ? path->depth++ : names->host_calls++;
  bool is_named = depth < names->first_by_depth.count && names->first_by_depth.items[depth];
  if (!is_named && machine->is_spread) return machine_require_order(machine);
  while (names->first_by_depth.count <= depth) VEC_PUSH(machine->arena, names->first_by_depth, 0);
  uint32_t *first = &names->first_by_depth.items[depth];
  if (!*first) *first = name_locals(path, function);
  if (!*first) return 0;
  Allocation *const *locals = machine->memory->allocations + *first;
  if (path->warp)
    refresh_for_lanes(path, locals, function->locals.count, lanes);
  else
    set_host_locals_alive(machine, kernel->layout, locals, function->locals.count, true);
  Step step = step_of_function(path, function, lanes);
  NOTIFY(path->audience, on_enter, &step, function, locals);
  return *first;
}

void path_leave(Path *path, uint32_t index) {
  const Kernel *kernel = path->code->request.kernel;
  const IrFunction *function = kernel->functions.items[index];
  LocalNames *names = &kernel->layout->locals[index];
  Step step = step_of_function(path, function, path->lanes);
  NOTIFY(path->audience, on_leave, &step, function);
  if (path->warp) {
    path->depth--;
    return;
  }
  Allocation *const *locals = path->machine->memory->allocations + names->first_by_depth.items[--names->host_calls];
  set_host_locals_alive(path->machine, kernel->layout, locals, function->locals.count, false);
}
