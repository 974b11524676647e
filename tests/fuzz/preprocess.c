// The preprocessor alone. The input is a .cpp file, whose prelude is short.
#include "cuda/preprocess/preprocess.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text;
  Compilation *compilation = start_compilation(data, size, &text);
  const SourceFile *file = sources_add(&compilation->sources, "main.cpp", text, size, false);
  Preprocessed *result = preprocess(&compilation->arena, compilation->module, file, &(CudaOptions){0}, SIDE_HOST);
  require(VEC_LAST(result->tokens).kind == TOKEN_END, "the tokens have no end", "");
  VEC_EACH (token, result->tokens) require(token->span.begin <= token->span.end, "a span runs backwards", "");
  finished_inputs += !compilation->diagnostics.errors;
  compilation_describe(compilation);
  compilation_destroy(compilation);
  return 0;
}
