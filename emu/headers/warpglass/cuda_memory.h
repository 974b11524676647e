// The CUDA runtime's memory: allocating, copying and setting it. Part of cuda_runtime.h.
#pragma once

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaCpuDeviceId (-1)

extern "C" {
cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream);
cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags = cudaMemAttachGlobal);
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
cudaMemoryType __wg_memory_type(const void *pointer);

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind, cudaStream_t stream = 0);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0);
cudaError_t cudaMemset(void *to, int byte, size_t size);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream = 0);
cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height);
cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream = 0);

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream = 0);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream = 0);
}

// ---- Allocating

template <class T> __host__ __device__ __WG_CALL cudaMalloc(T **pointer, size_t size) {
  return cudaMalloc((void **)pointer, size);
}
template <class T> __WG_CALL cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void **)pointer, size, stream);
}
template <class T> __WG_CALL cudaMallocManaged(T **pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)pointer, size, flags);
}
template <class T> __WG_CALL cudaHostAlloc(T **pointer, size_t size, unsigned flags) {
  return cudaHostAlloc((void **)pointer, size, flags);
}
template <class T> __WG_CALL cudaMallocHost(T **pointer, size_t size, unsigned flags = 0) {
  return cudaHostAlloc((void **)pointer, size, flags);
}
template <class T> __WG_CALL cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc((void **)pointer, *pitch * height);
}

// ---- Pools. They only keep memory ready for reuse, so one pool stands for all and takes any setting.

typedef struct CUmemPoolHandle_st *cudaMemPool_t;
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
enum cudaMemAllocationType { cudaMemAllocationTypePinned = 1 };
enum cudaMemAllocationHandleType { cudaMemHandleTypeNone };
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
struct cudaMemPoolProps {
  cudaMemAllocationType allocType;
  cudaMemAllocationHandleType handleTypes;
  cudaMemLocation location;
};

__WG_CALL cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return *pool = (cudaMemPool_t)1, cudaSetDevice(device);
}
__WG_CALL cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *where) {
  return cudaDeviceGetDefaultMemPool(pool, where->location.id);
}
__WG_CALL cudaMemPoolDestroy(cudaMemPool_t) { return __wg_succeed(); }
__WG_CALL cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *) { return __wg_succeed(); }
__WG_CALL cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return __wg_succeed(); }
template <class T> __WG_CALL cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t, cudaStream_t stream) {
  return cudaMallocAsync(pointer, size, stream);
}

// ---- Pointers. Host and device share one address space.

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};

__WG_CALL cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  cudaMemoryType type = attributes->type = __wg_memory_type(pointer);
  attributes->device = type == cudaMemoryTypeUnregistered ? -2 : 0;
  attributes->devicePointer = type == cudaMemoryTypeUnregistered ? 0 : (void *)pointer;
  attributes->hostPointer = type == cudaMemoryTypeDevice ? 0 : (void *)pointer;
  return __wg_succeed();
}

template <class T> __WG_CALL cudaHostGetDevicePointer(T **pointer, void *host, unsigned) {
  if (__wg_memory_type(host) != cudaMemoryTypeHost)
    return __wg_refuse(cudaErrorInvalidValue, "the memory is not from cudaHostAlloc or cudaHostRegister");
  return *pointer = (T *)host, __wg_succeed();
}

// ---- Advice on managed memory, in today's form and in the one with a device's number

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};

#define __WG_TAKES_LOCATION(flags) \
  __attribute__((deprecated("CUDA 13 dropped this form; in place of the device, pass " \
                            "cudaMemLocation{cudaMemLocationTypeDevice, device}" flags))) __WG_CALL

__WG_CALL __wg_advise(const void *pointer) {
  if (__wg_memory_type(pointer) == cudaMemoryTypeManaged) return __wg_succeed();
  return __wg_refuse(cudaErrorInvalidValue, "the memory is not from cudaMallocManaged");
}
__WG_CALL cudaMemPrefetchAsync(const void *pointer, size_t, cudaMemLocation, unsigned, cudaStream_t = 0) {
  return __wg_advise(pointer);
}
__WG_TAKES_LOCATION(", 0") cudaMemPrefetchAsync(const void *pointer, size_t, int, cudaStream_t = 0) {
  return __wg_advise(pointer);
}
__WG_CALL cudaMemAdvise(const void *pointer, size_t, cudaMemoryAdvise, cudaMemLocation) { return __wg_advise(pointer); }
__WG_TAKES_LOCATION("") cudaMemAdvise(const void *pointer, size_t, cudaMemoryAdvise, int) {
  return __wg_advise(pointer);
}
__WG_CALL cudaStreamAttachMemAsync(cudaStream_t, void *pointer, size_t = 0, unsigned = cudaMemAttachSingle) {
  return __wg_advise(pointer);
}

// ---- Copying

__WG_CALL cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                              cudaStream_t stream = 0) {
  return to_device | from_device ? cudaSetDevice(to_device | from_device)
                                 : cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}
__WG_CALL cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, size);
}

template <class T> __WG_CALL cudaGetSymbolAddress(void **pointer, const T &symbol) {
  return cudaGetSymbolAddress(pointer, (const void *)&symbol);
}
template <class T> __WG_CALL cudaGetSymbolSize(size_t *size, const T &symbol) {
  return cudaGetSymbolSize(size, (const void *)&symbol);
}
template <class T>
__WG_CALL cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                             cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}
template <class T>
__WG_CALL cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}
template <class T>
__WG_CALL cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size, size_t offset = 0,
                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream);
}
template <class T>
__WG_CALL cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream);
}
