// Linked into each recorded program: once main has returned, it tells the error that the GPU's work has left.
#include <cstdio>
#include <cstdlib>

static void tell() {
  cudaError_t unread = cudaGetLastError(), pending = cudaDeviceSynchronize();
  fprintf(stderr, "\nlast error: %d\n", (int)(pending != cudaSuccess ? pending : unread));
}

#ifdef __WARPGLASS__
static int registered = atexit(tell);
#else
// The real runtime may be gone by the time that atexit's functions run, so the linker wraps main.
extern "C" int __real_main(int argc, char **argv);
extern "C" int __wrap_main(int argc, char **argv) {
  int status = __real_main(argc, argv);
  tell();
  return status;
}
#endif
