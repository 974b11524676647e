// Launches: the kernel's arguments, and the time and faults that a launch leaves behind.
#include "runtime/cuda/launch.h"

enum { LAUNCH_CALL_NS = 3000, LAUNCH_CHARGE = 160000 };

static Launch launch_of(const Request *request, Span span) {
  return (Launch){request->state->kernel,
                  request->grid,
                  request->block,
                  (uint32_t)request->dynamic_shared,
                  request->state->parameters,
                  .span = span,
                  .is_cooperative = request->is_cooperative};
}

void start_launch(Runtime *runtime, const Launch *request) {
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
    capture_operation(runtime, stream, (Operation){.launch = arena_copy(arena, &request, sizeof request)});
    return;
  }
  if (!runtime->gpu->fault) flush_device_output(runtime);
  request.stream = queue_work(runtime, stream).timeline;
  note_work_beside_stuck_launch(runtime, stream);
  runtime->gpu->launched_ns = now_ns(runtime);
  start_launch(runtime, &request);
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

cudaError_t read_request(Call *call, Request request, KernelState **state, Launch *launch) {
  if (!call_read(call, call->args[1], &request.grid, sizeof(Dim3)) ||
      !call_read(call, call->args[2], &request.block, sizeof(Dim3)))
    return cudaErrorInvalidValue;
  call_use(call, call->args[1], sizeof(Dim3));
  call_use(call, call->args[2], sizeof(Dim3));
  cudaError_t error = find_kernel(call, call->args[0], &request.state) ?: check_request(call, &request);
  if (!error) *state = request.state, *launch = launch_of(&request, call->at.span);
  return error;
}

cudaError_t read_launch(Call *call, bool is_cooperative, Launch *launch) {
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

// ---- A launch with no host program

static cudaError_t launch_described(Call *call) {
  Runtime *runtime = runtime_of(call);
  LaunchDescription *description = runtime->gpu->description;
  KernelState *state = kernel_state(runtime, description->kernel);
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
  if (!error) run_launch(runtime, timeline_at(runtime, TIMELINE_DEFAULT_STREAM), launch_of(&request, call->at.span));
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
        schedule_work(runtime, timeline_at(runtime, launch->stream), ENGINE_COMPUTE, gpu->launched_ns, duration, share);
    notify_timed(runtime, launch, NULL, begin, begin + duration);
  }
  gpu->unsettled.count = 0;
}
