// Packed bit-fields follow one another with no gap, as with gcc. One may straddle words, or end with its struct.
#include <cstdio>

struct __attribute__((packed)) Wide {
  char small : 3;
  int middle : 31;
  long long large : 63;
};

#pragma pack(push, 1)
struct Pixel {
  unsigned char tag;
  unsigned color : 24;
};
struct Header {
  unsigned version : 4, length : 30;
  bool last : 1;
  int : 0;
  unsigned char after : 2;
};
#pragma pack(4)
struct Pair {
  unsigned first : 20, second : 20;
};
#pragma pack(pop)

constexpr Wide folded = {-2, 1 << 29, -(1LL << 61) - 7};
static_assert(folded.small == -2 && folded.middle == 1 << 29 && folded.large == -(1LL << 61) - 7, "");
Pixel initialized = {7, 0x123456};

__host__ __device__ void exercise(Pixel *pixels, int seed) {
  Wide wide = {1, -123456789 * seed, -5LL * seed}, copy = wide;
  copy.large *= 1LL << 58;
  copy.middle++;
  printf("%d %d %lld\n", copy.small, copy.middle, (long long)copy.large);
  pixels[1].tag = 1;
  pixels[1].color = 0xabcdef * seed;
  pixels[0] = pixels[1];
  Header header = {9, 0x3fffffffu * seed, true, 3};
  header.length -= 1;
  Pair pair = {0xfffff, 0x80001u * seed};
  printf("%x %x %x %d %d %x %x\n", pixels[0].color, header.version, header.length, header.last, header.after,
         pair.first, pair.second);
}

__global__ void on_device(Pixel *pixels, int seed) { exercise(pixels, seed); }

int main(int argc, char **) {
  printf("%zu %zu %zu %zu\n", sizeof(Wide), sizeof(Pixel), sizeof(Header), sizeof(Pair));
  printf("%d %x\n", initialized.tag, initialized.color);
  Pixel *pixels = new Pixel[2];
  exercise(pixels, argc);
  delete[] pixels;
  cudaMalloc(&pixels, 2 * sizeof(Pixel));
  on_device<<<1, 1>>>(pixels, argc);
  cudaFree(pixels);
}
