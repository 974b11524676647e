// Copies and sets, and the device variables that they name as symbols.
#include "runtime/cuda/gpu.h"
#include <inttypes.h>

enum { LINK_LATENCY_NS = 5000, LOCAL_LATENCY_NS = 2000, HOST_BYTES_PER_NS = 10 };

static const char *kind_name(bool from_device, bool to_device) {
  static const char *const names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                      "cudaMemcpyDeviceToDevice"};
  return names[2 * from_device + to_device];
}

static bool is_on_device(const Allocation *memory) { return memory && !memory_reachable_from(memory, SIDE_HOST); }
static bool is_pageable(const Allocation *memory) { return memory && !memory_reachable_from(memory, SIDE_DEVICE); }

// ---- The addresses of device variables
//
// On a GPU, such a variable's name in host code gives a useless host address. Here it gives the real one, so the
// runtime remembers which addresses the host has obtained in a way that would work.

static const Allocation *device_variable_at(const Runtime *runtime, Pointer pointer) {
  const Allocation *memory = memory_named_by(runtime->machine, pointer);
  return memory && (memory->kind == MEMORY_DEVICE_STATIC || memory->kind == MEMORY_CONSTANT) ? memory : NULL;
}

static void learn_address(Runtime *runtime, Pointer pointer) {
  const Allocation *variable = device_variable_at(runtime, pointer);
  if (variable) table_entry(&runtime->gpu->known_addresses, &variable->start, sizeof(Pointer))->value = runtime;
}

static void learn_copied_addresses(Runtime *runtime, const uint8_t *bytes, uint32_t size) {
  enum { LARGEST_TABLE = 4096 };
  for (uint32_t at = 0; size <= LARGEST_TABLE && at + sizeof(Pointer) <= size; at += sizeof(Pointer)) {
    Pointer pointer;
    memcpy(&pointer, bytes + at, sizeof pointer);
    learn_address(runtime, pointer);
  }
}

const Allocation *misused_symbol(Runtime *runtime, Pointer pointer) {
  const Allocation *variable = device_variable_at(runtime, pointer);
  bool is_named = variable && variable->symbol && variable->symbol->source.name;
  return is_named && !table_get(&runtime->gpu->known_addresses, &variable->start, sizeof(Pointer)) ? variable : NULL;
}

// ---- Checking a copy

typedef struct End {
  Pointer pointer;
  uint64_t pitch, extent;
  bool is_target, said_device, said_host;
  uint32_t argument;
  Allocation *memory;
} End;

static End end_of(const Runtime *runtime, const Copy *copy, bool is_target) {
  End end = {is_target ? copy->to : copy->from, is_target ? copy->to_pitch : copy->from_pitch, .is_target = is_target,
             .argument = is_target ? copy->to_argument : copy->from_argument};
  if (__builtin_mul_overflow(end.pitch, copy->rows - 1, &end.extent) ||
      __builtin_add_overflow(end.extent, copy->width, &end.extent))
    end.extent = UINT64_MAX;
  if (copy->kind != cudaMemcpyDefault) {
    end.said_device = copy->kind & (is_target ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
    end.said_host = !end.said_device;
  }
  end.memory = memory_named_by(runtime->machine, end.pointer);
  return end;
}

static const char *name_of(Runtime *runtime, const Copy *copy, const End *end) {
  const char *role = end->is_target ? "the destination" : "the source";
  const char *text = argument_text(runtime, copy->span, end->argument, NULL);
  return text ? say(runtime, "%s, %s,", role, text) : role;
}

static bool is_wrong_side(const End *end) {
  return (end->said_device && is_pageable(end->memory)) || (end->said_host && is_on_device(end->memory));
}

static Finding explain_wrong_side(Runtime *runtime, const Copy *copy, const End *end, const End *other) {
  const End *to = end->is_target ? end : other, *from = end->is_target ? other : end;
  const char *name = name_of(runtime, copy, end), *what = memory_description(end->memory);
  const char *text = argument_text(runtime, copy->span, end->argument, "");
  Finding why = {.memory = end->memory};
  why.message = copy->is_set ? say(runtime, "%s is %s", name, what)
                             : say(runtime, "%s is %s, but %s says that it is on the %s", name, what,
                                   kind_name(from->said_device, to->said_device), end->said_device ? "device" : "host");
  if (text[0] == '&' && end->memory->size == sizeof(Pointer) && end->said_device)
    why.fix = say(runtime, "%s is the address of the pointer. Leave out the &.", text);
  else if (copy->is_set)
    why.fix = "Use memset for host memory.";
  else if (is_wrong_side(other) && to->said_device != from->said_device)
    why.fix = say(runtime,
                  "The destination comes first. Either the two pointers are swapped, or the last argument "
                  "should be %s.",
                  kind_name(is_on_device(from->memory), is_on_device(to->memory)));
  else
    why.fix = say(runtime, "Pass a pointer %s, or use %s.", end->said_device ? "from cudaMalloc" : "to host memory",
                  kind_name(is_on_device(from->memory), is_on_device(to->memory)));
  return why;
}

static const char *cure_for_overrun(Runtime *runtime, const Copy *copy, const End *end) {
  const Allocation *memory = end->memory;
  const SourceType *type = memory->symbol ? memory->symbol->source.type : NULL;
  const char *text = argument_text(runtime, copy->span, end->argument, "");
  uint64_t ratio = memory->size && end->extent % memory->size == 0 ? end->extent / memory->size : 0;
  if (end->pointer != memory->start)
    return "An offset added to a pointer counts elements, and leaves less room after it.";
  if (text[0] == '&' && type && type->kind == SOURCE_POINTER)
    return say(runtime, "%s is the address of the pointer. Leave out the &.", text);
  if (text[0] == '&' && type && strstr(type->name, "vector<"))
    return say(runtime, "A vector's elements are at %s.data().", text + 1);
  if (!memory->symbol && ratio > 1 && ratio <= 16 && !(ratio & (ratio - 1)))
    return say(runtime,
               "That is %" PRIu64 " times as much. Sizes are in bytes: check that the allocation and this call each "
               "multiply by sizeof once, and of the same type.",
               ratio);
  if (!memory->symbol && memory->size == sizeof(Pointer))
    return "If the allocation's size is the sizeof a pointer, use the number of elements times the sizeof one.";
  return "Make the size match the allocation's. Both are in bytes.";
}

static Finding explain_overrun(Runtime *runtime, const Copy *copy, const End *end) {
  const Allocation *memory = end->memory;
  int64_t offset = (int64_t)(end->pointer - memory->start);
  const char *name = name_of(runtime, copy, end);
  Finding why = {DIAG_OUT_OF_BOUNDS, .span = copy->span, .memory = memory, .fix = cure_for_overrun(runtime, copy, end)};
  const char *task = say(runtime, "%" PRIu64 " bytes are to be %s", end->extent, copy->is_set ? "set" : "copied");
  if (offset == 0)
    why.message = say(runtime, "%s, but %s holds only %u", task, name, memory->size);
  else
    why.message =
        say(runtime, "%s, but %s points %" PRId64 " bytes into an allocation of %u", task, name, offset, memory->size);
  return why;
}

static Finding explain_freed(Runtime *runtime, const Copy *copy, const End *end) {
  return (Finding){DIAG_USE_AFTER_FREE, .span = copy->span, .memory = end->memory,
                   .message = say(runtime, "%s has been freed", name_of(runtime, copy, end)),
                   .fix = "Free it after its last use."};
}

// What the CUDA runtime can see to be wrong with one end. It knows nothing of the bounds of pageable memory.
static cudaError_t check_end(Call *call, const Copy *copy, const End *end, const End *other) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = end->memory;
  Finding why = {.memory = memory};
  if (copy->rows > 1 && copy->width > end->pitch) {
    why.message =
        say(runtime, "a row of %" PRIu64 " bytes is wider than the pitch of %" PRIu64, copy->width, end->pitch);
    why.fix = "The width and both pitches are in bytes, and each pitch follows its pointer.";
    return refuse(call, cudaErrorInvalidPitchValue, why);
  }
  if (!memory) {
    if (!end->pointer && runtime->gpu->allocation_failed) return cudaErrorInvalidValue;
    why.message =
        say(runtime, "%s %s", name_of(runtime, copy, end), end->pointer ? "points to no allocation" : "is null");
    why.fix = "Allocate it first. A function that allocates for its caller needs the pointer's address, not a copy.";
  } else if (is_wrong_side(end)) {
    why = explain_wrong_side(runtime, copy, end, other);
  } else if (is_pageable(memory)) {
    return cudaSuccess;
  } else if (memory->freed) {
    why = explain_freed(runtime, copy, end);
  } else if (!memory->bytes) {
    why.message = say(runtime, "%s is %s", name_of(runtime, copy, end), memory_description(memory));
  } else if (!memory_holds(memory, end->pointer, end->extent)) {
    why = explain_overrun(runtime, copy, end);
  }
  return why.message ? refuse(call, cudaErrorInvalidValue, why) : cudaSuccess;
}

// A GPU would run over the end of pageable memory without a word. Returns how many of the bytes are within it.
static uint64_t usable_bytes(Call *call, const Copy *copy, const End *end) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = end->memory;
  if (!is_pageable(memory)) return end->extent;
  if (memory->freed) return report(runtime, explain_freed(runtime, copy, end)), 0;
  if (memory_holds(memory, end->pointer, end->extent))
    return call_range(call, end->pointer, end->extent, end->is_target ? ACCESS_STORE : ACCESS_LOAD) ? end->extent : 0;
  report(runtime, explain_overrun(runtime, copy, end));
  return memory_holds(memory, end->pointer, 1) ? memory->size - offset_in(memory, end->pointer) : 0;
}

// ---- Running it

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

// Work that stays on the device never holds the host up. Even an asynchronous copy waits to fill pageable memory.
static bool host_waits(const Copy *copy, const End *to, const End *from) {
  if (copy->is_async) return is_pageable(to->memory);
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
    VEC_PUSH(runtime->arena, stream->capture->nodes, (Node){.copy = arena_copy(runtime->arena, copy, sizeof *copy)});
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

// ---- The calls. Where one is asynchronous, its stream is its last argument.

enum { SYNCHRONOUS = 0 };

static cudaError_t submit(Call *call, Copy copy, uint32_t stream_argument) {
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
  if (!variable) return submit(call, copy, stream_argument);
  return refuse(call, cudaErrorInvalidValue,
                (Finding){.message = say(runtime, "%s is %s, and host code cannot take its address",
                                         variable->symbol->source.name, memory_description(variable)),
                          .fix = "Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or ask cudaGetSymbolAddress.",
                          .memory = variable});
}

static Copy plain_copy(const Call *call) {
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

// ---- Symbols

static cudaError_t find_symbol(Call *call, uint32_t argument, const Allocation **found) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = *found = memory_named_by(call->machine, call->args[argument]);
  if (memory && memory->symbol && memory->start == call->args[argument] && !is_pageable(memory)) return cudaSuccess;
  const char *name = argument_text(runtime, call->at.span, argument, "the symbol");
  return refuse(call, cudaErrorInvalidSymbol,
                (Finding){.message = say(runtime, "%s is not a __device__ or __constant__ variable", name),
                          .fix =
                              "Give the variable's own name, with no &, quotes or index. For memory from cudaMalloc, "
                              "use cudaMemcpy."});
}

cudaError_t cudaGetSymbolAddress(Call *call) {
  const Allocation *variable;
  learn_address(runtime_of(call), call->args[1]);
  return find_symbol(call, 1, &variable) ?: answer(call, call->args[0], &variable->start, 8);
}

cudaError_t cudaGetSymbolSize(Call *call) {
  const Allocation *variable;
  return find_symbol(call, 1, &variable) ?: answer(call, call->args[0], &(uint64_t){variable->size}, 8);
}

static cudaError_t copy_symbol(Call *call, uint32_t symbol_argument, uint32_t stream_argument) {
  Copy copy = plain_copy(call);
  copy.kind = (uint32_t)call->args[4];
  *(symbol_argument == 0 ? &copy.to : &copy.from) += call->args[3];
  const Allocation *variable;
  return find_symbol(call, symbol_argument, &variable) ?: submit(call, copy, stream_argument);
}

cudaError_t cudaMemcpyToSymbol(Call *call) { return copy_symbol(call, 0, SYNCHRONOUS); }
cudaError_t cudaMemcpyFromSymbol(Call *call) { return copy_symbol(call, 1, SYNCHRONOUS); }
cudaError_t cudaMemcpyToSymbolAsync(Call *call) { return copy_symbol(call, 0, 5); }
cudaError_t cudaMemcpyFromSymbolAsync(Call *call) { return copy_symbol(call, 1, 5); }
