#include "cuda/compile.h"
#include "base/damage.h"
#include "cuda/lower/lower.h"
#include "cuda/parse.h"
#include <string.h>

typedef struct CudaProgram {
  Arena arena; // holds tokens and trees
  ParsedFiles files;
} CudaProgram;

static const Unit *parse_for(IrModule *module, const SourceFile *file, const CudaOptions *options, IrSide side,
                             bool *tests_side) {
  Arena *arena = &module->parsed->arena;
  Preprocessed *tokens = preprocess(arena, module, file, options, side);
  *tests_side = tokens->tests_side && tokens->language == LANGUAGE_CUDA;
  return tokens->failed ? NULL : parse(arena, module->sources, module->diagnostics, tokens);
}

// The two sides share most of their source, and would warn of it twice.
static void drop_repeated_warnings(Diagnostics *diagnostics, uint32_t first_new) {
  Diagnostic **list = diagnostics->list.items;
  uint32_t kept = first_new;
  for (uint32_t i = first_new; i < diagnostics->list.count; i++) {
    bool is_repeat = false;
    for (uint32_t j = 0; j < first_new && list[i]->severity == SEVERITY_WARNING; j++)
      is_repeat |= list[j]->span.begin == list[i]->span.begin && !strcmp(list[j]->message, list[i]->message);
    if (!is_repeat) list[kept++] = list[i];
    diagnostics->warnings -= is_repeat;
  }
  diagnostics->list.count = kept;
}

void cuda_compile(IrModule *module, const SourceFile *file, const CudaOptions *options) {
  if (!module->parsed) module->parsed = NEW(module->arena, CudaProgram);
  VEC_EACH (define, options->defines)
    module->has_per_thread_stream |= strstr(*define, "CUDA_API_PER_THREAD_DEFAULT_STREAM") == *define;
  Diagnostics *diagnostics = module->diagnostics;
  uint32_t errors = diagnostics->errors, first = diagnostics->list.count;
  bool tests_side;
  const Unit *unit = parse_for(module, file, options, SIDE_HOST, &tests_side);
  ParsedFile parsed = {{unit, unit}, options->fast_math};
  if (tests_side && diagnostics->errors == errors) {
    uint32_t first_new = diagnostics->list.count;
    parsed.units[SIDE_DEVICE] = parse_for(module, file, options, SIDE_DEVICE, &tests_side);
    drop_repeated_warnings(diagnostics, first_new);
  }
  name_damage(module->sources, diagnostics, first);
  VEC_PUSH(&module->parsed->arena, module->parsed->files, parsed);
}

void cuda_link(IrModule *module) {
  CudaProgram *program = module->parsed;
  if (!program) return;
  if (!module->diagnostics->errors) lower_program(&program->arena, module, program->files);
  arena_release(&program->arena);
  module->parsed = NULL;
}
