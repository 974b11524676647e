// A warp's work space serves twice with no barrier, and a step of 0 repeats an element.
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <stdio.h>

__global__ void sum_twice(float *sums) {
  __shared__ cub::WarpReduce<float>::TempStorage storage;
  for (int i = 0; i < 2; i++) {
    float sum = cub::WarpReduce<float>(storage).Sum(i + 1);
    if (threadIdx.x == 0) sums[i] = sum;
  }
}

int main() {
  float *sums, dot;
  cudaMalloc(&sums, 2 * sizeof(float));
  sum_twice<<<1, 32>>>(sums);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSdot(handle, 2, sums, 1, sums, 0, &dot);
  printf("%g\n", dot);
  cublasDestroy(handle), cudaFree(sums);
}
