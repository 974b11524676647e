#pragma once
#include <sys/types.h>
#include <warpglass/abs.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define alloca(size) malloc(size)

extern "C" {
__host__ __device__ void *malloc(size_t size);
__host__ __device__ void free(void *pointer);
void *calloc(size_t count, size_t size);
void *realloc(void *pointer, size_t size);

long strtol(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
double strtod(const char *text, char **end);
float strtof(const char *text, char **end);

void __wg_seed_random(unsigned seed);
void __wg_draw_random(int *numbers, int count);
int rand_r(unsigned *seed);
double drand48();
long lrand48();
long mrand48();
void srand48(long seed);

char *getenv(const char *name);
int setenv(const char *name, const char *value, int overwrite);
int system(const char *command);

void abort();
void __wg_unsupported(const char *what);
void _Exit(int status);
int __cxa_atexit(void (*handler)(void *), void *argument, void *library);
int __wg_pop_exit_handler(void (**handler)(void *), void **argument);

inline void exit(int status) {
  void (*handler)(void *);
  void *argument;
  while (__wg_pop_exit_handler(&handler, &argument)) handler(argument);
  _Exit(status);
}
}

// Programs call rand millions of times, so the runtime deals its numbers out in batches, last first.
inline int __wg_random_batch[256];
inline int __wg_random_left;

extern "C" {
inline int rand() {
  int left = __wg_random_left;
  if (left == 0) __wg_draw_random(__wg_random_batch, left = 256);
  return __wg_random_batch[__wg_random_left = left - 1];
}
inline void srand(unsigned seed) { __wg_seed_random(seed), __wg_random_left = 0; }
}

inline void __wg_call_handler(void *handler) { ((void (*)())handler)(); }
inline int atexit(void (*handler)()) { return __cxa_atexit(__wg_call_handler, (void *)handler, 0); }

// Every allocation starts at an address that is aligned to any power of two.
inline void *aligned_alloc(size_t, size_t size) { return malloc(size); }
inline void *memalign(size_t, size_t size) { return malloc(size); }
inline int posix_memalign(void **pointer, size_t, size_t size) { return (*pointer = malloc(size)) ? 0 : 12; }

inline int atoi(const char *text) { return (int)strtol(text, 0, 10); }
inline long atol(const char *text) { return strtol(text, 0, 10); }
inline long long atoll(const char *text) { return strtol(text, 0, 10); }
inline double atof(const char *text) { return strtod(text, 0); }
inline long long strtoll(const char *text, char **end, int base) { return strtol(text, end, base); }
inline unsigned long long strtoull(const char *text, char **end, int base) { return strtoul(text, end, base); }
inline void *valloc(size_t size) { return malloc(size); }
inline long random() { return rand(); }
inline void srandom(unsigned seed) { srand(seed); }

struct div_t {
  int quot, rem;
};
inline div_t div(int a, int b) { return {a / b, a % b}; }

// A merge sort, as glibc's is, so that equal elements keep their order. An element is `size` words.
template <class Word>
void __wg_merge_sort(Word *items, Word *spare, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  if (count < 2) return;
  Word *a = items, *middle = items + count / 2 * size, *b = middle, *end = items + count * size, *to = spare;
  __wg_merge_sort(a, spare, count / 2, size, compare);
  __wg_merge_sort(b, spare, count - count / 2, size, compare);
  while (a < middle) {
    bool is_first = b == end || compare(a, b) <= 0;
    for (size_t i = 0; i < size; i++) *to++ = is_first ? *a++ : *b++;
  }
  while (to != spare) *--b = *--to;
}

inline void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  void *spare = malloc(count * size);
  if (size % sizeof(int))
    __wg_merge_sort((char *)items, (char *)spare, count, size, compare);
  else
    __wg_merge_sort((int *)items, (int *)spare, count, size / sizeof(int), compare);
  free(spare);
}

inline void *bsearch(const void *key, const void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *)) {
  for (size_t low = 0; low < count;) {
    size_t middle = (low + count) / 2;
    int order = compare(key, (const char *)items + middle * size);
    if (order == 0) return (char *)items + middle * size;
    if (order < 0)
      count = middle;
    else
      low = middle + 1;
  }
  return 0;
}

namespace std {
using ::abort;
using ::abs;
using ::aligned_alloc;
using ::atexit;
using ::atof;
using ::atoi;
using ::atol;
using ::atoll;
using ::bsearch;
using ::calloc;
using ::div;
using ::div_t;
using ::exit;
using ::free;
using ::getenv;
using ::labs;
using ::llabs;
using ::malloc;
using ::qsort;
using ::rand;
using ::realloc;
using ::srand;
using ::strtod;
using ::strtof;
using ::strtol;
using ::strtoll;
using ::strtoul;
using ::strtoull;
using ::system;
} // namespace std
