// Takes an input through the core as the command does, and checks what must hold of any input.
#include "api/run.h"
#include "base/host.h"
#include "fuzz.h"
#include "ir/verify.h"
#include "machine/audience.h"
#include "machine/kernel.h"
#include "ptx/ptx.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned finished_inputs;
static const uint8_t *input;
static size_t input_size;

// These replace tests/native/host.c's, so that an input reaches no real file.
int32_t host_file_size(FileUse use, const char *path) {
  return use == FILE_INCLUDE && !strcmp(path, "self.h") ? (int32_t)input_size : -1;
}

void host_read_file(FileUse use, const char *path, void *bytes, size_t size) {
  (void)use, (void)path;
  memcpy(bytes, input, size);
}

void require(bool holds, const char *complaint, const char *detail) {
  if (holds) return;
  fprintf(stderr, "%.*s\nFAULT: %s: %s\n", (int)input_size, input, complaint, detail);
  abort();
}

Compilation *start_compilation(const uint8_t *data, size_t size, const char **text) {
  input = data;
  input_size = size;
  Compilation *compilation = compilation_create();
  compilation_choose_device(compilation, "a100");
  *text = arena_string(&compilation->arena, (const char *)data, size);
  return compilation;
}

static void check_ir(Compilation *compilation) {
  VEC_EACH (symbol, compilation->module->symbols) {
    const IrFunction *function = (*symbol)->function;
    const char *fault = function && function->blocks.count ? ir_verify(&compilation->arena, function) : NULL;
    require(!fault, "the optimized IR is unsound", fault);
  }
}

static void check_printed_ptx(Compilation *compilation) {
  const char *text = ptx_print(compilation->module, &compilation->arena).text;
  if (compilation->diagnostics.errors) return;
  Compilation *again = compilation_create();
  compilation_choose_device(again, "a100");
  compilation_add_file(again, INPUT_PTX, "printed.ptx", text, strlen(text));
  VEC_EACH (diagnostic, again->diagnostics.list) {
    if ((*diagnostic)->severity != SEVERITY_ERROR) continue;
    const char *line = source_line(&again->sources, (*diagnostic)->span.begin);
    require(false, "the printed PTX does not load",
            arena_format(&again->arena, "%s: %s", (*diagnostic)->message, line));
  }
  compilation_destroy(again);
}

// Starting a run sets up its machine and observers. Nothing is run.
static void start_run(Run *run) {
  const IrFunction *first = compilation_kernel(run->compilation, 0);
  if (run->module.entry) return run_start_main(run);
  VEC_EACH (parameter, first->kernel_params)
    run_add_argument(run, false, run_allocate(run, (*parameter)->size), (double)(*parameter)->size);
  run_start_kernel(run, 0, (const uint32_t[]){1, 1, 1, 1, 1, 1}, 0);
}

// The input's size picks the observers and the shape of a block.
static void generate_code(Compilation *compilation) {
  enum { FAST, CHECKED, DEBUGGED, MODES, MEMORY = 64 << 20 };
  static const Dim3 blocks[] = {{256, 1, 1}, {16, 16, 1}, {5, 3, 2}, {1, 1, 1}};
  Run *run = run_create(compilation, input_size % MODES == FAST, 0, 0, MEMORY);
  run->is_debugged = input_size % MODES == DEBUGGED;
  start_run(run);
  const IrFunction *kernel;
  for (uint32_t i = 0; !run->diagnostics.errors && (kernel = compilation_kernel(compilation, i)); i++)
    kernel_code(run->machine, machine_kernel(run->machine, kernel), blocks[input_size % COUNT_OF(blocks)],
                audience_of_run(run->machine)->events);
  finished_inputs += !run->diagnostics.errors;
  if (run->started) runtime_finish(run->machine);
  run_destroy(run);
}

void finish_compilation(Compilation *compilation) {
  compilation_lower(compilation);
  compilation_optimize(compilation, true, 0);
  if (!compilation->diagnostics.errors) check_ir(compilation);
  if (!compilation->diagnostics.errors) check_printed_ptx(compilation);
  compilation_link(compilation);
  compilation_describe(compilation);
  VEC_EACH (diagnostic, compilation->diagnostics.list) {
    const SourceFile *blamed = source_file_at(&compilation->sources, (*diagnostic)->span.begin);
    require(!blamed || !blamed->built_in, "a built-in header is blamed", (*diagnostic)->message);
  }
  bool has_start = compilation->module->entry || compilation_kernel(compilation, 0);
  if (!compilation->diagnostics.errors && has_start) generate_code(compilation);
  compilation_destroy(compilation);
}
