// Questions about streams and the driver; pools; and the runtime in a kernel.
#include <cuda.h>
#include <libgen.h>

__device__ int pair[2] = {7, 8};
__global__ void show() { printf("%d %d\n", pair[0], pair[1]); }

__global__ void allocate() {
  int *number;
  if (cudaMalloc(&number, sizeof(int)) == cudaSuccess) printf("%d\n", *number = 5), cudaFree(number);
  cudaMemcpyAsync(pair + 1, pair, sizeof(int), cudaMemcpyDeviceToDevice), cudaMemsetAsync(pair, 0, sizeof(int));
  show<<<1, 1>>>();
}

int main() {
  cudaStream_t stream;
  unsigned flags;
  int priority, *memory;
  cudaStreamCaptureStatus status;
  cudaGraph_t graph, clone;
  cudaGraphExec_t instance;
  cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -2);
  cudaStreamGetFlags(stream, &flags), cudaStreamGetPriority(stream, &priority);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaStreamIsCapturing(stream, &status);
  allocate<<<1, 1, 0, stream>>>();
  cudaStreamEndCapture(stream, &graph), cudaGraphClone(&clone, graph), cudaGraphInstantiate(&instance, clone);
  printf("%u %d %d\n", flags, priority, status);
  cudaGraphLaunch(instance, stream), cudaStreamSynchronize(stream);

  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0), cudaMallocFromPoolAsync(&memory, 4, pool, stream), cudaFreeAsync(memory, stream);
  char name[7], path[] = "a/b/c/";
  CUdevice device;
  cuInit(0), cuDeviceGet(&device, 0), cuDeviceGetName(name, sizeof name, device);
  printf("%s %d %s", name, cuDeviceGet(&device, 1) == CUDA_ERROR_INVALID_DEVICE, basename(path));
  printf(" %s\n", dirname(path));
}
