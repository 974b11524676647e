// Files, held in the core's memory: the host is asked once for each, and is handed each whole.
#pragma once
#include "runtime/findings.h"

// What a path holds, shared by all who have it open.
typedef struct Content {
  const char *path;
  Arena arena; // holds only the bytes
  Text bytes;
  bool is_loaded, exists, may_write, unsaved;
} Content;

typedef enum FileMode {
  FILE_READ = 1 << 0,
  FILE_WRITE = 1 << 1,
  FILE_CREATE = 1 << 2,
  FILE_TRUNCATE = 1 << 3,
  FILE_APPEND = 1 << 4,
} FileMode;

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

typedef struct File {
  uint32_t descriptor;
  uint32_t mode;    // FileMode bits; 0 once closed
  Content *content; // null for standard output and error
  Content own;      // of standard input or a string stream
  bool from_host;   // standard input, until it ends
  size_t position;
  size_t write_position; // of a string stream, which reads and writes at separate places
  bool at_end, failed;
  bool has_pushed;
  uint8_t pushed; // by ungetc
} File;

typedef struct Files {
  VEC(File *) open; // by descriptor
  VEC(File *) closed;
  Table contents; // by path
  uint64_t held_bytes, unloaded_bytes, output_bytes;
  Text output; // not yet handed to the host
  int output_stream;
  Note last_failure; // of fopen, to blame for a null FILE *
  // Where a number was first wanted from an empty standard input, and how many diagnostics there were by then.
  Span starved_at;
  uint32_t diagnostics_before_starving;
} Files;

// A FILE * is this plus the descriptor.
enum { FILE_HANDLES = 0x100 };
enum { END_OF_FILE = -1 };

void files_begin(Runtime *runtime);
void files_end(Runtime *runtime);
void files_release(Runtime *runtime);

// Null on failure, with errno set. `reuse` is freopen's file, or null.
File *file_open(Call *call, const char *path, uint32_t mode, File *reuse);
// A file with no name, for a string stream. Null past a limit.
File *file_open_memory(Call *call, uint32_t mode);
void file_close(Runtime *runtime, File *file);
bool file_remove(Call *call, const char *path);
bool file_make_folder(Call *call, const char *path);

// The file that a FILE * stands for. For any other value the program crashes, with a finding, and this is null.
File *file_arg(Call *call, uint32_t index);
File *standard_file(const Runtime *runtime, uint32_t descriptor);

// The byte that lies `ahead` of the next one to be read, or END_OF_FILE.
int file_peek(Call *call, File *file, size_t ahead);
// Passes over bytes that have been peeked at.
void file_skip(File *file, size_t count);
int file_get(Call *call, File *file);
bool file_write(Runtime *runtime, Span span, File *file, const void *bytes, size_t size);

// Tells that the call wanted a value from the file, which had ended.
void file_starved(Call *call, const File *file);

void output_flush(Runtime *runtime);
