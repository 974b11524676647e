// Benchmarks hide values from the host's optimizer with an empty asm, whose operands still count.
#include <cstdio>

int calls;
int work() { return ++calls; }

int main() {
  int copy, kept = 5;
  asm volatile("" : : "r"(work()) : "memory");
  asm volatile("" : "+r"(kept));
  asm("" : "=r"(copy) : "0"(7));
  printf("%d %d %d\n", calls, kept, copy);
}
