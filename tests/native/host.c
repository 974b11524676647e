// base/host.h for native builds, on the C library. Generated WebAssembly cannot run here.
#include "base/host.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

// Weak, for the fuzz targets have files of their own.
__attribute__((weak)) int32_t host_file_size(FileUse use, const char *path) {
  (void)use;
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (int32_t)status.st_size : -1;
}

__attribute__((weak)) void host_read_file(FileUse use, const char *path, void *bytes, size_t size) {
  (void)use;
  FILE *file = fopen(path, "rb");
  if (!file) return;
  if (fread(bytes, 1, size, file) != size) perror(path);
  fclose(file);
}

bool host_write_file(const char *path, const void *bytes, size_t size) {
  (void)path, (void)bytes, (void)size;
  return false;
}

size_t host_read_input(void *bytes, size_t capacity) { return fread(bytes, 1, capacity, stdin); }

void host_write_output(int stream, const void *bytes, size_t size) {
  fwrite(bytes, 1, size, stream == 1 ? stdout : stderr);
}

double host_milliseconds(void) { return 1000.0 * (double)clock() / CLOCKS_PER_SEC; }

void *host_link(const void *module, size_t size) {
  (void)module, (void)size;
  return NULL;
}

bool host_has_fused_multiply_add(void) { return true; }

void host_out_of_memory(void) { abort(); }

void host_freeze(void) { abort(); }
