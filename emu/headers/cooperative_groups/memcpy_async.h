// Copies that a group's threads share between them.
#pragma once
#include <cooperative_groups.h>
#include <warpglass/async_copy.h>

namespace cooperative_groups {

template <class Group, class T, class Size>
__WG_DEVICE void memcpy_async(const Group &group, T *to, const T *from, Size size) {
  cuda::memcpy_async(group, to, from, size, group);
}
template <class Group, class T>
__WG_DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) {
  cuda::memcpy_async(group, to, from, min(room, count) * sizeof(T), group);
}
template <class Group> __WG_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __WG_DEVICE void wait_prior(const Group &group) { group.sync(); }

} // namespace cooperative_groups
