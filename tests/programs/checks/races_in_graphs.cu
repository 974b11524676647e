// A graph's nodes are ordered by their dependencies alone, whether those are captured or given by hand.
#include <stdio.h>

__global__ void fill(int *x, int value) { x[threadIdx.x] = value; }
__global__ void add(int *to, const int *from) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void twice(int *x) { x[threadIdx.x] *= 2; } // expect: race "on another branch of the graph"
__global__ void negate(int *x) { x[threadIdx.x] *= -1; } // expect: race "on another branch of the graph"

void launch(cudaGraph_t graph, cudaStream_t stream) {
  cudaGraphExec_t instance;
  cudaGraphInstantiate(&instance, graph, 0);
  for (int i = 0; i < 3; i++) cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(instance), cudaGraphDestroy(graph);
}

// Forks after the first kernel, and joins before the last.
void diamond(int *a, int *b, bool clashes, cudaStream_t stream, cudaStream_t side) {
  cudaEvent_t event;
  cudaGraph_t graph;
  cudaEventCreate(&event);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 32, 0, stream>>>(a, 1);
  cudaEventRecord(event, stream), cudaStreamWaitEvent(side, event);
  add<<<1, 32, 0, stream>>>(a, a);
  if (clashes) twice<<<1, 32, 0, side>>>(a);
  fill<<<1, 32, 0, side>>>(b, 5);
  cudaEventRecord(event, side), cudaStreamWaitEvent(stream, event);
  add<<<1, 32, 0, stream>>>(a, b);
  cudaStreamEndCapture(stream, &graph);
  launch(graph, stream);
}

// The node that must come second is added first, and both are inside a child graph.
void by_hand(int *a, bool clashes) {
  cudaGraph_t graph, child;
  cudaGraphNode_t first, second, node;
  void *arguments[] = {&a};
  cudaKernelNodeParams kernel = {(void *)negate, 1, 32, 0, arguments, NULL};
  cudaMemsetParams set = {a, 0, 7, sizeof(int), 32, 1};
  cudaGraphCreate(&graph, 0), cudaGraphCreate(&child, 0);
  if (clashes) cudaGraphAddMemsetNode(&first, child, NULL, 0, &set);
  cudaGraphAddKernelNode(&second, child, NULL, 0, &kernel);
  if (!clashes) cudaGraphAddMemsetNode(&first, child, NULL, 0, &set), cudaGraphAddDependencies(child, &first, &second, NULL, 1);
  cudaGraphAddChildGraphNode(&node, graph, NULL, 0, child);
  launch(graph, 0);
}

int main() {
  int *a, *b;
  cudaMallocManaged(&a, 32 * sizeof(int)), cudaMallocManaged(&b, 32 * sizeof(int));
  cudaStream_t stream, side;
  cudaStreamCreate(&stream), cudaStreamCreate(&side);
  diamond(a, b, false, stream, side);
  printf("%d\n", a[31]);
  by_hand(a, false);
  printf("%d\n", a[31]);
  diamond(a, b, true, stream, side);
  by_hand(a, true);
  cudaFree(a), cudaFree(b);
}
