// Checks triangles, snaps them to the grid, and sorts them by region.
#include "volume/voxelize.h"

#include <math.h>

enum { LONGEST = 4096, MOST_TRIANGLES = 1 << 25, MOST_BINNED = 1 << 27, SIDE = VXS_VOLUME_REGION };

/// From the geometry's units to voxels.
typedef struct fit {
    double low[3], high[3], origin[3], scale;
} fit;

/// False if the index is out of range, or the place not finite.
static bool read_corner(const vxs_mesh *mesh, size_t corner, double point[3]) {
    const size_t vertex = mesh->indices ? mesh->indices[corner] : corner;
    if (vertex >= mesh->vertex_count)
        return false;
    double own[3];
    for (size_t axis = 0; axis < 3; axis++)
        own[axis] = mesh->positions64 ? mesh->positions64[3 * vertex + axis] : mesh->positions[3 * vertex + axis];
    const double *row = mesh->transform;
    for (int axis = 0; axis < 3; axis++)
        point[axis] =
            row ? row[4 * axis] * own[0] + row[4 * axis + 1] * own[1] + row[4 * axis + 2] * own[2] + row[4 * axis + 3]
                : own[axis];
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static bool is_reversed(const vxs_mesh *mesh) {
    const double *m = mesh->transform;
    const bool mirrors = m && m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                                      m[2] * (m[4] * m[9] - m[5] * m[8]) <
                                  0;
    return mirrors != (mesh->reversed != 0);
}

static vxs_status survey(const vxs_geometry *geometry, fit *box, vxs_error *error) {
    uint64_t triangles = 0;
    for (uint32_t index = 0; geometry->meshes && index < geometry->mesh_count; index++)
        triangles += geometry->meshes[index].triangle_count;
    if (!triangles)
        return vxsi_fail(error, VXS_INVALID, "there are no triangles");
    if (triangles > MOST_TRIANGLES)
        return vxsi_fail(error, VXS_TOO_LARGE, "there are more than %d triangles; simplify the mesh", MOST_TRIANGLES);
    *box = (fit){.low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t index = 0; index < geometry->mesh_count; index++) {
        const vxs_mesh *mesh = &geometry->meshes[index];
        if (mesh->triangle_count && !mesh->positions && !mesh->positions64)
            return vxsi_fail(error, VXS_INVALID, "mesh %u has no positions", index);
        for (size_t corner = 0; corner < 3 * (size_t)mesh->triangle_count; corner++) {
            double point[3];
            if (!read_corner(mesh, corner, point))
                return vxsi_fail(error, VXS_INVALID,
                                 "triangle %zu of mesh %u has a vertex that is missing or not finite", corner / 3,
                                 index);
            for (int axis = 0; axis < 3; axis++) {
                box->low[axis] = fmin(box->low[axis], point[axis]);
                box->high[axis] = fmax(box->high[axis], point[axis]);
            }
        }
    }
    return VXS_OK;
}

static double snap(const fit *box, int axis, double value) {
    return floor((value - box->origin[axis]) * box->scale * VXSI_SUBVOXELS + 0.5);
}

static vxs_status lay_grid(vxsi_facets *facets, fit *box, const vxs_voxelize_options *options, vxs_error *error) {
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        longest = fmax(longest, box->high[axis] - box->low[axis]);
        box->origin[axis] = options->voxel > 0 ? 0 : box->low[axis];
    }
    box->scale = options->voxel > 0 ? 1 / options->voxel : options->resolution / longest;
    if (!isfinite(box->scale * longest))
        return vxsi_fail(error, VXS_INVALID, "the triangles have no size that can be measured in voxels");
    if (longest * box->scale > LONGEST + 0.001)
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "the longest side would be %.6g voxels, and the most is %d; use larger ones",
                         longest * box->scale, LONGEST);
    for (int axis = 0; axis < 3; axis++) {
        const double low = floor(snap(box, axis, box->low[axis]) / VXSI_SUBVOXELS);
        const double high = fmax(ceil(snap(box, axis, box->high[axis]) / VXSI_SUBVOXELS), low + 1);
        if (!(low >= SIDE - VXS_VOLUME_REACH && high <= VXS_VOLUME_REACH - SIDE))
            return vxsi_fail(error, VXS_TOO_LARGE, "the triangles lie beyond voxel %d; move them toward the origin",
                             VXS_VOLUME_REACH - SIDE);
        facets->corner[axis] = (int32_t)floor((low - VXSI_FRINGE) / SIDE) * SIDE;
        facets->bounds.min[axis] = (int32_t)low - facets->corner[axis];
        facets->bounds.max[axis] = (int32_t)high - facets->corner[axis];
        facets->regions[axis] = (facets->bounds.max[axis] + VXSI_FRINGE + SIDE - 1) / SIDE;
    }
    return VXS_OK;
}

/// Halves `regions` until it has those that the facet comes near. False if there is no room.
static bool bin(vxsi_facets *facets, double corners[3][3], vxsi_range regions) {
    vxsi_range voxels;
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        voxels.min[axis] = regions.min[axis] * SIDE - VXSI_FRINGE;
        voxels.max[axis] = regions.max[axis] * SIDE + VXSI_FRINGE;
        longest = vxsi_range_side(regions, axis) > vxsi_range_side(regions, longest) ? axis : longest;
    }
    if (!vxsi_triangle_meets(corners, voxels))
        return true;
    if (vxsi_range_side(regions, longest) == 1) {
        const int32_t place =
            (regions.min[2] * facets->regions[1] + regions.min[1]) * facets->regions[0] + regions.min[0];
        return facets->bins.count < MOST_BINNED &&
               vxsi_array_push(facets->allocator, &facets->bins, (uint64_t)place << 32 | facets->list.count);
    }
    vxsi_range upper = regions;
    regions.max[longest] = upper.min[longest] += vxsi_range_side(regions, longest) / 2;
    return bin(facets, corners, regions) && bin(facets, corners, upper);
}

static bool add_facet(vxsi_facets *facets, const fit *box, const vxs_mesh *mesh, vxsi_facet facet) {
    double corners[3][3] = {0};
    for (size_t corner = 0; corner < 3; corner++) {
        double *point = corners[corner];
        (void)read_corner(mesh, 3 * (size_t)facet.triangle + corner, point);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = snap(box, axis, point[axis]) - (double)facets->corner[axis] * VXSI_SUBVOXELS;
            facet.corners[corner][axis] = (int32_t)point[axis];
        }
    }
    int64_t normal[3];
    vxsi_facet_normal(&facet, normal);
    if (!normal[0] && !normal[1] && !normal[2])
        return true;
    vxsi_range regions = vxsi_facet_range(&facet, VXSI_FRINGE * VXSI_SUBVOXELS);
    for (int axis = 0; axis < 3; axis++) {
        regions.min[axis] /= SIDE;
        regions.max[axis] = (regions.max[axis] + SIDE - 1) / SIDE;
    }
    return bin(facets, corners, regions) && vxsi_array_push(facets->allocator, &facets->list, facet);
}

static int compare_bins(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

vxs_status vxsi_facets_gather(vxsi_facets *facets, const vxs_geometry *geometry, const vxs_voxelize_options *options,
                              vxs_error *error) {
    fit box;
    vxs_status status = survey(geometry, &box, error);
    if (status || (status = lay_grid(facets, &box, options, error)))
        return status;
    for (uint32_t index = 0; index < geometry->mesh_count; index++) {
        const vxs_mesh *mesh = &geometry->meshes[index];
        vxsi_facet facet = {.mesh = index, .is_reversed = is_reversed(mesh)};
        for (; facet.triangle < mesh->triangle_count; facet.triangle++)
            if (!add_facet(facets, &box, mesh, facet))
                return facets->bins.count < MOST_BINNED
                           ? vxsi_fail_plainly(error, VXS_NO_MEMORY)
                           : vxsi_fail(error, VXS_TOO_LARGE, "the triangles cover too many voxels; use larger ones");
    }
    if (!facets->list.count)
        return vxsi_fail(error, VXS_INVALID, "no triangle has an area that shows in voxels of this size");
    vxsi_array_sort(&facets->bins, compare_bins);
    return VXS_OK;
}
