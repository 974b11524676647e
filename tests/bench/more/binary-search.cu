// Each thread looks a key up in a sorted table, in a loop that diverges.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void search(const int *table, int size, int *keys, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int low = 0, high = size, key = keys[i];
    while (low < high) {
        int middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    keys[i] = low;
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int size = 50000;
    int n = large ? 1500000 : 8000;

    int *table = (int *)malloc(size * sizeof(int)), *d_table;
    for (int i = 0; i < size; i++) table[i] = 3 * i + next_int(3);
    cudaMalloc((void **)&d_table, size * sizeof(int));
    cudaMemcpy(d_table, table, size * sizeof(int), cudaMemcpyHostToDevice);

    int *keys = (int *)malloc(n * sizeof(int)), *d_keys;
    for (int i = 0; i < n; i++) keys[i] = next_int(3 * size);
    cudaMalloc((void **)&d_keys, n * sizeof(int));
    cudaMemcpy(d_keys, keys, n * sizeof(int), cudaMemcpyHostToDevice);

    search<<<(n + 255) / 256, 256>>>(d_table, size, d_keys, n);
    cudaMemcpy(keys, d_keys, n * sizeof(int), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)keys[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_table);
    free(table);
    cudaFree(d_keys);
    free(keys);
    return 0;
}
