#include "random_ir.h"
#include "ir/evaluate.h"
#include "ir/passes/edit.h"
#include "random.h"
#include <string.h>

enum { VALUES = 5, LABELS = 3, FUNCTIONS = 4 };

typedef struct Writer {
  uint64_t random;
  IrModule *module;
  IrSymbol *global, *shared, *functions[FUNCTIONS];
  uint32_t function_count;
  IrFunction *function;
  IrBlock *block, *labels[LABELS];
  IrReg values[VALUES], counter, fuel, pointer, wide;
  IrSymbol *local;
  int64_t markers;
} Writer;

static const IrVariable watched = {.name = "watched"};

static uint32_t below(Writer *w, uint32_t limit) { return (uint32_t)(draw(&w->random) >> 1) % limit; }
#define PICK(w, ...) ((const int[]){__VA_ARGS__}[below(w, COUNT_OF(((const int[]){__VA_ARGS__})))])

static IrInst *write_inst(Writer *w, IrOp op, IrType type, IrReg dst, uint32_t count, const IrOperand *sources) {
  IrInst *inst = ir_new_inst(w->function, op, type, dst != 0, count);
  if (count) memcpy(inst->src, sources, count * sizeof *sources);
  if (dst) inst->dst[0] = dst;
  inst->span = (Span){1, 2};
  ir_insert(w->block, NULL, inst);
  return inst;
}
#define WRITE(w, op, type, dst, ...) \
  write_inst(w, op, type, dst, COUNT_OF(((IrOperand[]){__VA_ARGS__})), (IrOperand[]){__VA_ARGS__})
#define VALUE(w, op, type, ...) result_of(WRITE(w, op, type, ir_new_reg((w)->function, type), __VA_ARGS__))

static IrReg any_variable(Writer *w) { return w->values[below(w, VALUES)]; }
static IrOperand any_value(Writer *w) {
  if (!below(w, 3)) return ir_imm((uint32_t)PICK(w, 0, 1, 2, 3, 4, 7, 8, 31, 32, 255, -1, -4, INT32_MIN, INT32_MAX));
  return ir_reg(below(w, 4) ? any_variable(w) : w->counter);
}

static IrOperand convert(Writer *w, IrOperand value, IrType from, IrType to) {
  if (value.kind == OPERAND_IMM) value.bits &= type_mask(from);
  IrInst *cvt = WRITE(w, OP_CVT, to, ir_new_reg(w->function, type_bits(to) < 16 ? TY_B32 : to), value);
  cvt->from = from;
  return result_of(cvt);
}

static IrOperand compare(Writer *w, IrMode mode, IrOperand a, IrOperand b) {
  IrInst *test = WRITE(w, OP_SETP, PICK(w, TY_S32, TY_U32), ir_new_reg(w->function, TY_PRED), a, b);
  test->mode = mode;
  return result_of(test);
}

static IrOperand any_condition(Writer *w) {
  IrOperand holds = compare(w, MODE_EQ + below(w, 6), any_value(w), any_value(w));
  return below(w, 4) ? holds : VALUE(w, OP_NOT, TY_PRED, holds);
}

static void jump(Writer *w, IrBlock *target, IrBlock *next) {
  write_inst(w, OP_BRA, TY_NONE, 0, 0, NULL)->target[0] = target;
  w->block = next;
}

// Goes on in the side where the condition holds.
static void branch(Writer *w, IrOperand condition, IrBlock *otherwise) {
  IrInst *inst = WRITE(w, OP_BRA, TY_NONE, 0, condition);
  inst->target[0] = w->block = ir_new_block(w->function);
  inst->target[1] = otherwise;
}

static IrOperand generic_address(Writer *w, IrSymbol *symbol) {
  if (w->function->kind == FUNCTION_HOST) return VALUE(w, OP_MOV, TY_U64, ir_address(symbol));
  IrInst *cvta = WRITE(w, OP_CVTA, TY_U64, ir_new_reg(w->function, TY_U64), ir_address(symbol));
  cvta->space = symbol->space;
  return result_of(cvta);
}

static IrOperand any_base(Writer *w) {
  IrSymbol *symbols[] = {w->global, w->shared, w->local};
  return below(w, 3) ? generic_address(w, symbols[below(w, 3)]) : ir_reg(w->pointer);
}

static void write_access(Writer *w) {
  IrType type = PICK(w, TY_U8, TY_S8, TY_S16, TY_U32, TY_U32, TY_U32, TY_U64);
  uint32_t size = ir_type_size(type);
  IrOperand base = any_base(w), index = ir_imm(below(w, 2));
  if (!below(w, 4)) index = VALUE(w, OP_AND, TY_B32, any_value(w), ir_imm(1));
  IrInst *sum = WRITE(w, OP_ADD, TY_S32, ir_new_reg(w->function, TY_S32), index, ir_imm(below(w, 3)));
  sum->mods = below(w, 2) ? MOD_NO_WRAP : 0;
  index = convert(w, result_of(sum), PICK(w, TY_S32, TY_U32), TY_S64);
  IrOperand address = VALUE(w, OP_ADD, TY_S64, base, VALUE(w, OP_MUL, TY_S64, index, ir_imm(size)));
  IrReg reg = size == 8 ? w->wide : any_variable(w);
  if (below(w, 2))
    WRITE(w, OP_LD, type, reg, address);
  else
    WRITE(w, OP_ST, type, 0, address, ir_reg(reg));
}

// Two fields of an aligned pair, with anything between them.
static void write_fields(Writer *w) {
  IrOperand base = any_base(w);
  for (uint32_t i = 0, second_first = below(w, 2); i < 2; i++) {
    IrInst *load = WRITE(w, OP_LD, TY_U32, any_variable(w), base);
    load->offset = i == second_first ? 0 : 4;
    load->align = load->offset ? 4 : 8;
    if (!below(w, 3)) write_access(w);
  }
}

static void write_arithmetic(Writer *w) {
  IrOp op = PICK(w, OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR, OP_MIN);
  IrOperand a = any_value(w);
  if (!below(w, 6)) a = VALUE(w, OP_SELP, TY_B32, any_value(w), ir_imm(0), any_condition(w));
  while (!below(w, 4)) {
    IrType narrow = PICK(w, TY_S8, TY_U8, TY_S16, TY_U16, TY_S64, TY_U64);
    a = convert(w, convert(w, a, PICK(w, TY_S32, TY_U32, TY_S8, TY_U16), narrow), narrow, PICK(w, TY_S32, TY_U32));
  }
  IrType type = PICK(w, TY_S32, TY_U32);
  if (below(w, 6)) {
    WRITE(w, op, type, any_variable(w), a, any_value(w));
    return;
  }
  IrOperand b = convert(w, any_value(w), PICK(w, TY_S32, TY_U32), TY_S64);
  a = VALUE(w, OP_MUL, TY_S64, convert(w, a, type, TY_S64), b);
  WRITE(w, OP_MUL, TY_S64, w->wide, a, ir_imm((uint64_t)PICK(w, 1, 4, -3, INT32_MAX)));
}

static void write_statements(Writer *w, int depth);

static void write_if(Writer *w, int depth) {
  IrBlock *otherwise = ir_new_block(w->function), *join = ir_new_block(w->function);
  IrOperand condition = any_condition(w);
  if (!below(w, 3)) { // && as a value
    IrBlock *known = ir_new_block(w->function);
    IrReg both = ir_new_reg(w->function, TY_B32);
    WRITE(w, OP_MOV, TY_B32, both, ir_imm(0));
    branch(w, condition, known);
    WRITE(w, OP_SELP, TY_B32, both, ir_imm(1), ir_imm(0), any_condition(w));
    jump(w, known, known);
    condition = compare(w, MODE_NE, ir_reg(both), ir_imm(0));
  }
  branch(w, condition, otherwise);
  write_statements(w, depth - 1);
  jump(w, join, otherwise);
  write_statements(w, depth - 1);
  jump(w, join, join);
}

static void write_loop(Writer *w, int depth) {
  IrBlock *header = ir_new_block(w->function), *exit = ir_new_block(w->function);
  IrReg outer = w->counter, counter = w->counter = ir_new_reg(w->function, TY_S32);
  IrOperand limit = ir_imm((uint32_t)PICK(w, 0, 1, 2, 3, 4, 8));
  if (!below(w, 4)) limit = ir_reg(outer);
  ir_add_copy(w->function, w->function->blocks.items[0]->first, counter, ir_imm(0)); // for a goto into the loop
  WRITE(w, OP_MOV, TY_S32, counter, ir_imm(0));
  header->unroll = (uint32_t)PICK(w, 0, 0, 1, 2, -1);
  jump(w, header, header);
  bool tests_first = below(w, 3);
  if (tests_first) branch(w, compare(w, MODE_LT, ir_reg(counter), limit), exit);
  write_statements(w, depth - 1);
  WRITE(w, OP_ADD, TY_S32, counter, ir_reg(counter), ir_imm(1));
  if (!below(w, 4)) branch(w, any_condition(w), exit);
  if (!tests_first) branch(w, compare(w, MODE_LT, ir_reg(counter), limit), exit);
  jump(w, header, exit);
  w->counter = outer;
}

static void write_goto(Writer *w) {
  IrBlock *next = ir_new_block(w->function);
  WRITE(w, OP_ADD, TY_S32, w->fuel, ir_reg(w->fuel), ir_imm(1));
  branch(w, compare(w, MODE_LT, ir_reg(w->fuel), ir_imm(6)), next);
  branch(w, any_condition(w), next);
  jump(w, w->labels[below(w, LABELS)], next);
}

static void write_return(Writer *w) {
  WRITE(w, OP_ST, TY_U64, 0, generic_address(w, w->global), ir_reg(w->wide));
  IrOperand result = any_value(w);
  write_inst(w, OP_RET, TY_NONE, 0, w->function->results.count, &result);
  w->block = ir_new_block(w->function);
}

static void write_statements(Writer *w, int depth) {
  for (uint32_t left = below(w, 6); left; left--) {
    if (below(w, 2)) write_inst(w, OP_STATEMENT, TY_NONE, 0, 0, NULL)->offset = ++w->markers;
    IrBlock *label = w->labels[below(w, LABELS)];
    if (!below(w, 8) && !label->first && label != w->block) jump(w, label, label);
    uint32_t kind = below(w, depth ? 20 : 15);
    if (kind < 5) write_arithmetic(w);
    if (kind >= 5 && kind < 10) (below(w, 6) ? write_access : write_fields)(w);
    if (kind == 10) WRITE(w, OP_ASSIGN, TY_B32, 0, ir_reg(any_variable(w)))->variable = &watched;
    if (kind == 11 && !below(w, 2)) WRITE(w, OP_MOV, TY_U64, w->pointer, any_base(w));
    if (kind == 12 && !below(w, 2)) write_goto(w);
    if (kind == 13 && !below(w, 6)) write_return(w);
    if (kind == 14 && w->function_count)
      WRITE(w, OP_CALL, TY_NONE, any_variable(w), ir_address(w->functions[below(w, w->function_count)]), any_base(w),
            any_value(w));
    if (kind >= 15) (kind < 18 ? write_if : write_loop)(w, depth);
  }
}

static IrSymbol *write_function(Writer *w, IrFunctionKind kind, bool is_root) {
  IrSymbol *symbol = ir_private_symbol(w->module, "f");
  IrFunction *function = w->function = ir_function(w->module, symbol, kind);
  function->inlining = PICK(w, INLINE_DEFAULT, INLINE_ALWAYS, INLINE_ALWAYS, INLINE_NEVER);
  w->block = ir_new_block(function);
  w->local = ir_local(function, ARRAY_BYTES, 8);
  w->pointer = ir_new_reg(function, TY_U64);
  for (int i = 0; i < LABELS; i++) w->labels[i] = ir_new_block(function);
  WRITE(w, OP_MOV, TY_S32, w->counter = ir_new_reg(function, TY_S32), ir_imm(2));
  WRITE(w, OP_MOV, TY_S32, w->fuel = ir_new_reg(function, TY_S32), ir_imm(0));
  WRITE(w, OP_MOV, TY_S64, w->wide = ir_new_reg(function, TY_S64), ir_imm(0x1234567890));
  for (uint32_t i = 0; i < VALUES; i++) {
    w->values[i] = ir_new_reg(function, TY_B32);
    if (i || is_root) WRITE(w, OP_LD, TY_U32, w->values[i], generic_address(w, w->global))->offset = 4 * (int64_t)i;
  }
  for (int at = 0; at < ARRAY_BYTES; at += 4)
    WRITE(w, OP_ST, TY_U32, 0, generic_address(w, w->local), any_value(w))->offset = at;
  if (is_root) {
    WRITE(w, OP_MOV, TY_U64, w->pointer, generic_address(w, w->shared));
  } else {
    VEC_PUSH(function->arena, function->params, w->pointer);
    VEC_PUSH(function->arena, function->params, w->values[0]);
    VEC_PUSH(function->arena, function->results, TY_B32);
  }
  write_statements(w, is_root ? 3 : (int)below(w, 2));
  for (int i = 0; i < LABELS; i++)
    if (!w->labels[i]->first && w->labels[i] != w->block) jump(w, w->labels[i], w->labels[i]);
  write_return(w);
  return symbol;
}

IrFunction *write_program(IrModule *module, uint64_t seed) {
  Writer w = {seed * 0x9e3779b97f4a7c15, module, .global = ir_private_symbol(module, "g"),
              .shared = ir_private_symbol(module, "s")};
  bool on_host = seed % 4 == 0;
  w.global->space = on_host ? SPACE_HOST : SPACE_GLOBAL;
  w.shared->space = on_host ? SPACE_HOST : SPACE_SHARED;
  w.global->defined = w.shared->defined = true;
  for (; w.function_count < FUNCTIONS; w.function_count++)
    w.functions[w.function_count] = write_function(&w, on_host ? FUNCTION_HOST : FUNCTION_DEVICE, false);
  IrFunction *root = write_function(&w, on_host ? FUNCTION_HOST : FUNCTION_KERNEL, true)->function;
  if (on_host) module->entry = root;
  return root;
}
