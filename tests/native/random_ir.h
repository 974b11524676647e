// Random programs in the IR, written as a front end would: with loops, gotos, calls, accesses and markers.
#pragma once
#include "ir/ir.h"

// The size of each array. The module's first symbol is the global one, and its second the shared one.
enum { ARRAY_BYTES = 32 };

// Returns the program's kernel or its main function, which takes no arguments and always ends.
IrFunction *write_program(IrModule *module, uint64_t seed);
