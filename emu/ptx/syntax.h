// PTX text as a flat list of statements, before any name or modifier has been looked up.
//
// Braces are statements too, because one `asm` statement may open a block that another closes.
#pragma once
#include "ir/ir.h"

typedef enum TermKind {
  TERM_INTEGER,
  TERM_FLOAT,
  TERM_NAME,    // name, !name, name+4, or an attribute such as .align 4
  TERM_BOUND,   // %0 in an `asm` statement, where it is the register in `bits`
  TERM_ELEMENT, // name[3]
  TERM_ADDRESS, // [a]
  TERM_VECTOR,  // {a, b}
  TERM_LIST,    // (a, b)
  TERM_PAIR,    // a|b
  TERM_APPLY,   // a(b), as in generic(name)
} TermKind;

typedef struct Term Term;

typedef struct Terms {
  Term *first, *last;
  uint32_t count;
} Terms;

// An operand, an initial value or an attribute.
struct Term {
  Term *next;
  TermKind kind;
  IrType type; // of a float: TY_F32 for 0f3F800000, else TY_F64. Of an integer: TY_U64 if it is unsigned
  bool negated;
  Span span;
  const char *name;
  uint64_t bits;
  int64_t offset;
  Terms parts;
};

typedef enum StatementKind {
  STATEMENT_HEADER, // .version, .target or .address_size
  STATEMENT_OPEN,
  STATEMENT_CLOSE,
  STATEMENT_LABEL,
  STATEMENT_TARGETS, // name: .branchtargets or .calltargets
  STATEMENT_PROTOTYPE,
  STATEMENT_VARIABLE,
  STATEMENT_FUNCTION, // if it has a body, an opening brace follows
  STATEMENT_INSTRUCTION,
} StatementKind;

typedef struct Statement Statement;

typedef struct Statements {
  Statement *first, *last;
  uint32_t count;
} Statements;

struct Statement {
  Statement *next;
  StatementKind kind;
  Span span;
  const Term *name; // an instruction's has all its modifiers
  Terms attributes; // without their dots
  Terms operands;   // for a variable, its dimensions
  const Term *guard, *initial;
  const Term *range; // the 4 of %r<4>
  Statements results, parameters;
  bool has_body, garbled;
};

// What the scanner and the grammar share.
typedef struct Syntax {
  Arena *arena;
  Diagnostics *diagnostics;
  const char *text;
  uint32_t length;
  uint32_t base;             // the place of text[0]; 0 in an `asm` statement
  Span asm_span;             // which then stands for every place
  const IrOperand *bindings; // and what %0, %1... mean
  uint32_t binding_count;

  Statements statements;
  bool failed;
  bool is_stopped; // by a limit

  void *scanner;
  uint32_t offset;         // of the next character
  Span previous, current;  // the last two tokens
  bool starts_line;        // whether the last one does
  bool garbled;            // the statement in hand has an error, which has been reported
  bool only_lacks_its_end; // the last error was a missing semicolon
} Syntax;

#define EACH_TERM(term, terms) for (const Term *term = (terms).first; term; term = term->next)
#define EACH_STATEMENT(statement, list) \
  for (const Statement *statement = (list).first; statement; statement = statement->next)

// Fills in `statements`, leaving out those with syntax errors.
void ptx_parse(Syntax *syntax);

const Term *ptx_attribute(const Statement *statement, const char *name);
// `(4)` is a list in a call, and 4 anywhere else.
const Term *ptx_unwrapped(const Term *term);

// For the scanner and the grammar.
__attribute__((format(printf, 3, 4))) void ptx_syntax_error(Syntax *syntax, Span span, const char *format, ...);
Term *ptx_term(Syntax *syntax, Term term);
Term *ptx_integer(Syntax *syntax, Span span, const char *text);
Term *ptx_float(Syntax *syntax, Span span, const char *text);
Term *ptx_binding(Syntax *syntax, Span span, const char *text);
Term *ptx_unary(Syntax *syntax, Span span, char sign, Term *term);
Term *ptx_binary(Syntax *syntax, Span span, char sign, Term *left, Term *right); // '<' and '>' shift
Terms ptx_terms(Terms terms, Term *term);
Statement *ptx_statement(Syntax *syntax, Statement statement);
Statements ptx_statements(Statements list, Statement *statement);
void ptx_keep(Syntax *syntax, Statement *statement);
