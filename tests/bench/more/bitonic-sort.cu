// Bitonic sort, with a launch for each step. Whether a thread swaps depends on the data.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void sort_step(int *keys, int j, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int other = i ^ j;
    if (other > i) {
        int a = keys[i], b = keys[other];
        if ((a > b) == ((i & k) == 0)) {
            keys[i] = b;
            keys[other] = a;
        }
    }
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 1 << 18 : 1 << 11;

    int *keys = (int *)malloc(n * sizeof(int)), *d_keys;
    for (int i = 0; i < n; i++) keys[i] = next_int(100000);
    cudaMalloc((void **)&d_keys, n * sizeof(int));
    cudaMemcpy(d_keys, keys, n * sizeof(int), cudaMemcpyHostToDevice);

    for (int k = 2; k <= n; k *= 2)
        for (int j = k / 2; j > 0; j /= 2) sort_step<<<n / 256, 256>>>(d_keys, j, k);
    cudaMemcpy(keys, d_keys, n * sizeof(int), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)keys[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_keys);
    free(keys);
    return 0;
}
