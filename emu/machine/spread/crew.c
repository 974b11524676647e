#include "machine/spread/crew.h"
#include "base/arena.h"
#include <stdlib.h>
#include <string.h>

enum {
  OPEN = 1 << 8,         // in the door, above the count of helpers inside
  LOOKS = 400000,        // some 200 microseconds, which bridges the gap between two launches
  PATIENCE_NS = 1000000, // the program's thread has its progress to report
};

typedef struct Helper {
  _Alignas(CACHE_LINE) uint32_t seen_jobs, run;
  bool has_started, is_inside, is_busy;
} Helper;

struct Crew {
  _Alignas(CACHE_LINE) Word jobs; // counts them
  _Alignas(CACHE_LINE) Word door;
  Word busy; // helpers that may be using the context
  Word size, run, failed;
  CrewJob *job;
  void *context;
  uint32_t seats_wanted;
  Helper seats[MOST_HELPERS];
};

Crew *crew_create(void) { return memset(must_have(aligned_alloc(CACHE_LINE, sizeof(Crew))), 0, sizeof(Crew)); }

uint32_t crew_size(const Crew *crew) { return crew->size; }

bool crew_has_failed(const Crew *crew) { return crew->failed; }

void crew_open(Crew *crew, CrewJob *job, void *context, uint32_t seats) {
  crew->job = job;
  crew->context = context;
  crew->seats_wanted = seats;
  crew->door = OPEN;
  crew->jobs++;
  wake_all(&crew->jobs);
}

bool crew_close(Crew *crew) {
  uint32_t inside = atomic_fetch_and(&crew->door, ~OPEN) & ~OPEN;
  if (inside) wait_while(&crew->door, inside, LOOKS, PATIENCE_NS);
  return !crew->door;
}

void crew_end_run(Crew *crew) {
  while (!crew_close(crew)) continue;
  for (uint32_t busy; (busy = crew->busy);) sleep_while(&crew->busy, busy, FOREVER);
  crew->run++;
}

static bool enter(Crew *crew, Helper *seat) {
  for (uint32_t door = crew->door; door & OPEN && !seat->is_inside;)
    seat->is_inside = atomic_compare_exchange_weak(&crew->door, &door, door + 1);
  crew->busy += seat->is_busy = seat->is_inside;
  return seat->is_inside;
}

static void count_out(Word *count, bool *is_counted) {
  if (*is_counted && !--*count) wake_all(count);
  *is_counted = false;
}

void crew_leave(Crew *crew, uint32_t seat, bool returns) {
  crew->seats[seat].seen_jobs -= returns;
  count_out(&crew->door, &crew->seats[seat].is_inside);
}

void crew_fail(Crew *crew, uint32_t seat) {
  crew->failed = true;
  crew_leave(crew, seat, false);
  count_out(&crew->busy, &crew->seats[seat].is_busy);
}

void crew_serve(Crew *crew, uint32_t seat) {
  Helper *own = &crew->seats[seat];
  crew->size += !own->has_started;
  own->has_started = true;
  for (uint32_t looks = 0;;) {
    if (crew->jobs == own->seen_jobs) wait_while(&crew->jobs, own->seen_jobs, looks, FOREVER);
    own->seen_jobs = crew->jobs;
    if (!enter(crew, own)) continue;
    bool is_new_run = own->run != crew->run, is_wanted = seat < crew->seats_wanted;
    own->run = crew->run;
    looks = is_wanted ? LOOKS : 0;
    is_wanted && !is_new_run ? crew->job(crew->context, seat) : crew_leave(crew, seat, is_new_run);
    count_out(&crew->busy, &own->is_busy);
    if (is_new_run) return;
  }
}
