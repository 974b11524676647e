// Host code only: heat diffusion, in one long loop in main.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 1000 : 100, steps = large ? 300 : 10;
    float *in = (float *)malloc(n * n * sizeof(float)), *out = (float *)calloc(n * n, sizeof(float));
    for (int i = 0; i < n * n; i++) in[i] = next_int(1000) / 1000.0f;
    for (int s = 0; s < steps; s++) {
        for (int y = 1; y < n - 1; y++)
            for (int x = 1; x < n - 1; x++) {
                int i = y * n + x;
                out[i] = in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4.0f * in[i]);
            }
        float *result = out;
        out = in;
        in = result;
    }
    double sum = 0;
    for (int i = 0; i < n * n; i++) sum += in[i];
    printf("checksum %.9g\n", sum);
    free(in);
    free(out);
    return 0;
}
