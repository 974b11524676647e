// The runtime: the C library and the CUDA runtime that a program calls.
//
// A run goes: machine_create (with `runtime_find_function` and `runtime_on_stuck` in its options), runtime_create,
// one of the two runtime_start functions, machine_run until it is over, runtime_finish, and runtime_destroy.
#pragma once
#include "machine/machine.h"
#include "runtime/events.h"
#include "runtime/trial.h"

// How long device work takes, which drives the virtual clock. Where a hook is null, a rough estimate stands in.
typedef struct Durations {
  void *self;
  uint64_t (*launch_ns)(void *self, const Launch *launch); // asked once, after observers have seen the launch end
  uint64_t (*transfer_ns)(void *self, const Transfer *transfer);
} Durations;

typedef struct RuntimeOptions {
  Durations durations;
  uint32_t max_registers;           // nvcc's -maxrregcount, or 0
  const RuntimeObserver *observers; // copied
  uint32_t observer_count;
  Trial *trial; // null unless the run is one
} RuntimeOptions;

// Null for a name that the runtime does not supply on that side.
RuntimeFunction *runtime_find_function(IrSide side, const char *link_name);

void runtime_on_stuck(Machine *machine);

// Sets machine->runtime.
void runtime_create(Machine *machine, RuntimeOptions options);

// Starts the module's entry. argv[0] is the program's name.
void runtime_start_main(Machine *machine, uint32_t argc, const char *const *argv);

typedef struct LaunchArgument {
  bool is_buffer;    // the kernel gets a pointer to `size` bytes of device memory; otherwise the bytes themselves
  const void *bytes; // null leaves a buffer unset
  uint64_t size;
  const Allocation *buffer; // set by the runtime; its `bytes` hold the results once the run is over
} LaunchArgument;

typedef struct LaunchDescription {
  const IrFunction *kernel;
  Dim3 grid, block;
  uint32_t dynamic_shared_bytes;
  LaunchArgument *arguments; // one for each of kernel->kernel_params; a value has that parameter's size
} LaunchDescription;

// Starts a kernel with no host program. A launch that the GPU would refuse becomes a `launch` finding.
void runtime_start_launch(Machine *machine, LaunchDescription *description);

// Hands buffered output to the host. Call it after each slice of machine_run, so that output streams.
void runtime_flush(Machine *machine);
// Ends a run, however it stopped: writes output and open files, and reports errors never read, and leaks.
void runtime_finish(Machine *machine);
// Comes before machine_destroy, whether or not the run was finished.
void runtime_destroy(Machine *machine);
