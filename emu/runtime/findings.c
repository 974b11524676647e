#include "runtime/findings.h"
#include <ctype.h>
#include <inttypes.h>

enum { LONGEST_QUOTE = 60 };

const char *say(Runtime *runtime, const char *format, ...) { return FORMATTED(&runtime->scratch, format); }

static const char *keep(Arena *arena, const char *text) {
  return text ? arena_string(arena, text, strlen(text)) : NULL;
}

Finding *finding_keep(Runtime *runtime, Finding finding) {
  Arena *arena = runtime->arena;
  finding.message = keep(arena, finding.message);
  finding.fix = keep(arena, finding.fix);
  finding.note.message = keep(arena, finding.note.message);
  if (finding.memory) finding.memory = arena_copy(arena, finding.memory, sizeof(Allocation));
  return arena_copy(arena, &finding, sizeof finding);
}

static void add_notes(Runtime *runtime, Diagnostic *diagnostic, const Finding *finding) {
  const IrModule *module = runtime->machine->module;
  const Allocation *memory = finding->memory;
  if (finding->note.message && source_is_users(module->sources, finding->note.span))
    diagnostic_note(module->diagnostics, diagnostic, finding->note.span, "%s", finding->note.message);
  if (!memory) return;
  if (memory->freed && source_is_users(module->sources, memory->freed_at))
    diagnostic_note(module->diagnostics, diagnostic, memory->freed_at, "it was freed here");
  Span made_at = memory->symbol ? memory->symbol->source.span : memory->made_at;
  if (source_is_users(module->sources, made_at))
    diagnostic_note(module->diagnostics, diagnostic, made_at, "its %u bytes %s here", memory->size,
                    memory->symbol ? "are declared" : "were allocated");
}

void report(Runtime *runtime, Finding finding) {
  Diagnostics *diagnostics = runtime->machine->module->diagnostics;
  uint32_t key[] = {finding.kind, finding.severity, finding.span.begin, finding.span.end};
  TableEntry *entry = table_entry(&runtime->findings, key, sizeof key);
  Diagnostic *diagnostic = entry->value;
  if (diagnostic) {
    diagnostic->count++;
  } else {
    diagnostic = diagnose(diagnostics, finding.kind, finding.severity, finding.span, "%s", finding.message);
    diagnostic->fix = keep(diagnostics->arena, finding.fix);
    diagnostic->culprit = finding.culprit;
    add_notes(runtime, diagnostic, &finding);
    entry->value = diagnostic;
  }
  arena_release(&runtime->scratch);
}

void report_crash(Runtime *runtime, Finding finding, int signal) {
  report(runtime, finding);
  machine_stop(runtime->machine, MACHINE_CRASHED, 128 + signal);
}

void report_limit(Runtime *runtime, Span span, const char *message, const char *fix) {
  if (runtime->machine->state != MACHINE_RUNNING) return;
  report(runtime, (Finding){DIAG_LIMIT, .span = span, .message = message, .fix = fix});
  machine_stop(runtime->machine, MACHINE_LIMITED, 0);
}

void report_unsupported(Runtime *runtime, Span span, const char *what) {
  report_crash(runtime, (Finding){DIAG_UNSUPPORTED, .span = span, say(runtime, "%s is not supported", what)},
               SIGNAL_ABORT);
}

// ---- The source's own words

// The text of a call to one of our functions, from its name on; null if the span holds something else, like a macro.
static const char *call_text(Runtime *runtime, Span span) {
  const Sources *sources = runtime->machine->module->sources;
  if (!source_is_users(sources, span) || span.end <= span.begin) return NULL;
  const SourceFile *file = source_file_at(sources, span.begin);
  if (span.end > file->base + file->length) return NULL;
  const char *text = arena_string(&runtime->scratch, file->text + (span.begin - file->base), span.end - span.begin);
  const char *after = text;
  while (isalnum((unsigned char)*after)) after++;
  after += strspn(after, " \t");
  bool ours = strncmp(text, "cuda", 4) == 0 || strncmp(text, "free", 4) == 0 || strncmp(text, "realloc", 7) == 0;
  // Wrappers such as cudaCheck(cudaFree(p)) start the same way.
  return ours && *after == '(' && strncmp(after + 1 + strspn(after + 1, " "), "cuda", 4) != 0 ? text : NULL;
}

const char *called_name(Runtime *runtime, Span span, const char *otherwise) {
  const char *text = call_text(runtime, span);
  return text ? say(runtime, "%.*s", (int)strcspn(text, " \t("), text) : otherwise;
}

// Where the argument that starts here ends.
static const char *argument_end(const char *text) {
  for (int depth = 0; *text && (depth > 0 || !strchr(",)", *text)); text++)
    depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
  return text;
}

const char *argument_text(Runtime *runtime, Span span, uint32_t index, const char *otherwise) {
  const char *text = call_text(runtime, span);
  if (!text) return otherwise;
  for (text = strchr(text, '('); index > 0; index--) {
    text = argument_end(text + 1);
    if (*text != ',') return otherwise;
  }
  text += 1 + strspn(text + 1, " \t\r\n");
  size_t length = (size_t)(argument_end(text) - text);
  while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
  if (length == 0 || length > LONGEST_QUOTE || memchr(text, '\n', length)) return otherwise;
  return say(runtime, "%.*s", (int)length, text);
}

// ---- Memory

const char *memory_description(const Allocation *allocation) {
  switch (allocation->kind) {
  case MEMORY_HOST_HEAP: return "host memory from malloc or new";
  case MEMORY_HOST_STATIC: return "a static variable on the host";
  case MEMORY_HOST_STACK: return "a local variable on the host";
  case MEMORY_PINNED: return "pinned host memory";
  case MEMORY_MANAGED: return allocation->symbol ? "a __managed__ variable" : "managed memory";
  case MEMORY_DEVICE: return "device memory from cudaMalloc";
  case MEMORY_DEVICE_HEAP: return "device memory that a kernel allocated";
  case MEMORY_DEVICE_STATIC: return "a __device__ variable";
  case MEMORY_CONSTANT: return "a __constant__ variable";
  case MEMORY_SHARED: return "shared memory";
  default: return "a kernel's own variable";
  }
}

const char *memory_releaser(const Allocation *allocation) {
  if (allocation->symbol) return NULL;
  switch (allocation->kind) {
  case MEMORY_HOST_HEAP: return "free";
  case MEMORY_PINNED: return "cudaFreeHost";
  case MEMORY_MANAGED:
  case MEMORY_DEVICE: return "cudaFree";
  case MEMORY_DEVICE_HEAP: return "free in a kernel";
  default: return NULL;
  }
}

Finding check_release(const Call *call, Pointer pointer, const char *releaser) {
  Runtime *runtime = runtime_of(call);
  const Allocation *memory = memory_named_by(runtime->machine, pointer);
  const char *right = memory ? memory_releaser(memory) : NULL;
  bool suits = right && strcmp(right, releaser) == 0;
  Finding finding = {DIAG_API, .memory = memory};
  if (suits && !memory->freed && pointer == memory->start) return finding;
  const char *name = argument_text(runtime, call->at.span, 0, "the pointer");
  if (!memory) {
    finding.message = say(runtime, "%s does not point to any allocation", name);
    finding.fix = "Check that the pointer was given a value before this line.";
  } else if (!suits) {
    finding.message = say(runtime, "%s points to %s", name, memory_description(memory));
    finding.fix = right ? say(runtime, "Release it with %s.", right)
                        : "A variable is never freed. Pass the pointer that the allocation gave, with no & before it.";
  } else if (memory->freed) {
    finding.kind = DIAG_USE_AFTER_FREE;
    finding.message = say(runtime, "%s has been freed already", name);
    finding.fix = "Free each allocation once. Setting the pointer to NULL afterwards makes a second call harmless.";
  } else {
    finding.message = say(runtime, "%s is %" PRId64 " bytes from the start of its allocation", name,
                          (int64_t)(pointer - memory->start));
    finding.fix = "Keep the pointer that the allocation gave, and free that.";
  }
  return finding;
}
