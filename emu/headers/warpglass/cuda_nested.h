// The runtime as kernels call it. Part of cuda_runtime.h.
//
// Each launch runs, with its own children, after its parent and its elder siblings. That suits every stream and event.
#pragma once

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

// With no source, it sets the bytes.
template <class Byte> __global__ void __wg_copy_bytes(Byte *to, const Byte *from, Byte byte, size_t size) {
  for (size_t i = threadIdx.x; i < size; i += blockDim.x) to[i] = from ? from[i] : byte;
}

extern "C" {
__device__ inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind,
                                              cudaStream_t stream = 0) {
  return __wg_copy_bytes<char><<<1, 256, 0, stream>>>((char *)to, (const char *)from, 0, size), cudaSuccess;
}
__device__ inline cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream = 0) {
  return __wg_copy_bytes<char><<<1, 256, 0, stream>>>((char *)to, 0, byte, size), cudaSuccess;
}
__device__ inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) { return *event = 0, cudaSuccess; }
__device__ inline cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
__device__ inline cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }
__device__ inline cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
__device__ inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
  return *stream = 0, cudaSuccess;
}
__device__ inline cudaError_t cudaMalloc(void **pointer, size_t size) {
  return (*pointer = malloc(size)) ? cudaSuccess : cudaErrorMemoryAllocation;
}
__device__ inline cudaError_t cudaFree(void *pointer) { return free(pointer), cudaSuccess; }
__device__ inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
// A launch that is refused is a finding at once, so there is no error left to tell of.
__device__ inline cudaError_t cudaGetLastError() { return cudaSuccess; }
__device__ inline cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
__device__ inline const char *cudaGetErrorString(cudaError_t error) { return error ? "error" : "no error"; }
}
