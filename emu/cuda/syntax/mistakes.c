// Syntax errors: what was probably meant, and where to go on.
#include "cuda/syntax/reader.h"
#include <ctype.h>
#include <string.h>

static const char *expectation(const bool expected[TOKEN_LIMIT]) {
  if (expected[T_OPERAND]) return expected[T_IF] ? "a statement" : "an expression";
  if (expected[T_NAME]) return "a name";
  if (expected[')']) return expected[T_TYPE] ? "a type or ')'" : "')'";
  if (expected[T_TYPE]) return expected[T_USING] ? "a declaration" : "a type";
  if (expected[T_LAUNCH_CLOSE]) return "'>>>'";
  if (expected[T_WHILE]) return "'while'";
  if (expected[T_CATCH]) return "'catch'";
  if (expected[T_STRING]) return "a string";
  static const char *const quoted[] = {"';'", "']'", "'}'", "':'", "'('", "'{'", "'>'", "'<'", "'='", "','"};
  for (size_t i = 0; i < COUNT_OF(quoted); i++)
    if (expected[(int)quoted[i][1]]) return quoted[i];
  return NULL;
}

static bool was_repaired(const Reader *r) {
  uint32_t end = skip_statement(r->c, (Range){r->tokens.begin, r->tokens.end});
  for (uint32_t at = r->tokens.begin; at < end; at = kind_at(r->c, at) == '{' ? skip_one(r->c, at) : at + 1)
    if (r->c->lexemes[at].follows_repair) return true;
  return false;
}

// As in `if (a) && (b)`, where `&&` is first taken for the address of a label.
static bool follows_condition(const Lexeme *found) {
  found -= found[-1].kind == T_AND;
  return (found->kind == T_AND || found->kind == T_OR) && found[-1].kind == ')';
}

void report_syntax_error(Reader *r, const bool expected[TOKEN_LIMIT]) {
  Checker *c = r->c;
  const Lexeme *found = &c->lexemes[r->token_at], *before = found - 1;
  const char *text = found->kind ? arena_format(c->arena, "'%s'", found->name->text) : "the end of the file";
  const char *wanted = expectation(expected);
  bool is_apart = found->starts_line || r->token_at >= r->tokens.end;
  if (!c->at.failed && (was_repaired(r) || (!is_apart && line_has_error(c, found->span)))) return;
  const char *written = source_text(c->sources, found->span);
  bool is_macro = found->kind && (isalpha(*written) || *written == '_') && strcmp(written, found->name->text) != 0 &&
                  !strchr(written, '(');
  if (is_macro && (expected[T_NAME] || r->had_declarator)) {
    error_at(c, found->span, "'%s' is a macro, so it cannot also be the name of a variable or a parameter", written);
    suggest(c, "rename one of the two");
  } else if (found->kind == '=' && found[1].span.begin == found->span.begin) {
    error_at(c, found->span, "the macro '%s' starts with a '=', which cannot stand here",
             source_text(c->sources, found->span));
    suggest(c, "a #define has no '=': write just the name and its value");
  } else if (expected[';'] && !expected[T_OPERAND] && r->depth == 0 && is_apart && r->token_at > r->tokens.begin) {
    r->lacks_semicolon = true;
    error_at(c, (Span){before->span.end - 1, before->span.end}, "a ';' is missing at the end of this %s",
             r->entry == T_START_STATEMENT ? "statement" : "declaration");
    suggest(c, "add ';' after '%s'", before->name->text);
  } else if (found->kind == T_ELSE) {
    error_at(c, found->span, "this 'else' has no 'if' before it");
    suggest(c, "look for a ';' after the if's condition, or for missing braces around its statements");
  } else if (found->kind == '>' && before->kind == '=') {
    error_at(c, span_between(before->span, found->span), "'=>' is written '>='");
  } else if (found->kind == '<' && before->kind == '=') {
    error_at(c, span_between(before->span, found->span), "'=<' is written '<='");
  } else if (r->entry == T_START_STATEMENT && follows_condition(found)) {
    error_at(c, found->span, "the condition has ended before this");
    suggest(c, "put one pair of parentheses around all of it: if ((a) && (b))");
  } else if (found->kind == '{' && before->kind == ';' && before[-1].kind == ')' && r->entry == T_START_DECLARATION) {
    error_at(c, before->span, "this ';' parts a function from its body");
    suggest(c, "remove it");
  } else if (found->kind == T_TEMPLATE && before->kind == T_CUDA_SPECIFIER) {
    error_at(c, found->span, "'template <...>' must come before %s", before->name->text);
  } else if (found->kind == '[' && (before->kind == '=' || r->had_declarator)) {
    error_at(c, found->span, "an array is declared as in 'int a[3] = {1, 2, 3};'");
  } else if (before->kind == '>' && before[-1].kind == '>' && before[-2].kind == '>' && expected['(']) {
    error_at(c, found->span, "a launch needs parentheses after '>>>', even with no arguments");
  } else if (r->entry == T_START_DECLARATION && r->token_at == r->tokens.begin && found->kind >= T_ALIGNOF) {
    error_at(c, found->span, "%s can only stand inside a function", text);
  } else if (r->had_declarator && found->name && found->name->keyword) {
    error_at(c, found->span, "%s is a keyword, so it cannot be used as a name", text);
  } else if (r->previous == T_TYPE && (before->kind == '(' || before->kind == ',') && r->entry == T_START_STATEMENT) {
    error_at(c, found->span, "a call gives values, not types, so %s does not belong here", text);
  } else if (expected[T_TYPE] && before->kind == ',') {
    error_at(c, found->span, "expected another parameter after ',', before %s", text);
  } else if (wanted) {
    error_at(c, found->span, "expected %s before %s", wanted, text);
  } else {
    error_at(c, found->span, "%s is not expected here", text);
  }
}

// Names that the lost tokens may have declared are not reported later.
uint32_t recover(const Reader *r) {
  Checker *c = r->c;
  if (r->lacks_semicolon) return r->token_at;
  uint32_t at = r->tokens.begin;
  while (at <= r->token_at && at < r->tokens.end) at = skip_statement(c, (Range){at, r->tokens.end});
  for (uint32_t lost = r->tokens.begin; lost < at; lost = kind_at(c, lost) == '{' ? skip_one(c, lost) : lost + 1)
    if (kind_at(c, lost) == T_IDENTIFIER) spelling_of(c, c->lexemes[lost].name)->is_excused = true;
  return at;
}
