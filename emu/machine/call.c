// Calls that generated code cannot make by itself: to the runtime, and through pointers.
#include "base/text.h"
#include "machine/access.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/place.h"
#include "machine/scheduler.h"
#include "machine/unset.h"
#include <string.h>

enum { MOST_ARGUMENTS = 32, CYCLES_PER_INSTRUCTION = 8 };

// A number that a mathematical function makes from an unset one is unset too. Any other call depends on its arguments.
static Taint pass_taint(Path *path, const uint8_t *frame, const Site *site, const Step *at) {
  const IrInst *inst = site->inst;
  Taint taint = 0;
  for (uint32_t i = 1; i < inst->src_count; i++) taint |= place_taint(frame, site->src[i]);
  if (!(taint & at->lanes) || site->moves_bits) return taint;
  unset_use(path->machine, USE_CALL, at, taint);
  return 0;
}

static PathStatus call_runtime(Path *path, uint8_t *frame, const Site *site, LaneMask lanes, RuntimeFunction *callee) {
  Machine *machine = path->machine;
  const IrInst *inst = site->inst;
  uint64_t args[MOST_ARGUMENTS];
  Call call = {.machine = machine, .at = path_step_at(path, site, lanes), .args = args};
  if (machine_is_halted(machine) || (path->warp && !machine_require_order(machine))) return PATH_HALTED;
  if (!path->warp) path_count(path); // for its clock
  Taint taint = machine->origins ? pass_taint(path, frame, site, &call.at) : 0;
  EACH_LANE (lane, lanes) {
    for (uint32_t i = 1; i < MIN(inst->src_count, MOST_ARGUMENTS); i++)
      args[i - 1] = place_read(frame, site->src[i], lane);
    call.lane = lane;
    call.result = 0;
    callee(&call);
    if (inst->dst_count) place_write(frame, site->dst[0], lane, call.result);
  }
  if (inst->dst_count) place_set_taint(frame, site->dst[0], taint);
  if (machine_is_halted(machine)) return PATH_HALTED;
  return !path->warp && machine->running ? PATH_READY : PATH_RETURNED;
}

uint32_t path_call_math(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  (void)lanes;
  const Place *last = &site->src[site->inst->src_count - 1];
  const uint64_t args[] = {place_read(frame, site->src[1], 0), place_read(frame, *last, 0)};
  Call call = {.machine = path->machine, .args = args};
  site->callee(&call);
  place_write(frame, site->dst[0], 0, call.result);
  place_set_taint(frame, site->dst[0], place_taint(frame, site->src[1]) | place_taint(frame, *last));
  return PATH_RETURNED;
}

uint32_t path_call_runtime(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  return call_runtime(path, frame, site, lanes, site->callee);
}

static bool suits_call(const Path *path, const IrFunction *function, const IrInst *call) {
  return function && function->kind == (path->warp ? FUNCTION_DEVICE : FUNCTION_HOST) &&
         function->params.count == call->src_count - 1 && function->results.count >= call->dst_count;
}

Callee path_find_callee(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  Machine *machine = path->machine;
  Pointer pointer = place_read(frame, site->src[0], (uint32_t)__builtin_ctz(lanes));
  EACH_LANE (lane, lanes)
    if (place_read(frame, site->src[0], lane) != pointer) lanes &= ~(1U << lane);
  const IrFunction *function = memory_function_at(machine, pointer);
  int32_t index = CALLEE_HALTED;
  if (suits_call(path, function, site->inst)) {
    index = kernel_function_index(path->code->request.kernel, function);
    if (index >= 0) return (Callee)lanes << 32 | (uint32_t)index;
    RuntimeFunction *callee = machine->options.find_runtime_function(path_side(path), function->symbol->link_name);
    bool called = callee && call_runtime(path, frame, site, lanes, callee) != PATH_HALTED;
    index = called ? CALLEE_CALLED : CALLEE_HALTED;
  }
  if (index == CALLEE_HALTED)
    machine_fault(machine, &(Fault){FAULT_BAD_FUNCTION, path_step_at(path, site, lanes), .pointer = pointer});
  return (Callee)lanes << 32 | (uint32_t)index;
}

// Warps run one after another here, so a GPU's clocks only have to move forwards at a plausible rate.
uint32_t path_read_clock(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  path_count(path);
  uint64_t ticks = path->machine->warp_instructions * CYCLES_PER_INSTRUCTION;
  if (site->inst->src[0].special == SPECIAL_GLOBALTIMER)
    ticks = ticks * 1000 / path->machine->options.device->clock_mhz;
  place_write(frame, site->dst[0], (uint32_t)__builtin_ctz(lanes), machine_read_clock(path->machine, ticks));
  return PATH_RETURNED;
}

static IrSpace space_of(const Allocation *allocation) {
  if (!allocation) return SPACE_GENERIC;
  switch (allocation->kind) {
  case MEMORY_SHARED: return SPACE_SHARED;
  case MEMORY_LOCAL: return SPACE_LOCAL;
  case MEMORY_CONSTANT: return SPACE_CONST;
  case MEMORY_PARAMETER: return SPACE_PARAM;
  default: return SPACE_GLOBAL;
  }
}

uint32_t path_space_test(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  EACH_LANE (lane, lanes) {
    const Allocation *allocation = allocation_seen_by(path->machine, path->warp, place_read(frame, site->src[0], lane));
    place_write(frame, site->dst[0], lane, space_of(allocation) == site->inst->space);
  }
  return PATH_RETURNED;
}

Allocation *call_range(Call *call, Pointer pointer, uint64_t size, AccessKind kind) {
  Machine *machine = call->machine;
  Allocation *allocation = allocation_seen_by(machine, call->at.warp, pointer);
  Fault fault = {.at = call->at, .access = kind, .pointer = pointer, .size = size, .allocation = allocation};
  fault.at.lanes = 1U << call->lane;
  if (access_is_faulty(&fault)) {
    machine_fault(machine, &fault);
    return NULL;
  }
  machine_charge(machine, call->at.span, size);
  uint32_t offset = (uint32_t)(pointer - allocation->start);
  if (!call->at.warp && size)
    notify_host_access(machine, &(Access){.inst = call->at.inst,
                                          .kind = kind,
                                          .size = (uint32_t)size,
                                          .lanes = 1,
                                          .allocation = allocation,
                                          .times = 1,
                                          .starts = &offset});
  return allocation;
}

bool call_read(Call *call, Pointer pointer, void *bytes, uint64_t size) {
  const Allocation *allocation = call_range(call, pointer, size, ACCESS_LOAD);
  if (allocation)
    memcpy(bytes, lane_bytes(allocation, call->at.warp, call->lane) + (pointer - allocation->start), size);
  return allocation;
}

bool call_write(Call *call, Pointer pointer, const void *bytes, uint64_t size) {
  const Allocation *allocation = call_range(call, pointer, size, ACCESS_STORE);
  if (!allocation) return false;
  uint8_t *unset = lane_unset(allocation, call->at.warp, call->lane);
  if (unset) memset(unset + (pointer - allocation->start), 0, size);
  memmove(lane_bytes(allocation, call->at.warp, call->lane) + (pointer - allocation->start), bytes, size);
  return true;
}

const char *call_string(Call *call, Pointer pointer, uint64_t most) {
  if (!most) return "";
  const Allocation *allocation = call_range(call, pointer, 1, ACCESS_LOAD);
  if (!allocation) return NULL;
  const char *start = (const char *)lane_bytes(allocation, call->at.warp, call->lane) + (pointer - allocation->start);
  uint64_t room = allocation->size - (pointer - allocation->start), length = strnlen(start, MIN(room, most));
  call_use(call, pointer, MIN(length + 1, MIN(room, most)));
  if (!call_range(call, pointer, MIN(length + 1, most), ACCESS_LOAD)) return NULL;
  if (length < most) return start;
  Text *copy = &call->machine->memory->string_copies[call->machine->memory->next_copy++ % STRING_COPIES];
  copy->arena = call->machine->arena;
  copy->length = 0;
  text_append(copy, start, length);
  return copy->chars;
}

void call_use(Call *call, Pointer pointer, uint64_t size) {
  Machine *machine = call->machine;
  const Allocation *allocation = allocation_seen_by(machine, call->at.warp, pointer);
  if (!machine->origins || !memory_holds(allocation, pointer, size)) return;
  const uint8_t *unset = lane_unset(allocation, call->at.warp, call->lane);
  uint32_t start = (uint32_t)(pointer - allocation->start);
  for (uint32_t offset = MAX(start, allocation->set_below); offset < start + size; offset++) {
    if (!unset[offset]) continue;
    // What the compiler packed for a printf came from a register, which already knows where it was read.
    bool packed = allocation->symbol && !allocation->symbol->source.type;
    Taint source = packed ? unset_stored(machine, unset[offset])
                          : unset_load(machine, call->at.span, unset[offset], allocation, offset, 1);
    unset_use(machine, USE_CALL, &call->at, source | 1U << call->lane);
    return;
  }
}
