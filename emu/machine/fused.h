// Multiply-adds that are rounded once, for generated code in an engine that has no instruction for them.
#pragma once

typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(16)));

Floats fuse_floats(Floats a, Floats b, Floats c);
Doubles fuse_doubles(Doubles a, Doubles b, Doubles c);
