// CUB's selection and histogram, and a scan of several items for each thread.
#include <cub/cub.cuh>

__managed__ int values[] = {5, 0, 9, 3, 7, 2, 12, 4}, kept[8], count, bins[2], sums[8];

__global__ void scan() {
  typedef cub::BlockScan<int, 4> Scan;
  __shared__ Scan::TempStorage storage;
  int items[] = {values[2 * threadIdx.x], values[2 * threadIdx.x + 1]};
  Scan(storage).ExclusiveSum(items, items);
  sums[2 * threadIdx.x] = items[0], sums[2 * threadIdx.x + 1] = items[1];
}

int main() {
  size_t bytes = 1;
  cub::DeviceSelect::If(&bytes, bytes, values, kept, &count, 8, [] __host__ __device__(int value) { return value % 2; });
  cub::DeviceHistogram::HistogramEven(&bytes, bytes, values, bins, 3, 0, 10, 8);
  scan<<<1, 4>>>(), cudaDeviceSynchronize();
  printf("%d %d | %d %d | %d %d\n", count, kept[3], bins[0], bins[1], sums[3], sums[7]);
}
