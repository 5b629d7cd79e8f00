// What a character stands on, and the height to draw it at.
#include "collide/pose.h"
#include "collide/zone.h"

/// The floor one way from another, if a body walks there; else that one's top, in that cell.
static bool find_beside(const vxsi_view *view, const vxsi_walker *walker, vxsi_floor from, uint32_t way,
                        vxsi_floor *to) {
    if (vxsi_stride_along(view, walker, from, way, to) == VXSI_WALKS)
        return true;
    to->gap = from.gap;
    return false;
}

/// Between the tops at the centres of the four nearest cells, in position units.
static int64_t smooth_height(const vxsi_view *view, const vxsi_walker *walker, const vxs_character *character,
                             vxsi_floor own) {
    const int64_t half = VXSI_CELL_UNITS / 2, x = (character->x & (VXSI_CELL_UNITS - 1)) - half;
    const int64_t z = (character->z & (VXSI_CELL_UNITS - 1)) - half;
    const uint32_t way_x = x < 0 ? VXSI_WEST : VXSI_EAST, way_z = z < 0 ? VXSI_NORTH : VXSI_SOUTH;
    vxsi_floor across, down, corner;
    const bool has_across = find_beside(view, walker, own, way_x, &across);
    const bool has_down = find_beside(view, walker, own, way_z, &down);
    if (!(has_across && find_beside(view, walker, across, way_z, &corner)) &&
        !(has_down && find_beside(view, walker, down, way_x, &corner)))
        corner = has_across ? across : down;
    const int64_t u = vxsi_abs64(x), v = vxsi_abs64(z), whole = VXSI_CELL_UNITS;
    const int64_t near = own.gap.top * (whole - u) + across.gap.top * u,
                  far = down.gap.top * (whole - u) + corner.gap.top * u;
    return (near * (whole - v) + far * v) >> (2 * VXSI_CELL_BITS - VXSI_STEP_BITS);
}

vxs_status vxs_character_get_footing(vxs_query *query, const vxs_profile *profile, const vxs_character *character,
                                     vxs_footing *footing, vxs_zone *zones, uint32_t capacity) {
    const vxsi_view *view = &query->view;
    vxsi_position at = {character->x, character->y, character->z};
    if (vxsi_profile_check(query, profile, at) != VXS_OK)
        return VXS_INVALID;
    int32_t x = vxsi_cell_of(at.x), z = vxsi_cell_of(at.z), missing_x, missing_z;
    if (vxsi_view_find_unloaded(view, vxsi_extent_grow(vxsi_square_cells(x, z, 0), 1), &missing_x, &missing_z))
        return vxsi_query_miss(query, missing_x, missing_z);
    const int32_t feet = (int32_t)(at.y >> VXSI_STEP_BITS);
    const vxsi_pose pose = {{x, z, vxsi_view_gap(view, x, z, feet)}, at.y, false};
    const vxsi_gap gap = vxsi_pose_gap(view, &profile->walker, &pose);
    const bool has_top = gap.top != VXSI_ABYSS;
    const vxs_point own = vxsi_point_from_position(&view->grid, at);
    *footing = (vxs_footing){.floor = has_top ? vxsi_point_at_top(&view->grid, own, gap.top) : own,
                             .depth = (double)vxsi_pose_find_depth(view, &pose) * view->grid.rise_unit,
                             .layer = has_top ? vxsi_traits_layer(gap.traits) : 0,
                             .material = vxsi_traits_material(gap.traits)};
    if (character->mode == VXS_MODE_WALKING && vxsi_pose_rests(&pose))
        at.y = smooth_height(view, &profile->walker, character, pose.place);
    footing->drawn = vxsi_point_from_position(&view->grid, at);
    footing->zone_count = vxsi_zones_list(view, vxsi_pose_stance(view, &profile->walker, &pose), zones, capacity);
    return VXS_OK;
}
