// What kernels call: printf, assert, malloc and free.
#include "base/limits.h"
#include "runtime/cuda/gpu.h"
#include "runtime/libc/libc.h"
#include <inttypes.h>

static uint32_t thread_rank(const Call *call) { return call->at.warp->index * WARP_SIZE + call->lane; }

void report_in_kernel(Call *call, Finding finding) {
  const Block *block = call->at.warp->block;
  finding.span = call->at.span;
  finding.culprit = (Culprit){true, block->launch->index, thread_rank(call), block->rank};
  report(runtime_of(call), finding);
}

// ---- Output waits in a ring on the device, whose oldest lines are overwritten, until the host asks for it.

static uint64_t ring_bytes(const Gpu *gpu) { return MIN(gpu->limits[cudaLimitPrintfFifoSize], LIMIT_OUTPUT_BYTES / 2); }

static void drop_oldest(Runtime *runtime) {
  Gpu *gpu = runtime->gpu;
  Text *text = &gpu->printed;
  if (text->length <= ring_bytes(gpu)) return;
  size_t dropped = text->length - (size_t)ring_bytes(gpu);
  const char *line_end = memchr(text->chars + dropped, '\n', text->length - dropped);
  if (line_end) dropped = (size_t)(line_end + 1 - text->chars);
  memmove(text->chars, text->chars + dropped, text->length -= dropped);
  if (gpu->printed_too_much) return;
  gpu->printed_too_much = true;
  report(runtime,
         (Finding){
             DIAG_API, SEVERITY_WARNING, .span = gpu->printed_at,
             say(runtime,
                 "the kernel printed more than the %" PRIu64 " bytes that the GPU can hold, so "
                 "its first lines are lost",
                 ring_bytes(gpu)),
             "Print from fewer threads, or raise the size with cudaDeviceSetLimit(cudaLimitPrintfFifoSize, bytes)."});
}

static void flush_to(Runtime *runtime, Text *text, uint32_t descriptor) {
  if (text->length)
    file_write(runtime, runtime->gpu->printed_at, standard_file(runtime, descriptor), text->chars, text->length);
  text->length = 0;
}

void flush_device_output(Runtime *runtime) {
  drop_oldest(runtime);
  flush_to(runtime, &runtime->gpu->printed, STANDARD_OUTPUT);
  flush_to(runtime, &runtime->gpu->asserted, STANDARD_ERROR);
}

// A run that went wrong shows what was printed, since that helps to find out why.
void end_device_output(Runtime *runtime) {
  Gpu *gpu = runtime->gpu;
  if (runtime->machine->state != MACHINE_EXITED || gpu->fault || gpu->description) flush_device_output(runtime);
  if (gpu->printed.length == 0) return;
  report(runtime, (Finding){DIAG_API, SEVERITY_WARNING, .span = gpu->printed_at,
                            "what the kernel printed here is lost: the program ended without waiting for the GPU",
                            "Call cudaDeviceSynchronize() after the launch."});
}

uint64_t device_vprintf(Call *call) {
  Gpu *gpu = gpu_of(call);
  Arguments arguments = {call->args[1], .packed = true};
  const Text *text = call->args[0] ? format_text(call, string_arg(call, 0), &arguments) : NULL;
  if (!text) return int_result(-1);
  text_append(&gpu->printed, text->chars, text->length);
  gpu->printed_at = call->at.span;
  if (gpu->printed.length > 2 * ring_bytes(gpu)) drop_oldest(runtime_of(call));
  return arguments.taken;
}

static const char *index_text(Runtime *runtime, Dim3 index, Dim3 size) {
  if (size.z > 1) return say(runtime, "(%u, %u, %u)", index.x, index.y, index.z);
  return size.y > 1 ? say(runtime, "(%u, %u)", index.x, index.y) : say(runtime, "%u", index.x);
}

uint64_t device___assertfail(Call *call) {
  Runtime *runtime = runtime_of(call);
  const char *expression = string_arg(call, 0), *file = string_arg(call, 1), *function = string_arg(call, 3);
  if (!expression || !file || !function) return 0;
  const Launch *launch = call->at.warp->block->launch;
  Dim3 block = call->at.warp->block->index;
  Dim3 thread = dim3_index(launch->block, thread_rank(call));
  text_format(&runtime->gpu->asserted, "%s:%d: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
              file, int_arg(call, 2), function, block.x, block.y, block.z, thread.x, thread.y, thread.z, expression);
  report_in_kernel(
      call,
      (Finding){DIAG_ASSERT,
                .message = say(runtime, "assert(%s) failed in thread %s of block %s", expression,
                               index_text(runtime, thread, launch->block), index_text(runtime, block, launch->grid)),
                .note = {.span = launch->span,
                         "this launch ends there, and all later CUDA calls fail with cudaErrorAssert"}});
  machine_fail_launch(call->machine, LAUNCH_ASSERT);
  return 0;
}

// A launch description cannot say whether it is cooperative.
uint64_t device___check_grid_sync(Call *call) {
  const Launch *launch = call->at.warp->block->launch;
  if (launch->is_cooperative || gpu_of(call)->description) return 0;
  report_in_kernel(call,
                   (Finding){DIAG_LAUNCH, .message = "a grid can wait for all its blocks only in a cooperative launch",
                             .fix = "Launch the kernel with cudaLaunchCooperativeKernel.",
                             .note = {.span = launch->span, "this launch is an ordinary one, and ends there"}});
  machine_fail_launch(call->machine, LAUNCH_TRAP);
  return 0;
}

// ---- The device's heap

static uint64_t heap_bytes_of(uint64_t size) { return ROUND_UP(MAX(size, 1), 16); }

uint64_t device_malloc(Call *call) {
  Gpu *gpu = gpu_of(call);
  uint64_t size = call->args[0], heap = gpu->limits[cudaLimitMallocHeapSize];
  if (size > UINT32_MAX || gpu->heap_bytes + heap_bytes_of(size) > heap) return 0;
  const Allocation *allocation = memory_allocate(call->machine, MEMORY_DEVICE_HEAP, size, call->at.span);
  gpu->heap_bytes += heap_bytes_of(size);
  return allocation ? allocation->start : 0;
}

uint64_t device_free(Call *call) {
  Runtime *runtime = runtime_of(call);
  Pointer pointer = call->args[0];
  if (!pointer) return 0;
  Finding finding = check_release(call, pointer, "free in a kernel");
  if (finding.message) {
    finding.message = say(runtime, "a kernel cannot free this memory: %s", finding.message);
    return report_in_kernel(call, finding), 0;
  }
  Allocation *memory = memory_named_by(call->machine, pointer);
  runtime->gpu->heap_bytes -= heap_bytes_of(memory->size);
  memory_free(call->machine, memory, call->at.span);
  return 0;
}
