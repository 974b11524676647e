// The rarer distributions and seed_seq give libstdc++'s values: each line is the sum of 2,000 draws.
#include <cstdio>
#include <random>

std::seed_seq seeds{1, 2, 3};
std::mt19937 generator(seeds);

template <class Distribution> void show(const char *name, Distribution distribution) {
  double sum = 0;
  for (int i = 0; i < 2000; i++) sum += distribution(generator);
  printf("%s %.6g\n", name, sum);
}

int main() {
  printf("%lu %lu\n", std::mt19937_64(seeds)(), std::minstd_rand(seeds)());
  for (double mean : {0.5, 11.9, 12.0, 47.3, 1e4}) show("poisson", std::poisson_distribution<>(mean));
  for (int trials : {1, 10, 40, 1000})
    for (double chance : {0.23, 0.9}) show("binomial", std::binomial_distribution<>(trials, chance));
  show("gamma", std::gamma_distribution<>(2.5, 2));
  show("gamma", std::gamma_distribution<float>(0.4f));
  show("chi squared", std::chi_squared_distribution<>(3));
  show("geometric", std::geometric_distribution<>(0.1));
  show("weibull", std::weibull_distribution<>(2, 3));
  show("extreme", std::extreme_value_distribution<>(2, 3));
  show("cauchy", std::cauchy_distribution<>(1, 2));
}
