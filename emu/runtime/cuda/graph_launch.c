// Launching a graph. Its nodes run one at a time, but those that do not depend on one another are queued on separate
// timelines, as if in separate streams. So they overlap on the clock, and the checks find the races between them.
#include "base/limits.h"
#include "runtime/cuda/graphs.h"

// Wider graphs put unrelated nodes on one timeline, since each one lengthens every clock.
enum { MOST_BRANCHES = 64 };

typedef struct GraphStep {
  const Operation *operation; // null where steps only meet
  uint32_t first_edge, end_edge;
  Timeline done;
} GraphStep;

// The graph as a list, with its children unfolded. The first step is the start and the last is the end.
typedef struct GraphLaunch {
  Graph *graph;
  Timeline *stream, *busy;
  VEC(GraphStep) steps; // those past `step_count` are spare, with their clocks
  Indexes edges;        // for each step, the earlier ones that it waits for
  uint32_t step_count, next;
  VEC(Timeline *) branches;
} GraphLaunch;

// ---- Unfolding

// It waits for the edges added since the step before.
static uint32_t add_step(Runtime *runtime, GraphLaunch *launch, const Operation *operation) {
  if (launch->step_count == launch->steps.count) VEC_PUSH(runtime->arena, launch->steps, (GraphStep){0});
  GraphStep *step = &launch->steps.items[launch->step_count];
  *step = (GraphStep){operation,
                      launch->step_count ? step[-1].end_edge : 0,
                      launch->edges.count,
                      {.clock = {step->done.clock.items, 0, step->done.clock.capacity}}};
  return launch->step_count++;
}

// Returns the step at which all of the graph is over. A child is older than its parent, so there are no cycles.
static uint32_t unfold(Runtime *runtime, GraphLaunch *launch, const Graph *graph, uint32_t start) {
  Indexes order = nodes_in_order(runtime, graph);
  uint32_t *ends = NEW_ARRAY(&runtime->scratch, uint32_t, graph->nodes.count);
  VEC_EACH (index, order) {
    const Node *node = &graph->nodes.items[*index];
    VEC_PUSH(runtime->arena, launch->edges, start);
    VEC_EACH (earlier, node->dependencies) VEC_PUSH(runtime->arena, launch->edges, ends[*earlier]);
    uint32_t last = add_step(runtime, launch, NULL);
    VEC_EACH (operation, node->operations) {
      if (!operation->child) VEC_PUSH(runtime->arena, launch->edges, last);
      last = operation->child ? unfold(runtime, launch, operation->child, last) : add_step(runtime, launch, operation);
    }
    ends[*index] = last;
  }
  VEC_PUSH(runtime->arena, launch->edges, start);
  VEC_EACH (index, order) VEC_PUSH(runtime->arena, launch->edges, ends[*index]);
  return add_step(runtime, launch, NULL);
}

static cudaError_t capture_child(Call *call, Timeline *stream, const Graph *graph) {
  Runtime *runtime = runtime_of(call);
  Graph *parent = stream->capture->graph, *child = clone_graph(runtime, graph);
  parent->depth = MAX(parent->depth, child->depth + 1);
  parent->child_nodes += child->nodes.count + child->child_nodes;
  if (parent->depth > LIMIT_GRAPH_DEPTH || parent->child_nodes > LIMIT_CHILD_NODES)
    report_limit(runtime, call->at.span,
                 say(runtime, "child graphs nest more than %d deep, or have more than %d nodes", LIMIT_GRAPH_DEPTH,
                     LIMIT_CHILD_NODES),
                 "Launch a smaller graph several times.");
  return check_for_cycle(call, child) ?: (capture_operation(runtime, stream, (Operation){.child = child}), cudaSuccess);
}

cudaError_t wg_begin_graph(Call *call) {
  Runtime *runtime = runtime_of(call);
  GraphLaunch *launch = runtime->gpu->graph_launch = runtime->gpu->graph_launch ?: NEW(runtime->arena, GraphLaunch);
  launch->step_count = launch->next = launch->edges.count = 0;
  launch->busy = NULL;
  cudaError_t error = find_graph(call, 0, &launch->graph) ?: find_stream(call, call->args[1], &launch->stream);
  if (error) return error;
  if (launch->stream->capture) return capture_child(call, launch->stream, launch->graph);
  unfold(runtime, launch, launch->graph, add_step(runtime, launch, NULL));
  // Launches of one instance never overlap.
  order_after(runtime, launch->stream, &launch->graph->done);
  queue_work(runtime, launch->stream);
  order_after(runtime, &launch->steps.items[0].done, launch->stream);
  return cudaSuccess;
}

// ---- Running

// One whose work so far the step must follow anyway.
static Timeline *timeline_for(Runtime *runtime, GraphLaunch *launch, const GraphStep *step) {
  if (has_seen_all_of(&step->done, launch->stream)) return launch->stream;
  VEC_EACH (branch, launch->branches)
    if (has_seen_all_of(&step->done, *branch)) return *branch;
  if (launch->branches.count == MOST_BRANCHES) return launch->branches.items[launch->next / 2 % MOST_BRANCHES];
  Timeline *branch = new_branch(runtime);
  VEC_PUSH(runtime->arena, launch->branches, branch);
  return branch;
}

static cudaError_t run_step(Call *call, GraphLaunch *launch, const GraphStep *step) {
  Runtime *runtime = runtime_of(call);
  const Operation *operation = step->operation;
  launch->busy = timeline_for(runtime, launch, step);
  order_after(runtime, launch->busy, &step->done);
  if (operation->launch) return run_launch(runtime, launch->busy, *operation->launch), cudaSuccess;
  if (operation->copy) return run_copy(call, launch->busy, operation->copy);
  Callback callback = begin_callback(runtime, launch->busy, operation->callback);
  return answer(call, call->args[0], &callback, sizeof callback);
}

// One operation for each call, since a kernel or a host function runs only once the call has returned.
cudaError_t wg_LaunchNode(Call *call) {
  Runtime *runtime = runtime_of(call);
  GraphLaunch *launch = runtime->gpu->graph_launch;
  if (!launch || !launch->step_count) return cudaErrorNotReady;
  GraphStep *steps = launch->steps.items;
  if (launch->busy) order_after(runtime, &steps[launch->next - 1].done, launch->busy);
  while (launch->next < launch->step_count) {
    GraphStep *step = &steps[launch->next++];
    for (uint32_t edge = step->first_edge; edge < step->end_edge; edge++)
      order_after(runtime, &step->done, &steps[launch->edges.items[edge]].done);
    if (step->operation) return run_step(call, launch, step);
  }
  order_after(runtime, launch->stream, &steps[launch->next - 1].done);
  queue_work(runtime, launch->stream);
  order_like(runtime, &launch->graph->done, launch->stream);
  launch->step_count = 0;
  return cudaErrorNotReady;
}

bool runtime_is_in_running_graph(const Machine *machine, Work work) {
  const GraphLaunch *launch = ((const Runtime *)machine->runtime)->gpu->graph_launch;
  for (uint32_t i = 0; launch && i < launch->step_count; i++)
    if (has_seen(&launch->steps.items[i].done, work)) return true;
  return false;
}
