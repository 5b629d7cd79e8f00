#include "mesh/smooth.h"

#include "base/options.h"
#include "base/status.h"
#include "mesh/seam.h"

#include <stddef.h>

static vxs_status read_borders(vxs_smooth_options *options, uint32_t folds, vxs_error *error) {
    bool has_seam = folds != 0;
    for (int side = 0; options->borders && side < VXS_BORDERS; side++) {
        const vxs_border *border = &options->borders[side];
        if (border->step == 0)
            continue;
        if (border->step < -1 || border->step > 1 || side == VXS_BORDERS / 2)
            return vxsi_fail(error, VXS_INVALID,
                             "border %d has a step of %d: it must be -1, 0 or 1, and 0 in the middle", side,
                             border->step);
        if (!border->materials || !border->densities)
            return vxsi_fail(error, VXS_INVALID, "border %d is of another level, so it needs materials and densities",
                             side);
        has_seam = true;
    }
    options->borders = has_seam ? options->borders : NULL;
    return VXS_OK;
}

static vxs_status read_options(vxs_smooth_options *options, const vxs_smooth_options *given, uint32_t folds,
                               vxs_error *error) {
    if (!vxsi_options_read(options, sizeof *options, given))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_smooth_options)");
    if (options->method > VXS_SMOOTHING_MARCHING)
        return vxsi_fail(error, VXS_INVALID, "options.method is no vxs_smoothing");
    return read_borders(options, folds, error);
}

static vxsi_smooth_scratch *make_scratch(const vxs_allocator *allocator) {
    vxsi_smooth_scratch *scratch = vxsi_allocate(allocator, 1, sizeof *scratch);
    if (!scratch)
        return NULL;
    memset(scratch, 0, offsetof(vxsi_smooth_scratch, edge_counts));
    const int32_t last = VXS_VOLUME_REGION - 1;
    vxsi_places_put_box(&scratch->region, (int32_t[3]){0}, (int32_t[3]){last, last, last}, true);
    for (int axis = 0; axis < 3; axis++)
        vxsi_places_put_box(&scratch->reach[axis], (int32_t[3]){-(axis != 0), -(axis != 1), -(axis != 2)},
                            (int32_t[3]){last + 1, last + 1, last + 1}, true);
    return scratch;
}

/// Gives each triangle three vertices of its own. One with no area keeps their normals. False if there is no memory.
static bool facet(vxs_mesher *mesher) {
    const size_t shared = mesher->vertices.count, count = mesher->indices.count;
    if (count == 0)
        return true;
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->vertices, count + shared))
        return false;
    vxs_vertex *vertices = mesher->vertices.items;
    const vxs_vertex *old = memmove(vertices + count, vertices, shared * sizeof *vertices);
    uint32_t *indices = mesher->indices.items;
    for (uint32_t first = 0; first < count; first += 3) {
        vxs_vertex *corners = vertices + first;
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = old[indices[first + corner]];
            indices[first + corner] = first + corner;
        }
        float normal[3];
        vxsi_triangle_normal(&corners[0], &corners[1], &corners[2], normal);
        if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
            continue;
        vxsi_vertex_set_normal(corners, normal);
        for (int corner = 1; corner < 3; corner++)
            memcpy(corners[corner].normal, corners->normal, sizeof corners->normal);
    }
    mesher->vertices.count = count;
    return true;
}

vxs_status vxsi_surface_make(vxs_mesher *mesher, const uint8_t *materials, const int8_t *densities,
                             const vxs_smooth_options *options, uint32_t folds, bool may_use_avx2, vxs_surface *surface,
                             vxs_error *error) {
    *surface = (vxs_surface){0};
    vxsi_smoother job = {mesher, NULL, materials, densities, {0}, folds, may_use_avx2 && vxsi_has_avx2(), error};
    if (!materials || !densities)
        return vxsi_fail(error, VXS_INVALID, "a smooth surface needs both materials and densities");
    vxs_status status = read_options(&job.options, options, folds, error);
    if (status != VXS_OK)
        return status;
    if (!mesher->smooth)
        mesher->smooth = make_scratch(&mesher->allocator);
    job.scratch = mesher->smooth;
    if (!job.scratch)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);

    mesher->vertices.count = mesher->indices.count = 0;
    vxsi_places_from_signs(&job.scratch->solid, densities, job.may_use_avx2);
    memset(&job.scratch->seam, 0, sizeof job.scratch->seam);
    if (job.options.borders)
        vxsi_seams_mark(&job);
    status = job.options.method == VXS_SMOOTHING_DUAL ? vxsi_dual_contour(&job) : vxsi_march(&job);
    if (status != VXS_OK)
        return status;
    if (job.options.faceted && !facet(mesher))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const uint32_t index_count = (uint32_t)mesher->indices.count;
    *surface = (vxs_surface){mesher->vertices.items, mesher->indices.items, (uint32_t)mesher->vertices.count,
                             index_count, index_count};
    return VXS_OK;
}

vxs_status vxs_surface_make(vxs_mesher *mesher, const uint8_t *materials, const int8_t *densities,
                            const vxs_smooth_options *options, vxs_surface *surface, vxs_error *error) {
    return vxsi_surface_make(mesher, materials, densities, options, 0, true, surface, error);
}
