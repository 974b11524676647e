// Paths: sets of lanes that run together, each with its own stack. The host is one path with one lane.
#pragma once
#include "machine/audience.h"

// Whether nothing more may happen: the program is over, or a fault has ended the running launch.
static inline bool machine_is_halted(const Machine *machine) {
  return machine->state != MACHINE_RUNNING || (machine->running && machine->running->error);
}

static inline IrSide path_side(const Path *path) { return path->warp ? SIDE_DEVICE : SIDE_HOST; }
static inline Frame *path_frame(const Path *path) { return (Frame *)path->top; }

// Gives the path a stack that suits the code.
void path_prepare(Path *path, const Code *code);
void path_release(Path *path);

// Sets a prepared path to start its code with these lanes.
static inline void path_start(Path *path, LaneMask lanes) {
  path->status = PATH_READY;
  path->lanes = lanes;
  path->top = path->stack;
  path->depth = path->polled_state = 0;
  *path_frame(path) = (Frame){.lanes = lanes};
}

// Adds the instructions that the path has run since it was last asked to the machine's totals.
static inline void path_count(Path *path) {
  *(path->warp ? &path->machine->warp_instructions : &path->machine->host_instructions) +=
      (uint32_t)(path->fuel_counted - path->fuel);
  path->fuel_counted = path->fuel;
}

// Goes on after `frame` has returned to a caller, or a call has found the stack short.
PathStatus path_unwind(Path *path, uint8_t *frame, PathStatus status);

enum { PATH_TURN = 1 << 18 }; // instructions

// Runs the path for one turn, which is the same length however the run is sliced. PATH_RETURNED means that it ended.
static inline PathStatus path_run(Path *path) {
  uint8_t *frame = path->top;
  path->fuel = path->fuel_counted = path->status == PATH_POLLING && !path->stop->polls ? 0 : PATH_TURN;
  PathStatus status = path->code->run(path, frame);
  if (status == PATH_DEEP || (status == PATH_RETURNED && frame != path->stack))
    status = path_unwind(path, frame, status);
  path_count(path);
  return path->status = status;
}

// Leaves the lanes that stopped in `path`, and makes `rest` ready to run those that were waiting further on.
void path_split(Path *path, Path *rest);
// Takes over the lanes of another path of the warp at the same barrier, unless their uniform values differ.
bool path_merge(Path *path, const Path *other);
// Whether the path has polled from this very state before, so that only another thread can get it out of its loop.
bool path_repeats(Path *path);

Step path_step_at(const Path *path, const Site *site, LaneMask lanes);
// Tells the observers, and ends the launch or the program where a GPU or Linux would.
void machine_fault(Machine *machine, const Fault *fault);
