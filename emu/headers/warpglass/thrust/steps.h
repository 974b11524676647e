// Each of Thrust's algorithms is written once, in steps that are a kernel on the device and a loop on the host.
// All device work goes to the default stream, and is waited for.
#pragma once
#include <array>
#include <cfloat>
#include <chrono>
#include <iostream>
#include <memory>
#include <vector>
#include <warpglass/thrust/functors.h>

namespace thrust {

template <bool Device> struct __policy {
  __policy on(cudaStream_t stream) const {
    return __wg_refuse_capture(stream, "Thrust in a graph"), cudaStreamSynchronize(stream), *this;
  }
};
constexpr __policy<true> device{};
inline __policy<false> host;
constexpr __policy<false> seq{};
namespace cuda {
inline __policy<true> par, par_nosync;
}

template <class Step> __global__ void thrust_kernel(ptrdiff_t count, Step step) {
  ptrdiff_t i = blockIdx.x * (ptrdiff_t)blockDim.x + threadIdx.x;
  if (i < count) step(i);
}

namespace __steps {

#define __WG_STEP [=] __host__ __device__(ptrdiff_t i) mutable

template <bool Device, class Step> void each(ptrdiff_t count, Step step) {
  if constexpr (Device) {
    if (count > 0) thrust_kernel<<<(count + 255) / 256, 256>>>(count, step);
    cudaStreamSynchronize(0);
  } else {
    for (ptrdiff_t i = 0; i < count; i++) step(i);
  }
}

// Work space, on the side that the algorithm runs on.
template <bool Device, class T> struct Spare {
  T *items;
  explicit Spare(ptrdiff_t count) {
    Device ? (void)cudaMalloc(&items, count * sizeof(T)) : (void)(items = (T *)malloc(count * sizeof(T)));
  }
  ~Spare() { Device ? (void)cudaFree(items) : free(items); }
  T read(ptrdiff_t index) const { return Device ? (T)device_reference<T>{items + index} : items[index]; }
};

} // namespace __steps
} // namespace thrust
