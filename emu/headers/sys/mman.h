// A mapping is a copy on the heap, so writing to a file through one is refused.
#pragma once
#include <errno.h>
#include <unistd.h>

#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_ANONYMOUS 32
#define MAP_ANON MAP_ANONYMOUS
#define MAP_FAILED ((void *)-1)

inline void *mmap(void *, size_t size, int protection, int flags, int descriptor, off_t offset) {
  if (flags & MAP_ANONYMOUS) return calloc(size, 1);
  if (descriptor < 0) return errno = EBADF, MAP_FAILED;
  if (protection & PROT_WRITE && flags & MAP_SHARED) __wg_unsupported("writing to a file through mmap");
  void *memory = calloc(size, 1);
  off_t position = lseek(descriptor, 0, SEEK_CUR);
  lseek(descriptor, offset, SEEK_SET), read(descriptor, memory, size), lseek(descriptor, position, SEEK_SET);
  return memory;
}
inline int munmap(void *memory, size_t) { return free(memory), 0; }
