// Legal CUDA that is refused by name.
#include <vector>
struct Point { int x; int get(); };
struct Shared : virtual Point {}; // expect: unsupported "virtual base"
_Float16 narrow; // expect: unsupported "'_Float16'"
struct Pair { bool operator==(const Pair &) const = default; }; // expect: unsupported "C++20"
typedef float Four __attribute__((vector_size(16))); // expect: unsupported "vector_size"
struct Empty {};
struct Tight { [[no_unique_address]] Empty e; int i; }; // expect: unsupported "no_unique_address"
[[gnu::constructor]] void early(); // expect: unsupported "constructor"
enum Span { LOW = -1, HIGH = ~0ull }; // expect: unsupported "64 bits"
void log_all(int, ...);

int main() {
  log_all(1, std::vector<int>()); // expect: unsupported "through '...'"
  switch (__int128(1)) {} // expect: unsupported "__int128"
  std::pmr::vector<int> pooled; // expect: unsupported "std::pmr"
}
