// flags: --max-instructions 100000
#include <stdio.h>

enum { N = 32 };
float matrix[N * N], sums[N];

int main(int argc, char **) {
  unsigned first = argc - 1;
  for (int row = 0; row < N; row++) {
    float sum = 0;
    for (unsigned k = N - 1; k >= first; k--) sum += matrix[row * N + k]; // expect: out-of-bounds limit
    sums[row] = sum;
  }
  printf("%g\n", sums[3]);
}
