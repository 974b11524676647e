// Making graphs, changing them, and instantiating them.
#include "runtime/cuda/graphs.h"

enum { GRAPH_HANDLES = 1 << 21 };

Graph *new_graph(Runtime *runtime) {
  Graph *graph = NEW(runtime->arena, Graph);
  graph->original = graph->handle = GRAPH_HANDLES + runtime->gpu->graphs.count;
  graph->alive = true;
  VEC_PUSH(runtime->arena, runtime->gpu->graphs, graph);
  return graph;
}

// A node's lists are only ever added to or replaced, so the copies share them.
static void copy_nodes(Runtime *runtime, Graph *to, const Graph *from) {
  to->nodes.count = 0, to->depth = from->depth, to->child_nodes = from->child_nodes;
  VEC_EACH (node, from->nodes) {
    node->operations.capacity = node->operations.count;
    node->dependencies.capacity = node->dependencies.count;
    VEC_PUSH(runtime->arena, to->nodes, *node);
  }
}

Graph *clone_graph(Runtime *runtime, const Graph *graph) {
  Graph *clone = new_graph(runtime);
  copy_nodes(runtime, clone, graph);
  return clone;
}

static Graph *graph_at(const Call *call, Pointer handle) {
  return handle - GRAPH_HANDLES < gpu_of(call)->graphs.count ? gpu_of(call)->graphs.items[handle - GRAPH_HANDLES]
                                                             : NULL;
}

cudaError_t find_graph(Call *call, uint32_t argument, Graph **graph) {
  *graph = graph_at(call, call->args[argument]);
  if (*graph && (*graph)->alive) return cudaSuccess;
  return refuse_value(call, *graph ? "the graph has been destroyed" : "the graph has not been created");
}

cudaError_t cudaGraphCreate(Call *call) { return answer(call, call->args[0], &new_graph(runtime_of(call))->handle, 8); }

cudaError_t cudaGraphClone(Call *call) {
  Graph *graph;
  return find_graph(call, 1, &graph) ?: answer(call, call->args[0], &clone_graph(runtime_of(call), graph)->handle, 8);
}

cudaError_t cudaGraphDestroy(Call *call) {
  Graph *graph;
  return find_graph(call, 0, &graph) ?: (graph->alive = false, cudaSuccess);
}

// ---- Nodes

static Pointer node_handle(const Graph *graph, uint32_t index) { return graph->original << 32 | index; }

static cudaError_t check_node(Call *call, const Graph *graph, Pointer node) {
  if (graph && node - node_handle(graph, 0) < graph->nodes.count) return cudaSuccess;
  return refuse_value(call, "a node that it is given is not one of this graph's");
}

cudaError_t cudaGraphGetNodes(Call *call) {
  Graph *graph;
  cudaError_t error = find_graph(call, 0, &graph);
  if (error) return error;
  uint64_t count = call->args[1] ? MIN(graph->nodes.count, load(call, call->args[2], 8)) : graph->nodes.count;
  for (uint32_t i = 0; call->args[1] && i < count; i++) store(call, call->args[1] + 8ULL * i, node_handle(graph, i), 8);
  return answer(call, call->args[2], &count, 8);
}

static cudaError_t add_dependency(Call *call, const Graph *graph, Node *node, Pointer on) {
  cudaError_t error = check_node(call, graph, on);
  if (!error) VEC_PUSH(runtime_of(call)->arena, node->dependencies, (uint32_t)on);
  return error;
}

cudaError_t cudaGraphAddEmptyNode(Call *call) {
  Graph *graph;
  Node node = {0};
  cudaError_t error = find_graph(call, 1, &graph);
  for (uint64_t i = 0; !error && i < call->args[3]; i++)
    error = add_dependency(call, graph, &node, load(call, call->args[2] + 8 * i, 8));
  if (error) return error;
  VEC_PUSH(runtime_of(call)->arena, graph->nodes, node);
  return answer(call, call->args[0], &(Pointer){node_handle(graph, graph->nodes.count - 1)}, 8);
}

cudaError_t wg_add_edge(Call *call) {
  Graph *graph;
  return find_graph(call, 0, &graph) ?: check_node(call, graph, call->args[2]) ?: add_dependency(call, graph, &graph->nodes.items[(uint32_t)call->args[2]], call->args[1]);
}

// Gives a stream whose work, once there is any, replaces the node's: in an instance, if one is given.
cudaError_t wg_fill_node(Call *call) {
  Gpu *gpu = gpu_of(call);
  Graph *graph = graph_at(call, call->args[1] >> 32);
  cudaError_t error =
      (call->args[0] ? find_graph(call, 0, &graph) : cudaSuccess) ?: check_node(call, graph, call->args[1]);
  if (error) return error;
  if (!gpu->node_stream || !gpu->node_stream->alive) gpu->node_stream = new_stream(call, cudaStreamNonBlocking);
  if (!gpu->node_stream) return cudaErrorMemoryAllocation;
  gpu->node_stream->capture = &gpu->filling;
  gpu->filling = (Capture){graph, .node = &graph->nodes.items[(uint32_t)call->args[1]]};
  return answer(call, call->args[2], &(Pointer){stream_handle(gpu->node_stream)}, 8);
}

// ---- Instances

Indexes nodes_in_order(Runtime *runtime, const Graph *graph) {
  Arena *arena = &runtime->scratch;
  Indexes order = {0}, *followers = NEW_ARRAY(arena, Indexes, graph->nodes.count);
  uint32_t *waits = NEW_ARRAY(arena, uint32_t, graph->nodes.count);
  for (uint32_t i = 0; i < graph->nodes.count; i++) {
    VEC_EACH (earlier, graph->nodes.items[i].dependencies) VEC_PUSH(arena, followers[*earlier], i);
    if (!(waits[i] = graph->nodes.items[i].dependencies.count)) VEC_PUSH(arena, order, i);
  }
  for (uint32_t next = 0; next < order.count; next++) {
    Indexes later = followers[order.items[next]];
    VEC_EACH (node, later)
      if (!--waits[*node]) VEC_PUSH(arena, order, *node);
  }
  return order;
}

cudaError_t check_for_cycle(Call *call, const Graph *graph) {
  if (nodes_in_order(runtime_of(call), graph).count == graph->nodes.count) return cudaSuccess;
  return refuse_value(call, "the graph's dependencies form a cycle");
}

cudaError_t cudaGraphInstantiateWithFlags(Call *call) {
  Graph *graph;
  cudaError_t error = find_graph(call, 1, &graph) ?: check_for_cycle(call, graph);
  if (error) return error;
  Graph *instance = clone_graph(runtime_of(call), graph);
  instance->original = graph->handle;
  return answer(call, call->args[0], &instance->handle, 8);
}

static bool have_one_shape(const Graph *one, const Graph *other) {
  if (one->nodes.count != other->nodes.count) return false;
  for (uint32_t i = 0; i < one->nodes.count; i++) {
    Indexes a = one->nodes.items[i].dependencies, b = other->nodes.items[i].dependencies;
    if (a.count != b.count || (a.count && memcmp(a.items, b.items, a.count * sizeof *a.items) != 0)) return false;
  }
  return true;
}

cudaError_t wg_update_graph(Call *call) {
  Graph *instance, *graph;
  cudaError_t error = find_graph(call, 0, &instance) ?: find_graph(call, 1, &graph);
  if (error || instance == graph) return error;
  // With no finding, since a program is meant to try this, and to instantiate afresh if it fails.
  if (!have_one_shape(instance, graph)) return cudaErrorGraphExecUpdateFailure;
  copy_nodes(runtime_of(call), instance, graph);
  return cudaSuccess;
}
