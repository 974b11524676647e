// nvcc has no constraint by which an input shares an output's register: "+r" does that.
__global__ void twice(int *n) {
  asm("add.s32 %0, %0, %0;" : "=r"(*n) : "0"(3)); // expect: compile "not a constraint"
}
int main() {}
