#include "base/host.h"
#include "base/limits.h"
#include "runtime/libc/libc.h"

enum { OUTPUT_BUFFER = 16 << 10, INPUT_BUFFER = 16 << 10, OPEN_CHARGE = 32000 };

static Files *files_of(const Runtime *runtime) { return &runtime->libc->files; }

// ---- Standard output and error share one buffer, so they reach a terminal in the order of writing.

void output_flush(Runtime *runtime) {
  Files *files = files_of(runtime);
  if (files->output.length) host_write_output(files->output_stream, files->output.chars, files->output.length);
  files->output.length = 0;
}

static bool output_write(Runtime *runtime, Span span, int stream, const void *bytes, size_t size) {
  Files *files = files_of(runtime);
  if ((files->output_bytes += size) > LIMIT_OUTPUT_BYTES) {
    report_limit(runtime, span, say(runtime, "the program printed more than %d MiB", LIMIT_OUTPUT_BYTES >> 20),
                 "Look for a loop that never ends, or print only a sample of the results.");
    return false;
  }
  if (stream == STANDARD_OUTPUT) trial_note_printing(runtime->machine, span, size);
  if (stream != files->output_stream || files->output.length + size > OUTPUT_BUFFER) output_flush(runtime);
  files->output_stream = stream;
  if (size > OUTPUT_BUFFER)
    host_write_output(stream, bytes, size);
  else
    text_append(&files->output, bytes, size);
  return true;
}

// ---- Contents

static void release_bytes(Files *files, Content *content) {
  files->held_bytes -= content->bytes.capacity;
  arena_release(&content->arena);
  content->bytes = (Text){0};
}

static bool is_open(const Files *files, const Content *content) {
  VEC_EACH (file, files->open)
    if ((*file)->mode && (*file)->content == content) return true;
  return false;
}

// Forgets files that are closed and that the host has. Under a memory budget the host may have no more room than we do.
static void unload_closed(Runtime *runtime) {
  Files *files = files_of(runtime);
  if (runtime->machine->options.max_memory) return;
  for (uint32_t i = 0; i < files->contents.capacity && files->unloaded_bytes >> 20 < LIMIT_CLOSED_FILE_MIB; i++) {
    Content *content = files->contents.entries[i].value;
    if (!content || !content->bytes.length || content->unsaved || is_open(files, content)) continue;
    files->unloaded_bytes += content->bytes.length;
    release_bytes(files, content);
    content->is_loaded = false;
  }
}

// Makes room for `length` bytes in all.
static bool reserve(Runtime *runtime, Span span, Content *content, uint64_t length) {
  Files *files = files_of(runtime);
  Text old = content->bytes;
  if (length < old.capacity) return true;
  if (files->held_bytes - old.capacity + length >= LIMIT_FILE_BYTES) unload_closed(runtime);
  uint64_t others = files->held_bytes - old.capacity;
  if (others + length >= LIMIT_FILE_BYTES) {
    report_limit(runtime, span,
                 say(runtime, "the program's files and input come to more than %d MiB", LIMIT_FILE_BYTES >> 20),
                 "Use a smaller data set.");
    return false;
  }
  Arena arena = {0};
  size_t capacity = (size_t)MIN(MAX(length + 1, 2 * (uint64_t)old.capacity), LIMIT_FILE_BYTES - others);
  char *chars = arena_alloc(&arena, capacity);
  if (old.length) memcpy(chars, old.chars, old.length);
  release_bytes(files, content);
  content->arena = arena;
  content->bytes = (Text){.chars = chars, old.length, capacity};
  files->held_bytes += capacity;
  return true;
}

static Content *content_at(Call *call, const char *path, bool wants_bytes) {
  Runtime *runtime = runtime_of(call);
  while (path[0] == '.' && path[1] == '/') path += 1 + strspn(path + 1, "/");
  TableEntry *entry = table_entry(&files_of(runtime)->contents, path, strlen(path));
  Content *content = entry->value ?: (entry->value = NEW(runtime->arena, Content));
  content->path = entry->key;
  if (content->is_loaded) return content;
  int32_t size = host_file_size(FILE_DATA, path);
  content->exists = size >= 0;
  content->is_loaded = wants_bytes;
  if (wants_bytes && size > 0 && reserve(runtime, call->at.span, content, (uint64_t)size)) {
    host_read_file(FILE_DATA, path, content->bytes.chars, (size_t)size);
    content->bytes.length = (size_t)size;
  }
  return content;
}

static void save(Content *content) {
  if (content->unsaved) host_write_file(content->path, content->bytes.chars, content->bytes.length);
  content->unsaved = false;
}

// ---- Opening and closing

static File *new_file(Runtime *runtime) {
  Files *files = files_of(runtime);
  if (files->closed.count) return VEC_POP(files->closed);
  File *file = NEW(runtime->arena, File);
  file->descriptor = files->open.count;
  VEC_PUSH(runtime->arena, files->open, file);
  return file;
}

static File *attach(Call *call, File *file, Content *content, uint32_t mode) {
  Runtime *runtime = runtime_of(call);
  if (!file) file = new_file(runtime);
  if (file->descriptor >= LIMIT_OPEN_FILES) {
    report_limit(runtime, call->at.span, say(runtime, "more than %d files are open", LIMIT_OPEN_FILES),
                 "Close each file when it is no longer needed.");
    return NULL;
  }
  *file = (File){.descriptor = file->descriptor, mode, content ? content : &file->own, file->own};
  file->own.bytes.length = 0;
  if (mode & FILE_APPEND && !(mode & FILE_READ)) file->position = file->content->bytes.length;
  return file;
}

static File *fail_to_open(Call *call, const char *path, Errno number) {
  Runtime *runtime = runtime_of(call);
  Note *failure = &files_of(runtime)->last_failure;
  const char *message = say(runtime, "\"%.200s\" could not be opened here: %s", path, errno_text(number));
  TableEntry *kept = table_entry(&runtime->strings, message, strlen(message));
  *failure = (Note){.span = call->at.span, kept->key};
  arena_release(&runtime->scratch);
  set_errno(call, number);
  return NULL;
}

File *file_open(Call *call, const char *path, uint32_t mode, File *reuse) {
  Content *content = content_at(call, path, !(mode & FILE_TRUNCATE));
  machine_charge(call->machine, call->at.span, OPEN_CHARGE);
  bool is_folder = *path && path[strlen(path) - 1] == '/';
  if (is_folder || (!content->exists && !(mode & FILE_CREATE))) return fail_to_open(call, path, ERRNO_NO_FILE);
  if (mode & FILE_WRITE && !content->may_write) {
    content->may_write =
        host_write_file(content->path, content->bytes.chars, mode & FILE_TRUNCATE ? 0 : content->bytes.length);
    if (!content->may_write) return fail_to_open(call, path, ERRNO_DENIED);
  }
  if (mode & FILE_TRUNCATE) content->bytes.length = 0, content->unsaved = true;
  content->exists = content->is_loaded = true;
  return attach(call, reuse, content, mode);
}

File *file_open_memory(Call *call, uint32_t mode) { return attach(call, NULL, NULL, mode); }

void file_close(Runtime *runtime, File *file) {
  // A file that is appended to again and again waits for the run's end, or saving it would take quadratic time.
  if (file->mode & FILE_TRUNCATE) save(file->content);
  file->mode = 0;
  if (file->descriptor > STANDARD_ERROR) VEC_PUSH(runtime->arena, files_of(runtime)->closed, file);
}

// The host has no way to delete a file, so it is only gone for the rest of the run.
bool file_remove(Call *call, const char *path) {
  Content *content = content_at(call, path, true);
  bool existed = content->exists;
  content->exists = content->unsaved = false;
  content->bytes.length = 0;
  if (!existed) set_errno(call, ERRNO_NO_FILE);
  return existed;
}

bool file_make_folder(Call *call, const char *path) {
  machine_charge(call->machine, call->at.span, OPEN_CHARGE);
  bool made = *path && host_write_file(say(runtime_of(call), "%s/", path), "", 0);
  arena_release(&runtime_of(call)->scratch);
  if (!made) set_errno(call, ERRNO_DENIED);
  return made;
}

void files_begin(Runtime *runtime) {
  Files *files = files_of(runtime);
  files->contents.arena = files->output.arena = runtime->libc->formatted.arena = runtime->arena;
  File *input = new_file(runtime);
  *input = (File){.mode = FILE_READ, .content = &input->own, .from_host = true};
  new_file(runtime)->mode = FILE_WRITE;
  new_file(runtime)->mode = FILE_WRITE;
}

void file_starved(Call *call, const File *file) {
  Files *files = files_of(runtime_of(call));
  if (file != standard_file(runtime_of(call), STANDARD_INPUT) || file->content->bytes.length || files->starved_at.begin)
    return;
  files->starved_at = call->at.span;
  files->diagnostics_before_starving = call->machine->module->diagnostics->list.count;
}

// A program that was given no input goes on with its variables unset.
static void blame_empty_input(Runtime *runtime) {
  const Files *files = files_of(runtime);
  Diagnostics *diagnostics = runtime->machine->module->diagnostics;
  if (!files->starved_at.begin || files->diagnostics_before_starving >= diagnostics->list.count) return;
  Diagnostic *next = diagnostics->list.items[files->diagnostics_before_starving];
  if (next->kind == DIAG_UNINITIALIZED)
    diagnostic_note(diagnostics, next, files->starved_at, "nothing was read here, since standard input is empty");
}

void files_end(Runtime *runtime) {
  blame_empty_input(runtime);
  output_flush(runtime);
  const Table *contents = &files_of(runtime)->contents;
  for (uint32_t i = 0; i < contents->capacity; i++)
    if (contents->entries[i].value) save(contents->entries[i].value);
}

void files_release(Runtime *runtime) {
  Files *files = files_of(runtime);
  for (uint32_t i = 0; i < files->contents.capacity; i++)
    if (files->contents.entries[i].value) release_bytes(files, files->contents.entries[i].value);
  VEC_EACH (file, files->open) release_bytes(files, &(*file)->own);
}

File *standard_file(const Runtime *runtime, uint32_t descriptor) { return files_of(runtime)->open.items[descriptor]; }

File *file_arg(Call *call, uint32_t index) {
  Runtime *runtime = runtime_of(call);
  Files *files = files_of(runtime);
  uint64_t descriptor = call->args[index] - FILE_HANDLES;
  File *file = descriptor < files->open.count ? files->open.items[descriptor] : NULL;
  if (file && (file->mode || descriptor <= STANDARD_ERROR)) return file;
  Finding finding = {DIAG_API, .span = call->at.span, .message = "this FILE * is not an open file"};
  if (file) {
    finding.kind = DIAG_USE_AFTER_FREE;
    finding.message = "this file has been closed already";
  } else if (call->args[index] == 0) {
    finding.message = "this FILE * is null";
    finding.fix =
        "fopen returns NULL when it fails. Test for that, and check that the program has been given the file.";
    finding.note = files->last_failure;
  }
  report_crash(runtime, finding, SIGNAL_SEGMENTATION);
  return NULL;
}

// ---- Reading and writing

static void read_more_input(Call *call, File *file) {
  Runtime *runtime = runtime_of(call);
  Text *bytes = &file->content->bytes;
  output_flush(runtime); // the prompt
  size_t size = 0;
  if (reserve(runtime, call->at.span, file->content, bytes->length + INPUT_BUFFER))
    size = host_read_input(bytes->chars + bytes->length, INPUT_BUFFER);
  bytes->length += size;
  file->from_host = size > 0;
}

int file_peek(Call *call, File *file, size_t ahead) {
  if (!(file->mode & FILE_READ)) return file->failed = true, END_OF_FILE;
  if (file->has_pushed && ahead-- == 0) return file->pushed;
  const Text *bytes = &file->content->bytes;
  while (file->position + ahead >= bytes->length && file->from_host) read_more_input(call, file);
  return file->position + ahead < bytes->length ? (uint8_t)bytes->chars[file->position + ahead] : END_OF_FILE;
}

void file_skip(File *file, size_t count) {
  if (count == 0) return;
  file->position += count - file->has_pushed;
  file->has_pushed = false;
}

int file_get(Call *call, File *file) {
  int byte = file_peek(call, file, 0);
  if (byte != END_OF_FILE)
    file_skip(file, 1);
  else if (file->mode & FILE_READ)
    file->at_end = true;
  return byte;
}

bool file_write(Runtime *runtime, Span span, File *file, const void *bytes, size_t size) {
  if (!(file->mode & FILE_WRITE)) return file->failed = true, false;
  if (!trial_count_output(runtime->machine, span, size)) return false;
  if (!file->content) return output_write(runtime, span, (int)file->descriptor, bytes, size);
  Text *held = &file->content->bytes;
  size_t *position = file->content->path ? &file->position : &file->write_position;
  size_t at = file->mode & FILE_APPEND ? held->length : *position;
  if (at > held->length && !trial_count_output(runtime->machine, span, at - held->length)) return false;
  if (!reserve(runtime, span, file->content, (uint64_t)at + size)) return false;
  if (at > held->length) memset(held->chars + held->length, 0, at - held->length);
  if (size) memcpy(held->chars + at, bytes, size);
  held->length = MAX(held->length, at + size);
  *position = at + size;
  file->content->unsaved = true;
  return true;
}
