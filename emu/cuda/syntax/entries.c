// Runs the grammar over ranges of lexemes.
#include "cuda/syntax/reader.h"

static bool run(Checker *c, Reader *r, Range tokens, int entry) {
  *r = (Reader){
      .c = c, .entry = entry, .tokens = tokens, .at = tokens.begin, .token_at = tokens.begin, .scope = c->at.scope};
  if (c->nesting >= LIMIT_NESTING)
    stop_at_limit(c, span_at(c, tokens.begin), "blocks or templates are nested more than %d deep", LIMIT_NESTING);
  if (c->is_stopped) return false;
  Context outer = c->at;
  c->nesting++;
  bool is_parsed = cuda_parse(r, c) == 0;
  c->nesting--;
  c->at = outer;
  return is_parsed;
}

uint32_t parse_declaration(Checker *c, Range tokens) {
  if (kind_at(c, tokens.begin + (kind_at(c, tokens.begin) == T_SPECIFIER)) == T_TEMPLATE)
    return declare_template(c, tokens);
  Reader r;
  return run(c, &r, tokens, T_START_DECLARATION) ? r.at : recover(&r);
}

static void add_pending(Checker *c, Pending *pending, Name *name) {
  Symbol *symbol = symbol_entry(c, pending->declaration.scope, name);
  VEC_PUSH(c->arena, symbol->pending, pending);
}

// Files a declaration of our headers under the names that it declares, and returns where it ends.
static uint32_t postpone(Checker *c, Range tokens) {
  const Lexeme *first = &c->lexemes[tokens.begin];
  bool opens_block = first->kind == T_NAMESPACE || first->kind == T_INLINE_NAMESPACE || first[1].kind == T_NAMESPACE ||
                     (first[1].kind == T_STRING && first[2].kind == '{');
  if (opens_block) return parse_declaration(c, tokens);
  Outline outline = outline_declaration(c, tokens);
  tokens.end = outline.end;
  if (first->kind == T_STATIC_ASSERT || first->kind == ';') return tokens.end;
  if (outline.has_many || (!outline.name && !outline.tag)) return parse_declaration(c, tokens);
  if (!range_is_empty(outline.qualifier) && first->kind != T_USING) {
    if (outline.is_template) return parse_declaration(c, tokens);
    Template *header = new_template(c, TEMPLATE_FUNCTION, outline.name, first->span);
    header->tokens = tokens;
    defer_outside_member(c, header, &outline);
    return tokens.end;
  }

  Pending *pending = NEW(c->arena, Pending);
  *pending = (Pending){.declaration = {tokens, c->at.scope}, .is_extern_c = c->at.is_extern_c};
  Name *names[] = {outline.tag_name ? c->lexemes[outline.tag_name].name : NULL, outline.name};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    if (!names[i]) continue;
    add_pending(c, pending, names[i]);
    if (outline.is_template) spelling_of(c, names[i])->is_template = true;
  }
  if (outline.tag && kind_at(c, outline.tag) == T_ENUM && outline.tag_body.end)
    for (Range rest = range_inside(outline.tag_body); rest.begin < rest.end; rest.begin = skip_element(c, rest) + 1)
      add_pending(c, pending, c->lexemes[rest.begin].name);
  return tokens.end;
}

void parse_declarations(Checker *c, Range tokens) {
  bool in_namespace = declaring_scope(c->at.scope)->kind == SCOPE_NAMESPACE;
  while (tokens.begin < tokens.end && !c->is_stopped) {
    if (in_namespace && c->lexemes[tokens.begin].is_built_in) {
      Context outer = c->at;
      if (!outer.scope->is_built_in) c->at = (Context){.scope = c->library, .pack_index = -1};
      tokens.begin = postpone(c, tokens);
      c->at = outer;
    } else {
      tokens.begin = parse_declaration(c, tokens);
      if (in_namespace) complete_members(c);
    }
  }
}

void parse_statements(Checker *c, Range tokens, Stmt *block) {
  while (tokens.begin < tokens.end && !c->is_stopped) {
    Reader r;
    bool is_parsed = run(c, &r, tokens, T_START_STATEMENT);
    if (is_parsed) add_stmt(c, block, r.result.stmt);
    tokens.begin = is_parsed ? r.at : recover(&r);
  }
}

Declared *parse_captured(Checker *c, Range tokens, int entry) {
  Declared *declared = NULL;
  Reader r;
  c->at.captured = &declared;
  bool is_parsed = run(c, &r, tokens, entry);
  c->at.captured = NULL;
  return is_parsed ? declared : NULL;
}

Expr *parse_expression(Checker *c, Range tokens) {
  Reader r;
  return run(c, &r, tokens, T_START_EXPRESSION) ? r.result.expr : error_expr(c, range_span(c, tokens));
}

Expr *parse_unevaluated(Checker *c, Range tokens) {
  bool outer = c->at.is_unevaluated;
  c->at.is_unevaluated = true;
  Expr *expr = parse_expression(c, tokens);
  c->at.is_unevaluated = outer;
  return expr;
}

Expr *parse_deferred(Checker *c, const Deferred *deferred, Span use) {
  Context outer = enter_context(c, deferred->scope, use);
  c->at.function = outer.function;
  c->at.is_unevaluated = outer.is_unevaluated;
  Expr *expr = parse_expression(c, deferred->tokens);
  c->at = outer;
  return expr;
}

Exprs parse_expressions(Checker *c, Range tokens) {
  Reader r;
  return run(c, &r, tokens, T_START_EXPRESSIONS) ? r.result.exprs
                                                 : expr_list(c, error_expr(c, range_span(c, tokens)), NULL);
}

Type *parse_type(Checker *c, Range tokens) {
  Reader r;
  return run(c, &r, tokens, T_START_TYPE) ? r.result.type : basic_type(c, TYPE_ERROR);
}

Type *parse_parameter(Checker *c, Range tokens) {
  Reader r;
  return run(c, &r, tokens, T_START_PARAMETER) ? r.result.type : basic_type(c, TYPE_ERROR);
}

Type *parse_type_of(Checker *c, Range tokens) {
  Reader r;
  bool outer = c->at.is_unevaluated;
  c->at.is_unevaluated = true;
  bool is_parsed = run(c, &r, tokens, T_START_ARGUMENT);
  c->at.is_unevaluated = outer;
  if (is_parsed && r.result.argument.type) return r.result.argument.type;
  return is_parsed ? referred(decltype_of(c, r.result.argument.expr)) : basic_type(c, TYPE_ERROR);
}

// The template that these tokens name, if they are no more than that.
static Template *bare_template(Checker *c, Range tokens) {
  tokens.end -= kind_at(c, tokens.end - 1) == T_ELLIPSIS;
  const Lexeme *last = &c->lexemes[tokens.end - 1];
  if (range_is_empty(tokens) || last->kind != T_IDENTIFIER || !spelling_of(c, last->name)->is_template) return NULL;
  for (uint32_t at = tokens.begin; at < tokens.end; at++)
    if (kind_at(c, at) != T_IDENTIFIER && kind_at(c, at) != T_SCOPE) return NULL;
  Symbol *symbol = read_path(c, &tokens.begin, tokens.end, PATH_USE, NULL)->symbol;
  return symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->template : NULL;
}

// In a pattern, `Ts...` stays an expansion, unless it is being expanded now.
static TemplateArgument parse_argument(Checker *c, Range tokens, bool is_expanding) {
  Template *template = bare_template(c, tokens);
  if (template) return (TemplateArgument){ARGUMENT_TEMPLATE, basic_type(c, TYPE_VOID), .template = template};
  Reader r;
  bool outer = c->at.is_unevaluated;
  c->at.is_unevaluated = false;
  TemplateArgument argument = {ARGUMENT_TYPE, .type = basic_type(c, TYPE_ERROR)};
  if (run(c, &r, tokens, T_START_ARGUMENT)) {
    argument.type = r.result.argument.type;
    if (!argument.type) argument = written_argument(c, r.result.argument.expr);
    if (r.saw_expansion && !is_expanding && argument.type->is_dependent)
      argument.type = intern_type(c, (Type){TYPE_EXPANSION, .target = argument.type});
  }
  c->at.is_unevaluated = outer;
  return argument;
}

TemplateArgument parse_template_argument(Checker *c, Range tokens) { return parse_argument(c, tokens, false); }

TemplateArguments parse_template_arguments(Checker *c, Range tokens) {
  TemplateArguments arguments = {0};
  int outer = c->at.pack_index;
  while (tokens.begin < tokens.end) {
    Range element = {tokens.begin, skip_element(c, tokens)};
    int count = expansion_count(c, element);
    for (int i = 0; i < (count < 0 ? 1 : count) && !c->is_stopped; i++) {
      if (count >= 0) c->at.pack_index = i;
      TemplateArgument argument = parse_argument(c, element, count >= 0);
      VEC_PUSH(c->arena, arguments, argument);
    }
    c->at.pack_index = outer;
    tokens.begin = element.end + 1;
  }
  return arguments;
}

MemberInitializers parse_member_initializers(Checker *c, Range tokens) {
  Reader r;
  return run(c, &r, tokens, T_START_INITIALIZERS) ? r.result.initializers : (MemberInitializers){0};
}

void parse_list(Checker *c, Range tokens, int entry) {
  Reader r;
  run(c, &r, tokens, entry);
}
