// A parallel-for that runs its jobs on the calling thread, but in a random order and as random workers.
#ifndef TEST_SHUFFLE_H
#define TEST_SHUFFLE_H

#include "support/random.h"
#include "voxspan/base.h"

/// `random` must outlive the jobs.
vxs_jobs shuffled_jobs(rng *random);

#endif
