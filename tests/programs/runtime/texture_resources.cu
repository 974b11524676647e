// A texture tells of its resource, whose pitch must be aligned.
#include <stdio.h>

int main() {
  cudaResourceDesc given = {cudaResourceTypePitch2D}, told;
  auto &rows = given.res.pitch2D;
  rows.desc = cudaCreateChannelDesc<float>(), rows.width = 5, rows.height = 3;
  cudaMallocPitch(&rows.devPtr, &rows.pitchInBytes, 5 * sizeof(float), 3);
  cudaTextureDesc sampler = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &given, &sampler, 0);
  cudaGetTextureObjectResourceDesc(&told, texture);
  printf("%d %zu %d\n", told.resType, told.res.pitch2D.height, told.res.pitch2D.pitchInBytes == rows.pitchInBytes);
  cudaDestroyTextureObject(texture);
  rows.pitchInBytes = 5 * sizeof(float);
  printf("%d\n", cudaCreateTextureObject(&texture, &given, &sampler, 0));
  cudaFree(told.res.pitch2D.devPtr);
}
