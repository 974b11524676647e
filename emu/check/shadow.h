// Shadow memory: for each element, up to three earlier accesses that a later one might race with.
//
// A cell is 32 bits: the number of a record, the thread's rank in its block, and whether it only read. Records are
// numbered in order of time, so one comparison tells a cell of an earlier launch, block or barrier, and nothing needs
// clearing between them. Most elements only ever need their first cell; the other two planes come page by page.
#pragma once
#include "check/order.h"
#include "check/pages.h"
#include "check/roles.h"

enum {
  CELL_READS = 1,
  CELL_THREAD_SHIFT = 1,
  CELL_RECORD_SHIFT = 11,
  MOST_RECORDS = (1 << (32 - CELL_RECORD_SHIFT)) - 1
};

// What all the lanes of a warp that made one access have in common.
typedef struct Record {
  uint32_t block, clock, site;
} Record;

// The accesses that still matter: to global memory in this launch, or to a block's shared memory since its barrier.
typedef struct History {
  Record *records;
  uint32_t first, count, capacity; // the number of records[0], and how many there are
  uint32_t era;                    // steps up when numbers start again
  // Cells from `own_block` on are the running block's, and those before `since_barrier` are from before its barrier.
  Cell own_block, since_barrier;
  bool has_twin_stores; // two blocks have stored one value to one element, which is no race
} History;

// Everything so far is ordered before all that follows.
void history_forget(History *history);
void history_release(History *history);
static inline Cell history_next_cell(const History *history) {
  return (history->first + history->count) << CELL_RECORD_SHIFT;
}

typedef struct Race {
  const Access *access;
  uint32_t lane;
  Moment earlier;
  uint32_t earlier_site;
} Race;

// One access on its way through the shadow.
typedef struct Visit {
  Shadow *shadow;
  History *history;
  Order *order;
  const BlockOrder *block;
  const SiteRole *sites;
  uint32_t base; // of the allocation within the shadow
  void (*on_race)(void *self, const Race *race);
  void *self;
} Visit;

// Reports each race of the access with an earlier one, then remembers it.
void shadow_visit(const Visit *visit, const Access *access);

// Of two cores' shadows of one buffer in one launch: whether either has written an element that the other has touched.
bool shadows_clash(Shadow *one, const History *ones, Shadow *other, const History *others);

// Whether the lane's store would leave memory as it is.
bool store_changes_nothing(const Access *access, uint32_t lane);
