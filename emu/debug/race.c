#include "debug/race.h"
#include "base/json.h"
#include "debug/arrays.h"
#include "debug/scalar.h"
#include <string.h>

// The elements that are followed until the threads meet at one, and the accesses that are kept for each thread there.
enum { MOST_ELEMENTS = 1 << 16, MOST_TOUCHES = 3 };

typedef struct Touch {
  uint32_t racer, line;
  AccessKind kind;
  IrType type;
  uint64_t found, brought; // the bits in memory beforehand, and those of a store
} Touch;

// One element between two barriers: accesses on different sides of one do not race.
typedef struct ElementKey {
  Pointer start;
  uint32_t offset, barriers;
} ElementKey;

typedef struct Element {
  uint32_t offset, counts[2];
  bool is_written;
  VEC(Touch) touches;
} Element;

struct RaceReplay {
  Arena *arena;
  const Sources *sources;
  Racer racers[2];
  int64_t offset;
  Table elements;
  const Element *met;
  ArrayInfo array;
};

RaceReplay *race_replay_create(Arena *arena, const Sources *sources, const Racer racers[2], int64_t offset) {
  RaceReplay replay = {arena, sources, {racers[0], racers[1]}, offset, .elements.arena = arena};
  return arena_copy(arena, &replay, sizeof replay);
}

static bool runs_in(const Racer *racer, const Launch *launch, uint64_t rank) {
  return racer->launch == launch->index && racer->block == rank;
}

static bool wants_block(void *self, const Launch *launch, uint64_t rank) {
  const RaceReplay *replay = self;
  return runs_in(&replay->racers[0], launch, rank) || runs_in(&replay->racers[1], launch, rank);
}

// Null if the element is not one to follow.
static Element *element_of(RaceReplay *replay, const Access *access, uint32_t offset) {
  const Block *block = access->warp->block;
  bool share_block = runs_in(&replay->racers[0], block->launch, block->rank) &&
                     runs_in(&replay->racers[1], block->launch, block->rank);
  if (replay->offset >= 0 && replay->offset != offset) return NULL;
  if (access->allocation->kind == MEMORY_LOCAL || (access->allocation->kind == MEMORY_SHARED && !share_block))
    return NULL;
  ElementKey key = {access->allocation->start, offset, share_block ? block->barriers : 0};
  Element *element = table_get(&replay->elements, &key, sizeof key);
  if (element || replay->met || replay->elements.count == MOST_ELEMENTS) return element;
  element = arena_copy(replay->arena, &(Element){.offset = offset}, sizeof(Element));
  return table_entry(&replay->elements, &key, sizeof key)->value = element;
}

static void note(RaceReplay *replay, const Access *access, uint32_t racer) {
  uint32_t lane = replay->racers[racer].lane, offset = access_offset(access, lane);
  uint32_t line = source_position(replay->sources, access->inst->span.begin).line;
  if (line != replay->racers[racer].line) return;
  Element *element = element_of(replay, access, offset);
  if (!element || element->counts[racer] == MOST_TOUCHES) return;

  ArrayInfo array = array_describe(access->allocation, access->warp->block->launch);
  Touch touch = {racer, line, access->kind, .type = access->inst->type};
  if (array.element && array.element->kind == SOURCE_SCALAR && array.element_bytes == ir_type_size(touch.type))
    touch.type = array.element->scalar;
  memcpy(&touch.found, lane_bytes(access->allocation, access->warp, lane) + offset, ir_type_size(touch.type));
  if (access->kind == ACCESS_STORE) touch.brought = access_source(access, 1, lane);
  VEC_PUSH(replay->arena, element->touches, touch);
  element->counts[racer]++;
  element->is_written |= access->kind != ACCESS_LOAD;

  if (replay->met || !element->counts[0] || !element->counts[1] || !element->is_written) return;
  replay->met = element;
  replay->array = array;
  if (!array.element) replay->array.element_bytes = access->size;
}

static void on_access(void *self, const Access *access) {
  RaceReplay *replay = self;
  const Warp *warp = access->warp;
  for (uint32_t i = 0; warp && i < 2; i++) {
    const Racer *racer = &replay->racers[i];
    bool is_racers_warp = runs_in(racer, warp->block->launch, warp->block->rank) && racer->warp == warp->index;
    if (is_racers_warp && racer->lane < WARP_SIZE && access->lanes >> racer->lane & 1) note(replay, access, i);
  }
}

Observer race_replay_observer(RaceReplay *replay) {
  return (Observer){.self = replay, .wants_block = wants_block, .on_access = on_access};
}

void race_replay_write(const RaceReplay *replay, Text *json) {
  if (!replay->met) {
    json_string(json, NULL, NULL);
    return;
  }
  json_object(json, NULL);
  json_object(json, "array");
  array_write(&replay->array, json);
  json_end_object(json);
  json_integer(json, "offset", replay->met->offset);
  json_array(json, "touches");
  VEC_EACH (touch, replay->met->touches) {
    json_object(json, NULL);
    json_integer(json, "racer", touch->racer);
    json_integer(json, "line", touch->line);
    json_string(json, "kind", array_access_name(touch->kind));
    scalar_write(json, "value", touch->type, touch->kind == ACCESS_STORE ? touch->brought : touch->found);
    json_bool(json, "findsFresh", is_fresh((const uint8_t *)&touch->found, ir_type_size(touch->type)));
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}
