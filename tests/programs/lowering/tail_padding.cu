// A derived class uses the padding at the end of a base that C could not have declared, as under gcc.
#include <stdio.h>

struct Plain { int i; char c; };
struct Built { __host__ __device__ constexpr Built(int n = 0) : i(n), c(n) {} int i; char c; };
struct Bits { __host__ __device__ Bits() : low(0), high(0) {} unsigned low : 3, high : 9; };
struct Large { __host__ __device__ Large() : d(0), text{}, flag(0) {} double d; char text[300]; unsigned flag : 1; };
struct alignas(16) Triple { __host__ __device__ Triple() : x(0), y(0), z(0) {} float x, y, z; };
template <class Base, class T = char> struct With : Base { T tail; };

struct Tag {};
struct Other : Tag {};
struct Tagged : Tag { Tag first; int i; };
struct Twice : Other, Tagged {};

struct Data { int unseen[2]; };
struct Shape { virtual int sides() { return 0; } int corners; };
struct Square : Data, Shape {};

template <class Base, class T = char> __host__ __device__ void show(const char *name) {
  With<Base, T> whole;
  whole.tail = 7;
  Base &base = whole;
  base = Base();
  printf("%s: %d bytes, tail at %d holds %d\n", name, (int)sizeof whole, (int)((char *)&whole.tail - (char *)&whole), (int)whole.tail);
}

__host__ __device__ void show_all() {
  show<Plain>("Plain");
  show<Built>("Built");
  show<Bits>("Bits");
  show<Large>("Large");
  show<Triple, float>("Triple");
  show<Tag>("Tag");
}

__global__ void on_device() { show_all(); }

template <class Base> constexpr int kept() {
  With<Base> whole{{}, 7};
  Base &base = whole;
  base = Base();
  return whole.tail;
}
static_assert(kept<Built>() == 7 && kept<Tag>() == 7, "a copy stops where the base's data does");

template <class T> struct Pair { T a, b; };
struct Buffer { char c; alignas(Pair<double>) char bytes[16]; };
struct __attribute__((packed)) Packed { char c; int i; alignas(4) char aligned; };
enum __attribute__((packed)) Small { LOW, HIGH = 255 };
enum __attribute__((packed)) Signed { BELOW = -129 };

int main() {
  show_all();
  on_device<<<1, 1>>>();
  cudaDeviceSynchronize();
  Tagged tagged;
  printf("%td %zu %zu\n", (char *)&tagged.first - (char *)&tagged, sizeof(Tagged), sizeof(Twice));
  Square *square = new Square();
  printf("%d %d\n", square->corners, square->unseen[1]);
  delete square;
  printf("%zu %zu %zu %zu\n", sizeof(Buffer), sizeof(Packed), sizeof(Small), sizeof(Signed));
}
