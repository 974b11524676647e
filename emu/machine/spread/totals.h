// Atomics whose results are unused, in a launch that is spread.
//
// Integers come to the same in any order, so each helper works on a share of its own, which is added in at the end.
// Floats round differently in another order, so all cores log theirs, and the logs are applied in the order of blocks.
#pragma once
#include "ir/evaluate.h"
#include "machine/access.h"
#include "machine/spread/cloning.h"

static inline bool total_is_logged(const Total *total) { return ir_is_float(total->inst->type); }
// Whether atomics like these two can make up one total.
bool total_can_join(const IrInst *one, const IrInst *other);

// The bytes of a share that adds nothing yet, for the caller to free.
uint8_t *total_new_share(const Total *total);
void total_add_share(const Total *total, const uint8_t *share);

// False, with nothing done, unless the sum is far from denormal.
static inline bool add_ordinary_float(float *total, const void *amount) {
  float sum = *total + *(const float *)amount;
  return __builtin_fabsf(sum) > 0x1p-100F && (*total = sum, true);
}

static inline void apply_reduction(const IrInst *inst, uint8_t *at, uint64_t amount) {
  uint32_t size = ir_type_size(inst->type);
  if (inst->type != TY_F32 || !add_ordinary_float((float *)at, &amount))
    write_sized(at, size, ir_evaluate_atomic(inst, read_sized(at, size), amount, 0));
}

// What a core's blocks have yet to add, with a mark where each stretch of blocks begins.
typedef struct AtomicLog {
  Arena arena;
  struct LoggedAtomic *entries;
  uint32_t count, capacity;
  VEC(struct LogStretch) stretches;
} AtomicLog;

// For one core. A launch that would log more stays on one.
enum { MOST_LOGGED = 1 << 22 };

// What is logged next comes from the blocks from this rank on.
void log_begin_stretch(AtomicLog *log, uint64_t rank);
// False if the log is full.
bool log_add(AtomicLog *log, const IrInst *inst, uint8_t *at, uint64_t amount);
// Applies and empties them.
void logs_apply(AtomicLog *const *logs, uint32_t count);
void log_release(AtomicLog *log);
