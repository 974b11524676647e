// unrecorded: CUDA 12 removed what it tests
// Texture and surface references, as textbooks from before CUDA 12 use them.
texture<float> line;
texture<float, 2> plane;
texture<uchar4, cudaTextureType1D, cudaReadModeNormalizedFloat> colours;
surface<void, 2> canvas;
texture<int> forgotten;

__global__ void paint() { surf2Dwrite(10.0f * threadIdx.y + threadIdx.x, canvas, threadIdx.x * 4, threadIdx.y); }
__global__ void sample() {
  printf("%g %g | ", tex1Dfetch(line, 2), tex1Dfetch(line, 3));
  printf("%g %g | %g\n", tex2D(plane, 1.0f, 1.5f), tex2D(plane, -3, 1.5f), tex1Dfetch(colours, 0).y);
}
__global__ void sample_unbound() { printf("%d\n", tex1Dfetch(forgotten, 0)); } // expect: api "not bound"

int main() {
  float values[] = {1, 2, 3, 4}, *numbers;
  uchar4 colour = {0, 51, 0, 0}, *pixels;
  cudaArray *array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMalloc(&numbers, sizeof values), cudaMalloc(&pixels, 4), cudaMallocArray(&array, &plane.channelDesc, 2, 2);
  cudaMemcpy(numbers, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemcpy(pixels, &colour, 4, cudaMemcpyHostToDevice);
  cudaBindTexture(NULL, line, numbers, 3 * sizeof(float)); // expect: warning "cudaCreateTextureObject"
  cudaBindTexture(NULL, colours, pixels);
  cudaBindSurfaceToArray(canvas, array);                   // expect: warning
  cudaBindTextureToArray(plane, array, format);            // expect: warning
  paint<<<1, dim3(2, 2)>>>();
  sample<<<1, 1>>>();
  plane.filterMode = cudaFilterModeLinear, plane.addressMode[0] = cudaAddressModeBorder;
  sample<<<1, 1>>>();
  cudaBindTexture2D(NULL, &plane, numbers, &format, 2, 2, 8); // expect: warning
  sample<<<1, 1>>>();
  cudaUnbindTexture(line);
  sample_unbound<<<1, 1>>>();
  cudaDeviceSynchronize();
}
