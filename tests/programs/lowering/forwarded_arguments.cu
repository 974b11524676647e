// The arguments of `...` reach a virtual function through the thunks that stand before it.
#include <cstdarg>
#include <cstdio>

struct First {
  virtual ~First() {}
  int base = 100;
};
struct Summer {
  virtual int sum(int count, ...) = 0;
};
struct Both : First, Summer {
  int sum(int count, ...) override {
    va_list numbers;
    va_start(numbers, count);
    int total = base;
    while (count--) total += va_arg(numbers, int);
    va_end(numbers);
    return total;
  }
};

int main() {
  Both both;
  Summer *summer = &both;
  int (Summer::*method)(int, ...) = &Summer::sum;
  printf("%d %d\n", summer->sum(3, 1, 2, 3), (summer->*method)(2, 5, 6));
}
