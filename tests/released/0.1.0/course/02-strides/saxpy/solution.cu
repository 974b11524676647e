// A kernel needs no main: the form below launches it.
__global__ void saxpy(int n, float a, const float *x,
                      const float *y, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = a * x[i] + y[i];
}
