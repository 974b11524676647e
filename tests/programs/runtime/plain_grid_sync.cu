// A grid's barrier needs a cooperative launch.
#include <cooperative_groups.h>
#include <stdio.h>

__global__ void meet() {
  cooperative_groups::this_grid().sync(); // expect: launch "cooperative launch"
}

int main() {
  cudaLaunchCooperativeKernel((void *)meet, 2, 32, nullptr);
  printf("%d\n", cudaDeviceSynchronize());
  meet<<<2, 32>>>();
  printf("%d\n", cudaDeviceSynchronize());
}
