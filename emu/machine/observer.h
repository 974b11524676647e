// How checks, counters and the debugger watch a run.
//
// An observer fills in the hooks that it wants, owns its results and never changes the machine. Events are per warp,
// and code is generated for an event only when someone listens.
#pragma once
#include "machine/launch.h"

// One instruction's lanes touching one allocation, all within bounds. Sent before the access happens.
typedef struct Access {
  const Warp *warp;
  const IrInst *inst;
  uint32_t site;
  AccessKind kind;
  uint32_t size; // bytes per lane
  LaneMask lanes;
  const Allocation *allocation;
  bool partial;   // the request's lanes go to several allocations, each in an event of its own
  bool continues; // more lanes of the request in the event before, which went to another allocation
  uint64_t times; // 1; or for INTEREST_SHAPE, how many like it there were, and then it has no warp or operands
  // The lanes come in runs of 1 << run_shift, each with a start and all with one stride. A gather has runs of one.
  uint32_t run_shift;
  int32_t stride;
  const uint32_t *starts;
  const struct Operands *operands;
} Access;

// Where in the allocation this lane's bytes begin.
static inline uint32_t access_offset(const Access *access, uint32_t lane) {
  return access->starts[lane >> access->run_shift] +
         (uint32_t)access->stride * (lane & ((1U << access->run_shift) - 1));
}

// The bits that a lane gives as src[index]: from 1 on, what a store or an atomic brings.
uint64_t access_source(const Access *access, uint32_t index, uint32_t lane);

// Lanes at one instruction. On the host there is no warp, and the mask is 1.
typedef struct Step {
  const Warp *warp;
  const IrInst *inst;
  LaneMask lanes;
  Span span; // the instruction's own or, inside one of our headers, that of the user's call
} Step;

typedef enum FaultKind {
  FAULT_NO_ALLOCATION, // null, or a number that was never a pointer
  FAULT_OUT_OF_BOUNDS,
  FAULT_SUBSCRIPT, // an index, in `pointer`, leaves its row or field; the access still happens
  FAULT_FREED,
  FAULT_WRONG_SIDE,
  FAULT_READ_ONLY,
  FAULT_MISALIGNED,
  FAULT_ATOMIC_SPACE,    // an atomic on local memory
  FAULT_BAD_FUNCTION,    // a call through a pointer to no function of this side and signature
  FAULT_TRAP,            // a trap instruction
  FAULT_DIVISION,        // an integer division that x86-64 faults on, in host code
  FAULT_OUTSIDE_MASK,    // lanes call a warp operation with a mask that leaves them out
  FAULT_MASK_MISMATCH,   // lanes that a mask names make another call, or give another mask
  FAULT_BARRIER_MISMATCH // threads of a block wait at different barriers
} FaultKind;

// Something that a GPU would get wrong or stop at. The machine has already decided how the run goes on.
typedef struct Fault {
  FaultKind kind;
  Step at;    // the lanes at fault
  Step other; // mismatches: the other party
  // The first lane's access, or its mask in `pointer`.
  AccessKind access;
  Pointer pointer;
  uint64_t size;
  const Allocation *allocation;
} Fault;

// Whether it ends the launch or the program.
bool fault_is_fatal(const Fault *fault);

// What one register holds in each of an event's lanes. On the host there is only lane 0.
typedef struct LaneValues {
  uint64_t bits[WARP_SIZE];
  LaneMask unset; // with OBSERVE_UNSET
} LaneValues;

// Where unset values came from: memory or a variable that was never set, or a lane that took no part in a shuffle.
// Copies keep it, so one origin is one cause.
typedef struct UnsetOrigin {
  uint32_t index;             // below UNSET_ORIGINS, for observers' tables
  const IrVariable *variable; // null for the heap
  const IrInst *shuffle;
  Allocation allocation; // as it was made; all zero for a register
  Span span;             // the allocation, the declaration or the shuffle
  Span first_read;
} UnsetOrigin;

typedef enum UseKind { USE_BRANCH, USE_ADDRESS, USE_ATOMIC, USE_CALL } UseKind;

// An unset value has come to matter.
typedef struct UnsetUse {
  UseKind kind;
  Step at;
  const UnsetOrigin *origin;
  // The load that brought the value in, or nowhere for a register; and the first place that it read unset.
  Span read_at;
  const Allocation *read_from;
  uint32_t read_offset, read_size;
} UnsetUse;

// What an observer needs of an instruction's accesses to one allocation, for the rest of the launch.
typedef enum Interest {
  INTEREST_NONE,
  INTEREST_SHAPE, // only how the lanes lie, and their start modulo 32 elements
  INTEREST_RANGE, // in a planned launch: only which bytes
  INTEREST_EACH,
} Interest;

// What generated code does for an observer, beside calling its hooks.
typedef enum Observed {
  OBSERVE_COUNTS = 1 << 0,  // Launch.counts
  OBSERVE_UNSET = 1 << 1,   // the definedness of memory and registers, in the whole run
  OBSERVE_REMOVED = 1 << 2, // faults that a GPU would not meet: of loads that the optimizer removed, and of subscripts
  OBSERVE_HOST = 1 << 3,    // host code sends its steps, markers, calls and all its accesses too
  OBSERVE_GHOSTS = 1 << 4,  // the loads that the optimizer removed send accesses, to all who hear the same blocks
} Observed;

typedef struct Observer {
  void *self;
  uint32_t observed; // Observed bits
  const struct Cloning *cloning;
  // Where given, only the blocks that it accepts send this observer their events, and the rest run at full speed.
  bool (*wants_block)(void *self, const Launch *launch, uint64_t rank);

  // Where given, the machine may spare `on_access` what it does not need, which makes the run much faster.
  Interest (*interest_in)(void *self, const Access *access);

  // Where given, a launch may be planned (plan/plan.h), unless this asks for each access. The observer then hears
  // nothing while blocks run. Before the launch's end it is told of shapes or ranges, or else of the steps and
  // accesses, with no operands, of the blocks that `next_block` finds: the first from `rank` on.
  Interest (*interest_in_plan)(void *self, const Access *access);
  void (*on_range)(void *self, const Access *access, uint32_t begin, uint32_t end);
  bool (*next_block)(void *self, uint64_t *rank);

  void (*on_launch_begin)(void *self, const Launch *launch);
  void (*on_launch_end)(void *self, const Launch *launch);
  void (*on_block_begin)(void *self, const Block *block);
  void (*on_block_end)(void *self, const Block *block);
  void (*on_barrier)(void *self, const Block *block); // a barrier lets the block's threads go on

  void (*on_step)(void *self, const Step *step);                   // lanes enter a basic block; `inst` is its first
  void (*on_branch)(void *self, const Step *step, LaneMask taken); // those that go to target[0] of a two-way branch
  void (*on_access)(void *self, const Access *access);             // all but reads of kernel parameters
  // Lanes reach a fence, or pass a __syncwarp together; and where `on_step` is listened to, they reach a barrier.
  void (*on_sync)(void *self, const Step *step);
  // Host code, or a library call of its, touches memory that is watched (memory_watch). The access has no warp.
  void (*on_host_access)(void *self, const Access *access);

  void (*on_statement)(void *self, const Step *step);
  void (*on_assign)(void *self, const Step *step, const LaneValues *values);
  // A counted instruction has run, giving `result` if it has one. Those that end a block are sent before they run.
  void (*on_instruction)(void *self, const Step *step, const LaneValues *result);
  // Where `on_statement` is listened to: each lane of a shuffle has read the lane that `sources` gives for it.
  void (*on_shuffle)(void *self, const Step *step, const uint8_t *sources);
  // Lanes enter or leave a function that was not inlined. `locals` has an allocation for each of its `locals`.
  void (*on_enter)(void *self, const Step *step, const IrFunction *function, Allocation *const *locals);
  void (*on_leave)(void *self, const Step *step, const IrFunction *function);

  // These reach every observer, whichever blocks it wants.
  void (*on_fault)(void *self, const Fault *fault);
  void (*on_unset)(void *self, const UnsetUse *use);
  void (*on_deadlock)(void *self, const Step *stuck, uint32_t count); // every path that waits or spins
  void (*on_allocate)(void *self, const Allocation *allocation);      // by memory_allocate
  void (*on_free)(void *self, const Allocation *allocation);          // before its bytes go
} Observer;

// Where a lane's copy of an allocation lies, and its definedness. Shared and local memory need the warp.
uint8_t *lane_bytes(const Allocation *allocation, const Warp *warp, uint32_t lane);
uint8_t *lane_unset(const Allocation *allocation, const Warp *warp, uint32_t lane);
