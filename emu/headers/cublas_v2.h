// The everyday core of cuBLAS, as plain kernels: a reference for results, though not for speed.
//
// Matrices are stored column by column.
#pragma once
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <stdint.h>

// Programs' own helpers test these.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH };
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
};
enum cudaDataType { CUDA_R_32F = 0, CUDA_R_64F = 1, CUDA_R_16F = 2, CUDA_R_8I = 3, CUDA_R_32I = 10, CUDA_R_16BF = 14 };
typedef cudaDataType cudaDataType_t;
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
};

enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };

struct cublasContext {
  cudaStream_t stream;
  cublasPointerMode_t mode; // where scalars are, given and returned

  template <class T> T read(const T *scalar) const {
    if (mode == CUBLAS_POINTER_MODE_HOST) return *scalar;
    __wg_refuse_capture(stream, "cuBLAS in a graph, with scalars on the device,");
    T copy = 0;
    return cudaMemcpyAsync(&copy, scalar, sizeof copy, cudaMemcpyDeviceToHost, stream), copy;
  }
  template <class T> cublasStatus_t give(T *result, T value) const {
    if (mode == CUBLAS_POINTER_MODE_HOST)
      *result = value;
    else
      cudaMemcpyAsync(result, &value, sizeof value, cudaMemcpyHostToDevice, stream);
    return CUBLAS_STATUS_SUCCESS;
  }
};
typedef cublasContext *cublasHandle_t;

inline cublasStatus_t cublasCreate(cublasHandle_t *handle) {
  return *handle = new cublasContext(), CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  return delete handle, cudaDeviceSynchronize(), CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return handle->stream = stream, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream) {
  return *stream = handle->stream, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return handle->mode = mode, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode) {
  return *mode = handle->mode, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasGetVersion(cublasHandle_t, int *version) {
  return *version = 130000, CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t) { return CUBLAS_STATUS_SUCCESS; }
inline const char *cublasGetStatusString(cublasStatus_t status) {
  return status ? "the cuBLAS call failed" : "success";
}

// ---- Copies

#define __WG_BLAS __forceinline__ cublasStatus_t

inline cublasStatus_t __wg_blas_status(cudaError_t error) {
  return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

// `...` is the stream, for an asynchronous copy.
#define __WG_BLAS_COPIES(verb, async, kind, stream, ...) \
  __WG_BLAS cublas##verb##Matrix##async(int rows, int columns, int size, const void *from, int from_stride, void *to, \
                                        int to_stride, ##__VA_ARGS__) { \
    return __wg_blas_status(cudaMemcpy2D##async(to, (size_t)to_stride * size, from, (size_t)from_stride * size, \
                                                (size_t)rows * size, columns, kind stream)); \
  } \
  __WG_BLAS cublas##verb##Vector##async(int count, int size, const void *from, int from_step, void *to, int to_step, \
                                        ##__VA_ARGS__) { \
    return __wg_blas_status( \
        cudaMemcpy2D##async(to, (size_t)to_step * size, from, (size_t)from_step * size, size, count, kind stream)); \
  }
#define __WG_AND_STREAM , stream
__WG_BLAS_COPIES(Set, , cudaMemcpyHostToDevice, )
__WG_BLAS_COPIES(Get, , cudaMemcpyDeviceToHost, )
__WG_BLAS_COPIES(Set, Async, cudaMemcpyHostToDevice, __WG_AND_STREAM, cudaStream_t stream)
__WG_BLAS_COPIES(Get, Async, cudaMemcpyDeviceToHost, __WG_AND_STREAM, cudaStream_t stream)

// Every `step`th element, copied to the host.
template <class T> struct __wg_host_copy {
  T *items;
  __wg_host_copy(cublasHandle_t handle, int count, const T *from, int step) : items((T *)malloc(count * sizeof(T))) {
    __wg_refuse_capture(handle->stream, "this cuBLAS call in a graph");
    cudaMemcpy2DAsync(items, sizeof(T), from, abs(step) * sizeof(T), sizeof(T), step ? count : count > 0,
                      cudaMemcpyDeviceToHost, handle->stream);
    for (int i = 1; step == 0 && i < count; i++) items[i] = items[0];
    for (int i = 0; step < 0 && i < count / 2; i++) std::swap(items[i], items[count - 1 - i]);
  }
  ~__wg_host_copy() { free(items); }
};

// ---- Products

// A matrix, or a batch of them, as the steps between neighbouring elements.
template <class T> struct __wg_matrix {
  T *items;
  long down, across, next;
  __device__ T &at(int row, int column) const { return items[row * down + column * across + blockIdx.z * next]; }
};

template <class T> __wg_matrix<T> __wg_operand(T *items, cublasOperation_t operation, int stride, long next = 0) {
  if (operation == CUBLAS_OP_N) return {items, 1, stride, next};
  return {items, stride, 1, next};
}
// A vector is one column. With a negative step, it runs backwards from its far end.
template <class T> __wg_matrix<T> __wg_column(T *items, int count, int step) {
  return {step < 0 ? items - (long)(count - 1) * step : items, step, 0, 0};
}

template <class In, class Out, class Sum>
__global__ void cublas_gemm(int m, int n, int k, Sum alpha, __wg_matrix<const In> a, __wg_matrix<const In> b, Sum beta,
                            __wg_matrix<Out> c) {
  int row = blockIdx.y * blockDim.x + threadIdx.x, column = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= m || column >= n) return;
  Sum sum = 0;
  for (int i = 0; i < k; i++) sum += (Sum)a.at(row, i) * (Sum)b.at(i, column);
  c.at(row, column) = beta == 0 ? alpha * sum : alpha * sum + beta * (Sum)c.at(row, column);
}

template <class T>
__global__ void cublas_geam(int m, int n, T alpha, __wg_matrix<const T> a, T beta, __wg_matrix<const T> b,
                            __wg_matrix<T> c) {
  long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
  int row = i % m, column = i / m;
  if (column < n)
    c.at(row, column) = (alpha == 0 ? 0 : alpha * a.at(row, column)) + (beta == 0 ? 0 : beta * b.at(row, column));
}

template <class In, class Out, class Sum>
cublasStatus_t __wg_multiply(cublasHandle_t handle, int m, int n, int k, Sum alpha, __wg_matrix<const In> a,
                             __wg_matrix<const In> b, Sum beta, __wg_matrix<Out> c, int batch = 1) {
  if (m < 0 || n < 0 || k < 0) return CUBLAS_STATUS_INVALID_VALUE;
  if (m && n && batch)
    cublas_gemm<<<dim3((n + 7) / 8, (m + 31) / 32, batch), dim3(32, 8), 0, handle->stream>>>(m, n, k, alpha, a, b, beta,
                                                                                             c);
  return CUBLAS_STATUS_SUCCESS;
}

template <class In, class Out, class Sum>
cublasStatus_t __wg_gemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
                         Sum alpha, const In *a, int lda, long next_a, const In *b, int ldb, long next_b, Sum beta,
                         Out *c, int ldc, long next_c, int batch) {
  if (lda < (op_a ? k : m) || ldb < (op_b ? n : k) || ldc < m) {
    fputs("cuBLAS: a leading dimension is smaller than its matrix's number of rows\n", stderr);
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  return __wg_multiply(handle, m, n, k, alpha, __wg_operand(a, op_a, lda, next_a), __wg_operand(b, op_b, ldb, next_b),
                       beta, __wg_operand(c, CUBLAS_OP_N, ldc, next_c), batch);
}

template <class T>
cublasStatus_t __wg_add(cublasHandle_t handle, int m, int n, T alpha, __wg_matrix<const T> a, T beta,
                        __wg_matrix<const T> b, __wg_matrix<T> c) {
  if (m > 0 && n > 0) cublas_geam<<<((long)m * n + 255) / 256, 256, 0, handle->stream>>>(m, n, alpha, a, beta, b, c);
  return CUBLAS_STATUS_SUCCESS;
}

#define __WG_GEMM(letter, T, Sum) \
  inline cublasStatus_t cublas##letter##gemmStridedBatched( \
      cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const T *alpha, \
      const T *a, int lda, long long next_a, const T *b, int ldb, long long next_b, const T *beta, T *c, int ldc, \
      long long next_c, int batch) { \
    return __wg_gemm(handle, op_a, op_b, m, n, k, (Sum)handle->read(alpha), a, lda, next_a, b, ldb, next_b, \
                     (Sum)handle->read(beta), c, ldc, next_c, batch); \
  } \
  inline cublasStatus_t cublas##letter##gemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, \
                                             int m, int n, int k, const T *alpha, const T *a, int lda, const T *b, \
                                             int ldb, const T *beta, T *c, int ldc) { \
    return cublas##letter##gemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, \
                                              0, 1); \
  } \
  inline cublasStatus_t cublas##letter##gemmBatched( \
      cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const T *alpha, \
      const T *const *a, int lda, const T *const *b, int ldb, const T *beta, T *const *c, int ldc, int batch) { \
    __wg_host_copy<const T *> as(handle, batch, a, 1), bs(handle, batch, b, 1); \
    __wg_host_copy<T *> cs(handle, batch, c, 1); \
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS; \
    for (int i = 0; i < batch && !status; i++) \
      status = cublas##letter##gemm(handle, op_a, op_b, m, n, k, alpha, as.items[i], lda, bs.items[i], ldb, beta, \
                                    cs.items[i], ldc); \
    return status; \
  }
__WG_GEMM(S, float, float)
__WG_GEMM(D, double, double)
__WG_GEMM(H, __half, float)

// `compute` is a cublasComputeType_t or, in older programs, a cudaDataType.
inline cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                                                 int m, int n, int k, const void *alpha, const void *a, cudaDataType in,
                                                 int lda, long long next_a, const void *b, cudaDataType in_b, int ldb,
                                                 long long next_b, const void *beta, void *c, cudaDataType out, int ldc,
                                                 long long next_c, int batch, int compute, cublasGemmAlgo_t) {
  bool half_scalars = compute == CUBLAS_COMPUTE_16F || compute == CUDA_R_16F;
#define __WG_TYPES(in_code, In, out_code, Out, Scalar, Sum) \
  if (in == in_code && in_b == in && out == out_code && half_scalars == (sizeof(Scalar) == 2)) \
    return __wg_gemm(handle, op_a, op_b, m, n, k, (Sum)handle->read((const Scalar *)alpha), (const In *)a, lda, \
                     next_a, (const In *)b, ldb, next_b, (Sum)handle->read((const Scalar *)beta), (Out *)c, ldc, \
                     next_c, batch);
  __WG_TYPES(CUDA_R_32F, float, CUDA_R_32F, float, float, float)
  __WG_TYPES(CUDA_R_64F, double, CUDA_R_64F, double, double, double)
  __WG_TYPES(CUDA_R_16F, __half, CUDA_R_32F, float, float, float)
  __WG_TYPES(CUDA_R_16F, __half, CUDA_R_16F, __half, float, float)
  __WG_TYPES(CUDA_R_16F, __half, CUDA_R_16F, __half, __half, float)
  __WG_TYPES(CUDA_R_16BF, __nv_bfloat16, CUDA_R_32F, float, float, float)
  __WG_TYPES(CUDA_R_16BF, __nv_bfloat16, CUDA_R_16BF, __nv_bfloat16, float, float)
  __WG_TYPES(CUDA_R_8I, signed char, CUDA_R_32I, int, int, int)
  __WG_TYPES(CUDA_R_8I, signed char, CUDA_R_32F, float, float, float)
  return CUBLAS_STATUS_NOT_SUPPORTED;
}
inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n,
                                   int k, const void *alpha, const void *a, cudaDataType in, int lda, const void *b,
                                   cudaDataType in_b, int ldb, const void *beta, void *c, cudaDataType out, int ldc,
                                   int compute, cublasGemmAlgo_t method) {
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, in, lda, 0, b, in_b, ldb, 0, beta, c, out,
                                    ldc, 0, 1, compute, method);
}

// ---- Vectors. One that gives a scalar is worked out on the host, from a copy.

template <class T> double __wg_dot(cublasHandle_t handle, int n, const T *x, int x_step, const T *y, int y_step) {
  __wg_host_copy<T> a(handle, n, x, x_step), b(handle, n, y, y_step);
  double sum = 0;
  for (int i = 0; i < n; i++) sum += (double)a.items[i] * b.items[i];
  return sum;
}

// The place, counted from 1, of the first element whose size times the sign is greatest.
template <class T> int __wg_extreme(cublasHandle_t handle, int n, const T *x, int step, int sign) {
  __wg_host_copy<T> a(handle, n, x, step);
  int best = 0;
  for (int i = 1; i < n; i++)
    if (sign * fabs(a.items[i]) > sign * fabs(a.items[best])) best = i;
  return best + (n > 0);
}

template <class T> __global__ void cublas_swap(int n, __wg_matrix<T> x, __wg_matrix<T> y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  T old = x.at(i, 0);
  x.at(i, 0) = y.at(i, 0), y.at(i, 0) = old;
}

#define __WG_VECTOR_ROUTINES(letter, small, T) \
  inline cublasStatus_t cublas##letter##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, \
                                             int m, int n, const T *alpha, const T *a, int lda, const T *beta, \
                                             const T *b, int ldb, T *c, int ldc) { \
    return __wg_add(handle, m, n, handle->read(alpha), __wg_operand(a, op_a, lda), handle->read(beta), \
                    __wg_operand(b, op_b, ldb), __wg_operand(c, CUBLAS_OP_N, ldc)); \
  } \
  inline cublasStatus_t cublas##letter##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, \
                                             const T *alpha, const T *a, int lda, const T *x, int x_step, \
                                             const T *beta, T *y, int y_step) { \
    if (op != CUBLAS_OP_N) std::swap(m, n); \
    return __wg_multiply(handle, m, 1, n, handle->read(alpha), __wg_operand(a, op, lda), __wg_column(x, n, x_step), \
                         handle->read(beta), __wg_column(y, m, y_step)); \
  } \
  inline cublasStatus_t cublas##letter##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x, int x_step, \
                                             T *y, int y_step) { \
    return __wg_add<T>(handle, n, 1, handle->read(alpha), __wg_column(x, n, x_step), 1, \
                       __wg_column<const T>(y, n, y_step), __wg_column(y, n, y_step)); \
  } \
  inline cublasStatus_t cublas##letter##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int step) { \
    return __wg_add<T>(handle, n, 1, handle->read(alpha), __wg_column<const T>(x, n, step), 0, {}, \
                       __wg_column(x, n, step)); \
  } \
  inline cublasStatus_t cublas##letter##copy(cublasHandle_t handle, int n, const T *x, int x_step, T *y, int y_step) { \
    return __wg_add<T>(handle, n, 1, 1, __wg_column(x, n, x_step), 0, {}, __wg_column(y, n, y_step)); \
  } \
  inline cublasStatus_t cublas##letter##swap(cublasHandle_t handle, int n, T *x, int x_step, T *y, int y_step) { \
    if (n > 0) \
      cublas_swap<<<(n + 255) / 256, 256, 0, handle->stream>>>(n, __wg_column(x, n, x_step), \
                                                               __wg_column(y, n, y_step)); \
    return CUBLAS_STATUS_SUCCESS; \
  } \
  inline cublasStatus_t cublas##letter##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                                            int x_step, const T *y, int y_step, T *a, int lda) { \
    return __wg_multiply<T, T, T>(handle, m, n, 1, handle->read(alpha), __wg_column(x, m, x_step), \
                                  {__wg_column(y, n, y_step).items, 0, y_step, 0}, 1, \
                                  __wg_operand(a, CUBLAS_OP_N, lda)); \
  } \
  inline cublasStatus_t cublas##letter##dot(cublasHandle_t handle, int n, const T *x, int x_step, const T *y, \
                                            int y_step, T *result) { \
    return handle->give(result, (T)__wg_dot(handle, n, x, x_step, y, y_step)); \
  } \
  inline cublasStatus_t cublas##letter##nrm2(cublasHandle_t handle, int n, const T *x, int step, T *result) { \
    return handle->give(result, (T)sqrt(__wg_dot(handle, n, x, step, x, step))); \
  } \
  inline cublasStatus_t cublas##letter##asum(cublasHandle_t handle, int n, const T *x, int step, T *result) { \
    __wg_host_copy<T> a(handle, n, x, step); \
    double sum = 0; \
    for (int i = 0; i < n; i++) sum += fabs(a.items[i]); \
    return handle->give(result, (T)sum); \
  } \
  inline cublasStatus_t cublasI##small##amax(cublasHandle_t handle, int n, const T *x, int step, int *result) { \
    return handle->give(result, __wg_extreme(handle, n, x, step, 1)); \
  } \
  inline cublasStatus_t cublasI##small##amin(cublasHandle_t handle, int n, const T *x, int step, int *result) { \
    return handle->give(result, __wg_extreme(handle, n, x, step, -1)); \
  }
__WG_VECTOR_ROUTINES(S, s, float)
__WG_VECTOR_ROUTINES(D, d, double)
