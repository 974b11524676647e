#include "debug/writer.h"
#include "base/json.h"

typedef struct Write {
  Span span;
  uint32_t launches; // begun so far
  // A kernel's.
  uint64_t block;
  uint32_t warp, lane, offset;
  // The runtime's. A set comes from nowhere.
  const char *function;
  Pointer from;
} Write;

struct Writer {
  const Sources *sources;
  Pointer address;
  uint32_t launches_wanted, launches;
  bool is_settled, is_written;
  Write last;
};

Writer *writer_create(Arena *arena, const Sources *sources, Pointer address, uint32_t launches) {
  return arena_copy(arena, &(Writer){.sources = sources, .address = address, .launches_wanted = launches},
                    sizeof(Writer));
}

static bool follows(const Writer *writer, const Allocation *allocation) {
  return !writer->is_settled && allocation && memory_holds(allocation, writer->address, 1);
}

static void note(Writer *writer, Write write) {
  writer->last = write;
  writer->last.launches = writer->launches;
  writer->is_written = true;
}

static void on_launch_begin(void *self, const Launch *launch) {
  Writer *writer = self;
  writer->launches = launch->index + 1;
  writer->is_settled |= writer->launches > writer->launches_wanted;
}

static Interest interest_in(void *self, const Access *access) {
  return access->kind != ACCESS_LOAD && follows(self, access->allocation) ? INTEREST_EACH : INTEREST_NONE;
}

static void on_access(void *self, const Access *access) {
  Writer *writer = self;
  const Warp *warp = access->warp;
  if (!warp || interest_in(writer, access) == INTEREST_NONE) return;
  uint32_t wanted = (uint32_t)(writer->address - access->allocation->start);
  EACH_LANE (lane, access->lanes) {
    uint32_t offset = access_offset(access, lane);
    if (wanted - offset >= access->size) continue;
    note(writer,
         (Write){access->inst->span, .block = warp->block->rank, .warp = warp->index, .lane = lane, .offset = offset});
  }
}

// Whether one side of a transfer holds the byte, and if so in which row and column.
static bool locate(const Writer *writer, const Transfer *transfer, bool is_source, uint32_t *row, uint32_t *column) {
  const Allocation *allocation = is_source ? transfer->from : transfer->to;
  if (!follows(writer, allocation)) return false;
  uint32_t offset = (uint32_t)(writer->address - allocation->start);
  uint32_t start = is_source ? transfer->from_offset : transfer->to_offset;
  uint32_t pitch = is_source ? transfer->from_pitch : transfer->to_pitch;
  if (offset < start) return false;
  *row = transfer->rows > 1 && pitch ? (offset - start) / pitch : 0;
  *column = offset - start - *row * pitch;
  return *row < transfer->rows && *column < transfer->width;
}

static void on_transfer(void *self, const Transfer *transfer) {
  Writer *writer = self;
  uint32_t row, column;
  if (writer->launches == writer->launches_wanted && locate(writer, transfer, true, &row, &column))
    writer->is_settled = true;
  if (!locate(writer, transfer, false, &row, &column)) return;
  Pointer from =
      transfer->from ? transfer->from->start + transfer->from_offset + (Pointer)row * transfer->from_pitch + column : 0;
  note(writer, (Write){transfer->span, .function = transfer->function, .from = from});
}

Observer writer_observer(Writer *writer) {
  return (Observer){
      .self = writer, .interest_in = interest_in, .on_launch_begin = on_launch_begin, .on_access = on_access};
}

RuntimeObserver writer_runtime_observer(Writer *writer) {
  return (RuntimeObserver){.self = writer, .on_transfer = on_transfer};
}

void writer_write(const Writer *writer, Text *json) {
  if (!writer->is_written) {
    json_string(json, NULL, NULL);
    return;
  }
  const Write *write = &writer->last;
  Position position = source_position(writer->sources, write->span.begin);
  json_object(json, NULL);
  json_string(json, "file", position.file ? position.file->name : "");
  json_integer(json, "line", position.line);
  json_string(json, "by", write->function ? write->function : "kernel");
  if (!write->function) {
    json_integer(json, "offset", write->offset);
    json_object(json, "thread");
    json_integer(json, "launch", write->launches - 1);
    json_integer(json, "block", (int64_t)write->block);
    json_integer(json, "warp", write->warp);
    json_integer(json, "lane", write->lane);
    json_end_object(json);
  } else if (write->from) {
    json_object(json, "from");
    json_integer(json, "high", (int64_t)(write->from >> 32));
    json_integer(json, "low", (uint32_t)write->from);
    json_integer(json, "launches", write->launches);
    json_end_object(json);
  }
  json_end_object(json);
}
