// Every operator of __int128 on edge values and random ones, as a checksum, on both sides.
#include <cstdint>
#include <cstdio>

typedef unsigned __int128 u128;
static_assert(sizeof(u128) == 16 && alignof(__int128_t) == 16 && (u128(1) << 100) / 3 % 1000 == 125, "");

struct Sum {
  uint64_t value = 0;
  __host__ __device__ void operator()(u128 x) { value = (value * 31 + uint64_t(x)) * 31 + uint64_t(x >> 64); }
};

template <class T> __host__ __device__ void mix(Sum &sum, T a, T b, int n) {
  sum(u128(a) + b), sum(u128(a) - b), sum(u128(a) * b), sum(a & b), sum(a | b), sum(a ^ b), sum(~a), sum(-u128(a));
  sum(a < b), sum(a <= b), sum(a > n), sum(-1 >= a), sum(a == b), sum(a != 0), sum(!a), sum(a && b);
  sum(u128(a) << n), sum(a >> n), sum(n & 1 ? a : -1), sum(short(a)), sum(bool(a)), sum(a / 7u), sum(a % -10);
  if (b && b != -1) sum(a / b), sum(a % b);
  sum(T(double(a) / 2)), sum(T(float(a >> 1))), sum(a * 0.5 > 1e30);
  u128 c = a;
  long small = n;
  c *= 3, c >>= 2, c ^= b, c %= u128(b) | 1, sum(c++), sum(--c), sum(small += a >> 100);
}

__host__ __device__ uint64_t checksum() {
  Sum sum;
  u128 values[24] = {0, 1, 10, UINT64_MAX, u128(1) << 64, u128(1) << 127, ~u128(0), (u128(1) << 90) + (1ull << 37) + 1};
  for (int i = 8; i < 24; i++) values[i] = (values[i - 1] * 0x9e3779b97f4a7c15 + 12345) >> (i * i % 90);
  int n = 0;
  for (u128 a : values)
    for (u128 b : values) mix<u128>(sum, a, b, n), mix<signed __int128>(sum, a, b, n), n = (n + 1) % 128;
  return sum.value;
}

__host__ __device__ uint64_t multiply_mod(uint64_t a, uint64_t b, uint64_t m) { return (__uint128_t)a * b % m; }
__global__ void kernel(u128 x) { printf("%lx %lu\n", checksum(), multiply_mod(x, x >> 64, -59)); }

int main() {
  printf("%lx\n", checksum());
  kernel<<<1, 1>>>(~u128(5));
  cudaDeviceSynchronize();
  for (__int128 x = __int128(INT64_MAX) * 1000; x > 0; x /= 10) putchar('0' + x % 10);
  printf(" %c\n", "abc"[u128(2)]);
}
