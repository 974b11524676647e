#include "check/shadow.h"
#include "machine/quads.h"
#include <stdlib.h>
#include <string.h>

enum { THREAD_BITS = (1 << CELL_RECORD_SHIFT) - 1 - CELL_READS };

void history_forget(History *history) {
  history->first += history->count;
  history->count = 0;
  if (!history->first || history->first > MOST_RECORDS / 2) {
    history->first = 1;
    history->era++;
  }
  history->own_block = history->since_barrier = history_next_cell(history);
}

void history_release(History *history) { free(history->records); }

static bool is_same(Record a, Record b) { return a.site == b.site && a.clock == b.clock && a.block == b.block; }

// A launch with more records than cells can number starts afresh, and so misses the races across that point.
static Cell add_record(History *history, Record record) {
  if (history->count && is_same(history->records[history->count - 1], record) &&
      history_next_cell(history) > history->since_barrier)
    return history_next_cell(history) - (1 << CELL_RECORD_SHIFT);
  if (history->first + history->count == MOST_RECORDS) history_forget(history);
  if (history->count == history->capacity) {
    history->capacity = MAX(2 * history->capacity, 256);
    history->records = must_have(realloc(history->records, history->capacity * sizeof(Record)));
  }
  Cell cell = history_next_cell(history);
  history->records[history->count++] = record;
  return cell;
}

static bool same_bits(const Access *access, uint32_t lane, const uint8_t *bytes, uint32_t other_lane) {
  uint32_t size = ir_type_size(access->inst->type);
  for (uint32_t i = 1; i < access->inst->src_count; i++) {
    uint64_t mine = access_source(access, i, lane), theirs = bytes ? 0 : access_source(access, i, other_lane);
    if (memcmp(&mine, bytes ? bytes + (size_t)(i - 1) * size : (const uint8_t *)&theirs, size) != 0) return false;
  }
  return true;
}

bool store_changes_nothing(const Access *access, uint32_t lane) {
  return same_bits(access, lane, lane_bytes(access->allocation, access->warp, lane) + access_offset(access, lane), 0);
}

// What the access has in common over its lanes.
typedef struct Newcomer {
  const Visit *visit;
  const Access *access;
  Role role;
  Cell cell; // for the warp's lane 0
  Cell first_live;
} Newcomer;

static uint32_t thread_of(Cell cell) { return (cell & THREAD_BITS) >> CELL_THREAD_SHIFT; }

// Lanes are visited before any of them stores, so another lane of this very store has not reached memory yet.
static bool stores_same_value(const Newcomer *newcomer, uint32_t lane, Cell old, const Record *record) {
  const Access *access = newcomer->access;
  if (access->inst->op != OP_ST || access->warp->block->launch->kernel->sites.items[record->site]->op != OP_ST)
    return false;
  uint32_t other = thread_of(old) - thread_of(newcomer->cell);
  bool is_sibling = old >> CELL_RECORD_SHIFT == newcomer->cell >> CELL_RECORD_SHIFT && other < WARP_SIZE &&
                    access->lanes >> other & 1 && access_offset(access, other) == access_offset(access, lane);
  return is_sibling ? same_bits(access, lane, NULL, other) : store_changes_nothing(access, lane);
}

// Reports a race with the old cell, if there is one. True if the new access makes the old one needless.
static bool meet(const Newcomer *newcomer, uint32_t lane, Cell old) {
  const Visit *visit = newcomer->visit;
  const Record *record = &visit->history->records[(old >> CELL_RECORD_SHIFT) - visit->history->first];
  Role role = visit->sites[record->site].role;
  Moment earlier = {record->block, thread_of(old), record->clock};
  uint32_t thread = thread_of(newcomer->cell) + lane;
  bool covers = !(roles_against(role) & ~roles_against(newcomer->role));
  if (order_is_plain(visit->order, visit->block, thread, earlier)) return covers;
  if (!(roles_against(newcomer->role) >> role & 1)) return false;
  if (role_is_atomic(role) && role_is_atomic(newcomer->role) && record->block == visit->block->rank) return false;
  bool was_flag = role > ROLE_WRITE ||
                  newcomer->access->warp->block->launch->kernel->sites.items[record->site]->order != ORDER_WEAK;
  uint64_t flag = was_flag ? order_place(visit->block, newcomer->access, lane) : 0;
  if (order_is_acquired(visit->order, visit->block, thread, earlier, flag)) return covers;
  if (stores_same_value(newcomer, lane, old, record)) {
    visit->history->has_twin_stores |= record->block != visit->block->rank;
    return false;
  }
  visit->on_race(visit->self, &(Race){newcomer->access, lane, earlier, record->site});
  return covers;
}

static inline bool is_fellow_reader(const Newcomer *newcomer, Cell old, Cell cell) {
  return old & cell & CELL_READS && old >= newcomer->visit->history->since_barrier && (old ^ cell) & THREAD_BITS;
}

// The new access takes the first cell that it frees, or else the last: so the earliest and the latest are kept.
static inline void visit_element(const Newcomer *newcomer, uint32_t lane, uint32_t element) {
  Page *page = page_of(newcomer->visit->shadow, element, newcomer->first_live);
  uint32_t index = element % PAGE_CELLS, place = PLANES, plane = 0;
  Cell cell = newcomer->cell + (lane << CELL_THREAD_SHIFT);
  for (; plane < PLANES && page->planes[plane]; plane++) {
    Cell *old = &page->planes[plane][index];
    if (*old >= newcomer->first_live && (is_fellow_reader(newcomer, *old, cell) || !meet(newcomer, lane, *old)))
      continue;
    *old = 0;
    place = MIN(place, plane);
  }
  plane_of(newcomer->visit->shadow, page, MIN(MIN(place, plane), PLANES - 1))[index] = cell;
}

// Four consecutive elements at once, for the common case in which their cells are plainly ordered or all only read.
static inline bool visit_quad(const Newcomer *newcomer, Page *page, uint32_t index, Quad cells) {
  const History *history = newcomer->visit->history;
  Quad unplaced = ~(Quad){0}, olds[PLANES], frees[PLANES];
  uint32_t planes = 0;
  for (; planes < PLANES && page->planes[planes]; planes++) {
    Quad old = olds[planes] = *(const Quad *)(page->planes[planes] + index), stale = (Quad)(old < newcomer->first_live);
    Quad ordered = (Quad)(old >= history->own_block) &
                   ((Quad)(old < history->since_barrier) | (Quad)(((old ^ cells) & THREAD_BITS) == 0));
    Quad both_read = -(old & cells & CELL_READS), doubtful = ~(stale | ordered | both_read);
    if (quad_or((Quad)doubtful)) return false;
    frees[planes] = newcomer->role == ROLE_WRITE ? ~(Quad){0} : stale | (ordered & both_read);
  }
  for (uint32_t plane = 0; plane < planes; plane++) {
    Quad takes = unplaced & (plane == PLANES - 1 ? unplaced : frees[plane]);
    *(Quad *)(page->planes[plane] + index) = (cells & takes) | (olds[plane] & ~(takes | frees[plane]));
    unplaced &= ~takes;
  }
  if (quad_or((Quad)unplaced)) *(Quad *)(plane_of(newcomer->visit->shadow, page, planes) + index) = cells & unplaced;
  return true;
}

// A whole run whose elements have only ever had one cell, and which the access simply replaces: nearly every run.
static inline bool visit_run(const Newcomer *newcomer, Page *page, uint32_t index, uint32_t quads, Quad cells) {
  if (!page->planes[0] || page->planes[1]) return false;
  const History *history = newcomer->visit->history;
  Quad *olds = (Quad *)(page->planes[0] + index), replaced = ~(Quad){0}, own = cells;
  Cell must_read = newcomer->role == ROLE_READ ? CELL_READS : 0;
  for (uint32_t i = 0; i < quads; i++, own += QUAD_LANES << CELL_THREAD_SHIFT) {
    Quad old = olds[i], ordered = (Quad)(old < history->since_barrier) | (Quad)(((old ^ own) & THREAD_BITS) == 0);
    replaced &= (Quad)(old < newcomer->first_live) |
                (ordered & (Quad)(old >= history->own_block) & (Quad)((old & must_read) == must_read));
  }
  if (!(replaced[0] & replaced[1] & replaced[2] & replaced[3])) return false;
  for (uint32_t i = 0; i < quads; i++, cells += QUAD_LANES << CELL_THREAD_SHIFT) olds[i] = cells;
  return true;
}

// Returns the lanes that it has not dealt with.
static LaneMask visit_quads(const Newcomer *newcomer) {
  const Access *access = newcomer->access;
  Shadow *shadow = newcomer->visit->shadow;
  LaneMask left = access->lanes;
  for (uint32_t lane = 0, length = 1U << access->run_shift; lane < WARP_SIZE;) {
    uint32_t element = (newcomer->visit->base + access_offset(access, lane)) >> shadow->shift,
             index = element % PAGE_CELLS;
    Quad cells = newcomer->cell + ((lane + (Quad){0, 1, 2, 3}) << CELL_THREAD_SHIFT);
    LaneMask run = run_around(lane, access->run_shift), quad = 15U << lane;
    if ((left & run) == run && !(lane & (length - 1)) && index + length <= PAGE_CELLS &&
        visit_run(newcomer, page_of(shadow, element, newcomer->first_live), index, length / QUAD_LANES, cells)) {
      left &= ~run;
      lane += length;
      continue;
    }
    if ((left & quad) == quad && index + QUAD_LANES <= PAGE_CELLS &&
        visit_quad(newcomer, page_of(shadow, element, newcomer->first_live), index, cells))
      left &= ~quad;
    lane += QUAD_LANES;
  }
  return left;
}

// Of the lanes of a run that read one address, the first and the last stand for all.
static LaneMask ends_of_runs(const Access *access) {
  LaneMask ends = 0;
  for (LaneMask left = access->lanes; left;) {
    LaneMask run = left & run_around((uint32_t)__builtin_ctz(left), access->run_shift);
    ends |= (run & -run) | 0x80000000U >> __builtin_clz(run);
    left &= ~run;
  }
  return ends;
}

void shadow_visit(const Visit *visit, const Access *access) {
  Shadow *shadow = visit->shadow;
  Role role = visit->sites[access->site].role;
  Cell cell = add_record(visit->history, (Record){visit->block->rank, visit->block->clock, access->site});
  if (shadow->era != visit->history->era) shadow_clear(shadow);
  shadow->era = visit->history->era;
  Newcomer newcomer = {visit, access, role,
                       cell | access->warp->index * WARP_SIZE << CELL_THREAD_SHIFT |
                           (role == ROLE_READ ? CELL_READS : 0),
                       visit->history->first << CELL_RECORD_SHIFT};
  LaneMask lanes = access->lanes;
  if (access->stride == (int32_t)access->size && access->size == 1U << shadow->shift && role <= ROLE_WRITE)
    lanes = visit_quads(&newcomer);
  else if (!access->stride && access->kind == ACCESS_LOAD &&
           !visit->block->warps[access->warp->index].has_partial_syncs)
    lanes = ends_of_runs(access);
  EACH_LANE (lane, lanes) {
    uint32_t offset = visit->base + access_offset(access, lane);
    for (uint32_t element = offset >> shadow->shift; element <= (offset + access->size - 1) >> shadow->shift; element++)
      visit_element(&newcomer, lane, element);
  }
}

// Cells that are live and write, or with `reads`, any that are live.
static Quad live_cells(const Page *page, uint32_t index, Cell first_live, bool reads) {
  Quad live = {0};
  for (uint32_t plane = 0; plane < PLANES && page->planes[plane]; plane++) {
    Quad cells = *(const Quad *)(page->planes[plane] + index);
    live |= (Quad)(cells >= first_live) & (Quad)((cells & (reads ? 0 : CELL_READS)) == 0);
  }
  return live;
}

bool shadows_clash(Shadow *one, const History *ones, Shadow *other, const History *others) {
  if (one->era != ones->era || other->era != others->era) return false;
  Cell first = ones->first << CELL_RECORD_SHIFT, second = others->first << CELL_RECORD_SHIFT;
  for (uint32_t number = 0; number < MIN(one->page_count, other->page_count); number++) {
    if (one->pages[number].visited != first || other->pages[number].visited != second) continue;
    const Page *a = page_of(one, number << PAGE_SHIFT, first), *b = page_of(other, number << PAGE_SHIFT, second);
    Quad clash = {0};
    for (uint32_t at = 0; at < PAGE_CELLS; at += QUAD_LANES)
      clash |= (live_cells(a, at, first, false) & live_cells(b, at, second, true)) |
               (live_cells(a, at, first, true) & live_cells(b, at, second, false));
    if (quad_or(clash)) return true;
  }
  return false;
}
