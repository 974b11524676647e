// Host code only: a recursive merge sort, then a histogram.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned seed = 1;

static int next_int(int bound) {
    seed = seed * 1664525u + 1013904223u;
    return (int)((seed >> 8) % bound);
}

void merge_sort(int *keys, int *spare, int count) {
    if (count < 2) return;
    int half = count / 2, a = 0, b = half;
    merge_sort(keys, spare, half);
    merge_sort(keys + half, spare, count - half);
    for (int i = 0; i < count; i++) spare[i] = b == count || (a < half && keys[a] <= keys[b]) ? keys[a++] : keys[b++];
    for (int i = 0; i < count; i++) keys[i] = spare[i];
}

int main(int argc, char **argv) {
    int large = argc > 1 && strcmp(argv[1], "large") == 0;
    int n = large ? 2000000 : 20000, bins[256] = {0};
    int *keys = (int *)malloc(n * sizeof(int)), *spare = (int *)malloc(n * sizeof(int));
    for (int i = 0; i < n; i++) keys[i] = next_int(1000000);
    merge_sort(keys, spare, n);
    for (int i = 0; i < n; i++) bins[(keys[i] + i) % 256]++;
    printf("checksum %d\n", bins[7] + keys[n / 3]);
    free(keys);
    free(spare);
    return 0;
}
