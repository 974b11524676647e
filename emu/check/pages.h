// Where shadow cells are kept: in pages, each with as many planes as its elements have needed.
//
// A cell is four bytes even where an element is one, so a large shadow packs the pages that a launch has left behind.
// Neighbouring cells mostly count up by thread, and a page comes down to a few runs.
#pragma once
#include <stdint.h>

typedef uint32_t Cell;
enum { PLANES = 3, PAGE_SHIFT = 11, PAGE_CELLS = 1 << PAGE_SHIFT };

typedef struct Page {
  Cell *planes[PLANES];
  struct Packed *packed; // in place of the planes
  Cell visited;          // `first_live` at the last visit
} Page;

typedef struct Shadow {
  uint32_t shift; // an element is 1 << shift bytes
  uint32_t era;   // the history's, when its cells were written
  uint32_t page_count;
  Page *pages;
  uint32_t open_planes, most_open_planes;
  uint32_t next_to_pack;
} Shadow;

// Makes the shadow fit `size` bytes in elements of 1 << shift, dropping its cells unless it did already.
void shadow_fit(Shadow *shadow, uint32_t size, uint32_t shift);
void shadow_clear(Shadow *shadow);
void shadow_release(Shadow *shadow);

// Cells below `first_live` no longer matter.
void page_unpack(Shadow *shadow, Page *page, Cell first_live);
Cell *page_add_plane(Shadow *shadow, Page *page, uint32_t plane);

static inline Page *page_of(Shadow *shadow, uint32_t element, Cell first_live) {
  Page *page = &shadow->pages[element >> PAGE_SHIFT];
  page->visited = first_live;
  if (page->packed) page_unpack(shadow, page, first_live);
  return page;
}

static inline Cell *plane_of(Shadow *shadow, Page *page, uint32_t plane) {
  return page->planes[plane] ? page->planes[plane] : page_add_plane(shadow, page, plane);
}
