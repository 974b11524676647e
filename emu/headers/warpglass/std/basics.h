// What every container brings with it, as in libstdc++: iterator tools, comparisons and the simplest algorithms.
//
// Nothing more goes here: under `using namespace std`, each name may clash with one of the program's.
#pragma once
#include <cstdint>
#include <string.h>
#include <utility>

namespace std {

// ---- Iterators

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class It> using __value_of = decay_t<decltype(*declval<It &>())>;
template <class It> using __if_iterator = enable_if_t<!is_arithmetic<It>::value, int>;
template <class It, class = void> struct __can_jump : false_type {};
template <class It> struct __can_jump<It, void_t<decltype(declval<It>() - declval<It>())>> : true_type {};

template <class It> struct iterator_traits {
  typedef __value_of<It> value_type;
  typedef decltype(*declval<It &>()) reference;
  typedef remove_reference_t<reference> *pointer;
  typedef ptrdiff_t difference_type;
  typedef conditional_t<__can_jump<It>::value, random_access_iterator_tag, bidirectional_iterator_tag>
      iterator_category;
};

template <class It> ptrdiff_t distance(It first, It last) {
  if constexpr (__can_jump<It>::value) return last - first;
  ptrdiff_t count = 0;
  for (; first != last; ++first) count++;
  return count;
}
template <class It> void advance(It &at, ptrdiff_t count) {
  if constexpr (__can_jump<It>::value) {
    at += count;
  } else {
    for (; count > 0; count--) ++at;
    for (; count < 0; count++) --at;
  }
}
template <class It> It next(It at, ptrdiff_t count = 1) { return std::advance(at, count), at; }
template <class It> It prev(It at, ptrdiff_t count = 1) { return std::advance(at, -count), at; }

template <class C> __WG_CONSTEXPR auto begin(C &items) -> decltype(items.begin()) { return items.begin(); }
template <class C> __WG_CONSTEXPR auto end(C &items) -> decltype(items.end()) { return items.end(); }
template <class C> __WG_CONSTEXPR auto size(const C &items) -> decltype(items.size()) { return items.size(); }
template <class T, size_t Count> __WG_CONSTEXPR T *begin(T (&items)[Count]) { return items; }
template <class T, size_t Count> __WG_CONSTEXPR T *end(T (&items)[Count]) { return items + Count; }
template <class T, size_t Count> __WG_CONSTEXPR size_t size(const T (&)[Count]) { return Count; }

// The members that follow from an iterator's * and +=.
#define __WG_JUMPING_ITERATOR(Self) \
  Self &operator++() { return *this += 1; } \
  Self &operator--() { return *this += -1; } \
  Self &operator-=(ptrdiff_t count) { return *this += -count; } \
  Self operator++(int) { return *this += 1, *this - 1; } \
  Self operator--(int) { return *this += -1, *this + 1; } \
  Self operator+(ptrdiff_t count) const { return Self(*this) += count; } \
  Self operator-(ptrdiff_t count) const { return Self(*this) += -count; } \
  decltype(auto) operator[](ptrdiff_t index) const { return *(*this + index); } \
  auto operator->() const { return &**this; }

template <class It> class reverse_iterator {
  It after_;

public:
  reverse_iterator() : after_() {}
  explicit reverse_iterator(It after) : after_(after) {}
  template <class Other> reverse_iterator(const reverse_iterator<Other> &other) : after_(other.base()) {}
  It base() const { return after_; }
  decltype(auto) operator*() const { return *std::prev(after_); }
  reverse_iterator &operator+=(ptrdiff_t count) { return std::advance(after_, -count), *this; }
  ptrdiff_t operator-(reverse_iterator other) const { return std::distance(after_, other.after_); }
  __WG_JUMPING_ITERATOR(reverse_iterator)
  __WG_ORDERED(friend, reverse_iterator, reverse_iterator, a.after_ == b.after_, b.after_ < a.after_)
};

// An output iterator, whose own operator= takes each value.
template <class Self> struct __writer {
  Self &operator*() { return *(Self *)this; }
  Self &operator++() { return **this; }
  Self &operator++(int) { return **this; }
};

template <class C> struct back_insert_iterator : __writer<back_insert_iterator<C>> {
  C *items;
  explicit back_insert_iterator(C &items) : items(&items) {}
  void operator=(const typename C::value_type &value) { items->push_back(value); }
};
template <class C> struct insert_iterator : __writer<insert_iterator<C>> {
  C *items;
  typename C::iterator at;
  insert_iterator(C &items, typename C::iterator at) : items(&items), at(at) {}
  void operator=(const typename C::value_type &value) { at = items->insert(at, value), ++at; }
};
template <class C> back_insert_iterator<C> back_inserter(C &items) { return back_insert_iterator<C>(items); }
template <class C> insert_iterator<C> inserter(C &items, typename C::iterator at) { return {items, at}; }

// ---- Operators as objects

#define __WG_OPERATOR(name, Result, op) \
  template <class T = void> struct name { \
    __WG_CONSTEXPR Result operator()(const T &a, const T &b) const { return a op b; } \
  }; \
  template <> struct name<void> { \
    template <class A, class B> __WG_CONSTEXPR auto operator()(const A &a, const B &b) const { return a op b; } \
  };
__WG_OPERATOR(plus, T, +)
__WG_OPERATOR(minus, T, -)
__WG_OPERATOR(multiplies, T, *)
__WG_OPERATOR(divides, T, /)
__WG_OPERATOR(modulus, T, %)
__WG_OPERATOR(bit_and, T, &)
__WG_OPERATOR(bit_or, T, |)
__WG_OPERATOR(bit_xor, T, ^)
__WG_OPERATOR(equal_to, bool, ==)
__WG_OPERATOR(not_equal_to, bool, !=)
__WG_OPERATOR(less, bool, <)
__WG_OPERATOR(less_equal, bool, <=)
__WG_OPERATOR(greater, bool, >)
__WG_OPERATOR(greater_equal, bool, >=)
__WG_OPERATOR(logical_and, bool, &&)
__WG_OPERATOR(logical_or, bool, ||)
template <class T> struct negate {
  __WG_CONSTEXPR T operator()(const T &value) const { return -value; }
};

template <class T> struct hash {
  size_t operator()(const T &value) const {
    if constexpr (is_floating_point<T>::value)
      return value == 0 ? 0 : *(const make_unsigned_t<T> *)&value;
    else
      return (size_t)value;
  }
};

template <class T> struct reference_wrapper {
  T *pointer;
  reference_wrapper(T &value) : pointer(&value) {}
  T &get() const { return *pointer; }
  operator T &() const { return *pointer; }
  template <class... Args> decltype(auto) operator()(Args &&...args) const { return (*pointer)((Args &&) args...); }
};
template <class T> reference_wrapper<T> ref(T &value) { return value; }
template <class T> reference_wrapper<const T> cref(const T &value) { return value; }

// ---- Algorithms

template <class T> __WG_CONSTEXPR const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> __WG_CONSTEXPR const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class Less> const T &min(const T &a, const T &b, Less less) { return less(b, a) ? b : a; }
template <class T, class Less> const T &max(const T &a, const T &b, Less less) { return less(a, b) ? b : a; }

template <class A, class B> void iter_swap(A a, B b) { swap(*a, *b); }

template <class It, class T> void fill(It first, It last, const T &value) {
  for (; first != last; ++first) *first = value;
}
template <class It, class Count, class T> It fill_n(It first, Count count, const T &value) {
  for (; count > 0; --count, ++first) *first = value;
  return first;
}
template <class It, class Out> Out copy(It first, It last, Out to) {
  for (; first != last; ++first, ++to) *to = *first;
  return to;
}
template <class It, class Out> Out move(It first, It last, Out to) {
  for (; first != last; ++first, ++to) *to = std::move(*first);
  return to;
}
template <class It, class Out> Out copy_backward(It first, It last, Out end) {
  while (first != last) *--end = *--last;
  return end;
}
template <class It, class Out> Out move_backward(It first, It last, Out end) {
  while (first != last) *--end = std::move(*--last);
  return end;
}

template <class A, class B, class Same = equal_to<>> pair<A, B> mismatch(A a, A last, B b, Same same = Same()) {
  while (a != last && same(*a, *b)) ++a, ++b;
  return pair<A, B>(a, b);
}
template <class A, class B, class Same = equal_to<>> bool equal(A a, A last, B b, Same same = Same()) {
  return std::mismatch(a, last, b, same).first == last;
}
template <class A, class B> bool equal(A a, A a_last, B b, B b_last) {
  return std::distance(a, a_last) == std::distance(b, b_last) && std::equal(a, a_last, b);
}
template <class A, class B> bool lexicographical_compare(A a, A a_last, B b, B b_last) {
  for (; a != a_last && b != b_last; ++a, ++b)
    if (*a < *b || *b < *a) return *a < *b;
  return b != b_last;
}

template <class It, class Test> It partition_point(It first, It last, Test test) {
  for (ptrdiff_t count = std::distance(first, last); count > 0;) {
    It middle = std::next(first, count / 2);
    if (test(*middle))
      first = ++middle, count -= count / 2 + 1;
    else
      count /= 2;
  }
  return first;
}
template <class It, class T, class Less = less<>>
It lower_bound(It first, It last, const T &value, Less less = Less()) {
  return std::partition_point(first, last, [&](const __value_of<It> &item) { return less(item, value); });
}

template <class It> void __reverse(It first, It last) {
  for (; first != last && first != --last; ++first) std::iter_swap(first, last);
}
template <class It> It __rotate(It first, It middle, It last) {
  std::__reverse(first, middle), std::__reverse(middle, last), std::__reverse(first, last);
  return std::next(first, std::distance(middle, last));
}

// ---- For containers

template <class T> struct allocator {
  typedef T value_type;
  T *allocate(size_t count) { return (T *)malloc(count * sizeof(T)); }
  void deallocate(T *items, size_t) { free(items); }
};

// The names and members that follow from a container's iterator types, begin, end and size.
#define __WG_ITERATION(T) \
  typedef T value_type; \
  typedef T &reference; \
  typedef const T &const_reference; \
  typedef T *pointer; \
  typedef const T *const_pointer; \
  typedef size_t size_type; \
  typedef ptrdiff_t difference_type; \
  typedef std::reverse_iterator<iterator> reverse_iterator; \
  typedef std::reverse_iterator<const_iterator> const_reverse_iterator; \
  bool empty() const { return size() == 0; } \
  const_iterator cbegin() const { return begin(); } \
  const_iterator cend() const { return end(); } \
  reverse_iterator rbegin() { return reverse_iterator(end()); } \
  reverse_iterator rend() { return reverse_iterator(begin()); } \
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); } \
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
#define __WG_CONTAINER(Self, T) \
  __WG_ITERATION(T) \
  __WG_ORDERED(friend, const Self &, const Self &, std::equal(a.begin(), a.end(), b.begin(), b.end()), \
               std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()))

// Constructors and assignments that follow from a sequence's emplace_back, __append, __become, resize and swap.
#define __WG_SEQUENCE(Self, T) \
  Self() {} \
  explicit Self(size_t count) { resize(count); } \
  Self(size_t count, const T &value) { resize(count, value); } \
  template <class It, __if_iterator<It> = 0> Self(It first, It last) { __append(first, last); } \
  Self(initializer_list<T> values) { __append(values.begin(), values.end()); } \
  Self(const Self &other) { __append(other.begin(), other.end()); } \
  Self(Self &&other) noexcept { swap(other); } \
  Self &operator=(Self &&other) { return Self((Self &&) other).swap(*this), *this; } \
  Self &operator=(const Self &other) { return __become(Self(other)), *this; } \
  Self &operator=(initializer_list<T> values) { return assign(values), *this; } \
  void assign(initializer_list<T> values) { __become(Self(values)); } \
  void assign(size_t count, const T &value) { __become(Self(count, value)); } \
  template <class It, __if_iterator<It> = 0> void assign(It first, It last) { __become(Self(first, last)); } \
  void push_back(const T &value) { emplace_back(value); } \
  void push_back(T &&value) { emplace_back((T &&) value); } \
  T &front() { return *begin(); } \
  T &back() { return *std::prev(end()); } \
  const T &front() const { return *begin(); } \
  const T &back() const { return *std::prev(end()); }

// Inserting and erasing by shifting elements, for sequences that are indexed.
#define __WG_SHIFTING_SEQUENCE(T) \
  template <class It, __if_iterator<It> = 0> iterator insert(const_iterator at, It first, It last) { \
    size_t index = at - cbegin(), old = size(); \
    __append(first, last); \
    return std::__rotate(begin() + index, begin() + old, end()), begin() + index; \
  } \
  iterator insert(const_iterator at, size_t count, const T &value) { \
    size_t index = at - cbegin(), old = size(); \
    resize(old + count, value); \
    return std::__rotate(begin() + index, begin() + old, end()), begin() + index; \
  } \
  iterator insert(const_iterator at, initializer_list<T> values) { return insert(at, values.begin(), values.end()); } \
  iterator insert(const_iterator at, T value) { \
    size_t index = at - cbegin(); \
    emplace_back((T &&) value); \
    T last = (T &&) back(); \
    std::move_backward(begin() + index, end() - 1, end()); \
    return begin()[index] = (T &&) last, begin() + index; \
  } \
  template <class... Args> iterator emplace(const_iterator at, Args &&...args) { \
    return insert(at, T((Args &&) args...)); \
  } \
  iterator erase(const_iterator first, const_iterator last) { \
    iterator at = begin() + (first - cbegin()); \
    if (first != last) std::move(at + (last - first), end(), at); \
    for (ptrdiff_t count = last - first; count > 0; count--) pop_back(); \
    return at; \
  } \
  iterator erase(const_iterator at) { return erase(at, at + 1); }

} // namespace std
