// Kernels and device variables get nvcc's link names.
#include "compile.h"
#include <stdio.h>
#include <string.h>

// The names are those in the PTX of nvcc 13.0.
static const struct {
  const char *source, *name;
} names[] = {
    {"__global__ void st(float *, const float *, const float *__restrict__, volatile int *) {}", "_Z2stPfPKfS1_PVi"},
    {"extern \"C\" __global__ void ck() { __shared__ int q[4]; q[0] = 1; }", "_ZZ2ckE1q"},
    {"namespace ns { __device__ int v; }", "_ZN2ns1vE"},
    {"template <class T> __device__ T tv; __global__ void k() { tv<int> = 1; }", "_Z2tvIiE"},
    {"template <class... T> __global__ void pk(T...) {} int main() { pk<<<1, 1>>>(1, 2.f); }", "_Z2pkIJifEEvDpT_"},
    {"template <class F> __global__ void fk(F) {} int main() { fk<<<1, 1>>>([] __device__(int) {}); }",
     "_Z2fkIZ4mainEUliE_EvT_"},
    {"template <class F> __global__ void fk(F) {} int main() { fk<<<1, 1>>>([] __device__(float) {});"
     "fk<<<1, 1>>>([] __device__(int) {}); fk<<<1, 1>>>([] __device__(int) {}); }",
     "_Z2fkIZ4mainEUliE_EvT_"},
    {"namespace ns { struct P {}; template <class T, int N> struct A {}; enum E {}; }"
     "template <class T, int N, bool B, unsigned U> __global__ void tk(T *, const T *, ns::A<T, N>, ns::A<int, 2>, "
     "ns::P *, ns::E) {}"
     "auto k = tk<float, 4, true, 7>;",
     "_Z2tkIfLi4ELb1ELj7EEvPT_PKS0_N2ns1AIS0_XT0_EEENS5_IiLi2EEEPNS4_1PENS4_1EE"},
    {"typedef struct { int a; } A; typedef struct { float b; } B; typedef enum { X } E1; typedef enum { Y } E2;"
     "__global__ void k(A, B, E2) {}",
     "_Z1k1A1B2E2"},
    {"typedef struct { int a; } TS; __device__ int ff(int) { return 1; } template <int (*F)(int)>"
     "__global__ void fpk(float4, dim3, TS, int (*)[4], void (*)(int), size_t, char, signed char) {} auto k = fpk<ff>;",
     "_Z3fpkIXadL_Z2ffiEEEv6float44dim32TSPA4_iPFviEmca"},
};

static bool has_symbol(const char *source, const char *name) {
  Arena arena = {0};
  const IrModule *module = compile_source(&arena, source);
  bool found = false;
  VEC_EACH (symbol, module->symbols) found |= !strcmp((*symbol)->link_name, name);
  if (!found) printf("%s\n  has no %s\n", source, name);
  arena_release(&arena);
  return found;
}

int main(void) {
  bool passed = true;
  for (size_t i = 0; i < COUNT_OF(names); i++) passed &= has_symbol(names[i].source, names[i].name);
  return !passed;
}
