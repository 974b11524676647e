// What can be wrong with a copy or a set, and its likely cure.
#include "runtime/cuda/copy.h"
#include <inttypes.h>

static const char *kind_name(bool from_device, bool to_device) {
  static const char *const names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                      "cudaMemcpyDeviceToDevice"};
  return names[2 * from_device + to_device];
}

End end_of(const Runtime *runtime, const Copy *copy, bool is_target) {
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

cudaError_t check_end(Call *call, const Copy *copy, const End *end, const End *other) {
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

uint64_t usable_bytes(Call *call, const Copy *copy, const End *end) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = end->memory;
  if (!is_pageable(memory)) return end->extent;
  if (memory->freed) return report(runtime, explain_freed(runtime, copy, end)), 0;
  if (memory_holds(memory, end->pointer, end->extent))
    return call_range(call, end->pointer, end->extent, end->is_target ? ACCESS_STORE : ACCESS_LOAD) ? end->extent : 0;
  report(runtime, explain_overrun(runtime, copy, end));
  return memory_holds(memory, end->pointer, 1) ? memory->size - offset_in(memory, end->pointer) : 0;
}
