// The first pass over the triangles: it checks them, and notes which regions they reach and how much work they are.
#ifndef VXSI_SURVEY_H
#define VXSI_SURVEY_H

#include "bake/soup.h"
#include "base/jobs.h"
#include "world/table.h"

/// The most cells that a scene's triangles may cross in all, and that its regions may hold.
#define VXSI_BAKE_CELL_LIMIT ((uint64_t)1 << 32)

/// Triangles that follow each other in a mesh.
typedef struct vxsi_run {
    uint32_t mesh, first, count;
} vxsi_run;

/// A run whose triangles all have the same box of regions.
typedef struct vxsi_boxed_run {
    vxsi_run run;
    vxsi_extent regions;
    uint64_t work; // About how many cells they cross. Small triangles cost no more than reading them, and count as 0.
} vxsi_boxed_run;

/// One worker's findings.
typedef struct vxsi_survey_part {
    VXSI_ARRAY(vxsi_boxed_run) runs;
    vxsi_reals low, high; // The box round the corners.
    uint64_t faulty_from; // Where the first task that met a fault began.
} vxsi_survey_part;

typedef struct vxsi_survey {
    vxsi_survey_part *parts;
    uint32_t part_count;
    vxsi_extent regions;
    double width, depth; // Metres.
} vxsi_survey;

/// Fails for a faulty triangle, or too much work. Release the survey even then.
vxs_status vxsi_survey_make(const vxs_runtime *runtime, const vxsi_soup *soup, vxsi_stage stage, vxsi_survey *survey,
                            vxs_error *error);
void vxsi_survey_release(const vxs_allocator *allocator, vxsi_survey *survey);

/// Fails with the scene's size and the cure. `excess` says what there is too much of.
vxs_status vxsi_survey_refuse(const vxsi_survey *survey, const vxsi_grid *grid, const char *excess, vxs_error *error);

/// The area of a triangle seen from above, in cells.
VXSI_INLINE double vxsi_triangle_area(const vxsi_triangle *triangle) {
    vxsi_reals u = triangle->corners[1] - triangle->corners[0], v = triangle->corners[2] - triangle->corners[0];
    return __builtin_fabs(u[0] * v[2] - u[2] * v[0]) / (2 * VXSI_SNAP_CELL * VXSI_SNAP_CELL);
}

#endif
