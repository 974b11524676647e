// Source files and places in them.
//
// The files of a program lie end to end in one range of offsets, so a place is a single number. 0 is nowhere.
#pragma once
#include "base/vec.h"
#include <stdbool.h>

typedef struct Span {
  uint32_t begin, end;
} Span;

typedef struct SourceFile {
  const char *name;
  const char *text; // followed by a NUL
  uint32_t length;
  uint32_t base;                         // the place of text[0]
  bool built_in;                         // one of our own headers, which users are never blamed for
  Span included_at;                      // for one of those: the line of the user's that first led to it
  VEC(uint32_t) line_starts, characters; // the second: how many come before each stretch of bytes
} SourceFile;

typedef struct Sources {
  Arena *arena;
  VEC(SourceFile *) files;
} Sources;

// Lines and columns count from 1; a column counts characters, not bytes.
typedef struct Position {
  const SourceFile *file; // null for nowhere
  uint32_t line, column;
} Position;

// Keeps `name` and `text` without copying them.
SourceFile *sources_add(Sources *sources, const char *name, const char *text, size_t length, bool built_in);
SourceFile *source_file_at(const Sources *sources, uint32_t place);
Position source_position(const Sources *sources, uint32_t place);
// The places on a line, with its end. Nowhere if the file has no such line.
Span source_line_span(const Sources *sources, const SourceFile *file, uint32_t line);
// True for a place in a file of the user's.
bool source_is_users(const Sources *sources, Span span);
// Copies of the text of a span, and of the whole line that holds a place.
const char *source_text(const Sources *sources, Span span);
const char *source_line(const Sources *sources, uint32_t place);
