// An atomic of block scope is safe on what only its block touches.
#include <stdio.h>

__global__ void own_slot(int *sums) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd_block(&count, 1);
  atomicAdd_block(&sums[blockIdx.x], 1);
  atomicAdd(&sums[blockIdx.x], 1);
  atomicAdd_system(&sums[4], 1);
}

__global__ void one_total(int *sums) {
  atomicAdd_block(&sums[0], 1); // expect: race "atomic only within one block"
}

__global__ void mixed(int *sums) {
  if (blockIdx.x == 0)
    atomicMax_block(&sums[1], 7);
  else
    atomicAdd(&sums[1], 1); // expect: race "atomic only within one block"
}

int main() {
  int *sums;
  cudaMallocManaged(&sums, 5 * sizeof(int));
  cudaMemset(sums, 0, 5 * sizeof(int));
  own_slot<<<4, 512>>>(sums);
  one_total<<<1, 512>>>(sums);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", sums[0], sums[3], sums[4]);
  one_total<<<4, 512>>>(sums);
  mixed<<<2, 64>>>(sums);
  cudaFree(sums);
}
