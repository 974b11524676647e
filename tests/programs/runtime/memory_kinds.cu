// Symbols, managed, mapped, registered, pitched and 3-D memory.
#include <stdio.h>

__constant__ int offsets[2];
__device__ int total;
__managed__ int visits;

__global__ void add(int *values) {
  values[threadIdx.x] += offsets[1];
  atomicAdd(&total, values[threadIdx.x]);
  atomicAdd(&visits, 1);
}
__global__ void number(cudaPitchedPtr volume) {
  char *row = (char *)volume.ptr + (blockIdx.x * volume.ysize + threadIdx.y) * volume.pitch;
  ((int *)row)[threadIdx.x] = 100 * blockIdx.x + 10 * threadIdx.y + threadIdx.x;
}

int main() {
  int ten = 10, sum, *managed, *mapped, *alias, *address, *plain = (int *)calloc(2, sizeof(int));
  cudaMemcpyToSymbol(offsets, &ten, sizeof ten, sizeof(int));
  cudaMallocManaged(&managed, 8);
  cudaHostAlloc(&mapped, 8, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&alias, mapped, 0);
  cudaHostRegister(plain, 8, cudaHostRegisterDefault);
  for (int i = 0; i < 2; i++) managed[i] = 1 + i, mapped[i] = 3 + i;
#if CUDART_VERSION >= 13000
  cudaMemPrefetchAsync(managed, 8, {cudaMemLocationTypeDevice, 0}, 0);
#endif
  add<<<1, 2>>>(managed), add<<<1, 2>>>(alias), add<<<1, 2>>>(plain);
  cudaGetSymbolAddress((void **)&address, total);
  cudaMemcpy(&sum, address, sizeof sum, cudaMemcpyDeviceToHost);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, managed);
  printf("%d %d %d %d %d %d\n", managed[1], mapped[1], plain[1], sum, visits, attributes.type);
  cudaHostUnregister(plain), free(plain), cudaFreeHost(mapped), cudaFree(managed);

  int cube[2][3][4], corner[2][2];
  cudaMemcpy3DParms copy = {0};
  copy.extent = make_cudaExtent(sizeof cube[0][0], 3, 2);
  cudaMalloc3D(&copy.srcPtr, copy.extent);
  number<<<2, dim3(4, 3)>>>(copy.srcPtr);
  copy.dstPtr = make_cudaPitchedPtr(cube, sizeof cube[0][0], 4, 3);
  copy.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&copy);
  cudaMemcpy2D(corner, 8, (int *)copy.srcPtr.ptr + 1, copy.srcPtr.pitch, 8, 2, cudaMemcpyDeviceToHost);
  size_t available, all;
  cudaMemGetInfo(&available, &all);
  printf("%zu %d %d %zu\n", copy.srcPtr.pitch, cube[1][2][3], corner[1][1], all - available);
  cudaFree(copy.srcPtr.ptr);
}
