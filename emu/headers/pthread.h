// Host threads, one at a time: each runs to its end when it is created. That is a legal order for threads that do not
// wait for one another, and one that has to wait is refused.
#pragma once
#include <stdlib.h>
#include <time.h>

typedef unsigned long pthread_t; // holds what the thread returned
typedef int pthread_attr_t;
typedef int pthread_mutex_t;
typedef int pthread_cond_t;

#define PTHREAD_MUTEX_INITIALIZER 0
#define PTHREAD_COND_INITIALIZER 0
#define PTHREAD_CREATE_JOINABLE 0

inline int pthread_create(pthread_t *thread, const pthread_attr_t *, void *(*start)(void *), void *argument) {
  return *thread = (pthread_t)start(argument), 0;
}
inline int pthread_join(pthread_t thread, void **result) {
  if (result) *result = (void *)thread;
  return 0;
}
inline int pthread_cancel(pthread_t) { return 0; }
inline int pthread_detach(pthread_t) { return 0; }
inline int pthread_attr_init(pthread_attr_t *) { return 0; }
inline int pthread_attr_setdetachstate(pthread_attr_t *, int) { return 0; }
inline int pthread_attr_destroy(pthread_attr_t *) { return 0; }

inline void __wg_wait_for_thread() { __wg_unsupported("a host thread that waits for another"); }
inline int pthread_mutex_init(pthread_mutex_t *mutex, const void *) { return *mutex = 0; }
inline int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (*mutex) __wg_wait_for_thread();
  return *mutex = 1, 0;
}
inline int pthread_mutex_unlock(pthread_mutex_t *mutex) { return *mutex = 0; }
inline int pthread_mutex_destroy(pthread_mutex_t *) { return 0; }

inline int pthread_cond_init(pthread_cond_t *, const void *) { return 0; }
inline int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *) { return __wg_wait_for_thread(), 0; }
inline int pthread_cond_signal(pthread_cond_t *) { return 0; }
inline int pthread_cond_broadcast(pthread_cond_t *) { return 0; }
inline int pthread_cond_destroy(pthread_cond_t *) { return 0; }
