// Counting alone runs on the device, and a vector that is assigned to keeps its memory.
#include <stdio.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

struct Square {
  int *items;
  __device__ int operator()(int i) const { return items[i] *= items[i]; }
};

int main() {
  thrust::counting_iterator<int> zero(0);
  thrust::host_vector<int> host(4);
  thrust::transform(zero, zero + 4, host.begin(), thrust::negate<int>());
  thrust::device_vector<int> device(4), other(3, 5);
  int *raw = thrust::raw_pointer_cast(device.data()), *on_host = host.data();
  device = host;
  thrust::for_each(zero, zero + 4, Square{raw});
  printf("%d\n", thrust::transform_reduce(zero, zero + 4, Square{raw}, 0, thrust::plus<int>()));
  device = other;
  thrust::for_each(zero, zero + 3, Square{raw});
  host = device;
  printf("%zu %d\n", host.size(), on_host[2]);

  thrust::device_ptr<void> bytes = thrust::device_malloc(2 * sizeof(int));
  thrust::device_ptr<int> first((int *)bytes.get()), second = thrust::device_malloc<int>(2);
  first[1] = 3, second[1] = 4;
  printf("%d\n", first[1] * second[1]);
  thrust::device_free(bytes), thrust::device_free(second);
}
