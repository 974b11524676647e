// Error codes: the last error, sticky errors, and the findings for errors that a program never reads.
#include "runtime/cuda/gpu.h"

enum { CALL_NS = 500 };

// ---- Whether the program looks at a call's result

static bool is_used(const IrFunction *function, IrReg reg) {
  VEC_EACH (block, function->blocks)
    IR_EACH_INST (inst, *block) {
      if (inst->mods & MOD_GHOST || ir_ops[inst->op].effect == EFFECT_MARKS) continue;
      for (uint32_t i = 0; i < inst->src_count; i++)
        if (inst->src[i].kind == OPERAND_REG && inst->src[i].reg == reg) return true;
    }
  return false;
}

static const IrFunction *function_of(const IrModule *module, const IrBlock *block) {
  VEC_EACH (symbol, module->symbols) {
    const IrFunction *function = (*symbol)->function;
    if (function && block->index < function->blocks.count && function->blocks.items[block->index] == block)
      return function;
  }
  return NULL;
}

// A result that is stored or returned counts as read: where it goes from there is not followed.
static bool result_is_read(Call *call) {
  const IrInst *inst = call->at.inst;
  if (!inst || inst->dst_count == 0) return false;
  TableEntry *known = table_entry(&gpu_of(call)->results_read, (const void *)&inst, sizeof(const IrInst *));
  if (!known->value) {
    const IrFunction *function = function_of(call->machine->module, inst->block);
    known->value = arena_copy(runtime_of(call)->arena, &(bool){!function || is_used(function, inst->dst[0])}, 1);
  }
  return *(bool *)known->value;
}

// ---- Failed calls

cudaError_t refuse(Call *call, cudaError_t error, Finding why) {
  gpu_of(call)->refusal = why;
  return error;
}

cudaError_t refuse_value(Call *call, const char *message) {
  return refuse(call, cudaErrorInvalidValue, (Finding){.message = message});
}

cudaError_t answer(Call *call, Pointer pointer, const void *bytes, uint64_t size) {
  if (pointer) return call_write(call, pointer, bytes, size), cudaSuccess;
  return refuse(call, cudaErrorInvalidValue,
                (Finding){.message = "the pointer for its result is null",
                          .fix = "Pass the address of a variable, with & before its name."});
}

static Failure *new_failure(Call *call, cudaError_t error) {
  Runtime *runtime = runtime_of(call);
  Finding finding = runtime->gpu->refusal;
  bool is_launch = finding.kind == DIAG_LAUNCH;
  finding.kind = is_launch ? DIAG_LAUNCH : DIAG_API;
  finding.span = call->at.span;
  if (!is_launch)
    finding.message =
        say(runtime, "%s failed: %s", called_name(runtime, finding.span, runtime->gpu->function), finding.message);
  finding.message = say(runtime, "%s (%s%s)", finding.message, error_name(error),
                        call->at.inst ? ", which the program never reads" : "");
  Failure *failure = NEW(runtime->arena, Failure);
  *failure =
      (Failure){finding_keep(runtime, finding), error, .position = call->machine->module->diagnostics->list.count};
  VEC_PUSH(runtime->arena, runtime->gpu->failures, failure);
  return failure;
}

static void note_unread(Call *call, cudaError_t error) {
  TableEntry *entry = table_entry(&gpu_of(call)->failures_by_place, &call->at.span, sizeof(Span));
  if (!entry->value) entry->value = new_failure(call, error);
  Failure *failure = entry->value;
  failure->unread++, failure->recent++;
}

cudaError_t cuda_call(Call *call, const char *function, cudaError_t (*body)(Call *call)) {
  Runtime *runtime = runtime_of(call);
  Gpu *gpu = runtime->gpu;
  settle_launches(runtime);
  spend_ns(call, CALL_NS);
  gpu->function = function;
  // The fault behind a sticky error has a finding of its own.
  cudaError_t error = gpu->sticky_error ? gpu->sticky_error : body(call);
  if (error != cudaSuccess && error != cudaErrorNotReady) gpu->last_error = error;
  if (error != cudaSuccess && gpu->refusal.message && !result_is_read(call)) note_unread(call, error);
  gpu->refusal.message = NULL;
  arena_release(&runtime->scratch);
  return error;
}

static cudaError_t last_error(Call *call, bool clear) {
  Gpu *gpu = gpu_of(call);
  cudaError_t error = gpu->last_error;
  if (error != cudaSuccess) {
    bool is_read = result_is_read(call);
    VEC_EACH (each, gpu->failures) {
      Failure *failure = *each;
      bool is_told = is_read && failure->error == error;
      if (is_told) failure->unread -= failure->recent;
      if (is_told || clear) failure->recent = 0;
    }
  }
  if (clear) gpu->last_error = cudaSuccess;
  return gpu->sticky_error ? gpu->sticky_error : error;
}

uint64_t host_cudaGetLastError(Call *call) { return last_error(call, true); }
uint64_t host_cudaPeekAtLastError(Call *call) { return last_error(call, false); }

cudaError_t wg_succeed(Call *call) { return (void)call, cudaSuccess; }
cudaError_t wg_refuse(Call *call) {
  return refuse(call, (cudaError_t)int_arg(call, 0), (Finding){.message = string_arg(call, 1)});
}

// Each goes back to its place in time, so that a cause is listed before its effects.
void report_unread_errors(Runtime *runtime) {
  Diagnostics *diagnostics = runtime->machine->module->diagnostics;
  uint32_t inserted = 0;
  VEC_EACH (each, runtime->gpu->failures) {
    const Failure *failure = *each;
    uint32_t count = diagnostics->list.count;
    if (failure->unread) report(runtime, *failure->finding);
    if (diagnostics->list.count == count) continue;
    Diagnostic *diagnostic = VEC_LAST(diagnostics->list);
    diagnostic->count = failure->unread;
    uint32_t position = MIN(failure->position + inserted, count);
    inserted++;
    for (; count > position; count--) diagnostics->list.items[count] = diagnostics->list.items[count - 1];
    diagnostics->list.items[position] = diagnostic;
  }
}

bool runtime_has_refused_work(const Machine *machine) {
  const Gpu *gpu = ((const Runtime *)machine->runtime)->gpu;
  VEC_EACH (failure, gpu->failures)
    if ((*failure)->unread) return true;
  return gpu->fault != cudaSuccess;
}
