// Cuts a routine's threads into groups that fill vectors, and strings evenly spaced groups into jobs.

#include "machine/access.h"
#include "machine/plan/planner.h"
#include "machine/spread/totals.h"
#include <string.h>

enum { WIDEST_STRIDE = 1 << 24, PARTNERS_TRIED = 8 };

typedef VEC(Job) Jobs;

typedef struct Grouping {
  const Draft *draft;
  uint32_t length;
  uint8_t lanes[MOST_THREADS]; // of the group that starts at each thread, until a job has it
} Grouping;

// Whether every stream moves as far from `b` over so many threads as it does from `a`.
static bool moves_alike(const Draft *draft, uint32_t a, uint32_t b, uint32_t threads) {
  for (uint32_t i = 0; i < draft->stream_count; i++) {
    const int64_t *of = draft->streams[i].at.shape->of;
    if (of[a + threads] - of[a] != of[b + threads] - of[b]) return false;
  }
  return true;
}

static uint32_t group_from(const Grouping *grouping, uint32_t first) {
  const Draft *draft = grouping->draft;
  uint32_t lanes = 1;
  while (lanes < WIDEST_GROUP && first + lanes < grouping->length && threads_have(draft->threads, first + lanes) &&
         moves_alike(draft, first, first + lanes - 1, 1))
    lanes++;
  for (uint32_t i = 0; lanes > 1 && i < draft->stream_count; i++) {
    const int64_t *of = draft->streams[i].at.shape->of + first;
    if (MAX(of[1] - of[0], of[0] - of[1]) > WIDEST_STRIDE) return 1;
  }
  return lanes == WIDEST_GROUP ? lanes : lanes >= 4 ? 4 : 1;
}

static uint32_t groups_in_line(const Grouping *grouping, uint32_t first, uint32_t advance) {
  uint32_t count = 1, lanes = grouping->lanes[first];
  for (uint32_t next = first + advance; next < grouping->length && grouping->lanes[next] == lanes &&
                                        moves_alike(grouping->draft, first, next - advance, advance) &&
                                        moves_alike(grouping->draft, first, next, lanes > 1);
       next += advance)
    count++;
  return count;
}

// The next group is not always the best to go on with: a wide row's groups may line up only with the next row's.
static Job longest_job(const Grouping *grouping, uint32_t first) {
  Job job = {.groups = 1, .thread = first};
  for (uint32_t next = first + 1, tried = 0; next < grouping->length && tried < PARTNERS_TRIED; next++) {
    if (grouping->lanes[next] != grouping->lanes[first]) continue;
    tried++;
    if (job.groups > (grouping->length - first) / (next - first)) break;
    uint32_t groups = groups_in_line(grouping, first, next - first);
    if (groups > job.groups) job.groups = groups, job.advance = next - first;
  }
  return job;
}

static uint32_t variant_for(Planner *planner, const Routine *routine, uint32_t first, uint32_t lanes) {
  KernelPlans *kept = planner->kept;
  Variant variant;
  memset(&variant, 0, sizeof variant);
  variant.routine = routine;
  variant.lanes = lanes;
  for (uint32_t i = 0; lanes > 1 && i < routine->streams; i++) {
    const int64_t *of = planner->draft.streams[i].at.shape->of + first;
    variant.strides[i] = (int32_t)(of[1] - of[0]);
  }
  TableEntry *entry = table_entry(&kept->variants, &variant, sizeof variant);
  if (!entry->value) {
    entry->value = arena_copy(&kept->arena, &kept->repertoire.variants.count, sizeof(uint32_t));
    VEC_PUSH(&kept->arena, kept->repertoire.variants, (const Variant *)entry->key);
    kept->items += routine->count * ((lanes + 3) / 4);
  }
  return FIRST_VARIANT + *(const uint32_t *)entry->value;
}

static const Jobs *jobs_for(Planner *planner, const Routine *routine) {
  const Draft *draft = &planner->draft;
  const void *question[2 + MOST_STREAMS] = {routine, draft->threads};
  for (uint32_t i = 0; i < routine->streams; i++) question[2 + i] = draft->streams[i].at.shape;
  TableEntry *entry = table_entry(&planner->kept->groupings, question, (2 + routine->streams) * sizeof *question);
  if (entry->value) return entry->value;
  Jobs *jobs = entry->value = NEW(&planner->kept->arena, Jobs);
  Grouping grouping = {draft, .length = planner->shapes->length};
  for (uint32_t thread = 0; thread < grouping.length; thread += MAX(grouping.lanes[thread], 1))
    if (threads_have(draft->threads, thread)) grouping.lanes[thread] = (uint8_t)group_from(&grouping, thread);
  for (uint32_t first = 0; first < grouping.length; first++) {
    if (!grouping.lanes[first]) continue;
    Job job = longest_job(&grouping, first);
    job.variant = variant_for(planner, routine, first, grouping.lanes[first]);
    for (uint32_t i = 0; i < job.groups; i++) grouping.lanes[first + i * job.advance] = 0;
    VEC_PUSH(&planner->kept->arena, *jobs, job);
  }
  spend_on_tables(planner, COST_OF_TABLE * (1 + routine->streams));
  return jobs;
}

static void append(Planner *planner, const void *words, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)words + at, sizeof word);
    VEC_PUSH(&planner->plan->arena, planner->zone->jobs, word);
  }
}

void add_jobs(Planner *planner, const Routine *routine) {
  const Draft *draft = &planner->draft;
  const Jobs *jobs = jobs_for(planner, routine);
  VEC_EACH (job, *jobs) {
    append(planner, job, sizeof *job);
    for (uint32_t i = 0; i < routine->streams; i++) {
      const Known *at = &draft->streams[i].at;
      const int64_t *of = at->shape->of + job->thread;
      Stream stream = {(uint32_t)(at->base + *of),
                       (uint32_t)(of[job->advance] - *of),
                       {(uint32_t)at->steps[0], (uint32_t)at->steps[1], (uint32_t)at->steps[2]}};
      append(planner, &stream, sizeof stream);
    }
    VEC_EACH (known, draft->givens) {
      Given given = {(uint64_t)known->base,
                     {(uint64_t)known->steps[0], (uint64_t)known->steps[1], (uint64_t)known->steps[2]},
                     (uint32_t)(uintptr_t)known->shape->of};
      append(planner, &given, sizeof given);
    }
  }
}

void end_jobs(Planner *planner) { append(planner, &(Job){.variant = JOB_END}, sizeof(Job)); }

// ---- Atomics go thread by thread.

typedef struct __attribute__((packed, aligned(4))) AtomicJob {
  Job job;
  Visit visit;
  uint32_t operands, mask;
} AtomicJob;

void add_atomic_job(Planner *planner, uint32_t operands, uint32_t mask) {
  append(planner, &(AtomicJob){{.variant = JOB_ATOMIC}, VEC_LAST(planner->zone->visits), operands, mask},
         sizeof(AtomicJob));
}

uint32_t plan_run_atomic(const Job *job, const Workspace *workspace) {
  const AtomicJob *atomic = (const AtomicJob *)job;
  Visit visit = atomic->visit;
  const Allocation *allocation = visit.allocation;
  uint8_t *bytes =
      allocation->kind == MEMORY_SHARED ? workspace->private + SHARED_AT + allocation->offset : allocation->bytes;
  int64_t base = visit.offset.base;
  for (uint32_t axis = 0; axis < AXES; axis++) base += visit.offset.steps[axis] * workspace->block[axis];
  const uint8_t *operands = workspace->private + atomic->operands;
  uint32_t size = ir_type_size(visit.inst->type);
  EACH_THREAD (thread, visit.threads) {
    if (atomic->mask && !workspace->private[atomic->mask + thread]) continue;
    uint8_t *at = bytes + (base + visit.offset.shape->of[thread]);
    uint64_t amount = read_sized(operands + (size_t)thread * size, size);
    if (workspace->log && allocation->kind != MEMORY_SHARED)
      log_add(workspace->log, visit.inst, at, amount);
    else
      apply_reduction(visit.inst, at, amount);
  }
  return sizeof *atomic;
}
