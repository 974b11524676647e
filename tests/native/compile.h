// The CUDA front end, for tests of what comes after it.
#pragma once
#include "cuda/compile.h"

// Compiles and links one file for sm_80. An error in it ends the test.
IrModule *compile_source(Arena *arena, const char *source);
