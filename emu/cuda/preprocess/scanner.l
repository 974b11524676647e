/* The tokens of C and C++ ([lex.pptoken]). Text is UTF-8, though comments and strings may hold any bytes. */
%top{
#include "base/limits.h"
#include "cuda/preprocess/scan.h"
#include <string.h>
}

%option reentrant prefix="cuda_yy" extra-type="struct Scanner *"
%option 8bit full never-interactive nodefault warn
%option noyywrap nounput noinput noyyalloc noyyrealloc noyyfree

%{
// Text from `offset` on in the joined copy lies `removed` bytes further on in the file.
typedef struct Splice {
  uint32_t offset, removed;
} Splice;

typedef struct Scanner {
  Arena *arena;
  Table *names;
  const SourceFile *file;
  char *joined;
  VEC(Splice) splices;
  uint32_t splices_passed;
  Tokens tokens;
  uint8_t flags;
  Name *punctuators[256];
  const char *raw_start, *raw_delimiter;
  size_t raw_delimiter_length;
} Scanner;

// Offsets must not go backwards.
static uint32_t place_of(Scanner *scanner, const char *character) {
  uint32_t offset = (uint32_t)(character - scanner->joined), *passed = &scanner->splices_passed;
  while (*passed < scanner->splices.count && scanner->splices.items[*passed].offset <= offset) ++*passed;
  return scanner->file->base + offset + (*passed ? scanner->splices.items[*passed - 1].removed : 0);
}

static Token *add_token(Scanner *scanner, int kind, const char *begin, const char *end) {
  Token token = {.kind = (uint8_t)kind, .flags = scanner->flags, .span.begin = place_of(scanner, begin)};
  token.span.end = end > begin ? place_of(scanner, end - 1) + 1 : token.span.begin;
  scanner->flags = 0;
  VEC_PUSH(scanner->arena, scanner->tokens, token);
  return &VEC_LAST(scanner->tokens);
}

static void add_spelled(Scanner *scanner, int kind, const char *text, size_t length) {
  add_token(scanner, kind, text, text + length)->name = name_intern(scanner->names, text, length);
}

static void add_punctuator(Scanner *scanner, int kind, const char *text, size_t length) {
  if (!scanner->punctuators[kind]) scanner->punctuators[kind] = name_intern(scanner->names, text, length);
  add_token(scanner, kind, text, text + length)->name = scanner->punctuators[kind];
}

// A raw string keeps its backslashes, so it is spelled from the file.
static void add_raw_string(Scanner *scanner, const char *end) {
  Token *token = add_token(scanner, TOKEN_STRING, scanner->raw_start, end);
  token->name = name_intern(scanner->names, scanner->file->text + (token->span.begin - scanner->file->base),
                            token->span.end - token->span.begin);
}

#define SPELLED(kind) add_spelled(yyextra, kind, yytext, (size_t)yyleng)
#define PUNCTUATOR(kind) add_punctuator(yyextra, kind, yytext, (size_t)yyleng)
#define DIGRAPH(text) add_token(yyextra, *(text), yytext, yytext + 2)->name = name_intern(yyextra->names, text, 1)
// Whoever reads the tokens refuses so many.
#define YY_USER_ACTION if (yyextra->tokens.count == LIMIT_TOKENS) yyterminate();
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, out_of_memory())
%}

%x RAW

TAIL    [\x80-\xbf]
 /* Accented letters and other alphabets, but not the blocks of punctuation that word processors put in. */
FOREIGN \xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|[\xc4-\xdf]{TAIL}|[\xe0\xe1\xe4-\xed]{TAIL}{2}|\xe3[\x81-\xbf]{TAIL}
LETTER  [A-Za-z_$]|{FOREIGN}
PREFIX  u8|[uUL]
COMMENT "/*"([^*]|\*+[^*/])*\**

%%

([ \t\f\v\x1a]|\xef\xbb\xbf)+ |
"//"[^\r\n]*                  |
{COMMENT}"*/"                 yyextra->flags |= TOKEN_FOLLOWS_SPACE;
[\r\n][ \r\n]*                yyextra->flags = TOKEN_STARTS_LINE | TOKEN_FOLLOWS_SPACE;

{LETTER}({LETTER}|[0-9])*                            SPELLED(TOKEN_NAME);
\.?[0-9]([0-9A-Za-z_.]|'[0-9A-Za-z_]|[eEpP][+-])*    SPELLED(TOKEN_NUMBER);
{PREFIX}?'([^'\\\r\n]|\\[^\r\n])*'                   SPELLED(TOKEN_CHARACTER);
{PREFIX}?\"([^"\\\r\n]|\\[^\r\n])*\"                 SPELLED(TOKEN_STRING);

{PREFIX}?R\"[^ ()\\"\r\n]*\( {
  yyextra->raw_start = yytext;
  yyextra->raw_delimiter = strchr(yytext, '"') + 1;
  yyextra->raw_delimiter_length = (size_t)(yytext + yyleng - 1 - yyextra->raw_delimiter);
  BEGIN(RAW);
}
<RAW>\)[^ ()\\"\r\n]*\" {
  size_t length = (size_t)yyleng - 2;
  if (length == yyextra->raw_delimiter_length && !memcmp(yytext + 1, yyextra->raw_delimiter, length)) {
    add_raw_string(yyextra, yytext + yyleng);
    BEGIN(INITIAL);
  }
}
<RAW>[^)]+|\)  ;
<RAW><<EOF>>   { add_spelled(yyextra, TOKEN_STRAY, yyextra->raw_delimiter - 1, 1); yyterminate(); }

"->"   PUNCTUATOR(TOKEN_ARROW);
"->*"  PUNCTUATOR(TOKEN_ARROW_STAR);
".*"   PUNCTUATOR(TOKEN_DOT_STAR);
"..."  PUNCTUATOR(TOKEN_ELLIPSIS);
"::"   PUNCTUATOR(TOKEN_SCOPE);
"++"   PUNCTUATOR(TOKEN_INCREMENT);
"--"   PUNCTUATOR(TOKEN_DECREMENT);
"<<"   PUNCTUATOR(TOKEN_SHL);
">>"   PUNCTUATOR(TOKEN_SHR);
"<="   PUNCTUATOR(TOKEN_LE);
">="   PUNCTUATOR(TOKEN_GE);
"=="   PUNCTUATOR(TOKEN_EQ);
"!="   PUNCTUATOR(TOKEN_NE);
"&&"   PUNCTUATOR(TOKEN_AND);
"||"   PUNCTUATOR(TOKEN_OR);
"+="   PUNCTUATOR(TOKEN_ADD_ASSIGN);
"-="   PUNCTUATOR(TOKEN_SUB_ASSIGN);
"*="   PUNCTUATOR(TOKEN_MUL_ASSIGN);
"/="   PUNCTUATOR(TOKEN_DIV_ASSIGN);
"%="   PUNCTUATOR(TOKEN_REM_ASSIGN);
"&="   PUNCTUATOR(TOKEN_AND_ASSIGN);
"|="   PUNCTUATOR(TOKEN_OR_ASSIGN);
"^="   PUNCTUATOR(TOKEN_XOR_ASSIGN);
"<<="  PUNCTUATOR(TOKEN_SHL_ASSIGN);
">>="  PUNCTUATOR(TOKEN_SHR_ASSIGN);
"##"   PUNCTUATOR(TOKEN_PASTE);
"<%"         DIGRAPH("{");
"%>"         DIGRAPH("}");
"<:"/[^:]    DIGRAPH("[");
":>"         DIGRAPH("]");
[-+*/%&|^~!=<>?:;,.#(){}\[\]]  PUNCTUATOR(*yytext);

{COMMENT}                     add_spelled(yyextra, TOKEN_STRAY, yytext, 2);
[\xc2-\xf4]{TAIL}|[\xe0-\xf4]{TAIL}{2}|[\xf0-\xf4]{TAIL}{3} |
.                             SPELLED(TOKEN_STRAY);

%%

void *yyalloc(yy_size_t size, yyscan_t yyscanner) { return arena_alloc(yyget_extra(yyscanner)->arena, size); }
// Only a scanner that reads a stream, or stacks its buffers, grows anything.
void *yyrealloc(void *old, yy_size_t size, yyscan_t yyscanner) { (void)old, (void)size, (void)yyscanner, out_of_memory(); }
void yyfree(void *memory, yyscan_t yyscanner) { (void)memory, (void)yyscanner; }

// The length of a backslash and the line end after it, or 0. In GBK and Shift JIS the second byte of a character may
// look like a backslash; it must not join the next line to a comment.
static size_t splice_length(const char *text, const char *backslash) {
  const char *end = backslash + 1 + strspn(backslash + 1, " \t");
  if ((*end != '\r' && *end != '\n') || (backslash > text && backslash[-1] & 0x80)) return 0;
  return (size_t)(end - backslash) + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
}

// Makes the copy that flex works in, and returns its length.
static size_t join_lines(Scanner *scanner) {
  const char *text = scanner->file->text, *end = text + scanner->file->length, *copied = text;
  char *out = scanner->joined = arena_alloc(scanner->arena, scanner->file->length + 2);
  for (const char *at = text; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
    size_t length = splice_length(text, at);
    if (!length) continue;
    memcpy(out, copied, (size_t)(at - copied));
    out += at - copied;
    copied = at + length;
    uint32_t offset = (uint32_t)(out - scanner->joined);
    VEC_PUSH(scanner->arena, scanner->splices, (Splice){offset, (uint32_t)(copied - text) - offset});
  }
  memcpy(out, copied, (size_t)(end - copied));
  return (size_t)(out - scanner->joined) + (size_t)(end - copied);
}

Tokens scan(Arena *arena, Table *names, const SourceFile *file) {
  Scanner scanner = {.arena = arena, .names = names, .file = file, .flags = TOKEN_STARTS_LINE};
  size_t length = join_lines(&scanner);
  scanner.tokens.capacity = (uint32_t)MIN(length / 4 + 2, LIMIT_TOKENS); // about what code has
  scanner.tokens.items = NEW_ARRAY(arena, Token, scanner.tokens.capacity);
  yyscan_t flex;
  yylex_init_extra(&scanner, &flex);
  yy_scan_buffer(scanner.joined, length + 2, flex);
  yylex(flex);
  scanner.flags = TOKEN_STARTS_LINE;
  add_spelled(&scanner, TOKEN_END, scanner.joined + length, 0);
  return scanner.tokens;
}
