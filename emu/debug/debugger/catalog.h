// What the debugger knows of a program before it runs: its variables and where each is in scope, and its statements.
#pragma once
#include "machine/machine.h"

// A name that an expression may use.
typedef struct Declared {
  const IrVariable *variable;
  Span scope;                 // nowhere for one at file scope
  const IrSymbol *symbol;     // if it is static, shared or a parameter in PTX
  const IrConstant *constant; // if it was folded away
} Declared;

typedef VEC(Declared) Declarations;

typedef struct Catalog {
  const IrModule *module;
  Declarations *variables; // by the function's symbol, with those of the functions inlined into it
  Declarations statics;
} Catalog;

Catalog *catalog_create(Arena *arena, const IrModule *module);

static inline bool span_holds(Span span, uint32_t place) { return span.begin <= place && place < span.end; }

// Inlining copies a variable, so it is known by its declaration.
bool is_same_variable(const IrVariable *a, const IrVariable *b);
// The type that C gives a number of this kind.
const SourceType *number_type(IrType scalar);

// The places on a line of one of the user's files: the first file, if `name` is empty. Or nowhere.
Span catalog_line(const Catalog *catalog, const char *name, uint32_t line);
// The first statement that starts in the span, and a function that holds it. Null if there is none.
const IrInst *catalog_first_statement(const Catalog *catalog, Span span, const IrFunction **function);
bool function_has_statement(const IrFunction *function, uint32_t place);
// The first body past `after` of a function of the user's with this name; in any file, if `file` is empty. Or nowhere.
Span catalog_function(const Catalog *catalog, const char *file, const char *name, uint32_t after);
// The body of the innermost function that holds the place, or nowhere.
Span catalog_body_around(const Catalog *catalog, uint32_t place);
