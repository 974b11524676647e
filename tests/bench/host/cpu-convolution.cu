// Host code only: a filter whose taps are tested against the edges.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

void convolve(const float *in, const float *weights, float *out, int n, int radius) {
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            float sum = 0.0f;
            for (int dy = -radius; dy <= radius; dy++)
                for (int dx = -radius; dx <= radius; dx++)
                    if (y + dy >= 0 && y + dy < n && x + dx >= 0 && x + dx < n)
                        sum += in[(y + dy) * n + x + dx] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
            out[y * n + x] = sum;
        }
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 2400 : 100, radius = argc > 2 ? atoi(argv[2]) : 3;
    float weights[225], *in = (float *)malloc(n * n * sizeof(float)), *out = (float *)malloc(n * n * sizeof(float));
    for (int i = 0; i < 225; i++) weights[i] = next_int(100) / 100.0f;
    for (int i = 0; i < n * n; i++) in[i] = next_int(1000) / 1000.0f;
    convolve(in, weights, out, n, radius);
    double sum = 0;
    for (int i = 0; i < n * n; i++) sum += out[i];
    printf("checksum %.9g\n", sum);
    free(in);
    free(out);
    return 0;
}
