// Host code only: prices by a formula that calls the math library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

float normal(float d) {
    float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
    float tail = 0.39894228f * expf(-0.5f * d * d) * k * (0.31938153f + k * (-0.35656378f + k * 1.7814779f));
    return d > 0 ? 1.0f - tail : tail;
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    double sum = 0;
    for (int i = 0; i < (large ? 8000000 : 50000); i++) {
        float price = 5 + next_int(2500) / 100.0f, strike = 1 + next_int(99), years = 0.25f + next_int(10);
        float spread = 0.3f * sqrtf(years), d = (logf(price / strike) + 0.065f * years) / spread;
        sum += price * normal(d) - strike * expf(-0.02f * years) * normal(d - spread);
    }
    printf("checksum %.9g\n", sum);
    return 0;
}
