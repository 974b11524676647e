// Thrust's function objects.
#pragma once
#include <warpglass/thrust/iterators.h>

namespace thrust {

using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::divides;
using std::equal_to;
using std::greater;
using std::greater_equal;
using std::less;
using std::less_equal;
using std::logical_and;
using std::logical_or;
using std::max;
using std::min;
using std::minus;
using std::modulus;
using std::multiplies;
using std::negate;
using std::not_equal_to;
using std::plus;

template <class T = void> struct maximum {
  template <class U> __WG_BOTH U operator()(const U &a, const U &b) const { return a < b ? b : a; }
};
template <class T = void> struct minimum {
  template <class U> __WG_BOTH U operator()(const U &a, const U &b) const { return b < a ? b : a; }
};
template <class T = void> struct identity {
  template <class U> __WG_BOTH U operator()(const U &value) const { return value; }
};
template <class T = void> struct square {
  template <class U> __WG_BOTH U operator()(const U &value) const { return value * value; }
};
template <class F> struct __negated {
  F test;
  template <class... Args> __WG_BOTH bool operator()(const Args &...args) { return !test(args...); }
};
template <class F> __negated<F> not_fn(F test) { return {test}; }
template <class Argument, class Result> struct unary_function {};
template <class First, class Second, class Result> struct binary_function {};

} // namespace thrust
