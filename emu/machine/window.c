#include "machine/window.h"
#include <string.h>

static int64_t divide_down(int64_t a, int64_t b) { return (a - (a < 0 ? b - 1 : 0)) / b; }

// The address that index 0 stands for. For shared memory the index is the whole short address.
static Pointer origin_of(const Window *window) {
  if (window->root->kind == MEMORY_SHARED) return SHARED_WINDOW;
  Pointer pointer = window->root->start;
  if (window->root->kind == MEMORY_PARAMETER)
    memcpy(&pointer, window->root->bytes + window->pointer_at, sizeof pointer);
  return pointer;
}

void window_open(Machine *machine, const Site *site, const Allocation *allocation) {
  Window *window = site->window;
  bool is_shared = allocation->kind == MEMORY_SHARED;
  if (!window->root || allocation->kind == MEMORY_LOCAL || is_shared != (window->root->kind == MEMORY_SHARED)) return;
  if (window->count && window->set_below == allocation->set_below) return;
  int64_t offset = (int64_t)(origin_of(window) + (uint64_t)window->displacement - allocation->start);
  if (offset % site->size || offset != (int64_t)((uint64_t)offset << 23) >> 23) return;
  int64_t limit = site->access == ACCESS_LOAD && allocation->unset ? allocation->set_below : allocation->size;
  int64_t least = window->signed_index ? INT32_MIN : 0, greatest = least + UINT32_MAX;
  int64_t first = MAX(-divide_down(offset, window->scale), least - MIN(window->reach, 0));
  int64_t last = MIN(divide_down(limit - window->span - offset, window->scale), greatest - MAX(window->reach, 0));
  window->allocation = allocation;
  window->first = (uint32_t)first;
  window->count = (uint32_t)MAX(last - first + 1, 0);
  window->below = first <= 0 && last >= 0 ? (uint32_t)last + 1 : 0;
  window->offset = (uint32_t)offset;
  window->bytes = (is_shared ? allocation->offset : (uint32_t)(uintptr_t)allocation->bytes) + window->offset;
  window->unset = (uint32_t)(uintptr_t)allocation->unset + window->offset;
  window->set_below = allocation->set_below;
  if (!window->is_listed) VEC_PUSH(machine->arena, machine->open_windows, window);
  window->is_listed = true;
}

void windows_close(Machine *machine) {
  while (machine->open_windows.count) {
    Window *window = VEC_POP(machine->open_windows);
    window->count = window->below = 0;
    window->is_listed = false;
  }
}
