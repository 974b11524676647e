// Where a value is kept, in terms that hold in every replay: what a watchpoint watches, and what `why` asks about.
#pragma once
#include "debug/debugger/values.h"

typedef enum Reach {
  REACH_HOST,   // host memory
  REACH_ALL,    // device memory, which any block or copy may write
  REACH_BLOCK,  // shared memory
  REACH_THREAD, // a thread's local memory, or a variable in registers
} Reach;

typedef struct Location {
  Reach reach;
  ThreadId owner;
  uint64_t born;              // nothing writes it before this time
  const IrVariable *variable; // if it is in registers, and then `address` is an offset in that
  uint64_t activation;        // the tick at which the variable's function was called
  Pointer address;
  uint32_t size;
  const SourceType *element; // it holds as many of these as fit
} Location;

// False for a value that is kept nowhere, such as `i + 1`.
bool locate(const Viewpoint *view, Value object, Location *location);
// JavaScript only carries locations, as strings.
void location_write(Text *json, const char *key, const Location *location);
Location location_read(const char *text);
void location_format(Text *text, const Viewpoint *view, const Location *location, const uint8_t *bytes);
// The last of the lanes to touch the location, whose value is the one that stays; or -1.
int lane_touching(const Access *access, LaneMask lanes, const Location *location);

static inline bool location_overlaps(const Location *location, Pointer address, uint64_t size) {
  return address < location->address + location->size && location->address < address + size;
}
