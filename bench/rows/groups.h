// A group is the rows that share a workload. To add one, write its file in this folder and list it here.
#ifndef BENCH_GROUPS_H
#define BENCH_GROUPS_H

#include "harness/options.h"
#include "harness/report.h"
#include "harness/support.h"
#include "scenes/scene.h"

typedef struct bench_group {
    const bench_row *rows;
    size_t row_count;
    unsigned scene_kinds;                ///< A sum of `scene_kind`.
    void (*measure)(bench_scene *scene); ///< Called for each scene of those kinds, if any of the rows is wanted.
} bench_group;

extern const bench_group raster_group, dig_group, whole_group, scaling_group, size_group, step_group, path_group,
    ray_group, edit_group, exact_group, navigation_group, crowd_group, fly_group, fly_far_group, smooth_group,
    living_group, nightly_group, cubes_group, volume_group, noise_group, region_group, descent_group;

#define ALL_GROUPS                                                                                                     \
    &raster_group, &whole_group, &scaling_group, &size_group, &step_group, &path_group, &ray_group, &edit_group,       \
        &exact_group, &navigation_group, &crowd_group, &dig_group, &fly_group, &fly_far_group, &smooth_group,          \
        &living_group, &nightly_group, &cubes_group, &volume_group, &noise_group, &region_group, &descent_group

#endif
