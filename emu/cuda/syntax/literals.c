// The values and types of numbers, characters and strings.
#include "cuda/syntax/syntax.h"
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// 10ms calls operator""ms. Null if there is none.
static Expr *call_suffix(Checker *c, const char *suffix, Exprs arguments, Span span) {
  Found *found = NEW(c->arena, Found);
  found->name = intern(c, arena_format(c->arena, "operator\"\"%s", suffix));
  found->span = span;
  found->symbol = lookup(c, found->name, LOOKUP_ANY);
  return found->symbol ? check_call(c, check_name(c, found), arguments, span) : NULL;
}

static Expr *suffixed_literal(Checker *c, const Lexeme *lexeme, const char *suffix, Expr *value) {
  Expr *result = call_suffix(c, suffix, expr_list(c, value, NULL), lexeme->span);
  if (result) return result;
  result = error_at(c, lexeme->span, "'%s' is not a valid number", lexeme->name->text);
  if (strcasecmp(suffix, "f") == 0) suggest(c, "a float needs a decimal point, as in 1.0f");
  return result;
}

Expr *suffixed_string(Checker *c, Expr *string, const Lexeme *suffix) {
  if (is_error(string)) return string;
  Span span = span_between(string->span, suffix->span);
  Expr *length = integer_expr(c, basic_type(c, TYPE_UNSIGNED_LONG), string->type->count - 1, span);
  Expr *result = call_suffix(c, suffix->name->text, expr_list(c, string, length), span);
  return result ? result
                : error_at(c, suffix->span, "'%s' follows a string: is a ',' or a quote missing?", suffix->name->text);
}

static Expr *floating_literal(Checker *c, const Lexeme *lexeme, const char *text) {
  char *suffix;
  double real = strtod(text, &suffix);
  if (strcasecmp(suffix, "f") == 0) return float_expr(c, basic_type(c, TYPE_FLOAT), strtof(text, NULL), lexeme->span);
  Expr *value = float_expr(c, basic_type(c, TYPE_DOUBLE), real, lexeme->span);
  return !*suffix || strcasecmp(suffix, "l") == 0 ? value : suffixed_literal(c, lexeme, suffix, value);
}

static Expr *integer_literal(Checker *c, const Lexeme *lexeme, const char *digits, int base) {
  char *suffix;
  errno = 0;
  uint64_t bits = strtoull(digits, &suffix, base);
  if (errno == ERANGE) return error_at(c, lexeme->span, "'%s' is too large for any integer type", lexeme->name->text);
  if (base == 8 && isdigit(*suffix)) {
    error_at(c, lexeme->span, "'%s' starts with 0, which makes it octal, so it cannot hold 8 or 9", lexeme->name->text);
    return error_expr(c, lexeme->span);
  }
  const char *rest = suffix;
  bool is_unsigned = tolower(*rest) == 'u';
  rest += is_unsigned;
  int longs = tolower(*rest) != 'l' ? 0 : rest[1] == rest[0] ? 2 : 1;
  rest += longs;
  if (!is_unsigned && tolower(*rest) == 'u') is_unsigned = true, rest++;
  Expr *widest = integer_expr(c, basic_type(c, TYPE_UNSIGNED_LONG_LONG), bits, lexeme->span);
  if (*rest || suffix == digits) return suffixed_literal(c, lexeme, suffix, widest);

  for (int kind = TYPE_INT + 2 * longs; kind < TYPE_UNSIGNED_LONG_LONG; kind++) {
    Type *type = basic_type(c, kind);
    bool is_signed = type_is_signed(type);
    if (is_signed ? is_unsigned : base == 10 && !is_unsigned) continue;
    if (bits <= UINT64_MAX >> (64 - 8 * type_size(type) + is_signed)) return integer_expr(c, type, bits, lexeme->span);
  }
  return widest;
}

Expr *number_literal(Checker *c, const Lexeme *lexeme) {
  const char *text = lexeme->name->text;
  if (strchr(text, '\'')) {
    char *plain = arena_alloc(c->arena, lexeme->name->length + 1), *next = plain;
    for (; *text; text++)
      if (*text != '\'') *next++ = *text;
    text = plain;
  }
  int prefix = text[0] == '0' ? tolower(text[1]) : 0;
  if (prefix == 'x')
    return strpbrk(text, ".pP") ? floating_literal(c, lexeme, text) : integer_literal(c, lexeme, text + 2, 16);
  if (prefix == 'b') return integer_literal(c, lexeme, text + 2, 2);
  int after_digits = tolower(text[strspn(text, "0123456789")]);
  if (after_digits == '.' || after_digits == 'e') return floating_literal(c, lexeme, text);
  return integer_literal(c, lexeme, text, text[0] == '0' ? 8 : 10);
}

static Type *unit_type(Checker *c, char prefix) {
  return basic_type(c, prefix == 'L'   ? TYPE_INT
                       : prefix == 'u' ? TYPE_UNSIGNED_SHORT
                       : prefix        ? TYPE_UNSIGNED
                                       : TYPE_CHAR);
}

static bool decode(Checker *c, Literal *literal, const Lexeme *lexeme) {
  Token token = {.kind = lexeme->kind == T_STRING ? TOKEN_STRING : TOKEN_CHARACTER, .name = lexeme->name};
  const char *fault = literal_append(c->arena, literal, &token);
  if (fault) error_at(c, lexeme->span, "%s", fault);
  return !fault;
}

Expr *character_literal(Checker *c, const Lexeme *lexeme) {
  Literal literal = {0};
  if (!decode(c, &literal, lexeme)) return error_expr(c, lexeme->span);
  if (!literal.units.count) return error_at(c, lexeme->span, "there is no character between these quotes");
  Expr *first = integer_expr(c, unit_type(c, literal.prefix), literal.units.items[0], lexeme->span);
  if (literal.units.count == 1) return in_c(c) ? scalar_cast(c, first, promoted(c, first->type)) : first;
  uint64_t bits = 0;
  VEC_EACH (unit, literal.units) bits = bits << 8 | (uint8_t)*unit;
  warning_at(c, lexeme->span, "single quotes around several characters make an int, not a string");
  suggest(c, "write a string in double quotes");
  return integer_expr(c, basic_type(c, TYPE_INT), bits, lexeme->span);
}

Expr *string_literal(Checker *c, Range neighbours) {
  Span span = range_span(c, neighbours);
  Literal literal = {0};
  for (uint32_t at = neighbours.begin; at < neighbours.end; at++)
    if (is_stopped(c, span) || !decode(c, &literal, &c->lexemes[at])) return error_expr(c, span);
  Type *element = unit_type(c, literal.prefix);
  size_t size = type_size(element);
  char *bytes = arena_alloc(c->arena, (literal.units.count + 1) * size);
  for (uint32_t i = 0; i < literal.units.count; i++) memcpy(bytes + i * size, &literal.units.items[i], size);
  return string_expr(c, element, bytes, literal.units.count + 1, span);
}

const char *literal_text(const Expr *expr) {
  return expr->is_string ? (const char *)expr->variable->image.bytes : NULL;
}
