// The printf family.
#include "runtime/libc/libc.h"
#include <ctype.h>
#include <math.h>

enum { DEVICE_ARGUMENTS = 32 }; // further conversions in a kernel are printed as they stand

typedef struct Formatter {
  Call *call;
  Arguments *arguments;
  Text *text;
  bool faulted;
  uint32_t size; // of the integer that is being converted, in bytes
} Formatter;

static uint64_t take(Formatter *formatter, uint32_t size) {
  Arguments *arguments = formatter->arguments;
  if (arguments->packed) arguments->next = ROUND_UP(arguments->next, size);
  uint64_t bits = 0;
  if (call_read(formatter->call, arguments->next, &bits, size))
    call_use(formatter->call, arguments->next, size);
  else
    formatter->faulted = true;
  arguments->next += arguments->packed ? size : 8;
  arguments->taken++;
  return bits;
}

static int parse_count(Formatter *formatter, const char **format) {
  int count = 0;
  if (**format == '*')
    (*format)++, count = (int32_t)take(formatter, 4);
  else
    for (; isdigit((unsigned char)**format); (*format)++) count = MIN(count, WIDEST_FIELD) * 10 + **format - '0';
  return MAX(MIN(count, WIDEST_FIELD), -WIDEST_FIELD);
}

static bool take_flag(Conversion *conversion, char flag) {
  switch (flag) {
  case '-': conversion->padding = PAD_AFTER; return true;
  case '0': conversion->padding = conversion->padding ?: PAD_AFTER_SIGN; return true;
  case '+': conversion->plus = '+'; return true;
  case ' ': conversion->plus = (char)(conversion->plus ?: ' '); return true;
  case '#': conversion->alternate = true; return true;
  default: return flag == '\'';
  }
}

// From just after the % to just after the letter.
static Conversion parse_conversion(Formatter *formatter, const char **format) {
  Conversion conversion = {.precision = NO_PRECISION, .fill = ' '};
  while (take_flag(&conversion, **format)) (*format)++;
  int width = parse_count(formatter, format);
  if (width < 0) conversion.padding = PAD_AFTER;
  conversion.width = (uint32_t)MAX(width, -width);
  if (**format == '.') (*format)++, conversion.precision = parse_count(formatter, format);
  *format = parse_integer_size(*format, &formatter->size);
  conversion.letter = **format;
  if (**format) (*format)++;
  return conversion;
}

const char *parse_integer_size(const char *format, uint32_t *size) {
  for (*size = 4; *format && strchr("hlLqjzZt", *format); format++) *size = *format == 'h' ? MAX(*size / 2, 1) : 8;
  return format;
}

// The flag 0 fills with zeros only where they can lead digits.
static void choose_fill(Conversion *conversion, bool takes_zeros) {
  if (conversion->padding != PAD_AFTER_SIGN) return;
  if (takes_zeros)
    conversion->fill = '0';
  else
    conversion->padding = PAD_BEFORE;
}

static void convert_integer(Formatter *formatter, Conversion *conversion) {
  uint32_t spare = 64 - 8 * formatter->size;
  uint64_t bits = take(formatter, MAX(formatter->size, 4)) << spare;
  bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
  choose_fill(conversion, conversion->precision < 0);
  write_integer(formatter->text, conversion, is_signed ? (uint64_t)((int64_t)bits >> spare) : bits >> spare);
}

static void convert_real(Formatter *formatter, Conversion *conversion) {
  double value = double_of(take(formatter, 8));
  conversion->alternate |= trial_prints_points(formatter->call->machine);
  choose_fill(conversion, isfinite(value));
  write_real(formatter->text, conversion, value);
}

static void convert_string(Formatter *formatter, const Conversion *conversion) {
  Pointer pointer = take(formatter, 8);
  size_t most = conversion->precision < 0 ? SIZE_MAX : (size_t)conversion->precision;
  const char *string = pointer ? call_string(formatter->call, pointer, most) : most >= strlen("(null)") ? "(null)" : "";
  if (string)
    write_field(formatter->text, conversion, string, strlen(string));
  else
    formatter->faulted = true;
}

static void convert_pointer(Formatter *formatter, Conversion *conversion) {
  Pointer pointer = take(formatter, 8);
  if (!pointer) return write_field(formatter->text, conversion, "(nil)", strlen("(nil)"));
  conversion->letter = 'x', conversion->alternate = true;
  choose_fill(conversion, conversion->precision < 0);
  write_integer(formatter->text, conversion, pointer);
}

// False for a letter that means nothing.
static bool write_conversion(Formatter *formatter, Conversion *conversion) {
  switch (conversion->letter) {
  case '\0': return false;
  case 'c': write_field(formatter->text, conversion, &(char){(char)take(formatter, 4)}, 1); return true;
  case 's': convert_string(formatter, conversion); return true;
  case 'p': convert_pointer(formatter, conversion); return true;
  case 'n': store(formatter->call, take(formatter, 8), formatter->text->length, formatter->size); return true;
  case '$':
    report_unsupported(runtime_of(formatter->call), formatter->call->at.span, "a numbered argument, as in %1$d,");
    return formatter->faulted = true;
  case '%': text_char(formatter->text, '%'); return true;
  default:
    if (strchr("diuxXo", conversion->letter)) return convert_integer(formatter, conversion), true;
    return strchr("fgeaFGEA", conversion->letter) && (convert_real(formatter, conversion), true);
  }
}

const Text *format_text(Call *call, const char *format, Arguments *arguments) {
  Formatter formatter = {call, arguments, &libc_of(call)->formatted, .faulted = !format};
  formatter.text->length = 0;
  while (!formatter.faulted) {
    bool exhausted = arguments->packed && arguments->taken >= DEVICE_ARGUMENTS;
    const char *percent = format + (exhausted ? strlen(format) : strcspn(format, "%"));
    text_append(formatter.text, format, (size_t)(percent - format));
    if (!*percent) return formatter.text;
    format = percent + 1;
    Conversion conversion = parse_conversion(&formatter, &format);
    if (!write_conversion(&formatter, &conversion) && conversion.letter)
      text_append(formatter.text, percent, (size_t)(format - percent));
  }
  return NULL;
}

// The format is args[index], and the variadic arguments follow it.
static const Text *format_args(Call *call, uint32_t index) {
  Arguments arguments = {.next = call->args[index + 1]};
  const Text *text = format_text(call, string_arg(call, index), &arguments);
  spend_ns(call, 50 + 100 * arguments.taken);
  return text;
}

static uint64_t print(Call *call, File *file, uint32_t format_index) {
  const Text *text = file ? format_args(call, format_index) : NULL;
  bool written = text && file_write(runtime_of(call), call->at.span, file, text->chars, text->length);
  return written ? text->length : int_result(-1);
}

static uint64_t print_to_string(Call *call, uint64_t capacity, uint32_t format_index) {
  const Text *text = format_args(call, format_index);
  if (!text) return int_result(-1);
  if (capacity == 0) return text->length;
  uint64_t kept = MIN(text->length, capacity - 1);
  text->chars[kept] = '\0';
  call_write(call, call->args[0], text->chars, kept + 1);
  return text->length;
}

uint64_t host_printf(Call *call) { return print(call, standard_file(runtime_of(call), STANDARD_OUTPUT), 0); }
uint64_t host_fprintf(Call *call) { return print(call, file_arg(call, 0), 1); }
uint64_t host_sprintf(Call *call) { return print_to_string(call, UINT64_MAX, 1); }
uint64_t host_snprintf(Call *call) { return print_to_string(call, call->args[1], 2); }

// A va_list is the very pointer that `...` passes.
uint64_t host_vprintf(Call *call) { return host_printf(call); }
uint64_t host_vfprintf(Call *call) { return host_fprintf(call); }
uint64_t host_vsprintf(Call *call) { return host_sprintf(call); }
uint64_t host_vsnprintf(Call *call) { return host_snprintf(call); }
