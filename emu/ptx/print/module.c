// Prints the kernels, with the variables and functions that they use. PTX wants each name declared before its use.
#include "ptx/print/printer.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef VEC(const IrSymbol *) Symbols;

void ptx_line(Printer *printer, const char *format, ...) {
  VEC_PUSH(printer->arena, printer->lines, (Line){FORMATTED(printer->arena, format), printer->origin});
}

void ptx_blank_line(Printer *printer) {
  const char *last = VEC_LAST(printer->lines).text;
  if (!last || *last) VEC_PUSH(printer->arena, printer->lines, (Line){.text = ""});
}

static bool is_reserved(const char *name) {
  return !strcmp(name, "_") || !strcmp(name, "$") || !strcmp(name, "WARP_SZ") || !strcmp(name, "generic") ||
         !strcmp(name, "inlined_at") || !strcmp(name, "function_name") || !strncmp(name, "$L", 2);
}

const char *ptx_unique_name(Printer *printer, Table *taken, const char *wanted) {
  char *name = arena_format(printer->arena, "%s", wanted && *wanted ? wanted : "unnamed");
  for (char *letter = name; *letter; letter++)
    if (!(letter == name ? isalpha : isalnum)((unsigned char)*letter) && *letter != '$') *letter = '_';
  const char *unique = name;
  for (uint32_t suffix = taken->count; is_reserved(unique) || table_get(taken, unique, strlen(unique)) ||
                                       table_get(&printer->taken_names, unique, strlen(unique));
       suffix++)
    unique = arena_format(printer->arena, "_%s_%u", name, suffix);
  table_entry(taken, unique, strlen(unique))->value = name;
  return unique;
}

// A variable comes after those that its initial value points to.
static void gather(Printer *printer, Symbols *symbols, const IrSymbol *symbol) {
  bool per_thread = !symbol->function && (symbol->space == SPACE_LOCAL || symbol->space == SPACE_PARAM);
  if (per_thread) return;
  if (printer->symbol_names[symbol->index]) {
    printer->referenced[symbol->index] = true;
    return;
  }
  printer->symbol_names[symbol->index] = ptx_unique_name(printer, &printer->taken_names, symbol->link_name);
  VEC_EACH (relocation, symbol->relocations) gather(printer, symbols, relocation->symbol);
  VEC_PUSH(printer->arena, *symbols, symbol);
}

static Symbols gather_all(Printer *printer) {
  Symbols symbols = {0};
  VEC_EACH (each, printer->module->symbols) {
    const IrSymbol *symbol = *each;
    bool hosts_may_copy = (symbol->space == SPACE_GLOBAL || symbol->space == SPACE_CONST) && !symbol->read_only &&
                          source_is_users(printer->module->sources, symbol->source.span);
    if (symbol->function ? symbol->function->kind == FUNCTION_KERNEL && symbol->function->blocks.count
                         : hosts_may_copy && symbol->defined)
      gather(printer, &symbols, symbol);
  }
  for (uint32_t i = 0; i < symbols.count; i++) {
    const IrFunction *function = symbols.items[i]->function;
    for (uint32_t j = 0; function && j < function->blocks.count; j++)
      IR_EACH_INST (inst, function->blocks.items[j])
        for (uint32_t k = ptx_is_tex(inst); (ptx_is_printed(inst) || ptx_is_printed_phi(inst)) && k < inst->src_count;
             k++)
          if (inst->src[k].kind == OPERAND_SYMBOL) gather(printer, &symbols, inst->src[k].symbol);
  }
  return symbols;
}

static const char *relocation_text(Printer *printer, const IrRelocation *relocation) {
  const char *name = printer->symbol_names[relocation->symbol->index];
  if (relocation->symbol->function) return name;
  return arena_format(printer->arena, relocation->addend ? "generic(%s)+%" PRId64 : "generic(%s)", name,
                      relocation->addend);
}

// As 64-bit words if it holds addresses, and else as bytes. An unaligned address is given a byte at a time.
static const char *initial_values(Printer *printer, const IrSymbol *symbol, uint32_t unit) {
  uint64_t size = symbol->initial_size;
  while (size && !symbol->initial[size - 1]) size--;
  VEC_EACH (relocation, symbol->relocations) size = MAX(size, relocation->offset + 8);
  uint64_t count = ROUND_UP(size, unit) / unit;
  const char **addresses = NEW_ARRAY(printer->arena, const char *, symbol->relocations.count ? count : 0);
  VEC_EACH (relocation, symbol->relocations)
    for (uint32_t i = 0; i < 8 / unit; i++) {
      const char *address = relocation_text(printer, relocation);
      addresses[relocation->offset / unit + i] =
          unit == 8 ? address : arena_format(printer->arena, "0x%llX(%s)", 0xffULL << 8 * i, address);
    }
  Text text = {.arena = printer->arena};
  for (uint64_t i = 0; i < count; i++) {
    uint64_t value = 0;
    if (i * unit < symbol->initial_size)
      memcpy(&value, symbol->initial + i * unit, (size_t)MIN(unit, symbol->initial_size - i * unit));
    text_string(&text, i ? ", " : " = {");
    if (symbol->relocations.count && addresses[i])
      text_string(&text, addresses[i]);
    else
      text_format(&text, "%" PRIu64, value);
  }
  text_string(&text, count ? "}" : "");
  return text.chars;
}

static void print_variable(Printer *printer, const IrSymbol *symbol) {
  uint32_t unit = symbol->relocations.count && symbol->size % 8 == 0 && symbol->align >= 8 ? 8 : 1;
  VEC_EACH (relocation, symbol->relocations)
    if (relocation->offset % 8) unit = 1;
  bool is_dynamic = symbol->space == SPACE_SHARED && !symbol->defined;
  printer->origin = (PtxLine){.span = symbol->source.span};
  ptx_line(printer, "%s.%s%s .align %u .%s %s[%s]%s;", symbol->defined ? "" : ".extern ",
           ptx_spaces.words[symbol->space == SPACE_HOST || !symbol->space ? SPACE_GLOBAL : symbol->space],
           symbol->managed ? " .attribute(.managed)" : "", MAX(symbol->align, is_dynamic ? 16 : 1),
           unit == 8                   ? "u64"
           : symbol->relocations.count ? "u8"
                                       : "b8",
           printer->symbol_names[symbol->index],
           is_dynamic ? "" : arena_format(printer->arena, "%" PRIu64, MAX(symbol->size / unit, 1)),
           initial_values(printer, symbol, unit));
  printer->origin = (PtxLine){0};
}

static void print_files(Printer *printer) {
  ptx_blank_line(printer);
  for (uint32_t i = 0; i < printer->files.count; i++) {
    char *name = arena_format(printer->arena, "%s", printer->files.items[i]->name);
    for (char *letter = name; *letter; letter++) // ptxas takes only plain ASCII
      if (*letter < ' ' || *letter > '~' || *letter == '"' || *letter == '\\') *letter = '_';
    ptx_line(printer, ".file %u \"%s\"", i + 1, name);
  }
}

// A kernel needs one only if code or data holds its address.
static void print_prototypes(Printer *printer, Symbols symbols) {
  VEC_EACH (symbol, symbols) {
    const IrFunction *function = (*symbol)->function;
    if (!function || (function->kind == FUNCTION_KERNEL && !printer->referenced[(*symbol)->index])) continue;
    ptx_blank_line(printer);
    ptx_print_heading(printer, function, ";");
  }
}

PtxListing ptx_print(const IrModule *module, Arena *arena) {
  Arena scratch = {0};
  Printer printer = {.module = module,
                     .arena = &scratch,
                     .symbol_names = NEW_ARRAY(&scratch, const char *, module->symbols.count),
                     .referenced = NEW_ARRAY(&scratch, bool, module->symbols.count),
                     .taken_names = {.arena = &scratch}};
  ptx_line(&printer, "// Generated by Warpglass");
  ptx_line(&printer, ".version 8.3");
  uint32_t target = printer.lines.count;
  ptx_line(&printer, ".target sm_80");
  ptx_line(&printer, ".address_size 64");
  Symbols symbols = gather_all(&printer);
  print_prototypes(&printer, symbols);
  ptx_blank_line(&printer);
  VEC_EACH (symbol, symbols)
    if (!(*symbol)->function) print_variable(&printer, *symbol);
  VEC_EACH (symbol, symbols) {
    if ((*symbol)->function && ptx_is_xorwow_jump((*symbol)->function))
      ptx_print_xorwow_jump(&printer, (*symbol)->function);
    if (!(*symbol)->function || !(*symbol)->function->blocks.count) continue;
    ptx_blank_line(&printer);
    ptx_print_function(&printer, (*symbol)->function);
  }
  print_files(&printer);
  if (printer.needs_sm_90) printer.lines.items[target].text = ".target sm_90";

  Text text = {.arena = arena};
  PtxListing listing = {0};
  VEC_EACH (line, printer.lines) {
    if (!line->text) continue;
    text_string(&text, line->text);
    text_char(&text, '\n');
    VEC_PUSH(arena, listing.lines, line->origin);
  }
  listing.text = text.chars;
  arena_release(&scratch);
  return listing;
}
