// #include: finds a header beside the file, in the -I folders, or among our own.
#include "base/headers.h"
#include "base/host.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cuda/preprocess/preprocessor.h"
#include <string.h>
#include <strings.h>

typedef struct HeaderName {
  const char *path; // null where the directive names none
  bool quoted;
  Span span;
} HeaderName;

static const SourceFile *known_source(const Preprocessor *pp, const char *name, bool built_in) {
  VEC_EACH (source, pp->module->sources->files)
    if ((*source)->built_in == built_in && !strcmp((*source)->name, name)) return *source;
  return NULL;
}

static const SourceFile *add_source(Preprocessor *pp, const char *name, const char *text, size_t length,
                                    bool built_in) {
  Sources *sources = pp->module->sources;
  return sources_add(sources, arena_string(sources->arena, name, strlen(name)), text, length, built_in);
}

const SourceFile *pp_made_up_source(Preprocessor *pp, const char *name, const char *text, bool built_in) {
  return add_source(pp, name, arena_string(pp->module->sources->arena, text, strlen(text)), strlen(text), built_in);
}

static const SourceFile *our_header(Preprocessor *pp, const char *name) {
  const BuiltInHeader *header = built_in_header(name);
  if (!header) return NULL;
  const SourceFile *known = known_source(pp, name, true);
  return known ? known : add_source(pp, name, header->text, header->length, true);
}

// Resolves `.`, `..` and Windows' backslashes, so that a file has one name however it is reached.
static const char *joined_path(Preprocessor *pp, const char *folder, int folder_length, const char *name) {
  const char *path =
      *name == '/' || !folder_length ? name : arena_format(&pp->scratch, "%.*s/%s", folder_length, folder, name);
  char *clean = arena_alloc(&pp->scratch, strlen(path) + 2), *out = clean;
  if (*path == '/') *out++ = '/';
  char *floor = out;
  for (size_t length; *path; path += length + (path[length] != 0)) {
    length = strcspn(path, "/\\");
    bool up = length == 2 && !memcmp(path, "..", 2);
    if (up && out > floor) {
      for (out--; out > floor && out[-1] != '/';) out--;
    } else if (length > (*path == '.')) {
      out = (char *)memcpy(out, path, length) + length;
      *out++ = '/';
      if (up) floor = out;
    }
  }
  out[out > clean ? -1 : 0] = 0;
  return clean;
}

static const SourceFile *users_header(Preprocessor *pp, const char *folder, size_t folder_length, HeaderName name) {
  const char *path = joined_path(pp, folder, (int)folder_length, name.path);
  const SourceFile *known = known_source(pp, path, false);
  int32_t size = known ? -1 : host_file_size(FILE_INCLUDE, path);
  if (size < 0) return known;
  if (size > LIMIT_SOURCE_BYTES) {
    pp_refuse(pp, name.span, "this header has too many bytes", LIMIT_SOURCE_BYTES);
    return NULL;
  }
  if (pp->module->sources->files.count > LIMIT_SOURCE_FILES) {
    pp_refuse(pp, name.span, "the program has too many files", LIMIT_SOURCE_FILES);
    return NULL;
  }
  char *text = arena_alloc(pp->module->sources->arena, (size_t)size + 1);
  host_read_file(FILE_INCLUDE, path, text, (size_t)size);
  return add_source(pp, path, text, (size_t)size, false);
}

// Makefiles name the toolkit's and the system's folders with -I. Our headers stand in for those.
void pp_choose_include_dirs(Preprocessor *pp, const CudaOptions *options) {
  VEC_EACH (folder, options->include_dirs)
    if (host_file_size(FILE_INCLUDE, arena_format(&pp->scratch, "%s/crt/host_config.h", *folder)) < 0 &&
        host_file_size(FILE_INCLUDE, arena_format(&pp->scratch, "%s/stdc-predef.h", *folder)) < 0)
      VEC_PUSH(pp->arena, pp->include_dirs, *folder);
}

// A name in <> is also looked for beside the file, last, since a pasted program comes without its `-I.`.
static const SourceFile *find_header(Preprocessor *pp, HeaderName name) {
  const SourceFile *from = VEC_LAST(pp->files).header->source, *found = NULL;
  if (from->built_in) return our_header(pp, name.path);
  const char *slash = strrchr(from->name, '/');
  size_t folder_length = slash ? (size_t)(slash - from->name) + 1 : 0;
  if (name.quoted) found = users_header(pp, from->name, folder_length, name);
  VEC_EACH (folder, pp->include_dirs)
    if (!found) found = users_header(pp, *folder, strlen(*folder), name);
  if (!found) found = our_header(pp, joined_path(pp, "", 0, name.path));
  return found || name.quoted ? found : users_header(pp, from->name, folder_length, name);
}

static HeaderName take_header_name(Preprocessor *pp, Line *line) {
  const Token *first = line->next;
  if (line_take(line, TOKEN_STRING))
    return (HeaderName){arena_string(&pp->scratch, first->name->text + 1, first->name->length - 2), true, first->span};
  if (line_take(line, '<'))
    for (; line->next < line->end; line->next++)
      if (line_take(line, '>'))
        return (HeaderName){
            pp_spell(pp, first + 1, line->next - 1), false, {first->span.begin, line->next[-1].span.end}};
  return (HeaderName){0};
}

bool pp_has_include(Preprocessor *pp, Line *line) {
  HeaderName name = take_header_name(pp, line);
  return name.path && find_header(pp, name);
}

// `list` has a space on each side of every entry. An entry that ends in * stands for all names that start so.
static bool is_listed(const char *list, const char *path) {
  for (size_t length; *++list; list += length) {
    length = strcspn(list, " ");
    if (list[length - 1] == '*' ? !strncasecmp(path, list, length - 1)
                                : !strncasecmp(path, list, length) && !path[length])
      return true;
  }
  return false;
}

// One of ours that this is a slip for. Null if there is none.
static const char *intended_header(Preprocessor *pp, const char *path) {
  const char *with_suffix = arena_format(&pp->scratch, "%s.h", path);
  const char *bare = arena_string(&pp->scratch, path, strcspn(path, "."));
  if (built_in_header(with_suffix)) return with_suffix;
  if (built_in_header(bare) && !strcmp(path + strlen(bare), ".h") && strstr(bare, "stream")) return bare;
  static const char *const common[] = {
      "cuda_runtime.h", "device_launch_parameters.h", "cooperative_groups.h", "stdio.h", "stdlib.h", "iostream"};
  Suggestion nearest = {.wanted = path};
  for (size_t i = 0; i < COUNT_OF(common); i++) suggestion_consider(&nearest, common[i]);
  return nearest.edits <= 2 ? nearest.best : NULL;
}

static void report_missing(Preprocessor *pp, HeaderName name) {
  static const char precompiled[] = " stdafx.h pch.h targetver.h ";
  static const char windows[] = " windows.h conio.h tchar.h direct.h io.h process.h intrin.h winsock2.h ";
  static const char libraries[] =
      " cub/* cuda/* thrust/* cooperative_groups/* cutlass/* cute/* nvtx3/* cublas* cudnn* cufft* curand* cusolver* "
      "cusparse* cuda_* cudaGL.h cuComplex.h helper_* nccl.h npp* nvml.h nvrtc.h nvToolsExt.h GL/* GLFW/* SDL* opencv* "
      "boost/* Eigen/* torch/* ATen/* pybind11/* gtest/* CL/* mpi.h png.h jpeglib.h zlib.h sys/* linux/* arpa/* "
      "netinet/* bits/* complex.h dirent.h dlfcn.h fenv.h immintrin.h xmmintrin.h emmintrin.h locale.h pthread.h "
      "semaphore.h setjmp.h signal.h stdatomic.h termios.h threads.h wchar.h any atomic barrier bit bitset cfenv "
      "charconv clocale compare complex concepts condition_variable csetjmp csignal cwchar deque execution filesystem "
      "format forward_list future list locale map mutex numbers optional queue ranges regex set shared_mutex span "
      "stack system_error cutil.h cutil_* cupti* cutensor* numa.h EGL/* GLES* X11/* hip/* "
      "string_view thread tuple typeindex typeinfo unordered_map unordered_set valarray variant ";
  if (is_listed(precompiled, name.path)) {
    diagnose_warning(pp->diagnostics, name.span, "%s is Visual Studio's, and is left out", name.path);
    return;
  }
  const char *meant = is_listed(windows, name.path) ? NULL : intended_header(pp, name.path);
  if (meant)
    diagnose_error(pp->diagnostics, name.span, "the header %s cannot be found", name.path)->fix =
        arena_format(pp->diagnostics->arena, "Did you mean <%s>?", meant);
  else if (is_listed(windows, name.path))
    diagnose_unsupported(pp->diagnostics, name.span, "%s is a Windows header, and programs run here as on Linux",
                         name.path)
        ->fix = "Remove this line, or put it inside #ifdef _WIN32.";
  else if (is_listed(libraries, name.path))
    diagnose_unsupported(pp->diagnostics, name.span, "the header %s is not supported", name.path);
  else
    diagnose_error(pp->diagnostics, name.span, "the header %s cannot be found", name.path)->fix =
        "Check its spelling. A header of your own goes beside this file, or in a folder named with -I.";
  pp->output->failed = true;
}

void pp_include(Preprocessor *pp, Line line) {
  if (line.next < line.end && line.next->kind == TOKEN_NAME) line = pp_expand_line(pp, line);
  if (line.next < line.end && line.next->kind == TOKEN_STRAY) {
    pp_report_stray(pp, line.next);
    pp->output->failed = true;
    return;
  }
  HeaderName name = take_header_name(pp, &line);
  const SourceFile *source = name.path ? find_header(pp, name) : NULL;
  if (source)
    pp_open(pp, source, name.span);
  else if (!name.path)
    pp->output->failed = diagnose_error(pp->diagnostics, line.span, "#include needs a name, as <name> or \"name\"");
  else if (!pp->output->failed)
    report_missing(pp, name);
}

// The macro that guards the whole of a file, as in `#ifndef G ... #endif`, or null.
static const Name *guard_of(Tokens tokens) {
  const Token *first = tokens.items, *last = &VEC_LAST(tokens);
  if (tokens.count < 6 || first->kind != '#' || !token_is(first + 1, "ifndef")) return NULL;
  OpenFile file = {.next = first + 1};
  pp_skip_group(&file);
  return file.next == last - 2 && token_is(last - 1, "endif") ? first[2].name : NULL;
}

static void drop_odd_spaces(Preprocessor *pp, Tokens *tokens) {
  Token *kept = tokens->items;
  VEC_EACH (token, *tokens) {
    if (token->kind == TOKEN_STRAY && pp_is_odd_space(pp, token))
      token[1].flags |= token->flags | TOKEN_FOLLOWS_SPACE;
    else
      *kept++ = *token;
  }
  tokens->count = (uint32_t)(kept - tokens->items);
}

// A notebook's cell begins with a line such as `%%writefile sum.cu`.
static const Token *after_cell_magic(const Token *token) {
  if (token[0].kind == '%' && token[1].kind == '%')
    for (token++; !(token->flags & TOKEN_STARTS_LINE);) token++;
  return token;
}

void pp_open(Preprocessor *pp, const SourceFile *source, Span from) {
  if (source->length > LIMIT_SOURCE_BYTES) pp_refuse(pp, from, "this file has too many bytes", LIMIT_SOURCE_BYTES);
  if (pp->files.count == LIMIT_INCLUDE_DEPTH)
    pp_refuse(pp, from, "#include nests too deeply, as when a header includes itself", LIMIT_INCLUDE_DEPTH);
  if (pp->output->failed) return;
  Header *header = table_get(&pp->headers, &source->base, sizeof source->base);
  if (!header) {
    const Sources *sources = pp->module->sources;
    const SourceFile *includer = source_file_at(sources, from.begin);
    if (includer)
      source_file_at(sources, source->base)->included_at = includer->built_in ? includer->included_at : from;
    table_entry(&pp->headers, &source->base, sizeof source->base)->value = header = NEW(pp->arena, Header);
    *header = (Header){.source = source, .tokens = scan(pp->arena, &pp->output->names, source)};
    drop_odd_spaces(pp, &header->tokens);
    header->guard = guard_of(header->tokens);
  }
  if (header->once || (header->guard && pp_is_defined(pp, header->guard))) return;
  if ((pp->tokens_read += header->tokens.count) > LIMIT_TOKENS)
    pp_refuse(pp, from, "this file and its headers have too many tokens", LIMIT_TOKENS);
  VEC_PUSH(pp->arena, pp->files,
           (OpenFile){header, after_cell_magic(header->tokens.items), pp->conditionals.count, source->name, 0});
}
