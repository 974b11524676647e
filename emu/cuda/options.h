// What the command line says about one source file.
#pragma once
#include "base/vec.h"
#include <stdbool.h>

typedef enum Language { LANGUAGE_BY_NAME, LANGUAGE_CUDA, LANGUAGE_CPP, LANGUAGE_C } Language;

typedef struct CudaOptions {
  Language language;              // as after -x
  VEC(const char *) defines;      // as after -D: NAME, NAME=VALUE or NAME(a)=VALUE
  VEC(const char *) undefines;    // as after -U
  VEC(const char *) include_dirs; // as after -I
  uint32_t architecture;          // 80 for sm_80
  uint32_t standard;              // 17 for -std=c++17, which 0 also means
  bool fast_math;                 // --use_fast_math, which defines __USE_FAST_MATH__
} CudaOptions;
