// Numbers to and from text, for printf, scanf and the streams.
//
// The everyday cases are worked out here, exactly. The rest go to our own C library, whose long doubles are slow.
#pragma once
#include "base/text.h"
#include <stdbool.h>
#include <stdint.h>

typedef enum Padding { PAD_BEFORE, PAD_AFTER, PAD_AFTER_SIGN } Padding;
enum { NO_PRECISION = -1 };

// How one value is to be written, in printf's terms.
typedef struct Conversion {
  char letter;
  char plus; // what stands before a number that is not negative: '+', ' ' or nothing
  char fill;
  bool alternate;
  Padding padding;
  uint32_t width;
  int precision;
} Conversion;

void write_field(Text *text, const Conversion *conversion, const char *chars, size_t length);
// The bits are those of a 64-bit integer, which is signed for the letters d and i.
void write_integer(Text *text, const Conversion *conversion, uint64_t bits);
void write_real(Text *text, const Conversion *conversion, double value);

typedef enum NumberKind { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT, NUMBER_DOUBLE } NumberKind;

typedef struct Number {
  uint64_t bits;
  size_t length; // of the text that it took; 0 if there is no number
  bool out_of_range;
} Number;

Number read_number(const char *text, NumberKind kind, int base);
