#pragma once
#include <time.h>

struct tms {
  clock_t tms_utime, tms_stime, tms_cutime, tms_cstime;
};

// In ticks of 10 ms.
inline clock_t times(tms *result) {
  *result = {clock() / 10000, 0, 0, 0};
  return __wg_clock_ns(CLOCK_MONOTONIC) / 10000000;
}
