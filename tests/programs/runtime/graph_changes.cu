// Changing a graph or its instance, and the mistakes that spoil a capture.
#include <stdio.h>

__global__ void add(int *x, int amount) { *x += amount; }

int *x;
cudaStream_t stream, side;

void show(const char *what, cudaError_t error) { printf("%s: %s\n", what, cudaGetErrorName(error)); }

int run(cudaGraphExec_t instance) {
  *x = 0;
  cudaGraphLaunch(instance, stream), cudaStreamSynchronize(stream);
  return *x;
}

cudaGraph_t capture(int count, int amount) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < count; i++) add<<<1, 1, 0, stream>>>(x, amount);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

int main() {
  cudaMallocManaged(&x, sizeof(int));
  cudaStreamCreate(&stream), cudaStreamCreate(&side);
  cudaGraph_t graph = capture(2, 1);
  cudaGraphExec_t instance, later;
  cudaGraphInstantiate(&instance, graph, 0);

  cudaGraphNode_t nodes[2];
  size_t count = 2;
  cudaGraphGetNodes(graph, nodes, &count);
  int amount = 10;
  void *arguments[] = {&x, &amount};
  cudaKernelNodeParams kernel = {(void *)add, 1, 1, 0, arguments, NULL};
  cudaGraphExecKernelNodeSetParams(instance, nodes[0], &kernel);
  amount = 100;
  cudaGraphKernelNodeSetParams(nodes[1], &kernel);
  kernel.blockDim = 0;
  if (cudaGraphKernelNodeSetParams(nodes[0], &kernel) == cudaSuccess) puts("an empty block is accepted");
  cudaGraphInstantiate(&later, graph, 0);
  printf("%d\n", run(instance));
  printf("%d\n", run(later));

  cudaGraphExecUpdateResultInfo info;
  show("same shape", cudaGraphExecUpdate(instance, capture(2, 3), &info));
  show("other shape", cudaGraphExecUpdate(instance, capture(3, 4), &info));
  printf("%d %d\n", info.result == cudaGraphExecUpdateErrorTopologyChanged, run(instance));

  // Launches of one instance follow each other, even in two streams.
  cudaGraphLaunch(instance, stream), cudaGraphLaunch(instance, side), cudaStreamSynchronize(side);
  printf("%d\n", *x);
  cudaGetLastError();

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 1>>>(x, 1);
  show("default stream", cudaGetLastError());
  show("then", cudaStreamEndCapture(stream, &graph));

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  show("waiting", cudaDeviceSynchronize());
  show("then", cudaStreamEndCapture(stream, &graph));

  cudaEvent_t fork;
  cudaEventCreate(&fork);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(fork, stream), cudaStreamWaitEvent(side, fork);
  add<<<1, 1, 0, side>>>(x, 1);
  show("not joined", cudaStreamEndCapture(stream, &graph));
  cudaFree(x);
}
