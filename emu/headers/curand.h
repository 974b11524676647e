// cuRAND's host interface. Every kind of generator is XORWOW here, dealt out from 4096 subsequences in turn.
#pragma once
#include <warpglass/curand_generators.h>

#define CURAND_H_ // programs' own helpers test this

enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
};
typedef curandStatus curandStatus_t;

enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161
};
typedef curandRngType curandRngType_t;

struct curandGenerator_st {
  static constexpr unsigned subsequences = 4096;
  bool on_host, started;
  cudaStream_t stream;
  unsigned long long seed, drawn;
  curandState states[subsequences];

  curandState *next() {
    for (unsigned i = 0; !started && i < subsequences; i++)
      curand_init(seed, i, drawn / subsequences + (i < drawn % subsequences), &states[i]);
    started = true;
    return &states[drawn++ % subsequences];
  }

  // The numbers are made on the host, `group` from each call of `draw`, and then copied.
  template <class T, class Draw> curandStatus_t fill(T *to, size_t count, size_t group, Draw draw) {
    if (count % group) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!on_host) __wg_refuse_capture(stream, "cuRAND's host interface in a graph");
    T *numbers = (T *)malloc(count * sizeof(T));
    for (size_t i = 0; i < count; i += group) draw(numbers + i, next());
    if (on_host)
      memcpy(to, numbers, count * sizeof(T));
    else
      cudaMemcpyAsync(to, numbers, count * sizeof(T), cudaMemcpyHostToDevice, stream);
    return free(numbers), CURAND_STATUS_SUCCESS;
  }
};
typedef curandGenerator_st *curandGenerator_t;

inline curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t) {
  return *generator = new curandGenerator_st(), CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t kind) {
  return curandCreateGenerator(generator, kind), (*generator)->on_host = true, CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return delete generator, CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return generator->stream = stream, CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return generator->drawn = offset, generator->started = false, CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  return generator->seed = seed, curandSetGeneratorOffset(generator, generator->started ? 0 : generator->drawn);
}

#define __WG_GENERATE(name, T, draw) \
  inline curandStatus_t name(curandGenerator_t generator, T *to, size_t count) { \
    return generator->fill(to, count, 1, [](T *number, curandState *state) { *number = draw(state); }); \
  }
#define __WG_GENERATE_NORMAL(name, T, draw, finish) \
  inline curandStatus_t name(curandGenerator_t generator, T *to, size_t count, T mean, T deviation) { \
    return generator->fill(to, count, 2, [=](T *numbers, curandState *state) { \
      T##2 both = draw(state); \
      numbers[0] = finish(mean + deviation * both.x), numbers[1] = finish(mean + deviation * both.y); \
    }); \
  }
__WG_GENERATE(curandGenerate, unsigned, curand)
__WG_GENERATE(curandGenerateUniform, float, curand_uniform)
__WG_GENERATE(curandGenerateUniformDouble, double, curand_uniform_double)
__WG_GENERATE_NORMAL(curandGenerateNormal, float, curand_normal2, )
__WG_GENERATE_NORMAL(curandGenerateNormalDouble, double, curand_normal2_double, )
__WG_GENERATE_NORMAL(curandGenerateLogNormal, float, curand_normal2, exp)
__WG_GENERATE_NORMAL(curandGenerateLogNormalDouble, double, curand_normal2_double, exp)
