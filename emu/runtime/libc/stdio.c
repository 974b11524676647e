// stdio.h, but for the printf and scanf families.
#include "base/limits.h"
#include "runtime/libc/libc.h"

static Pointer handle_of(const File *file) { return file ? FILE_HANDLES + file->descriptor : 0; }

static uint64_t open_by_mode(Call *call, File *reuse) {
  const char *path = string_arg(call, 0), *letters = path ? string_arg(call, 1) : NULL;
  if (!letters) return 0;
  uint32_t mode = letters[0] == 'r'   ? FILE_READ
                  : letters[0] == 'w' ? FILE_WRITE | FILE_CREATE | FILE_TRUNCATE
                  : letters[0] == 'a' ? FILE_WRITE | FILE_CREATE | FILE_APPEND
                                      : 0;
  if (!mode) return set_errno(call, ERRNO_INVALID), 0;
  if (strchr(letters, '+')) mode |= FILE_READ | FILE_WRITE;
  return handle_of(file_open(call, path, mode, reuse));
}

uint64_t host_fopen(Call *call) { return open_by_mode(call, NULL); }

uint64_t host_freopen(Call *call) {
  File *file = file_arg(call, 2);
  return file ? open_by_mode(call, file) : 0;
}

uint64_t host_open(Call *call) {
  enum { ACCESS = 3, CREATE = 0100, TRUNCATE = 01000, APPEND = 02000 }; // as in fcntl.h
  const char *path = string_arg(call, 0);
  int32_t flags = int_arg(call, 1);
  uint32_t mode = (uint32_t)((flags & ACCESS) + 1) & (FILE_READ | FILE_WRITE);
  if (mode & FILE_WRITE)
    mode |= (flags & CREATE ? FILE_CREATE : 0) | (flags & TRUNCATE ? FILE_TRUNCATE : 0) |
            (flags & APPEND ? FILE_APPEND : 0);
  File *file = path && mode ? file_open(call, path, mode, NULL) : NULL;
  return file ? file->descriptor : int_result(-1);
}

uint64_t host_fclose(Call *call) {
  File *file = file_arg(call, 0);
  if (file) file_close(runtime_of(call), file);
  return 0;
}

// Output is handed over after each slice of the run anyway, and a file when it is closed.
uint64_t host_fflush(Call *call) {
  if (call->args[0]) file_arg(call, 0);
  return 0;
}

uint64_t host_remove(Call *call) {
  const char *path = string_arg(call, 0);
  return path && file_remove(call, path) ? 0 : int_result(-1);
}

uint64_t host_mkdir(Call *call) {
  const char *path = string_arg(call, 0);
  return path && file_make_folder(call, path) ? 0 : int_result(-1);
}

uint64_t host_fileno(Call *call) {
  File *file = file_arg(call, 0);
  return file ? file->descriptor : 0;
}

// ---- Reading

// How many of the next `wanted` bytes there are.
static size_t available(Call *call, File *file, uint64_t wanted) {
  wanted = MIN(wanted, LIMIT_FILE_BYTES);
  if (wanted == 0 || file_peek(call, file, (size_t)wanted - 1) != END_OF_FILE) return (size_t)wanted;
  if (!(file->mode & FILE_READ)) return 0;
  file->at_end = true;
  size_t length = file->content->bytes.length;
  return length - MIN(file->position, length) + file->has_pushed;
}

static void take(Call *call, File *file, Pointer to, size_t size) {
  if (size && file->has_pushed) store(call, to++, (uint64_t)file_get(call, file), 1), size--;
  if (size) call_write(call, to, file->content->bytes.chars + file->position, size);
  file_skip(file, size);
}

// The length of the next line with its newline, up to `most`.
static size_t line_length(Call *call, File *file, size_t most) {
  size_t length = 0;
  for (int byte = 0; length < most && byte != '\n'; length++) {
    byte = file_peek(call, file, length);
    if (byte == END_OF_FILE) return available(call, file, length + 1);
  }
  return length;
}

static void take_line(Call *call, File *file, Pointer to, size_t length) {
  take(call, file, to, length);
  store(call, to + length, 0, 1);
}

uint64_t host_fread(Call *call) {
  File *file = file_arg(call, 3);
  size_t size = file ? available(call, file, total_size(call->args[1], call->args[2])) : 0;
  if (size == 0) return 0;
  take(call, file, call->args[0], size);
  spend_ns(call, size / 2);
  return size / call->args[1];
}

uint64_t host_fgetc(Call *call) {
  File *file = file_arg(call, 0);
  return int_result(file ? file_get(call, file) : END_OF_FILE);
}

uint64_t host_ungetc(Call *call) {
  File *file = file_arg(call, 1);
  if (!file || file->has_pushed || int_arg(call, 0) == END_OF_FILE) return int_result(END_OF_FILE);
  file->at_end = false;
  file->pushed = (uint8_t)call->args[0];
  // The byte that was just read needs no room of its own, so any number of those can go back.
  const Text *bytes = file->content ? &file->content->bytes : NULL;
  if (bytes && file->position - 1 < bytes->length && (uint8_t)bytes->chars[file->position - 1] == file->pushed)
    file->position--;
  else
    file->has_pushed = true;
  return file->pushed;
}

uint64_t host_fgets(Call *call) {
  File *file = file_arg(call, 2);
  int32_t size = int_arg(call, 1);
  if (!file || size <= 0) return 0;
  size_t length = line_length(call, file, (size_t)size - 1);
  if (length == 0 && size > 1) return 0;
  take_line(call, file, call->args[0], length);
  return call->args[0];
}

uint64_t host_getline(Call *call) {
  File *file = file_arg(call, 2);
  if (!file) return UINT64_MAX;
  size_t length = line_length(call, file, LIMIT_FILE_BYTES);
  Pointer line = load(call, call->args[0], 8);
  if (!line || load(call, call->args[1], 8) <= length) {
    line = heap_resize(call, line, length + 1);
    store(call, call->args[0], line, 8);
    store(call, call->args[1], length + 1, 8);
  }
  if (length == 0 || !line) return UINT64_MAX;
  take_line(call, file, line, length);
  return length;
}

// ---- Writing

static bool put(Call *call, File *file, const void *bytes, size_t size) {
  spend_ns(call, 20 + size / 2);
  return file && bytes && file_write(runtime_of(call), call->at.span, file, bytes, size);
}

static bool put_string(Call *call, File *file, const char *text) { return text && put(call, file, text, strlen(text)); }

// What is written may be records, and their padding is never set. Eight unset bytes in a row are more than padding.
static void use_all_but_padding(Call *call, const Allocation *from, uint32_t offset, uint32_t size) {
  enum { RUN = 8 };
  for (uint32_t i = offset, run = 0; from->unset && i < offset + size; i++) {
    run = from->unset[i] ? run + 1 : 0;
    if (run == RUN) return call_use(call, from->start + i + 1 - RUN, RUN);
  }
}

uint64_t host_fwrite(Call *call) {
  File *file = file_arg(call, 3);
  uint64_t size = total_size(call->args[1], call->args[2]);
  const Allocation *from = file && size ? call_range(call, call->args[0], size, ACCESS_LOAD) : NULL;
  if (!from) return 0;
  if (call->args[1] == sizeof(float))
    call_use(call, call->args[0], size);
  else
    use_all_but_padding(call, from, offset_in(from, call->args[0]), (uint32_t)size);
  return put(call, file, from->bytes + offset_in(from, call->args[0]), (size_t)size) ? call->args[2] : 0;
}

uint64_t host_fputc(Call *call) {
  uint8_t byte = (uint8_t)call->args[0];
  return put(call, file_arg(call, 1), &byte, 1) ? byte : int_result(END_OF_FILE);
}

uint64_t host_fputs(Call *call) {
  File *file = file_arg(call, 1);
  return int_result(put_string(call, file, string_arg(call, 0)) ? 1 : END_OF_FILE);
}

uint64_t host_puts(Call *call) {
  File *file = standard_file(runtime_of(call), STANDARD_OUTPUT);
  const char *text = string_arg(call, 0);
  return put_string(call, file, text) && put_string(call, file, "\n") ? strlen(text) + 1 : int_result(END_OF_FILE);
}

uint64_t host_perror(Call *call) {
  File *file = standard_file(runtime_of(call), STANDARD_ERROR);
  const char *prefix = call->args[0] ? string_arg(call, 0) : "";
  if (prefix && *prefix && put_string(call, file, prefix)) put_string(call, file, ": ");
  put_string(call, file, errno_text((int32_t)load(call, host___errno_location(call), 4)));
  return put_string(call, file, "\n");
}

// ---- Position and state

uint64_t host_ftell(Call *call) {
  File *file = file_arg(call, 0);
  if (!file || !file->content) return set_errno(call, ERRNO_NO_SEEK), UINT64_MAX;
  return (uint64_t)file->position - file->has_pushed;
}

uint64_t host_fseek(Call *call) {
  enum { FROM_START, FROM_HERE, FROM_END };
  uint64_t here = host_ftell(call);
  if (here == UINT64_MAX) return int_result(-1);
  File *file = file_arg(call, 0);
  int32_t from = int_arg(call, 2);
  if (from == FROM_END && file->from_host) available(call, file, LIMIT_FILE_BYTES);
  uint64_t position = call->args[1] + (from == FROM_HERE ? here : from == FROM_END ? file->content->bytes.length : 0);
  if (position > INT32_MAX || (uint32_t)from > FROM_END) return set_errno(call, ERRNO_INVALID), int_result(-1);
  file->position = (size_t)position;
  file->at_end = file->has_pushed = false;
  return 0;
}

uint64_t host_feof(Call *call) {
  File *file = file_arg(call, 0);
  return file && file->at_end;
}

uint64_t host_ferror(Call *call) {
  File *file = file_arg(call, 0);
  return file && file->failed;
}

uint64_t host_clearerr(Call *call) {
  File *file = file_arg(call, 0);
  if (file) file->at_end = file->failed = false;
  return 0;
}

// ---- String streams

// As fseek, but for the place of writing, which it returns.
uint64_t wg_seek_output(Call *call) {
  File *file = file_arg(call, 0);
  if (!file || !file->content) return UINT64_MAX;
  File reading = *file;
  if (!file->content->path) file->position = file->write_position, file->has_pushed = false;
  uint64_t position = host_fseek(call) ? UINT64_MAX : file->position;
  if (!file->content->path) reading.write_position = file->position, *file = reading;
  return position;
}

uint64_t wg_open_string(Call *call) {
  File *file = file_open_memory(call, FILE_READ | FILE_WRITE);
  if (file && call->args[1]) put(call, file, bytes_at(call, call->args[0], call->args[1]), (size_t)call->args[1]);
  if (file && !int_arg(call, 2)) file->write_position = 0;
  return handle_of(file);
}

uint64_t wg_string_of(Call *call) {
  const File *file = file_arg(call, 0);
  const Text *text = file && file->content ? &file->content->bytes : NULL;
  if (text && text->length && call->args[1]) call_write(call, call->args[1], text->chars, text->length);
  return text ? text->length : 0;
}
