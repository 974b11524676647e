#include "base/limits.h"
#include "base/text.h"
#include "cuda/preprocess/preprocessor.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SCRATCH_KEPT = 1 << 20 };

void pp_refuse(Preprocessor *pp, Span span, const char *what, int limit) {
  if (!pp->output->failed) diagnose_limit(pp->diagnostics, span, "%s: the limit is %d", what, limit);
  pp->output->failed = true;
}

inline void pp_emit(Preprocessor *pp, Token token) {
  if (pp->output->tokens.count == LIMIT_TOKENS)
    pp_refuse(pp, token.span, "this file has too many tokens once its macros are expanded", LIMIT_TOKENS);
  token.pack = pp->pack;
  if (!pp->output->failed) VEC_PUSH(pp->output_arena, pp->output->tokens, token);
}

Tokens pp_scan_text(Preprocessor *pp, const char *text, Span span) {
  Tokens tokens = scan(&pp->scratch, &pp->output->names, &(SourceFile){.text = text, .length = (uint32_t)strlen(text)});
  tokens.count--;
  VEC_EACH (token, tokens) {
    token->span = span;
    token->flags = (token->flags & TOKEN_FOLLOWS_SPACE) | TOKEN_FROM_MACRO;
  }
  return tokens;
}

const char *pp_spell(Preprocessor *pp, const Token *first, const Token *end) {
  Text text = {.arena = &pp->scratch};
  text_string(&text, "");
  for (const Token *token = first; token < end; token++) {
    if (token > first && token->flags & TOKEN_FOLLOWS_SPACE) text_char(&text, ' ');
    text_append(&text, token->name->text, token->name->length);
  }
  return text.chars;
}

// The directive that starts at the file's next token, from its name on.
static Line pp_take_line(OpenFile *file) {
  const Token *hash = file->next++;
  while (!(file->next->flags & TOKEN_STARTS_LINE)) file->next++;
  return (Line){hash + 1, file->next, {hash->span.begin, hash[file->next > hash + 1].span.end}};
}

static void set_line(Preprocessor *pp, Line line) {
  line = pp_expand_line(pp, line);
  if (!line_take(&line, TOKEN_NUMBER)) {
    diagnose_error(pp->diagnostics, line.span, "#line needs a line number");
    return;
  }
  OpenFile *file = &VEC_LAST(pp->files);
  file->line_shift = (int64_t)(uint32_t)strtoul(line.next[-1].name->text, NULL, 10) - 1 -
                     source_position(pp->module->sources, line.span.begin).line;
  if (line_take(&line, TOKEN_STRING))
    file->name = arena_string(pp->arena, line.next[-1].name->text + 1, line.next[-1].name->length - 2);
}

static void run_directive(Preprocessor *pp, Line line) {
  if (line.next == line.end) return;
  if (line.next->kind == TOKEN_NUMBER) return set_line(pp, line);
  const Token *name = line.next++;
  if (token_is(name, "define")) {
    pp_define(pp, line);
  } else if (token_is(name, "undef")) {
    Name *macro_name = pp_macro_name(pp, &line);
    if (macro_name) macro_name->macro = NULL;
  } else if (token_is(name, "include")) {
    pp_include(pp, line);
  } else if (token_is(name, "pragma")) {
    pp_pragma(pp, line);
  } else if (token_is(name, "line")) {
    set_line(pp, line);
  } else if (token_is(name, "error")) {
    diagnose_error(pp->diagnostics, line.span, "#error %s", pp_spell(pp, line.next, line.end));
  } else if (token_is(name, "warning")) {
    diagnose_warning(pp->diagnostics, line.span, "#warning %s", pp_spell(pp, line.next, line.end));
  } else if (token_is(name, "include_next") || token_is(name, "import")) {
    diagnose_unsupported(pp->diagnostics, line.span, "#%s is not supported", name->name->text);
  } else if (!pp_conditional(pp, name, line) && !token_is(name, "ident")) {
    diagnose_error(pp->diagnostics, line.span, "#%s is not a preprocessor directive", name->name->text)->fix =
        "Check its spelling. If this line is a comment, start it with //.";
  }
}

static void close_file(Preprocessor *pp) {
  for (uint32_t open = VEC_POP(pp->files).conditionals; pp->conditionals.count > open;)
    diagnose_error(pp->diagnostics, VEC_POP(pp->conditionals).span, "this condition has no #endif");
}

Token pp_file_token(Preprocessor *pp) {
  while (pp->files.count && !pp->output->failed) {
    OpenFile *file = &VEC_LAST(pp->files);
    if (file->next->kind == TOKEN_END)
      close_file(pp);
    else if (file->next->kind == '#' && file->next->flags & TOKEN_STARTS_LINE)
      run_directive(pp, pp_take_line(file));
    else
      return *file->next++;
  }
  return (Token){.kind = TOKEN_END};
}

static bool is_stray(const Token *token) {
  return token->kind == TOKEN_STRAY || token->kind == '#' || token->kind == TOKEN_PASTE;
}

// Most of a file is neither directive nor macro, and goes straight to the output.
static void pass_plain_tokens(Preprocessor *pp) {
  OpenFile *file = &VEC_LAST(pp->files);
  const Token *token = file->next;
  for (; token->kind != TOKEN_END && !is_stray(token) && !pp_is_defined(pp, token->name); token++) pp_emit(pp, *token);
  file->next = token;
}

static Language language_of(const char *path) {
  const char *dot = strrchr(path, '.');
  if (!dot) return LANGUAGE_CUDA;
  if (!strcmp(dot, ".c")) return LANGUAGE_C;
  return !strcasecmp(dot, ".cpp") || !strcasecmp(dot, ".cc") || !strcasecmp(dot, ".cxx") ? LANGUAGE_CPP : LANGUAGE_CUDA;
}

Preprocessed *preprocess(Arena *arena, IrModule *module, const SourceFile *file, const CudaOptions *options,
                         IrSide side) {
  Preprocessed *output = NEW(arena, Preprocessed);
  *output = (Preprocessed){.language = options->language ?: language_of(file->name), .names.arena = arena};
  Arena own = {0};
  Preprocessor *pp = &(Preprocessor){.arena = &own,
                                     .output_arena = arena,
                                     .output = output,
                                     .module = module,
                                     .diagnostics = module->diagnostics,
                                     .headers.arena = &own,
                                     .saved_macros.arena = &own};
  pp->cuda_arch = pp_name(pp, "__CUDA_ARCH__");
  pp->defined = pp_name(pp, "defined");
  pp->va_args = pp_name(pp, "__VA_ARGS__");
  pp->va_opt = pp_name(pp, "__VA_OPT__");
  pp_choose_include_dirs(pp, options);
  Span start = {file->base, file->base};
  pp_open(pp, file, start);
  pp_predefine(pp, options, side, start);

  for (Token token; (token = pp_next(pp)).kind != TOKEN_END;) {
    if (is_stray(&token))
      pp_report_stray(pp, &token);
    else
      pp_emit(pp, token);
    while (pp->expansions.count && VEC_LAST(pp->expansions).next == VEC_LAST(pp->expansions).end)
      VEC_POP(pp->expansions).macro->expanding = false;
    if (pp->expansions.count || !pp->files.count) continue;
    if (pp->scratch.total > SCRATCH_KEPT) arena_release(&pp->scratch);
    pass_plain_tokens(pp);
  }
  output->failed |= pp->has_strays;
  uint32_t end = file->base + file->length;
  VEC_PUSH(arena, output->tokens, (Token){.kind = TOKEN_END, .name = pp_name(pp, ""), .span = {end, end}});
  arena_release(&pp->scratch);
  arena_release(&own);
  return output;
}
