// Each thread reads what another has written, and nothing
// makes it wait. Put __syncthreads() between the two lines.
#include <cstdio>

__global__ void reverse(int *numbers) {
  __shared__ int copy[64];
  int t = threadIdx.x;
  copy[t] = numbers[t];
  numbers[t] = copy[63 - t];
}

int main() {
  int *numbers;
  cudaMallocManaged(&numbers, 64 * sizeof(int));
  for (int i = 0; i < 64; i++)
    numbers[i] = i;
  reverse<<<1, 64>>>(numbers);
  cudaDeviceSynchronize();
  printf("numbers[31] = %d\n", numbers[31]);
  cudaFree(numbers);
}
