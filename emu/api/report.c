// What a run has to tell: its progress, its report, and the trace of a warp.
#include "api/describe.h"
#include "api/run.h"
#include "base/json.h"

static const char *kernel_name(const Launch *launch) { return launch->kernel->function->symbol->source.name; }

const char *run_progress(Run *run) {
  const Machine *machine = run->machine;
  Text json = compilation_answer(run->compilation);
  json_object(&json, NULL);
  json_integer(&json, "instructions", (int64_t)(machine->host_instructions + machine->warp_instructions));
  json_integer(&json, "launches", machine->launches.count);
  describe_diagnostics(&json, run->module.sources, &run->diagnostics);
  if (machine->running) {
    json_object(&json, "launch");
    json_string(&json, "kernel", kernel_name(machine->running));
    json_number(&json, "done", (double)machine->running->blocks_started / (double)dim3_volume(machine->running->grid));
    json_end_object(&json);
  }
  json_end_object(&json);
  return json.chars;
}

static void describe_launch(Text *json, const Run *run, const Launch *launch) {
  json_object(json, NULL);
  json_string(json, "kernel", kernel_name(launch));
  json_dim3(json, "grid", launch->grid);
  json_dim3(json, "block", launch->block);
  size_t length = json->length;
  if (run->profile) profile_write_launch(run->profile, launch, json);
  if (json->length == length) { // the run was fast, or the launch never ended
    json_object(json, "metrics");
    json_integer(json, "warpInstructions", (int64_t)launch->warp_instructions);
    json_end_object(json);
    json_array(json, "lines");
    json_end_array(json);
  }
  json_end_object(json);
}

const char *run_report(Run *run, bool with_launches) {
  static const Machine never_made;
  const Machine *machine = run->machine ? run->machine : &never_made;
  Text json = compilation_answer(run->compilation);
  json_object(&json, NULL);
  json_integer(&json, "exitCode", machine->exit_code);
  describe_diagnostics(&json, run->module.sources, &run->diagnostics);
  json_array(&json, "launches");
  if (with_launches)
    VEC_EACH (launch, machine->launches) describe_launch(&json, run, *launch);
  json_end_array(&json);
  json_object(&json, "instructions");
  json_integer(&json, "host", (int64_t)machine->host_instructions);
  json_integer(&json, "warp", (int64_t)machine->warp_instructions);
  json_end_object(&json);
  json_object(&json, "wall");
  json_number(&json, "compileMs", machine->generate_ms);
  json_number(&json, "kernelMs", machine->kernel_ms);
  json_end_object(&json);
  json_end_object(&json);
  return json.chars;
}

const char *run_trace(Run *run) {
  Text json = compilation_answer(run->compilation);
  trace_write(run->trace, &json);
  return json.chars;
}

const char *run_survey(Run *run) {
  Text json = compilation_answer(run->compilation);
  survey_write(run->survey, &json);
  return json.chars;
}

const char *run_listed_buffers(Run *run) {
  Text json = compilation_answer(run->compilation);
  buffers_write(run->buffers, &json);
  return json.chars;
}

const char *run_race(Run *run) {
  Text json = compilation_answer(run->compilation);
  race_replay_write(run->race, &json);
  return json.chars;
}

const char *run_writer(Run *run) {
  Text json = compilation_answer(run->compilation);
  writer_write(run->writer, &json);
  return json.chars;
}

const char *run_timeline(Run *run) {
  Text json = compilation_answer(run->compilation);
  timeline_write(run->timeline, &json);
  return json.chars;
}

const char *run_trial(Run *run) {
  if (!run->started) return "null";
  Text json = compilation_answer(run->compilation);
  trial_write(run->trial, run->machine, &json);
  return json.chars;
}
