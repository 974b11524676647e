// The machine that runs a program: one host thread and one GPU.
//
// It knows memory, warps and their schedule. What runs on it comes from a code generator, and the library calls from
// a runtime; both are handed in. A launch runs to its end before the host goes on.
#pragma once
#include "machine/call.h"
#include "machine/device.h"
#include "machine/links.h"

typedef struct CodeRequest CodeRequest;
typedef struct Code Code;

// Whether launches are planned (plan/plan.h). It changes only the speed; the last two are for testing that.
typedef enum Planning { PLAN_WHERE_IT_PAYS, PLAN_NEVER, PLAN_ALWAYS } Planning;

typedef struct MachineOptions {
  const Device *device;
  uint32_t seed;             // 0 runs blocks and warps in order; any other shuffles them
  uint64_t max_instructions; // host instructions and warp instructions together; 0 for no limit
  uint64_t max_memory;       // the program's own bytes; 0 for as many as fit
  uint64_t max_effort;       // see `machine_charge`; 0 for no limit
  uint32_t other_clock;      // see `machine_read_clock`
  Planning planning;
  Code *(*generate)(Machine *machine, const CodeRequest *request);
  RuntimeLookup *find_runtime_function;
  // Called when a launch can get no further, and again if the host then runs past `host_deadline`.
  void (*on_stuck)(Machine *machine);
} MachineOptions;

typedef enum MachineState {
  MACHINE_RUNNING,
  MACHINE_EXITED,    // with `exit_code`
  MACHINE_CRASHED,   // a fault or a deadlock ended the program; `exit_code` is as a shell would show it
  MACHINE_LIMITED,   // one of our limits ended it, and a diagnostic says which
  MACHINE_ABANDONED, // it was spread over several cores, and must be run again on one
} MachineState;

struct Machine {
  Arena *arena; // lasts for the run
  const IrModule *module;
  MachineOptions options;
  void *runtime; // the runtime's own state
  VEC(Observer) observers;
  VEC(Launch *) launches;
  // Launches from kernels that have yet to run: the running one's, in order, and its ancestors', with the next one
  // last.
  VEC(Launch *) children, waiting;
  Launch *running;
  uint32_t planned_launches;
  MachineState state;
  int exit_code;
  uint64_t host_instructions, warp_instructions;
  uint64_t host_deadline; // in its instructions; 0 for none
  uint64_t effort, clock_readings, clock_lead;
  uint64_t peak_bytes, largest_bytes; // of the program's memory, and of one allocation
  double generate_ms, kernel_ms;      // real time
  struct Memory *memory;
  struct Scheduler *scheduler;
  struct Path *host;
  struct Origins *origins; // null unless definedness is observed
  struct Audiences *audiences;
  VEC(Kernel *) kernels;
  VEC(const struct Site *) open_tallies;
  VEC(struct Window *) open_windows;

  struct Spread *spread;    // null on one core, and in a replica
  bool is_spread;           // other cores are running blocks of this launch
  bool moved_unset;         // since then, an unset value has been loaded or stored
  bool has_blurred_origins; // that happened in some launch, so unset values cannot be traced as one core would
  uint64_t float_atomics;   // lanes, in global memory
  struct AtomicLog *log;    // where those go while a launch is spread
};

// Lays out the static variables of a module that has passed `check_links`. `observers` must all be known here.
Machine *machine_create(Arena *arena, const IrModule *module, MachineOptions options, const Observer *observers,
                        uint32_t observer_count);
void machine_destroy(Machine *machine);

// Sets the host thread to call `function` with these arguments, when it next runs.
void machine_start(Machine *machine, const IrFunction *function, const uint64_t *args);
// Runs for about this many instructions, or to the end. How a run is cut into slices changes nothing in it.
// With no host thread started, it exits once the launch that was asked for is over.
MachineState machine_run(Machine *machine, uint64_t instructions);
void machine_stop(Machine *machine, MachineState state, int exit_code);
__attribute__((format(printf, 3, 4))) void machine_stop_at_limit(Machine *machine, Span where, const char *format, ...);

// Counts work that is not made of the program's instructions, as so many bytes moved. It bounds a loop of library
// calls.
void machine_charge(Machine *machine, Span where, uint64_t bytes);
// What a program reads from a clock that stands at `ticks`. An odd `other_clock` runs far ahead, in uneven steps, and
// an even one far behind, so that whatever is worked out from the time comes out differently.
uint64_t machine_read_clock(Machine *machine, uint64_t ticks);

// The place to blame for an instruction of the host's: its own or, inside one of our headers, the user's call.
Span machine_host_span(const Machine *machine, const IrInst *inst);

Kernel *machine_kernel(Machine *machine, const IrFunction *function);
// Copies the request, which must be within the device's limits, and runs it before the host's next instruction.
// A launch from a kernel runs once that kernel, and all launched before it, have ended.
Launch *machine_launch(Machine *machine, const Launch *request);
// Ends the running launch early.
void machine_fail_launch(Machine *machine, LaunchError error);
// With so many more instructions. Only one core, warp by warp, can stop just where the limit falls.
bool machine_would_reach_limit(const Machine *machine, uint64_t more);
// For whatever depends on the order of the running launch's blocks. Its kernel stays on one core from now on.
// False, with the run abandoned, if the launch is spread already.
bool machine_require_order(Machine *machine);
