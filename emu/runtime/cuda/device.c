// The device as a whole: its properties, its limits, and the beginning and end of its use.
#include "runtime/cuda/gpu.h"
#include <stdio.h>

static void set_default_limits(Gpu *gpu) {
  gpu->limits[cudaLimitStackSize] = 1024;
  gpu->limits[cudaLimitPrintfFifoSize] = 1 << 20;
  gpu->limits[cudaLimitMallocHeapSize] = 8 << 20;
  gpu->limits[cudaLimitDevRuntimeSyncDepth] = 2;
  gpu->limits[cudaLimitDevRuntimePendingLaunchCount] = 2048;
  gpu->limits[cudaLimitMaxL2FetchGranularity] = 64;
  gpu->limits[cudaLimitPersistingL2CacheSize] = 0;
}

void gpu_begin(Runtime *runtime) {
  Arena *arena = runtime->arena;
  Gpu *gpu = runtime->gpu = NEW(arena, Gpu);
  gpu->device = runtime->machine->options.device;
  gpu->failures_by_place.arena = gpu->results_read.arena = gpu->known_addresses.arena = gpu->kernels.arena = arena;
  gpu->texture_bindings.arena = gpu->printed.arena = gpu->asserted.arena = arena;
  set_default_limits(gpu);
  streams_begin(runtime);
}

void gpu_end(Runtime *runtime) {
  if (!runtime->machine->running) settle_launches(runtime);
  judge_stuck_launch(runtime);
  report_unread_errors(runtime);
  end_device_output(runtime);
  // After a fault, cudaFree fails too.
  if (runtime->machine->state == MACHINE_EXITED && !runtime->gpu->fault) report_leaks(runtime);
}

cudaError_t cudaDeviceReset(Call *call) {
  Runtime *runtime = runtime_of(call);
  cudaError_t error = wait_for_all(call);
  release_all_memory(runtime, call->at.span);
  streams_reset(runtime, call->at.span);
  set_default_limits(runtime->gpu);
  return error;
}

// ---- Properties

static cudaError_t check_ordinal(Call *call, int32_t ordinal) {
  if (ordinal == 0) return cudaSuccess;
  return refuse(
      call, cudaErrorInvalidDevice,
      (Finding){.message = say(runtime_of(call), "there is no device %d", ordinal),
                .fix = "There is one GPU, and its number is 0. cudaGetDeviceCount tells how many there are."});
}

cudaError_t cudaSetDevice(Call *call) { return check_ordinal(call, int_arg(call, 0)); }

static void describe_device(const Device *device, struct cudaDeviceProp *gpu) {
  bool modern = !device->lock_step;
  *gpu = (struct cudaDeviceProp){
      .totalGlobalMem = device->memory_bytes,
      .totalConstMem = device->constant_bytes,
      .memPitch = INT32_MAX,
      .sharedMemPerBlock = device->shared_per_block,
      .sharedMemPerBlockOptin = device->shared_per_block_optin,
      .sharedMemPerMultiprocessor = device->shared_per_sm,
      .reservedSharedMemPerBlock = device->shared_reserved,
      .textureAlignment = 512,
      .texturePitchAlignment = 32,
      .surfaceAlignment = 512,
      .major = (int)device->major,
      .minor = (int)device->minor,
      .multiProcessorCount = (int)device->sm_count,
      .warpSize = WARP_SIZE,
      .regsPerBlock = (int)device->registers_per_sm,
      .regsPerMultiprocessor = (int)device->registers_per_sm,
      .maxThreadsPerBlock = (int)device->max_threads_per_block,
      .maxThreadsPerMultiProcessor = (int)device->max_warps_per_sm * WARP_SIZE,
      .maxBlocksPerMultiProcessor = (int)device->max_blocks_per_sm,
      .memoryBusWidth = (int)device->memory_bus_bits,
      .l2CacheSize = (int)device->l2_bytes,
      .persistingL2CacheMaxSize = device->major >= 8 ? (int)(device->l2_bytes / 4 * 3) : 0,
      .accessPolicyMaxWindowSize = device->major >= 8 ? 128 << 20 : 0,
      .maxTexture1D = 131072,
      .maxTexture2D = {131072, 65536},
      .maxTexture3D = {16384, 16384, 16384},
      .maxTexture1DLayered = {32768, 2048},
      .maxTexture2DLayered = {32768, 32768, 2048},
      .maxTexture1DLinear = 1 << 28,
      .maxSurface1D = 32768,
      .maxSurface2D = {131072, 65536},
      .maxSurface3D = {16384, 16384, 16384},
      .clockRate = (int)device->clock_mhz * 1000,
      .memoryClockRate = (int)device->memory_clock_mhz * 1000,
      .singleToDoublePrecisionPerfRatio = device->fp64_lanes ? (int)(device->fp32_lanes / device->fp64_lanes) : 0,
      .asyncEngineCount = modern ? 2 : 0,
      .unifiedAddressing = true,
  };
  gpu->deviceOverlap = gpu->concurrentKernels = gpu->streamPrioritiesSupported = gpu->cooperativeLaunch = modern;
  gpu->canMapHostMemory = gpu->managedMemory = gpu->concurrentManagedAccess = gpu->hostRegisterSupported = modern;
  gpu->canUseHostPointerForRegisteredMem = gpu->computePreemptionSupported = gpu->memoryPoolsSupported = modern;
  gpu->globalL1CacheSupported = gpu->localL1CacheSupported = modern;
  for (int i = 0; i < 3; i++)
    gpu->maxThreadsDim[i] = (int)device->max_block[i], gpu->maxGridSize[i] = (int)device->max_grid[i];
  snprintf(gpu->name, sizeof gpu->name, "%s", device->name);
}

cudaError_t cudaGetDeviceProperties(Call *call) {
  struct cudaDeviceProp properties;
  describe_device(gpu_of(call)->device, &properties);
  return check_ordinal(call, int_arg(call, 1)) ?: answer(call, call->args[0], &properties, sizeof properties);
}

// -1 for an unknown one.
static int64_t attribute_of(const struct cudaDeviceProp *gpu, enum cudaDeviceAttr attribute) {
  switch (attribute) {
  case cudaDevAttrMaxThreadsPerBlock: return gpu->maxThreadsPerBlock;
  case cudaDevAttrMaxBlockDimX: return gpu->maxThreadsDim[0];
  case cudaDevAttrMaxBlockDimY: return gpu->maxThreadsDim[1];
  case cudaDevAttrMaxBlockDimZ: return gpu->maxThreadsDim[2];
  case cudaDevAttrMaxGridDimX: return gpu->maxGridSize[0];
  case cudaDevAttrMaxGridDimY: return gpu->maxGridSize[1];
  case cudaDevAttrMaxGridDimZ: return gpu->maxGridSize[2];
  case cudaDevAttrMaxSharedMemoryPerBlock: return (int64_t)gpu->sharedMemPerBlock;
  case cudaDevAttrTotalConstantMemory: return (int64_t)gpu->totalConstMem;
  case cudaDevAttrWarpSize: return gpu->warpSize;
  case cudaDevAttrMaxPitch: return (int64_t)gpu->memPitch;
  case cudaDevAttrMaxRegistersPerBlock: return gpu->regsPerBlock;
  case cudaDevAttrClockRate: return gpu->clockRate;
  case cudaDevAttrTextureAlignment: return (int64_t)gpu->textureAlignment;
  case cudaDevAttrGpuOverlap: return gpu->deviceOverlap;
  case cudaDevAttrMultiProcessorCount: return gpu->multiProcessorCount;
  case cudaDevAttrKernelExecTimeout: return gpu->kernelExecTimeoutEnabled;
  case cudaDevAttrIntegrated: return gpu->integrated;
  case cudaDevAttrCanMapHostMemory: return gpu->canMapHostMemory;
  case cudaDevAttrComputeMode: return gpu->computeMode;
  case cudaDevAttrConcurrentKernels: return gpu->concurrentKernels;
  case cudaDevAttrEccEnabled: return gpu->ECCEnabled;
  case cudaDevAttrPciBusId: return gpu->pciBusID;
  case cudaDevAttrPciDeviceId: return gpu->pciDeviceID;
  case cudaDevAttrTccDriver: return gpu->tccDriver;
  case cudaDevAttrMemoryClockRate: return gpu->memoryClockRate;
  case cudaDevAttrGlobalMemoryBusWidth: return gpu->memoryBusWidth;
  case cudaDevAttrL2CacheSize: return gpu->l2CacheSize;
  case cudaDevAttrMaxThreadsPerMultiProcessor: return gpu->maxThreadsPerMultiProcessor;
  case cudaDevAttrAsyncEngineCount: return gpu->asyncEngineCount;
  case cudaDevAttrUnifiedAddressing: return gpu->unifiedAddressing;
  case cudaDevAttrPciDomainId: return gpu->pciDomainID;
  case cudaDevAttrComputeCapabilityMajor: return gpu->major;
  case cudaDevAttrComputeCapabilityMinor: return gpu->minor;
  case cudaDevAttrStreamPrioritiesSupported: return gpu->streamPrioritiesSupported;
  case cudaDevAttrGlobalL1CacheSupported: return gpu->globalL1CacheSupported;
  case cudaDevAttrLocalL1CacheSupported: return gpu->localL1CacheSupported;
  case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return (int64_t)gpu->sharedMemPerMultiprocessor;
  case cudaDevAttrMaxRegistersPerMultiprocessor: return gpu->regsPerMultiprocessor;
  case cudaDevAttrManagedMemory: return gpu->managedMemory;
  case cudaDevAttrIsMultiGpuBoard: return gpu->isMultiGpuBoard;
  case cudaDevAttrHostNativeAtomicSupported: return gpu->hostNativeAtomicSupported;
  case cudaDevAttrSingleToDoublePrecisionPerfRatio: return gpu->singleToDoublePrecisionPerfRatio;
  case cudaDevAttrPageableMemoryAccess: return gpu->pageableMemoryAccess;
  case cudaDevAttrConcurrentManagedAccess: return gpu->concurrentManagedAccess;
  case cudaDevAttrComputePreemptionSupported: return gpu->computePreemptionSupported;
  case cudaDevAttrCooperativeLaunch: return gpu->cooperativeLaunch;
  case cudaDevAttrMaxSharedMemoryPerBlockOptin: return (int64_t)gpu->sharedMemPerBlockOptin;
  case cudaDevAttrHostRegisterSupported: return gpu->hostRegisterSupported;
  case cudaDevAttrMaxBlocksPerMultiprocessor: return gpu->maxBlocksPerMultiProcessor;
  case cudaDevAttrMaxPersistingL2CacheSize: return gpu->persistingL2CacheMaxSize;
  case cudaDevAttrMaxAccessPolicyWindowSize: return gpu->accessPolicyMaxWindowSize;
  case cudaDevAttrReservedSharedMemoryPerBlock: return (int64_t)gpu->reservedSharedMemPerBlock;
  case cudaDevAttrMemoryPoolsSupported: return gpu->memoryPoolsSupported;
  }
  return -1;
}

cudaError_t cudaDeviceGetAttribute(Call *call) {
  struct cudaDeviceProp properties;
  describe_device(gpu_of(call)->device, &properties);
  int32_t value = (int32_t)attribute_of(&properties, (enum cudaDeviceAttr)int_arg(call, 1));
  if (value < 0) return refuse_value(call, "there is no such attribute");
  return check_ordinal(call, int_arg(call, 2)) ?: answer(call, call->args[0], &value, sizeof value);
}

// ---- Limits

static cudaError_t check_limit(Call *call, uint64_t limit) {
  if (limit < COUNT_OF(gpu_of(call)->limits)) return cudaSuccess;
  return refuse(call, cudaErrorUnsupportedLimit, (Finding){.message = "there is no such limit"});
}

cudaError_t cudaDeviceGetLimit(Call *call) {
  return check_limit(call, call->args[1]) ?: answer(call, call->args[0], &gpu_of(call)->limits[call->args[1]], 8);
}

cudaError_t cudaDeviceSetLimit(Call *call) {
  cudaError_t error = check_limit(call, call->args[0]);
  if (!error) gpu_of(call)->limits[call->args[0]] = call->args[1];
  return error;
}
