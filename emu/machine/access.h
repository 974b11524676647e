// Loads, stores and atomics that generated code hands over: gathers, observed ones, and any that may be at fault.
//
// access.c finds where the lanes point and guards the bounds; transfer.c moves the bytes.
#pragma once
#include "machine/path.h"
#include "machine/quads.h"
#include <string.h>

typedef struct Operands {
  uint8_t *frame;
  const Site *site;
} Operands;

// Like memory_named_by, but a warp also sees its kernel's shared variables.
Allocation *allocation_seen_by(const Machine *machine, const Warp *warp, Pointer pointer);
// Sets the fault's kind if its access, all other fields given, may not happen.
bool access_is_faulty(Fault *fault);
void notify_host_access(const Machine *machine, const Access *access);

// Carries out an access whose bytes all lie below `end`. With `whole`, it has all the instruction's lanes.
void access_transfer(Path *path, const Access *access, uint32_t end, bool whole);

// Buffers are mostly set from the start on, so one moving mark spares most accesses a look at their definedness.
bool allocation_is_set_below(Machine *machine, Allocation *allocation, uint32_t end);

static inline uint64_t read_bits(const uint8_t *at, uint32_t size) {
  uint64_t bits = 0;
  memcpy(&bits, at, size);
  return bits;
}

static inline uint64_t read_sized(const uint8_t *at, uint32_t size) {
  return size == 4 ? read_bits(at, 4) : size == 8 ? read_bits(at, 8) : size == 1 ? *at : read_bits(at, 2);
}

static inline void write_sized(uint8_t *at, uint32_t size, uint64_t bits) {
  switch (size) {
  case 1: *at = (uint8_t)bits; break;
  case 2: memcpy(at, &bits, 2); break;
  case 4: memcpy(at, &bits, 4); break;
  default: memcpy(at, &bits, 8);
  }
}
