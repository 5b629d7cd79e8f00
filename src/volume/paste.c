#include "base/options.h"
#include "volume/paste_palette.h"
#include "volume/transfer.h"
#include "voxspan/shaping.h"

typedef struct channels {
    uint8_t materials[VXSI_REGION_VOXELS];
    int8_t densities[VXSI_REGION_VOXELS];
} channels;

typedef struct paster {
    vxs_volume *target;
    const vxs_volume *source;
    vxsi_range from, to;
    int axes[3]; ///< The source's, for each of the target's.
    bool backward[3];
    bool with_air, has_density, turns, renumbers;
    uint8_t numbers[256];
    channels pasted, other;
} paster;

static vxsi_range find_origin(void *user, vxsi_range place) {
    const paster *paste = user;
    vxsi_range origin = {0};
    for (int axis = 0; axis < 3; axis++) {
        const int own = paste->axes[axis];
        origin.min[own] = paste->from.min[own] + (paste->backward[axis] ? paste->to.max[axis] - place.max[axis]
                                                                        : place.min[axis] - paste->to.min[axis]);
        origin.max[own] = origin.min[own] + vxsi_range_side(place, axis);
    }
    return origin;
}

static vxs_status fill(void *user, vxsi_range place, uint8_t material, vxs_error *error) {
    const paster *paste = user;
    return material || paste->with_air ? vxsi_range_fill(paste->target, place, paste->numbers[material], error)
                                       : VXS_OK;
}

static void turn(const paster *paste, vxsi_range place, vxsi_range origin, const uint8_t *from, uint8_t *to) {
    const int32_t strides[3] = {1, vxsi_range_side(origin, 0), vxsi_range_side(origin, 0) * vxsi_range_side(origin, 1)};
    int32_t steps[3], sides[3];
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] = vxsi_range_side(place, axis);
        steps[axis] = strides[paste->axes[axis]];
        if (paste->backward[axis]) {
            from += (sides[axis] - 1) * steps[axis];
            steps[axis] = -steps[axis];
        }
    }
    for (int32_t z = 0; z < sides[2]; z++)
        for (int32_t y = 0; y < sides[1]; y++)
            for (int32_t x = 0; x < sides[0]; x++)
                *to++ = from[x * steps[0] + y * steps[1] + z * steps[2]];
}

static void lay_over(channels *restrict over, const channels *restrict under, size_t count, bool has_density) {
    for (size_t index = 0; index < count; index++)
        over->materials[index] |= under->materials[index] & (uint8_t) - !over->materials[index];
    for (size_t index = 0; has_density && index < count; index++)
        over->densities[index] = (int8_t)vxsi_max(over->densities[index], under->densities[index]);
}

static vxs_status read_channels(const paster *paste, const vxs_volume *volume, vxsi_range range, channels *into,
                                vxs_error *error) {
    return vxs_voxels_read(volume, vxsi_range_extent(range), into->materials,
                           paste->has_density ? into->densities : NULL, error);
}

static vxs_status make(void *user, vxsi_range place, vxsi_range origin, vxs_error *error) {
    paster *paste = user;
    channels *pasted = &paste->pasted, *other = &paste->other;
    const size_t count = (size_t)vxsi_range_count(place);
    vxs_status status = read_channels(paste, paste->source, origin, paste->turns ? other : pasted, error);
    if (status)
        return status;
    if (paste->turns)
        turn(paste, place, origin, other->materials, pasted->materials);
    if (paste->turns && paste->has_density)
        turn(paste, place, origin, (const uint8_t *)other->densities, (uint8_t *)pasted->densities);
    if (paste->renumbers)
        for (size_t index = 0; index < count; index++)
            pasted->materials[index] = paste->numbers[pasted->materials[index]];
    if (!paste->with_air) {
        if ((status = read_channels(paste, paste->target, place, other, error)))
            return status;
        lay_over(pasted, other, count, paste->has_density);
    }
    return vxs_voxels_write(paste->target, vxsi_range_extent(place), pasted->materials,
                            paste->has_density ? pasted->densities : NULL, error);
}

static vxs_status read_axes(paster *paste, vxs_coord given, vxs_error *error) {
    const int32_t axes[3] = {given.x, given.y, given.z};
    unsigned seen = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t named = given.x || given.y || given.z ? vxsi_abs64(axes[axis]) : axis + 1;
        seen |= 1U << vxsi_min64(named, 4);
        paste->axes[axis] = (int)(named - 1);
        paste->backward[axis] = axes[axis] < 0;
        paste->turns |= paste->backward[axis] || paste->axes[axis] != axis;
    }
    if (seen == (2 | 4 | 8))
        return VXS_OK;
    return vxsi_fail(error, VXS_INVALID, "the axes are %d, %d and %d; give each of 1, 2 and 3 once, with any sign",
                     given.x, given.y, given.z);
}

static vxs_status find_ranges(paster *paste, const vxs_paste_options *options, vxs_error *error) {
    const vxs_volume_info info = vxs_volume_get_info(paste->source);
    const bool is_whole = !vxsi_range_is_given(vxsi_range_of(options->from));
    paste->from = vxsi_range_of(is_whole ? info.bounds : options->from);
    vxs_status status = vxsi_range_check(paste->from, "to copy", error);
    if (status || (status = read_axes(paste, options->axes, error)))
        return status;
    paste->to = vxsi_range_of((vxs_extent){options->to, options->to});
    for (int axis = 0; axis < 3; axis++)
        paste->to.max[axis] = (int32_t)vxsi_min64(
            (int64_t)paste->to.min[axis] + vxsi_range_side(paste->from, paste->axes[axis]), INT32_MAX);
    status = vxsi_range_check(paste->to, "that is pasted", error);
    if (!status && is_whole && info.voxels && info.has_density && !paste->with_air) {
        paste->from = vxsi_range_grow(paste->from, VXSI_FRINGE);
        paste->to = vxsi_range_grow(paste->to, VXSI_FRINGE);
    }
    return status;
}

static vxs_status run(paster *paste, const vxs_paste_options *options, vxs_error *error) {
    paste->with_air = options->with_air;
    paste->has_density =
        vxs_volume_get_info(paste->source).has_density || vxs_volume_get_info(paste->target).has_density;
    vxs_status status = find_ranges(paste, options, error);
    if (status || vxsi_range_is_empty(paste->from))
        return status;
    for (int material = 0; material < 256; material++)
        paste->numbers[material] = (uint8_t)material;
    if (options->palette != VXS_PASTE_NUMBERS &&
        (status = vxsi_palette_match(paste->target, paste->source, paste->from, options->palette == VXS_PASTE_ADD,
                                     paste->numbers, error)))
        return status;
    for (int material = 0; material < 256; material++)
        paste->renumbers |= paste->numbers[material] != material;
    const vxsi_transfer transfer = {paste->source, find_origin, fill, make, paste};
    return vxsi_transfer_run(&transfer, vxsi_range_overlap(paste->to, vxsi_range_all()), error);
}

vxs_status vxs_volume_paste(vxs_volume *volume, const vxs_volume *source, const vxs_paste_options *options,
                            vxs_error *error) {
    vxs_paste_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "set the options' size to sizeof(vxs_paste_options)");
    if (known.palette > VXS_PASTE_NUMBERS)
        return vxsi_fail(error, VXS_INVALID, "%u is no vxs_paste_palette", known.palette);
    paster *paste = vxsi_allocate_zeroed(vxsi_reshape_allocator(volume), 1, sizeof *paste);
    if (!paste)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    paste->source = source;
    vxs_status status = vxs_volume_copy(volume, &paste->target, error);
    if (!status)
        status = vxsi_reshape_end(volume, paste->target, run(paste, &known, error), error);
    vxsi_release(vxsi_reshape_allocator(volume), paste);
    return status;
}
