// The everyday core of CUB: reductions and scans over a warp, a block or the device, and the device's radix sort.
#pragma once
#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <warpglass/thrust/vectors.h>

namespace cub {

typedef thrust::plus<> Sum;
typedef thrust::maximum<> Max;
typedef thrust::minimum<> Min;

// ---- Threads that work together, through shared memory. `Group` gives their number, their ranks and their barrier.

template <class T, class Group> class __Collective {
public:
  struct TempStorage {
    T items[Group::size];
  };

protected:
  T *items_;

  // Leaves in items[i] the fold of all inputs up to i, of the first `count`.
  template <class Op> __device__ void scan(T input, Op op, int count = Group::size) {
    int rank = Group::rank();
    if (Group::is_warp) Group::sync(); // CUB's own shuffles need no barrier between two uses
    if (rank < count) items_[rank] = input;
    for (int gap = 1; gap < Group::size; gap *= 2) {
      bool folds = rank >= gap && rank < count;
      Group::sync();
      if (folds) input = op(items_[rank - gap], input);
      Group::sync();
      if (folds) items_[rank] = input;
    }
    Group::sync();
  }

  template <bool Inclusive, int Items> __device__ void sums(T (&inputs)[Items], T (&outputs)[Items]) {
    T sum = T();
    for (T input : inputs) sum += input;
    ExclusiveSum(sum, sum);
    for (int i = 0; i < Items; i++) {
      T before = sum;
      sum += inputs[i], outputs[i] = Inclusive ? sum : before;
    }
  }

public:
  __device__ __Collective() {
    static_assert(Group::size < 0, "a collective that is not given its TempStorage is not supported");
  }
  __device__ __Collective(TempStorage &storage) : items_(storage.items) {}

  // Only the first thread's result is promised.
  template <class Op> __device__ T Reduce(T input, Op op, int count = Group::size) {
    count = count < Group::size ? count : Group::size;
    return scan(input, op, count), Group::rank() == 0 ? items_[count - 1] : input;
  }
  template <int Items, class Op> __device__ T Reduce(T (&inputs)[Items], Op op) {
    T total = inputs[0];
    for (int i = 1; i < Items; i++) total = op(total, inputs[i]);
    return Reduce(total, op);
  }
  __device__ T Sum(T input, int count = Group::size) { return Reduce(input, cub::Sum(), count); }
  template <int Items> __device__ T Sum(T (&inputs)[Items]) { return Reduce(inputs, cub::Sum()); }

  template <class Op> __device__ void InclusiveScan(T input, T &output, Op op) {
    scan(input, op), output = items_[Group::rank()];
  }
  template <class Op> __device__ void ExclusiveScan(T input, T &output, T start, Op op) {
    scan(input, op), output = Group::rank() ? op(start, items_[Group::rank() - 1]) : start;
  }
  __device__ void InclusiveSum(T input, T &output) { InclusiveScan(input, output, cub::Sum()); }
  __device__ void ExclusiveSum(T input, T &output) { ExclusiveScan(input, output, T(), cub::Sum()); }
  template <int Items> __device__ void ExclusiveSum(T (&inputs)[Items], T (&outputs)[Items]) {
    sums<false>(inputs, outputs);
  }
  template <int Items> __device__ void InclusiveSum(T (&inputs)[Items], T (&outputs)[Items]) {
    sums<true>(inputs, outputs);
  }
  __device__ void InclusiveSum(T input, T &output, T &total) {
    InclusiveSum(input, output), total = items_[Group::size - 1];
  }
  __device__ void ExclusiveSum(T input, T &output, T &total) {
    ExclusiveSum(input, output), total = items_[Group::size - 1];
  }
};

template <int Size> struct __Block {
  static constexpr int size = Size;
  static constexpr bool is_warp = false;
  static __device__ int rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
  static __device__ void sync() { __syncthreads(); }
};
template <int Size> struct __Warp {
  static constexpr int size = Size;
  static constexpr bool is_warp = true;
  static __device__ int rank() { return __Block<0>::rank() % Size; }
  static __device__ void sync() { __syncwarp(~0U >> (32 - Size) << (__Block<0>::rank() % 32 - rank())); }
};

enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int X, int = 0, int Y = 1, int Z = 1> using BlockReduce = __Collective<T, __Block<X * Y * Z>>;
template <class T, int X, int = 0, int Y = 1, int Z = 1> using BlockScan = __Collective<T, __Block<X * Y * Z>>;
template <class T, int Size = 32> using WarpReduce = __Collective<T, __Warp<Size>>;
template <class T, int Size = 32> using WarpScan = __Collective<T, __Warp<Size>>;

// ---- The whole device, by way of Thrust. Given no work space, a call only says how much it wants.

#define __WG_CUB(name, work) \
  template <class In, class Out> \
  static cudaError_t name(void *space, size_t &bytes, In in, Out out, ptrdiff_t count, cudaStream_t stream = 0) { \
    return __run(space, bytes, stream, [&] { work; }); \
  }

template <class Work> cudaError_t __run(void *space, size_t &bytes, cudaStream_t stream, Work work) {
  if (!space) return bytes = 1, cudaSuccess;
  __wg_refuse_capture(stream, "CUB in a graph");
  return cudaStreamSynchronize(stream), work(), cudaStreamSynchronize(0);
}

template <class In, class Out, class T, class Op> void __reduce(In in, Out out, ptrdiff_t count, T start, Op op) {
  thrust::fill_n(thrust::device, out, 1, thrust::reduce(thrust::device, in, in + count, start, op));
}

struct DeviceReduce {
  __WG_CUB(Sum, __reduce(in, out, count, thrust::__value_of<Out>(), cub::Sum()))
  __WG_CUB(Max, __reduce(in, out, count, std::numeric_limits<thrust::__value_of<In>>::lowest(), cub::Max()))
  __WG_CUB(Min, __reduce(in, out, count, std::numeric_limits<thrust::__value_of<In>>::max(), cub::Min()))
  template <class In, class Out, class Op, class T>
  static cudaError_t Reduce(void *space, size_t &bytes, In in, Out out, ptrdiff_t count, Op op, T start,
                            cudaStream_t stream = 0) {
    return __run(space, bytes, stream, [&] { __reduce(in, out, count, start, op); });
  }
};

struct DeviceScan {
  __WG_CUB(InclusiveSum, thrust::inclusive_scan(thrust::device, in, in + count, out))
  __WG_CUB(ExclusiveSum, thrust::exclusive_scan(thrust::device, in, in + count, out))
};

struct DeviceSelect {
  template <class In, class Out, class Count, class Test>
  static cudaError_t If(void *space, size_t &bytes, In in, Out out, Count kept, ptrdiff_t count, Test test,
                        cudaStream_t stream = 0) {
    return __run(space, bytes, stream, [&] {
      thrust::fill_n(thrust::device, kept, 1, thrust::copy_if(thrust::device, in, in + count, out, test) - out);
    });
  }
};

struct DeviceHistogram {
  template <class In, class Count, class Level>
  static cudaError_t HistogramEven(void *space, size_t &bytes, In in, Count *bins, int levels, Level low, Level high,
                                   ptrdiff_t count, cudaStream_t stream = 0) {
    return __run(space, bytes, stream, [&] {
      thrust::fill_n(thrust::device, bins, levels - 1, 0);
      thrust::for_each_n(thrust::device, in, count, [=] __device__(thrust::__value_of<In> sample) {
        if (sample >= low && sample < high) atomicAdd(bins + (long)((sample - low) * (levels - 1L) / (high - low)), 1);
      });
    });
  }
};

struct DeviceRadixSort {
  __WG_CUB(SortKeys, thrust::sort(thrust::device, out, thrust::copy(thrust::device, in, in + count, out)))
  template <class Key, class Value>
  static cudaError_t SortPairs(void *space, size_t &bytes, const Key *keys, Key *sorted, const Value *values,
                               Value *moved, ptrdiff_t count) {
    return __run(space, bytes, 0, [&] {
      thrust::copy(thrust::device, values, values + count, moved);
      thrust::sort_by_key(thrust::device, sorted, thrust::copy(thrust::device, keys, keys + count, sorted), moved);
    });
  }
};

} // namespace cub
