// The everyday core of cuFFT, worked out on the host in doubles: a reference for results, though not for speed.
#pragma once
#include <cuComplex.h>

#define _CUFFT_H_ // programs' own helpers test this

enum cufftResult {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INCOMPLETE_PARAMETER_LIST,
  CUFFT_INVALID_DEVICE,
  CUFFT_PARSE_ERROR,
  CUFFT_NO_WORKSPACE,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_LICENSE_ERROR,
  CUFFT_NOT_SUPPORTED
};
enum cufftType {
  CUFFT_C2C = 0x29,
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c
};
typedef cufftResult cufftResult_t;
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

// Cooley and Tukey's method, by the size's least factor. `roots` holds the powers of a root of unity, `turn` apart.
inline void __wg_fft(double2 *to, const double2 *from, long step, long size, const double2 *roots, long turn,
                     double2 *spare) {
  if (size == 1) return void(*to = *from);
  long parts = 2;
  while (size % parts) parts = parts * parts > size ? size : parts + 1;
  long length = size / parts;
  for (long p = 0; p < parts; p++)
    __wg_fft(to + p * length, from + p * step, step * parts, length, roots, turn * parts, spare);
  for (long i = 0; i < length; i++) {
    for (long p = 0; p < parts; p++) spare[p] = to[p * length + i];
    for (long k = i; k < size; k += length) {
      double2 sum = spare[0];
      for (long p = 1, power = k; p < parts; p++, power = (power + k) % size)
        sum = cuCfma(spare[p], roots[power * turn], sum);
      to[k] = sum;
    }
  }
}

// Where a batch's elements lie. Without `is_given`, they are packed.
struct __wg_fft_layout {
  bool is_given;
  long rows, columns, step, next;
  long at(long batch, long plane, long row, long column) const {
    return batch * next + ((plane * rows + row) * columns + column) * step;
  }
};

struct __wg_fft_plan {
  cufftType type; // 0 if there is none
  long sides[3], batch;
  __wg_fft_layout in, out;
  cudaStream_t stream;

  void transform(double2 *items, int sign) const {
    long count = sides[0] * sides[1] * sides[2];
    for (long axis = 2, step = 1; axis >= 0; step *= sides[axis--]) {
      long size = sides[axis];
      double2 *roots = new double2[3 * size], *line = roots + size;
      for (long i = 0; i < size; i++) roots[i] = {cospi(2.0 * i / size), sign * sinpi(2.0 * i / size)};
      for (long each = 0; size > 1 && each < count / size; each++) {
        double2 *first = items + each / step * step * size + each % step;
        __wg_fft(line, first, step, size, roots, 1, line + size);
        for (long i = 0; i < size; i++) first[i * step] = line[i];
      }
      delete[] roots;
    }
  }

  // The complex side of a real transform keeps half of each row, and in place the real side is padded to match.
  template <class T> T *fetch(const T *from, __wg_fft_layout &layout, long columns, long padded) const {
    if (!layout.is_given) layout = {false, sides[1], padded, 1, sides[0] * sides[1] * padded};
    size_t size = extent(layout, columns) * sizeof(T);
    T *copy = (T *)malloc(size);
    if (cudaMemcpyAsync(copy, from, size, cudaMemcpyDeviceToHost, stream) == cudaSuccess) return copy;
    return free(copy), nullptr;
  }
  long extent(const __wg_fft_layout &layout, long columns) const {
    return layout.at(batch - 1, sides[0] - 1, sides[1] - 1, columns - 1) + 1;
  }

  template <class In, class Out> cufftResult run(const In *from, Out *to, int sign) const {
    constexpr bool from_real = sizeof(In) < sizeof(Out), to_real = sizeof(Out) < sizeof(In);
    __wg_refuse_capture(stream, "cuFFT in a graph");
    long planes = sides[0], rows = sides[1], width = sides[2], half = width / 2 + 1;
    long real_width = (const void *)from == to ? 2 * half : width, in_width = to_real ? half : width,
         out_width = from_real ? half : width;
    __wg_fft_layout source = in, target = out;
    In *input = fetch(from, source, in_width, from_real ? real_width : in_width);
    Out *output = input ? fetch(to, target, out_width, to_real ? real_width : out_width) : nullptr;
    double2 *items = new double2[planes * rows * width];
    for (long b = 0; output && b < batch; b++) {
      for (long z = 0, i = 0; z < planes; z++)
        for (long y = 0; y < rows; y++)
          for (long x = 0; x < width; x++) {
            In item = input[x < in_width ? source.at(b, z, y, x)
                                         : source.at(b, (planes - z) % planes, (rows - y) % rows, width - x)];
            if constexpr (from_real)
              items[i++] = {item, 0};
            else
              items[i++] = {item.x, x < in_width ? item.y : -item.y};
          }
      transform(items, sign);
      for (long line = 0; line < planes * rows; line++)
        for (long x = 0; x < out_width; x++) {
          Out &item = output[target.at(b, line / rows, line % rows, x)];
          if constexpr (to_real)
            item = items[line * width + x].x;
          else
            item.x = items[line * width + x].x, item.y = items[line * width + x].y;
        }
    }
    if (output) cudaMemcpyAsync(to, output, extent(target, out_width) * sizeof(Out), cudaMemcpyHostToDevice, stream);
    delete[] items, free(input), free(output);
    return output ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
  }
};

// A handle counts from 1.
inline __wg_fft_plan *__wg_fft_plans;
inline int __wg_fft_plan_count;
inline __wg_fft_plan *__wg_plan_of(cufftHandle handle) {
  return handle > 0 && handle <= __wg_fft_plan_count ? &__wg_fft_plans[handle - 1] : nullptr;
}

inline cufftResult cufftCreate(cufftHandle *handle) {
  int count = *handle = ++__wg_fft_plan_count;
  if (!(count & (count - 1)))
    __wg_fft_plans = (__wg_fft_plan *)realloc(__wg_fft_plans, 2 * count * sizeof(__wg_fft_plan));
  return *__wg_plan_of(count) = {}, CUFFT_SUCCESS;
}
inline cufftResult cufftDestroy(cufftHandle handle) {
  return __wg_plan_of(handle) ? (*__wg_plan_of(handle) = {}, CUFFT_SUCCESS) : CUFFT_INVALID_PLAN;
}
inline cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return __wg_plan_of(handle) ? (__wg_plan_of(handle)->stream = stream, CUFFT_SUCCESS) : CUFFT_INVALID_PLAN;
}

inline cufftResult cufftMakePlanMany(cufftHandle handle, int rank, const int *sides, const int *in_sides, int in_step,
                                     int in_next, const int *out_sides, int out_step, int out_next, cufftType type,
                                     int batch, size_t *work_size) {
  __wg_fft_plan *plan = __wg_plan_of(handle);
  if (!plan) return CUFFT_INVALID_PLAN;
  if (rank < 1 || rank > 3 || batch < 1) return CUFFT_INVALID_SIZE;
  auto side = [=](const int *all, int axis) { return all && axis >= 3 - rank ? all[axis - (3 - rank)] : 1; };
  for (int axis = 0; axis < 3; axis++)
    if ((plan->sides[axis] = side(sides, axis)) < 1) return CUFFT_INVALID_SIZE;
  plan->in = {in_sides != nullptr, side(in_sides, 1), side(in_sides, 2), in_step, in_next};
  plan->out = {out_sides != nullptr, side(out_sides, 1), side(out_sides, 2), out_step, out_next};
  if (work_size) *work_size = 0;
  return plan->type = type, plan->batch = batch, CUFFT_SUCCESS;
}
inline cufftResult cufftMakePlan1d(cufftHandle handle, int size, cufftType type, int batch, size_t *work_size) {
  return cufftMakePlanMany(handle, 1, &size, 0, 1, 0, 0, 1, 0, type, batch, work_size);
}
inline cufftResult cufftPlanMany(cufftHandle *handle, int rank, const int *sides, const int *in_sides, int in_step,
                                 int in_next, const int *out_sides, int out_step, int out_next, cufftType type,
                                 int batch) {
  return cufftCreate(handle), cufftMakePlanMany(*handle, rank, sides, in_sides, in_step, in_next, out_sides, out_step,
                                                out_next, type, batch, 0);
}
inline cufftResult cufftPlan1d(cufftHandle *handle, int size, cufftType type, int batch) {
  return cufftCreate(handle), cufftMakePlan1d(*handle, size, type, batch, 0);
}
inline cufftResult cufftPlan3d(cufftHandle *handle, int planes, int rows, int columns, cufftType type) {
  int sides[] = {planes, rows, columns};
  return cufftPlanMany(handle, 3, sides, 0, 1, 0, 0, 1, 0, type, 1);
}
inline cufftResult cufftPlan2d(cufftHandle *handle, int rows, int columns, cufftType type) {
  return cufftPlan3d(handle, 1, rows, columns, type);
}

#define __WG_FFT(kind, In, Out, sign, ...) \
  inline cufftResult cufftExec##kind(cufftHandle handle, In *from, Out *to, ##__VA_ARGS__) { \
    const __wg_fft_plan *plan = __wg_plan_of(handle); \
    return plan && plan->type == CUFFT_##kind ? plan->run(from, to, sign) : CUFFT_INVALID_PLAN; \
  }
__WG_FFT(C2C, float2, float2, direction, int direction)
__WG_FFT(Z2Z, double2, double2, direction, int direction)
__WG_FFT(R2C, float, float2, CUFFT_FORWARD)
__WG_FFT(D2Z, double, double2, CUFFT_FORWARD)
__WG_FFT(C2R, float2, float, CUFFT_INVERSE)
__WG_FFT(Z2D, double2, double, CUFFT_INVERSE)
