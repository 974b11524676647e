// Proves that a block's threads do not race between two barriers, by trying their accesses. That does for a whole zone,
// whose blocks all touch shared memory alike.
#include "machine/plan/planner.h"
#include <stdlib.h>
#include <string.h>

enum { UNITS_FOR_ONE = 8 }; // that a trial clears in the time of a warp instruction

// Who has touched a unit in one way since the last barrier.
typedef struct User {
  uint16_t thread; // 1 + the latest; or 0
  bool is_shared;  // with others of its warp, since that warp's last __syncwarp
  bool has_strangers;
  uint32_t syncs; // that its warp had passed
} User;

typedef struct Trial {
  uint32_t unit_shift;
  uint8_t *is_set; // by unit
  User (*users)[ACCESS_ATOMIC + 1];
  uint32_t syncs[MOST_WARPS];
} Trial;

static uint32_t shared_units(const Planner *planner) {
  const Launch *launch = planner->launch;
  return (launch->kernel->static_shared_bytes + launch->dynamic_shared_bytes) / planner->kept->shared_unit + 1;
}

static const uint8_t *intern_state(Planner *planner, const uint8_t *state) {
  return (const uint8_t *)table_entry(&planner->kept->shared_states, state, shared_units(planner))->key;
}

static void begin_interval(Planner *planner, const uint8_t *state) {
  planner->shared_state = state;
  planner->shared_accesses.count = planner->atomics = 0;
  planner->atomics_commute = true;
  // The first entry stands for what has gone before.
  VEC_PUSH(&planner->scratch, planner->shared_accesses, (IntervalAccess){.shape = (uintptr_t)state});
}

void shared_begin(Planner *planner) {
  if (!planner->fresh_shared)
    planner->fresh_shared = intern_state(planner, NEW_ARRAY(&planner->scratch, uint8_t, shared_units(planner)));
  begin_interval(planner, planner->fresh_shared);
}

static inline bool is_stranger(User user, uint32_t thread) {
  return user.thread && (user.has_strangers || (user.thread - 1U) / WARP_SIZE != thread / WARP_SIZE);
}

static inline bool is_fellow(const Trial *trial, User user, uint32_t thread) {
  return user.thread && user.syncs == trial->syncs[thread / WARP_SIZE] && (user.is_shared || user.thread != 1 + thread);
}

static bool try_access(Trial *trial, const IntervalAccess *access) {
  const Threads *threads = (const Threads *)(uintptr_t)access->threads;
  for (uint32_t warp = 0; !access->size && warp < MOST_WARPS; warp++) trial->syncs[warp] += threads->of[warp] != 0;
  if (!access->size) return true;
  const int64_t *offsets = ((const Shape *)(uintptr_t)access->shape)->of;
  AccessKind kind = access->kind;
  EACH_THREAD (thread, threads) {
    uint32_t first = (access->base + (uint32_t)offsets[thread]) >> trial->unit_shift;
    for (uint32_t unit = first; unit < first + (access->size >> trial->unit_shift); unit++) {
      User *users = trial->users[unit];
      for (AccessKind other = ACCESS_LOAD; other <= ACCESS_ATOMIC; other++)
        if ((other != kind || kind == ACCESS_STORE) &&
            (is_stranger(users[other], thread) || is_fellow(trial, users[other], thread)))
          return false;
      users[kind] = (User){(uint16_t)(1 + thread), is_fellow(trial, users[kind], thread),
                           is_stranger(users[kind], thread), trial->syncs[thread / WARP_SIZE]};
      if (kind != ACCESS_STORE && !trial->is_set[unit]) return false;
      trial->is_set[unit] |= !access->is_uncertain;
    }
  }
  return true;
}

// `is_set` has a byte for each unit.
static bool try_interval(Planner *planner, const IntervalAccess *accesses, uint32_t count, uint32_t unit,
                         uint8_t *is_set, uint32_t units) {
  spend_on_tables(planner, COST_OF_TABLE * count);
  planner->spent += units / UNITS_FOR_ONE;
  Trial trial = {(uint32_t)__builtin_ctz(unit), is_set, .users = must_have(calloc(units, sizeof *trial.users))};
  uint32_t tried = 0;
  while (tried < count && try_access(&trial, &accesses[tried])) tried++;
  free(trial.users);
  return tried == count;
}

bool interval_is_safe(Planner *planner, const IntervalAccess *accesses, uint32_t count, uint32_t unit, uint32_t bytes) {
  TableEntry *entry = table_entry(&planner->kept->intervals, accesses, count * sizeof *accesses);
  if (entry->value) return true;
  uint8_t *is_set = memset(must_have(malloc(bytes / unit)), true, bytes / unit);
  if (try_interval(planner, accesses, count, unit, is_set, bytes / unit)) entry->value = entry;
  free(is_set);
  return entry->value;
}

bool shared_end_interval(Planner *planner) {
  const IntervalAccess *accesses = planner->shared_accesses.items;
  uint32_t count = planner->shared_accesses.count, units = shared_units(planner);
  const uint8_t *state =
      count > 1 ? table_get(&planner->kept->intervals, accesses, count * sizeof *accesses) : planner->shared_state;
  if (!state) {
    uint8_t *is_set = memcpy(must_have(malloc(units)), planner->shared_state, units);
    if (try_interval(planner, accesses + 1, count - 1, planner->kept->shared_unit, is_set, units))
      state = intern_state(planner, is_set);
    free(is_set);
    if (!state) return false;
    table_entry(&planner->kept->intervals, accesses, count * sizeof *accesses)->value = (void *)state;
  }
  begin_interval(planner, state);
  return true;
}
