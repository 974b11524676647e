// Included before every file. For CUDA source that is the runtime, and with it much of the C library, as under nvcc.
#pragma once
#include <stdlib.h>
#include <warpglass/host_atomics.h>
#include <warpglass/int128.h>
#include <warpglass/language.h>
#ifdef __CUDACC__
#include <assert.h>
#include <ctype.h>
#include <cuda_runtime.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <limits>
#include <utility>
#endif
