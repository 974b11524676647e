// Graphs and host callbacks. Part of cuda_runtime.h.
//
// The runtime never calls the program, so the loops that do are here.
#pragma once

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef void (*cudaHostFn_t)(void *data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};

// The runtime fills one in when it is a host function's turn; its call is followed by __wg_end_callback.
struct __wg_callback {
  cudaHostFn_t function;
  void *data;
};

extern "C" {
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *instance, cudaGraph_t graph, unsigned long long flags = 0);
cudaError_t __wg_capture_node(cudaGraphNode_t *node, cudaGraph_t graph, cudaStream_t *stream);
// Past the last node, this gives cudaErrorNotReady.
cudaError_t __wg_LaunchNode(cudaGraphExec_t instance, cudaStream_t stream, size_t index, __wg_callback *callback);
cudaError_t __wg_queue_callback(cudaStream_t stream, void *function, void *data, __wg_callback *callback);
void __wg_end_callback();
}

enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated
};
__WG_STREAM_FACT(cudaStreamIsCapturing, cudaStreamCaptureStatus, facts.is_captured)

__WG_CALL cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  __wg_callback callback = {0, 0};
  cudaError_t error = __wg_queue_callback(stream, (void *)function, data, &callback);
  if (callback.function) function(data), __wg_end_callback();
  return error;
}

__WG_CALL cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data, unsigned) {
  __wg_callback callback = {0, 0};
  cudaError_t error = __wg_queue_callback(stream, (void *)function, data, &callback);
  if (callback.function) function(stream, cudaSuccess, data), __wg_end_callback();
  return error;
}

__WG_CALL cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, unsigned long long flags = 0) {
  return cudaGraphInstantiateWithFlags(instance, graph, flags);
}
__WG_CALL cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, cudaGraphNode_t *, char *, size_t) {
  return cudaGraphInstantiateWithFlags(instance, graph);
}
__WG_CALL cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
  return cudaGraphInstantiateWithFlags((cudaGraphExec_t *)clone, graph);
}
__WG_CALL cudaGraphUpload(cudaGraphExec_t, cudaStream_t) { return __wg_succeed(); }
__WG_CALL cudaGraphExecDestroy(cudaGraphExec_t instance) { return cudaGraphDestroy((cudaGraph_t)instance); }

__WG_CALL cudaGraphLaunch(cudaGraphExec_t instance, cudaStream_t stream) {
  for (size_t index = 0;; index++) {
    __wg_callback callback = {0, 0};
    cudaError_t error = __wg_LaunchNode(instance, stream, index, &callback);
    if (error) return error == cudaErrorNotReady ? cudaSuccess : error;
    if (callback.function) callback.function(callback.data), __wg_end_callback();
  }
}

// ---- Nodes added one by one. Each follows those that it depends on, so the order of adding is a legal one to run in.

struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};
struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void *userData;
};

__WG_CALL cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t,
                                 const cudaKernelNodeParams *launch) {
  cudaStream_t stream;
  if (cudaError_t error = __wg_capture_node(node, graph, &stream)) return error;
  return cudaLaunchKernel((const void *)launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                          launch->sharedMemBytes, stream);
}
__WG_CALL cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t, void *to,
                                   const void *from, size_t size, cudaMemcpyKind kind) {
  cudaStream_t stream;
  if (cudaError_t error = __wg_capture_node(node, graph, &stream)) return error;
  return cudaMemcpyAsync(to, from, size, kind, stream);
}
__WG_CALL cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t,
                                 const cudaMemcpy3DParms *copy) {
  cudaStream_t stream;
  if (cudaError_t error = __wg_capture_node(node, graph, &stream)) return error;
  return cudaMemcpy3DAsync(copy, stream);
}
// Each byte of the element is set in turn, as a column one byte wide.
__WG_CALL cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t,
                                 const cudaMemsetParams *set) {
  cudaStream_t stream;
  cudaError_t error = __wg_capture_node(node, graph, &stream);
  for (size_t i = 0; !error && i < set->height * set->elementSize; i++) {
    size_t byte = i % set->elementSize;
    error = cudaMemset2DAsync((char *)set->dst + i / set->elementSize * set->pitch + byte, set->elementSize,
                              set->value >> 8 * byte, 1, set->width, stream);
  }
  return error;
}
__WG_CALL cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t,
                                     cudaGraph_t child) {
  cudaStream_t stream;
  if (cudaError_t error = __wg_capture_node(node, graph, &stream)) return error;
  return cudaGraphLaunch((cudaGraphExec_t)child, stream);
}
__WG_CALL cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t) {
  cudaStream_t stream;
  return __wg_capture_node(node, graph, &stream);
}
__WG_CALL cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *, size_t,
                               const cudaHostNodeParams *call) {
  cudaStream_t stream;
  if (cudaError_t error = __wg_capture_node(node, graph, &stream)) return error;
  return cudaLaunchHostFunc(stream, call->fn, call->userData);
}
