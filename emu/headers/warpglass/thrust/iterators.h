// Thrust's iterators. Each says which sides it points into, and has a `raw` form that kernels can index.
#pragma once
#include <cuda_runtime.h>
#include <tuple>
#include <warpglass/std/basics.h>

namespace thrust {

using std::advance;
using std::distance;
using std::get;
using std::make_pair;
using std::make_tuple;
using std::pair;
using std::swap;
using std::tie;
using std::tuple;

// An iterator that computes its elements is on neither side, and so is what is no iterator.
constexpr int __host_side = 1, __device_side = 2;
template <class It, class = void> struct __plain_sides : std::integral_constant<int, 0> {};
template <class It>
struct __plain_sides<It, std::void_t<decltype(*std::declval<It &>())>> : std::integral_constant<int, __host_side> {};

template <class It, class = void> struct __kind {
  static constexpr int sides = __plain_sides<It>::value;
  static constexpr bool is_ours = false, on_device = false;
};
template <class It> struct __kind<It, std::void_t<decltype(It::sides)>> {
  static constexpr int sides = It::sides;
  static constexpr bool is_ours = true, on_device = sides & __device_side;
};

template <class It> auto __raw(It at) {
  if constexpr (__kind<It>::is_ours)
    return at.raw();
  else
    return at;
}

template <class T> struct __stored : std::__yields<T> {};
template <class... Types> struct __stored<tuple<Types...>> : std::__yields<tuple<std::decay_t<Types>...>> {};
template <class It> using __value_of = typename __stored<std::decay_t<decltype(__raw(std::declval<It>())[0])>>::type;

// What follows from an iterator's [], += and position().
#define __WG_THRUST_ITERATOR(Self) \
  __WG_BOTH decltype(auto) operator*() const { return (*this)[0]; } \
  __WG_BOTH Self &operator++() { return *this += 1; } \
  __WG_BOTH Self &operator--() { return *this += -1; } \
  __WG_BOTH Self &operator-=(ptrdiff_t count) { return *this += -count; } \
  __WG_BOTH Self operator++(int) { return *this += 1, *this - 1; } \
  __WG_BOTH Self operator+(ptrdiff_t count) const { return Self(*this) += count; } \
  __WG_BOTH Self operator-(ptrdiff_t count) const { return Self(*this) += -count; } \
  __WG_BOTH ptrdiff_t operator-(const Self &other) const { return position() - other.position(); } \
  __WG_ORDERED(friend __host__ __device__, const Self &, const Self &, a - b == 0, a - b < 0)

// ---- Device memory, as host code sees it: each access is a copy.

template <class T> struct device_ptr;

template <class T> struct device_reference {
  typedef std::remove_const_t<T> Value;
  T *place;

  __host__ operator Value() const {
    alignas(T) char bytes[sizeof(T)];
    return cudaMemcpy(bytes, place, sizeof(T), cudaMemcpyDeviceToHost), *(Value *)bytes;
  }
  __device__ operator Value() const { return *place; }
  __host__ void store(const Value &value) const { cudaMemcpy(place, &value, sizeof(T), cudaMemcpyHostToDevice); }
  __device__ void store(const Value &value) const { *place = value; }

  __WG_BOTH device_reference operator=(const Value &value) const { return store(value), *this; }
  __WG_BOTH device_reference operator=(const device_reference &other) const { return store(other), *this; }
  __WG_BOTH device_reference operator+=(const Value &value) const { return store((Value) * this + value), *this; }
  __WG_BOTH device_reference operator-=(const Value &value) const { return store((Value) * this - value), *this; }
  __WG_BOTH device_reference operator*=(const Value &value) const { return store((Value) * this * value), *this; }
  __WG_BOTH device_reference operator/=(const Value &value) const { return store((Value) * this / value), *this; }
  __WG_BOTH device_reference operator++() const { return *this += 1; }
  __WG_BOTH device_reference operator--() const { return *this -= 1; }
  __WG_BOTH Value operator++(int) const {
    Value old = *this;
    return store(old + 1), old;
  }
  __WG_BOTH device_ptr<T> operator&() const { return device_ptr<T>(place); }
};

template <class T> struct device_ptr {
  static constexpr int sides = __device_side;
  T *pointer;

  __WG_BOTH device_ptr() : pointer(nullptr) {}
  __WG_BOTH explicit device_ptr(T *pointer) : pointer(pointer) {}
  template <class U> __WG_BOTH device_ptr(device_ptr<U> other) : pointer(other.pointer) {}
  __WG_BOTH T *get() const { return pointer; }
  T *raw() const { return pointer; }
  __WG_BOTH T *position() const { return pointer; }
  __WG_BOTH device_reference<T> operator[](ptrdiff_t index) const { return {pointer + index}; }
  __WG_BOTH device_ptr &operator+=(ptrdiff_t count) { return pointer += count, *this; }
  __WG_THRUST_ITERATOR(device_ptr)
};

template <class T> __WG_BOTH device_ptr<T> device_pointer_cast(T *pointer) { return device_ptr<T>(pointer); }
template <class T> __WG_BOTH device_ptr<T> device_pointer_cast(device_ptr<T> pointer) { return pointer; }
template <class T> __WG_BOTH T *raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <class T> __WG_BOTH T *raw_pointer_cast(T *pointer) { return pointer; }

// ---- Iterators that compute their elements

template <class T> struct counting_iterator {
  static constexpr int sides = 0;
  T value;

  __WG_BOTH explicit counting_iterator(T value = T()) : value(value) {}
  counting_iterator raw() const { return *this; }
  __WG_BOTH ptrdiff_t position() const { return value; }
  __WG_BOTH T operator[](ptrdiff_t index) const { return value + (T)index; }
  __WG_BOTH counting_iterator &operator+=(ptrdiff_t count) { return value += (T)count, *this; }
  __WG_THRUST_ITERATOR(counting_iterator)
};

template <class T> struct constant_iterator {
  static constexpr int sides = 0;
  T value;
  ptrdiff_t index = 0;

  __WG_BOTH explicit constant_iterator(T value) : value(value) {}
  constant_iterator raw() const { return *this; }
  __WG_BOTH ptrdiff_t position() const { return index; }
  __WG_BOTH T operator[](ptrdiff_t) const { return value; }
  __WG_BOTH constant_iterator &operator+=(ptrdiff_t count) { return index += count, *this; }
  __WG_THRUST_ITERATOR(constant_iterator)
};

// Iterators that move along another, `base`, keep their distance from it in `index`.
#define __WG_THRUST_ADAPTOR(Self, base) \
  __WG_BOTH auto position() const { return base + index; } \
  __WG_BOTH Self &operator+=(ptrdiff_t count) { return index += count, *this; } \
  __WG_THRUST_ITERATOR(Self)

template <class F, class It> struct transform_iterator {
  static constexpr int sides = __kind<It>::sides;
  It base;
  mutable F f;
  ptrdiff_t index;

  __WG_BOTH transform_iterator(It base, F f, ptrdiff_t index = 0) : base(base), f(f), index(index) {}
  auto raw() const { return transform_iterator<F, decltype(__raw(base))>(__raw(base), f, index); }
  __WG_BOTH auto operator[](ptrdiff_t at) const { return f(base[index + at]); }
  __WG_THRUST_ADAPTOR(transform_iterator, base)
};

template <class Values, class Map> struct permutation_iterator {
  static constexpr int sides = __kind<Values>::sides | __kind<Map>::sides;
  Values values;
  Map map;
  ptrdiff_t index;

  __WG_BOTH permutation_iterator(Values values, Map map, ptrdiff_t index = 0)
      : values(values), map(map), index(index) {}
  auto raw() const {
    return permutation_iterator<decltype(__raw(values)), decltype(__raw(map))>(__raw(values), __raw(map), index);
  }
  __WG_BOTH decltype(auto) operator[](ptrdiff_t at) const { return values[map[index + at]]; }
  __WG_THRUST_ADAPTOR(permutation_iterator, map)
};

template <class It> struct reverse_iterator {
  static constexpr int sides = __kind<It>::sides;
  It after;

  __WG_BOTH explicit reverse_iterator(It after) : after(after) {}
  __WG_BOTH It base() const { return after; }
  auto raw() const { return reverse_iterator<decltype(__raw(after))>(__raw(after)); }
  struct Position {
    It after;
    __WG_BOTH ptrdiff_t operator-(Position other) const { return other.after - after; }
  };
  __WG_BOTH Position position() const { return {after}; }
  __WG_BOTH decltype(auto) operator[](ptrdiff_t at) const { return after[-1 - at]; }
  __WG_BOTH reverse_iterator &operator+=(ptrdiff_t count) { return after += -count, *this; }
  __WG_THRUST_ITERATOR(reverse_iterator)
};

template <class Its> struct zip_iterator;
template <class... Its> struct zip_iterator<tuple<Its...>> {
  static constexpr int sides = (__kind<Its>::sides | ...);
  tuple<Its...> all;
  ptrdiff_t index;

  template <size_t... Each> auto raw(std::index_sequence<Each...>) const {
    auto raws = std::make_tuple(__raw(std::get<Each>(all))...);
    return zip_iterator<decltype(raws)>(raws, index);
  }
  template <size_t... Each> __WG_BOTH auto element(ptrdiff_t at, std::index_sequence<Each...>) const {
    return tuple<decltype(std::get<Each>(all)[at])...>(std::get<Each>(all)[at]...);
  }

  __WG_BOTH zip_iterator(tuple<Its...> all, ptrdiff_t index = 0) : all(all), index(index) {}
  auto raw() const { return raw(std::make_index_sequence<sizeof...(Its)>()); }
  __WG_BOTH auto operator[](ptrdiff_t at) const {
    return element(index + at, std::make_index_sequence<sizeof...(Its)>());
  }
  __WG_THRUST_ADAPTOR(zip_iterator, std::get<0>(all))
};

struct __discarded {
  template <class T> __WG_BOTH void operator=(const T &) const {}
};

template <class T> counting_iterator<T> make_counting_iterator(T value) { return counting_iterator<T>(value); }
template <class T> constant_iterator<T> make_constant_iterator(T value) { return constant_iterator<T>(value); }
inline constant_iterator<__discarded> make_discard_iterator() { return make_constant_iterator(__discarded()); }
template <class It> reverse_iterator<It> make_reverse_iterator(It after) { return reverse_iterator<It>(after); }
template <class It, class F> transform_iterator<F, It> make_transform_iterator(It base, F f) { return {base, f}; }
template <class Values, class Map> permutation_iterator<Values, Map> make_permutation_iterator(Values values, Map map) {
  return {values, map};
}
template <class... Its> zip_iterator<tuple<Its...>> make_zip_iterator(tuple<Its...> all) { return {all}; }
template <class... Its> zip_iterator<tuple<Its...>> make_zip_iterator(Its... each) {
  return {std::make_tuple(each...)};
}

} // namespace thrust
