// The everyday core of Thrust, which each of its headers includes: here, its two vectors.
#pragma once
#include <warpglass/thrust/algorithms.h>

namespace thrust {

// Programs catch it, but a failure here is a finding, and is never thrown.
struct system_error : std::runtime_error {};

template <class T = void> device_ptr<T> device_malloc(size_t count) {
  T *items;
  if (cudaMalloc(&items, count * sizeof(std::conditional_t<std::is_void<T>::value, char, T>)) != cudaSuccess)
    throw std::bad_alloc();
  return device_ptr<T>(items);
}
template <class T> void device_free(device_ptr<T> items) { cudaFree(items.get()); }

template <class T> class device_vector {
  device_ptr<T> items_;
  size_t size_ = 0, capacity_ = 0;

public:
  typedef T value_type;
  typedef size_t size_type;
  typedef device_ptr<T> pointer;
  typedef device_reference<T> reference;
  typedef device_ptr<T> iterator;
  typedef device_ptr<T> const_iterator;

  device_vector() {}
  explicit device_vector(size_t size, const T &value = T()) { resize(size, value); }
  template <class It, std::__if_iterator<It> = 0> device_vector(It first, It last) { assign(first, last); }
  device_vector(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
  device_vector(const device_vector &other) { assign(other.begin(), other.end()); }
  device_vector(device_vector &&other) { swap(other); }
  template <class U> device_vector(const device_vector<U> &other) { assign(other.begin(), other.end()); }
  template <class U, class A> device_vector(const std::vector<U, A> &other) { assign(other.begin(), other.end()); }
  ~device_vector() { device_free(items_); }
  device_vector &operator=(device_vector &&other) { return swap(other), *this; }
  // A copy keeps its memory if that is enough, since programs hold on to raw pointers.
  device_vector &operator=(const device_vector &other) {
    return this == &other ? (void)0 : assign(other.begin(), other.end()), *this;
  }
  template <class U> device_vector &operator=(const device_vector<U> &other) {
    return assign(other.begin(), other.end()), *this;
  }
  template <class U, class A> device_vector &operator=(const std::vector<U, A> &other) {
    return assign(other.begin(), other.end()), *this;
  }
  void swap(device_vector &other) {
    std::swap(items_, other.items_), std::swap(size_, other.size_), std::swap(capacity_, other.capacity_);
  }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  iterator data() const { return items_; }
  iterator begin() const { return items_; }
  iterator end() const { return items_ + size_; }
  iterator cbegin() const { return begin(); }
  iterator cend() const { return end(); }
  reverse_iterator<iterator> rbegin() const { return make_reverse_iterator(end()); }
  reverse_iterator<iterator> rend() const { return make_reverse_iterator(begin()); }
  device_reference<T> operator[](size_t index) const { return items_[index]; }
  device_reference<T> front() const { return items_[0]; }
  device_reference<T> back() const { return items_[size_ - 1]; }

  void reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    device_ptr<T> old = std::exchange(items_, device_malloc<T>(capacity_ = std::max(capacity, 2 * size_)));
    thrust::copy(old, old + size_, items_), device_free(old);
  }
  void resize(size_t size, const T &value = T()) {
    if (size > size_) reserve(size), thrust::fill(end(), items_ + size, value);
    size_ = size;
  }
  template <class It, std::__if_iterator<It> = 0> void assign(It first, It last) {
    clear(), reserve(std::distance(first, last));
    size_ = thrust::copy(first, last, items_) - items_;
  }
  void assign(size_t size, const T &value) { clear(), resize(size, value); }
  void push_back(const T &value) { reserve(size_ + 1), items_[size_++] = value; }
  void pop_back() { size_--; }
  void clear() { size_ = 0; }
  void shrink_to_fit() { *this = device_vector(*this); }
  iterator erase(iterator first, iterator last) {
    device_vector rest(last, end());
    return size_ = thrust::copy(rest.begin(), rest.end(), first) - items_, first;
  }
  iterator erase(iterator at) { return erase(at, at + 1); }
  void insert(iterator at, const T &value) { insert(at, &value, &value + 1); }
  template <class It, std::__if_iterator<It> = 0> void insert(iterator at, It first, It last) {
    device_vector all(size_ + std::distance(first, last));
    thrust::copy(at, end(), thrust::copy(first, last, thrust::copy(begin(), at, all.begin())));
    swap(all);
  }
};

template <class T, class Allocator = std::allocator<T>> struct host_vector : std::vector<T, Allocator> {
  host_vector() {}
  explicit host_vector(size_t size) : std::vector<T, Allocator>(size) {}
  host_vector(size_t size, const T &value) : std::vector<T, Allocator>(size, value) {}
  host_vector(std::initializer_list<T> values) : std::vector<T, Allocator>(values) {}
  template <class It, std::__if_iterator<It> = 0>
  host_vector(It first, It last) : std::vector<T, Allocator>(std::distance(first, last)) {
    thrust::copy(first, last, this->begin());
  }
  template <class U, class A> host_vector(const std::vector<U, A> &other) : host_vector(other.begin(), other.end()) {}
  template <class U> host_vector(const device_vector<U> &other) : host_vector(other.begin(), other.end()) {}
  template <class U> host_vector &operator=(const device_vector<U> &other) {
    return this->resize(other.size()), thrust::copy(other.begin(), other.end(), this->begin()), *this;
  }
};

template <class T> bool operator==(const device_vector<T> &a, const device_vector<T> &b) {
  return a.size() == b.size() && thrust::equal(a.begin(), a.end(), b.begin());
}
template <class T> std::ostream &operator<<(std::ostream &stream, device_reference<T> value) {
  return stream << (std::remove_const_t<T>)value;
}

} // namespace thrust
