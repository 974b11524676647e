#include <cuda_runtime> // expect: compile "cannot be found"
int main() {}
