// The token filter's judgement of a name: a type, a value, or something being declared.
#include "cuda/syntax/reader.h"
#include <string.h>

static Found *found_type(Checker *c, Type *type, const Lexeme *lexeme) {
  Found *found = NEW(c->arena, Found);
  *found = (Found){.name = lexeme->name, .span = lexeme->span, .type = type};
  return found;
}

// A name in use. Looking ahead at one must not resolve it twice, which would repeat its errors.
static Found *resolve(Reader *r, uint32_t *at) {
  if (r->peeked.begin != *at) {
    r->peeked.begin = r->peeked.end = *at;
    r->peeked.found = read_path(r->c, &r->peeked.end, r->tokens.end, PATH_USE, NULL);
  }
  *at = r->peeked.end;
  return r->peeked.found;
}

static bool is_type(const Found *found) {
  if (found->role != ROLE_ORDINARY) return false;
  const Symbol *symbol = found->symbol;
  return found->type || (symbol && symbol->kind == SYMBOL_TEMPLATE && symbol->template->kind != TEMPLATE_VARIABLE);
}

// Whether a type that ends at `at` makes a value, as in `float(x)`, rather than a declarator as in `float (*p)[4]`.
static bool constructs(Reader *r, uint32_t begin, uint32_t at) {
  Checker *c = r->c;
  if (at >= r->tokens.end || kind_at(c, at) != '(') return at < r->tokens.end && kind_at(c, at) == '{';
  Range inside = range_inside(brackets_at(c, at));
  int first = kind_at(c, inside.begin), last = kind_at(c, inside.end - 1), follower = kind_at(c, inside.end + 1);
  bool declarator_follows = follower == '(' || follower == '[' || follower == '=';
  if (first == '*' || first == '&' || first == T_AND) {
    bool in_operand = begin != r->tokens.begin && begin == r->token_at && r->previous != '(' && r->previous != ',' &&
                      r->previous != '<';
    return in_operand || skip_element(c, inside) < inside.end || last == T_THIS ||
           (!declarator_follows && last != '*' && last != '&');
  }
  if (skip_member_star(c, inside.begin)) return false;
  if (begin != r->tokens.begin) return true;
  if (r->entry == T_START_ARGUMENT && inside.end + 1 == r->tokens.end) // std::function<int(int)>
    return !range_is_empty(inside) && expansion_count(c, (Range){inside.begin, skip_element(c, inside)}) < 0 &&
           !starts_type(r, inside.begin);
  if (r->entry != T_START_STATEMENT || first != T_IDENTIFIER || inside.end != inside.begin + 1) return true;
  return follower != '=' && ((follower != ';' && follower != ',' && !is_opening(follower)) ||
                             lookup(c, c->lexemes[inside.begin].name, LOOKUP_ANY));
}

bool starts_type(Reader *r, uint32_t at) {
  Checker *c = r->c;
  uint32_t begin = at;
  switch (kind_at(c, at)) {
  case T_SPECIFIER:
  case T_QUALIFIER:
  case T_STRUCT:
  case T_CLASS:
  case T_UNION:
  case T_ENUM:
  case T_ATTRIBUTE:
  case T_CUDA_SPECIFIER:
  case T_UNSUPPORTED:
  case T_TYPENAME: return true;
  case T_BASIC_TYPE:
  case T_MODIFIER: return !constructs(r, begin, at + 1);
  case T_IDENTIFIER:
  case T_SCOPE:
  case T_DECLTYPE:
  case T_TYPEOF: {
    if (kind_at(c, at + 1) == T_NEW || kind_at(c, at + 1) == T_DELETE) return false;
    Found *found = resolve(r, &at);
    return is_type(found) ? !constructs(r, begin, at) : !found->symbol && kind_at(c, at) == T_IDENTIFIER;
  }
  default: return false;
  }
}

// Whether only a type could stand here.
static bool needs_type(const Reader *r) {
  if (r->previous == T_SPECIFIER || r->previous == T_QUALIFIER || r->in_declarator) return true;
  if (r->depth > 0) return false;
  return r->entry == T_START_BASES || (!r->has_type && (r->entry == T_START_TYPE || r->entry == T_START_DECLARATION ||
                                                        r->entry == T_START_PARAMETER));
}

static int type_token(Reader *r, Found *found, uint32_t begin, CUDA_STYPE *value) {
  value->found = found;
  return !needs_type(r) && constructs(r, begin, r->at) ? T_CONSTRUCT : T_TYPE;
}

// Whether a name that is not declared was meant as a type.
static bool looks_like_type(const Reader *r, uint32_t begin) {
  const Lexeme *next = &r->c->lexemes[r->at];
  if (needs_type(r) || next->kind == '{' || (next->kind == T_IDENTIFIER && !next->starts_line)) return true;
  bool is_enclosed = r->previous == '(' && next->kind == ')' && kind_at(r->c, begin - 2) < T_ALIGNOF;
  if (is_enclosed && (next[1].kind == T_NUMBER || (next[1].kind == T_IDENTIFIER && !next[1].starts_line)))
    return true; // a cast
  if (r->c->at.scope->kind == SCOPE_FUNCTION && (r->previous == '(' || r->previous == ',') &&
      r->entry != T_START_STATEMENT)
    return r->entry == T_START_DECLARATION;
  if (next->kind != '*' && next->kind != '&') return false;
  while (next->kind == '*' || next->kind == '&') next++;
  return next->kind == ')' || next->kind == '>' || (r->entry == T_START_STATEMENT && begin == r->tokens.begin);
}

static int declarator_name(Reader *r, Found *found, CUDA_STYPE *value) {
  if (found->qualifier) enter_qualifier(r->c, found->qualifier);
  value->found = found;
  return T_NAME;
}

// Constructors, destructors and conversions have no type before their name; the grammar is given one.
static int name_without_type(Reader *r, Found *found, TypeKind kind, CUDA_STYPE *value) {
  r->queued = declarator_name(r, found, value);
  r->queued_name = found;
  Type *type = found->role == ROLE_CONVERSION ? found->type : basic_type(r->c, kind);
  value->found = found_type(r->c, type, &r->c->lexemes[r->token_at]);
  return T_TYPE;
}

static bool at_constructor(Reader *r, Found *found) {
  Checker *c = r->c;
  Class *class = declaring_scope(c->at.scope)->class;
  if (!class || found->qualifier || found->name != class->details->name || kind_at(c, r->at) != '(') return false;
  return kind_at(c, r->at + 1) != '*' && kind_at(c, r->at + 1) != '&';
}

// `kernel<<blocks, threads>>(...)` would read as shifts.
static bool is_broken_launch(Reader *r, const Found *found) {
  int next = kind_at(r->c, r->at);
  const Symbol *symbol = found->symbol;
  if ((next != T_SHL && next != '<') || !symbol || symbol->kind != SYMBOL_FUNCTIONS ||
      !symbol->functions.items[0]->is_kernel)
    return false;
  error_at(r->c, span_at(r->c, r->at), "a launch needs three angle brackets on each side");
  suggest(r->c, "write %s<<<blocks, threads>>>(...)", found->name->text);
  return true;
}

// `_global_` or `shared`, before a type, is taken for the keyword, so that nothing else goes wrong.
static bool is_misspelt_specifier(Reader *r, const Found *found) {
  Checker *c = r->c;
  const char *core = found->name->text + strspn(found->name->text, "_");
  int next = kind_at(c, r->at);
  if (found->symbol || found->qualifier || (next != T_BASIC_TYPE && next != T_MODIFIER && next != T_QUALIFIER))
    return false;
  const char *keyword = arena_format(c->arena, "__%.*s__", (int)strcspn(core, "_"), core);
  uint32_t word = cuda_specifier(intern(c, keyword));
  if (!word) return false;
  error_at(c, found->span, "'%s' is not a keyword", found->name->text);
  suggest(c, "write %s, with two underscores on each side", keyword);
  r->attributes.words |= word;
  return true;
}

static int read_use(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  uint32_t begin = r->at;
  bool says_type = kind_at(c, r->at) == T_TYPENAME;
  r->at += says_type;
  Found *found = value->found = resolve(r, &r->at);
  r->peeked.begin = 0; // a pack's expansion comes this way again
  if (r->previous == T_USING) return T_VALUE;
  if (is_broken_launch(r, found)) return T_CUDA_error;
  if (is_misspelt_specifier(r, found)) {
    value->number = 0;
    return T_SPECIFIER;
  }

  if (r->entry == T_START_DECLARATION && !r->has_type && r->depth == 0) {
    if (found->role == ROLE_ORDINARY && at_constructor(r, found)) found->role = ROLE_CONSTRUCTOR;
    if (found->role != ROLE_ORDINARY) return name_without_type(r, found, TYPE_VOID, value);
    if (!is_type(found) && !found->is_unknown && kind_at(c, r->at) == '(' &&
        (in_c(c) || kind_at(c, skip_one(c, r->at)) == '{')) {
      if (!in_c(c) && strcmp(found->name->text, "main") != 0)
        error_at(c, found->span, "'%s' needs a return type before its name, such as void", found->name->text);
      return name_without_type(r, found, r->attributes.words & WORD_GLOBAL ? TYPE_VOID : TYPE_INT, value);
    }
  }
  if (is_type(found)) return type_token(r, found, begin, value);
  int next = kind_at(c, r->at);
  if (in_c(c) && r->previous == T_SPECIFIER && (next == ';' || next == ',' || next == '=' || next == '['))
    return name_without_type(r, found, TYPE_INT, value); // `extern count;`
  bool is_undeclared = !found->symbol || found->is_unknown;
  if (!says_type && !(is_undeclared ? looks_like_type(r, begin) : needs_type(r))) return T_VALUE;

  bool is_statement =
      r->entry == T_START_DECLARATION && begin == r->tokens.begin && (!is_undeclared || kind_at(c, r->at) == '=');
  if (!is_undeclared || is_statement) {
    error_at(c, found->span,
             is_statement ? "'%s' is not a type, and only declarations can stand outside a function"
                          : "'%s' is not a type",
             found->name->text);
    if (is_statement) return T_CUDA_error;
  } else if (!found->is_unknown) {
    report_undeclared(c, found);
  }
  found->type = basic_type(c, c->at.in_pattern ? TYPE_DEPENDENT : TYPE_ERROR);
  return type_token(r, found, begin, value);
}

static int read_member_of(Reader *r, uint32_t end, CUDA_STYPE *value) {
  Found *owner = read_path(r->c, &r->at, end - 2, PATH_USE, NULL);
  r->at = end;
  value->type = owner->type;
  if (owner->type) return T_MEMBER_OF;
  if (scope_named(r->c, owner)) error_at(r->c, owner->span, "'%s' is not a class", owner->name->text);
  value->type = basic_type(r->c, r->c->at.in_pattern ? TYPE_DEPENDENT : TYPE_ERROR);
  return T_MEMBER_OF;
}

int read_name(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  const Lexeme *lexeme = &c->lexemes[r->at];
  if (lexeme->kind == T_BASIC_TYPE)
    return type_token(r, found_type(c, basic_type(c, lexeme->value), lexeme), r->at++, value);
  if (lexeme->kind == T_MODIFIER) {
    uint32_t begin = r->at++;
    if (needs_type(r) || !constructs(r, begin, r->at)) {
      r->in_declarator = r->has_type = true;
      return T_SPECIFIER;
    }
    value->found =
        found_type(c, declared_type(c, add_word(c, NULL, lexeme->value, lexeme->span), (Declarator){0}), lexeme);
    return T_CONSTRUCT;
  }
  uint32_t star_end = r->in_declarator ? skip_member_star(c, r->at) : 0;
  if (star_end) return read_member_of(r, star_end, value);
  bool is_plain = lexeme->kind == T_IDENTIFIER, is_first = r->previous == r->entry || r->previous == ',';
  bool is_listed = is_first && r->depth == 0 && (r->entry == T_START_ENUMERATORS || r->entry == T_START_INITIALIZERS);
  if (is_listed && r->entry == T_START_INITIALIZERS) {
    value->found = read_path(c, &r->at, r->tokens.end, PATH_USE, NULL);
    return T_NAME;
  }
  bool may_be_label =
      r->depth ? r->previous == '{' || r->previous == ',' // gcc's {x: 1}
               : r->entry == T_START_STATEMENT && (r->previous == r->entry || r->after_label || r->previous == T_ELSE);
  if (is_plain && lexeme[1].kind == ':' && may_be_label) {
    value->found = read_path(c, &r->at, r->tokens.end, PATH_DECLARATOR, NULL);
    return T_LABEL;
  }
  bool is_alias = r->previous == T_USING && is_plain && kind_at(c, skip_attributes(c, r->at + 1)) == '=';
  bool is_typeof = lexeme->kind == T_DECLTYPE || lexeme->kind == T_TYPEOF || lexeme->kind == T_TYPENAME;
  if (is_listed || is_alias || r->previous == T_GOTO || (r->in_declarator && !is_typeof))
    return declarator_name(r, read_path(c, &r->at, r->tokens.end, PATH_DECLARATOR, NULL), value);
  return read_use(r, value);
}

static Expr *pack_size(Checker *c, Range inside, Span span) {
  Symbol *symbol =
      kind_at(c, inside.begin) == T_IDENTIFIER ? lookup(c, c->lexemes[inside.begin].name, LOOKUP_ANY) : NULL;
  if (symbol && symbol->kind == SYMBOL_PACK)
    return integer_expr(c, basic_type(c, TYPE_UNSIGNED_LONG), symbol->elements.count, span);
  return c->at.in_pattern ? error_expr(c, span) : error_at(c, span, "sizeof... needs the name of a parameter pack");
}

// offsetof(S, a.b[2]) is the address of that member in an S at address 0.
static Expr *offset_of(Checker *c, Range inside, Span span) {
  uint32_t at = skip_element(c, inside);
  Type *type = parse_type(c, (Range){inside.begin, at}), *size = basic_type(c, TYPE_UNSIGNED_LONG);
  if (is_unknown_type(type)) return error_expr(c, span);
  Expr *place = dereference(c, integer_expr(c, pointer_to(c, type), 0, span), span);
  while (at < inside.end && !is_error(place)) {
    if (kind_at(c, at) == '[')
      place = check_subscript(c, place, parse_expression(c, range_inside(brackets_at(c, at))), span);
    else if (kind_at(c, ++at) == T_IDENTIFIER)
      place = named_member(c, place, c->lexemes[at].name->text, span);
    at = skip_one(c, at);
  }
  if (is_error(place)) return place;
  Expr *offset = place->is_place ? evaluate_scalar(c, place_address(c, place)) : NULL;
  if (!offset || offset->kind != EXPR_INTEGER)
    return error_at(c, span, "offsetof needs a struct and one of its fields");
  return integer_expr(c, size, offset->bits, span);
}

int read_operand(Reader *r, CUDA_STYPE *value) {
  Checker *c = r->c;
  const Lexeme *lexeme = &c->lexemes[r->at];
  uint32_t end = r->at + 1;
  switch (lexeme->kind) {
  case T_NUMBER:
    value->expr = number_literal(c, lexeme);
    value->expr->is_numeral = true;
    break;
  case T_CHARACTER: value->expr = character_literal(c, lexeme); break;
  case T_BOOLEAN: value->expr = integer_expr(c, basic_type(c, TYPE_BOOL), lexeme->value, lexeme->span); break;
  case T_NULLPTR: value->expr = integer_expr(c, basic_type(c, TYPE_NULLPTR), 0, lexeme->span); break;
  case T_FUNCTION_NAME: value->expr = check_function_name(c, lexeme->value, lexeme->span); break;
  case T_STRING:
    while (end < r->tokens.end && kind_at(c, end) == T_STRING) end++;
    value->expr = string_literal(c, (Range){r->at, end});
    r->at = end;
    if (kind_at(c, end) == T_IDENTIFIER && span_at(c, end).begin == span_at(c, end - 1).end && r->previous != T_ASM)
      value->expr = suffixed_string(c, value->expr, &c->lexemes[r->at++]);
    return T_STRING;
  case T_SIZEOF:
    if (lexeme[1].kind != T_ELLIPSIS) return 0;
    end++; // fall through
  case T_NOEXCEPT:
  case T_TYPEID:
  case T_OFFSETOF:
  case T_TRAIT: {
    if (kind_at(c, end) != '(') return 0;
    Range inside = range_inside(brackets_at(c, end));
    end = inside.end + 1;
    Span span = range_span(c, (Range){r->at, end});
    value->expr = lexeme->kind == T_SIZEOF ? pack_size(c, inside, span)
                  : lexeme->kind == T_TYPEID
                      ? check_typeid(c, parse_type_of(c, inside), !starts_type(r, inside.begin), span)
                  : lexeme->kind == T_OFFSETOF ? offset_of(c, inside, span)
                  : lexeme->kind == T_TRAIT    ? check_trait(c, lexeme->name, parse_template_arguments(c, inside), span)
                                               : unsupported_at(c, span, "the noexcept operator is not supported");
    break;
  }
  default: return 0;
  }
  r->at = end;
  return T_OPERAND;
}
