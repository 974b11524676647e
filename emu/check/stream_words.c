// Puts a race between two pieces of work into words.
#include "check/streams.h"

typedef enum Sides { HOST_AND_STREAM, TWO_STREAMS, TWO_BRANCHES } Sides;

static const struct {
  const char *where, *origin, *fix;
} words_for_sides[] = {
    [HOST_AND_STREAM] = {"", "started here, and the host does not wait for it",
                         "Launches and asynchronous copies return at once. Call cudaDeviceSynchronize or "
                         "cudaStreamSynchronize before the host touches this memory."},
    [TWO_STREAMS] = {", in another stream,", "started here, and the host does not wait for it",
                     "Separate streams have no order. Put both in one stream, or order them with cudaEventRecord and "
                     "cudaStreamWaitEvent."},
    [TWO_BRANCHES] = {", on another branch of the graph,", "put in the graph here",
                      "A graph's nodes follow only those that they depend on. Add the dependency; in a capture, use "
                      "cudaEventRecord and cudaStreamWaitEvent."}};

void explain_stream_race(Findings *findings, const Buffer *buffer, const Footprint *earlier, AccessKind kind,
                         const Toucher *later, uint32_t offset) {
  static const char *const does[] = {"reads", "writes", "updates"}, *const doing[] = {"reading", "writing", "updating"};
  const Launch *launch = later->timeline == TIMELINE_HOST || !later->access ? NULL : findings->machine->running;
  bool on_host = later->timeline == TIMELINE_HOST;
  if (finding_repeats(
          findings,
          (Cause){CAUSE_STREAM_RACE, earlier->span.begin, on_host ? 0 : (launch ? launch->span : later->span).begin, 0},
          1))
    return;
  Culprit culprit =
      launch ? culprit_of(&(Step){.warp = later->access->warp, .lanes = 1U << later->lane}) : (Culprit){0};
  const char *who = launch ? WORDS(findings, "kernel %s", launch->kernel->function->symbol->source.name) : later->name;
  const char *other = earlier->launch
                          ? WORDS(findings, "kernel %s", earlier->launch->kernel->function->symbol->source.name)
                          : earlier->name;
  const char *what =
      later->access ? words_for_code(findings, later->span) : WORDS(findings, "memory (from byte %u)", offset);
  Sides sides = on_host                                                         ? HOST_AND_STREAM
                : runtime_is_in_running_graph(findings->machine, earlier->work) ? TWO_BRANCHES
                                                                                : TWO_STREAMS;
  Diagnostic *finding = finding_add(findings, DIAG_RACE, later->span, culprit,
                                    WORDS(findings, "%s %s %s while %s%s may still be %s it", who, does[later->kind],
                                          what, other, words_for_sides[sides].where, doing[kind]));
  const Hull *hull = footprint_hull_at(earlier, kind, offset);
  if (launch) finding_note(findings, finding, launch->span, (Culprit){0}, "launched here");
  finding_note(findings, finding, earlier->span, (Culprit){0},
               WORDS(findings, "%s is %s", other, words_for_sides[sides].origin));
  if (hull)
    finding_note(findings, finding, hull->inst->span, (Culprit){0},
                 WORDS(findings, "it %s that memory here", does[kind]));
  note_origin(findings, finding, buffer->allocation);
  finding->fix = words_for_sides[sides].fix;
}

void refuse_late_flag(Findings *findings, Span read, Span write) {
  if (finding_repeats(findings, (Cause){CAUSE_STREAM_RACE, read.begin, 0, 1}, 1)) return;
  Diagnostic *finding = finding_add(findings, DIAG_UNSUPPORTED, read, (Culprit){0},
                                    "a kernel that waits for later host code is not supported");
  finding_note(findings, finding, write, (Culprit){0}, "the host sets that memory here");
  finding->fix = "Each launch runs to its end here before the program goes on. Set the flag before the launch, or wait "
                 "for the kernel first.";
}
