// Cooperative groups: names for a block, a part of a warp or the whole grid, and what its threads can do together.
#pragma once
#include <cfloat>
#include <cstdint>
#include <cuda_runtime.h>

extern "C" __device__ void __check_grid_sync();

namespace cooperative_groups {

__WG_DEVICE unsigned __wg_block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__WG_DEVICE unsigned __wg_block_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__WG_DEVICE unsigned __wg_lane() { return __wg_block_rank() % 32; }

// Block 0 adds what brings the count's top bit over once every block has added its part, so it never needs resetting.
__WG_DEVICE void __wg_sync_grid() {
  static unsigned arrivals;
  __syncthreads();
  if (__wg_block_rank() == 0) {
    __check_grid_sync();
    unsigned others = gridDim.x * gridDim.y * gridDim.z - 1;
    __threadfence();
    unsigned before = atomicAdd(&arrivals, blockIdx.x | blockIdx.y | blockIdx.z ? 1 : 0x80000000 - others);
    while ((int)(before ^ *(volatile unsigned *)&arrivals) >= 0) continue;
    __threadfence();
  }
  __syncthreads();
}

// A value of any type, which `shuffle` moves a word at a time.
template <class T, class Shuffle> __WG_DEVICE T __wg_by_words(T value, Shuffle shuffle) {
  if constexpr (!__is_class(T)) {
    return (T)shuffle(value);
  } else {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
#pragma unroll
    for (unsigned &word : words) word = shuffle(word);
    return memcpy(&value, words, sizeof(T)), value;
  }
}

// Any group. The kinds below hide its members with ones that the compiler can see through.
class thread_group {
public:
  enum __wg_kind { __wg_of_lanes, __wg_of_block, __wg_of_grid };
  __WG_DEVICE thread_group(__wg_kind kind, unsigned long long size, unsigned long long rank, unsigned lanes = 0)
      : __kind(kind), __lanes(lanes), __size(size), __rank(rank) {}
  __WG_DEVICE unsigned long long size() const { return __size; }
  __WG_DEVICE unsigned long long num_threads() const { return __size; }
  __WG_DEVICE unsigned long long thread_rank() const { return __rank; }
  __WG_DEVICE void sync() const {
    if (__kind == __wg_of_lanes)
      __syncwarp(__lanes);
    else if (__kind == __wg_of_block)
      __syncthreads();
    else
      __wg_sync_grid();
  }

  __wg_kind __kind;
  unsigned __lanes;
  unsigned long long __size, __rank;
};

class thread_block : public thread_group {
public:
  __WG_DEVICE thread_block() : thread_group(__wg_of_block, __wg_block_size(), __wg_block_rank()) {}
  static __WG_DEVICE void sync() { __syncthreads(); }
  static __WG_DEVICE unsigned size() { return __wg_block_size(); }
  static __WG_DEVICE unsigned num_threads() { return __wg_block_size(); }
  static __WG_DEVICE unsigned thread_rank() { return __wg_block_rank(); }
  static __WG_DEVICE dim3 group_index() { return blockIdx; }
  static __WG_DEVICE dim3 thread_index() { return threadIdx; }
  static __WG_DEVICE dim3 group_dim() { return blockDim; }
  static __WG_DEVICE dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
public:
  __WG_DEVICE grid_group()
      : thread_group(__wg_of_grid, num_blocks() * __wg_block_size(),
                     block_rank() * __wg_block_size() + __wg_block_rank()) {}
  static __WG_DEVICE void sync() { __wg_sync_grid(); }
  static __WG_DEVICE bool is_valid() { return true; }
  static __WG_DEVICE unsigned long long num_blocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
  static __WG_DEVICE unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __WG_DEVICE dim3 block_index() { return blockIdx; }
  static __WG_DEVICE dim3 group_dim() { return gridDim; }
  static __WG_DEVICE dim3 dim_blocks() { return gridDim; }
};

// Some lanes of one warp.
class __wg_lane_group : public thread_group {
public:
  __WG_DEVICE __wg_lane_group(unsigned lanes, unsigned size, unsigned rank, unsigned groups, unsigned group)
      : thread_group(__wg_of_lanes, size, rank, lanes), __groups(groups), __group(group) {}
  __WG_DEVICE void sync() const { __syncwarp(__lanes); }
  __WG_DEVICE unsigned size() const { return __size; }
  __WG_DEVICE unsigned num_threads() const { return __size; }
  __WG_DEVICE unsigned thread_rank() const { return __rank; }
  __WG_DEVICE unsigned meta_group_size() const { return __groups; }
  __WG_DEVICE unsigned meta_group_rank() const { return __group; }
  __WG_DEVICE int any(int predicate) const { return __any_sync(__lanes, predicate); }
  __WG_DEVICE int all(int predicate) const { return __all_sync(__lanes, predicate); }

  unsigned __groups, __group;
};

template <unsigned SIZE, class Parent = void> class thread_block_tile : public __wg_lane_group {
  static_assert(SIZE && SIZE <= 32 && !(SIZE & (SIZE - 1)),
                "a tile of other than 1, 2, 4, 8, 16 or 32 threads is not supported");
  static __WG_DEVICE unsigned __first() { return __wg_lane() & -SIZE; }

public:
  __WG_DEVICE thread_block_tile(unsigned groups, unsigned group)
      : __wg_lane_group(~0u >> (32 - SIZE) << __first(), SIZE, __wg_lane() % SIZE, groups, group) {}
  template <class Other>
  __WG_DEVICE thread_block_tile(const thread_block_tile<SIZE, Other> &other) : __wg_lane_group(other) {}
  static __WG_DEVICE constexpr unsigned size() { return SIZE; }
  static __WG_DEVICE constexpr unsigned num_threads() { return SIZE; }
#define __WG_TILE_SHUFFLE(name) \
  template <class T> __WG_DEVICE T name(T value, int lane) const { \
    return __wg_by_words(value, [&](auto word) { return __##name##_sync(__lanes, word, lane, SIZE); }); \
  }
  __WG_TILE_SHUFFLE(shfl)
  __WG_TILE_SHUFFLE(shfl_up)
  __WG_TILE_SHUFFLE(shfl_down)
  __WG_TILE_SHUFFLE(shfl_xor)
  __WG_DEVICE unsigned ballot(int predicate) const { return __ballot_sync(__lanes, predicate) >> __first(); }
  template <class T> __WG_DEVICE unsigned match_any(T value) const {
    return __match_any_sync(__lanes, value) >> __first();
  }
  template <class T> __WG_DEVICE unsigned match_all(T value, int &all_equal) const {
    return __match_all_sync(__lanes, value, &all_equal) >> __first();
  }
};

// Lanes that need not be neighbours, ranked in their order.
class coalesced_group : public __wg_lane_group {
  __WG_DEVICE unsigned __lane_of(unsigned rank) const {
    unsigned lane = 0;
#pragma unroll
    for (unsigned step = 16; step; step /= 2) lane += __popc(__lanes & ((1u << (lane + step)) - 1)) <= rank ? step : 0;
    return lane;
  }

public:
  __WG_DEVICE explicit coalesced_group(unsigned lanes)
      : __wg_lane_group(lanes, __popc(lanes), __popc(lanes & ((1u << __wg_lane()) - 1)), 1, 0) {}
  template <class T> __WG_DEVICE T shfl(T value, unsigned rank) const {
    unsigned lane = __lane_of(rank % size());
    return __wg_by_words(value, [&](auto word) { return __shfl_sync(__lanes, word, lane); });
  }
  template <class T> __WG_DEVICE T shfl_up(T value, unsigned by) const {
    return shfl(value, thread_rank() < by ? thread_rank() : thread_rank() - by);
  }
  template <class T> __WG_DEVICE T shfl_down(T value, unsigned by) const {
    return shfl(value, thread_rank() + by < size() ? thread_rank() + by : thread_rank());
  }
  __WG_DEVICE unsigned ballot(int predicate) const {
    return __reduce_or_sync(__lanes, (predicate ? 1u : 0) << thread_rank());
  }
};

__WG_DEVICE thread_block this_thread_block() { return thread_block(); }
__WG_DEVICE grid_group this_grid() { return grid_group(); }
__WG_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__WG_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>(__wg_block_size(), __wg_block_rank()); }

template <unsigned SIZE, class Parent>
__WG_DEVICE thread_block_tile<SIZE, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<SIZE, Parent>((parent.size() + SIZE - 1) / SIZE, parent.thread_rank() / SIZE);
}

// The parent's threads in runs of `size`, a power of two up to 32.
__WG_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
  unsigned among = parent.__kind == thread_group::__wg_of_lanes ? parent.__lanes : ~0u;
  unsigned rank = parent.thread_rank(), lanes = __match_any_sync(among, rank / size);
  return thread_group(thread_group::__wg_of_lanes, __popc(lanes), rank % size, lanes);
}

template <class Label> __WG_DEVICE coalesced_group labeled_partition(const __wg_lane_group &parent, Label label) {
  return coalesced_group(__match_any_sync(parent.__lanes, label));
}
__WG_DEVICE coalesced_group binary_partition(const __wg_lane_group &parent, bool side) {
  return labeled_partition(parent, (int)side);
}

template <class Group> __WG_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __WG_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> __WG_DEVICE unsigned long long thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __WG_DEVICE unsigned long long group_size(const Group &group) { return group.size(); }

} // namespace cooperative_groups
