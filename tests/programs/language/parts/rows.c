#include <stdio.h>

static int trace(int n, int a[n][n]);

static int trace(int n, int a[n][n]) {
  int sum = 0;
  while (n--) sum += a[n][n];
  return sum;
}

void report(void) {
  int n = 3;
  typedef int Row[n];
  n = 100;
  Row a[3];
  for (int i = 0; i < 9; i++) a[i / 3][i % 3] = i * i;
  printf("%d %zu\n", trace(3, a), sizeof(Row));
}
