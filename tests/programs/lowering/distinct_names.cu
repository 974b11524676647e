// Things that differ only in what is easy to leave out of a link name.
#include <cstdio>
#include <type_traits>

struct Text {
  int take() &;
  int take() &&;
};
int Text::take() & { return 1; }
int Text::take() && { return 2; }

template <class T> struct Count { static int n; };
template <class T> int Count<T>::n;
template <class T> int count(T) { return ++Count<typename std::remove_cv<T>::type>::n; }

enum { RED };
enum { ROUND };
struct { int x; } first;
struct { int x; } second;

int main() {
  Text text;
  printf("%d %d\n", text.take(), Text().take());
  count(RED), count(first);
  printf("%d %d\n", count(ROUND), count(second));
  {
    enum Local { ONE };
    count(ONE);
  }
  {
    enum Local { ONE };
    printf("%d\n", count(ONE));
  }
}
