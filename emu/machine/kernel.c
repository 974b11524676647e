#include "machine/kernel.h"
#include "base/host.h"
#include "machine/names.h"
#include <string.h>

enum { SHORT_NAMES = 1 << (32 - SHORT_OFFSET_BITS) };

static void add_function(Machine *machine, Kernel *kernel, const IrFunction *function) {
  uint32_t *number = &kernel->layout->function_numbers[function->symbol->index];
  if (*number || !function->blocks.count) return;
  VEC_PUSH(machine->arena, kernel->functions, function);
  *number = kernel->functions.count;
}

// A pointer may come from another launch, so a call through one can reach any function of this side.
static void add_possible_callees(Machine *machine, Kernel *kernel) {
  IrFunctionKind kind = kernel->function->kind == FUNCTION_HOST ? FUNCTION_HOST : FUNCTION_DEVICE;
  VEC_EACH (symbol, machine->module->symbols)
    if ((*symbol)->function && (*symbol)->function->kind == kind) add_function(machine, kernel, (*symbol)->function);
}

// Numbers the blocks and sites, and marks in `uses_shared` the shared variables that they name.
static void find_functions(Machine *machine, Kernel *kernel, bool *uses_shared) {
  bool calls_pointers = false;
  add_function(machine, kernel, kernel->function);
  for (uint32_t i = 0; i < kernel->functions.count; i++) {
    VEC_EACH (block, kernel->functions.items[i]->blocks) {
      VEC_PUSH(machine->arena, kernel->blocks, *block);
      IR_EACH_INST (inst, *block) {
        VEC_PUSH(machine->arena, kernel->sites, inst);
        kernel->layout->watches_memory |= inst->op == OP_ATOM || (inst->op == OP_LD && inst->order != ORDER_WEAK);
        for (const IrOperand *source = inst->src; source < inst->src + inst->src_count; source++)
          if (source->kind == OPERAND_SYMBOL && !source->symbol->function && source->symbol->space == SPACE_SHARED)
            uses_shared[source->symbol->index] = true;
        kernel->layout->reads_clock |=
            inst->op == OP_MOV && inst->src[0].kind == OPERAND_SPECIAL && ir_is_clock(inst->src[0].special);
        if (inst->op != OP_CALL) continue;
        if (inst->src[0].kind == OPERAND_SYMBOL && inst->src[0].symbol->function) {
          add_function(machine, kernel, inst->src[0].symbol->function);
        } else if (!calls_pointers) {
          calls_pointers = true;
          add_possible_callees(machine, kernel);
        }
      }
    }
  }
}

static Allocation *add_shared(Machine *machine, KernelLayout *layout, const IrSymbol *symbol) {
  if (layout->shared.count == SHORT_NAMES - 1)
    machine_stop_at_limit(machine, symbol->source.span, "a kernel may use at most %d shared variables",
                          SHORT_NAMES - 1);
  Allocation *allocation = NEW(machine->arena, Allocation);
  VEC_PUSH(machine->arena, layout->shared, allocation);
  *allocation = (Allocation){.start = SHARED_WINDOW + SHORT_POINTER_TO(layout->shared.count),
                             .kind = MEMORY_SHARED,
                             .symbol = symbol,
                             .made_at = symbol->source.span};
  return allocation;
}

// Static variables lie in the order of their declarations. The dynamic part follows, under all its names.
static void lay_out_shared(Machine *machine, Kernel *kernel, const bool *used) {
  KernelLayout *layout = kernel->layout;
  uint64_t end = 0;
  VEC_EACH (item, machine->module->symbols) {
    const IrSymbol *symbol = *item;
    if (!used[symbol->index]) continue;
    if (!symbol->defined && !layout->dynamic_shared) layout->dynamic_shared = add_shared(machine, layout, symbol);
    Allocation *allocation = symbol->defined ? add_shared(machine, layout, symbol) : layout->dynamic_shared;
    layout->shared_by_symbol[symbol->index] = allocation;
    if (!symbol->defined) continue;
    allocation->offset = (uint32_t)ROUND_UP(end, MAX(symbol->align, 1));
    allocation->size = (uint32_t)MIN(symbol->size, INT32_MAX);
    end = MIN((uint64_t)allocation->offset + allocation->size, INT32_MAX);
  }
  if (layout->dynamic_shared) end = layout->dynamic_shared->offset = (uint32_t)ROUND_UP(end, 16);
  kernel->static_shared_bytes = (uint32_t)end;
}

static void lay_out_parameters(Machine *machine, Kernel *kernel) {
  uint32_t count = kernel->function->kernel_params.count;
  kernel->parameter_offsets = NEW_ARRAY(machine->arena, uint32_t, count);
  kernel->layout->parameters = NEW_ARRAY(machine->arena, Allocation *, count);
  for (uint32_t i = 0; i < count; i++) {
    const IrSymbol *symbol = kernel->function->kernel_params.items[i];
    kernel->parameter_offsets[i] = ROUND_UP(kernel->parameter_bytes, MAX(symbol->align, 1));
    kernel->parameter_bytes = (uint32_t)MIN(kernel->parameter_offsets[i] + symbol->size, INT32_MAX);
    Allocation *allocation = memory_new_name(machine, MEMORY_PARAMETER, symbol, symbol->source.span);
    if (!allocation || !memory_provide(machine, allocation, symbol->size)) return;
    allocation->read_only = true;
    memory_publish(machine, allocation);
    kernel->layout->parameters[i] = allocation;
  }
}

Kernel *machine_kernel(Machine *machine, const IrFunction *function) {
  VEC_EACH (known, machine->kernels)
    if ((*known)->function == function) return *known;
  Arena *arena = machine->arena;
  uint32_t symbol_count = machine->module->symbols.count;
  Kernel *kernel = NEW(arena, Kernel);
  VEC_PUSH(arena, machine->kernels, kernel);
  KernelLayout *layout = kernel->layout = NEW(arena, KernelLayout);
  kernel->function = function;
  layout->function_numbers = NEW_ARRAY(arena, uint32_t, symbol_count);
  layout->shared_by_symbol = NEW_ARRAY(arena, Allocation *, symbol_count);
  bool *uses_shared = NEW_ARRAY(arena, bool, symbol_count);
  find_functions(machine, kernel, uses_shared);
  layout->locals = NEW_ARRAY(arena, LocalNames, kernel->functions.count);
  layout->counts = NEW_ARRAY(arena, BlockCounts, kernel->blocks.count);
  lay_out_shared(machine, kernel, uses_shared);
  lay_out_parameters(machine, kernel);
  return kernel;
}

const Allocation *kernel_variable(const Machine *machine, const Kernel *kernel, const IrSymbol *symbol) {
  if (symbol->function || symbol->space == SPACE_LOCAL) return NULL;
  if (symbol->space == SPACE_SHARED) return kernel->layout->shared_by_symbol[symbol->index];
  if (symbol->space == SPACE_PARAM) return kernel->layout->parameters[symbol->index];
  return machine->memory->statics[symbol->index];
}

int32_t kernel_function_index(const Kernel *kernel, const IrFunction *function) {
  return (int32_t)kernel->layout->function_numbers[function->symbol->index] - 1;
}

bool kernel_watches_memory(const Kernel *kernel) { return kernel->layout->watches_memory; }

BlockCounts *kernel_counts(const Kernel *kernel) { return kernel->layout->counts; }

void kernel_add_counts(const Kernel *kernel, const BlockCounts *more) {
  BlockCounts *counts = kernel_counts(kernel);
  for (BlockCounts *sum = counts; sum < counts + kernel->blocks.count; sum++, more++)
    *sum = (BlockCounts){sum->warps + more->warps, sum->threads + more->threads, sum->divergent + more->divergent};
}

void code_link(Code *code) { code->run = (PathStatus(*)(Path *, uint8_t *))host_link(code->module, code->module_size); }

Code *machine_generate(Machine *machine, const CodeRequest *request) {
  double start = host_milliseconds();
  Code *code = machine->options.generate(machine, request);
  machine->generate_ms += host_milliseconds() - start;
  return code;
}

const Code *kernel_known_code(const Kernel *kernel, Dim3 block, uint32_t events) {
  VEC_EACH (known, kernel->layout->codes)
    if ((*known)->request.events == events && !memcmp(&(*known)->request.block, &block, sizeof block)) return *known;
  return NULL;
}

const Code *kernel_code(Machine *machine, const Kernel *kernel, Dim3 block, uint32_t events) {
  const Code *known = kernel_known_code(kernel, block, events);
  if (known) return known;
  CodeRequest request = {kernel, kernel->function->kind == FUNCTION_HOST ? SIDE_HOST : SIDE_DEVICE, block,
                         .events = events};
  Code *code = machine_generate(machine, &request);
  if (code) VEC_PUSH(machine->arena, kernel->layout->codes, code);
  return code;
}
