#include "scratch.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_JOBS = 500, MOST_WORKERS = 256 };

typedef struct tally {
    uint32_t workers;
    int calls[MOST_JOBS]; // Not atomic, so that ThreadSanitizer sees a batch that returns too early.
    atomic_int busy[MOST_WORKERS];
    atomic_int faults;
} tally;

static void count_call(void *data, uint32_t index, uint32_t worker) {
    tally *seen = data;
    if (worker >= seen->workers || atomic_exchange_explicit(&seen->busy[worker], 1, memory_order_relaxed)) {
        seen->faults++;
        return;
    }
    if (index % 64 == 0)
        sched_yield();
    seen->calls[index]++;
    atomic_store_explicit(&seen->busy[worker], 0, memory_order_relaxed);
}

/// Returns its argument if every batch ran each job once, and NULL otherwise.
static void *run_batches(void *argument) {
    const vxs_jobs *jobs = argument;
    for (uint32_t count = 0; count < MOST_JOBS; count += 1 + count / 4) {
        tally seen = {.workers = jobs->workers};
        jobs->run(jobs->user, count_call, &seen, count);
        for (uint32_t index = 0; index < MOST_JOBS; index++)
            if (seen.calls[index] != (index < count) || seen.faults)
                return NULL;
    }
    return argument;
}

TEST(each_job_runs_once_on_a_worker_of_its_own) {
    for (uint32_t threads = 0; threads < 20; threads += 1 + threads / 2) {
        vxs_pool *pool;
        assert_ok(vxs_pool_create(threads, &pool, NULL));
        vxs_jobs jobs = vxs_pool_get_jobs(pool);
        assert_true(threads ? jobs.workers == threads : jobs.workers >= 1);
        assert_non_null(run_batches(&jobs));
        vxs_pool_destroy(pool);
    }
}

static void wait_for_all_four(void *data, uint32_t index, uint32_t worker) {
    (void)index;
    atomic_uint *arrived = data;
    *arrived |= 1U << worker;
    while (*arrived != 15)
        sched_yield();
}

TEST(all_workers_run_at_once) {
    vxs_pool *pool;
    assert_ok(vxs_pool_create(4, &pool, NULL));
    vxs_jobs jobs = vxs_pool_get_jobs(pool);
    for (int round = 0; round < 5; round++) {
        atomic_uint arrived = 0;
        jobs.run(jobs.user, wait_for_all_four, &arrived, 4);
        assert_int_equal(arrived, 15);
    }
    vxs_pool_destroy(pool);
}

TEST(callers_take_turns) {
    vxs_pool *pool;
    assert_ok(vxs_pool_create(3, &pool, NULL));
    vxs_jobs jobs = vxs_pool_get_jobs(pool);
    pthread_t callers[3];
    for (int caller = 0; caller < 3; caller++)
        assert_int_equal(pthread_create(&callers[caller], NULL, run_batches, &jobs), 0);
    for (int caller = 0; caller < 3; caller++) {
        void *result;
        assert_int_equal(pthread_join(callers[caller], &result), 0);
        assert_non_null(result);
    }
    vxs_pool_destroy(pool);
}

TEST(too_many_threads_are_refused) {
    vxs_pool *pool;
    vxs_error error;
    assert_int_equal(vxs_pool_create(MOST_WORKERS + 1, &pool, &error), VXS_INVALID);
    assert_string_equal(error.message, "257 threads are too many; the most is 256");
    assert_null(pool);
    vxs_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(all_workers_run_at_once),
        cmocka_unit_test(callers_take_turns),
        cmocka_unit_test(too_many_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
