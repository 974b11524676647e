// Loops over rows of uneven length, one of them longer than a warp's turn, with an index that is valid but negative.
#include <stdio.h>

const int ROWS = 100, LONG_ROW = 40000, ENTRIES = LONG_ROW + 10 * ROWS;

__global__ void row_sums(const int *starts, const short *columns, const double *x, double *sums, long long *ends) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= ROWS || row % 7 == 3) return;
  double sum = row;
  int j = starts[row];
  for (; j < starts[row + 1]; j++) sum = sum / 2 + x[columns[j]] * threadIdx.x;
  sums[row] = sum;
  ends[row] = j;
}

__managed__ int starts[ROWS + 1];
__managed__ short columns[ENTRIES];
__managed__ double x[65], sums[ROWS];
__managed__ long long ends[ROWS];

int main() {
  for (int row = 0; row < ROWS; row++) starts[row + 1] = starts[row] + (row == 70 ? LONG_ROW : row * 5 % 11);
  for (int j = 0; j < ENTRIES; j++) columns[j] = j == 200 ? -1 : j * 13 % 64;
  for (int i = 0; i < 65; i++) x[i] = i / 4.0;
  row_sums<<<2, 64>>>(starts, columns, x + 1, sums, ends);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int row = 0; row < ROWS; row++) {
    double sum = row;
    for (int j = starts[row]; j < starts[row + 1]; j++) sum = sum / 2 + x[columns[j] + 1] * (row % 64);
    if (row % 7 != 3) wrong += sums[row] != sum || ends[row] != starts[row + 1];
  }
  printf("%d wrong of %d entries\n", wrong, starts[ROWS]);
}
