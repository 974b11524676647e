// The token filter, which stands between the lexemes and the grammar.
//
// C++ cannot be parsed without knowing what its names mean. The filter turns each name, qualifiers and template
// arguments included, into one token that says so, and looks ahead wherever one token would not be enough. One Reader
// serves one run of the grammar: a single statement, declaration, type or expression.
#pragma once
#include "cuda/syntax/syntax.h"

// A pack's expansion, being read once for each element.
typedef struct Replay {
  Range tokens;
  int count, outer_index;
} Replay;

typedef struct Reader {
  Checker *c;
  int entry;
  Scope *scope; // in which it began
  Range tokens;
  uint32_t at;
  uint32_t token_at;   // where the latest token began
  int previous;        // that token
  int depth;           // of brackets
  int open_dos;        // `do`s that await their `while`
  bool is_finished;    // a statement or declaration could end here
  bool is_label;       // it began with one, which is then a statement by itself
  bool in_declarator;  // the next name is being declared
  bool had_declarator; // it was so before the latest token
  bool has_type, is_auto, after_parameters, in_asm, in_case, after_label, saw_expansion;
  int launch_depth;     // one more than the depth of an open `<<<`
  bool lacks_semicolon; // the syntax error was only that
  Attributes attributes;
  uint32_t common_align; // given before the latest name, and so for the next declarator too
  uint32_t name_end;     // of the latest declarator
  int queued;            // the second of two tokens that one lexeme gave
  Found *queued_name;
  struct {
    uint32_t begin, end;
    Found *found;
  } peeked;
  VEC(Replay) replays;
  CUDA_STYPE result;
} Reader;

int cuda_lex(CUDA_STYPE *value, Span *span, Reader *r, Checker *c);
enum { TOKEN_LIMIT = T_UNSUPPORTED + 8 };
void report_syntax_error(Reader *r, const bool expected[TOKEN_LIMIT]);
uint32_t recover(const Reader *r); // where to go on after it

bool starts_type(Reader *r, uint32_t at);
int read_name(Reader *r, CUDA_STYPE *value);    // classify.c: the token for the name or type here
int read_operand(Reader *r, CUDA_STYPE *value); // likewise for a literal or a built-in operator; 0 for anything else

// take.c: for the grammar's actions, which call these before any further token has been read.
Stmt *take_block(Reader *r);
Stmt *take_constant_branches(Reader *r, bool condition); // of `if constexpr`
Deferred *take_default_argument(Reader *r);
Signature *take_function_suffix(Reader *r, Signature *signature);
Expr *take_member(Reader *r, Expr *object, bool is_arrow);
Expr *take_lambda(Reader *r);
Found *take_name(Reader *r, PathUse use);
Type *take_new_type(Reader *r, Exprs *placement);
void take_namespace(Reader *r, bool is_inline);
bool take_expansion(Reader *r); // whether a `...` has been passed since the last call
