// What is legal but lacking is refused as such.
#include <cuda.h>
int main() { cuMemAlloc(0, 4); } // expect: unsupported "cuMemAlloc"
