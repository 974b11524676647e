#include "debug/trace/steps.h"
#include "base/json.h"
#include "profile/request.h"

Steps *steps_create(Arena *arena, const Sources *sources, uint64_t first_kept, uint64_t kept_count) {
  Steps *steps = NEW(arena, Steps);
  steps->arena = steps->line_of_place.arena = steps->line_of_start.arena = arena;
  steps->sources = sources;
  steps->first_kept = first_kept;
  steps->kept_count = kept_count;
  steps->first_split = NO_STEP;
  steps->steps_per_bar = 1;
  return steps;
}

// The user's line that an instruction comes from, or null.
static TracedLine *line_of(Steps *steps, Span span) {
  TableEntry *place = table_entry(&steps->line_of_place, &span.begin, sizeof span.begin);
  if (place->value || !source_is_users(steps->sources, span)) return place->value;
  Position position = source_position(steps->sources, span.begin);
  uint32_t key[] = {position.file->base, position.line};
  TableEntry *start = table_entry(&steps->line_of_start, key, sizeof key);
  if (!start->value) {
    start->value =
        arena_copy(steps->arena, &(TracedLine){position.file->name, key[1], NO_STEP, NO_STEP}, sizeof(TracedLine));
    VEC_PUSH(steps->arena, steps->lines, start->value);
  }
  return place->value = start->value;
}

// When the bars are full, neighbours merge, so that a history of any length fits.
static void add_to_overview(Steps *steps, LaneMask lanes) {
  if (steps->count == steps->steps_per_bar * OVERVIEW_BARS) {
    for (size_t bar = 0; bar < OVERVIEW_BARS; bar++)
      steps->bars[bar] = bar < OVERVIEW_BARS / 2 ? steps->bars[2 * bar] + steps->bars[2 * bar + 1] : 0;
    steps->steps_per_bar *= 2;
  }
  steps->bars[steps->count / steps->steps_per_bar] += lane_count(lanes);
}

static void end_step(Steps *steps) {
  if (steps->current.kept) VEC_PUSH(steps->arena, steps->kept, steps->current);
  steps->current = (TracedStep){0};
}

static void begin_step(Steps *steps, TracedLine *line, LaneMask lanes) {
  TracedLine *previous = steps->current.line;
  end_step(steps);
  add_to_overview(steps, lanes);
  if (line && line->first_step == NO_STEP) line->first_step = steps->count;
  steps->current = (TracedStep){.index = steps->count,
                                .start = steps->instructions,
                                .line = line ? line : previous,
                                .lanes = lanes,
                                .live = steps->live,
                                .kept = steps->count - steps->first_kept < steps->kept_count};
  steps->count++;
}

static bool begins_step(const TracedStep *step, const IrInst *inst, const TracedLine *line, LaneMask lanes) {
  if (step->lanes != lanes || step->closed) return true;
  if (inst->op == OP_STATEMENT && step->has_access) return true;
  bool follows_along = ir_is_jump(inst) || (step->is_statement && ir_ops[inst->op].effect == EFFECT_PURE);
  return line && line != step->line && !follows_along;
}

static void take_instruction(Steps *steps, const IrInst *inst, LaneMask lanes, bool is_event) {
  bool counted = ir_is_counted(inst);
  if (!counted && !is_event && inst->op != OP_STATEMENT) return;
  TracedLine *line = line_of(steps, inst->span);
  if (begins_step(&steps->current, inst, line, lanes)) begin_step(steps, line, lanes);
  steps->current.is_statement |= inst->op == OP_STATEMENT;
  steps->current.instructions += counted;
  steps->instructions += counted;
  steps->lane_instructions += counted ? lane_count(lanes) : 0;
}

// Calls to the runtime run no instructions of the program's.
static bool enters_function(const IrInst *inst) {
  if (inst->op != OP_CALL) return false;
  const IrOperand *callee = &inst->src[0];
  return callee->kind != OPERAND_SYMBOL || (callee->symbol->function && callee->symbol->function->blocks.count);
}

static bool may_wait(const IrInst *inst) { return inst->op >= OP_BAR && inst->op <= OP_REDUX; }

// The lanes that stand at the same instruction as this one, on the same path.
static LaneMask companions(const Steps *steps, uint32_t first) {
  LaneMask lanes = 0;
  EACH_LANE (lane, steps->cursors[first].path) {
    bool is_as_deep = steps->callers[lane].count == steps->callers[first].count;
    if (is_as_deep && steps->cursors[lane].next == steps->cursors[first].next) lanes |= 1U << lane;
  }
  return lanes;
}

// Moves the lanes' cursors past an instruction that they have run.
static void move_past(Steps *steps, const IrInst *inst, LaneMask lanes) {
  bool calls = enters_function(inst);
  EACH_LANE (lane, lanes) {
    Cursor *cursor = &steps->cursors[lane];
    cursor->next = inst->next;
    if (calls) {
      VEC_PUSH(steps->arena, steps->callers[lane], *cursor);
      cursor->next = NULL;
    } else if (inst->op == OP_RET && steps->callers[lane].count) {
      *cursor = VEC_POP(steps->callers[lane]);
    } else if (inst->op == OP_RET || inst->op == OP_EXIT) {
      steps->live &= ~(1U << lane);
    }
  }
}

// Follows one path to the end of its basic block, into a call or through `until`. With `stop_at_wait` it also stops
// short of an instruction at which it might have waited while another path ran.
static void follow(Steps *steps, uint32_t first, const IrInst *until, bool stop_at_wait) {
  LaneMask lanes = companions(steps, first);
  const IrInst *last = NULL;
  for (const IrInst *inst = steps->cursors[first].next; inst && !(stop_at_wait && may_wait(inst)); inst = inst->next) {
    take_instruction(steps, inst, lanes, inst == until);
    last = inst;
    if (inst == until || enters_function(inst)) break;
  }
  if (last) move_past(steps, last, lanes);
}

// Brings these lanes through `until`, or to the end of their basic blocks. Those that ran before them go first.
static void catch_up(Steps *steps, LaneMask lanes, const IrInst *until) {
  if (steps->running && !(steps->running & lanes)) follow(steps, (uint32_t)__builtin_ctz(steps->running), NULL, true);
  for (;;) {
    // Lanes that call together return together, so those deepest in calls go first.
    uint32_t deepest = WARP_SIZE;
    EACH_LANE (lane, lanes) {
      const IrInst *next = steps->cursors[lane].next;
      bool is_behind = next && !(until && next == until->next);
      if (is_behind && (deepest == WARP_SIZE || steps->callers[lane].count > steps->callers[deepest].count))
        deepest = lane;
    }
    if (deepest == WARP_SIZE) break;
    follow(steps, deepest, until, false);
  }
  steps->running = lanes ? companions(steps, (uint32_t)__builtin_ctz(lanes)) : 0;
}

void steps_enter(Steps *steps, const IrInst *first, LaneMask lanes) {
  catch_up(steps, lanes, NULL);
  EACH_LANE (lane, lanes) steps->cursors[lane] = (Cursor){first, lanes};
  steps->running = lanes;
  // Each turn of a loop gets its own steps, even if the loop is written on one line.
  if (ir_is_header(first->block)) steps->current.closed = true;
}

TracedStep *steps_reach(Steps *steps, const IrInst *inst, LaneMask lanes) {
  catch_up(steps, lanes, inst);
  return &steps->current;
}

void steps_branch(Steps *steps, const Step *at, LaneMask taken) {
  if (!taken || taken == at->lanes) return;
  TracedStep *step = steps_reach(steps, at->inst, at->lanes);
  step->taken = taken;
  step->closed = true;
  if (!steps->splits++) steps->first_split = step->index;
}

void steps_wait(Steps *steps, const Step *at) {
  if (at->inst->op == OP_FENCE) return;
  TracedStep *step = steps_reach(steps, at->inst, at->lanes);
  step->waits = at->inst->op == OP_BAR ? WAIT_BLOCK : WAIT_WARP;
  step->closed = true;
  if (step->waits == WAIT_BLOCK) steps->running = 0;
}

void steps_fault(Steps *steps, const Step *at) {
  TracedStep *step = steps_reach(steps, at->inst, at->lanes);
  step->faulted |= at->lanes;
  if (step->line && step->line->fault_step == NO_STEP) step->line->fault_step = step->index;
}

void steps_finish(Steps *steps, bool ran_to_end) {
  if (ran_to_end) {
    catch_up(steps, steps->running, NULL);
    catch_up(steps, ALL_LANES, NULL);
  }
  end_step(steps);
}

void step_write_index(Text *json, const char *key, uint64_t index) {
  if (index == NO_STEP)
    json_string(json, key, NULL);
  else
    json_integer(json, key, (int64_t)index);
}

static void write_line(const TracedLine *line, Text *json) {
  json_string(json, "file", line ? line->file : NULL);
  json_integer(json, "line", line ? line->number : 0);
}

static void write_overview(const Steps *steps, Text *json) {
  json_object(json, "overview");
  json_integer(json, "stepsPerBar", (int64_t)steps->steps_per_bar);
  json_array(json, "bars");
  for (uint64_t first = 0; first < steps->count; first += steps->steps_per_bar) {
    uint64_t lanes = MIN(steps->steps_per_bar, steps->count - first) * WARP_SIZE;
    uint64_t active = steps->bars[first / steps->steps_per_bar];
    json_number(json, NULL, (double)active / (double)lanes);
  }
  json_end_array(json);
  json_end_object(json);
}

void steps_write_totals(const Steps *steps, Text *json) {
  json_integer(json, "totalSteps", (int64_t)steps->count);
  json_integer(json, "instructions", (int64_t)steps->instructions);
  json_integer(json, "laneInstructions", (int64_t)steps->lane_instructions);
  json_integer(json, "splits", (int64_t)steps->splits);
  step_write_index(json, "firstSplit", steps->first_split);
  write_overview(steps, json);
  json_array(json, "lines");
  VEC_EACH (line, steps->lines) {
    if ((*line)->first_step == NO_STEP) continue;
    json_object(json, NULL);
    write_line(*line, json);
    step_write_index(json, "firstStep", (*line)->first_step);
    step_write_index(json, "faultStep", (*line)->fault_step);
    json_end_object(json);
  }
  json_end_array(json);
}

void step_write(const TracedStep *step, Text *json) {
  write_line(step->line, json);
  json_integer(json, "lanes", step->lanes);
  json_integer(json, "live", step->live);
  json_integer(json, "start", (int64_t)step->start);
  json_integer(json, "instructions", step->instructions);
  if (step->taken) json_integer(json, "taken", step->taken);
  if (step->waits) json_string(json, "waits", step->waits == WAIT_BLOCK ? "block" : "warp");
  if (step->faulted) json_integer(json, "faulted", step->faulted);
}
