// Long enough to be spread unasked.
#include <stdio.h>
__global__ void steps(unsigned *total) {
  unsigned count = 0;
  for (unsigned n = blockIdx.x * blockDim.x + threadIdx.x + 1; n > 1; n = n % 2 ? 3 * n + 1 : n / 2) count++;
  atomicAdd(total, count);
}
int main() {
  unsigned *total;
  cudaMallocManaged(&total, 4);
  *total = 0;
  for (int round = 0; round < 4; round++) steps<<<512, 128>>>(total);
  cudaDeviceSynchronize();
  printf("total %u\n", *total);
  cudaFree(total);
}
