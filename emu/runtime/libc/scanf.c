// Reading numbers and words from text: the scanf family, strtol and strtod.
#include "runtime/libc/libc.h"
#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 512 };

static Number parse_number(Call *call, const char *text, NumberKind kind, int base) {
  Number number = read_number(text, kind, base);
  if (number.out_of_range) set_errno(call, ERRNO_RANGE);
  spend_ns(call, 50);
  return number;
}

static bool may_be_in_number(int c) { return isalnum(c) || c == '+' || c == '-' || c == '.'; }

// Reads no further than the number can reach, since it may be one of millions in a single string.
static uint64_t string_to_number(Call *call, NumberKind kind, int base) {
  Pointer start = call->args[0];
  while (isspace((int)load(call, start, 1))) start++;
  char text[LONGEST_NUMBER];
  size_t length = 0;
  while (length < sizeof text - 1 && may_be_in_number((uint8_t)(text[length] = (char)load(call, start + length, 1))))
    length++;
  text[length] = '\0';
  Number number = parse_number(call, text, kind, base);
  if (call->args[1]) store(call, call->args[1], number.length ? start + number.length : call->args[0], 8);
  return number.bits;
}

uint64_t host_strtol(Call *call) { return string_to_number(call, NUMBER_SIGNED, int_arg(call, 2)); }
uint64_t host_strtoul(Call *call) { return string_to_number(call, NUMBER_UNSIGNED, int_arg(call, 2)); }
uint64_t host_strtod(Call *call) { return string_to_number(call, NUMBER_DOUBLE, 0); }
uint64_t host_strtof(Call *call) { return string_to_number(call, NUMBER_FLOAT, 0); }

Number scan_number(Call *call, File *file, size_t most, NumberKind kind, int base) {
  char text[LONGEST_NUMBER];
  size_t peeked = 0;
  int next = 0;
  while (peeked < MIN(most, sizeof text - 1) && may_be_in_number(next = file_peek(call, file, peeked)))
    text[peeked++] = (char)next;
  text[peeked] = '\0';
  Number number = parse_number(call, text, kind, base);
  file->at_end |= next == END_OF_FILE && number.length == peeked;
  file_skip(file, number.length);
  return number;
}

// ---- scanf

typedef struct Scanner {
  Call *call;
  File *file;
  const char *format;
  Pointer arguments;
  size_t consumed;
  bool ran_out; // the input ended where more was needed
  // The conversion at hand.
  bool discard;
  size_t width;
  uint32_t size;
} Scanner;

static int peek(Scanner *scanner) {
  int byte = file_peek(scanner->call, scanner->file, 0);
  if (byte == END_OF_FILE) scanner->file->at_end = scanner->ran_out = true;
  return byte;
}

static void skip(Scanner *scanner, size_t count) {
  file_skip(scanner->file, count);
  scanner->consumed += count;
}

static void skip_spaces(Scanner *scanner) {
  while (isspace(peek(scanner))) skip(scanner, 1);
}

static bool match(Scanner *scanner, char wanted) {
  return peek(scanner) == (uint8_t)wanted && (skip(scanner, 1), true);
}

static bool assign(Scanner *scanner, const void *bytes, size_t size) {
  if (scanner->discard) return true;
  scanner->arguments += 8;
  return call_write(scanner->call, load(scanner->call, scanner->arguments - 8, 8), bytes, size);
}

static bool scan_value(Scanner *scanner, NumberKind kind, int base) {
  skip_spaces(scanner);
  Number number = scan_number(scanner->call, scanner->file, scanner->width, kind, base);
  scanner->consumed += number.length;
  return number.length > 0 && assign(scanner, &number.bits, scanner->size);
}

static bool scan_characters(Scanner *scanner, const bool accepted[256], bool terminated) {
  Text *text = &libc_of(scanner->call)->formatted;
  text->length = 0;
  for (int byte; text->length < scanner->width && (byte = peek(scanner)) != END_OF_FILE && accepted[byte];) {
    text_char(text, (char)byte);
    skip(scanner, 1);
  }
  return text->length > 0 && assign(scanner, text->chars, text->length + terminated);
}

// What stands between the brackets of %[...].
static bool scan_set(Scanner *scanner) {
  bool negated = *scanner->format == '^', accepted[256];
  const uint8_t *first = (const uint8_t *)scanner->format + negated, *next = first;
  memset(accepted, negated, sizeof accepted);
  for (; *next && (*next != ']' || next == first); next++) {
    bool is_range = *next == '-' && next > first && next[1] && next[1] != ']' && next[-1] <= next[1];
    if (is_range)
      memset(accepted + next[-1], !negated, (size_t)(next[1] - next[-1]) + 1);
    else
      accepted[*next] = !negated;
  }
  scanner->format = (const char *)next + (*next != '\0');
  return *next && scan_characters(scanner, accepted, true);
}

static bool scan_text(Scanner *scanner, bool is_word) {
  bool accepted[256];
  for (int c = 0; c < 256; c++) accepted[c] = !is_word || !isspace(c);
  if (is_word)
    skip_spaces(scanner);
  else if (scanner->width == SIZE_MAX)
    scanner->width = 1;
  return scan_characters(scanner, accepted, is_word);
}

// Reads what stands between the % and the letter, and returns the letter.
static char parse_conversion(Scanner *scanner) {
  scanner->discard = *scanner->format == '*';
  char *digits = (char *)scanner->format + scanner->discard;
  scanner->width = isdigit((unsigned char)*digits) ? strtoul(digits, &digits, 10) : SIZE_MAX;
  const char *next = parse_integer_size(digits, &scanner->size);
  scanner->format = next + (*next != '\0');
  return *next;
}

static bool scan_conversion(Scanner *scanner, char letter) {
  switch (tolower((unsigned char)letter)) {
  case 'd': return scan_value(scanner, NUMBER_SIGNED, 10);
  case 'i': return scan_value(scanner, NUMBER_SIGNED, 0);
  case 'u': return scan_value(scanner, NUMBER_UNSIGNED, 10);
  case 'o': return scan_value(scanner, NUMBER_UNSIGNED, 8);
  case 'p': scanner->size = 8; return scan_value(scanner, NUMBER_UNSIGNED, 16);
  case 'x': return scan_value(scanner, NUMBER_UNSIGNED, 16);
  case 'a':
  case 'e':
  case 'f':
  case 'g': return scan_value(scanner, scanner->size == 8 ? NUMBER_DOUBLE : NUMBER_FLOAT, 0);
  case 's': return scan_text(scanner, true);
  case 'c': return scan_text(scanner, false);
  case '[': return scan_set(scanner);
  case 'n': return assign(scanner, &(uint64_t){scanner->consumed}, scanner->size);
  case '%': skip_spaces(scanner); return match(scanner, '%');
  default: return false;
  }
}

static uint64_t scan(Call *call, File *file, uint32_t format_index) {
  Scanner scanner = {call, file, string_arg(call, format_index), .arguments = call->args[format_index + 1]};
  if (!file || !scanner.format) return int_result(END_OF_FILE);
  int32_t assigned = 0;
  bool matched = true;
  while (matched && *scanner.format) {
    char next = *scanner.format++;
    if (isspace((unsigned char)next)) {
      skip_spaces(&scanner);
    } else if (next != '%') {
      matched = match(&scanner, next);
    } else {
      char letter = parse_conversion(&scanner);
      matched = scan_conversion(&scanner, letter);
      assigned += matched && !scanner.discard && letter != 'n' && letter != '%';
    }
  }
  if (matched || !scanner.ran_out || assigned > 0) return int_result(assigned);
  return file_starved(call, file), int_result(END_OF_FILE);
}

uint64_t host_scanf(Call *call) { return scan(call, standard_file(runtime_of(call), STANDARD_INPUT), 0); }
uint64_t host_fscanf(Call *call) { return scan(call, file_arg(call, 0), 1); }

uint64_t host_sscanf(Call *call) {
  const char *text = string_arg(call, 0);
  if (!text) return int_result(END_OF_FILE);
  Content content = {.bytes = {.chars = (char *)text, .length = strlen(text)}};
  return scan(call, &(File){.mode = FILE_READ, .content = &content}, 1);
}
