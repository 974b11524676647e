// A 16-bit floating-point type and its pair, for cuda_fp16.h and cuda_bf16.h, whose names differ by one word.
//
// Each of those defines its own sum, difference and product first: __wg_add_WORD and so on, on the bits of one value
// and of a pair. What has no instruction goes through float, whose extra digits make the second rounding harmless.
#pragma once
#include <warpglass/device.h>

// clang-format off
#define __WG_NARROW_BITS(word, Bits, type) \
  __WG_PTX3(__WG_BOTH, Bits, __wg_fma_##word, "fma.rn" type) \
  __WG_PTX2(__WG_BOTH, Bits, __wg_min_##word, "min" type) \
  __WG_PTX2(__WG_BOTH, Bits, __wg_max_##word, "max" type) \
  __WG_PTX1(__WG_BOTH, Bits, __wg_neg_##word, Bits, "neg" type) \
  __WG_PTX1(__WG_BOTH, Bits, __wg_abs_##word, Bits, "abs" type)

#define __WG_NARROW_OPERATOR(Type, sign, name) \
  __WG_BOTH Type operator sign(const Type &a, const Type &b) { return name(a, b); } \
  __WG_BOTH Type &operator sign##=(Type &a, const Type &b) { return a = name(a, b); }

#define __WG_NARROW_BINARY(Type, name, on_bits) \
  __WG_BOTH Type name(Type a, Type b) { return __wg_from_bits(a, on_bits(__wg_bits(a), __wg_bits(b))); }

// `two` is empty for one value, and 2 for a pair.
#define __WG_NARROW_ARITHMETIC(word, Type, two) \
  __WG_NARROW_BINARY(Type, __hadd##two, __wg_add_##word) __WG_NARROW_OPERATOR(Type, +, __hadd##two) \
  __WG_NARROW_BINARY(Type, __hsub##two, __wg_sub_##word) __WG_NARROW_OPERATOR(Type, -, __hsub##two) \
  __WG_NARROW_BINARY(Type, __hmul##two, __wg_mul_##word) __WG_NARROW_OPERATOR(Type, *, __hmul##two) \
  __WG_NARROW_BINARY(Type, __hmin##two, __wg_min_##word) __WG_NARROW_OPERATOR(Type, /, __h##two##div) \
  __WG_NARROW_BINARY(Type, __hmax##two, __wg_max_##word) \
  __WG_BOTH Type __hfma##two(Type a, Type b, Type c) { \
    return __wg_from_bits(a, __wg_fma_##word(__wg_bits(a), __wg_bits(b), __wg_bits(c))); \
  } \
  __WG_BOTH Type __hadd##two##_rn(Type a, Type b) { return a + b; } \
  __WG_BOTH Type __hsub##two##_rn(Type a, Type b) { return a - b; } \
  __WG_BOTH Type __hmul##two##_rn(Type a, Type b) { return a * b; } \
  __WG_BOTH Type __hneg##two(Type a) { return __wg_from_bits(a, __wg_neg_##word(__wg_bits(a))); } \
  __WG_BOTH Type __habs##two(Type a) { return __wg_from_bits(a, __wg_abs_##word(__wg_bits(a))); } \
  __WG_BOTH Type operator-(const Type &a) { return __hneg##two(a); } \
  __WG_NARROW_SHUFFLE(Type, __shfl) __WG_NARROW_SHUFFLE(Type, __shfl_up) \
  __WG_NARROW_SHUFFLE(Type, __shfl_down) __WG_NARROW_SHUFFLE(Type, __shfl_xor)

#define __WG_NARROW_SHUFFLE(Type, name) \
  __WG_DEVICE Type name##_sync(unsigned mask, Type value, int lane, int width = 32) { \
    return __wg_from_bits(value, __wg##name(mask, (unsigned)__wg_bits(value), lane, width)); \
  }

#define __WG_NARROW_COMPARISON(Type, name, sign) \
  __WG_BOTH bool operator sign(const Type &a, const Type &b) { return (float)a sign (float)b; } \
  __WG_BOTH bool __h##name(Type a, Type b) { return a sign b; } \
  __WG_BOTH Type##2 __h##name##2(Type##2 a, Type##2 b) { return {(float)__h##name(a.x, b.x), (float)__h##name(a.y, b.y)}; } \
  __WG_BOTH bool __hb##name##2(Type##2 a, Type##2 b) { return __h##name(a.x, b.x) & __h##name(a.y, b.y); }

#define __WG_NARROW_MATH(Type, name, function) \
  __WG_DEVICE Type h##name(Type a) { return function((float)a); } \
  __WG_DEVICE Type##2 h2##name(Type##2 a) { return {h##name(a.x), h##name(a.y)}; }

#define __WG_NARROW_ROUNDED(word, Type, suffix, whole) \
  __WG_BOTH int __##word##2int_##suffix(Type a) { return (int)whole((float)a); }

#define __WG_NARROW_FLOAT(word, Type, type) \
  __WG_NARROW_BITS(word, __wg_u16, type) __WG_NARROW_BITS(word, unsigned, type "x2") \
  __WG_PTX1(__WG_BOTH, __wg_u16, __wg_to_##word, float, "cvt.rn" type ".f32") \
  __WG_PTX1(__WG_BOTH, __wg_u16, __wg_cut_to_##word, float, "cvt.rz" type ".f32") \
  __WG_PTX1(__WG_BOTH, float, __wg_from_##word, __wg_u16, "cvt.f32" type) \
  struct Type { \
    __wg_u16 __bits; \
    Type() = default; \
    __WG_BOTH Type(float value) : __bits(__wg_to_##word(value)) {} \
    __WG_BOTH Type(double value) : __bits(__wg_to_##word(__wg_round_to_odd(value))) {} \
    __WG_BOTH Type(int value) : Type((double)value) {} \
    __WG_BOTH Type(unsigned value) : Type((double)value) {} \
    __WG_BOTH Type(long value) : Type((double)value) {} \
    __WG_BOTH Type(size_t value) : Type((double)value) {} \
    __WG_BOTH operator float() const { return __wg_from_##word(__bits); } \
  }; \
  struct __align__(4) Type##2 { \
    Type x, y; \
    Type##2() = default; \
    __WG_BOTH Type##2(Type low, Type high) : x(low), y(high) {} \
  }; \
  __WG_BOTH __wg_u16 __wg_bits(Type a) { return a.__bits; } \
  __WG_BOTH unsigned __wg_bits(Type##2 a) { return (unsigned)a.y.__bits << 16 | a.x.__bits; } \
  __WG_BOTH Type __wg_from_bits(Type like, unsigned bits) { return like.__bits = bits, like; } \
  __WG_BOTH Type##2 __wg_from_bits(Type##2 like, unsigned bits) { \
    return {__wg_from_bits(like.x, bits), __wg_from_bits(like.y, bits >> 16)}; \
  } \
  __WG_BOTH __wg_u16 __##word##_as_ushort(Type a) { return a.__bits; } \
  __WG_BOTH short __##word##_as_short(Type a) { return a.__bits; } \
  __WG_BOTH Type __ushort_as_##word(__wg_u16 bits) { return __wg_from_bits(Type(), bits); } \
  __WG_BOTH Type __short_as_##word(short bits) { return __ushort_as_##word(bits); } \
  __WG_BOTH Type __float2##word(float a) { return a; } \
  __WG_BOTH Type __float2##word##_rn(float a) { return a; } \
  __WG_BOTH Type __float2##word##_rz(float a) { return __ushort_as_##word(__wg_cut_to_##word(a)); } \
  __WG_BOTH Type __double2##word(double a) { return a; } \
  __WG_BOTH Type __int2##word##_rn(int a) { return a; } \
  __WG_BOTH Type __uint2##word##_rn(unsigned a) { return a; } \
  __WG_BOTH float __##word##2float(Type a) { return a; } \
  __WG_NARROW_ROUNDED(word, Type, rn, rintf) __WG_NARROW_ROUNDED(word, Type, rz, truncf) \
  __WG_NARROW_ROUNDED(word, Type, rd, floorf) __WG_NARROW_ROUNDED(word, Type, ru, ceilf) \
  __WG_BOTH Type##2 make_##word##2(Type low, Type high) { return {low, high}; } \
  __WG_BOTH Type##2 __halves2##word##2(Type low, Type high) { return {low, high}; } \
  __WG_BOTH Type##2 __##word##2##word##2(Type a) { return {a, a}; } \
  __WG_BOTH Type##2 __float2##word##2_rn(float a) { return {a, a}; } \
  __WG_BOTH Type##2 __floats2##word##2_rn(float low, float high) { return {low, high}; } \
  __WG_BOTH Type##2 __float22##word##2_rn(float2 a) { return {a.x, a.y}; } \
  __WG_BOTH float2 __##word##22float2(Type##2 a) { return {a.x, a.y}; } \
  __WG_BOTH Type __low2##word(Type##2 a) { return a.x; } \
  __WG_BOTH Type __high2##word(Type##2 a) { return a.y; } \
  __WG_BOTH Type##2 __low2##word##2(Type##2 a) { return {a.x, a.x}; } \
  __WG_BOTH Type##2 __high2##word##2(Type##2 a) { return {a.y, a.y}; } \
  __WG_BOTH Type##2 __lowhigh2highlow(Type##2 a) { return {a.y, a.x}; } \
  __WG_BOTH float __low2float(Type##2 a) { return a.x; } \
  __WG_BOTH float __high2float(Type##2 a) { return a.y; } \
  __WG_BOTH Type __hdiv(Type a, Type b) { return (float)a / (float)b; } \
  __WG_BOTH Type##2 __h2div(Type##2 a, Type##2 b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; } \
  __WG_NARROW_ARITHMETIC(word, Type, ) __WG_NARROW_ARITHMETIC(word, Type##2, 2) \
  __WG_NARROW_COMPARISON(Type, eq, ==) __WG_NARROW_COMPARISON(Type, neu, !=) __WG_NARROW_COMPARISON(Type, lt, <) \
  __WG_NARROW_COMPARISON(Type, le, <=) __WG_NARROW_COMPARISON(Type, gt, >) __WG_NARROW_COMPARISON(Type, ge, >=) \
  __WG_BOTH Type __hfma_relu(Type a, Type b, Type c) { return (a = __hfma(a, b, c)) < Type(0) ? Type(0) : a; } \
  __WG_BOTH Type##2 __hfma2_relu(Type##2 a, Type##2 b, Type##2 c) { \
    return {__hfma_relu(a.x, b.x, c.x), __hfma_relu(a.y, b.y, c.y)}; \
  } \
  __WG_BOTH bool __hne(Type a, Type b) { return (a < b) | (a > b); } \
  __WG_BOTH Type &operator++(Type &a) { return a += Type(1); } \
  __WG_BOTH Type &operator--(Type &a) { return a -= Type(1); } \
  __WG_BOTH Type operator++(Type &a, int) { Type old = a; return ++a, old; } \
  __WG_BOTH Type operator--(Type &a, int) { Type old = a; return --a, old; } \
  __WG_BOTH bool __hisnan(Type a) { return a != a; } \
  __WG_BOTH int __hisinf(Type a) { return isinf((float)a) ? ((float)a < 0 ? -1 : 1) : 0; } \
  __WG_NARROW_MATH(Type, sqrt, sqrtf) __WG_NARROW_MATH(Type, rsqrt, rsqrtf) __WG_NARROW_MATH(Type, rcp, __frcp_rn) \
  __WG_NARROW_MATH(Type, exp, expf) __WG_NARROW_MATH(Type, exp2, exp2f) __WG_NARROW_MATH(Type, log, logf) \
  __WG_NARROW_MATH(Type, log2, log2f) __WG_NARROW_MATH(Type, sin, sinf) __WG_NARROW_MATH(Type, cos, cosf) \
  __WG_NARROW_MATH(Type, tanh, tanhf) __WG_NARROW_MATH(Type, floor, floorf) __WG_NARROW_MATH(Type, ceil, ceilf) \
  __WG_NARROW_MATH(Type, rint, rintf) __WG_NARROW_MATH(Type, trunc, truncf) \
  __WG_NARROW_ATOMIC(Type, __wg_u16) __WG_NARROW_ATOMIC(Type##2, unsigned)

#define __WG_NARROW_ATOMIC(Type, Bits) \
  __WG_DEVICE Type atomicAdd(Type *address, Type value) { \
    Bits seen = *(volatile Bits *)address, expected; \
    do { \
      expected = seen; \
      seen = atomicCAS((Bits *)address, expected, __wg_bits(__wg_from_bits(value, expected) + value)); \
    } while (seen != expected); \
    return __wg_from_bits(value, seen); \
  }
// clang-format on

// A float whose last bit tells whether anything was cut off, so that rounding it again is as good as rounding once.
__WG_BOTH float __wg_round_to_odd(double value) {
  float nearest = (float)value;
  unsigned bits = __float_as_uint(nearest) - (fabs((double)nearest) > fabs(value));
  return nearest == value ? nearest : __uint_as_float(bits | 1);
}
