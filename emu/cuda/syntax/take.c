// The parts of the syntax that the grammar's actions take from the reader whole.
#include "cuda/syntax/reader.h"
#include <string.h>

// The rest of the brackets just opened.
static Range take_brackets(Reader *r) {
  Range brackets = brackets_at(r->c, r->at - 1);
  r->at = brackets.end;
  r->depth--;
  r->previous = ')';
  return brackets;
}

Stmt *take_block(Reader *r) {
  Range braces = take_brackets(r);
  r->is_finished = r->depth == 0;
  return check_block(r->c, braces);
}

// The branch that is not chosen is never parsed, for it may make no sense with these template arguments.
Stmt *take_constant_branches(Reader *r, bool condition) {
  Checker *c = r->c;
  Range first = {r->at, skip_statement(c, (Range){r->at, r->tokens.end})}, second = {first.end, first.end};
  if (first.end < r->tokens.end && kind_at(c, first.end) == T_ELSE)
    second = (Range){first.end + 1, skip_statement(c, (Range){first.end + 1, r->tokens.end})};
  r->at = second.end;
  r->is_finished = true;
  Stmt *block = begin_statement(c, STMT_BLOCK, span_at(c, first.begin));
  parse_statements(c, condition ? first : second, block);
  return end_statement(c, block, range_span(c, (Range){first.begin, second.end}));
}

Deferred *take_default_argument(Reader *r) {
  Range tokens = {r->at, skip_element(r->c, (Range){r->at, r->tokens.end})};
  r->at = tokens.end;
  r->previous = T_OPERAND;
  return defer(r->c, tokens);
}

static uint32_t skip_trailing_type(const Reader *r, uint32_t at) {
  Checker *c = r->c;
  for (; at < r->tokens.end; at = skip_term(c, at)) {
    int kind = kind_at(c, at);
    if ((kind < 128 && strchr("{;=,)", kind)) || spelled(c, at, "override") || spelled(c, at, "final")) break;
  }
  return MIN(at, r->tokens.end);
}

Signature *take_function_suffix(Reader *r, Signature *signature) {
  Checker *c = r->c;
  while (r->at < r->tokens.end) {
    read_attributes(c, &r->at, &r->attributes);
    const Lexeme *lexeme = &c->lexemes[r->at];
    if (lexeme->kind == T_QUALIFIER) {
      signature->qualifiers |= lexeme->value & (WORD_CONST | WORD_VOLATILE);
    } else if (lexeme->kind == '&' || lexeme->kind == T_AND) {
      signature->category = lexeme->kind == '&' ? ONLY_LVALUE : ONLY_RVALUE;
    } else if (lexeme->kind == T_NOEXCEPT || lexeme->kind == T_THROW || lexeme->kind == T_ASM) {
      if (lexeme->kind != T_ASM)
        signature->exceptions = (Range){r->at, lexeme[1].kind == '(' ? lexeme[1].value + 1 : r->at + 1};
      if (lexeme[1].kind == '(') r->at = lexeme[1].value;
    } else if (lexeme->kind == T_SPECIFIER && r->entry == T_START_LAMBDA) {
      signature->is_mutable |= lexeme->value == WORD_MUTABLE;
    } else if (spelled(c, r->at, "override") || spelled(c, r->at, "final")) {
      signature->is_override |= spelled(c, r->at, "override");
    } else if (lexeme->kind == T_ARROW) {
      Range type = {r->at + 1, skip_trailing_type(r, r->at + 1)};
      signature->trailing = parse_type(c, type);
      r->at = type.end - 1;
    } else {
      break;
    }
    r->at++;
  }
  c->at.scope = signature->scope->parent;
  r->after_parameters = true;
  return signature;
}

Expr *take_member(Reader *r, Expr *object, bool is_arrow) {
  Checker *c = r->c;
  Span span = span_between(object->span, span_at(c, r->at));
  object = member_object(c, object, is_arrow, span_at(c, r->at - 1));
  if (is_error(object)) { // the member's name means nothing then
    r->at += kind_at(c, r->at) == T_TEMPLATE;
    if (kind_at(c, r->at) == T_IDENTIFIER) r->at++;
    if (kind_at(c, r->at) == '<' && kind_at(c, skip_term(c, r->at)) == '(') r->at = skip_term(c, r->at);
    return error_expr(c, span);
  }
  Found *member = read_path(c, &r->at, r->tokens.end, PATH_USE, object->type);
  if (member->role == ROLE_DESTRUCTOR && kind_at(c, r->at) == '(') r->at = skip_one(c, r->at);
  Expr *expr = check_member(c, object, member, span_between(span, span_at(c, r->at - 1)));
  expr->span = span_between(span, span_at(c, r->at - 1));
  return expr;
}

Expr *take_lambda(Reader *r) {
  Checker *c = r->c;
  Range introducer = take_brackets(r), declarator = {r->at, r->at};
  while (declarator.end < r->tokens.end && kind_at(c, declarator.end) != '{' && kind_at(c, declarator.end) != ';' &&
         kind_at(c, declarator.end) != ')')
    declarator.end = skip_term(c, declarator.end);
  if (declarator.end >= r->tokens.end || kind_at(c, declarator.end) != '{')
    return error_at(c, range_span(c, introducer), "expected an expression before '['");
  Range body = brackets_at(c, declarator.end);
  r->at = body.end;
  if (kind_at(c, declarator.begin) == '<')
    return unsupported_at(c, span_at(c, declarator.begin),
                          "a lambda's template parameters are part of C++20, which is not supported");
  return check_lambda(c, introducer, declarator, body);
}

Found *take_name(Reader *r, PathUse use) {
  r->previous = T_VALUE;
  return read_path(r->c, &r->at, r->tokens.end, use, NULL);
}

static bool continues_type(int kind) {
  return kind == T_IDENTIFIER || kind == T_SCOPE || kind == T_BASIC_TYPE || kind == T_MODIFIER || kind == T_QUALIFIER ||
         kind == T_TYPENAME || kind == T_TEMPLATE || (kind >= T_STRUCT && kind <= T_ENUM) || kind == '*' || kind == '[';
}

Type *take_new_type(Reader *r, Exprs *placement) {
  Checker *c = r->c;
  *placement = (Exprs){0};
  r->previous = T_CONSTRUCT;
  if (kind_at(c, r->at) == '(' && !starts_type(r, r->at + 1)) {
    *placement = parse_expressions(c, range_inside(brackets_at(c, r->at)));
    r->at = skip_one(c, r->at);
  }
  if (kind_at(c, r->at) == '(') {
    Range parentheses = brackets_at(c, r->at);
    r->at = parentheses.end;
    return parse_type(c, range_inside(parentheses));
  }
  uint32_t begin = r->at;
  for (uint32_t next; r->at < r->tokens.end; r->at = next) {
    int kind = kind_at(c, r->at);
    next = kind == T_DECLTYPE ? skip_one(c, r->at + 1) : skip_term(c, r->at);
    if (!continues_type(kind) && kind != T_DECLTYPE && !(kind == '<' && next > r->at + 1)) break;
  }
  return parse_type(c, (Range){begin, r->at});
}

// After `namespace`, or the `extern "C"` of a block.
void take_namespace(Reader *r, bool is_inline) {
  Checker *c = r->c;
  Context outer = c->at;
  const Lexeme *before = &c->lexemes[r->at - 1];
  r->is_finished = true;
  if (before->kind == T_STRING) {
    c->at.is_extern_c = strcmp(before->name->text, "\"C\"") == 0;
  } else if (before[1].kind == T_IDENTIFIER && before[2].kind == '=') {
    Found *name = take_name(r, PATH_DECLARATOR);
    r->at++;
    alias_namespace(c, name, take_name(r, PATH_NAMESPACE));
    r->at += kind_at(c, r->at) == ';';
    return;
  } else {
    uint32_t depth = c->nesting;
    r->at = skip_attributes(c, r->at);
    do {
      if (++depth > LIMIT_NESTING)
        stop_at_limit(c, before->span, "namespaces are nested more than %d deep", LIMIT_NESTING);
      const Lexeme *name = kind_at(c, r->at) == T_IDENTIFIER ? &c->lexemes[r->at++] : NULL;
      c->at.scope = open_namespace(c, name ? name->name : NULL, is_inline, name ? name->span : before->span);
    } while (!c->is_stopped && kind_at(c, r->at) == T_SCOPE && ++r->at);
  }
  r->at = skip_attributes(c, r->at);
  if (kind_at(c, r->at) == '{') {
    parse_declarations(c, range_inside(brackets_at(c, r->at)));
    r->at = skip_one(c, r->at);
  } else {
    error_at(c, span_at(c, r->at), "expected '{' after the namespace's name");
    r->at = skip_statement(c, (Range){r->at, r->tokens.end});
  }
  c->at = outer;
}

bool take_expansion(Reader *r) {
  bool saw_expansion = r->saw_expansion;
  r->saw_expansion = false;
  return saw_expansion;
}
