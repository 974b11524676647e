// What may not be done during a capture fails, and spoils the capture.
#include <stdio.h>

cudaStream_t stream;

void begin(cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) { cudaStreamBeginCapture(stream, mode); }

void end(const char *what, cudaError_t error) {
  cudaStreamCaptureStatus status;
  cudaStreamIsCapturing(stream, &status);
  cudaGraph_t graph;
  printf("%s: %d, status %d, then %d\n", what, error, status, cudaStreamEndCapture(stream, &graph));
  cudaGetLastError();
}

void callback(cudaStream_t, cudaError_t, void *) {}

int main() {
  int *x;
  float time;
  cudaEvent_t outside, inside;
  cudaStreamCreate(&stream), cudaEventCreate(&outside), cudaEventCreate(&inside);
  cudaEventRecord(outside, stream), cudaEventRecord(inside, stream);

  begin(), end("cudaMalloc", cudaMalloc(&x, 4));
  begin(cudaStreamCaptureModeRelaxed), end("relaxed cudaMalloc", cudaMalloc(&x, 4));
  begin(), end("cudaFree", cudaFree(x));
  begin(), end("callback", cudaStreamAddCallback(stream, callback, 0, 0));
  begin(), end("outside event", cudaStreamWaitEvent(stream, outside));
  begin(), cudaEventRecord(inside, stream), end("captured event", cudaEventSynchronize(inside));
  printf("stale time: %d\n", cudaEventElapsedTime(&time, outside, inside) == cudaSuccess);
  stream = cudaStreamPerThread;
  begin(), end("per-thread stream", cudaDeviceSynchronize());
  cudaFree(x);
}
