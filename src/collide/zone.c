#include "collide/zone.h"

#include "collide/query.h"

vxs_status vxs_zones_find(vxs_query *query, vxs_point at, vxs_zone *zones, uint32_t capacity, uint32_t *count) {
    vxsi_position position;
    *count = 0;
    if (!vxsi_position_from_point(&query->view.grid, at, &position))
        return vxsi_query_refuse(query, VXS_INVALID, VXSI_BAD_POINT);
    const int32_t x = vxsi_cell_of(position.x), z = vxsi_cell_of(position.z);
    if (vxsi_view_is_unloaded(&query->view, x, z))
        return vxsi_query_miss(query, x, z);
    vxsi_zones found = vxsi_view_zones(&query->view, x, z, vxsi_step_of_feet(position.y));
    for (const vxsi_volume *volume; (volume = vxsi_zones_take(&found)); ++*count)
        if (*count < capacity)
            zones[*count] = volume->zone;
    return VXS_OK;
}
