// With this flag the default stream no longer waits for the others, though the legacy one still does.
// flags: --default-stream per-thread
__global__ void fill(int *x) { x[threadIdx.x] = 1; }
__global__ void twice(int *x) { x[threadIdx.x] *= 2; } // expect: race "in another stream"
__global__ void negate(int *x) { x[threadIdx.x] *= -1; }

int main() {
  int *a, *b;
  cudaStream_t stream;
  cudaMalloc(&a, 32 * sizeof(int)), cudaMalloc(&b, 32 * sizeof(int)), cudaStreamCreate(&stream);
  fill<<<1, 32, 0, stream>>>(a);
  twice<<<1, 32>>>(a);
  fill<<<1, 32, 0, stream>>>(b);
  negate<<<1, 32, 0, cudaStreamLegacy>>>(b);
  cudaFree(a), cudaFree(b);
}
