#include "volume/transfer.h"

enum { LONGEST_COUNTED = 1 << 21 };

typedef struct survey {
    vxsi_range origin;
    bool can_count;
    uint8_t material;
    uint64_t voxels;
} survey;

static bool is_within(vxsi_range range, int32_t longest) {
    return vxsi_max(vxsi_range_side(range, 0), vxsi_max(vxsi_range_side(range, 1), vxsi_range_side(range, 2))) <=
           longest;
}

/// Cancels at the first sign that the origin is mixed.
static bool survey_block(void *user, const vxs_block *block) {
    survey *seen = user;
    if (!seen->can_count || !block->is_uniform || block->voxel.density != VXS_DENSITY_MAX ||
        (seen->material && seen->material != block->voxel.material))
        return false;
    seen->material = block->voxel.material;
    seen->voxels += vxsi_range_count(vxsi_range_overlap(vxsi_range_of(block->extent), seen->origin));
    return true;
}

/// Finds the plane through a place that parts the largest blocks of the tree. False if it lies in one region.
static bool find_border(vxsi_range place, int *axis, int32_t *plane) {
    uint32_t widest = 0;
    for (int other = 0; other < 3; other++) {
        const uint32_t last = (uint32_t)(place.max[other] - 1 + VXS_VOLUME_REACH);
        const uint32_t width = vxsi_bit_width(last ^ (uint32_t)(place.min[other] + VXS_VOLUME_REACH));
        if (width > widest) {
            widest = width;
            *axis = other;
            *plane = (int32_t)(last >> (width - 1) << (width - 1)) - VXS_VOLUME_REACH;
        }
    }
    return widest >= vxsi_bit_width(VXS_VOLUME_REGION);
}

static int find_longest_axis(vxsi_range range) {
    const int axis = vxsi_range_side(range, 1) >= vxsi_range_side(range, 0);
    return vxsi_range_side(range, 2) >= vxsi_range_side(range, axis) ? 2 : axis;
}

vxs_status vxsi_transfer_run(const vxsi_transfer *transfer, vxsi_range place, vxs_error *error) {
    if (vxsi_range_is_empty(place))
        return VXS_OK;
    const vxsi_range origin = transfer->find_origin(transfer->user, place);
    const vxs_extent within = vxsi_range_extent(origin);
    survey seen = {.origin = origin, .can_count = is_within(origin, LONGEST_COUNTED)};
    vxs_error cause;
    vxs_status status = vxs_volume_visit(transfer->source, &within, survey_block, &seen, &cause);
    if (status && status != VXS_CANCELLED)
        return vxsi_fail(error, status, "%s", cause.message);
    if (!status && (!seen.material || seen.voxels == vxsi_range_count(origin)))
        return transfer->fill(transfer->user, place, seen.material, error);

    int axis = 0;
    int32_t plane = 0;
    if (!find_border(place, &axis, &plane)) {
        if (seen.can_count && vxsi_range_count(origin) <= VXSI_TRANSFER_MOST)
            return transfer->make(transfer->user, place, origin, error);
        axis = find_longest_axis(origin);
        plane = place.min[axis] + vxsi_range_side(place, axis) / 2;
    }
    vxsi_range low = place, high = place;
    low.max[axis] = high.min[axis] = plane;
    status = vxsi_transfer_run(transfer, low, error);
    return status ? status : vxsi_transfer_run(transfer, high, error);
}
