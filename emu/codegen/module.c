// The WebAssembly module around a kernel's functions, or the host's.
#include "base/host.h"
#include "codegen/codegen.h"
#include "codegen/generator.h"
#include "ir/evaluate.h"
#include "machine/fused.h"
#include "machine/plan/routine.h"
#include <string.h>

typedef enum Section { CUSTOM, TYPES, IMPORTS, FUNCTIONS, TABLES, EXPORTS = 7, ELEMENTS = 9, CODE } Section;

// Parameters, a colon, and the result: i is an i32, l an i64 and v a v128.
#define SIGNATURES(SIGNATURE) \
  SIGNATURE(GENERATED, "ii:i") \
  SIGNATURE(SITE, "iiii:i") \
  SIGNATURE(FIND_CALLEE, "iiii:l") \
  SIGNATURE(ENTER, "iii:i") \
  SIGNATURE(LEAVE, "ii:") \
  SIGNATURE(USE_UNSET, "iiil:") \
  SIGNATURE(EVALUATE, "ii:l") \
  SIGNATURE(VECTORS, "vvv:v")

typedef enum Signature {
#define SIGNATURE(id, types) SIGNATURE_##id,
  SIGNATURES(SIGNATURE)
#undef SIGNATURE
} Signature;

static void add_section(Wasm *module, Section id, Wasm *content) {
  wasm_byte(module, (uint8_t)id);
  wasm_sized(module, content);
  content->bytes.count = 0;
}

static void write_type_list(Wasm *section, const char *letters, size_t count) {
  wasm_unsigned(section, (uint32_t)count);
  for (size_t i = 0; i < count; i++)
    wasm_byte(section, wasm_type_code(letters[i] == 'v' ? V128 : letters[i] == 'l' ? I64 : I32));
}

static void write_types(Wasm *section) {
#define SIGNATURE(id, types) types,
  static const char *const signatures[] = { SIGNATURES(SIGNATURE) };
#undef SIGNATURE
  wasm_unsigned(section, COUNT_OF(signatures));
  for (size_t i = 0; i < COUNT_OF(signatures); i++) {
    const char *result = strchr(signatures[i], ':') + 1;
    wasm_byte(section, 0x60);
    write_type_list(section, signatures[i], (size_t)(result - 1 - signatures[i]));
    write_type_list(section, result, strlen(result));
  }
}

static void import_helper(Wasm *section, uintptr_t pointer, Signature signature) {
  wasm_name(section, "helper");
  wasm_name(section, arena_format(section->arena, "%ju", (uintmax_t)pointer));
  wasm_bytes(section, (const uint8_t[]){0, (uint8_t)signature}, 2);
}

static void write_imports(Wasm *section) {
  wasm_unsigned(section, IMPORT_COUNT + 1);
#define HELPER(name, signature) import_helper(section, (uintptr_t)(name), SIGNATURE_##signature);
  HELPERS(HELPER)
#undef HELPER
  wasm_name(section, "core");
  wasm_name(section, "memory");
  wasm_bytes(section, (const uint8_t[]){2, 3, 1}, 3); // a shared memory, of at least one page
  wasm_unsigned(section, 1 << 16);
}

// Where there are several functions, "run" is this one, which calls whichever the frame belongs to.
static void write_dispatcher(Wasm *bodies) {
  Wasm body = {.arena = bodies->arena};
  wasm_unsigned(&body, 0);
  wasm_indexed(&body, LOCAL_GET, LOCAL_PATH);
  wasm_indexed(&body, LOCAL_GET, LOCAL_FRAME);
  wasm_indexed(&body, LOCAL_GET, LOCAL_FRAME);
  wasm_memory(&body, I32_LOAD, offsetof(Frame, function));
  wasm_call_generated(&body);
  wasm_op(&body, END);
  wasm_sized(bodies, &body);
}

// A planned launch makes no calls.
static uint32_t function_count(const CodeRequest *request) {
  return request->repertoire ? 1 : request->kernel->functions.count;
}

// For V8, which would otherwise compile all functions at once with its baseline compiler. Much host code never runs.
static void write_compilation_hints(Wasm *section, const CodeRequest *request, uint32_t count) {
  enum { AT_FIRST_CALL = 1, OPTIMIZED_FIRST = 2 << 2 | 2 << 4 };
  wasm_name(section, "compilationHints");
  wasm_unsigned(section, count + 1);
  for (uint32_t i = 0; i <= count; i++)
    wasm_byte(section, request->is_hot ? OPTIMIZED_FIRST : request->side == SIDE_HOST ? AT_FIRST_CALL : 0);
}

static Wasm assemble(Arena *arena, const CodeRequest *request, Wasm *bodies, Wasm *hints) {
  uint32_t count = function_count(request);
  Wasm module = {.arena = arena}, section = {.arena = arena};
  wasm_bytes(&module, "\0asm\1\0\0\0", 8);
  write_types(&section);
  add_section(&module, TYPES, &section);
  write_imports(&section);
  add_section(&module, IMPORTS, &section);
  wasm_unsigned(&section, count + 1);
  for (uint32_t i = 0; i <= count; i++) wasm_byte(&section, SIGNATURE_GENERATED);
  add_section(&module, FUNCTIONS, &section);
  wasm_bytes(&section, (const uint8_t[]){1, 0x70, 0}, 3); // one table of functions, with only a least size
  wasm_unsigned(&section, count);
  add_section(&module, TABLES, &section);
  wasm_unsigned(&section, 1);
  wasm_name(&section, "run");
  wasm_byte(&section, 0);
  wasm_unsigned(&section, IMPORT_COUNT + (count > 1 ? count : 0));
  add_section(&module, EXPORTS, &section);
  wasm_bytes(&section, (const uint8_t[]){1, 0, I32_CONST, 0, END}, 5); // one segment, at the table's start
  wasm_unsigned(&section, count);
  for (uint32_t i = 0; i < count; i++) wasm_unsigned(&section, IMPORT_COUNT + i);
  add_section(&module, ELEMENTS, &section);
  add_section(&module, CUSTOM, hints);
  write_compilation_hints(&section, request, count);
  add_section(&module, CUSTOM, &section);
  write_dispatcher(bodies);
  add_section(&module, CODE, bodies);
  return module;
}

static bool emit_functions(Code *code, Machine *machine, Wasm *bodies, Wasm *hints) {
  const Kernel *kernel = code->request.kernel;
  bool has_fma = host_has_fused_multiply_add(), fits = true;
  uint32_t sites = 0, blocks = 0;
  for (uint32_t index = 0; fits && index < function_count(&code->request); index++) {
    Arena arena = {0};
    Generator g = {.arena = &arena,
                   .machine = machine,
                   .request = &code->request,
                   .on_device = code->request.side == SIDE_DEVICE,
                   .has_fma = has_fma,
                   .function =
                       code->request.repertoire ? &code->request.repertoire->function : kernel->functions.items[index],
                   .index = index,
                   .first_site = sites,
                   .first_block = blocks,
                   .code.arena = &arena};
    fits = emit_function(&g, bodies, hints);
    if (!fits)
      machine_stop_at_limit(machine, g.function->symbol->source.span,
                            "'%s' is too large to run; split it, or unroll less", g.function->symbol->source.name);
    sites += g.position - 1;
    blocks += g.function->blocks.count;
    if (!index) code->first_frame = g.frame_size;
    if (kernel->functions.count > 1) code->largest_frame = MAX(code->largest_frame, g.frame_size);
    arena_release(&arena);
  }
  return fits;
}

Code *codegen_generate(Machine *machine, const CodeRequest *request) {
  Code *code = NEW(machine->arena, Code);
  code->request = *request;
  uint32_t count = function_count(request);
  Arena arena = {0};
  Wasm bodies = {.arena = &arena}, hints = {.arena = &arena};
  wasm_unsigned(&bodies, count + 1);
  wasm_name(&hints, "metadata.code.branch_hint");
  wasm_unsigned(&hints, count);
  bool fits = emit_functions(code, machine, &bodies, &hints);
  if (fits) {
    Wasm module = assemble(&arena, request, &bodies, &hints);
    code->module = module.bytes.items;
    code->module_size = module.bytes.count;
    code_link(code);
    code->module = request->repertoire ? arena_copy(machine->arena, code->module, code->module_size) : NULL;
  }
  arena_release(&arena);
  return fits ? code : NULL;
}
