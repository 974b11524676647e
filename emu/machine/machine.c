#include "base/host.h"
#include "machine/kernel.h"
#include "machine/names.h"
#include "machine/path.h"
#include "machine/plan/plan.h"
#include "machine/scheduler.h"
#include "machine/spread/spread.h"
#include "machine/unset.h"
#include <inttypes.h>
#include <string.h>

Machine *machine_create(Arena *arena, const IrModule *module, MachineOptions options, const Observer *observers,
                        uint32_t observer_count) {
  Machine *machine = NEW(arena, Machine);
  *machine = (Machine){.arena = arena, .module = module, .options = options};
  for (uint32_t i = 0; i < observer_count; i++) VEC_PUSH(arena, machine->observers, observers[i]);
  audiences_create(machine);
  if (audience_of_run(machine)->events & OBSERVE_UNSET) origins_create(machine);
  memory_create(machine);
  scheduler_create(machine);
  statics_create(machine);
  return machine;
}

void machine_destroy(Machine *machine) {
  spread_destroy(machine);
  if (machine->host) path_release(machine->host);
  VEC_EACH (kernel, machine->kernels) plans_release(*kernel);
  scheduler_destroy(machine);
  memory_destroy(machine);
}

void machine_start(Machine *machine, const IrFunction *function, const uint64_t *args) {
  if (machine->state != MACHINE_RUNNING) return;
  const Audience *audience = audience_of_host(machine);
  const Code *code = kernel_code(machine, machine_kernel(machine, function), (Dim3){1, 1, 1}, audience->events);
  if (!code) return;
  Path *host = machine->host = NEW(machine->arena, Path);
  *host = (Path){.machine = machine, .audience = audience};
  path_prepare(host, code);
  path_start(host, 1);
  for (size_t i = 0; i < function->params.count; i++)
    memcpy(host->stack + sizeof(Frame) + i * frame_argument_size(SIDE_HOST), &args[i], sizeof *args);
}

void machine_stop(Machine *machine, MachineState state, int exit_code) {
  if (machine->state != MACHINE_RUNNING) return;
  machine->state = state;
  machine->exit_code = exit_code;
}

void machine_stop_at_limit(Machine *machine, Span where, const char *format, ...) {
  if (machine->state != MACHINE_RUNNING) return;
  diagnose_limit(machine->module->diagnostics, where, "%s", FORMATTED(machine->arena, format));
  machine_stop(machine, MACHINE_LIMITED, 0);
}

void machine_charge(Machine *machine, Span where, uint64_t bytes) {
  enum { BYTES_PER_INSTRUCTION = 32 };
  machine->effort += 1 + bytes / BYTES_PER_INSTRUCTION;
  if (machine->options.max_effort && machine->effort > machine->options.max_effort)
    machine_stop_at_limit(machine, where,
                          "the program's launches, copies and library calls passed the limit, which is worth %" PRIu64
                          " instructions; look for a loop that never ends",
                          machine->options.max_effort);
}

uint64_t machine_read_clock(Machine *machine, uint64_t ticks) {
  enum { FAST = 1009, SLOW = 251 };
  uint32_t clock = machine->options.other_clock;
  machine->clock_readings++;
  if (clock % 2 == 0) return clock ? ticks / SLOW : ticks;
  uint64_t hash = (machine->clock_readings + ((uint64_t)clock << 20)) * 0x9e3779b97f4a7c15;
  machine->clock_lead += (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 >> 27; // up to two minutes, in nanoseconds
  return ticks * FAST + machine->clock_lead;
}

Launch *machine_launch(Machine *machine, const Launch *request) {
  Launch *launch = arena_copy(machine->arena, request, sizeof *request);
  uint32_t size = request->kernel->parameter_bytes;
  launch->parameters = arena_copy(machine->arena, request->parameters, size);
  bool any_unset = false;
  for (uint32_t i = 0; request->unset_parameters && i < size; i++) any_unset |= request->unset_parameters[i] != 0;
  launch->unset_parameters = any_unset ? arena_copy(machine->arena, request->unset_parameters, size) : NULL;
  if (launch->is_child) {
    VEC_PUSH(machine->arena, machine->children, launch);
    return launch;
  }
  launch->index = machine->launches.count;
  VEC_PUSH(machine->arena, machine->launches, launch);
  if (!machine->running) machine->running = launch;
  return launch;
}

void machine_fail_launch(Machine *machine, LaunchError error) {
  if (machine->running && !machine->running->error) machine->running->error = error;
}

bool machine_require_order(Machine *machine) {
  if (machine->running) machine->running->kernel->layout->needs_order = true;
  if (machine->is_spread) machine->state = MACHINE_ABANDONED;
  return !machine->is_spread;
}

static uint64_t instructions_run(const Machine *machine) {
  return machine->host_instructions + machine->warp_instructions;
}

bool machine_would_reach_limit(const Machine *machine, uint64_t more) {
  uint64_t limit = machine->options.max_instructions;
  return limit && more >= limit - MIN(instructions_run(machine), limit);
}

static void run_launch(Machine *machine, uint64_t instructions) {
  double start = host_milliseconds() - machine->generate_ms;
  scheduler_run(machine, machine->warp_instructions + instructions);
  machine->kernel_ms += host_milliseconds() - machine->generate_ms - start;
}

static void stop_for_instructions(Machine *machine) {
  const Launch *launch = machine->running;
  const Path *host = machine->host;
  Span where = launch ? launch->span : host && host->stop ? path_step_at(host, host->stop, 1).span : (Span){0};
  machine_stop_at_limit(machine, where,
                        "the program was still running %s after the limit of %" PRIu64
                        " instructions; is there an endless loop?",
                        launch ? "this launch" : "here", machine->options.max_instructions);
  if (launch) run_launch(machine, 0);
}

MachineState machine_run(Machine *machine, uint64_t instructions) {
  uint64_t limit = machine->options.max_instructions ? machine->options.max_instructions : UINT64_MAX / 2;
  uint64_t until = MIN(instructions_run(machine) + MIN(instructions, limit), limit);
  while (machine->state == MACHINE_RUNNING && instructions_run(machine) < until) {
    if (machine->running)
      run_launch(machine, until - instructions_run(machine));
    else if (machine->host_deadline && machine->host_instructions > machine->host_deadline)
      machine->options.on_stuck(machine);
    else if (!machine->host || path_run(machine->host) == PATH_RETURNED)
      machine_stop(machine, MACHINE_EXITED, 0);
  }
  if (machine->state == MACHINE_RUNNING && instructions_run(machine) >= limit) stop_for_instructions(machine);
  return machine->state;
}

Span machine_host_span(const Machine *machine, const IrInst *inst) {
  Site site = {.inst = inst, .is_users = source_is_users(machine->module->sources, inst->span)};
  return path_step_at(machine->host, &site, 1).span;
}
