// Thrust's algorithms that keep some of the elements.
#pragma once
#include <warpglass/thrust/folds.h>

namespace thrust {
namespace __steps {

// Copies the elements whose index the step accepts. The two ranges may be the same.
template <bool Device, class It, class Out, class Keeps> Out compact(It first, ptrdiff_t count, Out to, Keeps keeps) {
  if (count == 0) return to;
  Spare<Device, ptrdiff_t> kept(count);
  Spare<Device, __value_of<It>> old(count);
  ptrdiff_t *rank = kept.items;
  auto in = old.items;
  auto out = __raw(to);
  __steps::transform<Device>(first, first + count, in, identity<>());
  __steps::tabulate<Device>(
      rank, rank + count, __WG_STEP { return keeps(i) ? 1 : 0; });
  __steps::inclusive_scan<Device>(rank, rank + count, rank);
  each<Device>(
      count, __WG_STEP {
        if (rank[i] > (i ? rank[i - 1] : 0)) out[rank[i] - 1] = in[i];
      });
  return to + kept.read(count - 1);
}
template <bool Device, class It, class Stencil, class Out, class Test>
Out copy_if(It first, It last, Stencil stencil, Out to, Test test) {
  auto in = __raw(stencil);
  return compact<Device>(
      first, last - first, to, __WG_STEP { return (bool)test(in[i]); });
}
template <bool Device, class It, class Out, class Test> Out copy_if(It first, It last, Out to, Test test) {
  return __steps::copy_if<Device>(first, last, first, to, test);
}
template <bool Device, class It, class Out, class Test> Out remove_copy_if(It first, It last, Out to, Test test) {
  auto in = __raw(first);
  return compact<Device>(
      first, last - first, to, __WG_STEP { return !test(in[i]); });
}
template <bool Device, class It, class Test> It remove_if(It first, It last, Test test) {
  return __steps::remove_copy_if<Device>(first, last, first, test);
}
template <bool Device, class It, class Stencil, class Test>
It remove_if(It first, It last, Stencil stencil, Test test) {
  return __steps::copy_if<Device>(first, last, stencil, first, thrust::not_fn(test));
}
template <bool Device, class It, class T> It remove(It first, It last, T value) {
  return __steps::remove_if<Device>(first, last, Equals<T>{value});
}
template <bool Device, class It, class Out, class T> Out remove_copy(It first, It last, Out to, T value) {
  return __steps::remove_copy_if<Device>(first, last, to, Equals<T>{value});
}
template <bool Device, class It, class Out, class Same = equal_to<>>
Out unique_copy(It first, It last, Out to, Same same = Same()) {
  auto in = __raw(first);
  return compact<Device>(
      first, last - first, to, __WG_STEP { return i == 0 || !same(in[i - 1], in[i]); });
}
template <bool Device, class It, class Same = equal_to<>> It unique(It first, It last, Same same = Same()) {
  return __steps::unique_copy<Device>(first, last, first, same);
}
template <bool Device, class It, class Test> It stable_partition(It first, It last, Test test) {
  Spare<Device, __value_of<It>> others(last - first);
  auto end = __steps::remove_copy_if<Device>(first, last, others.items, test);
  It middle = __steps::copy_if<Device>(first, last, first, test);
  return __steps::transform<Device>(others.items, end, middle, identity<>()), middle;
}
template <bool Device, class It, class Test> It partition(It first, It last, Test test) {
  return __steps::stable_partition<Device>(first, last, test);
}

template <bool Device, class Keys, class Values, class KeysOut, class Out, class Same = equal_to<>, class Op = plus<>>
pair<KeysOut, Out> reduce_by_key(Keys first, Keys last, Values values, KeysOut keys_to, Out to, Same same = Same(),
                                 Op op = Op()) {
  auto keys = __raw(first);
  auto in = __raw(values);
  ptrdiff_t count = last - first;
  Spare<Device, ptrdiff_t> spare(count);
  ptrdiff_t *starts = spare.items;
  ptrdiff_t groups =
      compact<Device>(
          counting_iterator<ptrdiff_t>(0), count, starts, __WG_STEP { return i == 0 || !same(keys[i - 1], keys[i]); }) -
      starts;
  __steps::tabulate<Device>(
      to, to + groups, __WG_STEP {
        __value_of<Values> total = in[starts[i]];
        for (ptrdiff_t j = starts[i] + 1; j < (i + 1 < groups ? starts[i + 1] : count); j++) total = op(total, in[j]);
        return total;
      });
  return pair<KeysOut, Out>(__steps::gather<Device>(starts, starts + groups, first, keys_to), to + groups);
}

template <bool Device, class Keys, class Values, class KeysOut, class Out, class Same = equal_to<>>
pair<KeysOut, Out> unique_by_key_copy(Keys first, Keys last, Values values, KeysOut keys_to, Out to,
                                      Same same = Same()) {
  auto keys = __raw(first);
  Out end = compact<Device>(
      values, last - first, to, __WG_STEP { return i == 0 || !same(keys[i - 1], keys[i]); });
  return pair<KeysOut, Out>(__steps::unique_copy<Device>(first, last, keys_to, same), end);
}
template <bool Device, class Keys, class Values, class Same = equal_to<>>
pair<Keys, Values> unique_by_key(Keys first, Keys last, Values values, Same same = Same()) {
  return __steps::unique_by_key_copy<Device>(first, last, values, first, values, same);
}

} // namespace __steps
} // namespace thrust
