// What comes before a file's first line: the macros of nvcc 13.0 with gcc 12 on x86-64 Linux, -D and -U, the prelude.
#include "base/text.h"
#include "cuda/preprocess/preprocessor.h"
#include <string.h>

// Each is NAME or NAME=VALUE, as after -D. The date is fixed so that runs are repeatable.
static const char *const platform_macros[] = {"__WARPGLASS__",
                                              "__STDC__",
                                              "__STDC_HOSTED__",
                                              "__linux__",
                                              "__linux",
                                              "__gnu_linux__",
                                              "__unix__",
                                              "__unix",
                                              "__ELF__",
                                              "__x86_64__",
                                              "__x86_64",
                                              "__amd64__",
                                              "__LP64__",
                                              "_LP64",
                                              "__GNUC__=12",
                                              "__GNUC_MINOR__=2",
                                              "__GNUC_PATCHLEVEL__=0",
                                              "__VERSION__=\"12.2.0\"",
                                              "__DATE__=\"Jan  1 2025\"",
                                              "__TIME__=\"00:00:00\"",
                                              "__TIMESTAMP__=\"Wed Jan  1 00:00:00 2025\"",
                                              "__CHAR_BIT__=8",
                                              "__ORDER_LITTLE_ENDIAN__=1234",
                                              "__ORDER_BIG_ENDIAN__=4321",
                                              "__BYTE_ORDER__=1234",
                                              "__SIZEOF_SHORT__=2",
                                              "__SIZEOF_INT__=4",
                                              "__SIZEOF_LONG__=8",
                                              "__SIZEOF_LONG_LONG__=8",
                                              "__SIZEOF_INT128__=16",
                                              "__SIZEOF_POINTER__=8",
                                              "__SIZEOF_SIZE_T__=8",
                                              "__SIZEOF_FLOAT__=4",
                                              "__SIZEOF_DOUBLE__=8",
                                              "__SIZE_TYPE__=unsigned long",
                                              "__PTRDIFF_TYPE__=long",
                                              "__INT_MAX__=0x7fffffff",
                                              "__LONG_MAX__=0x7fffffffffffffffL",
                                              "__LONG_LONG_MAX__=0x7fffffffffffffffLL",
                                              "__FLT_MAX__=0x1.fffffep127F",
                                              "__FLT_MIN__=0x1p-126F",
                                              "__FLT_EPSILON__=0x1p-23F",
                                              "__DBL_MAX__=0x1.fffffffffffffp1023",
                                              "__DBL_MIN__=0x1p-1022",
                                              "__DBL_EPSILON__=0x1p-52",
                                              "__NVCC__",
                                              "__CUDACC_VER_MAJOR__=13",
                                              "__CUDACC_VER_MINOR__=0",
                                              "__CUDACC_VER_BUILD__=88"};

static const char *const cpp_macros[] = {"__GNUG__=12",
                                         "__cpp_constexpr=201603L",
                                         "__cpp_if_constexpr=201606L",
                                         "__cpp_exceptions=199711L",
                                         "__EXCEPTIONS",
                                         "_GNU_SOURCE",
                                         "and=&&",
                                         "or=||",
                                         "not=!",
                                         "xor=^",
                                         "bitand=&",
                                         "bitor=|",
                                         "compl=~",
                                         "not_eq=!=",
                                         "and_eq=&=",
                                         "or_eq=|=",
                                         "xor_eq=^="};

static const struct {
  const char *name;
  MacroKind kind;
} computed_macros[] = {{"__FILE__", MACRO_FILE},
                       {"__LINE__", MACRO_LINE},
                       {"__COUNTER__", MACRO_COUNTER},
                       {"_Pragma", MACRO_PRAGMA},
                       {"__has_include", MACRO_HAS_INCLUDE},
                       {"__has_attribute", MACRO_HAS_FEATURE},
                       {"__has_cpp_attribute", MACRO_HAS_FEATURE},
                       {"__has_builtin", MACRO_HAS_FEATURE}};

static void write_defines(Text *text, const char *const *defines, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const char *define = defines[i], *value = define + strcspn(define, "=\r\n");
    text_string(text, "#define ");
    text_append(text, define, (size_t)(value - define));
    text_char(text, ' ');
    value = *value == '=' ? value + 1 : "1";
    text_append(text, value, strcspn(value, "\r\n"));
    text_char(text, '\n');
  }
}

static const char *cplusplus_of(uint32_t standard) {
  switch (standard) {
  case 3: return "199711L";
  case 11: return "201103L";
  case 14: return "201402L";
  case 20: return "202002L";
  default: return "201703L";
  }
}

// Files are opened in the reverse of the order in which they are read.
void pp_predefine(Preprocessor *pp, const CudaOptions *options, IrSide side, Span start) {
  for (size_t i = 0; i < COUNT_OF(computed_macros); i++)
    pp_name(pp, computed_macros[i].name)->macro =
        arena_copy(pp->arena, &(Macro){.kind = computed_macros[i].kind}, sizeof(Macro));
  pp_open(pp, pp_made_up_source(pp, "<prelude>", "#include <warpglass/prelude.h>\n", true), start);

  Text text = {.arena = &pp->scratch};
  write_defines(&text, options->defines.items, options->defines.count);
  VEC_EACH (name, options->undefines) text_format(&text, "#undef %.*s\n", (int)strcspn(*name, "\r\n"), *name);
  if (text.length) pp_open(pp, pp_made_up_source(pp, "<command line>", text.chars, false), (Span){0});

  text = (Text){.arena = &pp->scratch};
  write_defines(&text, platform_macros, COUNT_OF(platform_macros));
  Language language = pp->output->language;
  if (language == LANGUAGE_C) {
    text_string(&text, "#define __STDC_VERSION__ 201710L\n");
  } else {
    write_defines(&text, cpp_macros, COUNT_OF(cpp_macros));
    text_format(&text, "#define __cplusplus %s\n", cplusplus_of(options->standard));
  }
  if (language == LANGUAGE_CUDA) {
    text_format(&text, "#define __CUDACC__ 1\n#define __CUDA_ARCH_LIST__ %u\n", options->architecture * 10);
    if (side == SIDE_DEVICE) text_format(&text, "#define __CUDA_ARCH__ %u\n", options->architecture * 10);
    if (options->fast_math) text_string(&text, "#define __USE_FAST_MATH__ 1\n");
  }
  pp_open(pp, pp_made_up_source(pp, "<built-in>", text.chars, true), (Span){0});
}
