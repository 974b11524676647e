// The assignment step of k-means, and a count of each cluster by atomics.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIMENSIONS 8

__global__ void assign(const float *points, const float *centres, int *counts, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float least = 1e30f;
    int nearest = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0.0f;
        for (int d = 0; d < DIMENSIONS; d++) {
            float gap = points[i * DIMENSIONS + d] - centres[c * DIMENSIONS + d];
            distance += gap * gap;
        }
        if (distance < least) least = distance, nearest = c;
    }
    atomicAdd(&counts[nearest], 1);
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 200000 : 800;
    int k = 20;
    int rounds = large ? 8 : 1;

    float *points = (float *)malloc(n * DIMENSIONS * sizeof(float)), *d_points;
    for (int i = 0; i < n * DIMENSIONS; i++) points[i] = next_int(64);
    cudaMalloc((void **)&d_points, n * DIMENSIONS * sizeof(float));
    cudaMemcpy(d_points, points, n * DIMENSIONS * sizeof(float), cudaMemcpyHostToDevice);

    float *centres = (float *)malloc(k * DIMENSIONS * sizeof(float)), *d_centres;
    for (int i = 0; i < k * DIMENSIONS; i++) centres[i] = next_int(64);
    cudaMalloc((void **)&d_centres, k * DIMENSIONS * sizeof(float));
    cudaMemcpy(d_centres, centres, k * DIMENSIONS * sizeof(float), cudaMemcpyHostToDevice);

    int *counts = (int *)malloc(k * sizeof(int)), *d_counts;
    for (int i = 0; i < k; i++) counts[i] = 0;
    cudaMalloc((void **)&d_counts, k * sizeof(int));
    cudaMemcpy(d_counts, counts, k * sizeof(int), cudaMemcpyHostToDevice);

    for (int r = 0; r < rounds; r++) assign<<<(n + 255) / 256, 256>>>(d_points, d_centres, d_counts, n, k);
    cudaMemcpy(counts, d_counts, k * sizeof(int), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < k; i++) sum += (double)counts[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_points);
    free(points);
    cudaFree(d_centres);
    free(centres);
    cudaFree(d_counts);
    free(counts);
    return 0;
}
