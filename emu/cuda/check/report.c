// Wording errors, and choosing the place to blame.
#include "cuda/check/declarations.h"
#include <string.h>

static const char *with_articles(Checker *c, const char *text) {
  Text message = {.arena = c->diagnostics->arena};
  for (const char *at = text; *at; at++) { // a 'int' becomes an 'int'
    text_char(&message, *at);
    bool is_article = strncmp(at, "a '", 3) == 0 && (at == text || at[-1] == ' ');
    if (is_article && at[3] && (strchr("aeioAEIO", at[3]) || strncmp(at + 3, "uns", 3) == 0)) text_char(&message, 'n');
  }
  return message.chars;
}

#define MESSAGE(c, format) with_articles(c, FORMATTED((c)->arena, format))

static bool on_one_line(const Checker *c, Span left, Span right) {
  Position here = source_position(c->sources, left.begin), there = source_position(c->sources, right.begin);
  return here.file == there.file && here.line == there.line;
}

bool line_has_error(const Checker *c, Span span) {
  VEC_EACH (earlier, c->diagnostics->list) {
    if ((*earlier)->severity == SEVERITY_ERROR && on_one_line(c, (*earlier)->span, span)) return true;
  }
  return false;
}

static bool follows_from_repair(const Checker *c, Span span) {
  VEC_EACH (repair, c->repairs) {
    if (on_one_line(c, *repair, span)) return true;
  }
  return false;
}

static void report(Checker *c, DiagnosticKind kind, Severity severity, Span span, const char *message) {
  c->latest = NULL;
  if (c->is_stopped || follows_from_repair(c, span)) return;
  Span blamed = span;
  const Origin *origin = c->at.origin;
  for (; origin && !source_is_users(c->sources, blamed); origin = origin->outer) blamed = origin->span;
  const SourceFile *header = source_is_users(c->sources, blamed) ? NULL : source_file_at(c->sources, span.begin);
  if (header) blamed = header->included_at;
  VEC_EACH (earlier, c->diagnostics->list) { // a template's tokens are parsed many times
    bool is_same_place = (*earlier)->span.begin == blamed.begin && (*earlier)->severity == severity;
    if (is_same_place) return;
  }
  c->latest = diagnose(c->diagnostics, kind, severity, blamed, "%s", message);
  if (header && kind == DIAG_COMPILE && c->at.scope && !c->at.scope->is_built_in)
    c->latest->fix = "an #include belongs outside any function or declaration: look for a missing ';' or '}' above it";
  if (kind == DIAG_UNSUPPORTED) VEC_PUSH(c->arena, c->repairs, blamed);
  if (blamed.begin != span.begin) return note_at(c, span, "found here, in the library");
  while (origin && !source_is_users(c->sources, origin->span)) origin = origin->outer;
  if (origin && origin->span.begin != span.begin) note_at(c, origin->span, "used from here");
  c->is_stopped = c->diagnostics->errors > LIMIT_DIAGNOSTICS;
}

// In a trial, such as a template's substitution, a fault is only noted.
static bool is_trial(Checker *c) {
  if (!c->at.failed) return false;
  *c->at.failed = true;
  c->latest = NULL;
  return true;
}

Expr *error_at(Checker *c, Span span, const char *format, ...) {
  if (!is_trial(c)) report(c, DIAG_COMPILE, SEVERITY_ERROR, span, MESSAGE(c, format));
  return error_expr(c, span);
}

Expr *unsupported_at(Checker *c, Span span, const char *format, ...) {
  if (!c->at.is_optional) report(c, DIAG_UNSUPPORTED, SEVERITY_ERROR, span, MESSAGE(c, format));
  is_trial(c);
  return error_expr(c, span);
}

void warning_at(Checker *c, Span span, const char *format, ...) {
  c->latest = NULL;
  if (!c->at.failed && source_is_users(c->sources, span))
    report(c, DIAG_COMPILE, SEVERITY_WARNING, span, MESSAGE(c, format));
}

void stop_at_limit(Checker *c, Span span, const char *format, ...) {
  report(c, DIAG_LIMIT, SEVERITY_ERROR, span, MESSAGE(c, format));
  c->is_stopped = true;
}

bool is_stopped(Checker *c, Span span) {
  if (!c->is_stopped && c->arena->total > LIMIT_TREE_BYTES)
    stop_at_limit(c, span, "this program is too large: compiling it takes more than %d MiB", LIMIT_TREE_BYTES >> 20);
  return c->is_stopped;
}

void suggest(Checker *c, const char *format, ...) {
  if (c->latest) c->latest->fix = MESSAGE(c, format);
}

void note_at(Checker *c, Span span, const char *format, ...) {
  if (c->latest && span.begin) diagnostic_note(c->diagnostics, c->latest, span, "%s", MESSAGE(c, format));
}

const char *show_type(Checker *c, const Type *type) { return c->at.failed ? "" : type_name(c->arena, type); }

const char *show_expr(Checker *c, const Expr *expr) {
  if (c->at.failed || !expr->span.begin || expr->span.end - expr->span.begin > 48) return "this";
  const char *text = source_text(c->sources, expr->span);
  return strchr(text, '\n') ? "this" : arena_format(c->arena, "'%s'", text);
}

const char *show_function(Checker *c, const Function *function) {
  Text text = {.arena = c->arena};
  const Class *class = function->details->class;
  if (class && class->is_closure) return "the lambda";
  if (function->details->template) bind_placeholders(c, function->details->template); // for their names
  if (class && function->role != ROLE_CONSTRUCTOR) text_format(&text, "%s::", show_type(c, class->type));
  text_format(&text, "%s(", function->name);
  VEC_EACH (parameter, function->type->parameters)
    text_format(&text, parameter == function->type->parameters.items ? "%s" : ", %s", show_type(c, *parameter));
  text_string(&text, function->type->is_variadic ? ", ...)" : ")");
  return text.chars;
}

const char *show_types(Checker *c, Exprs arguments) {
  Text text = {.arena = c->arena};
  text_char(&text, '(');
  VEC_EACH (argument, arguments) {
    const Expr *expr = *argument;
    if (argument != arguments.items) text_string(&text, ", ");
    text_string(&text, expr->kind == EXPR_BRACES ? "{...}"
                       : expr->kind == EXPR_NAME ? "a function"
                                                 : show_type(c, expr->type));
  }
  text_char(&text, ')');
  return text.chars;
}
