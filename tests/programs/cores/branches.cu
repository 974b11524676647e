// Branches on data, so that what is counted differs from block to block, and a float sum at each block's end.
#include <stdio.h>

__global__ void clip(float *values, float limit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (values[2 * i] > limit) values[2 * i] = values[2 * i + 1];
}

__global__ void add_firsts(const float *values, float *total) {
  if (threadIdx.x == 0) atomicAdd(total, values[blockIdx.x * blockDim.x]);
}

int main() {
  const int n = 80 * 128;
  static float values[2 * n];
  for (int i = 0; i < 2 * n; i++) values[i] = i * 7919 % 1009 / 7.0f;
  float *d_values, *d_total, total;
  cudaMalloc(&d_values, sizeof values), cudaMalloc(&d_total, sizeof total);
  cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemset(d_total, 0, sizeof total);
  for (int limit = 130; limit > 0; limit -= 40) {
    clip<<<n / 128, 128>>>(d_values, limit);
    add_firsts<<<n / 64, 128>>>(d_values, d_total);
  }
  cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost);
  printf("%a\n", total);
  cudaFree(d_values), cudaFree(d_total);
}
