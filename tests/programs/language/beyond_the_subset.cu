// Legal CUDA that is refused by name.
#include <vector>
struct Point { int x; int get(); };
struct Shared : virtual Point {}; // expect: unsupported "virtual base"
_Float16 narrow; // expect: unsupported "'_Float16'"
struct Pair { bool operator==(const Pair &) const = default; }; // expect: unsupported "C++20"
typedef float Four __attribute__((vector_size(16))); // expect: unsupported "vector_size"
struct [[gnu::packed]] Tight { char c; int i; }; // expect: unsupported "packed"
void log_all(int, ...);

int main() {
  log_all(1, std::vector<int>()); // expect: unsupported "through '...'"
  switch (__int128(1)) {} // expect: unsupported "__int128"
  std::pmr::vector<int> pooled; // expect: unsupported "std::pmr"
}
