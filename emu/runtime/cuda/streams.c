// Streams and events: their handles, and the calls on them.
#include "base/limits.h"
#include "runtime/cuda/gpu.h"

// A handle holds a timeline's index, and above it the generation, so that a destroyed one is known after reuse.
enum { HANDLE_INDEX_BITS = 24, STREAM_TAG = 1 << 22, EVENT_TAG = 1 << 23 };
enum { LEGACY_HANDLE = 1, PER_THREAD_HANDLE = 2 }; // 0 stands for one of these
enum { RECORD_NS = 1000 };

// ---- Handles

static Timeline *renew(Timeline *timeline, uint32_t flags) {
  timeline->generation++;
  timeline->flags = flags;
  timeline->alive = true;
  timeline->recorded = false;
  return timeline;
}

static void destroy(Timeline *timeline, Span where) {
  if (!timeline->alive) return;
  timeline->destroyed_at = where;
  timeline->alive = false;
  timeline->capture = NULL;
}

static Pointer handle_of(const Timeline *timeline, uint32_t tag) {
  return (Pointer)timeline->generation << HANDLE_INDEX_BITS | tag | timeline->index;
}

static cudaError_t find_timeline(Call *call, Pointer handle, uint32_t tag, Timeline **found) {
  Gpu *gpu = gpu_of(call);
  __typeof__(gpu->events) *all = tag == EVENT_TAG ? &gpu->events : &gpu->timelines;
  uint32_t index = (uint32_t)(handle & ((1 << HANDLE_INDEX_BITS) - 1)) ^ tag;
  Timeline *timeline = *found = index < all->count ? all->items[index] : NULL;
  if (timeline && timeline->alive && handle == handle_of(timeline, tag)) return cudaSuccess;
  Runtime *runtime = runtime_of(call);
  const char *noun = tag == EVENT_TAG ? "event" : "stream";
  Finding why = {.message = say(runtime, "the %s has not been created", noun),
                 .fix = say(runtime, "Call %s first.", tag == EVENT_TAG ? "cudaEventCreate" : "cudaStreamCreate")};
  if (timeline && handle <= handle_of(timeline, tag))
    why = (Finding){.message = say(runtime, "the %s has been destroyed", noun),
                    .fix = "Destroy it once, after its last use.",
                    .note = {.span = timeline->destroyed_at, "it was destroyed here"}};
  return refuse(call, cudaErrorInvalidResourceHandle, why);
}

static Timeline *too_many(Call *call, const char *things, int limit) {
  Runtime *runtime = runtime_of(call);
  report_limit(runtime, call->at.span, say(runtime, "the program has more than %d %s at once", limit, things),
               "Destroy each one after its last use.");
  return NULL;
}

// ---- Streams

static Timeline *add_stream(Runtime *runtime) {
  Timeline *stream = NEW(runtime->arena, Timeline);
  stream->index = runtime->gpu->timelines.count;
  VEC_PUSH(runtime->arena, runtime->gpu->timelines, stream);
  return stream;
}

void streams_begin(Runtime *runtime) {
  for (int i = 0; i < BUILT_IN_TIMELINES; i++) add_stream(runtime);
  VEC_PUSH(runtime->arena, host_of(runtime)->clock, 1);
}

void streams_reset(Runtime *runtime, Span where) {
  VEC_EACH (stream, runtime->gpu->timelines) destroy(*stream, where);
  VEC_EACH (event, runtime->gpu->events) destroy(*event, where);
}

// A destroyed stream's timeline is taken over once the host has waited for its work.
Timeline *new_stream(Call *call, uint32_t flags) {
  Runtime *runtime = runtime_of(call);
  uint32_t count = runtime->gpu->timelines.count;
  for (uint32_t i = BUILT_IN_TIMELINES; i < count; i++) {
    Timeline *stream = timeline_at(runtime, i);
    if (!stream->alive && !stream->is_branch && (count >= LIMIT_STREAMS || has_seen_all_of(host_of(runtime), stream)))
      return renew(stream, flags);
  }
  return count < LIMIT_STREAMS + BUILT_IN_TIMELINES ? renew(add_stream(runtime), flags)
                                                    : too_many(call, "streams", LIMIT_STREAMS);
}

Timeline *new_branch(Runtime *runtime) {
  Timeline *branch = add_stream(runtime);
  branch->is_branch = true;
  branch->flags = cudaStreamNonBlocking;
  return branch;
}

Pointer stream_handle(const Timeline *stream) { return handle_of(stream, STREAM_TAG); }

cudaError_t find_stream(Call *call, Pointer handle, Timeline **stream) {
  if (handle > PER_THREAD_HANDLE) return find_timeline(call, handle, STREAM_TAG, stream);
  bool is_legacy = handle ? handle == LEGACY_HANDLE : !call->machine->module->has_per_thread_stream;
  *stream = timeline_at(runtime_of(call), is_legacy ? TIMELINE_DEFAULT_STREAM : TIMELINE_PER_THREAD);
  Capture *capture = is_legacy ? capture_in_progress(runtime_of(call), true) : NULL;
  if (!capture) return cudaSuccess;
  return spoil_capture(
      call, capture, cudaErrorStreamCaptureImplicit, "it uses the default stream while another is being captured",
      "Name the captured stream: as a launch's fourth argument, or in a call such as cudaMemcpyAsync.");
}

cudaError_t cudaStreamCreateWithFlags(Call *call) {
  const Timeline *stream = new_stream(call, (uint32_t)call->args[1]);
  return stream ? answer(call, call->args[0], &(Pointer){stream_handle(stream)}, 8) : cudaErrorMemoryAllocation;
}

// Gives its flags, and its cudaStreamCaptureStatus.
cudaError_t wg_describe_stream(Call *call) {
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  uint32_t facts[] = {stream->flags, stream->capture ? 1U + stream->capture->is_spoilt : 0};
  return answer(call, call->args[1], facts, sizeof facts);
}

cudaError_t cudaStreamDestroy(Call *call) {
  Timeline *stream;
  cudaError_t error = find_timeline(call, call->args[0], STREAM_TAG, &stream);
  if (!error) destroy(stream, call->at.span);
  return error;
}

static cudaError_t query(Call *call, const Timeline *timeline) {
  return timeline->ready_ns > now_ns(runtime_of(call)) ? cudaErrorNotReady : wait_for(call, timeline);
}

static cudaError_t find_stream_to_wait_for(Call *call, Timeline **stream) {
  cudaError_t error = find_stream(call, call->args[0], stream) ?: check_wait(call, (*stream)->capture);
  if (error) return error;
  if ((*stream)->index == TIMELINE_DEFAULT_STREAM) order_with_default_stream(runtime_of(call), *stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(Call *call) {
  Timeline *stream;
  return find_stream_to_wait_for(call, &stream) ?: wait_for(call, stream);
}

cudaError_t cudaStreamQuery(Call *call) {
  Timeline *stream;
  return find_stream_to_wait_for(call, &stream) ?: query(call, stream);
}

// ---- Events. One holds the clock of its stream as that was at the latest record.

static cudaError_t find_event(Call *call, uint32_t argument, Timeline **event) {
  return find_timeline(call, call->args[argument], EVENT_TAG, event);
}

// One that the host can wait for or time.
static cudaError_t find_real_event(Call *call, uint32_t argument, Timeline **event) {
  cudaError_t error = find_event(call, argument, event);
  if (error || !(*event)->capture) return error;
  return spoil_capture(call, (*event)->capture, cudaErrorCapturedEvent,
                       "the event was recorded in a capture, where it only joins streams",
                       "Record it before or after the graph's launch.");
}

cudaError_t cudaEventCreateWithFlags(Call *call) {
  Runtime *runtime = runtime_of(call);
  Gpu *gpu = runtime->gpu;
  if (gpu->spare_events.count == 0) {
    if (gpu->events.count == LIMIT_EVENTS) return too_many(call, "events", LIMIT_EVENTS), cudaErrorMemoryAllocation;
    Timeline *added = NEW(runtime->arena, Timeline);
    added->index = gpu->events.count;
    VEC_PUSH(runtime->arena, gpu->events, added);
    VEC_PUSH(runtime->arena, gpu->spare_events, added);
  }
  Timeline *event = renew(VEC_POP(gpu->spare_events), (uint32_t)call->args[1]);
  event->clock.count = 0, event->ready_ns = 0;
  return answer(call, call->args[0], &(Pointer){handle_of(event, EVENT_TAG)}, 8);
}

cudaError_t cudaEventDestroy(Call *call) {
  Timeline *event;
  cudaError_t error = find_event(call, 0, &event);
  if (error) return error;
  destroy(event, call->at.span);
  VEC_PUSH(runtime_of(call)->arena, gpu_of(call)->spare_events, event);
  return cudaSuccess;
}

cudaError_t cudaEventRecord(Call *call) {
  Runtime *runtime = runtime_of(call);
  Timeline *event, *stream;
  cudaError_t error = find_event(call, 0, &event) ?: find_stream(call, call->args[1], &stream);
  if (error) return error;
  event->capture = NULL;
  event->recorded = !stream->capture;
  if (stream->capture) return capture_after(runtime, event, stream), cudaSuccess;
  queue_work(runtime, stream);
  stream->ready_ns = MAX(stream->ready_ns, now_ns(runtime)) + RECORD_NS;
  order_like(runtime, event, stream);
  return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(Call *call) {
  Timeline *stream, *event;
  cudaError_t error = find_stream(call, call->args[0], &stream) ?: find_event(call, 1, &event);
  if (error) return error;
  if (event->capture && stream->capture && event->capture != stream->capture)
    return spoil_capture(call, stream->capture, cudaErrorStreamCaptureMerge, "the event belongs to another capture",
                         "Begin one capture, in one stream. Others join it by waiting for its events.");
  if (event->capture && stream->index == TIMELINE_DEFAULT_STREAM)
    return spoil_capture(call, event->capture, cudaErrorStreamCaptureImplicit,
                         "the default stream cannot join a capture", "Use cudaStreamCreate.");
  if (stream->capture && event->recorded)
    return spoil_capture(call, stream->capture, cudaErrorStreamCaptureIsolation,
                         "the stream is being captured, and the event was recorded outside the capture",
                         "Wait for the event before the graph's launch.");
  if (event->capture) capture_after(runtime_of(call), stream, event);
  if (stream->capture) return cudaSuccess;
  queue_work(runtime_of(call), stream);
  order_after(runtime_of(call), stream, event);
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(Call *call) {
  Timeline *event;
  return find_real_event(call, 0, &event) ?: wait_for(call, event);
}

cudaError_t cudaEventQuery(Call *call) {
  Timeline *event;
  return find_real_event(call, 0, &event) ?: query(call, event);
}

static cudaError_t find_timed_event(Call *call, uint32_t argument, Timeline **event) {
  Runtime *runtime = runtime_of(call);
  cudaError_t error = find_real_event(call, argument, event);
  if (error || ((*event)->recorded && !((*event)->flags & cudaEventDisableTiming))) return error;
  const char *name = argument_text(runtime, call->at.span, argument, "an event");
  return refuse(
      call, cudaErrorInvalidResourceHandle,
      (*event)->recorded
          ? (Finding){.message = say(runtime, "%s was made with cudaEventDisableTiming", name),
                      .fix = "Make it with cudaEventCreate."}
          : (Finding){.message = say(runtime, "%s has never been recorded", name),
                      .fix = "Call cudaEventRecord before and after the work to be timed, outside any capture."});
}

cudaError_t cudaEventElapsedTime(Call *call) {
  Timeline *start, *stop;
  cudaError_t error = find_timed_event(call, 1, &start) ?: find_timed_event(call, 2, &stop);
  if (error) return error;
  if (MAX(start->ready_ns, stop->ready_ns) > now_ns(runtime_of(call)))
    return refuse(call, cudaErrorNotReady,
                  (Finding){.message = "the GPU has not reached the event yet, so no time is stored",
                            .fix = "Call cudaEventSynchronize on the later event first."});
  uint64_t start_ns = machine_read_clock(call->machine, start->ready_ns);
  float milliseconds = (float)((double)(int64_t)(machine_read_clock(call->machine, stop->ready_ns) - start_ns) * 1e-6);
  return answer(call, call->args[0], &milliseconds, sizeof milliseconds);
}
