// Stands in for libFuzzer in `make test`, without coverage: `seeded ROUNDS FILE...` gives the target that many
// changed copies of the files, or with 0 the files as they are. It prints how many came through with no error.
#include "fuzz.h"
#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 1 << 16 };

static unsigned seed = 1;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity) {
  (void)capacity;
  if (size) data[(size_t)rand_r(&seed) % size] = (uint8_t)rand_r(&seed);
  return size;
}

static void try_file(const char *path, int changes) {
  static uint8_t data[CAPACITY];
  FILE *file = fopen(path, "rb");
  require(file, "cannot read", path);
  size_t size = fread(data, 1, CAPACITY, file);
  fclose(file);
  while (changes--) size = LLVMFuzzerCustomMutator(data, size, CAPACITY, (unsigned)rand_r(&seed));
  LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv) {
  int rounds = (int)strtol(argv[1], NULL, 10), files = argc - 2;
  for (int i = 0; i < files && !rounds; i++) try_file(argv[2 + i], 0);
  for (int i = 0; i < rounds; i++) try_file(argv[2 + rand_r(&seed) % files], 1 + i % 3);
  printf("%u\n", finished_inputs);
}
