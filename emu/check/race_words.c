// Puts a race between two threads into words.
#include "check/races.h"

static bool is_volatile(const IrInst *inst) { return inst->order == ORDER_VOLATILE; }

static bool is_atomic(const IrInst *inst) { return inst->op == OP_ATOM || inst->op == OP_RED; }

static const char *verb_of(const IrInst *inst) {
  return inst->op == OP_LD ? "reads" : inst->op == OP_ST ? "writes" : "atomically updates";
}

// `sum += x`: a load and a store of one place on one line.
static bool is_update(const Races *races, const Race *race, const IrInst *earlier) {
  const Findings *findings = races->findings;
  const IrInst *later = race->access->inst, *store = later->op == OP_ST ? later : earlier;
  if (store->op != OP_ST || line_of(findings, later->span) != line_of(findings, earlier->span)) return false;
  for (const IrInst *inst = store->prev; inst && inst->op != OP_STATEMENT; inst = inst->prev)
    if (inst->op == OP_LD && inst->offset == store->offset && inst->src[0].kind == store->src[0].kind &&
        (inst->src[0].kind == OPERAND_REG ? inst->src[0].reg == store->src[0].reg
                                          : inst->src[0].symbol == store->src[0].symbol))
      return later->op == earlier->op || (later == inst || earlier == inst);
  return false;
}

static bool uses_flags(const Kernel *kernel) {
  VEC_EACH (site, kernel->sites)
    if ((*site)->op == OP_ATOM || is_volatile(*site)) return true;
  return false;
}

// The old way to end a reduction: lanes of one warp share volatile memory, with no barrier.
static bool trusts_lock_step(const IrInst *earlier, const IrInst *later, Culprit first, Culprit second) {
  return first.block == second.block && first.thread / WARP_SIZE == second.thread / WARP_SIZE &&
         (is_volatile(earlier) || is_volatile(later));
}

// The mark of an index that leaves out blockIdx. A lone lane is more likely adding its block's share to a total.
static bool are_twins(const Race *race, Culprit first, Culprit second) {
  return first.block != second.block && first.thread == second.thread && race->access->lanes != 1U << race->lane;
}

static const char *cure(const Races *races, const Race *race, const IrInst *earlier, Culprit first, Culprit second) {
  const IrInst *later = race->access->inst;
  if (is_atomic(earlier) && is_atomic(later))
    return "An atomic whose name ends in _block is atomic only within one block, and these threads are in different "
           "blocks. Use the plain form, such as atomicAdd.";
  if (is_update(races, race, earlier) && are_twins(race, first, second))
    return "These threads have the same threadIdx in different blocks. If each thread should have an element of its "
           "own, add blockIdx.x * blockDim.x to the index. If the blocks share the element, use an atomic such as "
           "atomicAdd.";
  if (is_update(races, race, earlier))
    return "Several threads update one element, so updates get lost. Use an atomic such as atomicAdd, or give each "
           "thread an element of its own.";
  if (later->op == OP_ST && earlier->op == OP_ST && later->span.begin == earlier->span.begin)
    return "Two threads write different values to one element. Check that the index uses threadIdx and blockIdx, along "
           "every axis of the launch.";
  if (!races->roles->orders_memory && (is_atomic(earlier) || is_atomic(later)))
    return first.block != second.block
               ? "An atomic is safe only against other atomics, and blocks run in any order. Set the starting value "
                 "before the launch, and read the result after it."
               : "An atomic is safe only against other atomics. Put a __syncthreads() between it and the plain access, "
                 "or use the value that the atomic returns.";
  if (first.block != second.block)
    return races->roles->orders_memory || uses_flags(races->launch->kernel)
               ? "Between blocks, data is safe only if its writer calls __threadfence() and then sets an atomic or a "
                 "volatile flag that the other waits for."
               : "These threads are in different blocks, and __syncthreads() orders only one block. Write to a second "
                 "array, or do the second step in another kernel.";
  if (trusts_lock_step(earlier, later, first, second))
    return "Since Volta a warp's lanes need not run in lock-step, and volatile does not make them. Put __syncwarp() "
           "between the reads and the writes.";
  if (line_of(races->findings, later->span) == line_of(races->findings, earlier->span))
    return "Read into a variable, call __syncthreads(), and only then write; or write to a second array.";
  return "Put a __syncthreads() between the two, where every thread of the block reaches it.";
}

// The barrier that comes before a site in the kernel's text.
static uint32_t barrier_before(const Kernel *kernel, uint32_t site) {
  while (site && kernel->sites.items[site]->op != OP_BAR) site--;
  return site ? kernel->sites.items[site]->span.begin : kernel->function->symbol->source.span.begin;
}

// Where one barrier would cure the races on several shared arrays, the later ones become notes of the first.
static bool joins_missing_barrier(Races *races, const Race *race, const IrInst *earlier, Culprit first,
                                  Culprit second) {
  Findings *findings = races->findings;
  const Access *access = race->access;
  if (access->allocation->kind != MEMORY_SHARED ||
      line_of(findings, earlier->span) == line_of(findings, access->inst->span))
    return false;
  uint32_t one = barrier_before(races->launch->kernel, race->earlier_site),
           other = barrier_before(races->launch->kernel, access->site);
  Diagnostic *finding =
      finding_same_as(findings, (Cause){CAUSE_MISSING_BARRIER, MIN(one, other), MAX(one, other), 0}, true);
  if (!finding) return false;
  const char *element =
      words_for_element(findings, access->allocation, access_offset(access, race->lane), access->size);
  finding_note(
      findings, finding, access->inst->span, second,
      WORDS(findings, "likewise, %s %s %s here", words_for_thread(findings, second), verb_of(access->inst), element));
  finding_note(findings, finding, earlier->span, first,
               WORDS(findings, "and %s %s it here", words_for_thread(findings, first), verb_of(earlier)));
  return true;
}

void explain_race(void *self, const Race *race) {
  Races *races = self;
  Findings *findings = races->findings;
  const Access *access = race->access;
  const IrInst *earlier = races->launch->kernel->sites.items[race->earlier_site], *later = access->inst;
  if (!machine_require_order(findings->machine)) return;
  if (finding_repeats(findings, (Cause){CAUSE_RACE_SITES, earlier->span.begin, later->span.begin, 0}, 1)) return;
  Culprit first = {true, races->launch->index, race->earlier.thread, race->earlier.block};
  Culprit second = culprit_of(&(Step){.warp = access->warp, .lanes = 1U << race->lane});
  uint32_t one = line_of(findings, earlier->span), other = line_of(findings, later->span);
  // One missing barrier shows in both orders, and in each expression of its lines.
  if (finding_same_as(findings, (Cause){CAUSE_RACE, MIN(one, other), MAX(one, other), 0}, true)) return;
  // Each unrolled step of such code races with the next, and all are one mistake.
  if (trusts_lock_step(earlier, later, first, second)) {
    Cause stretch = {CAUSE_LOCK_STEP, barrier_before(races->launch->kernel, access->site), 0, 0};
    if (finding_same_as(findings, stretch, true)) return;
  }
  if (joins_missing_barrier(races, race, earlier, first, second)) return;
  const char *element =
      words_for_element(findings, access->allocation, access_offset(access, race->lane), access->size);
  Diagnostic *finding = finding_add(findings, DIAG_RACE, later->span, second,
                                    WORDS(findings, "%s %s %s, and %s %s it, with nothing to say which comes first",
                                          words_for_thread(findings, second), verb_of(later), element,
                                          words_for_thread(findings, first), verb_of(earlier)));
  finding_note(findings, finding, earlier->span, first,
               WORDS(findings, "%s %s it here", words_for_thread(findings, first), verb_of(earlier)));
  finding->fix = cure(races, race, earlier, first, second);
}
