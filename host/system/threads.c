#include "system/threads.h"

#include "message.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_THREADS = 256 };

typedef struct batch {
    vxs_job *job;
    void *data;
    uint32_t count;
    _Atomic uint64_t next; ///< Wider than `count`, as each thread draws one index too many.
} batch;

typedef struct helper {
    vxs_pool *pool;
    pthread_t thread;
    uint32_t worker;
} helper;

struct vxs_pool {
    pthread_mutex_t turn; ///< Held by the caller whose batch runs.
    pthread_mutex_t lock; ///< Guards the fields from `open` to `closing`.
    pthread_cond_t posted, drained;
    batch *open; ///< The batch that helpers may still join.
    uint32_t joined;
    bool closing;
    uint32_t helper_count;
    helper helpers[];
};

static void drain(batch *work, uint32_t worker) {
    for (;;) {
        uint64_t index = atomic_fetch_add_explicit(&work->next, 1, memory_order_relaxed);
        if (index >= work->count)
            return;
        work->job(work->data, (uint32_t)index, worker);
    }
}

static void *help(void *argument) {
    const helper *self = argument;
    vxs_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        batch *work = pool->open;
        if (!work) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        pool->joined++;
        pthread_mutex_unlock(&pool->lock);
        drain(work, self->worker);
        pthread_mutex_lock(&pool->lock);
        pool->open = NULL;
        if (!--pool->joined)
            pthread_cond_signal(&pool->drained);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/// The caller waits only for helpers that have joined, so a short batch never waits for a sleeper to wake.
static void run(void *user, vxs_job *job, void *data, uint32_t count) {
    vxs_pool *pool = user;
    batch work = {.job = job, .data = data, .count = count};
    pthread_mutex_lock(&pool->turn);
    if (count > 1) {
        pthread_mutex_lock(&pool->lock);
        pool->open = &work;
        pthread_mutex_unlock(&pool->lock);
        pthread_cond_broadcast(&pool->posted);
    }
    drain(&work, 0);
    pthread_mutex_lock(&pool->lock);
    pool->open = NULL;
    while (pool->joined)
        pthread_cond_wait(&pool->drained, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->turn);
}

static uint32_t count_processors(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        count = CPU_COUNT(&allowed);
#endif
    return count < 1 ? 1 : count > MOST_THREADS ? MOST_THREADS : (uint32_t)count;
}

vxs_status vxs_pool_create(uint32_t threads, vxs_pool **pool, vxs_error *error) {
    *pool = NULL;
    if (threads > MOST_THREADS)
        return vxsi_fail_file(error, VXS_INVALID, NULL, "%u threads are too many; the most is %d", threads,
                              MOST_THREADS);
    if (!threads)
        threads = count_processors();
    vxs_pool *made = malloc(sizeof *made + (threads - 1) * sizeof(helper));
    if (!made)
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    *made = (vxs_pool){.turn = PTHREAD_MUTEX_INITIALIZER,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .posted = PTHREAD_COND_INITIALIZER,
                       .drained = PTHREAD_COND_INITIALIZER};
    for (; made->helper_count < threads - 1; made->helper_count++) {
        helper *next = &made->helpers[made->helper_count];
        *next = (helper){.pool = made, .worker = made->helper_count + 1};
        int number = pthread_create(&next->thread, NULL, help, next);
        if (number) {
            vxs_pool_destroy(made);
            return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "cannot start %u threads: %s; ask for fewer", threads,
                                  strerror(number));
        }
    }
    *pool = made;
    return VXS_OK;
}

void vxs_pool_destroy(vxs_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);
    for (uint32_t index = 0; index < pool->helper_count; index++)
        pthread_join(pool->helpers[index].thread, NULL);
    pthread_cond_destroy(&pool->drained);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    pthread_mutex_destroy(&pool->turn);
    free(pool);
}

vxs_jobs vxs_pool_get_jobs(vxs_pool *pool) {
    return pool ? (vxs_jobs){.run = run, .user = pool, .workers = pool->helper_count + 1} : (vxs_jobs){0};
}

static pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;

void vxsi_process_lock(void) {
    pthread_mutex_lock(&process_lock);
}

void vxsi_process_unlock(void) {
    pthread_mutex_unlock(&process_lock);
}
