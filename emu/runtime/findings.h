// What the runtime has to tell the user, in the program's own words, once for each cause.
#pragma once
#include "runtime/state.h"

// Its texts may come from `say`.
typedef struct Finding {
  DiagnosticKind kind;
  Severity severity;
  Span span;
  const char *message, *fix;
  const Allocation *memory; // gets notes on where it was allocated and freed
  Note note;
  Culprit culprit;
} Finding;

// Text that lasts until the next finding is made.
__attribute__((format(printf, 2, 3))) const char *say(Runtime *runtime, const char *format, ...);

// Adds the finding to the diagnostics, or counts it if one of its kind is at that place already.
void report(Runtime *runtime, Finding finding);
// Reports it, and ends the program as the signal would.
enum { SIGNAL_ABORT = 6, SIGNAL_KILL = 9, SIGNAL_SEGMENTATION = 11 };
void report_crash(Runtime *runtime, Finding finding, int signal);
// These end the run. The second says that `what` is not supported.
void report_limit(Runtime *runtime, Span span, const char *message, const char *fix);
void report_unsupported(Runtime *runtime, Span span, const char *what);

// A finding that is not to be reported yet. It lives in the run's arena.
Finding *finding_keep(Runtime *runtime, Finding finding);

// The name of the function that the source calls at the span, where the text shows it.
const char *called_name(Runtime *runtime, Span span, const char *otherwise);
// The source text of the call's argument, where the text shows it.
const char *argument_text(Runtime *runtime, Span span, uint32_t index, const char *otherwise);
// "device memory", "host memory from malloc or new"...
const char *memory_description(const Allocation *allocation);
// The call that releases such memory, or null.
const char *memory_releaser(const Allocation *allocation);

// Why the pointer that the call was given is not one that `releaser` can release. No message if it is.
Finding check_release(const Call *call, Pointer pointer, const char *releaser);
