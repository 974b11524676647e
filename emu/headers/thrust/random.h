// Thrust's generators, which work on the host and in kernels.
#pragma once
#include <warpglass/thrust/vectors.h>

namespace thrust {

template <unsigned Multiplier> class __lehmer {
  static constexpr unsigned modulus = 2147483647;
  unsigned state_;

public:
  typedef unsigned result_type;
  static constexpr unsigned min = 1, max = modulus - 1;
  __WG_BOTH explicit __lehmer(unsigned value = 1) { seed(value); }
  __WG_BOTH void seed(unsigned value = 1) { state_ = value % modulus ? value % modulus : 1; }
  __WG_BOTH unsigned operator()() { return state_ = (unsigned long)state_ * Multiplier % modulus; }
  __WG_BOTH void discard(unsigned long long count) {
    for (unsigned long power = Multiplier; count; count /= 2, power = power * power % modulus)
      if (count % 2) state_ = state_ * power % modulus;
  }
};
typedef __lehmer<16807> minstd_rand0;
typedef __lehmer<48271> minstd_rand;
typedef minstd_rand default_random_engine;

template <class T = double> class uniform_real_distribution {
  T low_, high_;

public:
  __WG_BOTH explicit uniform_real_distribution(T low = 0, T high = 1) : low_(low), high_(high) {}
  template <class Generator> __WG_BOTH T operator()(Generator &generator) const {
    return T(generator() - Generator::min) / (1 + T(Generator::max - Generator::min)) * (high_ - low_) + low_;
  }
};

template <class T = int> class uniform_int_distribution {
  uniform_real_distribution<double> real_;

public:
  __WG_BOTH explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : real_(low, high + 1.0) {}
  template <class Generator> __WG_BOTH T operator()(Generator &generator) const { return (T)real_(generator); }
};

// By the inverse of the normal law, which is applied to the lower half of the generator's range and mirrored.
template <class T = double> class normal_distribution {
  T mean_, deviation_;

public:
  __WG_BOTH explicit normal_distribution(T mean = 0, T deviation = 1) : mean_(mean), deviation_(deviation) {}
  template <class Generator> __WG_BOTH T operator()(Generator &generator) const {
    constexpr unsigned range = Generator::max - Generator::min;
    unsigned drawn = generator() - Generator::min;
    T step = T(1.0 / range), chance = min(drawn, range - drawn) * step + step / 2;
    return mean_ + deviation_ * T(drawn > range / 2 ? M_SQRT2 : -M_SQRT2) * erfcinv(2 * chance);
  }
};

namespace random {
using thrust::default_random_engine;
using thrust::minstd_rand;
using thrust::normal_distribution;
using thrust::uniform_int_distribution;
using thrust::uniform_real_distribution;
} // namespace random

} // namespace thrust
