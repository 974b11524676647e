// What the language itself relies on: new and delete, lists in braces, and exceptions.
#pragma once
#include <stdio.h>
#include <stdlib.h>

__host__ __device__ inline void *operator new(size_t size) { return malloc(size); }
__host__ __device__ inline void *operator new[](size_t size) { return malloc(size); }
__host__ __device__ inline void *operator new(size_t, void *place) { return place; }
__host__ __device__ inline void *operator new[](size_t, void *place) { return place; }
__host__ __device__ inline void operator delete(void *pointer) { free(pointer); }
__host__ __device__ inline void operator delete[](void *pointer) { free(pointer); }

namespace std {
struct nothrow_t {};
inline nothrow_t nothrow;

template <class T> class initializer_list {
  const T *items;
  size_t count;

public:
  typedef T value_type;
  typedef const T *iterator;
  typedef const T *const_iterator;
  constexpr initializer_list() : items(0), count(0) {}
  constexpr size_t size() const { return count; }
  constexpr const T *begin() const { return items; }
  constexpr const T *end() const { return items + count; }
};
} // namespace std

inline void *operator new(size_t size, const std::nothrow_t &) { return malloc(size); }
inline void *operator new[](size_t size, const std::nothrow_t &) { return malloc(size); }

// A lineage lists a type and its bases: for each, a number that stands for it and its offset. A zero ends it.
inline void *__find_base(void *object, const long *lineage, long identity) {
  for (; lineage[0]; lineage += 2)
    if (lineage[0] == identity) return (char *)object + lineage[1];
  return 0;
}

inline void *__checked_cast(const void *result) {
  if (!result) {
    fprintf(stderr, "terminate called after throwing an instance of 'std::bad_cast'\n");
    abort();
  }
  return (void *)result;
}

struct __Exception {
  void *object;
  const long *lineage;
  const char *type_name, *message;
  void (*destroy)(void *);
  __Exception *next_thrown, *next_caught;
  int users;
};

// Two stacks: those on their way to a handler, and those being handled.
inline __Exception *__thrown;
inline __Exception *__caught;

template <class T> void __delete_exception(void *object) { ::delete (T *)object; }
template <class T> auto __message_of(T *object, int) -> decltype((const char *)object->what()) {
  return object->what();
}
template <class T> const char *__message_of(T *, long) { return 0; }

template <class T> void __throw(T *object, const long *lineage, const char *type_name) {
  __thrown =
      new __Exception{object, lineage, type_name, __message_of(object, 0), __delete_exception<T>, __thrown, 0, 1};
}

inline void __terminate() {
  fflush(stdout);
  if (!__thrown) fprintf(stderr, "terminate called without an active exception\n");
  if (__thrown) fprintf(stderr, "terminate called after throwing an instance of '%s'\n", __thrown->type_name);
  if (__thrown && __thrown->message) fprintf(stderr, "  what():  %s\n", __thrown->message);
  abort();
}

inline void __throw_again() {
  if (!__caught) __terminate();
  __caught->users++;
  __caught->next_thrown = __thrown;
  __thrown = __caught;
}

inline bool __is_thrown(long identity) { return __find_base(__thrown->object, __thrown->lineage, identity); }
inline void *__caught_as(long identity) { return __find_base(__caught->object, __caught->lineage, identity); }

inline void __begin_catch() {
  __Exception *exception = __thrown;
  __thrown = exception->next_thrown;
  if (exception != __caught) exception->next_caught = __caught;
  __caught = exception;
}

inline void __end_catch() {
  __Exception *exception = __caught;
  // One that was thrown again and caught inside its own handler is still being handled.
  if (exception->users == 1 || exception == __thrown) __caught = exception->next_caught;
  if (--exception->users) return;
  exception->destroy(exception->object);
  delete exception;
}
