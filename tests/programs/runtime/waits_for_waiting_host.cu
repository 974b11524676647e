// Each side waits for the other.
// exit: 137
__managed__ int flags[2];

__global__ void await(volatile int *flag) {
  while (!*flag) continue; // expect: deadlock
}

int main() {
  await<<<1, 1>>>(flags);
  while (!((volatile int *)flags)[1]) continue;
  flags[0] = 1;
}
