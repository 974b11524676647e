// Tensor cores: a warp holds small matrices as fragments, spread over its lanes, and multiplies them in one step.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// clang-format off
// Lists of 1 to 8 registers: as operands, and as the text for operands from a given one on.
#define __WG_OPERANDS4(kind, r) kind(r[0]), kind(r[1]), kind(r[2]), kind(r[3])
#define __WG_OPERANDS8(kind, r) __WG_OPERANDS4(kind, r), kind(r[4]), kind(r[5]), kind(r[6]), kind(r[7])
#define __WG_LIST1_0 "{%0}"
#define __WG_LIST1_8 "{%8}"
#define __WG_LIST1_16 "{%16}"
#define __WG_LIST2_0 "{%0, %1}"
#define __WG_LIST2_8 "{%8, %9}"
#define __WG_LIST2_16 "{%16, %17}"
#define __WG_LIST4_0 "{%0, %1, %2, %3}"
#define __WG_LIST4_8 "{%8, %9, %10, %11}"
#define __WG_LIST4_16 "{%16, %17, %18, %19}"
#define __WG_LIST8_0 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define __WG_LIST8_8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define __WG_LIST8_16 "{%16, %17, %18, %19, %20, %21, %22, %23}"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision { struct tf32; }
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  static_assert(M < 0, "a fragment of this type and shape is not supported");
};

// One lane's elements, and the same as the 32-bit registers that the instructions take.
template <class T, int COUNT> struct __wg_elements {
  enum { num_elements = COUNT, num_storage_elements = COUNT };
  typedef T element_type;
  typedef T storage_element_type;
  T x[COUNT];

  // The registers start as zeros.
  __WG_DEVICE void __wg_get(unsigned *r) const {
#pragma unroll
    for (int i = 0; i < COUNT; i++)
      r[i * sizeof(T) / 4] |= (__wg_bits(x[i]) & ~0u >> (32 - 8 * sizeof(T))) << i * sizeof(T) % 4 * 8;
  }
  __WG_DEVICE void __wg_set(const unsigned *r) {
#pragma unroll
    for (int i = 0; i < COUNT; i++) x[i] = __wg_from_bits(T(), r[i * sizeof(T) / 4] >> i * sizeof(T) % 4 * 8);
  }
};

template <class T, int COUNT, class Value> __WG_DEVICE void fill_fragment(__wg_elements<T, COUNT> &f, Value value) {
#pragma unroll
  for (int i = 0; i < COUNT; i++) f.x[i] = value;
}

__WG_PTX1(__WG_DEVICE, unsigned, __wg_to_tf32, float, "cvt.rna.tf32.f32")
__WG_DEVICE float __float_to_tf32(float value) { return __uint_as_float(__wg_to_tf32(value)); }

#define __WG_SHAPE(M, N, K) ".m" #M "n" #N "k" #K
#define __WG_LOAD(text, registers) \
  asm volatile("wmma.load" text " " __WG_LIST##registers##_0 ", [%8], %9;" \
               : __WG_OPERANDS8("+r", r) : "l"(from), "r"(stride))
#define __WG_STORE(text, registers) \
  asm volatile("wmma.store" text " [%8], " __WG_LIST##registers##_0 ", %9;" \
               : : __WG_OPERANDS8("r", r), "l"(to), "r"(stride))

#define __WG_FACTOR(which, M, N, K, T, Stored, type, registers, layout) \
  template <> struct fragment<matrix_##which, M, N, K, T, layout##_major> \
      : __wg_elements<Stored, registers * 4 / sizeof(Stored)> {}; \
  __WG_DEVICE void load_matrix_sync(fragment<matrix_##which, M, N, K, T, layout##_major> &f, const Stored *from, \
                                    unsigned stride) { \
    unsigned r[8] = {}; \
    __WG_LOAD("." #which ".sync.aligned." #layout __WG_SHAPE(M, N, K) type, registers); \
    f.__wg_set(r); \
  }
#define __WG_FACTORS(M, N, K, T, Stored, type, of_a, of_b) \
  __WG_FACTOR(a, M, N, K, T, Stored, type, of_a, row) __WG_FACTOR(a, M, N, K, T, Stored, type, of_a, col) \
  __WG_FACTOR(b, M, N, K, T, Stored, type, of_b, row) __WG_FACTOR(b, M, N, K, T, Stored, type, of_b, col)

#define __WG_ACCUMULATOR(M, N, K, T, type, registers) \
  template <> struct fragment<accumulator, M, N, K, T> : __wg_elements<T, 8> {}; \
  __WG_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T> &f, const T *from, unsigned stride, \
                                    layout_t layout) { \
    unsigned r[8] = {}; \
    if (layout == mem_row_major) __WG_LOAD(".c.sync.aligned.row" __WG_SHAPE(M, N, K) type, registers); \
    else __WG_LOAD(".c.sync.aligned.col" __WG_SHAPE(M, N, K) type, registers); \
    f.__wg_set(r); \
  } \
  __WG_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &f, unsigned stride, \
                                     layout_t layout) { \
    unsigned r[8] = {}; \
    f.__wg_get(r); \
    if (layout == mem_row_major) __WG_STORE(".d.sync.aligned.row" __WG_SHAPE(M, N, K) type, registers); \
    else __WG_STORE(".d.sync.aligned.col" __WG_SHAPE(M, N, K) type, registers); \
  }

#define __WG_PRODUCT(a_layout, b_layout, M, N, K, T, of_a, of_b, Sum, sums, types) \
  __WG_DEVICE void mma_sync(fragment<accumulator, M, N, K, Sum> &d, \
                            const fragment<matrix_a, M, N, K, T, a_layout##_major> &a, \
                            const fragment<matrix_b, M, N, K, T, b_layout##_major> &b, \
                            const fragment<accumulator, M, N, K, Sum> &c) { \
    unsigned ra[8] = {}, rb[8] = {}, r[8] = {}; \
    a.__wg_get(ra), b.__wg_get(rb), c.__wg_get(r); \
    asm volatile("wmma.mma.sync.aligned." #a_layout "." #b_layout __WG_SHAPE(M, N, K) types " " __WG_LIST##sums##_0 ", " \
                 __WG_LIST##of_a##_8 ", " __WG_LIST##of_b##_16 ", " __WG_LIST##sums##_0 ";" \
                 : __WG_OPERANDS8("+r", r) : __WG_OPERANDS8("r", ra), __WG_OPERANDS8("r", rb)); \
    d.__wg_set(r); \
  }
#define __WG_PRODUCTS(...) \
  __WG_PRODUCT(row, row, __VA_ARGS__) __WG_PRODUCT(row, col, __VA_ARGS__) \
  __WG_PRODUCT(col, row, __VA_ARGS__) __WG_PRODUCT(col, col, __VA_ARGS__)

#define __WG_HALF_SHAPE(M, N, K) \
  __WG_FACTORS(M, N, K, half, half, ".f16", 8, 8) \
  __WG_ACCUMULATOR(M, N, K, float, ".f32", 8) __WG_PRODUCTS(M, N, K, half, 8, 8, float, 8, ".f32.f32") \
  __WG_ACCUMULATOR(M, N, K, half, ".f16", 4) __WG_PRODUCTS(M, N, K, half, 8, 8, half, 4, ".f16.f16")

__WG_HALF_SHAPE(16, 16, 16)
__WG_HALF_SHAPE(32, 8, 16)
__WG_HALF_SHAPE(8, 32, 16)
__WG_FACTORS(16, 16, 16, nv_bfloat16, nv_bfloat16, ".bf16", 4, 4)
__WG_PRODUCTS(16, 16, 16, nv_bfloat16, 4, 4, float, 8, ".f32.bf16.bf16.f32")
__WG_FACTORS(16, 16, 8, precision::tf32, float, ".tf32", 4, 4)
__WG_ACCUMULATOR(16, 16, 8, float, ".f32", 8)
__WG_PRODUCTS(16, 16, 8, precision::tf32, 4, 4, float, 8, ".f32.tf32.tf32.f32")

#define __WG_BYTES(M, N, K, of_a, of_b, T, type) \
  __WG_FACTORS(M, N, K, T, T, type, of_a, of_b) __WG_PRODUCTS(M, N, K, T, of_a, of_b, int, 8, ".s32" type type ".s32")
#define __WG_BYTE_SHAPE(M, N, K, of_a, of_b) \
  __WG_ACCUMULATOR(M, N, K, int, ".s32", 8) \
  __WG_BYTES(M, N, K, of_a, of_b, signed char, ".s8") __WG_BYTES(M, N, K, of_a, of_b, unsigned char, ".u8")

__WG_BYTE_SHAPE(16, 16, 16, 2, 2)
__WG_BYTE_SHAPE(32, 8, 16, 4, 1)
__WG_BYTE_SHAPE(8, 32, 16, 1, 4)

// ---- Doubles, each of which is a register

#define __WG_DOUBLE_FACTOR(which, layout) \
  template <> struct fragment<matrix_##which, 8, 8, 4, double, layout##_major> : __wg_elements<double, 1> {}; \
  __WG_DEVICE void load_matrix_sync(fragment<matrix_##which, 8, 8, 4, double, layout##_major> &f, const double *from, \
                                    unsigned stride) { \
    asm volatile("wmma.load." #which ".sync.aligned." #layout ".m8n8k4.f64 {%0}, [%1], %2;" \
                 : "=d"(f.x[0]) : "l"(from), "r"(stride)); \
  }
__WG_DOUBLE_FACTOR(a, row) __WG_DOUBLE_FACTOR(a, col) __WG_DOUBLE_FACTOR(b, row) __WG_DOUBLE_FACTOR(b, col)

template <> struct fragment<accumulator, 8, 8, 4, double> : __wg_elements<double, 2> {};
typedef fragment<accumulator, 8, 8, 4, double> __wg_double_sums;

#define __WG_DOUBLE_ACCESS(action, operands, ...) \
  if (layout == mem_row_major) asm volatile("wmma." action ".sync.aligned.row.m8n8k4.f64 " operands ", %3;" __VA_ARGS__); \
  else asm volatile("wmma." action ".sync.aligned.col.m8n8k4.f64 " operands ", %3;" __VA_ARGS__)
__WG_DEVICE void load_matrix_sync(__wg_double_sums &f, const double *from, unsigned stride, layout_t layout) {
  __WG_DOUBLE_ACCESS("load.c", "{%0, %1}, [%2]", : "=d"(f.x[0]), "=d"(f.x[1]) : "l"(from), "r"(stride));
}
__WG_DEVICE void store_matrix_sync(double *to, const __wg_double_sums &f, unsigned stride, layout_t layout) {
  __WG_DOUBLE_ACCESS("store.d", "[%2], {%0, %1}", : : "d"(f.x[0]), "d"(f.x[1]), "l"(to), "r"(stride));
}

#define __WG_DOUBLE_PRODUCT(a_layout, b_layout) \
  __WG_DEVICE void mma_sync(__wg_double_sums &d, const fragment<matrix_a, 8, 8, 4, double, a_layout##_major> &a, \
                            const fragment<matrix_b, 8, 8, 4, double, b_layout##_major> &b, const __wg_double_sums &c) { \
    asm volatile("wmma.mma.sync.aligned." #a_layout "." #b_layout ".m8n8k4.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%4, %5};" \
                 : "=d"(d.x[0]), "=d"(d.x[1]) : "d"(a.x[0]), "d"(b.x[0]), "d"(c.x[0]), "d"(c.x[1])); \
  }
__WG_DOUBLE_PRODUCT(row, row) __WG_DOUBLE_PRODUCT(row, col) __WG_DOUBLE_PRODUCT(col, row) __WG_DOUBLE_PRODUCT(col, col)
// clang-format on

} // namespace wmma
} // namespace nvcuda
