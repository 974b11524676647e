// Asynchronous copies into shared memory. Each is over at once, which is one of the orders that a GPU allows.
#pragma once
#include <cuda_runtime.h>

namespace cuda {

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __WG_BOTH constexpr explicit aligned_size_t(size_t value) : value(value) {}
  __WG_BOTH constexpr operator size_t() const { return value; }
};

// The widest unit that the pointers' type or the size's promises.
template <class T, class Size>
constexpr size_t __copy_unit = alignof(::std::conditional_t<::std::is_void<T>::value, char, T>);
template <class T, size_t Alignment> constexpr size_t __copy_unit<T, aligned_size_t<Alignment>> = Alignment;

// The part that falls to one of so many threads.
template <size_t Unit>
__WG_DEVICE void __copy_share(void *to, const void *from, size_t size, unsigned rank = 0, unsigned threads = 1) {
  typedef ::std::conditional_t<(Unit >= 16), uint4, ::std::__by_size<char[Unit], char, short, int, long>> Word;
  for (size_t i = rank; i < size / sizeof(Word); i += threads) ((Word *)to)[i] = ((const Word *)from)[i];
  for (size_t i = size - size % sizeof(Word); i < size && rank == 0; i++) ((char *)to)[i] = ((const char *)from)[i];
}

// The last argument is the barrier or the pipeline that would tell of the copy's end.
template <class T, class From, class Size, class Signal>
__WG_DEVICE void memcpy_async(T *to, const From *from, Size size, Signal &) {
  __copy_share<__copy_unit<T, Size>>(to, from, size);
}
template <class Group, class T, class From, class Size, class Signal>
__WG_DEVICE void memcpy_async(const Group &group, T *to, const From *from, Size size, Signal &) {
  __copy_share<__copy_unit<T, Size>>(to, from, size, group.thread_rank(), group.size());
}

} // namespace cuda
