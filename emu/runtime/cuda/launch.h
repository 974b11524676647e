// What the files that deal with kernels and their launches share.
#pragma once
#include "runtime/cuda/gpu.h"

typedef struct KernelState {
  Kernel *kernel;
  const char *name;
  uint32_t registers; // an estimate
  uint32_t most_dynamic_shared;
  int32_t carveout;
  uint8_t *parameters, *unset_parameters; // of the launch that is being made
} KernelState;

typedef struct Request {
  KernelState *state;
  Dim3 grid, block;
  uint64_t dynamic_shared;
  bool is_cooperative;
} Request;

// ---- kernels.c

KernelState *kernel_state(Runtime *runtime, const IrFunction *function);
cudaError_t find_kernel(Call *call, Pointer pointer, KernelState **state);
// How many such blocks an SM holds at once.
uint32_t resident_blocks(const Device *device, const KernelState *state, uint64_t threads, uint32_t registers,
                         uint64_t dynamic_shared);

// ---- launch_checks.c

cudaError_t check_request(Call *call, const Request *request);

// ---- launch.c

// The call's first three arguments are the kernel, the grid and the block.
cudaError_t read_request(Call *call, Request request, KernelState **state, Launch *launch);
// The call's arguments are those of cudaLaunchKernel.
cudaError_t read_launch(Call *call, bool is_cooperative, Launch *launch);
void start_launch(Runtime *runtime, const Launch *request);
