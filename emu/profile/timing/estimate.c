#include "profile/timing/estimate.h"
#include <string.h>

enum {
  // The slots that one playback may issue: a small part of the launch's own, within bounds.
  PLAYBACK_PART = 512,
  FEWEST_SLOTS = 8 << 10,
  MOST_SLOTS = 32 << 10,
  STEADY_WAVES = 3,
  DISPATCH_CYCLES = 1, // the GPU starts one block in this time
};

// A unit that is busy for less than this share of the time is not what holds the launch back.
static const double saturated = 0.6;
// Work never overlaps perfectly: this share of the other units' time shows through.
static const double exposed = 0.03;

TimingModel *timing_create(Arena *arena, const Device *device) {
  TimingModel *model = NEW(arena, TimingModel);
  model->sample.arena = model->scratch.arena = arena;
  cost_memo_start(&model->sample.memo, device);
  model->sm = sm_create(arena, device);
  return model;
}

// How the launch falls on the SMs.
typedef struct Spread {
  double blocks, slots; // all of them
  double on_one_sm;     // blocks, on the busiest
  uint32_t active_sms, resident, capacity;
  Sectors sectors[DIRECTIONS];
} Spread;

static Sectors sectors_of(const uint64_t *count, Metric sectors, Metric excess) {
  double asked = (double)(count[sectors] + count[METRIC_GLOBAL_ATOMIC_REQUESTS]);
  return (Sectors){asked, asked - (double)count[excess]};
}

static Spread spread_of(const Measured *measured) {
  const uint64_t *count = measured->total->of;
  uint64_t blocks = dim3_volume(measured->launch->grid), sms = measured->device->sm_count;
  uint64_t on_one_sm = (blocks + sms - 1) / sms;
  Spread spread = {.blocks = (double)blocks,
                   .on_one_sm = (double)on_one_sm,
                   .active_sms = (uint32_t)MIN(blocks, sms),
                   .capacity = MAX(measured->occupancy.blocks, 1),
                   .sectors = {sectors_of(count, METRIC_GLOBAL_LOAD_SECTORS, METRIC_GLOBAL_LOAD_EXCESS),
                               sectors_of(count, METRIC_GLOBAL_STORE_SECTORS, METRIC_GLOBAL_STORE_EXCESS)}};
  spread.resident = (uint32_t)MIN(on_one_sm, spread.capacity);
  for (uint32_t i = 0; i < measured->code->kernel->blocks.count; i++)
    spread.slots += (double)measured->launch->counts[i].warps * measured->code->blocks[i].slots;
  return spread;
}

// Tallies the recorded accesses by site.
static void learn_sites(const Device *device, const Sample *sample, SiteBehaviour *sites) {
  for (const BlockRecord *block = sample->blocks; block < sample->blocks + sample->block_count; block++) {
    for (uint32_t warp = 0; warp < sample->warp_count; warp++) {
      VEC_EACH (event, block->warps[warp].events) {
        if (!event->access) continue;
        SiteBehaviour *site = &sites[event->access->site];
        site->requests++;
        site->l1_cycles += l1_cycles(device, event);
        site->packets += event->touch_count;
      }
    }
  }
}

// The slots of the sample's longest warp, and its block.
static double longest_warp(const Sample *sample, uint32_t *block) {
  uint64_t most = 0;
  for (uint32_t i = 0; i < sample->block_count; i++) {
    for (uint32_t warp = 0; warp < sample->warp_count; warp++) {
      if (sample->blocks[i].warps[warp].slots <= most) continue;
      most = sample->blocks[i].warps[warp].slots;
      *block = i;
    }
  }
  return (double)most;
}

static void forget(Arena *arena, Behaviour *behaviour, uint32_t site_count) {
  SiteTime *times = behaviour->known ? behaviour->times : NEW_ARRAY(arena, SiteTime, site_count);
  SiteBehaviour *sites = behaviour->known ? behaviour->sites : NEW_ARRAY(arena, SiteBehaviour, site_count);
  *behaviour = (Behaviour){.known = true,
                           .times = memset(times, 0, site_count * sizeof *times),
                           .sites = memset(sites, 0, site_count * sizeof *sites)};
}

double timing_learn(TimingModel *model, const Measured *measured, Behaviour *behaviour) {
  const Sample *sample = &model->sample;
  Spread spread = spread_of(measured);
  forget(sample->arena, behaviour, measured->code->kernel->sites.count);
  learn_sites(measured->device, sample, behaviour->sites);
  behaviour->resident = spread.resident;
  behaviour->traffic = traffic_estimate(&model->scratch, measured->device, sample, measured->launch->grid,
                                        spread.sectors, (double)spread.resident * spread.active_sms);

  double budget = MIN(MAX(spread.slots / PLAYBACK_PART, FEWEST_SLOTS), MOST_SLOTS);
  Playback playback = {.sample = sample,
                       .traffic = behaviour->traffic,
                       .blocks = spread.resident,
                       .resident = spread.resident,
                       .active_sms = spread.active_sms,
                       .shared_bytes = spread.resident * measured->needs.shared_bytes,
                       .slots_per_warp = (uint32_t)(2 * budget / (spread.resident * sample->warp_count))};
  behaviour->steady = behaviour->first_wave = sm_play(model->sm, &playback, behaviour->times);
  double effort = behaviour->first_wave.effort;

  // The blocks of the first wave all load at once, and then all compute. Later ones have drifted apart.
  if (spread.on_one_sm > spread.resident && behaviour->first_wave.slots <= budget) {
    playback.blocks = (uint32_t)MIN(spread.on_one_sm, STEADY_WAVES * spread.resident);
    behaviour->steady = sm_play(model->sm, &playback, behaviour->times);
    effort += behaviour->steady.effort;
  }

  double average = spread.slots / spread.blocks / sample->warp_count;
  double longest = longest_warp(sample, &playback.first_block);
  if (longest > 2 * average) {
    playback.blocks = playback.resident = 1;
    Played alone = sm_play(model->sm, &playback, behaviour->times);
    if (alone.slots) behaviour->straggler_cycles = alone.cycles * longest / alone.longest_warp / average;
    effort += alone.effort;
  }
  return effort;
}

// The playback, stretched to the work of the busiest SM.
static double scaled_cycles(const Behaviour *behaviour, const Spread *spread) {
  const Played *first = &behaviour->first_wave, *steady = &behaviour->steady;
  if (!first->slots) return 0;
  double waves = MAX(spread->on_one_sm / spread->capacity, 1);
  double slots = spread->slots / spread->blocks * behaviour->resident * waves;
  if (slots <= first->slots || steady->slots <= first->slots) return first->cycles * slots / first->slots;
  return first->cycles + (steady->cycles - first->cycles) * (slots - first->slots) / (steady->slots - first->slots);
}

// An access that the sample never reached is taken to fill its lines, and not to be joined with others.
SiteLoad timing_site_load(const Measured *measured, const Behaviour *behaviour, const MachineOp *op) {
  const SiteBehaviour *seen = &behaviour->sites[op->site];
  const Tally *tallies = measured->counters->tallies[op->site].in;
  double requests = 0, global = (double)tallies[AREA_GLOBAL].requests;
  for (Area area = 0; area < AREA_COUNT; area++) requests += (double)tallies[area].requests;
  double lines = MAX((double)tallies[AREA_GLOBAL].turns * SECTOR_BYTES / LINE_BYTES, global);
  double cycles = MAX(lines + (double)(tallies[AREA_SHARED].turns + tallies[AREA_CONSTANT].turns), requests * op->busy);
  if (seen->requests)
    lines = global * seen->packets / seen->requests, cycles = requests * seen->l1_cycles / seen->requests;
  return (SiteLoad){requests, cycles, op->inst->op == OP_LD ? 0 : lines * STORE_PORT_CYCLES};
}

// Adds the op's cycles on its unit over the whole launch, and for UNIT_L2 those of the store port.
static void add_op(double *busy, const Measured *measured, const Behaviour *behaviour, const MachineOp *op,
                   double runs) {
  if (op->role == ROLE_MEMORY) {
    SiteLoad load = timing_site_load(measured, behaviour, op);
    busy[UNIT_L1] += load.l1_cycles + MAX(runs - load.requests, 0) * IDLE_ACCESS_CYCLES;
    busy[UNIT_L2] += load.port_cycles;
  } else {
    busy[op->unit] += runs * op->busy / (unit_is_per_scheduler(op->unit) ? measured->device->schedulers : 1);
  }
}

static void find_busy_times(Estimate *estimate, const Measured *measured, const Behaviour *behaviour,
                            const Spread *spread) {
  const Device *device = measured->device;
  double *busy = estimate->busy, missed = spread->sectors[READ].asked * behaviour->steady.l1_miss_rate;
  for (uint32_t i = 0; i < measured->code->kernel->blocks.count; i++) {
    const MachineBlock *block = &measured->code->blocks[i];
    double runs = (double)measured->launch->counts[i].warps;
    for (const MachineOp *op = block->begin; runs && op < block->end; op++) add_op(busy, measured, behaviour, op, runs);
  }
  busy[UNIT_ISSUE] = spread->slots * device->issue_cycles / device->schedulers;
  busy[UNIT_L2] = MAX(busy[UNIT_L2], missed * SECTOR_BYTES / LOAD_PORT_BYTES);
  for (GpuUnit unit = 0; unit <= UNIT_L2; unit++) busy[unit] *= estimate->sm_share;
  if (device->l2_bytes)
    busy[UNIT_L2] =
        MAX(busy[UNIT_L2], (missed + spread->sectors[WRITE].asked) * SECTOR_BYTES / device->l2_bytes_per_cycle);

  for (Direction way = 0; way < DIRECTIONS; way++) {
    estimate->dram_bytes[way] = spread->sectors[way].asked * behaviour->traffic.dram_bytes[way];
    busy[UNIT_DRAM] += estimate->dram_bytes[way] / dram_bytes_per_cycle(device);
  }
  // L2 gives a line one turn in each cycle.
  busy[UNIT_ATOMICS] = (double)measured->total->of[METRIC_GLOBAL_ATOMIC_REQUESTS] * behaviour->traffic.hot_turns;
  estimate->l1_hit_rate = 1 - behaviour->steady.l1_miss_rate;
  estimate->l2_hit_rate = missed ? MAX(1 - estimate->dram_bytes[READ] / (missed * SECTOR_BYTES), 0) : 0;
}

static void find_stalls(Estimate *estimate, const Measured *measured, const Played *played) {
  double all = 0;
  for (Stall stall = 0; stall < STALL_COUNT; stall++) all += played->stalls[stall];
  if (!all) return;
  for (Stall stall = 0; stall < STALL_COUNT; stall++) estimate->stalls[stall] = played->stalls[stall] / all;
  estimate->achieved_occupancy = all / played->cycles / measured->device->max_warps_per_sm;
}

Estimate timing_estimate(const Measured *measured, const Behaviour *behaviour) {
#define UNIT(id, name) name,
  static const char *const unit_names[] = { GPU_UNITS(UNIT) };
#undef UNIT
  Spread spread = spread_of(measured);
  Estimate estimate = {.sm_share = spread.on_one_sm / spread.blocks};
  find_busy_times(&estimate, measured, behaviour, &spread);
  find_stalls(&estimate, measured, &behaviour->steady);

  GpuUnit busiest = 0;
  for (GpuUnit unit = 0; unit < UNIT_COUNT; unit++)
    if (estimate.busy[unit] > estimate.busy[busiest]) busiest = unit;
  uint32_t warps_in_block = (measured->needs.threads + WARP_SIZE - 1) / WARP_SIZE;
  estimate.straggler = behaviour->straggler_cycles * spread.slots / spread.blocks / warps_in_block;
  estimate.dispatch = spread.blocks * DISPATCH_CYCLES;
  double running = scaled_cycles(behaviour, &spread);
  estimate.cycles = MAX(MAX(running, estimate.straggler), MAX(estimate.dispatch, estimate.busy[busiest]));
  bool dispatch_bound = estimate.cycles == estimate.dispatch;
  for (GpuUnit unit = 0; unit < UNIT_COUNT; unit++)
    if (unit != busiest) estimate.cycles += exposed * estimate.busy[unit];
  estimate.ns = measured->device->launch_ns + cycles_to_ns(measured->device, estimate.cycles);

  estimate.bottleneck = estimate.busy[busiest] >= saturated * estimate.cycles ? unit_names[busiest] : "latency";
  if (estimate.ns < 2.0 * measured->device->launch_ns || dispatch_bound) estimate.bottleneck = "launch";
  return estimate;
}

void timing_share_out(const Measured *measured, const Behaviour *behaviour, const Estimate *estimate, double *line_ns) {
  double all = 0;
  VEC_EACH (site, measured->counters->counted) {
    const MachineOp *op = measured->code->of_site[site->site];
    if (!op) continue;
    SiteTime time = behaviour->times[site->site];
    double each = time.issues ? time.cycles / time.issues : op->latency;
    double cycles = each * (double)measured->launch->counts[site->block].warps;
    line_ns[site->line] += cycles;
    all += cycles;
  }
  for (uint32_t i = 0; all && i < measured->counters->lines.count; i++)
    line_ns[i] *= cycles_to_ns(measured->device, estimate->cycles) / all;
}
