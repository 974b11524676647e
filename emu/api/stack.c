// The C stack's pointer. Emscripten exports it too, but under names that differ between its versions.
#include "api/api.h"

#ifdef __wasm__
__asm__(".globaltype __stack_pointer, i32");

void *EXPORT(stack_top)(void) {
  void *top;
  __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(top));
  return top;
}

void EXPORT(stack_move)(void *top) { __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(top)); }
#endif
