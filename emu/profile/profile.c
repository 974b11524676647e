#include "profile/profile.h"
#include "base/limits.h"
#include "ir/registers.h"
#include "machine/machine.h"
#include "machine/spread/cloning.h"
#include "profile/result.h"
#include <string.h>

// Launches are sampled for as long as the model's effort stays within an allowance and a part of the program's own
// instructions. Past that, a kernel's last sample stands in, so thousands of small launches stay cheap.
enum { EFFORT_ALLOWANCE = 200000, EFFORT_PART = 2048, EFFORT_FOR_A_LAUNCH = 200 };

// A launch that does just as much as an earlier one is taken to behave like it.
typedef struct Learnt {
  Behaviour behaviour;
  Dim3 grid, block;
  uint32_t dynamic_shared_bytes;
  Counts total;
} Learnt;

typedef struct KernelProfile {
  KernelCounters *counters;
  MachineCode *code;
  uint32_t registers, barriers;
  Learnt latest_learnt, earlier_learnt; // two, since solvers often take turns with two launches
  const LaunchResult *latest;
} KernelProfile;

struct Profile {
  Arena *arena;
  const Sources *sources;
  const Device *device;
  uint32_t max_registers;
  Table kernels;                     // from a Kernel's address to its KernelProfile
  VEC(const LaunchResult *) results; // by the launch's index
  TimingModel *timing;
  double effort_left;
  const Profile *original; // of a clone, which only counts

  // For the running launch.
  KernelProfile *kernel;
  bool sampling;
  CostMemo memo;
};

static uint32_t barriers_used(const Kernel *kernel) {
  uint32_t count = 0;
  VEC_EACH (site, kernel->sites) {
    const IrInst *inst = *site;
    if (inst->op == OP_BAR) count = MAX(count, inst->src[0].kind == OPERAND_IMM ? (uint32_t)inst->src[0].bits + 1 : 16);
  }
  return count;
}

static KernelProfile *kernel_profile(Profile *profile, const Kernel *kernel) {
  TableEntry *entry = table_entry(&profile->kernels, &kernel, sizeof(Kernel *));
  if (entry->value) return entry->value;
  KernelProfile *made = entry->value = NEW(profile->arena, KernelProfile);
  if (profile->original) {
    made->counters = arena_copy(profile->arena, profile->original->kernel->counters, sizeof(KernelCounters));
    made->counters->tallies = NEW_ARRAY(profile->arena, SiteTally, kernel->sites.count);
    return made;
  }
  made->counters = counters_create(profile->arena, profile->sources, kernel);
  made->code = machine_code_create(profile->arena, profile->device, kernel);
  made->registers = registers_on(profile->device, ir_estimate_registers(kernel->function, profile->max_registers));
  made->barriers = barriers_used(kernel);
  return made;
}

static void begin_launch(void *self, const Launch *launch) {
  Profile *profile = self;
  KernelProfile *kernel = profile->kernel = kernel_profile(profile, launch->kernel);
  counters_clear(kernel->counters);
  if (profile->original) return;
  profile->sampling =
      profile->effort_left > 0 || dim3_volume(kernel->latest_learnt.block) != dim3_volume(launch->block);
  if (profile->sampling) sample_begin(&profile->timing->sample, kernel->code, launch);
}

// The block has run, so where the estimate of its registers says that it cannot, it took as many as fit.
static Occupancy fit_on_sm(const Device *device, BlockNeeds *needs) {
  Occupancy occupancy = occupancy_of(device, *needs);
  while (!occupancy.allowed[LIMITER_REGISTERS] && needs->registers > 1) {
    needs->registers--;
    occupancy = occupancy_of(device, *needs);
  }
  return occupancy;
}

static void add_details(Profile *profile, LaunchResult *result, const Measured *measured) {
  result->line_ns = NEW_ARRAY(profile->arena, double, measured->counters->lines.count);
  timing_share_out(measured, &profile->kernel->latest_learnt.behaviour, &result->estimate, result->line_ns);
  result->advice =
      advise(profile->arena, profile->sources, measured, &profile->kernel->latest_learnt.behaviour, &result->estimate);
}

static bool same_totals(const LaunchResult *a, const LaunchResult *b) {
  return !a->lines && !b->lines && a->estimate.ns == b->estimate.ns && a->occupancy.warps == b->occupancy.warps &&
         !memcmp(&a->total, &b->total, sizeof a->total);
}

// Launches that repeat share one result.
static void keep(Profile *profile, const Launch *launch, const LaunchResult *result) {
  KernelProfile *kernel = profile->kernel;
  if (!kernel->latest || !same_totals(kernel->latest, result))
    kernel->latest = arena_copy(profile->arena, result, sizeof *result);
  while (profile->results.count <= launch->index) VEC_PUSH(profile->arena, profile->results, NULL);
  profile->results.items[launch->index] = kernel->latest;
}

static bool is_like(const Learnt *learnt, const Measured *measured) {
  const Launch *launch = measured->launch;
  return !memcmp(&learnt->grid, &launch->grid, sizeof(Dim3)) && !memcmp(&learnt->block, &launch->block, sizeof(Dim3)) &&
         learnt->dynamic_shared_bytes == launch->dynamic_shared_bytes &&
         !memcmp(&learnt->total, measured->total, sizeof(Counts));
}

static void learn(Profile *profile, const Measured *measured) {
  KernelProfile *kernel = profile->kernel;
  Learnt *latest = &kernel->latest_learnt;
  profile->effort_left -= EFFORT_FOR_A_LAUNCH + sample_effort(&profile->timing->sample);
  if (is_like(latest, measured)) return;
  Learnt earlier = kernel->earlier_learnt;
  kernel->earlier_learnt = *latest;
  *latest = earlier;
  if (is_like(latest, measured)) return;
  const Launch *launch = measured->launch;
  *latest = (Learnt){earlier.behaviour, launch->grid, launch->block, launch->dynamic_shared_bytes, *measured->total};
  profile->effort_left -= timing_learn(profile->timing, measured, &latest->behaviour);
}

static void end_launch(void *self, const Launch *launch) {
  Profile *profile = self;
  KernelProfile *kernel = profile->kernel;
  LaunchResult result = {.counters = kernel->counters};
  if (launch->index < LIMIT_DETAILED_LAUNCHES)
    result.lines = NEW_ARRAY(profile->arena, Counts, kernel->counters->lines.count);
  counters_sum(kernel->counters, launch, &result.total, result.lines);
  result.needs = (BlockNeeds){(uint32_t)dim3_volume(launch->block), kernel->registers,
                              launch->kernel->static_shared_bytes + launch->dynamic_shared_bytes, kernel->barriers};
  result.occupancy = fit_on_sm(profile->device, &result.needs);

  Measured measured = {profile->device, launch,       kernel->code,    kernel->counters,
                       &result.total,   result.needs, result.occupancy};
  profile->effort_left += (double)launch->warp_instructions / EFFORT_PART;
  if (profile->sampling) {
    learn(profile, &measured);
    result.sampled_blocks = profile->timing->sample.block_count;
  }
  result.estimate = timing_estimate(&measured, &kernel->latest_learnt.behaviour);
  if (result.lines) add_details(profile, &result, &measured);
  keep(profile, launch, &result);
}

static void count_access(void *self, const Access *access) {
  Profile *profile = self;
  counters_add(profile->kernel->counters, &profile->memo, access);
}

static Interest interest_in_shape(void *self, const Access *access) {
  (void)self, (void)access;
  return INTEREST_SHAPE;
}

static bool is_sampled(void *self, const Launch *launch, uint64_t rank) {
  (void)launch;
  Profile *profile = self;
  return profile->sampling && sample_block(&profile->timing->sample, rank);
}

static bool next_sampled(void *self, uint64_t *rank) {
  const Profile *profile = self;
  const Sample *sample = &profile->timing->sample;
  uint64_t next = UINT64_MAX;
  for (uint32_t i = 0; profile->sampling && i < sample->block_count; i++)
    if (sample->blocks[i].rank >= *rank) next = MIN(next, sample->blocks[i].rank);
  *rank = next;
  return next != UINT64_MAX;
}

static void record_step(void *self, const Step *step) { sample_step(&((Profile *)self)->timing->sample, step); }

static void record_access(void *self, const Access *access) {
  sample_access(&((Profile *)self)->timing->sample, access);
}

// ---- On several cores

static void *clone_counters(const void *self, Machine *replica) {
  Profile *clone = NEW(replica->arena, Profile);
  clone->arena = clone->kernels.arena = replica->arena;
  clone->original = self;
  cost_memo_start(&clone->memo, replica->options.device);
  return clone;
}

static bool merge_counters(void *self, void *const *clones, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    counters_merge(((Profile *)self)->kernel->counters, ((const Profile *)clones[i])->kernel->counters);
  return true;
}

static const Cloning counter_cloning = {.create = clone_counters, .merge = merge_counters};
static const Cloning sample_cloning = {0}; // the first core runs the sample's blocks

Profile *profile_create(Arena *arena, const Sources *sources, const Device *device, uint32_t max_registers,
                        Observer observers[PROFILE_OBSERVERS]) {
  Profile *profile = NEW(arena, Profile);
  profile->arena = profile->kernels.arena = arena;
  profile->sources = sources;
  profile->device = device;
  profile->max_registers = max_registers;
  profile->timing = timing_create(arena, device);
  profile->effort_left = EFFORT_ALLOWANCE;
  cost_memo_start(&profile->memo, device);
  observers[0] = (Observer){.self = profile,
                            .observed = OBSERVE_COUNTS,
                            .cloning = &counter_cloning,
                            .interest_in = interest_in_shape,
                            .interest_in_plan = interest_in_shape,
                            .on_launch_begin = begin_launch,
                            .on_launch_end = end_launch,
                            .on_access = count_access};
  observers[1] = (Observer){.self = profile,
                            .cloning = &sample_cloning,
                            .wants_block = is_sampled,
                            .interest_in_plan = interest_in_shape,
                            .next_block = next_sampled,
                            .on_step = record_step,
                            .on_access = record_access};
  return profile;
}

static const LaunchResult *result_of(const Profile *profile, const Launch *launch) {
  return launch->index < profile->results.count ? profile->results.items[launch->index] : NULL;
}

double profile_launch_ns(const Profile *profile, const Launch *launch) {
  const LaunchResult *result = result_of(profile, launch);
  return result ? result->estimate.ns : profile->device->launch_ns;
}

void profile_write_launch(const Profile *profile, const Launch *launch, Text *json) {
  const LaunchResult *result = result_of(profile, launch);
  if (result) result_write(result, profile->device, json);
}
