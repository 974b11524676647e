// A course assignment of ordinary size: k-means on the GPU, checked against the same method on the host.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <cuda_runtime.h>

#define CHECK(call)                                                                                   \
  do {                                                                                                \
    cudaError_t status = (call);                                                                      \
    if (status != cudaSuccess) {                                                                      \
      std::cerr << __FILE__ << ":" << __LINE__ << ": " << cudaGetErrorString(status) << std::endl;    \
      std::exit(EXIT_FAILURE);                                                                        \
    }                                                                                                 \
  } while (0)

constexpr int BLOCK = 128;
constexpr int MAX_CLUSTERS = 16;

struct Point {
  float x, y;
};

__host__ __device__ inline float squaredDistance(const Point &a, const Point &b) {
  float dx = a.x - b.x, dy = a.y - b.y;
  return dx * dx + dy * dy;
}

__host__ __device__ inline int nearest(const Point &point, const Point *centres, int k) {
  int best = 0;
  float least = squaredDistance(point, centres[0]);
  for (int c = 1; c < k; c++) {
    float distance = squaredDistance(point, centres[c]);
    if (distance < least) {
      least = distance;
      best = c;
    }
  }
  return best;
}

// ---- Kernels

__global__ void assign(const Point *points, const Point *centres, int *labels, int *changes, int n, int k) {
  __shared__ Point cached[MAX_CLUSTERS];
  if (threadIdx.x < k) cached[threadIdx.x] = centres[threadIdx.x];
  __syncthreads();

  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int label = nearest(points[i], cached, k);
  if (label != labels[i]) {
    labels[i] = label;
    atomicAdd(changes, 1);
  }
}

__global__ void accumulate(const Point *points, const int *labels, Point *sums, int *counts, int n, int k) {
  __shared__ Point blockSums[MAX_CLUSTERS];
  __shared__ int blockCounts[MAX_CLUSTERS];
  int t = threadIdx.x;
  if (t < k) {
    blockSums[t] = {0.0f, 0.0f};
    blockCounts[t] = 0;
  }
  __syncthreads();

  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
    int label = labels[i];
    atomicAdd(&blockSums[label].x, points[i].x);
    atomicAdd(&blockSums[label].y, points[i].y);
    atomicAdd(&blockCounts[label], 1);
  }
  __syncthreads();

  if (t < k) {
    atomicAdd(&sums[t].x, blockSums[t].x);
    atomicAdd(&sums[t].y, blockSums[t].y);
    atomicAdd(&counts[t], blockCounts[t]);
  }
}

__global__ void recentre(Point *centres, const Point *sums, const int *counts) {
  int c = threadIdx.x;
  if (counts[c] > 0) centres[c] = {sums[c].x / counts[c], sums[c].y / counts[c]};
}

template <int THREADS>
__global__ void inertia(const Point *points, const Point *centres, const int *labels, float *partials, int n) {
  __shared__ float sums[THREADS];
  int t = threadIdx.x, i = blockIdx.x * THREADS + t;
  sums[t] = i < n ? squaredDistance(points[i], centres[labels[i]]) : 0.0f;
  __syncthreads();
  for (int stride = THREADS / 2; stride > 0; stride >>= 1) {
    if (t < stride) sums[t] += sums[t + stride];
    __syncthreads();
  }
  if (t == 0) partials[blockIdx.x] = sums[0];
}

// ---- Helpers

template <typename T> class DeviceArray {
public:
  explicit DeviceArray(size_t count) : count_(count) { CHECK(cudaMalloc(&data_, bytes())); }
  explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size()) {
    CHECK(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(data_); }

  T *get() const { return data_; }
  size_t bytes() const { return count_ * sizeof(T); }
  void clear() { CHECK(cudaMemset(data_, 0, bytes())); }

  std::vector<T> download() const {
    std::vector<T> values(count_);
    CHECK(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  T *data_ = nullptr;
  size_t count_;
};

struct Clustering {
  std::vector<Point> centres;
  std::vector<int> labels;
  double inertia = 0;
  double milliseconds = 0;
  int rounds = 0;
};

std::vector<Point> makePoints(int n, int k, std::mt19937 &generator) {
  std::uniform_real_distribution<float> anywhere(-50.0f, 50.0f);
  std::normal_distribution<float> noise(0.0f, 2.0f);
  std::uniform_int_distribution<int> pick(0, k - 1);

  std::vector<Point> sources;
  for (int c = 0; c < k; c++) sources.push_back({anywhere(generator), anywhere(generator)});

  std::vector<Point> points(n);
  for (auto &point : points) {
    const Point &source = sources[pick(generator)];
    point.x = source.x + noise(generator);
    point.y = source.y + noise(generator);
  }
  return points;
}

// ---- The two methods

Clustering clusterOnHost(const std::vector<Point> &points, int k, int maxRounds) {
  auto start = std::chrono::high_resolution_clock::now();
  Clustering result;
  result.centres.assign(points.begin(), points.begin() + k);
  result.labels.resize(points.size(), -1);

  for (bool changed = true; changed && result.rounds < maxRounds; result.rounds++) {
    std::vector<Point> sums(k, Point{0.0f, 0.0f});
    std::vector<int> counts(k, 0);
    changed = false;
    for (size_t i = 0; i < points.size(); i++) {
      int label = nearest(points[i], result.centres.data(), k);
      changed |= label != result.labels[i];
      result.labels[i] = label;
      sums[label].x += points[i].x;
      sums[label].y += points[i].y;
      counts[label]++;
    }
    for (int c = 0; c < k; c++) {
      if (counts[c] > 0) result.centres[c] = {sums[c].x / counts[c], sums[c].y / counts[c]};
    }
  }

  for (size_t i = 0; i < points.size(); i++) {
    result.inertia += squaredDistance(points[i], result.centres[result.labels[i]]);
  }
  auto stop = std::chrono::high_resolution_clock::now();
  result.milliseconds = std::chrono::duration<double, std::milli>(stop - start).count();
  return result;
}

Clustering clusterOnDevice(const std::vector<Point> &hostPoints, int k, int maxRounds) {
  const int n = static_cast<int>(hostPoints.size());
  const int blocks = (n + BLOCK - 1) / BLOCK;
  DeviceArray<Point> points(hostPoints);
  DeviceArray<Point> centres(std::vector<Point>(hostPoints.begin(), hostPoints.begin() + k));
  DeviceArray<int> labels(std::vector<int>(n, -1));
  DeviceArray<Point> sums(k);
  DeviceArray<int> counts(k), changes(1);
  DeviceArray<float> partials(blocks);

  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaEventRecord(start));

  Clustering result;
  for (bool changed = true; changed && result.rounds < maxRounds; result.rounds++) {
    sums.clear();
    counts.clear();
    changes.clear();
    assign<<<blocks, BLOCK>>>(points.get(), centres.get(), labels.get(), changes.get(), n, k);
    accumulate<<<std::min(blocks, 32), BLOCK>>>(points.get(), labels.get(), sums.get(), counts.get(), n, k);
    recentre<<<1, k>>>(centres.get(), sums.get(), counts.get());
    CHECK(cudaGetLastError());
    changed = changes.download()[0] > 0;
  }
  inertia<BLOCK><<<blocks, BLOCK>>>(points.get(), centres.get(), labels.get(), partials.get(), n);

  float milliseconds = 0.0f;
  CHECK(cudaEventRecord(stop));
  CHECK(cudaEventSynchronize(stop));
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));

  std::vector<float> parts = partials.download();
  result.inertia = std::accumulate(parts.begin(), parts.end(), 0.0);
  result.centres = centres.download();
  result.labels = labels.download();
  result.milliseconds = milliseconds;
  return result;
}

// ---- The report

void print(const std::string &title, const Clustering &clustering) {
  std::vector<int> sizes(clustering.centres.size(), 0);
  for (int label : clustering.labels) sizes[label]++;

  std::vector<int> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return sizes[a] > sizes[b]; });

  std::cout << title << ": " << clustering.rounds << " rounds in " << std::fixed << std::setprecision(3)
            << clustering.milliseconds << " ms\n";
  std::cout << std::string(36, '-') << "\n";
  for (int c : order) {
    const Point &centre = clustering.centres[c];
    std::cout << std::setw(4) << c << std::setw(8) << sizes[c] << std::setw(12) << centre.x << std::setw(12)
              << centre.y << "\n";
  }
  std::cout << "inertia " << clustering.inertia << std::endl << std::endl;
}

bool agree(const Clustering &expected, const Clustering &actual) {
  for (size_t c = 0; c < expected.centres.size(); c++) {
    float error = std::sqrt(squaredDistance(expected.centres[c], actual.centres[c]));
    if (error > 1e-2f) {
      std::cerr << "centre " << c << " is off by " << error << std::endl;
      return false;
    }
  }
  return std::fabs(expected.inertia - actual.inertia) <= 1e-3 * expected.inertia;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? std::atoi(argv[1]) : 1024;
  int k = argc > 2 ? std::atoi(argv[2]) : 5;
  const int maxRounds = 20;
  if (k < 1 || k > MAX_CLUSTERS || n < k) {
    std::cerr << "usage: " << argv[0] << " [points] [clusters, 1 to " << MAX_CLUSTERS << "]" << std::endl;
    return EXIT_FAILURE;
  }

  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  std::cout << "Device: " << properties.name << " with " << properties.multiProcessorCount << " SMs\n";
  std::cout << "Clustering " << n << " points around " << k << " centres\n\n";

  std::mt19937 generator(2024);
  std::vector<Point> points = makePoints(n, k, generator);
  std::shuffle(points.begin(), points.end(), generator);

  Clustering expected = clusterOnHost(points, k, maxRounds);
  Clustering actual = clusterOnDevice(points, k, maxRounds);
  print("Host", expected);
  print("Device", actual);

  if (!agree(expected, actual)) {
    std::cout << "FAILED" << std::endl;
    return EXIT_FAILURE;
  }
  std::cout << "PASSED" << std::endl;
  return EXIT_SUCCESS;
}
