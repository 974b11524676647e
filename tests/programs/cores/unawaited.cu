// The host reads what a late block writes, so the race shows only if every core's footprint is kept.
#include <stdio.h>

__global__ void square(const int *places, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[places[i]] = i * i;
}

int main() {
  const int n = 64 * 32;
  int *places, *out;
  cudaMallocManaged(&places, n * sizeof(int)), cudaMallocManaged(&out, n * sizeof(int));
  for (int i = 0; i < n; i++) places[i] = i;
  for (int round = 0; round < 2; round++) square<<<n / 32, 32>>>(places, out);
  long sum = 0;
  for (int i = 0; i < n; i += 32) sum += out[i]; // expect: race
  printf("%ld\n", sum);
  cudaFree(places), cudaFree(out);
}
