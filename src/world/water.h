// Reading water. It stops no body, so a region keeps it apart, in a second image that follows the first. Its spans are
// all in lists, stored as vxsi_span_rest says, so a level lake is one list. Its ray bounds are those of all layers.
#ifndef VXSI_WATER_H
#define VXSI_WATER_H

#include "world/bounds.h"
#include "world/view.h"

/// A column with its water, to be taken from the bottom up.
typedef struct vxsi_layers {
    vxsi_column solids;
    const vxsi_span *water;
    int32_t below; // The top of the latest solid taken.
} vxsi_layers;

VXSI_INLINE const vxsi_span *vxsi_site_water(vxsi_site site, int32_t x, int32_t z) {
    const uint32_t offset = site.image ? vxsi_image_bounds(site.image, site.shift)->water : 0;
    if (VXSI_LIKELY(!offset))
        return vxsi_column_empty().list;
    const vxsi_block *block = (const vxsi_block *)(site.image + offset) + (site.block - (const vxsi_block *)site.image);
    return vxsi_block_column(site.image + offset, block, x, z).list;
}

VXSI_INLINE vxsi_layers vxsi_site_layers(vxsi_site site, int32_t x, int32_t z) {
    return (vxsi_layers){vxsi_site_column(site, x, z), vxsi_site_water(site, x, z), VXSI_ABYSS};
}

/// A cell's spans of every layer, for vxsi_layers_take.
VXSI_INLINE vxsi_layers vxsi_view_layers(const vxsi_view *view, int32_t x, int32_t z) {
    return vxsi_site_layers(vxsi_view_site(view, x, z), x, z);
}

/// Removes the lowest span. False if there is none.
VXSI_INLINE bool vxsi_layers_take(vxsi_layers *layers, vxsi_span *span) {
    const int32_t solid = vxsi_column_bottom(&layers->solids);
    if (VXSI_UNLIKELY(layers->water->bottom < solid)) {
        *span = vxsi_span_restore(*layers->water++, layers->below);
        return true;
    }
    if (solid == VXSI_SKY)
        return false;
    *span = vxsi_column_take(&layers->solids);
    layers->below = span->top;
    return true;
}

/// A cell's water, for vxsi_water_take. In a dry cell it reads no solids.
VXSI_INLINE vxsi_layers vxsi_view_water(const vxsi_view *view, int32_t x, int32_t z) {
    const vxsi_site site = vxsi_view_site(view, x, z);
    const vxsi_span *water = vxsi_site_water(site, x, z);
    return (vxsi_layers){water->bottom == VXSI_SKY ? vxsi_column_empty() : vxsi_site_column(site, x, z), water,
                         VXSI_ABYSS};
}

/// Removes the lowest span of water. False if there is none.
VXSI_INLINE bool vxsi_water_take(vxsi_layers *layers, vxsi_span *span) {
    if (layers->water->bottom == VXSI_SKY)
        return false;
    while (vxsi_column_bottom(&layers->solids) < layers->water->bottom)
        layers->below = vxsi_column_take(&layers->solids).top;
    *span = vxsi_span_restore(*layers->water++, layers->below);
    return true;
}

#endif
