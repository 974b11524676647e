// The debugger's own state, which its files share. All of it is in the core's memory, and so in every checkpoint.
#pragma once
#include "base/limits.h"
#include "debug/debugger/debugger.h"
#include "debug/debugger/expression.h"
#include "debug/debugger/location.h"

// A block that is being watched, or the host.
typedef struct Team {
  const Block *block; // null for the host
  uint64_t ticks, began;
  Stacks warps[BLOCK_WARPS];
} Team;

typedef enum HappeningKind { HAPPENS_STATEMENT, HAPPENS_INSTRUCTION, HAPPENS_OTHER } HappeningKind;

// The latest event.
typedef struct Happening {
  HappeningKind kind;
  Moment moment;
  Team *team;
  uint32_t warp;
  LaneMask lanes;
  LaneMask new_line; // of a statement, where the goal needs to know
  const IrInst *inst;
} Happening;

typedef enum WriteKind {
  WRITE_ASSIGN,
  WRITE_STORE,
  WRITE_ATOMIC,
  WRITE_CALL,
  WRITE_COPY,
  WRITE_CREATE,
  WRITE_RETURN
} WriteKind;

typedef struct Write {
  WriteKind kind;
  uint32_t lane;
  const IrInst *inst;
  Span span;
  const char *function; // of the library
  Pointer source;       // what a copy puts at the start of the watched location
} Write;

typedef enum ReadKind { READ_LOAD, READ_RESULT, READ_SHUFFLE } ReadKind;

// Something that the goal's thread took in lately.
typedef struct Read {
  ReadKind kind;
  Moment moment;
  uint32_t depth;
  const IrInst *inst;
  Pointer address; // of a shuffle, the lane
  uint32_t size;
  uint8_t bytes[16];
} Read;

typedef struct Reads {
  Read ring[LIMIT_REMEMBERED_READS];
  uint64_t count;
} Reads;

typedef struct Breakpoint {
  uint32_t id, place;
  Term *condition;
  const Kernel *kernel; // the last that was searched for it
  bool is_in_kernel;
} Breakpoint;

typedef struct Watch {
  uint32_t id;
  Location location;
  const uint8_t *written; // its bytes, from a write until the next event
  uint8_t *before;
  Moment written_at;
  uint32_t written_by;
} Watch;

typedef struct Finding {
  bool exists;
  Moment moment;
  uint32_t rank;
  uint32_t breakpoint;
  const Watch *watch;
  uint32_t merit; // of an arrival
} Finding;

typedef enum Outcome { OUTCOME_RUNNING, OUTCOME_THERE, OUTCOME_PASSED, OUTCOME_SUSPECT, OUTCOME_FAILED } Outcome;

typedef struct Search {
  Arena arena;
  Goal goal;
  Span line;
  VEC(Breakpoint) breakpoints;
  VEC(Watch) watches;
  bool has_writes; // some watch is `written`

  Outcome outcome;
  Finding found;
  uint8_t *old_value, *new_value; // at the watch that was found
  Write write;
  double suspect; // when an unwatched block began that has written a watched location since; or negative
  uint64_t visits[BLOCK_WARPS];
  uint64_t longest_block;
  Read result; // of the function that GOAL_FINISH leaves
} Search;

typedef struct Failure {
  const char *cause;
  ThreadId thread;
} Failure;

struct Debugger {
  Arena *arena;
  Machine *const *machine;
  const Sources *sources;
  const Catalog *catalog;
  Team host;
  VEC(Team *) teams;         // by Block.slot
  VEC(uint64_t) block_times; // likewise, for every block: when it began
  uint64_t launch_time;      // when the latest began
  uint32_t running_blocks, launches_ended;
  Happening now;
  Reads reads[2]; // by IrSide
  Failure failure;
  Search search;
};

static inline uint64_t debugger_time(const Debugger *debugger) {
  return (*debugger->machine)->host_instructions + (*debugger->machine)->warp_instructions;
}

static inline Stacks *stacks_now(const Debugger *debugger) { return &debugger->now.team->warps[debugger->now.warp]; }

static inline bool is_in_block_of(const Moment *moment, ThreadId thread) {
  return moment->launch == thread.launch && moment->block == thread.block;
}

// The goals that a user moves by, which breakpoints and watchpoints cut short.
static inline bool is_move(const Goal *goal) { return goal->kind >= GOAL_CONTINUE && goal->kind <= GOAL_FINISH; }

// While one thread steps, what other warps meet does not stop it, as they stand still under cuda-gdb.
static inline bool heeds_all_threads(const Goal *goal) {
  return goal->kind == GOAL_CONTINUE || !is_move(goal) || goal->thread.launch == ON_THE_HOST;
}

static inline bool steps_into_launches(const Goal *goal) {
  return goal->thread.launch == ON_THE_HOST &&
         (goal->kind == GOAL_INSTRUCTION || (goal->kind == GOAL_LINE && goal->depth == UINT32_MAX));
}

// As a thread of the current team sees things. `frame` may be null.
Viewpoint viewpoint_of(const Debugger *debugger, uint32_t rank, const CallFrame *frame);

// search.c. At each event, the first comes before any that tell of its writes, and the last after them.
void search_settle(Debugger *debugger);
void search_note_write(Debugger *debugger, Watch *watch, const uint8_t *bytes, Write write);
void search_consider(Debugger *debugger);
bool search_needs_lines(const Search *search, const IrInst *statement);
_Noreturn void search_freeze(Debugger *debugger, Outcome outcome);

// blocks.c: fills in the hooks that concern blocks and launches.
void observe_blocks(Debugger *debugger, Observer *watched, Observer *scout, Observer *everywhere);

// describe.c
void describe_moment(Text *json, const char *key, const Moment *moment);
void describe_place(Text *json, const Sources *sources, uint32_t place);
void describe_launch_of(Text *json, const Debugger *debugger, const Launch *launch);
