// Lexemes: the preprocessor's tokens, with keywords known and brackets paired, so that any part of a file can be
// skipped at once and parsed later.
#pragma once
#include "cuda/preprocess/preprocess.h"

typedef struct Lexeme {
  int16_t kind;     // a token of the grammar. `>>` is two of '>'
  bool is_joined;   // the second half of `>>`
  bool is_built_in; // from one of our headers
  bool starts_line;
  bool follows_repair; // something was missing or extra here, which has been reported
  uint32_t value;      // of an opening bracket, where its partner is; of a keyword, which one of its kind;
                       // of `struct`, the #pragma pack in force
  Name *name;
  Span span;
} Lexeme;

// The lexemes from `begin` up to, but without, `end`.
typedef struct Range {
  uint32_t begin, end;
} Range;

static inline bool range_is_empty(Range range) { return range.begin >= range.end; }
static inline Range range_inside(Range brackets) { return (Range){brackets.begin + 1, brackets.end - 1}; }

typedef enum AttributeKind {
  ATTRIBUTE_GNU,
  ATTRIBUTE_STANDARD,
  ATTRIBUTE_ALIGN,
  ATTRIBUTE_BOUNDS,
  ATTRIBUTE_IGNORED
} AttributeKind;

struct Checker;
// Fills in the checker's lexemes, and returns their range, which is empty if the braces do not pair up. Lexeme 0 and
// those after the range are of kind 0.
Range make_lexemes(struct Checker *c, const Preprocessed *file);
uint32_t cuda_specifier(const Name *name); // the Word of __global__ or its kin, or 0
