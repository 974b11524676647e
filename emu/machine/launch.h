// A launch, and the blocks and warps that it runs, as the runtime and observers see them.
#pragma once
#include "base/json.h"
#include "machine/memory.h"

enum { WARP_SIZE = 32 };
typedef uint32_t LaneMask;
#define ALL_LANES UINT32_MAX

// Runs the body with `lane` set to each lane of the mask, lowest first.
#define EACH_LANE(lane, mask) \
  for (uint32_t lanes_left = (mask), lane; lanes_left && (lane = (uint32_t)__builtin_ctz(lanes_left), 1); \
       lanes_left &= lanes_left - 1)

// The lanes of the run of 1 << shift that holds `lane`.
static inline LaneMask run_around(uint32_t lane, uint32_t shift) {
  return (LaneMask)((1ULL << (1U << shift)) - 1) << (lane >> shift << shift);
}

typedef struct Dim3 {
  uint32_t x, y, z;
} Dim3;

static inline void json_dim3(Text *json, const char *key, Dim3 size) {
  json_array(json, key);
  json_integer(json, NULL, size.x);
  json_integer(json, NULL, size.y);
  json_integer(json, NULL, size.z);
  json_end_array(json);
}

static inline uint64_t dim3_volume(Dim3 size) { return (uint64_t)size.x * size.y * size.z; }

// The index that has this rank, with x counting fastest.
static inline Dim3 dim3_index(Dim3 size, uint64_t rank) {
  return (Dim3){(uint32_t)(rank % size.x), (uint32_t)(rank / size.x % size.y), (uint32_t)(rank / size.x / size.y)};
}

// A kernel with all that it can call, laid out for running.
typedef struct Kernel {
  const IrFunction *function;
  VEC(const IrFunction *) functions; // the kernel first
  // Observers keep their tables by these numbers: a site is an instruction, in order of function, block and place.
  VEC(const IrInst *) sites;
  VEC(const IrBlock *) blocks;
  uint32_t *parameter_offsets, parameter_bytes;
  uint32_t static_shared_bytes;
  struct KernelLayout *layout; // the machine's own
} Kernel;

// How often one of a kernel's basic blocks ran. Generated code keeps these itself, for OBSERVE_COUNTS.
typedef struct BlockCounts {
  uint64_t warps, threads;
  uint64_t divergent; // times that its branch split the lanes
} BlockCounts;

// Why a launch ended early. Each is a sticky error on a GPU, and has that error's number.
typedef enum LaunchError {
  LAUNCH_OK = 0,
  LAUNCH_ILLEGAL_ADDRESS = 700,
  LAUNCH_STUCK = 702, // as when a watchdog ends it
  LAUNCH_ASSERT = 710,
  LAUNCH_STACK_OVERFLOW = 714,
  LAUNCH_MISALIGNED = 716,
  LAUNCH_BAD_ATOMIC_SPACE = 717,
  LAUNCH_BAD_FUNCTION = 718,
  LAUNCH_TRAP = 719,
} LaunchError;

typedef struct Launch {
  Kernel *kernel;
  Dim3 grid, block;
  uint32_t dynamic_shared_bytes;
  const uint8_t *parameters;       // kernel->parameter_bytes of them
  const uint8_t *unset_parameters; // their definedness, or null if all are set
  uint32_t stream;
  Span span;
  bool is_child, is_tail; // made by a kernel; and in cudaStreamTailLaunch
  bool is_cooperative;

  // The machine fills in the rest.
  uint32_t index; // among the run's launches
  uint64_t warp_instructions, blocks_started;
  const BlockCounts *counts; // one for each of kernel->blocks, while observers are told of the launch's end
  LaunchError error;
} Launch;

typedef struct Block {
  const Launch *launch;
  Dim3 index;
  uint64_t rank;
  uint32_t slot;     // tells apart the blocks that are running at once; counts from 0
  uint32_t barriers; // how many the block has passed
  uint8_t *shared, *unset_shared;
  uint32_t shared_bytes;
  // The machine's own: shared variables that are known to be set whole, and 1 + `barriers` when one was found not to
  // be.
  const Allocation *whole_variables[2];
  uint32_t looked_at_barrier;
} Block;

static inline void block_forget_definedness(Block *block) {
  block->whole_variables[0] = block->whole_variables[1] = NULL;
  block->looked_at_barrier = 0;
}

typedef struct Warp {
  Block *block;
  uint32_t index; // in its block
  LaneMask live;  // lanes that exist and have not exited
  uint8_t *local, *unset_local;
  uint32_t local_bytes; // from one lane's local memory to the next's
} Warp;
