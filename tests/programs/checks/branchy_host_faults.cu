#include <stdio.h>
#include <stdlib.h>

int main() {
  enum { N = 400 };
  int *next = (int *)malloc(N * sizeof(int)), *marks = (int *)malloc(N * sizeof(int)), odd = 0;
  for (int i = 0; i < N; i++) next[i] = i + 1;
  for (int i = 0; i < N; i++)
    if (i != 333) marks[i] = i * i;
  for (int i = 0; i < N; i++)
    if (marks[i] % 2) odd += next[i]; // expect: uninitialized
  for (int i = 0; i < N; i++)
    if (i % 3 == 0) marks[next[i]] = odd; // expect: out-of-bounds
  free(next), free(marks);
}
