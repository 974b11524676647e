// unrecorded: nvcc refuses designators into anonymous members, which gcc takes
// Rules of C++ that few programs meet.
#include <memory>
#include <mutex>
#include <stdio.h>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>
using std::is_same;

struct [[gnu::packed]] Tight { char c; int i; };
struct [[nodiscard, gnu::aligned(sizeof(int[8]))]] Roomy { char c; };
struct [[using gnu: packed, aligned(2)]] Both { char c; int i; };
struct Members { char a; [[gnu::packed]] int b; char c [[__gnu__::__aligned__(8)]]; };
template <class T> struct [[gnu::packed]] Pair { char c; T t; };
struct Overlapping { [[no_unique_address]] int i; char c; };
struct After : Overlapping { char d; };
namespace [[gnu::visibility("default")]] seen {
template <class T> [[gnu::always_inline]] inline T same([[gnu::unused]] T t) { return t; }
}
void attributes() {
  printf("%zu %zu %zu %zu %zu %zu\n", sizeof(Tight), sizeof(Roomy), sizeof(Both), sizeof(Members), sizeof(Pair<long>), sizeof(After));
  switch (seen::same(1)) {
  case 1: [[gnu::fallthrough]];
  default: break;
  }
}

struct Greedy {
  int how = 0;
  Greedy() = default;
  template <class T> Greedy(T &&) : how(1) {}
};
struct Shy {
  int how = 0;
  Shy() = default;
  template <class T> explicit Shy(T &&) : how(1) {}
};
struct Taker {
  int n = 1;
  Taker() {}
  Taker(Taker &from) : n(from.n) { from.n = 0; }
  Taker &operator=(Taker &from) { n = from.n, from.n = 0; return *this; }
};
struct Takers { Taker one, two[2]; };
void copies() {
  Greedy greedy, direct(greedy), implicit = greedy, of_const((const Greedy &)greedy);
  Shy shy, asked(shy), braced{shy}, unasked = shy;
  std::vector<Greedy> row(1), rows = row;
  printf("%d %d %d %d %d %d %d\n", direct.how, implicit.how, of_const.how, asked.how, braced.how, unasked.how, rows[0].how);
  Takers a, b = a, c;
  c = b;
  printf("%d %d %d\n", a.one.n, b.two[1].n, c.two[1].n);
  std::string words[2][2] = {{"a", "b"}, {"c", "a string too long to lie inside its object"}};
  auto last = [words] { return words[1][1]; };
  auto [c_word, long_word] = words[1];
  words[1][1] = "changed";
  printf("%s, %s\n", last().c_str(), long_word.c_str());
}

struct Mixed { int n; float &r; };
void bindings() {
  float f = 0;
  const auto &[n, r] = Mixed{1, f};
  auto [value, reference] = std::tuple<int, float &>(1, f);
  static_assert(is_same<decltype(n), const int>::value && is_same<decltype(r), float &>::value, "");
  static_assert(is_same<decltype(value), int>::value && is_same<decltype(reference), float &>::value, "");
  static_assert(is_same<decltype((value)), int &>::value, "");
}

enum Huge { SMALL = 1, TOP = 1ull << 63, NEXT };
enum Wide { FAR = 1l << 40, BACK = -FAR };
enum Edge { LAST = 0x7fffffff, PAST };
static_assert(TOP > SMALL && NEXT > TOP && sizeof(Huge) == 8 && BACK < 0 && PAST > LAST && sizeof(Edge) == 4, "");

struct Row { int a[2] = {1, 2}; ~Row() { a[1] = 0, puts("row ends"); } };
struct Two { int a[2]; };
int four = 4;
const int &five = four + 1, &second = Two{{four, 6}}.a[1];
const std::string &title = "title";
struct Moved { Moved() {} Moved(const Moved &) { puts("copied"); } Moved(Moved &&) { puts("moved"); } };
void lifetimes() {
  const int &element = Row().a[1];
  int &&other = Row().a[1];
  static std::initializer_list<int> listed = {7, four};
  printf("%d %d %d %d %s %d\n", element, other, five, second, title.c_str(), listed.begin()[1]);
  try { auto owner = std::make_unique<int>(5); throw owner; } catch (std::unique_ptr<int> &p) { printf("%d\n", *p); }
  Moved outside;
  try { throw outside; } catch (Moved &) {}
  try { Moved inside; if (element) throw inside; } catch (Moved &) {}
}

template <class... M> struct Count { int n = sizeof...(M); Count(M &...) {} };
template <class T, class... M> struct Rest { int n = sizeof...(M); Rest(T, M... more) {} };
template <class T, class U> struct Late { U u; };
template <class T, class U = T *> struct Late;
int which(long) { return 1; }
int which(void *) { return 2; }
template <int N> int with() { return which(N) + which(N * 2); }
struct Proxy { int n; operator int &() { return n; } };
struct Tagged { int tag; union { int i; float f; }; struct { int x, y; }; int end; };
struct Number { int n; Number(int n) : n(n) {} };
void forms(bool first) {
  std::mutex a, b;
  std::scoped_lock lock(a, b);
  Count count(a, first);
  Rest none(1);
  Rest two(1, 'a', 2.0);
  printf("%d %d %d %zu %d\n", count.n, none.n, two.n, sizeof(Late<char>), with<0>());
  auto chosen = first ? [](int n) { return n + 1; } : [](int n) { return n - 1; };
  bool null(nullptr), braced{nullptr};
  Proxy proxy{1};
  ++proxy, proxy++;
  Number(y)(2);
  printf("%d %d %d %d\n", chosen(1), null || braced || static_cast<bool>(nullptr), proxy.n, y.n);
  Tagged tagged = {.tag = 1, .f = 2.5f, .x = 3, .y = 4, .end = 5};
  printf("%d %g %d %d %d\n", tagged.tag, tagged.f, tagged.x, tagged.y, tagged.end);
}

int main() {
  attributes();
  copies();
  bindings();
  lifetimes();
  forms(true);
}
