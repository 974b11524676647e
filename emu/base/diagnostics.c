#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/text.h"

const char *diagnostic_kind_name(DiagnosticKind kind) {
#define KIND(id, name) name,
  static const char *const names[] = { DIAGNOSTIC_KINDS(KIND) };
#undef KIND
  return names[kind];
}

Diagnostic *diagnose(Diagnostics *diagnostics, DiagnosticKind kind, Severity severity, Span span, const char *format,
                     ...) {
  Diagnostic *diagnostic = NEW(diagnostics->arena, Diagnostic);
  *diagnostic = (Diagnostic){
      .kind = kind, .severity = severity, .span = span, .message = FORMATTED(diagnostics->arena, format), .count = 1};
  uint32_t raised = severity == SEVERITY_ERROR ? ++diagnostics->errors : ++diagnostics->warnings;
  if (raised <= LIMIT_DIAGNOSTICS || kind == DIAG_LIMIT) VEC_PUSH(diagnostics->arena, diagnostics->list, diagnostic);
  return diagnostic;
}

void diagnostic_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span, const char *format, ...) {
  VEC_PUSH(diagnostics->arena, diagnostic->related,
           (Note){.span = span, .message = FORMATTED(diagnostics->arena, format)});
}
