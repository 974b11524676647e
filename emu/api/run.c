#include "api/run.h"
#include "codegen/codegen.h"
#include <stdlib.h>

Run *run_create(Compilation *compilation, bool fast, uint32_t seed, double max_instructions, double max_memory) {
  Run *run = calloc(1, sizeof(Run));
  if (!run) out_of_memory();
  run->compilation = compilation;
  run->fast = fast;
  run->module = *compilation->module;
  run->module.diagnostics = &run->diagnostics;
  run->diagnostics = (Diagnostics){
      .arena = &run->arena, .errors = compilation->diagnostics.errors, .warnings = compilation->diagnostics.warnings};
  VEC_EACH (diagnostic, compilation->diagnostics.list) VEC_PUSH(&run->arena, run->diagnostics.list, *diagnostic);
  run->options = (MachineOptions){.device = compilation->device,
                                  .seed = seed,
                                  .max_instructions = (uint64_t)max_instructions,
                                  .max_memory = (uint64_t)max_memory,
                                  .generate = codegen_generate,
                                  .find_runtime_function = runtime_find_function,
                                  .on_stuck = runtime_on_stuck};
  return run;
}

void run_destroy(Run *run) {
  if (run->machine) runtime_destroy(run->machine), machine_destroy(run->machine);
  if (run->checks) checks_destroy(run->checks);
  arena_release(&run->arena);
  free(run);
}

void *run_allocate(Run *run, size_t size) { return arena_alloc(&run->arena, size); }

void run_follow_warp(Run *run, uint32_t launch, double block, uint32_t warp, double first_step, uint32_t step_count) {
  TraceRequest request = {launch, (uint64_t)block, warp, (uint64_t)first_step, step_count};
  run->trace = trace_create(&run->arena, &run->module, run->options.device, request);
}

void run_choose_planning(Run *run, uint32_t planning) { run->options.planning = planning; }

uint32_t run_planned(Run *run) { return run->machine ? run->machine->planned_launches : 0; }

void run_survey_grid(Run *run, uint32_t launch) { run->survey = survey_create(&run->arena, launch); }

void run_list_buffers(Run *run, uint32_t launch) { run->buffers = buffers_create(&run->arena, &run->machine, launch); }

void run_show_buffer(Run *run, uint32_t index, uint32_t moment) { buffers_show(run->buffers, index, moment); }

static Racer racer_of(const double *numbers) {
  return (Racer){(uint32_t)numbers[0], (uint64_t)numbers[1], (uint32_t)numbers[2], (uint32_t)numbers[3],
                 (uint32_t)numbers[4]};
}

void run_follow_race(Run *run, const double *racers, double offset) {
  Racer both[] = {racer_of(racers), racer_of(racers + 5)};
  run->race = race_replay_create(&run->arena, run->module.sources, both, (int64_t)offset);
}

void run_find_writer(Run *run, uint64_t address, uint32_t launches) {
  run->writer = writer_create(&run->arena, run->module.sources, address, launches);
}

void run_replay_clock(Run *run, const double *launch_ns, uint32_t count) {
  run->launch_ns = launch_ns;
  run->timed_launches = count;
}

void run_keep_timeline(Run *run) { run->timeline = timeline_create(&run->arena, run->module.sources); }

void run_make_trial(Run *run, uint32_t kernels, uint32_t clock, bool precise_floats, double max_output) {
  run->trial = NEW(&run->arena, Trial);
  *run->trial = (Trial){.kernels = kernels, .precise_floats = precise_floats, .max_output = (uint64_t)max_output};
  run->options.other_clock = clock;
  run->options.max_effort = run->options.max_instructions;
}

void run_add_word(Run *run, const char *word) { VEC_PUSH(&run->arena, run->words, word); }

void run_add_argument(Run *run, bool is_buffer, const void *bytes, double size) {
  VEC_PUSH(&run->arena, run->arguments,
           (LaunchArgument){.is_buffer = is_buffer, .bytes = bytes, .size = (uint64_t)size});
}

static uint64_t profiled_launch_ns(void *profile, const Launch *launch) {
  return (uint64_t)profile_launch_ns(profile, launch);
}

static uint64_t replayed_launch_ns(void *self, const Launch *launch) {
  const Run *run = self;
  return launch->index < run->timed_launches ? (uint64_t)run->launch_ns[launch->index] : run->options.device->launch_ns;
}

double run_launch_ns(Run *run, uint32_t launch) {
  return profile_launch_ns(run->profile, run->machine->launches.items[launch]);
}

// Who watches the machine and the runtime.
typedef struct Watchers {
  VEC(Observer) machine;
  VEC(RuntimeObserver) runtime;
  Durations durations;
} Watchers;

static void add_checks(Run *run, Watchers *watchers) {
  run->checks = checks_create(&run->arena, &run->module, !run->fast);
  VEC_PUSH(&run->arena, watchers->machine, checks_observer(run->checks));
  VEC_PUSH(&run->arena, watchers->runtime, checks_runtime_observer(run->checks));
}

static void add_profile(Run *run, Watchers *watchers) {
  Observer observers[PROFILE_OBSERVERS];
  run->profile =
      profile_create(&run->arena, run->module.sources, run->options.device, run->compilation->max_registers, observers);
  for (int i = 0; i < PROFILE_OBSERVERS; i++) VEC_PUSH(&run->arena, watchers->machine, observers[i]);
  watchers->durations = (Durations){.self = run->profile, .launch_ns = profiled_launch_ns};
}

static void add_debugger(Run *run, Watchers *watchers) {
  Observer observers[DEBUGGER_OBSERVERS];
  run->debugger = debugger_create(&run->arena, &run->module, &run->machine, observers);
  for (int i = 0; i < DEBUGGER_OBSERVERS; i++) VEC_PUSH(&run->arena, watchers->machine, observers[i]);
  VEC_PUSH(&run->arena, watchers->runtime, debugger_runtime_observer(run->debugger));
}

static Watchers choose_watchers(Run *run) {
  Watchers watchers = {0};
  if (run->timed_launches) watchers.durations = (Durations){.self = run, .launch_ns = replayed_launch_ns};
  if (run->timeline) VEC_PUSH(&run->arena, watchers.runtime, timeline_observer(run->timeline));
  if (run->writer) VEC_PUSH(&run->arena, watchers.runtime, writer_runtime_observer(run->writer));
  if (run->writer) VEC_PUSH(&run->arena, watchers.machine, writer_observer(run->writer));
  if (run->trace) VEC_PUSH(&run->arena, watchers.machine, trace_observer(run->trace));
  if (run->survey) VEC_PUSH(&run->arena, watchers.machine, survey_observer(run->survey));
  if (run->buffers) VEC_PUSH(&run->arena, watchers.machine, buffers_observer(run->buffers));
  if (run->race) VEC_PUSH(&run->arena, watchers.machine, race_replay_observer(run->race));
  if (run->is_debugged) add_debugger(run, &watchers);
  if (watchers.machine.count) return watchers;
  add_checks(run, &watchers);
  if (!run->fast) add_profile(run, &watchers);
  return watchers;
}

// Sets up the machine, its observers and the runtime. False if the program cannot run.
static bool prepare(Run *run) {
  if (run->diagnostics.errors) return false;
  Watchers watchers = choose_watchers(run);
  run->machine =
      machine_create(&run->arena, &run->module, run->options, watchers.machine.items, watchers.machine.count);
  if (run->diagnostics.errors) return false;
  if (run->checks) checks_attach(run->checks, run->machine);
  runtime_create(run->machine, (RuntimeOptions){.durations = watchers.durations,
                                                .max_registers = run->compilation->max_registers,
                                                .observers = watchers.runtime.items,
                                                .observer_count = watchers.runtime.count,
                                                .trial = run->trial});
  run->started = true;
  return true;
}

void run_start_main(Run *run) {
  if (prepare(run)) runtime_start_main(run->machine, run->words.count, run->words.items);
}

void run_start_kernel(Run *run, uint32_t kernel, const uint32_t *shape, uint32_t shared_bytes) {
  if (!prepare(run)) return;
  LaunchDescription *description = NEW(&run->arena, LaunchDescription);
  *description = (LaunchDescription){.kernel = compilation_kernel(run->compilation, kernel),
                                     .grid = {shape[0], shape[1], shape[2]},
                                     .block = {shape[3], shape[4], shape[5]},
                                     .dynamic_shared_bytes = shared_bytes,
                                     .arguments = run->arguments.items};
  runtime_start_launch(run->machine, description);
}

bool run_slice(Run *run, double instructions) {
  if (!run->started) return false;
  MachineState state = machine_run(run->machine, (uint64_t)instructions);
  if (state == MACHINE_ABANDONED) return false;
  if (run->trace && trace_is_complete(run->trace)) return false;
  if (run->survey && survey_is_complete(run->survey)) return false;
  if (state == MACHINE_RUNNING)
    runtime_flush(run->machine);
  else
    runtime_finish(run->machine);
  return state == MACHINE_RUNNING;
}

const void *run_buffer(Run *run, uint32_t argument) {
  const Allocation *buffer = run->arguments.items[argument].buffer;
  return buffer ? buffer->bytes : NULL;
}

const void *run_shown_buffer(Run *run, uint32_t request) { return buffers_shown(run->buffers, request); }
