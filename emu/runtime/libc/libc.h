// The C library, as glibc behaves on x86-64 Linux.
#pragma once
#include "runtime/libc/files.h"
#include "runtime/libc/numbers.h"

enum { RANDOM_WORDS = 31 };
enum { WIDEST_FIELD = 1 << 20 }; // wider ones are cut to this

typedef struct ExitHandler {
  Pointer function, argument;
} ExitHandler;

typedef struct Libc {
  Files files;
  Text formatted; // printf's work space
  uint32_t random[RANDOM_WORDS], random_front, random_rear;
  uint64_t rand48, slept_ns;
  VEC(ExitHandler) exit_handlers;
  Table environment;
  Pointer errno_at, date_at, strtok_rest;
} Libc;

static inline Libc *libc_of(const Call *call) { return runtime_of(call)->libc; }

// Linux's numbers, which are not those of the library that the core is built with.
typedef enum Errno {
  ERRNO_NO_FILE = 2,
  ERRNO_BAD_FILE = 9,
  ERRNO_NO_MEMORY = 12,
  ERRNO_DENIED = 13,
  ERRNO_INVALID = 22,
  ERRNO_NO_SEEK = 29,
  ERRNO_RANGE = 34,
} Errno;

void set_errno(Call *call, Errno number);
const char *errno_text(int32_t number);

// Stops at the greatest value.
static inline uint64_t total_size(uint64_t size, uint64_t count) {
  uint64_t total;
  return __builtin_mul_overflow(size, count, &total) ? UINT64_MAX : total;
}

// Memory from the host's heap; null where glibc would refuse, or past a limit.
Pointer heap_allocate(Call *call, uint64_t size);
Pointer heap_resize(Call *call, Pointer pointer, uint64_t size);

// Null after a fault.
const uint8_t *bytes_at(Call *call, Pointer pointer, uint64_t size);

void random_seed(Libc *libc, uint32_t seed);
RuntimeFunction *find_math_function(const char *name);

// The arguments after a format. On the host each has a slot of 8 bytes; a kernel packs them by their own alignment.
typedef struct Arguments {
  Pointer next;
  bool packed;
  uint32_t taken;
} Arguments;

// The text lasts until the next call. Null after a fault.
const Text *format_text(Call *call, const char *format, Arguments *arguments);
// Passes over the h, l and their kin of a conversion.
const char *parse_integer_size(const char *format, uint32_t *size);
// Takes a number of at most so many characters from the file.
Number scan_number(Call *call, File *file, size_t most, NumberKind kind, int base);
