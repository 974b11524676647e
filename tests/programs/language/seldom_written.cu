// Legal C++ that is easy to get wrong.
#include <stdarg.h>
#include <stdio.h>

struct Point { char tag; double x, y; };
struct Tiny { char c[3]; };
double total(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = 0;
  while (count--) {
    sum += va_arg(list, Tiny).c[2];
    Point point = va_arg(list, Point);
    sum += point.x * point.y + va_arg(list, int);
  }
  sum += (double)(va_arg(list, __int128) >> 64);
  va_end(list);
  return sum;
}

struct Flags { unsigned a : 3, b : 5, whole; };
constexpr int stepped() { Flags flags{7, 1, 0}; return ++flags.b; }
static_assert(stepped() == 2, "an assignment gives the bit-field alone");

void choose(bool first) {
  int n = 0;
  Point point{'p', 1, 2};
  Flags flags{};
  try {
    (first ? n : throw 1) = 4;
    (first ? point : throw 2).x += 2;
    Point copy = !first ? throw 3 : point;
    (first ? flags.a : throw 4) = (unsigned)copy.x;
  } catch (int thrown) { n = -thrown; }
  (first ? flags.a : flags.b) += 6;
  unsigned old = (first ? flags.b : flags.a)++;
  (first ? flags.whole : flags.b) = (first ? flags.a : flags.b) + 30;
  printf("%d %g, %u %u %u %u, %d\n", n, point.x, flags.a, flags.b, flags.whole, old, (first ? flags.a : flags.b) - 9 < 0);
}

union Number { float real; int whole = 5; };
struct Holder { int k; union { int chosen = 6; float other; }; Holder() : k(1) {} };
struct Counted { Counted() { puts("counted"); } };
struct Item : Counted { int n; };

class Shape { protected: int sides = 3; };
class Triangle : public Shape { friend int sides_of(const Triangle &); friend struct Inspector; };
int sides_of(const Triangle &triangle) { return triangle.sides; }
struct Inspector { static int look(const Triangle &triangle) { return triangle.sides; } };

namespace arithmetic { Tiny operator+(Tiny a, Tiny b) { return {{char(a.c[0] + b.c[0])}}; } }
struct Adder {
  int operator+(int) { return 0; }
  int add(Tiny tiny) { using namespace arithmetic; return (tiny + tiny).c[0]; }
};

struct Left { int l = 1; };
struct Right { int r = 2; };
struct Both : Left, Right {};

struct Aligned { char a __attribute__((aligned(16))), b; };
struct Captor { int n; Captor(int x) : n([x = x + 1] { return x; }()) {} };
struct Pixel : Point {};
struct Wide { unsigned long low : 32; enum { BITS = 32 }; };
Wide announced() { return puts("made"), Wide{0x80000000}; }
template <class F> int call_copy(F &&f) { return [=] { return f(Triangle()); }(); }

void choose_objects(bool first) {
  int odd[] = {1, 3}, even[] = {2, 4}, sum = 0, *next = odd;
  for (int n : first ? odd : even) sum += n;
  Both both;
  Right alone;
  (first ? both : alone).r = 9;
  __builtin_prefetch(next++);
  auto [tag, x, y] = Pixel{{'p', 1, 2}};
  printf("%d %d %d %g\n", sum, both.r, *next, y);
}

int main() {
  choose_objects(true);
  printf("%zu %d %d\n", sizeof(Aligned), Captor(1).n, call_copy(sides_of));
  printf("%d\n", announced().BITS + (announced().low * 2 == 0));
  printf("%g\n", total(2, Tiny{{1, 2, 3}}, Point{'a', 2, 4}, 100, Tiny{{0, 0, 1}}, Point{'b', 0.5, 1}, 1000, (__int128)5 << 64));
  choose(true);
  choose(false);
  Number number{};
  Item item{{}, 7};
  const Both both;
  printf("%d %d %d %d\n", number.whole, Holder().chosen, item.n, ((Right &)both).r);
  printf("%d %d %d\n", sides_of(Triangle()), Inspector::look(Triangle()), Adder().add({{4}}));
}
