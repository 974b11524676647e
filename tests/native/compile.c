#include "compile.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

IrModule *compile_source(Arena *arena, const char *source) {
  Sources *sources = NEW(arena, Sources);
  Diagnostics *diagnostics = NEW(arena, Diagnostics);
  sources->arena = diagnostics->arena = arena;
  IrModule *module = ir_module(arena, sources, diagnostics);
  cuda_compile(module, sources_add(sources, "main.cu", source, strlen(source), false),
               &(CudaOptions){.architecture = 80});
  cuda_link(module);
  if (!diagnostics->errors) return module;
  fprintf(stderr, "%s\n  does not compile: %s\n", source, diagnostics->list.items[0]->message);
  abort();
}
