// How a kernel, or the host's code, is laid out: its functions, its variables and the code generated for it.
#pragma once
#include "machine/code.h"

// A function's local variables have one set of names for each depth at which it runs.
typedef struct LocalNames {
  VEC(uint32_t) first_by_depth; // 0 where it has not run yet
  uint32_t host_calls;          // in progress
} LocalNames;

// What one block does, on average.
typedef struct BlockWork {
  uint64_t instructions, float_atomics;
  bool is_whole; // if not, no block has ended yet
} BlockWork;

typedef struct KernelLayout {
  uint32_t *function_numbers; // by symbol: 1 + its index in the kernel's `functions`, or 0
  LocalNames *locals;         // by function
  uint32_t local_bytes;       // that a thread needs, for the calls seen so far; on the host, for those in progress
  Allocation **shared_by_symbol;
  VEC(Allocation *) shared; // by short name, from 1
  Allocation *dynamic_shared;
  Allocation **parameters;
  BlockCounts *counts;
  bool watches_memory; // it has atomics or volatile loads, so its blocks may wait for one another
  bool reads_clock;
  VEC(Code *) codes;
  struct KernelPlans *plans; // a list

  // For deciding whether to spread a launch.
  bool needs_order;
  BlockWork block_work;  // in the last launch
  uint64_t instructions; // of all launches
} KernelLayout;

// `more` has one for each of its basic blocks.
void kernel_add_counts(const Kernel *kernel, const BlockCounts *more);

// Null if it has not been generated yet.
const Code *kernel_known_code(const Kernel *kernel, Dim3 block, uint32_t events);
// Null, with the machine stopped, if it cannot be generated.
Code *machine_generate(Machine *machine, const CodeRequest *request);
// The same, but only once.
const Code *kernel_code(Machine *machine, const Kernel *kernel, Dim3 block, uint32_t events);

// Reports what is used but defined nowhere, then gives the static variables their memory and first values.
void statics_create(Machine *machine);
