#include "runtime/libc/numbers.h"
#include "runtime/state.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_DECIMALS = 19, FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

static uint64_t power_of_ten(int exponent) {
  uint64_t power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

// ---- Writing

// Widens what has been written from `start` on. Its digits begin at `digits`.
static void pad(Text *text, const Conversion *conversion, size_t start, size_t digits) {
  size_t end = text->length;
  if (end - start >= conversion->width) return;
  size_t count = conversion->width - (end - start);
  size_t at = conversion->padding == PAD_BEFORE ? start : conversion->padding == PAD_AFTER ? end : digits;
  for (size_t i = 0; i < count; i++) text_char(text, conversion->fill);
  memmove(text->chars + at + count, text->chars + at, end - at);
  memset(text->chars + at, conversion->fill, count);
}

void write_field(Text *text, const Conversion *conversion, const char *chars, size_t length) {
  size_t start = text->length;
  text_append(text, chars, length);
  pad(text, conversion, start, start);
}

static void write_sign(Text *text, const Conversion *conversion, bool is_negative) {
  if (is_negative || conversion->plus) text_char(text, (char)(is_negative ? '-' : conversion->plus));
}

// Writes at least `least` digits. `letter` gives their base and case.
static void write_digits(Text *text, uint64_t value, char letter, int least) {
  char buffer[24], *end = buffer + sizeof buffer, *first = end;
  uint32_t shift = letter == 'o' ? 3 : tolower(letter) == 'x' ? 4 : 0;
  const char *symbols = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  for (; value; value = shift ? value >> shift : value / 10)
    *--first = symbols[shift ? value & ((1U << shift) - 1) : value % 10];
  for (; least > end - first; least--) text_char(text, '0');
  text_append(text, first, (size_t)(end - first));
}

void write_integer(Text *text, const Conversion *conversion, uint64_t bits) {
  size_t start = text->length;
  char letter = conversion->letter;
  int least = conversion->precision < 0 ? 1 : conversion->precision;
  if (letter == 'd' || letter == 'i') {
    write_sign(text, conversion, (int64_t)bits < 0);
    if ((int64_t)bits < 0) bits = -bits;
  }
  if (conversion->alternate && bits && tolower(letter) == 'x') text_char(text, '0'), text_char(text, letter);
  if (conversion->alternate && letter == 'o') least = MAX(least, 1 + (bits ? (66 - __builtin_clzll(bits)) / 3 : 0));
  size_t digits = text->length;
  write_digits(text, bits, letter, least);
  pad(text, conversion, start, digits);
}

// The value times 10^decimals, rounded to even. False where 128 bits are too few to work that out.
static bool scale(double value, int decimals, uint64_t *scaled) {
  uint64_t bits = double_bits(value), one = (uint64_t)1 << FRACTION_BITS;
  int shift = EXPONENT_BIAS + FRACTION_BITS - (int)(bits >> FRACTION_BITS);
  if (decimals < 0 || decimals > MOST_DECIMALS) return false;
  if (shift <= 0 || shift >= 128) return *scaled = 0, shift > 0;
  unsigned __int128 product = (unsigned __int128)(bits % one + one) * power_of_ten(decimals);
  unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
  product = (product + half - 1 + (product >> shift & 1)) >> shift;
  return *scaled = (uint64_t)product, product >> 64 == 0;
}

// %f, and %g where it has no exponent. False for any other case.
static bool write_fixed(Text *text, const Conversion *conversion, double value) {
  int decimals = conversion->precision < 0 ? 6 : conversion->precision;
  char style = (char)tolower(conversion->letter);
  uint64_t scaled;
  if (style == 'g') {
    int significant = MAX(decimals, 1);
    if (significant > 15 || conversion->alternate || (value < 1e-4 && value != 0)) return false;
    decimals = significant + 3;
    for (double above = 10; decimals >= 0 && value * 1e4 >= above; above *= 10) decimals--;
    // The count of digits shows whether the guess at the exponent was right.
    if (!scale(value, decimals, &scaled) || scaled >= power_of_ten(significant) ||
        (scaled && scaled < power_of_ten(significant - 1)))
      return false;
    for (; decimals > 0 && scaled % 10 == 0; decimals--) scaled /= 10;
  } else if (style != 'f' || !scale(value, decimals, &scaled)) {
    return false;
  }
  uint64_t unit = power_of_ten(decimals);
  write_digits(text, scaled / unit, 'd', 1);
  if (decimals || conversion->alternate) text_char(text, '.');
  write_digits(text, scaled % unit, 'd', decimals);
  return true;
}

void write_real(Text *text, const Conversion *conversion, double value) {
  size_t start = text->length;
  write_sign(text, conversion, signbit(value));
  size_t digits = text->length + (tolower(conversion->letter) == 'a' && isfinite(value) ? strlen("0x") : 0);
  if (!write_fixed(text, conversion, fabs(value)))
    text_format(text, (char[]){'%', conversion->alternate ? '#' : '-', '.', '*', conversion->letter, '\0'},
                conversion->precision, fabs(value));
  pad(text, conversion, start, digits);
}

// ---- Reading

// Up to 15 digits and a point: the digits and their divisor are exact doubles, so one division rounds rightly.
static Number read_short_real(const char *text, NumberKind kind) {
  enum { MOST_DIGITS = 15, BITS_PAST_FLOAT = 29 };
  const char *next = text + (*text == '-'), *point = NULL;
  uint64_t digits = 0;
  int count = 0;
  for (; isdigit((unsigned char)*next) || (*next == '.' && !point); next++) {
    if (*next == '.')
      point = next;
    else
      digits = digits * 10 + (uint64_t)(*next - '0'), count++;
  }
  if (count == 0 || count > MOST_DIGITS || isalpha((unsigned char)*next)) return (Number){0};
  double value = (double)digits / (double)power_of_ten(point ? (int)(next - point) - 1 : 0);
  if (*text == '-') value = -value;
  // Rounding a second time can go wrong only from halfway between two floats.
  if (kind == NUMBER_FLOAT && double_bits(value) % (1 << BITS_PAST_FLOAT) == 1 << (BITS_PAST_FLOAT - 1))
    return (Number){0};
  return (Number){kind == NUMBER_FLOAT ? float_bits((float)value) : double_bits(value), (size_t)(next - text), false};
}

Number read_number(const char *text, NumberKind kind, int base) {
  Number number = kind >= NUMBER_FLOAT ? read_short_real(text, kind) : (Number){0};
  if (number.length) return number;
  char *end = (char *)text;
  errno = 0;
  number.bits = kind == NUMBER_SIGNED     ? (uint64_t)strtoll(text, &end, base)
                : kind == NUMBER_UNSIGNED ? strtoull(text, &end, base)
                : kind == NUMBER_FLOAT    ? float_bits(strtof(text, &end))
                                          : double_bits(strtod(text, &end));
  return (Number){number.bits, (size_t)(end - text), errno == ERANGE};
}
