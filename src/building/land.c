#include "building/land.h"

#include "base/status.h"
#include "instance/tile.h"
#include "world/water.h"

static void list_shapers(vxs_builder *builder, int32_t x, int32_t z) {
    vxsi_land *land = &builder->land;
    const vxsi_changed_tile *tile =
        (const vxsi_changed_tile *)vxsi_overlay_change(&builder->instance->state.overlay, x, z);
    if (tile == land->tile)
        return;
    land->tile = tile;
    land->shapers.count = 0;
    for (uint32_t index = 0; tile && index < tile->member_count; index++) {
        const vxsi_figure *figure = vxsi_builder_figure(builder, tile->members[index]);
        if ((figure->record.role == VXS_ROLE_CARVE || vxsi_role_is_terrain(figure->record.role)) &&
            vxsi_builder_has(builder, vxsi_array_reserve(&builder->allocator, &land->shapers, 2 * tile->member_count)))
            land->shapers.items[land->shapers.count++] = figure;
    }
    vxsi_array_sort(&land->shapers, vxsi_figures_compare);
}

/// False if there is no memory.
static bool shape_column(vxs_builder *builder, int32_t x, int32_t z) {
    vxsi_land *land = &builder->land;
    const vxsi_figure **here = land->shapers.items + land->shapers.count;
    size_t count = 0;
    for (size_t index = 0; index < land->shapers.count; index++) {
        const vxsi_row row = vxsi_figure_working_row(land->shapers.items[index], z);
        if (row.first <= x && x <= row.last)
            here[count++] = land->shapers.items[index];
    }
    land->composer.world = builder->instance->state.world;
    land->composer.materials = vxsi_instance_materials(builder->instance);
    return !count || vxsi_column_compose(&land->composer, x, z, here, count);
}

bool vxsi_land_is_loaded(vxs_builder *builder, vxsi_extent cells) {
    const vxsi_view *view = &builder->instance->state.world->view;
    int32_t x, z;
    if (!vxsi_view_find_unloaded(view, cells, &x, &z))
        return true;
    if (builder->status == VXS_OK)
        builder->status = vxsi_fail(builder->error, VXS_NOT_LOADED, "region (%d, %d) must be loaded to decide this",
                                    x >> view->grid.region_shift, z >> view->grid.region_shift);
    return false;
}

vxsi_stack vxsi_land_stack(vxs_builder *builder, int32_t x, int32_t z) {
    const vxsi_view *view = &builder->instance->state.world->view;
    vxsi_land *land = &builder->land;
    if (VXSI_UNLIKELY(view->unloaded) && !vxsi_land_is_loaded(builder, (vxsi_extent){x, z, x, z}))
        return (vxsi_stack){0};
    list_shapers(builder, x, z);
    vxsi_spans *spans = &land->composer.pile.spans;
    spans->count = 0;
    vxsi_layers layers = vxsi_view_layers(view, x, z);
    for (vxsi_span span; vxsi_layers_take(&layers, &span);)
        if (!vxsi_builder_has(builder, vxsi_array_push(&builder->allocator, spans, span)))
            return (vxsi_stack){0};
    if (land->shapers.count && spans->count && !vxsi_builder_has(builder, shape_column(builder, x, z)))
        return (vxsi_stack){0};
    return (vxsi_stack){spans->items, (uint32_t)spans->count, 0};
}

bool vxsi_land_may_reach(vxs_builder *builder, int32_t x, int32_t z, int32_t low, int32_t high) {
    const vxsi_view *view = &builder->instance->state.world->view;
    const vxsi_site site = vxsi_view_site(view, x, z);
    list_shapers(builder, x, z);
    if (!site.image || site.image == view->unloaded || builder->land.shapers.count)
        return site.image;
    const vxsi_bounds *bounds = vxsi_image_bounds(site.image, site.shift);
    return vxsi_bounds_reach(&bounds->blocks[site.block - (const vxsi_block *)site.image],
                             ((int64_t)low - bounds->bottom) >> bounds->rough_shift,
                             ((int64_t)high - bounds->bottom) >> bounds->rough_shift);
}

static int compare_slots(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

void vxsi_slots_settle(vxsi_slots *slots) {
    vxsi_array_sort(slots, compare_slots);
    size_t kept = 0;
    for (size_t index = 0; index < slots->count; index++)
        if (!kept || slots->items[index] != slots->items[kept - 1])
            slots->items[kept++] = slots->items[index];
    slots->count = kept;
}

void vxsi_near_list(vxs_builder *builder, vxsi_extent cells, vxsi_slots *slots) {
    const vxsi_extent tiles = vxsi_extent_squares(cells, VXSI_TILE_SHIFT);
    slots->count = 0;
    if (!vxsi_land_is_loaded(builder, cells))
        return;
    for (int32_t z = tiles.min_z; z <= tiles.max_z; z++) {
        for (int32_t x = tiles.min_x; x <= tiles.max_x; x++) {
            const vxsi_changed_tile *tile = vxsi_table_find(&builder->instance->state.overlay.tiles.table, x, z);
            for (uint32_t index = 0; tile && index < tile->member_count; index++) {
                const vxsi_figure *figure = vxsi_builder_figure(builder, tile->members[index]);
                if (figure->record.role == VXS_ROLE_SOLID && vxsi_extents_overlap(figure->cells, cells))
                    vxsi_builder_has(builder, vxsi_array_push(&builder->allocator, slots, tile->members[index]));
            }
        }
    }
    if (vxsi_extent_area(tiles) > 1)
        vxsi_slots_settle(slots);
}
