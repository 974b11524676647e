// The program as a process: how it ends, its environment and errno.
#include "runtime/libc/libc.h"

uint64_t host__Exit(Call *call) {
  machine_stop(call->machine, MACHINE_EXITED, int_arg(call, 0) & 0xff);
  return 0;
}

uint64_t host_abort(Call *call) {
  machine_stop(call->machine, MACHINE_CRASHED, 128 + SIGNAL_ABORT);
  return 0;
}

// For what a header finds, only as it runs, that it cannot do faithfully.
uint64_t wg_unsupported(Call *call) {
  const char *what = string_arg(call, 0);
  if (what) report_unsupported(runtime_of(call), call->at.span, what);
  return 0;
}

uint64_t host___assertfail(Call *call) {
  Runtime *runtime = runtime_of(call);
  const char *expression = string_arg(call, 0), *file = string_arg(call, 1), *function = string_arg(call, 3);
  if (!expression || !file || !function) return 0;
  const char *line = say(runtime, "%s:%d: %s: Assertion `%s' failed.\n", file, int_arg(call, 2), function, expression);
  file_write(runtime, call->at.span, standard_file(runtime, STANDARD_ERROR), line, strlen(line));
  report_crash(runtime,
               (Finding){DIAG_ASSERT, .span = call->at.span, .message = say(runtime, "assert(%s) failed", expression)},
               SIGNAL_ABORT);
  return 0;
}

uint64_t host___cxa_atexit(Call *call) {
  VEC_PUSH(runtime_of(call)->arena, libc_of(call)->exit_handlers, (ExitHandler){call->args[0], call->args[1]});
  return 0;
}

uint64_t wg_pop_exit_handler(Call *call) {
  if (libc_of(call)->exit_handlers.count == 0) return false;
  ExitHandler handler = VEC_POP(libc_of(call)->exit_handlers);
  return store(call, call->args[0], handler.function, 8) && store(call, call->args[1], handler.argument, 8);
}

// ---- The environment starts empty, and there is no shell: a run is the same on every machine.

uint64_t host_getenv(Call *call) {
  const char *name = string_arg(call, 0);
  const char *value = name ? table_get(&libc_of(call)->environment, name, strlen(name)) : NULL;
  return value ? give_string(runtime_of(call), value) : 0;
}

uint64_t host_setenv(Call *call) {
  const char *name = string_arg(call, 0), *value = string_arg(call, 1);
  if (!name || !value) return int_result(-1);
  TableEntry *entry = table_entry(&libc_of(call)->environment, name, strlen(name));
  if (!entry->value || int_arg(call, 2)) entry->value = arena_string(runtime_of(call)->arena, value, strlen(value));
  return 0;
}

uint64_t host_system(Call *call) {
  enum { COMMAND_NOT_FOUND = 127 << 8 };
  return call->args[0] ? COMMAND_NOT_FOUND : 0;
}

// ---- errno

uint64_t host___errno_location(Call *call) {
  Libc *libc = libc_of(call);
  if (!libc->errno_at) libc->errno_at = give_bytes(runtime_of(call), &(int32_t){0}, sizeof(int32_t));
  return libc->errno_at;
}

void set_errno(Call *call, Errno number) {
  if (call->machine->state == MACHINE_RUNNING) store(call, host___errno_location(call), number, sizeof(int32_t));
}

const char *errno_text(int32_t number) {
  switch (number) {
  case 0: return "Success";
  case 1: return "Operation not permitted";
  case ERRNO_NO_FILE: return "No such file or directory";
  case 4: return "Interrupted system call";
  case 5: return "Input/output error";
  case ERRNO_BAD_FILE: return "Bad file descriptor";
  case 11: return "Resource temporarily unavailable";
  case ERRNO_NO_MEMORY: return "Cannot allocate memory";
  case ERRNO_DENIED: return "Permission denied";
  case 17: return "File exists";
  case ERRNO_INVALID: return "Invalid argument";
  case 24: return "Too many open files";
  case ERRNO_NO_SEEK: return "Illegal seek";
  case 33: return "Numerical argument out of domain";
  case ERRNO_RANGE: return "Numerical result out of range";
  default: return "Unknown error";
  }
}

uint64_t host_strerror(Call *call) { return give_string(runtime_of(call), errno_text(int_arg(call, 0))); }
