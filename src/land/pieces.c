// The public calls on a land's pieces.
#include "base/status.h"
#include "instance/catalog.h"
#include "land/land.h"

#include <math.h>

enum { RADIUS_MOST = 512 };

static void refurnish_all(vxs_land *land) {
    for (size_t index = 0; index < land->patches.count; index++)
        land->patches.items[index]->lacks_pieces = true;
}

vxs_status vxs_land_set_catalog(vxs_land *land, const vxs_catalog *catalog, vxs_error *error) {
    if (catalog && catalog->grid.frame != land->grid->view.grid.frame)
        return vxsi_fail(error, VXS_INVALID, "the catalog was made for another frame than that of vxs_land_get_grid");
    const vxs_catalog *before = land->catalog;
    land->catalog = vxsi_catalog_hold(catalog);
    vxs_catalog_destroy((vxs_catalog *)before);
    // The reach never shrinks, so that a piece which an edition has is one that it hears of.
    for (uint32_t index = 0; catalog && index < catalog->info.types; index++) {
        const vxs_piece_type type = vxs_catalog_get(catalog, index);
        const double x = fmax(-type.min.x, type.max.x), z = fmax(-type.min.z, type.max.z);
        land->piece_reach = fmax(land->piece_reach, sqrt(x * x + z * z) + 2 * land->grid->view.grid.cell);
    }
    refurnish_all(land);
    return VXS_OK;
}

vxs_status vxs_land_find_pieces(const vxs_land *land, vxs_point at, double radius, vxs_land_piece *pieces,
                                uint32_t capacity, uint32_t *count, vxs_error *error) {
    *count = 0;
    if (!isfinite(vxsi_point_length(at)) || !(radius >= 0 && radius <= RADIUS_MOST))
        return vxsi_fail(error, VXS_INVALID, "the point must be finite, and the radius from 0 to %d m", RADIUS_MOST);
    // A ball spans no more than this, seen from the centre.
    const double across = 1.1 * radius * land->lattice.radius / fmax(vxsi_point_length(at), 1) + VXSI_ANCHOR_REACH;
    vxsi_anchor_walk walk = vxsi_anchors_round(&land->lattice, at, fmin(across, 2 * RADIUS_MOST));
    while (land->estate.count && vxsi_anchor_walk_next(&walk)) {
        const vxsi_land_pieces *lot = vxsi_anchor_map_find(&land->estate.lots, walk.anchor);
        for (size_t index = 0; lot && index < lot->count; index++) {
            const vxsi_land_piece *piece = &lot->items[index];
            if (vxsi_point_distance(piece->at, at) <= radius && (*count)++ < capacity)
                pieces[*count - 1] = (vxs_land_piece){piece->id, land->estate.names.items + piece->name, piece->at,
                                                      piece->yaw, piece->owner};
        }
    }
    return VXS_OK;
}

vxs_status vxs_land_save(vxs_land *land, vxs_writer *write, void *user, vxs_error *error) {
    if (!vxsi_land_adopt(land))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return vxsi_estate_save(&land->estate, land->planet->def_hash, write, user, error);
}

vxs_status vxs_land_load(vxs_land *land, const void *bytes, size_t size, vxs_error *error) {
    if (!vxsi_land_adopt(land))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxsi_estate loaded = vxsi_estate_empty(&land->allocator, land->lattice);
    loaded.last_id = land->estate.last_id;
    const vxs_status status = vxsi_estate_load(&loaded, land->planet->def_hash, bytes, size, error);
    vxsi_estate_release(status == VXS_OK ? &land->estate : &loaded);
    if (status != VXS_OK)
        return status;
    land->estate = loaded;
    land->estate_revision++;
    // The changes so far are of the old pieces, and no edition is to follow them.
    land->first_change = vxsi_changes_end(land), land->changes.count = 0;
    for (size_t index = 0; index < land->patches.count; index++) {
        vxsi_patch *patch = land->patches.items[index];
        if (patch->edition)
            patch->edition->seen = land->first_change;
        if (patch->next)
            patch->next->seen = land->first_change;
        if (patch->making && patch->making->seen < land->first_change)
            patch->making->seen = land->first_change;
    }
    refurnish_all(land);
    return VXS_OK;
}
