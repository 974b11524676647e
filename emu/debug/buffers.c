#include "debug/buffers.h"
#include "base/json.h"
#include "base/limits.h"
#include "debug/arrays.h"
#include "debug/scalar.h"

// Anything smaller is a variable, and not worth a picture.
enum { SMALLEST_BUFFER = 16 };

typedef struct Listed {
  const Allocation *allocation; // null once it is freed, since its record may then be used again
  ArrayInfo array;
  Span made_at;
  bool is_argument;
  Pointer start;
} Listed;

typedef struct Shown {
  uint32_t index;
  BufferMoment moment;
  const uint8_t *bytes;
} Shown;

struct Buffers {
  Arena *arena;
  Machine *const *machine;
  uint32_t launch;
  bool has_begun;
  VEC(Listed) list;
  Shown shown[BUFFERS_SHOWN];
  uint32_t shown_count;
};

Buffers *buffers_create(Arena *arena, Machine *const *machine, uint32_t launch) {
  return arena_copy(arena, &(Buffers){.arena = arena, .machine = machine, .launch = launch}, sizeof(Buffers));
}

void buffers_show(Buffers *buffers, uint32_t index, BufferMoment moment) {
  if (buffers->shown_count < BUFFERS_SHOWN) buffers->shown[buffers->shown_count++] = (Shown){index, moment, NULL};
}

static bool is_users_array(const Buffers *buffers, const Allocation *allocation) {
  if (!allocation->symbol) return allocation->kind != MEMORY_HOST_STATIC;
  const IrVariable *variable = &allocation->symbol->source;
  return variable->name && variable->type && variable->type->kind == SOURCE_ARRAY &&
         source_is_users((*buffers->machine)->module->sources, variable->span);
}

static void list(Buffers *buffers, const Allocation *allocation, const Launch *launch, bool is_argument) {
  if (buffers->list.count == LIMIT_LISTED_BUFFERS || !allocation->bytes || allocation->freed || !allocation->size)
    return;
  if (allocation->kind == MEMORY_PARAMETER || allocation->kind == MEMORY_DEVICE_HEAP) return;
  if (!is_argument && (allocation->size < SMALLEST_BUFFER || !is_users_array(buffers, allocation))) return;
  Listed listed = {allocation, array_describe(allocation, launch), allocation->made_at, is_argument, allocation->start};
  VEC_PUSH(buffers->arena, buffers->list, listed);
}

static const Allocation *allocation_of(const Buffers *buffers, const Shown *shown) {
  return shown->index < buffers->list.count ? buffers->list.items[shown->index].allocation : NULL;
}

// `only` limits it to one allocation.
static void take_copies(Buffers *buffers, BufferMoment moment, const Allocation *only) {
  for (Shown *shown = buffers->shown; shown < buffers->shown + buffers->shown_count; shown++) {
    const Allocation *allocation = allocation_of(buffers, shown);
    if (shown->moment == moment && allocation && (!only || only == allocation))
      shown->bytes = arena_copy(buffers->arena, allocation->bytes, allocation->size);
  }
}

static void on_launch_begin(void *self, const Launch *launch) {
  Buffers *buffers = self;
  if (launch->index != buffers->launch) return;
  buffers->has_begun = true;
  const Machine *machine = *buffers->machine;
  for (int arguments = 1; arguments >= 0; arguments--) {
    for (uint32_t name = 0; name < memory_name_count(machine); name++) {
      const Allocation *allocation = memory_named_by(machine, POINTER_TO(name));
      if (allocation && (array_parameter(allocation, launch) != NULL) == arguments)
        list(buffers, allocation, launch, arguments);
    }
  }
  take_copies(buffers, BUFFER_BEFORE_LAUNCH, NULL);
}

static void on_launch_end(void *self, const Launch *launch) {
  Buffers *buffers = self;
  if (launch->index == buffers->launch) take_copies(buffers, BUFFER_AFTER_LAUNCH, NULL);
}

static void on_allocate(void *self, const Allocation *allocation) {
  Buffers *buffers = self;
  if (buffers->has_begun) list(buffers, allocation, NULL, false);
}

static void on_free(void *self, const Allocation *allocation) {
  Buffers *buffers = self;
  take_copies(buffers, BUFFER_AT_END, allocation);
  VEC_EACH (listed, buffers->list)
    if (listed->allocation == allocation) listed->allocation = NULL;
}

Observer buffers_observer(Buffers *buffers) {
  return (Observer){.self = buffers,
                    .on_launch_begin = on_launch_begin,
                    .on_launch_end = on_launch_end,
                    .on_allocate = on_allocate,
                    .on_free = on_free};
}

void buffers_write(const Buffers *buffers, Text *json) {
  json_array(json, NULL);
  VEC_EACH (listed, buffers->list) {
    Position position = source_position((*buffers->machine)->module->sources, listed->made_at.begin);
    json_object(json, NULL);
    array_write(&listed->array, json);
    json_string(json, "scalarType", scalar_name(listed->array.element));
    json_bool(json, "isArgument", listed->is_argument);
    json_string(json, "address", arena_format(json->arena, "%#llx", (unsigned long long)listed->start));
    json_string(json, "file", position.file ? position.file->name : NULL);
    json_integer(json, "line", position.line);
    json_end_object(json);
  }
  json_end_array(json);
}

const uint8_t *buffers_shown(const Buffers *buffers, uint32_t request) {
  const Shown *shown = &buffers->shown[request];
  const Allocation *allocation = allocation_of(buffers, shown);
  return shown->moment == BUFFER_AT_END && allocation ? allocation->bytes : shown->bytes;
}
