// The CUDA front end: preprocesses and parses source files, then links them and lowers what the program can reach.
//
// What is wrong goes to the module's diagnostics.
#pragma once
#include "cuda/options.h"
#include "ir/ir.h"

// Parses one .cu, .cpp or .c file of the module's sources.
void cuda_compile(IrModule *module, const SourceFile *file, const CudaOptions *options);

// Turns the files parsed so far into IR, unless there were errors, and releases their trees. It must follow every
// cuda_compile, and come before PTX is loaded. A function or variable that no file defines stays declared.
void cuda_link(IrModule *module);
