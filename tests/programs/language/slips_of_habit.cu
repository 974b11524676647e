// What comes from other languages, or from C, gets its own message.
int size = 4;
template <int N> __global__ void sized() {}
__global__ void square(int n, float a[n][n]) {} // expect: compile "constant length"
__global__ template <class T> void late(T) {} // expect: compile "must come before"
__global__ void parted(int *a); // expect: compile "from its body"
{ }

__global__ void kernel(int *a) {
  if (a[0] => 1) a[0] = 0; // expect: compile "is written '>='"
  if (a[0]) && (a[1]) a[0] = 0; // expect: compile "condition has ended"
  if (a[0]) || (a[1]) a[0] = 0; // expect: compile "condition has ended"
  int[] list; // expect: compile "an array is declared as"
  switch (*a) {
  case 0: int zero = 0; break;
  case 1: break; // expect: warning "passes the initialization"
  }
}

int main(int argc, char **) {
  sized<size><<<1, 1>>>(); // expect: compile "must be known"
  switch (argc) {
  case 0: { int inside = 0; break; }
  case 1: int unset;
  case 2: int set = 2; break;
  default: break; // expect: compile "initialization of 'set'"
  }
  int before = 1;
again:
  if (argc) goto done;
  { int inner = 1; }
  if (before) goto again;
done:
  goto end;
  int skipped = 1;
end:; // expect: compile "initialization of 'skipped'"
}
