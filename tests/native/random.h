// Seeded random numbers, the same with every C library.
#pragma once
#include <stdint.h>

// 32 random bits.
static inline uint64_t draw(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state >> 32;
}
