#include "mesh/seam.h"

enum { SIDE = VXS_VOLUME_REGION, HALVES = 2 * SIDE };

/// -1, 0 or 1.
static int32_t side_along(uint32_t side, int axis) {
    return (int32_t)(side / (uint32_t)vxsi_side_stride(axis) % 3) - 1;
}

/// The voxels along the region's side, at a level that many steps coarser.
static int32_t width_at(int32_t step) {
    return step < 0 ? HALVES : step > 0 ? SIDE / 2 : SIDE;
}

// A border is the voxels that touch the region, and one more all round for their slopes.

static int32_t border_first(int32_t along, int32_t width) {
    return along < 0 ? -2 : along > 0 ? width - 1 : -1;
}

static int32_t border_count(int32_t along, int32_t width) {
    return along ? 3 : width + 2;
}

vxs_extent vxs_border_get_extent(vxs_coord region, uint32_t side, int32_t step) {
    const int32_t width = width_at(step), at[3] = {region.x, region.y, region.z};
    int32_t min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t along = side_along(side, axis);
        const int64_t first = (int64_t)at[axis] * width + border_first(along, width);
        min[axis] = (int32_t)vxsi_clamp64(first, INT32_MIN, INT32_MAX - 2 * HALVES);
        max[axis] = min[axis] + border_count(along, width);
    }
    return (vxs_extent){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

/// The half voxel that is one of the eight round a point, and the side that it lies on.
VXSI_INLINE uint32_t locate(const int32_t halves[3], int corner, int32_t half[3], int32_t along[3]) {
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = halves[axis] - 1 + (corner >> axis & 1);
        along[axis] = (half[axis] >= HALVES) - (half[axis] < 0);
    }
    return (uint32_t)(VXS_BORDERS / 2 + along[0] + 3 * along[1] + 9 * along[2]);
}

int32_t vxsi_seam_step(const vxsi_smoother *job, const int32_t halves[3], int corner) {
    int32_t half[3], along[3];
    return job->options.borders[locate(halves, corner, half, along)].step;
}

int32_t vxsi_seam_least_step(const vxsi_smoother *job, const int32_t halves[3]) {
    int32_t least = 0;
    for (int corner = 0; corner < 8; corner++)
        least = vxsi_min(least, vxsi_seam_step(job, halves, corner));
    return least;
}

vxsi_sample vxsi_seam_sample(const vxsi_smoother *job, const int32_t halves[3], int corner) {
    int32_t half[3], along[3];
    const vxs_border *border = &job->options.borders[locate(halves, corner, half, along)];
    const int32_t shift = border->step + 1, at[3] = {half[0] >> shift, half[1] >> shift, half[2] >> shift};
    const float side = (float)(1 << shift) / 2;
    vxsi_sample sample;
    if (border->step == 0) {
        const int32_t place = vxsi_place_of(at[0], at[1], at[2]);
        sample = vxsi_sample_read(job->densities + place, VXSI_ROW, VXSI_SLAB, side, job->materials[place]);
    } else {
        const int32_t width = width_at(border->step), row = border_count(along[0], width);
        const int32_t slab = row * border_count(along[1], width);
        const int32_t index = at[0] - border_first(along[0], width) + (at[1] - border_first(along[1], width)) * row +
                              (at[2] - border_first(along[2], width)) * slab;
        sample = vxsi_sample_read(border->densities + index, row, slab, side, border->materials[index]);
    }
    for (int axis = 0; axis < 3; axis++)
        sample.middle[axis] = ((float)at[axis] + 0.5F) * side;
    return sample;
}

static void take_coarse_signs(const vxsi_smoother *job, uint32_t side) {
    const int8_t *densities = job->options.borders[side].densities;
    int32_t first[3], last[3], count[3], least[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t along = side_along(side, axis);
        first[axis] = along < 0 ? -1 : along * SIDE;
        last[axis] = along ? first[axis] : SIDE - 1;
        count[axis] = border_count(along, SIDE / 2);
        least[axis] = border_first(along, SIDE / 2);
    }
    for (int32_t z = first[2]; z <= last[2]; z++)
        for (int32_t y = first[1]; y <= last[1]; y++) {
            const int32_t row = (((z >> 1) - least[2]) * count[1] + (y >> 1) - least[1]) * count[0] - least[0];
            for (int32_t x = first[0]; x <= last[0]; x++)
                vxsi_places_put(&job->scratch->solid, vxsi_place_of(x, y, z), densities[row + (x >> 1)] > 0);
        }
}

/// Whether a coordinate along x or y is on a fold.
static bool is_on_fold(const vxsi_smoother *job, int axis, int32_t halves) {
    return job->folds >> 2 * axis & (halves == 0 ? VXSI_FOLD_LOW_X : halves == HALVES ? VXSI_FOLD_HIGH_X : 0);
}

static bool is_fold(const vxsi_smoother *job, uint32_t side) {
    const int32_t x = side_along(side, 0), y = side_along(side, 1);
    return (y == 0 && is_on_fold(job, 0, (x + 1) * SIDE)) || (x == 0 && is_on_fold(job, 1, (y + 1) * SIDE));
}

void vxsi_seams_mark(const vxsi_smoother *job) {
    for (uint32_t side = 0; side < VXS_BORDERS; side++) {
        const int32_t step = job->options.borders[side].step;
        if (step == 0 && !is_fold(job, side))
            continue;
        int32_t first[3], last[3];
        for (int axis = 0; axis < 3; axis++) {
            const int32_t along = side_along(side, axis);
            first[axis] = along < 0 ? -1 : along * SIDE;
            last[axis] = along < 0 ? 0 : SIDE + along;
        }
        vxsi_places_put_box(&job->scratch->seam, first, last, true);
        if (step > 0)
            take_coarse_signs(job, side);
    }
}

/// Where the surface passes between two leaves. It is measured from the solid one, so that it has no direction.
static float cross_leaves(const vxsi_sample *low, const vxsi_sample *high) {
    if (low->density > 0)
        return vxsi_share_notch(low->density / (low->density - high->density));
    return 1 - vxsi_share_notch(high->density / (high->density - low->density));
}

/// Halves go away from zero, so that it has no direction either.
static float round_to_notch(float offset) {
    return (float)(int32_t)(offset * VXSI_NOTCHES + (offset < 0 ? -0.5F : 0.5F)) / VXSI_NOTCHES;
}

// The vertex is the mean of the crossings. It is worked out from the point, in voxels of the finer level, and the sums
// are exact, so each region that shares it finds the same. Where two folds meet, three columns stand round the point:
// the vertex stays over it, and only their upright crossings count.
vxs_vertex vxsi_seam_vertex(const vxsi_smoother *job, const int32_t halves[3]) {
    const float unit = vxsi_seam_least_step(job, halves) < 0 ? 0.5F : 1;
    const bool is_apex = is_on_fold(job, 0, halves[0]) && is_on_fold(job, 1, halves[1]);
    const int missing = is_apex ? (halves[0] != 0) | (halves[1] != 0) << 1 : -1;
    vxsi_sample samples[8];
    uint8_t materials[8];
    for (int corner = 0; corner < 8; corner++) {
        samples[corner] = vxsi_seam_sample(job, halves, corner);
        materials[corner] = corner % 4 == missing ? 0 : samples[corner].material;
        for (int axis = 0; axis < 3; axis++)
            samples[corner].middle[axis] = (samples[corner].middle[axis] - (float)halves[axis] / 2) / unit;
    }
    float sum[3] = {0}, normals[3] = {0}, count = 0;
    for (int edge = 0; edge < 12; edge++) {
        const vxsi_sample *low = &samples[vxsi_edge_corner(edge)], *high = low + (1 << edge / 4);
        if ((low->density > 0) == (high->density > 0))
            continue;
        float normal[3];
        vxsi_samples_cross(low, high, edge / 4, normal);
        for (int axis = 0; axis < 3; axis++)
            normals[axis] += normal[axis];
        if (is_apex && (edge / 4 != 2 || vxsi_edge_corner(edge) == missing))
            continue;
        const float share = cross_leaves(low, high);
        for (int axis = is_apex ? 2 : 0; axis < 3; axis++)
            sum[axis] += low->middle[axis] + share * (high->middle[axis] - low->middle[axis]);
        count++;
    }
    vxs_vertex vertex;
    for (int axis = 0; axis < 3; axis++)
        vertex.position[axis] = (float)halves[axis] / 2 + (count > 0 ? round_to_notch(sum[axis] / count) * unit : 0);
    vxsi_vertex_set_normal(&vertex, normals);
    vxsi_vertex_blend(&vertex, materials);
    return vertex;
}
