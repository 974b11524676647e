// Proves that accesses cannot race because every thread keeps to elements of its own, as in `y[i] += x[i]`.
//
// With a launch's sizes and parameters known, most addresses are a sum of multiples of threadIdx, blockIdx and a loop's
// counter. Two accesses with the same multiples are safe if no two threads can come to the same sum.
#pragma once
#include "machine/launch.h"

// Whether no thread's bytes at `one` can be another thread's at `other`: in the launch or, with `in_block`, its block.
// Both must be in the kernel's own function. False where that cannot be shown.
bool threads_keep_apart(const Launch *launch, const IrInst *one, const IrInst *other, bool in_block);
