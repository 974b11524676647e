#include "check/footprints.h"
#include <stdlib.h>
#include <string.h>

Footprint *footprint_create(Work work, Span span) {
  Footprint *footprint = must_have(calloc(1, sizeof(Footprint)));
  footprint->work = work;
  footprint->span = span;
  return footprint;
}

void footprint_destroy(Footprint *footprint) {
  if (!footprint) return;
  for (uint32_t kind = 0; kind < ACCESS_KINDS; kind++) free(footprint->bits[kind]);
  arena_release(&footprint->arena);
  free(footprint);
}

bool footprints_match(const Footprint *a, const Footprint *b) {
  for (uint32_t kind = 0; kind < ACCESS_KINDS; kind++) {
    uint32_t count = a->ranges[kind].count;
    if (count != b->ranges[kind].count ||
        (count && memcmp(a->ranges[kind].items, b->ranges[kind].items, count * sizeof(Range)) != 0))
      return false;
  }
  return true;
}

const Range *footprint_overlap(const Footprint *footprint, AccessKind kind, Range range) {
  const Range *ranges = footprint->ranges[kind].items;
  uint32_t low = 0, count = footprint->ranges[kind].count;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (ranges[middle].end <= range.begin)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && ranges[low].begin < range.end ? &ranges[low] : NULL;
}

const Hull *footprint_hull_at(const Footprint *footprint, AccessKind kind, uint32_t offset) {
  for (const Hull *hull = footprint->hulls; hull < footprint->hulls + footprint->hull_count; hull++)
    if (hull->kind == kind && hull->range.begin <= offset && offset < hull->range.end) return hull;
  return NULL;
}

static void mark_bytes(uint64_t *bits, Range range) {
  for (uint32_t at = range.begin; at < range.end; at = at / 64 * 64 + 64)
    bits[at / 64] |= ~0ULL >> (64 - MIN(range.end - at, 64)) << at % 64;
}

static int compare_hulls(const Hull *a, const Hull *b) {
  uint64_t first = (uint64_t)a->inst->span.begin << 2 | a->kind, second = (uint64_t)b->inst->span.begin << 2 | b->kind;
  return (first > second) - (first < second);
}

// Those that come first in the source are kept, so the order in which blocks ran does not show.
void footprint_add_hull(Footprint *footprint, Hull added) {
  Hull *hull = footprint->hulls, *end = hull + footprint->hull_count;
  while (hull < end && compare_hulls(hull, &added) < 0) hull++;
  if (hull < end && !compare_hulls(hull, &added)) {
    if (added.inst->span.end < hull->inst->span.end) hull->inst = added.inst;
    return range_widen(&hull->range, added.range);
  }
  if (hull == footprint->hulls + MOST_HULLS) return;
  footprint->hull_count = MIN(footprint->hull_count + 1, MOST_HULLS);
  memmove(hull + 1, hull, (size_t)(footprint->hulls + footprint->hull_count - 1 - hull) * sizeof *hull);
  *hull = added;
}

static uint64_t *bits_of(Footprint *footprint, AccessKind kind) {
  uint64_t **bits = &footprint->bits[kind];
  if (*bits) return *bits;
  footprint->wholes[kind] = NO_RANGE;
  return *bits = must_have(calloc(footprint->size / 64 + 2, sizeof(uint64_t)));
}

void footprint_mark(Footprint *footprint, AccessKind kind, Range range) {
  mark_bytes(bits_of(footprint, kind), range);
  range_widen(&footprint->wholes[kind], range);
}

void footprint_merge(Footprint *footprint, const Footprint *more) {
  for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) {
    if (!more->bits[kind]) continue;
    uint64_t *bits = bits_of(footprint, kind);
    for (uint32_t i = more->wholes[kind].begin / 64; i <= more->wholes[kind].end / 64; i++)
      bits[i] |= more->bits[kind][i];
    range_widen(&footprint->wholes[kind], more->wholes[kind]);
  }
  for (uint32_t i = 0; i < more->hull_count; i++) footprint_add_hull(footprint, more->hulls[i]);
}

// The first place from `at` on, and before `end`, whose bit is `value`.
static uint32_t find_bit(const uint64_t *bits, uint32_t at, uint32_t end, bool value) {
  for (; at < end; at = at / 64 * 64 + 64) {
    uint64_t word = (value ? bits[at / 64] : ~bits[at / 64]) >> at % 64;
    if (word) return MIN(at + (uint32_t)__builtin_ctzll(word), end);
  }
  return end;
}

static void bits_to_ranges(Footprint *footprint, AccessKind kind) {
  Range whole = footprint->wholes[kind];
  const uint64_t *bits = footprint->bits[kind];
  for (uint32_t at = whole.begin; (at = find_bit(bits, at, whole.end, true)) < whole.end;
       at = VEC_LAST(footprint->ranges[kind]).end)
    VEC_PUSH(&footprint->arena, footprint->ranges[kind], (Range){at, find_bit(bits, at, whole.end, false)});
  free(footprint->bits[kind]);
  footprint->bits[kind] = NULL;
}

void footprint_finish(Footprint *footprint) {
  for (AccessKind kind = ACCESS_LOAD; kind <= ACCESS_ATOMIC; kind++) bits_to_ranges(footprint, kind);
}
