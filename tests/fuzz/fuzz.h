// What the fuzz targets share. Each target is one LLVMFuzzerTestOneInput, which aborts where the core misbehaves.
// `make fuzz` links it with libFuzzer, and `make test` with seeded.c.
#pragma once
#include "api/compilation.h"

// Returns 0, as libFuzzer asks.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// Both change `data` in place, and return its new size: the first by words and lines, and the second by bytes.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

// A compilation for the A100. `text` gets a copy of the input, which is also all that `#include "self.h"` finds.
Compilation *start_compilation(const uint8_t *data, size_t size, const char **text);
// Takes the files added so far as far as they go: to IR that is checked, PTX that must load again, and generated code.
void finish_compilation(Compilation *compilation);
void require(bool holds, const char *complaint, const char *detail);

// How many inputs have come through their target with no error, so that a pass can tell that it reaches that far.
extern unsigned finished_inputs;
