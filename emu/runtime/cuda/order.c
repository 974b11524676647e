// The order that CUDA promises between pieces of work, and their times.
#include "runtime/cuda/gpu.h"

enum { WAKE_NS = 2000 };

// ---- Order

static uint32_t seen(const Timeline *timeline, uint32_t other) {
  return other < timeline->clock.count ? timeline->clock.items[other] : 0;
}

static uint32_t *clock_entry(Runtime *runtime, Timeline *timeline, uint32_t other) {
  while (timeline->clock.count <= other) VEC_PUSH(runtime->arena, timeline->clock, 0);
  return &timeline->clock.items[other];
}

bool has_seen(const Timeline *timeline, Work work) { return work.sequence <= seen(timeline, work.timeline); }

bool has_seen_all_of(const Timeline *timeline, const Timeline *stream) {
  return seen(timeline, stream->index) == seen(stream, stream->index);
}

void order_after(Runtime *runtime, Timeline *later, const Timeline *earlier) {
  for (uint32_t i = 0; i < earlier->clock.count; i++)
    if (earlier->clock.items[i] > seen(later, i)) *clock_entry(runtime, later, i) = earlier->clock.items[i];
  later->ready_ns = MAX(later->ready_ns, earlier->ready_ns);
}

void order_like(Runtime *runtime, Timeline *later, const Timeline *earlier) {
  later->clock.count = 0, later->ready_ns = 0;
  order_after(runtime, later, earlier);
}

void order_with_default_stream(Runtime *runtime, Timeline *stream) {
  if (stream->index != TIMELINE_DEFAULT_STREAM) {
    if (!(stream->flags & cudaStreamNonBlocking))
      order_after(runtime, stream, timeline_at(runtime, TIMELINE_DEFAULT_STREAM));
    return;
  }
  for (uint32_t i = TIMELINE_PER_THREAD; i < runtime->gpu->timelines.count; i++) {
    const Timeline *other = timeline_at(runtime, i);
    if (!(other->flags & cudaStreamNonBlocking) && !has_seen_all_of(stream, other)) order_after(runtime, stream, other);
  }
}

Work queue_work(Runtime *runtime, Timeline *stream) {
  order_with_default_stream(runtime, stream);
  order_after(runtime, stream, host_of(runtime));
  ++*clock_entry(runtime, host_of(runtime), TIMELINE_HOST);
  return (Work){stream->index, ++*clock_entry(runtime, stream, stream->index)};
}

Work runtime_current_work(const Machine *machine, uint32_t timeline) {
  return (Work){timeline, seen(timeline_at(machine->runtime, timeline), timeline)};
}

bool runtime_precedes(const Machine *machine, Work earlier, uint32_t timeline) {
  return has_seen(timeline_at(machine->runtime, timeline), earlier);
}

bool runtime_has_streams(const Machine *machine) {
  const Runtime *runtime = machine->runtime;
  return runtime->gpu->timelines.count > TIMELINE_PER_THREAD + 1 ||
         runtime_current_work(machine, TIMELINE_PER_THREAD).sequence;
}

// ---- Time

uint64_t schedule_work(Runtime *runtime, Timeline *stream, Engine engine, uint64_t queued_ns, uint64_t duration_ns,
                       double share) {
  uint64_t *engine_ready_ns = &runtime->gpu->engine_ready_ns[engine];
  uint64_t begin_ns = MAX(queued_ns, stream->ready_ns);
  // Small work fits beside what is running, and fills the gaps that earlier work has left.
  *engine_ready_ns = MAX(*engine_ready_ns, share < 1 ? queued_ns : begin_ns);
  begin_ns = MAX(begin_ns, *engine_ready_ns);
  *engine_ready_ns += (uint64_t)((double)duration_ns * MIN(share, 1));
  stream->ready_ns = begin_ns + duration_ns;
  return begin_ns;
}

void notify_timed(Runtime *runtime, const Launch *launch, const Transfer *transfer, uint64_t begin_ns,
                  uint64_t end_ns) {
  for (uint32_t i = 0; i < runtime->options.observer_count; i++) {
    const RuntimeObserver *observer = &runtime->options.observers[i];
    if (observer->on_timed) observer->on_timed(observer->self, launch, transfer, begin_ns, end_ns);
  }
}

cudaError_t wait_for(Call *call, const Timeline *timeline) {
  Runtime *runtime = runtime_of(call);
  order_after(runtime, host_of(runtime), timeline);
  if (timeline->ready_ns > now_ns(runtime)) spend_ns(call, timeline->ready_ns - now_ns(runtime) + WAKE_NS);
  flush_device_output(runtime);
  for (uint32_t i = 0; i < runtime->options.observer_count; i++) {
    const RuntimeObserver *observer = &runtime->options.observers[i];
    if (observer->on_synchronize) observer->on_synchronize(observer->self, call->at.span);
  }
  bool is_stuck = runtime->gpu->stuck.work.sequence;
  if (is_stuck && runtime_precedes(call->machine, runtime->gpu->stuck.work, TIMELINE_HOST)) judge_stuck_launch(runtime);
  return runtime->gpu->sticky_error = is_stuck ? cudaSuccess : runtime->gpu->fault;
}

cudaError_t wait_for_all(Call *call) {
  Runtime *runtime = runtime_of(call);
  Timeline *host = host_of(runtime);
  VEC_EACH (stream, runtime->gpu->timelines)
    if (!has_seen_all_of(host, *stream)) order_after(runtime, host, *stream);
  return wait_for(call, host);
}

cudaError_t cudaDeviceSynchronize(Call *call) {
  return check_wait(call, capture_in_progress(runtime_of(call), false)) ?: wait_for_all(call);
}
