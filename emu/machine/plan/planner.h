// The state of planning one launch, and what the parts of the planner offer each other.
#pragma once
#include "machine/plan/plan.h"
#include "machine/plan/routine.h"
#include "machine/plan/shapes.h"

// base + the thread's part of `shape` + the sum of steps * (the block's index, counted from the zone's corner).
// That is the register's value up to a wrap at its width, in the threads that computed it.
typedef struct Known {
  const Shape *shape; // null where only generated code has the value
  int64_t base, steps[AXES];
} Known;

#define TAME ((int64_t)1 << 61) // 64-bit values within this have differences that fit

// Some threads enter one of the kernel's basic blocks, or make an access.
typedef struct Visit {
  const IrInst *inst;
  const Threads *threads;
  Allocation *allocation; // null for entering a block
  uint32_t site;
  uint32_t divergent; // the warps that the block's branch splits
  uint32_t barriers;  // that come before the access
  uint32_t fork;      // 1 + the index of its basic block's Fork, if that has one
  bool is_uncertain;  // `threads` are those that may come
  bool marks_set;     // an uncertain store sees to that itself
  Known offset;       // within the allocation
} Visit;

// A visit to a basic block that is uncertain, or that leads to one or branches on data.
typedef struct Fork {
  uint32_t visit;
  uint32_t instructions; // if it is uncertain
  uint32_t targets[2];   // the basic blocks that are uncertain; for others, the one past the last
  const Threads *taken;  // or null, for a branch on data
  uint32_t record;       // where in the workspace's private part that leaves its test
} Fork;

// A box of blocks that all do the same.
typedef struct Zone {
  uint32_t corner[AXES], size[AXES];
  uint64_t instructions, certain_instructions; // of each block: the most, and those not in uncertain basic blocks
  VEC(Visit) visits;
  VEC(Fork) forks;
  VEC(uint32_t) jobs; // as words
} Zone;

static inline uint64_t zone_blocks(const Zone *zone) { return (uint64_t)zone->size[0] * zone->size[1] * zone->size[2]; }

// An instruction that touches an allocation in global memory, anywhere in the launch.
typedef struct Contact {
  const IrInst *inst;
  Allocation *allocation;
  const uint8_t *bytes, *unset; // its own, when the plan was made
  Pointer start;
  uint32_t size, site;
  uint32_t end; // of the bytes that it touches
  bool needs_set;
} Contact;

static inline Contact contact_of(const Visit *visit) {
  Allocation *allocation = visit->allocation;
  return (Contact){
      visit->inst,       allocation,
      allocation->bytes, allocation->unset,
      allocation->start, allocation->size,
      visit->site,       .needs_set = visit->inst->op != OP_ST || (visit->is_uncertain && !visit->marks_set)};
}

// Values pass between threads through one of two places in the workspace, in turn.
enum { EXCHANGE_BYTES = 8 * MOST_THREADS, SHARED_AT = 2 * EXCHANGE_BYTES };

struct LaunchPlan {
  Arena arena;
  struct KernelPlans *kept;
  Machine *machine;
  Launch launch; // the one that it was made for
  VEC(Zone) zones;
  VEC(Contact) contacts, ghosts; // the second are of loads that the optimizer removed
  uint64_t instructions;
  uint32_t private_bytes, most_forks;
  bool has_atomics;
  struct Summary *summary; // tell.c
};

enum { PLANS_KEPT = 4 };

// What is kept for a kernel and a shape of block, from one launch to the next.
typedef struct KernelPlans {
  struct KernelPlans *next;
  Arena arena;
  const Kernel *kernel;
  Dim3 block;
  Shapes shapes;
  bool *steers; // by register: an address or a branch depends on it
  bool *feeds;  // by register: a value that is stored does
  uint32_t *first_sites;
  uint32_t shared_unit; // the smallest access to shared memory
  Table routines, variants, groupings, intervals, shared_states;
  Repertoire repertoire;
  const Code *code;
  uint32_t items;           // in all the variants, for each vector
  uint32_t generated;       // the variants that `code` has
  uint32_t generations;     // how many codes there have been
  uint32_t credit;          // what planning may cost beyond what it is seen to save
  uint32_t refusals, pause; // in a row, and the launches to let by before trying again
  LaunchPlan *plans[PLANS_KEPT];
} KernelPlans;

// A routine in the making.
typedef struct Draft {
  uint32_t serial;
  const Threads *threads;
  VEC(Item) items;
  VEC(Known) givens;
  VEC(IrReg) taken_over;
  uint32_t stream_count;
  struct DraftStream {
    IrOperand address;
    uint32_t version; // of that register
    Known at;         // in linear memory, or in the workspace's private part
  } streams[MOST_STREAMS];
} Draft;

typedef struct Register {
  Known known;
  const Threads *holds; // a known predicate
  const Threads *unset; // where it has not been assigned, or null
  uint32_t version;     // counts its assignments
  uint32_t drafted;     // the serial of the draft that has its present value
} Register;

// An access between two barriers; or with no size, a __syncwarp. It has no padding, since lists of them are told apart
// by their bytes.
typedef struct IntervalAccess {
  uint64_t threads, shape;
  uint32_t base;
  uint16_t size;
  uint8_t kind;
  bool is_uncertain;
} IntervalAccess;

static inline IntervalAccess interval_access(const Visit *visit, int64_t moved) {
  return (IntervalAccess){(uintptr_t)visit->threads,
                          (uintptr_t)visit->offset.shape,
                          (uint32_t)(visit->offset.base + moved),
                          (uint16_t)ir_access_size(visit->inst),
                          (uint8_t)ir_access_kind(visit->inst),
                          visit->is_uncertain};
}

typedef struct Planner {
  Arena scratch;
  Machine *machine;
  const Launch *launch;
  KernelPlans *kept;
  Shapes *shapes;
  LaunchPlan *plan;
  bool checks_removed; // OBSERVE_REMOVED
  uint64_t spent;
  uint64_t longest;            // the most instructions that a block has been seen to run
  const uint8_t *fresh_shared; // the `shared_state` that a block starts with

  // For the zone in hand.
  Zone *zone;
  const Threads **waiting;        // by basic block
  Register *registers, *arrivals; // the second is room for one basic block's phis
  uint32_t live;                  // threads that have not exited
  const Threads *active;
  uint32_t site;
  Draft draft;
  uint32_t entry; // the visit to the basic block in hand
  uint32_t exchanges, barriers, private_bytes;
  // Since the last barrier.
  VEC(IntervalAccess) shared_accesses;
  const uint8_t *shared_state; // for each unit of shared memory at that barrier, whether it was set
  uint32_t atomics;
  bool atomics_commute;
} Planner;

// What planning costs, in the time of a warp instruction: following an instruction; and for each warp, making a table
// or running an instruction on one; and claiming a range of bytes.
enum { COST_OF_STEP = 12, COST_OF_TABLE = 32, COST_OF_EVALUATING = 256, COST_OF_RANGE = 4 };

static inline void spend_on_tables(Planner *planner, uint32_t cost) {
  planner->spent += (uint64_t)cost * planner->shapes->warps;
}

static inline IrType register_type(const Planner *planner, IrReg reg) {
  return planner->launch->kernel->function->regs.items[reg].type;
}

static inline bool is_uncertain(const Planner *planner) {
  return planner->zone->visits.items[planner->entry].is_uncertain;
}

// Those that return a bool give false where the launch cannot be planned.

// ---- values.c: what is known of registers. To keep a value in the form above, these may narrow the zone.

Known known_operand(Planner *planner, IrOperand operand);
// Null where it is not known.
const Threads *known_predicate(Planner *planner, IrOperand operand);
Known known_constant(const Planner *planner, int64_t value);
bool is_same_in_all_blocks(const Planner *planner, const Known *value);
// The least value of the active threads in the zone's first block, and the distance to the greatest.
Extent known_extent(Planner *planner, const Known *value);
// Narrows the zone until no block's value is further than this below or above the first block's.
void keep_within(Planner *planner, const Known *value, uint64_t below, uint64_t above);
// Makes the sum equal to the value as this type, with no wrap. False if the first block's threads wrap already.
bool unwrap(Planner *planner, Known *value, IrType type);
// The value in `threads`, and `others` in the rest.
Known known_blend(Planner *planner, const Threads *threads, Known value, Known others, bool narrow);
// Finds the result of a pure instruction.
bool evaluate_known(Planner *planner, const IrInst *inst);
// A table of values, which it changes.
Known known_table(Planner *planner, int64_t *values, bool narrow);

// ---- survey.c

void survey_kernel(KernelPlans *kept, bool checks_removed);

// ---- walk.c: follows the zone's first block through the kernel.

bool walk_kernel(Planner *planner);
// Begins a new value of the register, of which nothing is known.
Register *assign(Planner *planner, IrReg reg);

// ---- accesses.c

bool plan_access(Planner *planner, const IrInst *inst);
bool plan_subscript(Planner *planner, const IrInst *inst);
bool plan_shuffle(Planner *planner, const IrInst *inst);

// Has the active threads leave a predicate in the workspace, and returns where.
uint32_t plan_record(Planner *planner, IrReg predicate);

// ---- intervals.c

// For shared memory, where it also sees that nothing is read while it is unset.
void shared_begin(Planner *planner);
bool shared_end_interval(Planner *planner);
// For a chunk of global memory, whose accesses are all aligned to `unit`.
bool interval_is_safe(Planner *planner, const IntervalAccess *accesses, uint32_t count, uint32_t unit, uint32_t bytes);

// ---- ranges.c. These give true if they see that two threads touch the same byte; ranges may overlap all the same.

typedef void RangeHook(void *self, uint32_t begin, uint32_t end);
bool each_range(Shapes *shapes, const Zone *zone, const Visit *visit, RangeHook *hook, void *self);
// From one range in the zone's first block.
bool each_range_from(const Zone *zone, const int64_t *steps, int64_t begin, int64_t length, RangeHook *hook,
                     void *self);

// ---- contacts.c

// Lists the contacts of all the zones, and proves that they cannot race.
bool contacts_keep_apart(Planner *planner);
// Whether the plan's allocations are still there, and all that it reads of them is set.
bool contacts_are_ready(Machine *machine, const LaunchPlan *plan);

// ---- drafts.c: gathers what generated code must do into routines.

void draft_compute(Planner *planner, const IrInst *inst);
// For the active threads.
void draft_edge(Planner *planner, const IrInst *branch, uint32_t side, bool joins);
// `at` is where `address` points.
void draft_access(Planner *planner, Item item, IrOperand address, Known at);
// Ends the draft if it is long enough. The end of a loop's turn is the place to.
void draft_may_end(Planner *planner);
void draft_end(Planner *planner);

// ---- jobs.c

void add_jobs(Planner *planner, const Routine *routine);
// The last visit is to an atomic, whose operand and mask, unless that is 0, are at these places in the workspace.
void add_atomic_job(Planner *planner, uint32_t operands, uint32_t mask);
void end_jobs(Planner *planner);

// ---- outcomes.c

// Each array has a mask for each warp: by Fork, from 1; and by basic block, and one more. The second starts as zeros.
typedef struct Outcomes {
  LaneMask *lanes, *waiting;
  BlockCounts *counts; // to add to, or null
} Outcomes;

// Returns the instructions that the uncertain basic blocks ran.
uint64_t follow_outcomes(const LaunchPlan *plan, const Zone *zone, const Workspace *workspace, Outcomes outcomes);

// ---- tell.c

// Of a block with forks, as soon as it has run.
void tell_of_block(const Machine *machine, const LaunchPlan *plan, const Zone *zone, uint64_t rank,
                   const uint32_t *within, const LaneMask *lanes);

bool observers_allow_plans(const Machine *machine, const Launch *launch);
bool observers_accept(const Machine *machine, const LaunchPlan *plan);

// ---- plan.c

bool is_worth_going_on(Planner *planner);
// Looks from the zone `first` on. Also gives the block's index from its zone's corner.
const Zone *zone_of_block(const LaunchPlan *plan, const Zone *first, Dim3 index, uint32_t *within);
