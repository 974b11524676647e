#include <cstdio>

#define THREADS 4

__global__ void hello() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  printf("thread %d\n", i);
}

int main() {
  hello<<<2, THREADS>>>();
  cudaDeviceSynchronize();
}
