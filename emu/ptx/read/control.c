// Branches, calls and returns (PTX ISA 9.7.12).
//
// A call passes scalars in registers. An aggregate goes as a pointer to the caller's .param variable, and the pointers
// to aggregate results come first.
#include "ptx/read/reader.h"

void ptx_read_bra(Reader *reader, const Instruction *in) {
  ptx_branch(reader, ir_imm(1), ptx_label(reader, in->operands[0]), NULL, 0);
}

// Halves the range of targets with each test. Only the first branch is counted.
static void branch_among(Reader *reader, IrOperand index, IrBlock **targets, uint32_t low, uint32_t high) {
  uint32_t middle = (low + high) / 2, mods = reader->counted ? MOD_UNCOUNTED : 0;
  if (middle == low) {
    ptx_branch(reader, ir_imm(1), targets[low], NULL, mods);
    return;
  }
  IrBlock *below = ptx_new_block(reader), *above = ptx_new_block(reader);
  ptx_branch(reader, COMPARE(LT, TY_U32, index, ir_imm(middle)), below, above, mods);
  ptx_enter(reader, below);
  branch_among(reader, index, targets, low, middle);
  ptx_enter(reader, above);
  branch_among(reader, index, targets, middle, high);
}

void ptx_read_brx(Reader *reader, const Instruction *in) {
  IrOperand index = SOURCE(0, TY_U32);
  const Name *list = ptx_resolve_as(reader, in->operands[1], NAME_TARGETS, "the label of a .branchtargets list");
  if (!list) return;
  IrBlock **targets = NEW_ARRAY(reader->arena, IrBlock *, list->declaration->operands.count);
  uint32_t count = 0;
  EACH_TERM (label, list->declaration->operands) targets[count++] = ptx_label(reader, label);
  branch_among(reader, index, targets, 0, count);
}

void ptx_read_ret(Reader *reader, const Instruction *in) {
  if (reader->in_asm && reader->function->kind != FUNCTION_KERNEL)
    ptx_unsupported(reader, reader->span, "'ret' in an asm statement is only supported in a kernel");
  IrOperand *values = NEW_ARRAY(reader->arena, IrOperand, reader->results.count);
  for (uint32_t i = 0; i < reader->results.count; i++) values[i] = reader->results.items[i]->value;
  ptx_emit(reader, MODEL(RET, TY_NONE, .mods = in->model.mods), 0, NULL, reader->results.count, values);
}

// exit and trap.
void ptx_read_end(Reader *reader, const Instruction *in) { ptx_emit(reader, &in->model, 0, NULL, 0, NULL); }

typedef struct Call {
  VEC(IrReg) results;
  VEC(IrOperand) sources;
} Call;

static void pass(Reader *reader, Call *call, const Term *term, Shape shape, bool is_result) {
  const Name *name = term->kind == TERM_NAME ? ptx_resolve(reader, term) : NULL;
  IrOperand value;
  if (shape.is_aggregate || (name && name->kind == NAME_PARAMETER)) {
    if (!name || name->kind != NAME_PARAMETER || name->shape.is_aggregate != shape.is_aggregate ||
        name->shape.size != shape.size) {
      ptx_error(reader, term->span, "to match the function, this must be a .param %s of %llu bytes",
                shape.is_aggregate ? "array" : "scalar", (unsigned long long)shape.size);
      return;
    }
    value = name->value;
  } else {
    value = is_result ? ir_reg(ptx_destination(reader, term, shape.type, FIT_EXACT))
                      : ptx_source(reader, term, shape.type, FIT_EXACT);
    if (value.kind == OPERAND_IMM) value = STEP(MOV, ptx_register_type(shape.type), value); // a register has a width
  }
  if (is_result && !shape.is_aggregate)
    VEC_PUSH(reader->arena, call->results, value.reg);
  else
    VEC_PUSH(reader->arena, call->sources, value);
}

static void pass_all(Reader *reader, Call *call, Terms terms, const Shape *shapes, uint32_t count, bool are_results) {
  if (terms.count != count) {
    ptx_error(reader, reader->span, "the function has %u %s%s, but this call has %u", count,
              are_results ? "result" : "parameter", count == 1 ? "" : "s", terms.count);
    return;
  }
  EACH_TERM (term, terms) pass(reader, call, term, *shapes++, are_results);
}

static const Name *function_named(Reader *reader, const Term *term) {
  const Name *name = ptx_resolve_as(reader, term, NAME_SYMBOL, "a function");
  const IrFunction *function = name ? name->value.symbol->function : NULL;
  if (function && function->kind != FUNCTION_KERNEL) return name;
  ptx_error(reader, term->span, "'%s' is not a .func, so it cannot be called", term->name);
  return NULL;
}

// What follows a call through a pointer: a prototype, a list of the possible functions, or a table of them.
static const Name *prototype_named(Reader *reader, const Term *term) {
  const Name *name = term->kind == TERM_NAME ? ptx_resolve(reader, term) : NULL;
  if (name && name->kind == NAME_TARGETS) return function_named(reader, name->declaration->operands.first);
  const Term *table = name && name->kind == NAME_SYMBOL && name->declaration ? name->declaration->initial : NULL;
  if (table && table->parts.count) return function_named(reader, table->parts.first);
  return ptx_resolve_as(reader, term, NAME_PROTOTYPE, "the label of a .callprototype");
}

void ptx_read_call(Reader *reader, const Instruction *in) {
  const Term *next = in->operands[0];
  Terms results = {0}, arguments = {0};
  if (next->kind == TERM_LIST && next->next) results = next->parts, next = next->next;
  const Term *callee = next;
  next = next->next;
  if (next && next->kind == TERM_LIST) arguments = next->parts, next = next->next;
  if (next && next->next) ptx_error(reader, next->span, "a call is written 'call (results), function, (arguments);'");

  const Name *typed = next ? prototype_named(reader, next) : function_named(reader, callee);
  if (!typed) return;
  Call call = {0};
  IrOperand target = next ? ptx_source(reader, callee, TY_U64, FIT_EXACT) : typed->value;
  VEC_PUSH(reader->arena, call.sources, target);
  pass_all(reader, &call, results, typed->signature.results.items, typed->signature.results.count, true);
  pass_all(reader, &call, arguments, typed->signature.parameters.items, typed->signature.parameters.count, false);
  ptx_emit(reader, MODEL(CALL, TY_NONE), call.results.count, call.results.items, call.sources.count,
           call.sources.items);
}
