#include "machine/access.h"
#include "machine/kernel.h"
#include "machine/listeners.h"
#include "machine/names.h"
#include "machine/place.h"
#include "machine/tally.h"
#include "machine/window.h"

#define MASK_ROW(n) \
  { -((n)&1U), -((n) >> 1 & 1U), -((n) >> 2 & 1U), -((n) >> 3 & 1U) }
#define FOUR_ROWS(n) MASK_ROW(n), MASK_ROW((n) + 1), MASK_ROW((n) + 2), MASK_ROW((n) + 3)
const _Alignas(16) Quad quad_masks[16] = {FOUR_ROWS(0), FOUR_ROWS(4), FOUR_ROWS(8), FOUR_ROWS(12)};

Allocation *allocation_seen_by(const Machine *machine, const Warp *warp, Pointer pointer) {
  if (!warp || (pointer - SHARED_WINDOW) >> 32) return allocation_named_by(machine->memory, pointer);
  const KernelLayout *layout = machine->running->kernel->layout;
  uint32_t index = ((uint32_t)pointer >> SHORT_OFFSET_BITS) - 1;
  return index < layout->shared.count ? layout->shared.items[index] : NULL;
}

static inline bool is_open(const Allocation *allocation, const Warp *warp, AccessKind kind) {
  return allocation && !allocation->freed && memory_reachable_from(allocation, warp ? SIDE_DEVICE : SIDE_HOST) &&
         (kind == ACCESS_LOAD || !allocation->read_only) && (kind != ACCESS_ATOMIC || allocation->kind != MEMORY_LOCAL);
}

bool access_is_faulty(Fault *fault) {
  const Allocation *allocation = fault->allocation;
  if (!allocation)
    fault->kind = FAULT_NO_ALLOCATION;
  else if (!memory_reachable_from(allocation, fault->at.warp ? SIDE_DEVICE : SIDE_HOST))
    fault->kind = FAULT_WRONG_SIDE;
  else if (allocation->freed)
    fault->kind = FAULT_FREED;
  else if (!is_open(allocation, fault->at.warp, fault->access))
    fault->kind = allocation->read_only ? FAULT_READ_ONLY : FAULT_ATOMIC_SPACE;
  else if (fault->at.warp && fault->at.inst->op != OP_CALL && fault->pointer & (fault->size - 1))
    fault->kind = FAULT_MISALIGNED;
  else if (!memory_holds(allocation, fault->pointer, fault->size))
    fault->kind = FAULT_OUT_OF_BOUNDS;
  else
    return false;
  return true;
}

void notify_host_access(const Machine *machine, const Access *access) {
  NOTIFY(access->allocation->watched ? audience_of_run(machine) : audience_of_host(machine), on_host_access, access);
}

uint64_t access_source(const Access *access, uint32_t index, uint32_t lane) {
  return place_read(access->operands->frame, access->operands->site->src[index], lane);
}

static inline int64_t widen(const AddressForm *form, uint32_t index) {
  return form->signed_index ? (int64_t)(int32_t)index : (int64_t)index;
}

static inline Pointer as_generic(const Site *site, Pointer address) {
  return site->inst->space == SPACE_SHARED ? SHARED_WINDOW + (uint32_t)address : address;
}

static Pointer lane_pointer(const uint8_t *frame, const Site *site, uint32_t lane) {
  const AddressForm *form = &site->address;
  uint32_t step = lane & ((1U << form->run_shift) - 1);
  Pointer address = place_read(frame, form->base, lane) + (uint64_t)form->stride * step;
  if (form->scale) {
    uint64_t index = place_read(frame, form->index, lane);
    if (form->index.shift) { // all that is left to add is what a wrap within the run takes away
      int64_t moved = (int64_t)form->index_stride * step;
      index = (uint64_t)(widen(form, (uint32_t)(index + (uint64_t)moved)) - widen(form, (uint32_t)index) - moved);
    } else if (form->index.width == 4) {
      index = (uint64_t)widen(form, (uint32_t)index);
    }
    address += index * (uint64_t)form->scale;
  }
  return as_generic(site, address);
}

// The two quick ways to fill in an access. Each gives the end of its bytes, or 0 if a lane may be at fault.

static inline uint32_t locate_runs(const Machine *machine, Access *access, uint32_t *starts) {
  const uint8_t *frame = access->operands->frame;
  const Site *site = access->operands->site;
  const AddressForm *form = &site->address;
  uint32_t length = 1U << form->run_shift, end = 0, low_bits = (uint32_t)form->stride;
  for (LaneMask left = access->lanes; left;) {
    uint32_t first = (uint32_t)__builtin_ctz(left), step = first & (length - 1);
    LaneMask run = left & run_around(first, form->run_shift);
    left &= ~run;
    if (form->scale) {
      int64_t last_index = widen(form, *(uint32_t *)place_of_lane(frame, form->index, first)) +
                           (int64_t)form->index_stride * (length - 1);
      if (last_index != widen(form, (uint32_t)last_index)) return 0;
    }
    Pointer pointer =
        as_generic(site, *(Pointer *)place_of_lane(frame, form->base, first) + (uint64_t)form->stride * step);
    if (!access->allocation) {
      access->allocation = allocation_seen_by(machine, access->warp, pointer);
      if (!is_open(access->allocation, access->warp, access->kind)) return 0;
    }
    uint64_t from = pointer - access->allocation->start;
    uint64_t to = from + (uint64_t)form->stride * (31 - (uint32_t)__builtin_clz(run) - first);
    if ((from | to) >> 31) return 0;
    end = MAX(end, (uint32_t)MAX(from, to) + access->size);
    low_bits |= (uint32_t)from;
    starts[first >> form->run_shift] = (uint32_t)from - (uint32_t)form->stride * step;
  }
  access->run_shift = form->run_shift;
  access->stride = (int32_t)form->stride;
  bool aligned = !access->warp || !(low_bits & (access->size - 1));
  return aligned && end <= access->allocation->size ? end : 0;
}

// Idle lanes take the first active lane's index, so that all 32 can be gathered without a test.
static inline uint32_t locate_indexed(const Machine *machine, Access *access, uint32_t *starts) {
  const Site *site = access->operands->site;
  const AddressForm *form = &site->address;
  const uint32_t *indexes = (const uint32_t *)(access->operands->frame + form->index.at);
  uint32_t first = indexes[__builtin_ctz(access->lanes)], scale = (uint32_t)form->scale;
  Pointer pointer = as_generic(site, *(Pointer *)(access->operands->frame + form->base.at) +
                                         (uint64_t)widen(form, first) * (uint64_t)form->scale);
  const Allocation *allocation = access->allocation = allocation_seen_by(machine, access->warp, pointer);
  if (!is_open(allocation, access->warp, access->kind) || !memory_holds(allocation, pointer, access->size)) return 0;
  // The indexes that stay inside lie so far below and above the first one, short of wrapping.
  uint32_t offset = (uint32_t)(pointer - allocation->start), biased = first + (form->signed_index ? 1U << 31 : 0);
  uint32_t room = allocation->size - access->size - offset, shift = 32 - (uint32_t)__builtin_clz(scale) - 1;
  bool is_power = scale == 1U << shift;
  uint32_t below = MIN(is_power ? offset >> shift : offset / scale, biased);
  uint32_t span = below + MIN(is_power ? room >> shift : room / scale, ~biased);
  Quad outside = {0}, low_bits = {0};
  for (uint32_t quad = 0; quad < QUADS; quad++) {
    Quad distance = (((const Quad *)indexes)[quad] - first) & quad_mask(access->lanes, quad);
    outside |= (Quad)(distance + below > span);
    low_bits |= ((Quad *)starts)[quad] = distance * scale + offset;
  }
  return quad_or(outside | (low_bits & (access->size - 1))) ? 0 : allocation->size;
}

static inline void carry_out(Path *path, const Access *access, uint32_t end, bool whole) {
  if (access->warp)
    listeners_tell(path, access->operands->site->listeners, access);
  else if (!(access->inst->mods & MOD_GHOST) || path->audience->events & OBSERVE_GHOSTS)
    notify_host_access(path->machine, access);
  access_transfer(path, access, end, whole);
}

// A local variable of a call that has returned.
static inline bool is_stale(const Path *path, const Allocation *allocation) {
  return allocation && allocation->depth > path->depth && path->warp;
}

// Lanes at fault give one event for each allocation and kind of fault, and read zeros.
static LaneMask report_faults(Path *path, const Access *access, const Pointer *pointers, LaneMask lanes) {
  const Site *site = access->operands->site;
  Fault first = {.at = path_step_at(path, site, 0)};
  Fault fault = {.at = first.at, .access = access->kind, .size = access->size, .allocation = access->allocation};
  EACH_LANE (lane, lanes) {
    fault.pointer = pointers[lane];
    access_is_faulty(&fault);
    if (is_stale(path, fault.allocation)) fault.kind = FAULT_FREED;
    if (!first.at.lanes) first = fault;
    if (fault.kind == first.kind) first.at.lanes |= 1U << lane;
    for (uint32_t i = 0; i < site->inst->dst_count; i++) place_write(access->operands->frame, site->dst[i], lane, 0);
  }
  machine_fault(path->machine, &first);
  return first.at.lanes;
}

static void access_lane_by_lane(Path *path, Access *access, uint32_t *starts) {
  Pointer pointers[WARP_SIZE];
  LaneMask left = access->lanes;
  EACH_LANE (lane, left) pointers[lane] = lane_pointer(access->operands->frame, access->operands->site, lane);
  access->run_shift = 0;
  access->stride = 0;
  while (left && !machine_is_halted(path->machine)) {
    Pointer leader = pointers[__builtin_ctz(left)];
    const Allocation *allocation = access->allocation = allocation_seen_by(path->machine, path->warp, leader);
    uint32_t name_shift = leader >> OFFSET_BITS == SHARED_WINDOW >> OFFSET_BITS ? SHORT_OFFSET_BITS : OFFSET_BITS;
    bool open = is_open(allocation, path->warp, access->kind) && allocation->size >= access->size &&
                !is_stale(path, allocation);
    uint32_t misalignment = path->warp ? access->size - 1 : 0;
    LaneMask good = 0, bad = 0;
    EACH_LANE (lane, left) {
      if ((pointers[lane] ^ leader) >> name_shift) continue;
      uint64_t offset = open ? pointers[lane] - allocation->start : 0;
      *(open && offset <= allocation->size - access->size && !(offset & misalignment) ? &good : &bad) |= 1U << lane;
      starts[lane] = (uint32_t)offset;
    }
    left &= ~(good | bad);
    while (bad) bad &= ~report_faults(path, access, pointers, bad);
    if (!good || machine_is_halted(path->machine)) continue;
    access->lanes = good;
    access->partial |= left != 0;
    carry_out(path, access, allocation->size, false);
    access->continues = true;
  }
}

uint32_t path_access(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  if (machine_is_halted(path->machine)) return PATH_HALTED;
  const AddressForm *form = &site->address;
  _Alignas(16) uint32_t starts[WARP_SIZE];
  Operands operands = {frame, site};
  Access access = {.warp = path->warp,
                   .inst = site->inst,
                   .site = site->index,
                   .kind = site->access,
                   .size = site->size,
                   .lanes = lanes,
                   .times = 1,
                   .starts = starts,
                   .operands = &operands};
  for (uint32_t i = 0; i < site->inst->dst_count; i++) place_set_taint(frame, site->dst[i], 0);
  uint32_t end = 0;
  if (!form->scale || form->index.shift)
    end = locate_runs(path->machine, &access, starts);
  else if (form->index.width == 4 && form->scale > 0 && form->scale <= INT32_MAX)
    end = locate_indexed(path->machine, &access, starts);
  if (is_stale(path, access.allocation)) end = 0;
  if (end && site->tally && lanes == ALL_LANES && access.allocation->kind != MEMORY_LOCAL)
    tally_open(path, site, &access);
  if (end)
    carry_out(path, &access, end, true);
  else
    access_lane_by_lane(path, &access, starts);
  if (end && site->window) window_open(path->machine, site, access.allocation);
  return PATH_RETURNED;
}
