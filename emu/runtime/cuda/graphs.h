// Graphs: work that is written down with the order that it needs, to be launched later.
#pragma once
#include "runtime/cuda/gpu.h"

typedef struct Node {
  VEC(Operation) operations; // one after another; an empty node has none
  Indexes dependencies;
} Node;

// A graph, or an instance of one.
typedef struct Graph {
  Pointer handle;
  Pointer original; // the graph whose handles name its nodes
  VEC(Node) nodes;
  uint32_t depth, child_nodes; // of its child graphs
  bool alive;
  Timeline done; // at the end of its last launch
} Graph;

Graph *new_graph(Runtime *runtime);
// A copy that later changes to the graph leave alone.
Graph *clone_graph(Runtime *runtime, const Graph *graph);
cudaError_t find_graph(Call *call, uint32_t argument, Graph **graph);
cudaError_t check_for_cycle(Call *call, const Graph *graph);
// The indexes of the nodes, each after those that it depends on. They last for the call. Fewer if there is a cycle.
Indexes nodes_in_order(Runtime *runtime, const Graph *graph);
