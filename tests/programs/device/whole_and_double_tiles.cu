// Tensor cores multiply 8-bit integers and doubles exactly.
#include <mma.h>
#include <stdio.h>
using namespace nvcuda::wmma;

template <class T, class Sum, int M, int N, int K> __global__ void multiply(const T *a, const T *b, Sum *c) {
  fragment<matrix_a, M, N, K, T, row_major> left;
  fragment<matrix_b, M, N, K, T, col_major> right;
  fragment<accumulator, M, N, K, Sum> sums;
  load_matrix_sync(left, a, K), load_matrix_sync(right, b, K), load_matrix_sync(sums, c, M, mem_col_major);
  mma_sync(sums, left, right, sums);
  store_matrix_sync(c, sums, M, mem_col_major);
}

template <class T, class Sum, int M, int N, int K> void check() {
  T *a, *b;
  Sum *c;
  cudaMallocManaged(&a, M * K * sizeof(T)), cudaMallocManaged(&b, N * K * sizeof(T));
  cudaMallocManaged(&c, M * N * sizeof(Sum));
  for (int i = 0; i < M * K; i++) a[i] = (T)(i * 37 % 251 - 120);
  for (int i = 0; i < N * K; i++) b[i] = (T)(i * 53 % 241 - 110);
  for (int i = 0; i < M * N; i++) c[i] = i;
  multiply<T, Sum, M, N, K><<<1, 32>>>(a, b, c);
  cudaDeviceSynchronize();
  int right = 0;
  for (int i = 0; i < M * N; i++) {
    Sum sum = i;
    for (int k = 0; k < K; k++) sum += a[i % M * K + k] * b[i / M * K + k];
    right += sum == c[i];
  }
  printf("%d of %d\n", right, M * N);
  cudaFree(a), cudaFree(b), cudaFree(c);
}

int main() {
  check<signed char, int, 16, 16, 16>();
  check<unsigned char, int, 32, 8, 16>();
  check<signed char, int, 8, 32, 16>();
  check<double, double, 8, 8, 4>();
}
