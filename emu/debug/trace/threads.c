#include "debug/trace/threads.h"
#include "base/json.h"

typedef struct Thread {
  uint64_t instructions;
  uint64_t path; // a hash of the basic blocks that it ran, in order
  bool faulted;
} Thread;

struct Threads {
  Arena *arena;
  Thread *items;
  uint32_t count;
};

Threads *threads_create(Arena *arena, uint32_t count) {
  return arena_copy(arena, &(Threads){arena, NEW_ARRAY(arena, Thread, count), count}, sizeof(Threads));
}

static Thread *thread_of(Threads *threads, const Step *step, uint32_t lane) {
  return &threads->items[step->warp->index * WARP_SIZE + lane];
}

void threads_enter(Threads *threads, const Step *step) {
  uint32_t instructions = ir_counted_in(step->inst->block);
  EACH_LANE (lane, step->lanes) {
    Thread *thread = thread_of(threads, step, lane);
    thread->instructions += instructions;
    thread->path = (thread->path ^ thread->path >> 29 ^ (uintptr_t)step->inst) * 0x9e3779b97f4a7c15U;
  }
}

void threads_fault(Threads *threads, const Step *step) {
  EACH_LANE (lane, step->lanes) thread_of(threads, step, lane)->faulted = true;
}

// Paths are numbered as they first appear, since their hashes depend on addresses.
static void write_paths(const Threads *threads, Text *json) {
  Table numbers = {.arena = threads->arena};
  json_array(json, "paths");
  for (uint32_t rank = 0; rank < threads->count; rank++) {
    uint32_t unused = numbers.count;
    TableEntry *entry = table_entry(&numbers, &threads->items[rank].path, sizeof(uint64_t));
    if (!entry->value) entry->value = arena_copy(threads->arena, &unused, sizeof unused);
    json_integer(json, NULL, *(uint32_t *)entry->value);
  }
  json_end_array(json);
}

void threads_write(const Threads *threads, Text *json, const char *key) {
  json_object(json, key);
  json_array(json, "instructions");
  for (uint32_t rank = 0; rank < threads->count; rank++)
    json_integer(json, NULL, (int64_t)threads->items[rank].instructions);
  json_end_array(json);
  write_paths(threads, json);
  json_array(json, "faulted");
  for (uint32_t rank = 0; rank < threads->count; rank++)
    if (threads->items[rank].faulted) json_integer(json, NULL, rank);
  json_end_array(json);
  json_end_object(json);
}
