// Atomics whose results are unused: each kind of integer total, and float sums, whose rounding shows their order.
#include <stdio.h>

__device__ unsigned long long weight;

__global__ void tally(const int *in, int *counts, int *least, unsigned *most, unsigned *all, unsigned *odd) {
  int value = in[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(&counts[value & 7], 1);
  atomicMin(least, value + 600);
  atomicMax(most, (unsigned)value & 0xfff);
  atomicAnd(all, (unsigned)value | 0x50);
  atomicXor(odd, (unsigned)value);
  atomicAdd(&weight, (unsigned long long)(value + 500) << 28);
}

__global__ void sum(const int *in, float *narrow, double *wide) {
  int value = in[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(&narrow[value & 1], 1000.0f / (value + 500.5f));
  if (threadIdx.x == 0) atomicAdd(wide, 1e9 / (value + 500.5));
}

int main() {
  const int blocks = 96, threads = 64;
  int *in, *counts, *least;
  unsigned *most, *all, *odd;
  float *narrow;
  double *wide;
  cudaMallocManaged(&in, blocks * threads * sizeof(int));
  cudaMallocManaged(&counts, 8 * sizeof(int));
  cudaMallocManaged(&least, 4), cudaMallocManaged(&most, 4), cudaMallocManaged(&all, 4), cudaMallocManaged(&odd, 4);
  cudaMallocManaged(&narrow, 8), cudaMallocManaged(&wide, 8);
  for (int i = 0; i < blocks * threads; i++) in[i] = i * 7919 % 997 - 500;
  for (int i = 0; i < 8; i++) counts[i] = i;
  *least = 5000, *most = *odd = 0, *all = ~0u, narrow[0] = narrow[1] = 0, *wide = 0;
  for (int round = 0; round < 3; round++) {
    tally<<<blocks, threads>>>(in, counts, least, most, all, odd);
    sum<<<blocks, threads>>>(in, narrow, wide);
  }
  unsigned long long total;
  cudaMemcpyFromSymbol(&total, weight, sizeof total);
  for (int i = 0; i < 8; i++) printf("%d ", counts[i]);
  printf("\n%d %x %x %x %llu\n%a %a %a\n", *least, *most, *all, *odd, total, narrow[0], narrow[1], *wide);
  cudaFree(in), cudaFree(counts), cudaFree(least), cudaFree(most), cudaFree(all), cudaFree(odd);
  cudaFree(narrow), cudaFree(wide);
}
