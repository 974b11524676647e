// Host functions in streams. One runs at once, with the host standing in for the stream until it returns.
#include "runtime/cuda/gpu.h"

Callback begin_callback(Runtime *runtime, Timeline *stream, Callback callback) {
  Gpu *gpu = runtime->gpu;
  if (stream->capture) capture_operation(runtime, stream, (Operation){.callback = callback});
  if (stream->capture || gpu->fault) return (Callback){0};
  flush_device_output(runtime);
  queue_work(runtime, stream);
  order_like(runtime, &gpu->host_before_callback, host_of(runtime));
  order_after(runtime, host_of(runtime), stream);
  gpu->callback_stream = stream;
  return callback;
}

uint64_t wg_end_callback(Call *call) {
  Runtime *runtime = runtime_of(call);
  Gpu *gpu = runtime->gpu;
  if (!gpu->callback_stream) return 0;
  queue_work(runtime, gpu->callback_stream);
  Timeline *host = host_of(runtime);
  host->clock.count = TIMELINE_HOST + 1, host->ready_ns = 0;
  order_after(runtime, host, &gpu->host_before_callback);
  gpu->callback_stream = NULL;
  return 0;
}

cudaError_t wg_queue_callback(Call *call) {
  Callback callback = {call->args[1], call->args[2]};
  Timeline *stream;
  cudaError_t error = find_stream(call, call->args[0], &stream);
  if (error) return error;
  if (stream->capture && !int_arg(call, 4))
    return spoil_capture(call, stream->capture, cudaErrorStreamCaptureUnsupported, "such a callback cannot be captured",
                         "Use cudaLaunchHostFunc.");
  callback = begin_callback(runtime_of(call), stream, callback);
  return answer(call, call->args[3], &callback, sizeof callback);
}
