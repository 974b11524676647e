// Questions about streams and the driver; pools; and cudaMalloc in a kernel.
#include <cuda.h>
#include <libgen.h>

__global__ void allocate() {
  int *number;
  if (cudaMalloc(&number, sizeof(int)) == cudaSuccess) printf("%d\n", *number = 5), cudaFree(number);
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
