// Thrust's algorithms that go element by element.
#pragma once
#include <warpglass/thrust/steps.h>

namespace thrust {
namespace __steps {

template <bool Device, class It, class Action> It for_each(It first, It last, Action action) {
  auto in = __raw(first);
  return each<Device>(
             last - first, __WG_STEP { action(in[i]); }),
         last;
}
template <bool Device, class It, class Action> It for_each_n(It first, ptrdiff_t count, Action action) {
  return __steps::for_each<Device>(first, first + count, action);
}
template <bool Device, class It, class Out, class F> Out transform(It first, It last, Out to, F f) {
  auto in = __raw(first);
  auto out = __raw(to);
  return each<Device>(
             last - first, __WG_STEP { out[i] = f(in[i]); }),
         to + (last - first);
}
template <bool Device, class A, class B, class Out, class F> Out transform(A first, A last, B second, Out to, F f) {
  auto a = __raw(first);
  auto b = __raw(second);
  auto out = __raw(to);
  return each<Device>(
             last - first, __WG_STEP { out[i] = f(a[i], b[i]); }),
         to + (last - first);
}
template <bool Device, class It, class Stencil, class Out, class F, class Test>
Out transform_if(It first, It last, Stencil stencil, Out to, F f, Test test) {
  auto in = __raw(first);
  auto tested = __raw(stencil);
  auto out = __raw(to);
  each<Device>(
      last - first, __WG_STEP {
        if (test(tested[i])) out[i] = f(in[i]);
      });
  return to + (last - first);
}
template <bool Device, class It, class Out, class F, class Test>
Out transform_if(It first, It last, Out to, F f, Test test) {
  return __steps::transform_if<Device>(first, last, first, to, f, test);
}
template <bool Device, class It, class F> void tabulate(It first, It last, F f) {
  auto out = __raw(first);
  each<Device>(
      last - first, __WG_STEP { out[i] = f(i); });
}
template <bool Device, class It, class Make> void generate(It first, It last, Make make) {
  __steps::tabulate<Device>(
      first, last, __WG_STEP { return make(); });
}
template <bool Device, class It, class T> void fill(It first, It last, T value) {
  __steps::tabulate<Device>(
      first, last, __WG_STEP { return value; });
}
template <bool Device, class It, class T> It fill_n(It first, ptrdiff_t count, T value) {
  return __steps::fill<Device>(first, first + count, value), first + count;
}
template <bool Device, class It, class T = __value_of<It>, class U = T>
void sequence(It first, It last, T start = 0, U step = 1) {
  __steps::tabulate<Device>(
      first, last, __WG_STEP { return start + step * (T)i; });
}
template <bool Device, class It, class Test, class T> void replace_if(It first, It last, Test test, T value) {
  auto items = __raw(first);
  each<Device>(
      last - first, __WG_STEP {
        if (test(items[i])) items[i] = value;
      });
}
template <bool Device, class It, class T> void replace(It first, It last, T old, T value) {
  __steps::replace_if<Device>(
      first, last, [=] __host__ __device__(const __value_of<It> &item) { return item == old; }, value);
}
template <bool Device, class It> void reverse(It first, It last) {
  auto items = __raw(first);
  ptrdiff_t count = last - first;
  each<Device>(
      count / 2, __WG_STEP {
        __value_of<It> old = items[i];
        items[i] = items[count - 1 - i], items[count - 1 - i] = old;
      });
}

// Between the host and the device, the elements go through a plain array on each side.
template <bool Device, class It, class Out> Out copy_elements(It first, It last, Out to) {
  typedef std::decay_t<decltype(*__raw(first))> Element;
  typedef typename __stored<Element>::type T;
  ptrdiff_t count = std::distance(first, last);
  if constexpr (!Device) {
    return std::copy(first, last, to);
  } else if constexpr (__kind<It>::is_ours ? __kind<Out>::is_ours || !__kind<It>::on_device : !__kind<Out>::is_ours) {
    return __steps::transform<Device>(first, last, to, identity<>());
  } else {
    Spare<true, T> there(count);
    Spare<false, T> here(count);
    if constexpr (__kind<It>::on_device) {
      __steps::transform<Device>(first, last, there.items, identity<>());
      cudaMemcpy(here.items, there.items, count * sizeof(T), cudaMemcpyDeviceToHost);
      return std::copy(here.items, here.items + count, to);
    } else {
      std::copy(first, last, here.items);
      cudaMemcpy(there.items, here.items, count * sizeof(T), cudaMemcpyHostToDevice);
      return __steps::transform<Device>(there.items, there.items + count, to, identity<>());
    }
  }
}
// Plain arrays of one type need only a cudaMemcpy.
template <class T> T *copy_bytes(const T *first, const T *last, T *to) {
  return cudaMemcpy(to, first, (last - first) * sizeof(T), cudaMemcpyDefault), to + (last - first);
}
template <bool Device, class It, class Out> Out copy(It first, It last, Out to) {
  typedef decltype(__raw(first)) From;
  typedef decltype(__raw(to)) To;
  if constexpr (Device && std::is_pointer<From>::value &&
                std::is_same<const std::remove_pointer_t<From>, const std::remove_pointer_t<To>>::value)
    return copy_bytes(__raw(first), __raw(last), __raw(to)), to + (last - first);
  else
    return copy_elements<Device>(first, last, to);
}
template <bool Device, class It, class Out> Out copy_n(It first, ptrdiff_t count, Out to) {
  return __steps::copy<Device>(first, first + count, to);
}

template <bool Device, class Map, class It, class Out> Out gather(Map first, Map last, It from, Out to) {
  return __steps::transform<Device>(make_permutation_iterator(from, first), make_permutation_iterator(from, last), to,
                                    identity<>());
}
template <bool Device, class It, class Map, class Out> void scatter(It first, It last, Map map, Out to) {
  __steps::transform<Device>(first, last, make_permutation_iterator(to, map), identity<>());
}

template <bool Device, class A, class B> B swap_ranges(A first, A last, B second) {
  auto a = __raw(first);
  auto b = __raw(second);
  each<Device>(
      last - first, __WG_STEP {
        __value_of<A> old = a[i];
        a[i] = b[i], b[i] = old;
      });
  return second + (last - first);
}

} // namespace __steps
} // namespace thrust
