// Launches: what a GPU refuses, the kernel's arguments, and the time and faults that a launch leaves behind.
#include "ir/registers.h"
#include "machine/occupancy.h"
#include "runtime/cuda/gpu.h"
#include <inttypes.h>

enum { LAUNCH_CALL_NS = 3000, LAUNCH_CHARGE = 160000 };

typedef struct KernelState {
  Kernel *kernel;
  const char *name;
  uint32_t registers; // an estimate
  uint32_t most_dynamic_shared;
  int32_t carveout;
  uint8_t *parameters, *unset_parameters; // of the launch that is being made
} KernelState;

static KernelState *state_of(Runtime *runtime, const IrFunction *function) {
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

static cudaError_t find_kernel(Call *call, Pointer pointer, KernelState **state) {
  const IrFunction *function = memory_function_at(call->machine, pointer);
  if (!function || function->kind != FUNCTION_KERNEL || function->blocks.count == 0)
    return refuse(call, cudaErrorInvalidDeviceFunction,
                  (Finding){.message = "the function that it was given is not a __global__ one"});
  *state = state_of(runtime_of(call), function);
  return cudaSuccess;
}

static uint32_t resident_blocks(const Device *device, const KernelState *state, uint64_t threads, uint32_t registers,
                                uint64_t dynamic_shared) {
  if (threads == 0 || threads > device->max_threads_per_block || dynamic_shared > state->most_dynamic_shared) return 0;
  uint32_t shared = state->kernel->static_shared_bytes + (uint32_t)dynamic_shared;
  return occupancy_of(device, (BlockNeeds){(uint32_t)threads, registers, .shared_bytes = shared}).blocks;
}

// ---- What a GPU refuses

typedef struct Request {
  KernelState *state;
  Dim3 grid, block;
  uint64_t dynamic_shared;
  bool is_cooperative;
} Request;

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

static cudaError_t check_request(Call *call, const Request *request) {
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

// ---- Launching

static Launch launch_of(const Request *request, Span span) {
  return (Launch){request->state->kernel,     request->grid, request->block, (uint32_t)request->dynamic_shared,
                  request->state->parameters, .span = span};
}

static void start(Runtime *runtime, const Launch *request) {
  machine_charge(runtime->machine, request->span, LAUNCH_CHARGE);
  if (runtime->gpu->fault || runtime->machine->state != MACHINE_RUNNING) return;
  if (trial_replaces_launch(runtime->machine, request->span)) return;
  Launch *launch = machine_launch(runtime->machine, request);
  if (launch) VEC_PUSH(runtime->arena, runtime->gpu->unsettled, launch);
}

void run_launch(Runtime *runtime, Timeline *stream, Launch request) {
  Arena *arena = runtime->arena;
  if (stream->capture) {
    uint32_t size = request.kernel->parameter_bytes;
    request.parameters = arena_copy(arena, request.parameters, size);
    if (request.unset_parameters) request.unset_parameters = arena_copy(arena, request.unset_parameters, size);
    VEC_PUSH(arena, stream->capture->nodes, (Node){.launch = arena_copy(arena, &request, sizeof request)});
    return;
  }
  if (!runtime->gpu->fault) flush_device_output(runtime);
  request.stream = queue_work(runtime, stream).timeline;
  note_work_beside_stuck_launch(runtime, stream);
  runtime->gpu->launched_ns = now_ns(runtime);
  start(runtime, &request);
}

static void check_pointer_argument(Call *call, const IrSymbol *parameter, const uint8_t *bytes) {
  Runtime *runtime = runtime_of(call);
  const SourceType *type = parameter->source.type;
  Pointer pointer;
  if (!type || type->kind != SOURCE_POINTER) return;
  memcpy(&pointer, bytes, sizeof pointer);
  const Allocation *variable = misused_symbol(runtime, pointer);
  if (!variable) return;
  report(runtime, (Finding){DIAG_HOST_POINTER, .span = call->at.span, .memory = variable,
                            .message = say(runtime,
                                           "%s is %s, so in host code its name gives a host address, which "
                                           "the kernel cannot use",
                                           variable->symbol->source.name, memory_description(variable)),
                            .fix = "Use the variable by name in the kernel, or pass what cudaGetSymbolAddress gives."});
}

// `arguments` points to a pointer to each. False after a fault.
static bool read_arguments(Call *call, const KernelState *state, Pointer arguments, Launch *launch) {
  const IrFunction *function = state->kernel->function;
  for (uint32_t i = 0; i < function->kernel_params.count; i++) {
    const IrSymbol *parameter = function->kernel_params.items[i];
    uint32_t offset = state->kernel->parameter_offsets[i];
    Pointer pointer = load(call, arguments + i * sizeof(Pointer), sizeof(Pointer));
    if (!call_read(call, pointer, state->parameters + offset, parameter->size)) return false;
    if (call->at.warp) continue;
    check_pointer_argument(call, parameter, state->parameters + offset);
    const Allocation *memory = memory_named_by(call->machine, pointer);
    uint8_t *unset = memset(state->unset_parameters + offset, 0, (size_t)parameter->size);
    for (uint32_t byte = 0; memory && memory->unset && byte < parameter->size; byte++)
      if ((unset[byte] = memory->unset[offset_in(memory, pointer) + byte]))
        launch->unset_parameters = state->unset_parameters;
  }
  return true;
}

// The call's first three arguments are the kernel, the grid and the block.
static cudaError_t read_request(Call *call, Request request, KernelState **state, Launch *launch) {
  if (!call_read(call, call->args[1], &request.grid, sizeof(Dim3)) ||
      !call_read(call, call->args[2], &request.block, sizeof(Dim3)))
    return cudaErrorInvalidValue;
  call_use(call, call->args[1], sizeof(Dim3));
  call_use(call, call->args[2], sizeof(Dim3));
  cudaError_t error = find_kernel(call, call->args[0], &request.state) ?: check_request(call, &request);
  if (!error) *state = request.state, *launch = launch_of(&request, call->at.span);
  return error;
}

static cudaError_t read_launch(Call *call, bool is_cooperative, Launch *launch) {
  KernelState *state;
  Request request = {.dynamic_shared = call->args[4], .is_cooperative = is_cooperative};
  return read_request(call, request, &state, launch)
             ?: read_arguments(call, state, call->args[3], launch) ? cudaSuccess
                                                                   : cudaErrorInvalidValue;
}

static cudaError_t launch_from_host(Call *call, bool is_cooperative) {
  Launch launch;
  Timeline *stream;
  spend_ns(call, LAUNCH_CALL_NS);
  cudaError_t error = read_launch(call, is_cooperative, &launch) ?: find_stream(call, call->args[5], &stream);
  if (!error) run_launch(runtime_of(call), stream, launch);
  Finding *why = &gpu_of(call)->refusal;
  if (error && why->message && why->kind != DIAG_LAUNCH)
    why->kind = DIAG_LAUNCH, why->message = say(runtime_of(call), "the kernel never ran: %s", why->message);
  return error;
}

cudaError_t cudaLaunchKernel(Call *call) { return launch_from_host(call, false); }
cudaError_t cudaLaunchCooperativeKernel(Call *call) { return launch_from_host(call, true); }

// ---- Launches from kernels. One runs when its parent has ended, which CUDA allows, and is part of the same work.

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
  start(runtime_of(call), &launch);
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

// ---- A launch with no host program

static cudaError_t launch_described(Call *call) {
  Runtime *runtime = runtime_of(call);
  LaunchDescription *description = runtime->gpu->description;
  KernelState *state = state_of(runtime, description->kernel);
  Request request = {state, description->grid, description->block, description->dynamic_shared_bytes, false};
  state->most_dynamic_shared += runtime->gpu->device->shared_per_block_optin - runtime->gpu->device->shared_per_block;
  cudaError_t error = check_request(call, &request);
  for (uint32_t i = 0; i < description->kernel->kernel_params.count; i++) {
    LaunchArgument *argument = &description->arguments[i];
    uint8_t *parameter = state->parameters + state->kernel->parameter_offsets[i];
    size_t size = (size_t)description->kernel->kernel_params.items[i]->size;
    if (!argument->is_buffer) {
      memcpy(parameter, argument->bytes, (size_t)MIN(argument->size, size));
      continue;
    }
    Allocation *buffer = memory_allocate(call->machine, MEMORY_DEVICE, argument->size, (Span){0});
    if (!(argument->buffer = buffer)) return cudaErrorMemoryAllocation;
    if (argument->bytes) memcpy(memory_write(buffer, buffer->start, buffer->size), argument->bytes, buffer->size);
    memcpy(parameter, &buffer->start, MIN(sizeof(Pointer), size));
  }
  if (!error)
    run_launch(runtime, runtime->gpu->timelines.items[TIMELINE_DEFAULT_STREAM], launch_of(&request, call->at.span));
  return error;
}

void runtime_start_launch(Machine *machine, LaunchDescription *description) {
  Call call = {machine, .at.span = description->kernel->symbol->source.span};
  gpu_of(&call)->description = description;
  cuda_call(&call, "the launch", launch_described);
}

// ---- Afterwards

static uint64_t launch_ns(const Runtime *runtime, const Launch *launch) {
  const Durations *durations = &runtime->options.durations;
  if (durations->launch_ns) return durations->launch_ns(durations->self, launch);
  const Device *device = runtime->gpu->device;
  uint64_t warps = dim3_volume(launch->grid) * ((dim3_volume(launch->block) + WARP_SIZE - 1) / WARP_SIZE);
  uint64_t cycles = launch->warp_instructions / MIN(warps, (uint64_t)device->sm_count * device->schedulers);
  return device->launch_ns + cycles * 1000 / device->clock_mhz;
}

void settle_launches(Runtime *runtime) {
  Gpu *gpu = runtime->gpu;
  VEC_EACH (each, gpu->unsettled) {
    const Launch *launch = *each;
    if (!gpu->fault) gpu->fault = (cudaError_t)launch->error;
    uint64_t duration = launch_ns(runtime, launch);
    double share = (double)dim3_volume(launch->grid) / gpu->device->sm_count;
    uint64_t begin =
        schedule_work(runtime, gpu->timelines.items[launch->stream], ENGINE_COMPUTE, gpu->launched_ns, duration, share);
    notify_timed(runtime, launch, NULL, begin, begin + duration);
  }
  gpu->unsettled.count = 0;
}

// ---- Attributes and occupancy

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
