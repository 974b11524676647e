// Work that a library does on the host cannot go into a graph.
#include <cufft.h>

int main() {
  cufftComplex *x;
  cufftHandle plan;
  cudaStream_t stream;
  cudaMalloc(&x, 8 * sizeof *x), cudaStreamCreate(&stream);
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1), cufftSetStream(plan, stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cufftExecC2C(plan, x, x, CUFFT_FORWARD); // expect: unsupported "cuFFT in a graph"
}
