// Clocks and dates. Emscripten's date functions need JavaScript, so the calendar is worked out here.
#include "runtime/libc/libc.h"

enum {
  START_OF_RUN = 1735732800, // noon on 1 January 2025, UTC
  NS_PER_SECOND = 1000000000,
  SECONDS_PER_DAY = 86400,
  DAYS_PER_400_YEARS = 146097,
  DAYS_FROM_MARCH_0_TO_1970 = 719468,
  READING_NS = 25,
};

enum { REAL_TIME, MONOTONIC_TIME, PROCESS_TIME, THREAD_TIME }; // as in time.h

// Processor time leaves out sleep. It counts a wait for the GPU, since CUDA spins.
static uint64_t read_clock(Call *call, int32_t clock) {
  spend_ns(call, READING_NS);
  uint64_t idle_ns = clock == PROCESS_TIME || clock == THREAD_TIME ? libc_of(call)->slept_ns : 0;
  return machine_read_clock(call->machine, now_ns(runtime_of(call)) - idle_ns);
}

uint64_t wg_clock_ns(Call *call) {
  int32_t clock = int_arg(call, 0);
  return read_clock(call, clock) + (clock == REAL_TIME ? (uint64_t)START_OF_RUN * NS_PER_SECOND : 0);
}

uint64_t wg_sleep_ns(Call *call) {
  uint64_t duration = (uint64_t)MAX((int64_t)call->args[0], 0);
  libc_of(call)->slept_ns += duration;
  return spend_ns(call, duration), 0;
}

uint64_t host_clock(Call *call) { return read_clock(call, PROCESS_TIME) / 1000; }

// In a trial a slow program must get the same seed from it as a fast one, so only a loop that waits sees it move.
uint64_t host_time(Call *call) {
  enum { CALLS_PER_SECOND = 1 << 16 };
  Trial *trial = runtime_of(call)->options.trial;
  uint64_t now =
      START_OF_RUN + (trial ? trial->time_calls++ / CALLS_PER_SECOND : read_clock(call, REAL_TIME) / NS_PER_SECOND);
  if (call->args[0]) store(call, call->args[0], now, 8);
  return now;
}

// ---- The calendar. Years that start in March put the leap day last.

typedef struct Date {
  int32_t second, minute, hour, day, month, year, weekday, day_of_year, is_summer; // as struct tm
} Date;

static int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0); }

// Days from 1970 to the start of a month, which counts from January 1900.
static int64_t days_before(int64_t month) {
  int64_t year = 1900 + floor_divide(month - 2, 12), from_march = month - 2 - (year - 1900) * 12;
  return year * 365 + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400) +
         (153 * from_march + 2) / 5 - DAYS_FROM_MARCH_0_TO_1970;
}

static Date date_of(int64_t time) {
  int64_t days = floor_divide(time, SECONDS_PER_DAY), month = 70 * 12 + days * (400 * 12) / DAYS_PER_400_YEARS + 2;
  while (days_before(month) > days) month--;
  int32_t seconds = (int32_t)((time % SECONDS_PER_DAY + SECONDS_PER_DAY) % SECONDS_PER_DAY);
  int64_t year = floor_divide(month, 12);
  return (Date){.second = seconds % 60,
                .minute = seconds / 60 % 60,
                .hour = seconds / 3600,
                .day = (int32_t)(days - days_before(month)) + 1,
                .month = (int32_t)(month - year * 12),
                .year = (int32_t)year,
                .weekday = (int32_t)((days % 7 + 11) % 7),
                .day_of_year = (int32_t)(days - days_before(year * 12))};
}

uint64_t host_gmtime(Call *call) {
  Libc *libc = libc_of(call);
  Date date = date_of((int64_t)load(call, call->args[0], 8));
  if (libc->date_at)
    call_write(call, libc->date_at, &date, sizeof date);
  else
    libc->date_at = give_bytes(runtime_of(call), &date, sizeof date);
  return libc->date_at;
}

static int64_t time_of(const Date *date) {
  int64_t days = days_before((int64_t)date->year * 12 + date->month) + date->day - 1;
  return ((days * 24 + date->hour) * 60 + date->minute) * 60 + date->second;
}

uint64_t host_mktime(Call *call) {
  Date date;
  if (!call_read(call, call->args[0], &date, sizeof date)) return UINT64_MAX;
  int64_t time = time_of(&date);
  date = date_of(time);
  call_write(call, call->args[0], &date, sizeof date);
  return (uint64_t)time;
}

static void format_date(Text *text, const char *format, const Date *date);

static void format_field(Text *text, char letter, const Date *date) {
  static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
  static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                       "July",    "August",   "September", "October", "November", "December"};
  const char *day = days[(uint32_t)date->weekday % 7], *month = months[(uint32_t)date->month % 12];
  switch (letter) {
  case 'a': text_append(text, day, 3); break;
  case 'A': text_string(text, day); break;
  case 'h':
  case 'b': text_append(text, month, 3); break;
  case 'B': text_string(text, month); break;
  case 'c': format_date(text, "%a %b %e %T %Y", date); break;
  case 'd': text_format(text, "%02d", date->day); break;
  case 'D':
  case 'x': format_date(text, "%m/%d/%y", date); break;
  case 'e': text_format(text, "%2d", date->day); break;
  case 'F': format_date(text, "%Y-%m-%d", date); break;
  case 'H': text_format(text, "%02d", date->hour); break;
  case 'I': text_format(text, "%02lld", (date->hour + 11LL) % 12 + 1); break;
  case 'j': text_format(text, "%03lld", date->day_of_year + 1LL); break;
  case 'm': text_format(text, "%02lld", date->month + 1LL); break;
  case 'M': text_format(text, "%02d", date->minute); break;
  case 'n': text_char(text, '\n'); break;
  case 'r': format_date(text, "%I:%M:%S %p", date); break;
  case 't': text_char(text, '\t'); break;
  case 'u': text_format(text, "%d", date->weekday ?: 7); break;
  case 'w': text_format(text, "%d", date->weekday); break;
  case 'p': text_string(text, date->hour < 12 ? "AM" : "PM"); break;
  case 'R': format_date(text, "%H:%M", date); break;
  case 's': text_format(text, "%lld", (long long)time_of(date)); break;
  case 'S': text_format(text, "%02d", date->second); break;
  case 'T':
  case 'X': format_date(text, "%H:%M:%S", date); break;
  case 'y': text_format(text, "%02d", date->year % 100); break;
  case 'Y': text_format(text, "%lld", date->year + 1900LL); break;
  case 'z': text_string(text, "+0000"); break;
  case 'Z': text_string(text, "UTC"); break;
  case '%': text_char(text, '%'); break;
  default: text_format(text, "%%%c", letter);
  }
}

static void format_date(Text *text, const char *format, const Date *date) {
  for (; *format; format++) {
    if (*format == '%' && format[1])
      format_field(text, *++format, date);
    else
      text_char(text, *format);
  }
}

// Null after a fault.
static const Text *date_text(Call *call, const char *format, Pointer date_at) {
  Date date;
  if (!format || !call_read(call, date_at, &date, sizeof date)) return NULL;
  Text *text = &libc_of(call)->formatted;
  text->length = 0;
  text_string(text, "");
  format_date(text, format, &date);
  return text;
}

uint64_t host_asctime(Call *call) {
  const Text *text = date_text(call, "%c\n", call->args[0]);
  return text ? give_string(runtime_of(call), text->chars) : 0;
}

uint64_t host_strftime(Call *call) {
  const Text *text = date_text(call, string_arg(call, 2), call->args[3]);
  bool fits = text && text->length < call->args[1];
  return fits && call_write(call, call->args[0], text->chars, text->length + 1) ? text->length : 0;
}
