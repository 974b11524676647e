#include "profile/counters.h"
#include <stdlib.h>

static Metric mix_of(const IrInst *inst) {
  switch (inst->op) {
  case OP_MOV ... OP_ISSPACEP: return METRIC_CONVERSION_INSTRUCTIONS;
  case OP_LD ... OP_RED: return METRIC_MEMORY_INSTRUCTIONS;
  case OP_FENCE ... OP_NANOSLEEP: return METRIC_SYNC_INSTRUCTIONS;
  case OP_CALL ... OP_TRAP: return METRIC_CONTROL_INSTRUCTIONS;
  default:
    if (inst->type == TY_F64) return METRIC_FP64_INSTRUCTIONS;
    return ir_is_float(inst->type) ? METRIC_FP32_INSTRUCTIONS : METRIC_INTEGER_INSTRUCTIONS;
  }
}

// As profilers count them: sums and products only.
static uint32_t flops_of(const IrInst *inst) {
  if (!ir_is_float(inst->type)) return 0;
  uint32_t each = inst->op == OP_FMA ? 2 : inst->op == OP_ADD || inst->op == OP_SUB || inst->op == OP_MUL;
  return inst->type == TY_F16X2 || inst->type == TY_BF16X2 ? 2 * each : each;
}

static int compare_lines(const void *left, const void *right) {
  const Position *a = left, *b = right;
  uint32_t first = a->file ? a->file->base + a->line : 0, second = b->file ? b->file->base + b->line : 0;
  return (first > second) - (first < second);
}

// An instruction that has no place in the user's code is put on the kernel's first line.
static Position line_of(const Sources *sources, const Kernel *kernel, const IrInst *inst) {
  Span span = source_is_users(sources, inst->span) ? inst->span : kernel->function->symbol->source.span;
  return source_position(sources, span.begin);
}

static void find_lines(Arena *arena, KernelCounters *counters, const Sources *sources, const Kernel *kernel) {
  uint32_t count = counters->counted.count, distinct = 0;
  Position *lines = NEW_ARRAY(arena, Position, count);
  for (uint32_t i = 0; i < count; i++) lines[i] = line_of(sources, kernel, counters->counted.items[i].inst);
  Position *sorted = arena_copy(arena, lines, count * sizeof *lines);
  qsort(sorted, count, sizeof *sorted, compare_lines);
  for (uint32_t i = 0; i < count; i++)
    if (!distinct || compare_lines(&sorted[distinct - 1], &sorted[i])) sorted[distinct++] = sorted[i];
  for (uint32_t i = 0; i < count; i++) {
    const Position *found = bsearch(&lines[i], sorted, distinct, sizeof *sorted, compare_lines);
    counters->counted.items[i].line = (uint32_t)(found - sorted);
  }
  counters->lines.items = sorted;
  counters->lines.count = distinct;
}

KernelCounters *counters_create(Arena *arena, const Sources *sources, const Kernel *kernel) {
  KernelCounters *counters = NEW(arena, KernelCounters);
  counters->tallies = NEW_ARRAY(arena, SiteTally, kernel->sites.count);
  for (uint32_t site = 0, block = 0; site < kernel->sites.count; site++) {
    const IrInst *inst = kernel->sites.items[site];
    while (kernel->blocks.items[block] != inst->block) block++;
    if (ir_is_counted(inst))
      VEC_PUSH(arena, counters->counted, (CountedSite){inst, site, block, 0, mix_of(inst), flops_of(inst)});
  }
  find_lines(arena, counters, sources, kernel);
  return counters;
}

void counters_clear(KernelCounters *counters) {
  VEC_EACH (site, counters->counted) {
    if (site->mix == METRIC_MEMORY_INSTRUCTIONS) counters->tallies[site->site] = (SiteTally){0};
  }
}

static Wasteful describe_waste(const Access *access, Cost cost) {
  Wasteful waste = {allocation_itself(access->allocation), cost.turns - cost.ideal, LAYOUT_SCATTERED, access->size, 0};
  LaneMask pairs = access->lanes & access->lanes >> 1;
  uint32_t count = (uint32_t)__builtin_popcount(pairs), unlike = 0;
  EACH_LANE (lane, pairs) {
    uint32_t spacing = (uint32_t)abs((int32_t)(access_offset(access, lane + 1) - access_offset(access, lane)));
    if (lane == (uint32_t)__builtin_ctz(pairs)) waste.spacing = spacing;
    if (2 * (unlike += spacing != waste.spacing) >= count) return waste;
  }
  if (count) waste.layout = unlike ? LAYOUT_ROWS : LAYOUT_EVEN;
  return waste;
}

// Ties go to the most regular, and never to the earliest, so the order in which blocks ran does not show.
static void keep_worse(Wasteful *worst, Wasteful waste) {
  bool is_worse = waste.excess != worst->excess     ? waste.excess > worst->excess
                  : !waste.excess                   ? false
                  : waste.layout != worst->layout   ? waste.layout < worst->layout
                  : waste.spacing != worst->spacing ? waste.spacing < worst->spacing
                                                    : waste.allocation->start < worst->allocation->start;
  if (is_worse) *worst = waste;
}

void counters_note_waste(SiteTally *site, const Access *access, Cost cost) {
  keep_worse(&site->worst, describe_waste(access, cost));
}

void counters_merge(KernelCounters *counters, const KernelCounters *other) {
  VEC_EACH (site, counters->counted) {
    if (site->mix != METRIC_MEMORY_INSTRUCTIONS) continue;
    SiteTally *sum = &counters->tallies[site->site];
    const SiteTally *more = &other->tallies[site->site];
    for (Area area = 0; area < AREA_COUNT; area++) {
      sum->in[area].requests += more->in[area].requests;
      sum->in[area].turns += more->in[area].turns;
      sum->in[area].ideal += more->in[area].ideal;
    }
    keep_worse(&sum->worst, more->worst);
  }
}

// Where a tally's requests, its turns, and its turns beyond the ideal are counted. 0 is nowhere.
static const struct {
  Metric requests, turns, excess;
} tally_metrics[AREA_COUNT][ACCESS_ATOMIC + 1] = {
    [AREA_GLOBAL] = {{METRIC_GLOBAL_LOAD_REQUESTS, METRIC_GLOBAL_LOAD_SECTORS, METRIC_GLOBAL_LOAD_EXCESS},
                     {METRIC_GLOBAL_STORE_REQUESTS, METRIC_GLOBAL_STORE_SECTORS, METRIC_GLOBAL_STORE_EXCESS},
                     {METRIC_GLOBAL_ATOMIC_REQUESTS, 0, METRIC_GLOBAL_ATOMIC_CONFLICTS}},
    [AREA_SHARED] = {{METRIC_SHARED_LOAD_REQUESTS, METRIC_SHARED_LOAD_WAVEFRONTS, METRIC_SHARED_LOAD_CONFLICTS},
                     {METRIC_SHARED_STORE_REQUESTS, METRIC_SHARED_STORE_WAVEFRONTS, METRIC_SHARED_STORE_CONFLICTS},
                     {METRIC_SHARED_ATOMIC_REQUESTS, 0, METRIC_SHARED_ATOMIC_CONFLICTS}},
    [AREA_CONSTANT] = {{METRIC_CONSTANT_REQUESTS, METRIC_CONSTANT_PASSES, 0}},
    [AREA_LOCAL] = {{METRIC_LOCAL_LOAD_REQUESTS, METRIC_LOCAL_LOAD_SECTORS, 0},
                    {METRIC_LOCAL_STORE_REQUESTS, METRIC_LOCAL_STORE_SECTORS, 0}},
};

static void add_accesses(Counts *counts, const SiteTally *site, AccessKind kind) {
  for (Area area = 0; area < AREA_COUNT; area++) {
    const Tally *tally = &site->in[area];
    __auto_type metrics = &tally_metrics[area][kind];
    if (metrics->requests) counts->of[metrics->requests] += tally->requests;
    if (metrics->turns) counts->of[metrics->turns] += tally->turns;
    if (metrics->excess) counts->of[metrics->excess] += tally->turns - tally->ideal;
  }
}

static void add_site(Counts *counts, const KernelCounters *counters, const CountedSite *site, const BlockCounts *ran) {
  counts->of[METRIC_WARP_INSTRUCTIONS] += ran->warps;
  counts->of[METRIC_THREAD_INSTRUCTIONS] += ran->threads;
  counts->of[METRIC_FLOPS] += ran->threads * site->flops;
  counts->of[site->mix] += ran->warps;
  if (ir_target_count(site->inst) == 2) {
    counts->of[METRIC_BRANCHES] += ran->warps;
    counts->of[METRIC_DIVERGENT_BRANCHES] += ran->divergent;
  }
  if (site->mix == METRIC_MEMORY_INSTRUCTIONS)
    add_accesses(counts, &counters->tallies[site->site], ir_access_kind(site->inst));
}

void counters_sum(const KernelCounters *counters, const Launch *launch, Counts *total, Counts *lines) {
  VEC_EACH (site, counters->counted) {
    const BlockCounts *ran = &launch->counts[site->block];
    if (!ran->warps) continue;
    add_site(total, counters, site, ran);
    if (lines) add_site(&lines[site->line], counters, site, ran);
  }
}
