// Turns of an outer host loop may run side by side, but only where that changes nothing.
#include <stdio.h>
#include <stdlib.h>

const int N = 43;
float a[N * N], b[N * N], c[N * N];

double sum_of(const float *values) {
  double sum = 0;
  for (int i = 0; i < N * N; i++) sum += values[i] * (1 + i % 7);
  return sum;
}

__noinline__ void product(const float *x, const float *y, float *z, int n) {
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += x[row * n + k] * y[k * n + column];
      z[row * n + column] = sum / n;
    }
}

__noinline__ void product_in_memory(const float *x, const float *y, float *z, int n) {
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      z[row * n + column] = 0;
      for (int k = n - 1; k >= 0; k--) z[row * n + column] += x[row * n + k] * y[k * n + column] / 64;
    }
}

__noinline__ double carried(const float *x, int n) {
  double total = 1, before = 0;
  const float *row = x;
  for (int i = 0; i < n; i++, row += n) {
    float most = row[0];
    int k;
    for (k = 1; k <= n - 1; k++) most = row[k] > most ? row[k] : most;
    double next = total / 2 + most + before + k;
    before = total;
    total = next;
  }
  return total + before;
}

__noinline__ float fed_back(const float *x, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++) sum = sum / 2 + x[i * n + k];
  return sum;
}

__noinline__ void running_rows(float *x, int n) {
  for (int i = 1; i < n; i++)
    for (int k = 0; k < n; k++) x[i * n + k] += x[(i - 1) * n + n - 1 - k] / 2;
}

int main() {
  for (int i = 0; i < N * N; i++) a[i] = i % 13 / 7.0f, b[i] = i % 11 / 9.0f;
  float *fresh = (float *)malloc(sizeof c);
  product(a, b, c, N);
  product_in_memory(a, b, fresh, N);
  printf("%.6f %.6f\n", sum_of(c), sum_of(fresh));
  product(c, b, c, N);
  product_in_memory(fresh, b, fresh, N);
  printf("%.6f %.6f\n", sum_of(c), sum_of(fresh));
  running_rows(a, N);
  printf("%.6f %.6f %.6f\n", carried(a, N), fed_back(a, N), sum_of(a));
  free(fresh);
}
