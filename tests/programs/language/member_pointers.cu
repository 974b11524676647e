// Pointers to members, on both sides.
#include <cstdio>
#include <vector>

struct Tagged { long tag = 7; };
struct Particle {
  float x, y;
  union { float mass; int bits; };
  int history[2];
  __host__ __device__ float sum() const { return x + y; }
  __host__ __device__ float scale(float by) { return x *= by; }
  __host__ __device__ float scale(float by, float plus) { return x = x * by + plus; }
  int &at(int i) { return history[i]; }
  Particle twice() const { return {2 * x, 2 * y}; }
  int masked(int m) const { return ((m) & Particle::bits) + (true & Particle::bits); }
  float own() const { return this->*&Particle::y; }
};
struct Heavy : Tagged, Particle {};
struct Shape {
  virtual int sides() const { return 0; }
  template <class T> T zero() { return 0; }
};
struct Square : Shape { int sides() const override { return 4; } };

typedef float (Particle::*Measure)() const;
using Axis = float Particle::*;
Axis unset;
constexpr Axis axes[] = {&Particle::x, &Particle::y, &Particle::mass};
static_assert(Particle{1, 2}.*axes[1] == 2, "");

template <float Particle::*Field> __device__ void add(Particle &p) { p.*Field += 10; }
__global__ void bump(Particle *p) { add<&Particle::y>(p[threadIdx.x]); }
__global__ void measure(Particle *p, Axis into) {
  Measure how = &Particle::sum;
  p->*into = (p[1].*how)();
}

template <class C, class M> M total(const std::vector<C> &all, M C::*field) {
  M sum = 0;
  for (const C &each : all) sum += each.*field;
  return sum;
}
template <class C, class R, class... A> R apply(C &c, R (C::*method)(A...), A... a) { return (c.*method)(a...); }
template <class C, class R> R apply(C &c, R (C::*method)() const) { return -(c.*method)(); }
template <class M, class C> auto any(M C::*method, C *c) { return (c->*method)(); }
template <auto Method, class C> auto fixed(C &c) { return (c.*Method)(); }
template <class T> int kind(T *) { return 1; }
template <class T> int kind(T) { return 2; }

int main() {
  Particle p{1, 2, {3}, {4, 5}};
  for (Axis axis : axes) printf("%g ", p.*axis);
  int(Particle::*list)[2] = &Particle::history;
  printf("%d %d %d %d\n", (p.*list)[1], !unset, axes[0] != nullptr, axes[0] == &Particle::y);

  float (Particle::*one)(float) = &Particle::scale, (Particle::*two)(float, float) = &Particle::scale;
  (p.*one)(3);
  printf("%g ", ((&p)->*two)(2, 1));
  (p.*&Particle::at)(0) = 9;
  printf("%d %g %g %d\n", p.history[0], (p.*&Particle::twice)().y, p.own(), p.masked(0));

  Heavy heavy;
  float Heavy::*moved = &Particle::y, Heavy::*none = unset;
  heavy.*moved = 6;
  heavy.*axes[0] = 5;
  const float Particle::*back = static_cast<Axis>(moved);
  printf("%g %g %g %d\n", heavy.y, heavy.*back, (heavy.*&Heavy::sum)(), none == nullptr);

  Square square;
  Shape &shape = square;
  int (Square::*sides)() const = &Shape::sides;
  printf("%d %d %d ", (shape.*&Shape::sides)(), (square.*sides)(), &Shape::sides == &Shape::sides);
  int (Shape::*zero)() = &Shape::zero<int>;
  printf("%d %d %d\n", any(&Shape::sides, &shape), fixed<&Shape::sides>(square), (shape.*zero)());
  printf("%g %g ", total(std::vector<Particle>{p, p}, &Particle::y), apply(p, &Particle::sum));
  printf("%g %d\n", apply(p, one, 2.f), kind(unset));

  Particle *shared;
  cudaMallocManaged(&shared, 2 * sizeof p);
  shared[0] = shared[1] = p;
  bump<<<1, 2>>>(shared);
  measure<<<1, 1>>>(shared, &Particle::mass);
  cudaDeviceSynchronize();
  printf("%g %g\n", shared->y, shared->mass);
  cudaFree(shared);
}
