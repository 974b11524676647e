// What the files that deal with copies and sets share.
#pragma once
#include "runtime/cuda/gpu.h"

static inline bool is_on_device(const Allocation *memory) {
  return memory && !memory_reachable_from(memory, SIDE_HOST);
}
static inline bool is_pageable(const Allocation *memory) {
  return memory && !memory_reachable_from(memory, SIDE_DEVICE);
}

// ---- copy_checks.c

// The source or the destination of a copy.
typedef struct End {
  Pointer pointer;
  uint64_t pitch, extent;
  bool is_target, said_device, said_host;
  uint32_t argument;
  Allocation *memory;
} End;

End end_of(const Runtime *runtime, const Copy *copy, bool is_target);
// What the CUDA runtime can see to be wrong with one end. It knows nothing of the bounds of pageable memory.
cudaError_t check_end(Call *call, const Copy *copy, const End *end, const End *other);
// A GPU would run over the end of pageable memory without a word. Returns how many of the bytes are within it.
uint64_t usable_bytes(Call *call, const Copy *copy, const End *end);

// ---- copy.c

// The copy that the call's first four arguments give, as for cudaMemcpy.
Copy plain_copy(const Call *call);
// Where a call is asynchronous, this is the place of its stream among its arguments.
enum { SYNCHRONOUS = 0 };
cudaError_t submit_copy(Call *call, Copy copy, uint32_t stream_argument);

// ---- symbols.c

// The bytes have come from the device, and may hold the addresses of device variables.
void learn_copied_addresses(Runtime *runtime, const uint8_t *bytes, uint32_t size);
