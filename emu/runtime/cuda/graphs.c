// Graphs, and host functions in streams.
//
// A graph keeps its nodes in the order in which they were captured, and is run as if they were queued in that order.
#include "runtime/cuda/gpu.h"

enum { GRAPH_HANDLES = 1 << 21 };

static Graph *new_graph(Runtime *runtime) {
  Graph *graph = NEW(runtime->arena, Graph);
  graph->handle = GRAPH_HANDLES + runtime->gpu->graphs.count;
  graph->alive = true;
  VEC_PUSH(runtime->arena, runtime->gpu->graphs, graph);
  return graph;
}

static cudaError_t find_graph(Call *call, uint32_t argument, Graph **graph) {
  uint64_t index = call->args[argument] - GRAPH_HANDLES;
  *graph = index < gpu_of(call)->graphs.count ? gpu_of(call)->graphs.items[index] : NULL;
  if (*graph && (*graph)->alive) return cudaSuccess;
  return refuse(call, cudaErrorInvalidValue,
                (Finding){.message = *graph ? "the graph has been destroyed" : "the graph has not been created"});
}

static Pointer node_handle(const Graph *graph, uint32_t index) { return graph->handle << 16 | index; }

cudaError_t cudaGraphCreate(Call *call) { return answer(call, call->args[0], &new_graph(runtime_of(call))->handle, 8); }

cudaError_t cudaGraphDestroy(Call *call) {
  Graph *graph;
  return find_graph(call, 0, &graph) ?: (graph->alive = false, cudaSuccess);
}

cudaError_t cudaGraphGetNodes(Call *call) {
  Graph *graph;
  cudaError_t error = find_graph(call, 0, &graph);
  if (error) return error;
  uint64_t count = call->args[1] ? MIN(graph->nodes.count, load(call, call->args[2], 8)) : graph->nodes.count;
  for (uint32_t i = 0; call->args[1] && i < count; i++) store(call, call->args[1] + 8ULL * i, node_handle(graph, i), 8);
  return answer(call, call->args[2], &count, 8);
}

// Nodes are only ever added, so an instance shares those that there are so far.
cudaError_t cudaGraphInstantiateWithFlags(Call *call) {
  Graph *graph;
  cudaError_t error = find_graph(call, 1, &graph);
  if (error) return error;
  Graph *instance = new_graph(runtime_of(call));
  instance->nodes = graph->nodes;
  instance->nodes.capacity = instance->nodes.count;
  return answer(call, call->args[0], &instance->handle, 8);
}

// ---- Capture

cudaError_t cudaStreamBeginCapture(Call *call) {
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  if (stream->index == TIMELINE_DEFAULT_STREAM)
    return refuse(call, cudaErrorStreamCaptureUnsupported,
                  (Finding){.message = "the default stream cannot be captured", .fix = "Use cudaStreamCreate."});
  if (stream->capture)
    return refuse(call, cudaErrorIllegalState, (Finding){.message = "the stream is being captured already"});
  stream->capture = new_graph(runtime_of(call));
  return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(Call *call) {
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  const Graph *graph = stream->capture;
  if (!graph) return refuse(call, cudaErrorIllegalState, (Finding){.message = "the stream is not being captured"});
  VEC_EACH (each, gpu_of(call)->timelines)
    if ((*each)->capture == graph) (*each)->capture = NULL;
  VEC_EACH (each, gpu_of(call)->events)
    if ((*each)->capture == graph) (*each)->capture = NULL;
  return answer(call, call->args[1], &graph->handle, 8);
}

// Gives a stream whose next piece of work becomes the graph's next node.
cudaError_t wg_capture_node(Call *call) {
  Gpu *gpu = gpu_of(call);
  Graph *graph;
  cudaError_t error = find_graph(call, 1, &graph);
  if (error) return error;
  if (!gpu->node_stream || !gpu->node_stream->alive) gpu->node_stream = new_stream(call, cudaStreamNonBlocking);
  if (!gpu->node_stream) return cudaErrorMemoryAllocation;
  gpu->node_stream->capture = graph;
  store(call, call->args[2], stream_handle(gpu->node_stream), 8);
  return answer(call, call->args[0], &(Pointer){node_handle(graph, graph->nodes.count)}, 8);
}

// ---- Host functions. One runs at once, with the host standing in for the stream until it returns.

static Callback begin_callback(Runtime *runtime, Timeline *stream, Callback callback) {
  Gpu *gpu = runtime->gpu;
  if (stream->capture) VEC_PUSH(runtime->arena, stream->capture->nodes, (Node){.callback = callback});
  if (stream->capture || gpu->fault) return (Callback){0};
  flush_device_output(runtime);
  queue_work(runtime, stream);
  Timeline *host = host_of(runtime), *before = &gpu->host_before_callback;
  before->clock.count = 0, before->ready_ns = 0;
  order_after(runtime, before, host);
  order_after(runtime, host, stream);
  gpu->callback_stream = stream;
  return callback;
}

uint64_t wg_end_callback(Call *call) {
  Runtime *runtime = runtime_of(call);
  Gpu *gpu = runtime->gpu;
  if (!gpu->callback_stream) return 0;
  queue_work(runtime, gpu->callback_stream);
  Timeline *host = host_of(runtime);
  host->clock.count = TIMELINE_HOST + 1, host->ready_ns = 0;
  order_after(runtime, host, &gpu->host_before_callback);
  gpu->callback_stream = NULL;
  return 0;
}

cudaError_t wg_queue_callback(Call *call) {
  Callback callback = {call->args[1], call->args[2]};
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  callback = begin_callback(runtime_of(call), stream, callback);
  return answer(call, call->args[3], &callback, sizeof callback);
}

// ---- Running a graph, one node for each call

cudaError_t wg_LaunchNode(Call *call) {
  Runtime *runtime = runtime_of(call);
  Graph *graph;
  Timeline *stream;
  cudaError_t error = find_graph(call, 0, &graph) ?: find_stream(call, call->args[1], &stream);
  if (error || call->args[2] >= graph->nodes.count) return error ?: cudaErrorNotReady;
  Node node = graph->nodes.items[call->args[2]];
  if (node.launch) return run_launch(runtime, stream, *node.launch), cudaSuccess;
  if (node.copy) return run_copy(call, stream, node.copy);
  Callback callback = begin_callback(runtime, stream, node.callback);
  return answer(call, call->args[3], &callback, sizeof callback);
}
