// A device function's variables end with it, though it may be inlined. Passing their addresses down is fine.
__device__ float *triple(float value) {
  float three[3] = {value, value, value};
  return three; // expect: warning
}

__device__ float *by_pointer(float value) {
  float one = value, *pointer = &one;
  return pointer;
}

__device__ __noinline__ void leak(float **out, int i) {
  float two[2] = {1, 2};
  *out = &two[i];
}

__device__ __noinline__ float *larger(float *a, float *b, int depth) {
  float own[2] = {*a, *b};
  return depth && *larger(&own[0], &own[1], depth - 1) > *a ? b : a;
}

__global__ void use(float *out) {
  float pair[2] = {out[0], out[1]}, *leaked;
  out[0] = *larger(&pair[0], &pair[1], 3);
  out[1] = triple(out[0])[1];   // expect: use-after-free "has returned"
  out[2] = *by_pointer(out[0]); // expect: use-after-free
  leak(&leaked, threadIdx.x);
  *leaked = 3; // expect: use-after-free
}

int main() {
  float *out;
  cudaMalloc(&out, 3 * sizeof(float));
  cudaMemset(out, 0, 3 * sizeof(float));
  use<<<1, 1>>>(out);
  cudaFree(out);
}
