// Thrust's algorithms, by the names that programs call. steps.h says how they are written.
#pragma once
#include <warpglass/thrust/placeholders.h>
#include <warpglass/thrust/sorting.h>

namespace thrust {

// An algorithm runs where its policy says, or else on the device, unless its iterators point only into the host.
#define __WG_ALGORITHM(name) \
  template <bool Device, class... Args> auto name(__policy<Device>, Args... args) { \
    return __steps::name<Device>(args...); \
  } \
  template <bool Device, class... Args> __device__ int name(__policy<Device>, Args...) { \
    static_assert(sizeof...(Args) < 0, "thrust::" #name " in a kernel is not supported"); \
  } \
  template <class First, class... Args> auto name(First first, Args... args) { \
    return __steps::name<(__kind<First>::sides | ... | __kind<Args>::sides) != __host_side>(first, args...); \
  }
// clang-format off
__WG_ALGORITHM(for_each) __WG_ALGORITHM(for_each_n) __WG_ALGORITHM(transform) __WG_ALGORITHM(tabulate)
__WG_ALGORITHM(generate) __WG_ALGORITHM(fill) __WG_ALGORITHM(fill_n) __WG_ALGORITHM(sequence) __WG_ALGORITHM(replace)
__WG_ALGORITHM(replace_if) __WG_ALGORITHM(reverse) __WG_ALGORITHM(copy) __WG_ALGORITHM(copy_n) __WG_ALGORITHM(gather)
__WG_ALGORITHM(scatter) __WG_ALGORITHM(reduce) __WG_ALGORITHM(transform_reduce) __WG_ALGORITHM(inner_product)
__WG_ALGORITHM(equal) __WG_ALGORITHM(count) __WG_ALGORITHM(count_if) __WG_ALGORITHM(find) __WG_ALGORITHM(find_if)
__WG_ALGORITHM(any_of) __WG_ALGORITHM(all_of) __WG_ALGORITHM(none_of) __WG_ALGORITHM(is_sorted)
__WG_ALGORITHM(min_element) __WG_ALGORITHM(max_element) __WG_ALGORITHM(minmax_element) __WG_ALGORITHM(inclusive_scan)
__WG_ALGORITHM(exclusive_scan) __WG_ALGORITHM(adjacent_difference) __WG_ALGORITHM(copy_if) __WG_ALGORITHM(remove)
__WG_ALGORITHM(remove_if) __WG_ALGORITHM(remove_copy) __WG_ALGORITHM(remove_copy_if) __WG_ALGORITHM(unique)
__WG_ALGORITHM(reduce_by_key) __WG_ALGORITHM(sort) __WG_ALGORITHM(stable_sort) __WG_ALGORITHM(sort_by_key)
__WG_ALGORITHM(stable_sort_by_key) __WG_ALGORITHM(lower_bound) __WG_ALGORITHM(upper_bound)
__WG_ALGORITHM(binary_search) __WG_ALGORITHM(transform_if) __WG_ALGORITHM(transform_inclusive_scan)
__WG_ALGORITHM(transform_exclusive_scan) __WG_ALGORITHM(inclusive_scan_by_key) __WG_ALGORITHM(exclusive_scan_by_key)
__WG_ALGORITHM(unique_copy) __WG_ALGORITHM(unique_by_key) __WG_ALGORITHM(partition) __WG_ALGORITHM(stable_partition)
__WG_ALGORITHM(merge) __WG_ALGORITHM(swap_ranges) __WG_ALGORITHM(unique_by_key_copy) __WG_ALGORITHM(set_union)
__WG_ALGORITHM(set_intersection) __WG_ALGORITHM(set_difference)
// clang-format on

} // namespace thrust
