// C expressions, for `print` and for conditions: parsed once, and then worked out for any number of lanes.
//
// They only read. A program's functions cannot be called and nothing can be assigned, or a replay would differ.
#pragma once
#include "debug/debugger/values.h"

typedef enum TermKind {
  TERM_NUMBER,
  TERM_NAME,
  TERM_BUILT_IN, // threadIdx and its kin
  TERM_MEMBER,
  TERM_CALL,
  TERM_CAST,
  TERM_UNARY,
  TERM_BINARY, // a subscript is '[', and gdb's `first@count` is '@'
  TERM_CHOICE,
} TermKind;

// An operator of two characters.
#define PAIR(first, second) ((first) << 8 | (second))

typedef enum BuiltIn { BUILT_IN_THREAD_IDX, BUILT_IN_BLOCK_IDX, BUILT_IN_BLOCK_DIM, BUILT_IN_GRID_DIM } BuiltIn;

typedef struct Term {
  TermKind kind;
  int operation; // or the BuiltIn
  struct Term *operands[3];
  const char *name;
  const char *unknown; // what to say if the name means nothing
  Value number;        // of a cast, only the type

  // The evaluator's own.
  SourceType made;
  Slot *built_in;
  const Declared *declared;
  const IrFunction *declared_in;
  const Launch *declared_for;
} Term;

// Null, with `problem` set, if the text is no expression.
Term *expression_parse(Arena *arena, const char *text, const char **problem);
// What is wrong with a name that it uses, or null.
const char *expression_check(const Viewpoint *view, const Term *term);

typedef struct ObjectsRead {
  Value objects[64];
  uint32_t count;
} ObjectsRead;

// An expression is always seen from one place, though in many threads. `read`, if given, collects what it reads.
Value expression_value(const Viewpoint *view, Term *term, ObjectsRead *read);
// A condition that cannot be worked out does not hold.
bool expression_holds(const Viewpoint *view, Term *term);
// False only if what the viewpoint does know rules it out.
bool expression_may_hold(const Viewpoint *view, Term *term);
