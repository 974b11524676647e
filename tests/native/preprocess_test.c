// The preprocessor's output for short sources, as spellings with a space between them, or the diagnostic it raises.
#include "base/text.h"
#include "cuda/preprocess/preprocess.h"
#include <stdio.h>
#include <string.h>

typedef struct Case {
  const char *source, *tokens, *message;
} Case;

#define DOUBLING(a, b) "#define " #a " " #b " " #b " " #b " " #b " " #b " " #b " " #b " " #b "\n"

static const Case cases[] = {
    {"#define A B\n#define B A 1\nA B", "A 1 B 1", NULL},
    {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g", NULL},
    {"#define f(x) x\n#define g f(g\ng) f\n(1) f + f()", "g 1 f +", NULL},
    {"#define S(x) #x\n#define T(x) S(x)\n#define N 4\nS(N) T(N+ N) S( \"a\\n\"  'b' ) S()",
     "\"N\" \"4+ 4\" \"\\\"a\\\\n\\\" 'b'\" \"\"", NULL},
    {"#define J(a, b, c) a##b##c\n#define xy 7\nJ(1,2,3) J(,4,) J(,,) J(x,,y) J(<,<,=) J(a b,,c d)",
     "123 4 7 <<= a bc d", NULL},
    {"#define P(f, ...) p(f, ##__VA_ARGS__)\nP(a) P(a, b, c)", "p ( a ) p ( a , b , c )", NULL},
    {"#define P(f, ...) f __VA_OPT__((, __VA_ARGS__)) .\n#define Q(r...) r\nP(a) P(a, b) Q(1, 2)",
     "a . a ( , b ) . 1 , 2", NULL},
    {"#define F(x) [x]\nF(\n#ifdef F\n1\n#else\n2\n#endif\n)", "[ 1 ]", NULL},
    {"#if 1 ? 0 : 1 / 0\na\n#elif -1 < 0u\nb\n#elif defined __linux__ && !defined(X) && 'a' == "
     "0x61\nc\n#else\nd\n#endif",
     "c", NULL},
    {"#if 0\nit's\n#if 1\n#bad\n#else\n#endif\n#elifndef X\nyes\n#endif", "yes", NULL},
    {"#if __has_include(<stdio.h>) and not __has_include(\"none.h\")\nyes\n#endif", "yes", NULL},
    {"#define L __LINE__\nL\n#line 40 \"x.cu\"\nL __FILE__ __COUNTER__", "2 40 \"x.cu\" 0", NULL},
    {"#define N 4\n#pragma unroll N\n#pragma omp for\n_Pragma(\"unroll\") for",
     "#pragma unroll 4 ; #pragma unroll ; for", NULL},
    {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1", NULL},
    {"R\"x(a\\\n)\")x\" 1'000 1e+3 k<<<1>>>", "R\"x(a\\\n)\")x\" 1'000 1e+3 k << < 1 >> >", NULL},

    {"\xef\xbb\xbf#define A 1 \\ \r\n+ 2\r\nA // caf\xe9\r\nlo\\\r\nng", "1 + 2 long", NULL},
    {"#define A 1\rA // \x95\\\nb\x1a", "1 b", NULL},
    {"%%writefile a.cu\nint gr\u00f6\u00dfe", "int gr\u00f6\u00dfe", NULL},
    {"\u00a0#define A\u00a01\nA", "1", "no-break space"},
    {"#include \"stdafx.h\"\na", "a", "Visual Studio"},
    {"f(\u201chi\u201d)", NULL, "curly quote"},
    {"a \x96 b", NULL, "typographic dash"},

    {"/* a", NULL, "never closed"},
    {"\"a", NULL, "no closing \""},
    {"#if 1\n", NULL, "no #endif"},
    {"#else\n", NULL, "no #if"},
    {"#if 1 +\n#endif", NULL, "where a value should be"},
    {"#if 1.5\n#endif", NULL, "whole numbers"},
    {"#inlcude <a>", NULL, "not a preprocessor directive"},
    {"#include <iostrem>", NULL, "cannot be found"},
    {"#include <GL/glut.h>", NULL, "not supported"},
    {"#define F(a, a) a", NULL, "different names"},
    {"#define F(a) a\nF(1, 2)", NULL, "takes 1 argument, but is given 2"},
    {"#define F(a) a\nF(1", NULL, "no closing )"},
    {"#define A 1\n#define A 2\nA", "2", "redefined"},
    {"#error too old", NULL, "too old"},
    {"#include \"main.cu\"", NULL, "nests too deeply"},
    {DOUBLING(a, b) DOUBLING(b, c) DOUBLING(c, d) DOUBLING(d, e) DOUBLING(e, f) DOUBLING(f, g) DOUBLING(g, h)
         DOUBLING(h, i) "#define i\na",
     NULL, "too many tokens"},
};

// The tokens that stand in the user's file: their spellings, or else the text at their spans.
static const char *run(Arena *arena, const char *source, bool spans, const char **message) {
  Sources sources = {.arena = arena};
  Diagnostics diagnostics = {.arena = arena};
  const SourceFile *file = sources_add(&sources, "main.cu", source, strlen(source), false);
  Preprocessed *result =
      preprocess(arena, ir_module(arena, &sources, &diagnostics), file, &(CudaOptions){.architecture = 80}, SIDE_HOST);
  *message = diagnostics.list.count ? diagnostics.list.items[0]->message : NULL;
  Text text = {.arena = arena};
  VEC_EACH (token, result->tokens)
    if (token->kind != TOKEN_END && source_is_users(&sources, token->span))
      text_format(&text, " %s", spans ? source_text(&sources, token->span) : token->name->text);
  return text.length ? text.chars + 1 : "";
}

static bool passes(Case test, bool spans) {
  Arena arena = {0};
  const char *message, *tokens = run(&arena, test.source, spans, &message);
  bool passed = (!test.tokens || !strcmp(tokens, test.tokens)) &&
                (test.message ? message && strstr(message, test.message) : !message);
  if (!passed) printf("%s\n  gave: %s\n  said: %s\n", test.source, tokens, message ? message : "nothing");
  arena_release(&arena);
  return passed;
}

int main(void) {
  bool passed = passes((Case){"#define AT(i) a[i]\n#define B AT(0)\nAT(x\\\ny) B",
                              "AT(x\\\ny) AT(x\\\ny) x\\\ny AT(x\\\ny) B B B B", NULL},
                       true);
  for (size_t i = 0; i < COUNT_OF(cases); i++) passed &= passes(cases[i], false);
  return !passed;
}
