// The C functions for asynchronous copies.
#pragma once
#include <warpglass/async_copy.h>

// The last `zeros` bytes are cleared, not copied.
__WG_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
  if (zeros) return cuda::__copy_share<1>(to, from, size - zeros), (void)memset((char *)to + size - zeros, 0, zeros);
  if (size == 16) return cuda::__copy_share<16>(to, from, size);
  size == 8 ? cuda::__copy_share<8>(to, from, size) : cuda::__copy_share<4>(to, from, size);
}
__WG_DEVICE void __pipeline_commit() {}
__WG_DEVICE void __pipeline_wait_prior(size_t) {}
