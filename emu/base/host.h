// All that the core asks of the world outside. emu/js supplies these as WebAssembly imports.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define HOST_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define HOST_IMPORT(name)
#endif

// A source may #include files that the running program may not open.
typedef enum FileUse { FILE_INCLUDE, FILE_DATA } FileUse;

// The file's size, or -1 where it is missing or out of reach.
HOST_IMPORT("fileSize") int32_t host_file_size(FileUse use, const char *path);
HOST_IMPORT("readFile") void host_read_file(FileUse use, const char *path, void *bytes, size_t size);
// Replaces the whole file, or makes the folder if the path ends in a slash. False where the program may not write
// there.
HOST_IMPORT("writeFile") bool host_write_file(const char *path, const void *bytes, size_t size);

// Some of standard input; 0 bytes at its end.
HOST_IMPORT("readInput") size_t host_read_input(void *bytes, size_t capacity);
// Stream 1 is standard output and 2 is standard error.
HOST_IMPORT("writeOutput") void host_write_output(int stream, const void *bytes, size_t size);

// The core itself has run out of memory, and cannot go on.
HOST_IMPORT("outOfMemory") _Noreturn void host_out_of_memory(void);

// Leaves the core at once, with its memory as it is, for the debugger to look at. The run cannot go on from there.
HOST_IMPORT("freeze") _Noreturn void host_freeze(void);

// Real time, for the report's `wall` and for deciding how many cores to use. No result depends on it.
HOST_IMPORT("milliseconds") double host_milliseconds(void);

// Instantiates a generated module, and returns its export "run" as a function pointer that lasts until the run ends.
// The module imports the core's memory as core.memory, and the core's function at pointer N as helper.N.
HOST_IMPORT("link") void *host_link(const void *module, size_t size);
// Whether this engine has relaxed SIMD with a multiply-add that is truly fused.
HOST_IMPORT("hasFusedMultiplyAdd") bool host_has_fused_multiply_add(void);
