// A warp works on halves in vectors, and the host one at a time. They must agree on every half, and around every tie,
// but for the bits of a NaN.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>
#include <string.h>

const int COUNT = 1 << 16, RESULTS = 7;

__host__ __device__ unsigned bits_of(float value) {
  unsigned bits;
  memcpy(&bits, &value, sizeof bits);
  return value == value ? bits : 0;
}

__host__ __device__ unsigned bits_of(__half value) { return __hisnan(value) ? 1 : __half_as_ushort(value); }

__host__ __device__ unsigned bits_of(__nv_bfloat16 value) { return __hisnan(value) ? 1 : __bfloat16_as_ushort(value); }

__host__ __device__ void work(unsigned i, unsigned *results) {
  __half a = __ushort_as_half(i), b = __ushort_as_half(i * 40503 >> 3);
  unsigned near_tie = i << 16 | (i * 2654435761u >> 28) << 12;
  near_tie += i / 7 % 3 - 1;
  float wide;
  memcpy(&wide, &near_tie, sizeof wide);
  results[0] = bits_of(__half2float(a));
  results[1] = bits_of(__bfloat162float(__ushort_as_bfloat16(i)));
  results[2] = bits_of(__float2half(wide));
  results[3] = bits_of(__float2bfloat16(wide));
  results[4] = bits_of(__hadd(a, b));
  results[5] = bits_of(__hsub(a, b));
  results[6] = bits_of(__hmul(a, b));
}

__global__ void work_all(unsigned *results) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  work(i, results + i * RESULTS);
}

int main() {
  unsigned *results, wanted[RESULTS], differing = 0;
  cudaMallocManaged(&results, COUNT * sizeof wanted);
  work_all<<<COUNT / 256, 256>>>(results);
  cudaDeviceSynchronize();
  for (int i = 0; i < COUNT; i++) {
    work(i, wanted);
    differing += memcmp(wanted, results + i * RESULTS, sizeof wanted) != 0;
  }
  printf("%u differ; 1 is %08x\n", differing, results[0x3c00 * RESULTS]);
  cudaFree(results);
}
