// Finding one's way among lexemes without parsing them.
#include "cuda/syntax/syntax.h"
#include <string.h>

bool spelled(const Checker *c, uint32_t at, const char *text) {
  return kind_at(c, at) == T_IDENTIFIER && strcmp(c->lexemes[at].name->text, text) == 0;
}

// Whether the `<` here probably opens a template's arguments.
static bool opens_angles(const Checker *c, uint32_t at) {
  const Lexeme *before = &c->lexemes[at - 1];
  if (before->kind != T_IDENTIFIER) return before->kind == T_CAST || before->kind == T_TEMPLATE;
  const Spelling *spelling = before->name->meaning;
  return (spelling && spelling->is_template) || before[-1].kind == T_TEMPLATE;
}

static uint32_t close_angles(const Checker *c, uint32_t at, bool may_nest) {
  uint32_t depth = 1;
  for (at++;; at = skip_one(c, at)) {
    int kind = kind_at(c, at);
    if (kind == 0 || kind == ';' || kind == ')' || kind == ']' || kind == '}') return 0;
    if (kind == '<' && may_nest && opens_angles(c, at)) depth++;
    if (kind == '>' && --depth == 0) return at + 1;
  }
}

uint32_t skip_angles(Checker *c, uint32_t at) {
  uint32_t end = close_angles(c, at, true);
  return end ? end : close_angles(c, at, false);
}

uint32_t skip_term(Checker *c, uint32_t at) {
  uint32_t end = kind_at(c, at) == '<' && opens_angles(c, at) ? skip_angles(c, at) : 0;
  return end ? end : skip_one(c, at);
}

uint32_t skip_element(Checker *c, Range list) {
  uint32_t at = list.begin;
  while (at < list.end) {
    int kind = kind_at(c, at);
    if (kind == ',' || kind == ';' || kind == ')' || kind == ']' || kind == '}') break;
    uint32_t next = skip_term(c, at);
    at = next <= list.end ? next : at + 1;
  }
  return at;
}

uint32_t skip_member_star(Checker *c, uint32_t at) {
  for (at += kind_at(c, at) == T_SCOPE; kind_at(c, at) == T_IDENTIFIER;) {
    at = kind_at(c, at + 1) == '<' ? skip_term(c, at + 1) : at + 1;
    if (kind_at(c, at++) != T_SCOPE) break;
    if (kind_at(c, at) == '*') return at + 1;
  }
  return 0;
}

uint32_t skip_attributes(const Checker *c, uint32_t at) {
  while (kind_at(c, at) == T_ATTRIBUTE || kind_at(c, at) == T_CUDA_SPECIFIER)
    at = kind_at(c, at) == T_ATTRIBUTE && kind_at(c, at + 1) == '(' ? skip_one(c, at + 1) : at + 1;
  return at;
}

uint32_t skip_member_initializers(Checker *c, uint32_t at) {
  for (;; at = skip_one(c, at)) {
    int kind = kind_at(c, at), before = kind_at(c, at - 1);
    if (kind == 0 || kind == ';' || kind == '}') return at;
    if (kind == '{' && before != T_IDENTIFIER && before != '>') return at;
  }
}

// An expression, a declaration or a function's definition.
static uint32_t skip_simple_statement(const Checker *c, Range tokens) {
  bool is_expression = false; // so that braces after a ')' are a lambda's or a compound literal's
  for (uint32_t at = tokens.begin; at < tokens.end; at = skip_one(c, at)) {
    int kind = kind_at(c, at), before = kind_at(c, at - 1);
    bool is_body = kind == '{' && (at == tokens.begin || (!is_expression && (before == ')' || before == T_QUALIFIER)));
    if (kind == ';' || is_body) return skip_one(c, at);
    is_expression |=
        before != T_OPERATOR && (kind == '=' || kind == '[' || kind == T_COMPOUND_ASSIGN || kind == T_RETURN);
  }
  return tokens.end;
}

uint32_t skip_statement(const Checker *c, Range tokens) {
  uint32_t at = tokens.begin, open_ifs = 0, open_dos = 0;
  while (at < tokens.end) {
    int kind = kind_at(c, at);
    open_ifs += kind == T_IF || kind == T_IF_CONSTEXPR;
    open_dos += kind == T_DO;
    if (kind == T_IF || kind == T_IF_CONSTEXPR || kind == T_FOR || kind == T_WHILE || kind == T_SWITCH ||
        kind == T_CATCH) {
      at = kind_at(c, at + 1) == '(' ? skip_one(c, at + 1) : at + 1;
      continue;
    }
    at = kind == T_DO || kind == T_TRY || kind == T_ELSE ? at + 1 : skip_simple_statement(c, (Range){at, tokens.end});
    if (kind == T_DO || kind == T_TRY || kind == T_ELSE || kind == T_UNROLL) continue;
    int next = kind_at(c, at);
    if (next == T_ELSE && open_ifs)
      open_ifs--;
    else if (next == T_WHILE && open_dos)
      open_dos--;
    else if (next != T_CATCH)
      break;
  }
  return MIN(at, tokens.end);
}

Name *operator_name(Checker *c, int op) {
  static const struct {
    int op;
    const char *text;
  } spellings[] = {{'(', "()"},         {'[', "[]"},         {T_ARROW, "->"}, {T_ARROW_STAR, "->*"},
                   {T_INCREMENT, "++"}, {T_DECREMENT, "--"}, {T_SHL, "<<"},   {T_SHR, ">>"},
                   {T_LE, "<="},        {T_GE, ">="},        {T_EQ, "=="},    {T_NE, "!="},
                   {T_AND, "&&"},       {T_OR, "||"},        {T_NEW, " new"}, {T_DELETE, " delete"}};
  bool assigns = op >= ASSIGNING;
  if (assigns) op -= ASSIGNING;
  char text[20] = {'o', 'p', 'e', 'r', 'a', 't', 'o', 'r', (char)op};
  for (size_t i = 0; i < COUNT_OF(spellings); i++)
    if (spellings[i].op == op) memcpy(text + 8, spellings[i].text, strlen(spellings[i].text));
  if (assigns) text[strlen(text)] = '=';
  return intern(c, text);
}

Name *read_operator_name(Checker *c, uint32_t *at) {
  const Lexeme *lexeme = &c->lexemes[*at];
  int op = lexeme->kind;
  if (op == T_NEW || op == T_DELETE) {
    bool is_array = lexeme[1].kind == '[';
    *at = is_array ? skip_one(c, *at + 1) : *at + 1;
    return is_array ? intern(c, op == T_NEW ? "operator new[]" : "operator delete[]") : operator_name(c, op);
  }
  if (op == T_STRING) { // a literal's suffix
    bool is_apart = lexeme[1].kind == T_IDENTIFIER;
    *at += 1 + is_apart;
    return intern(c, arena_format(c->arena, "operator%s%s", lexeme->name->text, is_apart ? lexeme[1].name->text : ""));
  }
  bool is_punctuator = op < 128 ? op && !strchr(";{}):]", op) : op >= T_ARROW && op <= T_COMPOUND_ASSIGN;
  if (!is_punctuator) return NULL;
  *at = skip_one(c, *at);
  if (op == '>' && lexeme[1].is_joined) op = T_SHR, ++*at;
  return operator_name(c, op == T_COMPOUND_ASSIGN ? ASSIGNING + (int)lexeme->value : op);
}

// Moves past `a::b<c>::d`, noting its last name and what qualifies that.
static uint32_t outline_path(Checker *c, uint32_t at, Outline *outline) {
  uint32_t begin = at;
  for (at += kind_at(c, at) == T_SCOPE;; at++) {
    outline->qualifier = (Range){begin, at > begin ? at - 1 : begin};
    at += kind_at(c, at) == T_TEMPLATE;
    outline->name_at = at;
    if (kind_at(c, at) == T_OPERATOR) {
      at++;
      outline->name = read_operator_name(c, &at);
      if (!outline->name) outline->name = c->lexemes[at - 1].name;
      while (kind_at(c, at) && kind_at(c, at) != '(' && kind_at(c, at) != ';') at++;
      return at;
    }
    at += kind_at(c, at) == '~';
    if (kind_at(c, at) != T_IDENTIFIER) return MAX(at, begin + 1);
    outline->name = c->lexemes[at++].name;
    uint32_t end = kind_at(c, at) == '<' ? skip_angles(c, at) : 0;
    if (end) at = end;
    if (kind_at(c, at) != T_SCOPE) return at;
  }
}

static uint32_t outline_tag(Checker *c, uint32_t at, Outline *outline) {
  uint32_t key = at++;
  at = skip_attributes(c, at + (kind_at(c, at) == T_CLASS || kind_at(c, at) == T_STRUCT));
  Outline path = {0};
  if (kind_at(c, at) == T_IDENTIFIER || kind_at(c, at) == T_SCOPE) at = outline_path(c, at, &path);
  at += spelled(c, at, "final");
  if (kind_at(c, at) == ':')
    while (kind_at(c, at) && kind_at(c, at) != '{' && kind_at(c, at) != ';') at = skip_term(c, at);
  if (kind_at(c, at) != '{' && kind_at(c, at) != ';') return at;
  outline->tag = key;
  outline->tag_name = path.name ? path.name_at : 0;
  outline->qualifier = path.qualifier;
  outline->name = NULL;
  if (kind_at(c, at) == ';') return at;
  outline->tag_body = brackets_at(c, at);
  return outline->tag_body.end;
}

static uint32_t skip_body(const Checker *c, uint32_t at) {
  at = skip_one(c, at);
  while (kind_at(c, at) == T_CATCH) at = skip_one(c, skip_one(c, at + 1));
  return at;
}

Outline outline_declaration(Checker *c, Range tokens) {
  Outline outline = {0};
  bool is_named = false; // the declarator's name has been passed
  uint32_t at = tokens.begin;
  while (at < tokens.end) {
    const Lexeme *lexeme = &c->lexemes[at];
    switch (lexeme->kind) {
    case ';': outline.end = at + 1; return outline;
    case T_TEMPLATE:
      outline.is_template = true;
      at = skip_term(c, at + 1);
      if (lexeme[1].kind != '<') at = (uint32_t)(lexeme - c->lexemes) + 1;
      break;
    case T_STRUCT:
    case T_CLASS:
    case T_UNION:
    case T_ENUM: at = is_named ? at + 1 : outline_tag(c, at, &outline); break;
    case T_ATTRIBUTE:
    case T_DECLTYPE:
    case T_TYPEOF: at = skip_one(c, at + 1); break;
    case T_IDENTIFIER:
    case T_SCOPE:
    case T_OPERATOR:
    case '~': at = is_named ? at + 1 : outline_path(c, at, &outline); break;
    case '(':
      if (!is_named && (lexeme[1].kind == '*' || lexeme[1].kind == '&' || skip_member_star(c, at + 1))) {
        uint32_t inner = MAX(at, skip_member_star(c, at + 1));
        while (inner < lexeme->value && kind_at(c, inner) != T_IDENTIFIER) inner++;
        outline_path(c, inner, &outline);
      } else if (!is_named) {
        outline.is_function = true;
      }
      is_named = true;
      at = skip_one(c, at);
      break;
    case '=':
      is_named = true;
      outline.has_body |= outline.is_function;
      outline.is_function &= lexeme[1].kind == T_DELETE || lexeme[1].kind == T_DEFAULT || lexeme[1].kind == T_NUMBER;
      at = skip_element(c, (Range){at + 1, tokens.end});
      break;
    case ':': at = outline.is_function ? skip_member_initializers(c, at) : at + 1; break;
    case '{':
      if (outline.is_function) {
        outline.has_body = true;
        outline.end = MIN(skip_body(c, at), tokens.end);
        return outline;
      }
      at = skip_one(c, at);
      break;
    default:
      outline.is_friend |= lexeme->kind == T_SPECIFIER && lexeme->value == WORD_FRIEND;
      outline.has_many |= lexeme->kind == ',';
      at = skip_term(c, at);
    }
  }
  outline.end = tokens.end;
  return outline;
}
