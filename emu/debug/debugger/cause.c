// `why`: at a write, the values that went into it, each with the location and the moment to ask about next.
//
// Those in memory are the loads that the thread has made since the statement began, even ones that the optimizer
// removed. Those in registers are the variables that the statement names. Pointers and subscripts are left out.
#include "base/json.h"
#include "debug/debugger/state.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct Inquiry {
  Debugger *debugger;
  Text *json;
  Viewpoint view;
  uint32_t rank;
  Table listed;
  VEC(Value) variables; // that the statement names
  VEC(const char *) names;
} Inquiry;

static void add_input(Inquiry *inquiry, const char *name, const Location *location, const uint8_t *bytes,
                      const Moment *moment, uint32_t rank) {
  Text *json = inquiry->json, value = {.arena = json->arena};
  location_format(&value, &inquiry->view, location, bytes);
  json_object(json, NULL);
  json_string(json, "name", name);
  json_string(json, "value", value.chars);
  if (location->address || location->variable) location_write(json, "location", location);
  describe_moment(json, "moment", moment);
  json_integer(json, "rank", rank);
  json_end_object(json);
}

static void add_object(Inquiry *inquiry, const Viewpoint *view, const char *name, Value object, const uint8_t *bytes,
                       const Moment *moment) {
  Location location;
  if (object.type->kind == SOURCE_POINTER || !locate(view, object, &location)) return;
  TableEntry *entry = table_entry(&inquiry->listed, &location, sizeof location);
  if (entry->value) return;
  entry->value = entry;
  if (!bytes) bytes = object.slot ? slot_bytes(object.slot, view->lane) + object.bits : object_bytes(view, &object);
  add_input(inquiry, name, &location, bytes, moment, inquiry->rank);
}

// ---- Naming a piece of memory as the source would

// Adds the subscripts and members that lead to `size` bytes at an offset. Null if no part of the type lies just there.
static const SourceType *name_part(Text *name, const SourceType *type, uint64_t offset, uint32_t size) {
  if (!offset && type->size == size && (type->kind < SOURCE_ARRAY || size != 4)) return type;
  if (type->kind == SOURCE_ARRAY && type->element->size) {
    text_format(name, "[%" PRIu64 "]", offset / type->element->size);
    return name_part(name, type->element, offset % type->element->size, size);
  }
  for (uint64_t i = 0; type->kind == SOURCE_STRUCT && i < type->count; i++) {
    const SourceField *field = &type->fields[i];
    if (offset - field->offset >= field->type->size) continue;
    text_format(name, ".%s", field->name);
    return name_part(name, field->type, offset - field->offset, size);
  }
  return NULL;
}

// By the variable that it is in, or else by a pointer that some frame has: the one that `spelling` starts with, or the
// lowest.
static const SourceType *name_memory(const Inquiry *inquiry, Text *name, Pointer address, uint32_t size,
                                     const char *spelling) {
  const Allocation *allocation = allocation_at(&inquiry->view, address);
  const IrVariable *variable = allocation && allocation->symbol ? &allocation->symbol->source : NULL;
  if (variable && variable->name && variable->type) {
    text_string(name, variable->name);
    return name_part(name, variable->type, address - allocation->start, size);
  }
  Value best = {0};
  bool is_best_spelled = false;
  for (CallFrame frame = {0};
       allocation && !best.type && stacks_next_frame(stacks_now(inquiry->debugger), inquiry->view.lane, &frame);) {
    Viewpoint view = viewpoint_of(inquiry->debugger, inquiry->rank, &frame);
    Declarations lists[] = {view.catalog->variables[view.function->symbol->index], view.catalog->statics};
    for (const Declarations *list = lists; list < lists + COUNT_OF(lists); list++)
      VEC_EACH (declared, *list) {
        if (declared->scope.begin && !span_holds(declared->scope, view.place)) continue;
        Value pointer = value_of(&view, declared);
        if (!pointer.problem && container_items(pointer.type)) pointer.type = container_items(pointer.type)->type;
        pointer = value_read(&view, pointer);
        if (pointer.problem || pointer.type->kind != SOURCE_POINTER || !pointer.type->element->size || pointer.slot ||
            pointer.bits < allocation->start || pointer.bits > address)
          continue;
        size_t length = strlen(declared->variable->name);
        bool is_spelled = !strncmp(spelling, declared->variable->name, length) && spelling[length] == '[';
        if (best.type && !is_spelled && (is_best_spelled || pointer.bits >= best.bits)) continue;
        is_best_spelled = is_spelled;
        best = pointer;
        variable = declared->variable;
      }
  }
  if (!best.type) return NULL;
  text_string(name, variable->name);
  return name_part(name, &(SourceType){SOURCE_ARRAY, .element = best.type->element}, address - best.bits, size);
}

static void add_memory(Inquiry *inquiry, Pointer address, const SourceType *guess, const char *spelling,
                       const uint8_t *bytes, const Moment *moment) {
  Text name = {.arena = inquiry->json->arena};
  const SourceType *type = name_memory(inquiry, &name, address, (uint32_t)guess->size, spelling);
  Value object = {.type = type && type->name ? type : guess, .is_object = true, .bits = address};
  add_object(inquiry, &inquiry->view, type ? name.chars : spelling, object, bytes, moment);
}

static void add_load(Inquiry *inquiry, const Read *read) {
  const IrInst *inst = read->inst;
  if (inst->op == OP_CALL) return;
  const SourceType *type = number_type(inst->type);
  const Allocation *allocation = allocation_at(&inquiry->view, read->address);
  if (allocation && allocation->symbol && allocation->symbol->source.name && *allocation->symbol->source.name == '"')
    return;
  for (uint32_t at = 0; at < MIN(read->size, sizeof read->bytes); at += (uint32_t)type->size) {
    Pointer held;
    memcpy(&held, read->bytes + MIN(at, sizeof read->bytes - sizeof held), sizeof held);
    if (type->size == sizeof held && !ir_is_float(type->scalar) && allocation_at(&inquiry->view, held)) continue;
    add_memory(inquiry, read->address + at, type, source_text(inquiry->debugger->sources, inst->span), read->bytes + at,
               &read->moment);
  }
}

// ---- The variables that a statement names

static bool is_name_character(char character) { return isalnum((uint8_t)character) || character == '_'; }

static const char *after_brackets(const char *next) {
  for (int depth = 0; *next; next++)
    if (!(depth += (*next == '[') - (*next == ']'))) return next + 1;
  return next;
}

// The end of something like `body.position[axis]`.
static const char *after_designator(const char *next) {
  for (next++;;) {
    if (is_name_character(*next) || (*next == '.' && is_name_character(next[1])))
      next++;
    else if (next[0] == '-' && next[1] == '>')
      next += 2;
    else if (*next == '[')
      next = after_brackets(next);
    else
      return next;
  }
}

// A declaration's marker covers only its name, so this reads on to the end of the initializer.
static void find_variables(Inquiry *inquiry, Span span, bool is_ptx) {
  Arena *arena = inquiry->json->arena;
  const SourceFile *file = source_file_at(inquiry->debugger->sources, span.begin);
  const char *next = file->text + (span.begin - file->base), *end = next + (span.end - span.begin), *problem;
  if (is_ptx) { // past the first operand, which is the result or the address
    next += strcspn(next, ",{;");
    if (*next == '{') next += strcspn(next, "}");
  }
  for (int depth = 0; *next && *next != ';' && (next < end || depth > 0 || !strchr(",)", *next));) {
    if (!is_name_character(*next) && !(is_ptx && *next == '%')) {
      depth += (*next == '(' || *next == '{') - (*next == ')' || *next == '}');
      next = *next == '[' ? after_brackets(next) : next + 1;
      continue;
    }
    const char *after = after_designator(next), *name = arena_string(arena, next, (size_t)(after - next));
    next = after + strspn(after, " \t");
    bool is_target = next[0] == '=' && next[1] != '=';
    Term *term = is_target ? NULL : expression_parse(arena, name, &problem);
    Value value = term ? expression_value(&inquiry->view, term, NULL) : no_value("");
    if (value.problem || !value.is_object || !value.slot) continue;
    VEC_PUSH(arena, inquiry->variables, value);
    VEC_PUSH(arena, inquiry->names, name);
  }
}

// What a shuffle passes is taken to be the first variable that its call names.
static void add_shuffled(Inquiry *inquiry, const Read *read) {
  Inquiry call = {inquiry->debugger, inquiry->json, inquiry->view, .rank = inquiry->rank};
  if (!source_is_users(inquiry->debugger->sources, read->inst->span)) return;
  Span arguments = read->inst->span;
  const char *text = source_text(inquiry->debugger->sources, arguments);
  arguments.begin += (uint32_t)strcspn(text, ","); // past the mask
  call.view.lane = (uint32_t)read->address;
  find_variables(&call, arguments, false);
  if (!call.variables.count) return;
  const char *name = arena_format(inquiry->json->arena, "%s in lane %u", call.names.items[0], call.view.lane);
  add_object(inquiry, &call.view, name, call.variables.items[0], NULL, &read->moment);
}

static void add_statement_inputs(Inquiry *inquiry, const CallFrame *frame) {
  Debugger *debugger = inquiry->debugger;
  const Moment *now = &debugger->now.moment;
  const Reads *reads = &debugger->reads[inquiry->view.warp ? SIDE_DEVICE : SIDE_HOST];
  uint32_t depth = frame->activation->depth + frame->level;
  find_variables(inquiry, frame->statement->span, frame->activation->function->from_ptx);
  for (uint32_t i = 0; i < inquiry->variables.count; i++)
    add_object(inquiry, &inquiry->view, inquiry->names.items[i], inquiry->variables.items[i], NULL, now);
  for (uint64_t i = reads->count - MIN(reads->count, LIMIT_REMEMBERED_READS); i < reads->count; i++) {
    const Read *read = &reads->ring[i % LIMIT_REMEMBERED_READS];
    if (read->moment.launch != now->launch || read->moment.block != now->block || read->moment.tick < frame->began)
      continue;
    if (read->kind == READ_LOAD && read->depth == depth) add_load(inquiry, read);
    if (read->kind == READ_SHUFFLE && read->depth == depth) add_shuffled(inquiry, read);
    if (read->kind != READ_RESULT || read->depth != depth + 1) continue;
    const IrVariable *result = read->inst->variable;
    add_input(inquiry, arena_format(inquiry->json->arena, "%s(...)", result->name),
              &(Location){.size = (uint32_t)result->type->size, .element = result->type}, read->bytes, &read->moment,
              inquiry->rank);
  }
}

void debugger_write_cause(Debugger *debugger, Text *json) {
  static const char *const kinds[] = {"assigned", "stored", "atomic", "call", "copied", "created", "returned"};
  const Search *search = &debugger->search;
  const Write *write = &search->write;
  const Location *target = search->watches.count ? &search->watches.items[0].location : NULL;
  uint32_t rank = debugger->now.warp * WARP_SIZE + write->lane;
  CallFrame frame = {0};
  bool has_frame = stacks_next_frame(stacks_now(debugger), write->lane, &frame);
  Inquiry inquiry = {debugger, json, viewpoint_of(debugger, rank, &frame), rank, .listed.arena = json->arena};
  bool is_parameter = !has_frame && inquiry.view.launch && write->kind != WRITE_CREATE;
  json_object(json, NULL);
  json_string(json, "kind", is_parameter ? "passed" : kinds[write->kind]);
  json_string(json, "function", write->function ? write->function : has_frame ? frame.function->source.name : "");
  describe_place(json, debugger->sources,
                 has_frame && write->kind != WRITE_CREATE ? inquiry.view.place : write->span.begin);
  describe_launch_of(json, debugger, inquiry.view.launch);
  json_array(json, "inputs");
  if (target && (write->kind == WRITE_COPY || write->kind == WRITE_ATOMIC) && target->size == target->element->size)
    add_memory(&inquiry, write->kind == WRITE_COPY ? write->source : target->address, target->element,
               write->kind == WRITE_COPY ? "the source" : "its old value", NULL, &debugger->now.moment);
  if (has_frame && write->kind != WRITE_COPY && write->kind != WRITE_CREATE) add_statement_inputs(&inquiry, &frame);
  json_end_array(json);
  json_end_object(json);
}
