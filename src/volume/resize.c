#include "volume/transfer.h"
#include "voxspan/shaping.h"

#include <string.h>

enum { LONGEST_STRETCHED = 8192, WHOLE = 256 };

/// Where the middles of a place's voxels fall in its origin, along one axis.
typedef struct samples {
    int32_t count;
    int32_t nearest[VXS_VOLUME_REGION]; ///< An offset into the origin's arrays,
    int32_t below[VXS_VOLUME_REGION];   ///< and likewise that of the first of the two voxels to blend.
    int32_t share[VXS_VOLUME_REGION];   ///< Of the second, out of WHOLE.
    int32_t stride;
} samples;

typedef struct resizer {
    vxs_volume *target;
    const vxs_volume *source;
    vxsi_range from, to;
    bool has_density;
    int32_t depth_scale; ///< Out of WHOLE.
    samples along[3];
    uint8_t old_materials[VXSI_TRANSFER_MOST], materials[VXSI_REGION_VOXELS];
    int8_t old_densities[VXSI_TRANSFER_MOST], densities[VXSI_REGION_VOXELS];
    // The old voxels round a row of new ones, blended along y and z, and whether any of the four is soft.
    int32_t line[VXSI_TRANSFER_MOST / 4];
    uint8_t line_softness[VXSI_TRANSFER_MOST / 4];
} resizer;

/// Where the middle of a new voxel lay, in 1 / WHOLE of an old one.
static int64_t trace_back(const resizer *resize, int axis, int32_t at) {
    const int64_t halves = 2 * ((int64_t)at - resize->to.min[axis]) + 1;
    return (int64_t)resize->from.min[axis] * WHOLE +
           vxsi_divide_down(halves * vxsi_range_side(resize->from, axis) * (WHOLE / 2),
                            vxsi_range_side(resize->to, axis));
}

static vxsi_range find_origin(void *user, vxsi_range place) {
    const resizer *resize = user;
    const int64_t reach = resize->has_density ? WHOLE / 2 : 0;
    vxsi_range origin;
    for (int axis = 0; axis < 3; axis++) {
        origin.min[axis] = (int32_t)vxsi_divide_down(trace_back(resize, axis, place.min[axis]) - reach, WHOLE);
        origin.max[axis] = (int32_t)vxsi_divide_down(trace_back(resize, axis, place.max[axis] - 1) + reach, WHOLE) + 1;
    }
    return origin;
}

static vxs_status fill(void *user, vxsi_range place, uint8_t material, vxs_error *error) {
    return material ? vxsi_range_fill(((resizer *)user)->target, place, material, error) : VXS_OK;
}

static void find_samples(resizer *resize, vxsi_range place, vxsi_range origin) {
    for (int32_t axis = 0, stride = 1; axis < 3; stride *= vxsi_range_side(origin, axis++)) {
        samples *along = &resize->along[axis];
        along->count = vxsi_range_side(place, axis);
        along->stride = stride;
        for (int32_t index = 0; index < along->count; index++) {
            const int32_t at =
                (int32_t)(trace_back(resize, axis, place.min[axis] + index) - (int64_t)origin.min[axis] * WHOLE);
            along->nearest[index] = at / WHOLE * stride;
            along->below[index] = (at - WHOLE / 2) / WHOLE * stride;
            along->share[index] = (at - WHOLE / 2) % WHOLE;
        }
    }
}

static void take_nearest(const samples along[3], const uint8_t *restrict from, uint8_t *restrict to) {
    const int32_t width = along[0].count, *columns = along[0].nearest;
    bool is_unstretched = true;
    for (int32_t x = 0; x < width; x++)
        is_unstretched &= columns[x] == columns[0] + x;
    for (int32_t z = 0; z < along[2].count; z++) {
        for (int32_t y = 0; y < along[1].count; y++, to += width) {
            const uint8_t *row = from + along[2].nearest[z] + along[1].nearest[y];
            if (y && along[1].nearest[y] == along[1].nearest[y - 1])
                memcpy(to, to - width, (size_t)width);
            else if (is_unstretched)
                memcpy(to, row + columns[0], (size_t)width);
            else
#pragma GCC unroll 8
                for (int32_t x = 0; x < width; x++)
                    to[x] = row[columns[x]];
        }
    }
}

/// Not 0 unless the density is that of a plain cube or of plain air.
VXSI_INLINE uint8_t softness(int8_t density) {
    return (uint8_t)((density != VXS_DENSITY_MAX) & (density != -VXS_DENSITY_MAX));
}

VXSI_INLINE int32_t mix(int32_t first, int32_t second, int32_t share) {
    return first * (WHOLE - share) + second * share;
}

static uint8_t deepest_material(const resizer *resize, int32_t first) {
    const int32_t up = resize->along[1].stride, back = resize->along[2].stride;
    const int32_t offsets[8] = {0, 1, up, up + 1, back, back + 1, back + up, back + up + 1};
    const int8_t *old = resize->old_densities + first;
    int32_t deepest = 0;
    for (int corner = 1; corner < 8; corner++)
        deepest = old[offsets[corner]] > old[deepest] ? offsets[corner] : deepest;
    return resize->old_materials[first + deepest];
}

/// Makes the line from the four old rows from `first` on. False if they are all plain.
static bool blend_line(resizer *resize, int32_t first, int32_t y_share, int32_t z_share) {
    const int32_t width = resize->along[1].stride;
    const int8_t *restrict near = resize->old_densities + first, *restrict far = near + resize->along[2].stride;
    uint8_t *restrict soft = resize->line_softness, any = 0;
    int32_t *restrict line = resize->line;
    for (int32_t x = 0; x < width; x++) {
        soft[x] = softness(near[x]) | softness(near[width + x]) | softness(far[x]) | softness(far[width + x]);
        any |= soft[x];
    }
    if (!any)
        return false;
    for (int32_t x = 0; x < width; x++)
        line[x] = mix((int16_t)mix(near[x], near[width + x], y_share), (int16_t)mix(far[x], far[width + x], y_share),
                      z_share);
    return true;
}

/// Blends each voxel of a row from eight old ones, unless all are plain. New solid takes the material of the deepest.
static void blend_row(resizer *resize, int32_t first, int32_t index) {
    const samples *xs = &resize->along[0];
    for (int32_t x = 0; x < xs->count; x++, index++) {
        const int32_t below = xs->below[x];
        if (!(resize->line_softness[below] | resize->line_softness[below + 1]))
            continue;
        const int32_t sum = mix(resize->line[below], resize->line[below + 1], xs->share[x]);
        const int64_t depth = (vxsi_abs64(sum) * resize->depth_scale + ((int64_t)1 << 31)) >> 32;
        resize->densities[index] =
            (int8_t)(sum > 0 ? vxsi_clamp64(depth, 1, VXS_DENSITY_MAX) : -vxsi_min64(depth, VXS_DENSITY_MAX));
        if (sum <= 0)
            resize->materials[index] = 0;
        else if (!resize->materials[index])
            resize->materials[index] = deepest_material(resize, first + below);
    }
}

/// Whether any voxel is soft in so many old ones from `first` on, or in those behind them.
static bool has_soft(const resizer *resize, int32_t first, int32_t count) {
    const int8_t *near = resize->old_densities + first, *far = near + resize->along[2].stride;
    uint8_t soft = 0;
    for (int32_t index = 0; index < count; index++)
        soft |= softness(near[index]) | softness(far[index]);
    return soft;
}

static void blend_surface(resizer *resize) {
    const samples *xs = &resize->along[0], *ys = &resize->along[1], *zs = &resize->along[2];
    for (int32_t z = 0; z < zs->count; z++) {
        if (!has_soft(resize, zs->below[z], zs->stride))
            continue;
        for (int32_t y = 0; y < ys->count; y++) {
            const int32_t first = zs->below[z] + ys->below[y];
            if (blend_line(resize, first, ys->share[y], zs->share[z]))
                blend_row(resize, first, (z * ys->count + y) * xs->count);
        }
    }
}

static vxs_status make(void *user, vxsi_range place, vxsi_range origin, vxs_error *error) {
    resizer *resize = user;
    const vxs_status status = vxs_voxels_read(resize->source, vxsi_range_extent(origin), resize->old_materials,
                                              resize->has_density ? resize->old_densities : NULL, error);
    if (status)
        return status;
    find_samples(resize, place, origin);
    take_nearest(resize->along, resize->old_materials, resize->materials);
    if (resize->has_density) {
        for (size_t index = 0, count = (size_t)vxsi_range_count(place); index < count; index++)
            resize->densities[index] = resize->materials[index] ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX;
        blend_surface(resize);
    }
    return vxs_voxels_write(resize->target, vxsi_range_extent(place), resize->materials,
                            resize->has_density ? resize->densities : NULL, error);
}

/// The new voxels whose middles lay in `old`, as far as that can be told in 32 bits.
static vxsi_range stretch(vxsi_range old, vxsi_range from, vxsi_range to) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t before = vxsi_range_side(from, axis), after = vxsi_range_side(to, axis);
        for (int end = 0; end < 2; end++) {
            int32_t *at = end ? &old.max[axis] : &old.min[axis];
            const int64_t moved = -vxsi_divide_down(before - 2 * after * (*at - from.min[axis]), 2 * before);
            *at = (int32_t)vxsi_clamp64(to.min[axis] + moved, -2 * VXS_VOLUME_REACH, 2 * VXS_VOLUME_REACH);
        }
    }
    return old;
}

static vxs_status check(vxsi_range bounds, vxsi_range from, vxsi_range to, vxs_error *error) {
    vxs_status status = vxsi_range_check(from, "to resize from", error);
    if (status || (status = vxsi_range_check(to, "to resize to", error)))
        return status;
    if (vxsi_range_is_empty(from) || vxsi_range_is_empty(to))
        return vxsi_fail(error, VXS_INVALID, "each side of a resize needs at least one voxel, before and after");
    if (vxsi_range_is_empty(bounds))
        return VXS_OK;
    const vxsi_range stretched = stretch(bounds, from, to);
    for (int axis = 0; axis < 3; axis++)
        if (vxsi_range_side(stretched, axis) > vxsi_max(LONGEST_STRETCHED, vxsi_range_side(bounds, axis)))
            return vxsi_fail(error, VXS_TOO_LARGE, "a resize can stretch a volume to at most %d voxels along %c",
                             LONGEST_STRETCHED, 'x' + axis);
    return vxsi_range_check(stretched, "that a resize gives", error);
}

static vxs_status run(resizer *resize, vxsi_range bounds, vxs_error *error) {
    int64_t least = (int64_t)LONGEST_STRETCHED * WHOLE;
    for (int axis = 0; axis < 3; axis++)
        least =
            vxsi_min64(least, (int64_t)vxsi_range_side(resize->to, axis) * WHOLE / vxsi_range_side(resize->from, axis));
    resize->depth_scale = (int32_t)vxsi_max64(least, 1);
    vxs_volume_clear(resize->target);
    if (vxsi_range_is_empty(bounds))
        return VXS_OK;
    const vxsi_range old = vxsi_range_grow(bounds, resize->has_density ? VXSI_FRINGE + 1 : 0);
    const vxsi_transfer transfer = {resize->source, find_origin, fill, make, resize};
    return vxsi_transfer_run(&transfer, vxsi_range_overlap(stretch(old, resize->from, resize->to), vxsi_range_all()),
                             error);
}

vxs_status vxs_volume_resize(vxs_volume *volume, vxs_extent from, vxs_extent to, vxs_error *error) {
    const vxs_volume_info info = vxs_volume_get_info(volume);
    vxs_status status = check(vxsi_range_of(info.bounds), vxsi_range_of(from), vxsi_range_of(to), error);
    if (status)
        return status;
    resizer *resize = vxsi_allocate(vxsi_reshape_allocator(volume), 1, sizeof *resize);
    if (!resize)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    resize->source = volume;
    resize->from = vxsi_range_of(from);
    resize->to = vxsi_range_of(to);
    resize->has_density = info.has_density;
    if (!(status = vxs_volume_copy(volume, &resize->target, error)))
        status = vxsi_reshape_end(volume, resize->target, run(resize, vxsi_range_of(info.bounds), error), error);
    vxsi_release(vxsi_reshape_allocator(volume), resize);
    return status;
}
