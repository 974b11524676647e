// The clocks read a virtual time, and the time zone is UTC.
#pragma once
#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define CLOCK_BOOTTIME 7
#define TIME_UTC 1

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

extern "C" {
long __wg_clock_ns(clockid_t clock);
void __wg_sleep_ns(long duration);
clock_t clock();
time_t time(time_t *result);
time_t mktime(tm *date);
tm *gmtime(const time_t *time);
char *asctime(const tm *date);
size_t strftime(char *to, size_t size, const char *format, const tm *date);

__device__ inline clock_t clock() {
  long cycles;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
  return cycles;
}
}

inline int clock_gettime(clockid_t clock, timespec *result) {
  long now = __wg_clock_ns(clock);
  result->tv_sec = now / 1000000000, result->tv_nsec = now % 1000000000;
  return 0;
}
inline int clock_getres(clockid_t, timespec *result) { return result->tv_sec = 0, result->tv_nsec = 1, 0; }
inline int timespec_get(timespec *result, int base) { return clock_gettime(CLOCK_REALTIME, result), base; }
inline int nanosleep(const timespec *time, timespec *) {
  return __wg_sleep_ns(time->tv_sec * 1000000000 + time->tv_nsec), 0;
}
inline double difftime(time_t a, time_t b) { return (double)(a - b); }
inline tm *localtime(const time_t *time) { return gmtime(time); }
inline tm *gmtime_r(const time_t *time, tm *date) { return *date = *gmtime(time), date; }
inline tm *localtime_r(const time_t *time, tm *date) { return gmtime_r(time, date); }
inline char *ctime(const time_t *time) { return asctime(gmtime(time)); }
