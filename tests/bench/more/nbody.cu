// The pull of all bodies on each, with an array of structures.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void pull(const float *bodies, float *forces, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = bodies[4 * i], y = bodies[4 * i + 1], z = bodies[4 * i + 2], fx = 0, fy = 0, fz = 0;
    for (int j = 0; j < n; j++) {
        float dx = bodies[4 * j] - x, dy = bodies[4 * j + 1] - y, dz = bodies[4 * j + 2] - z;
        float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
        float scale = bodies[4 * j + 3] * inverse * inverse * inverse;
        fx += dx * scale, fy += dy * scale, fz += dz * scale;
    }
    forces[i] = fx * fx + fy * fy + fz * fz;
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 6000 : 300;

    float *bodies = (float *)malloc(4 * n * sizeof(float)), *d_bodies;
    for (int i = 0; i < 4 * n; i++) bodies[i] = next_int(1000) / 1000.0f;
    cudaMalloc((void **)&d_bodies, 4 * n * sizeof(float));
    cudaMemcpy(d_bodies, bodies, 4 * n * sizeof(float), cudaMemcpyHostToDevice);

    float *forces = (float *)malloc(n * sizeof(float)), *d_forces;
    for (int i = 0; i < n; i++) forces[i] = 0;
    cudaMalloc((void **)&d_forces, n * sizeof(float));
    cudaMemcpy(d_forces, forces, n * sizeof(float), cudaMemcpyHostToDevice);

    pull<<<(n + 127) / 128, 128>>>(d_bodies, d_forces, n);
    cudaMemcpy(forces, d_forces, n * sizeof(float), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)forces[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_bodies);
    free(bodies);
    cudaFree(d_forces);
    free(forces);
    return 0;
}
