#include "world/region.h"

#include "base/hash.h"
#include "world/water.h"

void vxsi_encoder_release(const vxs_allocator *allocator, vxsi_encoder *encoder) {
    vxsi_packer_release(allocator, &encoder->packer);
    vxsi_columns_release(allocator, &encoder->solids);
    vxsi_columns_release(allocator, &encoder->water);
    vxsi_release(allocator, encoder->links.items);
    vxsi_release(allocator, encoder->bounds.items);
    vxsi_release(allocator, encoder->water_image.items);
}

/// Finds the counts, the bounds and the hash. Returns whether all spans are ground.
VXSI_INLINE bool measure(const vxsi_columns *columns, vxsi_region *region) {
    const int32_t side = 1 << columns->shift;
    const vxsi_span *spans = columns->spans.items;
    const uint32_t *row = columns->starts.items;
    for (int32_t z = 0; z < side; z++, row += side) {
        if (row[0] == row[side])
            continue;
        int32_t first = 0, last = side - 1;
        while (row[first] == row[first + 1])
            first++;
        while (row[last] == row[last + 1])
            last--;
        vxsi_extent_include(&region->cells, region->x * side + first, region->z * side + z);
        vxsi_extent_include(&region->cells, region->x * side + last, region->z * side + z);
        uint32_t filled = 0;
        for (int32_t x = 0; x < side; x++)
            filled += row[x] != row[x + 1];
        region->columns += filled;
    }
    int32_t bottom = VXSI_SKY, top = VXSI_ABYSS;
    uint32_t traits = 0;
    for (size_t span = 0; span < columns->spans.count; span++) {
        bottom = vxsi_min(bottom, spans[span].bottom);
        top = vxsi_max(top, spans[span].top);
        traits |= spans[span].traits;
    }
    region->bottom = bottom;
    region->top = top;
    region->spans = (uint32_t)columns->spans.count;
    uint64_t hashes[] = {XXH3_64bits(columns->starts.items, columns->starts.count * sizeof(uint32_t)),
                         XXH3_64bits(spans, columns->spans.count * sizeof *spans)};
    region->hash = XXH3_64bits(hashes, sizeof hashes);
    return vxsi_traits_is_ground(traits);
}

VXSI_AVX2 static bool measure_avx2(const vxsi_columns *columns, vxsi_region *region) {
    return measure(columns, region);
}

/// Splits `columns` into the encoder's solids, and its water as an image stores that.
static bool split_off_water(const vxs_allocator *allocator, const vxsi_columns *columns, vxsi_encoder *encoder) {
    vxsi_columns *solids = &encoder->solids, *water = &encoder->water;
    if (!vxsi_columns_reset(allocator, solids, columns->shift) ||
        !vxsi_columns_reset(allocator, water, columns->shift) ||
        !vxsi_array_reserve(allocator, &solids->spans, columns->spans.count) ||
        !vxsi_array_reserve(allocator, &water->spans, columns->spans.count))
        return false;
    const uint32_t *starts = columns->starts.items;
    solids->starts.items[0] = water->starts.items[0] = 0;
    for (size_t cell = 1; cell < columns->starts.count; cell++) {
        int32_t below = VXSI_ABYSS;
        for (uint32_t index = starts[cell - 1]; index < starts[cell]; index++) {
            const vxsi_span span = columns->spans.items[index];
            if (vxsi_traits_layer(span.traits) == VXS_LAYER_WATER)
                water->spans.items[water->spans.count++] = vxsi_span_rest(span, below);
            else
                solids->spans.items[solids->spans.count++] = span;
            below = span.top;
        }
        solids->starts.items[cell] = (uint32_t)solids->spans.count;
        water->starts.items[cell] = (uint32_t)water->spans.count;
    }
    return true;
}

static bool encode_water(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                         const vxsi_columns *all_layers, const vxsi_region *region) {
    if (!vxsi_bounds_build(allocator, grid, all_layers, region->bottom, region->top, &encoder->bounds) ||
        !vxsi_pack(allocator, &encoder->packer, &encoder->water, region->columns))
        return false;
    const size_t bytes = vxsi_packed_bytes(&encoder->packer, &encoder->bounds);
    if (!vxsi_array_reserve(allocator, &encoder->water_image, bytes))
        return false;
    encoder->water_image.count = bytes;
    vxsi_packed_write(&encoder->packer, &encoder->bounds, encoder->water_image.items);
    return true;
}

/// Makes the region's image of `solids`, followed by the encoder's image of water if it has one.
static bool encode_solids(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                          vxsi_columns *solids, vxsi_region *region) {
    if (!vxsi_array_reserve(allocator, &encoder->links, solids->spans.count + 1) ||
        !vxsi_bounds_build(allocator, grid, solids, region->bottom, region->top, &encoder->bounds))
        return false;
    vxsi_calm_mark(grid, solids, encoder->links.items);
    if (!vxsi_pack(allocator, &encoder->packer, solids, region->columns))
        return false;
    const size_t bytes = vxsi_packed_bytes(&encoder->packer, &encoder->bounds), water = encoder->water_image.count;
    const size_t water_at = (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
    region->image_bytes = water ? water_at + water : bytes;
    region->image = vxsi_allocate(allocator, region->image_bytes, 1);
    if (!region->image)
        return false;
    vxsi_packed_write(&encoder->packer, &encoder->bounds, region->image);
    if (water) {
        memset(region->image + bytes, 0, water_at - bytes);
        memcpy(region->image + water_at, encoder->water_image.items, water);
        ((vxsi_bounds *)vxsi_image_bounds(region->image, solids->shift))->water = (uint32_t)water_at;
    }
    return true;
}

vxs_status vxsi_region_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                              vxsi_columns *columns, vxsi_region *region) {
    *region = (vxsi_region){.x = region->x, .z = region->z, .cells = VXSI_NO_EXTENT};
    if (columns->spans.count == 0)
        return VXS_OK;
    const bool is_all_ground = vxsi_has_avx2() ? measure_avx2(columns, region) : measure(columns, region);
    encoder->water_image.count = 0;
    if (!is_all_ground && (!split_off_water(allocator, columns, encoder) ||
                           (encoder->water.spans.count && !encode_water(allocator, grid, encoder, columns, region))))
        return VXS_NO_MEMORY;
    return encode_solids(allocator, grid, encoder, is_all_ground ? columns : &encoder->solids, region) ? VXS_OK
                                                                                                       : VXS_NO_MEMORY;
}

vxs_status vxsi_tile_encode(const vxs_allocator *allocator, const vxsi_grid *grid, vxsi_encoder *encoder,
                            vxsi_columns *columns, vxsi_region *tile) {
    if (columns->spans.count)
        return vxsi_region_encode(allocator, grid, encoder, columns, tile);
    *tile = (vxsi_region){.x = tile->x, .z = tile->z, .cells = VXSI_NO_EXTENT, .top = 1};
    encoder->water_image.count = 0;
    return vxsi_array_reserve(allocator, &columns->spans, 1) && encode_solids(allocator, grid, encoder, columns, tile)
               ? VXS_OK
               : VXS_NO_MEMORY;
}

uint8_t *vxsi_unloaded_image_make(const vxs_allocator *allocator, const vxsi_grid *grid, size_t *bytes) {
    // It reaches past every point that a query takes, and is higher than any step.
    const vxsi_span all = {-4 * VXSI_HEIGHT_LIMIT, 4 * VXSI_HEIGHT_LIMIT, vxsi_traits_of_layer(0, VXSI_LAYER_UNLOADED)};
    const uint32_t cells = 1U << 2 * grid->region_shift;
    vxsi_region region = {.columns = cells, .bottom = all.bottom, .top = all.top};
    vxsi_columns columns = {0};
    vxsi_encoder encoder = {0};
    if (vxsi_columns_reset(allocator, &columns, grid->region_shift) &&
        vxsi_array_reserve(allocator, &columns.spans, cells)) {
        VXSI_KNOWN(columns.starts.items);
        for (uint32_t cell = 0; cell < cells; cell++) {
            columns.starts.items[cell] = cell;
            columns.spans.items[cell] = all;
        }
        columns.spans.count = columns.starts.items[cells] = cells;
        encode_solids(allocator, grid, &encoder, &columns, &region);
    }
    vxsi_encoder_release(allocator, &encoder);
    vxsi_columns_release(allocator, &columns);
    *bytes = region.image ? region.image_bytes : 0;
    return region.image;
}

/// Appends a column's spans, and the start of the next.
VXSI_INLINE bool append_column(const vxs_allocator *allocator, vxsi_layers layers, vxsi_columns *columns) {
    for (vxsi_span span; vxsi_layers_take(&layers, &span);) {
        span.traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
        if (!vxsi_array_push(allocator, &columns->spans, span))
            return false;
    }
    columns->starts.items[columns->starts.count++] = (uint32_t)columns->spans.count;
    return true;
}

static bool begin_columns(const vxs_allocator *allocator, size_t cells, size_t spans, uint32_t shift,
                          vxsi_columns *columns) {
    columns->starts.count = columns->spans.count = 0;
    columns->shift = shift;
    return vxsi_array_reserve(allocator, &columns->starts, cells + 1) &&
           vxsi_array_reserve(allocator, &columns->spans, spans) && vxsi_array_push(allocator, &columns->starts, 0);
}

vxs_status vxsi_region_decode(const vxs_allocator *allocator, const vxsi_grid *grid, const vxsi_region *region,
                              vxsi_columns *columns) {
    const uint32_t shift = grid->region_shift;
    if (!begin_columns(allocator, (size_t)1 << 2 * shift, region->spans, shift, columns))
        return VXS_NO_MEMORY;
    for (int32_t z = 0; z < 1 << shift; z++) {
        for (int32_t x = 0; x < 1 << shift; x++) {
            const vxsi_site site = {region->image, vxsi_image_block(region->image, shift, x, z), shift};
            if (!append_column(allocator, vxsi_site_layers(site, x, z), columns))
                return VXS_NO_MEMORY;
        }
    }
    return VXS_OK;
}

/// As append_column, for most cells of terrain: they have their own span and no other. False if this is not one.
VXSI_INLINE bool append_lone_span(vxsi_column column, vxsi_columns *columns) {
    if (column.list->bottom != VXSI_SKY || columns->spans.count == columns->spans.capacity)
        return false;
    column.own.traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
    columns->spans.items[columns->spans.count] = column.own;
    columns->spans.count += column.own.top != VXSI_SKY;
    columns->starts.items[columns->starts.count++] = (uint32_t)columns->spans.count;
    return true;
}

VXSI_INLINE vxs_status decode_cells(const vxs_allocator *allocator, const vxsi_view *view, vxsi_extent cells,
                                    vxsi_columns *columns) {
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x;) {
            const vxsi_site site = vxsi_view_site(view, x, z);
            if (site.image && site.image == view->unloaded)
                return VXS_NOT_LOADED;
            const bool is_dry = site.image && !vxsi_image_bounds(site.image, site.shift)->water;
            const vxsi_block block = is_dry ? *site.block : (vxsi_block){0};
            for (const int32_t last = vxsi_min(x | (VXSI_BLOCK_SIDE - 1), cells.max_x); x <= last; x++)
                if (!(is_dry && append_lone_span(vxsi_block_column(site.image, &block, x, z), columns)) &&
                    !append_column(allocator, vxsi_site_layers(site, x, z), columns))
                    return VXS_NO_MEMORY;
        }
    }
    return VXS_OK;
}

VXSI_AVX2 static vxs_status decode_cells_avx2(const vxs_allocator *allocator, const vxsi_view *view, vxsi_extent cells,
                                              vxsi_columns *columns) {
    return decode_cells(allocator, view, cells, columns);
}

vxs_status vxsi_tile_decode(const vxs_allocator *allocator, const vxsi_view *view, vxsi_extent cells,
                            vxsi_columns *columns) {
    const size_t count = (size_t)(cells.max_x - cells.min_x + 1) * (size_t)(cells.max_z - cells.min_z + 1);
    if (!begin_columns(allocator, count, count + count / 4, VXSI_TILE_SHIFT, columns))
        return VXS_NO_MEMORY;
    return vxsi_has_avx2() ? decode_cells_avx2(allocator, view, cells, columns)
                           : decode_cells(allocator, view, cells, columns);
}
