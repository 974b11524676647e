// What the checker asks of the syntax: to parse a range of lexemes, or to find its way among them without parsing.
#pragma once
#include "cuda/check/declarations.h"
#include "cuda/syntax/grammar.h"

static inline int kind_at(const Checker *c, uint32_t at) { return c->lexemes[at].kind; }
static inline Span span_at(const Checker *c, uint32_t at) { return c->lexemes[at].span; }
static inline Span range_span(const Checker *c, Range range) {
  return span_between(span_at(c, range.begin), span_at(c, range.end - 1));
}
static inline bool is_opening(int kind) { return kind == '(' || kind == '[' || kind == '{'; }
// Past one lexeme, or a whole pair of brackets.
static inline uint32_t skip_one(const Checker *c, uint32_t at) {
  return (is_opening(kind_at(c, at)) ? c->lexemes[at].value : at) + 1;
}
static inline Range brackets_at(const Checker *c, uint32_t at) { return (Range){at, skip_one(c, at)}; }

// ---- entries.c: each runs the grammar, in the present context. After a syntax error the result is a harmless one.

uint32_t parse_declaration(Checker *c, Range tokens); // the first; returns where it ends
void parse_declarations(Checker *c, Range tokens);
void parse_statements(Checker *c, Range tokens, Stmt *block);
Declared *parse_captured(Checker *c, Range tokens, int entry); // a declaration, not declared; null if it is wrong
Expr *parse_expression(Checker *c, Range tokens);              // or braces
Expr *parse_unevaluated(Checker *c, Range tokens);
Expr *parse_deferred(Checker *c, const Deferred *deferred, Span use); // in its own scope, for the present function
Exprs parse_expressions(Checker *c, Range tokens);
Type *parse_type(Checker *c, Range tokens);
Type *parse_parameter(Checker *c, Range tokens); // its type; its name is declared
Type *parse_type_of(Checker *c, Range tokens);   // a type, or an expression for its type
TemplateArgument parse_template_argument(Checker *c, Range tokens);
TemplateArguments parse_template_arguments(Checker *c, Range tokens);
MemberInitializers parse_member_initializers(Checker *c, Range tokens);
void parse_list(Checker *c, Range tokens, int entry); // bases or enumerators

// ---- skim.c

bool spelled(const Checker *c, uint32_t at, const char *text);
uint32_t skip_angles(Checker *c, uint32_t at);      // past the `>` for the `<` here; 0 if there is none
uint32_t skip_term(Checker *c, uint32_t at);        // as skip_one, but a template's name takes its arguments along
uint32_t skip_element(Checker *c, Range list);      // to the next `,` or `;` of this list, or its end
uint32_t skip_member_star(Checker *c, uint32_t at); // past the `Class::*` here; 0 if there is none
uint32_t skip_attributes(const Checker *c, uint32_t at);
uint32_t skip_member_initializers(Checker *c, uint32_t at); // from `:` to the body
uint32_t skip_statement(const Checker *c, Range tokens);

// The shape of a declaration, as far as that shows without looking up a name.
struct Outline {
  uint32_t end;
  uint32_t tag, tag_name; // where `struct` and its name are, if it declares the struct itself; or 0
  Range tag_body;
  Name *name; // the declarator's, or null
  uint32_t name_at;
  Range qualifier; // of that name, without the last `::`
  bool is_function, has_body, is_friend, is_template, has_many;
};
Outline outline_declaration(Checker *c, Range tokens);
Name *operator_name(Checker *c, int op);            // '(' is operator(), and '[' is operator[]
Name *read_operator_name(Checker *c, uint32_t *at); // after `operator`; null for a conversion

// ---- packs.c

// How many times a list's element is to be repeated, or -1 if it is not the expansion of a pack.
int expansion_count(Checker *c, Range element);
Expr *fold_expression(Checker *c, Range parentheses); // null if it is not one

// ---- literals.c

Expr *number_literal(Checker *c, const Lexeme *lexeme);
Expr *character_literal(Checker *c, const Lexeme *lexeme);
Expr *string_literal(Checker *c, Range neighbours);
Expr *suffixed_string(Checker *c, Expr *string, const Lexeme *suffix); // "text"s
const char *literal_text(const Expr *expr);                            // null unless it is a string literal

// ---- paths.c: names with their qualifiers and template arguments.

typedef enum PathUse { PATH_USE, PATH_DECLARATOR, PATH_TAG, PATH_NAMESPACE } PathUse;
// `object` is the class whose member is named, after `.` or `->`.
Found *read_path(Checker *c, uint32_t *at, uint32_t end, PathUse use, Type *object);
Scope *scope_named(Checker *c, Found *found); // before `::`; null if there is none
Tag *read_tag(Checker *c, uint32_t *at);
void read_tag_body(Checker *c, uint32_t *at, Tag *tag); // all that follows its name
void read_attributes(Checker *c, uint32_t *at, Attributes *attributes);
