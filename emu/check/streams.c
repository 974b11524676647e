#include "check/streams.h"

enum { MOST_PENDING = 256 };

// Drops the footprints that the host has waited for, and any that `newer` repeats in the same stream.
static void prune(Streams *streams, Buffer *buffer, const Footprint *newer) {
  Machine *machine = streams->findings->machine;
  uint32_t kept = 0, excess = buffer->pending.count >= MOST_PENDING;
  for (uint32_t i = 0; i < buffer->pending.count; i++) {
    Footprint *old = buffer->pending.items[i];
    if (i < excess || runtime_precedes(machine, old->work, TIMELINE_HOST) ||
        (newer && newer->work.timeline == old->work.timeline && footprints_match(old, newer)))
      footprint_destroy(old);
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

// ---- Finding a race.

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
  const Hull *hull = footprint_hull_at(earlier, kind, offset);
  if (later->timeline != TIMELINE_HOST || later->kind != ACCESS_LOAD || !later->access ||
      later->access->inst->order == ORDER_WEAK || !hull || (kind == ACCESS_STORE && hull->inst->order == ORDER_WEAK))
    return false;
  if (has_fence(earlier->launch->kernel)) streams->signalled = earlier->launch;
  return true;
}

// The kernel has run to its end already, so it gave up on a flag that on a GPU it would have seen.
static bool host_sets_flag(Streams *streams, const Footprint *earlier, AccessKind kind, const Toucher *later,
                           uint32_t offset) {
  const Hull *hull = footprint_hull_at(earlier, kind, offset);
  if (later->timeline != TIMELINE_HOST || later->kind != ACCESS_STORE || !hull || !hull->polls) return false;
  refuse_late_flag(streams->findings, hull->inst->span, later->span);
  return true;
}

// The bytes that earlier work touches in a way that conflicts with `own`, unless that work comes before the timeline's.
static const Range *clash(const Streams *streams, const Footprint *earlier, AccessKind kind, AccessKind own,
                          uint32_t timeline, Range range) {
  const Range *common = kind != own || kind == ACCESS_STORE ? footprint_overlap(earlier, kind, range) : NULL;
  return common && !runtime_precedes(streams->findings->machine, earlier->work, timeline) ? common : NULL;
}

static void check(Streams *streams, const Buffer *buffer, const Toucher *later, Range range) {
  VEC_EACH (pending, buffer->pending) {
    if (later->timeline == TIMELINE_HOST && streams->signalled && streams->signalled == (*pending)->launch) continue;
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) {
      const Range *common = clash(streams, *pending, kind, later->kind, later->timeline, range);
      if (common && !stores_same_values(later, kind) && !host_reads_flag(streams, *pending, kind, later, range.begin) &&
          !host_sets_flag(streams, *pending, kind, later, range.begin))
        explain_stream_race(streams->findings, buffer, *pending, kind, later, MAX(common->begin, range.begin));
    }
  }
}

// ---- Launches.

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
  buffer->current = footprint_create(runtime_current_work(machine, launch->stream), launch->span);
  buffer->current->launch = launch;
  buffer->current->size = buffer->allocation->size;
  VEC_PUSH(streams->findings->arena, streams->touched, buffer);
  buffer->has_rivals = streams_have_rivals(streams, buffer, launch);
}

static void add_hull(Streams *streams, const Access *access, Buffer *buffer, Range range) {
  bool polls = streams->races->roles->sites[access->site].role == ROLE_ATOMIC_READ && access->inst->order != ORDER_WEAK;
  footprint_add_hull(buffer->current, (Hull){access->inst, access->kind, range, polls});
}

void streams_range(Streams *streams, const Access *access, Buffer *buffer, const Launch *launch, Range range) {
  if (!buffer->current) begin_footprint(streams, buffer, launch);
  footprint_mark(buffer->current, access->kind, range);
  add_hull(streams, access, buffer, range);
}

// Streams mostly share a buffer by working on separate parts of it.
static bool meets_rival(const Streams *streams, const Buffer *buffer, AccessKind own, uint32_t timeline, Range range) {
  VEC_EACH (pending, buffer->pending)
    for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++)
      if (clash(streams, *pending, kind, own, timeline, range)) return true;
  return false;
}

void streams_access(Streams *streams, const Access *access, Buffer *buffer) {
  const Launch *launch = access->warp->block->launch;
  if (!buffer->current) begin_footprint(streams, buffer, launch);
  bool is_solid = !access->stride || access->stride == (int32_t)access->size;
  Range whole = NO_RANGE;
  for (LaneMask left = access->lanes; left;) {
    uint32_t lane = (uint32_t)__builtin_ctz(left);
    LaneMask run = run_around(lane, access->run_shift), together = is_solid && (left & run) == run ? run : 1U << lane;
    Range range = {access_offset(access, lane),
                   access_offset(access, 31 - (uint32_t)__builtin_clz(together)) + access->size};
    bool meets = buffer->has_rivals && meets_rival(streams, buffer, access->kind, launch->stream, range);
    if (meets) together = 1U << lane, range.end = range.begin + access->size;
    left &= ~together;
    footprint_mark(buffer->current, access->kind, range);
    range_widen(&whole, range);
    if (meets)
      check(streams, buffer, &(Toucher){launch->stream, access->kind, access->inst->span, NULL, access, lane}, range);
  }
  if (access->lanes) add_hull(streams, access, buffer, whole);
}

void streams_merge(Streams *streams, Streams *other) {
  while (other->touched.count) {
    const Buffer *twin = VEC_POP(other->touched);
    Buffer *buffer = buffer_of(streams->buffers, allocation_itself(twin->allocation));
    if (!buffer->current) begin_footprint(streams, buffer, streams->findings->machine->running);
    footprint_merge(buffer->current, twin->current);
  }
}

void streams_end_launch(Streams *streams) {
  while (streams->touched.count) {
    Buffer *buffer = VEC_POP(streams->touched);
    Footprint *footprint = buffer->current;
    if (!footprint) continue;
    buffer->current = NULL;
    footprint_finish(footprint);
    add_pending(streams, buffer, footprint);
  }
}

// ---- Copies, and the host.

static void transfer_side(Streams *streams, const Transfer *transfer, const Allocation *allocation, AccessKind kind,
                          uint32_t offset, uint32_t pitch) {
  // Pageable memory is staged, or waited for, before the call returns.
  if (!allocation || !memory_reachable_from(allocation, SIDE_DEVICE) || !transfer->width) return;
  Buffer *buffer = buffer_of(streams->buffers, allocation);
  Footprint *footprint = footprint_create(transfer->work, transfer->span);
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
