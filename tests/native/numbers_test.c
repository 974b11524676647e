// Seeded numbers are written and read as this machine's C library does it.
#include "random.h"
#include "runtime/libc/numbers.h"
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Ties, near powers of ten, short decimals, and any bits of a middling size.
static double draw_real(uint64_t *state) {
  double digits = (double)(draw(state) >> draw(state) % 32), power = pow(10, (double)(draw(state) % 24) - 8);
  switch (draw(state) % 4) {
  case 0: return ldexp(digits, -(int)(draw(state) % 12));
  case 1: return power * (1 - ldexp(1, -(int)(draw(state) % 56)));
  case 2: return -digits / power;
  default: return ldexp((double)(draw(state) << 21 ^ draw(state)), (int)(draw(state) % 160) - 140);
  }
}

static void expect_text(const Text *text, const char *expected, const char *format, int precision) {
  if (strcmp(text->chars, expected) == 0) return;
  fprintf(stderr, "%s with precision %d: \"%s\" should be \"%s\"\n", format, precision, text->chars, expected);
  abort();
}

static void check_reading(const char *text) {
  char *end;
  double wide = strtod(text, &end);
  float narrow = strtof(text, NULL);
  Number as_double = read_number(text, NUMBER_DOUBLE, 0), as_float = read_number(text, NUMBER_FLOAT, 0);
  uint64_t wide_bits = 0, narrow_bits = 0;
  memcpy(&wide_bits, &wide, sizeof wide), memcpy(&narrow_bits, &narrow, sizeof narrow);
  assert(as_double.bits == wide_bits && as_double.length == (size_t)(end - text));
  assert(as_float.bits == narrow_bits && as_float.length == as_double.length);
}

int main(void) {
  Arena arena = {0};
  Text text = {.arena = &arena};
  uint64_t state = 1;
  char format[16], expected[128];
  for (int i = 0; i < 200000; i++) {
    bool is_real = i % 4;
    Conversion conversion = {.letter = (is_real ? "fgge" : "duxo")[draw(&state) % 4],
                             .plus = '+',
                             .fill = ' ',
                             .padding = PAD_AFTER,
                             .width = (uint32_t)draw(&state) % 16 + 1,
                             .precision = (int)(draw(&state) % 22) - 1};
    conversion.alternate = conversion.letter != 'g' && draw(&state) % 4 == 0;
    snprintf(format, sizeof format, "%%-+%s*.*%s%c", conversion.alternate ? "#" : "", is_real ? "" : "ll",
             conversion.letter);
    text.length = 0;
    if (is_real) {
      double value = draw_real(&state);
      snprintf(expected, sizeof expected, format, conversion.width, conversion.precision, value);
      write_real(&text, &conversion, value);
      check_reading(expected + (expected[0] == '+'));
    } else {
      unsigned long long bits = draw(&state) << 32 | draw(&state);
      bits = bits >> draw(&state) % 64 ^ (draw(&state) % 2);
      snprintf(expected, sizeof expected, format, conversion.width, conversion.precision, bits);
      write_integer(&text, &conversion, bits);
    }
    expect_text(&text, expected, format, conversion.precision);
  }
  arena_release(&arena);
}
