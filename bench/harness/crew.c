#include "harness/crew.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"
#include "harness/timing.h"

enum { THREADS = 2, TASKS_MOST = 64 };

struct crew {
    vxs_allocator allocator;
    pthread_t threads[THREADS];
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    vxs_scenery_task *waiting[TASKS_MOST], *done[TASKS_MOST];
    size_t begun, supplied, done_count; ///< `waiting` is a ring.
    size_t out;                         ///< Only the scenery's thread counts these.
    double seconds;
    bool is_ending;
};

static void *work(void *data) {
    crew *workers = data;
    vxs_generator *generator;
    vxs_error error;
    require_ok(vxs_generator_create(&workers->allocator, &generator, &error), &error);
    pthread_mutex_lock(&workers->lock);
    while (workers->begun < workers->supplied || !workers->is_ending) {
        if (workers->begun == workers->supplied) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        vxs_scenery_task *task = workers->waiting[workers->begun++ % TASKS_MOST];
        pthread_mutex_unlock(&workers->lock);
        const vxs_status status = vxs_scenery_task_run(task, generator, &error);
        require_ok(status == VXS_CANCELLED ? VXS_OK : status, &error);
        pthread_mutex_lock(&workers->lock);
        workers->done[workers->done_count++] = task;
    }
    workers->seconds += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    pthread_mutex_unlock(&workers->lock);
    vxs_generator_destroy(generator);
    return NULL;
}

crew *crew_create(const vxs_allocator *allocator) {
    crew *workers = allocate(1, sizeof *workers);
    workers->allocator = *allocator;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    for (int thread = 0; thread < THREADS; thread++)
        if (pthread_create(&workers->threads[thread], NULL, work, workers) != 0)
            die("cannot start a thread");
    return workers;
}

void crew_finish(crew *workers, vxs_scenery *scenery) {
    vxs_scenery_task *done[TASKS_MOST];
    pthread_mutex_lock(&workers->lock);
    const size_t count = workers->done_count;
    memcpy(done, workers->done, sizeof done);
    workers->done_count = 0;
    pthread_mutex_unlock(&workers->lock);
    for (size_t index = 0; index < count; index++)
        vxs_scenery_finish(scenery, done[index]);
    workers->out -= count;
}

void crew_supply(crew *workers, vxs_scenery *scenery) {
    pthread_mutex_lock(&workers->lock);
    for (; workers->out < TASKS_MOST; workers->out++) {
        vxs_scenery_task *task;
        vxs_error error;
        require_ok(vxs_scenery_take(scenery, &task, &error), &error);
        if (!task)
            break;
        workers->waiting[workers->supplied++ % TASKS_MOST] = task;
    }
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->has_work);
}

double crew_destroy(crew *workers, vxs_scenery *scenery) {
    pthread_mutex_lock(&workers->lock);
    workers->is_ending = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->has_work);
    for (int thread = 0; thread < THREADS; thread++)
        pthread_join(workers->threads[thread], NULL);
    crew_finish(workers, scenery);
    const double seconds = workers->seconds;
    pthread_cond_destroy(&workers->has_work);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
    return seconds;
}
