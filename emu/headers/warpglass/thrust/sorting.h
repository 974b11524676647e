// Thrust's sorting, and its algorithms on sorted ranges.
#pragma once
#include <warpglass/thrust/compaction.h>

namespace thrust {
namespace __steps {

// Merges neighbouring runs of this width. Each step finds where its part of the output begins, by bisection.
template <bool Device, class T, class Less>
void merge_runs(const T *in, T *out, ptrdiff_t count, ptrdiff_t width, Less less) {
  ptrdiff_t part = Device && width > run ? 2 * run : 2 * width;
  each<Device>((count + part - 1) / part, __WG_STEP {
    ptrdiff_t at = i * part, start = at / (2 * width) * (2 * width), middle = min(start + width, count),
              end = min(middle + width, count);
    ptrdiff_t a = max(start, at - (end - middle));
    for (ptrdiff_t high = min(at, middle); a < high;) {
      ptrdiff_t probe = (a + high) / 2;
      if (less(in[middle + at - probe - 1], in[probe]))
        high = probe;
      else
        a = probe + 1;
    }
    for (ptrdiff_t b = middle + at - a, last = min(at + part, end); at < last; at++)
      out[at] = in[b < end && (a == middle || less(in[b], in[a])) ? b++ : a++];
  });
}

template <bool Device, class It, class Less = less<>> void stable_sort(It first, It last, Less less = Less()) {
  ptrdiff_t count = last - first;
  Spare<Device, __value_of<It>> one(count), other(count);
  __steps::transform<Device>(first, last, one.items, identity<>());
  for (ptrdiff_t width = 1; width < count; width *= 2)
    merge_runs<Device>(one.items, other.items, count, width, less), std::swap(one.items, other.items);
  __steps::transform<Device>(one.items, one.items + count, first, identity<>());
}
template <bool Device, class It, class Less = less<>> void sort(It first, It last, Less less = Less()) {
  __steps::stable_sort<Device>(first, last, less);
}

template <bool Device, class A, class B, class Out, class Less = less<>>
Out merge(A a, A a_last, B b, B b_last, Out to, Less less = Less()) {
  Out end =
      __steps::transform<Device>(b, b_last, __steps::transform<Device>(a, a_last, to, identity<>()), identity<>());
  return __steps::stable_sort<Device>(to, end, less), end;
}

template <bool Device, class Keys, class Values, class Less = less<>>
void stable_sort_by_key(Keys first, Keys last, Values values, Less less = Less()) {
  auto both = make_zip_iterator(first, values);
  typedef __value_of<decltype(both)> Entry;
  __steps::stable_sort<Device>(
      both, both + (last - first),
      [=] __host__ __device__(const Entry &a, const Entry &b) mutable { return less(get<0>(a), get<0>(b)); });
}
template <bool Device, class Keys, class Values, class Less = less<>>
void sort_by_key(Keys first, Keys last, Values values, Less less = Less()) {
  __steps::stable_sort_by_key<Device>(first, last, values, less);
}

// For each of the values, how many elements come before it.
template <bool Device, bool Upper, class It, class Values, class Out>
Out bounds(It first, It last, Values values, Values values_last, Out to) {
  auto in = __raw(first);
  ptrdiff_t count = last - first;
  return __steps::transform<Device>(values, values_last, to, [=] __host__ __device__(const __value_of<Values> &value) {
    ptrdiff_t low = 0;
    for (ptrdiff_t high = count; low < high;) {
      ptrdiff_t middle = (low + high) / 2;
      if (Upper ? !(value < in[middle]) : in[middle] < value)
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  });
}
template <bool Device, bool Upper, class It, class T> It bounds(It first, It last, T value) {
  Spare<Device, ptrdiff_t> found(1);
  constant_iterator<T> values(value);
  return bounds<Device, Upper>(first, last, values, values + 1, found.items), first + found.read(0);
}
template <bool Device, class It, class T> bool binary_search(It first, It last, T value) {
  return bounds<Device, false>(first, last, value) != bounds<Device, true>(first, last, value);
}
template <bool Device, class... Its> auto lower_bound(Its... ranges) { return bounds<Device, false>(ranges...); }
template <bool Device, class... Its> auto upper_bound(Its... ranges) { return bounds<Device, true>(ranges...); }

// Keeps the elements of a that b has, or those that it lacks. The nth of a run of equals is matched with b's nth.
template <bool Device, class A, class B, class Out>
Out match_sorted(A a, A a_last, B b, B b_last, Out to, bool matched) {
  ptrdiff_t count = a_last - a;
  Spare<Device, ptrdiff_t> spare(3 * count);
  ptrdiff_t *own = spare.items, *low = own + count, *high = low + count;
  bounds<Device, false>(a, a_last, a, a_last, own);
  bounds<Device, false>(b, b_last, a, a_last, low);
  bounds<Device, true>(b, b_last, a, a_last, high);
  return compact<Device>(
      a, count, to, __WG_STEP { return (i - own[i] < high[i] - low[i]) == matched; });
}
template <bool Device, class... Its> auto set_intersection(Its... ranges) {
  return match_sorted<Device>(ranges..., true);
}
template <bool Device, class... Its> auto set_difference(Its... ranges) {
  return match_sorted<Device>(ranges..., false);
}
template <bool Device, class A, class B, class Out> Out set_union(A a, A a_last, B b, B b_last, Out to) {
  Out end = match_sorted<Device>(b, b_last, a, a_last, __steps::transform<Device>(a, a_last, to, identity<>()), false);
  return __steps::stable_sort<Device>(to, end), end;
}

} // namespace __steps
} // namespace thrust
