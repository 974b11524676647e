// Joins a PTX file's kernels and variables to those of the other files, by their mangled names.
#include "base/text.h"
#include "ptx/read/reader.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VAGUE_NAME = 4096 };

// The start of a name that the Itanium C++ ABI has mangled.
typedef struct Demangled {
  const char *path; // its namespaces and itself, each with "::" after it
  const char *name;
  const char *rest; // template arguments and parameter types
} Demangled;

// Reads a length and that many characters. Null if there is no such thing here.
static const char *take_identifier(Arena *arena, const char **at) {
  char *start;
  size_t length = isdigit((unsigned char)**at) ? strtoul(*at, &start, 10) : 0;
  if (!length || strnlen(start, length) < length) return NULL;
  *at = start + length;
  return arena_string(arena, start, length);
}

static bool starts_with(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

// nvcc hides what is static or in an anonymous namespace inside namespaces named after the file. They are left out.
static Demangled demangle(Arena *arena, const char *link_name) {
  Text path = {.arena = arena};
  Demangled result = {arena_format(arena, "%s::", link_name), link_name, ""};
  if (!starts_with(link_name, "_Z")) return result;
  const char *at = link_name + 2;
  bool nested = *at == 'N';
  at += strspn(at, "NKL");
  for (const char *identifier; (identifier = take_identifier(arena, &at)); at += *at == 'L') {
    if (!starts_with(identifier, "_INTERNAL_") && !starts_with(identifier, "_GLOBAL__N")) {
      text_format(&path, "%s::", identifier);
      result = (Demangled){path.chars, identifier, at + (nested && *at == 'E')};
    }
    if (!nested) break;
  }
  return result;
}

const char *ptx_source_name(Arena *arena, const char *link_name) {
  if (!starts_with(link_name, "_ZZ")) return demangle(arena, link_name).name;
  // A function's own variable: _ZZ, the function, E, the variable, and perhaps _0 to tell it from a namesake.
  for (const char *end = strchr(link_name, 'E'); end; end = strchr(end + 1, 'E')) {
    const char *at = end + 1, *name = take_identifier(arena, &at);
    if (name && at[strspn(at, "_0123456789")] == 0) return name;
  }
  return link_name;
}

// The same whichever compiler mangled it. A lambda among its arguments may belong to a static function.
static const char *shared_name(Reader *reader, const char *link_name) {
  Demangled parts = demangle(reader->arena, link_name);
  Text name = {.arena = reader->arena};
  text_string(&name, parts.path);
  for (const char *at = parts.rest; *at; at++) {
    const char *inner = at + 1, *hider = *at == 'N' ? take_identifier(reader->arena, &inner) : NULL, *end = inner;
    if (hider && starts_with(hider, "_INTERNAL_") && take_identifier(reader->arena, &end) && *end == 'E') {
      text_append(&name, inner, (size_t)(end - inner));
      at = end;
    } else {
      text_char(&name, *at);
    }
  }
  return name.chars;
}

// A kernel with a vague signature is known by its name and template arguments, which end at some E of nvcc's name.
static IrSymbol *find_replaced(Reader *reader, const char *link_name) {
  const char *name = shared_name(reader, link_name);
  IrSymbol *symbol = table_get(&reader->replaceable, link_name, strlen(link_name));
  if (!symbol) symbol = table_get(&reader->replaceable, name, strlen(name));
  for (const char *end = name; !symbol && end - name < LONGEST_VAGUE_NAME && (end = strchr(end, 'E'));)
    symbol = table_get(&reader->vague, name, (size_t)(++end - name));
  return symbol;
}

void ptx_find_replaceable(Reader *reader) {
  VEC_EACH (each, reader->module->symbols) {
    IrSymbol *symbol = *each;
    bool is_variable = !symbol->function && (symbol->space == SPACE_GLOBAL || symbol->space == SPACE_CONST);
    if (symbol->function ? symbol->function->kind != FUNCTION_KERNEL
                         : !is_variable || !source_is_users(reader->module->sources, symbol->source.span) ||
                               symbol->link_name[0] == '$')
      continue;
    table_entry(&reader->replaceable, symbol->link_name, strlen(symbol->link_name))->value = symbol;
    const char *name = shared_name(reader, symbol->link_name), *vague = strstr(name, VAGUE_SIGNATURE);
    table_entry(&reader->replaceable, name, strlen(name))->value = symbol;
    if (!vague) continue;
    uint32_t known = reader->vague.count; // two that cannot be told apart are both left alone
    TableEntry *entry = table_entry(&reader->vague, name, (size_t)(vague - name));
    entry->value = reader->vague.count > known ? symbol : NULL;
  }
}

IrSymbol *ptx_link(Reader *reader, const Statement *declaration) {
  IrModule *module = reader->module;
  const char *name = declaration->name->name;
  bool is_function = declaration->kind == STATEMENT_FUNCTION, is_kernel = ptx_attribute(declaration, "entry");
  bool is_extern = ptx_attribute(declaration, "extern"),
       is_weak = ptx_attribute(declaration, "weak") || ptx_attribute(declaration, "common");
  bool replaces = reader->linking == PTX_REPLACE,
       is_visible = is_extern || is_kernel || (!replaces && (is_weak || ptx_attribute(declaration, "visible")));

  IrSymbol *symbol = replaces && (is_kernel || !is_function) ? find_replaced(reader, name) : NULL;
  if (!symbol && is_visible) symbol = ir_linked_symbol(module, SIDE_DEVICE, name);
  bool taken =
      symbol && !replaces && !is_extern && (symbol->function ? symbol->function->blocks.count : symbol->defined);
  bool unlike = symbol && (is_function ? symbol->space && !symbol->function : !!symbol->function);
  if (unlike || (taken && !is_weak)) {
    Diagnostic *error =
        ptx_error(reader, declaration->name->span, "another file also defines '%s'", symbol->source.name);
    diagnostic_note(module->diagnostics, error, symbol->source.span, "it is defined here");
    if (!unlike) error->fix = "only declare it there, or give this file with --kernels to replace it";
  }
  return symbol && !taken && !unlike ? symbol
                                     : ir_private_symbol(module, arena_string(module->arena, name, strlen(name)));
}

// Otherwise a stale or misnamed file would seem to work.
void ptx_warn_of_unreplaced(Reader *reader, const SourceFile *file) {
  IrModule *module = reader->module;
  VEC_EACH (symbol, module->symbols) {
    const IrFunction *function = (*symbol)->function;
    if (function && function->kind == FUNCTION_KERNEL && function->blocks.count && !function->from_ptx &&
        source_is_users(module->sources, (*symbol)->source.span))
      diagnose_warning(module->diagnostics, (*symbol)->source.span,
                       "%s has no kernel '%s', so this one runs as it is written here", file->name,
                       (*symbol)->link_name);
  }
}
