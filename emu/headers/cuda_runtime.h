// The CUDA runtime. emu/runtime/cuda supplies the functions that have no body here.
#pragma once
#include <stdlib.h>
#include <string.h>
#include <warpglass/cuda_types.h>
#include <warpglass/device.h>

#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 13000
#define CUDART_CB
#define CUDARTAPI

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

// Bits 8 and up of its flags hold a stream's priority, negated.
struct __wg_stream_facts {
  unsigned flags, capture_status;
};

// A wrapper must be inlined for the runtime to see whether the program reads its result.
#define __WG_CALL __forceinline__ cudaError_t

extern "C" {
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
cudaError_t __wg_succeed(); // unless the device has failed
cudaError_t __wg_refuse(cudaError_t error, const char *reason);

cudaError_t cudaSetDevice(int device);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t __wg_describe_stream(cudaStream_t stream, __wg_stream_facts *facts);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop);

__host__ __device__ cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                 size_t shared_bytes = 0, cudaStream_t stream = 0);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0);
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                          size_t shared_bytes);
}

// ---- The device. There is one, number 0.

__WG_CALL cudaGetDeviceCount(int *count) { return *count = 1, cudaSuccess; }
__host__ __device__ __WG_CALL cudaGetDevice(int *device) { return *device = 0, cudaSuccess; }
__WG_CALL cudaChooseDevice(int *device, const cudaDeviceProp *) { return cudaGetDevice(device); }
__WG_CALL cudaDriverGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }
__WG_CALL cudaRuntimeGetVersion(int *version) { return cudaDriverGetVersion(version); }
__WG_CALL cudaDeviceGetPCIBusId(char *id, int size, int device) {
  return strncpy(id, "0000:00:00.0", size), cudaSetDevice(device);
}
__WG_CALL cudaDeviceCanAccessPeer(int *can, int device, int peer) { return *can = 0, cudaSetDevice(device | peer); }
__WG_CALL cudaDeviceEnablePeerAccess(int, unsigned) {
  return __wg_refuse(cudaErrorInvalidDevice, "there is only one device, so it has no peer");
}
enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported,
  cudaDevP2PAttrNativeAtomicSupported,
  cudaDevP2PAttrCudaArrayAccessSupported
};
__WG_CALL cudaDeviceGetP2PAttribute(int *, cudaDeviceP2PAttr, int, int peer) {
  return cudaDeviceEnablePeerAccess(peer, 0);
}
__WG_CALL cudaDeviceDisablePeerAccess(int peer) { return cudaDeviceEnablePeerAccess(peer, 0); }

#include <warpglass/cuda_hints.h>

// ---- Streams and events

__WG_CALL cudaStreamCreate(cudaStream_t *stream) { return cudaStreamCreateWithFlags(stream, 0); }
__WG_CALL cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  return cudaStreamCreateWithFlags(stream, flags | min(max(-priority, 0), 5) << 8);
}
#define __WG_STREAM_FACT(name, Type, fact) \
  __WG_CALL name(cudaStream_t stream, Type *result) { \
    __wg_stream_facts facts = {}; \
    cudaError_t error = __wg_describe_stream(stream, &facts); \
    return *result = (Type)(fact), error; \
  }
__WG_STREAM_FACT(cudaStreamGetFlags, unsigned, facts.flags & 255)
__WG_STREAM_FACT(cudaStreamGetPriority, int, -(int)(facts.flags >> 8))
__WG_CALL cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return __wg_succeed();
}
__WG_CALL cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned = 0) {
  return cudaEventRecord(event, stream);
}
__WG_CALL cudaEventCreate(cudaEvent_t *event, unsigned flags = 0) { return cudaEventCreateWithFlags(event, flags); }

// ---- Kernels

template <class K>
__WG_CALL cudaLaunchKernel(K *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0,
                           cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}
template <class K>
__WG_CALL cudaLaunchCooperativeKernel(K *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0,
                                      cudaStream_t stream = 0) {
  return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}
template <class K> __WG_CALL cudaFuncGetAttributes(cudaFuncAttributes *attributes, K *kernel) {
  return cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <class K> __WG_CALL cudaFuncSetAttribute(K *kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class K>
__WG_CALL cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, K *kernel, int threads, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared_bytes);
}

template <class K>
__WG_CALL cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, K *kernel, int threads,
                                                                 size_t shared_bytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}
#define cudaOccupancyDefault 0

// The largest block that puts the most threads on an SM, and the grid that then fills the device.
template <class K>
__WG_CALL cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, K *kernel, size_t shared_bytes = 0, int most = 0) {
  cudaFuncAttributes attributes;
  int sms, blocks, best = 0;
  if (cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  if (most == 0 || most > attributes.maxThreadsPerBlock) most = attributes.maxThreadsPerBlock;
  *grid = *block = 0;
  for (int threads = most; threads > 0; threads = (threads - 1) / 32 * 32) {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
    if (blocks * threads > best) best = blocks * threads, *block = threads, *grid = blocks * sms;
  }
  return cudaSuccess;
}

// ---- Names that CUDA 13 dropped

#define __WG_RENAMED(name) __attribute__((deprecated("CUDA 13 dropped this name; use " #name))) __WG_CALL
__WG_RENAMED(cudaDeviceSynchronize) cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
__WG_RENAMED(cudaDeviceReset) cudaThreadExit() { return cudaDeviceReset(); }
__WG_RENAMED(cudaDeviceSetLimit) cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
__WG_RENAMED(cudaDeviceSetCacheConfig) cudaThreadSetCacheConfig(cudaFuncCache) { return __wg_succeed(); }

#include <warpglass/cuda_memory.h>

#include <warpglass/cuda_arrays.h>

#include <warpglass/cuda_textures.h>

#include <warpglass/cuda_graphs.h>

#include <warpglass/cuda_nested.h>
