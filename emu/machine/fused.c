// The method is Boldo and Melquiond's, from "Emulation of FMA and correctly rounded sums: proved algorithms using
// rounding to odd".
#include "machine/fused.h"
#include <math.h>
#include <stdint.h>

typedef int64_t Bits __attribute__((vector_size(16)));
typedef double WideFloats __attribute__((vector_size(32)));

// Knuth's two-sum: what rounding takes from a + b.
static inline Doubles error_of_sum(Doubles a, Doubles b) {
  Doubles sum = a + b, part = sum - a;
  return (a - (sum - part)) + (b - part);
}

// Dekker's: each factor is split into halves whose products are exact.
static inline Doubles error_of_product(Doubles a, Doubles b) {
  Doubles a_scaled = a * (0x1p27 + 1), a_high = a_scaled - (a_scaled - a), a_low = a - a_high;
  Doubles b_scaled = b * (0x1p27 + 1), b_high = b_scaled - (b_scaled - b), b_low = b - b_high;
  return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

// Cut towards zero, with the last bit set if that loses anything. Rounding it again is then as good as rounding once.
static inline Doubles sum_to_odd(Doubles a, Doubles b) {
  Bits sum = (Bits)(a + b);
  Doubles outward = (Doubles)((Bits)error_of_sum(a, b) ^ (sum & INT64_MIN));
  Bits overshot = (Bits)(outward < 0), inexact = overshot | (Bits)(outward > 0);
  return (Doubles)((sum + overshot) | (inexact & 1));
}

// A double holds the product exactly.
Floats fuse_floats(Floats a, Floats b, Floats c) {
  union {
    WideFloats all;
    Doubles halves[2];
  } sums = {__builtin_convertvector(a, WideFloats) * __builtin_convertvector(b, WideFloats)},
    addends = {__builtin_convertvector(c, WideFloats)};
  for (int half = 0; half < 2; half++) sums.halves[half] = sum_to_odd(sums.halves[half], addends.halves[half]);
  return __builtin_convertvector(sums.all, Floats);
}

// Emscripten's fma loses the sign of a product that underflows to zero, if the addend is zero.
static double fuse(double a, double b, double c) { return c == 0 && a != 0 && b != 0 ? a * b : fma(a, b, c); }

Doubles fuse_doubles(Doubles a, Doubles b, Doubles c) {
  Doubles product = a * b, rest = sum_to_odd(error_of_product(a, b), error_of_sum(product, c));
  Doubles result = (product + c) - (0 - rest); // unlike adding, this keeps a -0
  // A step that overflows leaves the result not finite.
  Bits overflows = (Bits)(result * 0 != 0);
  Bits underflows = (Bits)((Doubles)((Bits)product & INT64_MAX) < 0x1p-900) & (Bits)(a != 0) & (Bits)(b != 0);
  Bits fails = overflows | underflows;
  return fails[0] | fails[1] ? (Doubles){fuse(a[0], b[0], c[0]), fuse(a[1], b[1], c[1])} : result;
}
