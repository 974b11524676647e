#include "base/arena.h"
#include "base/host.h"
#include "base/text.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer sees an arena's pieces only if it is told of them, and of a gap after each.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GAP = 16, LARGEST_CHUNK = 64 << 10 }; // it maps larger blocks afresh each time, which is slow
#else
#define ASAN_POISON_MEMORY_REGION(at, size)
#define ASAN_UNPOISON_MEMORY_REGION(at, size)
enum { GAP = 0, LARGEST_CHUNK = 1 << 20 };
#endif

enum { ALIGNMENT = 16, FIRST_CHUNK = 8 << 10 };

typedef struct ArenaChunk {
  _Alignas(ALIGNMENT) struct ArenaChunk *previous;
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size) {
  ArenaChunk *chunk = aligned_alloc(ALIGNMENT, sizeof(ArenaChunk) + size);
  if (!chunk) out_of_memory();
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  arena->total += size;
  ASAN_POISON_MEMORY_REGION(chunk + 1, size);
  return (char *)(chunk + 1);
}

static char *take(Arena *arena, size_t size) {
  if (size > (size_t)(arena->end - arena->next)) {
    size_t chunk_size = MIN(MAX(arena->total, FIRST_CHUNK), LARGEST_CHUNK);
    if (size > chunk_size / 4) return add_chunk(arena, size);
    arena->next = add_chunk(arena, chunk_size);
    arena->end = arena->next + chunk_size;
  }
  arena->next += size;
  return arena->next - size;
}

void *arena_alloc(Arena *arena, size_t size) {
  if (size > SIZE_MAX - LARGEST_CHUNK) out_of_memory();
  char *piece = take(arena, ROUND_UP(MAX(size, 1), ALIGNMENT) + GAP);
  ASAN_UNPOISON_MEMORY_REGION(piece, size);
  return memset(piece, 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  return length ? memcpy(copy, text, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) { return FORMATTED(arena, format); }

void arena_release(Arena *arena) {
  while (arena->chunks) {
    ArenaChunk *previous = arena->chunks->previous;
    free(arena->chunks);
    arena->chunks = previous;
  }
  *arena = (Arena){0};
}

void out_of_memory(void) { host_out_of_memory(); }
