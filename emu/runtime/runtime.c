#include "runtime/cuda/gpu.h"
#include "runtime/libc/libc.h"

void runtime_create(Machine *machine, RuntimeOptions options) {
  Arena *arena = machine->arena;
  Runtime *runtime = machine->runtime = NEW(arena, Runtime);
  options.observers = arena_copy(arena, options.observers, options.observer_count * sizeof(RuntimeObserver));
  *runtime = (Runtime){
      .machine = machine, .arena = arena, .options = options, .strings.arena = arena, .findings.arena = arena};
  runtime->libc = NEW(arena, Libc);
  runtime->libc->environment.arena = arena;
  files_begin(runtime);
  random_seed(runtime->libc, 1);
  gpu_begin(runtime);
}

Pointer give_bytes(Runtime *runtime, const void *bytes, uint64_t size) {
  Allocation *allocation = memory_allocate(runtime->machine, MEMORY_HOST_STATIC, size, (Span){0});
  if (!allocation) return 0;
  memcpy(memory_write(allocation, allocation->start, allocation->size), bytes, allocation->size);
  return allocation->start;
}

Pointer give_string(Runtime *runtime, const char *text) {
  TableEntry *entry = table_entry(&runtime->strings, text, strlen(text));
  if (!entry->value) {
    Pointer pointer = give_bytes(runtime, text, entry->length + 1);
    entry->value = arena_copy(runtime->arena, &pointer, sizeof pointer);
  }
  return *(Pointer *)entry->value;
}

void runtime_start_main(Machine *machine, uint32_t argc, const char *const *argv) {
  Runtime *runtime = machine->runtime;
  Pointer *words = NEW_ARRAY(runtime->arena, Pointer, argc + 1);
  for (uint32_t i = 0; i < argc; i++) words[i] = give_bytes(runtime, argv[i], strlen(argv[i]) + 1);
  uint64_t args[] = {argc, give_bytes(runtime, words, (argc + 1) * sizeof(Pointer))};
  if (machine->state == MACHINE_RUNNING) machine_start(machine, machine->module->entry, args);
}

void runtime_flush(Machine *machine) { output_flush(machine->runtime); }

void runtime_finish(Machine *machine) {
  Runtime *runtime = machine->runtime;
  gpu_end(runtime);
  files_end(runtime);
}

void runtime_destroy(Machine *machine) {
  Runtime *runtime = machine->runtime;
  if (!runtime) return;
  files_release(runtime);
  arena_release(&runtime->scratch);
}
