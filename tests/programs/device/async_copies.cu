// Barriers, pipelines and asynchronous copies: each kernel reverses the rows of 64 numbers.
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

constexpr int N = 64, ROWS = 5;

__global__ void with_barrier(const int *in, int *out) {
  __shared__ int row[N];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  auto block = cg::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, block.size());
  block.sync();
  for (int r = 0; r < ROWS; r++) {
    cuda::memcpy_async(block, row, in + r * N, sizeof row, barrier);
    barrier.arrive_and_wait();
    int value = row[N - 1 - threadIdx.x];
    auto token = barrier.arrive();
    out[r * N + threadIdx.x] = value;
    barrier.wait(std::move(token));
  }
}

// With 128 threads, the first 64 only produce and the rest only consume.
__global__ void with_pipeline(const int *in, int *out) {
  __shared__ int rows[2][N];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto pipeline = blockDim.x == N ? cuda::make_pipeline(block, &state) : cuda::make_pipeline(block, &state, N);
  int t = threadIdx.x % N;
  for (int r = 0, fetched = 0; r < ROWS; r++) {
    for (; threadIdx.x < N && fetched < min(r + 2, ROWS); fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&rows[fetched % 2][t], in + fetched * N + t, cuda::aligned_size_t<4>(4), pipeline);
      pipeline.producer_commit();
    }
    if (threadIdx.x < blockDim.x - N) continue;
    pipeline.consumer_wait();
    out[r * N + t] = rows[r % 2][N - 1 - t];
    pipeline.consumer_release();
  }
}

__global__ void with_primitives(const int *in, int *out) {
  __shared__ alignas(16) int rows[ROWS * N];
  if (threadIdx.x < N / 4) __pipeline_memcpy_async(rows + 4 * threadIdx.x, in + 4 * threadIdx.x, 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  cg::memcpy_async(cg::this_thread_block(), rows + N, in + N, (ROWS - 1) * N * sizeof(int));
  cg::wait(cg::this_thread_block());
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  for (int r = 0; r < ROWS; r++) out[r * N + threadIdx.x] = tile.shfl_xor(int3{0, 0, rows[r * N + (threadIdx.x ^ 32)]}, 31).z;
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, ROWS * N * sizeof(int)), cudaMallocManaged(&out, ROWS * N * sizeof(int));
  for (int i = 0; i < ROWS * N; i++) in[i] = i;
  void (*kernels[])(const int *, int *) = {with_barrier, with_pipeline, with_pipeline, with_primitives};
  for (int k = 0; k < 4; k++) {
    cudaMemset(out, 0, ROWS * N * sizeof(int));
    kernels[k]<<<1, k == 2 ? 2 * N : N>>>(in, out);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < ROWS * N; i++) wrong += out[i] != (i ^ (N - 1));
    printf("%d wrong\n", wrong);
  }
  cudaFree(in), cudaFree(out);
}
