// What is legal but lacking is refused as such.
#include <algorithm>
using namespace std;
int main() { prev_permutation("", ""); } // expect: unsupported "prev_permutation"
