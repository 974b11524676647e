// Allocating and freeing device, managed and pinned memory.
#include "runtime/cuda/gpu.h"
#include <inttypes.h>

enum { ALLOCATION_UNIT = 512, ALLOCATION_NS = 20000 };

static uint64_t device_bytes_of(MemoryKind kind, uint64_t size) {
  return kind == MEMORY_DEVICE ? ROUND_UP(size, ALLOCATION_UNIT) : 0;
}

static cudaError_t refuse_size(Call *call, uint64_t size) {
  Runtime *runtime = runtime_of(call);
  Gpu *gpu = runtime->gpu;
  gpu->allocation_failed = true;
  Finding why = {.message = say(runtime, "it asks for %" PRIu64 " bytes, and the %s has %" PRIu64 " free", size,
                                gpu->device->name, gpu->device->memory_bytes - gpu->used_bytes),
                 .fix = "Use a smaller size, or free memory that is no longer needed."};
  if ((int64_t)size < 0)
    why = (Finding){.message = say(runtime, "the size is negative (%" PRId64 ")", (int64_t)size),
                    .fix = "A product of ints may have overflowed: work the size out in size_t."};
  return refuse(call, cudaErrorMemoryAllocation, why);
}

static cudaError_t allocate(Call *call, MemoryKind kind) {
  // Managed and pinned memory can outgrow the GPU, but not any computer.
  const uint64_t host_bytes = (uint64_t)1 << 40;
  Gpu *gpu = gpu_of(call);
  uint64_t size = call->args[1];
  Pointer start = 0;
  if (!call->args[0]) gpu->allocation_failed = true;
  cudaError_t error = answer(call, call->args[0], &start, sizeof start);
  if (error || size == 0) return error;
  if (size >= host_bytes || device_bytes_of(kind, size) > gpu->device->memory_bytes - gpu->used_bytes)
    return refuse_size(call, size);
  Allocation *allocation = memory_allocate(call->machine, kind, size, call->at.span);
  if (!allocation) return cudaErrorMemoryAllocation;
  trial_note_allocation(call->machine, allocation);
  gpu->used_bytes += device_bytes_of(kind, size);
  spend_ns(call, ALLOCATION_NS);
  return answer(call, call->args[0], &allocation->start, sizeof start);
}

cudaError_t cudaMalloc(Call *call) { return check_unordered_memory(call) ?: allocate(call, MEMORY_DEVICE); }
cudaError_t cudaMallocManaged(Call *call) { return check_unordered_memory(call) ?: allocate(call, MEMORY_MANAGED); }
cudaError_t cudaHostAlloc(Call *call) { return check_unordered_memory(call) ?: allocate(call, MEMORY_PINNED); }

static cudaError_t check_memory_stream(Call *call, uint32_t argument) {
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[argument], &stream);
  if (error || !stream->capture) return error;
  return report_unsupported(runtime_of(call), call->at.span, "allocating or freeing in a graph"), cudaErrorNotSupported;
}

cudaError_t cudaMallocAsync(Call *call) { return check_memory_stream(call, 2) ?: allocate(call, MEMORY_DEVICE); }

cudaError_t cudaMemGetInfo(Call *call) {
  uint64_t total = gpu_of(call)->device->memory_bytes, available = total - gpu_of(call)->used_bytes;
  return answer(call, call->args[0], &available, 8) ?: answer(call, call->args[1], &total, 8);
}

uint64_t wg_memory_type(Call *call) {
  const Allocation *allocation = memory_named_by(call->machine, call->args[0]);
  if (!allocation || allocation->freed || !memory_reachable_from(allocation, SIDE_DEVICE))
    return cudaMemoryTypeUnregistered;
  if (allocation->kind == MEMORY_MANAGED) return cudaMemoryTypeManaged;
  return allocation->kind == MEMORY_PINNED ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
}

// ---- Pinning memory that the program has already. The whole allocation is pinned, whatever part is named.

static Registration *registration_of(Runtime *runtime, const Allocation *allocation) {
  VEC_EACH (registration, runtime->gpu->registrations) {
    if (allocation && memory_named_by(runtime->machine, registration->pointer) == allocation) return registration;
  }
  return NULL;
}

static Registration *registration_within(Runtime *runtime, Pointer pointer, uint64_t size) {
  VEC_EACH (other, runtime->gpu->registrations)
    if (pointer < other->pointer + other->size && other->pointer < pointer + size) return other;
  return NULL;
}

cudaError_t cudaHostRegister(Call *call) {
  Runtime *runtime = runtime_of(call);
  Allocation *memory = memory_named_by(call->machine, call->args[0]);
  if (!memory || memory->freed || !memory_holds(memory, call->args[0], call->args[1]) ||
      !memory_reachable_from(memory, SIDE_HOST))
    return refuse(call, cudaErrorInvalidValue,
                  (Finding){.message = "the range is not within one piece of host memory", .memory = memory});
  const Registration *sibling = registration_of(runtime, memory);
  if (sibling ? registration_within(runtime, call->args[0], call->args[1]) != NULL
              : memory_reachable_from(memory, SIDE_DEVICE))
    return refuse(call, cudaErrorHostMemoryAlreadyRegistered,
                  (Finding){.message = say(runtime, "it is %s already", memory_description(memory)), .memory = memory});
  Registration added = {call->args[0], MAX(call->args[1], 1), sibling ? sibling->kind : memory->kind};
  VEC_PUSH(runtime->arena, runtime->gpu->registrations, added);
  memory_set_kind(call->machine, memory, MEMORY_PINNED);
  return cudaSuccess;
}

static void unregister(Runtime *runtime, Registration *registration) {
  Allocation *memory = memory_named_by(runtime->machine, registration->pointer);
  MemoryKind kind = registration->kind;
  *registration = VEC_POP(runtime->gpu->registrations);
  if (memory && !memory->freed && memory->kind == MEMORY_PINNED && !registration_of(runtime, memory))
    memory_set_kind(runtime->machine, memory, kind);
}

static void unregister_all(Runtime *runtime) {
  while (runtime->gpu->registrations.count) unregister(runtime, runtime->gpu->registrations.items);
}

void unpin(Runtime *runtime, const Allocation *allocation) {
  for (Registration *each; (each = registration_of(runtime, allocation));) unregister(runtime, each);
}

cudaError_t cudaHostUnregister(Call *call) {
  Registration *registration = registration_within(runtime_of(call), call->args[0], 1);
  if (registration) return unregister(runtime_of(call), registration), cudaSuccess;
  return refuse(call, cudaErrorHostMemoryNotRegistered,
                (Finding){.message = "the memory was not given to cudaHostRegister"});
}

// ---- Freeing

static void release(Runtime *runtime, Allocation *allocation, Span where) {
  runtime->gpu->used_bytes -= device_bytes_of(allocation->kind, allocation->size);
  memory_free(runtime->machine, allocation, where);
}

static cudaError_t free_with(Call *call, const char *releaser, bool waits) {
  Runtime *runtime = runtime_of(call);
  Pointer pointer = call->args[0];
  if (!pointer) return cudaSuccess;
  Allocation *memory = memory_named_by(call->machine, pointer);
  Finding why = check_release(call, pointer, releaser);
  if (registration_of(runtime, memory))
    why = (Finding){.message = "the memory was pinned by cudaHostRegister", .fix = "Call cudaHostUnregister."};
  if (why.message) return refuse(call, cudaErrorInvalidValue, why);
  cudaError_t error = waits ? check_unordered_memory(call) ?: wait_for_all(call) : cudaSuccess;
  if (!error) release(runtime, memory, call->at.span);
  return error;
}

cudaError_t cudaFree(Call *call) { return free_with(call, "cudaFree", true); }
cudaError_t cudaFreeHost(Call *call) { return free_with(call, "cudaFreeHost", true); }
cudaError_t cudaFreeAsync(Call *call) { return check_memory_stream(call, 1) ?: free_with(call, "cudaFree", false); }

// The allocation of this name, if the CUDA runtime made it and it is still held.
static Allocation *held(const Runtime *runtime, uint32_t name) {
  Allocation *memory = memory_named_by(runtime->machine, POINTER_TO(name));
  return memory && !memory->freed && memory->kind != MEMORY_HOST_HEAP && memory_releaser(memory) ? memory : NULL;
}

void release_all_memory(Runtime *runtime, Span where) {
  unregister_all(runtime);
  for (uint32_t name = 0; name < memory_name_count(runtime->machine); name++)
    if (held(runtime, name)) release(runtime, held(runtime, name), where);
  runtime->gpu->heap_bytes = 0;
}

void report_leaks(Runtime *runtime) {
  unregister_all(runtime);
  for (uint32_t name = 0; name < memory_name_count(runtime->machine); name++) {
    const Allocation *memory = held(runtime, name);
    // The buffers of a launch description were made nowhere.
    if (!memory || !memory->made_at.begin || memory->kind == MEMORY_DEVICE_HEAP) continue;
    const char *variable = argument_text(runtime, memory->made_at, 0, ""), *address = strrchr(variable, '&');
    if (address && !strpbrk(address, "()"))
      variable = say(runtime, " (%s)", address + 1);
    else
      variable = "";
    report(runtime,
           (Finding){DIAG_LEAK, SEVERITY_WARNING, .span = memory->made_at,
                     say(runtime, "the %u bytes that are allocated here%s are never freed", memory->size, variable),
                     say(runtime, "Call %s when the program is done with them.", memory_releaser(memory))});
  }
}
