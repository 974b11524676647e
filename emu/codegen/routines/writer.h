// The code for planned launches (machine/plan/routine.h): one function, which runs a block's list of jobs.
//
// Each variant is a loop over groups of threads, and takes each quad of a group through all its items in registers.
#pragma once
#include "codegen/generator.h"
#include "machine/plan/routine.h"

enum {
  LOCAL_JOB = LOCAL_PATH,
  MOST_QUADS = WIDEST_GROUP / QUAD_LANES,
  // V8 puts arithmetic off until a store needs it, so a long chain would have all its loads spill. A store to nowhere
  // after so many prevents that.
  LOADS_BEFORE_PIN = 8,
  FEW_VALUES = 2, // that each quad can keep in registers while the others have their turn
};

// What one quad of a group has in its registers.
typedef struct Registers {
  Value *values;
  Pattern *patterns;
  Indexes present;
} Registers;

typedef struct Writer {
  Generator *g;
  const Repertoire *repertoire;
  uint32_t *slots; // by register: where in the workspace it is kept, once it is
  uint32_t threads, nowhere;

  // For the variant in hand.
  const Variant *variant;
  const Item **last_setters;                               // by register
  uint32_t pointers[MOST_STREAMS], advances[MOST_STREAMS]; // locals
  int32_t lowest[MOST_STREAMS];                            // the displacement that each pointer has in it
  uint32_t *givens;                                        // locals
  uint32_t thread;                                         // a local: the group's first, times four
  uint32_t *broadcasts; // by item: a local with what it has loaded for all the quads, or 0
  Registers quads[MOST_QUADS], *quad;
  bool *is_live; // by register, while looking for narrows
  uint32_t live;
  const Item *item;
  uint32_t first_lane, lanes, unpinned_loads;
} Writer;

// Where a quad's lanes lie: from `displacement` on, past the address in a local.
typedef struct Spot {
  uint32_t pointer;
  int64_t displacement, stride;
  uint32_t size;
} Spot;

static inline size_t given_at(const Routine *routine, uint32_t index) {
  return sizeof(Job) + routine->streams * sizeof(Stream) + index * sizeof(Given);
}

static inline void job_field(Generator *g, Opcode load_opcode, size_t offset) {
  get(g, LOCAL_JOB);
  memory(g, load_opcode, offset);
}

// ---- spots.c. The first two move the cursor's half, for 64-bit lanes.

// Narrow lanes are extended with zeros.
void push_from(const Writer *writer, Spot spot);
// Stores the vector on the stack.
void pop_to(const Writer *writer, Spot spot);
Spot in_stream(const Writer *writer, const Item *item);
// In an array with an element for each thread, whose address is on the stack.
Spot in_array(const Writer *writer, uint32_t displacement, uint32_t size);
Spot in_slot(const Writer *writer, IrReg reg);

// ---- items.c, for the quad in hand.

void emit_items(Writer *writer, const Item *first, const Item *end_item);
void forget_registers(Writer *writer);
