// Explains characters that are no part of the language. Most come from slides, PDFs and editors, and look right.
#include "base/limits.h"
#include "cuda/preprocess/preprocessor.h"
#include <string.h>

typedef struct Lookalike {
  const char *characters, *description, *plain; // with no `plain`, it is read as a space
} Lookalike;

static const Lookalike lookalikes[] = {
    {"\u00a0\u202f", "a no-break space", NULL},
    {"\u2002\u2003\u2009\u3000\u2028", "a typographic space", NULL},
    {"\u200b\u200c\u200d\u200e\u2060\u00ad", "an invisible character", NULL},
    {"\u201c\u201d\u201e\u2033", "a curly quote", "\""},
    {"\u2018\u2019\u2032\u00b4", "a curly quote", "'"},
    {"\u2010\u2011\u2013\u2014\u2212", "a typographic dash", "-"},
    {"\u00d7\u2217", "a multiplication sign", "*"},
    {"\u00ab\u226a\u22d8", "a single character", "<<< or <<"},
    {"\u00bb\u226b\u22d9", "a single character", ">>> or >>"},
    {"\u2264", "a mathematical sign", "<="},
    {"\u2265", "a mathematical sign", ">="},
    {"\u2260", "a mathematical sign", "!="},
    {"\u2026", "a single character", "..."},
    {"\ufb01", "a ligature", "fi"},
    {"\ufb02", "a ligature", "fl"},
    {"\uff1b", "a full-width semicolon", ";"},
    {"\uff0c", "a full-width comma", ","},
    {"\uff08", "a full-width parenthesis", "("},
    {"\uff09", "a full-width parenthesis", ")"},
};

// Windows-1252 has these as single bytes.
static const char *as_utf8(const char *character) {
  switch (character[1] ? 0 : (uint8_t)character[0]) {
  case 0x91: return "\u2018";
  case 0x92: return "\u2019";
  case 0x93: return "\u201c";
  case 0x94: return "\u201d";
  case 0x96: return "\u2013";
  case 0xa0: return "\u00a0";
  default: return character;
  }
}

static const Lookalike *lookalike_of(const char *character) {
  for (size_t i = 0; i < COUNT_OF(lookalikes) && character[1]; i++)
    if (strstr(lookalikes[i].characters, character)) return &lookalikes[i];
  return NULL;
}

bool pp_is_odd_space(Preprocessor *pp, const Token *token) {
  const Lookalike *lookalike = token->name->length ? lookalike_of(as_utf8(token->name->text)) : NULL;
  if (!lookalike || lookalike->plain) return false;
  if (!pp->warned_of_spaces)
    diagnose_warning(pp->diagnostics, token->span, "this is %s, which nvcc would refuse", lookalike->description)->fix =
        "Text pasted from slides or web pages often has these. Replace each with a plain space.";
  pp->warned_of_spaces = true;
  return true;
}

// What follows a stray character is seldom what was meant, so the file is not parsed.
void pp_report_stray(Preprocessor *pp, const Token *token) {
  Diagnostics *diagnostics = pp->diagnostics;
  const char *text = as_utf8(token->name->text);
  const Lookalike *lookalike = *text ? lookalike_of(text) : NULL;
  pp->has_strays = true;
  pp->output->failed |= !*text || diagnostics->errors >= LIMIT_DIAGNOSTICS;
  if (lookalike)
    diagnose_error(diagnostics, token->span, "%s is %s, which is not part of C++", text, lookalike->description)->fix =
        arena_format(diagnostics->arena, "Text pasted from slides or PDFs often has these. Type %s in its place.",
                     lookalike->plain);
  else if (*text == '/')
    diagnose_error(diagnostics, token->span, "this comment is never closed with */");
  else if (*text == '"' || *text == '\'')
    diagnose_error(diagnostics, token->span, "this %s has no closing %s on its line", text, text);
  else if (*text == '#')
    diagnose_error(diagnostics, token->span, "a # directive must be the first thing on its line");
  else if (*text == '\\')
    diagnose_error(diagnostics, token->span, "a \\ outside a string must be the last thing on its line");
  else if (*text > ' ' || (*text && text[1]))
    diagnose_error(diagnostics, token->span, "the character %s is not part of C++", text);
  else
    diagnose_error(diagnostics, token->span, "the byte 0x%02x can only stand in a comment or a string", (uint8_t)*text)
        ->fix = *text & 0x80 ? "This file is not UTF-8. Retype this character, or save the file as UTF-8." : NULL;
}
