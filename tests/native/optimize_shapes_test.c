// Each kernel of tests/optimize/shapes.cu is in the final form, and its PTX has the instructions that it lists.
#include "base/host.h"
#include "compile.h"
#include "ir/optimize.h"
#include "ir/verify.h"
#include "ptx/ptx.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long lines_holding(const char *ptx, const char *word) {
  long count = 0;
  for (const char *found = strstr(ptx, word); found; found = strstr(found + strcspn(found, "\n"), word)) count++;
  return count;
}

static int check_kernel(Arena *arena, const IrModule *module, const char *ptx, const IrFunction *kernel) {
  const char *name = kernel->symbol->link_name, *broken = ir_verify(arena, kernel);
  if (broken) return puts(broken) >= 0;
  const char *body = strstr(ptx, arena_format(arena, ".entry %s(", name));
  body = strchr(body, '{');
  body = arena_string(arena, body, (size_t)(strstr(body, "\n}") - body));

  int failures = 0;
  char *rest = strstr(source_line(module->sources, kernel->symbol->source.span.begin), "has:") + strlen("has");
  while (*rest) {
    long expected = strtol(rest + 1, &rest, 10);
    const char *word = arena_string(arena, rest + 1, strcspn(rest + 1, ","));
    rest += 1 + strlen(word);
    long found = lines_holding(body, word);
    if (found != expected) failures += printf("%s has %ld %s, not %ld\n", name, found, word, expected) > 0;
  }
  return failures;
}

int main(void) {
  Arena arena = {0};
  const char *path = "tests/optimize/shapes.cu";
  size_t size = (size_t)host_file_size(FILE_INCLUDE, path);
  char *text = arena_alloc(&arena, size + 1);
  host_read_file(FILE_INCLUDE, path, text, size);
  IrModule *module = compile_source(&arena, text);
  ir_optimize(module, (IrOptions){0});
  const char *ptx = ptx_print(module, &arena).text;
  int failures = 0;
  long kernels = 0;
  VEC_EACH (symbol, module->symbols) {
    if (!(*symbol)->function || (*symbol)->function->kind != FUNCTION_KERNEL) continue;
    failures += check_kernel(&arena, module, ptx, (*symbol)->function);
    kernels++;
  }
  if (kernels != lines_holding(text, "// has:")) failures += puts("a kernel is missing") >= 0;
  arena_release(&arena);
  return failures != 0;
}
