__global__ void probe(char *marks, unsigned n, int tries) {
  unsigned slot = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 0; i < tries; i++, slot += 0x40000001)
    if (slot < n) marks[slot] += i + 1; // expect: race
}

int main() {
  char *marks;
  cudaMalloc(&marks, 2048);
  cudaMemset(marks, 0, 2048);
  probe<<<32, 64>>>(marks, 2048, 5);
  cudaFree(marks);
}
