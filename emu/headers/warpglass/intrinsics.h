// Integer and floating-point intrinsics, and min and max.
#pragma once
#include <warpglass/abs.h>

// The same bits as another type.
__WG_PTX1(__WG_BOTH, int, __float_as_int, float, "mov.b32")
__WG_PTX1(__WG_BOTH, unsigned, __float_as_uint, float, "mov.b32")
__WG_PTX1(__WG_BOTH, float, __int_as_float, int, "mov.b32")
__WG_PTX1(__WG_BOTH, float, __uint_as_float, unsigned, "mov.b32")
__WG_PTX1(__WG_BOTH, __wg_s64, __double_as_longlong, double, "mov.b64")
__WG_PTX1(__WG_BOTH, double, __longlong_as_double, __wg_s64, "mov.b64")

// Any scalar as an unsigned integer of its size, and back to the type of `like`.
#define __WG_BITS(Type, Bits, to, from) \
  __WG_BOTH Bits __wg_bits(Type value) { return to(value); } \
  __WG_BOTH Type __wg_from_bits(Type like, Bits bits) { return from(bits); }
__WG_BITS(int, unsigned, , )
__WG_BITS(unsigned, unsigned, , )
__WG_BITS(long, __wg_u64, , )
__WG_BITS(size_t, __wg_u64, , )
__WG_BITS(__wg_s64, __wg_u64, , )
__WG_BITS(__wg_u64, __wg_u64, , )
__WG_BITS(float, unsigned, __float_as_uint, __uint_as_float)
__WG_BITS(double, __wg_u64, __double_as_longlong, __longlong_as_double)

__WG_BOTH __wg_u64 __wg_join(unsigned high, unsigned low) { return (__wg_u64)high << 32 | low; }
__WG_DEVICE int __double2hiint(double a) { return __double_as_longlong(a) >> 32; }
__WG_DEVICE int __double2loint(double a) { return __double_as_longlong(a); }
__WG_DEVICE double __hiloint2double(int high, int low) { return __longlong_as_double(__wg_join(high, low)); }

// Integers.
__WG_PTX1(__WG_DEVICE, int, __popc, unsigned, "popc.b32")
__WG_PTX1(__WG_DEVICE, int, __popcll, __wg_u64, "popc.b64")
__WG_PTX1(__WG_DEVICE, int, __clz, int, "clz.b32")
__WG_PTX1(__WG_DEVICE, int, __clzll, __wg_s64, "clz.b64")
__WG_PTX1(__WG_DEVICE, unsigned, __brev, unsigned, "brev.b32")
__WG_PTX1(__WG_DEVICE, __wg_u64, __brevll, __wg_u64, "brev.b64")
__WG_PTX2(__WG_DEVICE, int, __mul24, "mul24.lo.s32")
__WG_PTX2(__WG_DEVICE, unsigned, __umul24, "mul24.lo.u32")
__WG_PTX2(__WG_DEVICE, int, __mulhi, "mul.hi.s32")
__WG_PTX2(__WG_DEVICE, unsigned, __umulhi, "mul.hi.u32")
__WG_PTX2(__WG_DEVICE, __wg_s64, __mul64hi, "mul.hi.s64")
__WG_PTX2(__WG_BOTH, __wg_u64, __umul64hi, "mul.hi.u64")
__WG_PTX3(__WG_DEVICE, int, __wg_sad, "sad.s32")
__WG_PTX3(__WG_DEVICE, unsigned, __usad, "sad.u32")
__WG_PTX3(__WG_DEVICE, unsigned, __wg_permute, "prmt.b32")
__WG_PTX3(__WG_DEVICE, unsigned, __funnelshift_l, "shf.l.wrap.b32")
__WG_PTX3(__WG_DEVICE, unsigned, __funnelshift_lc, "shf.l.clamp.b32")
__WG_PTX3(__WG_DEVICE, unsigned, __funnelshift_r, "shf.r.wrap.b32")
__WG_PTX3(__WG_DEVICE, unsigned, __funnelshift_rc, "shf.r.clamp.b32")
__WG_DEVICE unsigned __sad(int a, int b, unsigned c) { return __wg_sad(a, b, c); }
__WG_DEVICE unsigned __byte_perm(unsigned a, unsigned b, unsigned picks) { return __wg_permute(a, b, picks & 0x7777); }
__WG_DEVICE int __ffs(int a) { return 32 - __clz(a & -(unsigned)a); }
__WG_DEVICE int __ffsll(__wg_s64 a) { return 64 - __clzll(a & -(__wg_u64)a); }
__WG_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__WG_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__WG_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__WG_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

// The dot product of four bytes, added to c.
template <class T> __WG_DEVICE T __wg_dp4a(T a, T b, T c) {
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8) c += (a << shift >> 24) * (b << shift >> 24);
  return c;
}
__WG_DEVICE int __dp4a(int a, int b, int c) { return __wg_dp4a(a, b, c); }
__WG_DEVICE unsigned __dp4a(unsigned a, unsigned b, unsigned c) { return __wg_dp4a(a, b, c); }
__WG_DEVICE int __dp4a(char4 a, char4 b, int c) { return (unsigned)c + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__WG_DEVICE unsigned __dp4a(uchar4 a, uchar4 b, unsigned c) {
  return c + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Two halves of a, times the lower or upper two bytes of b, added to c.
#define __WG_DP2A(name, shift, T) \
  __WG_DEVICE T name(T a, T b, T c) { \
    return c + (a << 16 >> 16) * (b << (24 - shift) >> 24) + (a >> 16) * (b << (16 - shift) >> 24); \
  }
__WG_DP2A(__dp2a_lo, 0, int)
__WG_DP2A(__dp2a_lo, 0, unsigned)
__WG_DP2A(__dp2a_hi, 16, int)
__WG_DP2A(__dp2a_hi, 16, unsigned)

// Arithmetic and conversions in each of the four rounding modes. Naming a mode also forbids fusing.
#define __WG_ARITHMETIC(letter, Type, type, suffix, mode) \
  __WG_PTX2(__WG_DEVICE, Type, __##letter##add_##suffix, "add" mode type) \
  __WG_PTX2(__WG_DEVICE, Type, __##letter##sub_##suffix, "sub" mode type) \
  __WG_PTX2(__WG_BOTH, Type, __##letter##mul_##suffix, "mul" mode type) \
  __WG_PTX2(__WG_DEVICE, Type, __##letter##div_##suffix, "div" mode type) \
  __WG_PTX1(__WG_DEVICE, Type, __##letter##rcp_##suffix, Type, "rcp" mode type) \
  __WG_PTX1(__WG_DEVICE, Type, __##letter##sqrt_##suffix, Type, "sqrt" mode type)

#define __WG_TO_INTEGERS(Type, type, suffix, mode) \
  __WG_PTX1(__WG_DEVICE, int, __##Type##2int_##suffix, Type, "cvt" mode "i.s32" type) \
  __WG_PTX1(__WG_DEVICE, unsigned, __##Type##2uint_##suffix, Type, "cvt" mode "i.u32" type) \
  __WG_PTX1(__WG_DEVICE, __wg_s64, __##Type##2ll_##suffix, Type, "cvt" mode "i.s64" type) \
  __WG_PTX1(__WG_DEVICE, __wg_u64, __##Type##2ull_##suffix, Type, "cvt" mode "i.u64" type) \
  __WG_PTX1(__WG_DEVICE, Type, __ll2##Type##_##suffix, __wg_s64, "cvt" mode type ".s64") \
  __WG_PTX1(__WG_DEVICE, Type, __ull2##Type##_##suffix, __wg_u64, "cvt" mode type ".u64")

#define __WG_ROUNDED(suffix, mode) \
  __WG_ARITHMETIC(f, float, ".f32", suffix, mode) \
  __WG_ARITHMETIC(d, double, ".f64", suffix, mode) \
  __WG_TO_INTEGERS(float, ".f32", suffix, mode) \
  __WG_TO_INTEGERS(double, ".f64", suffix, mode) \
  __WG_PTX3(__WG_DEVICE, float, __fmaf_##suffix, "fma" mode ".f32") \
  __WG_PTX3(__WG_DEVICE, double, __fma_##suffix, "fma" mode ".f64") \
  __WG_PTX1(__WG_DEVICE, float, __int2float_##suffix, int, "cvt" mode ".f32.s32") \
  __WG_PTX1(__WG_DEVICE, float, __uint2float_##suffix, unsigned, "cvt" mode ".f32.u32") \
  __WG_PTX1(__WG_DEVICE, float, __double2float_##suffix, double, "cvt" mode ".f32.f64")

__WG_ROUNDED(rn, ".rn")
__WG_ROUNDED(rz, ".rz")
__WG_ROUNDED(rd, ".rm")
__WG_ROUNDED(ru, ".rp")
__WG_DEVICE double __int2double_rn(int a) { return a; }
__WG_DEVICE double __uint2double_rn(unsigned a) { return a; }
__WG_DEVICE float __frsqrt_rn(float a) { return __drcp_rn(__dsqrt_rn(a)); }

// Fast and rough: these use the special function units.
__WG_PTX1(__WG_DEVICE, float, __saturatef, float, "cvt.sat.f32.f32")
__WG_PTX1(__WG_DEVICE, float, __sinf, float, "sin.approx.f32")
__WG_PTX1(__WG_DEVICE, float, __cosf, float, "cos.approx.f32")
__WG_PTX1(__WG_DEVICE, float, __tanhf, float, "tanh.approx.f32")
__WG_PTX1(__WG_DEVICE, float, __log2f, float, "lg2.approx.f32")
__WG_PTX1(__WG_DEVICE, float, __wg_fast_exp2, float, "ex2.approx.f32")
__WG_PTX1(__WG_DEVICE, float, __wg_fast_rsqrt, float, "rsqrt.approx.f32")
__WG_PTX2(__WG_DEVICE, float, __fdividef, "div.approx.f32")
__WG_DEVICE float __expf(float x) { return __wg_fast_exp2(x * 1.44269504f); }
__WG_DEVICE float __exp10f(float x) { return __wg_fast_exp2(x * 3.32192809f); }
__WG_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
__WG_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
__WG_DEVICE float __powf(float x, float y) { return __wg_fast_exp2(y * __log2f(x)); }
__WG_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__WG_DEVICE void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }

// With one signed and one unsigned argument, min and max compare as unsigned.
#define __WG_MIXED(name, Narrow, Wide) \
  __WG_BOTH Wide name(Narrow a, Wide b) { return name((Wide)a, b); } \
  __WG_BOTH Wide name(Wide a, Narrow b) { return name(a, (Wide)b); }

#define __WG_EXTREME(name) \
  __WG_PTX2(__WG_BOTH, int, name, #name ".s32") \
  __WG_PTX2(__WG_BOTH, unsigned, name, #name ".u32") \
  __WG_PTX2(__WG_BOTH, long, name, #name ".s64") \
  __WG_PTX2(__WG_BOTH, size_t, name, #name ".u64") \
  __WG_PTX2(__WG_BOTH, __wg_s64, name, #name ".s64") \
  __WG_PTX2(__WG_BOTH, __wg_u64, name, #name ".u64") \
  __WG_PTX2(__WG_BOTH, float, name, #name ".f32") \
  __WG_PTX2(__WG_BOTH, double, name, #name ".f64") \
  __WG_MIXED(name, int, unsigned) \
  __WG_MIXED(name, long, size_t) \
  __WG_MIXED(name, __wg_s64, __wg_u64) \
  __WG_MIXED(name, float, double) \
  __WG_BOTH unsigned u##name(unsigned a, unsigned b) { return name(a, b); } \
  __WG_BOTH __wg_s64 ll##name(__wg_s64 a, __wg_s64 b) { return name(a, b); } \
  __WG_BOTH __wg_u64 ull##name(__wg_u64 a, __wg_u64 b) { return name(a, b); }

__WG_EXTREME(min)
__WG_EXTREME(max)
