// Four lanes at a time.
#pragma once
#include "machine/launch.h"

typedef uint32_t Quad __attribute__((vector_size(16), aligned(1)));
enum { QUAD_LANES = 4, QUADS = WARP_SIZE / QUAD_LANES };

#define UNROLLED _Pragma("GCC unroll 32")

// EACH_LANE for the hottest loops: a whole warp goes without one.
#define EACH_LANE_QUICKLY(lane, mask, ...) \
  do { \
    if ((mask) != ALL_LANES) \
      EACH_LANE (lane, mask) __VA_ARGS__; \
    else \
      UNROLLED for (uint32_t lane = 0; lane < WARP_SIZE; lane++) __VA_ARGS__; \
  } while (0)

// Row N has all ones in the lanes of N's set bits.
extern const Quad quad_masks[16];

// All ones in those of the quad's lanes that are in the mask.
static inline Quad quad_mask(LaneMask lanes, uint32_t quad) { return quad_masks[lanes >> quad * 4 & 15]; }

static inline uint32_t quad_or(Quad quad) { return quad[0] | quad[1] | quad[2] | quad[3]; }

static inline Quad quad_max(Quad a, Quad b) {
  for (uint32_t i = 0; i < QUAD_LANES; i++) a[i] = MAX(a[i], b[i]);
  return a;
}
