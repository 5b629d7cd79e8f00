// Three lines through each voxel vote on whether it is inside. Regions far from any facet are settled as a whole.
#include "volume/voxelize.h"

#include "base/options.h"
#include "volume/quantize.h"

#include <math.h>
#include <string.h>

enum { SIDE = VXS_VOLUME_REGION, LIGHT_GREY = 0xC8C8C8, COLOUR_SAMPLES = 1 << 17 };

/// The lowest and highest sum of votes in a region.
typedef struct tally {
    int8_t least, most;
    bool has_facets;
} tally;

typedef struct voxelizer {
    vxs_voxelize_options options;
    vxs_volume *volume;
    vxsi_facets facets;
    vxsi_lines lines[3];
    tally *tallies;
    vxsi_quantizer quantizer;
    vxs_palette palette;
    vxsi_skin skin;
    int8_t votes[VXSI_PADDED_VOXELS];
    uint64_t inside[VXSI_PADDED_ROWS], thin[VXSI_PADDED_ROWS], shallow[VXSI_PADDED_ROWS];
    uint8_t materials[VXSI_REGION_VOXELS];
    int8_t densities[VXSI_REGION_VOXELS];
} voxelizer;

static uint32_t colour_at(const voxelizer *work, const vxsi_facet *facet, double u, double v) {
    const vxs_voxelize_options *options = &work->options;
    return options->colour ? options->colour(options->user, facet->mesh, facet->triangle, u, v) & 0xFFFFFF : LIGHT_GREY;
}

/// In voxels.
static double area_of(const vxsi_facet *facet) {
    int64_t normal[3];
    vxsi_facet_normal(facet, normal);
    const double x = (double)normal[0], y = (double)normal[1], z = (double)normal[2];
    return sqrt(x * x + y * y + z * z) / (2 * VXSI_SUBVOXELS * VXSI_SUBVOXELS);
}

/// Samples each facet on a lattice that is as fine as its share of the area allows.
static vxs_status choose_colours(voxelizer *work, vxs_error *error) {
    const vxsi_facets *facets = &work->facets;
    double area = 0;
    for (size_t index = 0; index < facets->list.count; index++)
        area += area_of(&facets->list.items[index]);
    VXSI_ARRAY(vxsi_colour_sample) samples = {0};
    bool has_room = true;
    for (size_t index = 0; has_room && index < facets->list.count; index++) {
        const vxsi_facet *facet = &facets->list.items[index];
        const double share = area_of(facet) / area;
        const int steps = 1 + (int)sqrt(2 * share * fmin(4 * area, COLOUR_SAMPLES));
        const uint32_t weight = 1 + (uint32_t)fmin(share * 64 * COLOUR_SAMPLES / (steps * (steps + 1)), 1 << 19);
        for (int u = 0; u < steps; u++)
            for (int v = 0; has_room && u + v < steps; v++)
                has_room = vxsi_array_push(
                    facets->allocator, &samples,
                    (vxsi_colour_sample){colour_at(work, facet, (u + 1.0 / 3) / steps, (v + 1.0 / 3) / steps), weight});
    }
    if (has_room)
        vxsi_quantizer_learn(&work->quantizer, samples.items, samples.count);
    vxsi_release(facets->allocator, samples.items);
    if (!has_room)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    work->palette = *vxs_volume_get_palette(work->volume);
    for (uint32_t material = 1; material <= work->quantizer.count; material++) {
        const uint32_t colour = work->quantizer.colours[material];
        memcpy(work->palette.swatches[material].rgba, (uint8_t[]){colour >> 16, colour >> 8 & 255, colour & 255, 255},
               4);
    }
    return vxs_volume_set_palette(work->volume, &work->palette, error);
}

/// The votes of the lines through a region that no facet crosses.
static tally poll_region(const vxsi_lines *lines, int32_t u, int32_t v, int32_t along) {
    tally own = {.least = INT8_MAX, .most = INT8_MIN};
    for (int32_t line = 0; line < SIDE * SIDE; line++) {
        uint64_t inside;
        const int32_t weight =
            vxsi_lines_vote(lines, u * SIDE + line % SIDE, v * SIDE + line / SIDE, along * SIDE, &inside);
        own.least = (int8_t)vxsi_min(own.least, inside & 1 ? weight : -weight);
        own.most = (int8_t)vxsi_max(own.most, inside & 1 ? weight : -weight);
    }
    return own;
}

static void poll_regions(voxelizer *work, int axis) {
    const int32_t *regions = work->facets.regions, strides[3] = {1, regions[0], regions[0] * regions[1]};
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int32_t row = 0; row < regions[v]; row++) {
        for (int32_t column = 0; column < regions[u]; column++) {
            tally *sum = work->tallies + row * strides[v] + column * strides[u], own = {.has_facets = true};
            for (int32_t along = 0; along < regions[axis]; along++) {
                tally *here = sum + along * strides[axis];
                if (here->has_facets || own.has_facets) // Else the votes are those of the region before.
                    own = here->has_facets ? *here : poll_region(&work->lines[axis], column, row, along);
                here->least = (int8_t)(here->least + (own.has_facets ? 0 : own.least));
                here->most = (int8_t)(here->most + (own.has_facets ? 0 : own.most));
            }
        }
    }
}

static void find_inside(voxelizer *work) {
    static const int32_t strides[3] = {1, VXSI_PADDED, VXSI_PADDED_ROWS};
    const int32_t *corner = work->skin.range.min;
    memset(work->votes, 0, sizeof work->votes);
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (int32_t line = 0; line < VXSI_PADDED_ROWS; line++) {
            const int32_t column = line % VXSI_PADDED, row = line / VXSI_PADDED;
            uint64_t inside;
            const int32_t weight =
                vxsi_lines_vote(&work->lines[axis], corner[u] + column, corner[v] + row, corner[axis], &inside);
            int8_t *votes = work->votes + column * strides[u] + row * strides[v];
            for (int32_t step = 0; step < VXSI_PADDED; step++)
                votes[step * strides[axis]] =
                    (int8_t)(votes[step * strides[axis]] + (inside >> step & 1 ? weight : -weight));
        }
    }
    for (size_t row = 0; row < VXSI_PADDED_ROWS; row++) {
        work->inside[row] = 0;
        for (size_t x = 0; x < VXSI_PADDED; x++)
            work->inside[row] |= (uint64_t)(work->votes[row * VXSI_PADDED + x] > 0) << x;
    }
}

/// A touched voxel with nothing inside round it belongs to a sheet or a wire. Its touched neighbours join it to the
/// rest.
static void find_thin(voxelizer *work) {
    memcpy(work->thin, work->inside, sizeof work->thin);
    vxsi_rows_spread(work->thin);
    for (size_t row = 0; row < VXSI_PADDED_ROWS; row++)
        work->thin[row] = work->skin.touched[row] & ~work->thin[row];
    vxsi_rows_spread(work->thin);
    for (size_t row = 0; row < VXSI_PADDED_ROWS; row++) {
        work->thin[row] &= work->skin.touched[row];
        work->shallow[row] = ~work->inside[row];
    }
    for (int step = 0; step < VXSI_FRINGE; step++)
        vxsi_rows_spread(work->shallow);
}

static void paint_row(voxelizer *work, int32_t y, int32_t z, float far) {
    const double half_diagonal = 0.87;
    const vxsi_skin *skin = &work->skin;
    const int32_t row = (z + VXSI_FRINGE) * VXSI_PADDED + y + VXSI_FRINGE, first = (z * SIDE + y) * SIDE - VXSI_FRINGE;
    for (int32_t x = VXSI_FRINGE; x < VXSI_FRINGE + SIDE; x++) {
        const bool is_inside = work->inside[row] >> x & 1, is_solid = is_inside || work->thin[row] >> x & 1;
        const float gap = skin->gaps[row * VXSI_PADDED + x];
        uint8_t material = is_solid ? work->quantizer.commonest : 0;
        double depth = is_solid ? VXSI_FRINGE : -VXSI_FRINGE;
        if (gap < far && is_solid) {
            const vxsi_facet *facet = &work->facets.list.items[skin->nearest[row * VXSI_PADDED + x]];
            const int32_t at[3] = {skin->range.min[0] + x, skin->range.min[1] + VXSI_FRINGE + y,
                                   skin->range.min[2] + VXSI_FRINGE + z};
            double u, v;
            vxsi_facet_locate(facet, at, &u, &v);
            material = vxsi_quantizer_find(&work->quantizer, colour_at(work, facet, u, v));
        }
        if (gap < far && work->shallow[row] >> x & 1) // Faces that are buried in another mesh leave no densities.
            depth = is_inside ? sqrt((double)gap) : (is_solid ? half_diagonal : 0) - sqrt((double)gap);
        work->materials[first + x] = material;
        work->densities[first + x] =
            (int8_t)vxsi_clamp64((int64_t)floor(depth * VXS_DENSITY_VOXEL + 0.5), -VXS_DENSITY_MAX, VXS_DENSITY_MAX);
    }
}

static vxs_status draw_region(voxelizer *work, int32_t place, const uint64_t *bins, size_t count, vxs_error *error) {
    const tally own = work->tallies[place];
    if (!count && own.most <= 0)
        return VXS_OK;
    vxsi_range range, placed;
    for (int axis = 0; axis < 3; place /= work->facets.regions[axis++]) {
        range.min[axis] = place % work->facets.regions[axis] * SIDE;
        range.max[axis] = range.min[axis] + SIDE;
        placed.min[axis] = range.min[axis] + work->facets.corner[axis];
        placed.max[axis] = placed.min[axis] + SIDE;
    }
    if (!count && own.least > 0)
        return vxsi_range_fill(work->volume, placed, work->quantizer.commonest, error);
    const int32_t reach = work->options.smooth ? VXSI_FRINGE : 1;
    work->skin.range = vxsi_range_grow(range, VXSI_FRINGE);
    vxsi_skin_draw(&work->skin, &work->facets, bins, count, reach);
    if (!work->options.hollow)
        find_inside(work);
    find_thin(work);
    for (int32_t row = 0; row < SIDE * SIDE; row++)
        paint_row(work, row % SIDE, row / SIDE, (float)(reach * reach));
    return vxs_voxels_write(work->volume, vxsi_range_extent(placed), work->materials,
                            work->options.smooth ? work->densities : NULL, error);
}

static vxs_status run(voxelizer *work, const vxs_geometry *geometry, vxs_error *error) {
    vxsi_facets *facets = &work->facets;
    vxs_status status = vxsi_facets_gather(facets, geometry, &work->options, error);
    if (status || (status = choose_colours(work, error)))
        return status;
    const int32_t regions = facets->regions[0] * facets->regions[1] * facets->regions[2];
    if (!(work->tallies = vxsi_allocate_zeroed(facets->allocator, (size_t)regions, sizeof *work->tallies)))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const uint64_t *bins = facets->bins.items, *end = bins + facets->bins.count;
    for (size_t index = 0; index < facets->bins.count; index++)
        work->tallies[bins[index] >> 32].has_facets = true;
    for (int axis = 0; axis < 3 && !work->options.hollow && !status; axis++)
        if (!(status = vxsi_lines_draw(&work->lines[axis], facets, axis, error)))
            poll_regions(work, axis);
    for (int32_t place = 0; place < regions && !status; place++) {
        const uint64_t *first = bins;
        while (bins < end && *bins >> 32 == (uint64_t)place)
            bins++;
        status = draw_region(work, place, first, (size_t)(bins - first), error);
    }
    return status;
}

static vxs_status voxelize(vxs_volume *volume, const vxs_geometry *geometry, const vxs_voxelize_options *options,
                           vxs_error *error) {
    vxs_voxelize_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "set the options' size to sizeof(vxs_voxelize_options)");
    if (!isfinite(known.voxel) || known.voxel < 0)
        return vxsi_fail(error, VXS_INVALID, "a voxel's side must be a finite number above 0");
    known.resolution = known.resolution ? known.resolution : 64;
    const vxs_allocator *allocator = vxsi_reshape_allocator(volume);
    voxelizer *work = vxsi_allocate_zeroed(allocator, 1, sizeof *work);
    if (!work)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    work->options = known;
    work->volume = volume;
    work->facets.allocator = allocator;
    const vxs_status status = run(work, geometry, error);
    for (int axis = 0; axis < 3; axis++) {
        vxsi_release(allocator, work->lines[axis].starts);
        vxsi_release(allocator, work->lines[axis].crossings);
    }
    vxsi_release(allocator, work->facets.list.items);
    vxsi_release(allocator, work->facets.bins.items);
    vxsi_release(allocator, work->tallies);
    vxsi_release(allocator, work);
    return status;
}

vxs_status vxs_volume_from_geometry(const vxs_geometry *geometry, const vxs_voxelize_options *options,
                                    const vxs_volume_options *storage, vxs_volume **volume, vxs_error *error) {
    vxs_status status = vxs_volume_create(storage, volume, error);
    if (!status && (status = voxelize(*volume, geometry, options, error))) {
        vxs_volume_destroy(*volume);
        *volume = NULL;
    }
    return status;
}
