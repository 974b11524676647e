// Thrust's reductions and scans. A step folds a run of neighbours, so the operation need not be commutative.
#pragma once
#include <warpglass/thrust/transforms.h>

namespace thrust {
namespace __steps {

constexpr ptrdiff_t run = 32;

template <bool Device, class It, class T, class Op> void fold_runs(It in, ptrdiff_t count, T *totals, Op op) {
  each<Device>((count + run - 1) / run, __WG_STEP {
    T total = in[i * run];
    for (ptrdiff_t j = i * run + 1; j < count && j < (i + 1) * run; j++) total = op(total, (T)in[j]);
    totals[i] = total;
  });
}

template <bool Device, class It, class T = __value_of<It>, class Op = plus<T>>
T reduce(It first, It last, T start = T(), Op op = Op()) {
  auto in = __raw(first);
  ptrdiff_t count = last - first, runs = (count + run - 1) / run;
  Spare<Device, T> totals(runs + 1);
  T *result = totals.items;
  if (Device && runs > 1)
    return fold_runs<Device>(in, count, result, op), __steps::reduce<Device>(result, result + runs, start, op);
  each<Device>(
      1, __WG_STEP {
        T total = start;
        for (ptrdiff_t j = 0; j < count; j++) total = op(total, (T)in[j]);
        *result = total;
      });
  return totals.read(0);
}
template <bool Device, class It, class F, class T, class Op>
T transform_reduce(It first, It last, F f, T start, Op op) {
  return __steps::reduce<Device>(make_transform_iterator(__raw(first), f), make_transform_iterator(__raw(last), f),
                                 start, op);
}
// Reduces what the step gives for each index.
template <bool Device, class Step, class T, class Op> T reduce_steps(ptrdiff_t count, Step step, T start, Op op) {
  return __steps::transform_reduce<Device>(counting_iterator<ptrdiff_t>(0), counting_iterator<ptrdiff_t>(count), step,
                                           start, op);
}
template <bool Device, class A, class B, class T, class Add = plus<T>, class Multiply = multiplies<T>>
T inner_product(A first, A last, B second, T start, Add add = Add(), Multiply multiply = Multiply()) {
  auto a = __raw(first);
  auto b = __raw(second);
  return reduce_steps<Device>(
      last - first, __WG_STEP { return (T)multiply(a[i], b[i]); }, start, add);
}
template <bool Device, class A, class B> bool equal(A first, A last, B second) {
  return __steps::inner_product<Device>(first, last, second, true, logical_and<bool>(), equal_to<>());
}
template <bool Device, class It, class Test> ptrdiff_t count_if(It first, It last, Test test) {
  auto in = __raw(first);
  return reduce_steps<Device>(
      last - first, __WG_STEP { return test(in[i]) ? 1L : 0L; }, 0L, plus<long>());
}
template <bool Device, class It, class Test> It find_if(It first, It last, Test test) {
  auto in = __raw(first);
  ptrdiff_t count = last - first;
  return first + reduce_steps<Device>(
                     count, __WG_STEP { return test(in[i]) ? i : count; }, count, minimum<>());
}
template <class T> struct Equals {
  T value;
  template <class U> __WG_BOTH bool operator()(const U &item) const { return item == value; }
};
template <bool Device, class It, class T> ptrdiff_t count(It first, It last, T value) {
  return __steps::count_if<Device>(first, last, Equals<T>{value});
}
template <bool Device, class It, class T> It find(It first, It last, T value) {
  return __steps::find_if<Device>(first, last, Equals<T>{value});
}
template <bool Device, class It, class Test> bool any_of(It first, It last, Test test) {
  return __steps::count_if<Device>(first, last, test) > 0;
}
template <bool Device, class It, class Test> bool all_of(It first, It last, Test test) {
  return __steps::count_if<Device>(first, last, test) == last - first;
}
template <bool Device, class It, class Test> bool none_of(It first, It last, Test test) {
  return !__steps::any_of<Device>(first, last, test);
}
template <bool Device, class It, class Less = less<>> bool is_sorted(It first, It last, Less less = Less()) {
  auto in = __raw(first);
  return reduce_steps<Device>(
      last - first, __WG_STEP { return i == 0 || !less(in[i], in[i - 1]); }, true, logical_and<bool>());
}

template <bool Device, class It, class Less = less<>> It min_element(It first, It last, Less less = Less()) {
  auto in = __raw(first);
  return first + reduce_steps<Device>(last - first, identity<>(), 0L, [=] __host__ __device__(long a, long b) mutable {
           return less(in[b], in[a]) ? b : a;
         });
}
template <bool Device, class It, class Less = less<>> It max_element(It first, It last, Less less = Less()) {
  return __steps::min_element<Device>(
      first, last,
      [=] __host__ __device__(const __value_of<It> &a, const __value_of<It> &b) mutable { return less(b, a); });
}
template <bool Device, class It, class Less = less<>>
pair<It, It> minmax_element(It first, It last, Less less = Less()) {
  return pair<It, It>(__steps::min_element<Device>(first, last, less), __steps::max_element<Device>(first, last, less));
}

template <bool Device, class It, class Out, class Op = plus<>>
Out inclusive_scan(It first, It last, Out to, Op op = Op()) {
  typedef __value_of<It> T;
  auto in = __raw(first);
  auto out = __raw(to);
  ptrdiff_t count = last - first, length = Device ? run : count + 1, runs = (count + length - 1) / length;
  Spare<Device, T> totals(runs);
  T *before = totals.items;
  if (runs > 1)
    fold_runs<Device>(in, count, before, op), __steps::inclusive_scan<Device>(before, before + runs, before, op);
  each<Device>(
      runs, __WG_STEP {
        T total = in[i * length];
        if (i > 0) total = op(before[i - 1], total);
        out[i * length] = total;
        for (ptrdiff_t j = i * length + 1; j < count && j < (i + 1) * length; j++) out[j] = total = op(total, (T)in[j]);
      });
  return to + count;
}
template <bool Device, class It, class Out, class T = __value_of<It>, class Op = plus<>>
Out exclusive_scan(It first, It last, Out to, T start = T(), Op op = Op()) {
  auto in = __raw(first);
  Spare<Device, T> shifted(last - first);
  __steps::tabulate<Device>(
      shifted.items, shifted.items + (last - first), __WG_STEP { return i == 0 ? start : (T)in[i - 1]; });
  return __steps::inclusive_scan<Device>(shifted.items, shifted.items + (last - first), to, op);
}
template <bool Device, class It, class Out, class F, class Op>
Out transform_inclusive_scan(It first, It last, Out to, F f, Op op) {
  auto in = make_transform_iterator(__raw(first), f);
  return __steps::inclusive_scan<Device>(in, in + (last - first), to, op);
}
template <bool Device, class It, class Out, class F, class T, class Op>
Out transform_exclusive_scan(It first, It last, Out to, F f, T start, Op op) {
  auto in = make_transform_iterator(__raw(first), f);
  return __steps::exclusive_scan<Device>(in, in + (last - first), to, start, op);
}

// Scans what the step gives for each index, starting afresh where the key changes.
template <bool Device, class T, class Keys, class Step, class Out, class Same, class Op>
Out scan_segments(Keys keys, ptrdiff_t count, Step step, Out to, Same same, Op op) {
  struct Entry {
    bool is_head;
    T value;
  };
  Spare<Device, Entry> spare(count);
  Entry *all = spare.items;
  __steps::tabulate<Device>(
      all, all + count, __WG_STEP {
        bool is_head = i == 0 || !same(keys[i - 1], keys[i]);
        return Entry{is_head, step(i, is_head)};
      });
  __steps::inclusive_scan<Device>(all, all + count, all, [=] __host__ __device__(Entry a, Entry b) mutable {
    return b.is_head ? b : Entry{a.is_head, (T)op(a.value, b.value)};
  });
  return __steps::transform<Device>(all, all + count, to, [] __host__ __device__(Entry entry) { return entry.value; });
}
template <bool Device, class Keys, class It, class Out, class Same = equal_to<>, class Op = plus<>>
Out inclusive_scan_by_key(Keys first, Keys last, It values, Out to, Same same = Same(), Op op = Op()) {
  auto in = __raw(values);
  auto step = [=] __host__ __device__(ptrdiff_t i, bool) { return in[i]; };
  return scan_segments<Device, __value_of<It>>(__raw(first), last - first, step, to, same, op);
}
template <bool Device, class Keys, class It, class Out, class T = __value_of<It>, class Same = equal_to<>,
          class Op = plus<>>
Out exclusive_scan_by_key(Keys first, Keys last, It values, Out to, T start = T(), Same same = Same(), Op op = Op()) {
  auto in = __raw(values);
  auto step = [=] __host__ __device__(ptrdiff_t i, bool is_head) { return is_head ? start : (T)in[i - 1]; };
  return scan_segments<Device, T>(__raw(first), last - first, step, to, same, op);
}

template <bool Device, class It, class Out, class Op = minus<>>
Out adjacent_difference(It first, It last, Out to, Op op = Op()) {
  typedef __value_of<It> T;
  Spare<Device, T> old(last - first);
  T *in = old.items;
  __steps::transform<Device>(first, last, in, identity<>());
  return __steps::tabulate<Device>(
             to, to + (last - first), __WG_STEP { return i == 0 ? in[0] : (T)op(in[i], in[i - 1]); }),
         to + (last - first);
}

} // namespace __steps
} // namespace thrust
