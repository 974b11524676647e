// Two blocks race, in a launch that comes after input, output and a file. Only a second run can say how.
#include <stdio.h>

__global__ void scatter(const int *places, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[places[i]] = i; // expect: race
}

int main() {
  int blocks, first, second;
  scanf("%d", &blocks);
  printf("%d blocks\n", blocks);
  fprintf(stderr, "starting\n");
  FILE *log = fopen("log.txt", "a");
  fputs("once\n", log);
  fclose(log);
  int *places, *out;
  cudaMallocManaged(&places, blocks * 32 * sizeof(int)), cudaMallocManaged(&out, blocks * 32 * sizeof(int));
  for (int i = 0; i < blocks * 32; i++) places[i] = i;
  scatter<<<blocks, 32>>>(places, out);
  cudaDeviceSynchronize();
  scanf("%d %d", &first, &second);
  places[second] = first;
  scatter<<<blocks, 32>>>(places, out);
  cudaDeviceSynchronize();
  char text[32] = "";
  log = fopen("log.txt", "r");
  fread(text, 1, sizeof text - 1, log);
  fclose(log);
  printf("%d %s", out[first], text);
  cudaFree(places), cudaFree(out);
}
