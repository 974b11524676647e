// Intrinsics on the four bytes or the two halves of a word.
#pragma once
#include <warpglass/intrinsics.h>

enum __wg_packed_op { __wg_v_add, __wg_v_sub, __wg_v_avg, __wg_v_hadd, __wg_v_absdiff, __wg_v_min, __wg_v_max };
// A comparison is this, plus which of less (1), equal (2) and greater (4) it accepts.
enum { __wg_v_compare = 8 };

// A signed average rounds away from zero.
__WG_DEVICE int __wg_on_part(int op, int a, int b) {
  if (op >= __wg_v_compare) return -(op >> (a < b ? 0 : a == b ? 1 : 2) & 1);
  if (op == __wg_v_add || op == __wg_v_sub) return op == __wg_v_add ? a + b : a - b;
  if (op == __wg_v_avg || op == __wg_v_hadd) return (a + b + (op == __wg_v_avg && a + b >= 0)) >> 1;
  return op == __wg_v_absdiff ? abs(a - b) : op == __wg_v_min ? min(a, b) : max(a, b);
}

// Signed parts lie between -bias and bias - 1.
template <int Parts> __WG_DEVICE unsigned __wg_packed(int op, bool is_signed, bool saturates, unsigned a, unsigned b) {
  const int bits = 32 / Parts, mask = (1 << bits) - 1, bias = is_signed << (bits - 1);
  unsigned result = 0;
#pragma unroll
  for (int at = 0; at < 32; at += bits) {
    int part = __wg_on_part(op, ((a >> at & mask) ^ bias) - bias, ((b >> at & mask) ^ bias) - bias);
    result |= (unsigned)((saturates ? min(max(part, -bias), mask - bias) : part) & mask) << at;
  }
  return result;
}

// clang-format off
#define __WG_V(name, n, ...) __WG_DEVICE unsigned __v##name##n(unsigned a, unsigned b) { return __VA_ARGS__; }
#define __WG_V_OP(name, n, op, is_signed, saturates) __WG_V(name, n, __wg_packed<n>(op, is_signed, saturates, a, b))
#define __WG_V_SIGNS(name, n, op) __WG_V_OP(name##s, n, op, 1, 0) __WG_V_OP(name##u, n, op, 0, 0)
#define __WG_V_SUM(name, n) \
  __WG_V_OP(name, n, __wg_v_##name, 0, 0) __WG_V_OP(name##ss, n, __wg_v_##name, 1, 1) \
  __WG_V_OP(name##us, n, __wg_v_##name, 0, 1)
#define __WG_V_TEST(name, n, accepted, is_signed) \
  __WG_V_OP(cmp##name, n, __wg_v_compare + accepted, is_signed, 0) \
  __WG_V(set##name, n, __vcmp##name##n(a, b) & (n == 4 ? 0x1010101 : 0x10001))
#define __WG_V_ORDER(name, n, accepted) __WG_V_TEST(name##s, n, accepted, 1) __WG_V_TEST(name##u, n, accepted, 0)
#define __WG_V_UNARY(name, n, ...) __WG_DEVICE unsigned __v##name##n(unsigned a) { return __VA_ARGS__; }
#define __WG_PACKED(n) \
  __WG_V_SUM(add, n) __WG_V_SUM(sub, n) __WG_V_SIGNS(avg, n, __wg_v_avg) __WG_V_OP(haddu, n, __wg_v_hadd, 0, 0) \
  __WG_V_SIGNS(absdiff, n, __wg_v_absdiff) __WG_V_SIGNS(min, n, __wg_v_min) __WG_V_SIGNS(max, n, __wg_v_max) \
  __WG_V_TEST(eq, n, 2, 0) __WG_V_TEST(ne, n, 5, 0) \
  __WG_V_ORDER(lt, n, 1) __WG_V_ORDER(le, n, 3) __WG_V_ORDER(gt, n, 4) __WG_V_ORDER(ge, n, 6) \
  __WG_V(sads, n, __wg_sum##n(__vabsdiffs##n(a, b))) __WG_V(sadu, n, __wg_sum##n(__vabsdiffu##n(a, b))) \
  __WG_V_UNARY(neg, n, __vsub##n(0, a)) __WG_V_UNARY(negss, n, __vsubss##n(0, a)) \
  __WG_V_UNARY(abs, n, __vabsdiffs##n(a, 0)) __WG_V_UNARY(absss, n, __wg_packed<n>(__wg_v_absdiff, 1, 1, a, 0))

__WG_DEVICE unsigned __wg_sum2(unsigned parts) { return (parts >> 16) + (parts & 0xffff); }
__WG_DEVICE unsigned __wg_sum4(unsigned parts) { return __dp4a(parts, 0x1010101u, 0u); }
__WG_PACKED(2)
__WG_PACKED(4)
// clang-format on
