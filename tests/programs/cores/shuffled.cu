// Stores that only the shadows can show to be apart, through local arrays, a call, and shared atomics.
#include <stdio.h>

__device__ __noinline__ int digits(int value) {
  int seen[10] = {0}, distinct = 0;
  for (; value; value /= 10) distinct += !seen[value % 10]++;
  return distinct;
}

__global__ void scatter(const int *places, int *out) {
  __shared__ int tickets;
  if (threadIdx.x == 0) tickets = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[places[i]] += digits(i) + atomicAdd(&tickets, 1);
}

int main() {
  const int n = 64 * 128;
  static int places[n], out[n];
  for (int i = 0; i < n; i++) places[i] = i * 4099 % n;
  int *d_places, *d_out;
  cudaMalloc(&d_places, sizeof places), cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_places, places, sizeof places, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  for (int round = 0; round < 3; round++) scatter<<<n / 128, 128>>>(d_places, d_out);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int i = 0; i < n; i++) hash = hash * 31 + out[i];
  printf("%u\n", hash);
  cudaFree(d_places), cudaFree(d_out);
}
