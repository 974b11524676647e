// unrecorded: CUDA 13 takes only a cudaMemLocation here
// A prefetch that names its device by number, as courses from before CUDA 13 do.
#include <stdio.h>

int main() {
  int *managed;
  cudaMallocManaged(&managed, 8);
  int there = cudaMemPrefetchAsync(managed, 8, 0); // expect: warning "cudaMemLocation"
  int back = cudaMemPrefetchAsync(managed, 8, cudaCpuDeviceId);
  printf("%d %d\n", there, back);
  cudaFree(managed);
}
