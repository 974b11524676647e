// The preprocessor: turns a source file, and all that it includes, into one array of tokens.
//
// It predefines the macros of nvcc with gcc on x86-64 Linux, and includes warpglass/prelude.h first.
#pragma once
#include "base/diagnostics.h"
#include "cuda/options.h"
#include "cuda/preprocess/token.h"
#include "ir/ir.h"

// By the file's extension, as nvcc decides it.
// The file as one side sees it.
typedef struct Preprocessed {
  Language language;
  VEC(Token) tokens; // the last is TOKEN_END
  Table names;       // for name_intern; each Preprocessed has its own
  bool tests_side;   // it looked at __CUDA_ARCH__, so the other side may see other tokens
  bool failed;       // a header is missing or a limit was passed: parsing would only add noise
} Preprocessed;

// Tokens and names are in `arena`. Included files join the module's sources, and errors its diagnostics.
Preprocessed *preprocess(Arena *arena, IrModule *module, const SourceFile *file, const CudaOptions *options,
                         IrSide side);
