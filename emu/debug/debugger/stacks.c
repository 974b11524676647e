#include "debug/debugger/stacks.h"
#include <stdlib.h>
#include <string.h>

static void *zeroed(size_t size) { return must_have(calloc(1, size)); }

static uint32_t level_of(const IrInst *marker) { return MIN(marker->inline_depth, MOST_INLINED_LEVELS - 1); }

uint32_t stacks_depth(const Stacks *stacks, uint32_t lane) {
  const Activation *top = stacks->top[lane];
  return top ? top->depth + top->trails[lane].level : 0;
}

void stacks_enter(Stacks *stacks, LaneMask lanes, const IrFunction *function, Allocation *const *locals, uint64_t tick,
                  uint64_t time) {
  uint32_t width = stacks->warp ? WARP_SIZE : 1;
  Activation *activation = zeroed(sizeof(Activation) + width * sizeof(Trail));
  *activation = (Activation){.caller = stacks_top(stacks, lanes),
                             .function = function,
                             .locals = locals,
                             .tick = tick,
                             .time = time,
                             .depth = stacks_depth(stacks, (uint32_t)__builtin_ctz(lanes)) + 1,
                             .lanes = lanes,
                             .width = width};
  EACH_LANE (lane, lanes) stacks->top[lane] = activation;
}

static void pop(Stacks *stacks, uint32_t lane) {
  Activation *activation = stacks->top[lane];
  stacks->top[lane] = activation->caller;
  activation->lanes &= ~(1U << lane);
  if (activation->lanes) return;
  for (Slot *slot = activation->slots, *next; slot; slot = next) {
    next = slot->next;
    free(slot);
  }
  free(activation);
}

// The machine names all of a path's lanes, and some of them may be waiting in a caller.
void stacks_leave(Stacks *stacks, LaneMask lanes) {
  uint32_t deepest = 0;
  EACH_LANE (lane, lanes) deepest = MAX(deepest, stacks->top[lane] ? stacks->top[lane]->depth : 0);
  EACH_LANE (lane, lanes)
    if (stacks->top[lane] && stacks->top[lane]->depth == deepest) pop(stacks, lane);
}

void stacks_clear(Stacks *stacks) {
  for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
    while (stacks->top[lane]) pop(stacks, lane);
  *stacks = (Stacks){0};
}

static bool share_a_line(const Sources *sources, const IrInst *a, const IrInst *b) {
  Position first = source_position(sources, a->span.begin), second = source_position(sources, b->span.begin);
  return first.file == second.file && first.line == second.line;
}

LaneMask stacks_new_line(const Stacks *stacks, const Sources *sources, const IrInst *statement, LaneMask lanes) {
  uint32_t level = level_of(statement);
  const IrInst *known = NULL;
  bool is_new = true;
  EACH_LANE (lane, lanes) {
    const Trail *trail = &stacks->top[lane]->trails[lane];
    const IrInst *before = level > trail->level ? NULL : trail->statements[level];
    if (before != known) is_new = !before || before == statement || !share_a_line(sources, before, statement);
    known = before;
    if (!is_new) lanes &= ~(1U << lane);
  }
  return lanes;
}

void stacks_begin_statement(Stacks *stacks, const IrInst *statement, LaneMask lanes, uint64_t tick) {
  uint32_t level = level_of(statement);
  EACH_LANE (lane, lanes) {
    Trail *trail = &stacks->top[lane]->trails[lane];
    while (trail->level < level) trail->statements[++trail->level] = NULL;
    trail->level = level;
    trail->statements[level] = statement;
    trail->began[level] = tick;
  }
}

void stacks_return(Stacks *stacks, const IrInst *marker, LaneMask lanes) {
  if (!marker->inline_depth) return;
  EACH_LANE (lane, lanes) {
    Trail *trail = &stacks->top[lane]->trails[lane];
    trail->level = MIN(trail->level, marker->inline_depth - 1);
  }
}

bool stacks_next_frame(const Stacks *stacks, uint32_t lane, CallFrame *frame) {
  Activation *activation = frame->activation ? frame->activation : stacks->top[lane];
  uint32_t above = frame->activation ? frame->level : MOST_INLINED_LEVELS;
  for (; activation; activation = activation->caller, above = MOST_INLINED_LEVELS) {
    const Trail *trail = &activation->trails[lane];
    for (uint32_t level = MIN(above, trail->level + 1); level--;) {
      const IrInst *statement = trail->statements[level];
      if (!statement) continue;
      const IrSymbol *function = statement->inlined_from ? statement->inlined_from : activation->function->symbol;
      *frame = (CallFrame){activation, level, statement, function, trail->began[level]};
      return true;
    }
  }
  return false;
}

Slot *slot_of(Activation *activation, const IrVariable *variable, const Allocation *allocation) {
  Slot **link = &activation->slots;
  while (*link && (*link)->variable != variable) link = &(*link)->next;
  Slot *slot = *link;
  if (slot) {
    *link = slot->next;
  } else {
    uint32_t size = allocation ? 0 : (uint32_t)variable->type->size;
    slot = zeroed(sizeof(Slot) + (size_t)size * activation->width);
    *slot = (Slot){.variable = variable, .allocation = allocation, .size = size};
    memset(slot->bytes, FRESH_BYTE, (size_t)size * activation->width);
  }
  slot->next = activation->slots;
  return activation->slots = slot;
}
