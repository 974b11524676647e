// Loads, stores and atomics.
//
// Where it can, generated code checks an access and moves the data itself: that is the quick way. Anything else, and
// any access that fails a check, goes to the machine's path_access, which knows all the cases.
#pragma once
#include "codegen/generator.h"

typedef struct Plan {
  Pattern of; // the address
  AccessKind kind;
  uint32_t elements, element_size, size;
  uint32_t run_length;
  uint32_t lowest, span;      // how far below its first lane a run reaches, and how many bytes it spans
  bool is_short;              // 32 bits of the address count
  const Allocation *variable; // the variable that the address comes from; or
  Window *window;             // the indexes that are safe, for a subscript; or
  uint32_t region;            // a local with the place of the pointer's Region
  bool is_linear;             // `offsets` are addresses in linear memory already
  uint32_t displacement;      // from those
  Subscript subscript;
  bool is_gather;              // the subscript's index varies
  uint32_t offsets[MOST_RUNS]; // locals: for each base, where its lowest byte lies in the allocation or the window
  AccessTally *tally;          // where the access is observed
} Plan;

static inline bool is_consecutive(const Plan *plan) {
  return plan->elements == 1 && plan->size >= 4 && plan->of.stride == plan->size;
}

static inline void leave_if(Generator *g, Label slow) {
  seldom(g);
  branch(g, BR_IF, slow);
}

static inline void leave_unless_all_lanes(Generator *g, Label slow) {
  get(g, LOCAL_MASK);
  i32(g, ALL_LANES);
  op(g, I32_NE);
  leave_if(g, slow);
}

static inline Opcode narrow_load(uint32_t size, bool is_signed) {
  return size == 4 ? I32_LOAD : size == 8 ? I64_LOAD : I32_LOAD8_S + 2 * (size - 1) + !is_signed;
}
static inline Opcode narrow_store(uint32_t size) {
  return size == 4 ? I32_STORE : size == 8 ? I64_STORE : I32_STORE8 + (size - 1);
}

// helper.c
void describe_access(const Generator *g, const Plan *plan, Site *site);
void emit_helper_access(Generator *g, const Plan *plan);

// bounds.c
void push_run_address(Generator *g, uint32_t run, IrType type, int64_t displacement);
void push_run_base(Generator *g, IrReg index, uint32_t run);
// Where in the table the Region of the pointer on the stack lies.
uint32_t region_in_local(Generator *g);
// Leaves unless every run is inside one allocation and aligned. Fills in `offsets`.
void check_runs(Generator *g, Plan *plan, Label slow);
// Where the run's lowest byte lies: in linear memory, its definedness likewise, and in its allocation.
void push_linear(Generator *g, const Plan *plan, uint32_t run, bool of_unset);
void push_allocation_offset(Generator *g, const Plan *plan, uint32_t run);
void push_set_below(Generator *g, const Plan *plan);

// moves.c
void finish_strip_for_store(Generator *g, const Plan *plan);
void leave_if_nan(Generator *g, const Plan *plan, Label slow);
// The current load or store, of scalars, so many bytes past the linear address in a local.
void move_scalars_at(Generator *g, uint32_t pointer, uint32_t displacement);
void move_data(Generator *g, const Plan *plan);
// Consecutive elements are read by the strip straight from memory: or from their slot, if the helper fetched them.
void point_strip_at(Generator *g, const Plan *plan, bool memory_itself);
// Makes the loaded lanes of the vector on the stack into the register's, and stores them in its slot.
void finish_loaded_quad(Generator *g, const Plan *plan, IrReg reg);

// observed.c
void emit_observation(Generator *g, const Plan *plan, Label slow);

// scattered.c: the quick way for a subscript whose index varies.
bool can_scatter(const Generator *g, const Plan *plan);
void emit_scattered(Generator *g, const Plan *plan, Label slow);
