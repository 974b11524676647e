// Variadic arguments lie in slots of eight bytes, so a va_list is a pointer to the next.
#pragma once

typedef char *va_list;

#define va_start(list, last) ((void)((list) = __builtin_varargs()))
#define va_arg(list, type) (*(type *)(((list) += (sizeof(type) + 7) / 8 * 8) - (sizeof(type) + 7) / 8 * 8))
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)
