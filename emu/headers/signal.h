// Nothing outside the program sends it a signal, so a handler runs only when the program raises one.
#pragma once
#include <stdlib.h>

#define SIGINT 2
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGFPE 8
#define SIGSEGV 11
#define SIGTERM 15

typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);
#define SIG_DFL ((sighandler_t)0)
#define SIG_IGN ((sighandler_t)1)
#define SIG_ERR ((sighandler_t)-1)

inline sighandler_t __wg_signal_handlers[32];

inline sighandler_t signal(int number, sighandler_t handler) {
  sighandler_t old = __wg_signal_handlers[number];
  return __wg_signal_handlers[number] = handler, old;
}
inline int raise(int number) {
  sighandler_t handler = __wg_signal_handlers[number];
  if (handler == SIG_DFL) _Exit(128 + number);
  if (handler != SIG_IGN) handler(number);
  return 0;
}
