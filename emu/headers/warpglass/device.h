// All that nvcc gives device code unasked. Each function is written in CUDA, and reaches the hardware through `asm`.
#pragma once
#include <cmath>
#include <warpglass/atomics.h>
#include <warpglass/packed.h>
#include <warpglass/threads.h>
