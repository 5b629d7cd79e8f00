// Covering a tile's floors with rectangles, and finding their portals.
#ifndef VXSI_COVER_H
#define VXSI_COVER_H

#include "nav/window.h"

/// The tiles of one region, numbered among themselves. A portal out of its tile leads to VXSI_NONE as yet.
typedef struct vxsi_cover {
    VXSI_ARRAY(vxsi_tile) tiles;
    VXSI_ARRAY(vxsi_rect) rects;
    VXSI_ARRAY(vxsi_portal) portals;
} vxsi_cover;

/// Appends the tile of a filled window, unless it has no floors. False if there is no memory.
bool vxsi_cover_tile(const vxs_allocator *allocator, vxsi_window *window, vxsi_cover *cover);

void vxsi_cover_release(const vxs_allocator *allocator, vxsi_cover *cover);

#endif
