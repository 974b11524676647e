// Legal forms that few programs use.
#include <cstdio>

template <class T> __device__ T square(T x) { return x * x; }
template <class T, T (*F)(T)> __global__ void apply(T x) { printf("%g\n", F(x)); }
__device__ int table[2] = {5, 6};
template <int *Table> __device__ int second() { return Table[1]; }
__global__ void look() { printf("%d\n", second<table>()); }
int counter;
const char label[] = "label";
template <int &Counter, const char *Label> void count() { printf("%s %d\n", Label, ++Counter); }

template <class... F> struct Overloads : F... { using F::operator()...; };
template <class... F> Overloads(F...) -> Overloads<F...>;

struct Sized {
  int size;
  template <class T> Sized(T) : size(sizeof(T)) {}
};
struct Heir : Sized {
  using Sized::Sized;
  int own = 3;
};

struct Part {
  int x = 0;
  int get() { return x; }
};
struct Left : Part {};
struct Right : Part {};
struct Both : Left, Right {};

struct Proxy {
  float value;
  operator float &() { return value; }
  int operator->*(int x) { return x; }
};

struct Sizes {
  int count = 4;
  int bytes = count * 4;
  int *last = &bytes;
  __host__ __device__ int other() const { return Sizes{1}.bytes; }
};
__global__ void sized(int n) { printf("%d %d\n", *Sizes{n}.last, Sizes{}.other()); }
struct Square { int side, area = side * side; };
static_assert(Square{3}.area == 9, "");

enum Letter : char { LETTER_A = 'a' };
int width(char) { return 1; }
int width(int) { return 4; }

int main() {
  sized<<<1, 1>>>(5);
  apply<double, square><<<1, 1>>>(1.5);
  look<<<1, 1>>>();
  cudaDeviceSynchronize();
  count<counter, label>();

  Overloads call{[](int) { return 'i'; }, [](double) { return 'd'; }};
  Heir heir(1.0), copy(heir);
  printf("%c %c %d %d %d\n", call(1), call(1.0), heir.size, heir.own, copy.size);

  Both both;
  both.Right::x = 2;
  printf("%d %d %d\n", both.Left::get(), both.Right::get(), both.Right::x);
  try {
    throw &static_cast<Right &>(both);
  } catch (const Part *part) {
    printf("caught %d\n", part->x);
  }

  Sizes sizes[2] = {{2}};
  printf("%d %d %d\n", sizes[0].bytes, *sizes[1].last, width(LETTER_A));

  Proxy proxy{1};
  proxy += 2;
  int digraphs<:2:> = <%1, 2%>;
  auto [first, second]{digraphs};
  printf("%g %d %d %d\n", proxy.value, proxy->*4, first, second);
}
