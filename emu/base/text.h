// Text or bytes built up piece by piece in an arena: `Text text = {.arena = arena}`.
#pragma once
#include "base/arena.h"
#include <stdarg.h>

typedef struct Text {
  Arena *arena;
  char *chars; // ends in a NUL once anything has been appended
  size_t length, capacity;
} Text;

void text_append(Text *text, const void *bytes, size_t length);
void text_string(Text *text, const char *string);
void text_char(Text *text, char character);
__attribute__((format(printf, 2, 3))) void text_format(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vformat(Text *text, const char *format, va_list arguments);

// In a function that takes `format, ...`: those, formatted.
#define FORMATTED(in_arena, format) \
  ({ \
    Text formatted = {.arena = (in_arena)}; \
    va_list arguments; \
    va_start(arguments, format); \
    text_vformat(&formatted, format, arguments); \
    va_end(arguments); \
    formatted.chars; \
  })
