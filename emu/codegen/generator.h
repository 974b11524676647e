// The state of generating one function, and what the parts of the generator offer each other.
//
// A value with a base (see lanes.h) is one WebAssembly local for each run, computed as soon as its instruction comes.
// A varying value is eight quads of lanes. Instructions on those gather in a strip, which is then written out one
// quad at a time, so that intermediate results stay in registers; what outlives the strip goes to a slot in the frame.
#pragma once
#include "codegen/uses.h"
#include "codegen/wasm.h"
#include "machine/quads.h"
#include <stddef.h>

// V8 does all of a block's loads before any arithmetic that no store needs yet, so results stay in locals only where
// few loads feed them. Otherwise the loads would spill.
enum { MOST_HELD_LOADS = 2 };

// Every function has these locals, the first two as its parameters.
enum {
  LOCAL_PATH,
  LOCAL_FRAME,
  LOCAL_MASK,
  LOCAL_FUEL,
  LOCAL_RESUME,
  LOCAL_STATUS,
  LOCAL_CALLEE_FRAME,
  LOCAL_NAMES,
  FIXED_LOCALS
};

// The core's functions that generated code imports: HELPER(name, signature).
#define HELPERS(HELPER) \
  HELPER(path_access, SITE) \
  HELPER(path_gather, SITE) \
  HELPER(path_observe, SITE) \
  HELPER(path_check_sweeps, SITE) \
  HELPER(path_check_subscript, SITE) \
  HELPER(path_warp_operation, SITE) \
  HELPER(path_call_runtime, SITE) \
  HELPER(path_call_math, SITE) \
  HELPER(path_read_clock, SITE) \
  HELPER(path_space_test, SITE) \
  HELPER(path_event, SITE) \
  HELPER(path_trap, SITE) \
  HELPER(path_bad_division, SITE) \
  HELPER(path_find_callee, FIND_CALLEE) \
  HELPER(path_enter, ENTER) \
  HELPER(path_leave, LEAVE) \
  HELPER(path_use_unset, USE_UNSET) \
  HELPER(plan_run_atomic, GENERATED) \
  HELPER(ir_evaluate, EVALUATE) \
  HELPER(fuse_floats, VECTORS) \
  HELPER(fuse_doubles, VECTORS)

typedef enum Import {
#define HELPER(name, signature) IMPORT_##name,
  HELPERS(HELPER)
#undef HELPER
      IMPORT_COUNT // the generated functions follow
} Import;

// Locals are reused within a pool: one for each WasmType, and these.
typedef enum Pool { POOL_MASK = WASM_TYPES, POOL_WAITING, POOL_TAINT, POOLS } Pool;
// So are parts of the frame: a slot holds 32 lanes, and a cell a scalar for each run and a taint.
typedef enum Room { ROOM_CELL, ROOM_SLOT_32, ROOM_SLOT_64, ROOMS } Room;

typedef VEC(uint32_t) Indexes;

typedef struct Local {
  Pool pool;
  bool in_use;
  uint32_t home; // where in the frame it is saved, once it has been
} Local;

typedef struct FramePart {
  Room room;
  bool in_use;
  uint32_t at;
} FramePart;

typedef struct Value {
  uint32_t *bases; // a local for each run, or a predicate's
  uint32_t slot;   // 1 + an index into `parts`, or 0
  uint32_t taint;  // a local, or 0
  bool in_strip;   // and so in `vectors`, for the quad that is being written
  uint32_t vectors[2];
  uint32_t *held;     // locals that stand in for its slot, two for each quad
  uint32_t lane_zero; // a vector local that also holds a scalar float, as only vectors have a fused multiply-add; or 0
  uint32_t *sources;  // a load in the strip: a local with each run's address in linear memory
} Value;

// What an instruction's emitter is producing just now.
typedef struct Cursor {
  bool vector;
  uint32_t run;
  uint32_t quad, half; // 64-bit lanes take two vectors for a quad
  uint32_t result;     // which of its results
  const Place *places; // going lane by lane: where the sources are
  uint32_t lane;       // and the local that says which
  bool probing;        // only finding out whether WebAssembly can do it
  bool impossible;     // the answer
} Cursor;

typedef uint32_t Label; // the depth of nesting at which its block was opened

typedef struct Hint {
  uint32_t offset; // of a branch that is seldom taken
} Hint;

// A place at which a stopped function can go on.
typedef struct Landing {
  Label label;
  uint32_t resume; // the number that stands for it in a Frame
  Indexes locals;  // saved and restored
} Landing;

typedef struct Generator {
  Arena *arena; // for this module only; sites go in the machine's
  Machine *machine;
  const CodeRequest *request;
  bool on_device, has_fma;
  const IrFunction *function;
  uint32_t index, first_site, first_block; // among the kernel's
  Lanes lanes;
  Uses uses;

  Wasm code;
  VEC(Hint) hints;
  uint32_t depth;
  const IrInst *inst;
  uint32_t position;
  Cursor at;

  // storage.c
  Value *values;
  VEC(Local) locals;
  VEC(FramePart) parts;
  Indexes free_locals[POOLS], free_parts[ROOMS];
  Indexes scratch_locals, scratch_parts;
  Indexes *expiring; // registers, by the position of their last use
  uint32_t expired_to;
  uint32_t frame_size;

  VEC(const IrInst *) strip;
  Table windows; // by instruction

  // flow.c
  Label *block_labels, *loop_labels, exit_label;
  uint32_t *first_landings; // by block
  uint32_t *waiting;        // by block: a local with the lanes that wait for it
  Indexes *joins;           // by block: the later blocks whose phis and waiting lanes need their storage from here on
  VEC(Landing) landings;
  uint32_t next_landing;
} Generator;

// ---- Shorthands for writing code.

static inline void op(Generator *g, Opcode opcode) { wasm_op(&g->code, opcode); }
static inline void get(Generator *g, uint32_t local) { wasm_indexed(&g->code, LOCAL_GET, local); }
static inline void set(Generator *g, uint32_t local) { wasm_indexed(&g->code, LOCAL_SET, local); }
static inline void tee(Generator *g, uint32_t local) { wasm_indexed(&g->code, LOCAL_TEE, local); }
static inline void i32(Generator *g, uint64_t bits) { wasm_const(&g->code, I32, bits); }
static inline void i64(Generator *g, uint64_t bits) { wasm_const(&g->code, I64, bits); }
static inline void address(Generator *g, const void *pointer) { i32(g, (uintptr_t)pointer); }
static inline void memory(Generator *g, Opcode opcode, size_t offset) {
  wasm_memory(&g->code, opcode, (uint32_t)offset);
}
static inline void call(Generator *g, Import function) { wasm_indexed(&g->code, CALL, function); }

// Adds the i32 on the stack to a local.
static inline void add_to(Generator *g, uint32_t local) {
  get(g, local);
  op(g, I32_ADD);
  set(g, local);
}

static inline void path_field(Generator *g, size_t offset) {
  get(g, LOCAL_PATH);
  memory(g, I32_LOAD, offset);
}

// A 32-bit field, or a pointer, that stays at one address for the whole run.
static inline void push_field(Generator *g, const void *field) {
  i32(g, 0);
  memory(g, I32_LOAD, (uintptr_t)field);
}

static inline void push_lanes(Generator *g) { g->on_device ? get(g, LOCAL_MASK) : i32(g, 1); }

// Opens a block, a loop or an `if`, with no result.
static inline Label begin(Generator *g, Opcode opcode) {
  op(g, opcode);
  wasm_byte(&g->code, 0x40);
  return ++g->depth;
}

static inline void end(Generator *g) {
  op(g, END);
  g->depth--;
}

static inline void branch(Generator *g, Opcode opcode, Label label) {
  wasm_indexed(&g->code, opcode, g->depth - label);
}

// Takes one from a local, and goes round the loop again unless that makes it 0.
static inline void count_down(Generator *g, uint32_t local, Label again) {
  i32(g, UINT32_MAX);
  add_to(g, local);
  get(g, local);
  branch(g, BR_IF, again);
}

// Says that the next `if` or `br_if` seldom branches, so that engines keep what it leads to out of the way.
static inline void seldom(Generator *g) { VEC_PUSH(g->arena, g->hints, (Hint){g->code.bytes.count}); }

static inline IrType type_of(const Generator *g, IrReg reg) { return g->function->regs.items[reg].type; }
static inline Pattern pattern(const Generator *g, IrOperand operand) { return pattern_of(&g->lanes, operand); }
static inline uint32_t run_count(const Generator *g) { return WARP_SIZE >> g->lanes.run_shift; }
static inline uint32_t base_count(const Generator *g, Pattern of) { return of.by_run ? run_count(g) : 1; }
static inline bool observes(const Generator *g, uint32_t events) { return g->request->events & events; }

static inline bool runs(const Generator *g, const IrInst *inst) {
  return is_generated(&g->uses, g->request->events, inst);
}

static inline WasmType shape_of(IrType type) {
  return type == TY_F32 ? F32 : type == TY_F64 ? F64 : ir_type_size(type) == 8 ? I64 : I32;
}
static inline bool is_wide(WasmType shape) { return shape == I64 || shape == F64; }
static inline uint32_t width_of(IrType type) { return ir_type_size(type) == 8 ? 8 : 4; }
// The vectors that a quad of it takes.
static inline uint32_t halves_of(const Generator *g, IrReg reg) { return width_of(type_of(g, reg)) / 4; }
// The integer type of the register that holds it.
static inline IrType bits_of(IrType type) { return type == TY_PRED ? TY_PRED : width_of(type) == 8 ? TY_B64 : TY_B32; }

// ---- storage.c: locals and parts of the frame.

void storage_begin(Generator *g);
uint32_t extend_frame(Generator *g, uint32_t size, uint32_t alignment);
uint32_t take_local(Generator *g, Pool pool);
void give_local(Generator *g, uint32_t local);
// These last until `release_scratch`, which comes after each instruction and each step of a strip.
uint32_t scratch_local(Generator *g, Pool pool);
uint32_t scratch_room(Generator *g, Room room);
typedef struct ScratchMark {
  uint32_t locals, parts;
} ScratchMark;
ScratchMark scratch_mark(const Generator *g);
void release_scratch(Generator *g, ScratchMark mark);
// A register's storage is made on first asking, and kept until after its last use.
uint32_t base_local(Generator *g, IrReg reg, uint32_t run);
uint32_t slot_offset(Generator *g, IrReg reg);
uint32_t taint_local(Generator *g, IrReg reg);
// For a copy of some code, with a table of values of its own: a scratch local for a scalar.
void give_own_local(Generator *g, IrReg reg);
void reserve_storage(Generator *g, IrReg reg);
void release_expired(Generator *g);
WasmType local_type(const Generator *g, uint32_t local);
uint32_t local_home(Generator *g, uint32_t local);

// ---- operands.c: putting values on the stack, as the cursor says.

// Writes the instruction for this operation, or notes that there is none.
void operate(Generator *g, Operation operation, WasmType shape);
void push_constant(Generator *g, WasmType shape, uint64_t bits);
// Keeps the value on the stack in a scratch local too, and returns that.
uint32_t keep(Generator *g, WasmType shape);
// Takes a scalar off the stack into one.
uint32_t in_new_local(Generator *g, WasmType shape);
// Of the two values under a condition, the first where it holds.
void choose(Generator *g);
void widen(Generator *g, bool is_signed);
void reinterpret(Generator *g, WasmType from, WasmType to);
// The operand as `type`, extended with zeros or cut down if its register has another width.
void push(Generator *g, IrOperand operand, IrType type);
void push_source(Generator *g, uint32_t index);
// For the lane in a local: its value at a place, and the frame's address moved on by its share of an array.
void push_from_place(Generator *g, Place place, uint32_t lane, IrType type);
void push_lane_address(Generator *g, uint32_t lane, uint32_t width);
void push_uniform(Generator *g, IrOperand operand, IrType type);
// A predicate as a lane mask.
void push_mask(Generator *g, IrOperand operand);
// Given `base` and a vector on the stack, stores that as the current lanes of those at `base + offset`.
void store_vector(Generator *g, uint32_t base, uint32_t offset, bool wide, uint32_t mask_local);
// Sets a local to the stack's value: only in the bits of `mask_local`, unless that is 0.
void set_mask(Generator *g, uint32_t local, uint32_t mask_local);
// Writes all of the operand's lanes at `base + offset`; only those in `mask_local`, unless that is 0.
void store_quad(Generator *g, IrOperand operand, IrType type, uint32_t base, uint32_t offset, uint32_t mask_local);
void store_lanes(Generator *g, IrOperand operand, IrType type, uint32_t base, uint32_t offset, uint32_t mask_local);

// ---- sites.c: handing values to the machine's helpers, and taking their results.

Site *new_site(Generator *g);
Place place_of_source(Generator *g, IrOperand operand, IrType type);
// A site with places for the sources from `first` on, and for all the results.
Site *site_with_operands(Generator *g, uint32_t first);
void take_results(Generator *g, const Site *site);
// Leaves the helper's result on the stack.
void call_helper(Generator *g, Import helper, const Site *site);
void emit_event(Generator *g, Event event, const IrOperand *value);

// ---- The instructions.

// arithmetic/: these leave the current instruction's result on the stack, as its `result_shape`.
void emit_arithmetic(Generator *g);
// Turns the vector on the stack into the scalar for a register.
void take_lane_zero(Generator *g, IrReg reg, WasmType type);
void emit_conversion(Generator *g);
// False, with nothing written, unless it is one of the forms that halves.c has.
bool emit_half(Generator *g);
WasmType result_shape(const Generator *g);
// Runs an emitter of 64-bit results for both halves of a quad, and leaves the low or the high words.
void emit_narrowed(Generator *g, void (*emit)(Generator *), bool high_words);
// Extends the low bytes of an i32 or an i64, by the type's signedness.
void extend_from(Generator *g, IrType type, WasmType shape);
// Makes loaded lanes, which have zeros above their type, into those of a register, up to 32 bits.
void extend_loaded(Generator *g, IrType type, uint32_t register_size);
void emit_special(Generator *g, IrSpecial special);

// pure.c
void emit_pure(Generator *g);
// Whether WebAssembly can do the current instruction on vectors, or on scalars.
bool is_possible(Generator *g, bool vector);
void emit_scalar(Generator *g);
// A loop over the running lanes.
typedef struct LaneLoop {
  uint32_t lane, left; // locals
  Label again;
} LaneLoop;
LaneLoop begin_lanes(Generator *g);
void end_lanes(Generator *g, LaneLoop loop);
// Only the result's bases, with no taint.
void emit_bases(Generator *g);

// loops/: quicker ways through some of a loop's turns, which leave the rest to the ordinary code. The last comes
// at the top of each turn, and the others before the loop.
void emit_express_turns(Generator *g, const IrLoop *loop);
void emit_serial_lanes(Generator *g, const IrLoop *loop);
void emit_hopeful_turns(Generator *g, const IrLoop *loop);
void emit_nest_turns(Generator *g, const IrLoop *loop);

// strip.c
void strip_add(Generator *g);
typedef void QuadSink(Generator *g, const void *context);
// Writes the strip out. With a sink, that is run for each quad, and is all that the current instruction needs of it.
void strip_flush(Generator *g, QuadSink *sink, const void *context);
// Likewise, but twice over: for when all lanes of the mask in that local are running, and for when only some are.
void strip_flush_by_mask(Generator *g, uint32_t mask_local, QuadSink *sink, const void *for_all, const void *for_some);
// Flushes the strip if the operand depends on it.
void settle(Generator *g, IrOperand operand);

// access/access.c
void emit_access(Generator *g);
// It is filled in when the access is generated.
Window *window_of(Generator *g, const IrInst *access);

// taint.c
bool has_taint(const Generator *g, IrOperand operand);
void push_taint(Generator *g, IrOperand operand);
void emit_taint_of_pure(Generator *g);
// Reports the operand if it is unset in a running lane.
void require_set(Generator *g, IrOperand operand);
// Of a new taint and an old one above it on the stack, leaves the new in the mask's lanes and the old in the rest.
void blend_taint(Generator *g, uint32_t mask_local);

// stops.c: suspending and resuming.
bool may_stop(const Generator *g, const IrInst *inst);
Landing *next_landing(Generator *g);
// Takes the next landing, restores its locals on a resume, and leaves open the `else` for a first arrival.
Landing *begin_landing(Generator *g);
void note_live_locals(Generator *g, Landing *landing);
// Saves the frame and leaves the function with LOCAL_STATUS. A null site means that a callee stopped.
void emit_stop(Generator *g, const Landing *landing, const Site *site);
void emit_restore(Generator *g, const Landing *landing);
// Calls a helper, and stops if it returns a status.
void emit_stopping_helper(Generator *g, Import helper, const Site *site);
// A site that says where the variables of the loop, and of those around it, are saved.
Site *polling_site(Generator *g, const IrLoop *loop);
void emit_synchronization(Generator *g);
// Lets helpers and callees see how much of the turn is left.
void publish_fuel(Generator *g);

// calls.c
const IrFunction *direct_callee(const IrInst *call);
void emit_call(Generator *g);
void emit_parameters(Generator *g);
void emit_results(Generator *g);

// edges.c
// Sets the target's phis for the lanes in `mask_local`.
void emit_phi_copies(Generator *g, const IrBlock *from, const IrBlock *to, uint32_t mask_local);
// A small loop keeps its varying phis in locals while it runs, and puts them in their slots only if it stops.
void hold_phis(Generator *g, const IrBlock *header);
void put_phis_away(Generator *g, const IrBlock *header);
void forget_held_phis(Generator *g, const IrBlock *header);
// From the predecessor with this index, for scalars that are known to be set.
void emit_untainted_phi_copies(Generator *g, const IrBlock *block, uint32_t index);
const IrInst *first_run_phi(const Generator *g, const IrBlock *block);
void reserve_phis(Generator *g, const IrBlock *block);

// flow.c
void emit_blocks(Generator *g);
// Goes on with the next waiting lanes if none are running here.
void skip_if_no_lanes(Generator *g, const IrBlock *block);

// instructions.c
void emit_instruction(Generator *g);

// routines.c
void emit_routines(Generator *g);

// function.c
void emit_entry(Generator *g);
// Appends the function's entry in the code section, and its branch hints. False if it is too large.
bool emit_function(Generator *g, Wasm *bodies, Wasm *hints);
