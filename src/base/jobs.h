// Running work on the caller's parallel-for, with progress and cancelling.
#ifndef VXSI_JOBS_H
#define VXSI_JOBS_H

#include "voxspan/base.h"

/// Checks the caller's runtime, which may be NULL, and fills in the defaults: afterwards `jobs.workers` is at least 1.
vxs_status vxsi_runtime_read(const vxs_runtime *given, vxs_runtime *runtime, vxs_error *error);

typedef vxs_status vxsi_task(void *data, uint32_t index, uint32_t worker);

/// The share of a whole call's progress that one run of tasks stands for.
typedef struct vxsi_stage {
    double from, to;
} vxsi_stage;

/// Runs `task` for each index below `count`. Once one fails, those with higher indices may be skipped.
/// Returns the status of the failed task with the lowest index, else VXS_CANCELLED or VXS_OK.
vxs_status vxsi_run_tasks(const vxs_runtime *runtime, vxsi_task *task, void *data, uint32_t count, vxsi_stage stage);

#endif
