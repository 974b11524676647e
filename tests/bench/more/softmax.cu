// Softmax of each row: a block for a row, with two reductions.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK 128

__global__ void softmax(const float *in, float *out, int width) {
    __shared__ float partial[BLOCK];
    int t = threadIdx.x, row = blockIdx.x * width;
    float most = -1e30f, sum = 0.0f;
    for (int j = t; j < width; j += BLOCK) most = fmaxf(most, in[row + j]);
    partial[t] = most;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] = fmaxf(partial[t], partial[t + stride]);
        __syncthreads();
    }
    most = partial[0];
    __syncthreads();
    for (int j = t; j < width; j += BLOCK) sum += expf(in[row + j] - most);
    partial[t] = sum;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] += partial[t + stride];
        __syncthreads();
    }
    for (int j = t; j < width; j += BLOCK) out[row + j] = expf(in[row + j] - most) / partial[0];
}

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int width = 1000;
    int rows = large ? 2000 : 50;
    int rounds = large ? 5 : 1;

    float *in = (float *)malloc(rows * width * sizeof(float)), *d_in;
    for (int i = 0; i < rows * width; i++) in[i] = next_int(1000) / 100.0f;
    cudaMalloc((void **)&d_in, rows * width * sizeof(float));
    cudaMemcpy(d_in, in, rows * width * sizeof(float), cudaMemcpyHostToDevice);

    float *out = (float *)malloc(rows * width * sizeof(float)), *d_out;
    for (int i = 0; i < rows * width; i++) out[i] = 0;
    cudaMalloc((void **)&d_out, rows * width * sizeof(float));
    cudaMemcpy(d_out, out, rows * width * sizeof(float), cudaMemcpyHostToDevice);

    for (int r = 0; r < rounds; r++) softmax<<<rows, BLOCK>>>(d_in, d_out, width);
    cudaMemcpy(out, d_out, rows * width * sizeof(float), cudaMemcpyDeviceToHost);

    double sum = 0;
    for (int i = 0; i < rows * width; i++) sum += (double)out[i] * (1 + next_int(100));
    printf("checksum %.9g\n", sum);

    cudaFree(d_in);
    free(in);
    cudaFree(d_out);
    free(out);
    return 0;
}
