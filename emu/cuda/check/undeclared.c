// Names that are not declared: a slip of spelling, a missing header, or something that Warpglass lacks.
#include "base/suggest.h"
#include "cuda/check/declarations.h"
#include <ctype.h>
#include <string.h>

// The most similar name that could stand there, or null.
static Suggestion nearest_name(Checker *c, const Found *found) {
  Suggestion nearest = {.wanted = found->name->text};
  for (uint32_t i = 0; i < c->names->capacity; i++) {
    Name *other = c->names->entries[i].value;
    bool is_keyword = other && other->keyword && !found->qualifier;
    if (!other || other == found->name || !(other->meaning || is_keyword)) continue;
    Suggestion trial = nearest;
    suggestion_consider(&trial, other->text);
    if (trial.best == nearest.best) continue;
    if (is_keyword ||
        (found->qualifier ? lookup_in(c, found->qualifier, other, LOOKUP_ANY) : lookup(c, other, LOOKUP_ANY)))
      nearest = trial;
  }
  return nearest;
}

static bool lists(const char *words, const char *word) {
  size_t length = strlen(word);
  for (const char *at = words; length && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

static const char *header_of(const char *name) {
  static const struct {
    const char *header, *names;
  } homes[] = {
#define HOME(header, names) {header, names},
#include "cuda/check/homes.def"
  };
  for (size_t i = 0; i < COUNT_OF(homes); i++)
    if (lists(homes[i].names, name)) return homes[i].header;
  return NULL;
}

static bool has_prefix(const char *name, const char *prefix) {
  size_t length = strlen(prefix);
  return strncmp(name, prefix, length) == 0 &&
         (prefix[length - 1] == '_' || isupper(name[length]) || isdigit(name[length]));
}

// Whether it is spelled like a part of CUDA's libraries, and so probably one that we lack.
static bool belongs_to_toolkit(const char *name) {
  static const char *const prefixes[] = {"cuda",   "cublas", "curand",  "curand_", "cufft",    "cu",
                                         "__",     "tex",    "surf",    "nvtx",    "CUBLAS_",  "CURAND_",
                                         "CUFFT_", "CU_",    "CUDA_R_", "CUDA_C_", "pthread_", "omp_"};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (has_prefix(name, prefixes[i])) return true;
  return (strncmp(name, "CU", 2) == 0 && islower(name[2]));
}

// The driver's names and cuBLAS's differ from those that we have by a letter or two, so those are no slips.
static bool is_lacking(const char *name, const char *nearest) {
  static const char names[] =
#include "cuda/check/lacking.def"
      ;
  if (nearest && has_prefix(name, "cu") && has_prefix(nearest, "cuda")) return true;
  return (has_prefix(name, "cublas") && strchr("SDCZI", name[strlen("cublas")])) || lists(names, name);
}

static bool is_declared_later(const Checker *c, const Found *found) {
  for (const Lexeme *lexeme = c->lexemes + 1; lexeme->kind; lexeme++)
    if (lexeme->name == found->name && lexeme[1].kind == '(' && c->lexemes[lexeme[1].value + 1].kind == '{')
      return true;
  return false;
}

// Words of other languages, and directives without their #.
static const char *usual_cure(const char *name) {
  return lists("include define pragma ifdef ifndef endif", name)   ? "a directive starts with #"
         : lists("elif elseif elsif", name)                        ? "write 'else if'"
         : lists("null None nil", name)                            ? "write nullptr, or NULL"
         : lists("HostToDevice DeviceToHost DeviceToDevice", name) ? "put cudaMemcpy before it, with no space"
                                                                   : NULL;
}

static const char *scope_name(Checker *c, const Scope *scope) {
  return scope->class ? show_type(c, scope->class->type) : scope->name ? scope->name : "";
}

Expr *report_not_cuda(Checker *c, Span span, const char *word) {
  Expr *error = error_at(c, span, "'%s' belongs to CUDA, and this file is compiled as %s", word,
                         c->language == LANGUAGE_C ? "C" : "C++");
  suggest(c, "end the file's name in .cu, or compile it with -x cu");
  return error;
}

Expr *report_undeclared(Checker *c, const Found *found) {
  const char *name = found->name->text;
  const Scope *owner = found->qualifier;
  if (c->at.failed) return error_at(c, found->span, "'%s' is not declared", name);
  Spelling *spelling = spelling_of(c, found->name);
  if (spelling->is_excused && c->diagnostics->errors) return error_expr(c, found->span);
  spelling->is_excused = !owner;

  // Only a CUDA file gets the runtime unasked.
  bool lacks_runtime = !owner && !own_symbol(c, c->library, intern(c, "dim3"));
  if (lacks_runtime && lists("threadIdx blockIdx blockDim gridDim __syncthreads", name))
    return report_not_cuda(c, found->span, name);
  const char *header = owner && owner->class                       ? NULL
                       : lacks_runtime && has_prefix(name, "cuda") ? "cuda_runtime.h"
                                                                   : header_of(name);
  Suggestion nearest = header ? (Suggestion){0} : nearest_name(c, found);
  Symbol *std = owner ? NULL : own_symbol(c, c->library, intern(c, "std"));
  bool is_in_std = std && lookup_in(c, std->members, found->name, LOOKUP_ANY);
  bool is_library = owner ? owner->is_built_in && (!owner->class || owner->parent != c->library ||
                                                   has_prefix(owner->class->name ? owner->class->name : "", "cuda"))
                          : belongs_to_toolkit(name);
  if ((is_library && !header && !(nearest.best && nearest.edits <= 2)) ||
      ((is_library || !owner) && is_lacking(name, nearest.best)))
    unsupported_at(c, found->span, "'%s%s%s' is not supported", owner ? scope_name(c, owner) : "", owner ? "::" : "",
                   name);
  else if (owner && owner->parent)
    error_at(c, found->span, "'%s' has no member named '%s'", scope_name(c, owner), name);
  else
    error_at(c, found->span, "'%s' is not declared", name);
  if (is_in_std)
    suggest(c, "write std::%s", name);
  else if (header)
    suggest(c, "add #include <%s>", header);
  else if (!owner && usual_cure(name))
    suggest(c, "%s", usual_cure(name));
  else if (!owner && spelling->local && spelling->local->owner == c->at.function)
    suggest(c, "an earlier '%s' ended with its block or loop: declare it outside that", name);
  else if (nearest.best)
    suggest(c, "did you mean '%s'?", nearest.best);
  else if (!owner && is_declared_later(c, found))
    suggest(c, "it is defined further down: move it up, or declare it before this use");
  else if (!owner && c->at.function && !found->is_called)
    suggest(c, "give a variable a type before its first use, as in 'int %s = 0'", name);
  return error_expr(c, found->span);
}
