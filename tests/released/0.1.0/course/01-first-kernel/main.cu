#include <cstdlib>
#include <warpglass.h>

__global__ void scale(float *values, int n, float factor);

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  float *values;
  cudaMallocManaged(&values, n * sizeof(float));
  for (int i = 0; i < n; i++)
    values[i] = i + 1;

  scale<<<(n + 127) / 128, 128>>>(values, n, 2.5f);
  cudaDeviceSynchronize();
  warpglassCompare("values", values, n);
  cudaFree(values);
}
