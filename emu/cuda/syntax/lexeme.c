#include "cuda/syntax/syntax.h"
#include <string.h>

enum { DROPPED = -1 };

typedef struct Keyword {
  const char *text;
  int kind;
  uint32_t value;
  enum { ALWAYS, CPP_ONLY, C_ONLY } language;
} Keyword;

// clang-format off
static const Keyword keywords[] = {
#define KEYWORD(text, kind, value) {text, kind, value, ALWAYS},
#define CPP_KEYWORD(text, kind, value) {text, kind, value, CPP_ONLY},
#define C_KEYWORD(text, kind, value) {text, kind, value, C_ONLY},
#include "cuda/syntax/keywords.def"
};

static const struct { int kind, value; } punctuators[256] = {
  [TOKEN_NUMBER] = {T_NUMBER, 0}, [TOKEN_CHARACTER] = {T_CHARACTER, 0}, [TOKEN_STRING] = {T_STRING, 0},
  [TOKEN_UNROLL] = {T_UNROLL, 0}, [TOKEN_ARROW] = {T_ARROW, 0}, [TOKEN_ELLIPSIS] = {T_ELLIPSIS, 0},
  [TOKEN_ARROW_STAR] = {T_ARROW_STAR, 0}, [TOKEN_DOT_STAR] = {T_DOT_STAR, 0}, [TOKEN_SCOPE] = {T_SCOPE, 0},
  [TOKEN_INCREMENT] = {T_INCREMENT, 0}, [TOKEN_DECREMENT] = {T_DECREMENT, 0},
  [TOKEN_SHL] = {T_SHL, 0}, [TOKEN_SHR] = {'>', 0}, [TOKEN_AND] = {T_AND, 0}, [TOKEN_OR] = {T_OR, 0},
  [TOKEN_LE] = {T_LE, 0}, [TOKEN_GE] = {T_GE, 0}, [TOKEN_EQ] = {T_EQ, 0}, [TOKEN_NE] = {T_NE, 0},
  [TOKEN_ADD_ASSIGN] = {T_COMPOUND_ASSIGN, '+'}, [TOKEN_SUB_ASSIGN] = {T_COMPOUND_ASSIGN, '-'},
  [TOKEN_MUL_ASSIGN] = {T_COMPOUND_ASSIGN, '*'}, [TOKEN_DIV_ASSIGN] = {T_COMPOUND_ASSIGN, '/'},
  [TOKEN_REM_ASSIGN] = {T_COMPOUND_ASSIGN, '%'}, [TOKEN_AND_ASSIGN] = {T_COMPOUND_ASSIGN, '&'},
  [TOKEN_OR_ASSIGN] = {T_COMPOUND_ASSIGN, '|'}, [TOKEN_XOR_ASSIGN] = {T_COMPOUND_ASSIGN, '^'},
  [TOKEN_SHL_ASSIGN] = {T_COMPOUND_ASSIGN, T_SHL}, [TOKEN_SHR_ASSIGN] = {T_COMPOUND_ASSIGN, T_SHR},
  [TOKEN_PASTE] = {'#', 0},
};
// clang-format on

typedef struct Pairing {
  Checker *c;
  VEC(Lexeme) lexemes;
  VEC(uint32_t) open;
  bool is_hopeless;
} Pairing;

static Lexeme classify(const Checker *c, const Token *token, bool is_built_in) {
  Lexeme lexeme = {.kind = token->kind, .is_built_in = is_built_in, .name = token->name, .span = token->span};
  lexeme.starts_line = token->flags & TOKEN_STARTS_LINE;
  if (token->kind == TOKEN_NAME) {
    lexeme.kind = T_IDENTIFIER;
    if (!token->name->keyword) return lexeme;
    const Keyword *keyword = &keywords[token->name->keyword - 1];
    bool is_c = c->language == LANGUAGE_C && !is_built_in;
    if (keyword->language == (is_c ? CPP_ONLY : C_ONLY)) return lexeme;
    lexeme.kind = (int16_t)keyword->kind;
    lexeme.value = keyword->kind >= T_STRUCT && keyword->kind <= T_UNION ? token->pack : keyword->value;
  } else if (token->kind > TOKEN_NAME) {
    lexeme.kind = (int16_t)punctuators[token->kind].kind;
    lexeme.value = punctuators[token->kind].value;
  }
  return lexeme;
}

uint32_t cuda_specifier(const Name *name) {
  return name->keyword && keywords[name->keyword - 1].kind == T_CUDA_SPECIFIER ? keywords[name->keyword - 1].value : 0;
}

static int partner(int opening) { return opening == '(' ? ')' : opening == '[' ? ']' : '}'; }

static void close_bracket(Pairing *p, Lexeme closing) {
  p->lexemes.items[VEC_POP(p->open)].value = p->lexemes.count;
  VEC_PUSH(p->c->arena, p->lexemes, closing);
}

// Reports that the innermost bracket is still open, and closes it.
static void supply_closing(Pairing *p) {
  Lexeme opening = p->lexemes.items[VEC_LAST(p->open)], closing = VEC_LAST(p->lexemes);
  closing.kind = (int16_t)partner(opening.kind);
  closing.span.begin = closing.span.end - 1;
  closing.follows_repair = true;
  error_at(p->c, closing.is_built_in ? opening.span : closing.span, "a '%c' is missing", closing.kind);
  note_at(p->c, opening.span, "to close this '%c'", opening.kind);
  if (p->c->latest) VEC_PUSH(p->c->arena, p->c->repairs, closing.span);
  close_bracket(p, closing);
}

static int innermost(const Pairing *p) { return p->open.count ? p->lexemes.items[VEC_LAST(p->open)].kind : 0; }

static bool allows_semicolon(const Pairing *p) {
  if (innermost(p) != '(') return innermost(p) != '[';
  int before = p->lexemes.items[VEC_LAST(p->open) - 1].kind;
  return before == T_FOR || before == T_IF || before == T_IF_CONSTEXPR || before == T_SWITCH;
}

// Whether this `{` comes after a heading that lacks its `)`: what follows its own `}` does not go on with an
// expression.
static bool ends_heading(const Pairing *p, const Token *token) {
  if (innermost(p) != '(' || VEC_LAST(p->lexemes).kind == '(' || VEC_LAST(p->lexemes).is_built_in ||
      p->open.count > LIMIT_NESTING)
    return false;
  for (int depth = 0; token->kind != TOKEN_END; token++) {
    depth += (token->kind == '{') - (token->kind == '}');
    if (!depth) return token[1].kind == TOKEN_NAME || token[1].kind == '}' || token[1].kind == TOKEN_END;
  }
  return false;
}

static bool is_stray_semicolon(Pairing *p, const Token *token) {
  if (!(token->flags & TOKEN_FROM_MACRO) || token[1].span.begin == token->span.begin) return false;
  if (allows_semicolon(p)) return false;
  error_at(p->c, token->span, "the macro '%s' ends in a ';', which cannot stand here",
           source_text(p->c->sources, token->span));
  suggest(p->c, "remove the ';' from its #define");
  return true;
}

static uint32_t indentation(const Checker *c, Span span) {
  return (uint32_t)strspn(source_line(c->sources, span.begin), " \t");
}

// Braces that do not pair up are noticed far from the slip. The first pair whose lines are indented differently is
// usually nearer.
static void report_braces(Pairing *p, Span noticed, bool is_missing) {
  Checker *c = p->c;
  const Lexeme *opening = NULL, *closing = NULL;
  VEC_EACH (lexeme, p->lexemes) {
    if (lexeme->kind != '{' || lexeme->is_built_in || !lexeme->value) continue;
    const Lexeme *other = &p->lexemes.items[lexeme->value];
    if (!other->starts_line || (closing && other > closing)) continue;
    uint32_t outer = indentation(c, lexeme->span), inner = indentation(c, other->span);
    if (is_missing ? inner < outer : inner > outer) opening = lexeme, closing = other;
  }
  if (is_missing) {
    error_at(c, opening ? opening->span : noticed, "this '{' has no '}' to close it");
  } else {
    error_at(c, noticed, "this '}' has no '{' to close");
    if (closing)
      note_at(c, closing->span, "judging by the indentation, this '}' is extra, or a '{' is missing above it");
  }
  p->is_hopeless = true;
}

static void add_lexeme(Pairing *p, Lexeme lexeme, const Token *token) {
  int kind = lexeme.kind;
  if (kind == ';' && is_stray_semicolon(p, token)) return;
  if (kind == ';')
    while (!allows_semicolon(p)) supply_closing(p);
  if (kind == '{' && ends_heading(p, token)) supply_closing(p);
  if (kind == '}')
    while (innermost(p) && innermost(p) != '{') supply_closing(p);
  if ((kind == ')' && innermost(p) == '[') || (kind == ']' && innermost(p) == '(')) supply_closing(p);

  if (kind == ')' || kind == ']' || kind == '}') {
    if (innermost(p) && partner(innermost(p)) == kind)
      close_bracket(p, lexeme);
    else if (kind == '}')
      report_braces(p, lexeme.span, false);
    else
      VEC_LAST(p->lexemes).follows_repair = error_at(p->c, lexeme.span, "this '%c' closes nothing", kind);
    return;
  }
  if (is_opening(kind)) VEC_PUSH(p->c->arena, p->open, p->lexemes.count);
  VEC_PUSH(p->c->arena, p->lexemes, lexeme);
}

// Merges the lexeme into the last one where the two make a single token.
static bool merge(Pairing *p, Lexeme lexeme) {
  Lexeme *last = &VEC_LAST(p->lexemes);
  if (lexeme.kind == '<' && last->kind == T_SHL && last[-1].kind != T_OPERATOR)
    last->kind = T_LAUNCH_OPEN;
  else if (last->kind == T_IF && lexeme.kind == T_SPECIFIER && lexeme.value == WORD_CONSTEXPR)
    last->kind = T_IF_CONSTEXPR;
  else if (lexeme.kind == T_NAMESPACE && last->kind == T_SPECIFIER && last->value == WORD_INLINE)
    last->kind = T_INLINE_NAMESPACE;
  else
    return false;
  last->span = span_between(last->span, lexeme.span);
  return true;
}

// Gives the last `]` of a [[ ]]. [[nodiscard]] and its kin change nothing here, but gcc's own may matter.
static const Token *standard_attribute_end(const Token *token, bool *matters) {
  for (int depth = 0; token[1].kind != TOKEN_END; token++) {
    *matters |= strstr(token->name->text, "gnu") || !strcmp(token->name->text, "no_unique_address");
    if (!(depth += (token->kind == '[') - (token->kind == ']'))) break;
  }
  return token;
}

// As nvcc does, a `#pragma unroll` that no loop follows is ignored.
static const Token *skip_idle_unroll(const Checker *c, const Token *token) {
  const Token *end = token;
  while (end->kind != ';') end++;
  int next = classify(c, end + 1, false).kind;
  return next == T_FOR || next == T_WHILE || next == T_DO ? token : end;
}

// These change how a whole template is written, so nothing after them could be read well.
static bool is_newer_language(Pairing *p, Lexeme lexeme) {
  const Lexeme *last = &VEC_LAST(p->lexemes);
  const char *what = lexeme.kind == T_UNSUPPORTED && lexeme.value ? "concepts are"
                     : lexeme.kind == '>' && last->kind == T_LE   ? "'<=>' is"
                                                                  : NULL;
  if (what) unsupported_at(p->c, lexeme.span, "%s part of C++20, which is not supported", what);
  return p->is_hopeless |= what != NULL;
}

Range make_lexemes(Checker *c, const Preprocessed *file) {
  for (size_t i = 0; i < COUNT_OF(keywords); i++) intern(c, keywords[i].text)->keyword = (int)i + 1;
  uint32_t capacity = file->tokens.count + file->tokens.count / 16 + 8;
  Pairing p = {.c = c, .lexemes = {NEW_ARRAY(c->arena, Lexeme, capacity), 1, capacity}};

  const SourceFile *source = NULL;
  const Token *attribute = NULL, *attribute_end = NULL; // of the [[ ]] being read, which becomes __attribute__(( ))
  for (const Token *token = file->tokens.items; token->kind != TOKEN_END && !p.is_hopeless; token++) {
    if (token->kind == '[' && token[1].kind == '[' && token[2].kind == TOKEN_NAME) {
      bool matters = false;
      attribute_end = standard_attribute_end(attribute = token, &matters);
      if (!matters && attribute_end->kind == ']') {
        token = attribute_end;
        continue;
      }
    }
    if (token->kind == TOKEN_UNROLL && (token = skip_idle_unroll(c, token))->kind == ';') continue;
    if (!source || token->span.begin - source->base > source->length)
      source = source_file_at(c->sources, token->span.begin);
    Lexeme lexeme = classify(c, token, source && source->built_in);
    if (token == attribute) {
      VEC_PUSH(c->arena, p.lexemes, lexeme);
      VEC_LAST(p.lexemes).kind = T_ATTRIBUTE;
      VEC_LAST(p.lexemes).value = ATTRIBUTE_STANDARD;
    }
    if (attribute && lexeme.kind == '[' && token <= attribute + 1) lexeme.kind = '(';
    if (attribute && lexeme.kind == ']' && (token == attribute_end || token + 1 == attribute_end)) lexeme.kind = ')';
    if (lexeme.kind == DROPPED || is_newer_language(&p, lexeme) || merge(&p, lexeme)) continue;
    add_lexeme(&p, lexeme, token);
    lexeme.is_joined = true;
    if (token->kind == TOKEN_SHR) add_lexeme(&p, lexeme, token);
  }
  while (!p.is_hopeless && innermost(&p) && innermost(&p) != '{') supply_closing(&p);
  if (!p.is_hopeless && p.open.count) report_braces(&p, p.lexemes.items[VEC_LAST(p.open)].span, true);

  Range all = {1, p.is_hopeless ? 1 : p.lexemes.count};
  Lexeme end = {.span = VEC_LAST(p.lexemes).span};
  for (int i = 0; i < 4; i++) VEC_PUSH(c->arena, p.lexemes, end); // room to look ahead
  c->lexemes = p.lexemes.items;
  return all;
}
