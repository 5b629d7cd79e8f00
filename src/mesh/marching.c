// Marching cubes: a vertex on each crossed edge, and triangles in each cell. At a seam, a coarse voxel stands at
// several corners of a cell, so the same cases serve, less the triangles that shrink to lines.
#include "base/status.h"
#include "mesh/seam.h"

/// A cell at a seam belongs to the finer level, and there to the region that has its highest corner.
static void own_seam_points(const vxsi_smoother *job) {
    // Ownership is the same over each side, edge and corner of the region.
    for (int side = 0; side < VXS_BORDERS; side++) {
        int32_t first[3], last[3], halves[3];
        for (int axis = 0; axis < 3; axis++) {
            const int32_t third = side / vxsi_side_stride(axis) % 3;
            first[axis] = third == 2 ? VXS_VOLUME_REGION : third;
            last[axis] = third == 1 ? VXS_VOLUME_REGION - 1 : first[axis];
            halves[axis] = 2 * first[axis];
        }
        int highest = 7;
        while (vxsi_seam_step(job, halves, highest) > 0)
            highest--;
        bool is_ours = vxsi_seam_least_step(job, halves) == 0;
        for (int axis = 0; axis < 3; axis++) {
            const int32_t voxel = first[axis] - 1 + (highest >> axis & 1);
            is_ours &= voxel >= 0 && voxel < VXS_VOLUME_REGION;
        }
        vxsi_places_put_box(&job->scratch->points, first, last, is_ours);
    }
}

/// Keeps the owned points whose cells are crossed, and marks their edges but for those that a seam's cell has.
static void survey(const vxsi_smoother *job) {
    vxsi_smooth_scratch *scratch = job->scratch;
    scratch->points = scratch->region;
    if (job->options.borders)
        own_seam_points(job);
    for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4) {
        vxsi_place_words differs = {0};
#pragma GCC unroll 7
        for (int corner = 0; corner < 7; corner++)
            differs |= vxsi_places_read(&scratch->solid, word, 0) ^
                       vxsi_places_read(&scratch->solid, word, vxsi_corner_place(0, corner));
        vxsi_places_write(&scratch->points, word, vxsi_places_read(&scratch->points, word, 0) & differs);
    }
    for (int axis = 0; axis < 3; axis++)
        for (int32_t word = 0; word < VXSI_PLACE_WORDS; word += 4)
            vxsi_places_write(&scratch->edges[axis], word,
                              vxsi_places_crossed(&scratch->solid, word, axis) &
                                  vxsi_places_round(&scratch->points, word, axis, 1) &
                                  ~vxsi_places_round(&scratch->seam, word, axis, 1));
}

static vxs_vertex vertex_between(const vxsi_sample *low, const vxsi_sample *high, float share, const float normal[3]) {
    const uint8_t material = low->density > 0 ? low->material : high->material;
    vxs_vertex vertex = {.materials = {material, material}};
    const float notched = vxsi_share_notch(share);
    for (int axis = 0; axis < 3; axis++)
        vertex.position[axis] = low->middle[axis] + notched * (high->middle[axis] - low->middle[axis]);
    vxsi_vertex_set_normal(&vertex, normal);
    return vertex;
}

/// One for each crossing, in their order.
static void make_vertices(const vxsi_smoother *job) {
    vxs_mesher *mesher = job->mesher;
    for (int axis = 0; axis < 3; axis++)
        VXSI_EACH_PLACE(place, &job->scratch->edges[axis]) {
            vxsi_sample ends[2];
            for (int end = 0; end < 2; end++) {
                const int32_t voxel = end ? place : place - vxsi_stride(axis);
                int32_t at[3];
                vxsi_place_split(voxel, at);
                ends[end] = (vxsi_sample){.middle = {(float)at[0] + 0.5F, (float)at[1] + 0.5F, (float)at[2] + 0.5F},
                                          .density = job->densities[voxel],
                                          .material = job->materials[voxel]};
            }
            const vxs_surface_edge *crossing = &mesher->crossings.items[mesher->vertices.count];
            mesher->vertices.items[mesher->vertices.count++] =
                vertex_between(&ends[0], &ends[1], crossing->share, crossing->normal);
        }
}

/// Finds or makes the vertex of an edge that touches a seam. False if there is no memory.
static bool find_seam_vertex(const vxsi_smoother *job, int32_t point, int edge, uint32_t *number) {
    const int axis = edge / 4, corner = vxsi_edge_corner(edge);
    int32_t halves[3], at[3];
    vxsi_place_halves(point, halves);
    const vxsi_sample low = vxsi_seam_sample(job, halves, corner);
    const vxsi_sample high = vxsi_seam_sample(job, halves, corner | 1 << axis);
    // Two coarse voxels meet in two edges of the lattice. The lesser stands for both.
    vxsi_place_split(vxsi_edge_place(point, edge), at);
    for (int along = 0; low.side > 1 && high.side > 1 && along < 3; along++)
        at[along] -= at[along] > 0 && at[along] % 2;
    const int32_t place = vxsi_place_of(at[0], at[1], at[2]);
    if (!vxsi_places_have(&job->scratch->edges[axis], place)) {
        vxs_mesher *mesher = job->mesher;
        float normal[3];
        const float share = vxsi_samples_cross(&low, &high, axis, normal);
        job->scratch->edge_numbers[axis][place] = (uint32_t)mesher->vertices.count;
        if (!vxsi_array_push(&mesher->allocator, &mesher->vertices, vertex_between(&low, &high, share, normal)))
            return false;
        vxsi_places_put(&job->scratch->edges[axis], place, true);
    }
    *number = job->scratch->edge_numbers[axis][place];
    return true;
}

/// False if there is no memory.
static bool march_cell(const vxsi_smoother *job, int32_t point, const int32_t edge_offsets[12]) {
    vxs_mesher *mesher = job->mesher;
    const vxsi_smooth_scratch *scratch = job->scratch;
    int solids = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++)
        solids |= vxsi_places_have(&scratch->solid, vxsi_corner_place(point, corner)) << corner;
    const vxsi_marching_case *cut = &scratch->cases[solids];
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->indices, mesher->indices.count + cut->edge_count))
        return false;
    for (int first = 0; first < cut->edge_count; first += 3) {
        uint32_t *triangle = mesher->indices.items + mesher->indices.count;
        for (int corner = 0; corner < 3; corner++) {
            const int edge = cut->edges[first + corner];
            const int32_t place = point + edge_offsets[edge];
            if (vxsi_places_have(&scratch->edges[edge / 4], place))
                triangle[corner] = scratch->edge_numbers[edge / 4][place];
            else if (!find_seam_vertex(job, point, edge, &triangle[corner]))
                return false;
        }
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
            mesher->indices.count += 3;
    }
    return true;
}

vxs_status vxsi_march(const vxsi_smoother *job) {
    vxs_mesher *mesher = job->mesher;
    if (job->scratch->cases[1].edge_count == 0)
        vxsi_marching_cases_derive(job->scratch->cases);
    survey(job);
    const vxs_status status = vxsi_crossings_find(job);
    if (status != VXS_OK)
        return status;
    if (!vxsi_array_reserve(&mesher->allocator, &mesher->vertices, mesher->crossings.count))
        return vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
    make_vertices(job);
    int32_t edge_offsets[12];
    for (int edge = 0; edge < 12; edge++)
        edge_offsets[edge] = vxsi_edge_place(0, edge);
    VXSI_EACH_PLACE(point, &job->scratch->points)
    if (!march_cell(job, point, edge_offsets))
        return vxsi_fail_plainly(job->error, VXS_NO_MEMORY);
    return VXS_OK;
}
