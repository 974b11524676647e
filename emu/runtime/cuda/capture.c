// Stream capture: the work that streams are given goes into a graph, with the order that it would have had.
#include "runtime/cuda/graphs.h"

void capture_operation(Runtime *runtime, Timeline *stream, Operation operation) {
  Graph *graph = stream->capture->graph;
  Node added = {.dependencies = stream->last_nodes}, *node = stream->capture->node ?: &added;
  if (!stream->capture->has_work) *node = (Node){.dependencies = node->dependencies};
  stream->capture->has_work = true;
  VEC_PUSH(runtime->arena, node->operations, operation);
  if (node != &added) return;
  stream->last_nodes = (Indexes){arena_copy(runtime->arena, &graph->nodes.count, sizeof(uint32_t)), 1, 1};
  VEC_PUSH(runtime->arena, graph->nodes, added);
}

static bool holds(Indexes nodes, uint32_t wanted) {
  VEC_EACH (node, nodes)
    if (*node == wanted) return true;
  return false;
}

void capture_after(Runtime *runtime, Timeline *later, const Timeline *earlier) {
  if (!later->capture) later->last_nodes = (Indexes){0};
  later->capture = earlier->capture;
  VEC_EACH (node, earlier->last_nodes)
    if (!holds(later->last_nodes, *node)) VEC_PUSH(runtime->arena, later->last_nodes, *node);
}

cudaError_t spoil_capture(Call *call, Capture *capture, cudaError_t error, const char *message, const char *fix) {
  capture->is_spoilt = true;
  return refuse(call, error,
                (Finding){.message = message, .fix = fix, .note = {.span = capture->span, "the capture begins here"}});
}

Capture *capture_in_progress(const Runtime *runtime, bool of_blocking_stream) {
  if (!runtime->gpu->captures) return NULL;
  VEC_EACH (stream, runtime->gpu->timelines)
    if ((*stream)->capture && (*stream)->capture->origin &&
        !(of_blocking_stream && (*stream)->flags & cudaStreamNonBlocking))
      return (*stream)->capture;
  return NULL;
}

cudaError_t check_wait(Call *call, Capture *capture) {
  if (!capture) return cudaSuccess;
  return spoil_capture(call, capture, cudaErrorStreamCaptureUnsupported,
                       "it waits for a stream that is being captured, whose work has not started",
                       "End the capture and launch the graph first.");
}

cudaError_t check_unordered_memory(Call *call) {
  Capture *capture = capture_in_progress(runtime_of(call), false);
  if (!capture || capture->is_relaxed) return cudaSuccess;
  return spoil_capture(call, capture, cudaErrorStreamCaptureUnsupported, "a stream is being captured",
                       "Allocate before the capture begins, and free after it ends.");
}

cudaError_t cudaStreamBeginCapture(Call *call) {
  enum { RELAXED = 2 }; // cudaStreamCaptureModeRelaxed
  Runtime *runtime = runtime_of(call);
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  if (stream->index == TIMELINE_DEFAULT_STREAM)
    return refuse(call, cudaErrorStreamCaptureUnsupported,
                  (Finding){.message = "the default stream cannot be captured", .fix = "Use cudaStreamCreate."});
  if (stream->capture)
    return refuse(call, cudaErrorIllegalState, (Finding){.message = "the stream is being captured already"});
  stream->capture = NEW(runtime->arena, Capture);
  *stream->capture = (Capture){new_graph(runtime), stream, call->at.span, .is_relaxed = int_arg(call, 1) == RELAXED};
  stream->last_nodes = (Indexes){0};
  runtime->gpu->captures++;
  return cudaSuccess;
}

// Whether the stream has come to follow every node. A captured node depends only on earlier ones.
static bool has_joined_all(Runtime *runtime, const Timeline *stream, const Graph *graph) {
  bool *is_followed = NEW_ARRAY(&runtime->scratch, bool, graph->nodes.count);
  VEC_EACH (last, stream->last_nodes) is_followed[*last] = true;
  for (uint32_t i = graph->nodes.count; i--;) {
    if (!is_followed[i]) return false;
    VEC_EACH (earlier, graph->nodes.items[i].dependencies) is_followed[*earlier] = true;
  }
  return true;
}

cudaError_t cudaStreamEndCapture(Call *call) {
  Runtime *runtime = runtime_of(call);
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream) ?: answer(call, call->args[1], &(Pointer){0}, 8);
  if (error) return error;
  Capture *capture = stream->capture;
  if (!capture) return refuse(call, cudaErrorIllegalState, (Finding){.message = "the stream is not being captured"});
  if (capture->origin != stream)
    return spoil_capture(call, capture, cudaErrorStreamCaptureUnmatched, "the capture began in another stream",
                         "End it in that one.");
  runtime->gpu->captures--;
  VEC_EACH (each, runtime->gpu->timelines)
    if ((*each)->capture == capture) (*each)->capture = NULL;
  VEC_EACH (each, runtime->gpu->events)
    if ((*each)->capture == capture) (*each)->capture = NULL;
  if (capture->is_spoilt) return cudaErrorStreamCaptureInvalidated;
  if (!has_joined_all(runtime, stream, capture->graph))
    return spoil_capture(call, capture, cudaErrorStreamCaptureUnjoined,
                         "another stream has work in this capture that this stream does not wait for",
                         "Record an event in that stream after its work, and have this one wait for the event.");
  return answer(call, call->args[1], &capture->graph->handle, 8);
}
