// The state of lowering, shared by the files of this folder.
//
// A scalar value is an operand. A bool is a predicate, and a char or short is held in 32 bits, extended as its sign
// says. An aggregate is never a value: it is built in, or copied between, places.
#pragma once
#include "cuda/lower/lower.h"
#include "cuda/lower/mangle.h"
#include "ptx/ptx.h"

// What a function or variable links to on one side.
typedef struct Entity {
  LinkName name;
  IrSymbol *symbol; // null until it is reached
  const ParsedFile *file;
  Function *function; // the definition, if there is one
  Variable *variable;
  Span reached_from; // the user's code that first led here
  bool is_started, is_finished, may_throw;
} Entity;

typedef struct Program {
  Arena *arena;
  IrModule *module;
  Table entities[2]; // by IrSide, and by link name with the file's address added for a private one
  Table device_names;
  Table source_types;
  VEC(Entity *) reached;
  Entity *main;
  uint32_t depth;
  uint64_t instructions;
  bool refused; // a limit was passed

  IrSymbol *unwinding; // nonzero while a function returns by exception
  bool throws;
  const ParsedFile *thrower;     // a file that has a `terminate`, if any does
  VEC(IrInst *) unwinding_tests; // the branches on it
} Program;

// An automatic variable: a register, or else memory.
typedef struct Local {
  IrReg reg;
  IrSymbol *symbol;
  IrOperand address; // of an aggregate parameter or result, which the caller holds
  const IrVariable *source;
} Local;

typedef struct Place {
  Type *type;
  Span span;
  const Local *in_register;
  IrOperand address;
  int64_t offset;
  IrSpace space;
  uint32_t align;
  const Field *bit_field;
  bool is_whole; // it is known to be no base, so the padding at its end is its own
} Place;

// What is to be done on leaving the code being lowered: a list from the innermost outwards, which is never changed.
typedef struct Cleanup {
  struct Cleanup *outer;
  uint32_t depth;
  const Expr *action;
  IrBlock *handler;         // in place of an action: a try block's
  const Variable *variable; // the temporary that the action destroys, and its storage at that time
  Local *local;
  IrReg was_built;        // for a temporary in a branch of its expression
  const IrOperand *first; // for elements: the action is done to each from here to the one before the local
  bool only_on_throw;
  IrBlock *unwind; // where unwinding enters it, once that is needed
} Cleanup;

typedef struct FullExpression {
  struct FullExpression *outer;
  Cleanup *cleanups;
  IrBlock *block; // it begins in this block, after this instruction
  IrInst *after;
  uint32_t branches; // around the part being lowered
} FullExpression;

// The assignment that an EXPR_OLD_VALUE reads from.
typedef struct Assignment {
  struct Assignment *outer;
  const Expr *target;
  Place place;
  IrOperand old;
  bool has_place, has_old;
} Assignment;

// One function, on one side.
typedef struct Lowering {
  Program *program;
  Entity *entity;
  const ParsedFile *file;
  IrSide side;
  bool is_users, is_math;
  IrFunction *function;
  IrBlock *block; // null where control cannot come
  Span span;      // given to new instructions
  uint32_t scope_end;
  Table locals, labels; // by Variable and by Stmt
  IrOperand result_address, varargs;
  Cleanup *cleanups, *outermost; // the latter does nothing, and stands for leaving the function
  VEC(Cleanup *) unwound;        // those whose `unwind` block is still empty
  FullExpression *full_expression;
  Assignment *assignment;
  PtxAsm assembly;
} Lowering;

// emit.c: appends instructions.
IrType register_type(const Type *type);
static inline IrType word_for(IrType type) { return ir_type_size(type) == 8 ? TY_B64 : TY_B32; }
IrType memory_type(const Type *type);
IrType passed_type(const Type *type); // as an argument or a result
IrBlock *new_block(Lowering *l);
// Code goes on in `block`, which the current block falls into.
void start_block(Lowering *l, IrBlock *block);
IrInst *emit(Lowering *l, IrOp op, IrType type, uint32_t dst_count, uint32_t src_count);
// An instruction with one result, of the type `result`. EMIT's is the instruction's own.
IrInst *emit_operation(Lowering *l, IrOp op, IrType type, IrType result, const IrOperand *sources, uint32_t count);
#define EMIT_AS(l, op, type, result, ...) \
  emit_operation(l, op, type, result, (IrOperand[]){__VA_ARGS__}, COUNT_OF(((IrOperand[]){__VA_ARGS__})))
#define EMIT(l, op, type, ...) result_of(EMIT_AS(l, op, type, type, __VA_ARGS__))
static inline IrOperand result_of(const IrInst *inst) { return ir_reg(inst->dst[0]); }
void emit_move(Lowering *l, IrReg to, IrOperand value);
IrOperand emit_compare(Lowering *l, IrMode mode, IrType type, IrOperand a, IrOperand b);
IrInst *emit_cvt(Lowering *l, IrType to, IrType from, IrOperand value);
void emit_jump(Lowering *l, IrBlock *to);
void emit_branch(Lowering *l, IrOperand condition, IrBlock *yes, IrBlock *no);
void emit_trap(Lowering *l);
// Recursion over the tree goes between these. False, once a limit is passed.
bool descend(Lowering *l);
static inline void ascend(Lowering *l) { l->program->depth--; }
// The place to blame for the current span: itself, or the user's code that led into our header.
Span blamed_span(const Lowering *l);

// source_types.c
const SourceType *source_type_of(Program *program, Type *type);
IrVariable source_variable(Program *program, const char *name, Type *type, Span span);

// link.c: finds definitions, and makes the symbols of what is reached.
void link_definitions(Program *program, const ParsedFile *file);
bool runs_on(const Function *function, IrSide side);
void check_declaration(Lowering *l, const Function *declared, const Function *defined);
Entity *reach_function(Lowering *l, Function *function);
IrSymbol *reach_variable(Lowering *l, Variable *variable);
void lower_initial_value(Program *program, Entity *entity);
// A function that the runtime supplies, and that source need not declare. The types end with TY_NONE.
IrSymbol *runtime_function(Lowering *l, const char *name, IrType result, const IrType *parameters);

// function.c
void declare_signature(Program *program, IrFunction *target, const Function *function);
void lower_function(Program *program, Entity *entity);
Lowering begin_function(Program *program, Entity *entity);
// With no value, a function that has a result gives an unset one.
void emit_return(Lowering *l, const IrOperand *value);

// place.c
Local *declare_local(Lowering *l, const Variable *variable);
void bind_local(Lowering *l, const Variable *variable, Local *local);
void mark_assignment(Lowering *l, const IrVariable *variable, IrType type, IrOperand value);
void bind_to_address(Lowering *l, const Variable *variable, IrOperand address);
Place local_place(Lowering *l, const Local *local, Type *type);
Place memory_place(Lowering *l, IrOperand address, Type *type);
Place scratch_place(Lowering *l, Type *type);
Place scratch_bytes(Lowering *l, uint64_t size, uint32_t align);
Place part_of(Place whole, uint64_t offset, Type *type, const Field *field);
Place lower_place(Lowering *l, const Expr *expr);
// For a device variable, cvta of its symbol.
IrOperand generic_address(Lowering *l, IrSymbol *symbol);
IrOperand address_of(Lowering *l, Place place);
bool is_in_registers(const Expr *place);
// False unless the place is a field of threadIdx or its kin.
bool read_special(Lowering *l, const Expr *place, IrOperand *value);

// access.c
// `count` neighbouring values of `type`, as one access.
IrInst *emit_load(Lowering *l, Place from, IrType type, uint32_t count);
void emit_store(Lowering *l, Place to, IrType type, const IrOperand *values, uint32_t count);
IrOperand load(Lowering *l, Place from);
// Gives what the place then holds, which a bit-field may have cut.
IrOperand store(Lowering *l, Place to, IrOperand value);

// aggregate.c
void copy_aggregate(Lowering *l, Place to, Place from);
void zero_aggregate(Lowering *l, Place to);
void initialize(Lowering *l, Place to, const Expr *value);

// arithmetic.c
IrOperand narrowed(Lowering *l, IrOperand value, IrType type);
IrOperand convert(Lowering *l, IrOperand value, const Type *from, const Type *to);
IrOperand widened_bool(Lowering *l, IrOperand value, const Type *type);
IrOperand received_value(Lowering *l, IrOperand value, const Type *type);
IrOperand apply_unary(Lowering *l, const Expr *expr, IrOperand value);
IrOperand apply_binary(Lowering *l, const Expr *expr, IrOperand left, IrOperand right);

// expression.c
uint64_t constant_bits(const Expr *expr);
// Evaluates anything; gives the value of a scalar.
IrOperand lower_value(Lowering *l, const Expr *expr);
// `result` receives the value of a scalar assignment.
Place lower_assignment(Lowering *l, const Expr *expr, IrOperand *result);

// branch.c
// Goes to `yes` or `no`.
void lower_condition(Lowering *l, const Expr *condition, IrBlock *yes, IrBlock *no);
IrOperand lower_logical(Lowering *l, const Expr *expr);
// A ?: of any type. An aggregate initializes `into`.
IrOperand lower_conditional(Lowering *l, const Expr *expr, const Place *into);
// `outer(c ? a : b)` as `c ? outer(a) : outer(b)`, for an `outer` whose `left` is such a place.
Expr *distributed(Lowering *l, const Expr *outer);

// call.c
// An aggregate result, or a constructor's object, is `into`.
IrOperand lower_call(Lowering *l, const Expr *call, const Place *into);
void lower_launch(Lowering *l, const Expr *launch);
IrOperand emit_call_to(Lowering *l, IrOperand callee, IrType result, const IrOperand *arguments, uint32_t count);

// cleanup.c
void push_cleanup(Lowering *l, Cleanup cleanup);
void schedule_destruction(Lowering *l, const Variable *variable, Local *local, bool is_temporary);
// Has an exception destroy the object at `address`, which `built` stands for, until drop_guards.
void push_guard(Lowering *l, const Variable *built, IrOperand address);
void drop_guards(Lowering *l, Cleanup *since);
// Emits the cleanups from the current ones out to `until`, for a way out that is not an exception.
void run_cleanups(Lowering *l, const Cleanup *until);
// The same for a return. `result`, if not null, stands for the object to destroy if one of them throws.
void run_last_cleanups(Lowering *l, const Variable *result);
void begin_full_expression(Lowering *l, FullExpression *full);
void end_full_expression(Lowering *l);
IrOperand lower_full_expression(Lowering *l, const Expr *expr);
void initialize_fully(Lowering *l, Place to, const Expr *value);
// After the body: the paths that its exceptions take.
void lower_unwinding(Lowering *l);
void emit_terminate(Lowering *l);
void emit_throw(Lowering *l);
// After a call that may have thrown.
void test_unwinding(Lowering *l);
void drop_needless_unwinding_tests(Program *program);

// statement.c
void lower_statement(Lowering *l, Stmt *stmt);
IrOperand lower_statement_expression(Lowering *l, const Expr *expr, const Place *into);

// assembly.c
void lower_asm(Lowering *l, const Stmt *stmt);
