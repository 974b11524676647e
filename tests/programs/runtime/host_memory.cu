// Parts of an array are pinned separately, and a copy from the host to the host is over when its call returns.
#include <stdio.h>

char pages[2][4096];

int main() {
  printf("%d", cudaHostRegister(pages[0], 4096, 0));
  printf(" %d", cudaHostRegister(pages[1], 4096, 0));
  printf(" %d", cudaHostRegister(pages[1], 4096, 0));
  printf(" %d", cudaHostUnregister(pages[0]));
  printf(" %d\n", cudaHostUnregister(pages[1]));
  cudaGetLastError();

  int *pinned;
  cudaMallocHost(&pinned, 2 * sizeof(int));
  pinned[0] = 7;
  cudaMemcpyAsync(pinned + 1, pinned, sizeof(int), cudaMemcpyHostToHost);
  printf("%d\n", pinned[1]);
  cudaFreeHost(pinned);
}
