#include "base/damage.h"
#include <string.h>

typedef struct Damage {
  enum { FILE_STARTS, LINE_STARTS, LINE_HOLDS } where;
  const char *signs; // any one of these, which end at a |
  const char *message, *fix;
} Damage;

static const char save_as_text[] = "Copy the code into a text editor, and save it from there.";

static const Damage utf16 = {FILE_STARTS, "", "this file is saved as UTF-16, or is not text",
                             "Save it again with the encoding UTF-8."};
static const Damage numbered = {FILE_STARTS, "", "this file's lines start with their numbers, as in a listing",
                                "Remove the numbers from the start of each line."};
static const Damage damages[] = {
    {FILE_STARTS, "PK\3\4|%PDF-|{\\rtf|\xd0\xcf\x11|", "this file is a document or an archive, not plain text",
     save_as_text},
    {FILE_STARTS, "<!DOCTYPE|<!doctype|<html|", "this file is a web page",
     "Download the raw file, not the page about it."},
    {FILE_STARTS, "{\n \"cells\"|{\r\n \"cells\"|{\"cells\"|{\n  \"nbformat|{\"nbformat|",
     "this file is a whole notebook", save_as_text},
    {FILE_STARTS, "\177ELF|", "this file is compiled code, not text", NULL},
    {LINE_STARTS, "```|~~~|", "this is the fence that Markdown puts around code", "Remove this line, and its twin."},
    {LINE_STARTS, "<<<<<<< |", "git has marked a conflict here",
     "Keep one version, and remove the three marker lines."},
    {LINE_STARTS, "%%|%load_ext|!nvcc|!pip|!./|!nvidia|", "this line is a notebook's command", "Remove it."},
    {LINE_HOLDS, "\033[|", "this line holds a terminal's colour codes", "Copy the code from its file, not from a log."},
    {LINE_HOLDS, "&lt;|&gt;|&amp;|&quot;|", "this line has been escaped for a web page",
     "Write < for &lt;, > for &gt; and & for &amp;, or copy the code from the page as it is shown."},
};

static bool shows(const Damage *damage, Arena *arena, const char *text) {
  for (const char *sign = damage->signs, *end; (end = strchr(sign, '|')); sign = end + 1) {
    size_t length = (size_t)(end - sign);
    if (damage->where == LINE_HOLDS ? strstr(text, arena_string(arena, sign, length)) != NULL
                                    : !strncmp(text, sign, length))
      return true;
  }
  return false;
}

static bool is_numbered(const char *line) {
  line += strspn(line, " ");
  size_t digits = strspn(line, "0123456789");
  return digits && line[digits] && strchr(" \t:.", line[digits]) && !strchr("0123456789", line[digits + 1]);
}

static const Damage *damage_at(const Sources *sources, const SourceFile *file, uint32_t place) {
  const char *text = file->text, *line = source_line(sources, place);
  if (file->length >= 2 && (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] || !text[1]))
    return &utf16;
  for (const Damage *damage = damages; damage < damages + COUNT_OF(damages); damage++)
    if (shows(damage, sources->arena, damage->where == FILE_STARTS ? text : line)) return damage;
  return is_numbered(text) ? &numbered : NULL;
}

void name_damage(const Sources *sources, Diagnostics *diagnostics, uint32_t first) {
  Diagnostic **list = diagnostics->list.items;
  uint32_t at = first;
  while (at < diagnostics->list.count && list[at]->severity != SEVERITY_ERROR) at++;
  if (at == diagnostics->list.count || !source_is_users(sources, list[at]->span)) return;
  Span span = list[at]->span;
  const SourceFile *file = source_file_at(sources, span.begin);
  const Damage *damage = damage_at(sources, file, span.begin);
  if (!damage) return;
  if (damage->where == FILE_STARTS) span = (Span){file->base, file->base};
  *list[at] = (Diagnostic){DIAG_COMPILE, SEVERITY_ERROR, span, damage->message, damage->fix, .count = 1};
  list[first] = list[at];
  diagnostics->list.count = first + 1;
  diagnostics->errors = diagnostics->warnings = 0;
  VEC_EACH (kept, diagnostics->list)
    ++*((*kept)->severity == SEVERITY_ERROR ? &diagnostics->errors : &diagnostics->warnings);
}
