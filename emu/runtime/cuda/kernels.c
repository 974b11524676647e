// What the runtime knows of each kernel: its attributes and its occupancy.
#include "ir/registers.h"
#include "machine/occupancy.h"
#include "runtime/cuda/launch.h"
#include <inttypes.h>

KernelState *kernel_state(Runtime *runtime, const IrFunction *function) {
  TableEntry *entry = table_entry(&runtime->gpu->kernels, &function->symbol->index, sizeof(uint32_t));
  if (entry->value) return entry->value;
  Kernel *kernel = machine_kernel(runtime->machine, function);
  uint32_t shared = runtime->gpu->device->shared_per_block;
  KernelState *state = entry->value = NEW(runtime->arena, KernelState);
  *state =
      (KernelState){kernel,
                    function->symbol->source.name ?: function->symbol->link_name,
                    registers_on(runtime->gpu->device, ir_estimate_registers(function, runtime->options.max_registers)),
                    shared - MIN(kernel->static_shared_bytes, shared),
                    .carveout = -1,
                    arena_alloc(runtime->arena, kernel->parameter_bytes),
                    arena_alloc(runtime->arena, kernel->parameter_bytes)};
  return state;
}

cudaError_t find_kernel(Call *call, Pointer pointer, KernelState **state) {
  const IrFunction *function = memory_function_at(call->machine, pointer);
  if (!function || function->kind != FUNCTION_KERNEL || function->blocks.count == 0)
    return refuse(call, cudaErrorInvalidDeviceFunction,
                  (Finding){.message = "the function that it was given is not a __global__ one"});
  *state = kernel_state(runtime_of(call), function);
  return cudaSuccess;
}

uint32_t resident_blocks(const Device *device, const KernelState *state, uint64_t threads, uint32_t registers,
                         uint64_t dynamic_shared) {
  if (threads == 0 || threads > device->max_threads_per_block || dynamic_shared > state->most_dynamic_shared) return 0;
  uint32_t shared = state->kernel->static_shared_bytes + (uint32_t)dynamic_shared;
  return occupancy_of(device, (BlockNeeds){(uint32_t)threads, registers, .shared_bytes = shared}).blocks;
}

cudaError_t cudaFuncGetAttributes(Call *call) {
  const Device *device = gpu_of(call)->device;
  KernelState *state;
  cudaError_t error = find_kernel(call, call->args[1], &state);
  if (error) return error;
  const IrFunction *function = state->kernel->function;
  uint32_t threads = function->max_threads ?: device->max_threads_per_block;
  while (threads > WARP_SIZE && !resident_blocks(device, state, threads, state->registers, 0)) threads -= WARP_SIZE;
  int version = (int)(device->major * 10 + device->minor);
  struct cudaFuncAttributes attributes = {.sharedSizeBytes = state->kernel->static_shared_bytes,
                                          .maxThreadsPerBlock = (int)threads,
                                          .numRegs = (int)state->registers,
                                          .ptxVersion = version,
                                          .binaryVersion = version,
                                          .maxDynamicSharedSizeBytes = (int)state->most_dynamic_shared,
                                          .preferredShmemCarveout = state->carveout};
  VEC_EACH (local, function->locals) attributes.localSizeBytes += (*local)->size;
  return answer(call, call->args[0], &attributes, sizeof attributes);
}

cudaError_t cudaFuncSetAttribute(Call *call) {
  const Device *device = gpu_of(call)->device;
  int32_t attribute = int_arg(call, 1), value = int_arg(call, 2);
  KernelState *state;
  cudaError_t error = find_kernel(call, call->args[0], &state);
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout && !error) state->carveout = value;
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize || error) return error;
  int64_t most = (int64_t)device->shared_per_block_optin - state->kernel->static_shared_bytes;
  if (value < 0 || value > most)
    return refuse(call, cudaErrorInvalidValue,
                  (Finding){.message = say(runtime_of(call),
                                           "on the %s, %s can have at most %" PRId64 " bytes of dynamic shared memory",
                                           device->name, state->name, most)});
  state->most_dynamic_shared = (uint32_t)value;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(Call *call) {
  KernelState *state;
  cudaError_t error = find_kernel(call, call->args[1], &state);
  if (error) return error;
  uint32_t blocks =
      resident_blocks(gpu_of(call)->device, state, (uint32_t)call->args[2], state->registers, call->args[3]);
  return answer(call, call->args[0], &blocks, sizeof blocks);
}
