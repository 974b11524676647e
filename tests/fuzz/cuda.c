// The CUDA front end, through to generated code.
#include "fuzz.h"
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text;
  Compilation *compilation = start_compilation(data, size, &text);
  // CUDA's prelude takes most of a small program's time.
  const char *name = size % 29 == 0 ? "main.c" : strstr(text, "__") || strstr(text, "cuda") ? "main.cu" : "main.cpp";
  compilation_add_file(compilation, INPUT_CUDA, name, text, size);
  finish_compilation(compilation);
  return 0;
}
