// Names that mean several things, and values that are more than they seem.
#include <cstdio>

struct Shape {
  int sides = 1;
  int count() { return sides; }
};
struct Square : Shape {
  int sides = 4;
  int count() { return sides; }
};
struct Row {
  int cells[4];
  int &operator[](int i) { return cells[i]; }
};

int twice(int v) { return 2 * v; }
float twice(float v) { return 2 * v; }
void bump(int &v) { v++; }

int main(int argc, char **) {
  Square square;
  void (*action)(int &) = bump;
  int a = 0, b = 0;
  a = 5;
  b = 5;
  Row row;
  row[argc] = 42;
  int got = row[argc];
  action(got);
  int sum = twice(1);
  sum += twice(1.f);
  sum += square.Shape::count();
  sum += square.count();
  printf("%d %d\n", sum, a + b + got);
}
