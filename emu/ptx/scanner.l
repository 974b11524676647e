/* The words of PTX (PTX ISA 4.1 to 4.5). An instruction with all its modifiers is one NAME, as is %tid.x. */
%option reentrant bison-bridge bison-locations prefix="ptx_yy" extra-type="Syntax *"
%option noyywrap nounput noinput nodefault never-interactive 8bit noyyalloc noyyrealloc noyyfree

%top{
#include "ptx/grammar.h"
#define YYSTYPE PTX_YYSTYPE
#define YYLTYPE PTX_YYLTYPE
}

%{
#define YY_FATAL_ERROR(message) out_of_memory()
#define YY_USER_ACTION \
  *yylloc = syntax->base ? (Span){syntax->base + syntax->offset, syntax->base + syntax->offset + yyleng} \
                         : syntax->asm_span; \
  syntax->offset += yyleng;
#define TEXT_FROM(start) arena_string(syntax->arena, yytext + (start), yyleng - (start))
#define NAME_FROM(start) \
  yylval->term = ptx_term(syntax, (Term){.kind = TERM_NAME, .span = *yylloc, .name = TEXT_FROM(start)})
#define REFUSE(...) ptx_syntax_error(syntax, *yylloc, __VA_ARGS__)
%}

%x COMMENT SECTION

FOLLOW     [A-Za-z0-9_$]
IDENTIFIER [A-Za-z_$]{FOLLOW}*|%{FOLLOW}+
SUFFIX     \.{FOLLOW}+(::{FOLLOW}+)*
HEX        [0-9a-fA-F]
EXPONENT   [eE][-+]?[0-9]+
STRING     \"[^"\r\n]*\"
ODD_SPACE  \xc2?\xa0|\xe2\x80[\x80-\x8e\xa8\xaf]|\xe2\x81\xa0|\xe3\x80\x80
REST       [^\r\n]*

%%
  Syntax *syntax = yyextra;

[ \t\f\v\x1a]+|"//"{REST}|\xef\xbb\xbf|{ODD_SPACE}+ ;
[\r\n]                   syntax->starts_line = true;
"/*"                     BEGIN COMMENT;
<COMMENT>"*/"            BEGIN INITIAL;
<COMMENT>[^*]+|"*"       ;
<COMMENT><<EOF>>         { REFUSE("the text ends inside a /* comment"); return 0; }

  /* Debugging information and hints, which change no result. */
\.(file|loc)[ \t]([^\r\n;]|{STRING})*("//"{REST})? ;
\.pragma[ \t]*{STRING}([ \t]*,[ \t]*{STRING})*[ \t]*; ;
\.section[ \t]           BEGIN SECTION;
<SECTION>[^}]+           ;
<SECTION>"}"             BEGIN INITIAL;

\.(version|target|address_size)  { NAME_FROM(1); return TOKEN_HEADER; }
\.(entry|func)                   { NAME_FROM(1); return TOKEN_FUNCTION; }
\.(branchtargets|calltargets)    return TOKEN_TARGETS;
\.callprototype                  return TOKEN_PROTOTYPE;
\.attribute[ \t]*\([ \t]*\.managed[ \t]*\) { NAME_FROM(1); yylval->term->name = "managed"; return TOKEN_ATTRIBUTE; }

0[fF]{HEX}{8}|0[dD]{HEX}{16}|([0-9]+\.[0-9]*|\.[0-9]+){EXPONENT}?|[0-9]+{EXPONENT} {
  yylval->term = ptx_float(syntax, *yylloc, yytext);
  return TOKEN_NUMBER;
}
(0[xX]{HEX}+|0[bB][01]+|[0-9]+)U? { yylval->term = ptx_integer(syntax, *yylloc, yytext); return TOKEN_NUMBER; }
WARP_SZ                           { yylval->term = ptx_integer(syntax, *yylloc, "32"); return TOKEN_NUMBER; }
[0-9][A-Za-z0-9_.]* {
  REFUSE("'%s' is not a number in PTX: write 12, 0xff, 1.5, or a float's eight hex digits as in 0f3FC00000", yytext);
  yylval->term = ptx_integer(syntax, *yylloc, "0");
  return TOKEN_NUMBER;
}

%[0-9]+                     { yylval->term = ptx_binding(syntax, *yylloc, TEXT_FROM(0)); return TOKEN_NAME; }
{IDENTIFIER}("%="{FOLLOW}*)?{SUFFIX}* { NAME_FROM(0); return TOKEN_NAME; }
"%%"{FOLLOW}+{SUFFIX}* {
  if (syntax->base) REFUSE("'%s' is not PTX: a register's name has two %% signs only in an asm statement", yytext);
  NAME_FROM(1);
  return TOKEN_NAME;
}
{SUFFIX}                    { NAME_FROM(1); return TOKEN_ATTRIBUTE; }

"<<"                        return TOKEN_SHIFT_LEFT;
">>"                        return TOKEN_SHIFT_RIGHT;
[-+*/%&|^~!@=<>,;:(){}\[\]] return yytext[0];

"%%writefile"{REST} ; /* a notebook's cell begins so */
#{REST} {
  REFUSE("PTX has no preprocessor, and its comments start with //");
  syntax->garbled = false;
}
\0                          { REFUSE("PTX has no use for a zero byte"); return 0; }
[\x80-\xff]+                REFUSE("PTX is written in ASCII: retype this character, which may be a pasted dash or quote");
{STRING}|.                  REFUSE("PTX has no use for %s here", yytext);

%%

// The scanner's own memory comes from the arena too. It scans one buffer of a fixed size, so nothing grows.
void *ptx_yyalloc(yy_size_t size, yyscan_t scanner) {
  return arena_alloc(ptx_yyget_extra(scanner)->arena, size);
}
void *ptx_yyrealloc(void *old, yy_size_t size, yyscan_t scanner) { out_of_memory(); }
void ptx_yyfree(void *old, yyscan_t scanner) {}
