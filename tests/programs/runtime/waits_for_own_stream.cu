// The second kernel starts only when the first has ended.
// exit: 137
__global__ void await(volatile int *flag) {
  while (!*flag) continue; // expect: deadlock
}
__global__ void signal(volatile int *flag) { *flag = 1; }

int main() {
  int *flag;
  cudaStream_t first, second;
  cudaStreamCreate(&first), cudaStreamCreate(&second);
  cudaMalloc(&flag, sizeof(int)), cudaMemset(flag, 0, sizeof(int));
  await<<<1, 32, 0, first>>>(flag);
  signal<<<1, 1, 0, first>>>(flag);
  cudaStreamSynchronize(second), cudaStreamSynchronize(first);
}
