// The one IR: PTX in memory, for host and device code alike.
//
// A front end may assign a register many times and leave `preds` empty. `ir_optimize` (ir/optimize.h) turns that
// into the final form, which the printer and the code generator read.
//
// A register is a predicate or has 16, 32 or 64 bits, and an instruction may read it as any type of that width.
// As in PTX, ld and cvt extend a narrow integer result to their register's width, and st and cvt read the low bits
// of a wider one. An immediate holds the bits of the type that its instruction reads there, zero-extended.
#pragma once
#include "base/diagnostics.h"
#include "base/table.h"
#include "ir/op.h"
#include "ir/source_type.h"

typedef struct IrBlock IrBlock;
typedef struct IrFunction IrFunction;
typedef struct IrSymbol IrSymbol;

typedef uint32_t IrReg; // an index into the function's `regs`; 0 is none

typedef enum IrOperandKind { OPERAND_REG, OPERAND_IMM, OPERAND_SYMBOL, OPERAND_SPECIAL } IrOperandKind;

typedef struct IrOperand {
  IrOperandKind kind;
  union {
    IrReg reg;
    uint64_t bits;
    IrSymbol *symbol;  // its address in its own space; only cvta.shared changes an address's bits
    IrSpecial special; // only as the source of a mov
  };
} IrOperand;

// A variable as the source declares it, for markers and messages.
typedef struct IrVariable {
  const char *name;
  const SourceType *type;
  Span span, scope;
} IrVariable;

// A named constant of the user's, which the front end has folded into its uses.
typedef struct IrConstant {
  IrVariable source;
  uint64_t bits;
} IrConstant;

typedef struct IrInst {
  struct IrInst *prev, *next;
  IrBlock *block;
  IrOp op;
  IrType type;   // as PTX spells it: the sources' type for setp and mul.wide, the result's for cvt
  IrType from;   // cvt: the source's type
  IrSpace space; // memory instructions, cvta and isspacep
  IrMode mode;   // the comparison, the atomic operation, the kind of shuffle...
  IrRound round; // ROUND_NONE on a float mul, add or sub lets it be fused
  IrOrder order; // ld, st, atom, red and fence
  IrScope scope;
  uint32_t mods;  // IrMod bits
  uint32_t align; // ld and st: what the source promises of the address, offset included; or 0
  uint32_t dst_count, src_count;
  IrReg *dst;
  IrOperand *src;
  int64_t offset;
  IrBlock *target[2];
  const IrVariable *variable;
  // For debuggers. An assignment with `points_at` gives its variable the address of that one, which lives in registers,
  // plus `offset`. An inlined marker or call is `inline_depth` calls of the user's functions deep, in `inlined_from`.
  const IrVariable *points_at;
  const IrSymbol *inlined_from;
  uint32_t inline_depth;
  Span span; // the whole expression, so that a message can quote `tile[i + 1]`
} IrInst;

// A natural loop. Its blocks are blocks[header->index] to blocks[latch->index]; the latch alone branches back.
typedef struct IrLoop {
  struct IrLoop *parent;
  IrBlock *header, *latch;
  uint32_t depth; // 1 for an outermost loop
} IrLoop;

struct IrBlock {
  IrInst *first, *last;
  uint32_t index; // in the function's `blocks`
  VEC(IrBlock *) preds;
  IrBlock *dominator;
  IrLoop *loop;    // the innermost one, or null
  uint32_t unroll; // on a loop's header: the count of `#pragma unroll`, UINT32_MAX without one, 0 for no pragma
};

typedef struct IrRegInfo {
  IrType type;
  IrInst *def; // in the final form; null for a parameter
} IrRegInfo;

typedef enum IrFunctionKind { FUNCTION_HOST, FUNCTION_DEVICE, FUNCTION_KERNEL } IrFunctionKind;
typedef enum IrInlining { INLINE_DEFAULT, INLINE_ALWAYS, INLINE_NEVER } IrInlining;

// A `__host__ __device__` function is two of these. One with no blocks is only declared: the runtime may supply it.
struct IrFunction {
  Arena *arena;
  IrSymbol *symbol;
  IrFunctionKind kind;
  IrInlining inlining;
  bool from_ptx;     // written as PTX, so nvcc's share of the optimizing is not ours to do
  VEC(IrReg) params; // aggregates travel as pointers, and the `...` as a pointer to packed arguments
  VEC(IrType) results;
  VEC(IrSymbol *) kernel_params; // a kernel has these in place of `params`, in SPACE_PARAM
  VEC(IrSymbol *) locals;        // in SPACE_LOCAL, on the host too: one copy per thread and call
  VEC(IrBlock *) blocks;         // the entry is first, and nothing branches to it
  VEC(IrRegInfo) regs;
  uint32_t max_threads, min_blocks, max_registers; // launch bounds, or 0
};

// Eight bytes of a variable's initial value that hold the generic address of another symbol.
typedef struct IrRelocation {
  uint64_t offset;
  IrSymbol *symbol;
  int64_t addend;
} IrRelocation;

// A function or a variable in memory.
struct IrSymbol {
  const char *link_name; // mangled as nvcc does; a legal PTX name
  IrVariable source;     // for a function, its name as written and the place of that name
  uint32_t index;        // in the module's `symbols`; for a local or a kernel parameter, in its function's list
  IrFunction *function;  // null for a variable
  IrSpace space;
  uint64_t size;
  uint32_t align;
  const uint8_t *initial; // the first `initial_size` bytes; the rest are zero
  uint64_t initial_size;
  VEC(IrRelocation) relocations;
  bool defined;   // false for `extern`; a shared variable that is never defined is the dynamic shared memory
  bool read_only; // string literals and constants
  bool no_alias;  // a kernel parameter that is a __restrict__ pointer
  bool managed;   // a __managed__ variable, which host code may use too
};

typedef enum IrSide { SIDE_HOST, SIDE_DEVICE } IrSide;

// A whole program. Every file is compiled into the same module, which links them by name.
typedef struct IrModule {
  Arena *arena;
  Sources *sources;
  Diagnostics *diagnostics;
  VEC(IrSymbol *) symbols;
  VEC(IrConstant) constants;
  Table linked[2];            // by IrSide and link name; kernels and device variables are on the device's side
  IrFunction *entry;          // takes argc and argv, runs the initializers and main, then calls exit; or null
  bool is_debugged;           // so the PTX that nvcc wrote gets markers too
  struct CudaProgram *parsed; // the CUDA front end's files, until cuda_link
  bool has_per_thread_stream; // stream 0 is not the legacy one
} IrModule;

#define IR_EACH_INST(inst, block) for (IrInst *inst = (block)->first; inst; inst = inst->next)

static inline IrOperand ir_reg(IrReg reg) { return (IrOperand){OPERAND_REG, .reg = reg}; }
static inline IrOperand ir_imm(uint64_t bits) { return (IrOperand){OPERAND_IMM, .bits = bits}; }
static inline IrOperand ir_address(IrSymbol *symbol) { return (IrOperand){OPERAND_SYMBOL, .symbol = symbol}; }
static inline IrOperand ir_special(IrSpecial special) { return (IrOperand){OPERAND_SPECIAL, .special = special}; }

static inline uint32_t ir_target_count(const IrInst *inst) { return inst->op == OP_BRA ? 1 + inst->src_count : 0; }

// The bytes that a load, store or atomic touches for each thread.
static inline uint32_t ir_access_size(const IrInst *inst) {
  return ir_type_size(inst->type) * (inst->op == OP_LD ? inst->dst_count : inst->op == OP_ST ? inst->src_count - 1 : 1);
}

// The instruction that defines the operand, or null.
static inline IrInst *ir_def_of(const IrFunction *function, IrOperand operand) {
  return operand.kind == OPERAND_REG ? function->regs.items[operand.reg].def : NULL;
}

static inline bool ir_is_access(const IrInst *inst) { return inst->op >= OP_LD && inst->op <= OP_RED; }

// For a phi in a loop's header: the `i = i op x` that gives its next value, or null.
static inline const IrInst *ir_update_of(const IrFunction *function, const IrInst *phi) {
  const IrInst *next = ir_def_of(function, phi->src[1]);
  return next && next->src_count == 2 && next->src[0].kind == OPERAND_REG && next->src[0].reg == phi->dst[0] ? next
                                                                                                             : NULL;
}

static inline bool ir_is_jump(const IrInst *inst) { return inst->op == OP_BRA && !inst->src_count; }
static inline bool ir_is_header(const IrBlock *block) { return block->loop && block->loop->header == block; }

// Which source of the block's phis comes from `pred`; or the count of them, if none does.
static inline uint32_t ir_pred_index(const IrBlock *block, const IrBlock *pred) {
  uint32_t index = 0;
  while (index < block->preds.count && block->preds.items[index] != pred) index++;
  return index;
}

// Whether a GPU would spend an instruction on it.
static inline bool ir_is_counted(const IrInst *inst) {
  return inst->op < OP_PHI && !(inst->mods & (MOD_UNCOUNTED | MOD_GHOST));
}

static inline uint32_t ir_counted_in(const IrBlock *block) {
  uint32_t count = 0;
  IR_EACH_INST (inst, block) count += ir_is_counted(inst);
  return count;
}

// Where a debugger can stop: at a statement, at a function's closing brace, and at each instruction of a PTX file.
static inline bool ir_begins_statement(const IrFunction *function, const IrInst *inst) {
  if (function->from_ptx) return ir_is_counted(inst) && inst->span.begin;
  return inst->op == OP_STATEMENT ||
         (inst->op == OP_RET && inst->span.begin && inst->span.begin + 1 == function->symbol->source.scope.end);
}

// The marker of a function's result has a variable that is declared nowhere.
static inline bool ir_marks_result(const IrInst *marker) { return !marker->variable->span.begin; }

IrModule *ir_module(Arena *arena, Sources *sources, Diagnostics *diagnostics);
// A symbol that nothing can link to: static, a literal, or a function's own shared variable.
IrSymbol *ir_private_symbol(IrModule *module, const char *link_name);
// The symbol that has this name on this side, added if it is new.
IrSymbol *ir_linked_symbol(IrModule *module, IrSide side, const char *link_name);
// Makes the symbol a function with no parameters or blocks, dropping any that it had.
IrFunction *ir_function(IrModule *module, IrSymbol *symbol, IrFunctionKind kind);
void ir_add_parameter(IrFunction *function, IrType type);
// Declares a function that the runtime supplies, unless the program has, and blames `span`. The types end with TY_NONE.
IrSymbol *ir_runtime_function(IrModule *module, IrSide side, const char *name, IrType result, const IrType *parameters,
                              Span span);
IrSymbol *ir_local(IrFunction *function, uint64_t size, uint32_t align);
IrReg ir_new_reg(IrFunction *function, IrType type);
IrBlock *ir_new_block(IrFunction *function);

// An instruction in no block, with zeroed operands.
IrInst *ir_new_inst(IrFunction *function, IrOp op, IrType type, uint32_t dst_count, uint32_t src_count);
// Puts it before `before`, or at the block's end if that is null.
void ir_insert(IrBlock *block, IrInst *before, IrInst *inst);
void ir_remove(IrInst *inst);

// The type as which the instruction reads src[index]. Not for calls and returns, which follow the signature.
IrType ir_source_type(const IrInst *inst, uint32_t index);
