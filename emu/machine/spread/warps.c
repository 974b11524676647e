// Spreads a launch that runs warp by warp. Each helper has a replica of the machine.
#include "machine/kernel.h"
#include "machine/path.h"
#include "machine/scheduler.h"
#include "machine/spread/spreader.h"

// In warp instructions, of which one takes a nanosecond or a few.
enum {
  WORTH_SPREADING = 1 << 16,  // still to come in the launch
  WORTH_GENERATING = 1 << 21, // of the kernel, past and to come: each helper needs code of its own
  LONGEST_STRETCH = 1 << 15,
};
enum { MOST_SHARED_OUT = 64 << 20 }; // bytes, in all helpers' shares of totals

static void assign(Machine *machine, Stretch blocks) {
  if (machine->log) log_begin_stretch(machine->log, blocks.next + 1);
  scheduler_assign(machine, blocks.next, blocks.end - blocks.next);
}

// ---- A helper's part

static void run_blocks(Spread *spread, uint32_t core, Replica *replica) {
  Machine *machine = &replica->machine;
  Stretch taken = {0}, blocks;
  replica_begin(replica);
  for (bool is_idle = true; !spread->is_abandoned;) {
    if (is_idle && !spread_next(spread, core, &taken, &blocks)) break;
    if (is_idle) assign(machine, blocks);
    machine->warp_instructions = 0;
    is_idle = scheduler_work(machine, ROUND);
    spread->helpers_instructions += machine->warp_instructions;
    if (machine_is_halted(machine)) spread->is_abandoned = true;
  }
  scheduler_settle(machine);
}

static void help(void *context, uint32_t index) {
  Spread *spread = context;
  Seat *seat = &spread->seats[index];
  Replica *replica = spread_replica(spread, seat);
  replica->machine.log = spread->logs ? &seat->log : NULL;
  bool has_work = !replica->has_run && replica->machine.state == MACHINE_RUNNING && spread_blocks_left(spread);
  bool needs_code = has_work && !replica_follow(replica);
  if (has_work && !needs_code) run_blocks(spread, index + 1, replica);
  crew_leave(spread->crew, index, needs_code);
  if (needs_code) replica_generate(replica);
}

// ---- The first core's part

static bool work(Spread *spread, uint64_t until) {
  Machine *machine = spread->machine;
  while (scheduler_work(machine, until) && !machine_is_halted(machine) && !spread->is_abandoned) {
    Stretch blocks;
    if (!spread_next_own(spread, &blocks)) return true;
    assign(machine, blocks);
  }
  return false;
}

// ---- Whether to spread

// Locals get their names when their function is first entered, and the order of names shows in pointers.
static bool has_named_locals(const Kernel *kernel) {
  for (uint32_t i = 0; i < kernel->functions.count; i++)
    if (kernel->functions.items[i]->locals.count && !kernel->layout->locals[i].first_by_depth.count) return false;
  return true;
}

static bool observers_allow(Spread *spread, const Launch *launch) {
  spread->terms.total_count = 0;
  VEC_EACH (observer, spread->machine->observers)
    if (observer->cloning->allows && !observer->cloning->allows(observer->self, launch, &spread->terms)) return false;
  return true;
}

// What a block takes, going by this launch so far or else by the kernel's last.
static BlockWork estimate_block(const Spread *spread, const Launch *launch) {
  const Machine *machine = spread->machine;
  BlockWork last = launch->kernel->layout->block_work;
  uint64_t blocks = launch->blocks_started;
  if (!blocks) return last;
  BlockWork work = {(machine->warp_instructions - spread->instructions_before) / blocks + 1,
                    (machine->float_atomics - spread->atomics_before + blocks - 1) / blocks, blocks > 1};
  return work.is_whole || work.instructions > last.instructions ? work : last;
}

static bool totals_are_cheap(Spread *spread, BlockWork work, uint64_t blocks) {
  uint64_t shared_out = 0;
  spread->logs = false;
  for (const Total *total = spread->terms.totals; total < spread->terms.totals + spread->terms.total_count; total++) {
    spread->logs |= total_is_logged(total);
    shared_out += total_is_logged(total) ? 0 : total->allocation->size;
  }
  if (spread->logs && (!work.is_whole || work.float_atomics * blocks > MOST_LOGGED / 2)) return false;
  return spread->always || shared_out * (spread->cores - 1) <= MIN(work.instructions * blocks, MOST_SHARED_OUT);
}

static void consider(Spread *spread, Launch *launch) {
  Machine *machine = spread->machine;
  const KernelLayout *layout = launch->kernel->layout;
  uint64_t blocks = MIN(spread->blocks - launch->blocks_started, UINT32_MAX);
  BlockWork work = estimate_block(spread, launch);
  uint64_t ahead = blocks * MIN(work.instructions, 1 << 28);
  spread->is_refused = layout->needs_order || layout->reads_clock;
  if (spread->is_refused || !ahead || !has_named_locals(launch->kernel)) return;
  if (!spread->always && (ahead < WORTH_SPREADING || layout->instructions + ahead < WORTH_GENERATING)) return;

  if (machine->options.max_instructions && (!work.is_whole || machine_would_reach_limit(machine, 2 * ahead))) return;
  spread->is_refused = !observers_allow(spread, launch);
  if (spread->is_refused || !spread_has_helpers(spread, ahead) || !totals_are_cheap(spread, work, blocks)) return;
  machine->log = spread->logs ? &spread->log : NULL;
  if (machine->log) log_begin_stretch(machine->log, 0); // for the rest of the block that is running
  scheduler_assign(machine, 0, 0);
  spread_open(spread, help, true, LONGEST_STRETCH / work.instructions + 1);
}

void spread_remember(const Spread *spread, const Launch *launch) {
  KernelLayout *layout = launch->kernel->layout;
  layout->block_work = estimate_block(spread, launch);
  layout->block_work.is_whole = true;
  layout->instructions += spread->machine->warp_instructions - spread->instructions_before;
}

const Way by_warps = {consider, work};
