// What observers can learn from the runtime: copies, times, and the order of streams and the host.
//
// Device work really runs at once, in program order. The order that CUDA promises is weaker, and the runtime tracks
// it with a vector clock for the host, for each stream and for each event. So an observer need not follow event
// records, waits or synchronizations: it stamps an access with a Work, and later asks whether that work precedes.
#pragma once
#include "machine/call.h"

// The host and each stream are timelines. Launch.stream holds a stream's.
enum { TIMELINE_HOST, TIMELINE_DEFAULT_STREAM };

// One launch, copy or set: the `sequence`th on its timeline, counting from 1. The host's count steps up whenever it
// queues work, so that what it does after a launch is not ordered before that launch.
typedef struct Work {
  uint32_t timeline, sequence;
} Work;

// What the timeline is doing now: during a launch or a transfer, that very work.
Work runtime_current_work(const Machine *machine, uint32_t timeline);
// Whether CUDA promises that `earlier` is over before what the timeline is doing now.
bool runtime_precedes(const Machine *machine, Work earlier, uint32_t timeline);
// Whether the work is a node of the graph that is being run.
bool runtime_is_in_running_graph(const Machine *machine, Work work);
// Whether there is any stream but the default one.
bool runtime_has_streams(const Machine *machine);
// Whether a kernel has faulted, or a call has failed with its error unread so far. Either has a finding of its own,
// and leaves memory unset that the program meant to set.
bool runtime_has_refused_work(const Machine *machine);

// A copy or a set by the CUDA runtime, within bounds. Sent before it happens.
typedef struct Transfer {
  const char *function; // "cudaMemcpyAsync"
  Span span;
  Work work;
  const Allocation *to, *from; // `from` is null for a set
  uint32_t to_offset, from_offset;
  uint32_t width, rows; // bytes in a row; a plain copy has one row
  uint32_t to_pitch, from_pitch;
} Transfer;

typedef struct RuntimeObserver {
  void *self;
  void (*on_transfer)(void *self, const Transfer *transfer);
  // A launch or a transfer has its place on the virtual clock. Exactly one of the two is given.
  void (*on_timed)(void *self, const Launch *launch, const Transfer *transfer, uint64_t begin_ns, uint64_t end_ns);
  // The host has waited for some device work.
  void (*on_synchronize)(void *self, Span where);
} RuntimeObserver;
