// Memory nodes are refused, since the memory would be freed at the capture and not at the launch.
int main() {
  int *x;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&x, 4, stream); // expect: unsupported "allocating or freeing in a graph"
}
