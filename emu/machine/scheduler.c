#include "machine/scheduler.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/occupancy.h"
#include "machine/plan/plan.h"
#include "machine/resident.h"
#include "machine/spread/spread.h"
#include "machine/tally.h"
#include "machine/window.h"
#include <stdlib.h>
#include <string.h>

enum {
  IDLE_ROUNDS = 64, // a path may look idle for a moment, when it calls one loop again and again
};

typedef struct Scheduler {
  LaunchRegisters registers;
  LaneIds ids[MOST_WARPS];
  Dim3 ids_for;
  bool begun, has_told_end;
  uint64_t instructions_before;
  uint64_t blocks;
  uint64_t quota; // it starts no more once the launch's `blocks_started` is this
  uint64_t next_rank, rank_step;
  Dim3 next_index;
  uint32_t capacity;
  // The first `running` are; the rest wait to be used again.
  VEC(Resident *) residents;
  uint32_t running;
  uint32_t turn;  // whose it is
  Progress round; // the best so far of those before it
  uint32_t idle_rounds;
  const LaunchPlan *plan; // if the launch has one, no block becomes resident
  Workbench workbench;
} Scheduler;

void scheduler_create(Machine *machine) {
  machine->scheduler = NEW(machine->arena, Scheduler);
  machine->scheduler->workbench.machine = machine;
}

void scheduler_destroy(Machine *machine) {
  VEC_EACH (resident, machine->scheduler->residents) resident_release(*resident);
  free(machine->scheduler->workbench.memory);
}

LaunchRegisters *launch_registers(const Machine *machine) { return &machine->scheduler->registers; }

static void number_threads(Scheduler *scheduler, Dim3 block) {
  if (!memcmp(&scheduler->ids_for, &block, sizeof block)) return;
  scheduler->ids_for = block;
  for (uint32_t rank = 0; rank < ROUND_UP(dim3_volume(block), WARP_SIZE); rank++) {
    Dim3 index = dim3_index(block, rank);
    LaneIds *ids = &scheduler->ids[rank / WARP_SIZE];
    ids->axis[0][rank % WARP_SIZE] = index.x;
    ids->axis[1][rank % WARP_SIZE] = index.y;
    ids->axis[2][rank % WARP_SIZE] = index.z;
  }
}

static void pass_parameters(Machine *machine, const Launch *launch) {
  const Kernel *kernel = launch->kernel;
  for (uint32_t i = 0; i < kernel->function->kernel_params.count; i++) {
    Allocation *parameter = kernel->layout->parameters[i];
    uint32_t offset = kernel->parameter_offsets[i];
    memcpy(memory_write(parameter, parameter->start, parameter->size), launch->parameters + offset, parameter->size);
    if (parameter->unset && launch->unset_parameters)
      memcpy(parameter->unset, launch->unset_parameters + offset, parameter->size);
    parameter->set_below = launch->unset_parameters ? 0 : parameter->size;
    memory_publish(machine, parameter);
  }
  if (kernel->layout->dynamic_shared) kernel->layout->dynamic_shared->size = launch->dynamic_shared_bytes;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b ? common_divisor(b, a % b) : a; }

// Any step that shares no factor with the number of blocks visits each once.
static void order_blocks(Scheduler *scheduler, uint64_t seed) {
  scheduler->next_rank = 0;
  scheduler->rank_step = 1;
  scheduler->next_index = (Dim3){0};
  if (!seed) return;
  scheduler->next_rank = next_random(&seed) % scheduler->blocks;
  do scheduler->rank_step = 1 + next_random(&seed) % scheduler->blocks;
  while (common_divisor(scheduler->blocks, scheduler->rank_step) != 1);
}

void scheduler_begin(Machine *machine) {
  Scheduler *scheduler = machine->scheduler;
  const Launch *launch = machine->running;
  const Kernel *kernel = launch->kernel;
  const Device *device = machine->options.device;
  scheduler->registers = (LaunchRegisters){.grid = launch->grid, .dynamic_shared_bytes = launch->dynamic_shared_bytes};
  scheduler->begun = true;
  scheduler->instructions_before = machine->warp_instructions;
  scheduler->quota = scheduler->blocks = dim3_volume(launch->grid);
  scheduler->running = scheduler->turn = 0;
  scheduler->round = PROGRESS_NONE;
  BlockNeeds needs = {(uint32_t)dim3_volume(launch->block), 1,
                      kernel->static_shared_bytes + launch->dynamic_shared_bytes, 0};
  scheduler->capacity = MAX(occupancy_of(device, needs).blocks, 1) * device->sm_count;
  order_blocks(scheduler, machine->options.seed);
  number_threads(scheduler, launch->block);
  VEC_EACH (resident, scheduler->residents) (*resident)->block.launch = NULL; // a replica's is at the same address
  memset(kernel->layout->counts, 0, sizeof(BlockCounts) * kernel->blocks.count);
  NOTIFY(audience_of_run(machine), on_launch_begin, launch);
  scheduler->plan = machine_is_halted(machine) ? NULL : plan_launch(machine, launch);
}

void scheduler_assign(Machine *machine, uint64_t first, uint64_t count) {
  Scheduler *scheduler = machine->scheduler;
  scheduler->next_rank = first;
  scheduler->next_index = dim3_index(machine->running->grid, first);
  scheduler->quota = machine->running->blocks_started + count;
}

void scheduler_settle(Machine *machine) {
  tallies_close(machine);
  windows_close(machine);
}

static void put_off_children(Machine *machine, bool tails) {
  for (uint32_t i = machine->children.count; i--;)
    if (machine->children.items[i]->is_tail == tails)
      VEC_PUSH(machine->arena, machine->waiting, machine->children.items[i]);
}

// A launch is complete only when its children are, so they go before all else that waits. Its tail launches go last of
// them.
static void bring_child_forward(Machine *machine, uint32_t index) {
  put_off_children(machine, true);
  put_off_children(machine, false);
  machine->children.count = 0;
  if (!machine->waiting.count) return;
  Launch *child = VEC_POP(machine->waiting);
  VEC_PUSH(machine->arena, machine->launches, child);
  Launch **launches = machine->launches.items;
  for (uint32_t i = machine->launches.count - 1; i > index; i--) launches[i] = launches[i - 1], launches[i]->index = i;
  launches[index] = child;
  child->index = index;
}

static void tell_end(Machine *machine, Launch *launch) {
  scheduler_settle(machine);
  launch->counts = launch->kernel->layout->counts;
  NOTIFY(audience_of_run(machine), on_launch_end, launch);
  launch->counts = NULL;
  machine->scheduler->has_told_end = true;
}

void scheduler_tell_plan(Machine *machine, uint64_t instructions) {
  machine->running->warp_instructions = instructions;
  plan_finish(machine, machine->scheduler->plan, machine->running);
  tell_end(machine, machine->running);
}

static void end_launch(Machine *machine, Launch *launch) {
  Scheduler *scheduler = machine->scheduler;
  for (uint32_t i = 0; i < scheduler->running; i++) {
    Resident *resident = scheduler->residents.items[i];
    NOTIFY(resident->audience, on_block_end, &resident->block);
  }
  if (!scheduler->has_told_end && scheduler->plan && launch->blocks_started == scheduler->blocks)
    scheduler_tell_plan(machine, launch->warp_instructions);
  if (!scheduler->has_told_end) tell_end(machine, launch);
  scheduler->begun = scheduler->has_told_end = false;
  // Those that kernels launched follow in turn, unless a fault has ended them all.
  if (launch->error) machine->launches.count = launch->index + 1, machine->children.count = machine->waiting.count = 0;
  bring_child_forward(machine, launch->index + 1);
  machine->running = launch->index + 1 < machine->launches.count ? machine->launches.items[launch->index + 1] : NULL;
}

static void start_block(Machine *machine, Launch *launch) {
  Scheduler *scheduler = machine->scheduler;
  if (scheduler->running == scheduler->residents.count) {
    Resident *added = NEW(machine->arena, Resident);
    added->machine = machine;
    added->block.slot = scheduler->running;
    VEC_PUSH(machine->arena, scheduler->residents, added);
  }
  Dim3 *index = &scheduler->next_index;
  if (machine->options.seed) *index = dim3_index(launch->grid, scheduler->next_rank);
  Resident *resident = scheduler->residents.items[scheduler->running];
  if (!resident_start(resident, launch, scheduler->next_rank, *index, scheduler->ids)) return;
  scheduler->running++;
  launch->blocks_started++;
  scheduler->next_rank += scheduler->rank_step;
  if (scheduler->next_rank >= scheduler->blocks) scheduler->next_rank -= scheduler->blocks;
  if (++index->x == launch->grid.x) *index = (Dim3){0, index->y + 1, index->z};
  if (index->y == launch->grid.y) *index = (Dim3){0, 0, index->z + 1};
}

static void end_block(Scheduler *scheduler) {
  Resident **residents = scheduler->residents.items, *ended = residents[scheduler->turn];
  NOTIFY(ended->audience, on_block_end, &ended->block);
  scheduler->running--;
  for (uint32_t i = scheduler->turn; i < scheduler->running; i++) residents[i] = residents[i + 1];
  residents[scheduler->running] = ended;
}

static void report_deadlock(Machine *machine) {
  VEC(Step) stuck = {0};
  for (uint32_t i = 0; i < machine->scheduler->running; i++) {
    const Resident *resident = machine->scheduler->residents.items[i];
    for (Path **path = resident->paths.items; path < resident->paths.items + resident->path_count; path++)
      VEC_PUSH(machine->arena, stuck, path_step_at(*path, (*path)->stop, path_frame(*path)->lanes & (*path)->lanes));
  }
  NOTIFY(audience_of_run(machine), on_deadlock, stuck.items, stuck.count);
  machine_fail_launch(machine, LAUNCH_STUCK);
  machine->options.on_stuck(machine);
}

// Every running block has had its turn. If none got further, only more blocks can help.
static void end_round(Machine *machine, Launch *launch) {
  Scheduler *scheduler = machine->scheduler;
  Progress progress = scheduler->round;
  scheduler->turn = 0;
  scheduler->round = PROGRESS_NONE;
  if (progress != PROGRESS_NONE || !scheduler->running) scheduler->idle_rounds = 0;
  if (scheduler->running && (progress >= PROGRESS_MADE || !machine_require_order(machine))) return;
  uint32_t wanted = MIN(MAX(scheduler->running * 2, 1), scheduler->capacity), before = scheduler->running;
  while (scheduler->running < wanted && launch->blocks_started < scheduler->quota && !machine_is_halted(machine))
    start_block(machine, launch);
  if (before && scheduler->running == before && progress == PROGRESS_NONE && ++scheduler->idle_rounds == IDLE_ROUNDS)
    report_deadlock(machine);
}

// A block goes on for as long as it gets further. While it is the only one, the next starts in its place at once.
static Progress take_turn(Machine *machine, Resident *resident, uint64_t until) {
  Scheduler *scheduler = machine->scheduler;
  Launch *launch = machine->running;
  for (;;) {
    scheduler->registers.block_index = resident->block.index;
    scheduler->registers.shared = resident->block.shared;
    scheduler->registers.unset_shared = resident->block.unset_shared;
    Progress progress = resident_sweep(resident);
    scheduler->round = MAX(scheduler->round, progress);
    if (progress < PROGRESS_MADE || machine->warp_instructions >= until || machine->state != MACHINE_RUNNING ||
        launch->error)
      return progress;
    if (progress == PROGRESS_MADE) continue;
    if (scheduler->running > 1 || launch->blocks_started == scheduler->quota) return progress;
    end_block(scheduler);
    start_block(machine, launch);
    scheduler->round = PROGRESS_NONE;
    if (!scheduler->running) return PROGRESS_MADE;
  }
}

bool scheduler_work(Machine *machine, uint64_t until) {
  Scheduler *scheduler = machine->scheduler;
  Launch *launch = machine->running;
  bool over = machine_is_halted(machine);
  while (!over && machine->warp_instructions < until) {
    if (scheduler->plan) {
      launch->blocks_started = plan_run(scheduler->plan, plan_code(scheduler->plan), &scheduler->workbench,
                                        launch->blocks_started, scheduler->blocks, &machine->warp_instructions, until);
    } else if (scheduler->turn < scheduler->running) {
      Progress progress = take_turn(machine, scheduler->residents.items[scheduler->turn], until);
      if (progress == PROGRESS_FINISHED)
        end_block(scheduler);
      else if (progress != PROGRESS_MADE)
        scheduler->turn++;
    } else {
      end_round(machine, launch);
    }
    over = machine_is_halted(machine) || (!scheduler->running && launch->blocks_started == scheduler->quota);
  }
  return over;
}

void scheduler_run(Machine *machine, uint64_t until) {
  Scheduler *scheduler = machine->scheduler;
  Launch *launch = machine->running;
  if (!scheduler->begun) {
    pass_parameters(machine, launch);
    scheduler_begin(machine);
  }
  bool over = machine->spread ? spread_work(machine, scheduler->plan, until) : scheduler_work(machine, until);
  launch->warp_instructions = machine->warp_instructions - scheduler->instructions_before;
  if (over) end_launch(machine, launch);
}
