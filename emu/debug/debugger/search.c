// Decides, at each event, whether it is the one that the goal asks for.
#include "base/host.h"
#include "base/json.h"
#include "debug/debugger/state.h"
#include <string.h>

void debugger_aim(Debugger *debugger, Goal goal) {
  arena_release(&debugger->search.arena);
  debugger->search = (Search){.goal = goal, .suspect = -1};
}

void debugger_aim_at_line(Debugger *debugger, const char *file, uint32_t line) {
  debugger->search.line = catalog_line(debugger->catalog, file, line);
}

void debugger_add_breakpoint(Debugger *debugger, uint32_t id, uint32_t place, const char *condition) {
  Search *search = &debugger->search;
  const char *problem;
  Term *term = *condition ? expression_parse(&search->arena, condition, &problem) : NULL;
  VEC_PUSH(&search->arena, search->breakpoints, (Breakpoint){id, place, .condition = term});
}

void debugger_add_watch(Debugger *debugger, uint32_t id, const char *location) {
  Search *search = &debugger->search;
  Watch watch = {.id = id, .location = location_read(location)};
  if (is_move(&search->goal) || search->goal.kind == GOAL_CHANGE)
    watch.before = arena_alloc(&search->arena, 3 * (size_t)watch.location.size); // then the old and new values found
  VEC_PUSH(&search->arena, search->watches, watch);
}

void search_freeze(Debugger *debugger, Outcome outcome) {
  debugger->search.outcome = outcome;
  host_freeze();
}

Viewpoint viewpoint_of(const Debugger *debugger, uint32_t rank, const CallFrame *frame) {
  const Team *team = debugger->now.team;
  Viewpoint view = {.machine = *debugger->machine, .catalog = debugger->catalog, .lane = rank % WARP_SIZE};
  if (team->block) {
    view.launch = team->block->launch;
    view.block = team->block->rank;
    view.block_time = team->began;
    view.warp = team->warps[rank / WARP_SIZE].warp;
  }
  if (frame && frame->activation) {
    view.activation = frame->activation;
    view.function = frame->activation->function;
    view.place = frame->statement->span.begin;
  }
  return view;
}

// ---- Events

static uint32_t rank_now(const Debugger *debugger, LaneMask lanes) {
  uint32_t preferred = debugger->search.goal.thread.rank % WARP_SIZE;
  bool keeps_lane = debugger->search.goal.kind != GOAL_CONTINUE && lanes >> preferred & 1;
  return debugger->now.warp * WARP_SIZE + (keeps_lane ? preferred : (uint32_t)__builtin_ctz(lanes));
}

// The lanes of the event that count as the goal's thread. Stepping leads from the host to a launch's first thread, and
// from a kernel's ends to the host.
static LaneMask own_lanes(const Debugger *debugger) {
  const Goal *goal = &debugger->search.goal;
  const Happening *now = &debugger->now;
  bool is_own_block = is_in_block_of(&now->moment, goal->thread);
  if (!now->team->block) return is_own_block || is_move(goal);
  if (!is_own_block && (now->moment.block || !steps_into_launches(goal))) return 0;
  if (goal->company == COMPANY_BLOCK) return now->lanes;
  if (now->warp != goal->thread.rank / WARP_SIZE) return 0;
  return now->lanes & (goal->company == COMPANY_WARP ? ALL_LANES : 1U << goal->thread.rank % WARP_SIZE);
}

static void find(Debugger *debugger, Finding finding) {
  Search *search = &debugger->search;
  finding.exists = true;
  search->found = finding;
  search->suspect = -1;
  if (!search->goal.backwards) search_freeze(debugger, OUTCOME_THERE);
}

void search_note_write(Debugger *debugger, Watch *watch, const uint8_t *bytes, Write write) {
  Search *search = &debugger->search;
  const Happening *now = &debugger->now;
  uint32_t rank = now->warp * WARP_SIZE + write.lane;
  search->write = write;
  if (search->goal.kind == GOAL_WRITE && moment_order(&now->moment, &search->goal.from) < 0)
    find(debugger, (Finding){.moment = now->moment, .rank = rank});
  if (!watch->before || !bytes || (now->team->block && !heeds_all_threads(&search->goal) && !own_lanes(debugger)))
    return;
  memcpy(watch->before, bytes, watch->location.size);
  watch->written = bytes;
  watch->written_at = now->moment;
  watch->written_by = rank;
  search->has_writes = true;
}

// As in gdb, a watchpoint stops just after the change, or going back just before it.
void search_settle(Debugger *debugger) {
  Search *search = &debugger->search;
  const Moment *now = &debugger->now.moment;
  bool backwards = search->goal.backwards;
  search->has_writes = false;
  VEC_EACH (watch, search->watches) {
    const uint8_t *bytes = watch->written;
    size_t size = watch->location.size;
    watch->written = NULL;
    if (!bytes || !memcmp(bytes, watch->before, size) || (!backwards && moment_order(now, &search->goal.from) <= 0))
      continue;
    search->old_value = memcpy(watch->before + size, watch->before, size);
    search->new_value = memcpy(watch->before + 2 * size, bytes, size);
    bool is_same_warp = watch->written_at.launch == now->launch && watch->written_by / WARP_SIZE == debugger->now.warp;
    find(debugger,
         (Finding){.moment = backwards ? watch->written_at : *now,
                   .rank = backwards || is_same_warp ? watch->written_by : rank_now(debugger, debugger->now.lanes),
                   .watch = watch});
  }
}

bool search_needs_lines(const Search *search, const IrInst *statement) {
  GoalKind kind = search->goal.kind;
  if (kind == GOAL_LINE || kind == GOAL_ARRIVAL || span_holds(search->line, statement->span.begin)) return true;
  VEC_EACH (breakpoint, search->breakpoints)
    if (breakpoint->place == statement->span.begin) return true;
  return false;
}

static bool meets_breakpoint(Debugger *debugger) {
  const Happening *now = &debugger->now;
  LaneMask lanes = now->new_line & (heeds_all_threads(&debugger->search.goal) ? ALL_LANES : own_lanes(debugger));
  VEC_EACH (breakpoint, debugger->search.breakpoints) {
    if (!lanes || breakpoint->place != now->inst->span.begin) continue;
    CallFrame frame = {.activation = stacks_top(stacks_now(debugger), lanes), .statement = now->inst};
    Viewpoint view = viewpoint_of(debugger, now->warp * WARP_SIZE, &frame);
    LaneMask holds = lanes;
    EACH_LANE (lane, breakpoint->condition ? lanes : 0) {
      view.lane = lane;
      if (!expression_holds(&view, breakpoint->condition)) holds &= ~(1U << lane);
    }
    if (!holds) continue;
    find(debugger, (Finding){.moment = now->moment, .rank = rank_now(debugger, holds), .breakpoint = breakpoint->id});
    return true;
  }
  return false;
}

static void consider_arrival(Debugger *debugger) {
  enum { ANYWHERE = 1, BEFORE_THE_LINE, AT_THE_LINE, EXACTLY };
  Search *search = &debugger->search;
  const Happening *now = &debugger->now;
  LaneMask lanes = now->new_line & own_lanes(debugger);
  if (!lanes) return;
  uint32_t place = now->inst->span.begin, merit = ANYWHERE;
  if (!search->line.begin)
    merit = EXACTLY;
  else if (span_holds(search->line, place))
    merit = ++search->visits[now->warp] == search->goal.visit ? EXACTLY : AT_THE_LINE;
  else if (place < search->line.begin &&
           span_holds(catalog_body_around(debugger->catalog, search->line.end - 1), place))
    merit = BEFORE_THE_LINE;
  if (search->goal.kind != GOAL_ARRIVAL || merit < search->found.merit + (merit == ANYWHERE)) return;
  search->found = (Finding){true, now->moment, rank_now(debugger, lanes), .merit = merit};
  if (merit == EXACTLY && search->goal.company != COMPANY_BLOCK) search_freeze(debugger, OUTCOME_THERE);
}

// The lanes that meet a goal of stepping.
static LaneMask lanes_at_goal(Debugger *debugger) {
  Goal *goal = &debugger->search.goal;
  const Happening *now = &debugger->now;
  bool is_statement = now->kind == HAPPENS_STATEMENT, is_own_block = is_in_block_of(&now->moment, goal->thread);
  if (goal->kind == GOAL_TIME) return is_statement && now->moment.time >= goal->time ? now->lanes : 0;
  if (goal->kind == GOAL_ANYTHING) return is_own_block ? now->lanes : 0;
  LaneMask lanes = goal->kind == GOAL_CONTINUE || !is_move(goal) ? 0 : own_lanes(debugger);
  if (!lanes) return 0;
  if (goal->kind == GOAL_INSTRUCTION) {
    bool has_no_instructions =
        is_statement && (!now->team->block || stacks_top(stacks_now(debugger), lanes)->function->from_ptx);
    return now->kind == HAPPENS_INSTRUCTION || has_no_instructions ? lanes : 0;
  }
  if (!is_own_block) return goal->kind == GOAL_LINE ? lanes & now->new_line : is_statement ? lanes : 0;
  uint32_t depth = stacks_depth(stacks_now(debugger), (uint32_t)__builtin_ctz(lanes));
  if (goal->kind == GOAL_FINISH) return depth < goal->depth ? lanes : 0;
  // Once the function has returned, its caller's next call is stepped over too.
  if (!goal->backwards && goal->depth != UINT32_MAX && goal->company == COMPANY_THREAD)
    goal->depth = MIN(goal->depth, depth);
  return depth <= goal->depth ? lanes & now->new_line : 0;
}

void search_consider(Debugger *debugger) {
  Search *search = &debugger->search;
  const Goal *goal = &search->goal;
  const Happening *now = &debugger->now;
  if (now->new_line && (goal->kind == GOAL_ARRIVAL || goal->kind == GOAL_SEEK)) consider_arrival(debugger);
  if (goal->kind == GOAL_ARRIVAL) return;
  int order = moment_order(&now->moment, &goal->from);
  if (goal->kind == GOAL_SEEK && order >= 0)
    find(debugger, (Finding){.moment = now->moment, .rank = goal->thread.rank});
  if (goal->backwards && order >= 0) search_freeze(debugger, OUTCOME_PASSED);
  if (!goal->backwards && order <= 0) return;
  if (now->new_line && meets_breakpoint(debugger)) return;
  LaneMask lanes = goal->kind == GOAL_CONTINUE ? 0 : lanes_at_goal(debugger);
  if (!lanes) return;
  uint32_t rank = rank_now(debugger, lanes);
  if (stacks_next_frame(stacks_now(debugger), rank % WARP_SIZE, &(CallFrame){0}))
    find(debugger, (Finding){.moment = now->moment, .rank = rank});
}

// ---- What came of it

static void write_found(Debugger *debugger, Text *json) {
  const Search *search = &debugger->search;
  const Finding *found = &search->found;
  Viewpoint view = {.machine = *debugger->machine};
  json_object(json, "found");
  describe_moment(json, "moment", &found->moment);
  json_integer(json, "rank", found->rank);
  if (found->breakpoint) json_integer(json, "breakpoint", found->breakpoint);
  for (int is_new = 0; found->watch && is_new < 2; is_new++) {
    Text value = {.arena = json->arena};
    location_format(&value, &view, &found->watch->location, is_new ? search->new_value : search->old_value);
    json_string(json, is_new ? "after" : "before", value.chars);
  }
  if (found->watch) json_integer(json, "watchpoint", found->watch->id);
  if (search->goal.kind == GOAL_FINISH && !search->goal.backwards && search->result.inst &&
      moment_order(&search->result.moment, &search->goal.from) >= 0) {
    Text value = {.arena = json->arena};
    format_bytes(&value, &view, search->result.inst->variable->type, search->result.bytes, 0);
    json_string(json, "returned", value.chars);
  }
  json_end_object(json);
}

void debugger_write_search(Debugger *debugger, Text *json) {
  static const char *const outcomes[] = {"running", "there", "passed", "suspect", "failed"};
  static const char *const ends[] = {
      [MACHINE_EXITED] = "exited", [MACHINE_CRASHED] = "crashed", [MACHINE_LIMITED] = "limited"};
  const Machine *machine = *debugger->machine;
  const Search *search = &debugger->search;
  json_object(json, NULL);
  json_string(json, "outcome", search->outcome || !machine->state ? outcomes[search->outcome] : ends[machine->state]);
  json_integer(json, "hostTick", (int64_t)debugger->host.ticks);
  json_integer(json, "time", (int64_t)debugger_time(debugger));
  json_integer(json, "launches", debugger->launches_ended);
  json_integer(json, "blocks", machine->running ? (int64_t)machine->running->blocks_started : 0);
  json_bool(json, "isBetweenBlocks", debugger_is_between_blocks(debugger));
  json_integer(json, "exitCode", machine->exit_code);
  json_integer(json, "visits", (int64_t)search->visits[search->goal.thread.rank / WARP_SIZE]);
  if (search->suspect >= 0) json_number(json, "suspect", search->suspect);
  if (search->found.exists) write_found(debugger, json);
  if (debugger->failure.cause) {
    json_object(json, "failure");
    json_string(json, "cause", debugger->failure.cause);
    json_integer(json, "launch", debugger->failure.thread.launch);
    json_integer(json, "block", (int64_t)debugger->failure.thread.block);
    json_integer(json, "rank", debugger->failure.thread.rank);
    json_end_object(json);
  }
  json_end_object(json);
}
