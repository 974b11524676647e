// The intrinsics on packed bytes and halves. Each line mixes its results for 256 pairs, and is what nvcc's PTX gives.
#define BOTH(name) BINARY(name##2) BINARY(name##4)
#define SIGNS(name) BOTH(name##s) BOTH(name##u)
#define ALL \
  BOTH(add) BOTH(addss) BOTH(addus) BOTH(sub) BOTH(subss) BOTH(subus) SIGNS(avg) BOTH(haddu) SIGNS(absdiff) SIGNS(sad) \
  SIGNS(min) SIGNS(max) BOTH(cmpeq) BOTH(setne) SIGNS(cmplt) SIGNS(setle) SIGNS(setgt) SIGNS(cmpge) \
  ONE(__vneg4(a)) ONE(__vnegss2(a)) ONE(__vabs2(a)) ONE(__vabsss4(a)) \
  ONE(__dp2a_lo((int)a, (int)b, 5)) ONE(__dp2a_hi(a, b, 5u))
#define BINARY(name) ONE(__v##name(a, b))

__global__ void apply(const unsigned *words, unsigned *sums) {
  unsigned a = words[threadIdx.x / 16], b = words[threadIdx.x % 16];
#define ONE(result) atomicAdd(sums++, (result) * (2 * threadIdx.x + 1));
  ALL
#undef ONE
}

__managed__ unsigned sums[64], words[16] = {0, ~0u, 0x80808080, 0x7f7f7f7f, 0x80007fff, 0x01ff8100, 0xfffe0001};

int main() {
  for (int i = 7; i < 16; i++) words[i] = i * 2654435761u;
  apply<<<1, 256>>>(words, sums);
  cudaDeviceSynchronize();
  int i = 0;
#define ONE(result) printf("%s %08x\n", #result, sums[i++]);
  ALL
}
