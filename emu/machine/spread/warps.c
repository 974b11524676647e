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

static uint64_t assign(Machine *machine, uint64_t first, uint64_t count) {
  if (machine->log) log_begin_stretch(machine->log, first + 1);
  scheduler_assign(machine, first, count);
  return count;
}

// Gives the machine the stretch's next blocks, up to any that the first core keeps. Returns how many.
static uint64_t assign_from(const Spread *spread, Machine *machine, Stretch *stretch) {
  uint64_t first = stretch->next, end = stretch->end;
  for (uint32_t i = 0; i < spread->terms.kept_count; i++)
    if (spread->terms.kept[i] >= first) end = MIN(end, spread->terms.kept[i]);
  stretch->next = end + 1;
  return assign(machine, first, end - first);
}

// ---- A helper's part

static void run_blocks(Spread *spread, Replica *replica) {
  Machine *machine = &replica->machine;
  Stretch stretch = {0};
  replica_begin(replica);
  for (bool is_idle = true; !spread->is_abandoned;) {
    if (is_idle && stretch.next >= stretch.end && !spread_take(spread, &stretch)) break;
    if (is_idle) assign_from(spread, machine, &stretch);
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
  if (!seat->replica) seat->replica = replica_create(spread->machine, &spread->terms);
  Replica *replica = seat->replica;
  replica->machine.log = spread->logs ? &seat->log : NULL;
  bool has_work = !replica->has_run && replica->machine.state == MACHINE_RUNNING && spread->next_rank < spread->blocks;
  bool needs_code = has_work && !replica_follow(replica);
  if (has_work && !needs_code) run_blocks(spread, replica);
  crew_leave(spread->crew, index, needs_code);
  if (needs_code) replica_generate(replica);
}

// ---- The first core's part

static bool work(Spread *spread, uint64_t until) {
  Machine *machine = spread->machine;
  while (scheduler_work(machine, until) && !machine_is_halted(machine) && !spread->is_abandoned) {
    if (spread->next_kept < spread->terms.kept_count)
      spread->own_blocks += assign(machine, spread->terms.kept[spread->next_kept++], 1);
    else if (spread->own.next < spread->own.end || spread_take_own(spread))
      spread->own_blocks += assign_from(spread, machine, &spread->own);
    else
      return true;
  }
  return false;
}

static bool passes_limit(const Machine *machine, uint64_t more) {
  uint64_t limit = machine->options.max_instructions;
  return limit && machine->host_instructions + machine->warp_instructions + more >= limit;
}

static bool merge_observers(Machine *machine, Replica *const *replicas, uint32_t count) {
  bool agree = true;
  uint32_t place = 0;
  VEC_EACH (observer, machine->observers) {
    if (!observer->cloning->create) continue;
    void *clones[MOST_HELPERS];
    for (uint32_t i = 0; i < count; i++) clones[i] = replicas[i]->machine.observers.items[place].self;
    agree &= observer->cloning->merge(observer->self, clones, count);
    place++;
  }
  return agree;
}

static bool merge(Spread *spread) {
  Machine *machine = spread->machine;
  Replica *replicas[MOST_HELPERS];
  uint32_t count = 0;
  for (const Seat *seat = spread->seats; seat < spread->seats + spread->helpers; seat++) {
    if (!seat->replica || !seat->replica->has_run) continue;
    replica_merge(seat->replica, machine);
    replicas[count++] = seat->replica;
  }
  machine->log = NULL;
  machine->has_blurred_origins |= machine->moved_unset;
  return merge_observers(machine, replicas, count) && !passes_limit(machine, 0);
}

// ---- Whether to spread

// Locals get their names when their function is first entered, and the order of names shows in pointers.
static bool has_named_locals(const Kernel *kernel) {
  for (uint32_t i = 0; i < kernel->functions.count; i++)
    if (kernel->functions.items[i]->locals.count && !kernel->layout->locals[i].first_by_depth.count) return false;
  return true;
}

static bool agree_on_terms(Spread *spread, const Launch *launch) {
  SpreadTerms *terms = &spread->terms;
  terms->kept_count = terms->total_count = 0;
  VEC_EACH (observer, spread->machine->observers) {
    if (observer->cloning->allows && !observer->cloning->allows(observer->self, launch, terms)) return false;
    for (uint64_t rank = launch->blocks_started; observer->next_block && observer->next_block(observer->self, &rank);
         rank++) {
      if (terms->kept_count == MOST_KEPT) return false;
      terms->kept[terms->kept_count++] = rank;
    }
  }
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
  // Only one core can stop just where the limit falls.
  if (machine->options.max_instructions && (!work.is_whole || passes_limit(machine, 2 * ahead))) return;
  spread->is_refused = !agree_on_terms(spread, launch);
  if (spread->is_refused || !spread_has_helpers(spread, ahead) || !totals_are_cheap(spread, work, blocks)) return;
  spread->next_kept = 0;
  machine->moved_unset = false;
  machine->log = spread->logs ? &spread->log : NULL;
  if (machine->log) log_begin_stretch(machine->log, 0); // for the rest of the block that is running
  scheduler_assign(machine, 0, 0);
  spread_open(spread, help, LONGEST_STRETCH / work.instructions + 1);
}

void spread_remember(const Spread *spread, const Launch *launch) {
  KernelLayout *layout = launch->kernel->layout;
  layout->block_work = estimate_block(spread, launch);
  layout->block_work.is_whole = true;
  layout->instructions += spread->machine->warp_instructions - spread->instructions_before;
}

const Way by_warps = {consider, work, merge};
