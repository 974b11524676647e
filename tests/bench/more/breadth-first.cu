// Breadth-first search of a random graph, a launch for each level.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEGREE 6

__global__ void visit(const int *edges, int *levels, int *frontier, int *next, int n, int level) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || !frontier[i]) return;
    frontier[i] = 0;
    for (int e = 0; e < DEGREE; e++) {
        int to = edges[i * DEGREE + e];
        if (atomicCAS(&levels[to], -1, level) == -1) atomicExch(&next[to], 1);
    }
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 1000000 : 12000;

    int *edges = (int *)malloc(n * DEGREE * sizeof(int)), *d_edges;
    for (int i = 0; i < n * DEGREE; i++) edges[i] = next_int(n);
    cudaMalloc((void **)&d_edges, n * DEGREE * sizeof(int));
    cudaMemcpy(d_edges, edges, n * DEGREE * sizeof(int), cudaMemcpyHostToDevice);

    int *levels = (int *)malloc(n * sizeof(int)), *d_levels;
    for (int i = 0; i < n; i++) levels[i] = i ? -1 : 0;
    cudaMalloc((void **)&d_levels, n * sizeof(int));
    cudaMemcpy(d_levels, levels, n * sizeof(int), cudaMemcpyHostToDevice);

    int *frontier = (int *)malloc(n * sizeof(int)), *d_frontier;
    for (int i = 0; i < n; i++) frontier[i] = i == 0;
    cudaMalloc((void **)&d_frontier, n * sizeof(int));
    cudaMemcpy(d_frontier, frontier, n * sizeof(int), cudaMemcpyHostToDevice);

    int *next = (int *)malloc(n * sizeof(int)), *d_next;
    for (int i = 0; i < n; i++) next[i] = 0;
    cudaMalloc((void **)&d_next, n * sizeof(int));
    cudaMemcpy(d_next, next, n * sizeof(int), cudaMemcpyHostToDevice);

    for (int level = 1; level < 16; level++) {
        visit<<<(n + 255) / 256, 256>>>(d_edges, d_levels, d_frontier, d_next, n, level);
        int *emptied = d_frontier;
        d_frontier = d_next;
        d_next = emptied;
    }
    cudaMemcpy(levels, d_levels, n * sizeof(int), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)levels[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_edges);
    free(edges);
    cudaFree(d_levels);
    free(levels);
    cudaFree(d_frontier);
    free(frontier);
    cudaFree(d_next);
    free(next);
    return 0;
}
