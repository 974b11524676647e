// Bytes of colour to bytes of gray, with a flat index cut into row and column.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void to_gray(const unsigned char *rgb, unsigned char *gray, int width, int height) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int y = i / width, x = i % width;
    if (y >= height) return;
    int at = 3 * (y * width + x);
    gray[(height - 1 - y) * width + x] = (77 * rgb[at] + 150 * rgb[at + 1] + 29 * rgb[at + 2]) >> 8;
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int width = large ? 1920 : 320;
    int height = large ? 1080 : 240;
    int rounds = large ? 20 : 1;

    unsigned char *rgb = (unsigned char *)malloc(3 * width * height * sizeof(unsigned char)), *d_rgb;
    for (int i = 0; i < 3 * width * height; i++) rgb[i] = next_int(256);
    cudaMalloc((void **)&d_rgb, 3 * width * height * sizeof(unsigned char));
    cudaMemcpy(d_rgb, rgb, 3 * width * height * sizeof(unsigned char), cudaMemcpyHostToDevice);

    unsigned char *gray = (unsigned char *)malloc(width * height * sizeof(unsigned char)), *d_gray;
    for (int i = 0; i < width * height; i++) gray[i] = 0;
    cudaMalloc((void **)&d_gray, width * height * sizeof(unsigned char));
    cudaMemcpy(d_gray, gray, width * height * sizeof(unsigned char), cudaMemcpyHostToDevice);

    for (int r = 0; r < rounds; r++) to_gray<<<(width * height + 255) / 256, 256>>>(d_rgb, d_gray, width, height);
    cudaMemcpy(gray, d_gray, width * height * sizeof(unsigned char), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < width * height; i++) sum += (double)gray[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_rgb);
    free(rgb);
    cudaFree(d_gray);
    free(gray);
    return 0;
}
