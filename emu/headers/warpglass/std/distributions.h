// The distributions of <random>. Each draws from its generator in the order that libstdc++ 12 does.
#pragma once
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>
#include <warpglass/std/uniform.h>

namespace std {

// In [0, 1), from as many draws as `Bits` bits take.
template <class T, size_t Bits = numeric_limits<T>::digits, class Generator>
T generate_canonical(Generator &generator) {
  constexpr unsigned long span = Generator::max() - Generator::min();
  constexpr size_t bits_each = span == ~0UL ? 64 : span == 0xffffffff ? 32 : 30;
  T sum = 0, scale = 1;
  for (size_t bits = 0; bits < Bits && bits < numeric_limits<T>::digits; bits += bits_each) {
    sum += T(generator() - Generator::min()) * scale;
    scale = T(scale * (span + 1.0));
  }
  return sum < scale ? sum / scale : 1 - numeric_limits<T>::epsilon() / 2;
}

#define __WG_BETWEEN(Self, usual_high) \
  T low_, high_; \
\
public: \
  typedef T result_type; \
  explicit Self(T low = 0, T high = usual_high) : low_(low), high_(high) {} \
  T a() const { return low_; } \
  T b() const { return high_; } \
  T min() const { return low_; } \
  T max() const { return high_; } \
  void reset() {}

template <class T = int> class uniform_int_distribution {
  __WG_BETWEEN(uniform_int_distribution, numeric_limits<T>::max())
  template <class Generator> T operator()(Generator &generator) const {
    return T(std::__draw_up_to(generator, (unsigned long)high_ - (unsigned long)low_) + low_);
  }
};

template <class T = double> class uniform_real_distribution {
  __WG_BETWEEN(uniform_real_distribution, 1)
  template <class Generator> T operator()(Generator &generator) const {
    return std::generate_canonical<T>(generator) * (high_ - low_) + low_;
  }
};

class bernoulli_distribution {
  double chance_;

public:
  typedef bool result_type;
  explicit bernoulli_distribution(double chance = 0.5) : chance_(chance) {}
  template <class Generator> bool operator()(Generator &generator) const {
    return std::generate_canonical<double>(generator) < chance_;
  }
};

// Marsaglia's polar method, which gives two values at a time.
template <class T = double> class normal_distribution {
  T mean_, deviation_, spare_ = 0;
  bool has_spare_ = false;

public:
  typedef T result_type;
  explicit normal_distribution(T mean = 0, T deviation = 1) : mean_(mean), deviation_(deviation) {}
  T mean() const { return mean_; }
  T stddev() const { return deviation_; }
  void reset() { has_spare_ = false; }

  template <class Generator> T operator()(Generator &generator) {
    has_spare_ = !has_spare_;
    if (!has_spare_) return spare_ * deviation_ + mean_;
    T x, y, square;
    do {
      x = 2 * std::generate_canonical<T>(generator) - 1;
      y = 2 * std::generate_canonical<T>(generator) - 1;
      square = x * x + y * y;
    } while (square > 1 || square == 0);
    T scale = std::sqrt(-2 * std::log(square) / square);
    spare_ = x * scale;
    return y * scale * deviation_ + mean_;
  }
};

template <class T = double> class lognormal_distribution {
  normal_distribution<T> normal_;

public:
  typedef T result_type;
  explicit lognormal_distribution(T mean = 0, T deviation = 1) : normal_(mean, deviation) {}
  template <class Generator> T operator()(Generator &generator) { return std::exp(normal_(generator)); }
};

template <class T = int> class discrete_distribution {
  vector<double> cumulative_;

public:
  typedef T result_type;
  template <class It> discrete_distribution(It first, It last) : cumulative_(first, last) {
    double total = std::accumulate(cumulative_.begin(), cumulative_.end(), 0.0), sum = 0;
    for (double &weight : cumulative_) weight = sum += weight / total;
  }
  discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}
  template <class Generator> T operator()(Generator &generator) const {
    if (cumulative_.size() < 2) return 0;
    double drawn = std::generate_canonical<double>(generator);
    return T(std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, drawn) - cumulative_.begin());
  }
};

// ---- Those that are a formula of one uniform number

#define __WG_FORMULA(Self, Result, usual_a, usual_b, ...) \
  template <class T = Result> class Self { \
    typedef conditional_t<is_integral<T>::value, double, T> Real; \
    Real a, b; \
\
  public: \
    typedef T result_type; \
    explicit Self(Real a = usual_a, Real b = usual_b) : a(a), b(b) {} \
    template <class Generator> T operator()(Generator &generator) const { \
      Real u = std::generate_canonical<Real>(generator); \
      return T(__VA_ARGS__); \
    } \
  };
__WG_FORMULA(exponential_distribution, double, 1, 0, -std::log(1 - u) / a)
__WG_FORMULA(weibull_distribution, double, 1, 1, b *std::pow(-std::log(1 - u), 1 / a))
__WG_FORMULA(extreme_value_distribution, double, 0, 1, a - b * std::log(-std::log(1 - u)))
__WG_FORMULA(cauchy_distribution, double, 0, 1, a + b * std::tan(T(M_PI) * u))
__WG_FORMULA(geometric_distribution, int, 0.5, 0, std::log(1 - u) / std::log(1 - a))

// ---- Gamma, by Marsaglia and Tsang's method, and its kin

template <class T = double> class gamma_distribution {
  T shape_, scale_;
  normal_distribution<T> normal_;

public:
  typedef T result_type;
  explicit gamma_distribution(T shape = 1, T scale = 1) : shape_(shape), scale_(scale) {}
  template <class Generator> T operator()(Generator &generator) {
    T d = (shape_ < 1 ? shape_ + 1 : shape_) - T(1) / 3, c = 1 / std::sqrt(9 * d);
    for (;;) {
      T x = normal_(generator), root = 1 + c * x, cube = root * root * root;
      if (root <= 0) continue;
      T u = std::generate_canonical<T>(generator);
      if (u > 1 - 0.0331 * x * x * x * x && std::log(u) > 0.5 * x * x + d * (1.0 - cube + std::log(cube))) continue;
      T boost = shape_ < 1 ? std::pow(std::generate_canonical<T>(generator), 1 / shape_) : 1;
      return boost * d * cube * scale_;
    }
  }
};

template <class T = double> struct chi_squared_distribution : gamma_distribution<T> {
  explicit chi_squared_distribution(T freedom = 1) : gamma_distribution<T>(freedom / 2, 2) {}
};

// ---- Counts. Large ones are drawn by Devroye's rejection from a hat that has a normal or exponential piece each side.

template <class Generator> double __draw_exponential(Generator &generator) {
  return exponential_distribution<>()(generator);
}

template <class T = int> class poisson_distribution {
  double mean_;
  normal_distribution<> normal_;

public:
  typedef T result_type;
  explicit poisson_distribution(double mean = 1) : mean_(mean) {}
  double mean() const { return mean_; }

  template <class Generator> T operator()(Generator &generator) {
    if (mean_ < 12) {
      T count = 0;
      for (double product = 1, least = exp(-mean_); (product *= std::generate_canonical<double>(generator)) > least;)
        count++;
      return count;
    }
    double mode = floor(mean_), reach = round(fmax(6, fmin(mode, sqrt(2 * mode * log(32 * mode / M_PI_4))))),
           wide = 2 * mode + reach;
    double left = sqrt(mode * M_PI_2), right = left + sqrt(M_PI_4 * wide) * exp(1 / wide),
           middle = right + 2 + exp(1.0 / 78);
    double all = middle + 2 * wide * exp(-reach / wide * (1 + reach / 2)) / reach;
    for (;;) {
      double piece = all * std::generate_canonical<double>(generator), slack = __draw_exponential(generator), offset,
             height;
      if (piece <= right) {
        double n = fabs(normal_(generator)), y = 1 + n * sqrt(piece <= left ? mode : wide / 2);
        offset = piece <= left ? -ceil(y) : ceil(y), height = piece <= left ? -n * n / 2 : y * (2 - y) / wide;
        if (offset < -mode || offset > reach) continue;
      } else if (piece <= middle) {
        offset = fmin(ceil(piece - right) - 2, 1), height = offset == 1 ? 1.0 / 78 : 0;
      } else {
        double y = reach + __draw_exponential(generator) * 2 * wide / reach;
        offset = ceil(y), height = -reach / wide * (1 + y / 2);
      }
      if (height - slack - offset * log(mean_) <= lgamma(mode + 1) - lgamma(mode + offset + 1)) return T(mode + offset);
    }
  }
};

template <class T = int> class binomial_distribution {
  T trials_;
  double chance_;
  normal_distribution<> normal_;

  // Successes at the chance mode / trials.
  template <class Generator> T __around(double mode, Generator &generator) {
    double rest = trials_ - mode, chance = mode / trials_, variance = mode * (1 - chance);
    double reach[] = {round(fmax(1, sqrt(variance * log(32 * mode / (81 * M_PI_4 * (1 - chance)))))),
                      round(fmax(1, sqrt(variance * log(32 * rest / (M_PI_4 * chance)))))};
    double spread[] = {sqrt(variance) * (1 + reach[0] / (4 * mode)), sqrt(variance) * (1 + reach[1] / (4 * rest))};
    double lift[] = {2 * reach[0] / mode, 0, reach[0] / rest, 0}, ends[4], all = 0;
    for (int piece = 0; piece < 4; piece++) {
      double d = reach[piece % 2], s = spread[piece % 2];
      ends[piece] = all +=
          exp(lift[piece]) * (piece < 2 ? s * sqrt(M_PI_2) : 2 * s * s / d * exp(-d * d / (2 * s * s)));
    }
    for (;;) {
      int piece = std::lower_bound(ends, ends + 3, all * std::generate_canonical<double>(generator)) - ends;
      double d = reach[piece % 2], s = spread[piece % 2];
      double y = piece < 2 ? s * fabs(normal_(generator)) : d + 2 * s * s * __draw_exponential(generator) / d;
      if (piece < 2 && y >= d) continue;
      double height = lift[piece] - __draw_exponential(generator) - y * (piece < 2 ? y : d) / (2 * s * s),
             offset = floor(piece % 2 ? -y : y);
      if (offset >= -mode && offset <= rest &&
          height <= lgamma(mode + 1) + lgamma(rest + 1) - lgamma(mode + offset + 1) - lgamma(rest - offset + 1) +
                        offset * log(mode / rest))
        return T(mode + offset);
    }
  }

public:
  typedef T result_type;
  explicit binomial_distribution(T trials = 1, double chance = 0.5) : trials_(trials), chance_(chance) {}

  // What chance the mode leaves over is made up by adding waiting times.
  template <class Generator> T operator()(Generator &generator) {
    double chance = fmin(chance_, 1 - chance_), mode = trials_ * chance < 8 ? 0 : floor(trials_ * chance);
    double used = mode ? mode / trials_ : 0, time = -log(1 - (chance - used) / (1 - used));
    T count = mode ? __around(mode, generator) : 0;
    while (count < trials_ && (time -= __draw_exponential(generator) / (trials_ - count)) >= 0) count++;
    return chance_ > 0.5 ? trials_ - count : count;
  }
};

} // namespace std
