// Sleeping on a word of memory until another core changes it. Native builds have one core, and never wait.
#pragma once
#include <stdatomic.h>
#include <stdint.h>

typedef _Atomic uint32_t Word;
enum { FOREVER = -1 };

#ifdef __wasm__
// Returns at once unless the word holds `value`.
static inline void sleep_while(Word *word, uint32_t value, int64_t nanoseconds) {
  __builtin_wasm_memory_atomic_wait32((int *)word, (int)value, nanoseconds);
}
static inline void wake_all(Word *word) { __builtin_wasm_memory_atomic_notify((int *)word, UINT32_MAX); }
#else
static inline void sleep_while(Word *word, uint32_t value, int64_t nanoseconds) {
  (void)word, (void)value, (void)nanoseconds;
}
static inline void wake_all(Word *word) { (void)word; }
#endif

// Waking takes tens of microseconds, so a wait that is likely to be short begins with this many looks.
static inline void wait_while(Word *word, uint32_t value, uint32_t looks, int64_t nanoseconds) {
  while (looks--)
    if (*word != value) return;
  sleep_while(word, value, nanoseconds);
}
