#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef struct __attribute__((aligned(16))) {
  char bytes[32];
} max_align_t;

#define NULL 0L
#define offsetof(type, member) __builtin_offsetof(type, member)

namespace std {
using ::max_align_t;
using ::ptrdiff_t;
using ::size_t;
} // namespace std
