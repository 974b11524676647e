// Jumps in a kernel agree with those on the host, and with taking the steps one by one.
#define QUALIFIERS static __forceinline__ __host__ __device__ // or the toolkit's are for kernels only
#include <curand_kernel.h>

__host__ __device__ unsigned first_of(unsigned long long subsequence, unsigned long long offset) {
  curandState state;
  curand_init(7, subsequence, offset, &state);
  return curand(&state);
}

__global__ void jump(unsigned *firsts) {
  firsts[threadIdx.x] = first_of(threadIdx.x * 0x7000000000000001, 1000 + threadIdx.x / 2 * (1ULL << 63));
}

int main() {
  unsigned *firsts, stepped;
  cudaMallocManaged(&firsts, 3 * sizeof(unsigned));
  jump<<<1, 3>>>(firsts);
  cudaDeviceSynchronize();
  curandState state;
  curand_init(7, 0, 0, &state);
  for (int i = 0; i <= 1000; i++) stepped = curand(&state);
  printf("%d", firsts[0] == stepped);
  for (int i = 1; i < 3; i++) printf(" %d", firsts[i] == first_of(i * 0x7000000000000001ULL, 1000 + i / 2 * (1ULL << 63)));
  printf("\n");
  cudaFree(firsts);
}
