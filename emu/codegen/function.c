// One function: how it is entered and left, around its blocks.
#include "base/limits.h"
#include "codegen/generator.h"

static bool tells_of_calls(const Generator *g) { return g->function->locals.count || observes(g, EVENT_CALL); }

static void stop_at_entry_if(Generator *g, PathStatus status) {
  seldom(g);
  begin(g, IF);
  i32(g, status);
  set(g, LOCAL_STATUS);
  emit_stop(g, &(Landing){0}, new_site(g));
  end(g);
}

void emit_entry(Generator *g) {
  g->inst = g->function->blocks.items[0]->first;
  g->position = 1;
  if (g->index) { // recursion alone can run for long, and deep
    push_lanes(g);
    op(g, I32_EQZ);
    branch(g, BR_IF, g->exit_label);
    get(g, LOCAL_FRAME);
    path_field(g, offsetof(Path, deepest));
    op(g, I32_GT_U);
    stop_at_entry_if(g, PATH_DEEP);
    get(g, LOCAL_FUEL);
    i32(g, 0);
    op(g, I32_LT_S);
    stop_at_entry_if(g, PATH_READY);
  }
  emit_parameters(g);
  if (!tells_of_calls(g)) return;
  get(g, LOCAL_PATH);
  i32(g, g->index);
  push_lanes(g);
  call(g, IMPORT_path_enter);
  tee(g, LOCAL_NAMES);
  op(g, I32_EQZ);
  stop_at_entry_if(g, PATH_HALTED);
}

static void emit_code(Generator *g) {
  path_field(g, offsetof(Path, fuel));
  set(g, LOCAL_FUEL);
  get(g, LOCAL_FRAME);
  memory(g, I32_LOAD, offsetof(Frame, resume));
  set(g, LOCAL_RESUME);
  get(g, LOCAL_FRAME);
  memory(g, I32_LOAD, offsetof(Frame, lanes));
  path_field(g, offsetof(Path, lanes));
  op(g, I32_AND);
  set(g, LOCAL_MASK);
  g->exit_label = begin(g, BLOCK);
  emit_blocks(g);
  if (tells_of_calls(g)) {
    get(g, LOCAL_PATH);
    i32(g, g->index);
    call(g, IMPORT_path_leave);
  }
  i32(g, PATH_RETURNED);
  set(g, LOCAL_STATUS);
  end(g);
  publish_fuel(g);
  get(g, LOCAL_STATUS);
  op(g, END);
}

// The locals and the frame's size are known only once the rest is written.
static void write_preamble(const Generator *g, Wasm *body) {
  wasm_unsigned(body, g->locals.count - LOCAL_MASK);
  for (uint32_t local = LOCAL_MASK; local < g->locals.count; local++) {
    wasm_unsigned(body, 1);
    wasm_byte(body, wasm_type_code(local_type(g, local)));
  }
  wasm_indexed(body, LOCAL_GET, LOCAL_FRAME);
  wasm_const(body, I32, g->frame_size);
  wasm_op(body, I32_ADD);
  wasm_indexed(body, LOCAL_SET, LOCAL_CALLEE_FRAME);
}

bool emit_function(Generator *g, Wasm *bodies, Wasm *hints) {
  g->lanes = lanes_analyze(g->arena, g->request, g->function);
  g->uses = uses_analyze(g->arena, &g->lanes);
  storage_begin(g);
  g->request->repertoire ? emit_routines(g) : emit_code(g);
  // Padding for the locals makes the stack's depth in bytes a fair measure of the engine's own.
  if (g->index) g->frame_size += 4 * g->locals.count;
  g->frame_size = ROUND_UP(g->frame_size, 16);
  Wasm body = {.arena = g->arena};
  write_preamble(g, &body);
  wasm_unsigned(hints, IMPORT_COUNT + g->index);
  wasm_unsigned(hints, g->hints.count);
  VEC_EACH (hint, g->hints) {
    wasm_unsigned(hints, body.bytes.count + hint->offset);
    wasm_bytes(hints, (const uint8_t[]){1, 0}, 2); // one byte, which says "unlikely"
  }
  wasm_bytes(&body, g->code.bytes.items, g->code.bytes.count);
  wasm_sized(bodies, &body);
  return body.bytes.count <= LIMIT_FUNCTION_CODE && g->locals.count <= LIMIT_FUNCTION_VALUES;
}
