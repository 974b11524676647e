// Textures and surfaces. Part of cuda_runtime.h.
#pragma once

// ---- Objects

typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

enum cudaResourceType { cudaResourceTypeArray, cudaResourceTypeLinear = 2, cudaResourceTypePitch2D };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeTrap = 2 };

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

extern "C" {
cudaError_t __wg_create_texture(cudaTextureObject_t *texture, const cudaImageLayout *image,
                                const cudaTextureDesc *sampler, const cudaResourceDesc *resource);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource, cudaTextureObject_t texture);
cudaError_t __wg_bind_texture(const textureReference *reference, const cudaImageLayout *image); // null unbinds
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
__device__ unsigned __texture_fetch(cudaTextureObject_t texture, unsigned dimensions, float x, float y, float z,
                                    int layer, unsigned channel);
__device__ void *__surface_address(cudaSurfaceObject_t surface, int x_bytes, int y, int z);
}

inline cudaImageLayout __wg_row(const void *memory, cudaChannelFormatDesc format, size_t size) {
  size_t texel = __wg_texel_bytes(format);
  return {(size_t)memory, 0, {texel ? size / texel : 0, 0, 0}, format};
}

inline cudaImageLayout __wg_image_of(const cudaResourceDesc *resource) {
  if (resource->resType == cudaResourceTypeArray) return resource->res.array.array->image;
  const auto &rows = resource->res.pitch2D;
  if (resource->resType == cudaResourceTypePitch2D)
    return {(size_t)rows.devPtr, rows.pitchInBytes, {rows.width, rows.height, 0}, rows.desc};
  return __wg_row(rows.devPtr, rows.desc, resource->res.linear.sizeInBytes);
}

__WG_CALL cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                  const cudaTextureDesc *sampler, const void *) {
  cudaImageLayout image = __wg_image_of(resource);
  if (resource->resType == cudaResourceTypePitch2D && image.pitch % 32)
    return __wg_refuse(cudaErrorInvalidValue,
                       "the pitch is not a multiple of 32 bytes, as one from cudaMallocPitch is");
  return __wg_create_texture(texture, &image, sampler, resource);
}
__WG_CALL cudaCreateSurfaceObject(cudaSurfaceObject_t *surface, const cudaResourceDesc *resource) {
  cudaTextureDesc sampler = {};
  return cudaCreateTextureObject(surface, resource, &sampler, 0);
}
__WG_CALL cudaDestroySurfaceObject(cudaSurfaceObject_t surface) { return cudaDestroyTextureObject(surface); }

// ---- References, which CUDA 12 dropped. The compiler makes each such variable managed, and its address is its handle.

#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3
#define cudaTextureType1DLayered 0xf1
#define cudaTextureType2DLayered 0xf2
#define cudaSurfaceType1D 1
#define cudaSurfaceType2D 2
#define cudaSurfaceType3D 3

template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
  constexpr texture()
      : textureReference{0,
                         cudaFilterModePoint,
                         {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
                         Mode,
                         cudaCreateChannelDesc<T>()} {}
};
template <class T, int Type = cudaSurfaceType1D> struct surface : textureReference {
  __device__ operator cudaSurfaceObject_t() const { return (cudaSurfaceObject_t)this; }
};

// Programs give the reference, the format, or the address of either.
struct __wg_reference {
  const textureReference *address;
  __wg_reference(const textureReference *address) : address(address) {}
  __wg_reference(const textureReference &reference) : address(&reference) {}
};
struct __wg_format : cudaChannelFormatDesc {
  __wg_format(const cudaChannelFormatDesc &format) : cudaChannelFormatDesc(format) {}
  __wg_format(const cudaChannelFormatDesc *format) : cudaChannelFormatDesc(*format) {}
};

__WG_CALL __wg_bind(size_t *offset, __wg_reference reference, cudaImageLayout image) {
  if (offset) *offset = 0;
  return __wg_bind_texture(reference.address, &image);
}

#define __WG_BINDING __attribute__((deprecated("CUDA 12 dropped references; use cudaCreateTextureObject"))) __WG_CALL
__WG_BINDING cudaBindTexture(size_t *offset, __wg_reference reference, const void *memory, __wg_format format,
                             size_t size = ~0U) {
  return __wg_bind(offset, reference, __wg_row(memory, format, size));
}
__WG_BINDING cudaBindTexture(size_t *offset, __wg_reference reference, const void *memory, size_t size = ~0U) {
  return __wg_bind(offset, reference, __wg_row(memory, reference.address->channelDesc, size));
}
__WG_BINDING cudaBindTexture2D(size_t *offset, __wg_reference reference, const void *memory, __wg_format format,
                               size_t width, size_t height, size_t pitch) {
  return __wg_bind(offset, reference, {(size_t)memory, pitch, {width, height, 0}, format});
}
__WG_BINDING cudaBindTexture2D(size_t *offset, __wg_reference reference, const void *memory, size_t width,
                               size_t height, size_t pitch) {
  return __wg_bind(offset, reference, {(size_t)memory, pitch, {width, height, 0}, reference.address->channelDesc});
}
template <class... Format>
__WG_BINDING cudaBindTextureToArray(__wg_reference reference, cudaArray_const_t array, Format...) {
  return __wg_bind(0, reference, array->image);
}
template <class T, int Type, class... Format>
__WG_BINDING cudaBindSurfaceToArray(const surface<T, Type> &reference, cudaArray_const_t array, Format...) {
  return __wg_bind(0, &reference, array->image);
}
__WG_CALL cudaUnbindTexture(__wg_reference reference) { return __wg_bind_texture(reference.address, 0); }

// ---- In kernels

template <class T, cudaTextureReadMode Mode, int Channels = sizeof(T) / sizeof(typename __wg_channel<T>::type)>
struct __wg_fetched_as {
  typedef T type;
};
template <class T> struct __wg_fetched_as<T, cudaReadModeNormalizedFloat, 1> { typedef float type; };
template <class T> struct __wg_fetched_as<T, cudaReadModeNormalizedFloat, 2> { typedef float2 type; };
template <class T> struct __wg_fetched_as<T, cudaReadModeNormalizedFloat, 4> { typedef float4 type; };

template <class T>
__device__ __forceinline__ T __wg_sample(cudaTextureObject_t texture, unsigned dimensions, float x, float y, float z,
                                         int layer) {
  typedef typename __wg_channel<T>::type Channel;
  T texel;
  for (unsigned i = 0; i < sizeof(T) / sizeof(Channel); i++) {
    unsigned bits = __texture_fetch(texture, dimensions, x, y, z, layer, i);
    ((Channel *)&texel)[i] = (Channel)0.5 != 0 ? (Channel)__uint_as_float(bits) : (Channel)bits;
  }
  return texel;
}

#define __WG_FETCH(name, sample, ...) \
  template <class T> __device__ T name(cudaTextureObject_t texture, __VA_ARGS__) { return __wg_sample<T> sample; } \
  template <class T, int Type, cudaTextureReadMode Mode> \
  __device__ auto name(const ::texture<T, Type, Mode> &reference, __VA_ARGS__) { \
    cudaTextureObject_t texture = (cudaTextureObject_t)&reference; \
    return __wg_sample<typename __wg_fetched_as<T, Mode>::type> sample; \
  }
__WG_FETCH(tex1Dfetch, (texture, 0, __int_as_float(index), 0, 0, 0), int index)
__WG_FETCH(tex1D, (texture, 1, x, 0, 0, 0), float x)
__WG_FETCH(tex2D, (texture, 2, x, y, 0, 0), float x, float y)
__WG_FETCH(tex3D, (texture, 3, x, y, z, 0), float x, float y, float z)
__WG_FETCH(tex1DLayered, (texture, 1, x, 0, 0, layer), float x, int layer)
__WG_FETCH(tex2DLayered, (texture, 2, x, y, 0, layer), float x, float y, int layer)

#define __WG_SURFACE(name, y, z, ...) \
  template <class T> \
  __device__ T name##read(cudaSurfaceObject_t surface, __VA_ARGS__, \
                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    T *texel = (T *)__surface_address(surface, x, y, z); \
    return texel || mode == cudaBoundaryModeTrap ? *texel : T(); \
  } \
  template <class T> \
  __device__ void name##read(T *value, cudaSurfaceObject_t surface, __VA_ARGS__, \
                             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    *value = surf3Dread<T>(surface, x, y, z, mode); \
  } \
  template <class T> \
  __device__ void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__, \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    T *texel = (T *)__surface_address(surface, x, y, z); \
    if (texel || mode == cudaBoundaryModeTrap) *texel = value; \
  }
__WG_SURFACE(surf3D, y, z, int x, int y, int z)
__WG_SURFACE(surf2D, y, 0, int x, int y)
__WG_SURFACE(surf1D, 0, 0, int x)
