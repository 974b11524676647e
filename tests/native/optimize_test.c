// Random programs do the same before and after optimizing, with and without their ghosts, and end in the final form.
//
// A small interpreter of one thread is the oracle. An argument gives the number of programs.
#include "ir/evaluate.h"
#include "ir/passes/edit.h"
#include "ir/verify.h"
#include "random_ir.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GLOBAL_AT = 256, SHARED_AT = 512, STACK_AT = 1024, MEMORY = 1 << 16 };
#define WINDOW (1ULL << 40) // of generic addresses of shared memory

typedef struct Run {
  Arena *arena;
  bool observed;
  uint64_t stores, markers; // hashes of what has happened so far
  uint8_t memory[MEMORY];
} Run;

typedef struct Frame {
  const IrFunction *function;
  uint64_t *regs, stack;
} Frame;

static void mix(uint64_t *hash, uint64_t value) { *hash = (*hash ^ value ^ *hash >> 29) * 0x100000001b3 + 1; }

static uint64_t value_of(const Frame *frame, IrOperand operand) {
  if (operand.kind != OPERAND_SYMBOL) return operand.kind == OPERAND_REG ? frame->regs[operand.reg] : operand.bits;
  const IrSymbol *symbol = operand.symbol;
  if (symbol->space == SPACE_LOCAL) return frame->stack + (uint64_t)symbol->index * ARRAY_BYTES;
  return symbol->index ? SHARED_AT : GLOBAL_AT;
}

static uint64_t run_access(Run *run, const IrInst *inst, const uint64_t *sources) {
  uint64_t at = sources[0] + (uint64_t)inst->offset, value = 0;
  if (inst->space == SPACE_GENERIC && at >= WINDOW) at -= WINDOW;
  if (at > MEMORY - 8) abort();
  if (inst->op == OP_LD) {
    memcpy(&value, run->memory + at, ir_type_size(inst->type));
    return ir_is_signed(inst->type) ? (uint64_t)sign_extended(value, inst->type) : value;
  }
  memcpy(run->memory + at, &sources[1], ir_type_size(inst->type));
  if (at < STACK_AT) mix(&run->stores, at << 48 ^ sources[1]);
  return 0;
}

static void enter(Run *run, const Frame *frame, const IrBlock *from, const IrBlock *to) {
  VEC(uint64_t) values = {0};
  EACH_PHI (phi, to) VEC_PUSH(run->arena, values, value_of(frame, phi->src[ir_pred_index(to, from)]));
  const IrInst *phi = to->first;
  VEC_EACH (value, values) {
    frame->regs[phi->dst[0]] = *value;
    phi = phi->next;
  }
}

static uint64_t run_function(Run *run, const IrFunction *function, const uint64_t *arguments, uint64_t stack) {
  Frame frame = {function, NEW_ARRAY(run->arena, uint64_t, function->regs.count), stack};
  for (uint32_t i = 0; i < function->params.count; i++) frame.regs[function->params.items[i]] = arguments[i];
  for (const IrInst *inst = function->blocks.items[0]->first, *next;; inst = next) {
    next = inst->next;
    if (inst->op == OP_PHI || (!run->observed && !is_real(inst))) continue;
    uint64_t sources[4] = {0}, result = 0;
    for (uint32_t i = 0; i < inst->src_count; i++) {
      sources[i] = value_of(&frame, inst->src[i]);
      if (inst->op != OP_CALL && inst->op != OP_RET) sources[i] &= type_mask(ir_source_type(inst, i));
    }
    switch (inst->op) {
    case OP_RET: return sources[0];
    case OP_BRA: {
      const IrBlock *target = inst->target[inst->src_count && !sources[0]];
      enter(run, &frame, inst->block, target);
      next = target->first;
      break;
    }
    case OP_CALL:
      result = run_function(run, inst->src[0].symbol->function, sources + 1,
                            stack + (uint64_t)function->locals.count * ARRAY_BYTES);
      break;
    case OP_STATEMENT:
    case OP_ASSIGN: mix(&run->markers, run->stores + (uint64_t)inst->offset + sources[0]); break;
    case OP_LD:
    case OP_ST:
      result = run_access(run, inst, sources);
      if (inst->dst_count == 2) frame.regs[inst->dst[1]] = run_access(run, inst, (uint64_t[]){sources[0] + 4});
      break;
    case OP_CVTA: result = sources[0] + (inst->space == SPACE_SHARED ? WINDOW : 0); break;
    case OP_UNPACK:
      result = sources[0];
      frame.regs[inst->dst[1]] = result >> type_bits(inst->type) / 2;
      break;
    case OP_UNSET: result = 0xcdcdcdcd; break;
    default: result = ir_evaluate(inst, sources);
    }
    if (inst->dst_count) frame.regs[inst->dst[0]] = result & type_mask(reg_type(function, inst->dst[0]));
  }
}

static const Run *run_program(Arena *arena, const IrFunction *root, bool observed) {
  Run *run = NEW(arena, Run);
  run->arena = arena;
  run->observed = observed;
  for (int i = 0; i < ARRAY_BYTES; i++) run->memory[GLOBAL_AT + i] = (uint8_t)(i < 8 ? !(i % 4) : i * 37);
  run_function(run, root, NULL, STACK_AT);
  return run;
}

static const char *test_program(Arena *arena, uint64_t seed) {
  Sources sources = {.arena = arena};
  sources_add(&sources, "random.cu", "text", 4, false);
  IrModule *module = ir_module(arena, &sources, NULL);
  const IrFunction *root = write_program(module, seed);
  const Run *before = run_program(arena, root, true);
  ir_optimize(module, (IrOptions){0});
  VEC_EACH (symbol, module->symbols) {
    const char *broken = (*symbol)->function ? ir_verify(arena, (*symbol)->function) : NULL;
    if (broken) return broken;
  }
  const Run *observed = run_program(arena, root, true), *unobserved = run_program(arena, root, false);
  if (observed->stores != before->stores) return "it stores other values";
  if (observed->markers != before->markers) return "its markers tell another story";
  return unobserved->stores != before->stores ? "it needs a ghost" : NULL;
}

int main(int argc, char **argv) {
  uint64_t programs = argc > 1 ? strtoull(argv[1], NULL, 10) : 2000;
  int failures = 0;
  for (uint64_t seed = 1; seed <= programs && failures < 10; seed++) {
    Arena arena = {0};
    const char *failure = test_program(&arena, seed);
    if (failure) failures += printf("seed %llu: %s\n", (unsigned long long)seed, failure) > 0;
    arena_release(&arena);
  }
  return failures != 0;
}
