// A piece's figure: a mould at a cell corner.
#include "base/status.h"
#include "instance/catalog.h"
#include "instance/instance.h"

bool vxsi_origin_find(const vxsi_grid *grid, vxs_point at, vxsi_origin *origin) {
    vxsi_position units;
    if (!vxsi_position_from_upright(grid, at, &units))
        return false;
    *origin = (vxsi_origin){vxsi_cell_of(units.x + VXSI_CELL_UNITS / 2),
                            (int32_t)((units.y + VXSI_STEP_UNITS / 2) >> VXSI_STEP_BITS),
                            vxsi_cell_of(units.z + VXSI_CELL_UNITS / 2)};
    return true;
}

static vxsi_extent shift_cells(vxsi_extent cells, vxsi_origin by) {
    return (vxsi_extent){cells.min_x + by.x, cells.min_z + by.z, cells.max_x + by.x, cells.max_z + by.z};
}

static bool is_in_reach(const vxsi_mould *mould, vxsi_origin origin) {
    const int32_t furthest = VXSI_CELL_LIMIT - VXSI_PRISM_CELLS_LIMIT;
    const vxsi_extent cells = shift_cells(mould->cells, origin);
    return cells.min_x > -furthest && cells.min_z > -furthest && cells.max_x < furthest && cells.max_z < furthest &&
           mould->bottom + origin.y > -VXSI_HEIGHT_LIMIT && mould->top + origin.y < VXSI_HEIGHT_LIMIT;
}

/// The figure takes over the hold of the mould.
static void fit_mould(const vxsi_type *type, const vxsi_mould *mould, vxsi_origin origin, vxsi_figure *figure) {
    for (size_t index = 0; index < vxsi_count_rows(mould->cells); index++) {
        const vxsi_row row = mould->rows[index];
        figure->rows[index] = row.first <= row.last ? (vxsi_row){row.first + origin.x, row.last + origin.x} : row;
    }
    figure->type = type;
    figure->mould = mould;
    figure->lift = origin.y;
    figure->starts = mould->starts;
    figure->spans = mould->spans;
    figure->span = (vxsi_span){mould->bottom + origin.y, mould->top + origin.y, 0};
    figure->is_passable = type->def.flags & VXS_PIECE_PASSABLE;
    if (figure->is_passable)
        figure->volume_hash = vxsi_hash_mix(vxsi_hash_mix(type->hash, vxsi_place(origin.x, origin.z)),
                                            (uint64_t)figure->record.turn << 32 | (uint32_t)origin.y);
    // Others may share a mould that was baked on the spot, but any of them may be the last to hold it.
    if (mould != type->quarters[figure->record.turn / VXSI_QUARTER_TURN])
        figure->bytes += mould->bytes;
}

vxs_status vxsi_piece_sketch(vxs_instance *instance, const vxsi_record *record, vxsi_figure **figure,
                             vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    const vxsi_type *type = vxsi_catalog_find(instance->catalog, record->zone.name);
    const vxsi_mould *mould = NULL;
    *figure = NULL;
    vxs_status status = type ? vxsi_shelf_take(instance, type, record->turn, &mould, error) : VXS_OK;
    if (status != VXS_OK)
        return status;
    vxsi_origin origin;
    if (!vxsi_origin_find(&instance->state.world->view.grid, record->at, &origin) ||
        (mould && !is_in_reach(mould, origin))) {
        vxsi_mould_release(mould);
        return vxsi_fail(error, VXS_TOO_LARGE, "the piece lies past the grid's reach");
    }
    const uint32_t materials = type && !(type->def.flags & VXS_PIECE_PASSABLE) ? type->prefab->material_count : 0;
    *figure = vxsi_figure_allocate(allocator, record, mould ? shift_cells(mould->cells, origin) : VXSI_NO_EXTENT,
                                   materials, NULL);
    if (!*figure) {
        vxsi_mould_release(mould);
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    if (mould)
        fit_mould(type, mould, origin, *figure);
    return VXS_OK;
}
