// What a catalog shows of itself.
#include "base/status.h"
#include "instance/catalog.h"
#include "instance/record.h"
#include "world/world.h"

vxs_catalog_info vxs_catalog_get_info(const vxs_catalog *catalog) {
    return catalog->info;
}

static vxs_piece_type describe(const vxsi_grid *grid, const vxsi_type *type) {
    if (!type)
        return (vxs_piece_type){0};
    const vxsi_mould *mould = type->quarters[0];
    const vxsi_extent cells = mould->cells;
    const vxs_point min = {cells.min_x * grid->cell, vxsi_metres_from_steps(grid, mould->bottom),
                           cells.min_z * grid->cell};
    const vxs_point max = {(cells.max_x + 1) * grid->cell, vxsi_metres_from_steps(grid, mould->top),
                           (cells.max_z + 1) * grid->cell};
    return (vxs_piece_type){&type->def, vxsi_swap_axes(grid, min), vxsi_swap_axes(grid, max), type->hash};
}

vxs_piece_type vxs_catalog_get(const vxs_catalog *catalog, uint32_t index) {
    return describe(&catalog->grid, index < catalog->info.types ? &catalog->types[index] : NULL);
}

vxs_piece_type vxs_catalog_find(const vxs_catalog *catalog, const char *name) {
    return describe(&catalog->grid, vxsi_catalog_find(catalog, name));
}

static bool copy_columns(const vxs_allocator *allocator, const vxsi_mould *mould, vxsi_extent cells,
                         vxsi_columns *columns) {
    uint32_t *start = columns->starts.items;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            *start++ = (uint32_t)columns->spans.count;
            uint32_t count = 0;
            const vxsi_span *spans =
                vxsi_extent_holds(mould->cells, x, z) ? vxsi_mould_spans(mould, x, z, &count) : NULL;
            if (!vxsi_array_append(allocator, &columns->spans, spans, count))
                return false;
        }
    }
    *start = (uint32_t)columns->spans.count;
    return true;
}

static vxs_status fill_world(const vxsi_mould *mould, vxsi_extent regions, vxs_world *world) {
    const vxs_allocator *allocator = &world->allocator;
    const vxsi_grid *grid = &world->view.grid;
    vxsi_columns columns = {0};
    vxsi_encoder encoder = {0};
    vxs_status status = vxsi_array_reserve(allocator, &columns.spans, 1) ? VXS_OK : VXS_NO_MEMORY;
    const int32_t width = regions.max_x - regions.min_x + 1;
    for (int32_t index = 0; status == VXS_OK && index < (int32_t)world->region_count; index++) {
        vxsi_region *region = &world->regions[index];
        *region = (vxsi_region){.x = regions.min_x + index % width, .z = regions.min_z + index / width};
        const vxsi_extent cells = vxsi_square_cells(region->x, region->z, grid->region_shift);
        status = vxsi_columns_reset(allocator, &columns, grid->region_shift) &&
                         copy_columns(allocator, mould, cells, &columns)
                     ? vxsi_region_encode(allocator, grid, &encoder, &columns, region)
                     : VXS_NO_MEMORY;
    }
    vxsi_columns_release(allocator, &columns);
    vxsi_encoder_release(allocator, &encoder);
    return status == VXS_OK ? vxsi_world_finish(world) : status;
}

vxs_status vxs_catalog_preview(const vxs_catalog *catalog, const char *name, double yaw, vxs_world **world,
                               vxs_error *error) {
    *world = NULL;
    const vxs_allocator *allocator = &catalog->allocator;
    const vxsi_type *type = vxsi_catalog_find(catalog, name);
    vxsi_turn turn = 0;
    const vxsi_mould *baked = NULL;
    vxs_status status =
        type ? vxsi_turn_from_yaw(&catalog->grid, yaw, &turn, error) : vxsi_catalog_fail(catalog, name, error);
    if (!type || status != VXS_OK)
        return status;
    status = vxsi_mould_bake(allocator, &catalog->grid, type, turn % VXSI_QUARTER_TURN, &baked, error);
    if (status != VXS_OK)
        return status;
    const vxsi_mould *mould = vxsi_mould_turn(allocator, baked, turn / VXSI_QUARTER_TURN);
    vxsi_mould_release(baked);
    if (!mould)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const vxsi_extent regions = vxsi_extent_squares(mould->cells, catalog->grid.region_shift);
    vxs_world *made = vxsi_world_create(allocator, &catalog->grid, type->prefab->materials,
                                        type->prefab->material_count, (uint32_t)vxsi_extent_area(regions));
    status = made ? fill_world(mould, regions, made) : VXS_NO_MEMORY;
    vxsi_mould_release(mould);
    if (status != VXS_OK) {
        vxs_world_destroy(made);
        return vxsi_fail_plainly(error, status);
    }
    *world = made;
    return VXS_OK;
}
