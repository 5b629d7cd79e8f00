#include "support/shuffle.h"

#include "support/check.h"

#include <stdlib.h>

enum { WORKERS = 5 };

static void run_shuffled(void *user, vxs_job *job, void *data, uint32_t count) {
    uint32_t *left = calloc(count, sizeof *left);
    assert_that(left, "no memory for jobs");
    for (uint32_t index = 0; index < count; index++)
        left[index] = index;
    while (count > 0) {
        uint32_t *next = &left[random_bits(user) % count];
        job(data, *next, (uint32_t)random_int(user, 0, WORKERS - 1));
        *next = left[--count];
    }
    free(left);
}

vxs_jobs shuffled_jobs(rng *random) {
    return (vxs_jobs){run_shuffled, random, WORKERS};
}
