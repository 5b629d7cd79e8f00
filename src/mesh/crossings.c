// The edges that the surface crosses, as a list that a field can correct.
#include "base/status.h"
#include "mesh/sample.h"
#include "mesh/smooth.h"

#include <math.h>

static vxs_surface_edge suggest(const vxsi_smoother *job, int32_t place, int axis) {
    const int32_t before = place - vxsi_stride(axis);
    const vxsi_sample low = vxsi_sample_read(job->densities + before, VXSI_ROW, VXSI_SLAB, 1, 0);
    const vxsi_sample high = vxsi_sample_read(job->densities + place, VXSI_ROW, VXSI_SLAB, 1, 0);
    int32_t from[3];
    vxsi_place_split(before, from);
    vxs_surface_edge edge = {.from = {from[0], from[1], from[2]}, .axis = (uint32_t)axis};
    edge.share = vxsi_samples_cross(&low, &high, axis, edge.normal);
    return edge;
}

static vxs_status ask_field(const vxsi_smoother *job) {
    vxs_surface_edge *edges = job->mesher->crossings.items;
    const uint32_t count = (uint32_t)job->mesher->crossings.count;
    job->options.field(job->options.user, edges, count);
    for (const vxs_surface_edge *edge = edges; edge < edges + count; edge++) {
        const float *normal = edge->normal;
        const float square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
        if (!(edge->share >= 0 && edge->share <= 1 && fabsf(square - 1) < 0.1F))
            return vxsi_fail(job->error, VXS_INVALID,
                             "the field must give a share from 0 to 1 and a normal of length 1, and did not for the "
                             "edge from (%d, %d, %d) along axis %u",
                             edge->from.x, edge->from.y, edge->from.z, edge->axis);
    }
    return VXS_OK;
}

vxs_status vxsi_crossings_find(const vxsi_smoother *job) {
    vxs_mesher *mesher = job->mesher;
    mesher->crossings.count = 0;
    for (int axis = 0; axis < 3; axis++)
        VXSI_EACH_PLACE(place, &job->scratch->edges[axis]) {
            job->scratch->edge_numbers[axis][place] = (uint32_t)mesher->crossings.count;
            if (!vxsi_array_push(&mesher->allocator, &mesher->crossings, suggest(job, place, axis)))
                return vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
        }
    return job->options.field && mesher->crossings.count ? ask_field(job) : VXS_OK;
}
