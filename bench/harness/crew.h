// Threads that run a scenery's tasks, as a game's would.
#ifndef BENCH_CREW_H
#define BENCH_CREW_H

#include "voxspan/scenery.h"

typedef struct crew crew;

/// Two threads, whose generators use `allocator`.
crew *crew_create(const vxs_allocator *allocator);

/// Gives the scenery back the tasks that are done.
void crew_finish(crew *workers, vxs_scenery *scenery);

/// Takes as many tasks as the crew has room for.
void crew_supply(crew *workers, vxs_scenery *scenery);

/// Lets it end its tasks, and finishes those. Returns the seconds of CPU that it spent.
double crew_destroy(crew *workers, vxs_scenery *scenery);

#endif
