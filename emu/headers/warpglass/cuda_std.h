// libcu++'s copies of the standard library are the library itself, whose simple parts work in kernels too.
#pragma once
#include <utility>

namespace cuda {
namespace std {
using namespace ::std;
}
} // namespace cuda
