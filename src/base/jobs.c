#include "base/jobs.h"

#include "base/allocator.h"
#include "base/options.h"
#include "base/status.h"

#include <stdatomic.h>

vxs_status vxsi_runtime_read(const vxs_runtime *given, vxs_runtime *runtime, vxs_error *error) {
    *runtime = (vxs_runtime){0};
    if (!vxsi_options_read(runtime, sizeof *runtime, given))
        return vxsi_fail(error, VXS_INVALID, "runtime.size must be sizeof(vxs_runtime)");
    if (vxsi_allocator_check(&runtime->allocator, error))
        return VXS_INVALID;
    if (!runtime->jobs.run)
        runtime->jobs.workers = 1;
    if (runtime->jobs.workers == 0)
        return vxsi_fail(error, VXS_INVALID, "jobs.workers must be at least 1");
    return VXS_OK;
}

typedef struct task_run {
    const vxs_progress *progress;
    vxsi_task *task;
    void *data;
    uint32_t count;
    vxsi_stage stage;
    _Atomic uint64_t first_failure; // The index above the status, so that the lowest index wins.
    _Atomic uint32_t done;
    atomic_bool cancelled;
    atomic_flag reporting;
} task_run;

static void report(task_run *run) {
    if (!run->progress->report || atomic_flag_test_and_set(&run->reporting))
        return;
    uint32_t done = atomic_load(&run->done);
    double share = (run->stage.to - run->stage.from) * done / run->count;
    if (!atomic_load(&run->cancelled) &&
        !run->progress->report(run->progress->user, done == run->count ? run->stage.to : run->stage.from + share))
        atomic_store(&run->cancelled, true);
    atomic_flag_clear(&run->reporting);
}

static void run_one(void *data, uint32_t index, uint32_t worker) {
    task_run *run = data;
    uint64_t first = atomic_load(&run->first_failure);
    if (first >> 32 < index || atomic_load(&run->cancelled))
        return;
    vxs_status status = run->task(run->data, index, worker);
    if (status != VXS_OK) {
        uint64_t failure = (uint64_t)index << 32 | (uint32_t)status;
        while (failure < first && !atomic_compare_exchange_weak(&run->first_failure, &first, failure)) {
        }
        return;
    }
    if (atomic_fetch_add(&run->done, 1) + 1 < run->count)
        report(run);
}

vxs_status vxsi_run_tasks(const vxs_runtime *runtime, vxsi_task *task, void *data, uint32_t count, vxsi_stage stage) {
    task_run run = {&runtime->progress, task, data, count, stage, UINT64_MAX, 0, false, ATOMIC_FLAG_INIT};
    if (runtime->jobs.run && count > 1)
        runtime->jobs.run(runtime->jobs.user, run_one, &run, count);
    else
        for (uint32_t index = 0; index < count; index++)
            run_one(&run, index, 0);
    uint64_t failure = atomic_load(&run.first_failure);
    if (failure != UINT64_MAX)
        return (vxs_status)(uint32_t)failure;
    // The end is reported from here, as the last worker may have found another one reporting.
    report(&run);
    return atomic_load(&run.cancelled) ? VXS_CANCELLED : VXS_OK;
}
