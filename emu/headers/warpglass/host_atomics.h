// gcc's atomics. Only one host thread runs at a time.
#pragma once

#define __WG_SYNC(name, result) \
  template <class T, class U> T __sync_##name(T *at, U value) { \
    T old = *at; \
    return result; \
  }
__WG_SYNC(fetch_and_add, (*at += value, old))
__WG_SYNC(fetch_and_sub, (*at -= value, old))
__WG_SYNC(fetch_and_and, (*at &= value, old))
__WG_SYNC(fetch_and_or, (*at |= value, old))
__WG_SYNC(fetch_and_xor, (*at ^= value, old))
__WG_SYNC(add_and_fetch, *at = old + value)
__WG_SYNC(lock_test_and_set, (*at = value, old))
template <class T, class U, class V> T __sync_val_compare_and_swap(T *at, U old, V value) {
  return *at == old ? __sync_lock_test_and_set(at, value) : *at;
}
inline void __sync_synchronize() {}
