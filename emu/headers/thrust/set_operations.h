#pragma once
#include <warpglass/thrust/vectors.h>
