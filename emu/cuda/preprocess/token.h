// Tokens: what the preprocessor makes of source text, and the parser reads.
#pragma once
#include "base/source.h"
#include "base/table.h"

// A punctuator of one character is that character. In C++, `and`, `not` and their kin come as punctuators.
typedef enum TokenKind {
  TOKEN_END,
  TOKEN_NAME = 128, // keywords too
  TOKEN_NUMBER,     // as spelled, and not yet checked: 1'000, 0x1p-3f, 12abc
  TOKEN_CHARACTER,  // with its prefix and quotes
  TOKEN_STRING,     // likewise; neighbours are not joined
  TOKEN_UNROLL,     // `#pragma unroll`. Its count follows, if it has one, and then always a ';'
  TOKEN_STRAY,      // no token of the language; the preprocessor reports these and passes none on
  // `<<<` and `>>>` come as `<<` `<` and `>>` `>`, since only the parser can tell a launch from a template, and Visual
  // Studio writes them `<< <` and `>> >` anyway.
  TOKEN_ARROW,
  TOKEN_ARROW_STAR,
  TOKEN_DOT_STAR,
  TOKEN_ELLIPSIS,
  TOKEN_SCOPE,
  TOKEN_INCREMENT,
  TOKEN_DECREMENT,
  TOKEN_SHL,
  TOKEN_SHR,
  TOKEN_LE,
  TOKEN_GE,
  TOKEN_EQ,
  TOKEN_NE,
  TOKEN_AND,
  TOKEN_OR,
  TOKEN_ADD_ASSIGN,
  TOKEN_SUB_ASSIGN,
  TOKEN_MUL_ASSIGN,
  TOKEN_DIV_ASSIGN,
  TOKEN_REM_ASSIGN,
  TOKEN_AND_ASSIGN,
  TOKEN_OR_ASSIGN,
  TOKEN_XOR_ASSIGN,
  TOKEN_SHL_ASSIGN,
  TOKEN_SHR_ASSIGN,
  TOKEN_PASTE,
} TokenKind;

// A spelling, kept once: two tokens are spelled alike if their names are the same pointer.
typedef struct Name {
  const char *text; // followed by a NUL
  uint32_t length;
  struct Macro *macro; // the preprocessor's
  int keyword;         // the parser's, 0 at first
  void *meaning;       // the parser's, null at first
} Name;

typedef enum TokenFlag {
  TOKEN_STARTS_LINE = 1,
  TOKEN_FOLLOWS_SPACE = 2,
  TOKEN_FROM_MACRO = 4, // from a macro's body, so that the text at its span is the macro's call
  TOKEN_NEVER_EXPANDS = 8,
} TokenFlag;

typedef struct Token {
  uint8_t kind;  // TokenKind
  uint8_t flags; // TokenFlag bits
  uint8_t pack;  // the `#pragma pack` in force, or 0
  Name *name;    // the spelling, for every kind
  Span span;     // a macro's argument keeps its own place; its body has that of the whole call
} Token;

// `names` is a table of Name.
Name *name_intern(Table *names, const char *text, size_t length);

// The value of a character or string token, with escapes and raw strings resolved.
typedef struct Literal {
  char prefix;         // 0 (also for u8), 'L', 'u' or 'U'
  VEC(uint32_t) units; // bytes of UTF-8 where there is no prefix; no NUL is added
} Literal;

// Appends to `literal`, so that neighbouring strings join. Returns what is wrong with the token, or null.
const char *literal_append(Arena *arena, Literal *literal, const Token *token);
