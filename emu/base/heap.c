// One lock around the C library's heap, which all cores share. The Makefile has the linker send its calls here.
#include "base/wait.h"
#include <stddef.h>

#ifdef __wasm__
enum { FREE, HELD, AWAITED, LOOKS = 2000 };
static Word lock;

static void take_lock(void) {
  for (uint32_t looks = 0; looks < LOOKS; looks++)
    if (lock == FREE && atomic_compare_exchange_strong(&lock, &(uint32_t){FREE}, HELD)) return;
  while (atomic_exchange(&lock, AWAITED) != FREE) sleep_while(&lock, AWAITED, FOREVER);
}

static void *unlocked(void *result) {
  if (atomic_exchange(&lock, FREE) == AWAITED) wake_all(&lock);
  return result;
}

#define LOCKED(name, parameters, ...) \
  void *__real_##name parameters; \
  void *__wrap_##name parameters { \
    take_lock(); \
    return unlocked(__real_##name(__VA_ARGS__)); \
  }

LOCKED(malloc, (size_t size), size)
LOCKED(calloc, (size_t count, size_t size), count, size)
LOCKED(realloc, (void *memory, size_t size), memory, size)
LOCKED(aligned_alloc, (size_t alignment, size_t size), alignment, size)

void __real_free(void *memory);
void __wrap_free(void *memory) {
  if (!memory) return;
  take_lock();
  __real_free(memory);
  unlocked(NULL);
}
#endif
