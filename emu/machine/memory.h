// The program's memory, host and device, in which every pointer names its allocation.
//
// A pointer is a 24-bit name above a 40-bit offset. Offsets start mid-range, so `p[-1]` still names `p`, bounds are
// exact, and no pointer reaches the core's own memory. Shared memory has a 32-bit short form of the same idea (a
// 12-bit name, a 20-bit offset), and the generic address of a shared byte is SHARED_WINDOW plus its short form.
#pragma once
#include "ir/ir.h"

typedef uint64_t Pointer;
typedef struct Machine Machine;

enum { OFFSET_BITS = 40, SHORT_OFFSET_BITS = 20 };
#define POINTER_TO(name) ((Pointer)(name) << OFFSET_BITS | (Pointer)1 << (OFFSET_BITS - 1))
#define SHORT_POINTER_TO(name) ((uint32_t)(name) << SHORT_OFFSET_BITS | 1U << (SHORT_OFFSET_BITS - 1))
#define SHARED_WINDOW POINTER_TO(1)
#define FUNCTION_WINDOW POINTER_TO(2) // plus the symbol's index

// What every byte of fresh memory holds.
enum { FRESH_BYTE = 0xcd };
// A byte's definedness is 0 once it is set, and until then the index of its UnsetOrigin.
enum { UNSET_ORIGINS = 256 };

typedef enum MemoryKind {
  MEMORY_HOST_HEAP,
  MEMORY_HOST_STATIC, // variables, literals, argv and the C library's own
  MEMORY_HOST_STACK,
  MEMORY_PINNED,
  MEMORY_MANAGED,
  MEMORY_DEVICE,      // cudaMalloc
  MEMORY_DEVICE_HEAP, // malloc in a kernel
  MEMORY_DEVICE_STATIC,
  MEMORY_CONSTANT,
  MEMORY_PARAMETER,
  MEMORY_SHARED,
  MEMORY_LOCAL,
} MemoryKind;

typedef struct Allocation {
  Pointer start;
  uint32_t size;
  MemoryKind kind;
  bool freed, read_only, watched;
  uint8_t *bytes;         // null once freed, and for shared and local memory, of which there are many copies
  uint8_t *unset;         // when definedness is observed: for each byte, 0 once it is set
  uint32_t set_below;     // a shortcut: all bytes before this offset are known to be set
  uint32_t offset;        // shared and local: where it lies in a block's or a thread's memory
  uint32_t depth;         // local: the calls with local variables in progress, its own included
  const IrSymbol *symbol; // the variable, if it is one
  Span made_at, freed_at;
  void *shadow;                      // the race checker's
  const struct Allocation *original; // of a replica's copy
} Allocation;

static inline const Allocation *allocation_itself(const Allocation *allocation) {
  return allocation->original ? allocation->original : allocation;
}

typedef enum AccessKind { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

static inline AccessKind ir_access_kind(const IrInst *inst) {
  return inst->op == OP_LD ? ACCESS_LOAD : inst->op == OP_ST ? ACCESS_STORE : ACCESS_ATOMIC;
}

// Fresh memory. Past our own limits this stops the machine with a `limit` diagnostic and returns null; whether the
// GPU would refuse is for the caller to decide first.
Allocation *memory_allocate(Machine *machine, MemoryKind kind, uint64_t size, Span where);
void memory_free(Machine *machine, Allocation *allocation, Span where);
// Changes who may touch it, as cudaHostRegister does.
void memory_set_kind(Machine *machine, Allocation *allocation, MemoryKind kind);
// Turns `on_host_access` events for the allocation on or off. The run is the same either way, only slower.
void memory_watch(Machine *machine, const Allocation *allocation, bool watched);

// Names count from 0 up to this; POINTER_TO gives the start of each.
uint32_t memory_name_count(const Machine *machine);
// The parts of the tables of names that hold nothing yet, which a copy of the core's memory can leave out.
typedef struct UnusedRange {
  uintptr_t start, end;
} UnusedRange;
enum { UNUSED_RANGES = 3 };
void memory_unused_ranges(const Machine *machine, UnusedRange ranges[UNUSED_RANGES]);
// The allocation that the pointer names, even if it is freed or the pointer is outside it; null if it names none.
Allocation *memory_named_by(const Machine *machine, Pointer pointer);
bool memory_holds(const Allocation *allocation, Pointer pointer, uint64_t size);

static inline bool memory_reachable_from(const Allocation *allocation, IrSide side) {
  if (allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED) return true;
  return (allocation->kind < MEMORY_PINNED) == (side == SIDE_HOST);
}

// For ranges that are known to be held. Copying carries definedness along, and the ranges may overlap.
void memory_copy(Machine *machine, Allocation *to, Pointer to_pointer, const Allocation *from, Pointer from_pointer,
                 uint32_t size);
// The bytes of a range that the caller is about to set.
uint8_t *memory_write(Allocation *allocation, Pointer pointer, uint32_t size);

// The generic address of a function or of a static variable, and the way back for functions.
Pointer memory_address_of(const Machine *machine, const IrSymbol *symbol);
const IrFunction *memory_function_at(const Machine *machine, Pointer pointer);
