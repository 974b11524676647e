// The launches that a GPU refuses, and why.
#include "ir/registers.h"
#include "runtime/cuda/launch.h"
#include <inttypes.h>

static const char *shape_text(Runtime *runtime, Dim3 shape) {
  if (shape.z != 1) return say(runtime, "%u x %u x %u", shape.x, shape.y, shape.z);
  return shape.y != 1 ? say(runtime, "%u x %u", shape.x, shape.y) : say(runtime, "%u", shape.x);
}

static Finding check_sides(Runtime *runtime, const char *noun, Dim3 shape, const uint32_t most[3]) {
  const uint32_t sides[] = {shape.x, shape.y, shape.z};
  for (int i = 0; i < 3; i++) {
    if (sides[i] <= most[i]) continue;
    const char *message = say(runtime, "its %s has a size of %d in %c, and the %s allows 1 to %u", noun, (int)sides[i],
                              "xyz"[i], runtime -> gpu -> device -> name, most[i]);
    return (Finding){.message = message,
                     .fix = "Put the longest side in x, or let each thread loop over several elements."};
  }
  return (Finding){0};
}

static Finding check_shape(Runtime *runtime, const Request *request) {
  const Device *device = runtime->gpu->device;
  uint64_t threads = dim3_volume(request->block), blocks = dim3_volume(request->grid);
  uint32_t bound = request->state->kernel->function->max_threads;
  if (blocks == 0)
    return (Finding){.message = say(runtime, "its grid has %s blocks", shape_text(runtime, request->grid)),
                     .fix =
                         "Integer division rounds down: use (n + threads - 1) / threads. An unused side is 1, not 0."};
  if (threads == 0)
    return (Finding){.message = say(runtime, "its blocks have %s threads", shape_text(runtime, request->block)),
                     .fix = "Each side of a block is at least 1."};
  if (threads > device->max_threads_per_block) {
    const char *count = shape_text(runtime, request->block);
    if (threads != request->block.x) count = say(runtime, "%s = %" PRIu64, count, threads);
    bool may_be_swapped = blocks >= WARP_SIZE && blocks <= device->max_threads_per_block && blocks % WARP_SIZE == 0;
    return (Finding){.message = say(runtime, "its blocks have %s threads, and the %s allows at most %u", count,
                                    device->name, device->max_threads_per_block),
                     .fix = may_be_swapped ? "The order is <<<blocks, threads>>>: the two may be swapped."
                                           : "Use more blocks with fewer threads in each, such as 256 or 16 x 16."};
  }
  if (bound && threads > bound)
    return (Finding){.message = say(runtime, "its blocks have %" PRIu64 " threads, and its __launch_bounds__ allow %u",
                                    threads, bound),
                     .fix = "Use smaller blocks, or raise the bound."};
  Finding why = check_sides(runtime, "block", request->block, device->max_block);
  return why.message ? why : check_sides(runtime, "grid", request->grid, device->max_grid);
}

static Finding check_sizes(Runtime *runtime, const Request *request) {
  const Device *device = runtime->gpu->device;
  const KernelState *state = request->state;
  uint32_t fixed = state->kernel->static_shared_bytes;
  if (state->kernel->parameter_bytes > device->parameter_bytes)
    return (Finding){.message = say(runtime, "its parameters take %u bytes, and the %s allows %u",
                                    state->kernel->parameter_bytes, device->name, device->parameter_bytes),
                     .fix = "Put large arguments in device memory, and pass pointers to them."};
  if (fixed <= device->shared_per_block && request->dynamic_shared <= state->most_dynamic_shared) return (Finding){0};
  uint64_t wanted = fixed + request->dynamic_shared;
  Finding why = {.message = say(runtime, "each block asks for %" PRIu64 " bytes of shared memory, and may have %u",
                                wanted, MIN(fixed, device->shared_per_block) + state->most_dynamic_shared),
                 .fix = "Shared memory is for one block: size it by the block's threads, not by the whole problem."};
  if (fixed <= device->shared_per_block && wanted <= device->shared_per_block_optin)
    why.fix = say(runtime,
                  "Use less, or opt in to as much as %u bytes with cudaFuncSetAttribute(%s, "
                  "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).",
                  device->shared_per_block_optin, state->name);
  return why;
}

// Registers are an estimate, so a launch is refused only if it would not fit with the fewest that are likely.
static Finding check_registers(Runtime *runtime, const Request *request, Span span) {
  const Device *device = runtime->gpu->device;
  const KernelState *state = request->state;
  uint64_t threads = dim3_volume(request->block);
  if (resident_blocks(device, state, threads, state->registers, 0)) return (Finding){0};
  Finding why = {DIAG_LAUNCH, SEVERITY_WARNING, .span = span,
                 say(runtime,
                     "%" PRIu64 " threads of about %u registers each need more than the %u that a block may have",
                     threads, state->registers, device->registers_per_sm),
                 "Use smaller blocks, or give the kernel __launch_bounds__."};
  if (!resident_blocks(device, state, threads, ir_fewest_registers(state->registers), 0))
    return why.severity = SEVERITY_ERROR, why;
  why.message = say(runtime, "a GPU may refuse to run %s: %s", state->name, why.message);
  report(runtime, why);
  return (Finding){0};
}

static Finding check_cooperation(Runtime *runtime, const Request *request) {
  const Device *device = runtime->gpu->device;
  const KernelState *state = request->state;
  if (!request->is_cooperative) return (Finding){0};
  uint32_t most = device->sm_count * resident_blocks(device, state, dim3_volume(request->block),
                                                     ir_fewest_registers(state->registers), request->dynamic_shared);
  if (dim3_volume(request->grid) <= most) return (Finding){0};
  return (Finding){
      .message = say(runtime, "all %" PRIu64 " blocks of a cooperative launch must run at once, and %u can",
                     dim3_volume(request->grid), most),
      .fix = "Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let each thread loop."};
}

cudaError_t check_request(Call *call, const Request *request) {
  Runtime *runtime = runtime_of(call);
  cudaError_t error = cudaErrorInvalidValue;
  Finding why = check_shape(runtime, request);
  if (!why.message) why = check_sizes(runtime, request);
  if (!why.message) why = check_registers(runtime, request, call->at.span), error = cudaErrorLaunchOutOfResources;
  if (!why.message) why = check_cooperation(runtime, request), error = cudaErrorCooperativeLaunchTooLarge;
  if (!why.message) return cudaSuccess;
  why.kind = DIAG_LAUNCH;
  why.message = say(runtime, "%s never ran: %s", request->state->name, why.message);
  return refuse(call, error, why);
}
