#include "profile/timing/sample.h"

// For each block, shared out evenly among its warps.
enum { MOST_EVENTS = 4096 };

BlockRecord *sample_block(Sample *sample, uint64_t rank) {
  for (uint32_t i = 0; i < sample->block_count; i++)
    if (sample->blocks[i].rank == rank) return &sample->blocks[i];
  return NULL;
}

static int choose(Sample *sample, uint64_t rank) {
  BlockRecord *block = &sample->blocks[sample->block_count];
  block->rank = rank;
  for (uint32_t i = 0; i < sample->warp_count; i++) block->warps[i].slots = block->warps[i].events.count = 0;
  return (int)sample->block_count++;
}

void sample_begin(Sample *sample, const MachineCode *code, const Launch *launch) {
  sample->code = code;
  sample->block_count = sample->touches.count = sample->buffers.count = 0;
  sample->warp_count = (uint32_t)(dim3_volume(launch->block) + WARP_SIZE - 1) / WARP_SIZE;
  uint64_t columns = launch->grid.x, rows = dim3_volume(launch->grid) / columns;
  // In a 3-D grid, the middle row of the middle layer.
  uint64_t top = (uint64_t)(launch->grid.z - 1) / 2 * launch->grid.y + (launch->grid.y - 1) / 4 * 2;
  uint64_t left = (columns - 1) / 4 * 2;
  for (uint32_t corner = 0; corner < SQUARE; corner++) {
    uint64_t column = left + corner % 2, row = top + corner / 2;
    sample->square[corner] = column < columns && row < rows ? choose(sample, row * columns + column) : -1;
  }
  if (!sample_block(sample, 0)) choose(sample, 0);
}

uint32_t sample_effort(const Sample *sample) {
  uint32_t effort = sample->touches.count;
  for (const BlockRecord *block = sample->blocks; block < sample->blocks + sample->block_count; block++)
    for (uint32_t i = 0; i < sample->warp_count; i++) effort += 2 * block->warps[i].events.count;
  return effort;
}

static WarpRecord *record_of(Sample *sample, const Warp *warp) {
  return &sample_block(sample, warp->block->rank)->warps[warp->index];
}

static bool is_full(const Sample *sample, const WarpRecord *record) {
  return record->events.count * sample->warp_count >= MOST_EVENTS;
}

// The recording ends only where a block does, with an event that is neither a block nor an access.
static bool has_ended(const WarpRecord *record) {
  return record->events.count && !VEC_LAST(record->events).block && !VEC_LAST(record->events).access;
}

void sample_step(Sample *sample, const Step *step) {
  WarpRecord *record = record_of(sample, step->warp);
  const MachineBlock *block = machine_block_of(sample->code, step->inst->block);
  record->slots += block->slots;
  if (has_ended(record) || block->begin == block->end) return;
  Recorded event = {.block = is_full(sample, record) ? NULL : block};
  VEC_PUSH(sample->arena, record->events, event);
}

static uint8_t buffer_index(Sample *sample, const Allocation *allocation) {
  for (uint32_t i = 0; i < sample->buffers.count; i++)
    if (sample->buffers.items[i] == allocation) return (uint8_t)i;
  if (sample->buffers.count < MOST_BUFFERS) VEC_PUSH(sample->arena, sample->buffers, allocation);
  return (uint8_t)(sample->buffers.count - 1);
}

// How many active lanes from this one on lie together in its line, side by side or all at one place.
static uint32_t lanes_together(const Access *access, uint32_t lane, uint32_t offset) {
  if (access->stride && access->stride != (int32_t)access->size) return 1;
  uint32_t count =
      (uint32_t)__builtin_ctzll(~(uint64_t)((access->lanes & run_around(lane, access->run_shift)) >> lane));
  return access->stride ? MIN(count, (LINE_BYTES - offset % LINE_BYTES) / access->size) : count;
}

static void add_touches(Sample *sample, const Access *access) {
  Touch touches[WARP_SIZE];
  uint32_t count = 0, highest = 0;
  uint8_t buffer = buffer_index(sample, access->allocation);
  for (LaneMask left = access->lanes; left;) {
    uint32_t lane = (uint32_t)__builtin_ctz(left), offset = access_offset(access, lane), line = offset / LINE_BYTES;
    uint32_t lanes = lanes_together(access, lane, offset), after = line > highest ? 0 : count;
    uint32_t last = offset + (uint32_t)access->stride * (lanes - 1) + access->size - 1;
    while (after && touches[after - 1].line != line) after--;
    if (!after) touches[(after = ++count) - 1] = (Touch){.line = line, .buffer = buffer};
    touches[after - 1].words |= lane_range(offset % LINE_BYTES / 4, last / 4 - offset / 4 + 1);
    touches[after - 1].lanes += (uint8_t)lanes;
    highest = MAX(highest, line);
    left &= ~lane_range(lane, lanes);
  }
  for (uint32_t i = 0; i < count; i++) VEC_PUSH(sample->arena, sample->touches, touches[i]);
}

// Integer additions to one address become a single one where the compiler can tell that the lanes agree on it.
// Since Ampere, shared memory also counts the lanes that add 1 to each address.
static bool is_aggregated(const Sample *sample, const Access *access, Area area) {
  const IrInst *inst = access->inst;
  if (access->kind != ACCESS_ATOMIC || inst->mode != MODE_ADD || ir_is_float(inst->type)) return false;
  if (sample->code->of_site[access->site]->has_one_address) return true;
  return area == AREA_SHARED && sample->memo.device->major >= 8 && inst->src[1].kind == OPERAND_IMM &&
         inst->src[1].bits == 1;
}

void sample_access(Sample *sample, const Access *access) {
  const MachineOp *op = sample->code->of_site[access->site];
  WarpRecord *record = record_of(sample, access->warp);
  if (!op || has_ended(record) || access->continues) return;
  Access joined = *access;
  if (op->joined_size) joined.size = op->joined_size;
  Recorded event = {.access = op, .area = area_of(access->allocation), .first_touch = sample->touches.count};
  if (is_aggregated(sample, access, event.area)) joined.kind = ACCESS_LOAD; // which is broadcast
  event.turns = (uint32_t)access_cost(&sample->memo, &joined, event.area).turns;
  if (event.area == AREA_GLOBAL) add_touches(sample, access);
  event.touch_count = sample->touches.count - event.first_touch;
  VEC_PUSH(sample->arena, record->events, event);
}
