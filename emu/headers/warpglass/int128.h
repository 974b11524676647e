// __int128, as a class that behaves like a number. The compiler gives that keyword these types.
#pragma once

namespace __wide {
typedef unsigned long long Word;
template <bool Signed> struct Integer;
typedef Integer<false> Unsigned;

// The type in which two numbers are combined is that of the higher rank. What is not a number has no rank.
template <int N, class T> struct Ranked {
  static const int rank = N;
  typedef T Type;
};
template <class T, bool = __is_class(T), bool = __is_convertible(T, long)> struct Rank {};
template <class T> struct Rank<T, false, true> : Ranked<0, T> {};
template <bool Signed> struct Rank<Integer<Signed>> : Ranked<2 - Signed, Integer<Signed>> {};
template <> struct Rank<float> : Ranked<3, float> {};
template <> struct Rank<double> : Ranked<4, double> {};
template <class A, class B, bool = (Rank<A>::rank > Rank<B>::rank)> struct Common : Rank<A> {};
template <class A, class B> struct Common<A, B, false> : Rank<B> {};

template <bool Signed> struct alignas(16) Integer {
  Word low, high;

  Integer() = default;
  __host__ __device__ constexpr Integer(Word low, Word high) : low(low), high(high) {}
  template <class T, int R = Rank<T>::rank> __host__ __device__ constexpr Integer(T x) : low(0), high(0) {
    if constexpr (R > 2) {
      T size = x < 0 ? -x : x;
      high = size * T(0x1p-64);
      low = size - high * T(0x1p64);
      if (x < 0) *this = -*this;
    } else if constexpr (R > 0) {
      low = x.low, high = x.high;
    } else {
      low = x, high = -Word(x < 0);
    }
  }
  __host__ __device__ constexpr bool is_negative() const { return Signed && high >> 63; }
  __host__ __device__ constexpr Unsigned size() const { return is_negative() ? -*this : *this; }
  __host__ __device__ constexpr operator long long() const { return low; }
  template <class T, int R = Rank<T>::rank, int = 1 / (R != 1 && R != 2)>
  __host__ __device__ constexpr operator T() const {
    if (R == 0) return T(2) == T(1) ? T(low | high) : T(low);
    // Bits that are shifted out stay as the lowest, so that it is rounded once.
    Unsigned rest = size();
    T scale = is_negative() ? -1 : 1;
    for (; rest.high; scale *= 2) rest = Unsigned(rest.low >> 1 | rest.high << 63 | (rest.low & 1), rest.high >> 1);
    return T(rest.low) * scale;
  }

  __host__ __device__ constexpr Integer operator+() const { return *this; }
  __host__ __device__ constexpr Integer operator~() const { return Integer(~low, ~high); }
  __host__ __device__ constexpr Integer operator-() const { return Integer(-low, ~high + !low); }
  __host__ __device__ constexpr Integer &operator++() { return *this += 1; }
  __host__ __device__ constexpr Integer &operator--() { return *this -= 1; }
  __host__ __device__ constexpr Integer operator++(int) { return ++*this - 1; }
  __host__ __device__ constexpr Integer operator--(int) { return --*this + 1; }
  template <class T> __host__ __device__ constexpr Integer operator<<(T count) const {
    int n = int(count) & 127;
    return n > 63 ? Integer(0, low << (n - 64)) : Integer(low << n, high << n | low >> 1 >> (63 - n));
  }
  template <class T> __host__ __device__ constexpr Integer operator>>(T count) const {
    int n = int(count) & 127;
    if (is_negative()) return ~(~*this >> n);
    return n > 63 ? Integer(high >> (n - 64), 0) : Integer(low >> n | high << 1 << (63 - n), high >> n);
  }
  template <class T> __host__ __device__ constexpr Integer &operator<<=(T count) { return *this = *this << count; }
  template <class T> __host__ __device__ constexpr Integer &operator>>=(T count) { return *this = *this >> count; }
};

__host__ __device__ constexpr Word high_product(Word a, Word b) {
  Word a0 = unsigned(a), a1 = a >> 32, b0 = unsigned(b), b1 = b >> 32, middle = a1 * b0 + (a0 * b0 >> 32);
  return a1 * b1 + (middle >> 32) + ((a0 * b1 + unsigned(middle)) >> 32);
}

template <class T> __host__ __device__ constexpr T divide(T a, T b, bool wants_rest) {
  Unsigned rest = a.size(), by = b.size(), times = 0;
  int steps = 0;
  if (!by.high && (!rest.high || !by.low)) times = rest.low / by.low, rest = rest.low % by.low;
  for (; by < rest && !(by.high >> 63); steps++) by <<= 1;
  for (; steps >= 0 && rest >= b.size(); by >>= 1, steps--)
    if (rest >= by) rest -= by, times |= Unsigned(1) << steps;
  return wants_rest ? a.is_negative() ? -rest : rest : a.is_negative() != b.is_negative() ? -times : times;
}

#define __WIDE(op, Result, ...) \
  template <class A, class B, int = Rank<A>::rank + Rank<B>::rank, class T = typename Common<A, B>::Type> \
  __host__ __device__ constexpr Result operator op(A left, B right) { \
    T a = left, b = right; \
    if constexpr (__is_class(T)) \
      return __VA_ARGS__; \
    else \
      return a op b; \
  }
#define __WIDE_ARITHMETIC(op, ...) \
  __WIDE(op, T, __VA_ARGS__) \
  template <class A, class B> __host__ __device__ constexpr auto operator op##=(A &a, B b)->decltype(a = a op b) { \
    return a = a op b; \
  }
__WIDE_ARITHMETIC(+, T(a.low + b.low, a.high + b.high + (a.low + b.low < a.low)))
__WIDE_ARITHMETIC(-, T(a.low - b.low, a.high - b.high - (a.low < b.low)))
__WIDE_ARITHMETIC(*, T(a.low *b.low, high_product(a.low, b.low) + a.low * b.high + a.high * b.low))
__WIDE_ARITHMETIC(/, divide(a, b, false))
__WIDE_ARITHMETIC(%, divide(a, b, true))
__WIDE_ARITHMETIC(&, T(a.low &b.low, a.high &b.high))
__WIDE_ARITHMETIC(|, T(a.low | b.low, a.high | b.high))
__WIDE_ARITHMETIC(^, T(a.low ^ b.low, a.high ^ b.high))
__WIDE(==, bool, a.low == b.low && a.high == b.high)
__WIDE(<, bool, a.high == b.high ? a.low < b.low : (a.high < b.high) != (a.is_negative() != b.is_negative()))
__WIDE(!=, bool, !(a == b))
__WIDE(>, bool, b < a)
__WIDE(<=, bool, !(b < a))
__WIDE(>=, bool, !(a < b))
#undef __WIDE
#undef __WIDE_ARITHMETIC
} // namespace __wide

typedef __wide::Integer<true> __int128_t;
typedef __wide::Integer<false> __uint128_t;
