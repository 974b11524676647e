// What the core exports to emu/js: compiling a program, and running it in slices. This is where the parts are wired.
//
// Strings come in NUL-terminated, in memory from `compilation_allocate` or `run_allocate`. Results go out as JSON in
// the shapes of emu/js/types.ts, and last until the next call. Counts that may pass 32 bits travel as doubles.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

typedef struct Compilation Compilation;
typedef struct Run Run;
typedef struct Crew Crew;

// Files are added in this order.
typedef enum InputKind { INPUT_DEVICE, INPUT_CUDA, INPUT_PTX, INPUT_KERNELS } InputKind;

Compilation *EXPORT(compilation_create)(void);
void EXPORT(compilation_destroy)(Compilation *compilation);
void *EXPORT(compilation_allocate)(Compilation *compilation, size_t size);
// One of machine/device.h's, before any file is added. A device file replaces it.
void EXPORT(compilation_choose_device)(Compilation *compilation, const char *id);

// Before any file is added.
void EXPORT(compilation_for_debugger)(Compilation *compilation);

// These apply to the next file alone.
void EXPORT(compilation_define)(Compilation *compilation, const char *definition);
void EXPORT(compilation_undefine)(Compilation *compilation, const char *name);
void EXPORT(compilation_include_folder)(Compilation *compilation, const char *folder);
void EXPORT(compilation_dialect)(Compilation *compilation, uint32_t language, uint32_t standard, bool fast_math);

// A NUL follows `text`.
void EXPORT(compilation_add_file)(Compilation *compilation, InputKind kind, const char *name, const char *text,
                                  size_t length);
// Turns the CUDA files into IR. It comes after the last of them, and before any PTX.
void EXPORT(compilation_lower)(Compilation *compilation);
// Once all files are in, makes the program ready to print. `max_registers` is nvcc's -maxrregcount, or 0.
void EXPORT(compilation_optimize)(Compilation *compilation, bool fuse, uint32_t max_registers);
// Then reports what it uses and nothing defines. A program that passes is ready to run.
void EXPORT(compilation_link)(Compilation *compilation);

// A CheckResult.
const char *EXPORT(compilation_describe)(Compilation *compilation);
// A PtxResult.
const char *EXPORT(compilation_ptx)(Compilation *compilation);

// A compilation can be run any number of times, and must outlive its runs. A limit of 0 is none.
Run *EXPORT(run_create)(Compilation *compilation, bool fast, uint32_t seed, double max_instructions, double max_memory);
void EXPORT(run_destroy)(Run *run);
void *EXPORT(run_allocate)(Run *run, size_t size);

// Follows one warp in place of checking and counting, and ends the run with that warp's block.
void EXPORT(run_follow_warp)(Run *run, uint32_t launch, double block, uint32_t warp, double first_step,
                             uint32_t step_count);
// A Planning (machine/machine.h).
void EXPORT(run_choose_planning)(Run *run, uint32_t planning);
uint32_t EXPORT(run_planned)(Run *run);
// Other replays. `moment` is a BufferMoment; `racers` has launch, block, warp, lane and line for each of two threads.
void EXPORT(run_survey_grid)(Run *run, uint32_t launch);
void EXPORT(run_list_buffers)(Run *run, uint32_t launch);
void EXPORT(run_show_buffer)(Run *run, uint32_t index, uint32_t moment);
void EXPORT(run_follow_race)(Run *run, const double *racers, double offset);
void EXPORT(run_find_writer)(Run *run, uint64_t address, uint32_t launches);
// Gives a replay the clock of an earlier run: that run's `run_launch_ns` for each of its launches.
void EXPORT(run_replay_clock)(Run *run, const double *launch_ns, uint32_t count);
// Beside whatever else the run does.
void EXPORT(run_keep_timeline)(Run *run);

// Makes it a trial (runtime/trial.h). `kernels` is a TrialKernels.
void EXPORT(run_make_trial)(Run *run, uint32_t kernels, uint32_t clock, bool precise_floats, double max_output);

// Lets it spread launches over so many of the crew's helpers (machine/spread/spread.h).
void EXPORT(run_use_crew)(Run *run, Crew *crew, uint32_t helpers, bool always);
bool EXPORT(run_wants_helpers)(Run *run);
bool EXPORT(run_stop_spreading)(Run *run);
double EXPORT(run_helped_blocks)(Run *run);
// If so, it has no results, and must be run again without a crew.
bool EXPORT(run_is_abandoned)(Run *run);

// A run starts either at main or at one kernel, once the arguments for it have been added.
void EXPORT(run_add_word)(Run *run, const char *word);
void EXPORT(run_start_main)(Run *run);
// Null `bytes` leave a buffer unset.
void EXPORT(run_add_argument)(Run *run, bool is_buffer, const void *bytes, double size);
// `kernel` counts the kernels of `compilation_describe`; `shape` is the grid's three sizes and then the block's.
void EXPORT(run_start_kernel)(Run *run, uint32_t kernel, const uint32_t *shape, uint32_t shared_bytes);

// Runs about this many instructions. False once the run is over.
bool EXPORT(run_slice)(Run *run, double instructions);
// A Progress, but for the time.
const char *EXPORT(run_progress)(Run *run);

// A Report without its version and status, whose `wall` has only the time spent generating code and running launches.
const char *EXPORT(run_report)(Run *run, bool with_launches);
// A WarpTrace, or null.
const char *EXPORT(run_trace)(Run *run);
// A GridSurvey, or null.
const char *EXPORT(run_survey)(Run *run);
// A list of ListedBuffer, and the bytes that each call to `run_show_buffer` asked for, or null.
const char *EXPORT(run_listed_buffers)(Run *run);
const void *EXPORT(run_shown_buffer)(Run *run, uint32_t request);
// A RaceOrder, or null.
const char *EXPORT(run_race)(Run *run);
const char *EXPORT(run_writer)(Run *run);
// How long a launch took on the virtual clock, in a run that has the timing model.
double EXPORT(run_launch_ns)(Run *run, uint32_t launch);
// A Timeline.
const char *EXPORT(run_timeline)(Run *run);
// A TrialReport, whose arrays have `at` and `size` in place of their bytes; null if the machine refused the program.
const char *EXPORT(run_trial)(Run *run);
// The bytes of a buffer that was an argument; null if it was never allocated.
const void *EXPORT(run_buffer)(Run *run, uint32_t argument);

// A crew lasts as long as the core (machine/spread/crew.h). Each helper's instance needs a stack, whose top the second
// gives.
Crew *EXPORT(helpers_create)(void);
void *EXPORT(helpers_new_stack)(void);
uint32_t EXPORT(helpers_count)(Crew *crew);
bool EXPORT(helpers_have_failed)(Crew *crew);
// These are for the helpers' own instances.
void EXPORT(helper_serve)(Crew *crew, uint32_t seat);
void EXPORT(helper_fail)(Crew *crew, uint32_t seat);
