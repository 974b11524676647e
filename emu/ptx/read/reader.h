// Turns PTX statements into the IR, checking them on the way. Only ptx/read includes this.
//
// An error is reported once for each statement, and whatever met it returns a harmless stand-in.
#pragma once
#include "ptx/ptx.h"
#include "ptx/spelling.h"
#include "ptx/syntax.h"

// How a variable or a parameter is declared.
typedef struct Shape {
  IrSpace space; // SPACE_GENERIC for .reg
  IrType type;
  uint32_t lanes; // 2 or 4 for a vector, else 1
  uint64_t size;
  uint32_t align;
  bool is_aggregate; // an array or a vector
} Shape;

typedef struct Signature {
  VEC(Shape) results, parameters;
} Signature;

typedef enum NameKind {
  NAME_UNKNOWN, // its fault has been reported
  NAME_REGISTER,
  NAME_RANGE,     // the %r of %r<4>
  NAME_SYMBOL,    // a function, a variable in memory or a kernel's parameter
  NAME_PARAMETER, // any other .param: a scalar is `value` itself, and an aggregate lies at that address
  NAME_LABEL,
  NAME_TARGETS,
  NAME_PROTOTYPE,
} NameKind;

typedef struct Name {
  NameKind kind;
  const Statement *declaration;
  Shape shape;
  IrOperand value; // a vector's registers are consecutive
  IrVariable *variable;
  IrBlock *block;
  Signature signature;
} Name;

typedef struct PtxScope {
  struct PtxScope *parent;
  Table names, ranges;
  Span span;
  uint32_t depth;
} PtxScope;

typedef struct Reader {
  IrModule *module;
  Arena *arena; // for what is needed only while reading
  PtxLinking linking;
  Table replaceable, vague; // PTX_REPLACE: see link.c
  bool in_asm;
  bool marks; // statements and assignments, which slows compiling: only if a person wrote the text, or debugs it
  PtxScope *scope;

  // The function in hand.
  IrFunction *function;
  IrBlock *block;
  PtxScope *outermost;
  VEC(const Name *) results; // the scalar ones, which `ret` returns
  bool garbled;              // its parameters were lost to a syntax error

  // The statement in hand.
  Span span;
  bool failed;
  IrInst *last_step; // to be counted, unless the statement has a counted instruction
  bool counted;
  VEC(const Name *) assigned;
} Reader;

enum { MOST_MODIFIERS = 14, MOST_OPERANDS = 6, MOST_TYPES = 4, MOST_ELEMENTS = 8 };

// An instruction that has one of the forms in forms.def, and the right number of operands for it.
typedef struct Instruction {
  const char *spelling, *name; // "ld.global.f32" and "ld"
  const char *modifiers[MOST_MODIFIERS];
  uint32_t modifier_count;
  IrInst model; // the opcode, with the modifiers that the IR has
  IrType types[MOST_TYPES];
  uint32_t lanes; // from .v2 or .v4, else 1
  const Term *operands[MOST_OPERANDS];
  uint32_t operand_count;
} Instruction;

typedef void ReadInstruction(Reader *reader, const Instruction *in);

// ---- scope.c

// These return the diagnostic, for its `fix`; a stand-in if the statement has failed already.
__attribute__((format(printf, 4, 5))) Diagnostic *ptx_report(Reader *reader, DiagnosticKind kind, Span span,
                                                             const char *format, ...);
#define ptx_error(reader, span, ...) ptx_report(reader, DIAG_COMPILE, span, __VA_ARGS__)
#define ptx_unsupported(reader, span, ...) ptx_report(reader, DIAG_UNSUPPORTED, span, __VA_ARGS__)
#define ptx_fix(reader, ...) arena_format((reader)->module->diagnostics->arena, __VA_ARGS__)

void ptx_open_scope(Reader *reader, Span span);
Name *ptx_declare(Reader *reader, const Statement *declaration, NameKind kind);
void ptx_give_registers(Reader *reader, Name *name, const char *spelling);
// Null, with no error, if it is not declared.
Name *ptx_find(Reader *reader, const char *spelling);
const Name *ptx_resolve(Reader *reader, const Term *term);
const Name *ptx_resolve_as(Reader *reader, const Term *term, NameKind kind, const char *what);
IrBlock *ptx_label(Reader *reader, const Term *term);

// ---- declare.c and link.c

const SourceType *ptx_source_type(Arena *arena, IrType type, uint64_t count); // 0 for a scalar
void ptx_declare_variable(Reader *reader, const Statement *declaration);
void ptx_declare_prototype(Reader *reader, const Statement *declaration);
// With a body, this also begins it: the function's scope is then open.
void ptx_declare_function(Reader *reader, const Statement *declaration);
void ptx_initialize(Reader *reader, IrSymbol *symbol, const Statement *declaration, Shape shape);

void ptx_find_replaceable(Reader *reader);
void ptx_warn_of_unreplaced(Reader *reader, const SourceFile *file);
// The symbol for a declaration outside any function: a new one, or that which another file has.
IrSymbol *ptx_link(Reader *reader, const Statement *declaration);
const char *ptx_source_name(Arena *arena, const char *link_name);
// Works out which of a kernel's 64-bit parameters are pointers, and to what.
void ptx_infer_pointers(IrFunction *kernel, Arena *scratch);

// ---- operands.c and specials.c

typedef enum Fit { FIT_EXACT, FIT_WIDER } Fit; // ld, st and cvt take a register that is wider than their type

typedef struct Address {
  IrOperand base;
  int64_t offset;
  IrSpace space;
  const Name *parameter; // a NAME_PARAMETER that it names
} Address;

uint64_t ptx_constant(Reader *reader, const Term *term, IrType type);
IrOperand ptx_source(Reader *reader, const Term *term, IrType type, Fit fit);
IrReg ptx_destination(Reader *reader, const Term *term, IrType type, Fit fit);
// The elements of {a, b} or of a vector register. For a count of 1, the braces may be left out.
void ptx_elements(Reader *reader, const Term *term, uint32_t count, const Term **elements);
void ptx_sources(Reader *reader, const Term *term, IrType type, Fit fit, uint32_t count, IrOperand *sources);
void ptx_destinations(Reader *reader, const Term *term, IrType type, Fit fit, uint32_t count, IrReg *destinations);
// Splits d|p. The second is null where there is only d.
const Term *ptx_first_of_pair(const Term *term, const Term **second);
Address ptx_address(Reader *reader, const Term *term, IrSpace space);
// What mov and cvta take: a register, a constant, or the address of a name.
IrOperand ptx_value_or_address(Reader *reader, const Term *term, IrType type);
bool ptx_is_special(Reader *reader, const Term *term);
IrOperand ptx_special(Reader *reader, const Term *term, IrType type);

// ---- emit.c

IrBlock *ptx_new_block(Reader *reader);
bool ptx_block_has_ended(const Reader *reader);
// Goes on in `block`, after a jump to it unless the block in hand has ended.
void ptx_enter(Reader *reader, IrBlock *block);
// Ends the block in hand. `otherwise` is null for a jump.
IrInst *ptx_branch(Reader *reader, IrOperand condition, IrBlock *target, IrBlock *otherwise, uint32_t mods);
// What follows runs only where the condition holds, until the block that this returns is entered.
IrBlock *ptx_only_if(Reader *reader, IrOperand condition);
IrInst *ptx_emit(Reader *reader, const IrInst *model, uint32_t dst_count, const IrReg *dst, uint32_t src_count,
                 const IrOperand *src);
// The type of an instruction's first result.
IrType ptx_result_type(const IrInst *inst);
// One step of an expansion, into a new register. Only the last step is counted.
IrOperand ptx_step(Reader *reader, const IrInst *model, uint32_t src_count, const IrOperand *src);
void ptx_copy(Reader *reader, IrReg to, IrOperand value);
// Ends an expansion: the destination gets the value.
void ptx_assign(Reader *reader, const Term *destination, IrType type, IrOperand value);

#define OPERANDS(...) COUNT_OF(((IrOperand[]){__VA_ARGS__})), ((IrOperand[]){__VA_ARGS__})
#define MODEL(id, of, ...) (&(IrInst){.op = OP_##id, .type = of, __VA_ARGS__})
#define STEP_AS(model, ...) ptx_step(reader, model, OPERANDS(__VA_ARGS__))
#define STEP(id, type, ...) STEP_AS(MODEL(id, type), __VA_ARGS__)
#define COMPARE(how, type, a, b) STEP_AS(MODEL(SETP, type, .mode = MODE_##how), a, b)
#define CONVERT(to, source, a) STEP_AS(MODEL(CVT, to, .from = source), a)
#define SOURCE(index, type) ptx_source(reader, in->operands[index], type, FIT_EXACT)

// ---- forms.c

void ptx_read_instruction(Reader *reader, const Statement *statement);
bool ptx_has(const Instruction *in, const char *modifier);

// ---- The readers that forms.def names, by file.

// arithmetic.c
ReadInstruction ptx_read_plain, ptx_read_fma, ptx_read_carry, ptx_read_dot_product, ptx_read_packed;
// bits.c
ReadInstruction ptx_read_cnot, ptx_read_lop3, ptx_read_prmt, ptx_read_bmsk, ptx_read_szext, ptx_read_fns;
// compare.c
ReadInstruction ptx_read_setp, ptx_read_set, ptx_read_testp, ptx_read_slct;
// convert.c
ReadInstruction ptx_read_mov, ptx_read_cvt, ptx_read_cvt_pair, ptx_read_cvt_tf32, ptx_read_cvt_pack;
// memory.c
ReadInstruction ptx_read_cvta, ptx_read_ld, ptx_read_st, ptx_read_atomic, ptx_read_fence, ptx_read_copy,
    ptx_read_policy, ptx_read_nothing;
// threads.c
ReadInstruction ptx_read_bar, ptx_read_bar_warp, ptx_read_warp, ptx_read_nanosleep;
// matrix.c
ReadInstruction ptx_read_wmma_memory, ptx_read_mma, ptx_read_ldmatrix;
// texture.c
ReadInstruction ptx_read_tex, ptx_read_surface;
void ptx_drop_unread_channels(IrFunction *function, Arena *scratch);
// control.c
ReadInstruction ptx_read_call, ptx_read_bra, ptx_read_brx, ptx_read_ret, ptx_read_end;
