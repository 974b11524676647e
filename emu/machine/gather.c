// The short way for `array[index]` with an index that differs in every lane, once its window is open.
#include "machine/access.h"
#include "machine/listeners.h"
#include "machine/names.h"
#include "machine/place.h"

// Tables in shared memory are mostly set whole, and then no lane needs a look of its own.
static bool is_whole_set(Block *block, const Allocation *variable) {
  if (!block->unset_shared || block->whole_variables[0] == variable || block->whole_variables[1] == variable)
    return true;
  if (block->looked_at_barrier == block->barriers + 1) return false;
  const uint8_t *unset = block->unset_shared + variable->offset;
  Quad marks = {0};
  uint32_t at = 0;
  for (; at + sizeof marks <= variable->size; at += sizeof marks) marks |= *(const Quad *)(unset + at);
  for (; at < variable->size; at++) marks[0] |= unset[at];
  if (quad_or(marks)) return block->looked_at_barrier = block->barriers + 1, false;
  block->whole_variables[1] = block->whole_variables[0];
  block->whole_variables[0] = variable;
  return true;
}

static inline bool is_all_set(const Path *path, const Allocation *allocation) {
  if (allocation->kind == MEMORY_SHARED) return is_whole_set(path->warp->block, allocation);
  return !allocation->unset || allocation->set_below == allocation->size;
}

// Idle lanes get the window's first element. False if another is outside it.
static inline bool find_starts(const Window *window, const Quad *indexes, LaneMask lanes, Quad *starts) {
  uint32_t first = window->first, scale = window->scale, lowest = first * scale + window->offset;
  Quad greatest = {0};
  UNROLLED for (uint32_t quad = 0; quad < QUADS; quad++) {
    Quad distance = (indexes[quad] - first) & quad_mask(lanes, quad);
    greatest = quad_max(greatest, distance);
    starts[quad] = distance * scale + lowest;
  }
  return !quad_or((Quad)(greatest >= window->count));
}

uint32_t path_gather(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  const Window *window = site->window;
  _Alignas(16) uint32_t starts[WARP_SIZE];
  if (!window->count || machine_is_halted(path->machine) ||
      !find_starts(window, (const Quad *)(frame + site->subscript.at), lanes, (Quad *)starts))
    return path_access(path, frame, site, lanes);
  const Allocation *allocation = window->allocation;
  const IrInst *inst = site->inst;
  Access access = {.warp = path->warp,
                   .inst = inst,
                   .site = site->index,
                   .kind = site->access,
                   .size = site->size,
                   .lanes = lanes,
                   .allocation = allocation,
                   .times = 1,
                   .starts = starts,
                   .operands = &(Operands){frame, site}};
  listeners_tell(path, site->listeners, &access);
  uint8_t *bytes =
      allocation->kind == MEMORY_SHARED ? path->warp->block->shared + allocation->offset : allocation->bytes;
  if (site->gathers_words && is_all_set(path, allocation)) {
    uint32_t *words = (uint32_t *)(frame + site->dst[0].at);
    EACH_LANE_QUICKLY(lane, lanes, words[lane] = *(const uint32_t *)(bytes + starts[lane]));
    place_set_taint(frame, site->dst[0], 0);
  } else if (site->counts_up && !place_taint(frame, site->src[1]) && is_all_set(path, allocation)) {
    uint32_t amount = *(const uint32_t *)(frame + site->src[1].at);
    EACH_LANE_QUICKLY(lane, lanes, *(uint32_t *)(bytes + starts[lane]) += amount);
    path->machine->memory->changes++;
  } else {
    for (uint32_t i = 0; i < inst->dst_count; i++) place_set_taint(frame, site->dst[i], 0);
    access_transfer(path, &access, allocation->size, true);
  }
  return PATH_RETURNED;
}
