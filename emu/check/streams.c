#include "check/streams.h"
#include <stdlib.h>
#include <string.h>

enum { ACCESS_KINDS = ACCESS_ATOMIC + 1, MOST_PENDING = 256, MOST_HULLS = 16 };

// All that one instruction touched lies within this, which is enough to point at it.
typedef struct Hull {
  const IrInst *inst;
  AccessKind kind;
  Range range;
} Hull;

typedef struct Footprint {
  Arena arena;
  Work work;
  const char *name; // "kernel scale", "cudaMemcpyAsync"
  Span span;
  VEC(Range) ranges[ACCESS_KINDS]; // in order, and apart
  // While its launch runs: a bit for each byte, and where those that are set begin and end.
  uint64_t *bits[ACCESS_KINDS];
  Range wholes[ACCESS_KINDS];
  Hull hulls[MOST_HULLS];
  uint32_t hull_count;
  const Launch *launch;
} Footprint;

// Whatever is now touching a buffer.
typedef struct Toucher {
  uint32_t timeline;
  AccessKind kind;
  Span span;
  const char *name;
  const Access *access; // null for a copy
  uint32_t lane;
} Toucher;

static Footprint *new_footprint(Work work, Span span) {
  Footprint *footprint = must_have(calloc(1, sizeof(Footprint)));
  footprint->work = work;
  footprint->span = span;
  return footprint;
}

static void free_footprint(Footprint *footprint) {
  if (!footprint) return;
  for (uint32_t kind = 0; kind < ACCESS_KINDS; kind++) free(footprint->bits[kind]);
  arena_release(&footprint->arena);
  free(footprint);
}

void footprints_release(Buffer *buffer) {
  while (buffer->pending.count) free_footprint(VEC_POP(buffer->pending));
  free_footprint(buffer->current);
  buffer->current = NULL;
}

static bool same_bytes(const Footprint *a, const Footprint *b) {
  for (uint32_t kind = 0; kind < ACCESS_KINDS; kind++) {
    uint32_t count = a->ranges[kind].count;
    if (count != b->ranges[kind].count ||
        (count && memcmp(a->ranges[kind].items, b->ranges[kind].items, count * sizeof(Range)) != 0))
      return false;
  }
  return true;
}

// Drops the footprints that the host has waited for, and any that `newer` repeats in the same stream.
static void prune(Streams *streams, Buffer *buffer, const Footprint *newer) {
  Machine *machine = streams->findings->machine;
  uint32_t kept = 0, excess = buffer->pending.count >= MOST_PENDING;
  for (uint32_t i = 0; i < buffer->pending.count; i++) {
    Footprint *old = buffer->pending.items[i];
    if (i < excess || runtime_precedes(machine, old->work, TIMELINE_HOST) ||
        (newer && newer->work.timeline == old->work.timeline && same_bytes(old, newer)))
      free_footprint(old);
    else
      buffer->pending.items[kept++] = old;
  }
  buffer->pending.count = kept;
  if (is_shared_with_host(buffer->allocation)) memory_watch(machine, buffer->allocation, kept || newer);
}

static void add_pending(Streams *streams, Buffer *buffer, Footprint *footprint) {
  prune(streams, buffer, footprint);
  VEC_PUSH(streams->findings->arena, buffer->pending, footprint);
}

// ---- Finding and explaining a race.

static const Range *overlap(const Footprint *footprint, AccessKind kind, Range range) {
  const Range *ranges = footprint->ranges[kind].items;
  uint32_t low = 0, count = footprint->ranges[kind].count;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (ranges[middle].end <= range.begin)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && ranges[low].begin < range.end ? &ranges[low] : NULL;
}

static const Hull *hull_at(const Footprint *footprint, AccessKind kind, uint32_t offset) {
  for (const Hull *hull = footprint->hulls; hull < footprint->hulls + footprint->hull_count; hull++)
    if (hull->kind == kind && hull->range.begin <= offset && offset < hull->range.end) return hull;
  return NULL;
}

static void explain(Streams *streams, const Buffer *buffer, const Footprint *earlier, AccessKind kind,
                    const Toucher *later, uint32_t offset) {
  static const char *const does[] = {"reads", "writes", "updates"}, *const doing[] = {"reading", "writing", "updating"};
  Findings *findings = streams->findings;
  const Launch *launch = later->timeline == TIMELINE_HOST || !later->access ? NULL : findings->machine->running;
  bool on_host = later->timeline == TIMELINE_HOST;
  if (finding_repeats(
          findings,
          (Cause){CAUSE_STREAM_RACE, earlier->span.begin, on_host ? 0 : (launch ? launch->span : later->span).begin, 0},
          1))
    return;
  Culprit culprit =
      launch ? culprit_of(&(Step){.warp = later->access->warp, .lanes = 1U << later->lane}) : (Culprit){0};
  const char *who = launch ? WORDS(findings, "kernel %s", launch->kernel->function->symbol->source.name) : later->name;
  const char *other = earlier->launch
                          ? WORDS(findings, "kernel %s", earlier->launch->kernel->function->symbol->source.name)
                          : earlier->name;
  const char *what =
      later->access ? words_for_code(findings, later->span) : WORDS(findings, "memory (from byte %u)", offset);
  Diagnostic *finding = finding_add(findings, DIAG_RACE, later->span, culprit,
                                    WORDS(findings, "%s %s %s while %s%s may still be %s it", who, does[later->kind],
                                          what, other, on_host ? "" : ", in another stream,", doing[kind]));
  const Hull *hull = hull_at(earlier, kind, offset);
  if (launch) finding_note(findings, finding, launch->span, (Culprit){0}, "launched here");
  finding_note(findings, finding, earlier->span, (Culprit){0},
               WORDS(findings, "%s is started here, and the host does not wait for it", other));
  if (hull)
    finding_note(findings, finding, hull->inst->span, (Culprit){0},
                 WORDS(findings, "it %s that memory here", does[kind]));
  note_origin(findings, finding, buffer->allocation);
  finding->fix = on_host ? "Launches and asynchronous copies return at once. Call cudaDeviceSynchronize or "
                           "cudaStreamSynchronize before the host touches this memory."
                         : "Separate streams have no order. Put both in one stream, or order them with cudaEventRecord "
                           "and cudaStreamWaitEvent.";
}

static bool stores_same_values(const Toucher *later, AccessKind kind) {
  return kind == ACCESS_STORE && later->kind == ACCESS_STORE && later->access && later->access->warp &&
         store_changes_nothing(later->access, later->lane);
}

static bool has_fence(const Kernel *kernel) {
  VEC_EACH (site, kernel->sites)
    if ((*site)->op == OP_FENCE) return true;
  return false;
}

// The host may poll a flag that a kernel sets. If the kernel fences, its other writes have then arrived too.
static bool host_reads_flag(Streams *streams, const Footprint *earlier, AccessKind kind, const Toucher *later,
                            uint32_t offset) {
  const Hull *hull = hull_at(earlier, kind, offset);
  if (later->timeline != TIMELINE_HOST || later->kind != ACCESS_LOAD || !later->access ||
      later->access->inst->order == ORDER_WEAK || !hull || (kind == ACCESS_STORE && hull->inst->order == ORDER_WEAK))
    return false;
  if (has_fence(earlier->launch->kernel)) streams->signalled = earlier->launch;
  return true;
}

static void check(Streams *streams, const Buffer *buffer, const Toucher *later, Range range) {
  VEC_EACH (pending, buffer->pending) {
    if (later->timeline == TIMELINE_HOST && streams->signalled && streams->signalled == (*pending)->launch) continue;
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) {
      const Range *common = kind != later->kind || kind == ACCESS_STORE ? overlap(*pending, kind, range) : NULL;
      if (common && !runtime_precedes(streams->findings->machine, (*pending)->work, later->timeline) &&
          !stores_same_values(later, kind) && !host_reads_flag(streams, *pending, kind, later, range.begin))
        explain(streams, buffer, *pending, kind, later, MAX(common->begin, range.begin));
    }
  }
}

// ---- Launches.

static void mark_bytes(uint64_t *bits, Range range) {
  for (uint32_t at = range.begin; at < range.end; at = at / 64 * 64 + 64)
    bits[at / 64] |= ~0ULL >> (64 - MIN(range.end - at, 64)) << at % 64;
}

static int compare_hulls(const Hull *a, const Hull *b) {
  uint64_t first = (uint64_t)a->inst->span.begin << 2 | a->kind, second = (uint64_t)b->inst->span.begin << 2 | b->kind;
  return (first > second) - (first < second);
}

static void widen(Range *range, Range more) {
  *range = (Range){MIN(range->begin, more.begin), MAX(range->end, more.end)};
}

// Those that come first in the source are kept, so the order in which blocks ran does not show.
static void add_hull(Footprint *footprint, Hull added) {
  Hull *hull = footprint->hulls, *end = hull + footprint->hull_count;
  while (hull < end && compare_hulls(hull, &added) < 0) hull++;
  if (hull < end && !compare_hulls(hull, &added)) {
    if (added.inst->span.end < hull->inst->span.end) hull->inst = added.inst;
    return widen(&hull->range, added.range);
  }
  if (hull == footprint->hulls + MOST_HULLS) return;
  footprint->hull_count = MIN(footprint->hull_count + 1, MOST_HULLS);
  memmove(hull + 1, hull, (size_t)(footprint->hulls + footprint->hull_count - 1 - hull) * sizeof *hull);
  *hull = added;
}

bool streams_have_rivals(const Streams *streams, const Buffer *buffer, const Launch *launch) {
  VEC_EACH (pending, buffer->pending)
    if (!runtime_precedes(streams->findings->machine, (*pending)->work, launch->stream)) return true;
  return false;
}

bool streams_have_any_rivals(const Streams *streams, const Launch *launch) {
  if (!runtime_has_streams(streams->findings->machine)) return false;
  for (const Buffer *buffer = streams->buffers->first; buffer; buffer = buffer->next)
    if (streams_have_rivals(streams, buffer, launch)) return true;
  return false;
}

static void begin_footprint(Streams *streams, Buffer *buffer, const Launch *launch) {
  const Machine *machine = streams->findings->machine;
  buffer->current = new_footprint(runtime_current_work(machine, launch->stream), launch->span);
  buffer->current->launch = launch;
  VEC_PUSH(streams->findings->arena, streams->touched, buffer);
  buffer->has_rivals = streams_have_rivals(streams, buffer, launch);
}

static uint64_t *bits_of(Buffer *buffer, AccessKind kind) {
  uint64_t **bits = &buffer->current->bits[kind];
  if (*bits) return *bits;
  buffer->current->wholes[kind] = (Range){UINT32_MAX, 0};
  return *bits = must_have(calloc(buffer->allocation->size / 64 + 2, sizeof(uint64_t)));
}

void streams_range(Streams *streams, const Access *access, Buffer *buffer, const Launch *launch, Range range) {
  if (!buffer->current) begin_footprint(streams, buffer, launch);
  mark_bytes(bits_of(buffer, access->kind), range);
  widen(&buffer->current->wholes[access->kind], range);
  add_hull(buffer->current, (Hull){access->inst, access->kind, range});
}

// Streams mostly share a buffer by working on separate parts of it.
static bool meets_rival(const Streams *streams, const Buffer *buffer, AccessKind own, uint32_t timeline, Range range) {
  VEC_EACH (pending, buffer->pending)
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++)
      if ((kind != own || kind == ACCESS_STORE) && overlap(*pending, kind, range) &&
          !runtime_precedes(streams->findings->machine, (*pending)->work, timeline))
        return true;
  return false;
}

void streams_access(Streams *streams, const Access *access, Buffer *buffer) {
  const Launch *launch = access->warp->block->launch;
  if (!buffer->current) begin_footprint(streams, buffer, launch);
  bool is_solid = !access->stride || access->stride == (int32_t)access->size;
  for (LaneMask left = access->lanes; left;) {
    uint32_t lane = (uint32_t)__builtin_ctz(left);
    LaneMask run = run_around(lane, access->run_shift), together = is_solid && (left & run) == run ? run : 1U << lane;
    Range range = {access_offset(access, lane),
                   access_offset(access, 31 - (uint32_t)__builtin_clz(together)) + access->size};
    bool meets = buffer->has_rivals && meets_rival(streams, buffer, access->kind, launch->stream, range);
    if (meets) together = 1U << lane, range.end = range.begin + access->size;
    left &= ~together;
    streams_range(streams, access, buffer, launch, range);
    if (meets)
      check(streams, buffer, &(Toucher){launch->stream, access->kind, access->inst->span, NULL, access, lane}, range);
  }
}

void streams_merge(Streams *streams, Streams *other) {
  while (other->touched.count) {
    const Buffer *twin = VEC_POP(other->touched);
    const Footprint *more = twin->current;
    Buffer *buffer = buffer_of(streams->buffers, allocation_itself(twin->allocation));
    if (!buffer->current) begin_footprint(streams, buffer, streams->findings->machine->running);
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) {
      if (!more->bits[kind]) continue;
      uint64_t *bits = bits_of(buffer, kind);
      for (uint32_t i = more->wholes[kind].begin / 64; i <= more->wholes[kind].end / 64; i++)
        bits[i] |= more->bits[kind][i];
      widen(&buffer->current->wholes[kind], more->wholes[kind]);
    }
    for (uint32_t i = 0; i < more->hull_count; i++) add_hull(buffer->current, more->hulls[i]);
  }
}

// The first place from `at` on, and before `end`, whose bit is `value`.
static uint32_t find_bit(const uint64_t *bits, uint32_t at, uint32_t end, bool value) {
  for (; at < end; at = at / 64 * 64 + 64) {
    uint64_t word = (value ? bits[at / 64] : ~bits[at / 64]) >> at % 64;
    if (word) return MIN(at + (uint32_t)__builtin_ctzll(word), end);
  }
  return end;
}

static void bits_to_ranges(Footprint *footprint, AccessKind kind) {
  Range whole = footprint->wholes[kind];
  const uint64_t *bits = footprint->bits[kind];
  for (uint32_t at = whole.begin; (at = find_bit(bits, at, whole.end, true)) < whole.end;
       at = VEC_LAST(footprint->ranges[kind]).end)
    VEC_PUSH(&footprint->arena, footprint->ranges[kind], (Range){at, find_bit(bits, at, whole.end, false)});
  free(footprint->bits[kind]);
  footprint->bits[kind] = NULL;
}

void streams_end_launch(Streams *streams) {
  while (streams->touched.count) {
    Buffer *buffer = VEC_POP(streams->touched);
    Footprint *footprint = buffer->current;
    if (!footprint) continue;
    buffer->current = NULL;
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) bits_to_ranges(footprint, kind);
    add_pending(streams, buffer, footprint);
  }
}

// ---- Copies, and the host.

static void transfer_side(Streams *streams, const Transfer *transfer, const Allocation *allocation, AccessKind kind,
                          uint32_t offset, uint32_t pitch) {
  // Pageable memory is staged, or waited for, before the call returns.
  if (!allocation || !memory_reachable_from(allocation, SIDE_DEVICE) || !transfer->width) return;
  Buffer *buffer = buffer_of(streams->buffers, allocation);
  Footprint *footprint = new_footprint(transfer->work, transfer->span);
  footprint->name = transfer->function;
  for (uint32_t row = 0; row < transfer->rows; row++, offset += pitch) {
    Range range = {offset, offset + transfer->width};
    check(streams, buffer, &(Toucher){transfer->work.timeline, kind, transfer->span, transfer->function, NULL, 0},
          range);
    VEC_PUSH(&footprint->arena, footprint->ranges[kind], range);
  }
  add_pending(streams, buffer, footprint);
}

void streams_transfer(Streams *streams, const Transfer *transfer) {
  transfer_side(streams, transfer, transfer->from, ACCESS_LOAD, transfer->from_offset, transfer->from_pitch);
  transfer_side(streams, transfer, transfer->to, ACCESS_STORE, transfer->to_offset, transfer->to_pitch);
}

void streams_host_access(Streams *streams, const Access *access) {
  Buffer *buffer = access->allocation->shadow;
  if (!buffer) return;
  prune(streams, buffer, NULL);
  Span span = machine_host_span(streams->findings->machine, access->inst);
  check(streams, buffer, &(Toucher){TIMELINE_HOST, access->kind, span, "the host", access, 0},
        (Range){access->starts[0], access->starts[0] + access->size});
}
