// unrecorded: nvcc 13.0 does not work out the constant, and writes stubs for the two kernels that gcc refuses
// C++ that gcc takes, and so Warpglass does.
#include <cstdio>

constexpr float root = sqrtf(2.0f / 8) + pow(2, 3);
static_assert(root == 8.5f);

struct Point { int x, y; };
template <int Point::*Axis> __global__ void along(Point p) { printf("%d\n", p.*Axis); }

__device__ int table[2] = {5, 6};
template <int *Table> __global__ void look() { printf("%d\n", Table[1]); }

int main() {
  along<&Point::y><<<1, 1>>>({1, 2});
  look<table><<<1, 1>>>();
  cudaDeviceSynchronize();
}
