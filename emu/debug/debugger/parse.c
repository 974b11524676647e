// Reads an expression, by precedence climbing.
#include "base/limits.h"
#include "debug/debugger/expression.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
  Arena *arena;
  const char *next;
  const char *problem;
} Parser;

static Term *new_term(Parser *parser, TermKind kind, int operation, Term *first, Term *second) {
  return arena_copy(parser->arena, &(Term){.kind = kind, .operation = operation, .operands = {first, second}},
                    sizeof(Term));
}

static Term *number_term(Parser *parser, IrType type, uint64_t bits) {
  Term *term = new_term(parser, TERM_NUMBER, 0, NULL, NULL);
  term->number = (Value){.type = number_type(type), .bits = bits};
  return term;
}

static Term *syntax_error(Parser *parser) {
  if (!parser->problem && *parser->next == '=')
    parser->problem = "The debugger cannot change a value, since going back replays the run. To compare, use ==.";
  if (!parser->problem)
    parser->problem = arena_format(parser->arena, "A syntax error in expression, near `%s'.", parser->next);
  parser->next = "";
  return number_term(parser, TY_S32, 0);
}

static char peek(Parser *parser) {
  while (isspace((uint8_t)*parser->next)) parser->next++;
  return *parser->next;
}

static bool take(Parser *parser, const char *token) {
  bool found = peek(parser) && !strncmp(parser->next, token, strlen(token));
  if (found) parser->next += strlen(token);
  return found;
}

static void expect(Parser *parser, const char *token) {
  if (!take(parser, token)) syntax_error(parser);
}

// PTX registers begin with a percent sign. Empty if no name comes next.
static const char *take_name(Parser *parser) {
  char first = peek(parser);
  const char *begin = parser->next;
  if (isalpha((uint8_t)first) || first == '_' || first == '%' || first == '$') do
      parser->next++;
    while (isalnum((uint8_t)*parser->next) || *parser->next == '_' || *parser->next == '$');
  return arena_string(parser->arena, begin, (size_t)(parser->next - begin));
}

static int index_in(const char *const *words, const char *word) {
  for (int i = 0; words[i]; i++)
    if (!strcmp(words[i], word)) return i;
  return -1;
}

// A built-in type with any number of stars, or null.
static const SourceType *take_type(Parser *parser) {
  static const char *const words[] = {"char", "short", "long",     "size_t", "float", "double", "bool",
                                      "int",  "const", "unsigned", "signed", "void",  NULL};
  static const IrType scalars[] = {TY_S8, TY_S16, TY_S64, TY_U64, TY_F32, TY_F64, TY_PRED};
  const char *start = parser->next, *end = start;
  IrType scalar = TY_S32;
  bool is_unsigned = false;
  for (int word; (word = index_in(words, take_name(parser))) >= 0; end = parser->next) {
    if (word < (int)COUNT_OF(scalars)) scalar = scalars[word];
    is_unsigned |= !strcmp(words[word], "unsigned");
  }
  parser->next = end;
  if (end == start) return NULL;
  const SourceType *type = number_type(is_unsigned && ir_is_signed(scalar) ? scalar - TY_S8 + TY_U8 : scalar);
  while (take(parser, "*"))
    type = arena_copy(parser->arena, &(SourceType){SOURCE_POINTER, .size = 8, .scalar = TY_U64, .element = type},
                      sizeof *type);
  return type;
}

static Term *parse_number(Parser *parser) {
  char *whole_end, *real_end;
  uint64_t whole = strtoull(parser->next, &whole_end, 0);
  union {
    double wide;
    float single;
    uint64_t bits;
  } real = {strtod(parser->next, &real_end)};
  bool is_real = real_end > whole_end, is_decimal = *parser->next != '0';
  const char *suffix = is_real ? real_end : whole_end;
  size_t length = strspn(suffix, is_real ? "fF" : "uUlL");
  parser->next = suffix + length;
  if (is_real && length) real.single = (float)real.wide;
  if (is_real) return number_term(parser, length ? TY_F32 : TY_F64, length ? (uint32_t)real.bits : real.bits);
  bool is_unsigned = strcspn(suffix, "uU") < length;
  bool is_long = strcspn(suffix, "lL") < length || whole > (is_decimal && !is_unsigned ? INT32_MAX : UINT32_MAX);
  is_unsigned |= whole > (is_long ? INT64_MAX : INT32_MAX);
  return number_term(parser, (is_unsigned ? TY_U32 : TY_S32) + is_long, whole);
}

static Term *parse_character(Parser *parser) {
  char character = *parser->next;
  if (character) parser->next++;
  if (character == '\\' && *parser->next) {
    const char *letters = "ntr0", *known = strchr(letters, character = *parser->next++);
    if (known) character = "\n\t\r"[known - letters];
  }
  expect(parser, "'");
  return number_term(parser, TY_S8, (uint8_t)character);
}

static Term *parse_choice(Parser *parser);
static Term *parse_unary(Parser *parser);

static Term *parse_call(Parser *parser, const char *name, Term *object) {
  const char *refusal = arena_format(parser->arena, "The debugger cannot call %s.", name);
  if (!object && peek(parser) == ')' && !parser->problem) parser->problem = refusal;
  Term *call = new_term(parser, TERM_CALL, 0, object ? object : parse_choice(parser), NULL);
  if (!object && take(parser, ",")) call->operands[1] = parse_choice(parser);
  expect(parser, ")");
  call->name = name;
  call->unknown = refusal;
  return call;
}

static Term *parse_sizeof(Parser *parser) {
  const char *start = parser->next;
  const SourceType *type = take(parser, "(") ? take_type(parser) : NULL;
  if (type) return expect(parser, ")"), number_term(parser, TY_U64, type->size);
  parser->next = start;
  return new_term(parser, TERM_UNARY, 's', parse_unary(parser), NULL);
}

static Term *parse_name(Parser *parser) {
  static const char *const built_ins[] = {"threadIdx", "blockIdx", "blockDim", "gridDim", NULL};
  static const char *const constants[] = {"false", "true", "NULL", "nullptr", "warpSize", NULL};
  const char *name = take_name(parser);
  if (!*name) return syntax_error(parser);
  int constant = index_in(constants, name), built_in = index_in(built_ins, name);
  if (constant >= 0)
    return number_term(parser, constant < 2 ? TY_PRED : TY_S32, constant == 4 ? WARP_SIZE : constant == 1);
  if (!strcmp(name, "sizeof")) return parse_sizeof(parser);
  if (take(parser, "(")) return parse_call(parser, name, NULL);
  Term *term = new_term(parser, built_in < 0 ? TERM_NAME : TERM_BUILT_IN, built_in, NULL, NULL);
  term->name = name;
  term->unknown = arena_format(parser->arena, "No symbol \"%s\" in current context.", name);
  if (built_in >= 0) term->built_in = arena_alloc(parser->arena, sizeof(Slot) + WARP_SIZE * sizeof(Dim3));
  return term;
}

static Term *parse_primary(Parser *parser) {
  if (isdigit((uint8_t)peek(parser)) || (peek(parser) == '.' && isdigit((uint8_t)parser->next[1])))
    return parse_number(parser);
  if (take(parser, "'")) return parse_character(parser);
  if (!take(parser, "(")) return parse_name(parser);
  const SourceType *type = take_type(parser);
  Term *inner = type ? NULL : parse_choice(parser);
  expect(parser, ")");
  if (inner) return inner;
  Term *cast = new_term(parser, TERM_CAST, 0, parse_unary(parser), NULL);
  cast->number.type = type;
  return cast;
}

static Term *parse_postfix(Parser *parser) {
  Term *term = parse_primary(parser);
  for (;;) {
    if (take(parser, "[")) {
      term = new_term(parser, TERM_BINARY, '[', term, parse_choice(parser));
      expect(parser, "]");
    } else if (take(parser, "->") || take(parser, ".")) {
      const char *name = take_name(parser);
      if (!*name) return syntax_error(parser);
      term = take(parser, "(") ? parse_call(parser, name, term) : new_term(parser, TERM_MEMBER, 0, term, NULL);
      term->name = name;
      if (!term->unknown) term->unknown = arena_format(parser->arena, "There is no member named %s.", name);
    } else {
      return term;
    }
  }
}

static Term *parse_unary(Parser *parser) {
  char operation = peek(parser);
  if (!operation || !strchr("-+!~*&", operation)) return parse_postfix(parser);
  parser->next++;
  return new_term(parser, TERM_UNARY, operation, parse_unary(parser), NULL);
}

static Term *parse_binary(Parser *parser, int weakest) {
  static const struct {
    const char *token;
    int strength;
  } operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8},
                   {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"@", 9},
                   {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}, {"", 0}};
  Term *left = parse_unary(parser);
  for (;;) {
    peek(parser);
    size_t found = 0;
    while (strncmp(parser->next, operators[found].token, strlen(operators[found].token)) != 0) found++;
    const char *token = operators[found].token;
    if (operators[found].strength < weakest) return left;
    take(parser, token);
    left = new_term(parser, TERM_BINARY, token[1] ? PAIR(token[0], token[1]) : token[0], left,
                    parse_binary(parser, operators[found].strength + 1));
  }
}

static Term *parse_choice(Parser *parser) {
  Term *condition = parse_binary(parser, 1);
  if (!take(parser, "?")) return condition;
  Term *choice = new_term(parser, TERM_CHOICE, 0, condition, parse_choice(parser));
  expect(parser, ":");
  choice->operands[2] = parse_choice(parser);
  return choice;
}

Term *expression_parse(Arena *arena, const char *text, const char **problem) {
  Parser parser = {.arena = arena, .next = text};
  if (strlen(text) > LIMIT_EXPRESSION_CHARACTERS)
    parser = (Parser){
        arena, "", arena_format(arena, "An expression may have at most %d characters.", LIMIT_EXPRESSION_CHARACTERS)};
  Term *term = parse_choice(&parser);
  if (peek(&parser)) syntax_error(&parser);
  *problem = parser.problem;
  return parser.problem ? NULL : term;
}
