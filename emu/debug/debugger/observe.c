// Listens to the host and the watched blocks: numbers their events, keeps the stacks up to date, and tells the search
// of each.
#include "debug/debugger/state.h"
#include <string.h>

static void begin_event(Debugger *debugger, HappeningKind kind, const Warp *warp, LaneMask lanes, const IrInst *inst) {
  Happening *now = &debugger->now;
  Team *team = warp ? debugger->teams.items[warp->block->slot] : &debugger->host;
  team->ticks++;
  *now = (Happening){.kind = kind,
                     .moment = {debugger->host.ticks, debugger_time(debugger), ON_THE_HOST, 0, team->ticks},
                     .team = team,
                     .lanes = lanes,
                     .inst = inst};
  if (warp) {
    now->moment.launch = (int32_t)warp->block->launch->index;
    now->moment.block = warp->block->rank;
    now->warp = warp->index;
    team->warps[warp->index].warp = warp;
  }
  team->warps[now->warp].active = lanes;
}

static void begin_plain_event(Debugger *debugger, HappeningKind kind, const Step *step) {
  begin_event(debugger, kind, step->warp, step->lanes, step->inst);
  if (debugger->search.has_writes) search_settle(debugger);
}

// A new entry, if the event is one of the goal's thread. The host's are always kept, since its statements may span a
// checkpoint.
static Read *note_read(Debugger *debugger, ReadKind kind, uint32_t *lane) {
  const Happening *now = &debugger->now;
  ThreadId thread = debugger->search.goal.thread;
  bool on_host = !now->team->block;
  *lane = on_host ? 0 : thread.rank % WARP_SIZE;
  if (!on_host &&
      (!is_in_block_of(&now->moment, thread) || now->warp != thread.rank / WARP_SIZE || !(now->lanes >> *lane & 1)))
    return NULL;
  Reads *reads = &debugger->reads[on_host ? SIDE_HOST : SIDE_DEVICE];
  Read *read = &reads->ring[reads->count++ % LIMIT_REMEMBERED_READS];
  *read = (Read){kind, now->moment, stacks_depth(stacks_now(debugger), *lane), .inst = now->inst};
  return read;
}

// The lanes of the current event that see the location.
static LaneMask lanes_seeing(const Happening *now, const Location *location) {
  if (location->reach < REACH_BLOCK) return now->lanes;
  if (!is_in_block_of(&now->moment, location->owner)) return 0;
  if (location->reach == REACH_BLOCK) return now->lanes;
  return now->warp == location->owner.rank / WARP_SIZE ? now->lanes & 1U << location->owner.rank % WARP_SIZE : 0;
}

static void on_statement(void *self, const Step *step) {
  Debugger *debugger = self;
  begin_event(debugger, HAPPENS_STATEMENT, step->warp, step->lanes, step->inst);
  Stacks *stacks = stacks_now(debugger);
  if (search_needs_lines(&debugger->search, step->inst))
    debugger->now.new_line = stacks_new_line(stacks, debugger->sources, step->inst, step->lanes);
  stacks_begin_statement(stacks, step->inst, step->lanes, debugger->now.moment.tick);
  if (debugger->search.has_writes) search_settle(debugger);
  search_consider(debugger);
}

static void assign(Debugger *debugger, const IrVariable *variable, uint32_t offset, uint32_t size,
                   const LaneValues *values) {
  const Happening *now = &debugger->now;
  Activation *activation = stacks_top(stacks_now(debugger), now->lanes);
  Slot *slot = slot_of(activation, variable, NULL);
  size = offset < slot->size ? MIN(size, slot->size - offset) : 0;
  VEC_EACH (watch, debugger->search.watches) {
    const Location *location = &watch->location;
    if (!location->variable || location->activation != activation->tick ||
        !is_same_variable(location->variable, variable) || !lanes_seeing(now, location) ||
        !location_overlaps(location, offset, size) || location->address + location->size > slot->size)
      continue;
    uint32_t lane = location->owner.rank % WARP_SIZE;
    search_note_write(debugger, watch, slot_bytes(slot, lane) + location->address,
                      (Write){WRITE_ASSIGN, lane, now->inst, .span = now->inst->span});
  }
  search_consider(debugger);
  EACH_LANE (lane, now->lanes) memcpy(slot_bytes(slot, lane) + offset, &values->bits[lane], size);
  slot->assigned |= now->lanes;
  slot->pointing &= ~now->lanes;
}

// A register has 16 bits or more, so the marker of a single byte does not show its size.
static uint32_t size_of_part(const SourceType *type, uint64_t offset) {
  if (type->kind == SOURCE_ARRAY && type->element->size)
    return size_of_part(type->element, offset % type->element->size);
  for (uint64_t i = type->kind == SOURCE_STRUCT ? type->count : 0; i--;)
    if (offset - type->fields[i].offset < type->fields[i].type->size)
      return size_of_part(type->fields[i].type, offset - type->fields[i].offset);
  return (uint32_t)type->size;
}

static void on_result(Debugger *debugger, const Step *step, const LaneValues *values) {
  Search *search = &debugger->search;
  search->write = (Write){WRITE_RETURN, search->goal.thread.rank % WARP_SIZE, step->inst, .span = step->span};
  search_consider(debugger);
  uint32_t lane;
  Read *read = step->inst->variable->type->is_reference ? NULL : note_read(debugger, READ_RESULT, &lane);
  if (read) {
    memcpy(read->bytes, &values->bits[lane], sizeof *values->bits);
    if (read->depth == search->goal.depth && is_in_block_of(&read->moment, search->goal.thread)) search->result = *read;
  }
  stacks_return(stacks_now(debugger), step->inst, step->lanes);
}

static void on_assign(void *self, const Step *step, const LaneValues *values) {
  Debugger *debugger = self;
  const IrInst *marker = step->inst;
  begin_plain_event(debugger, HAPPENS_OTHER, step);
  if (ir_marks_result(marker)) return on_result(debugger, step, values);
  if (!marker->points_at) {
    uint32_t size = ir_type_size(marker->type), offset = (uint32_t)marker->offset;
    return assign(debugger, marker->variable, offset,
                  size == 2 ? MIN(size_of_part(marker->variable->type, offset), 2) : size, values);
  }
  LaneValues offsets;
  EACH_LANE (lane, step->lanes) offsets.bits[lane] = (uint64_t)marker->offset;
  assign(debugger, marker->variable, 0, sizeof(Pointer), &offsets);
  Activation *activation = stacks_top(stacks_now(debugger), step->lanes);
  Slot *pointer = activation->slots;
  if (!marker->points_at->type) return;
  pointer->target = slot_of(activation, marker->points_at, NULL);
  pointer->pointing |= step->lanes;
}

// Each instruction of a PTX file is a statement, and is stopped at as one.
static void on_instruction(void *self, const Step *step, const LaneValues *result) {
  (void)result;
  Debugger *debugger = self;
  begin_plain_event(debugger, HAPPENS_INSTRUCTION, step);
  if (stacks_top(stacks_now(debugger), step->lanes)->function->from_ptx) debugger->now.kind = HAPPENS_OTHER;
  search_consider(debugger);
}

// memcpy and its kin read a range, and then write one as long.
static Write library_write(const Debugger *debugger, const Access *access, const Location *location) {
  const IrInst *call = access->inst;
  const Reads *reads = &debugger->reads[SIDE_HOST];
  const Read *last = &reads->ring[(reads->count - 1) % LIMIT_REMEMBERED_READS];
  Write write = {WRITE_CALL, 0, call, .span = call->span};
  if (call->src[0].kind == OPERAND_SYMBOL) write.function = call->src[0].symbol->link_name;
  if (last->inst != call || last->size != access->size || !write.function || strncmp(write.function, "mem", 3) != 0)
    return write;
  write.kind = WRITE_COPY;
  write.source = last->address + (location->address - access->allocation->start - access_offset(access, 0));
  return write;
}

static void note_stores(Debugger *debugger, const Access *access) {
  const Allocation *allocation = access->allocation;
  VEC_EACH (watch, debugger->search.watches) {
    const Location *location = &watch->location;
    int lane = lane_touching(access, lanes_seeing(&debugger->now, location), location);
    if (lane < 0 || !memory_holds(allocation, location->address, location->size)) continue;
    Write write = {access->kind == ACCESS_ATOMIC ? WRITE_ATOMIC : WRITE_STORE, (uint32_t)lane, access->inst,
                   .span = access->inst->span};
    search_note_write(debugger, watch,
                      lane_bytes(allocation, access->warp, (uint32_t)lane) + (location->address - allocation->start),
                      access->inst->op == OP_CALL ? library_write(debugger, access, location) : write);
  }
}

static void on_access(void *self, const Access *access) {
  Debugger *debugger = self;
  const Allocation *allocation = access->allocation;
  begin_plain_event(debugger, HAPPENS_OTHER, &(Step){access->warp, access->inst, .lanes = access->lanes});
  if (access->kind != ACCESS_LOAD) note_stores(debugger, access);
  search_consider(debugger);
  uint32_t lane;
  Read *read = access->kind == ACCESS_STORE ? NULL : note_read(debugger, READ_LOAD, &lane);
  if (read) {
    read->address = allocation->start + access_offset(access, lane);
    read->size = access->size;
    memcpy(read->bytes, lane_bytes(allocation, access->warp, lane) + access_offset(access, lane),
           MIN(access->size, sizeof read->bytes));
  }
  // A function that is inlined twice has two copies of each array, and the one in use is the one to show.
  if (allocation->kind != MEMORY_LOCAL || !allocation->symbol->source.name) return;
  Activation *activation = stacks_top(stacks_now(debugger), access->lanes);
  uint32_t index = allocation->symbol->index;
  if (index < activation->function->locals.count && activation->locals[index] == allocation)
    slot_of(activation, &allocation->symbol->source, allocation);
}

static void on_shuffle(void *self, const Step *step, const uint8_t *sources) {
  Debugger *debugger = self;
  begin_plain_event(debugger, HAPPENS_OTHER, step);
  search_consider(debugger);
  uint32_t lane;
  Read *read = note_read(debugger, READ_SHUFFLE, &lane);
  if (read) read->address = sources[lane];
}

// Names are used again, so what an earlier owner wrote is no cause.
static void note_creation(Debugger *debugger, const Allocation *allocation) {
  if (debugger->search.goal.kind == GOAL_CONTINUE || debugger->search.goal.kind == GOAL_CHANGE) return;
  VEC_EACH (watch, debugger->search.watches) {
    const Location *location = &watch->location;
    LaneMask lanes = lanes_seeing(&debugger->now, location);
    if (lanes && !location->variable && memory_holds(allocation, location->address, location->size))
      search_note_write(debugger, watch, NULL,
                        (Write){WRITE_CREATE, (uint32_t)__builtin_ctz(lanes), .span = allocation->made_at});
  }
}

static void on_enter(void *self, const Step *step, const IrFunction *function, Allocation *const *locals) {
  Debugger *debugger = self;
  const Moment *moment = &debugger->now.moment;
  begin_plain_event(debugger, HAPPENS_OTHER, step);
  for (uint32_t i = 0; debugger->search.watches.count && i < function->locals.count; i++)
    note_creation(debugger, locals[i]);
  search_consider(debugger);
  stacks_enter(stacks_now(debugger), step->lanes, function, locals, moment->tick, moment->time);
}

static void on_leave(void *self, const Step *step, const IrFunction *function) {
  (void)function;
  if (!step->lanes) return;
  begin_plain_event(self, HAPPENS_OTHER, step);
  search_consider(self);
  stacks_leave(stacks_now(self), step->lanes);
}

static void on_transfer(void *self, const Transfer *transfer) {
  Debugger *debugger = self;
  const Allocation *to = transfer->to;
  begin_plain_event(debugger, HAPPENS_OTHER, &(Step){.lanes = 1});
  VEC_EACH (watch, debugger->search.watches) {
    const Location *location = &watch->location;
    if (location->variable || !memory_holds(to, location->address, location->size)) continue;
    int64_t offset = (int64_t)(location->address - to->start) - transfer->to_offset;
    int64_t row = transfer->rows > 1 && offset > 0 ? offset / MAX(transfer->to_pitch, 1) : 0,
            column = offset - row * transfer->to_pitch;
    if (row >= transfer->rows || column >= transfer->width || column + location->size <= 0) continue;
    Write write = {transfer->from ? WRITE_COPY : WRITE_CALL, .span = transfer->span, .function = transfer->function};
    if (transfer->from)
      write.source = transfer->from->start + transfer->from_offset + (uint64_t)(row * transfer->from_pitch + column);
    search_note_write(debugger, watch, to->bytes + (location->address - to->start), write);
  }
  search_consider(debugger);
}

static bool wants_no_block(void *self, const Launch *launch, uint64_t rank) {
  (void)self, (void)launch, (void)rank;
  return false;
}

Debugger *debugger_create(Arena *arena, const IrModule *module, Machine *const *machine,
                          Observer observers[DEBUGGER_OBSERVERS]) {
  Debugger *debugger = NEW(arena, Debugger);
  debugger->arena = arena;
  debugger->machine = machine;
  debugger->sources = module->sources;
  debugger->catalog = catalog_create(arena, module);
  debugger->now.team = &debugger->host;
  Observer threads = {.self = debugger,
                      .observed = OBSERVE_GHOSTS,
                      .on_statement = on_statement,
                      .on_assign = on_assign,
                      .on_enter = on_enter,
                      .on_leave = on_leave};
  Observer *host = &observers[0], *watched = &observers[1];
  *host = *watched = threads;
  host->observed |= OBSERVE_HOST;
  host->wants_block = wants_no_block;
  host->on_host_access = on_access;
  watched->on_access = on_access;
  watched->on_instruction = on_instruction;
  watched->on_shuffle = on_shuffle;
  observe_blocks(debugger, watched, &observers[2], &observers[3]);
  return debugger;
}

RuntimeObserver debugger_runtime_observer(Debugger *debugger) {
  return (RuntimeObserver){.self = debugger, .on_transfer = on_transfer};
}

bool debugger_is_between_blocks(const Debugger *debugger) {
  return !debugger->running_blocks && !debugger->search.has_writes;
}
