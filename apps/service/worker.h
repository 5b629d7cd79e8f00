// A thread that does jobs in order, and hands them back.
#ifndef SERVICE_WORKER_H
#define SERVICE_WORKER_H

#include <stdbool.h>

/// The first field of a job. Between posting and collecting, the job is the worker's.
typedef struct job {
    struct job *next;
} job;

typedef struct worker_setup {
    void (*work)(void *user, job *first); ///< Gets one job, or all that are waiting if `takes_groups`.
    void *user;
    bool takes_groups;
    void (*wake)(void *wake_user); ///< Called by the worker when there is something to collect.
    void *wake_user;
} worker_setup;

typedef struct worker worker;

worker *worker_start(const worker_setup *setup);
void worker_post(worker *self, job *posted);

/// Gives a job back to the caller. False if the thread has begun it.
bool worker_withdraw(worker *self, const job *posted);

/// The jobs that are done, in order. NULL if there are none.
job *worker_collect(worker *self);

/// Lets it do all that was posted, frees it, and returns what was not collected. NULL is ignored.
job *worker_stop(worker *self);

#endif
