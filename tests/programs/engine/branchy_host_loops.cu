// Host loops whose turns branch on their data, or index by it.
#include <stdio.h>
#include <stdlib.h>

enum { N = 500 };

static void bubble_sort(int *keys) {
  for (int end = N - 1; end > 0; end--)
    for (int i = 0; i < end; i++)
      if (keys[i] > keys[i + 1]) {
        int larger = keys[i];
        keys[i] = keys[i + 1], keys[i + 1] = larger;
      }
}

// The pointer moves from one allocation to another between turns.
static long zigzag(const short *a, const short *b) {
  long sum = 0;
  const short *from = a;
  for (int i = 0; i < N; i++) {
    sum += from[i];
    if (from[i] % 7 == 0) from = from == a ? b : a;
  }
  return sum;
}

int main() {
  int *keys = (int *)malloc(N * sizeof(int)), counts[16] = {0};
  short *a = (short *)malloc(N * sizeof(short)), *b = (short *)malloc(N * sizeof(short));
  for (int i = 0; i < N; i++) keys[i] = i * 7919 % 1009, a[i] = i * 31 % 101, b[i] = -(i * 17 % 89);
  bubble_sort(keys);
  for (int i = 0; i < N; i++) counts[keys[i] / 64]++;
  printf("%d %d %d, %d %d, %ld\n", keys[0], keys[N / 2], keys[N - 1], counts[0], counts[15], zigzag(a, b));
  free(keys), free(a), free(b);
}
