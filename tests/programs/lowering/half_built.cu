// When an exception stops an array or a struct from being finished, the parts that were built are destroyed.
#include <new>
#include <stdio.h>

int made, fatal;
struct Part {
  int id;
  Part(int = 0) : id(++made) { if (id == fatal) throw id; }
  Part(const Part &) : Part() {}
  ~Part() { printf(" ~%d", id); }
};
struct Three { Part a; int n; Part b, c; };
struct Row { Part parts[3]; };
struct Angry { ~Angry() noexcept(false) { throw 0; } };

Part unnamed() { Angry angry; return Part(); }

template <class Action> void attempt(const char *name, int throwing, Action action) {
  made = 0, fatal = throwing;
  printf("%s:", name);
  try { action(); } catch (int) { printf(" caught"); }
  puts("");
}

int main() {
  attempt("short", 3, [] { Part parts[3]; });
  attempt("long", 7, [] { Part parts[9]; });
  attempt("first", 1, [] { Part parts[9]; });
  attempt("none", 0, [] { Part parts[2] = {1}; });
  attempt("rows", 5, [] { Part parts[3][2]; });
  attempt("listed", 4, [] { Part parts[5] = {1, 2}; });
  attempt("struct", 3, [] { Three three = {1, 2, 3}; });
  attempt("new", 4, [] { int n = 5; new Part[n]{1, 2}; });
  attempt("copy", 6, [] { Row row; Row copy = row; });
  attempt("nothrow", 0, [] { delete[] new (std::nothrow) Part[2]; });
  attempt("returned", 0, unnamed);
}
