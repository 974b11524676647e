// Builds terms and statements for the grammar, and folds constant expressions (PTX ISA 4.5).
#include "ptx/syntax.h"
#include "base/text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void ptx_syntax_error(Syntax *syntax, Span span, const char *format, ...) {
  if (syntax->garbled || syntax->is_stopped) return;
  syntax->garbled = syntax->failed = true;
  diagnose_error(syntax->diagnostics, span, "%s", FORMATTED(syntax->arena, format));
}

Term *ptx_term(Syntax *syntax, Term term) { return arena_copy(syntax->arena, &term, sizeof term); }

Terms ptx_terms(Terms terms, Term *term) {
  if (terms.last) terms.last->next = term;
  return (Terms){terms.first ? terms.first : term, term, terms.count + 1};
}

Statement *ptx_statement(Syntax *syntax, Statement statement) {
  return arena_copy(syntax->arena, &statement, sizeof statement);
}

Statements ptx_statements(Statements list, Statement *statement) {
  if (list.last) list.last->next = statement;
  return (Statements){list.first ? list.first : statement, statement, list.count + 1};
}

// A declaration is kept even when it is garbled, so that each use of its name is not a further error.
void ptx_keep(Syntax *syntax, Statement *statement) {
  statement->garbled = syntax->garbled;
  if (!statement->garbled || statement->kind != STATEMENT_INSTRUCTION)
    syntax->statements = ptx_statements(syntax->statements, statement);
  syntax->garbled = false;
}

const Term *ptx_attribute(const Statement *statement, const char *name) {
  EACH_TERM (attribute, statement->attributes)
    if (!strcmp(attribute->name, name)) return attribute;
  return NULL;
}

const Term *ptx_unwrapped(const Term *term) {
  while (term->kind == TERM_LIST && term->parts.count == 1) term = term->parts.first;
  return term;
}

Term *ptx_integer(Syntax *syntax, Span span, const char *text) {
  bool binary = text[0] == '0' && (text[1] == 'b' || text[1] == 'B');
  char *end;
  errno = 0;
  uint64_t value = strtoull(binary ? text + 2 : text, &end, binary ? 2 : 0);
  if (errno == ERANGE) ptx_syntax_error(syntax, span, "%s does not fit in 64 bits", text);
  if (*end && *end != 'U') ptx_syntax_error(syntax, span, "%s starts with 0, so it is octal, and has no 8 or 9", text);
  IrType type = *end || value > INT64_MAX ? TY_U64 : TY_S64;
  return ptx_term(syntax, (Term){.kind = TERM_INTEGER, .type = type, .span = span, .bits = value});
}

typedef union FloatBits {
  uint64_t bits;
  double wide;
  float narrow;
} FloatBits;

static Term float_term(Span span, double value) {
  return (Term){.kind = TERM_FLOAT, .type = TY_F64, .span = span, .bits = (FloatBits){.wide = value}.bits};
}

Term *ptx_float(Syntax *syntax, Span span, const char *text) {
  if (!text[1] || !strchr("fFdD", text[1])) return ptx_term(syntax, float_term(span, strtod(text, NULL)));
  IrType type = strchr("fF", text[1]) ? TY_F32 : TY_F64;
  return ptx_term(syntax, (Term){.kind = TERM_FLOAT, .type = type, .span = span, .bits = strtoull(text + 2, NULL, 16)});
}

static double value_as_double(const Term *term) {
  FloatBits value = {term->bits};
  return term->kind == TERM_INTEGER ? (double)(int64_t)term->bits : term->type == TY_F32 ? value.narrow : value.wide;
}

Term *ptx_binding(Syntax *syntax, Span span, const char *text) {
  Term term = {.kind = TERM_NAME, .span = span, .name = text};
  if (syntax->base) return ptx_term(syntax, term); // in a file, %0 is a name like any other
  unsigned long index = strtoul(text + 1, NULL, 10);
  if (index >= syntax->binding_count) {
    ptx_syntax_error(syntax, span, "this asm statement has no operand %s: they count from %%0, outputs first", text);
    return ptx_term(syntax, term);
  }
  IrOperand value = syntax->bindings[index];
  term.kind = value.kind == OPERAND_REG ? TERM_BOUND : TERM_INTEGER;
  term.bits = value.kind == OPERAND_REG ? value.reg : value.bits;
  return ptx_term(syntax, term);
}

static Term *not_constant(Syntax *syntax, Term *term) {
  ptx_syntax_error(syntax, term->span,
                   "an operand can only calculate with constants: work this out with an instruction of its own");
  return term;
}

// A fresh term that covers the whole expression.
static Term *widened(Syntax *syntax, const Term *term, Span span) {
  Term *copy = ptx_term(syntax, *ptx_unwrapped(term));
  copy->span = span;
  return copy;
}

Term *ptx_unary(Syntax *syntax, Span span, char sign, Term *term) {
  term = widened(syntax, term, span);
  if (term->kind == TERM_INTEGER) {
    term->bits = sign == '-' ? -term->bits : sign == '~' ? ~term->bits : sign == '!' ? !term->bits : term->bits;
    if (sign == '~' || sign == '!') term->type = sign == '~' ? TY_U64 : TY_S64;
  } else if (term->kind == TERM_FLOAT && (sign == '-' || sign == '+')) {
    term->bits ^= (uint64_t)(sign == '-') << (8 * ir_type_size(term->type) - 1);
  } else if (term->kind == TERM_NAME && sign == '!') {
    term->negated = !term->negated;
  } else {
    return not_constant(syntax, term);
  }
  return term;
}

static uint64_t fold(char sign, bool is_unsigned, uint64_t a, uint64_t b) {
  switch (sign) {
  case '+': return a + b;
  case '-': return a - b;
  case '*': return a * b;
  case '/': return is_unsigned ? a / b : (int64_t)b == -1 ? -a : (uint64_t)((int64_t)a / (int64_t)b);
  case '%': return a % b;
  case '<': return a << (b & 63);
  case '>': return is_unsigned ? a >> (b & 63) : (uint64_t)((int64_t)a >> (b & 63));
  case '&': return a & b;
  case '^': return a ^ b;
  default: return a | b;
  }
}

Term *ptx_binary(Syntax *syntax, Span span, char sign, Term *left, Term *right) {
  Term *result = widened(syntax, left, span);
  const Term *other = ptx_unwrapped(right);
  if (result->kind == TERM_INTEGER && other->kind == TERM_INTEGER) {
    if (other->type == TY_U64 && !strchr("<>", sign)) result->type = TY_U64;
    if (!other->bits && strchr("/%", sign))
      ptx_syntax_error(syntax, span, "this constant divides by zero");
    else
      result->bits = fold(sign, result->type == TY_U64, result->bits, other->bits);
  } else if (result->kind <= TERM_FLOAT && other->kind <= TERM_FLOAT && strchr("+-*/", sign)) {
    double a = value_as_double(result), b = value_as_double(other);
    *result = float_term(span, sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b);
  } else if (sign == '|') {
    *result = (Term){.kind = TERM_PAIR, .span = span, .parts = ptx_terms(ptx_terms((Terms){0}, left), right)};
  } else if (other->kind == TERM_INTEGER && strchr("+-", sign) &&
             (result->kind == TERM_NAME || result->kind == TERM_BOUND || result->kind == TERM_APPLY)) {
    result->offset = (int64_t)fold(sign, false, (uint64_t)result->offset, other->bits);
  } else {
    return not_constant(syntax, result);
  }
  return result;
}
