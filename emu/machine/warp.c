#include "machine/warp.h"
#include "ir/evaluate.h"
#include "machine/place.h"
#include "machine/unset.h"

// Lanes that arrive together. Since Volta, one operation may bring together several, from different instructions.
typedef struct Party {
  Path *path;
  uint8_t *frame;
  const Site *site;
  LaneMask lanes;
} Party;

// What all of them bring.
typedef struct Meeting {
  LaneMask lanes;
  LaneMask holds; // a vote's predicate
  Taint taint;
  uint64_t values[WARP_SIZE];
} Meeting;

static uint64_t source(const Party *party, uint32_t index, uint32_t lane) {
  return place_read(party->frame, party->site->src[index], lane);
}

static LaneMask members(const Party *party, uint32_t lane) {
  return (LaneMask)source(party, party->site->inst->src_count - 1, lane);
}

static bool has_one_mask(const Party *party) { return party->site->src[party->site->inst->src_count - 1].shift == 5; }

static LaneMask all_members(const Party *party) {
  if (has_one_mask(party)) return members(party, 0);
  LaneMask all = 0;
  EACH_LANE (lane, party->lanes) all |= members(party, lane);
  return all;
}

static void check_own_mask(const Party *party) {
  LaneMask outside = 0;
  if (has_one_mask(party))
    outside = party->lanes & ~members(party, 0);
  else
    EACH_LANE (lane, party->lanes) outside |= ~members(party, lane) & 1U << lane;
  if (outside)
    machine_fault(party->path->machine, &(Fault){FAULT_OUTSIDE_MASK, path_step_at(party->path, party->site, outside),
                                                 .pointer = members(party, (uint32_t)__builtin_ctz(outside))});
}

static void set_inside(uint8_t *frame, const Site *site, LaneMask inside) {
  if (site->inst->dst_count < 2) return;
  *place_mask(frame, site->dst[1]) = inside;
  place_set_taint(frame, site->dst[1], 0);
}

static void shuffle(const Party *party, const Meeting *meeting) {
  const Site *site = party->site;
  uint32_t *results = (uint32_t *)(party->frame + site->dst[0].at);
  LaneMask idle = 0, unset = 0, inside = 0;
  uint8_t sources[WARP_SIZE];
  EACH_LANE (lane, party->lanes) {
    int from = shuffle_source(site->inst->mode, (int)lane, (int)source(party, 1, lane), (int)source(party, 2, lane));
    if (from < 0)
      from = (int)lane;
    else
      inside |= 1U << lane;
    sources[lane] = (uint8_t)from;
    bool takes_part = (meeting->lanes & (members(party, lane) | 1U << lane)) >> from & 1;
    results[lane] = takes_part ? (uint32_t)meeting->values[from] : 0;
    idle |= (LaneMask)!takes_part << lane;
    unset |= (LaneMask)(meeting->taint >> from & 1) << lane;
  }
  set_inside(party->frame, site, inside);
  if (party->path->audience->events & EVENT_STATEMENT) {
    Step step = path_step_at(party->path, site, party->lanes);
    NOTIFY(party->path->audience, on_shuffle, &step, sources);
  }
  Taint taint = unset & ~idle ? (meeting->taint & TAINT_SOURCES) | unset : 0;
  if (idle && site->dst[0].taint_at) {
    Step step = path_step_at(party->path, site, idle);
    taint |= unset_shuffle(party->path->machine, &step) | idle;
  }
  place_set_taint(party->frame, site->dst[0], taint);
}

static uint64_t combine(const IrInst *inst, const Meeting *meeting, LaneMask group, uint32_t own) {
  LaneMask holds = meeting->holds & group;
  if (inst->op == OP_REDUX) {
    uint64_t total = meeting->values[own];
    EACH_LANE (lane, group & ~(1U << own)) total = ir_evaluate_atomic(inst, total, meeting->values[lane], 0);
    return total;
  }
  if (inst->op == OP_MATCH) {
    EACH_LANE (lane, group) holds |= (LaneMask)(meeting->values[lane] == meeting->values[own]) << lane;
    return inst->mode == MODE_ANY || holds == group ? holds : 0;
  }
  switch (inst->mode) {
  case MODE_ALL: return holds == group;
  case MODE_ANY: return holds != 0;
  case MODE_UNI: return holds == group || !holds;
  default: return holds;
  }
}

static void poll(const Party *party, const Meeting *meeting) {
  const Site *site = party->site;
  bool is_uniform = site->dst[0].shift;
  EACH_LANE (lane, is_uniform ? party->lanes & -party->lanes : party->lanes) {
    uint64_t result = combine(site->inst, meeting, meeting->lanes & (members(party, lane) | 1U << lane), lane);
    for (uint32_t i = 0; i < site->inst->dst_count; i++) place_write(party->frame, site->dst[i], lane, result);
  }
  for (uint32_t i = 0; i < site->inst->dst_count; i++)
    place_set_taint(party->frame, site->dst[i], (LaneMask)meeting->taint ? meeting->taint | ALL_LANES : 0);
}

// Lanes whose masks name different groups synchronize apart.
static void notify_sync(const Party *party, LaneMask present) {
  for (LaneMask left = party->lanes; left;) {
    uint32_t first = (uint32_t)__builtin_ctz(left);
    Step step = path_step_at(party->path, party->site, present & (members(party, first) | 1U << first));
    NOTIFY(party->path->audience, on_sync, &step);
    left &= ~step.lanes;
  }
}

static void operate(const Party *parties, uint32_t count) {
  IrOp op = parties->site->inst->op;
  Meeting meeting;
  meeting.lanes = meeting.holds = meeting.taint = 0;
  for (const Party *party = parties; party < parties + count; party++) {
    meeting.lanes |= party->lanes;
    if (op == OP_BAR_WARP) continue;
    Taint taint = place_taint(party->frame, party->site->src[0]);
    meeting.taint |= taint & (TAINT_SOURCES | party->lanes);
    if (op == OP_VOTE)
      meeting.holds |= *place_mask(party->frame, party->site->src[0]) & party->lanes;
    else
      EACH_LANE (lane, party->lanes) meeting.values[lane] = source(party, 0, lane);
  }
  if (op == OP_BAR_WARP) return notify_sync(parties, meeting.lanes);
  for (const Party *party = parties; party < parties + count; party++)
    (op == OP_SHFL ? shuffle : poll)(party, &meeting);
}

// The usual shuffle: a whole warp, set values, and one distance for all. Its pattern is kept from the last time.
static bool shuffle_whole_warp(uint8_t *frame, const Site *site) {
  const Place *sources = site->src;
  ShufflePattern *pattern = site->shuffle;
  if (!pattern || *(LaneMask *)(frame + sources[3].at) != ALL_LANES || (LaneMask)place_taint(frame, sources[0]))
    return false;
  int operand = *(int *)(frame + sources[1].at), control = *(int *)(frame + sources[2].at);
  if (!pattern->is_known || pattern->operand != operand || pattern->control != control) {
    *pattern = (ShufflePattern){true, operand, control, 0, {0}};
    for (int lane = 0; lane < WARP_SIZE; lane++) {
      int from = shuffle_source(site->inst->mode, lane, operand, control);
      pattern->inside |= (LaneMask)(from >= 0) << lane;
      pattern->from[lane] = (uint8_t)(from < 0 ? lane : from);
    }
  }
  const uint32_t *values = (const uint32_t *)(frame + sources[0].at);
  uint32_t *results = (uint32_t *)(frame + site->dst[0].at);
#pragma GCC unroll 32
  for (uint32_t lane = 0; lane < WARP_SIZE; lane++) results[lane] = values[pattern->from[lane]];
  place_set_taint(frame, site->dst[0], 0);
  set_inside(frame, site, pattern->inside);
  return true;
}

uint32_t path_warp_operation(Path *path, uint8_t *frame, const Site *site, LaneMask lanes) {
  if (lanes == ALL_LANES && shuffle_whole_warp(frame, site)) return PATH_RETURNED;
  Party party = {path, frame, site, lanes};
  if (!path->machine->options.device->lock_step) {
    check_own_mask(&party);
    if (all_members(&party) & path->warp->live & ~lanes) return PATH_AT_WARP_SYNC;
  }
  operate(&party, 1);
  return PATH_RETURNED;
}

static Party party_of(Path *path) { return (Party){path, path->top, path->stop, path->lanes}; }

static bool is_same_operation(const Party *a, const Party *b) {
  const IrInst *one = a->site->inst, *other = b->site->inst;
  return one->op == other->op && one->mode == other->mode && all_members(a) == all_members(b);
}

bool warp_meet(Path *path, Path *const *paths, uint32_t count, bool force) {
  Party parties[WARP_SIZE] = {party_of(path)};
  uint32_t present = 1;
  LaneMask missing = all_members(parties) & path->warp->live & ~path->lanes;
  Path *absent = NULL;
  for (Path *const *other = paths; other < paths + count; other++) {
    if ((*other)->warp != path->warp || !((*other)->lanes & missing)) continue;
    parties[present] = party_of(*other);
    if ((*other)->status == PATH_AT_WARP_SYNC && is_same_operation(parties, &parties[present]))
      present++;
    else
      absent = *other;
  }
  if (absent && !force) return false;
  if (absent)
    machine_fault(path->machine, &(Fault){FAULT_MASK_MISMATCH, path_step_at(path, path->stop, path->lanes),
                                          path_step_at(absent, absent->stop, absent->lanes & missing),
                                          .pointer = all_members(parties)});
  operate(parties, present);
  for (uint32_t i = 0; i < present; i++) parties[i].path->status = PATH_READY;
  return true;
}
