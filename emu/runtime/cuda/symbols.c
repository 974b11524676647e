// Device variables, as host code names them.
//
// On a GPU, such a variable's name in host code gives a useless host address. Here it gives the real one, so the
// runtime remembers which addresses the host has obtained in a way that would work.
#include "runtime/cuda/copy.h"

static const Allocation *device_variable_at(const Runtime *runtime, Pointer pointer) {
  const Allocation *memory = memory_named_by(runtime->machine, pointer);
  return memory && (memory->kind == MEMORY_DEVICE_STATIC || memory->kind == MEMORY_CONSTANT) ? memory : NULL;
}

static void learn_address(Runtime *runtime, Pointer pointer) {
  const Allocation *variable = device_variable_at(runtime, pointer);
  if (variable) table_entry(&runtime->gpu->known_addresses, &variable->start, sizeof(Pointer))->value = runtime;
}

void learn_copied_addresses(Runtime *runtime, const uint8_t *bytes, uint32_t size) {
  enum { LARGEST_TABLE = 4096 };
  for (uint32_t at = 0; size <= LARGEST_TABLE && at + sizeof(Pointer) <= size; at += sizeof(Pointer)) {
    Pointer pointer;
    memcpy(&pointer, bytes + at, sizeof pointer);
    learn_address(runtime, pointer);
  }
}

const Allocation *misused_symbol(Runtime *runtime, Pointer pointer) {
  const Allocation *variable = device_variable_at(runtime, pointer);
  bool is_named = variable && variable->symbol && variable->symbol->source.name;
  return is_named && !table_get(&runtime->gpu->known_addresses, &variable->start, sizeof(Pointer)) ? variable : NULL;
}

static cudaError_t find_symbol(Call *call, uint32_t argument, const Allocation **found) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = *found = memory_named_by(call->machine, call->args[argument]);
  if (memory && memory->symbol && memory->start == call->args[argument] && !is_pageable(memory)) return cudaSuccess;
  const char *name = argument_text(runtime, call->at.span, argument, "the symbol");
  return refuse(call, cudaErrorInvalidSymbol,
                (Finding){.message = say(runtime, "%s is not a __device__ or __constant__ variable", name),
                          .fix =
                              "Give the variable's own name, with no &, quotes or index. For memory from cudaMalloc, "
                              "use cudaMemcpy."});
}

cudaError_t cudaGetSymbolAddress(Call *call) {
  const Allocation *variable;
  learn_address(runtime_of(call), call->args[1]);
  return find_symbol(call, 1, &variable) ?: answer(call, call->args[0], &variable->start, 8);
}

cudaError_t cudaGetSymbolSize(Call *call) {
  const Allocation *variable;
  return find_symbol(call, 1, &variable) ?: answer(call, call->args[0], &(uint64_t){variable->size}, 8);
}

static cudaError_t copy_symbol(Call *call, uint32_t symbol_argument, uint32_t stream_argument) {
  Copy copy = plain_copy(call);
  copy.kind = (uint32_t)call->args[4];
  *(symbol_argument == 0 ? &copy.to : &copy.from) += call->args[3];
  const Allocation *variable;
  return find_symbol(call, symbol_argument, &variable) ?: submit_copy(call, copy, stream_argument);
}

cudaError_t cudaMemcpyToSymbol(Call *call) { return copy_symbol(call, 0, SYNCHRONOUS); }
cudaError_t cudaMemcpyFromSymbol(Call *call) { return copy_symbol(call, 1, SYNCHRONOUS); }
cudaError_t cudaMemcpyToSymbolAsync(Call *call) { return copy_symbol(call, 0, 5); }
cudaError_t cudaMemcpyFromSymbolAsync(Call *call) { return copy_symbol(call, 1, 5); }
