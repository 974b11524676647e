// Writes the IR's final form as PTX. Only ptx/print includes this.
#pragma once
#include "base/text.h"
#include "ptx/ptx.h"
#include "ptx/spelling.h"
#include <string.h>

typedef struct Line {
  const char *text; // null for a line that turned out not to be needed
  PtxLine origin;
} Line;

// Registers are named as nvcc names them: %p, %rs, %r, %rd, %f and %fd.
typedef enum Family { FAMILY_P, FAMILY_RS, FAMILY_R, FAMILY_RD, FAMILY_F, FAMILY_FD, FAMILY_COUNT } Family;

typedef struct Printer {
  const IrModule *module;
  Arena *arena;
  VEC(Line) lines;
  const char **symbol_names; // by index; null for one that is not printed
  bool *referenced;          // by index: whether it was reached a second time
  Table taken_names;
  VEC(const SourceFile *) files;
  bool needs_sm_90;

  // The function in hand.
  const IrFunction *function;
  const char **parameter_names, **local_names, **register_names;
  Table own_names;
  IrReg *home; // for each register, the one whose name it goes by
  uint32_t family_sizes[FAMILY_COUNT];
  uint32_t prototypes;
  PtxLine origin;
  Position position; // of the last .loc
} Printer;

static inline bool ptx_is_printed(const IrInst *inst) {
  return inst->op < OP_PHI && !(inst->mods & (MOD_GHOST | MOD_SUPERSEDED));
}
static inline bool ptx_is_printed_phi(const IrInst *inst) { return inst->op == OP_PHI && !(inst->mods & MOD_GHOST); }

static inline void ptx_list(Text *list, const char *item) { text_format(list, "%s%s", list->length ? ", " : "", item); }

// module.c
__attribute__((format(printf, 2, 3))) void ptx_line(Printer *printer, const char *format, ...);
void ptx_blank_line(Printer *printer);
// `wanted`, or a variant of it that is not in `taken` and that no function or module variable has.
const char *ptx_unique_name(Printer *printer, Table *taken, const char *wanted);

// function.c
void ptx_print_function(Printer *printer, const IrFunction *function);

// calls.c
void ptx_print_heading(Printer *printer, const IrFunction *function, const char *ending);
void ptx_receive_parameters(Printer *printer);
void ptx_print_call(Printer *printer, const IrInst *call);
void ptx_print_return(Printer *printer, const IrInst *inst);

// operands.c
void ptx_begin_registers(Printer *printer, const IrFunction *function);
const char *ptx_register_declaration(Printer *printer, Family family); // null if there are none
const char *ptx_bits_name(IrType type);                                // "pred", "b16", "b32" or "b64"
const char *ptx_register_name(Printer *printer, IrReg reg);
const char *ptx_temporary(Printer *printer, IrType type);
// Any operand, as mov takes it.
const char *ptx_operand_text(Printer *printer, IrOperand operand, IrType type);
// As other instructions take it, or as a register, after a mov where that needs one.
const char *ptx_legal_operand(Printer *printer, IrOperand operand, IrType type);
const char *ptx_in_register(Printer *printer, IrOperand operand, IrType type);
const char *ptx_address_text(Printer *printer, const IrInst *inst);
void ptx_print_move(Printer *printer, const char *guard, const char *to, IrOperand from, IrType type);
void ptx_print_statement(Printer *printer, const char *opcode, const char *operands);

// instruction.c: all but branches.
void ptx_print_instruction(Printer *printer, const IrInst *inst);
bool ptx_is_tex(const IrInst *inst); // a call that is printed as the instruction that it stands for

// coalesce.c: gives a phi and its sources one home where they are never needed at once, which saves a mov.
IrReg *ptx_coalesce(Arena *arena, const IrFunction *function);

// xorwow.c
void ptx_print_xorwow_jump(Printer *printer, const IrFunction *function);
static inline bool ptx_is_xorwow_jump(const IrFunction *function) {
  return !function->blocks.count && strcmp(function->symbol->link_name, "__xorwow_jump") == 0;
}
