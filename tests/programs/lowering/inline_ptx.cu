// Operands of each constraint go into an asm statement and come back.
struct Halves { short low, high; };

__global__ void kernel(int *cell) {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  Halves halves;
  asm("mov.b32 {%0, %1}, %2;" : "=h"(halves.low), "=h"(halves.high) : "r"(0xfffe0003 + lane));
  float sum = 1;
  asm("fma.rn.f32 %0, %1, %1, %0;" : "+f"(sum) : "f"(3.0f));
  double twice = 1.25;
  asm("add.f64 %0, %0, %0;" : "+d"(twice));
  asm volatile("{ .reg .s32 t; add.s32 t, %1, %2; st.s32 [%0], t; }" ::"l"(cell + lane), "r"(lane), "n"(-7) : "memory");
  printf("%d %d %g %g %d\n", halves.low, halves.high, sum, twice, cell[lane]);
}

int main() {
  int *cells;
  cudaMalloc(&cells, 2 * sizeof(int));
  kernel<<<1, 2>>>(cells);
  cudaFree(cells);
  cudaDeviceSynchronize();
}
