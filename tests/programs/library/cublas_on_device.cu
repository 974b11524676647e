// cuBLAS with its scalars, and a batch's pointers, in device memory.
#include <cublas_v2.h>

__managed__ float x[] = {3, -1, 4, 2}, y[] = {1, 1, 1, 1}, products[8], *as[2], *cs[2];

void show(const float *values, int count) {
  cudaDeviceSynchronize();
  for (int i = 0; i < count; i++) printf("%g%c", values[i], i + 1 < count ? ' ' : '\n');
}

int main() {
  float one = 1, zero = 0, *dot;
  int least;
  cublasHandle_t handle;
  cublasCreate(&handle), cudaMalloc(&dot, sizeof(float));
  as[0] = x, as[1] = y, cs[0] = products, cs[1] = products + 4;
  cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, as, 2, as, 2, &zero, cs, 2, 2), show(products, 8);
  cublasSger(handle, 2, 2, &one, x, 1, x + 2, 1, products + 4, 2), show(products + 4, 4);
  cublasIsamin(handle, 4, x, 1, &least), printf("%d\n", least);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(handle, 4, x, 1, y, 1, dot), cublasSaxpy(handle, 4, dot, x, 1, y, 1);
  cublasSswap(handle, 4, x, 1, y, 1), show(x, 4);
  cublasDestroy(handle), cudaFree(dot);
}
