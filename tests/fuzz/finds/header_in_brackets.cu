void f(
#include <vector>
