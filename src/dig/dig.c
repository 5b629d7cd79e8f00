// Where two volumes differ, both are drawn. A column that differs loses the old one's spans and gains the new one's, so
// whatever else the world has there stays.
#include "base/hash.h"
#include "base/mix.h"
#include "base/status.h"
#include "dig/quarry.h"
#include "dig/swatches.h"
#include "instance/batch.h"
#include "world/places.h"

enum { NOW, BEFORE, SIDE = VXS_VOLUME_REGION, REGION_VOXELS = SIDE * SIDE * SIDE, MOST_PATCHES = 1 << 22 };

/// The cells of one tile that may have changed.
typedef struct patch {
    vxs_region tile;
    vxsi_extent cells;
} patch;

/// One of the two volumes.
typedef struct version {
    vxsi_pillars set;
    vxs_extent bounds;
    vxsi_columns columns; // Of the tile in hand. Their materials are ranks in the roll.
    uint8_t materials[REGION_VOXELS];
    int8_t densities[REGION_VOXELS];
} version;

typedef struct digger {
    const vxs_allocator *allocator;
    const vxsi_grid *grid;
    vxsi_siting siting;
    vxsi_slopes slopes;
    vxsi_roll roll;
    version versions[2];
    VXSI_ARRAY(patch) patches;
    vxsi_canvas canvas;
    vxsi_spade spade;
    vxs_status listing;
    vxs_error *error;
} digger;

/// A cap tilts by the columns beside it, so those count too.
static vxs_status add_patches(digger *self, vxsi_extent columns) {
    const vxs_extent now = self->versions[NOW].bounds, before = self->versions[BEFORE].bounds;
    const vxsi_extent solid = {vxsi_min(now.min.x, before.min.x), vxsi_min(now.min.z, before.min.z),
                               vxsi_max(now.max.x, before.max.x) - 1, vxsi_max(now.max.z, before.max.z) - 1};
    if (vxsi_extent_is_empty(columns) || !vxsi_extents_overlap(vxsi_extent_grow(columns, 1), solid))
        return VXS_OK;
    columns = vxsi_extent_common(vxsi_extent_grow(columns, 1), solid);
    const vxs_extent box = {{columns.min_x, now.min.y, columns.min_z},
                            {columns.max_x + 1, now.min.y, columns.max_z + 1}};
    const vxsi_extent cells = vxsi_siting_cells(&self->siting, box);
    const vxsi_extent tiles = vxsi_extent_squares(cells, VXSI_TILE_SHIFT);
    if (self->patches.count + vxsi_extent_area(tiles) > MOST_PATCHES)
        return vxsi_fail(self->error, VXS_TOO_LARGE, "the two volumes differ in too many tiles; bake the new one");
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++)
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++)
            if (!vxsi_array_push(self->allocator, &self->patches,
                                 (patch){{x, z}, vxsi_extent_common(cells, vxsi_square_cells(x, z, VXSI_TILE_SHIFT))}))
                return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    return VXS_OK;
}

static bool note_block(void *user, const vxs_block *block) {
    digger *self = user;
    const vxs_extent box = block->extent;
    self->listing = add_patches(self, (vxsi_extent){box.min.x, box.min.z, box.max.x - 1, box.max.z - 1});
    return self->listing == VXS_OK;
}

/// Narrows a region down to the columns that differ.
static bool note_difference(void *user, const vxs_block *block) {
    digger *self = user;
    if (block->extent.max.x - block->extent.min.x > SIDE)
        return note_block(user, block);
    version *now = &self->versions[NOW], *before = &self->versions[BEFORE];
    for (version *each = now; each <= before && self->listing == VXS_OK; each++)
        self->listing = vxs_voxels_read(each->set.volume, block->extent, each->materials, each->densities, self->error);
    vxsi_extent columns = VXSI_NO_EXTENT;
    for (int32_t row = 0; row < REGION_VOXELS && self->listing == VXS_OK; row += SIDE) {
        if (memcmp(now->materials + row, before->materials + row, SIDE) == 0 &&
            memcmp(now->densities + row, before->densities + row, SIDE) == 0)
            continue;
        for (int32_t at = row; at < row + SIDE; at++)
            if (now->materials[at] != before->materials[at] || now->densities[at] != before->densities[at])
                vxsi_extent_include(&columns, block->extent.min.x + at - row,
                                    block->extent.min.z + row / (SIDE * SIDE));
    }
    if (self->listing == VXS_OK)
        self->listing = add_patches(self, columns);
    return self->listing == VXS_OK;
}

/// A swatch that is called otherwise may be anywhere.
static vxs_status list_patches(digger *self) {
    const vxs_volume *now = self->versions[NOW].set.volume, *before = self->versions[BEFORE].set.volume;
    vxs_status status = vxs_volume_compare(now, before, note_difference, self, self->error);
    if (status == VXS_OK && memcmp(self->roll.ranks[NOW], self->roll.ranks[BEFORE], sizeof *self->roll.ranks) != 0)
        status = vxs_volume_visit(now, NULL, note_block, self, self->error);
    vxsi_array_sort(&self->patches, vxsi_places_compare);
    return self->listing != VXS_OK ? self->listing : status;
}

/// The column of voxels at the start of a cell along x (0) or z (2), kept within `low` and `high`.
static int32_t column_at(const digger *self, int axis, double cell, int32_t low, int32_t high) {
    const double *row = self->siting.rows[axis];
    return (int32_t)__builtin_fmax(low,
                                   __builtin_fmin(high, __builtin_floor((cell * VXSI_SNAP_CELL - row[3]) / row[axis])));
}

/// Leaves the version's columns in the patch. The rest of the tile may lack some of theirs.
static vxs_status draw_version(digger *self, uint32_t which, patch part) {
    const double slack = 2.0 / VXSI_SNAP_CELL; // For the snapping.
    version *drawn = &self->versions[which];
    const vxs_coord min = drawn->bounds.min, max = drawn->bounds.max;
    const vxsi_extent columns = {column_at(self, 0, part.cells.min_x - slack, min.x, max.x),
                                 column_at(self, 2, part.cells.min_z - slack, min.z, max.z),
                                 column_at(self, 0, part.cells.max_x + 1 + slack, min.x - 1, max.x - 1),
                                 column_at(self, 2, part.cells.max_z + 1 + slack, min.z - 1, max.z - 1)};
    const vxsi_easel easel = {&self->siting,
                              &self->slopes,
                              self->roll.ranks[which],
                              &self->canvas,
                              part.tile.x * VXSI_TILE_SIDE,
                              part.tile.z * VXSI_TILE_SIDE};
    if (!vxsi_canvas_reset(self->allocator, &self->canvas, VXSI_TILE_SHIFT))
        return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
    for (int32_t z = columns.min_z; z <= columns.max_z; z += SIDE) {
        for (int32_t x = columns.min_x; x <= columns.max_x; x += SIDE) {
            const vxsi_extent stand = vxsi_extent_common(columns, (vxsi_extent){x, z, x + SIDE - 1, z + SIDE - 1});
            drawn->set.pillars.count = drawn->set.stands.count = 0;
            const vxs_status status = vxsi_pillars_read(self->allocator, &drawn->set, stand, self->error);
            if (status != VXS_OK)
                return status;
            if (drawn->set.stands.count && !vxsi_stand_draw(&drawn->set, drawn->set.stands.items, &easel))
                return vxsi_fail_plainly(self->error, VXS_NO_MEMORY);
        }
    }
    const vxs_status status = vxsi_canvas_merge(&self->canvas, self->grid, &drawn->columns);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(self->error, status);
}

static vxs_status dig_patches(digger *self, vxsi_batch *batch) {
    vxs_status status = VXS_OK;
    for (size_t index = 0; index < self->patches.count && status == VXS_OK;) {
        patch part = self->patches.items[index];
        while (index < self->patches.count && vxsi_places_compare(&part, &self->patches.items[index]) == 0)
            part.cells = vxsi_extent_join(part.cells, self->patches.items[index++].cells);
        for (uint32_t which = NOW; which <= BEFORE && status == VXS_OK; which++)
            status = draw_version(self, which, part);
        const vxsi_digging digging = {part.cells, &self->versions[BEFORE].columns, &self->versions[NOW].columns,
                                      self->roll.materials};
        if (status == VXS_OK)
            status = vxsi_batch_dig(batch, &self->spade, &digging, self->error);
    }
    return status;
}

static vxs_status prepare(digger *self, const vxs_volume *const volumes[2], const vxs_placement *placement) {
    double transform[12];
    const vxs_status status = vxsi_placement_read(self->grid, placement, transform, self->error);
    if (status != VXS_OK)
        return status;
    self->siting = vxsi_siting_make(self->grid, transform, 1);
    for (uint32_t which = NOW; which <= BEFORE; which++) {
        version *each = &self->versions[which];
        each->set.volume = volumes[which];
        memset(each->set.kinds + 1, 1, VXSI_SWATCHES - 1);
        each->bounds = vxs_volume_get_info(volumes[which]).bounds;
        if (!vxsi_siting_holds(&self->siting, each->bounds))
            return vxsi_siting_refuse(&self->siting, self->grid, each->bounds, "the volume",
                                      "it reaches outside the grid's range", self->error);
    }
    vxsi_slopes_make(vxsi_snap_ratio(self->grid), &self->slopes);
    vxsi_roll_call(vxs_volume_get_palette(volumes[NOW]), vxs_volume_get_palette(volumes[BEFORE]), NULL, &self->roll);
    return list_patches(self);
}

/// Of all that a volume gives to spans.
static uint64_t hash_ground(const vxs_volume *volume) {
    uint64_t hash = vxs_volume_get_info(volume).hash;
    for (uint32_t material = 1; material < VXSI_SWATCHES; material++) {
        char name[sizeof(vxs_swatch){0}.name];
        vxs_swatch_get_name(&vxs_volume_get_palette(volume)->swatches[material], name);
        hash = vxsi_hash_mix(hash, XXH3_64bits(name, strlen(name)));
    }
    return hash;
}

vxs_status vxs_instance_dig(vxs_instance *instance, const vxs_volume *volume, const vxs_volume *before,
                            const vxs_placement *placement, vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    digger *self = vxsi_allocate_zeroed(allocator, 1, sizeof *self);
    if (!self)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    self->allocator = allocator;
    self->grid = &instance->state.world->view.grid;
    self->error = error;
    vxs_status status = prepare(self, (const vxs_volume *[]){volume, before}, placement);
    if (status == VXS_OK) {
        vxsi_batch batch = vxsi_batch_begin(instance);
        instance->totals.digs_hash += hash_ground(volume) - hash_ground(before);
        status = vxsi_batch_end(&batch, dig_patches(self, &batch), error);
    }
    for (uint32_t which = NOW; which <= BEFORE; which++) {
        vxsi_pillars_release(allocator, &self->versions[which].set);
        vxsi_columns_release(allocator, &self->versions[which].columns);
    }
    vxsi_canvas_release(allocator, &self->canvas);
    vxsi_spade_release(allocator, &self->spade);
    vxsi_release(allocator, self->patches.items);
    vxsi_release(allocator, self);
    return status;
}
