// What C++'s streams ask of the runtime: one call for each value that they read or write.
#include "runtime/libc/libc.h"
#include <ctype.h>

// As in warpglass/std/ios.h.
enum { FIXED = 4, HEX = 8, INTERNAL = 16, LEFT = 32, OCT = 64, SCIENTIFIC = 256, SHOWBASE = 512, SHOWPOINT = 1024 };
enum { SHOWPOS = 2048, SKIPWS = 4096, UPPERCASE = 16384 };
enum { EOFBIT = 2, FAILBIT = 4 };

// ---- Writing. Each call takes the file, the flags, the width, the fill, the value and one thing more.

enum { FILE_ARG, FLAGS_ARG, WIDTH_ARG, FILL_ARG, VALUE_ARG, DETAIL_ARG };

static Conversion begin_field(Call *call, char letter) {
  uint64_t flags = call->args[FLAGS_ARG];
  libc_of(call)->formatted.length = 0;
  return (Conversion){.letter = (char)(flags & UPPERCASE && strchr("xega", letter) ? toupper(letter) : letter),
                      .plus = flags & SHOWPOS ? '+' : 0,
                      .fill = (char)call->args[FILL_ARG],
                      .padding = flags & LEFT       ? PAD_AFTER
                                 : flags & INTERNAL ? PAD_AFTER_SIGN
                                                    : PAD_BEFORE,
                      .width = (uint32_t)MAX(MIN((int64_t)call->args[WIDTH_ARG], WIDEST_FIELD), 0),
                      .precision = NO_PRECISION};
}

static uint64_t end_field(Call *call, uint64_t duration_ns) {
  const Text *text = &libc_of(call)->formatted;
  File *file = file_arg(call, FILE_ARG);
  spend_ns(call, duration_ns + text->length / 2);
  return file && file_write(runtime_of(call), call->at.span, file, text->chars, text->length);
}

// The detail is the length, or -1 for a C string.
uint64_t wg_put_text(Call *call) {
  Conversion conversion = begin_field(call, 's');
  uint64_t length = call->args[DETAIL_ARG];
  const char *chars = length == UINT64_MAX ? string_arg(call, VALUE_ARG) : "";
  if (length == UINT64_MAX) {
    length = chars ? strlen(chars) : 0;
  } else if (length) {
    chars = (const char *)bytes_at(call, call->args[VALUE_ARG], length);
    if (chars) call_use(call, call->args[VALUE_ARG], length);
  }
  if (!chars) return false;
  write_field(&libc_of(call)->formatted, &conversion, chars, (size_t)length);
  return end_field(call, 20);
}

// The detail is the type's size, negated if it is signed, or 0 for a character.
uint64_t wg_put_integer(Call *call) {
  uint64_t flags = call->args[FLAGS_ARG], bits = call->args[VALUE_ARG];
  int32_t size = int_arg(call, DETAIL_ARG);
  Conversion conversion = begin_field(call, flags & HEX ? 'x' : flags & OCT ? 'o' : size < 0 ? 'd' : 'u');
  if (size == 0)
    return write_field(&libc_of(call)->formatted, &conversion, &(char){(char)bits}, 1), end_field(call, 20);
  // Other bases show a negative number's bits, at its own width.
  if (conversion.letter != 'd' && (size == -2 || size == -4)) bits &= UINT64_MAX >> (64 + 8 * size);
  conversion.alternate = flags & SHOWBASE;
  write_integer(&libc_of(call)->formatted, &conversion, bits);
  return end_field(call, 50);
}

// The detail is the precision.
uint64_t wg_put_real(Call *call) {
  uint64_t flags = call->args[FLAGS_ARG], style = flags & (FIXED | SCIENTIFIC);
  Conversion conversion = begin_field(call, style == FIXED ? 'f' : style == SCIENTIFIC ? 'e' : style ? 'a' : 'g');
  if (style != (FIXED | SCIENTIFIC)) conversion.precision = MIN(int_arg(call, DETAIL_ARG), WIDEST_FIELD);
  conversion.alternate = flags & SHOWPOINT || trial_prints_points(call->machine);
  write_real(&libc_of(call)->formatted, &conversion, double_of(call->args[VALUE_ARG]));
  return end_field(call, 200);
}

// ---- Reading. Each call takes the file and the flags, and returns the bits that the stream's state gains.

uint64_t wg_skip_spaces(Call *call) {
  File *file = file_arg(call, FILE_ARG);
  if (!file) return FAILBIT;
  while (call->args[FLAGS_ARG] & SKIPWS && isspace(file_peek(call, file, 0))) file_skip(file, 1);
  return file_peek(call, file, 0) == END_OF_FILE ? (file_starved(call, file), EOFBIT | FAILBIT) : 0;
}

// Also takes where the value goes, its size and its NumberKind. What is no number gives 0, and one that is too large
// gives the nearest that fits.
uint64_t wg_get_number(Call *call) {
  uint64_t flags = call->args[FLAGS_ARG], state = wg_skip_spaces(call);
  if (state) return state;
  File *file = file_arg(call, FILE_ARG);
  uint32_t size = (uint32_t)MIN(MAX(call->args[3], 1), 8);
  NumberKind kind = call->args[4] & 3;
  bool is_negative = file_peek(call, file, 0) == '-';
  // Unlike scanf, a stream knows no inf or nan.
  bool is_word = kind >= NUMBER_FLOAT && isalpha(file_peek(call, file, is_negative));
  Number number = scan_number(call, file, is_word ? 0 : SIZE_MAX, kind, flags & HEX ? 16 : flags & OCT ? 8 : 10);
  uint64_t greatest = UINT64_MAX >> (64 - 8 * size + (kind == NUMBER_SIGNED));
  bool below = is_negative && kind == NUMBER_SIGNED;
  if (kind < NUMBER_FLOAT && (number.out_of_range || (is_negative ? -number.bits : number.bits) > greatest + below))
    number.bits = below ? ~greatest : greatest, state = FAILBIT;
  store(call, call->args[2], number.bits, size);
  return state | (number.length ? 0 : FAILBIT) | (file_peek(call, file, 0) == END_OF_FILE ? EOFBIT : 0);
}
