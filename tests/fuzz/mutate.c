// Changes a program by words and lines, so that much of what comes out still compiles and reaches the later stages.
#include "fuzz.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Words that can stand for one another, in CUDA or in PTX.
static const char *const kinds[] = {
    " int unsigned char short long bool float double void auto size_t float4 half __int128 ",
    " + - * / % & | ^ << >> < > == != && || = += <<= , . -> :: .* ->* ... ? # ## ",
    " static const volatile constexpr __shared__ __constant__ __device__ __host__ __global__ extern inline virtual ",
    " break continue return throw goto default this sizeof new delete nullptr typename template operator ",
    " struct class union enum namespace typedef using friend public ",
    " if while switch for else ifdef ifndef elif endif define undef include pragma line error defined ",
    " unroll once pack push_macro _Pragma __VA_ARGS__ __VA_OPT__ __has_include __LINE__ __CUDA_ARCH__ \"self.h\" ",
    " 0 1 2 3 4 8 16 31 32 64 256 65536 2147483647 4294967296 0xffffffffffffffff -1 1e39 0.5f 'a' \"\" {} ",
    " pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 bf16 f32 f64 ",
    " global shared local param const reg v2 v4 rn rz rni sat ftz lo hi wide cc uni func entry extern align ",
    " add sub mul mad fma div rem min max and or xor not shl shr mov cvt cvta ld st atom selp setp bra call ret exit ",
};

typedef struct Piece {
  const char *at;
  size_t length;
} Piece;

typedef struct Mutator {
  const char *text;
  size_t size;
  unsigned seed;
} Mutator;

typedef enum Class { SPACE, WORD, OPERATOR, OTHER } Class;

static size_t below(Mutator *m, size_t limit) { return (size_t)rand_r(&m->seed) % limit; }

static Class class_of(char letter) {
  if (isspace((unsigned char)letter)) return SPACE;
  if (isalnum((unsigned char)letter) || letter == '_') return WORD;
  return letter && strchr("+-*/&|^<>=!:#", letter) ? OPERATOR : OTHER;
}

static Piece any_word(Mutator *m) {
  size_t begin = below(m, m->size);
  while (begin + 1 < m->size && class_of(m->text[begin]) == SPACE) begin++;
  size_t end = begin + 1;
  Class class = class_of(m->text[begin]);
  while (class != OTHER && begin && class_of(m->text[begin - 1]) == class) begin--;
  while (class != OTHER && end < m->size && class_of(m->text[end]) == class) end++;
  return (Piece){m->text + begin, end - begin};
}

static Piece any_line(Mutator *m) {
  size_t begin = below(m, m->size), end = begin;
  while (begin && m->text[begin - 1] != '\n') begin--;
  while (end < m->size && m->text[end++] != '\n') continue;
  return (Piece){m->text + begin, end - begin};
}

static Piece any_of_kind(Mutator *m, const char *kind) {
  const char *word = strchr(kind + below(m, strlen(kind) - 1), ' ') + 1;
  if (!*word) word = kind + 1;
  return (Piece){word, strcspn(word, " ")};
}

// Null for a name of the program's own.
static const char *kind_of(Mutator *m, Piece word) {
  size_t first = below(m, COUNT_OF(kinds));
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    const char *kind = kinds[(first + i) % COUNT_OF(kinds)];
    for (const char *at = kind + 1; *at; at = strchr(at, ' ') + 1)
      if (strcspn(at, " ") == word.length && !memcmp(at, word.at, word.length)) return kind;
  }
  return NULL;
}

static Piece like(Mutator *m, Piece word) {
  const char *kind = kind_of(m, word);
  if (kind) return any_of_kind(m, kind);
  Piece other = any_word(m);
  for (int tries = (int)below(m, 2) * 50; tries && *other.at != *word.at; tries--) other = any_word(m);
  return other;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  Mutator m = {(const char *)data, size, seed};
  if (!size || !below(&m, 6)) return LLVMFuzzerMutate(data, size, capacity);
  bool by_lines = !below(&m, 3);
  Piece old = by_lines ? any_line(&m) : any_word(&m), new = by_lines ? any_line(&m) : like(&m, old);
  switch (below(&m, by_lines ? 3 : 10)) {
  case 0: new.length = 0; break;
  case 1: old.length = 0; break;
  case 3: new = any_of_kind(&m, kinds[below(&m, COUNT_OF(kinds))]); break;
  default: break;
  }
  size_t at = (size_t)(old.at - m.text), rest = size - at - old.length;
  if (at + new.length + rest > capacity) return size;
  Arena arena = {0};
  const char *copy = arena_string(&arena, new.at, new.length);
  memmove(data + at + new.length, data + at + old.length, rest);
  memcpy(data + at, copy, new.length);
  arena_release(&arena);
  return at + new.length + rest;
}
