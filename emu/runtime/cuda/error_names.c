// The name and the description of each error code.
#include "runtime/cuda/gpu.h"

typedef struct ErrorText {
  cudaError_t error;
  const char *name, *string;
} ErrorText;

static ErrorText error_text(int32_t error) {
#define ERROR(name, string) \
  { name, #name, string }
  static const ErrorText texts[] = {
      ERROR(cudaSuccess, "no error"),
      ERROR(cudaErrorInvalidValue, "invalid argument"),
      ERROR(cudaErrorMemoryAllocation, "out of memory"),
      ERROR(cudaErrorInitializationError, "initialization error"),
      ERROR(cudaErrorCudartUnloading, "driver shutting down"),
      ERROR(cudaErrorProfilerDisabled, "profiler disabled while using external profiling tool"),
      ERROR(cudaErrorProfilerNotInitialized, "profiler not initialized: call cudaProfilerInitialize()"),
      ERROR(cudaErrorProfilerAlreadyStarted, "profiler already started"),
      ERROR(cudaErrorProfilerAlreadyStopped, "profiler already stopped"),
      ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
      ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
      ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
      ERROR(cudaErrorInvalidHostPointer, "invalid host pointer"),
      ERROR(cudaErrorInvalidDevicePointer, "invalid device pointer"),
      ERROR(cudaErrorInvalidTexture, "invalid texture reference"),
      ERROR(cudaErrorInvalidTextureBinding, "texture is not bound to a pointer"),
      ERROR(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
      ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
      ERROR(cudaErrorAddressOfConstant, "invalid address of constant"),
      ERROR(cudaErrorTextureFetchFailed, "fetch from texture failed"),
      ERROR(cudaErrorTextureNotBound, "cannot fetch from a texture that is not bound"),
      ERROR(cudaErrorSynchronizationError, "incorrect use of __syncthreads()"),
      ERROR(cudaErrorInvalidFilterSetting, "linear filtering not supported for non-float type"),
      ERROR(cudaErrorInvalidNormSetting, "read as normalized float not supported for data type"),
      ERROR(cudaErrorMixedDeviceExecution, "device emulation mode and device execution mode cannot be mixed"),
      ERROR(cudaErrorNotYetImplemented, "feature not yet implemented"),
      ERROR(cudaErrorMemoryValueTooLarge, "memory size or pointer value too large to fit in 32 bit"),
      ERROR(cudaErrorInsufficientDriver, "CUDA driver version is insufficient for CUDA runtime version"),
      ERROR(cudaErrorInvalidSurface, "invalid surface reference"),
      ERROR(cudaErrorDuplicateVariableName, "duplicate global variable looked up by string name"),
      ERROR(cudaErrorDuplicateTextureName, "duplicate texture looked up by string name"),
      ERROR(cudaErrorDuplicateSurfaceName, "duplicate surface looked up by string name"),
      ERROR(cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"),
      ERROR(cudaErrorIncompatibleDriverContext, "incompatible driver context"),
      ERROR(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
      ERROR(cudaErrorPriorLaunchFailure, "unspecified launch failure in prior launch"),
      ERROR(cudaErrorLaunchMaxDepthExceeded, "launch would exceed maximum depth of nested launches"),
      ERROR(cudaErrorLaunchFileScopedTex,
            "launch failed because kernel uses unsupported, file-scoped textures (texture objects are supported)"),
      ERROR(cudaErrorLaunchFileScopedSurf,
            "launch failed because kernel uses unsupported, file-scoped surfaces (surface objects are supported)"),
      ERROR(cudaErrorSyncDepthExceeded,
            "cudaDeviceSynchronize failed because caller's grid depth exceeds cudaLimitDevRuntimeSyncDepth"),
      ERROR(cudaErrorLaunchPendingCountExceeded,
            "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"),
      ERROR(cudaErrorInvalidDeviceFunction, "invalid device function"),
      ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected"),
      ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
      ERROR(cudaErrorStartupFailure, "startup failure in cuda runtime"),
      ERROR(cudaErrorInvalidKernelImage, "device kernel image is invalid"),
      ERROR(cudaErrorMapBufferObjectFailed, "mapping of buffer object failed"),
      ERROR(cudaErrorUnmapBufferObjectFailed, "unmapping of buffer object failed"),
      ERROR(cudaErrorNoKernelImageForDevice, "no kernel image is available for execution on the device"),
      ERROR(cudaErrorECCUncorrectable, "uncorrectable ECC error encountered"),
      ERROR(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
      ERROR(cudaErrorDeviceAlreadyInUse, "exclusive-thread device already in use by a different thread"),
      ERROR(cudaErrorPeerAccessUnsupported, "peer access is not supported between these two devices"),
      ERROR(cudaErrorInvalidPtx, "a PTX JIT compilation failed"),
      ERROR(cudaErrorInvalidGraphicsContext, "invalid OpenGL or DirectX context"),
      ERROR(cudaErrorNvlinkUncorrectable, "uncorrectable NVLink error detected during the execution"),
      ERROR(cudaErrorJitCompilerNotFound, "PTX JIT compiler library not found"),
      ERROR(cudaErrorSharedObjectSymbolNotFound, "shared object symbol not found"),
      ERROR(cudaErrorSharedObjectInitFailed, "shared object initialization failed"),
      ERROR(cudaErrorOperatingSystem, "OS call failed or operation not supported on this OS"),
      ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
      ERROR(cudaErrorIllegalState, "the operation cannot be performed in the present state"),
      ERROR(cudaErrorSymbolNotFound, "named symbol not found"),
      ERROR(cudaErrorNotReady, "device not ready"),
      ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
      ERROR(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
      ERROR(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
      ERROR(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
      ERROR(cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"),
      ERROR(cudaErrorSetOnActiveProcess, "cannot set while device is active in this process"),
      ERROR(cudaErrorAssert, "device-side assert triggered"),
      ERROR(cudaErrorTooManyPeers, "peer mapping resources exhausted"),
      ERROR(cudaErrorHostMemoryAlreadyRegistered, "part or all of the requested memory range is already mapped"),
      ERROR(cudaErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"),
      ERROR(cudaErrorHardwareStackError, "hardware stack error"),
      ERROR(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
      ERROR(cudaErrorMisalignedAddress, "misaligned address"),
      ERROR(cudaErrorInvalidAddressSpace, "operation not supported on global/shared address space"),
      ERROR(cudaErrorInvalidPc, "invalid program counter"),
      ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
      ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
      ERROR(cudaErrorNotPermitted, "operation not permitted"),
      ERROR(cudaErrorNotSupported, "operation not supported"),
      ERROR(cudaErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
      ERROR(cudaErrorStreamCaptureInvalidated, "operation failed due to a previous error during capture"),
      ERROR(cudaErrorStreamCaptureMerge, "operation would result in a merge of separate capture sequences"),
      ERROR(cudaErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"),
      ERROR(cudaErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
      ERROR(cudaErrorStreamCaptureIsolation, "dependency created on uncaptured work in another stream"),
      ERROR(cudaErrorCapturedEvent, "operation not permitted on an event last recorded in a capturing stream"),
      ERROR(cudaErrorStreamCaptureImplicit,
            "operation would make the legacy stream depend on a capturing blocking stream"),
      ERROR(cudaErrorGraphExecUpdateFailure, "the graph update was not performed because it included changes which "
                                             "violated constraints specific to instantiated graph update"),
      ERROR(cudaErrorUnknown, "unknown error"),
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if ((int32_t)texts[i].error == error) return texts[i];
  return (ErrorText){cudaErrorUnknown, "unrecognized error code", "unrecognized error code"};
}

uint64_t host_cudaGetErrorName(Call *call) { return give_string(runtime_of(call), error_text(int_arg(call, 0)).name); }
uint64_t host_cudaGetErrorString(Call *call) {
  return give_string(runtime_of(call), error_text(int_arg(call, 0)).string);
}

const char *error_name(cudaError_t error) { return error_text(error).name; }
