// string.h. After a fault a function does nothing more, and returns 0.
#include "runtime/libc/libc.h"
#include <ctype.h>

enum { BYTES_PER_NS = 10 };

const uint8_t *bytes_at(Call *call, Pointer pointer, uint64_t size) {
  const Allocation *allocation = call_range(call, pointer, size, ACCESS_LOAD);
  return allocation ? allocation->bytes + offset_in(allocation, pointer) : NULL;
}

static Pointer copy(Call *call, Pointer to, Pointer from, uint64_t size) {
  const Allocation *source = size ? call_range(call, from, size, ACCESS_LOAD) : NULL;
  Allocation *target = source ? call_range(call, to, size, ACCESS_STORE) : NULL;
  if (target) memory_copy(call->machine, target, to, source, from, (uint32_t)size), spend_ns(call, size / BYTES_PER_NS);
  return to;
}

static Pointer fill(Call *call, Pointer to, int byte, uint64_t size) {
  Allocation *target = size ? call_range(call, to, size, ACCESS_STORE) : NULL;
  if (target) memset(memory_write(target, to, (uint32_t)size), byte, (size_t)size), spend_ns(call, size / BYTES_PER_NS);
  return to;
}

uint64_t host_memcpy(Call *call) { return copy(call, call->args[0], call->args[1], call->args[2]); }
uint64_t host_memmove(Call *call) { return host_memcpy(call); }
uint64_t host_memset(Call *call) { return fill(call, call->args[0], int_arg(call, 1), call->args[2]); }

uint64_t host_memcmp(Call *call) {
  uint64_t size = call->args[2];
  const uint8_t *a = size ? bytes_at(call, call->args[0], size) : NULL;
  const uint8_t *b = a ? bytes_at(call, call->args[1], size) : NULL;
  if (!b) return 0;
  size_t same = 0;
  while (same < size - 1 && a[same] == b[same]) same++;
  call_use(call, call->args[0], same + 1);
  call_use(call, call->args[1], same + 1);
  spend_ns(call, same / BYTES_PER_NS);
  return int_result(a[same] - b[same]);
}

uint64_t host_memchr(Call *call) {
  const uint8_t *bytes = call->args[2] ? bytes_at(call, call->args[0], call->args[2]) : NULL;
  const uint8_t *found = bytes ? memchr(bytes, int_arg(call, 1), (size_t)call->args[2]) : NULL;
  return found ? call->args[0] + (uint64_t)(found - bytes) : 0;
}

// ---- Lengths and copies

static uint64_t length_of(Call *call, Pointer pointer, uint64_t most) {
  const char *text = most ? call_string(call, pointer, most) : NULL;
  return text ? strnlen(text, (size_t)MIN(most, INT32_MAX)) : 0;
}

// Returns the length copied, before the NUL.
static uint64_t copy_string(Call *call, Pointer to, Pointer from, uint64_t most) {
  uint64_t length = length_of(call, from, most);
  copy(call, to, from, MIN(length + 1, most));
  return length;
}

uint64_t host_strlen(Call *call) { return length_of(call, call->args[0], UINT64_MAX); }
uint64_t host_strnlen(Call *call) { return length_of(call, call->args[0], call->args[1]); }
uint64_t host_strcpy(Call *call) { return copy_string(call, call->args[0], call->args[1], UINT64_MAX), call->args[0]; }

uint64_t host_strncpy(Call *call) {
  uint64_t length = copy_string(call, call->args[0], call->args[1], call->args[2]);
  fill(call, call->args[0] + length, 0, call->args[2] - length);
  return call->args[0];
}

uint64_t host_strcat(Call *call) {
  copy_string(call, call->args[0] + host_strlen(call), call->args[1], UINT64_MAX);
  return call->args[0];
}

uint64_t host_strncat(Call *call) {
  Pointer end = call->args[0] + host_strlen(call);
  store(call, end + copy_string(call, end, call->args[1], call->args[2]), 0, 1);
  return call->args[0];
}

uint64_t host_strdup(Call *call) {
  uint64_t size = host_strlen(call) + 1;
  Pointer duplicate = heap_allocate(call, size);
  return duplicate ? copy(call, duplicate, call->args[0], size) : 0;
}

// ---- Comparing and searching

static uint64_t compare(Call *call, uint64_t most, bool any_case) {
  const uint8_t *a = most ? (const uint8_t *)call_string(call, call->args[0], most) : NULL;
  const uint8_t *b = a ? (const uint8_t *)call_string(call, call->args[1], most) : NULL;
  for (size_t i = 0; b && i < most; i++) {
    int difference = any_case ? tolower(a[i]) - tolower(b[i]) : a[i] - b[i];
    if (difference || !a[i]) return int_result(difference);
  }
  return 0;
}

uint64_t host_strcmp(Call *call) { return compare(call, UINT64_MAX, false); }
uint64_t host_strncmp(Call *call) { return compare(call, call->args[2], false); }
uint64_t host_strcasecmp(Call *call) { return compare(call, UINT64_MAX, true); }
uint64_t host_strncasecmp(Call *call) { return compare(call, call->args[2], true); }

// Passes over the characters that are in the set, or those that are not. It reads no further, so that splitting a
// long text takes linear time.
static Pointer pass(Call *call, Pointer text, const char *set, bool in_set) {
  for (int c; set && (c = (int)load(call, text, 1)) && (strchr(set, c) != NULL) == in_set;) text++;
  return text;
}

uint64_t host_strchr(Call *call) {
  char wanted[] = {(char)call->args[1], '\0'};
  Pointer found = pass(call, call->args[0], wanted, false);
  return (char)load(call, found, 1) == wanted[0] ? found : 0;
}

uint64_t host_strrchr(Call *call) {
  const char *text = string_arg(call, 0), *found = text ? strrchr(text, int_arg(call, 1)) : NULL;
  return found ? call->args[0] + (uint64_t)(found - text) : 0;
}

uint64_t host_strstr(Call *call) {
  const char *text = string_arg(call, 0), *part = string_arg(call, 1),
             *found = text && part ? strstr(text, part) : NULL;
  return found ? call->args[0] + (uint64_t)(found - text) : 0;
}

uint64_t host_strspn(Call *call) { return pass(call, call->args[0], string_arg(call, 1), true) - call->args[0]; }
uint64_t host_strcspn(Call *call) { return pass(call, call->args[0], string_arg(call, 1), false) - call->args[0]; }

uint64_t host_strpbrk(Call *call) {
  Pointer found = call->args[0] + host_strcspn(call);
  return load(call, found, 1) ? found : 0;
}

static Pointer next_token(Call *call, Pointer *rest) {
  const char *separators = string_arg(call, 1);
  Pointer token = pass(call, call->args[0] ? call->args[0] : *rest, separators, true);
  *rest = pass(call, token, separators, false);
  if (*rest == token) return 0;
  if (load(call, *rest, 1)) store(call, (*rest)++, 0, 1);
  return token;
}

uint64_t host_strtok(Call *call) { return next_token(call, &libc_of(call)->strtok_rest); }

uint64_t host_strtok_r(Call *call) {
  Pointer rest = load(call, call->args[2], 8), token = next_token(call, &rest);
  store(call, call->args[2], rest, 8);
  return token;
}
