// Values as one thread sees them: what a name means, where its bytes are, and how gdb would print it.
#pragma once
#include "base/text.h"
#include "debug/debugger/catalog.h"
#include "debug/debugger/moment.h"
#include "debug/debugger/stacks.h"
#include "debug/scalar.h"

// A lane, at a place in the source. Parts may be missing: before a block starts, there is only its launch.
typedef struct Viewpoint {
  const Machine *machine;
  const Catalog *catalog;
  const Launch *launch;
  uint64_t block, block_time; // its rank, and when it began
  const Warp *warp;
  uint32_t lane;
  const IrFunction *function;
  Activation *activation;
  uint32_t place;
} Viewpoint;

// A type with no name was made by an expression, and lasts only as long.
typedef struct Value {
  const SourceType *type;
  const char *problem; // why there is no value
  bool is_object;      // `bits` say where it is
  Slot *slot;          // an address is an offset into this variable, which lives in registers
  uint64_t bits;
} Value;

extern const char UNSET_VALUE[]; // the problem of something that was never assigned

static inline Value no_value(const char *problem) { return (Value){.problem = problem}; }
// The elements of a std::vector, or the characters of a std::string: its pointer, with its size after that. Else null.
const SourceField *container_items(const SourceType *type);

// The innermost declaration of the name, or null.
const Declared *find_name(const Viewpoint *view, const char *name);
// Whether this launch, or the host, has such a variable.
bool is_present(const Viewpoint *view, const Declared *declared);
Value value_of(const Viewpoint *view, const Declared *declared);

const Allocation *allocation_at(const Viewpoint *view, Pointer pointer);
// An object's bytes; or null, with its `problem` set.
const uint8_t *object_bytes(const Viewpoint *view, Value *object);
// The number or pointer that an object holds. Other values come back as they are.
Value value_read(const Viewpoint *view, Value value);
int64_t integer_of(Value number);
double real_of(Value number);

// `format` is one of gdb's letters, or 0.
void format_bytes(Text *text, const Viewpoint *view, const SourceType *type, const uint8_t *bytes, char format);
void format_value(Text *text, const Viewpoint *view, Value value, char format);
void format_type(Text *text, const SourceType *type);
