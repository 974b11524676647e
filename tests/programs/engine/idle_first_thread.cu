// A plan counts every thread's value from thread 0's, which may be idle and hold anything.
#include <limits.h>
#include <stdio.h>

__global__ void compare(char *marks, long long far, int k) {
  int t = threadIdx.x;
  long long bound = t == 0 ? far : k;
  if (t > 0)
    if (bound < t) marks[t] = 1;
}

__global__ void address(char *marks, long long far) {
  int t = threadIdx.x;
  long long index = t == 0 ? far : t - 20;
  if (t > 0) marks[20 + index] += 2;
}

int main() {
  const long long fars[] = {LLONG_MIN, LLONG_MAX, INT_MIN, 0};
  char *marks;
  cudaMallocManaged(&marks, 64);
  for (long long far : fars) {
    cudaMemset(marks, 0, 64);
    compare<<<1, 64>>>(marks, far, 8);
    address<<<1, 64>>>(marks, far);
    cudaDeviceSynchronize();
    int sum = 0;
    for (int i = 0; i < 64; i++) sum += marks[i];
    printf("%d\n", sum);
  }
  cudaFree(marks);
}
