// Moves the bytes of an access that is known to be within bounds, and their definedness with them.
#include "ir/evaluate.h"
#include "machine/access.h"
#include "machine/names.h"
#include "machine/place.h"
#include "machine/unset.h"
#include "machine/window.h"
#include <string.h>

// Each use has constant sizes, and becomes a loop of plain moves.
#define SPECIALIZED static inline __attribute__((always_inline))

// An access as offsets from one pair of addresses.
typedef struct Lanes {
  uint8_t *bytes, *unset; // no `unset` where it need not be looked at
  LaneMask mask;
  bool padded; // idle lanes have harmless offsets, and no results to keep
  const uint32_t *offsets;
} Lanes;

SPECIALIZED void gather(const Lanes *lanes, const uint8_t *from, uint8_t *to, uint32_t size, uint32_t width) {
  if (lanes->padded) {
#pragma GCC unroll 32
    for (size_t lane = 0; lane < WARP_SIZE; lane++) {
      uint64_t bits = read_bits(from + lanes->offsets[lane], size);
      memcpy(to + lane * width, &bits, width);
    }
    return;
  }
  EACH_LANE (lane, lanes->mask) {
    uint64_t bits = read_bits(from + lanes->offsets[lane], size);
    memcpy(to + (size_t)lane * width, &bits, width);
  }
}

SPECIALIZED void scatter(const Lanes *lanes, uint8_t *to, const uint8_t *from, uint32_t size, uint32_t width) {
  EACH_LANE (lane, lanes->mask) memcpy(to + lanes->offsets[lane], from + (size_t)lane * width, size);
}

static void load_element(const Lanes *lanes, const Access *access, uint32_t element) {
  const IrInst *inst = access->inst;
  Place place = access->operands->site->dst[element];
  uint32_t size = ir_type_size(inst->type);
  const uint8_t *from = lanes->bytes + (size_t)element * size;
  uint8_t *frame = access->operands->frame;
  if (!place.shift && size == 4 && place.width == 4) return gather(lanes, from, frame + place.at, 4, 4);
  if (!place.shift && size == 8) return gather(lanes, from, frame + place.at, 8, 8);
  bool is_signed = ir_is_signed(inst->type);
  if (!place.shift && size == 1 && place.width == 4 && !is_signed) return gather(lanes, from, frame + place.at, 1, 4);
  uint32_t spare = 64 - 8 * size;
  EACH_LANE (lane, lanes->mask) {
    uint64_t bits = read_sized(from + lanes->offsets[lane], size);
    place_write(frame, place, lane, is_signed ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits);
  }
}

static void store_element(const Lanes *lanes, const Access *access, uint32_t element) {
  Place place = access->operands->site->src[1 + element];
  uint32_t size = ir_type_size(access->inst->type);
  uint8_t *to = lanes->bytes + (size_t)element * size;
  const uint8_t *frame = access->operands->frame;
  if (!place.shift && size == 4 && place.width == 4) return scatter(lanes, to, frame + place.at, 4, 4);
  if (!place.shift && size == 8) return scatter(lanes, to, frame + place.at, 8, 8);
  EACH_LANE (lane, lanes->mask) write_sized(to + lanes->offsets[lane], size, place_read(frame, place, lane));
}

// The origin of these bytes if they count as unset, or 0.
static uint8_t origin_at(const uint8_t *unset, uint32_t size, bool only_if_all) {
  uint8_t origin = 0;
  for (uint32_t i = 0; i < size; i++) {
    if (!unset[i] && only_if_all) return 0;
    if (!origin) origin = unset[i];
  }
  return origin;
}

static Taint taint_of_element(Path *path, const Lanes *lanes, const Access *access, uint32_t element, uint32_t shift) {
  const Site *site = access->operands->site;
  uint32_t size = ir_type_size(access->inst->type);
  uint8_t last_origin = 0;
  Taint taint = 0;
  if (size == 4 && lanes->padded) {
    uint32_t marks = 0;
#pragma GCC unroll 32
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
      marks |= (uint32_t)read_bits(lanes->unset + lanes->offsets[lane] + (size_t)element * 4, 4);
    if (!marks) return 0;
  }
  EACH_LANE (lane, lanes->mask) {
    const uint8_t *unset = lanes->unset + lanes->offsets[lane] + (size_t)element * size;
    uint8_t origin = read_sized(unset, size) ? origin_at(unset, size, site->moves_bits) : 0;
    if (!origin) continue;
    taint |= run_around(lane, shift);
    if (origin != last_origin)
      taint |= unset_load(path->machine, path_step_at(path, site, 0).span, origin, access->allocation,
                          access_offset(access, lane) + element * size, size);
    last_origin = origin;
  }
  return taint;
}

static void load(Path *path, const Lanes *lanes, const Access *access) {
  const Operands *operands = access->operands;
  for (uint32_t element = 0; element < access->inst->dst_count; element++) {
    load_element(lanes, access, element);
    Place place = operands->site->dst[element];
    if (lanes->unset && place.taint_at)
      *(Taint *)(operands->frame + place.taint_at) |= taint_of_element(path, lanes, access, element, place.shift);
  }
}

static void store(Path *path, const Lanes *lanes, const Access *access) {
  uint32_t size = ir_type_size(access->inst->type);
  for (uint32_t element = 0; element + 1 < access->inst->src_count; element++) {
    store_element(lanes, access, element);
    if (!lanes->unset) continue;
    Taint taint = place_taint(access->operands->frame, access->operands->site->src[1 + element]);
    uint64_t marks = taint & lanes->mask ? origin_of_taint(path->machine, taint) * 0x0101010101010101U : 0;
    EACH_LANE (lane, lanes->mask)
      write_sized(lanes->unset + lanes->offsets[lane] + (size_t)element * size, size, taint >> lane & 1 ? marks : 0);
  }
}

// An exchange only overwrites; every other atomic computes with what it finds and with what it brings.
static void check_atomic(Path *path, const Lanes *lanes, const Access *access) {
  const Operands *operands = access->operands;
  Taint found = lanes->unset ? taint_of_element(path, lanes, access, 0, 0) : 0, used = 0;
  for (uint32_t i = 1; i < access->inst->src_count; i++) used |= place_taint(operands->frame, operands->site->src[i]);
  if (access->inst->mode != MODE_EXCH)
    used |= found;
  else if (access->inst->dst_count)
    place_set_taint(operands->frame, operands->site->dst[0], found);
  if (used & lanes->mask) {
    Step at = path_step_at(path, operands->site, lanes->mask);
    unset_use(path->machine, USE_ATOMIC, &at, used);
  }
  if (found)
    EACH_LANE (lane, lanes->mask) write_sized(lanes->unset + lanes->offsets[lane], access->size, 0);
}

// Adds for as long as the numbers are far from denormal, and returns the lanes that are left.
static LaneMask add_floats(const Lanes *lanes, const uint8_t *frame, Place amounts) {
  LaneMask left = lanes->mask;
  for (; left; left &= left - 1) {
    uint32_t lane = (uint32_t)__builtin_ctz(left);
    if (!add_ordinary_float((float *)(lanes->bytes + lanes->offsets[lane]), place_of_lane(frame, amounts, lane))) break;
  }
  return left;
}

// Other cores add to the same floats, so these wait for their block's turn.
static void log_floats(Machine *machine, const Lanes *lanes, const Access *access) {
  EACH_LANE (lane, lanes->mask)
    if (!log_add(machine->log, access->inst, lanes->bytes + lanes->offsets[lane], access_source(access, 1, lane)))
      machine_require_order(machine);
}

// With no branch on what it finds, the lanes' misses in the cache overlap.
static uint32_t swap_words(const Lanes *lanes, const Access *access) {
  const IrInst *inst = access->inst;
  const Site *site = access->operands->site;
  uint8_t *frame = access->operands->frame;
  Place expected = site->src[1], value = site->src[inst->src_count - 1];
  uint32_t discarded[WARP_SIZE], *olds = inst->dst_count ? (uint32_t *)(frame + site->dst[0].at) : discarded;
  uint32_t changed = 0, compared = inst->mode == MODE_CAS ? UINT32_MAX : 0;
  EACH_LANE (lane, lanes->mask) {
    uint32_t *word = (uint32_t *)(lanes->bytes + lanes->offsets[lane]), old = *word;
    uint32_t swaps = -(uint32_t) !((old ^ *(const uint32_t *)place_of_lane(frame, expected, lane)) & compared);
    uint32_t flips = (old ^ *(const uint32_t *)place_of_lane(frame, value, lane)) & swaps;
    *word = old ^ flips;
    olds[lane] = old;
    changed |= flips;
  }
  return changed;
}

static void update(Path *path, const Lanes *lanes, const Access *access) {
  const IrInst *inst = access->inst;
  const Site *site = access->operands->site;
  uint8_t *frame = access->operands->frame;
  if (path->machine->origins) check_atomic(path, lanes, access);
  if (ir_is_float(inst->type) && access->allocation->kind < MEMORY_SHARED) {
    path->machine->float_atomics += (uint32_t)__builtin_popcount(lanes->mask);
    path->machine->memory->changes++;
    if (path->machine->log) return log_floats(path->machine, lanes, access);
  }
  uint64_t changed = 0;
  if (inst->mode == MODE_ADD && access->size == 4 && !ir_is_float(inst->type)) { // counting is most of all atomics
    const uint32_t *amounts = (const uint32_t *)(frame + site->src[1].at), shift = site->src[1].shift;
    uint32_t discarded[WARP_SIZE], *olds = inst->dst_count ? (uint32_t *)(frame + site->dst[0].at) : discarded;
    EACH_LANE (lane, lanes->mask) {
      uint32_t *word = (uint32_t *)(lanes->bytes + lanes->offsets[lane]), amount = amounts[lane >> shift];
      *word = (olds[lane] = *word) + amount;
      changed |= amount;
    }
  } else if ((inst->mode == MODE_CAS || inst->mode == MODE_EXCH) && access->size == 4) {
    changed = swap_words(lanes, access);
  } else {
    LaneMask left = inst->mode == MODE_ADD && inst->type == TY_F32 && !inst->dst_count
                        ? add_floats(lanes, frame, site->src[1])
                        : lanes->mask;
    changed = left != lanes->mask;
    EACH_LANE (lane, left) {
      uint8_t *at = lanes->bytes + lanes->offsets[lane];
      uint64_t old = read_sized(at, access->size),
               swap = inst->src_count > 2 ? place_read(frame, site->src[2], lane) : 0;
      write_sized(at, access->size, ir_evaluate_atomic(inst, old, place_read(frame, site->src[1], lane), swap));
      changed |= old ^ read_sized(at, access->size);
      if (inst->dst_count) place_write(frame, site->dst[0], lane, old);
    }
  }
  path->machine->memory->changes += changed != 0;
}

// A full warp's consecutive elements go a quad at a time. False if unset bytes turn up.
static bool transfer_consecutive(const Lanes *lanes, const Access *access, uint8_t *values) {
  uint32_t quads = access->size << access->run_shift >> 4;
  Quad unset = {0}, *registers = (Quad *)values;
  for (uint32_t run = 0; run < (uint32_t)WARP_SIZE >> access->run_shift; run++, registers += quads) {
    Quad *memory = (Quad *)(lanes->bytes + access->starts[run]);
    Quad *to = access->kind == ACCESS_LOAD ? registers : memory, *from = to == memory ? registers : memory;
    for (uint32_t i = 0; i < quads; i++) to[i] = from[i];
    if (!lanes->unset) continue;
    Quad *marks = (Quad *)(lanes->unset + access->starts[run]);
    if (access->kind == ACCESS_LOAD)
      for (uint32_t i = 0; i < quads; i++) unset |= marks[i];
    else
      for (uint32_t i = 0; i < quads; i++) marks[i] = (Quad){0};
  }
  return !quad_or(unset);
}

static bool stores_unset(const Access *access) {
  Taint taint = 0;
  for (uint32_t i = 1; access->kind == ACCESS_STORE && i < access->inst->src_count; i++)
    taint |= place_taint(access->operands->frame, access->operands->site->src[i]);
  return taint & access->lanes;
}

bool allocation_is_set_below(Machine *machine, Allocation *allocation, uint32_t end) {
  if (allocation->kind >= MEMORY_SHARED) return false;
  if (end <= allocation->set_below) return true;
  uint32_t at = allocation->set_below;
  while (at + 16 <= allocation->size && !quad_or(*(const Quad *)(allocation->unset + at))) at += 16;
  while (at < allocation->size && !allocation->unset[at]) at++;
  if (at == allocation->set_below) return false;
  allocation->set_below = at;
  memory_publish(machine, allocation);
  return end <= at;
}

// Turns runs into an offset for each lane. Where a run's lanes all load the same, its first stands for them.
static void spread(Lanes *lanes, const Access *access, uint32_t *offsets, uint32_t value_shift) {
  uint32_t lane_step = access->allocation->kind == MEMORY_LOCAL ? access->warp->local_bytes : 0;
  if (!access->run_shift && !lane_step && !value_shift) return;
  lanes->offsets = offsets;
  lanes->padded &= access->lanes == ALL_LANES && !value_shift;
  if (lanes->padded && access->run_shift >= 2) {
    const Quad steps = {0, 1, 2, 3};
    for (uint32_t lane = 0; lane < WARP_SIZE; lane += 4)
      *(Quad *)(offsets + lane) =
          access_offset(access, lane) + lane * lane_step + steps * ((uint32_t)access->stride + lane_step);
    return;
  }
  lanes->mask = 0;
  for (LaneMask left = access->lanes; left;) {
    uint32_t lane = (uint32_t)__builtin_ctz(left);
    offsets[lane] = access_offset(access, lane) + lane * lane_step;
    lanes->mask |= 1U << lane;
    left &= ~run_around(lane, value_shift);
  }
}

void access_transfer(Path *path, const Access *access, uint32_t end, bool whole) {
  Allocation *allocation = (Allocation *)access->allocation;
  const Site *site = access->operands->site;
  Lanes lanes = {lane_bytes(allocation, access->warp, 0), NULL, access->lanes, whole, access->starts};
  bool brings_unset = false;
  if (path->machine->origins) {
    brings_unset = stores_unset(access);
    if (brings_unset && allocation->kind < MEMORY_SHARED) {
      EACH_LANE (lane, access->lanes) allocation->set_below = MIN(allocation->set_below, access_offset(access, lane));
      memory_publish(path->machine, allocation);
      windows_close(path->machine);
    }
    if (brings_unset && access->warp) block_forget_definedness(access->warp->block);
    if (brings_unset || !allocation_is_set_below(path->machine, allocation, end))
      lanes.unset = lane_unset(allocation, access->warp, 0);
  }
  if (access->kind == ACCESS_STORE && access->inst->order != ORDER_WEAK) path->machine->memory->changes++;
  Place value = access->kind == ACCESS_LOAD ? site->dst[0] : site->src[1];
  if (access->lanes == ALL_LANES && access->stride == (int32_t)access->size && access->size == value.width &&
      ir_type_size(access->inst->type) == value.width && !value.shift && access->kind != ACCESS_ATOMIC &&
      allocation->kind != MEMORY_LOCAL && !brings_unset &&
      transfer_consecutive(&lanes, access, access->operands->frame + value.at))
    return;
  _Alignas(16) uint32_t offsets[WARP_SIZE];
  spread(&lanes, access, offsets, access->kind == ACCESS_LOAD ? value.shift : 0);
  (access->kind == ACCESS_LOAD ? load : access->kind == ACCESS_STORE ? store : update)(path, &lanes, access);
}
