// On a GPU the flag would arrive in time, so this is refused, and is not called a race.
__global__ void await(volatile int *flag, int *saw) {
  long long start = clock64();
  while (!*flag && clock64() - start < 100000) continue; // expect: unsupported "later host code"
  *saw = 1;
}

int main() {
  int *flag, *saw;
  cudaMallocHost(&flag, sizeof(int)), cudaMalloc(&saw, sizeof(int));
  *flag = 0;
  await<<<1, 1>>>(flag, saw);
  *flag = 1;
  cudaDeviceSynchronize();
  cudaFree(saw), cudaFreeHost(flag);
}
