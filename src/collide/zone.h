// The zones of a floor: those whose volumes hold the height step just over its top.
#ifndef VXSI_ZONE_H
#define VXSI_ZONE_H

#include "world/view.h"

/// The zones that are left to try.
typedef struct vxsi_zones {
    const vxsi_volume *next;
    uint32_t left;
    int32_t x, z, feet;
} vxsi_zones;

/// Those of the feet at that height in cell (x, z), for vxsi_zones_take.
VXSI_INLINE vxsi_zones vxsi_view_zones(const vxsi_view *view, int32_t x, int32_t z, int32_t feet) {
    const vxsi_change *tile = view->overlay ? vxsi_overlay_change(view->overlay, x, z) : NULL;
    return (vxsi_zones){tile ? tile->zones : NULL, tile ? tile->zone_count : 0, x, z, feet};
}

/// The next zone, in the order of their slots. NULL after the last.
VXSI_INLINE const vxsi_volume *vxsi_zones_take(vxsi_zones *zones) {
    while (zones->left) {
        const vxsi_volume *zone = zones->next++;
        zones->left--;
        if (vxsi_volume_holds(zone, zones->x, zones->feet, zones->z))
            return zone;
    }
    return NULL;
}

#endif
