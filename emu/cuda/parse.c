#include "cuda/parse.h"
#include "cuda/syntax/syntax.h"

static bool is_above(const Sources *sources, Span span, Span other) {
  return span.begin < other.begin && source_file_at(sources, span.begin) == source_file_at(sources, other.begin);
}

// Brackets are checked first and templates last, but the reader wants messages in the file's order.
static void sort_diagnostics(const Sources *sources, Diagnostics *diagnostics, uint32_t first) {
  Diagnostic **list = diagnostics->list.items;
  for (uint32_t i = first; i < diagnostics->list.count; i++)
    for (uint32_t j = i; j > first && is_above(sources, list[j]->span, list[j - 1]->span); j--) {
      Diagnostic *later = list[j - 1];
      list[j - 1] = list[j];
      list[j] = later;
    }
}

Unit *parse(Arena *arena, Sources *sources, Diagnostics *diagnostics, Preprocessed *file) {
  Checker *c = NEW(arena, Checker);
  *c = (Checker){.arena = arena,
                 .sources = sources,
                 .diagnostics = diagnostics,
                 .names = &file->names,
                 .language = file->language,
                 .unit = NEW(arena, Unit),
                 .types = {.arena = arena},
                 .labels = {.arena = arena},
                 .key = {.arena = arena}};
  create_basic_types(c);
  c->library = new_scope(c, SCOPE_NAMESPACE, NULL);
  c->library->is_built_in = true;
  c->global = new_scope(c, SCOPE_NAMESPACE, NULL);
  VEC_PUSH(arena, c->global->used, c->library);
  c->at = (Context){.scope = c->global, .pack_index = -1, .is_extern_c = c->language == LANGUAGE_C};

  uint32_t first = diagnostics->list.count;
  parse_declarations(c, make_lexemes(c, file));
  complete_unit(c);
  sort_diagnostics(sources, diagnostics, first);
  return c->unit;
}
