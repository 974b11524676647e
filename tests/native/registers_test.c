// The register estimate is near what ptxas 13.0 gave these kernels for sm_80, and obeys bounds exactly as it did.
#include "compile.h"
#include "ir/optimize.h"
#include "ir/registers.h"
#include <stdio.h>
#include <stdlib.h>

// Each trip keeps N sums and, once the addresses are shared with the stores, N pointers.
static const char kernel[] = "extern \"C\" __global__ void %s k(float *o, int n) {\n"
                             "  constexpr int N = %d;\n"
                             "  float a[N];\n"
                             "#pragma unroll\n"
                             "  for (int i = 0; i < N; i++) a[i] = o[i * n + threadIdx.x];\n"
                             "  for (int k = 0; k < n; k++)\n"
                             "#pragma unroll\n"
                             "    for (int i = 0; i < N; i++) a[i] = a[i] * a[(i + 1) %% N] + 1;\n"
                             "#pragma unroll\n"
                             "  for (int i = 0; i < N; i++) o[i * n + threadIdx.x] = a[i];\n"
                             "}\n";

typedef struct Case {
  const char *bounds;
  int sums, cap, ptxas, slack;
} Case;

static const Case cases[] = {
    {"", 40, 0, 126, 31},
    {"", 70, 0, 216, 54},
    {"", 100, 0, 255, 0},
    {"", 100, 40, 40, 0},
    {"", 100, 8, 24, 0},
    {"__launch_bounds__(1024)", 100, 40, 64, 0},
    {"__launch_bounds__(256, 6)", 100, 0, 40, 0},
    {"__launch_bounds__(96, 7)", 100, 0, 80, 0},
    {"__launch_bounds__(1024, 4)", 100, 0, 64, 0},
};

static int estimate(Arena *arena, const Case *test) {
  IrModule *module = compile_source(arena, arena_format(arena, kernel, test->bounds, test->sums));
  ir_optimize(module, (IrOptions){0});
  return (int)ir_estimate_registers(ir_linked_symbol(module, SIDE_DEVICE, "k")->function, (uint32_t)test->cap);
}

int main(void) {
  int failures = 0;
  for (const Case *test = cases; test < cases + COUNT_OF(cases); test++) {
    Arena arena = {0};
    int found = estimate(&arena, test);
    if (abs(found - test->ptxas) > test->slack || (int)ir_fewest_registers((uint32_t)found) > test->ptxas)
      failures += printf("%d sums, cap %d %s: %d, but ptxas has %d\n", test->sums, test->cap, test->bounds, found,
                         test->ptxas) > 0;
    arena_release(&arena);
  }
  return failures != 0;
}
