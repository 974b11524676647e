#include "machine/spread/totals.h"

#include <stdlib.h>
#include <string.h>

bool total_can_join(const IrInst *one, const IrInst *other) {
  if (one->op != OP_RED || other->op != OP_RED || one->src_count != 2) return false;
  if (ir_is_float(one->type) || ir_is_float(other->type)) return ir_is_float(one->type) == ir_is_float(other->type);
  bool compares = one->mode == MODE_MIN || one->mode == MODE_MAX;
  bool commutes =
      compares || one->mode == MODE_ADD || one->mode == MODE_AND || one->mode == MODE_OR || one->mode == MODE_XOR;
  return commutes && one->mode == other->mode && ir_type_size(one->type) == ir_type_size(other->type) &&
         (!compares || one->type == other->type);
}

// The operand with which the atomic changes nothing.
static uint64_t identity_of(const IrInst *inst) {
  uint64_t ones = UINT64_MAX >> (64 - 8 * ir_type_size(inst->type));
  uint64_t least = ir_is_signed(inst->type) ? ones ^ ones >> 1 : 0;
  return inst->mode == MODE_AND ? ones : inst->mode == MODE_MIN ? ones ^ least : inst->mode == MODE_MAX ? least : 0;
}

uint8_t *total_new_share(const Total *total) {
  uint32_t size = ir_type_size(total->inst->type), bytes = total->allocation->size;
  uint8_t *share = must_have(calloc(bytes + 1, 1));
  uint64_t identity = identity_of(total->inst);
  for (uint32_t at = 0; identity && at + size <= bytes; at += size) memcpy(share + at, &identity, size);
  return share;
}

void total_add_share(const Total *total, const uint8_t *share) {
  uint32_t size = ir_type_size(total->inst->type), count = total->allocation->size / size;
  uint8_t *bytes = total->allocation->bytes;
  if (total->inst->mode == MODE_ADD && size == 4) {
    for (uint32_t i = 0; i < count; i++) ((uint32_t *)bytes)[i] += ((const uint32_t *)share)[i];
    return;
  }
  for (uint64_t identity = identity_of(total->inst); count--; bytes += size, share += size)
    if (read_sized(share, size) != identity) apply_reduction(total->inst, bytes, read_sized(share, size));
}

// ---- Logs

typedef struct LoggedAtomic {
  const IrInst *inst;
  uint8_t *at;
  uint64_t amount;
} LoggedAtomic;

typedef struct LogStretch {
  uint64_t rank;
  const AtomicLog *log;
  uint32_t begin, end;
} LogStretch;

void log_begin_stretch(AtomicLog *log, uint64_t rank) {
  if (log->stretches.count && VEC_LAST(log->stretches).begin == log->count) log->stretches.count--;
  VEC_PUSH(&log->arena, log->stretches, (LogStretch){rank, log, log->count, log->count});
}

bool log_add(AtomicLog *log, const IrInst *inst, uint8_t *at, uint64_t amount) {
  if (log->count == log->capacity) {
    if (log->count == MOST_LOGGED) return false;
    log->capacity = MAX(2 * log->capacity, 1024);
    log->entries = must_have(realloc(log->entries, log->capacity * sizeof(LoggedAtomic)));
  }
  log->entries[log->count++] = (LoggedAtomic){inst, at, amount};
  VEC_LAST(log->stretches).end = log->count;
  return true;
}

static int compare_stretches(const void *left, const void *right) {
  const LogStretch *a = left, *b = right;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

void logs_apply(AtomicLog *const *logs, uint32_t count) {
  Arena arena = {0};
  VEC(LogStretch) all = {0};
  for (AtomicLog *const *log = logs; log < logs + count; log++) {
    VEC_EACH (stretch, (*log)->stretches) VEC_PUSH(&arena, all, *stretch);
    (*log)->count = (*log)->stretches.count = 0;
  }
  if (all.count) qsort(all.items, all.count, sizeof *all.items, compare_stretches);
  VEC_EACH (stretch, all) {
    const LoggedAtomic *entries = stretch->log->entries;
    for (const LoggedAtomic *entry = entries + stretch->begin; entry < entries + stretch->end; entry++)
      apply_reduction(entry->inst, entry->at, entry->amount);
  }
  arena_release(&arena);
}

void log_release(AtomicLog *log) {
  free(log->entries);
  arena_release(&log->arena);
}
