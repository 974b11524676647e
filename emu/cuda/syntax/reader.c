#include "cuda/syntax/reader.h"
#include <string.h>

static bool in_class(const Reader *r) {
  return r->entry == T_START_DECLARATION && declaring_scope(r->scope)->kind == SCOPE_CLASS;
}

// ---- Packs

static Range next_element(Reader *r, uint32_t at) {
  return (Range){at, skip_element(r->c, (Range){at, r->tokens.end})};
}

// At the start of a list's element: passes over empty expansions, and starts to replay any other.
static void begin_element(Reader *r) {
  Checker *c = r->c;
  while (!(r->replays.count && VEC_LAST(r->replays).tokens.begin == r->at)) {
    Range element = next_element(r, r->at);
    int count = expansion_count(c, element);
    if (count < 0) return;
    if (count > 0) {
      VEC_PUSH(c->arena, r->replays, (Replay){element, count, c->at.pack_index});
      c->at.pack_index = 0;
      return;
    }
    r->at = element.end + (element.end < r->tokens.end && kind_at(c, element.end) == ',');
  }
}

// Whether a comma is due, before the next round of an expansion that has just been read.
static bool repeats_element(Reader *r) {
  if (!r->replays.count || VEC_LAST(r->replays).tokens.end != r->at) return false;
  if (++r->c->at.pack_index == VEC_LAST(r->replays).count) {
    r->c->at.pack_index = VEC_POP(r->replays).outer_index;
    return false;
  }
  r->at = VEC_LAST(r->replays).tokens.begin;
  return true;
}

static bool expand_packs(Reader *r) {
  Checker *c = r->c;
  bool is_list = r->entry == T_START_EXPRESSIONS || r->entry == T_START_BASES || r->entry == T_START_INITIALIZERS;
  int previous = r->previous;
  if (previous == '(' || previous == T_INITIALIZER_PAREN || previous == '{' || previous == ',' || previous == T_USING ||
      (is_list && previous == r->entry))
    begin_element(r);
  if (kind_at(c, r->at) == T_ELLIPSIS && r->at < r->tokens.end && previous != '(' && previous != ',' && !r->in_case) {
    r->saw_expansion = !r->replays.count;
    r->at++;
  }
  if (repeats_element(r)) return true;
  // The comma before an empty expansion goes with it.
  while (kind_at(c, r->at) == ',' && r->at < r->tokens.end && expansion_count(c, next_element(r, r->at + 1)) == 0)
    r->at = next_element(r, r->at + 1).end;
  return false;
}

// ---- Brackets

// After a declarator's name: whether these parentheses hold parameters, rather than an initializer.
static bool holds_parameters(Reader *r) {
  Checker *c = r->c;
  Range inside = range_inside(brackets_at(c, r->at));
  int follower = kind_at(c, inside.end + 1);
  if (range_is_empty(inside) || kind_at(c, inside.begin) == T_ELLIPSIS || in_class(r) || c->at.captured) return true;
  if (r->entry == T_START_DECLARATION && follower != ';' && follower != ',') return true;
  return expansion_count(c, next_element(r, inside.begin)) < 0 && starts_type(r, inside.begin);
}

// `(a, b) int a; float *b;`, before a body in a .c file.
static bool read_old_parameters(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  Range names = range_inside(brackets_at(c, r->at)), declarations = {names.end + 1, names.end + 1};
  int follower = kind_at(c, declarations.begin);
  if (!in_c(c) || r->previous != T_NAME || r->depth || follower == ';' || follower == ',') return false;
  for (uint32_t at = names.begin; at < names.end; at++)
    if (kind_at(c, at) != ((at - names.begin) % 2 ? ',' : T_IDENTIFIER)) return false;
  if (range_is_empty(names) || starts_type(r, names.begin)) return false;
  while (declarations.end < r->tokens.end && kind_at(c, declarations.end) != '{')
    declarations.end = skip_one(c, declarations.end);
  value->signature = old_style_signature(c, names, declarations);
  r->at = declarations.end;
  return true;
}

static int open_parenthesis(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  if (read_old_parameters(r, value)) return T_OLD_PARAMETERS;
  bool in_operand = !r->in_declarator && r->previous != T_NAME && r->previous != T_CONSTRUCT &&
                    r->previous != T_VALUE && r->previous != ')' && r->previous != T_START_LAMBDA &&
                    r->previous != '.' && r->previous != T_ARROW;
  if (in_operand && (value->expr = fold_expression(c, brackets_at(c, r->at)))) {
    r->at = skip_one(c, r->at);
    return T_OPERAND;
  }
  bool follows_name = r->previous == T_NAME || (r->at == r->name_end + 1 && !r->depth && r->previous == ')' &&
                                                kind_at(c, r->at - 3) == '('); // T (x)(1)
  bool initializes = follows_name && r->entry != T_START_INITIALIZERS && !holds_parameters(r);
  int next = kind_at(c, r->at + 1);
  if (r->in_declarator && next != '*' && next != '&' && next != T_AND && !skip_member_star(c, r->at + 1))
    r->in_declarator =
        next == T_IDENTIFIER && r->entry != T_START_ARGUMENT && r->entry != T_START_TYPE && !starts_type(r, r->at + 1);
  r->at++;
  return initializes ? T_INITIALIZER_PAREN : '(';
}

static int take_range(Reader *r, uint32_t end, int token, CUDA_STYPE *value) {
  value->range = (Range){r->at, end};
  r->at = end;
  return token;
}

// A function's body, or a member's initializer, which are parsed once their class is complete. 0 for anything else.
static int read_deferred(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  int kind = kind_at(c, r->at), next = kind_at(c, r->at + 1);
  bool is_function = r->after_parameters || r->entry == T_START_LAMBDA;
  if (is_function && (kind == '{' || kind == T_TRY || (kind == ':' && r->entry == T_START_DECLARATION))) {
    uint32_t end = r->at + (kind == T_TRY);
    if (kind_at(c, end) == ':') end = skip_member_initializers(c, end);
    if (kind_at(c, end) != '{') return 0;
    for (end = skip_one(c, end); kind == T_TRY && kind_at(c, end) == T_CATCH;) end = skip_one(c, skip_one(c, end + 1));
    return take_range(r, end, T_BODY, value);
  }
  if (kind == '=' && (next == T_DEFAULT || next == T_DELETE) && is_function)
    return take_range(r, r->at + 2, T_DEFERRED, value);
  if ((kind == '=' || kind == '{') && in_class(r) && r->has_type)
    return take_range(r, next_element(r, r->at).end, T_DEFERRED, value);
  return 0;
}

static int read_for(Reader *r) {
  Checker *c = r->c;
  if (kind_at(c, ++r->at) != '(') return T_FOR;
  Range heading = brackets_at(c, r->at);
  int semicolons = 0, colons = 0;
  for (uint32_t at = heading.begin + 1; at < heading.end; at = skip_one(c, at)) {
    semicolons += kind_at(c, at) == ';';
    colons += kind_at(c, at) == ':';
  }
  if (semicolons == 2 || (colons && !semicolons)) return semicolons ? T_FOR : T_RANGE_FOR;
  if (colons && semicolons == 1 && kind_at(c, heading.end - 2) != T_INCREMENT)
    unsupported_at(c, range_span(c, heading), "a range-for with a declaration before it is not supported");
  else
    error_at(c, range_span(c, heading),
             "a for loop's heading has three parts with a ';' between each, as in (int i = 0; i < n; i++)");
  return T_CUDA_error;
}

static bool closes_launch(const Reader *r) {
  for (uint32_t at = r->at; at < r->tokens.end && kind_at(r->c, at) != ';'; at = skip_one(r->c, at))
    if (kind_at(r->c, at) == '>' && kind_at(r->c, at + 1) == '>' && kind_at(r->c, at + 2) == '>') return true;
  return false;
}

static int read_greater(Reader *r) {
  const Lexeme *lexeme = &r->c->lexemes[r->at++];
  if (r->launch_depth == r->depth + 1 && lexeme[1].kind == '>' && lexeme[2].kind == '>') {
    r->at += 2;
    r->launch_depth = 0;
    return T_LAUNCH_CLOSE;
  }
  bool is_shift = r->at < r->tokens.end && lexeme[1].is_joined;
  r->at += is_shift;
  return is_shift ? T_SHR : '>';
}

// ---- The filter

static int read_token(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  const Lexeme *lexeme = &c->lexemes[r->at];
  int token = r->depth == 0 ? read_deferred(r, value) : 0;
  if (token || (token = read_operand(r, value))) return token;
  value->number = lexeme->value;
  switch (lexeme->kind) {
  case T_SCOPE:
    if (r->in_asm && r->depth == 1) {
      r->at++;
      return r->queued = ':';
    }
    if (lexeme[1].kind == T_NEW || lexeme[1].kind == T_DELETE) {
      r->at++;
      token = read_token(r, value);
      value->number = true; // it is the global one
      return token;
    }
    return read_name(r, value);
  case '~':
    if (r->entry != T_START_DECLARATION || r->has_type || r->previous == '(' || r->depth) break;
    return read_name(r, value);
  case T_IDENTIFIER:
  case T_OPERATOR:
  case T_TYPENAME:
  case T_DECLTYPE:
  case T_TYPEOF:
  case T_BASIC_TYPE:
  case T_MODIFIER: return read_name(r, value);
  case T_STRUCT:
  case T_CLASS:
  case T_UNION:
  case T_ENUM: value->tag = read_tag(c, &r->at); return T_TAG;
  case ':':
    if (!r->in_declarator || !in_class(r) || r->previous == T_NAME) break;
    value->found = NEW(c->arena, Found); // a bit-field without a name
    *value->found = (Found){intern(c, ""), .span = lexeme->span};
    return T_NAME;
  case '(': return open_parenthesis(r, value);
  case '>': return read_greater(r);
  case '[': {
    bool is_designator = (r->previous == '{' || r->previous == ',') && kind_at(c, lexeme->value + 1) == '=';
    if (!is_designator && !(r->in_declarator && r->is_auto)) break;
    value->range = range_inside(brackets_at(c, r->at));
    r->at = value->range.end + 1;
    return T_BINDINGS;
  }
  case T_SPECIFIER:
    if (lexeme->value != WORD_EXTERN || lexeme[1].kind != T_STRING) break;
    r->at += 2;
    value->number = strcmp(lexeme[1].name->text, "\"C\"") == 0 ? WORD_EXTERN_C : WORD_EXTERN;
    return lexeme[2].kind == '{' ? T_NAMESPACE : T_SPECIFIER;
  case T_FOR: return read_for(r);
  case T_GOTO:
    if (lexeme[1].kind != '*') break;
    unsupported_at(c, lexeme->span, "a goto to an address is not supported");
    return T_CUDA_error;
  case T_LAUNCH_OPEN:
    if (closes_launch(r)) break;
    error_at(c, lexeme->span, "this launch's '<<<' has no '>>>' to close it");
    return T_CUDA_error;
  case T_DELETE:
    if (lexeme[1].kind != '[') break;
    r->at = skip_one(c, r->at + 1);
    return T_DELETE_ARRAY;
  case T_UNSUPPORTED: unsupported_at(c, lexeme->span, "'%s' is not supported", lexeme->name->text); return T_CUDA_error;
  default: break;
  }
  r->at++;
  return lexeme->kind;
}

// Follows what the grammar has been given, as far as later judgements depend on it.
static void track(Reader *r, int token, const CUDA_STYPE *value) {
  bool keeps_declarator = token == T_SPECIFIER || token == T_QUALIFIER || token == '*' || token == '&' ||
                          token == T_AND || token == '(' || token == T_MEMBER_OF;
  r->had_declarator = r->in_declarator;
  if (token == T_TYPE || token == T_TAG)
    r->in_declarator = r->has_type = true;
  else if (!keeps_declarator)
    r->in_declarator = false;
  if (token == T_TYPE) r->is_auto = value->found->type && value->found->type->kind == TYPE_AUTO;
  r->depth += is_opening(token) || token == T_INITIALIZER_PAREN;
  r->depth -= token == ')' || token == ']' || token == '}';
  if (token == T_NAME) r->common_align = r->attributes.align, r->name_end = r->at;
  r->open_dos += token == T_DO;
  r->in_asm = (r->in_asm || token == T_ASM) && token != ';';
  r->after_label = token == ':' && (r->in_case || r->previous == T_LABEL || r->previous == T_DEFAULT);
  r->in_case = (r->in_case || token == T_CASE) && token != ':';
  if (token == T_LAUNCH_OPEN) r->launch_depth = r->depth + 1;
  if (r->previous == T_START_STATEMENT) r->is_label = token == T_CASE || token == T_DEFAULT || token == T_LABEL;
  r->is_finished = token == T_BODY || ((token == ';' || (r->after_label && r->is_label)) && r->depth == 0);
  r->after_parameters = false;
  r->previous = token;
}

// Whether the statement that could end here goes on.
static bool continues(Reader *r) {
  int next = kind_at(r->c, r->at);
  if (r->entry != T_START_STATEMENT) return false;
  if (next != T_WHILE || !r->open_dos) return next == T_ELSE || next == T_CATCH;
  r->open_dos--;
  return true;
}

static int next_token(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  if (!r->previous) return r->entry;
  if (r->queued) {
    int token = r->queued;
    r->queued = 0;
    value->found = r->queued_name;
    return token;
  }
  if (is_stopped(c, span_at(c, r->at))) return T_CUDA_error;
  r->token_at = r->at;
  if (r->is_finished && !continues(r)) return T_YYEOF;
  if (c->at.scope->has_packs && expand_packs(r)) return ',';
  if (r->at < r->tokens.end) read_attributes(c, &r->at, &r->attributes);
  r->token_at = r->at;
  return r->at < r->tokens.end ? read_token(r, value) : T_YYEOF;
}

int cuda_lex(CUDA_STYPE *value, Span *span, Reader *r, Checker *c) {
  int token = next_token(r, value);
  *span = range_span(c, (Range){r->token_at, MAX(r->at, r->token_at + 1)});
  if (token != T_YYEOF) track(r, token, value);
  return token;
}
