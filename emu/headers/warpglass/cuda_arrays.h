// 3-D memory and CUDA arrays. Part of cuda_runtime.h.
#pragma once

// ---- 3-D memory

struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPos {
  size_t x, y, z;
};
struct cudaPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
};
inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
inline cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
  return {pointer, pitch, width, height};
}

__WG_CALL cudaMalloc3D(cudaPitchedPtr *memory, cudaExtent size) {
  memory->xsize = size.width, memory->ysize = size.height;
  return cudaMallocPitch(&memory->ptr, &memory->pitch, size.width, size.height * size.depth);
}

__WG_CALL cudaMemset3D(cudaPitchedPtr memory, int byte, cudaExtent size) {
  cudaError_t error = cudaSuccess;
  for (size_t z = 0; z < size.depth; z++)
    error =
        cudaMemset2D((char *)memory.ptr + z * memory.ysize * memory.pitch, memory.pitch, byte, size.width, size.height);
  return error;
}

// ---- Arrays: device memory with rows end to end

#define cudaArrayDefault 0
#define cudaArrayLayered 1
#define cudaArraySurfaceLoadStore 2

struct cudaArray {
  cudaImageLayout image;
  unsigned flags;
  void *at(size_t x_bytes, size_t y) const { return (char *)image.address + y * image.pitch + x_bytes; }
};
typedef cudaArray *cudaArray_t;
typedef const cudaArray *cudaArray_const_t;

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}
inline size_t __wg_texel_bytes(const cudaChannelFormatDesc &format) {
  return (format.x + format.y + format.z + format.w) / 8;
}

// The type of one channel of a texel.
template <class T, class = void> struct __wg_channel { typedef T type; };
template <class T> struct __wg_channel<T, decltype((void)T().x)> { typedef decltype(T().x) type; };

template <class T> constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  typedef typename __wg_channel<T>::type Channel;
  int bits = 8 * sizeof(Channel), count = sizeof(T) / sizeof(Channel);
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
          (Channel)0.5 != 0 ? cudaChannelFormatKindFloat
          : (Channel)-1 < 0 ? cudaChannelFormatKindSigned
                            : cudaChannelFormatKindUnsigned};
}

__WG_CALL cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format, cudaExtent size,
                            unsigned flags = 0) {
  size_t pitch = size.width * __wg_texel_bytes(*format);
  *array = new cudaArray{{0, pitch, {size.width, size.height, size.depth}, *format}, flags};
  return cudaMalloc((void **)&(*array)->image.address,
                    pitch * (size.height ? size.height : 1) * (size.depth ? size.depth : 1));
}
__WG_CALL cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width, size_t height = 0,
                          unsigned flags = 0) {
  return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}
__WG_CALL cudaFreeArray(cudaArray_t array) {
  void *memory = array ? array->at(0, 0) : 0;
  return delete array, cudaFree(memory);
}
__WG_CALL cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return *format = array->image.format, cudaSuccess;
}

__WG_CALL cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *size, unsigned *flags, cudaArray_t array) {
  if (format) *format = array->image.format;
  if (size) *size = {array->image.sides[0], array->image.sides[1], array->image.sides[2]};
  if (flags) *flags = array->flags;
  return cudaSuccess;
}

__WG_CALL cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size, cudaMemcpyKind kind) {
  return cudaMemcpy(to->at(x, y), from, size, kind);
}
__WG_CALL cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind) {
  return cudaMemcpy(to, from->at(x, y), size, kind);
}
__WG_CALL cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                              size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to->at(x, y), to->image.pitch, from, pitch, width, height, kind);
}
__WG_CALL cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                                size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, pitch, from->at(x, y), from->image.pitch, width, height, kind);
}
__WG_CALL cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                                   size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0) {
  return cudaMemcpy2DAsync(to->at(x, y), to->image.pitch, from, pitch, width, height, kind, stream);
}
__WG_CALL cudaMemcpy2DArrayToArray(cudaArray_t to, size_t x, size_t y, cudaArray_const_t from, size_t from_x,
                                   size_t from_y, size_t width, size_t height,
                                   cudaMemcpyKind kind = cudaMemcpyDeviceToDevice) {
  return cudaMemcpy2DToArray(to, x, y, from->at(from_x, from_y), from->image.pitch, width, height, kind);
}

struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

// Slice z of one end of a copy, from its position on.
inline cudaPitchedPtr __wg_slice(cudaArray_const_t array, cudaPitchedPtr memory, cudaPos at, size_t z) {
  if (array) memory = {array->at(0, 0), array->image.pitch, 0, array->image.sides[1] ? array->image.sides[1] : 1};
  if (array) at.x *= __wg_texel_bytes(array->image.format);
  memory.ptr = (char *)memory.ptr + ((at.z + z) * memory.ysize + at.y) * memory.pitch + at.x;
  return memory;
}

// The width counts texels if an array takes part, and bytes otherwise.
__WG_CALL __wg_copy_3D(const cudaMemcpy3DParms *copy, bool is_async, cudaStream_t stream) {
  cudaArray_const_t array = copy->srcArray ? copy->srcArray : copy->dstArray;
  size_t width = copy->extent.width * (array ? __wg_texel_bytes(array->image.format) : 1), height = copy->extent.height;
  cudaError_t error = cudaSuccess;
  for (size_t z = 0; z < copy->extent.depth; z++) {
    cudaPitchedPtr to = __wg_slice(copy->dstArray, copy->dstPtr, copy->dstPos, z);
    cudaPitchedPtr from = __wg_slice(copy->srcArray, copy->srcPtr, copy->srcPos, z);
    error = is_async ? cudaMemcpy2DAsync(to.ptr, to.pitch, from.ptr, from.pitch, width, height, copy->kind, stream)
                     : cudaMemcpy2D(to.ptr, to.pitch, from.ptr, from.pitch, width, height, copy->kind);
  }
  return error;
}
__WG_CALL cudaMemcpy3D(const cudaMemcpy3DParms *copy) { return __wg_copy_3D(copy, false, 0); }
__WG_CALL cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream = 0) {
  return __wg_copy_3D(copy, true, stream);
}
