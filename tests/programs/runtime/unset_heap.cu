// Memory from malloc has no name, so the finding quotes the read.
int main() {
  int *counts = (int *)malloc(16);
  if (counts[0]) puts("some"); // expect: uninitialized "'counts[0]' was never set"
  free(counts);
}
