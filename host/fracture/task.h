// One call of `vxs_mesh_file_fracture`, and the tools that all of its stages share.
#ifndef VXSI_FRACTURE_TASK_H
#define VXSI_FRACTURE_TASK_H

#include "fracture/vector.h"
#include "import/model.h"
#include "voxspan/host.h"

#include <stdlib.h>

#define VXSI_NONE UINT32_MAX

/// A `vxsi_list` that knows its type.
#define VXSI_LIST_OF(type)                                                                                             \
    union {                                                                                                            \
        vxsi_list list;                                                                                                \
        struct {                                                                                                       \
            type *items; /* NOLINT(bugprone-macro-parentheses) */                                                      \
            size_t count;                                                                                              \
        };                                                                                                             \
    }

/// Appends a value, which is worked out after the count has risen. False if there is no memory.
#define vxsi_push(to, ...)                                                                                             \
    (vxsi_list_extend(&(to).list, 1, sizeof *(to).items) && ((to).items[(to).count - 1] = (__VA_ARGS__), true))

typedef VXSI_LIST_OF(uint32_t) vxsi_numbers;

typedef struct vxsi_fracture {
    const vxs_mesh_file *model;
    vxs_fracture_options options; ///< With the defaults filled in.
    vxs_runtime runtime;
    vxs_fracture_info info;
    vxs_error error;
    vxsi_blocks scratch; ///< Freed when the call ends.
} vxsi_fracture;

/// Reports, and yields false. A stage that returns false without a report has run out of memory.
#define vxsi_fracture_fail(task, status, ...) (vxsi_report(&(task)->error, status, NULL, __VA_ARGS__), false)

/// Zeroed memory that lasts until the call ends. Not for jobs.
static inline void *vxsi_fracture_borrow(vxsi_fracture *task, size_t count, size_t item_size) {
    return vxsi_blocks_add(&task->scratch, count, item_size);
}

static inline bool vxsi_fracture_proceed(vxsi_fracture *task, double fraction) {
    const vxs_progress progress = task->runtime.progress;
    return !progress.report || progress.report(progress.user, fraction) ||
           vxsi_fracture_fail(task, VXS_CANCELLED, "cancelled");
}

static inline void vxsi_fracture_run(const vxsi_fracture *task, vxs_job *job, void *data, uint32_t count) {
    const vxs_jobs jobs = task->runtime.jobs;
    if (jobs.run)
        jobs.run(jobs.user, job, data, count);
    for (uint32_t index = 0; !jobs.run && index < count; index++)
        job(data, index, 0);
}

/// From 0 up to 1.
static inline double vxsi_random_share(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return (double)((bits ^ bits >> 32) >> 11) * 0x1p-53;
}

/// Each coordinate from -1 up to 1.
static inline vec vxsi_random_vec(uint64_t *state) {
    vec drawn;
    for (int axis = 0; axis < 3; axis++)
        drawn.on[axis] = 2 * vxsi_random_share(state) - 1;
    return drawn;
}

/// The item that stands for a set. In `leaders`, each item starts as its own.
static inline uint32_t vxsi_set_find(uint32_t *leaders, uint32_t item) {
    while (leaders[item] != item)
        item = leaders[item] = leaders[leaders[item]];
    return item;
}

static inline void vxsi_set_join(uint32_t *leaders, uint32_t a, uint32_t b) {
    a = vxsi_set_find(leaders, a);
    b = vxsi_set_find(leaders, b);
    leaders[a > b ? a : b] = a > b ? b : a;
}

/// For sorting items by a number. Ties go by `item`, so that every qsort gives one order.
typedef struct vxsi_ranked {
    double key;
    uint32_t item;
} vxsi_ranked;

static inline int vxsi_ranked_compare(const void *first, const void *second) {
    const vxsi_ranked *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->item > b->item) - (a->item < b->item);
}

static inline void vxsi_ranked_sort(vxsi_ranked *items, size_t count) {
    if (count)
        qsort(items, count, sizeof *items, vxsi_ranked_compare);
}

#endif
