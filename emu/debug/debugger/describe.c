// What there is to see at the frozen moment: frames, variables for every lane, warps, and the values of expressions.
#include "base/json.h"
#include "debug/debugger/state.h"
#include "ptx/spelling.h"
#include <stdlib.h>

void describe_moment(Text *json, const char *key, const Moment *moment) {
  json_object(json, key);
  json_integer(json, "hostTick", (int64_t)moment->host_tick);
  json_integer(json, "time", (int64_t)moment->time);
  json_integer(json, "launch", moment->launch);
  json_integer(json, "block", (int64_t)moment->block);
  json_integer(json, "tick", (int64_t)moment->tick);
  json_end_object(json);
}

void describe_place(Text *json, const Sources *sources, uint32_t place) {
  Position position = source_position(sources, place);
  json_string(json, "file", position.file ? position.file->name : "");
  json_integer(json, "line", position.line);
  json_string(json, "source", position.file ? source_line(sources, place) : "");
}

void describe_launch_of(Text *json, const Debugger *debugger, const Launch *launch) {
  if (!launch) return;
  json_object(json, "launch");
  json_string(json, "kernel", launch->kernel->function->symbol->source.name);
  json_integer(json, "began", (int64_t)debugger->launch_time);
  json_dim3(json, "grid", launch->grid);
  json_dim3(json, "block", launch->block);
  describe_place(json, debugger->sources, launch->span.begin);
  json_end_object(json);
}

void debugger_write_site(Debugger *debugger, Text *json, const char *file, uint32_t line, const char *name,
                         const char *condition) {
  const Catalog *catalog = debugger->catalog;
  Span span = *name ? catalog_function(catalog, file, name, 0) : catalog_line(catalog, file, line);
  const SourceFile *source = source_file_at(debugger->sources, span.begin);
  if (source && !*name) span.end = source->base + source->length;
  Viewpoint view = {.machine = *debugger->machine, .catalog = catalog};
  const IrInst *statement = source ? catalog_first_statement(catalog, span, &view.function) : NULL;
  json_object(json, NULL);
  if (statement) {
    const char *problem = NULL;
    view.place = statement->span.begin;
    const Term *term = *condition ? expression_parse(json->arena, condition, &problem) : NULL;
    if (term) problem = expression_check(&view, term);
    if (problem) json_string(json, "problem", problem);
    json_integer(json, "place", view.place);
    json_string(json, "function",
                (statement->inlined_from ? statement->inlined_from : view.function->symbol)->source.name);
    describe_place(json, debugger->sources, view.place);
    json_array(json, "otherPlaces");
    while (*name && (span = catalog_function(catalog, file, name, span.begin)).begin)
      if ((statement = catalog_first_statement(catalog, span, &view.function)))
        json_integer(json, NULL, statement->span.begin);
    json_end_array(json);
  }
  json_end_object(json);
}

static const char *text_of(Arena *arena, const Viewpoint *view, Value value, char format) {
  Text text = {.arena = arena};
  format_value(&text, view, value, format);
  return text.chars;
}

static void describe_type(Text *json, const SourceType *type) {
  Text name = {.arena = json->arena};
  if (type) format_type(&name, type);
  json_string(json, "type", type ? name.chars : "");
}

// The value of a variable, or else of an expression, in each lane that has made the same call.
static void describe_lanes(Text *json, Viewpoint view, const Declared *declared, Term *term, char format) {
  LaneMask lanes = view.activation ? view.activation->lanes : 1;
  json_array(json, "lanes");
  for (view.lane = 0; view.lane < (view.warp ? WARP_SIZE : 1); view.lane++) {
    bool is_there = lanes >> view.lane & 1;
    Value value = !is_there ? (Value){0} : term ? expression_value(&view, term, NULL) : value_of(&view, declared);
    json_string(json, NULL, is_there ? text_of(json->arena, &view, value, format) : NULL);
  }
  json_end_array(json);
}

static int by_declaration(const void *a, const void *b) {
  return ORDER_OF(((const Declared *)a)->variable->span.begin, ((const Declared *)b)->variable->span.begin);
}

// Those that the frame's statement can name, and the one that it declares.
static Declarations variables_of(Arena *arena, const Viewpoint *view, const CallFrame *frame) {
  Declarations lists[] = {view->catalog->variables[view->function->symbol->index], view->catalog->statics},
               visible = {0};
  for (const Declarations *list = lists; list < lists + COUNT_OF(lists); list++)
    VEC_EACH (declared, *list) {
      bool is_near =
          span_holds(declared->scope, view->place) || span_holds(frame->statement->span, declared->scope.begin);
      if (is_near && is_present(view, declared) && find_name(view, declared->variable->name) == declared)
        VEC_PUSH(arena, visible, *declared);
    }
  if (visible.count) qsort(visible.items, visible.count, sizeof *visible.items, by_declaration);
  return visible;
}

static bool is_argument(const Declared *declared, const CallFrame *frame) {
  uint32_t place = declared->variable->span.begin;
  if (frame->activation->function->from_ptx) return declared->symbol && declared->symbol->space == SPACE_PARAM;
  return place < frame->function->source.scope.begin && place >= frame->function->source.span.begin;
}

static void describe_variables(Text *json, const Viewpoint *view, const CallFrame *frame) {
  Declarations variables = variables_of(json->arena, view, frame);
  json_array(json, "variables");
  VEC_EACH (declared, variables) {
    const SourceType *type = declared->variable->type;
    json_object(json, NULL);
    json_string(json, "name", declared->variable->name);
    describe_type(json, type->is_reference ? type->element : type);
    json_bool(json, "isArgument", is_argument(declared, frame));
    describe_lanes(json, *view, declared, NULL, 0);
    json_end_object(json);
  }
  json_end_array(json);
}

static void describe_frame(Text *json, const Debugger *debugger, uint32_t rank, const CallFrame *frame) {
  Viewpoint view = viewpoint_of(debugger, rank, frame);
  Declarations variables = variables_of(json->arena, &view, frame);
  Text arguments = {.arena = json->arena};
  VEC_EACH (declared, variables) {
    if (!is_argument(declared, frame)) continue;
    Value value = value_of(&view, declared);
    bool is_short = value.problem || value.type->kind < SOURCE_ARRAY;
    text_format(&arguments, "%s%s=%s", arguments.length ? ", " : "", declared->variable->name,
                is_short ? text_of(json->arena, &view, value, 0) : "...");
  }
  json_object(json, NULL);
  json_string(json, "function", frame->function->source.name);
  json_string(json, "arguments", arguments.length ? arguments.chars : "");
  json_integer(json, "depth", frame->activation->depth + frame->level);
  describe_place(json, debugger->sources, view.place);
  json_end_object(json);
}

// A warp that has yet to run has all its lanes, and no line.
static void describe_warps(Text *json, const Debugger *debugger) {
  const Team *team = debugger->now.team;
  uint32_t threads = team->block ? (uint32_t)dim3_volume(team->block->launch->block) : 0;
  json_array(json, "warps");
  for (uint32_t first = 0; first < threads; first += WARP_SIZE) {
    const Stacks *stacks = &team->warps[first / WARP_SIZE];
    LaneMask live = stacks->warp ? stacks->warp->live : ALL_LANES >> (WARP_SIZE - MIN(threads - first, WARP_SIZE));
    LaneMask active = stacks->active & live ? stacks->active & live : live;
    CallFrame frame = {0};
    json_object(json, NULL);
    json_integer(json, "live", live);
    json_integer(json, "active", active);
    if (active && stacks_next_frame(stacks, (uint32_t)__builtin_ctz(active), &frame))
      describe_place(json, debugger->sources, frame.statement->span.begin);
    json_end_object(json);
  }
  json_end_array(json);
}

static const char *spelling_of(Arena *arena, const IrInst *inst) {
  const char *parts[] = {ptx_spaces.words[inst->space], ptx_modes.words[inst->mode],
                         inst->mods & MOD_WIDE ? "wide" : NULL, ptx_types.words[inst->type],
                         ptx_types.words[inst->from]};
  Text text = {.arena = arena};
  text_string(&text, ir_ops[inst->op].name ? ir_ops[inst->op].name : "mov");
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i] && *parts[i]) text_format(&text, ".%s", parts[i]);
  return text.chars;
}

static const Stacks *stacks_of(const Debugger *debugger, uint32_t rank) {
  return &debugger->now.team->warps[rank / WARP_SIZE];
}

static CallFrame frame_of(const Debugger *debugger, uint32_t rank, uint32_t index) {
  CallFrame frame = {0};
  for (uint32_t i = 0; i <= index && stacks_next_frame(stacks_of(debugger, rank), rank % WARP_SIZE, &frame); i++)
    continue;
  return frame;
}

void debugger_write_state(Debugger *debugger, Text *json, uint32_t rank, uint32_t frame_index) {
  const Happening *now = &debugger->now;
  CallFrame frame = {0}, chosen = frame_of(debugger, rank, frame_index);
  Viewpoint view = viewpoint_of(debugger, rank, &chosen);
  json_object(json, NULL);
  describe_launch_of(json, debugger, view.launch);
  json_array(json, "frames");
  for (int i = 0; i < LIMIT_BACKTRACE && stacks_next_frame(stacks_of(debugger, rank), view.lane, &frame); i++)
    describe_frame(json, debugger, rank, &frame);
  json_end_array(json);
  if (chosen.activation) describe_variables(json, &view, &chosen);
  describe_warps(json, debugger);
  if (now->kind == HAPPENS_INSTRUCTION) json_string(json, "instruction", spelling_of(json->arena, now->inst));
  json_end_object(json);
}

void debugger_write_value(Debugger *debugger, Text *json, uint32_t rank, uint32_t frame_index, const char *text,
                          char format) {
  CallFrame frame = frame_of(debugger, rank, frame_index);
  Viewpoint view = viewpoint_of(debugger, rank, &frame);
  const char *problem;
  ObjectsRead read = {0};
  Term *term = expression_parse(json->arena, text, &problem);
  Value value = term ? expression_value(&view, term, &read) : no_value(problem), held = value;
  if (held.is_object) object_bytes(&view, &held);
  Location location;
  json_object(json, NULL);
  if (held.problem && held.problem != UNSET_VALUE) json_string(json, "problem", held.problem);
  json_string(json, "value", text_of(json->arena, &view, value, format));
  describe_type(json, value.type);
  if (locate(&view, value, &location)) location_write(json, "location", &location);
  json_array(json, "reads");
  for (uint32_t i = 0; i < read.count; i++)
    if (locate(&view, read.objects[i], &location)) location_write(json, NULL, &location);
  json_end_array(json);
  if (term) describe_lanes(json, view, NULL, term, format);
  json_end_object(json);
}
