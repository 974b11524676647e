// On a GPU this ends, so it is no deadlock.
// exit: 137
__global__ void await(volatile int *flag) {
  while (!*flag) continue; // expect: unsupported "later host code"
}

int main() {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  *flag = 0;
  await<<<1, 32>>>(flag);
  *flag = 1;
  cudaDeviceSynchronize();
}
