// The CUDA runtime.
//
// Device work really runs at once, in program order. A program cannot tell: each piece of work gets its place on the
// virtual clock, and a kernel's faults and output reach the host only when it waits.
#pragma once
#include "runtime/findings.h"

// For each timeline, the last of its work that is known to be over.
typedef VEC(uint32_t) Clock;
typedef VEC(uint32_t) Indexes;

// The host, a stream or an event.
typedef struct Timeline {
  Clock clock;
  uint64_t ready_ns; // when all its work is over
  uint32_t index, generation;
  uint32_t flags;
  bool alive, recorded;
  bool is_branch;          // a stream of the runtime's own, for graphs
  struct Capture *capture; // where its work goes instead of running
  Indexes last_nodes;      // in that capture, what its next work will follow
  Span destroyed_at;
} Timeline;

// A copy or a set, as the program asked for it.
typedef struct Copy {
  const char *function;
  Span span;
  Pointer to, from;
  uint64_t width, rows, to_pitch, from_pitch;
  enum cudaMemcpyKind kind;
  bool is_set, is_async;
  uint8_t byte;
  uint8_t to_argument, from_argument; // their places in the call, for quoting it
  bool is_node;                       // of a graph
} Copy;

typedef struct Callback {
  Pointer function, data;
} Callback;

// A piece of work in a graph. One of the four is given.
typedef struct Operation {
  const Launch *launch;
  const Copy *copy;
  Callback callback;
  const struct Graph *child;
} Operation;

typedef struct Capture {
  struct Graph *graph;
  const Timeline *origin; // the stream that began it
  Span span;
  struct Node *node; // in place of an origin: the node that takes all the work
  bool has_work, is_spoilt, is_relaxed;
} Capture;

// The parts of the GPU that work at the same time.
typedef enum Engine { ENGINE_COMPUTE, ENGINE_TO_DEVICE, ENGINE_TO_HOST, ENGINE_COUNT } Engine;

// A cause of failed calls.
typedef struct Failure {
  Finding *finding;
  cudaError_t error;
  uint64_t unread;
  uint64_t recent;   // those of `unread` that cudaGetLastError could still tell of
  uint32_t position; // how many diagnostics came before it
} Failure;

// A launch from a kernel, whose parameters are still being stored.
typedef struct ChildLaunch {
  Launch launch;
  Pointer buffer;
} ChildLaunch;

typedef struct Registration {
  Pointer pointer;
  uint64_t size;
  MemoryKind kind; // as it was before
} Registration;

// A launch that could get no further, and what has happened since.
typedef struct Stuck {
  Work work;       // its sequence is 0 if there is none
  uint64_t digest; // of the memory that the host shares with kernels
  bool has_company;
} Stuck;

typedef struct Gpu {
  const Device *device;
  uint64_t limits[cudaLimitPersistingL2CacheSize + 1];

  // errors.c
  const char *function; // the call in progress
  Finding refusal;      // why it fails
  cudaError_t last_error, sticky_error;
  cudaError_t fault; // of a kernel, which becomes sticky when the host waits
  VEC(Failure *) failures;
  Table failures_by_place, results_read;

  // streams.c and order.c
  VEC(Timeline *) timelines, events, spare_events;
  uint64_t engine_ready_ns[ENGINE_COUNT];

  // memory.c and symbols.c
  uint64_t used_bytes, heap_bytes;
  bool allocation_failed;
  VEC(Registration) registrations;
  Table known_addresses; // the device variables whose address the host has properly obtained

  // launch.c, kernels.c and nested.c
  VEC(Launch *) unsettled; // launched since the last call
  uint64_t launched_ns;
  Table kernels;
  VEC(ChildLaunch) children;
  Pointer error_strings[2];       // what kernels are told of success and of failure
  LaunchDescription *description; // of a run with no host program

  // stuck.c
  Stuck stuck;

  // graphs.c, capture.c and graph_launch.c
  VEC(struct Graph *) graphs;
  Timeline *node_stream; // captures the work of a node that is made by hand
  Capture filling;
  uint32_t captures; // in progress
  struct GraphLaunch *graph_launch;

  // callbacks.c
  Timeline *callback_stream, host_before_callback;

  // textures.c
  VEC(struct Texture *) textures; // null once destroyed
  Table texture_bindings;         // by the reference's address

  // xorwow.c
  struct Jumps *jumps;

  // kernel_calls.c
  Text printed, asserted; // not yet flushed
  Span printed_at;
  bool printed_too_much;
} Gpu;

static inline Gpu *gpu_of(const Call *call) { return runtime_of(call)->gpu; }

// ---- device.c

void gpu_begin(Runtime *runtime);
void gpu_end(Runtime *runtime);

// ---- errors.c and error_names.c

const char *error_name(cudaError_t error);
// Runs the body of a call, and keeps track of its error.
cudaError_t cuda_call(Call *call, const char *function, cudaError_t (*body)(Call *call));
// Says why the call fails: the message goes on from "cudaFree failed: ". With none, it is only the echo of an earlier
// failure. Returns the error.
cudaError_t refuse(Call *call, cudaError_t error, Finding why);
cudaError_t refuse_value(Call *call, const char *message); // with cudaErrorInvalidValue
// Stores a call's answer where the program asked.
cudaError_t answer(Call *call, Pointer pointer, const void *bytes, uint64_t size);
void report_unread_errors(Runtime *runtime);

// ---- streams.c

void streams_begin(Runtime *runtime);
void streams_reset(Runtime *runtime, Span where);
Timeline *new_stream(Call *call, uint32_t flags);
Timeline *new_branch(Runtime *runtime);
Pointer stream_handle(const Timeline *stream);
cudaError_t find_stream(Call *call, Pointer handle, Timeline **stream);

// ---- order.c

enum { TIMELINE_PER_THREAD = TIMELINE_DEFAULT_STREAM + 1, BUILT_IN_TIMELINES };

static inline Timeline *timeline_at(const Runtime *runtime, uint32_t index) {
  return runtime->gpu->timelines.items[index];
}
static inline Timeline *host_of(const Runtime *runtime) { return timeline_at(runtime, TIMELINE_HOST); }

bool has_seen(const Timeline *timeline, Work work);
bool has_seen_all_of(const Timeline *timeline, const Timeline *stream);
// The default stream and all blocking streams wait for each other.
void order_with_default_stream(Runtime *runtime, Timeline *stream);
// From now on `later` comes after all that `earlier` has done or seen.
void order_after(Runtime *runtime, Timeline *later, const Timeline *earlier);
// The same, but forgetting what `later` came after until now.
void order_like(Runtime *runtime, Timeline *later, const Timeline *earlier);
// Starts a new piece of work on the stream.
Work queue_work(Runtime *runtime, Timeline *stream);
// Gives the stream's newest work its time, for which it takes a share of an engine. Returns when it begins.
uint64_t schedule_work(Runtime *runtime, Timeline *stream, Engine engine, uint64_t queued_ns, uint64_t duration_ns,
                       double share);
void notify_timed(Runtime *runtime, const Launch *launch, const Transfer *transfer, uint64_t begin_ns, uint64_t end_ns);
// The host waits for a stream or an event. Returns the sticky error, if there is one by then.
cudaError_t wait_for(Call *call, const Timeline *timeline);
cudaError_t wait_for_all(Call *call);

// ---- capture.c and callbacks.c

void capture_operation(Runtime *runtime, Timeline *stream, Operation operation);
// `later` joins the capture of `earlier`, and comes after its nodes.
void capture_after(Runtime *runtime, Timeline *later, const Timeline *earlier);
Capture *capture_in_progress(const Runtime *runtime, bool of_blocking_stream);
// Refuses a call that would have the host wait for captured work. The capture may be null.
cudaError_t check_wait(Call *call, Capture *capture);
// Refuses to allocate or free outside any stream during a capture, unless its mode is the relaxed one.
cudaError_t check_unordered_memory(Call *call);
// Refuses the call, after which the capture gives no graph.
cudaError_t spoil_capture(Call *call, Capture *capture, cudaError_t error, const char *message, const char *fix);
// Gives the function back if the program is to call it now.
Callback begin_callback(Runtime *runtime, Timeline *stream, Callback callback);

// ---- memory.c

void release_all_memory(Runtime *runtime, Span where);
void report_leaks(Runtime *runtime);
// Undoes any cudaHostRegister.
void unpin(Runtime *runtime, const Allocation *allocation);

// ---- copy.c and symbols.c

cudaError_t run_copy(Call *call, Timeline *stream, const Copy *copy);
// The __device__ or __constant__ variable that the host names as though it had the variable's address, or null.
const Allocation *misused_symbol(Runtime *runtime, Pointer pointer);

// ---- launch.c

void run_launch(Runtime *runtime, Timeline *stream, Launch request);
// Takes in the time and the faults of launches that have run since the last call.
void settle_launches(Runtime *runtime);

// ---- stuck.c. These do nothing unless a launch is stuck.

// The stream has just been given a launch or a copy.
void note_work_beside_stuck_launch(Runtime *runtime, const Timeline *stream);
// Ends the run.
void judge_stuck_launch(Runtime *runtime);

// ---- kernel_calls.c

// Reports it at the call, with the calling thread.
void report_in_kernel(Call *call, Finding finding);
void flush_device_output(Runtime *runtime);
void end_device_output(Runtime *runtime);
