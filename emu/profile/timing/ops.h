// A kernel as the hardware would run it.
//
// ptxas does not translate PTX one for one. It makes parameters, constants and address scaling part of other
// instructions, expands a division into many, turns a short `if` into predicated instructions, and joins neighbouring
// shared loads. This gives each instruction its likely cost after all that.
#pragma once
#include "machine/device.h"
#include "machine/launch.h"

// UNIT(id, name in the report): the parts of a GPU that a kernel can keep busy.
// clang-format off
#define GPU_UNITS(UNIT) \
  UNIT(ISSUE, "issue") UNIT(FP32, "fp32") UNIT(FP64, "fp64") UNIT(INTEGER, "integer") UNIT(SPECIAL, "special") \
  UNIT(L1, "l1") UNIT(L2, "l2") UNIT(DRAM, "dram") UNIT(ATOMICS, "atomics")

// STALL(id, name in the report): what a warp can be doing.
#define STALLS(STALL) \
  STALL(ISSUING, "issuing") STALL(NOT_SELECTED, "notSelected") STALL(DEPENDENCY, "dependency") \
  STALL(GLOBAL_MEMORY, "globalMemory") STALL(SHARED_MEMORY, "sharedMemory") STALL(BARRIER, "barrier") \
  STALL(MATH_THROTTLE, "mathThrottle") STALL(MEMORY_THROTTLE, "memoryThrottle")

#define UNIT(id, name) UNIT_##id,
typedef enum GpuUnit { GPU_UNITS(UNIT) UNIT_COUNT } GpuUnit;
#undef UNIT
#define STALL(id, name) STALL_##id,
typedef enum Stall { STALLS(STALL) STALL_COUNT } Stall;
#undef STALL
// clang-format on

typedef enum OpRole {
  ROLE_FREE, // only passes values on
  ROLE_COMPUTE,
  ROLE_MEMORY,
  ROLE_BRANCH,
  ROLE_FENCE,
  ROLE_BARRIER,
} OpRole;

enum { OP_SOURCES = 3 };

typedef struct MachineOp {
  const IrInst *inst;
  uint32_t site;
  OpRole role;
  GpuUnit unit;
  uint32_t slots;                // machine instructions that it becomes
  uint32_t dst, src[OP_SOURCES]; // values; 0 is always ready
  uint32_t joined_size;          // the bytes of a shared load that takes in its neighbours, else 0
  bool has_one_address;          // of an atomic: a compiler can tell that all lanes give the same
  double busy, latency;          // cycles that it holds the unit, and until its result is ready
} MachineOp;

typedef struct MachineBlock {
  const MachineOp *begin, *end;
  uint32_t slots; // with those of a predicated block that follows, which is then left empty
  uint32_t own_slots;
  const IrLoop *unrolled; // its loop, if that is straight code, which a compiler would unroll
} MachineBlock;

// What a warp is waiting for, and the instruction that is to blame.
typedef struct Cause {
  Stall stall;
  uint32_t site;
} Cause;

typedef struct MachineCode {
  const Kernel *kernel;
  MachineBlock *blocks;      // one for each of the kernel's
  const MachineOp **of_site; // null for an instruction that needs none
  VEC(Cause) causes;         // by value
  Table called_blocks;       // from an IrBlock of a called function to its MachineBlock
} MachineCode;

MachineCode *machine_code_create(Arena *arena, const Device *device, const Kernel *kernel);
const MachineBlock *machine_block_of(const MachineCode *code, const IrBlock *block);

// Arithmetic units belong to a scheduler; the others serve the whole SM.
static inline bool unit_is_per_scheduler(GpuUnit unit) { return unit <= UNIT_SPECIAL && unit != UNIT_FP64; }
