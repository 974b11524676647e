// The preprocessor's state, shared by the files of this folder.
//
// Tokens flow from the open files, through the directives, through a stack of macro expansions, to the output.
#pragma once
#include "cuda/preprocess/preprocess.h"
#include "cuda/preprocess/scan.h"

// A file's tokens, scanned once however often it is included.
typedef struct Header {
  const SourceFile *source;
  Tokens tokens;
  const Name *guard;
  bool once; // it has said `#pragma once`
} Header;

typedef struct OpenFile {
  Header *header;
  const Token *next;
  uint32_t conditionals; // how many were open when it was entered
  const char *name;      // for __FILE__; #line changes this and the next
  int64_t line_shift;
} OpenFile;

typedef struct Conditional {
  Span span;
  bool taken, has_else;
} Conditional;

// The tokens of a directive that are still to be read.
typedef struct Line {
  const Token *next, *end;
  Span span; // the # and the directive's name
} Line;

typedef enum MacroKind {
  MACRO_OBJECT,
  MACRO_FUNCTION,
  MACRO_FILE,
  MACRO_LINE,
  MACRO_COUNTER,
  MACRO_PRAGMA,
  MACRO_HAS_INCLUDE, // this and the next mean something only in an #if
  MACRO_HAS_FEATURE,
} MacroKind;

typedef struct Macro {
  MacroKind kind;
  Span span;
  bool is_users, variadic, expanding;
  uint32_t parameter_count, length;
  const Token *body;
  const int32_t *parameters; // for each token of a function's body, the parameter that it names, or -1
} Macro;

// Tokens that are read before the file's. With no macro it is an argument or a line, and reading stops at its end.
typedef struct Expansion {
  const Token *next, *end;
  Macro *macro;
} Expansion;

typedef struct SavedMacro {
  Macro *macro;
  struct SavedMacro *previous;
} SavedMacro;

typedef struct Preprocessor {
  Arena *arena;  // lasts while preprocessing
  Arena scratch; // lasts while a macro call in the file is expanded
  Arena *output_arena;
  Preprocessed *output;
  IrModule *module;
  Diagnostics *diagnostics;

  VEC(const char *) include_dirs;
  Table headers; // by the source's base
  VEC(OpenFile) files;
  VEC(Conditional) conditionals;

  VEC(Expansion) expansions;
  uint32_t depth;
  bool in_condition;
  uint64_t tokens_read, tokens_expanded;
  uint32_t counter;

  uint8_t pack;
  VEC(uint8_t) saved_packs;
  Table saved_macros; // by name
  bool warned_of_spaces, has_strays;
  Name *cuda_arch, *defined, *va_args, *va_opt;
} Preprocessor;

static inline Name *pp_name(Preprocessor *pp, const char *text) {
  return name_intern(&pp->output->names, text, __builtin_strlen(text));
}
static inline bool pp_is_defined(Preprocessor *pp, const Name *name) {
  if (name == pp->cuda_arch) pp->output->tests_side = true;
  return name->macro;
}
static inline bool token_is(const Token *token, const char *text) { return !__builtin_strcmp(token->name->text, text); }
static inline bool line_take(Line *line, int kind) {
  return line->next < line->end && line->next->kind == kind && line->next++;
}

// preprocess.c
void pp_emit(Preprocessor *pp, Token token);
// The next token of the open files, after carrying out any directives before it.
Token pp_file_token(Preprocessor *pp);
// Reports a limit, and ends preprocessing.
void pp_refuse(Preprocessor *pp, Span span, const char *what, int limit);
// Tokens of text that is in no file, placed at `span`.
Tokens pp_scan_text(Preprocessor *pp, const char *text, Span span);
const char *pp_spell(Preprocessor *pp, const Token *first, const Token *end);

// define.c
void pp_define(Preprocessor *pp, Line line);
// Takes the name that a directive needs next, or reports that there is none.
Name *pp_macro_name(Preprocessor *pp, Line *line);

// expand.c
Token pp_next(Preprocessor *pp);
Line pp_expand_line(Preprocessor *pp, Line line);

// condition.c. False if the directive is none of #if and its kin.
bool pp_conditional(Preprocessor *pp, const Token *directive, Line line);
// Moves to the #elif, #else or #endif that ends this group.
void pp_skip_group(OpenFile *file);

// include.c
void pp_choose_include_dirs(Preprocessor *pp, const CudaOptions *options);
void pp_open(Preprocessor *pp, const SourceFile *source, Span from);
void pp_include(Preprocessor *pp, Line line);
// Takes `"name"` or `<name>` from the line.
bool pp_has_include(Preprocessor *pp, Line *line);
const SourceFile *pp_made_up_source(Preprocessor *pp, const char *name, const char *text, bool built_in);

// pragma.c
void pp_pragma(Preprocessor *pp, Line line);

// predefined.c
void pp_predefine(Preprocessor *pp, const CudaOptions *options, IrSide side, Span start);

// stray.c
// Whether a stray token is a kind of space. The first one gets a warning.
bool pp_is_odd_space(Preprocessor *pp, const Token *token);
void pp_report_stray(Preprocessor *pp, const Token *token);
