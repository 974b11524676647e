// The crew: threads that help the one which runs the program, each with its own instance of the core on one memory.
//
// A job is open to whichever helpers turn up while it lasts. Nobody waits for one that is asleep or still starting.
#pragma once
#include "base/wait.h"
#include <stdbool.h>

enum { MOST_HELPERS = 63, CACHE_LINE = 64 };

typedef struct Crew Crew;
// What a helper does for a job, once it is inside. It must call `crew_leave`.
typedef void CrewJob(void *context, uint32_t seat);

Crew *crew_create(void);

// ---- For the thread that runs the program.

uint32_t crew_size(const Crew *crew); // the helpers that have started
// Lets in the helpers whose seats are below `seats`.
void crew_open(Crew *crew, CrewJob *job, void *context, uint32_t seats);
// Lets no more in. False if some are still inside after a short wait.
bool crew_close(Crew *crew);
// Waits until no helper uses the last job's context, and has them drop the code that they generated.
void crew_end_run(Crew *crew);
// Whether a helper has crashed, and so left a job half done.
bool crew_has_failed(const Crew *crew);

// ---- For helpers.

// Does jobs until it is time to drop generated code.
void crew_serve(Crew *crew, uint32_t seat);
// The job's context stays valid until the job returns. With `returns`, the helper then tries to enter again.
void crew_leave(Crew *crew, uint32_t seat, bool returns);
// After a crash in `crew_serve`.
void crew_fail(Crew *crew, uint32_t seat);
