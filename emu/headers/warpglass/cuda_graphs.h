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
cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph);
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count);
cudaError_t __wg_add_edge(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to);
cudaError_t __wg_fill_node(cudaGraphExec_t instance, cudaGraphNode_t node, cudaStream_t *stream);
cudaError_t __wg_update_graph(cudaGraphExec_t instance, cudaGraph_t graph);
cudaError_t __wg_begin_graph(cudaGraphExec_t instance, cudaStream_t stream);
// Past the last node, this gives cudaErrorNotReady.
cudaError_t __wg_LaunchNode(__wg_callback *callback);
cudaError_t __wg_queue_callback(cudaStream_t stream, void *function, void *data, __wg_callback *callback,
                                int may_be_captured);
void __wg_end_callback();
}

enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated
};
__WG_STREAM_FACT(cudaStreamIsCapturing, cudaStreamCaptureStatus, facts.capture_status)

// For a library whose work is partly done on the host, which a graph would not repeat.
inline void __wg_refuse_capture(cudaStream_t stream, const char *what) {
  cudaStreamCaptureStatus status;
  if (cudaStreamIsCapturing(stream, &status), status) __wg_unsupported(what);
}

__WG_CALL cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  __wg_callback callback = {0, 0};
  cudaError_t error = __wg_queue_callback(stream, (void *)function, data, &callback, true);
  if (callback.function) function(data), __wg_end_callback();
  return error;
}

__WG_CALL cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data, unsigned) {
  __wg_callback callback = {0, 0};
  cudaError_t error = __wg_queue_callback(stream, (void *)function, data, &callback, false);
  if (callback.function) function(stream, cudaSuccess, data), __wg_end_callback();
  return error;
}

__WG_CALL cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, unsigned long long flags = 0) {
  return cudaGraphInstantiateWithFlags(instance, graph, flags);
}
__WG_CALL cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph, cudaGraphNode_t *, char *, size_t) {
  return cudaGraphInstantiateWithFlags(instance, graph);
}
__WG_CALL cudaGraphUpload(cudaGraphExec_t, cudaStream_t) { return __wg_succeed(); }
__WG_CALL cudaGraphExecDestroy(cudaGraphExec_t instance) { return cudaGraphDestroy((cudaGraph_t)instance); }

__WG_CALL cudaGraphLaunch(cudaGraphExec_t instance, cudaStream_t stream) {
  cudaError_t error = __wg_begin_graph(instance, stream);
  while (!error) {
    __wg_callback callback = {0, 0};
    error = __wg_LaunchNode(&callback);
    if (callback.function) callback.function(callback.data), __wg_end_callback();
  }
  return error == cudaErrorNotReady ? cudaSuccess : error;
}

enum cudaGraphExecUpdateResult {
  cudaGraphExecUpdateSuccess,
  cudaGraphExecUpdateError,
  cudaGraphExecUpdateErrorTopologyChanged
};
struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
};
__WG_CALL cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph, cudaGraphNode_t *culprit,
                              cudaGraphExecUpdateResult *result) {
  cudaError_t error = __wg_update_graph(instance, graph);
  if (culprit) *culprit = 0;
  if (result) *result = cudaGraphExecUpdateResult(error == cudaErrorGraphExecUpdateFailure ? 2 : error != cudaSuccess);
  return error;
}
__WG_CALL cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info) {
  cudaGraphExecUpdateResultInfo found = {};
  cudaError_t error = cudaGraphExecUpdate(instance, graph, 0, &found.result);
  if (info) *info = found;
  return error;
}

// ---- Nodes made by hand. Each starts empty, and is filled by giving its work to a stream that the runtime lends.

__WG_CALL cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                   size_t count) {
  cudaError_t error = cudaSuccess;
  for (size_t i = 0; !error && i < count; i++) error = __wg_add_edge(graph, from[i], to[i]);
  return error;
}
__WG_CALL cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                   const struct cudaGraphEdgeData *, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, count);
}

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

// Each byte of the element is set in turn, as a column one byte wide.
__WG_CALL __wg_set_elements(const cudaMemsetParams *set, cudaStream_t stream) {
  cudaError_t error = cudaSuccess;
  for (size_t i = 0; !error && i < set->height * set->elementSize; i++) {
    size_t byte = i % set->elementSize;
    error = cudaMemset2DAsync((char *)set->dst + i / set->elementSize * set->pitch + byte, set->elementSize,
                              set->value >> 8 * byte, 1, set->width, stream);
  }
  return error;
}

// The calls that add a node of one kind, and that change it in a graph or in an instance.
#define __WG_NODE(Add, Set, work, ...) \
  __WG_CALL cudaGraphAdd##Add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count, \
                              __VA_ARGS__) { \
    cudaStream_t stream; \
    if (cudaError_t error = cudaGraphAddEmptyNode(node, graph, after, count)) return error; \
    if (cudaError_t error = __wg_fill_node(0, *node, &stream)) return error; \
    return work; \
  } \
  __WG_CALL cudaGraph##Set(cudaGraphNode_t node, __VA_ARGS__) { \
    cudaStream_t stream; \
    if (cudaError_t error = __wg_fill_node(0, node, &stream)) return error; \
    return work; \
  } \
  __WG_CALL cudaGraphExec##Set(cudaGraphExec_t instance, cudaGraphNode_t node, __VA_ARGS__) { \
    cudaStream_t stream; \
    if (cudaError_t error = __wg_fill_node(instance, node, &stream)) return error; \
    return work; \
  }
__WG_NODE(KernelNode, KernelNodeSetParams,
          cudaLaunchKernel((const void *)launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                           launch->sharedMemBytes, stream),
          const cudaKernelNodeParams *launch)
__WG_NODE(MemcpyNode1D, MemcpyNodeSetParams1D, cudaMemcpyAsync(to, from, size, kind, stream), void *to,
          const void *from, size_t size, cudaMemcpyKind kind)
__WG_NODE(MemcpyNode, MemcpyNodeSetParams, cudaMemcpy3DAsync(copy, stream), const cudaMemcpy3DParms *copy)
__WG_NODE(MemsetNode, MemsetNodeSetParams, __wg_set_elements(set, stream), const cudaMemsetParams *set)
__WG_NODE(HostNode, HostNodeSetParams, cudaLaunchHostFunc(stream, call->fn, call->userData),
          const cudaHostNodeParams *call)
__WG_NODE(ChildGraphNode, ChildGraphNodeSetParams, cudaGraphLaunch((cudaGraphExec_t)child, stream), cudaGraph_t child)
