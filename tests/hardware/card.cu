// Names the GPU and the software that a recording comes from.
#include <cstdio>

int main() {
  cudaDeviceProp card;
  int driver, runtime;
  cudaError_t error = cudaGetDeviceProperties(&card, 0);
  if (error != cudaSuccess) return fprintf(stderr, "no GPU: %s\n", cudaGetErrorString(error)), 1;
  cudaDriverGetVersion(&driver);
  cudaRuntimeGetVersion(&runtime);
  printf("card: %s\ncapability: %d.%d\ndriver API: %d\nruntime API: %d\n", card.name, card.major, card.minor, driver,
         runtime);
}
