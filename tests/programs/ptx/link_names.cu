// Kernels with awkward link names. --kernels must find each in the PTX beside this, which has the names of nvcc 13.0.
// flags: --kernels link_names.ptx
#include <type_traits>
#include <array>
#include <utility>
#include <cuda_fp16.h>
template <class T> struct Add { typedef T type; __device__ T operator()(T a, T b) { return a + b; } };
namespace ns { template <class T, int N = 2> struct Vec { T v[N]; }; template <class T> struct Mul {}; enum class E { A, B }; struct O { struct I {}; template <class T> struct J {}; }; }
template <template <class> class Op, class T> __global__ void a(T *, Op<T>) {}
template <template <class> class Op, class T> __global__ void a2(T *) {}
template <class T> __global__ void b(typename T::type *, T) {}
template <class T, int N> __global__ void c(ns::Vec<T, N * 2>, T (*)[N + 1]) {}
template <class T> __global__ typename std::enable_if<std::is_integral<T>::value>::type d(T *) {}
template <class T> __global__ typename std::enable_if<!std::is_integral<T>::value>::type d(T *) {}
template <class T, typename std::enable_if<sizeof(T) == 4, int>::type = 0> __global__ void e(T) {}
template <class T, class = std::enable_if_t<sizeof(T) == 4>> __global__ void e2(T) {}
template <class T> __global__ void f(ns::Vec<T>) {}
template <class T> __global__ void g(T a, decltype(a + a) *) {}
template <ns::E V, char C, long L, size_t S> __global__ void h() {}
template <class T> static __global__ void i(typename T::type, T *, T *) {}
namespace { template <class T> __global__ void j(T *, T *, ns::O::I *) {} struct Hid {}; __global__ void j2(Hid *, Hid *) {} }
__device__ int tab[2]; template <int *P> __global__ void k() {}
template <class T> __global__ void l(std::array<T, 2>, std::pair<T, int>, ns::O::J<T>, __half, half2 *) {}
__global__ void m(__int128, unsigned __int128 *, std::array<int, 3>, std::pair<int, float> *, std::nullptr_t) {}
template <class... T> struct L {}; template <class... T> __global__ void n(L<T...>, L<>) {}
template <class F> __global__ void o(F) {}
template <class T> void host(T x) { o<<<1, 1>>>([=] __device__() { return x; }); }
struct C { void run() { o<<<1, 1>>>([] __device__(int) {}); } };
static void st() { o<<<1, 1>>>([] __host__ __device__(int) {}); }
template <class T> using Ptr = const T *; template <class T> __global__ void p(Ptr<T>, std::conditional_t<true, T, int>) {}
template <class T> __device__ T sq(T x) { return x; } template <class T, T (*F)(T)> __global__ void q(T) {}
template <auto V> __global__ void r() {}
namespace ns { template <class T> static __global__ void s(Vec<T, 2> *, Vec<T, 2> *) {} static __global__ void s2(O *, O *) {} }
int main() {
  a<Add, int><<<1,1>>>(0, {}); a2<ns::Mul, float><<<1,1>>>(0); a2<Add, Add<int>><<<1,1>>>(0); b<<<1,1>>>(0, Add<int>()); c<int, 1><<<1,1>>>({}, 0);
  d<<<1,1>>>((int*)0); d<<<1,1>>>((float*)0); e<<<1,1>>>(1); e2<<<1,1>>>(1); f<int><<<1,1>>>({}); g<<<1,1>>>(1, 0); h<ns::E::B, 'a', -4, 5><<<1,1>>>();
  i<Add<int>><<<1,1>>>(1, 0, 0); j<float2><<<1,1>>>(0, 0, 0); j2<<<1,1>>>(0, 0); k<tab><<<1,1>>>(); l<int><<<1,1>>>({}, {}, {}, {}, 0); m<<<1,1>>>(0, 0, {}, 0, nullptr);
  n<<<1,1>>>(L<int, char>(), {}); host(1); C().run(); st(); p<int><<<1,1>>>(0, 0); q<float, sq><<<1,1>>>(1); r<3><<<1,1>>>(); ns::s<int><<<1,1>>>(0, 0); ns::s2<<<1,1>>>(0, 0);
  o<<<1, 1>>>([] __device__(auto) {});
  puts("all were found");
}
