// Thrust's operations on sorted ranges, and others that fewer programs use.
#include <thrust/device_vector.h>
#include <thrust/random/linear_congruential_engine.h>
#include <thrust/random/normal_distribution.h>
#include <thrust/set_operations.h>
#include <thrust/unique.h>

template <class It> void show(It first, It last) {
  for (; first != last; ++first) std::cout << *first << (first + 1 == last ? '\n' : ' ');
}

int main() {
  thrust::device_vector<int> a{1, 2, 2, 2, 5, 7}, b{2, 2, 3, 7, 7, 9}, out(12), more(12);
  show(out.begin(), thrust::set_union(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show(out.begin(), thrust::set_intersection(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show(out.begin(), thrust::set_difference(a.begin(), a.end(), b.begin(), b.end(), out.begin()));
  show(more.begin(), thrust::unique_by_key_copy(a.begin(), a.end(), b.begin(), out.begin(), more.begin()).second);
  thrust::swap_ranges(a.begin(), a.begin() + 2, b.begin() + 4), show(a.begin(), a.end());
  thrust::minstd_rand generator(5);
  thrust::normal_distribution<float> normal(1, 2);
  for (int i = 0; i < 3; i++) printf("%.4f\n", normal(generator));
}
