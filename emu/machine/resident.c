#include "machine/resident.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/unset.h"
#include "machine/warp.h"
#include <stdlib.h>
#include <string.h>

enum {
  POLLS_PER_TURN = 256,
  STEPWISE_EVENTS = EVENT_STEP | EVENT_BRANCH | EVENT_STATEMENT | EVENT_ASSIGN | EVENT_INSTRUCTION,
  LONG_TURNS = 64, // after so many, a block that could be waiting for another is taken to be
};

static Path *add_path(Resident *resident) {
  Arena *arena = resident->machine->arena;
  if (resident->path_count == resident->paths.count) VEC_PUSH(arena, resident->paths, NEW(arena, Path));
  return resident->paths.items[resident->path_count++];
}

static void refresh_shared(Resident *resident, const Launch *launch) {
  Block *block = &resident->block;
  block->shared_bytes = launch->kernel->static_shared_bytes + launch->dynamic_shared_bytes;
  if (block->shared_bytes >= resident->shared_capacity) {
    free(block->shared);
    resident->shared_capacity = ROUND_UP(block->shared_bytes + 1, 64);
    block->shared = must_have(aligned_alloc(64, 2 * (size_t)resident->shared_capacity));
    if (resident->machine->origins) block->unset_shared = block->shared + resident->shared_capacity;
  }
  if (!block->shared_bytes) return;
  memset(block->shared, FRESH_BYTE, block->shared_bytes);
  if (!block->unset_shared) return;
  block_forget_definedness(block);
  VEC_EACH (variable, launch->kernel->layout->shared)
    memset(block->unset_shared + (*variable)->offset, origin_of_allocation(resident->machine, *variable),
           (*variable)->size);
}

static void set_up_paths(Resident *resident, const LaneIds *ids) {
  resident->path_count = 0;
  for (uint32_t i = 0; i < resident->warp_count; i++) {
    resident->warps[i].block = &resident->block;
    resident->warps[i].index = i;
    Path *path = add_path(resident);
    path->machine = resident->machine;
    path->audience = resident->audience;
    path->warp = &resident->warps[i];
    path->ids = &ids[i];
    path_prepare(path, resident->code);
  }
  resident->reordered = false;
}

static bool can_run_in_step(const Resident *resident) {
  const KernelLayout *layout = resident->code->request.kernel->layout;
  return !resident->code->largest_frame && !(resident->audience->events & STEPWISE_EVENTS) && !layout->watches_memory &&
         !layout->reads_clock;
}

bool resident_start(Resident *resident, const Launch *launch, uint64_t rank, Dim3 index, const LaneIds *ids) {
  Machine *machine = resident->machine;
  const Audience *audience = audience_of_block(machine, launch, rank);
  uint32_t threads = (uint32_t)dim3_volume(launch->block);
  if (resident->block.launch != launch || resident->audience != audience) {
    resident->code = kernel_code(machine, launch->kernel, launch->block,
                                 audience->events | (launch->unset_parameters ? EVENT_UNSET_PARAMETER : 0));
    if (!resident->code) return false;
    resident->audience = audience;
    resident->warp_count = (threads + WARP_SIZE - 1) / WARP_SIZE;
    resident->reordered = true;
  }
  if (resident->reordered || resident->code->largest_frame) set_up_paths(resident, ids);
  resident->block.launch = launch;
  resident->block.index = index;
  resident->block.rank = rank;
  resident->block.barriers = resident->long_turns = 0;
  resident->path_count = resident->warp_count;
  resident->in_step = can_run_in_step(resident);
  resident->shuffle_state = machine->options.seed + (rank << 32);
  if (resident->has_arrivals) memset(resident->arrived, 0, sizeof resident->arrived);
  resident->has_arrivals = false;
  refresh_shared(resident, launch);
  Path **paths = resident->paths.items;
  for (Warp *warp = resident->warps; threads > WARP_SIZE; threads -= WARP_SIZE)
    path_start(*paths++, warp++->live = ALL_LANES);
  path_start(*paths, (*paths)->warp->live = ALL_LANES >> (WARP_SIZE - threads));
  NOTIFY(audience, on_block_begin, &resident->block);
  return true;
}

// Lanes that wait to rejoin a path go on alone when that path waits itself. Before Volta they cannot.
static bool free_waiting_lanes(Resident *resident, Path *path) {
  if (!(path->lanes & ~path_frame(path)->lanes) || resident->machine->options.device->lock_step) return false;
  path_split(path, add_path(resident));
  resident->reordered = true;
  return true;
}

// Lets a polling loop run on for as long as it gets somewhere.
static Progress keep_polling(Resident *resident, Path *path, uint64_t changes) {
  const Memory *memory = resident->machine->memory;
  uint64_t changes_before = changes;
  for (uint32_t polls = 0; polls < POLLS_PER_TURN; polls++) {
    if (memory->changes == changes && path_repeats(path))
      return free_waiting_lanes(resident, path) || polls ? PROGRESS_SPINNING : PROGRESS_NONE;
    changes = memory->changes;
    if (path_run(path) != PATH_POLLING) return PROGRESS_MADE;
  }
  if (memory->changes != changes_before) {
    path->status = PATH_READY;
    return PROGRESS_MADE;
  }
  free_waiting_lanes(resident, path);
  return PROGRESS_SPINNING;
}

static bool meet_in_warps(Resident *resident, bool force) {
  bool met = false;
  for (uint32_t i = 0; i < resident->path_count && !(met && force); i++) {
    Path *path = resident->paths.items[i];
    if (path->status == PATH_AT_WARP_SYNC) met |= warp_meet(path, resident->paths.items, resident->path_count, force);
  }
  return met;
}

static void shuffle_paths(Resident *resident) {
  Path **paths = resident->paths.items;
  for (uint32_t i = resident->path_count; i > 1; i--) {
    Path **other = &paths[next_random(&resident->shuffle_state) % i], *last = paths[i - 1];
    paths[i - 1] = *other;
    *other = last;
  }
  resident->reordered = true;
}

// Deals with the way in which a path's turn has ended. `changes` is the count of them before that turn.
static Progress end_turn(Resident *resident, Path *path, uint64_t changes) {
  // A loop with no volatile load may spin too. That shows when a whole turn leaves its variables as they were.
  if (path->status == PATH_READY && resident->machine->memory->changes == changes && path_repeats(path))
    path->status = PATH_POLLING;
  Progress progress = path->status == PATH_POLLING ? keep_polling(resident, path, changes) : PROGRESS_MADE;
  switch (path->status) {
  case PATH_RETURNED:
    path->warp->live &= ~path->lanes;
    path->lanes = 0;
    break;
  case PATH_READY:
    if (resident->code->request.kernel->layout->watches_memory && ++resident->long_turns % LONG_TURNS == 0)
      free_waiting_lanes(resident, path);
    break;
  case PATH_AT_BARRIER:
    free_waiting_lanes(resident, path);
    if (resident->audience->events & EVENT_STEP || path->stop->inst->mode == MODE_ARRIVE)
      barrier_arrive(resident, path);
    break;
  case PATH_AT_WARP_SYNC: free_waiting_lanes(resident, path); break;
  default: break;
  }
  return progress;
}

static bool is_whole_at_barrier(const Path *path) {
  return path->stop->is_whole_barrier && !path->stop->inst->dst_count && path_frame(path)->lanes == path->lanes;
}

// Nearly always every warp runs whole, to its end or to one same barrier, and there is nothing to keep track of.
// Returns how many did so, with the status that they have in common. The next, if any, has had its turn too.
static uint32_t run_in_step(Resident *resident, PathStatus *common) {
  Path *const *first = resident->paths.items, *const *next = first, *const *end = first + resident->path_count;
  PathStatus (*run)(Path *, uint8_t *) = resident->code->run;
  Path *path = *next;
  path->fuel = PATH_TURN;
  PathStatus status = *common = run(path, path->stack);
  uint32_t left = (uint32_t)path->fuel;
  const Site *barrier = path->stop;
  if (status == PATH_RETURNED) {
    while (++next != end) {
      (path = *next)->fuel = PATH_TURN;
      status = run(path, path->stack);
      left += (uint32_t)path->fuel;
      if (status != PATH_RETURNED) break;
    }
  } else if (status == PATH_AT_BARRIER && is_whole_at_barrier(path)) {
    while (++next != end) {
      (path = *next)->fuel = PATH_TURN;
      status = run(path, path->stack);
      left += (uint32_t)path->fuel;
      if (status != PATH_AT_BARRIER || path->stop != barrier || path_frame(path)->lanes != path->lanes) break;
    }
  }
  if (next != end) path->status = status;
  resident->machine->warp_instructions += (uint32_t)(next - first + (next != end)) * PATH_TURN - left;
  return (uint32_t)(next - first);
}

Progress resident_sweep(Resident *resident) {
  Machine *machine = resident->machine;
  if (machine->options.seed) shuffle_paths(resident);
  uint32_t statuses = 0, had_turns = 0;
  if (resident->in_step) {
    PathStatus common = PATH_READY;
    uint32_t count = run_in_step(resident, &common);
    if (count == resident->path_count) {
      if (common == PATH_RETURNED) return PROGRESS_FINISHED;
      barrier_passed(resident);
      return PROGRESS_MADE;
    }
    for (uint32_t i = 0; i < count; i++) resident->paths.items[i]->status = common;
    had_turns = count + 1;
    resident->in_step = false;
  }
  Progress progress = PROGRESS_NONE;
  for (uint32_t i = 0; i < resident->path_count; i++) {
    Path *path = resident->paths.items[i];
    if (i < had_turns || path->status == PATH_READY || path->status == PATH_POLLING) {
      uint64_t changes = machine->memory->changes;
      if (i >= had_turns) path_run(path);
      Progress made = end_turn(resident, path, changes);
      progress = MAX(progress, made);
      if (machine_is_halted(machine)) return PROGRESS_MADE;
    }
    statuses |= 1U << path->status;
  }
  if (statuses == 1U << PATH_RETURNED) return PROGRESS_FINISHED;
  for (uint32_t i = resident->path_count; statuses & 1U << PATH_RETURNED && i--;)
    if (resident->paths.items[i]->status == PATH_RETURNED) resident_retire(resident, i);
  bool stalled = !(statuses & (1U << PATH_READY | 1U << PATH_POLLING));
  if (statuses & 1U << PATH_AT_WARP_SYNC &&
      (meet_in_warps(resident, false) || (stalled && meet_in_warps(resident, true))))
    return PROGRESS_MADE;
  if (statuses & 1U << PATH_AT_BARRIER && barriers_open(resident, stalled)) progress = PROGRESS_MADE;
  if (statuses == 1U << PATH_AT_BARRIER && resident->paths.items[0]->status == PATH_READY &&
      resident->paths.items[0]->stop->is_whole_barrier)
    resident->in_step = can_run_in_step(resident);
  // A block may also wait for another across its own barriers, which no single loop shows.
  bool lingers = resident->code->request.kernel->layout->watches_memory &&
                 (resident->long_turns > LONG_TURNS || resident->block.barriers > LONG_TURNS * LONG_TURNS * 16);
  return lingers ? MIN(progress, PROGRESS_SPINNING) : progress;
}

void resident_release(Resident *resident) {
  VEC_EACH (path, resident->paths) path_release(*path);
  for (Warp *warp = resident->warps; warp < resident->warps + MOST_WARPS; warp++) {
    free(warp->local);
    free(warp->unset_local);
  }
  free(resident->block.shared);
}
