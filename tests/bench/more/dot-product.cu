// A dot product: a grid-stride loop, a reduction in shared memory, and one atomic for each block.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK 256

__global__ void dot_product(const int *a, const int *b, int *total, int n) {
    __shared__ int partial[BLOCK];
    int t = threadIdx.x, sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) sum += a[i] * b[i];
    partial[t] = sum;
    __syncthreads();
    for (int stride = 1; stride < BLOCK; stride *= 2) {
        if (t % (2 * stride) == 0) partial[t] += partial[t + stride];
        __syncthreads();
    }
    if (t == 0) atomicAdd(total, partial[0]);
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 2000000 : 150000;
    int rounds = large ? 40 : 1;

    int *a = (int *)malloc(n * sizeof(int)), *d_a;
    for (int i = 0; i < n; i++) a[i] = next_int(4);
    cudaMalloc((void **)&d_a, n * sizeof(int));
    cudaMemcpy(d_a, a, n * sizeof(int), cudaMemcpyHostToDevice);

    int *b = (int *)malloc(n * sizeof(int)), *d_b;
    for (int i = 0; i < n; i++) b[i] = next_int(4);
    cudaMalloc((void **)&d_b, n * sizeof(int));
    cudaMemcpy(d_b, b, n * sizeof(int), cudaMemcpyHostToDevice);

    int *total = (int *)malloc(1 * sizeof(int)), *d_total;
    for (int i = 0; i < 1; i++) total[i] = 0;
    cudaMalloc((void **)&d_total, 1 * sizeof(int));
    cudaMemcpy(d_total, total, 1 * sizeof(int), cudaMemcpyHostToDevice);

    for (int r = 0; r < rounds; r++) dot_product<<<128, BLOCK>>>(d_a, d_b, d_total, n);
    cudaMemcpy(total, d_total, 1 * sizeof(int), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < 1; i++) sum += (double)total[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_a);
    free(a);
    cudaFree(d_b);
    free(b);
    cudaFree(d_total);
    free(total);
    return 0;
}
