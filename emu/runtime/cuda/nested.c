// Launches from kernels. One runs when its parent has ended, which CUDA allows, and is part of the same work.
#include "runtime/cuda/launch.h"

static cudaError_t report_refusal(Call *call, cudaError_t error) {
  Finding *why = &gpu_of(call)->refusal;
  why->kind = DIAG_LAUNCH;
  if (error && why->message) report_in_kernel(call, *why);
  why->message = NULL;
  return error;
}

static void start_child(Call *call, Launch launch, uint64_t stream) {
  enum { TAIL_STREAM = 3 }; // cudaStreamTailLaunch
  launch.is_child = true;
  launch.is_tail = stream == TAIL_STREAM;
  launch.stream = call->machine->running->stream;
  start_launch(runtime_of(call), &launch);
}

uint64_t device_cudaLaunchKernel(Call *call) {
  Launch launch;
  return report_refusal(call, read_launch(call, false, &launch))
             ?: (start_child(call, launch, call->args[5]), cudaSuccess);
}

// nvcc's PTX asks for a buffer, stores the parameters in it, and hands it back.
uint64_t device___cudaCDP2GetParameterBufferV2(Call *call) {
  KernelState *state;
  ChildLaunch child;
  if (report_refusal(call, read_request(call, (Request){.dynamic_shared = call->args[3]}, &state, &child.launch)))
    return 0;
  const Allocation *buffer =
      memory_allocate(call->machine, MEMORY_DEVICE_HEAP, state->kernel->parameter_bytes, call->at.span);
  if (!buffer) return 0;
  child.buffer = buffer->start;
  VEC_PUSH(runtime_of(call)->arena, gpu_of(call)->children, child);
  return child.buffer;
}

uint64_t device___cudaCDP2LaunchDeviceV2(Call *call) {
  VEC_EACH (child, gpu_of(call)->children) {
    if (child->buffer != call->args[0]) continue;
    Allocation *buffer = call_range(call, child->buffer, child->launch.kernel->parameter_bytes, ACCESS_LOAD);
    if (!buffer) break;
    child->launch.parameters = buffer->bytes;
    start_child(call, child->launch, call->args[1]);
    memory_free(call->machine, buffer, call->at.span);
    *child = VEC_POP(gpu_of(call)->children);
    return cudaSuccess;
  }
  return cudaErrorInvalidValue;
}

// The rest of nvcc's device runtime does what cuda_runtime.h does for source code.
uint64_t device___cudaCDP2StreamCreateWithFlags(Call *call) {
  return call_write(call, call->args[0], &(Pointer){0}, sizeof(Pointer)), cudaSuccess;
}
uint64_t device___cudaCDP2StreamDestroy(Call *call) { return (void)call, cudaSuccess; }
uint64_t device___cudaCDP2GetLastError(Call *call) { return (void)call, cudaSuccess; }
uint64_t device___cudaCDP2PeekAtLastError(Call *call) { return (void)call, cudaSuccess; }
uint64_t device___cudaCDP2GetErrorString(Call *call) {
  const char *text = int_arg(call, 0) ? "error" : "no error";
  Pointer *known = &gpu_of(call)->error_strings[int_arg(call, 0) != 0];
  if (*known) return *known;
  const Allocation *copy = memory_allocate(call->machine, MEMORY_DEVICE_HEAP, strlen(text) + 1, call->at.span);
  return *known = copy && call_write(call, copy->start, text, copy->size) ? copy->start : 0;
}
