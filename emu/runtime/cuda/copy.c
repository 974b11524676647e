// Copies and sets.
#include "runtime/cuda/copy.h"

enum { LINK_LATENCY_NS = 5000, LOCAL_LATENCY_NS = 2000, HOST_BYTES_PER_NS = 10 };

static uint64_t transfer_ns(const Runtime *runtime, const Transfer *transfer) {
  const Durations *durations = &runtime->options.durations;
  if (durations->transfer_ns) return durations->transfer_ns(durations->self, transfer);
  const Device *device = runtime->gpu->device;
  double bytes = (double)transfer->width * transfer->rows;
  bool to_device = is_on_device(transfer->to), from_device = transfer->from ? is_on_device(transfer->from) : to_device;
  if (to_device && from_device)
    return LOCAL_LATENCY_NS + (uint64_t)(bytes * (transfer->from ? 2 : 1) / device_dram_bytes_per_ns(device));
  if (!to_device && !from_device) return (uint64_t)(bytes / HOST_BYTES_PER_NS);
  // Pageable memory is staged through a pinned buffer.
  double rate = device->link_mb_per_s * 1e-3 / (is_pageable(transfer->to) || is_pageable(transfer->from) ? 2 : 1);
  return LINK_LATENCY_NS + (uint64_t)(bytes / rate);
}

static void move_bytes(Runtime *runtime, const Copy *copy, const End *to, const End *from, const Transfer *transfer) {
  for (uint32_t i = 0; i < runtime->options.observer_count; i++) {
    const RuntimeObserver *observer = &runtime->options.observers[i];
    if (observer->on_transfer) observer->on_transfer(observer->self, transfer);
  }
  for (uint32_t row = 0; row < transfer->rows; row++) {
    Pointer target = to->pointer + row * to->pitch;
    if (copy->is_set)
      memset(memory_write(to->memory, target, transfer->width), copy->byte, transfer->width);
    else
      memory_copy(runtime->machine, to->memory, target, from->memory, from->pointer + row * from->pitch,
                  transfer->width);
  }
  if (is_on_device(from->memory))
    learn_copied_addresses(runtime, to->memory->bytes + transfer->to_offset, transfer->width);
}

static bool is_on_host(const Allocation *memory) {
  return is_pageable(memory) || (memory && memory->kind == MEMORY_PINNED);
}

// A graph's work, and work that stays on the device, never hold the host up. Even an asynchronous copy waits to fill
// pageable memory, or to go from the host to the host.
static bool host_waits(const Copy *copy, const End *to, const End *from) {
  if (copy->is_node) return false;
  if (copy->is_async) return is_pageable(to->memory) || (is_on_host(to->memory) && is_on_host(from->memory));
  return !is_on_device(to->memory) || (!copy->is_set && !is_on_device(from->memory));
}

cudaError_t run_copy(Call *call, Timeline *stream, const Copy *copy) {
  Runtime *runtime = runtime_of(call);
  if (copy->width == 0 || copy->rows == 0) return cudaSuccess;
  End to = end_of(runtime, copy, true), from = end_of(runtime, copy, false);
  cudaError_t error = check_end(call, copy, &to, &from)
                          ?: copy->is_set ? cudaSuccess
                                          : check_end(call, copy, &from, &to);
  if (error) return error;
  if (stream->capture) {
    if (!copy->is_async && host_waits(copy, &to, &from)) return check_wait(call, stream->capture);
    Copy *node = arena_copy(runtime->arena, copy, sizeof *copy);
    node->is_node = true;
    capture_operation(runtime, stream, (Operation){.copy = node});
    return cudaSuccess;
  }
  uint64_t to_bytes = usable_bytes(call, copy, &to), from_bytes = usable_bytes(call, copy, &from);
  uint64_t width = copy->rows == 1 ? MIN(to_bytes, from_bytes) : copy->width;
  bool fits = copy->rows == 1 ? width > 0 : to_bytes == to.extent && from_bytes == from.extent;
  Transfer transfer = {copy->function,
                       copy->span,
                       queue_work(runtime, stream),
                       to.memory,
                       from.memory,
                       offset_in(to.memory, to.pointer),
                       from.memory ? offset_in(from.memory, from.pointer) : 0,
                       (uint32_t)width,
                       (uint32_t)copy->rows,
                       (uint32_t)to.pitch,
                       (uint32_t)from.pitch};
  note_work_beside_stuck_launch(runtime, stream);
  if (fits && !runtime->gpu->fault) {
    move_bytes(runtime, copy, &to, &from, &transfer);
    machine_charge(call->machine, copy->span, width * copy->rows);
    bool is_local = copy->is_set || is_on_device(to.memory) == is_on_device(from.memory);
    Engine engine = is_local ? ENGINE_COMPUTE : is_on_device(to.memory) ? ENGINE_TO_DEVICE : ENGINE_TO_HOST;
    uint64_t duration = transfer_ns(runtime, &transfer);
    uint64_t begin = schedule_work(runtime, stream, engine, now_ns(runtime), duration, 1);
    notify_timed(runtime, NULL, &transfer, begin, begin + duration);
    if (copy->is_async && is_pageable(from.memory)) spend_ns(call, duration);
  }
  return host_waits(copy, &to, &from) ? wait_for(call, stream) : cudaSuccess;
}

// ---- The calls

cudaError_t submit_copy(Call *call, Copy copy, uint32_t stream_argument) {
  Runtime *runtime = runtime_of(call);
  copy.function = runtime->gpu->function;
  copy.span = call->at.span;
  copy.is_async = stream_argument != SYNCHRONOUS;
  if ((uint32_t)copy.kind > cudaMemcpyDefault)
    return refuse(call, cudaErrorInvalidMemcpyDirection,
                  (Finding){.message = say(runtime, "%d is not a direction for this copy", (int)copy.kind),
                            .fix = "The size comes before the direction."});
  Timeline *stream;
  return find_stream(call, copy.is_async ? call->args[stream_argument] : 0, &stream) ?: run_copy(call, stream, &copy);
}

static cudaError_t submit_pointers(Call *call, Copy copy, uint32_t stream_argument) {
  Runtime *runtime = runtime_of(call);
  const Allocation *variable = misused_symbol(runtime, copy.to) ?: misused_symbol(runtime, copy.from);
  if (!variable) return submit_copy(call, copy, stream_argument);
  return refuse(call, cudaErrorInvalidValue,
                (Finding){.message = say(runtime, "%s is %s, and host code cannot take its address",
                                         variable->symbol->source.name, memory_description(variable)),
                          .fix = "Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or ask cudaGetSymbolAddress.",
                          .memory = variable});
}

Copy plain_copy(const Call *call) {
  return (Copy){
      .to = call->args[0], call->args[1], call->args[2], 1, .kind = (uint32_t)call->args[3], .from_argument = 1};
}

static Copy pitched_copy(const Call *call) {
  const uint64_t *args = call->args;
  return (Copy){.to = args[0], args[2], args[4], args[5], args[1], args[3], (uint32_t)args[6], .from_argument = 2};
}

static Copy set_of(Pointer to, uint64_t pitch, uint64_t byte, uint64_t width, uint64_t rows) {
  return (Copy){.to = to, 0, width, rows, pitch, pitch, cudaMemcpyHostToDevice, true, .byte = (uint8_t)byte};
}
static Copy plain_set(const uint64_t *args) { return set_of(args[0], 0, args[1], args[2], 1); }
static Copy pitched_set(const uint64_t *args) { return set_of(args[0], args[1], args[2], args[3], args[4]); }

cudaError_t cudaMemcpy(Call *call) { return submit_pointers(call, plain_copy(call), SYNCHRONOUS); }
cudaError_t cudaMemcpyAsync(Call *call) { return submit_pointers(call, plain_copy(call), 4); }
cudaError_t cudaMemcpy2D(Call *call) { return submit_pointers(call, pitched_copy(call), SYNCHRONOUS); }
cudaError_t cudaMemcpy2DAsync(Call *call) { return submit_pointers(call, pitched_copy(call), 7); }
cudaError_t cudaMemset(Call *call) { return submit_pointers(call, plain_set(call->args), SYNCHRONOUS); }
cudaError_t cudaMemsetAsync(Call *call) { return submit_pointers(call, plain_set(call->args), 3); }
cudaError_t cudaMemset2D(Call *call) { return submit_pointers(call, pitched_set(call->args), SYNCHRONOUS); }
cudaError_t cudaMemset2DAsync(Call *call) { return submit_pointers(call, pitched_set(call->args), 5); }
