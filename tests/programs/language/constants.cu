// flags: --expt-relaxed-constexpr
// What is worked out while compiling.
#include <cstdio>

constexpr int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
constexpr unsigned bits(unsigned n) {
  unsigned count = 0;
  for (; n; n >>= 1) {
    if (!(n & 1)) continue;
    ++count;
  }
  return count;
}
constexpr int days(int month) {
  switch (month) {
  case 2: return 28;
  case 4:
  case 6: break;
  default: return 31;
  }
  return 30;
}
constexpr size_t length(const char *text) { const char *end = text; while (*end) end++; return end - text; }
struct Size {
  int width, height;
  constexpr Size(int w = 0, int h = 0) : width(w), height(h) {}
  constexpr int area() const { return width * height; }
  constexpr Size doubled() const { return Size(2 * width, 2 * height); }
};
struct Squares { int values[8]; constexpr Squares() : values() { for (int i = 0; i < 8; i++) values[i] = i * i; } };
constexpr void swap(int &a, int &b) { int t = a; a = b; b = t; }
constexpr int swapped() { int a = 1, b = 2; swap(a, b); return 10 * a + b; }
struct Limits { static constexpr float scale = 1.5f; static const int count = 3; static constexpr int primes[] = {2, 3, 5}; };

constexpr Size tile{4, 8};
constexpr Squares squares;
const int rows = 1 << 3, columns = rows / 3 + sizeof(long);
static_assert(gcd(12, 18) == 6 && bits(0xf0f0) == 8 && days(2) + days(6) + days(1) == 89, "functions");
static_assert(length("warp") == 4 && tile.doubled().area() == 128 && squares.values[7] == 49 && swapped() == 21);
static_assert(-1 > 0u && -1L < 0u && (char)200 < 0 && 7 / -2 == -3 && (-8 >> 1) == -4 && (unsigned char)260 == 4);
static_assert((int)(Limits::scale * 3) == 4 && Limits::primes[Limits::count - 1] == 5 && 0.1f + 0.2f == 0.3f);
static_assert([](int x) { return x + 1; }(1) == 2);

int storage[columns];
int *middle = &storage[rows / 2], *const ends[] = {storage, storage + columns};
struct { const char *name; float weights[3]; } model = {"linear", 1, 2};
int sparse[1 << 20] = {1};

__constant__ Size device_tile(2, 3);
__device__ float ramp[] = {0.5f, 1.0f / 3, Limits::scale};
__global__ void read(float *out) {
  __shared__ float cache[tile.area() / gcd(8, 12)];
  out[0] = sizeof cache + device_tile.area() + ramp[2] + rows;
}

int main() {
  printf("%td %td %s %g %g %d\n", middle - storage, ends[1] - ends[0], model.name, model.weights[1], model.weights[2], sparse[0] + sparse[99999]);
  float *out;
  cudaMallocManaged(&out, sizeof *out);
  read<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g\n", *out);
  cudaFree(out);
}
