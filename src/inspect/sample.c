// A world becomes a volume. A voxel's density is its upright distance from the nearest end of a span, so a surface
// through the densities passes through each column's exact top.
#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "voxspan/boxes.h"
#include "voxspan/dig.h"
#include "world/world.h"

enum {
    SIDE = VXS_VOLUME_REGION,
    REGION_VOXELS = SIDE * SIDE * SIDE,
    SWATCHES = 255,
    MARGIN = 3, // Voxels past a span's end whose densities it may set.
    MOST_REGIONS = 1 << 22,
};
_Static_assert((int)SIDE == (int)VXSI_TILE_SIDE, "a tile's columns are those of a region of voxels");

typedef struct sampler {
    const vxs_world *world;
    vxs_volume *volume;
    vxs_extent box;
    double rise; // Voxels in a height step.
    vxsi_columns columns;
    vxs_palette palette;
    uint8_t swatches[VXSI_MATERIAL_LIMIT]; // By the world's material.
    uint8_t materials[REGION_VOXELS];
    int8_t densities[REGION_VOXELS];
} sampler;

static uint8_t find_nearest_swatch(const vxs_palette *palette, const uint8_t *rgba) {
    int32_t least = INT32_MAX, nearest = 1;
    for (int32_t swatch = 1; swatch <= SWATCHES; swatch++) {
        int32_t distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int32_t apart = palette->swatches[swatch].rgba[channel] - rgba[channel];
            distance += apart * apart;
        }
        nearest = distance < least ? swatch : nearest;
        least = vxsi_min(least, distance);
    }
    return (uint8_t)nearest;
}

/// Takes the whole characters that fit. A byte that is no printable UTF-8 becomes a question mark.
static void name_swatch(vxs_swatch *swatch, const char *name) {
    for (size_t at = 0; name[at];) {
        const size_t found = vxsi_text_character(name + at), length = found ? found : 1;
        if (at + length >= sizeof swatch->name)
            break;
        memcpy(swatch->name + at, found ? name + at : "?", length);
        at += length;
    }
}

static void make_palette(sampler *self) {
    self->palette = *vxs_volume_get_palette(self->volume);
    for (uint32_t index = 0; index < self->world->material_count; index++) {
        const char *name = self->world->materials[index].name;
        const uint32_t colour = vxs_material_get_colour(name);
        vxs_swatch swatch = {.rgba = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, UINT8_MAX},
                             .roughness = 1};
        name_swatch(&swatch, name);
        if (index < SWATCHES)
            self->palette.swatches[index + 1] = swatch;
        self->swatches[index] =
            index < SWATCHES ? (uint8_t)(index + 1) : find_nearest_swatch(&self->palette, swatch.rgba);
    }
}

static int32_t voxel_at(double voxels) {
    return (int32_t)__builtin_floor(__builtin_fmax(-VXS_VOLUME_REACH, __builtin_fmin(VXS_VOLUME_REACH, voxels)));
}

static int32_t density_of(double distance) {
    return vxsi_max(1, (int32_t)__builtin_fmin(VXS_DENSITY_MAX, distance * VXS_DENSITY_VOXEL + 0.5));
}

/// Lays a span over those below it in one column of `slab`. It is made a voxel thick at least, so that no floor falls
/// between two middles, and the voxels on either side of its top heed that alone.
static void sample_span(sampler *self, vxs_extent slab, size_t column, vxsi_span span) {
    const double top = span.top * self->rise, bottom = __builtin_fmin(span.bottom * self->rise, top - 1);
    const int32_t end = vxsi_min(slab.max.y, voxel_at(top) + MARGIN);
    for (int32_t y = vxsi_max(slab.min.y, voxel_at(bottom) - MARGIN); y < end; y++) {
        const size_t at = column + (size_t)(y - slab.min.y) * (size_t)(slab.max.x - slab.min.x);
        const double under_top = top - (y + 0.5), over_bottom = y + 0.5 - bottom;
        if (under_top > 0 && over_bottom >= 0) {
            self->materials[at] = self->swatches[vxsi_traits_material(span.traits)];
            self->densities[at] =
                (int8_t)density_of(under_top <= 1 ? under_top : __builtin_fmin(under_top, over_bottom));
        } else if (self->densities[at] < -VXS_DENSITY_VOXEL) {
            const int32_t density = -density_of(under_top > 0 ? -over_bottom : -under_top);
            self->densities[at] = (int8_t)vxsi_max(self->densities[at], density);
        }
    }
}

static vxs_status sample_slab(sampler *self, vxs_extent slab, vxs_error *error) {
    const size_t width = (size_t)(slab.max.x - slab.min.x), layer = width * (size_t)(slab.max.y - slab.min.y);
    memset(self->materials, 0, sizeof self->materials);
    memset(self->densities, -VXS_DENSITY_MAX, sizeof self->densities);
    for (size_t cell = 0; cell + 1 < self->columns.starts.count; cell++)
        for (uint32_t index = self->columns.starts.items[cell]; index < self->columns.starts.items[cell + 1]; index++)
            if (vxsi_traits_is_ground(self->columns.spans.items[index].traits))
                sample_span(self, slab, cell % width + cell / width * layer, self->columns.spans.items[index]);
    return vxs_voxels_write(self->volume, slab, self->materials, self->densities, error);
}

/// The part of the box over some cells, and round some heights in steps.
static vxs_extent find_part(const sampler *self, vxsi_extent cells, int32_t bottom, int32_t top) {
    const vxs_extent box = self->box;
    return (vxs_extent){{vxsi_max(box.min.x, cells.min_x),
                         vxsi_max(box.min.y, voxel_at(bottom * self->rise) - MARGIN - 1),
                         vxsi_max(box.min.z, cells.min_z)},
                        {vxsi_min(box.max.x, cells.max_x + 1), vxsi_min(box.max.y, voxel_at(top * self->rise) + MARGIN),
                         vxsi_min(box.max.z, cells.max_z + 1)}};
}

static bool is_empty(vxs_extent part) {
    return part.min.x >= part.max.x || part.min.y >= part.max.y || part.min.z >= part.max.z;
}

static vxsi_extent cells_of(vxs_extent part) {
    return (vxsi_extent){part.min.x, part.min.z, part.max.x - 1, part.max.z - 1};
}

static vxs_status sample_tile(sampler *self, vxsi_extent cells, vxs_error *error) {
    vxs_status status = vxsi_tile_decode(&self->world->allocator, &self->world->view, cells, &self->columns);
    if (status != VXS_OK)
        return vxsi_fail_plainly(error, status);
    int32_t bottom = VXSI_SKY, top = VXSI_ABYSS;
    for (size_t index = 0; index < self->columns.spans.count; index++) {
        bottom = vxsi_min(bottom, self->columns.spans.items[index].bottom);
        top = vxsi_max(top, self->columns.spans.items[index].top);
    }
    const vxs_extent part = find_part(self, cells, bottom, top);
    for (vxs_extent slab = part; slab.min.y < part.max.y && status == VXS_OK; slab.min.y = slab.max.y) {
        slab.max.y = vxsi_min(part.max.y, (slab.min.y | (SIDE - 1)) + 1);
        status = sample_slab(self, slab, error);
    }
    return status;
}

static vxs_status sample_regions(sampler *self, vxs_error *error) {
    vxs_status status = VXS_OK;
    for (uint32_t index = 0; index < self->world->region_count; index++) {
        const vxsi_region *region = &self->world->regions[index];
        const vxs_extent part = find_part(self, region->cells, region->bottom, region->top);
        const vxsi_extent tiles = vxsi_extent_squares(cells_of(part), VXSI_TILE_SHIFT);
        for (int32_t z = tiles.min_z; z <= tiles.max_z && !is_empty(part); z++)
            for (int32_t x = tiles.min_x; x <= tiles.max_x && status == VXS_OK; x++)
                status = sample_tile(self, vxsi_extent_common(cells_of(part), vxsi_square_cells(x, z, VXSI_TILE_SHIFT)),
                                     error);
    }
    return status;
}

static vxs_status check_size(const sampler *self, vxs_error *error) {
    const vxs_world *world = self->world;
    for (uint32_t index = 0; index < world->place_count; index++) {
        const vxs_region place = world->places[index];
        const vxsi_extent cells = vxsi_square_cells(place.x, place.z, world->view.grid.region_shift);
        if (vxsi_extents_overlap(cells, cells_of(self->box)) && !vxs_world_is_loaded(world, place))
            return vxsi_fail(error, VXS_NOT_LOADED, "region (%d, %d) is not loaded", place.x, place.z);
    }
    double regions = 0;
    for (const vxsi_region *region = world->regions; region < world->regions + world->region_count; region++) {
        const vxs_extent part = find_part(self, region->cells, region->bottom, region->top);
        const double tiles = (double)vxsi_extent_area(vxsi_extent_squares(cells_of(part), VXSI_TILE_SHIFT));
        regions += is_empty(part) ? 0 : tiles * (part.max.y - part.min.y + SIDE) / SIDE;
    }
    if (regions > MOST_REGIONS)
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "the world fills more than 137 billion voxels of a cell each; "
                         "take a part of it, or coarsen it");
    return VXS_OK;
}

static vxs_status read_box(sampler *self, const vxs_sampling_options *options, vxs_error *error) {
    const vxs_world *world = self->world;
    const vxsi_grid *grid = &world->view.grid;
    const vxs_point min = vxsi_swap_axes(grid, options->min ? *options->min : world->info.min);
    const vxs_point max = vxsi_swap_axes(grid, options->max ? *options->max : world->info.max);
    if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z))
        return vxsi_fail(error, VXS_INVALID, "the box must be of numbers, with its min under its max");
    const double ends[] = {min.x, min.y, min.z, -max.x, -max.y, -max.z};
    int32_t voxels[6];
    for (int end = 0; end < 6; end++) {
        const bool is_given = end < 3 ? options->min : options->max;
        if (!is_given && !(__builtin_fabs(ends[end] / grid->cell) < VXS_VOLUME_REACH - SIDE))
            return vxsi_fail(error, VXS_TOO_LARGE, "the world reaches over %d cells from its origin; take a part of it",
                             VXS_VOLUME_REACH);
        voxels[end] = voxel_at(ends[end] / grid->cell + (is_given ? 1e-6 : -MARGIN - 1));
    }
    self->box = (vxs_extent){{voxels[0], voxels[1], voxels[2]}, {-voxels[3], -voxels[4], -voxels[5]}};
    return check_size(self, error);
}

vxs_status vxs_world_sample(const vxs_world *world, const vxs_sampling_options *options, vxs_volume **volume,
                            vxs_placement *placement, vxs_error *error) {
    vxs_sampling_options known = {0};
    *volume = NULL;
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "options.size must be sizeof(vxs_sampling_options)");
    if (placement && !vxsi_options_are_sized(placement))
        return vxsi_fail(error, VXS_INVALID, "placement.size must be sizeof(vxs_placement)");
    sampler *self = vxsi_allocate_zeroed(&world->allocator, 1, sizeof *self);
    if (!self)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    self->world = world;
    self->rise = world->view.grid.height_step / world->view.grid.cell;
    vxs_status status = vxs_volume_create(known.storage, &self->volume, error);
    if (status == VXS_OK)
        status = read_box(self, &known, error);
    if (status == VXS_OK) {
        make_palette(self);
        status = vxs_volume_set_palette(self->volume, &self->palette, error);
    }
    if (status == VXS_OK)
        status = sample_regions(self, error);
    if (status == VXS_OK && placement)
        vxsi_options_write(placement, &(vxs_placement){.voxel = world->view.grid.cell}, sizeof *placement);
    if (status == VXS_OK)
        *volume = self->volume;
    else
        vxs_volume_destroy(self->volume);
    vxsi_columns_release(&world->allocator, &self->columns);
    vxsi_release(&world->allocator, self);
    return status;
}
