#include "base/source.h"
#include <string.h>

enum { STRETCH = 64 };

SourceFile *sources_add(Sources *sources, const char *name, const char *text, size_t length, bool built_in) {
  const SourceFile *last = sources->files.count ? VEC_LAST(sources->files) : NULL;
  SourceFile *file = NEW(sources->arena, SourceFile);
  *file = (SourceFile){.name = name,
                       .text = text,
                       .length = (uint32_t)length,
                       .base = last ? last->base + last->length + 1 : 1,
                       .built_in = built_in};
  VEC_PUSH(sources->arena, sources->files, file);
  return file;
}

SourceFile *source_file_at(const Sources *sources, uint32_t place) {
  uint32_t low = 0, high = sources->files.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    SourceFile *file = sources->files.items[middle];
    if (place < file->base)
      high = middle;
    else if (place > file->base + file->length)
      low = middle + 1;
    else
      return file;
  }
  return NULL;
}

static bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

// Lines are found on first use: most headers are never asked for one.
static uint32_t line_index(Arena *arena, SourceFile *file, uint32_t offset) {
  if (!file->line_starts.count) {
    VEC_PUSH(arena, file->line_starts, 0);
    for (uint32_t i = 0, characters = 0; i <= file->length; characters += starts_character(file->text[i++])) {
      if (i % STRETCH == 0) VEC_PUSH(arena, file->characters, characters);
      if (file->text[i] == '\n' || (file->text[i] == '\r' && file->text[i + 1] != '\n'))
        VEC_PUSH(arena, file->line_starts, i + 1);
    }
  }
  uint32_t low = 0, high = file->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(file->line_starts.items[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

static uint32_t characters_before(const SourceFile *file, uint32_t offset) {
  uint32_t count = file->characters.items[offset / STRETCH];
  for (uint32_t i = offset - offset % STRETCH; i < offset; i++) count += starts_character(file->text[i]);
  return count;
}

Position source_position(const Sources *sources, uint32_t place) {
  SourceFile *file = source_file_at(sources, place);
  if (!file) return (Position){0};
  uint32_t offset = place - file->base, index = line_index(sources->arena, file, offset);
  uint32_t start = file->line_starts.items[index];
  if (!start && offset >= 3 && !memcmp(file->text, "\xef\xbb\xbf", 3)) start = 3; // editors hide a byte-order mark
  return (Position){file, index + 1, 1 + characters_before(file, offset) - characters_before(file, start)};
}

Span source_line_span(const Sources *sources, const SourceFile *file, uint32_t line) {
  uint32_t last = source_position(sources, file->base + file->length).line;
  if (!line || line > last) return (Span){0};
  const uint32_t *starts = file->line_starts.items;
  return (Span){file->base + starts[line - 1], file->base + (line < last ? starts[line] : file->length + 1)};
}

bool source_is_users(const Sources *sources, Span span) {
  const SourceFile *file = source_file_at(sources, span.begin);
  return file && !file->built_in;
}

const char *source_text(const Sources *sources, Span span) {
  const SourceFile *file = source_file_at(sources, span.begin);
  if (!file || span.end < span.begin) return "";
  uint32_t end = MIN(span.end, file->base + file->length);
  return arena_string(sources->arena, file->text + (span.begin - file->base), end - span.begin);
}

const char *source_line(const Sources *sources, uint32_t place) {
  SourceFile *file = source_file_at(sources, place);
  if (!file) return "";
  uint32_t index = line_index(sources->arena, file, place - file->base);
  const char *start = file->text + file->line_starts.items[index];
  return arena_string(sources->arena, start, strcspn(start, "\r\n"));
}
