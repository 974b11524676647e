// The grammar of CUDA C++. The token filter (reader.h) has already said what each name means, so one token of
// lookahead is enough. Blocks, class bodies and templates are taken whole, and come back here piece by piece.

%require "3.6"
%define api.pure full
%define api.prefix {cuda_}
%define api.token.prefix {T_}
%define api.location.type {Span}
%define parse.error custom
%locations
%param {struct Reader *r} {Checker *c}
%expect 0

%code requires {
#include "cuda/check/declarations.h"
struct Reader;
}

%code {
#include "cuda/syntax/reader.h"

#define YYINITDEPTH 32
#define YYMAXDEPTH LIMIT_GRAMMAR_DEPTH
#define YYLLOC_DEFAULT(span, parts, count) \
  ((span) = (count) ? span_between(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : YYRHSLOC(parts, 0))

static void cuda_error(const Span *span, Reader *r, Checker *c, const char *message) {
  stop_at_limit(c, *span, "this is nested too deeply to compile");
}

static Expr *designator(Checker *c, Found *field, Expr *index, Expr *value, Span span) {
  Expr *expr = new_expr(c, EXPR_DESIGNATOR, basic_type(c, TYPE_VOID), span, value, index);
  expr->found = field;
  return expr;
}

static Declared *finish_with(Checker *c, Declared *declared, Expr *value, bool is_direct) {
  Exprs arguments = expr_list(c, value, NULL);
  return finish_declarator(c, declared, &arguments, is_direct);
}

#define DERIVE(inner, ...) derive(c, inner, (Derivation){__VA_ARGS__})
#define UNNAMED ((Declarator){0})
}

%union {
  uint32_t number;
  Range range;
  Found *found;
  Tag *tag;
  Type *type;
  Expr *expr;
  Exprs exprs;
  Stmt *stmt;
  Specifiers *specifiers;
  Declarator declarator;
  Declared *declared;
  Signature *signature;
  Parameter parameter;
  Header header;
  RangeLoop *range_loop;
  Asm *assembly;
  MemberInitializers initializers;
  struct { Type *type; Exprs placement; bool is_global; } allocation;
  struct { Specifiers *specifiers; TypeKind reference; Range names; } bindings;
  struct { Type *type; Expr *expr; } argument;
}

// The first token says what is to be parsed.
%token START_STATEMENT START_DECLARATION START_EXPRESSION START_EXPRESSIONS START_TYPE START_ARGUMENT START_LAMBDA
%token START_BASES START_ENUMERATORS START_INITIALIZERS START_PARAMETER

// What the filter makes of names. CONSTRUCT is a type used as in `float(x)`; NAME is being declared.
%token <found> VALUE TYPE CONSTRUCT NAME LABEL
%token <type> MEMBER_OF // `Class::*`
%token <expr> OPERAND STRING
%token <tag> TAG
%token <signature> OLD_PARAMETERS
%token <number> SPECIFIER QUALIFIER CAST ACCESS
// A function's body; a member's initializer; the `[a, b]` of a structured binding; the `(` of `T x(1)`.
%token <range> BODY DEFERRED BINDINGS
%token INITIALIZER_PAREN RANGE_FOR LAUNCH_OPEN LAUNCH_CLOSE UNROLL INLINE_NAMESPACE
%token <number> NEW DELETE DELETE_ARRAY // true after `::`

%token ALIGNOF ASM BREAK CASE CATCH CONTINUE DEFAULT DO ELSE FOR GOTO IF IF_CONSTEXPR NAMESPACE RETURN
%token SIZEOF STATIC_ASSERT SWITCH THIS THROW TRY USING WHILE
%token DOT_STAR ARROW ARROW_STAR ELLIPSIS INCREMENT DECREMENT SHL SHR LE GE EQ NE AND OR
%token <number> COMPOUND_ASSIGN

// Lexemes that the filter consumes.
%token IDENTIFIER NUMBER CHARACTER SCOPE BASIC_TYPE MODIFIER ATTRIBUTE CUDA_SPECIFIER STRUCT CLASS UNION ENUM TEMPLATE
%token TYPENAME OPERATOR DECLTYPE TYPEOF NOEXCEPT BOOLEAN NULLPTR FUNCTION_NAME TRAIT OFFSETOF TYPEID UNSUPPORTED

%type <expr> primary postfix unary cast binary assignment expression optional_expression initializer braces direct_braces element
%type <exprs> arguments argument_list elements
%type <allocation> new
%type <type> type_id
%type <number> qualifiers base_specifiers
%type <specifiers> specifiers
%type <declarator> declarator direct_declarator abstract direct_abstract optional_abstract
%type <signature> lambda_parameters parameters parameter_list open_parameters
%type <parameter> parameter plain_parameter
%type <declared> declared initialized
%type <stmt> catch statement simple_statement substatement label block if while for switch do range_for handlers handler
%type <header> header condition optional_condition
%type <range_loop> range
%type <assembly> asm_text asm_outputs asm_inputs asm_operands asm_body
%type <initializers> member_initializers
%type <bindings> bindings

%precedence THEN
%precedence ELSE
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQ NE
%left '<' '>' LE GE
%left SHL SHR
%left '+' '-'
%left '*' '/' '%'
%left DOT_STAR ARROW_STAR

%%

start
  : START_STATEMENT statement               { r->result.stmt = $2; }
  | START_STATEMENT label                   { r->result.stmt = $2; }
  | START_DECLARATION declaration
  | START_EXPRESSION expression             { r->result.expr = $2; }
  | START_EXPRESSION braces                 { r->result.expr = $2; }
  | START_EXPRESSIONS arguments             { r->result.exprs = $2; }
  | START_TYPE type_id                      { r->result.type = $2; }
  | START_PARAMETER plain_parameter         { r->result.type = $2.variable->type; }
  | START_ARGUMENT type_id                  { r->result.argument.type = $2; }
  | START_ARGUMENT assignment               { r->result.argument.expr = $2; }
  | START_LAMBDA lambda_parameters BODY     { Declared *call = declare_call_operator(c, $2, r->attributes, @$);
                                              define_function(c, call, $3); }
  | START_LAMBDA parameters ';'             { declare_call_operator(c, $2, r->attributes, @$); }
  | START_BASES bases
  | START_BASES
  | START_ENUMERATORS enumerators optional_comma
  | START_ENUMERATORS
  | START_INITIALIZERS member_initializers  { r->result.initializers = $2; }
  ;

// ---- Expressions

primary
  : OPERAND
  | STRING
  | VALUE                                   { $$ = check_name(c, $1); }
  | THIS                                    { $$ = check_this(c, @$); }
  | '(' expression ')'                      { $$ = check_parentheses(c, $2, @$); }
  | '(' block ')'                           { $$ = check_statement_expression(c, $2, @$); }
  | '['                                     { $$ = take_lambda(r); @$ = $$->span; }
  | CONSTRUCT '(' arguments ')'             { $$ = check_construction(c, $1, $3, @$); }
  | CONSTRUCT direct_braces                 { $$ = check_construction(c, $1, expr_list(c, $2, NULL), @$); }
  | CAST '<' type_id '>' '(' expression ')' { $$ = check_cast(c, $1, $3, $6, @$); }
  | '(' type_id ')' braces                  { $$ = check_compound_literal(c, $2, $4, @$); }
  ;

postfix
  : primary
  | postfix '[' expression ']'              { $$ = check_subscript(c, $1, $3, @$); }
  | postfix '[' braces ']'                  { $$ = check_subscript(c, $1, $3, @$); }
  | postfix '(' arguments ')'               { $$ = check_call(c, $1, $3, @$); }
  | postfix LAUNCH_OPEN arguments LAUNCH_CLOSE '(' arguments ')' { $$ = check_launch(c, $1, $3, $6, @$); }
  | postfix '.'                             { $$ = take_member(r, $1, false); @$ = $$->span; }
  | postfix ARROW                           { $$ = take_member(r, $1, true); @$ = $$->span; }
  | postfix INCREMENT                       { $$ = check_postfix(c, T_INCREMENT, $1, @$); }
  | postfix DECREMENT                       { $$ = check_postfix(c, T_DECREMENT, $1, @$); }
  ;

unary
  : postfix
  | INCREMENT cast                          { $$ = check_unary(c, T_INCREMENT, $2, @$); }
  | DECREMENT cast                          { $$ = check_unary(c, T_DECREMENT, $2, @$); }
  | '&' cast                                { $$ = check_unary(c, '&', $2, @$); }
  | '*' cast                                { $$ = check_unary(c, '*', $2, @$); }
  | '+' cast                                { $$ = check_unary(c, '+', $2, @$); }
  | '-' cast                                { $$ = check_unary(c, '-', $2, @$); }
  | '~' cast                                { $$ = check_unary(c, '~', $2, @$); }
  | '!' cast                                { $$ = check_unary(c, '!', $2, @$); }
  | AND VALUE                               { $$ = unsupported_at(c, @$, "the address of a label is not supported"); }
  | sizeof unary                            { c->at.is_unevaluated = $<number>1; $$ = size_of(c, $2->type, @$); }
  | sizeof '(' type_id ')'                  { c->at.is_unevaluated = $<number>1; $$ = size_of(c, $3, @$); }
  | ALIGNOF '(' type_id ')'                 { $$ = align_of(c, $3, @$); }
  | ALIGNOF '(' expression ')'              { $$ = align_of(c, $3->type, @$); }
  | new                                     { $$ = check_new(c, $1.is_global, $1.placement, $1.type, NULL, @$); }
  | new '(' arguments ')'                   { $$ = check_new(c, $1.is_global, $1.placement, $1.type, &$3, @$); }
  | new direct_braces                       { Exprs list = expr_list(c, $2, NULL);
                                              $$ = check_new(c, $1.is_global, $1.placement, $1.type, &list, @$); }
  | DELETE cast                             { $$ = check_delete(c, $1, $2, false, @$); }
  | DELETE_ARRAY cast                       { $$ = check_delete(c, $1, $2, true, @$); }
  ;

sizeof: SIZEOF { $<number>$ = c->at.is_unevaluated; c->at.is_unevaluated = true; };
new: NEW { $$.is_global = $1; $$.type = take_new_type(r, &$$.placement); @$.end = span_at(c, r->at - 1).end; };

cast
  : unary
  | '(' type_id ')' cast                    { $$ = check_cast(c, CAST_C, $2, $4, @$); }
  ;

binary
  : cast
  | binary DOT_STAR binary                  { $$ = check_binary(c, T_DOT_STAR, $1, $3); }
  | binary ARROW_STAR binary                { $$ = check_binary(c, T_ARROW_STAR, $1, $3); }
  | binary '*' binary                       { $$ = check_binary(c, '*', $1, $3); }
  | binary '/' binary                       { $$ = check_binary(c, '/', $1, $3); }
  | binary '%' binary                       { $$ = check_binary(c, '%', $1, $3); }
  | binary '+' binary                       { $$ = check_binary(c, '+', $1, $3); }
  | binary '-' binary                       { $$ = check_binary(c, '-', $1, $3); }
  | binary SHL binary                       { $$ = check_binary(c, T_SHL, $1, $3); }
  | binary SHR binary                       { $$ = check_binary(c, T_SHR, $1, $3); }
  | binary '<' binary                       { $$ = check_binary(c, '<', $1, $3); }
  | binary '>' binary                       { $$ = check_binary(c, '>', $1, $3); }
  | binary LE binary                        { $$ = check_binary(c, T_LE, $1, $3); }
  | binary GE binary                        { $$ = check_binary(c, T_GE, $1, $3); }
  | binary EQ binary                        { $$ = check_binary(c, T_EQ, $1, $3); }
  | binary NE binary                        { $$ = check_binary(c, T_NE, $1, $3); }
  | binary '&' binary                       { $$ = check_binary(c, '&', $1, $3); }
  | binary '^' binary                       { $$ = check_binary(c, '^', $1, $3); }
  | binary '|' binary                       { $$ = check_binary(c, '|', $1, $3); }
  | binary AND binary                       { $$ = check_binary(c, T_AND, $1, $3); }
  | binary OR binary                        { $$ = check_binary(c, T_OR, $1, $3); }
  ;

assignment
  : binary
  | binary '?' expression ':' assignment    { $$ = check_conditional(c, $1, $3, $5); }
  | binary '?' ':' assignment               { $$ = check_fallback(c, $1, $4); }
  | binary '=' initializer                  { $$ = check_binary(c, '=', $1, $3); }
  | binary COMPOUND_ASSIGN initializer      { $$ = check_binary(c, ASSIGNING + $2, $1, $3); }
  | THROW assignment                        { $$ = check_throw(c, $2, @$); }
  | THROW                                   { $$ = check_throw(c, NULL, @$); }
  ;

expression
  : assignment
  | expression ',' assignment               { $$ = check_binary(c, ',', $1, $3); }
  ;

optional_expression: %empty { $$ = NULL; } | expression;
initializer: assignment | braces;
arguments: %empty { $$ = (Exprs){0}; } | argument_list;

argument_list
  : initializer                             { $$ = expr_list(c, $1, NULL); }
  | argument_list ',' initializer           { $$ = $1; VEC_PUSH(c->arena, $$, $3); }
  ;

braces
  : '{' '}'                                 { $$ = braces_expr(c, (Exprs){0}, @$); }
  | '{' elements optional_comma '}'         { $$ = braces_expr(c, $2, @$); }
  ;

direct_braces: braces { $$ = $1; $$->is_direct = true; };

elements
  : element                                 { $$ = expr_list(c, $1, NULL); }
  | elements ',' element                    { $$ = $1; VEC_PUSH(c->arena, $$, $3); }
  ;

element
  : initializer
  | field '=' initializer                   { $$ = designator(c, $<found>1, NULL, $3, @$); }
  | field braces                            { $$ = designator(c, $<found>1, NULL, $2, @$); }
  | LABEL ':' initializer                   { $$ = designator(c, $1, NULL, $3, @$); }
  | field inner_designator                  { $$ = unsupported_at(c, @$, "nested designators are not supported");
                                              YYERROR; }
  | BINDINGS '=' initializer                { $$ = designator(c, NULL, parse_expression(c, $1), $3, @$); }
  ;

field: '.' { $<found>$ = take_name(r, PATH_DECLARATOR); };
inner_designator: '.' | '[';
optional_comma: %empty | ',';

// ---- Types and declarators

specifiers
  : SPECIFIER                               { $$ = add_word(c, NULL, $1, @1); }
  | QUALIFIER                               { $$ = add_word(c, NULL, $1, @1); }
  | TYPE                                    { $$ = add_type_name(c, NULL, $1); }
  | TAG                                     { $$ = add_tag(c, NULL, $1); }
  | specifiers SPECIFIER                    { $$ = add_word(c, $1, $2, @2); }
  | specifiers QUALIFIER                    { $$ = add_word(c, $1, $2, @2); }
  | specifiers TYPE                         { $$ = add_type_name(c, $1, $2); }
  | specifiers TAG                          { $$ = add_tag(c, $1, $2); }
  ;

qualifiers: %empty { $$ = 0; } | qualifiers QUALIFIER { $$ = $1 | $2; };
type_id: specifiers optional_abstract { $$ = declared_type(c, $1, $2); };

declarator
  : direct_declarator
  | '*' qualifiers declarator               { $$ = DERIVE($3, TYPE_POINTER, .words = $2); }
  | MEMBER_OF qualifiers declarator         { $$ = DERIVE($3, TYPE_MEMBER, $2, .owner = $1); }
  | '&' qualifiers declarator               { $$ = DERIVE($3, TYPE_REFERENCE, .words = $2); }
  | AND declarator                          { $$ = DERIVE($2, .kind = TYPE_RVALUE_REFERENCE); }
  ;

direct_declarator
  : NAME                                    { $$ = (Declarator){.name = $1}; }
  | '(' declarator ')'                      { $$ = $2; }
  | direct_declarator '[' qualifiers optional_expression ']' { $$ = DERIVE($1, TYPE_ARRAY, $3, .length = $4); }
  | direct_declarator parameters            { $$ = DERIVE($1, TYPE_FUNCTION, .signature = $2); }
  ;

optional_abstract: %empty { $$ = UNNAMED; } | abstract;

abstract
  : direct_abstract
  | '*' qualifiers optional_abstract        { $$ = DERIVE($3, TYPE_POINTER, .words = $2); }
  | MEMBER_OF qualifiers optional_abstract  { $$ = DERIVE($3, TYPE_MEMBER, $2, .owner = $1); }
  | '&' qualifiers optional_abstract        { $$ = DERIVE($3, TYPE_REFERENCE, .words = $2); }
  | AND optional_abstract                   { $$ = DERIVE($2, .kind = TYPE_RVALUE_REFERENCE); }
  ;

direct_abstract
  : '(' abstract ')'                        { $$ = $2; }
  | '[' optional_expression ']'             { $$ = DERIVE(UNNAMED, TYPE_ARRAY, .length = $2); }
  | parameters                              { $$ = DERIVE(UNNAMED, TYPE_FUNCTION, .signature = $1); }
  | direct_abstract '[' optional_expression ']' { $$ = DERIVE($1, TYPE_ARRAY, .length = $3); }
  | direct_abstract parameters              { $$ = DERIVE($1, TYPE_FUNCTION, .signature = $2); }
  ;

parameters
  : open_parameters ')'                     { $1->is_unsaid = true; $$ =  take_function_suffix(r, $1); }
  | open_parameters ELLIPSIS ')'            { $1->is_variadic = true; $$ = take_function_suffix(r, $1); }
  | parameter_list ')'                      { $$ = take_function_suffix(r, $1); }
  | parameter_list optional_comma ELLIPSIS ')' { $1->is_variadic = true; $$ = take_function_suffix(r, $1); }
  | OLD_PARAMETERS                          { $$ = take_function_suffix(r, $1); }
  ;

open_parameters: '(' { $$ = begin_signature(c); };

parameter_list
  : open_parameters parameter               { $$ = append_parameter(c, $1, $2); }
  | parameter_list ',' parameter            { $$ = append_parameter(c, $1, $3); }
  ;

parameter
  : plain_parameter
  | plain_parameter '='                     { $$ = $1; $$.fallback = take_default_argument(r); }
  ;

plain_parameter
  : specifiers declarator                   { $$ = check_parameter(c, $1, $2, take_expansion(r)); }
  | specifiers optional_abstract            { $$ = check_parameter(c, $1, $2, take_expansion(r)); }
  ;

lambda_parameters: parameters | %empty { $$ = take_function_suffix(r, begin_signature(c)); };

// ---- Declarations

declaration
  : initialized ';'
  | declared BODY                           { define_function(c, $1, $2); }
  | specifiers ';'                          { declare_nothing(c, $1, r->attributes); }
  | other_declaration
  | ';'
  | ACCESS ':'                              { r->is_finished = true; set_visibility(c, $1, @$); }
  | NAMESPACE                               { take_namespace(r, false); }
  | INLINE_NAMESPACE                        { take_namespace(r, true); }
  ;

other_declaration
  : USING NAME '=' type_id ';'              { declare_alias(c, $2->name, $4, $2->span); }
  | used ';'
  | USING NAMESPACE { $<found>$ = take_name(r, PATH_NAMESPACE); } ';' { use_namespace(c, $<found>3); }
  | STATIC_ASSERT '(' argument_list ')' ';' { check_static_assert(c, $3, @$); }
  ;

used
  : USING VALUE                             { declare_using(c, $2); }
  | used ',' { r->previous = T_USING; } VALUE { declare_using(c, $4); }
  ;

declared
  : specifiers declarator                   { $$ = declare(c, $1, $2, r->attributes, NULL); }
  | initialized next_declarator declarator  { $$ = declare(c, $1->specifiers, $3, r->attributes, $1); }
  ;

next_declarator: ',' { r->in_declarator = true; r->attributes.align = r->common_align; };

initialized
  : declared                                { $$ = finish_declarator(c, $1, NULL, false); }
  | declared '=' initializer                { $$ = finish_with(c, $1, $3, false); }
  | declared direct_braces                  { $$ = finish_with(c, $1, $2, true); }
  | declared INITIALIZER_PAREN arguments ')' { $$ = finish_declarator(c, $1, &$3, true); }
  | declared DEFERRED                       { $$ = finish_deferred(c, $1, $2); }
  | declared ':' binary                     { $$ = $1; set_bit_width(c, $1, $3); }
  ;

bindings
  : specifiers BINDINGS                     { $$.specifiers = $1; $$.reference = TYPE_AUTO; $$.names = $2; }
  | specifiers '&' qualifiers BINDINGS      { $$.specifiers = $1; $$.reference = TYPE_REFERENCE; $$.names = $4; }
  | specifiers AND BINDINGS                 { $$.specifiers = $1; $$.reference = TYPE_RVALUE_REFERENCE; $$.names = $3; }
  ;

bases: base | bases ',' base;
base: base_specifiers TYPE { add_base(c, $2, $1 & WORD_VIRTUAL); };

base_specifiers
  : %empty                                  { $$ = 0; }
  | base_specifiers ACCESS                  { $$ = $1; }
  | base_specifiers SPECIFIER               { $$ = $1 | $2; }
  ;

enumerators: enumerator | enumerators ',' enumerator;

enumerator
  : NAME                                    { add_enumerator(c, $1, NULL); }
  | NAME '=' assignment                     { add_enumerator(c, $1, $3); }
  ;

member_initializers
  : %empty                                  { $$ = (MemberInitializers){0}; }
  | member_initializers NAME '(' arguments ')' optional_comma
                                            { $$ = $1;
                                              VEC_PUSH(c->arena, $$, (MemberInitializer){$2, .arguments = $4}); }
  | member_initializers NAME direct_braces optional_comma
                                            { Exprs list = expr_list(c, $3, NULL);
                                              $$ = $1;
                                              VEC_PUSH(c->arena, $$, (MemberInitializer){$2, .arguments = list}); }
  ;

// ---- Statements

statement
  : simple_statement
  | block
  | label statement                         { $$ = statement_pair(c, $1, $2); }
  | other_declaration                       { $$ = statement_pair(c, NULL, NULL); }
  | NAMESPACE                               { take_namespace(r, false); $$ = statement_pair(c, NULL, NULL); }
  | specifiers ';'                          { $$ = declare_nothing(c, $1, r->attributes); }
  | declared BODY                           { define_function(c, $1, $2); $$ = statement_pair(c, NULL, NULL); }
  | if '(' header ')' substatement %prec THEN { $$ = check_if(c, $1, $3, $5, NULL, @$); }
  | if '(' header ')' substatement ELSE substatement { $$ = check_if(c, $1, $3, $5, $7, @$); }
  | IF_CONSTEXPR { $<stmt>$ = begin_statement(c, STMT_BLOCK, @1); } '(' header ')'
                                            { Stmt *branch = take_constant_branches(r, check_constant_condition(c, $4));
                                              add_stmt(c, $<stmt>2, statement_pair(c, $4.setup, branch));
                                              $$ = end_statement(c, $<stmt>2, @$); }
  | switch '(' header ')' { begin_switch(c, $1, $3); } substatement { $$ = check_switch(c, $1, $3, $6, @$); }
  | while '(' condition ')' substatement    { $$ = check_loop(c, $1, $3, NULL, $5, @$); }
  | do substatement WHILE '(' expression ')' ';' { $$ = check_loop(c, $1, (Header){.value = $5}, NULL, $2, @$); }
  | for '(' simple_statement optional_condition ';' optional_expression ')' substatement
                                            { $4.setup = $3; $$ = check_loop(c, $1, $4, $6, $8, @$); }
  | range_for '(' range ')' substatement    { Stmt *body = statement_pair(c, $3->declaration, $5);
                                              $$ = check_loop(c, $1, $3->header, $3->step, body, @$); }
  | UNROLL optional_expression ';' { r->is_finished = false; } statement { $$ = check_unroll(c, $2, $5); }
  | BREAK ';'                               { $$ = check_jump(c, STMT_BREAK, @$); }
  | CONTINUE ';'                            { $$ = check_jump(c, STMT_CONTINUE, @$); }
  | GOTO NAME ';'                           { $$ = check_goto(c, $2, @$); }
  | RETURN optional_expression ';'          { $$ = check_return(c, $2, @$); }
  | RETURN braces ';'                       { $$ = check_return(c, $2, @$); }
  | handlers
  | asm_body ')' ';'                        { $$ = check_asm(c, $1, @$); }
  ;

simple_statement
  : ';'                                     { $$ = new_stmt(c, STMT_GROUP, @$, NULL); }
  | expression ';'                          { $$ = check_expression_statement(c, $1, @$); }
  | initialized ';'                         { $$ = $1->statements; $$->span = @$; }
  | bindings '{' assignment '}' ';'         { $$ = declare_bindings(c, $1.specifiers, $1.reference, $1.names, $3); }
  | bindings '(' assignment ')' ';'         { $$ = declare_bindings(c, $1.specifiers, $1.reference, $1.names, $3); }
  | bindings '=' initializer ';'            { $$ = declare_bindings(c, $1.specifiers, $1.reference, $1.names, $3); }
  ;

block: '{' { $$ = take_block(r); @$ = $$->span; };

substatement
  : { $<stmt>$ = begin_statement(c, STMT_BLOCK, @$); } statement
                                            { add_stmt(c, $<stmt>1, $2); @$ = @2; $$ = end_statement(c, $<stmt>1, @2); }
  ;

label
  : LABEL ':'                               { $$ = check_label(c, $1); }
  | CASE binary ':'                         { $$ = check_case(c, $2, NULL, @$); }
  | CASE binary ELLIPSIS binary ':'         { $$ = check_case(c, $2, $4, @$); }
  | DEFAULT ':'                             { $$ = check_case(c, NULL, NULL, @$); }
  ;

if: IF               { $$ = begin_statement(c, STMT_IF, @$); };
switch: SWITCH       { $$ = begin_statement(c, STMT_SWITCH, @$); };
while: WHILE         { $$ = begin_statement(c, STMT_LOOP, @$); };
do: DO               { $$ = begin_statement(c, STMT_DO, @$); };
for: FOR             { $$ = begin_statement(c, STMT_LOOP, @$); };
range_for: RANGE_FOR { $$ = begin_statement(c, STMT_LOOP, @$); };

header
  : condition
  | simple_statement condition              { $$ = $2; $$.setup = $1; }
  ;

condition
  : expression                              { $$ = (Header){.value = $1}; }
  | initialized                             { $$ = declaration_header(c, $1); }
  ;

optional_condition: %empty { $$ = (Header){0}; } | condition;

range
  : specifiers declarator ':' initializer   { $$ = begin_range_loop(c, $4);
                                              Declared *element = declare(c, $1, $2, r->attributes, NULL);
                                              finish_with(c, element, $$->element, false);
                                              $$->declaration = element->statements; }
  | bindings ':' initializer                { $$ = begin_range_loop(c, $3);
                                              $$->declaration = declare_bindings(c, $1.specifiers, $1.reference,
                                                                                 $1.names, $$->element); }
  ;

handlers
  : TRY block handler block                 { $$ = add_handler(c, begin_try(c, $2, @1), $3, $4); }
  | handlers handler block                  { $$ = add_handler(c, $1, $2, $3); }
  ;

handler
  : catch '(' plain_parameter ')'           { $$ = begin_handler(c, $1, &$3, @$); }
  | catch '(' ELLIPSIS ')'                  { $$ = begin_handler(c, $1, NULL, @$); }
  ;

catch: CATCH { $$ = begin_statement(c, STMT_BLOCK, @$); };

asm_body
  : asm_text
  | asm_outputs
  | asm_inputs
  | asm_inputs ':' clobbers
  ;

asm_text: ASM qualifiers '(' STRING { $$ = begin_asm(c, $4); };
asm_outputs: asm_text ':' asm_operands { $$ = $3; $$->output_count = $$->operands.count; };
asm_inputs: asm_outputs ':' asm_operands { $$ = $3; };
clobbers: %empty | clobbers STRING optional_comma;

asm_operands
  : %empty                                  { $$ = $<assembly>-1; }
  | asm_operands STRING '(' expression ')' optional_comma { $$ = add_asm_operand(c, $1, $2, $4); }
  ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Reader *r, Checker *c) {
  yysymbol_kind_t symbols[YYNTOKENS];
  int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
  bool expected[TOKEN_LIMIT] = {0};
  for (int token = 0; token <= YYMAXUTOK; token++)
    for (int i = 0; i < count; i++) expected[token] |= YYTRANSLATE(token) == symbols[i];
  report_syntax_error(r, expected);
  return 0;
}
