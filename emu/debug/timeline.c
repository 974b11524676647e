#include "debug/timeline.h"
#include "base/json.h"
#include "base/limits.h"

typedef struct Entry {
  const char *kind, *name;
  Span span;
  uint32_t timeline;
  uint64_t begin_ns, end_ns, bytes;
  const Launch *launch;
} Entry;

struct Timeline {
  Arena *arena;
  const Sources *sources;
  VEC(Entry) entries;
  uint64_t total;
};

Timeline *timeline_create(Arena *arena, const Sources *sources) {
  return arena_copy(arena, &(Timeline){.arena = arena, .sources = sources}, sizeof(Timeline));
}

static bool is_on_host(const Allocation *allocation) { return memory_reachable_from(allocation, SIDE_HOST); }

static const char *kind_of(const Transfer *transfer) {
  if (!transfer->from) return "set";
  if (is_on_host(transfer->from) == is_on_host(transfer->to)) return "copy";
  return is_on_host(transfer->from) ? "to device" : "to host";
}

static void on_timed(void *self, const Launch *launch, const Transfer *transfer, uint64_t begin_ns, uint64_t end_ns) {
  Timeline *timeline = self;
  if (timeline->total++ >= LIMIT_TIMELINE_ENTRIES) return;
  Entry entry = launch ? (Entry){"kernel", launch->kernel->function->symbol->source.name, launch->span, launch->stream,
                                 .launch = launch}
                       : (Entry){kind_of(transfer), transfer->function, transfer->span, transfer->work.timeline,
                                 .bytes = (uint64_t)transfer->width * transfer->rows};
  entry.begin_ns = begin_ns;
  entry.end_ns = end_ns;
  VEC_PUSH(timeline->arena, timeline->entries, entry);
}

RuntimeObserver timeline_observer(Timeline *timeline) { return (RuntimeObserver){timeline, .on_timed = on_timed}; }

void timeline_write(const Timeline *timeline, Text *json) {
  json_object(json, NULL);
  json_integer(json, "total", (int64_t)timeline->total);
  json_array(json, "entries");
  VEC_EACH (entry, timeline->entries) {
    Position position = source_position(timeline->sources, entry->span.begin);
    json_object(json, NULL);
    json_string(json, "kind", entry->kind);
    json_string(json, "name", entry->name);
    json_string(json, "file", position.file ? position.file->name : NULL);
    json_integer(json, "line", position.line);
    json_integer(json, "stream", entry->timeline - TIMELINE_DEFAULT_STREAM);
    json_integer(json, "beginNs", (int64_t)entry->begin_ns);
    json_integer(json, "endNs", (int64_t)entry->end_ns);
    if (entry->launch)
      json_integer(json, "launch", entry->launch->index);
    else
      json_integer(json, "bytes", (int64_t)entry->bytes);
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}
