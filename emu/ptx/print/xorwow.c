// A body for the runtime function behind curand_init, so that printed PTX stands alone. The runtime's own is far
// faster.
//
// A step of the generator is linear, and satisfies a polynomial of degree 160. So n steps are the remainder of x^n by
// that polynomial, with a step in the place of x.
#include "ptx/print/printer.h"

enum { WORDS = 5 };

// Shifts the five registers of this name left by a bit, and leaves the bit that falls out in the predicate.
static void shift_out(Printer *printer, char name, char predicate) {
  ptx_line(printer, "    setp.lt.s32 %%%c, %%%c4, 0;", predicate, name);
  for (int i = WORDS - 1; i > 0; i--)
    ptx_line(printer, "    shf.l.wrap.b32 %%%c%d, %%%c%d, %%%c%d, 1;", name, i, name, i - 1, name, i);
  ptx_line(printer, "    shl.b32 %%%c0, %%%c0, 1;", name, name);
}

// One line for each word, whose number stands in the place of each #.
static void for_each_word(Printer *printer, const char *pattern) {
  for (int i = 0; i < WORDS; i++) {
    char *line = arena_format(printer->arena, "%s", pattern);
    for (char *letter = line; *letter; letter++)
      if (*letter == '#') *letter = (char)('0' + i);
    ptx_line(printer, "    %s", line);
  }
}

void ptx_print_xorwow_jump(Printer *printer, const IrFunction *function) {
  static const uint32_t polynomial[WORDS] = {0x60001, 0x8610030, 0x62121, 0xf3c0035, 0xf0e};
  ptx_print_heading(printer, function, "");
  ptx_line(printer, "{");
  ptx_line(printer, "    .reg .pred %%p, %%q; .reg .b32 %%r<5>, %%a<5>, %%b<5>, %%bit, %%i, %%t; .reg .b64 %%e, %%f;");
  for_each_word(printer, "mov.b32 %r#, 0;");
  ptx_line(printer, "    mov.b32 %%r0, 1; mov.b32 %%bit, 130;");
  ptx_line(printer, "SQUARE: // and one turn more multiplies by x, where n = subsequences * 2^67 + steps has this bit");
  ptx_line(printer, "    sub.u32 %%t, %%bit, 67; shr.u64 %%e, %%param1, %%t; shr.u64 %%f, %%param2, %%bit;");
  ptx_line(printer, "    or.b64 %%e, %%e, %%f; cvt.u32.u64 %%i, %%e; and.b32 %%i, %%i, 1; add.u32 %%i, %%i, 160;");
  for_each_word(printer, "mov.b32 %a#, %r#; mov.b32 %b#, %r#; mov.b32 %r#, 0;");
  ptx_line(printer, "MULTIPLY:");
  shift_out(printer, 'r', 'p');
  for (int i = 0; i < WORDS; i++) ptx_line(printer, "    @%%p xor.b32 %%r%d, %%r%d, %#x;", i, i, polynomial[i]);
  shift_out(printer, 'a', 'q');
  for_each_word(printer, "@%q xor.b32 %r#, %r#, %b#;");
  ptx_line(printer, "    sub.u32 %%i, %%i, 1; setp.gt.s32 %%p, %%i, 0; @%%p bra MULTIPLY;");
  ptx_line(printer, "    sub.u32 %%bit, %%bit, 1; setp.ge.s32 %%p, %%bit, 0; @%%p bra SQUARE;");
  for_each_word(printer, "ld.b32 %b#, [%param0+4*#];");
  ptx_line(printer, "STEP:");
  ptx_line(printer,
           "    shr.u32 %%t, %%a0, 2; xor.b32 %%t, %%t, %%a0; shl.b32 %%bit, %%t, 1; xor.b32 %%t, %%t, %%bit;");
  ptx_line(printer, "    mov.b32 %%a0, %%a1; mov.b32 %%a1, %%a2; mov.b32 %%a2, %%a3; mov.b32 %%a3, %%a4;");
  ptx_line(printer, "    shl.b32 %%a4, %%a3, 4; xor.b32 %%a4, %%a4, %%a3; xor.b32 %%a4, %%a4, %%t;");
  shift_out(printer, 'r', 'q');
  for_each_word(printer, "@%q xor.b32 %a#, %a#, %b#;");
  ptx_line(printer, "    add.u32 %%i, %%i, 1; setp.lt.s32 %%p, %%i, 160; @%%p bra STEP;");
  for_each_word(printer, "st.b32 [%param0+4*#], %a#;");
  ptx_line(printer, "    ret;");
  ptx_line(printer, "}");
}
