#include "runtime/trial.h"
#include "base/json.h"
#include "runtime/findings.h"
#include <inttypes.h>

// What the record of an array counts for, so that empty ones cannot pile up.
enum { ARRAY_RECORD_BYTES = 256 };

static Trial *trial_of(const Machine *machine) { return ((const Runtime *)machine->runtime)->options.trial; }

bool trial_count_output(Machine *machine, Span where, uint64_t size) {
  Trial *trial = trial_of(machine);
  if (!trial || (trial->output_bytes += size) <= trial->max_output || !trial->max_output) return true;
  machine_stop_at_limit(machine, where,
                        "the program's output passed the limit of %.1f MiB; look for a loop that prints",
                        (double)trial->max_output / (1 << 20));
  return false;
}

void trial_note_printing(Machine *machine, Span where, uint64_t size) {
  Trial *trial = trial_of(machine);
  if (!trial) return;
  const SourceFile *file = source_file_at(machine->module->sources, where.begin);
  if (trial->printed.count == 0 || trial->printed.items[trial->printed.count - 1].file != file)
    VEC_PUSH(machine->arena, trial->printed, (Printed){file, 0});
  trial->printed.items[trial->printed.count - 1].bytes += size;
}

bool trial_prints_points(const Machine *machine) { return trial_of(machine) && trial_of(machine)->precise_floats; }

static void fill(Allocation *allocation, uint8_t byte) {
  memset(memory_write(allocation, allocation->start, allocation->size), byte, allocation->size);
}

void trial_note_allocation(Machine *machine, Allocation *allocation) {
  const Trial *trial = trial_of(machine);
  if (trial && trial->kernels == KERNELS_SKIPPED_ON_ZEROS) fill(allocation, 0);
}

static void wipe(Machine *machine, Span where) {
  for (uint32_t name = 0; name < memory_name_count(machine); name++) {
    Allocation *allocation = memory_named_by(machine, POINTER_TO(name));
    if (!allocation || !allocation->bytes || allocation->read_only || allocation->kind < MEMORY_MANAGED ||
        allocation->kind > MEMORY_DEVICE_STATIC)
      continue;
    fill(allocation, FRESH_BYTE);
    machine_charge(machine, where, allocation->size);
  }
  machine_charge(machine, where, memory_name_count(machine));
}

bool trial_replaces_launch(Machine *machine, Span where) {
  const Trial *trial = trial_of(machine);
  if (trial && trial->kernels == KERNELS_WIPE) wipe(machine, where);
  return trial && trial->kernels != KERNELS_RUN;
}

// (name, type, pointer, bytes, width). The memory may be the host's or the device's. Returns whether there is a judge.
uint64_t wg_hand_over(Call *call) {
  Machine *machine = call->machine;
  Trial *trial = trial_of(machine);
  if (!trial) return false;
  TrialArray array = {.address = call->args[2], .width = (uint32_t)call->args[4], .launches = machine->launches.count};
  const char **texts[] = {&array.name, &array.type};
  uint64_t size = call->args[3];
  for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
    const char *text = call_string(call, call->args[i], ARRAY_RECORD_BYTES / 2);
    if (!text) return true;
    *texts[i] = arena_string(machine->arena, text, strlen(text));
  }
  const Allocation *memory = memory_named_by(machine, array.address);
  array.on_device = memory && !memory_reachable_from(memory, SIDE_HOST);
  bool is_held = array.on_device && memory->bytes && memory_holds(memory, array.address, size);
  if (size && !is_held && !call_range(call, array.address, size, ACCESS_LOAD)) return true;
  if (!trial_count_output(machine, call->at.span, size + ARRAY_RECORD_BYTES)) return true;
  if (size && memory && memory->bytes) {
    call_use(call, array.address, size);
    array.size = (uint32_t)size;
    array.bytes = arena_copy(machine->arena, memory->bytes + offset_in(memory, array.address), array.size);
  }
  VEC_PUSH(machine->arena, trial->arrays, array);
  return true;
}

static void write_array(const TrialArray *array, Text *json) {
  json_object(json, NULL);
  json_string(json, "name", array->name);
  json_string(json, "type", array->type);
  json_integer(json, "width", array->width);
  json_string(json, "address", arena_format(json->arena, "%" PRIu64, array->address));
  json_bool(json, "onDevice", array->on_device);
  json_integer(json, "launches", array->launches);
  json_integer(json, "at", (int64_t)(uintptr_t)array->bytes);
  json_integer(json, "size", array->size);
  json_end_object(json);
}

void trial_write(const Trial *trial, const Machine *machine, Text *json) {
  json_object(json, NULL);
  json_bool(json, "readClock", machine->clock_readings > 0);
  json_integer(json, "effort", (int64_t)machine->effort);
  json_integer(json, "outputBytes", (int64_t)trial->output_bytes);
  json_integer(json, "peakBytes", (int64_t)machine->peak_bytes);
  json_integer(json, "largestBytes", (int64_t)machine->largest_bytes);
  json_array(json, "arrays");
  VEC_EACH (array, trial->arrays) write_array(array, json);
  json_end_array(json);
  json_array(json, "printed");
  VEC_EACH (printed, trial->printed) {
    json_object(json, NULL);
    json_string(json, "file", printed->file ? printed->file->name : NULL);
    json_integer(json, "bytes", (int64_t)printed->bytes);
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}
