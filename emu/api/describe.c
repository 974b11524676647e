#include "api/describe.h"
#include "base/json.h"
#include "debug/scalar.h"

static void describe_place(Text *json, const Sources *sources, Span span) {
  Position begin = source_position(sources, span.begin), end = source_position(sources, span.end);
  if (!begin.file) return;
  if (end.file != begin.file || span.end < span.begin) end = begin;
  json_string(json, "file", begin.file->name);
  json_integer(json, "line", begin.line);
  json_integer(json, "column", begin.column);
  json_integer(json, "endLine", end.line);
  json_integer(json, "endColumn", end.column);
}

static void describe_culprit(Text *json, Culprit culprit) {
  json_object(json, "thread");
  json_integer(json, "launch", culprit.launch);
  json_integer(json, "block", (int64_t)culprit.block);
  json_integer(json, "warp", culprit.thread / WARP_SIZE);
  json_integer(json, "lane", culprit.thread % WARP_SIZE);
  json_end_object(json);
}

static void describe_note(Text *json, const Sources *sources, Note note) {
  json_string(json, "message", note.message);
  describe_place(json, sources, note.span);
  if (source_file_at(sources, note.span.begin)) json_string(json, "source", source_line(sources, note.span.begin));
  if (note.culprit.known) describe_culprit(json, note.culprit);
}

static void describe_diagnostic(Text *json, const Sources *sources, const Diagnostic *diagnostic) {
  json_object(json, NULL);
  json_string(json, "kind", diagnostic_kind_name(diagnostic->kind));
  json_string(json, "severity", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning");
  describe_note(json, sources, (Note){diagnostic->span, diagnostic->message, diagnostic->culprit});
  if (diagnostic->fix) json_string(json, "fix", diagnostic->fix);
  json_integer(json, "count", (int64_t)diagnostic->count);
  json_array(json, "related");
  VEC_EACH (note, diagnostic->related) {
    json_object(json, NULL);
    describe_note(json, sources, *note);
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}

void describe_diagnostics(Text *json, const Sources *sources, const Diagnostics *diagnostics) {
  json_array(json, "diagnostics");
  VEC_EACH (diagnostic, diagnostics->list) describe_diagnostic(json, sources, *diagnostic);
  json_end_array(json);
}

static void describe_parameter(Text *json, const IrSymbol *parameter, bool in_ptx) {
  const SourceType *type = parameter->source.type;
  bool is_pointer = type && type->kind == SOURCE_POINTER, is_scalar = type && type->kind == SOURCE_SCALAR;
  bool may_be_pointer = in_ptx && is_scalar && parameter->size == sizeof(Pointer) && !ir_is_float(type->scalar);
  const char *scalar = is_pointer ? scalar_name(type->element) : NULL;
  if (is_scalar && !may_be_pointer) scalar = scalar_name(type);
  json_object(json, NULL);
  json_string(json, "name", parameter->source.name ? parameter->source.name : parameter->link_name);
  json_string(json, "declaration", type && type->name ? type->name : "");
  json_integer(json, "bytes", (int64_t)parameter->size);
  json_bool(json, "pointer", is_pointer || may_be_pointer);
  if (scalar) json_string(json, "type", scalar);
  json_end_object(json);
}

void describe_kernel(Text *json, const Sources *sources, const IrFunction *kernel) {
  const IrSymbol *symbol = kernel->symbol;
  json_object(json, NULL);
  json_string(json, "name", symbol->source.name);
  json_string(json, "linkName", symbol->link_name);
  describe_place(json, sources, symbol->source.span);
  json_array(json, "parameters");
  VEC_EACH (parameter, kernel->kernel_params) describe_parameter(json, *parameter, kernel->from_ptx);
  json_end_array(json);
  json_end_object(json);
}

void describe_line(Text *json, const Sources *sources, Span span) {
  if (!source_is_users(sources, span)) {
    json_string(json, NULL, NULL);
    return;
  }
  Position position = source_position(sources, span.begin);
  json_object(json, NULL);
  json_string(json, "file", position.file->name);
  json_integer(json, "line", position.line);
  json_end_object(json);
}
