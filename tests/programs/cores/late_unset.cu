// Late blocks copy unset values, which is no fault until the host uses one.
#include <stdio.h>

__global__ void pick(const int *even, const int *odd, const int *which, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = which[i] ? odd[i] : even[i];
}

int main() {
  const int n = 64 * 32;
  int *even, *odd, *which, *out;
  cudaMalloc(&even, n * sizeof(int)), cudaMalloc(&odd, n * sizeof(int));
  cudaMallocManaged(&which, n * sizeof(int)), cudaMallocManaged(&out, n * sizeof(int));
  cudaMemset(even, 0, n * sizeof(int));
  cudaMemset(out, 0, n * sizeof(int));
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < n; i++) which[i] = round && i / 32 >= 20;
    pick<<<n / 32, 32>>>(even, odd, which, out);
    cudaDeviceSynchronize();
    printf("%d\n", out[0]);
    if (out[1000] == 7) puts("seven"); // expect: uninitialized "first read here"
  }
  cudaFree(even), cudaFree(odd), cudaFree(which), cudaFree(out);
}
