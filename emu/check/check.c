#include "check/check.h"
#include "check/faults.h"
#include "check/independence.h"
#include "check/streams.h"
#include "check/unset_values.h"

struct Checks {
  bool thorough;
  bool has_streams; // when the running launch began
  Findings findings;
  Buffers buffers;
  Races races;
  Streams streams;
  UnsetValues unset;
};

Checks *checks_create(Arena *arena, const IrModule *module, bool thorough) {
  Checks *checks = NEW(arena, Checks);
  *checks = (Checks){.thorough = thorough,
                     .findings = {.arena = arena, .module = module, .by_cause.arena = arena},
                     .buffers.arena = arena,
                     .races = {&checks->findings, &checks->buffers, .roles_by_kernel.arena = arena},
                     .streams = {.findings = &checks->findings, .buffers = &checks->buffers, .races = &checks->races},
                     .unset = {&checks->findings, .pasts.arena = arena}};
  return checks;
}

void checks_destroy(Checks *checks) {
  while (checks->buffers.first) buffer_destroy(&checks->buffers, checks->buffers.first);
  races_release(&checks->races);
}

void checks_attach(Checks *checks, Machine *machine) { checks->findings.machine = machine; }

static void on_fault(void *self, const Fault *fault) { explain_fault(&((Checks *)self)->findings, fault); }

static void on_deadlock(void *self, const Step *stuck, uint32_t count) {
  explain_deadlock(&((Checks *)self)->findings, stuck, count);
}

static void on_unset(void *self, const UnsetUse *use) { explain_unset(&((Checks *)self)->unset, use); }

static void on_launch_begin(void *self, const Launch *launch) {
  Checks *checks = self;
  checks->has_streams = runtime_has_streams(checks->findings.machine);
  races_begin_launch(&checks->races, launch);
}

static void on_launch_end(void *self, const Launch *launch) {
  Checks *checks = self;
  races_end_launch(&checks->races, launch);
  streams_end_launch(&checks->streams);
  findings_drop_echoes(&checks->findings, launch);
}

static void on_block_begin(void *self, const Block *block) { races_begin_block(&((Checks *)self)->races, block); }

static void on_barrier(void *self, const Block *block) { races_barrier(&((Checks *)self)->races, block); }

static void on_sync(void *self, const Step *step) { races_sync(&((Checks *)self)->races, step); }

static Buffer *buffer_for(Checks *checks, const Access *access) {
  return access->allocation->kind == MEMORY_SHARED ? NULL : races_buffer(&checks->races, access->allocation);
}

static bool may_meet_other_work(const Checks *checks, const Buffer *buffer) {
  return buffer && (checks->has_streams || is_shared_with_host(buffer->allocation));
}

static Interest interest_in(void *self, const Access *access) {
  Checks *checks = self;
  const Buffer *buffer = buffer_for(checks, access);
  return races_concern(&checks->races, access, buffer) || may_meet_other_work(checks, buffer) ? INTEREST_EACH
                                                                                              : INTEREST_NONE;
}

// A plan has shown that the launch does not race with itself.
static Interest interest_in_plan(void *self, const Access *access) {
  Checks *checks = self;
  const Buffer *buffer = buffer_for(checks, access);
  if (!may_meet_other_work(checks, buffer)) return INTEREST_NONE;
  return streams_have_rivals(&checks->streams, buffer, checks->races.launch) ? INTEREST_EACH : INTEREST_RANGE;
}

static void on_range(void *self, const Access *access, uint32_t begin, uint32_t end) {
  Checks *checks = self;
  streams_range(&checks->streams, access, buffer_for(checks, access), checks->races.launch, (Range){begin, end});
}

static void on_access(void *self, const Access *access) {
  Checks *checks = self;
  if (access->allocation->kind == MEMORY_LOCAL) return;
  Buffer *buffer = buffer_for(checks, access);
  races_access(&checks->races, access, buffer);
  if (may_meet_other_work(checks, buffer)) streams_access(&checks->streams, access, buffer);
}

static void on_host_access(void *self, const Access *access) {
  streams_host_access(&((Checks *)self)->streams, access);
}

static void on_free(void *self, const Allocation *allocation) {
  if (allocation->shadow) buffer_destroy(&((Checks *)self)->buffers, allocation->shadow);
}

static void on_transfer(void *self, const Transfer *transfer) {
  Checks *checks = self;
  unset_values_transfer(&checks->unset, transfer);
  streams_transfer(&checks->streams, transfer);
}

// ---- On several cores

static bool allows_spread(void *self, const Launch *launch, SpreadTerms *terms) {
  Checks *checks = self;
  if (!checks->thorough) races_find_roles(&checks->races, launch);
  return blocks_look_independent(&checks->races, terms) &&
         (!checks->thorough || !streams_have_any_rivals(&checks->streams, launch));
}

static void *clone_checks(const void *self, Machine *replica) {
  Checks *clone = checks_create(replica->arena, replica->module, ((const Checks *)self)->thorough);
  checks_attach(clone, replica);
  return clone;
}

static bool merge_checks(void *self, void *const *clones, uint32_t count) {
  Checks *checks = self;
  bool clash = false;
  for (uint32_t i = 0; i < count; i++) {
    Checks *clone = clones[i];
    for (uint32_t other = i + 1; other <= count; other++)
      clash |= cores_clash(&clone->races, &(other < count ? (Checks *)clones[other] : checks)->races);
    streams_merge(&checks->streams, &clone->streams);
    while (clone->buffers.first) buffer_destroy(&clone->buffers, clone->buffers.first);
  }
  return !clash;
}

static void destroy_clone(void *clone) { checks_destroy(clone); }

static const Cloning cloning = {allows_spread, clone_checks, merge_checks, destroy_clone};

Observer checks_observer(Checks *checks) {
  if (!checks->thorough)
    return (Observer){.self = checks, .cloning = &cloning, .on_fault = on_fault, .on_deadlock = on_deadlock};
  return (Observer){.self = checks,
                    .observed = OBSERVE_UNSET | OBSERVE_REMOVED,
                    .cloning = &cloning,
                    .interest_in = interest_in,
                    .interest_in_plan = interest_in_plan,
                    .on_range = on_range,
                    .on_launch_begin = on_launch_begin,
                    .on_launch_end = on_launch_end,
                    .on_block_begin = on_block_begin,
                    .on_barrier = on_barrier,
                    .on_access = on_access,
                    .on_sync = on_sync,
                    .on_host_access = on_host_access,
                    .on_fault = on_fault,
                    .on_unset = on_unset,
                    .on_deadlock = on_deadlock,
                    .on_free = on_free};
}

RuntimeObserver checks_runtime_observer(Checks *checks) {
  return (RuntimeObserver){.self = checks, .on_transfer = checks->thorough ? on_transfer : NULL};
}
