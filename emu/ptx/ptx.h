// PTX text into the IR, and the IR back into PTX text.
//
// Faults go to the module's diagnostics, and reading goes on. A module that has errors must not be optimized.
#pragma once
#include "ir/ir.h"

typedef enum PtxLinking {
  PTX_SUPPLY,  // defines what other files only declare; the files may come in any order
  PTX_REPLACE, // --kernels: replaces the kernels and device variables of the files that are already in the module
} PtxLinking;

// In a kernel's link name, this parts its name and template arguments from parameters that nvcc spells otherwise.
// PTX_REPLACE matches such a kernel by what comes before.
#define VAGUE_SIGNATURE "$$"

void ptx_load(IrModule *module, const SourceFile *file, PtxLinking linking);

// The `asm` statements of one function, which share the registers that they declare: `{module, function}` to start.
typedef struct PtxAsm {
  IrModule *module;
  IrFunction *function;
  struct PtxScope *scope;
} PtxAsm;

// Appends one statement's instructions to `block`, which has no terminator yet, and returns the block where code goes
// on. In `text`, %N stands for operands[N]: a register of 16, 32 or 64 bits, which the text may also assign, or an
// integer constant, sign-extended. Every instruction and every error gets `span`.
IrBlock *ptx_inline(PtxAsm *context, IrBlock *block, const char *text, const IrOperand *operands, uint32_t count,
                    Span span);

typedef struct PtxLine {
  Span span;          // the source of an instruction or a declaration; nowhere for other lines
  const IrInst *inst; // the instruction that the line spells or prepares, or null
} PtxLine;

typedef struct PtxListing {
  const char *text;
  VEC(PtxLine) lines; // one for each line of the text
} PtxListing;

// The device side of a module that is in its final form, as ptxas takes it for sm_80.
PtxListing ptx_print(const IrModule *module, Arena *arena);
