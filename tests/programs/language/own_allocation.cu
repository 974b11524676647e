// A class's own operator new and operator delete.
#include <new>
#include <stdio.h>
#include <stdlib.h>

struct Pad { long pad; virtual ~Pad() {} };
struct Base { virtual ~Base() {} };
struct Pooled : Pad, Base {
  long words[3];
  Pooled(bool fails = false) { if (fails) throw 1; }
  static void *operator new(size_t size) { printf("new %zu\n", size); return malloc(size); }
  static void operator delete(void *p, size_t size) { printf("delete %zu\n", size); free(p); }
};
struct Larger : Pooled { long more[4]; };

int made;
struct Counted {
  int n;
  Counted() { if (++made == 5) throw 2; }
  static void *operator new[](size_t size) { printf("new[] %zu\n", size); return malloc(size); }
  static void operator delete[](void *p, size_t size) { printf("delete[] %zu\n", size); free(p); }
};

struct Placed {
  Placed(bool fails) { if (fails) throw 3; }
  static void *operator new(size_t size, int pool) { printf("from pool %d\n", pool); return malloc(size); }
  static void operator delete(void *p, int pool) { printf("to pool %d\n", pool); free(p); }
  static void operator delete(void *p) { puts("plain"); free(p); }
};

struct Shape { __device__ virtual ~Shape() {} };
struct Square : Shape {
  __device__ static void operator delete(void *p) { printf("on the device\n"); free(p); }
};
__global__ void kernel() {
  Shape *shapes[] = {new Square, new Shape};
  for (Shape *shape : shapes) delete shape;
}

int main() {
  delete (Base *)new Pooled;
  delete (Pooled *)new Larger;
  delete new Base;
  try { new Pooled(true); } catch (int) { puts("caught"); }
  delete[] new Counted[3];
  try { new Counted[4]; } catch (int) { puts("caught"); }
  delete new (7) Placed(false);
  delete (Placed *)nullptr;
  try { new (8) Placed(true); } catch (int) { puts("caught"); }

  Base *global(::new Pooled);
  ::delete global;
  alignas(Pooled) char room[sizeof(Pooled)];
  (::new (room) Pooled)->~Pooled();
  try { throw Pooled(); } catch (Pooled &) { puts("thrown without its operators"); }
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
}
