#pragma once
#include <string.h>

inline char *__wg_last_slash(char *path) {
  for (size_t length = strlen(path); length > 1 && path[--length] == '/';) path[length] = 0;
  return strrchr(path, '/');
}
inline char *basename(char *path) {
  char *slash = __wg_last_slash(path);
  return !*path ? (char *)"." : slash && slash[1] ? slash + 1 : path;
}
inline char *dirname(char *path) {
  char *slash = __wg_last_slash(path);
  return slash ? (slash[slash == path] = 0, __wg_last_slash(path), path) : (char *)".";
}
