// Trials: runs that are graded, and the variations on them that show where a result comes from.
//
// A program hands arrays to its judge, who is outside it. What changes when the kernels are skipped came from device
// code, and what changes under another clock (MachineOptions.other_clock) is a timing.
#pragma once
#include "base/text.h"
#include "machine/machine.h"

// In the order of TRIAL_KERNELS in emu/js/trial.ts.
typedef enum TrialKernels {
  KERNELS_RUN,
  KERNELS_SKIPPED,
  KERNELS_SKIPPED_ON_ZEROS, // and fresh memory from CUDA holds zeros
  KERNELS_WIPE,             // a launch only overwrites all device and managed memory
} TrialKernels;

typedef struct TrialArray {
  const char *name, *type;
  uint32_t width, size, launches;
  Pointer address;
  bool on_device;
  const uint8_t *bytes;
} TrialArray;

// A stretch of standard output, and the file whose code printed it.
typedef struct Printed {
  const SourceFile *file;
  uint64_t bytes;
} Printed;

typedef struct Trial {
  TrialKernels kernels;
  bool precise_floats; // every float is printed with its point and trailing zeros, as by %#g
  uint64_t max_output; // all that it prints, writes and hands over; 0 for no limit

  // The runtime fills in the rest.
  uint64_t output_bytes, time_calls;
  VEC(TrialArray) arrays;
  VEC(Printed) printed;
} Trial;

// Each of these does nothing in a run that is no trial.

// False past the limit, which ends the run.
bool trial_count_output(Machine *machine, Span where, uint64_t size);
void trial_note_printing(Machine *machine, Span where, uint64_t size);
bool trial_prints_points(const Machine *machine);
void trial_note_allocation(Machine *machine, Allocation *allocation);
// Does what stands in for a launch. False if the kernel is to run.
bool trial_replaces_launch(Machine *machine, Span where);

// A TrialReport (emu/js/trial.ts).
void trial_write(const Trial *trial, const Machine *machine, Text *json);
