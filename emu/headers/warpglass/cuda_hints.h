// Hints, which change no result. Part of cuda_runtime.h.
#pragma once

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16

enum cudaAccessProperty { cudaAccessPropertyNormal, cudaAccessPropertyStreaming, cudaAccessPropertyPersisting };
struct cudaAccessPolicyWindow {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  cudaAccessProperty hitProp, missProp;
};
enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow = 1 };
union cudaStreamAttrValue {
  cudaAccessPolicyWindow accessPolicyWindow;
};

__WG_CALL cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID, const cudaStreamAttrValue *) { return __wg_succeed(); }
__WG_CALL cudaSetDeviceFlags(unsigned) { return __wg_succeed(); }
__WG_CALL cudaProfilerStart() { return __wg_succeed(); }
__WG_CALL cudaProfilerStop() { return __wg_succeed(); }
__WG_CALL cudaCtxResetPersistingL2Cache() { return __wg_succeed(); }
__WG_CALL cudaDeviceSetCacheConfig(cudaFuncCache) { return __wg_succeed(); }
__WG_CALL cudaDeviceGetCacheConfig(cudaFuncCache *config) { return *config = cudaFuncCachePreferNone, __wg_succeed(); }
__WG_CALL cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return __wg_succeed(); }
__WG_CALL cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  return *config = cudaSharedMemBankSizeFourByte, __wg_succeed();
}
template <class K> __WG_CALL cudaFuncSetCacheConfig(K *, cudaFuncCache) { return __wg_succeed(); }
template <class K> __WG_CALL cudaFuncSetSharedMemConfig(K *, cudaSharedMemConfig) { return __wg_succeed(); }
