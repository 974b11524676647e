// Long host loops run without a check for each access. They must still compute the same, and find the same faults.
#include <stdio.h>
#include <stdlib.h>
struct Point { short x; double y; };

__noinline__ int sum_spaced(const int *values, int count, int shift) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += values[i << shift];
  return sum;
}

int main(int argc, char **) {
  const int n = 1000;
  int *a = (int *)malloc(n * sizeof(int)), *b = (int *)malloc(n * sizeof(int)), grid[40][30];
  Point *points = (Point *)malloc(n * sizeof(Point));
  for (int i = 0; i < n; i++) a[i] = i * i % 17;
  for (int i = n - 1; i >= 0; i -= 2) b[i] = a[n - 1 - i];
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
  for (Point *p = points; p != points + n; p++) p->x = -3, p->y = 0.5;
  long sum = 0, first = 0;
  for (size_t i = 1; i <= n - 1; i += 2) sum += b[i] + points[i].x * points[i].y * 2;
  for (; first < n; first++)
    if (a[first] > 5000) break;
  for (int y = 0; y < 40; y++)
    for (int x = 0; x < 30; x++) grid[y][x] = x - y;
  printf("%d %ld %ld %d\n", a[n - 1], sum, first, grid[39][29]);
  printf("%d\n", sum_spaced(a, n / 4, argc + 1));

  for (int i = 0; i <= n; i++) sum += a[i];            // expect: out-of-bounds "element 1000"
  for (int x = 0; x < 32; x++) sum += grid[sum & 1][x]; // expect: out-of-bounds "index 30"
  for (int i = 0; i < n; i++) sum += b[i];
  printf("%d\n", sum > 0); // expect: uninitialized "'b[i]' was never set"
}
