// malloc and its kin on the host.
#include "runtime/cuda/gpu.h"
#include "runtime/libc/libc.h"

// No computer would grant this, so the program gets null. Smaller requests that only we cannot hold are a `limit`.
#define IMPOSSIBLE_SIZE ((uint64_t)1 << 40)

Pointer heap_allocate(Call *call, uint64_t size) {
  if (size >= IMPOSSIBLE_SIZE) return set_errno(call, ERRNO_NO_MEMORY), 0;
  spend_ns(call, 20);
  const Allocation *allocation = memory_allocate(call->machine, MEMORY_HOST_HEAP, size, call->at.span);
  return allocation ? allocation->start : 0;
}

// Null if the pointer cannot be freed; glibc then aborts, and so does the program.
static Allocation *to_free(Call *call, Pointer pointer) {
  Allocation *memory = memory_named_by(call->machine, pointer);
  if (memory && memory->kind == MEMORY_PINNED) unpin(runtime_of(call), memory);
  if (memory && memory->kind == MEMORY_HOST_HEAP && !memory->freed && memory->start == pointer) return memory;
  Runtime *runtime = runtime_of(call);
  Finding finding = check_release(call, pointer, "free");
  if (memory && !memory_reachable_from(memory, SIDE_HOST)) finding.kind = DIAG_DEVICE_POINTER;
  finding.span = call->at.span;
  finding.message = say(runtime, "cannot free this memory: %s", finding.message);
  report_crash(runtime, finding, SIGNAL_ABORT);
  return NULL;
}

Pointer heap_resize(Call *call, Pointer pointer, uint64_t size) {
  if (!pointer) return heap_allocate(call, size);
  Allocation *old = to_free(call, pointer);
  Pointer moved = old && size ? heap_allocate(call, size) : 0;
  if (moved)
    memory_copy(call->machine, memory_named_by(call->machine, moved), moved, old, pointer,
                (uint32_t)MIN(size, old->size));
  if (old && (moved || !size)) memory_free(call->machine, old, call->at.span);
  return moved;
}

uint64_t host_malloc(Call *call) { return heap_allocate(call, call->args[0]); }
uint64_t host_realloc(Call *call) { return heap_resize(call, call->args[0], call->args[1]); }
uint64_t host_free(Call *call) { return call->args[0] ? heap_resize(call, call->args[0], 0) : 0; }

uint64_t host_calloc(Call *call) {
  uint64_t size = total_size(call->args[0], call->args[1]);
  Pointer pointer = heap_allocate(call, size);
  if (pointer && size)
    memset(memory_write(memory_named_by(call->machine, pointer), pointer, (uint32_t)size), 0, (size_t)size);
  return pointer;
}
