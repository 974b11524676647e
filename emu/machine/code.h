// The contract between the machine and generated code.
//
// A warp is one or more paths, and each path has a stack of frames in linear memory. Generated code keeps a value
// that differs between lanes in its frame, and the others in WebAssembly locals, which it saves there when it stops.
// So a stopped path is only bytes: copying it splits a warp, and blending two joins it again.
#pragma once
#include "machine/machine.h"

// Why generated code came back.
typedef enum PathStatus {
  PATH_RETURNED, // from the frame that it was given
  PATH_READY,    // its turn is over, and it can go on
  PATH_DEEP,     // the next call needs a larger stack, or to start again from the bottom of the engine's
  PATH_POLLING,  // it is going round a loop that waits for another thread to change memory
  PATH_AT_BARRIER,
  PATH_AT_WARP_SYNC, // for lanes that are elsewhere
  PATH_HALTED,       // the launch or the program is over
} PathStatus;

// A register's definedness. The low half has the lanes that are unset. The high half is a Bloom filter of the places
// that they came from, so that one `or` carries both through an instruction.
typedef uint64_t Taint;
#define TAINT_SOURCES ((Taint)ALL_LANES << WARP_SIZE)

// threadIdx for each lane of a warp.
typedef struct LaneIds {
  uint32_t axis[3][WARP_SIZE];
} LaneIds;

typedef struct Frame {
  uint32_t resume;    // 0 at the function's start, or 1 + the index of a stop
  uint32_t function;  // among the code's
  LaneMask lanes;     // those that were running
  uint32_t to_caller; // bytes back to the caller's frame
} Frame;

// A call's arguments, and later its results, follow the callee's Frame: each is its lanes' values, then its Taint.
static inline uint32_t frame_argument_size(IrSide side) { return side == SIDE_HOST ? 16 : 8 * WARP_SIZE + 16; }

typedef struct Path {
  // Generated code uses these.
  int32_t fuel;             // instructions left in this turn
  LaneMask lanes;           // all that the path owns, running or waiting further on
  uint8_t *top;             // the innermost frame of a stopped path
  uint8_t *deepest;         // a frame that would start past this stops with PATH_DEEP
  const struct Site *stop;  // where it stopped
  const IrInst *users_call; // the latest call from the user's code into one of our headers
  Warp *warp;               // null on the host
  const LaneIds *ids;

  // The machine's own.
  PathStatus status;
  Machine *machine;
  const Code *code;
  const struct Audience *audience;
  uint8_t *stack;
  uint32_t stack_size;
  uint32_t depth; // calls in progress that have local variables
  int32_t fuel_counted;
  uint32_t polled_state; // a hash of its loop's variables at the last poll
} Path;

// Where a helper finds a value in the frame: lane L's is `width` bytes at `at + (L >> shift) * width`.
typedef struct Place {
  uint32_t at, taint_at;
  uint8_t shift;
  uint8_t width; // 4 or 8; 0 for a predicate, which is one LaneMask
} Place;

// How lanes' addresses follow from little: base + stride * (place in the run) + scale * index.
typedef struct AddressForm {
  Place base; // includes the instruction's offset
  uint32_t run_shift;
  int64_t stride, scale;
  Place index; // if `scale` is not 0. Where it is given by runs, it has `index_stride`, and `base` and `stride` include
               // it
  int32_t index_stride;
  bool signed_index;
} AddressForm;

enum { MOST_RUNS = 8, TALLY_PLACES = 32 };

// See tally.h.
typedef struct AccessTally {
  // Generated code uses these.
  uint32_t key; // the offset of the allocation's Region, 1 for a shared variable, or 0 while closed
  uint32_t is_watched;
  uint32_t gaps[MOST_RUNS];      // from the first run's start to each one's
  uint64_t counts[TALLY_PLACES]; // by the first run's start, in elements

  const Allocation *allocation;
  uint32_t first_start;
  VEC(const Observer *) of_shapes, of_each;
} AccessTally;

// The indexes at which a subscript is safe, so that generated code checks an index with one comparison.
// The machine opens it when it first sees the access in a launch.
typedef struct Window {
  uint32_t first, count; // none while it is closed
  uint32_t below;        // all from 0 up to this one are safe
  uint32_t bytes, unset; // the addresses that index 0 would have; for shared memory, within the block's
  uint32_t offset;       // likewise within the allocation
  uint32_t set_below;

  const Allocation *allocation; // that it is open on
  const Allocation *root;       // the array, or the parameter that points into it
  uint32_t pointer_at;
  int64_t displacement; // from there to the lowest byte that index 0 touches
  uint32_t span, scale;
  int32_t reach; // how far the index moves within a run
  bool signed_index, is_listed;
} Window;

// Which lane each lane reads, for a shuffle whose other operands are the same in all of them.
typedef struct ShufflePattern {
  bool is_known;
  int operand, control;
  LaneMask inside;
  uint8_t from[WARP_SIZE];
} ShufflePattern;

// One access of a counted host loop, over many turns (codegen/loops/express.c).
typedef struct Sweep {
  Pointer first, second, last; // its address in those turns, without the instruction's offset; or a subscript's index
  uint32_t bytes, step;        // filled in by the machine: the same in linear memory
} Sweep;

typedef struct SweepList {
  uint32_t at, count; // in the frame
  uint32_t copies;    // of all of them, for turns of an outer loop that are to run side by side
  const IrInst *const *accesses;
} SweepList;

typedef enum SavedKind { SAVED_SCALAR, SAVED_MASK, SAVED_LANES_32, SAVED_LANES_64 } SavedKind;

typedef struct Saved {
  SavedKind kind;
  uint32_t at;
} Saved;

// An instruction at which generated code calls a helper or stops.
typedef struct Site {
  const IrInst *inst;
  uint32_t index;   // among the kernel's sites
  Place *src, *dst; // an access has `address` for its src[0], and a barrier's immediates have no place
  AddressForm address;
  AccessKind access;
  AccessTally *tally;
  Window *window;
  struct Listeners *listeners;
  // For path_gather: the index, and whether the access is a plain load of words, or adds one same integer in all lanes.
  Place subscript;
  bool gathers_words, counts_up;
  uint32_t size;  // bytes that each lane touches
  uint32_t event; // for path_event, with its value in src[0]
  bool is_users;  // it is in the user's code, not in one of our headers
  ShufflePattern *shuffle;
  RuntimeFunction *callee;
  // Of a load: it is only copied or cut up, so it is unset only if all its bytes are. Of a call: it only computes.
  bool moves_bits;
  bool is_whole_barrier; // it plainly waits for the whole block
  bool polls;            // of a loop: it stops at the end of each turn
  bool only_waits;       // of a loop: nothing but its variables and others' writes can end it
  VEC(Saved) saved;      // at a barrier, all that the frame holds; in a loop that only waits, its variables
} Site;

// Events that someone listens to, beside the Observed bits.
typedef enum Event {
  EVENT_STEP = 1 << 8,
  EVENT_BRANCH = 1 << 9,
  EVENT_ACCESS = 1 << 10,
  EVENT_SYNC = 1 << 11,
  EVENT_STATEMENT = 1 << 12,
  EVENT_ASSIGN = 1 << 13,
  EVENT_INSTRUCTION = 1 << 14,
  EVENT_CALL = 1 << 15,
  EVENT_TALLY = 1 << 17,           // accesses, by observers that all have `interest_in`
  EVENT_UNSET_PARAMETER = 1 << 16, // some byte of the launch's parameters is unset, which is rare
} Event;

// What a path spends on the block. Even a loop of nothing has to use up its turn.
static inline uint32_t block_instructions(const IrBlock *block) {
  uint32_t instructions = 0;
  IR_EACH_INST (inst, block) instructions += ir_is_counted(inst);
  return MAX(instructions, ir_is_header(block) && block->loop->latch == block);
}

struct CodeRequest {
  const Kernel *kernel; // the host's functions are laid out as one too
  IrSide side;
  Dim3 block;
  uint32_t events;                     // Event and Observed bits
  bool is_hot;                         // it is about to run for long enough to be worth optimizing first
  const struct Repertoire *repertoire; // for planned launches: the code is to run their jobs, and not warps
};

struct Code {
  CodeRequest request;
  PathStatus (*run)(Path *path, uint8_t *frame); // starts or resumes one frame
  uint32_t first_frame, largest_frame;           // bytes; the second is 0 where nothing is called
  const void *module;                            // its bytes, kept for planned code, which other cores can run as it is
  uint32_t module_size;
};

// Sets `run` to this core's instance of the module.
void code_link(Code *code);

// What generated code needs to check an access, by the name in its pointer.
typedef struct Region {
  Pointer start;
  uint8_t *bytes, *unset;
  uint32_t limit[2][2]; // by IrSide, for loads and stores: the size, or 0 where the quick way is closed.
  // Where definedness is observed, a device load's is only as far as the bytes are known to be set.
} Region;

typedef struct Regions {
  Region *table;
  uint32_t mask; // a name past it lands on another's entry, whose `start` then gives it away
} Regions;

const Regions *memory_regions(const Machine *machine);

// What generated code reads of the running launch. It stays at one address for the whole run.
typedef struct LaunchRegisters {
  Dim3 grid;
  uint32_t dynamic_shared_bytes;
  // Of the block whose turn it is.
  Dim3 block_index;
  uint8_t *shared, *unset_shared;
} LaunchRegisters;

LaunchRegisters *launch_registers(const Machine *machine);

// A variable of the kernel's: a shared one, a parameter or a static one.
const Allocation *kernel_variable(const Machine *machine, const Kernel *kernel, const IrSymbol *symbol);
// Its place in the kernel's `functions`, or -1.
int32_t kernel_function_index(const Kernel *kernel, const IrFunction *function);
// Whether it has atomics or volatile loads with which its threads may wait for one another.
bool kernel_watches_memory(const Kernel *kernel);
BlockCounts *kernel_counts(const Kernel *kernel);
// The taint of a variable that has not been assigned yet.
Taint unset_variable(Machine *machine, const IrInst *inst);

// The helpers that generated code calls. Those that return a status return PATH_RETURNED to go on.
typedef uint32_t Helper(Path *path, uint8_t *frame, const Site *site, LaneMask lanes);
Helper path_access, path_gather, path_call_math, path_check_subscript, path_warp_operation, path_call_runtime,
    path_read_clock, path_space_test, path_event, path_trap, path_bad_division;
// Passes on an access that a tally has counted, given where its first run starts.
uint32_t path_observe(Path *path, uint8_t *frame, const Site *site, uint32_t first_start);
// Whether all the accesses are safe, and load only what is set. If so, what they store counts as set from now on.
bool path_check_sweeps(Path *path, uint8_t *frame, const SweepList *list, uint32_t turns);
// The function that the first lane points at: its index among the kernel's, below the lanes that point at it too.
// One of the runtime's is called there and then.
typedef uint64_t Callee;
enum { CALLEE_CALLED = -1, CALLEE_HALTED = -2 };
Callee path_find_callee(Path *path, uint8_t *frame, const Site *site, LaneMask lanes);
// Names the local variables of the kernel's function with this index, and returns the first name; or 0, having stopped
// the machine.
uint32_t path_enter(Path *path, uint32_t index, LaneMask lanes);
void path_leave(Path *path, uint32_t index);
void path_use_unset(Path *path, const Site *site, LaneMask lanes, Taint taint);
