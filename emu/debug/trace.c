#include "debug/trace.h"
#include "base/json.h"
#include "debug/trace/accesses.h"
#include "debug/trace/threads.h"
#include "debug/trace/variables.h"
#include "profile/sectors.h"

struct Trace {
  Arena *arena;
  const Device *device;
  TraceRequest request;
  Steps *steps;
  Accesses *accesses;
  Threads *threads; // null until the block begins
  TracedVariables *variables;
  LaneMask lanes;
  bool complete, ran_to_end;
};

Trace *trace_create(Arena *arena, const IrModule *module, const Device *device, TraceRequest request) {
  Trace trace = {.arena = arena,
                 .device = device,
                 .request = request,
                 .steps = steps_create(arena, module->sources, request.first_step, request.step_count),
                 .accesses = accesses_create(arena, module->sources, device)};
  return arena_copy(arena, &trace, sizeof trace);
}

static bool wants_block(void *self, const Launch *launch, uint64_t rank) {
  const Trace *trace = self;
  return launch->index == trace->request.launch && rank == trace->request.block;
}

static bool in_block(Trace *trace, const Warp *warp) {
  return warp && wants_block(trace, warp->block->launch, warp->block->rank);
}

static bool in_warp(Trace *trace, const Warp *warp) {
  return in_block(trace, warp) && warp->index == trace->request.warp;
}

static void on_block_begin(void *self, const Block *block) {
  Trace *trace = self;
  if (!wants_block(trace, block->launch, block->rank)) return;
  uint64_t threads = dim3_volume(block->launch->block);
  uint64_t first = (uint64_t)trace->request.warp * WARP_SIZE;
  if (first >= threads) return;
  trace->threads = threads_create(trace->arena, (uint32_t)threads);
  trace->variables = variables_create(trace->arena, trace->steps->sources, (uint32_t)threads, trace->request.warp);
  trace->steps->live = trace->lanes = lane_range(0, (uint32_t)MIN(threads - first, WARP_SIZE));
}

static void on_block_end(void *self, const Block *block) {
  Trace *trace = self;
  if (!wants_block(trace, block->launch, block->rank)) return;
  trace->complete = true;
  trace->ran_to_end = block->launch->error == LAUNCH_OK;
}

static void on_launch_end(void *self, const Launch *launch) {
  Trace *trace = self;
  trace->complete |= launch->index == trace->request.launch;
}

static void on_step(void *self, const Step *step) {
  Trace *trace = self;
  if (trace->threads && in_block(trace, step->warp)) threads_enter(trace->threads, step);
  if (in_warp(trace, step->warp)) steps_enter(trace->steps, step->inst, step->lanes);
}

static void on_branch(void *self, const Step *step, LaneMask taken) {
  Trace *trace = self;
  if (in_warp(trace, step->warp)) steps_branch(trace->steps, step, taken);
}

static void on_sync(void *self, const Step *step) {
  Trace *trace = self;
  if (in_warp(trace, step->warp)) steps_wait(trace->steps, step);
}

static void on_access(void *self, const Access *access) {
  Trace *trace = self;
  if (!in_warp(trace, access->warp) || !ir_is_counted(access->inst)) return;
  TracedStep *step = steps_reach(trace->steps, access->inst, access->lanes);
  step->has_access = true;
  accesses_add(trace->accesses, access, step);
}

static void on_assign(void *self, const Step *step, const LaneValues *values) {
  Trace *trace = self;
  if (trace->threads && in_block(trace, step->warp)) variables_assign(trace->variables, step, values);
}

static void on_fault(void *self, const Fault *fault) {
  Trace *trace = self;
  const Step *at = &fault->at;
  if (trace->threads && in_block(trace, at->warp)) threads_fault(trace->threads, at);
  // A mismatch comes to light only when the other party arrives, long after these lanes ran the instruction.
  bool is_mismatch = fault->kind == FAULT_MASK_MISMATCH || fault->kind == FAULT_BARRIER_MISMATCH;
  if (in_warp(trace, at->warp) && !is_mismatch) steps_fault(trace->steps, at);
}

Observer trace_observer(Trace *trace) {
  return (Observer){.self = trace,
                    .wants_block = wants_block,
                    .on_launch_end = on_launch_end,
                    .on_block_begin = on_block_begin,
                    .on_block_end = on_block_end,
                    .on_step = on_step,
                    .on_branch = on_branch,
                    .on_access = on_access,
                    .on_sync = on_sync,
                    .on_assign = on_assign,
                    .on_fault = on_fault};
}

bool trace_is_complete(const Trace *trace) { return trace->complete; }

static void write_steps(Trace *trace, Text *json) {
  json_integer(json, "firstStep", (int64_t)trace->request.first_step);
  json_array(json, "steps");
  VEC_EACH (step, trace->steps->kept) {
    json_object(json, NULL);
    step_write(step, json);
    accesses_write_step(trace->accesses, step->index, json);
    json_end_object(json);
  }
  json_end_array(json);
}

void trace_write(Trace *trace, Text *json) {
  if (!trace->threads) {
    json_string(json, NULL, NULL);
    return;
  }
  steps_finish(trace->steps, trace->ran_to_end);
  json_object(json, NULL);
  json_integer(json, "launch", trace->request.launch);
  json_integer(json, "block", (int64_t)trace->request.block);
  json_integer(json, "warp", trace->request.warp);
  json_integer(json, "lanes", trace->lanes);
  json_integer(json, "banks", trace->device->banks);
  json_integer(json, "sectorBytes", SECTOR_BYTES);
  steps_write_totals(trace->steps, json);
  accesses_write_tables(trace->accesses, json);
  write_steps(trace, json);
  threads_write(trace->threads, json, "threads");
  variables_write(trace->variables, json, "variables");
  json_end_object(json);
}
