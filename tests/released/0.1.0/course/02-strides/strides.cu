#include <cstdio>
#define STRIDE 1
__global__ void gather(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x * STRIDE];
}
int main(int argc, char **argv) {
  float *in, *out;
  cudaMallocManaged(&in, 64 * STRIDE * sizeof(float));
  cudaMallocManaged(&out, 64 * sizeof(float));
  for (int i = 0; i < 64 * STRIDE; i++) in[i] = i;
  gather<<<1, 64>>>(in, out);
  cudaDeviceSynchronize();
  printf("last = %g with %d arguments\n", out[63], argc - 1);
  cudaDeviceReset();
}
