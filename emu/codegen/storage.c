// Locals and parts of the frame, handed out and taken back. Engines compile faster the fewer locals there are.
#include "codegen/generator.h"

void storage_begin(Generator *g) {
  g->values = NEW_ARRAY(g->arena, Value, g->function->regs.count);
  g->expiring = NEW_ARRAY(g->arena, Indexes, g->uses.starts[g->function->blocks.count] + 1);
  for (uint32_t i = 0; i < FIXED_LOCALS; i++) VEC_PUSH(g->arena, g->locals, (Local){.pool = (Pool)I32});
  for (IrReg reg = 1; reg < g->function->regs.count; reg++)
    if (g->uses.of[reg].last) VEC_PUSH(g->arena, g->expiring[g->uses.of[reg].last], reg);
  uint32_t arguments = MAX(g->function->params.count, g->function->results.count);
  g->frame_size = (uint32_t)sizeof(Frame) + arguments * frame_argument_size(g->request->side);
}

uint32_t take_local(Generator *g, Pool pool) {
  if (!g->free_locals[pool].count) {
    VEC_PUSH(g->arena, g->free_locals[pool], g->locals.count);
    VEC_PUSH(g->arena, g->locals, (Local){.pool = pool});
  }
  uint32_t local = VEC_POP(g->free_locals[pool]);
  g->locals.items[local].in_use = true;
  return local;
}

void give_local(Generator *g, uint32_t local) {
  g->locals.items[local].in_use = false;
  VEC_PUSH(g->arena, g->free_locals[g->locals.items[local].pool], local);
}

WasmType local_type(const Generator *g, uint32_t local) {
  Pool pool = g->locals.items[local].pool;
  return pool == POOL_TAINT ? I64 : pool >= POOL_MASK ? I32 : (WasmType)pool;
}

uint32_t extend_frame(Generator *g, uint32_t size, uint32_t alignment) {
  g->frame_size = ROUND_UP(g->frame_size, alignment) + size;
  return g->frame_size - size;
}

uint32_t local_home(Generator *g, uint32_t local) {
  if (!g->locals.items[local].home) g->locals.items[local].home = extend_frame(g, 8, 8);
  return g->locals.items[local].home;
}

static uint32_t take_part(Generator *g, Room room) {
  if (!g->free_parts[room].count) {
    uint32_t size = room == ROOM_CELL ? 8 * (run_count(g) + 1) : room == ROOM_SLOT_32 ? 4 * WARP_SIZE : 8 * WARP_SIZE;
    uint32_t at = extend_frame(g, size, room == ROOM_CELL ? 8 : 16);
    VEC_PUSH(g->arena, g->free_parts[room], g->parts.count);
    VEC_PUSH(g->arena, g->parts, (FramePart){.room = room, .at = at});
  }
  uint32_t part = VEC_POP(g->free_parts[room]);
  g->parts.items[part].in_use = true;
  return part;
}

static void give_part(Generator *g, uint32_t part) {
  g->parts.items[part].in_use = false;
  VEC_PUSH(g->arena, g->free_parts[g->parts.items[part].room], part);
}

uint32_t scratch_local(Generator *g, Pool pool) {
  uint32_t local = take_local(g, pool);
  VEC_PUSH(g->arena, g->scratch_locals, local);
  return local;
}

uint32_t scratch_room(Generator *g, Room room) {
  uint32_t part = take_part(g, room);
  VEC_PUSH(g->arena, g->scratch_parts, part);
  return g->parts.items[part].at;
}

ScratchMark scratch_mark(const Generator *g) { return (ScratchMark){g->scratch_locals.count, g->scratch_parts.count}; }

void release_scratch(Generator *g, ScratchMark mark) {
  while (g->scratch_locals.count > mark.locals) give_local(g, VEC_POP(g->scratch_locals));
  while (g->scratch_parts.count > mark.parts) give_part(g, VEC_POP(g->scratch_parts));
}

// A result that nothing reads, such as one element of a vector load, still needs somewhere to go.
static void expire_if_unused(Generator *g, IrReg reg) {
  if (g->uses.of[reg].last) return;
  g->uses.of[reg].last = g->position;
  VEC_PUSH(g->arena, g->expiring[g->position], reg);
}

uint32_t base_local(Generator *g, IrReg reg, uint32_t run) {
  Value *value = &g->values[reg];
  Pattern of = g->lanes.patterns[reg];
  if (!value->bases) {
    Pool pool = of.form == FORM_VARYING ? POOL_MASK : (Pool)shape_of(type_of(g, reg));
    value->bases = NEW_ARRAY(g->arena, uint32_t, base_count(g, of));
    for (uint32_t i = 0; i < base_count(g, of); i++) value->bases[i] = take_local(g, pool);
    expire_if_unused(g, reg);
  }
  return value->bases[of.by_run ? run : 0];
}

void give_own_local(Generator *g, IrReg reg) {
  g->values[reg] = (Value){.bases = NEW(g->arena, uint32_t)};
  *g->values[reg].bases = scratch_local(g, (Pool)shape_of(type_of(g, reg)));
}

uint32_t slot_offset(Generator *g, IrReg reg) {
  Value *value = &g->values[reg];
  if (!value->slot) value->slot = 1 + take_part(g, width_of(type_of(g, reg)) == 8 ? ROOM_SLOT_64 : ROOM_SLOT_32);
  expire_if_unused(g, reg);
  return g->parts.items[value->slot - 1].at;
}

uint32_t taint_local(Generator *g, IrReg reg) {
  if (!g->values[reg].taint) g->values[reg].taint = take_local(g, POOL_TAINT);
  expire_if_unused(g, reg);
  return g->values[reg].taint;
}

void reserve_storage(Generator *g, IrReg reg) {
  if (g->lanes.patterns[reg].form == FORM_VARYING && type_of(g, reg) != TY_PRED)
    slot_offset(g, reg);
  else if (!g->lanes.patterns[reg].is_constant)
    base_local(g, reg, 0);
  if (g->uses.of[reg].may_be_unset) taint_local(g, reg);
}

// A strip reads its operands late, so nothing is taken back while there is one.
void release_expired(Generator *g) {
  for (; !g->strip.count && g->expired_to < g->position; g->expired_to++) {
    VEC_EACH (reg, g->expiring[g->expired_to]) {
      Value *value = &g->values[*reg];
      for (uint32_t i = 0; value->bases && i < base_count(g, g->lanes.patterns[*reg]); i++)
        give_local(g, value->bases[i]);
      if (value->slot) give_part(g, value->slot - 1);
      if (value->taint) give_local(g, value->taint);
      *value = (Value){0};
    }
  }
}
