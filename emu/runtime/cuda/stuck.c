// A kernel that can get no further by itself: is it a deadlock, or does it wait for what the program does next?
//
// A launch cannot be put aside and taken up again. So the host goes on until it waits, with no more device work run.
// If by then it has changed memory that kernels see, or queued work that would run beside the kernel, a GPU may well
// finish: the program is refused. If not, the deadlock stands.
#include "runtime/cuda/gpu.h"

enum { HOST_PATIENCE = 1 << 26 }; // instructions, for a host that spins too

static uint64_t digest_shared_memory(const Machine *machine) {
  uint64_t digest = 0;
  for (uint32_t name = 0; name < memory_name_count(machine); name++) {
    const Allocation *memory = memory_named_by(machine, POINTER_TO(name));
    if (!memory || !memory->bytes || (memory->kind != MEMORY_PINNED && memory->kind != MEMORY_MANAGED)) continue;
    for (uint32_t i = 0; i < memory->size; i++) digest = (digest + memory->bytes[i]) * 0x100000001b3;
  }
  return digest;
}

// What was found after the deadlock, such as a race on the flag, is dropped with it.
static void refuse_deadlock(Diagnostics *diagnostics, const char *message) {
  for (uint32_t i = 0; i < diagnostics->list.count; i++) {
    Diagnostic *finding = diagnostics->list.items[i];
    if (finding->kind != DIAG_DEADLOCK) continue;
    finding->kind = DIAG_UNSUPPORTED;
    finding->message = message;
    finding->fix = "Each launch runs to its end here before the program goes on, and CUDA does not promise to overlap "
                   "them either. Queue first the work that is waited for, or order the two with an event.";
    while (diagnostics->list.count > i + 1)
      --*(VEC_POP(diagnostics->list)->severity == SEVERITY_ERROR ? &diagnostics->errors : &diagnostics->warnings);
  }
}

void judge_stuck_launch(Runtime *runtime) {
  Machine *machine = runtime->machine;
  Stuck *stuck = &runtime->gpu->stuck;
  if (!stuck->work.sequence) return;
  stuck->work.sequence = 0;
  if (stuck->has_company)
    refuse_deadlock(machine->module->diagnostics,
                    "a kernel that waits for later work in another stream is not supported");
  else if (stuck->digest != digest_shared_memory(machine))
    refuse_deadlock(machine->module->diagnostics, "a kernel that waits for later host code is not supported");
  // Even a program that has ended by itself ends as one that had to be killed.
  machine->state = MACHINE_CRASHED, machine->exit_code = 128 + SIGNAL_KILL;
}

void runtime_on_stuck(Machine *machine) {
  Runtime *runtime = machine->runtime;
  if (!machine->running) return judge_stuck_launch(runtime);
  runtime->gpu->stuck =
      (Stuck){runtime_current_work(machine, machine->running->stream), digest_shared_memory(machine), false};
  machine->host_deadline = machine->host_instructions + HOST_PATIENCE;
  if (!machine->host) judge_stuck_launch(runtime);
}

void note_work_beside_stuck_launch(Runtime *runtime, const Timeline *stream) {
  Stuck *stuck = &runtime->gpu->stuck;
  stuck->has_company |= !runtime_precedes(runtime->machine, stuck->work, stream->index);
}
