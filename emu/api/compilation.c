#include "api/compilation.h"
#include "api/describe.h"
#include "base/json.h"
#include "ir/optimize.h"
#include "machine/device_file.h"
#include "ptx/ptx.h"
#include "runtime/runtime.h"
#include <stdlib.h>

Compilation *compilation_create(void) {
  Compilation *compilation = calloc(1, sizeof(Compilation));
  if (!compilation) out_of_memory();
  compilation->sources.arena = compilation->diagnostics.arena = &compilation->arena;
  compilation->module = ir_module(&compilation->arena, &compilation->sources, &compilation->diagnostics);
  return compilation;
}

void compilation_destroy(Compilation *compilation) {
  arena_release(&compilation->answer);
  arena_release(&compilation->arena);
  free(compilation);
}

void *compilation_allocate(Compilation *compilation, size_t size) { return arena_alloc(&compilation->arena, size); }

Text compilation_answer(Compilation *compilation) {
  arena_release(&compilation->answer);
  return (Text){.arena = &compilation->answer};
}

void compilation_choose_device(Compilation *compilation, const char *id) { compilation->device = device_named(id); }

void compilation_define(Compilation *compilation, const char *definition) {
  VEC_PUSH(&compilation->arena, compilation->next_file.defines, definition);
}

void compilation_undefine(Compilation *compilation, const char *name) {
  VEC_PUSH(&compilation->arena, compilation->next_file.undefines, name);
}

void compilation_include_folder(Compilation *compilation, const char *folder) {
  VEC_PUSH(&compilation->arena, compilation->next_file.include_dirs, folder);
}

void compilation_for_debugger(Compilation *compilation) { compilation->module->is_debugged = true; }

void compilation_dialect(Compilation *compilation, uint32_t language, uint32_t standard, bool fast_math) {
  compilation->next_file.language = language;
  compilation->next_file.standard = standard;
  compilation->next_file.fast_math = fast_math;
}

static void read_device(Compilation *compilation, const SourceFile *file) {
  const Device *device = device_from_file(&compilation->arena, file, &compilation->diagnostics);
  if (device) compilation->device = device;
}

void compilation_add_file(Compilation *compilation, InputKind kind, const char *name, const char *text, size_t length) {
  // Kernels that failed to compile could not be matched with their replacements.
  if (kind == INPUT_KERNELS && compilation->diagnostics.errors) return;
  const SourceFile *file = sources_add(&compilation->sources, name, text, length, false);
  compilation->next_file.architecture = compilation->device->major * 10 + compilation->device->minor;
  switch (kind) {
  case INPUT_DEVICE: read_device(compilation, file); break;
  case INPUT_CUDA: cuda_compile(compilation->module, file, &compilation->next_file); break;
  case INPUT_PTX: ptx_load(compilation->module, file, PTX_SUPPLY); break;
  case INPUT_KERNELS: ptx_load(compilation->module, file, PTX_REPLACE); break;
  }
  compilation->next_file = (CudaOptions){0};
}

void compilation_lower(Compilation *compilation) { cuda_link(compilation->module); }

static bool is_defined_kernel(const IrSymbol *symbol) {
  return symbol->function && symbol->function->kind == FUNCTION_KERNEL && symbol->function->blocks.count;
}

const IrFunction *compilation_kernel(const Compilation *compilation, uint32_t index) {
  VEC_EACH (symbol, compilation->module->symbols) {
    if (is_defined_kernel(*symbol) && index-- == 0) return (*symbol)->function;
  }
  return NULL;
}

const char *compilation_describe(Compilation *compilation) {
  Text json = compilation_answer(compilation);
  json_object(&json, NULL);
  describe_diagnostics(&json, &compilation->sources, &compilation->diagnostics);
  json_bool(&json, "hasMain", compilation->module->entry != NULL);
  json_array(&json, "kernels");
  VEC_EACH (symbol, compilation->module->symbols) {
    if (is_defined_kernel(*symbol)) describe_kernel(&json, &compilation->sources, (*symbol)->function);
  }
  json_end_array(&json);
  json_end_object(&json);
  return json.chars;
}

void compilation_optimize(Compilation *compilation, bool fuse, uint32_t max_registers) {
  if (compilation->diagnostics.errors) return;
  compilation->max_registers = max_registers;
  ir_optimize(compilation->module, (IrOptions){.no_fusion = !fuse});
}

void compilation_link(Compilation *compilation) {
  if (compilation->diagnostics.errors) return;
  check_links(compilation->module, runtime_find_function);
  check_variable_sizes(compilation->module, compilation->device);
}

const char *compilation_ptx(Compilation *compilation) {
  Text json = compilation_answer(compilation);
  PtxListing listing = {.text = ""};
  if (!compilation->diagnostics.errors) listing = ptx_print(compilation->module, json.arena);
  json_object(&json, NULL);
  describe_diagnostics(&json, &compilation->sources, &compilation->diagnostics);
  json_string(&json, "text", listing.text);
  json_array(&json, "lines");
  VEC_EACH (line, listing.lines) describe_line(&json, &compilation->sources, line->span);
  json_end_array(&json);
  json_end_object(&json);
  return json.chars;
}
