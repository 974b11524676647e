// What is legal but lacking is refused as such.
#include <algorithm>
using namespace std;
int main(int count, char **words) { prev_permutation(words, words + count); } // expect: unsupported "prev_permutation"
