#include "debug/debugger/location.h"
#include "base/json.h"
#include <stdlib.h>
#include <string.h>

// The types that an expression makes do not outlast it.
static const SourceType *lasting(const SourceType *type) {
  while (!type->name && type->kind == SOURCE_ARRAY) type = type->element;
  return type->name ? type : number_type(TY_U64);
}

bool locate(const Viewpoint *view, Value object, Location *location) {
  if (object.problem || !object.is_object || (object.slot && !object.slot->variable)) return false;
  object_bytes(view, &object);
  if (object.problem && object.problem != UNSET_VALUE) return false;
  memset(location, 0, sizeof *location); // its padding is written out too
  location->address = object.bits;
  location->size = (uint32_t)object.type->size;
  location->element = lasting(object.type);
  const Allocation *allocation = object.slot ? NULL : allocation_at(view, object.bits);
  if (allocation && !location->size) { // dynamic shared memory
    location->size = (uint32_t)(allocation->start + allocation->size - object.bits);
    if (object.type->element) location->element = object.type->element;
  }
  if (allocation && allocation->kind < MEMORY_SHARED) {
    location->reach = memory_reachable_from(allocation, SIDE_DEVICE) ? REACH_ALL : REACH_HOST;
    return true;
  }
  location->reach = allocation && allocation->kind == MEMORY_SHARED ? REACH_BLOCK : REACH_THREAD;
  location->owner.launch = view->launch ? (int32_t)view->launch->index : ON_THE_HOST;
  location->owner.block = view->block;
  location->owner.rank = view->warp ? view->warp->index * WARP_SIZE + view->lane : 0;
  location->born = object.slot ? view->activation->time : view->block_time;
  if (!object.slot) return true;
  location->variable = object.slot->variable;
  location->activation = view->activation->tick;
  return true;
}

void location_write(Text *json, const char *key, const Location *location) {
  char digits[2 * sizeof *location + 1] = {0};
  for (size_t i = 0; i < 2 * sizeof *location; i++)
    digits[i] = (char)('a' + (((const uint8_t *)location)[i / 2] >> i % 2 * 4 & 15));
  json_object(json, key);
  json_string(json, "key", digits);
  json_integer(json, "born", (int64_t)location->born);
  json_integer(json, "bytes", location->size);
  json_end_object(json);
}

Location location_read(const char *text) {
  Location location;
  memset(&location, 0, sizeof location);
  for (size_t i = 0; i < 2 * sizeof location && text[i]; i++)
    ((uint8_t *)&location)[i / 2] |= (uint8_t)((text[i] - 'a') << i % 2 * 4);
  return location;
}

int lane_touching(const Access *access, LaneMask lanes, const Location *location) {
  int last = -1;
  if (location->variable || !location_overlaps(location, access->allocation->start, access->allocation->size))
    return -1;
  EACH_LANE (lane, lanes)
    if (location_overlaps(location, access->allocation->start + access_offset(access, lane), access->size))
      last = (int)lane;
  return last;
}

void location_format(Text *text, const Viewpoint *view, const Location *location, const uint8_t *bytes) {
  const SourceType *element = location->element;
  SourceType array = {SOURCE_ARRAY, .size = location->size, .element = element,
                      .count = location->size / MAX(element->size, 1)};
  format_bytes(text, view, array.count == 1 ? element : &array, bytes, 0);
}
