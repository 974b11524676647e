/* The grammar of PTX. Which attributes, modifiers and operands go together is for ptx/read to say. */
%define api.prefix {ptx_yy}
%define api.pure full
%define api.token.prefix {TOKEN_}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Syntax *syntax}

%code requires {
#include "ptx/syntax.h"
}

%union {
  Term *term;
  Terms terms;
  Statement *statement;
  Statements statements;
}

%code {
#include "base/limits.h"
#include "ptx/scanner.h"

#undef yylex
#define yylex next_token
#define YYLLOC_DEFAULT(span, parts, count) \
  ((span) = (Span){(count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, count).end})
#define TERM(...) ptx_term(syntax, (Term){__VA_ARGS__})
#define STATEMENT(id, ...) ptx_statement(syntax, (Statement){.kind = STATEMENT_##id, __VA_ARGS__})
#define KEEP(...) ptx_keep(syntax, STATEMENT(__VA_ARGS__))
#define NO_TERMS ((Terms){0})
#define NO_STATEMENTS ((Statements){0})
#define SKIP_STATEMENT (yychar = skip_statement(syntax, yychar, &yylval, &yylloc))

static int next_token(YYSTYPE *value, Span *span, Syntax *syntax);
static int skip_statement(Syntax *syntax, int token, YYSTYPE *value, Span *span);
static void keep_variables(Syntax *syntax, Statements variables, Terms attributes);
static void yyerror(const Span *span, Syntax *syntax, const char *message);
}

%token <term> NAME "a name" NUMBER "a number" ATTRIBUTE "a directive" HEADER ".version" FUNCTION ".entry"
%token TARGETS ".branchtargets" PROTOTYPE ".callprototype" SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'"
%type <term> attribute opcode guard term
%type <terms> attributes tunings terms optional_terms names
%type <statement> instruction function variable declarator parameter
%type <statements> variables parameters parameter_list

%left '|'
%left '^'
%left '&'
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence UNARY

%%

file: %empty | file statement;

statement
  : HEADER NUMBER                { KEEP(HEADER, .span = @$, .name = $1, .operands = ptx_terms(NO_TERMS, $2)); }
  | HEADER names                 { KEEP(HEADER, .span = @$, .name = $1, .operands = $2); }
  | '{'                          { KEEP(OPEN, .span = @$); }
  | '}'                          { KEEP(CLOSE, .span = @$); }
  | NAME ':'                     { KEEP(LABEL, .span = @$, .name = $1); }
  | NAME ':' TARGETS names end   { KEEP(TARGETS, .span = @$, .name = $1, .operands = $4); }
  | NAME ':' PROTOTYPE parameters NAME parameters tunings end
                                 { KEEP(PROTOTYPE, .span = @$, .name = $1, .results = $4, .parameters = $6); }
  | attributes variables end     { keep_variables(syntax, $2, $1); }
  | function ';'                 { ptx_keep(syntax, $1); }
  | function '{'                 { $1->has_body = true; ptx_keep(syntax, $1); KEEP(OPEN, .span = @2); }
  | instruction end              { ptx_keep(syntax, $1); }
  | guard instruction end        { $2->guard = $1; $2->span.begin = @1.begin; ptx_keep(syntax, $2); }
  | ';'
  | error                        { SKIP_STATEMENT; syntax->garbled = false; yyerrok; }
  ;

end
  : ';'
  | error                        { if (!syntax->only_lacks_its_end) SKIP_STATEMENT; yyerrok; }
  ;

names
  : NAME                         { $$ = ptx_terms(NO_TERMS, $1); }
  | names ',' NAME               { $$ = ptx_terms($1, $3); }
  ;

attributes
  : attribute                    { $$ = ptx_terms(NO_TERMS, $1); }
  | attributes attribute         { $$ = ptx_terms($1, $2); }
  ;

attribute
  : ATTRIBUTE
  | attribute NUMBER             { $$ = $1; $$->parts = ptx_terms($$->parts, $2); }
  | attribute ',' NUMBER         { $$ = $1; $$->parts = ptx_terms($$->parts, $3); }
  ;

variables
  : variable                     { $$ = ptx_statements(NO_STATEMENTS, $1); }
  | variables ',' variable       { $$ = ptx_statements($1, $3); }
  ;

variable
  : declarator
  | declarator '=' term          { $$ = $1; $$->initial = $3; }
  | NAME '<' NUMBER '>'          { $$ = STATEMENT(VARIABLE, .span = @$, .name = $1, .range = $3); }
  ;

declarator
  : NAME                         { $$ = STATEMENT(VARIABLE, .span = @$, .name = $1); }
  | declarator '[' term ']'      { $$ = $1; $$->operands = ptx_terms($$->operands, $3); }
  | declarator '[' ']'           { $$ = $1; $$->operands = ptx_terms($$->operands, TERM(.span = @$)); }
  ;

function
  : FUNCTION parameters NAME parameters tunings {
      $1->next = $5.first;
      $$ = STATEMENT(FUNCTION, .span = @$, .name = $3, .attributes = ptx_terms(NO_TERMS, $1), .results = $2, .parameters = $4);
    }
  | attributes FUNCTION parameters NAME parameters tunings {
      $2->next = $6.first;
      $$ = STATEMENT(FUNCTION, .span = @$, .name = $4, .attributes = ptx_terms($1, $2), .results = $3, .parameters = $5);
    }
  ;

tunings: %empty { $$ = NO_TERMS; } | attributes;

parameters
  : %empty                       { $$ = NO_STATEMENTS; }
  | '(' ')'                      { $$ = NO_STATEMENTS; }
  | '(' parameter_list ')'       { $$ = $2; }
  | '(' error ')'                { $$ = NO_STATEMENTS; syntax->garbled = true; }
  ;

parameter_list
  : parameter                    { $$ = ptx_statements(NO_STATEMENTS, $1); }
  | parameter_list ',' parameter { $$ = ptx_statements($1, $3); }
  ;

parameter: attributes declarator { $$ = $2; $$->attributes = $1; };

guard
  : '@' NAME                     { $$ = $2; }
  | '@' '!' NAME                 { $$ = $3; $$->negated = true; }
  ;

instruction: opcode optional_terms { $$ = STATEMENT(INSTRUCTION, .span = @$, .name = $1, .operands = $2); };

opcode
  : NAME
  | opcode ATTRIBUTE { $$ = TERM(.kind = TERM_NAME, .span = @$, .name = arena_format(syntax->arena, "%.200s.%s", $1->name, $2->name)); }
  ;

optional_terms: %empty { $$ = NO_TERMS; } | terms;

terms
  : term                         { $$ = ptx_terms(NO_TERMS, $1); }
  | terms ',' term               { $$ = ptx_terms($1, $3); }
  ;

term
  : NUMBER
  | NAME
  | NAME '[' term ']'            { $$ = TERM(.kind = TERM_ELEMENT, .span = @$, .name = $1->name, .parts = ptx_terms(NO_TERMS, $3)); }
  | NAME '(' term ')'            { $$ = TERM(.kind = TERM_APPLY, .span = @$, .name = $1->name, .parts = ptx_terms(NO_TERMS, $3)); }
  | NUMBER '(' term ')'          { $$ = TERM(.kind = TERM_APPLY, .span = @$, .bits = $1->bits, .parts = ptx_terms(NO_TERMS, $3)); }
  | '[' terms ']'                { $$ = TERM(.kind = TERM_ADDRESS, .span = @$, .parts = $2); }
  | '{' optional_terms '}'       { $$ = TERM(.kind = TERM_VECTOR, .span = @$, .parts = $2); }
  | '(' optional_terms ')'       { $$ = TERM(.kind = TERM_LIST, .span = @$, .parts = $2); }
  | '-' term %prec UNARY         { $$ = ptx_unary(syntax, @$, '-', $2); }
  | '+' term %prec UNARY         { $$ = ptx_unary(syntax, @$, '+', $2); }
  | '!' term %prec UNARY         { $$ = ptx_unary(syntax, @$, '!', $2); }
  | '~' term %prec UNARY         { $$ = ptx_unary(syntax, @$, '~', $2); }
  | term '*' term                { $$ = ptx_binary(syntax, @$, '*', $1, $3); }
  | term '/' term                { $$ = ptx_binary(syntax, @$, '/', $1, $3); }
  | term '%' term                { $$ = ptx_binary(syntax, @$, '%', $1, $3); }
  | term '+' term                { $$ = ptx_binary(syntax, @$, '+', $1, $3); }
  | term '-' term                { $$ = ptx_binary(syntax, @$, '-', $1, $3); }
  | term SHIFT_LEFT term         { $$ = ptx_binary(syntax, @$, '<', $1, $3); }
  | term SHIFT_RIGHT term        { $$ = ptx_binary(syntax, @$, '>', $1, $3); }
  | term '&' term                { $$ = ptx_binary(syntax, @$, '&', $1, $3); }
  | term '^' term                { $$ = ptx_binary(syntax, @$, '^', $1, $3); }
  | term '|' term                { $$ = ptx_binary(syntax, @$, '|', $1, $3); }
  ;

%%

static void stop_at_limit(Syntax *syntax, const char *format, int limit) {
  syntax->failed = syntax->is_stopped = true;
  diagnose_limit(syntax->diagnostics, syntax->current, format, limit);
}

static int next_token(YYSTYPE *value, Span *span, Syntax *syntax) {
  if (!syntax->is_stopped && syntax->statements.count > LIMIT_PROGRAM_SIZE)
    stop_at_limit(syntax, "this file has more than %d instructions and declarations", LIMIT_PROGRAM_SIZE);
  if (!syntax->is_stopped && syntax->base && syntax->arena->total > LIMIT_TREE_BYTES)
    stop_at_limit(syntax, "this file is too large: reading it takes more than %d MiB", LIMIT_TREE_BYTES >> 20);
  if (syntax->is_stopped) return TOKEN_YYEOF;
  syntax->previous = syntax->current;
  syntax->starts_line = false;
  int token = ptx_yylex(value, span, syntax->scanner);
  syntax->current = *span;
  return token;
}

// Passes the next semicolon, or stops at the next line. Returns the token to go on with.
static int skip_statement(Syntax *syntax, int token, YYSTYPE *value, Span *span) {
  while (token != TOKEN_YYEOF) {
    if (token == ';') return TOKEN_PTX_YYEMPTY;
    token = next_token(value, span, syntax);
    if (syntax->starts_line) break;
  }
  return token;
}

static void keep_variables(Syntax *syntax, Statements variables, Terms attributes) {
  bool garbled = syntax->garbled;
  for (Statement *variable = variables.first, *next; variable; variable = next) {
    next = variable->next;
    variable->attributes = attributes;
    syntax->garbled = garbled;
    ptx_keep(syntax, variable);
  }
}

// Bison calls this only when its stack is full.
static void yyerror(const Span *span, Syntax *syntax, const char *message) {
  stop_at_limit(syntax, "these brackets are nested more than %d deep", YYMAXDEPTH);
}

static int yyreport_syntax_error(const yypcontext_t *context, Syntax *syntax) {
  yysymbol_kind_t kinds[YYNTOKENS], found = yypcontext_token(context);
  int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
  char marks[YYNTOKENS + 1] = ""; // the punctuation that could come next
  bool wants_name = false, wants_number = false, wants_directive = false, wants_statement = false;
  for (int i = 0; i < count; i++) {
    if (yysymbol_name(kinds[i])[0] == '\'') marks[strlen(marks)] = yysymbol_name(kinds[i])[1];
    wants_name |= kinds[i] == YYSYMBOL_NAME;
    wants_number |= kinds[i] == YYSYMBOL_NUMBER;
    wants_directive |= kinds[i] == YYSYMBOL_ATTRIBUTE;
    wants_statement |= kinds[i] == YYSYMBOL_HEADER;
  }
  const char *token = found == YYSYMBOL_YYEOF ? "the end of the text" : arena_format(syntax->arena, "'%s'", ptx_yyget_text(syntax->scanner));
  const char *closer = strpbrk(marks, ")]}");
  syntax->only_lacks_its_end = !wants_statement && strchr(marks, ';') && !strchr(marks, '{') &&
                               (syntax->starts_line || found == YYSYMBOL_YYEOF || !strcmp(token, "'}'"));
  if (syntax->only_lacks_its_end) {
    bool garbled = syntax->garbled;
    ptx_syntax_error(syntax, syntax->previous, "this statement needs a ';' at its end");
    syntax->garbled = garbled;
    return 0;
  }
  const char *wanted = wants_statement              ? "an instruction, a label or a directive"
                       : wants_name && wants_number ? "an operand"
                       : wants_name                 ? "a name"
                       : wants_number               ? "a number"
                       : wants_directive            ? "a parameter such as '.param .u32 n'"
                       : closer                     ? arena_format(syntax->arena, "',' or '%c'", *closer)
                       : strchr(marks, '{')         ? "'{' or ';'"
                       : strchr(marks, ';')         ? "',' or ';'"
                                                    : yysymbol_name(kinds[0]);
  ptx_syntax_error(syntax, *yypcontext_location(context), "expected %s, but found %s", wanted, token);
  return 0;
}

void ptx_parse(Syntax *syntax) {
  ptx_yylex_init_extra(syntax, &syntax->scanner);
  ptx_yy_scan_bytes(syntax->text, (int)syntax->length, syntax->scanner);
  ptx_yyparse(syntax);
}
