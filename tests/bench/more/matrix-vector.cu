// A matrix times a vector in doubles, one thread for a row, so that loads are strided.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void multiply(const double *matrix, const double *x, double *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    double sum = 0;
    for (int j = 0; j < n; j++) sum += matrix[i * n + j] * x[j];
    y[i] = sum;
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 1500 : 400;
    int rounds = large ? 40 : 1;

    double *matrix = (double *)malloc(n * n * sizeof(double)), *d_matrix;
    for (int i = 0; i < n * n; i++) matrix[i] = next_int(1000) / 1000.0f;
    cudaMalloc((void **)&d_matrix, n * n * sizeof(double));
    cudaMemcpy(d_matrix, matrix, n * n * sizeof(double), cudaMemcpyHostToDevice);

    double *x = (double *)malloc(n * sizeof(double)), *d_x;
    for (int i = 0; i < n; i++) x[i] = next_int(1000) / 1000.0f;
    cudaMalloc((void **)&d_x, n * sizeof(double));
    cudaMemcpy(d_x, x, n * sizeof(double), cudaMemcpyHostToDevice);

    double *y = (double *)malloc(n * sizeof(double)), *d_y;
    for (int i = 0; i < n; i++) y[i] = 0;
    cudaMalloc((void **)&d_y, n * sizeof(double));
    cudaMemcpy(d_y, y, n * sizeof(double), cudaMemcpyHostToDevice);

    for (int r = 0; r < rounds; r++) multiply<<<(n + 127) / 128, 128>>>(d_matrix, d_x, d_y, n);
    cudaMemcpy(y, d_y, n * sizeof(double), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)y[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_matrix);
    free(matrix);
    cudaFree(d_x);
    free(x);
    cudaFree(d_y);
    free(y);
    return 0;
}
