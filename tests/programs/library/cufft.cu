// cuFFT against the defining sum, and there and back in place.
#include <cufft.h>

int main() {
  const int rows = 3, columns = 14, half = columns / 2 + 1, count = rows * columns;
  cufftComplex *signal, *spectrum;
  cudaMallocManaged(&signal, 2 * count * sizeof *signal), cudaMallocManaged(&spectrum, 2 * count * sizeof *signal);
  for (int i = 0; i < 2 * count; i++) signal[i] = {(float)(i * i % 7), 0};
  cufftHandle plan, forth, back;

  // Two transforms whose elements alternate.
  int size = count;
  cufftPlanMany(&plan, 1, &size, &size, 2, 1, &size, 1, count, CUFFT_C2C, 2);
  cufftExecC2C(plan, signal, spectrum, CUFFT_FORWARD);
  cudaDeviceSynchronize();
  double worst = 0;
  for (int k = 0; k < 2 * count; k++) {
    double x = 0, y = 0;
    for (int i = 0; i < count; i++) {
      double angle = -2 * M_PI * i * k / count, value = signal[2 * i + k / count].x;
      x += value * cos(angle), y += value * sin(angle);
    }
    worst = fmax(worst, hypot(spectrum[k].x - x, spectrum[k].y - y));
  }
  printf("%d\n", worst < 1e-4);

  float *padded = (float *)signal;
  for (int i = 0; i < count; i++) padded[i / columns * 2 * half + i % columns] = i % 5;
  cufftPlan2d(&forth, rows, columns, CUFFT_R2C), cufftPlan2d(&back, rows, columns, CUFFT_C2R);
  cufftExecR2C(forth, padded, signal), cudaDeviceSynchronize();
  printf("%g\n", signal[0].x);
  cufftExecC2R(back, signal, padded), cudaDeviceSynchronize();
  worst = 0;
  for (int i = 0; i < count; i++) worst = fmax(worst, fabs(padded[i / columns * 2 * half + i % columns] / count - i % 5));
  cufftDestroy(plan);
  printf("%d %d\n", worst < 1e-5, cufftExecC2C(plan, signal, spectrum, CUFFT_FORWARD) == CUFFT_INVALID_PLAN);
  cudaFree(signal), cudaFree(spectrum);
}
