// The PTX reader, through to generated code.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text;
  Compilation *compilation = start_compilation(data, size, &text);
  compilation_add_file(compilation, INPUT_PTX, "main.ptx", text, size);
  finish_compilation(compilation);
  return 0;
}
