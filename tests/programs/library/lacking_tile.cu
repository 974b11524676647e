// What is legal but lacking is refused as such.
#include <cooperative_groups.h>
__global__ void k() { cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block()); } // expect: unsupported "tile"
int main() {}
